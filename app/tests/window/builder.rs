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
    window.click("Find automatic cards like Whistling Idol");
    window.expect("Automatic cards like Whistling Idol");
    window.type_in("Search the cards", "idol");
    window.expect("Add Whistling Idol");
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

#[test]
fn the_table_sorts_by_a_column_both_ways() {
    let mut window = Window::with_cards();
    for button in ["Decks", "Build a deck", "As a table"] {
        window.click(button);
    }
    window.type_in("Search the cards", "moss or fern");
    let mut sorted = |column: &str| {
        window.click(&format!("Sort by {column}"));
        let names = window.texts().into_iter().filter(|text| text.starts_with("Add "));
        names.map(|name| name[4..7].to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(sorted("Cost"), ["Bri", "Mos", "Odo"]);
    assert_eq!(sorted("Cost"), ["Odo", "Mos", "Bri"]);
}
