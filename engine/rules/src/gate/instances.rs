//! Each instance of replicate, casualty or conspire triggers by its own payments (CR 702.56b, 702.78b, 702.153b).

use std::sync::Arc;

use rummage_model::{AbilityKind, Amount, Body, Clause, Effect, Triggered, Word};

use crate::state::Object;

/// The cost for each payment of which the ability does something, and what it does.
fn counted_cost(ability: &Triggered) -> Option<(Word, &Clause, &Effect)> {
    let Body::Plain(clause) = &ability.body else { return None };
    let Effect::Repeat(Amount::TimesPaid(name), each) = &clause.effect else { return None };
    Some((*name, clause, each))
}

/// The ability at this place, counting only the payments for its own instance. `None` if there were none.
pub(super) fn for_own_payments(source: &Object, place: u16, ability: &Arc<Triggered>) -> Option<Arc<Triggered>> {
    let (Some(cast), Some((name, clause, each))) = (&source.cast, counted_cost(ability)) else {
        return Some(ability.clone());
    };
    let counts_it = |kind: &AbilityKind| matches!(kind, AbilityKind::Triggered(other) if counted_cost(other).is_some_and(|(cost, ..)| cost == name));
    let earlier = source.now.abilities().take(place.into()).filter(|it| counts_it(&it.kind)).count();
    let Some((_, times)) = cast.instances.iter().filter(|(cost, _)| *cost == name).nth(earlier) else {
        return (earlier == 0).then(|| ability.clone());
    };
    let effect = Effect::Repeat(Amount::Is(*times as i32), Box::new(each.clone()));
    let body = Body::Plain(Arc::new(Clause { targets: clause.targets.clone(), effect }));
    (*times > 0).then(|| Arc::new(Triggered { body, ..Triggered::clone(ability) }))
}
