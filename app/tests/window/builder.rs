//! The deck builder, and exporting.

use crate::window::{LEGAL_LIST, Window};

#[test]
fn a_deck_is_built_from_a_search_and_kept_unfinished() {
    let mut window = Window::with_cards();
    window.click("Decks");
    window.click("Build a deck");
    assert!(!window.shows("Add Moss Bear"));
    window.type_in("Search the cards", "odo is:commander");
    window.click("Add Odo, Moss Warden");
    window.type_in("Search the cards", "moss -t:legendary or whistle or o:whistle");
    for button in ["Add Moss Bear", "Add Whistling Idol", "One more Moss Bear", "⚠ 2 problems"] {
        window.click(button);
    }
    window.expect("Moss Bear");
    window.click("Undo");
    window.click("Automatic only");
    assert!(!window.shows("Add Whistling Idol"));
    window.click("Statistics");
    window.expect("At least bracket 1 or 2");
    window.type_in("Search the cards", "elf mv>x");
    window.expect("At letter 5");
    window.click("Done");
    let [deck] = &window.stored_decks()[..] else { panic!("not one deck") };
    let cards = Vec::from_iter(deck.cards().map(|card| (card.count, card.name.as_str())));
    assert_eq!(cards, [(1, "Odo, Moss Warden"), (1, "Moss Bear"), (1, "Whistling Idol")]);
}

#[test]
fn a_deck_is_exported() {
    let mut window = Window::with_cards();
    window.keep("Moss", LEGAL_LIST);
    window.pick_all(&["=Export", "=Arena"]);
    window.await_words("Written to");
    assert_eq!(std::fs::read_to_string(window.folder.path().join("Moss.txt")).unwrap(), LEGAL_LIST);
}
