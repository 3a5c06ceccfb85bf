//! No card's meaning changes unseen: `tests/card-hashes.txt` has a hash of each compiled card.

use std::collections::BTreeSet;
use std::fs;
use std::hash::Hasher;

use rummage_model::Card;

use crate::shared;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/card-hashes.txt");

fn line(card: &Card) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(&serde_json::to_vec(card).unwrap());
    format!("{} | {:08x}\n", card.name, hasher.finish() >> 32)
}

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn card_hashes_are_up_to_date() {
    let printed = shared::catalog().entries().iter().filter_map(|entry| entry.printed());
    let now: BTreeSet<String> = printed.map(|card| line(&rummage_oracle::compile(card))).collect();
    if shared::is_recording() {
        fs::write(FILE, String::from_iter(now.iter().cloned())).unwrap();
    }
    let stored: BTreeSet<String> = fs::read_to_string(FILE).unwrap().split_inclusive('\n').map(str::to_owned).collect();
    let changed: BTreeSet<_> = now.symmetric_difference(&stored).filter_map(|line| line.split(" | ").next()).collect();
    assert!(
        changed.is_empty(),
        "{} cards compile differently, such as {:?}.\nRead how with tests/changed_cards.py, and then run\n    \
        RUMMAGE_RECORD=1 cargo test -p rummage-scenario up_to_date",
        changed.len(),
        Vec::from_iter(changed.iter().take(10)),
    );
}
