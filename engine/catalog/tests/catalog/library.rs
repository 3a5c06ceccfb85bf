use rummage_catalog::{Deck, DeckCard, DeckLibrary, Import, Printing};

use crate::CARDS;

fn deck(name: &str) -> Deck {
    let printing = Some(Printing { set: "one".into(), number: Some("7".into()) });
    Deck {
        format: Default::default(),
        name: name.into(),
        commanders: vec![DeckCard::new(1, "Ash")],
        main: vec![DeckCard { printing, ..DeckCard::new(2, "No Such Card") }],
        companion: Some(DeckCard::new(1, "Odd Friend")),
        sideboard: vec![DeckCard::new(3, "Grove")],
    }
}

#[test]
fn decks_are_added_saved_renamed_and_deleted() {
    let home = tempfile::tempdir().unwrap();
    let library = DeckLibrary::new(home.path());
    let decks = || library.list().decks.into_iter().map(|stored| stored.deck).collect::<Vec<_>>();
    assert_eq!(decks(), []);
    let [first, second] = [(); 2].map(|()| library.add(&deck("Elves")).unwrap());
    assert_eq!(decks(), [deck("Elves"), deck("Elves")]);
    library.rename(&first, "zoo").unwrap();
    library.save(&second, &deck("bears")).unwrap();
    assert_eq!(decks(), [deck("bears"), deck("zoo")]);
    let brawl = deck("bears").in_format(rummage_catalog::DeckFormat::Brawl);
    library.save(&second, &brawl).unwrap();
    assert_eq!(library.load(&second).unwrap(), brawl);
    library.delete(&second).unwrap();
    assert_eq!(decks(), [deck("zoo")]);
}

#[test]
fn a_name_never_becomes_a_path() {
    let home = tempfile::tempdir().unwrap();
    let library = DeckLibrary::new(home.path());
    for name in ["../up", "a/b", "CON", "", "\0", &"long".repeat(200)] {
        assert_eq!(library.load(&library.add(&deck(name)).unwrap()).unwrap().name, name);
    }
    assert_eq!(home.path().read_dir().unwrap().count(), 1);
    assert_eq!(home.path().join("decks").read_dir().unwrap().count(), 6);
}

#[test]
fn damaged_and_newer_files_are_reported_and_left_untouched() {
    for (content, cause) in [("{\"rummage_deck\": 1, \"na", "damaged"), ("{\"rummage_deck\": 2}", "newer version")] {
        let home = tempfile::tempdir().unwrap();
        let library = DeckLibrary::new(home.path());
        let id = library.add(&deck("Lost")).unwrap();
        let file = home.path().join("decks").read_dir().unwrap().next().unwrap().unwrap().path();
        std::fs::write(&file, content).unwrap();
        library.add(&deck("Whole")).unwrap();
        let listing = library.list();
        assert_eq!((listing.decks.len(), &listing.errors[0].path), (1, &file));
        assert!(listing.errors[0].cause.contains(cause));
        assert!(library.save(&id, &deck("Lost")).is_err() && library.rename(&id, "Found").is_err());
        assert_eq!(std::fs::read_to_string(file).unwrap(), content);
    }
}

#[test]
fn a_deck_file_of_version_1_reads_whole() {
    let file = r#"{"rummage_deck": 1, "name": "Elves", "commanders": [{"count": 1, "name": "Ash"}],
        "main": [{"count": 2, "name": "No Such Card", "printing": {"set": "one", "number": "7"}}],
        "companion": {"count": 1, "name": "Odd Friend"}, "sideboard": [{"count": 3, "name": "Grove"}]}"#;
    assert_eq!(Import::from_text(file, &CARDS).unwrap().deck, deck("Elves"));
}
