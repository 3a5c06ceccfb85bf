//! Official decks, the player's own cards, match history, and decks that change on disk.

use std::path::Path;

use rummage_engine::catalog::DeckLibrary;
use rummage_net::Mtgjson;
use serde_json::json;

use crate::server::Server;
use crate::window::{LEGAL_LIST, Window};

#[test]
fn an_official_deck_is_found_and_added_with_a_click() {
    let server = Server::start(|_, path| {
        let entry = |name| json!({ "name": name, "fileName": name, "code": "ABC", "releaseDate": "2020-01-01", "type": "Commander Deck" });
        let commander = json!([{ "name": "Atarka, World Render", "count": 1 }]);
        let json = match path {
            "/api/v5/DeckList.json" => json!({ "data": [entry("Wings"), entry("Gone")] }),
            "/api/v5/decks/Wings.json" => {
                json!({ "data": { "name": "Wings", "commander": commander, "mainBoard": [{ "name": "Mountain", "count": 99 }] } })
            }
            _ => return Err(404),
        };
        Ok(json.to_string().into())
    });
    let mut window = Window::with(|launch| launch.mtgjson = Mtgjson::at(&server.url));
    window.click("Decks");
    assert_eq!(server.paths(), [""; 0]);
    window.click("Official decks");
    window.click("Add Gone");
    window.expect("Gone was not added: MTGJSON answered with error 404");
    window.type_in("Search the decks", "2020 win");
    assert!(!window.shows("Add Gone"));
    window.click("Add Wings");
    window.click("Open Wings");
    window.expect("This deck is legal in Commander");
    assert_eq!(window.stored_decks().len(), 1);
}

#[test]
fn a_list_of_official_decks_that_fails_can_be_tried_again() {
    let server = Server::start(|_, _| Err(500));
    let mut window = Window::with(|launch| launch.mtgjson = Mtgjson::at(&server.url));
    window.click("Decks");
    window.click("Official decks");
    window.expect("error 500");
    window.click("Try again");
    assert_eq!(server.paths().len(), 2);
}

#[test]
fn a_card_of_the_players_own_is_typed_put_in_a_deck_and_played() {
    let mut window = Window::fresh();
    window.click("Decks");
    window.click("Your cards");
    window.type_in("Name", "Moon Owl");
    window.type_in("Mana cost", "0");
    window.type_in("Type", "legendary creature - bird");
    window.expect("power and toughness");
    window.type_in("Size or loyalty", "1/3");
    window.type_in("Rules text", "Flying\nWhen ~ enters, whistle a tune.");
    window.expect("you carry out 1 line by hand");
    window.type_in("Rules text", "Flying\nWhen ~ enters, you gain 7 life.");
    window.expect("It is automatic");
    window.click("Back");
    window.click("Keep editing");
    window.click("Save the card");
    window.expect("Edit Moon Owl");

    window.reopen();
    window.click("Decks");
    window.click("Build a deck");
    window.type_in("Search the cards", "is:custom");
    window.click("Add Moon Owl");
    window.reopen();
    window.keep("Owls", "Commander\n1 Moon Owl\n\nDeck\n99 Forest\n");
    window.expect("Moon Owl is a card of your own");
    window.click("Play this deck");
    window.type_in("Your name", "Sam");
    window.start_game("1");
    window.play_until("To combat");
    window.pick("Moon Owl|can be cast");
    while !window.shows("Sam, 47 life") {
        assert_eq!(window.next_question().filter(|asked| asked == "End turn"), None);
        if !window.shows("Sam, 47 life") {
            window.press_key(egui::Key::Space);
        }
    }
}

#[test]
fn a_game_joins_its_decks_history_once() {
    let mut window = Window::fresh();
    window.click("Play Token Triumph");
    window.start_game("1");
    window.pick_all(&["Game menu", "=Concede", "Concede the game"]);
    window.await_words("Play again");
    window.settle();
    window.reopen();
    window.click("Decks");
    window.click("Token Triumph");
    window.expect("Won 0 of 1 game ");
    window.click("Match history");
    window.expect("Lost, ");
    window.pick_all(&["=Close", "=Back", "=First Flight"]);
    window.expect("Play this deck");
    assert!(!window.shows("Match history"));
}

#[test]
fn a_game_whose_end_was_undone_and_that_was_taken_up_again_counts_once() {
    let mut window = Window::fresh();
    window.click("Play Token Triumph");
    window.start_game("1");
    window.play_until("To combat");
    window.pick_all(&["Game menu", "=Concede", "Concede the game"]);
    window.await_words("Play again");
    window.pick("=Undo");
    window.wait(|window| !window.shows("Play again"));
    window.settle();
    window.reopen();
    window.await_words("Continue the unfinished game");
    window.click("Continue the unfinished game");
    window.next_question();
    window.pick_all(&["Game menu", "=Concede", "Concede the game"]);
    window.await_words("Play again");
    window.settle();
    window.reopen();
    window.click("Decks");
    window.click("Token Triumph");
    window.expect("Won 0 of 1 game ");
}

#[test]
fn history_and_cards_of_version_1_open() {
    let mut window = Window::with(|launch| {
        std::fs::create_dir(&launch.home).unwrap();
        for stem in ["history", "custom-cards"] {
            let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../tests/versions/{stem}-1.json"));
            std::fs::copy(sample, launch.home.join(format!("{stem}.json"))).unwrap();
        }
    });
    for button in ["Decks", "First Flight", "Match history"] {
        window.click(button);
    }
    window.expect("Won 1 of 3 games (33%)");
    window.expect("31 turns in a pod against Atarka, Emmara");
    for button in ["Close", "Back", "Your cards", "Edit Moon Owl"] {
        window.click(button);
    }
    window.expect("It is automatic");
    window.click("Delete");
    window.click("Delete the card");
    assert!(!window.shows("Moon Owl"));
}

#[test]
fn damaged_history_and_cards_are_named_and_left_alone() {
    let mut window = Window::with(|launch| {
        std::fs::create_dir(&launch.home).unwrap();
        for file in ["history.json", "custom-cards.json"] {
            std::fs::write(launch.home.join(file), "{").unwrap();
        }
    });
    window.click("Decks");
    window.click("Your cards");
    window.expect("custom-cards.json: the file is damaged");
    window.click("Back");
    window.click("Token Triumph");
    window.expect("history.json: the file is damaged");
    window.click("Play this deck");
    window.start_game("1");
    window.pick_all(&["Game menu", "=Concede", "Concede the game"]);
    window.await_words("Play again");
    window.settle();
    assert_eq!(std::fs::read_to_string(window.launch.home.join("history.json")).unwrap(), "{");
}

#[test]
fn a_deck_edited_on_disk_is_picked_up_even_in_the_builder() {
    let mut window = Window::with_cards();
    window.keep("Moss", LEGAL_LIST);
    let library = DeckLibrary::new(&window.launch.home);
    let mut stored = library.list().decks.remove(0);
    library.rename(&stored.id, "Fern").unwrap();
    window.await_words("Fern");
    window.click("Edit");
    stored.deck.remove("Forest");
    library.save(&stored.id, &stored.deck).unwrap();
    window.await_words("changed on disk");
    window.click("One more Moss Bear");
    assert_eq!(window.stored_decks()[0].total(), 4);
    window.click("Undo");
    window.click("Undo");
    assert_eq!(window.stored_decks()[0].total(), 100);
}
