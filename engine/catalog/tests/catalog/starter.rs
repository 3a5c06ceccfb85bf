use std::path::Path;

use rummage_catalog::{Catalog, Import, find_deck, starter_decks, starter_files};

use crate::{CARDS, card, catalog_of, real};

#[test]
fn there_are_five_starter_decks_of_a_hundred_cards() {
    let decks: Vec<_> =
        starter_decks().iter().map(|deck| (deck.name.as_str(), deck.commanders.len(), deck.total())).collect();
    let names = ["First Flight", "Grave Danger", "Chaos Incarnate", "Draconic Destruction", "Token Triumph"];
    assert_eq!(decks, names.map(|name| (name, 1, 100)));
}

#[test]
fn a_deck_is_found_by_starter_name_or_by_file() {
    assert_eq!(find_deck(Path::new("first flight"), &CARDS).unwrap(), starter_decks()[0]);
    assert!(find_deck(Path::new("Last Flight"), &CARDS).unwrap_err().to_string().contains("\"Token Triumph\""));
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("elves.txt");
    std::fs::write(&file, "1 Birch\n99 Grove").unwrap();
    let deck = find_deck(&file, &CARDS).unwrap();
    assert_eq!((deck.name.as_str(), deck.commanders[0].name.as_str(), deck.total()), ("elves", "Birch", 100));
}

#[test]
fn starter_files_never_hold_oracle_text() {
    let files = |text| {
        let catalog = catalog_of(&[card("Moss Bear", "{G}", "Creature — Bear", text)]);
        starter_files(&[Import::from_text("1 Moss Bear", &catalog).unwrap().deck], &catalog)
    };
    let (name, cards) = files("").unwrap().pop().unwrap();
    assert!(name == "cards.ron" && cards.contains("Moss Bear") && !cards.contains("oracle_text"));
    assert!(files("Whistle a tune.").unwrap_err().to_string().contains("Moss Bear: Whistle a tune."));
}

#[test]
fn starter_decks_are_legal_and_automatic() {
    let built_in = Catalog::starter();
    for deck in starter_decks() {
        let report = deck.check(&built_in);
        assert_eq!((report.problems, report.assisted), (vec![], vec![]), "{}", deck.name);
    }
}

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn starter_files_are_up_to_date() {
    let catalog = real::catalog();
    let decks = starter_decks().iter().map(|deck| {
        let list = format!("decks/precon/scd-{}.txt", deck.name.to_lowercase().replace(' ', "-"));
        let read = Import::from_file(&real::shared(&list), catalog).unwrap().deck;
        rummage_catalog::Deck { name: deck.name.clone(), ..read }
    });
    for (name, content) in starter_files(&decks.collect::<Vec<_>>(), catalog).unwrap() {
        let stored = std::fs::read_to_string(Path::new("../../assets/starter").join(&name)).unwrap();
        assert!(stored.lines().eq(content.lines()), "{name} is out of date: run the write_starter example");
    }
}
