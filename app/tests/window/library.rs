use crate::window::{LEGAL_LIST, Window};

fn on_a_stored_deck(list: &str) -> Window {
    let mut window = Window::with_cards();
    window.keep("Moss", list);
    window.reopen();
    window.click("Decks");
    window.click("Moss");
    window
}

#[test]
fn a_deck_is_renamed() {
    let mut window = on_a_stored_deck(LEGAL_LIST);
    window.click("Rename");
    window.type_in("Deck name", "Ferns");
    window.click("Save");
    window.expect("Ferns");
    assert_eq!(window.stored_decks()[0].name, "Ferns");
}

#[test]
fn a_deck_is_deleted_only_when_that_is_confirmed() {
    let mut window = on_a_stored_deck(LEGAL_LIST);
    window.click("Delete");
    window.harness.key_press(egui::Key::Escape);
    window.settle();
    window.click("Delete");
    window.click("Cancel");
    assert_eq!(window.stored_decks().len(), 1);
    window.click("Delete");
    window.click("Delete the deck");
    window.expect("None yet");
    assert_eq!(window.stored_decks(), []);
}

#[test]
fn a_stored_deck_is_mended_in_place() {
    let mut window = on_a_stored_deck(&LEGAL_LIST.replace("Moss Bear", "Moss Baer"));
    for button in ["Fix names", "Replace Moss Baer with Moss Bear", "Save"] {
        window.click(button);
    }
    window.expect("is legal in Commander");
    assert_eq!(window.stored_decks().len(), 1);
}

#[test]
fn a_starter_deck_cannot_be_deleted() {
    let mut window = Window::fresh();
    window.click("Decks");
    window.click("Grave Danger");
    window.expect("Play this deck");
    assert!(!window.shows("Delete"));
}

#[test]
fn a_damaged_deck_is_named_and_the_others_still_show() {
    let mut window = on_a_stored_deck(LEGAL_LIST);
    window.file("home/decks/torn.json", "{\"rummage_deck\": 1, \"na");
    window.reopen();
    window.click("Decks");
    window.expect("torn.json");
    window.click("Moss");
}
