use crate::window::{LEGAL_LIST, Window, card_file};

fn importing() -> Window {
    let mut window = Window::with_cards();
    window.click("Import a deck");
    window
}

#[test]
fn a_pasted_list_is_checked_and_kept() {
    let mut window = importing();
    window.type_in("Decklist", LEGAL_LIST);
    window.click("Read the list");
    for words in ["is legal in Commander", "assisted card", "1 Whistling Idol, assisted", "97 Forest"] {
        window.expect(words);
    }
    assert_eq!(window.stored_decks(), []);
    window.type_in("Deck name", "Moss {G} & <ferns>");
    window.click("Keep this deck");
    window.expect("Play this deck");
    let decks = window.stored_decks();
    assert_eq!((decks.len(), decks[0].name.as_str(), decks[0].total()), (1, "Moss {G} & <ferns>", 100));
}

#[test]
fn a_list_comes_by_dialog_typed_path_drop_paste_or_command_line() {
    let ways: [fn(&mut Window, std::path::PathBuf); 5] = [
        |window, file| window.choose_in_dialog(Some(file)),
        |window, file| {
            window.type_in("Path of the file", &format!(" \"{}\"", file.display()));
            window.click("Open");
        },
        Window::drop_file,
        |window, _| window.paste(LEGAL_LIST),
        |window, file| {
            window.launch.deck = Some(file);
            window.reopen();
        },
    ];
    for way in ways {
        let mut window = importing();
        let file = window.file("Moss.txt", LEGAL_LIST);
        way(&mut window, file);
        window.expect("Led by Odo, Moss Warden");
    }
}

#[test]
fn going_back_keeps_the_pasted_text() {
    let mut window = Window::with_cards();
    window.paste(LEGAL_LIST);
    window.click("Back");
    window.expect(LEGAL_LIST);
}

#[test]
fn a_dialog_that_gives_nothing_points_to_the_other_ways() {
    let mut window = importing();
    window.choose_in_dialog(None);
    window.expect("If no dialog opened");
}

#[test]
fn the_player_picks_the_commander_when_the_list_does_not_tell() {
    let mut window = Window::with_cards();
    window.paste("1 Brin, Fern Sage\n97 Forest\n1 Odo, Moss Warden\n1 Moss Bear\n");
    window.expect("Lead with Brin, Fern Sage");
    assert!(!window.shows("Lead with Moss Bear"));
    window.click("Lead with Odo, Moss Warden");
    window.expect("is legal in Commander");
    window.click("Keep this deck");
    assert_eq!(window.stored_decks()[0].commanders[0].name, "Odo, Moss Warden");
}

#[test]
fn an_unknown_name_is_fixed_with_a_click() {
    let mut window = Window::with_cards();
    window.paste(&(LEGAL_LIST.replace("Moss Bear", "Moss Baer") + "1 Zzyzx\n"));
    window.expect("Line 5: “Moss Baer”");
    window.click("Replace Moss Baer with Moss Bear");
    window.click("Remove Zzyzx");
    window.expect("is legal in Commander");
}

#[test]
fn a_bad_file_names_its_cause_and_stores_nothing() {
    let mut window = importing();
    let cards = card_file();
    let files: [(&str, &[u8], &str); 4] = [
        ("empty.txt", b"", "empty"),
        ("picture.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a decklist"),
        ("cards.json", cards.as_bytes(), "not a decklist"),
        ("huge.txt", b"10001 Forest\n", "10,000"),
    ];
    for (name, content, cause) in files {
        window.drop_file(window.file(name, content));
        let error = window.texts().into_iter().find_map(|text| Some(text.split_once(name)?.1.to_owned()));
        assert!(error.as_ref().is_some_and(|error| error.contains(cause)), "{name}: {error:?}");
    }
    window.drop_file(window.launch.home.join("absent.txt"));
    window.expect("absent.txt was not imported");
    assert_eq!(window.stored_decks(), []);
}

#[test]
fn a_deck_that_cannot_be_stored_stays_on_the_screen() {
    let mut window = Window::with_cards();
    std::fs::create_dir_all(&window.launch.home).unwrap();
    window.file("home/decks", "a file where the deck library should be");
    window.keep("Moss", LEGAL_LIST);
    window.expect("The deck was not saved");
    window.expect("97 Forest");
}
