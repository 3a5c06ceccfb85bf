//! Cards learn new subtypes and keywords from each other.

use serde_json::{Value, json};

use crate::{card, catalog_of, with};

fn reads(text: &str, others: &[Value]) -> bool {
    let cards = [&[card("Orders", "{1}", "Sorcery", text)], others].concat();
    catalog_of(&cards).card("Orders").unwrap().is_automatic()
}

#[test]
fn a_subtype_is_learned_from_a_real_cards_type_line() {
    let (text, ensign) = ("Destroy all Ensigns.", card("Recruit", "{1}", "Creature — Ensign", ""));
    let joke = with(ensign.clone(), json!({ "legalities": { "commander": "not_legal" } }));
    assert!(reads(text, &[ensign]));
    assert!(!reads(text, &[joke]));
    assert!(!reads(text, &[]));
}

#[test]
fn a_keyword_action_is_learned_from_another_cards_reminder_text() {
    assert!(reads("Rouse 3.", &[card("Bugle", "{1}", "Sorcery", "Rouse 2. (You gain 2 life.)")]));
    assert!(!reads("Rouse 3.", &[card("Bugle", "{1}", "Sorcery", "Rouse 1. (Draw a card.)")]));
}
