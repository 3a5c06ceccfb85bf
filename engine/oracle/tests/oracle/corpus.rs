//! Tests over every real card.

use crate::shared;

#[test]
fn every_override_is_used() {
    let keys = rummage_oracle::override_keys().unwrap();
    let Some(cards) = shared::cards() else { return };
    let lines: Vec<_> = cards.iter().flat_map(rummage_oracle::explain).filter(|line| line.overridden).collect();
    for key in keys {
        assert!(lines.iter().any(|line| line.key == key), "no card has the line of override {key}");
    }
}
