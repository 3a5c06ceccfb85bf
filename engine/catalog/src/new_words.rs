//! Lets cards use the subtypes and keywords that only other cards explain.

use std::collections::HashMap;
use std::sync::Arc;

use rummage_model::Glossary;

use crate::Legality;
use crate::facts::Record;

/// Every card learns from the real ones. A joke card, or one that is not yet released, teaches only its own set.
pub(crate) fn share(records: &mut [Record]) {
    let is_real = |record: &Record| record.facts.commander() != Some(Legality::NotLegal);
    let mut shared = Glossary::default();
    records.iter().filter(|it| is_real(it)).for_each(|it| rummage_oracle::learn(&mut shared, &it.printed));
    let mut sets: HashMap<String, Glossary> = HashMap::new();
    for record in records.iter().filter(|it| !is_real(it)) {
        if let Some(set) = record.facts.set.clone() {
            rummage_oracle::learn(sets.entry(set).or_insert_with(|| shared.clone()), &record.printed);
        }
    }
    let sets: HashMap<String, Arc<Glossary>> = sets.into_iter().map(|(set, known)| (set, Arc::new(known))).collect();
    let shared = Arc::new(shared);
    for record in records {
        let own = record.facts.set.as_ref().filter(|_| !is_real(record)).and_then(|set| sets.get(set));
        record.printed.glossary = own.unwrap_or(&shared).clone();
    }
}
