use std::path::Path;

use serde_json::{Value, json};

use crate::{Folder, Run, finish};

const CARDS: &str = "--cards cards.json --overrides own --json cards";

/// With an empty folder of overrides, and two more cards.
fn folder() -> Folder {
    let folder = Folder::new();
    let card = |name, text| json!({ "name": name, "layout": "normal", "type_line": "Artifact", "oracle_text": text });
    let cards = [
        card("Drum", "Beat time."),
        card("Gong", "Beat time."),
        card("Dye", "Pick a hue.\n{T}: Add one mana of the chosen color."),
    ];
    folder.write("cards.json", &json!(cards).to_string());
    std::fs::create_dir_all(folder.0.path().join("own/d")).unwrap();
    folder
}

fn cards(folder: &Folder, words: &str) -> Run {
    folder.run(&format!("{CARDS} {words}"))
}

/// Gives the card's first line these parts.
fn write_override(folder: &Folder, name: &str, parts: &str) {
    let line = cards(folder, &format!("overrides {name}")).rows()[0]["lines"][0].clone();
    let file = format!("own/{}", line["file"].as_str().unwrap());
    folder.write(&file, &format!("(name: {name:?}, lines: {{{}: [{parts}]}})", line["hash"]));
}

fn states(run: &Run) -> Value {
    run.rows().iter().flat_map(|row| row["lines"].as_array().unwrap()).map(|line| line["state"].clone()).collect()
}

#[test]
fn an_override_has_parts_and_is_for_its_own_card_alone() {
    let folder = folder();
    write_override(&folder, "Drum", r#"Says("{T}: Draw a card."), Is([(kind: Keyword(Hexproof))])"#);
    let run = cards(&folder, "overrides Drum Gong");
    assert_eq!((run.code, states(&run)), (Some(1), json!(["overridden", "unread"])));
    assert_eq!(run.rows()[0]["lines"][0]["text"], json!(["{T}: Draw a card.", "Hexproof"]));
    let by_variable = finish(folder.command("--cards cards.json cards overrides Drum").env("RUMMAGE_OVERRIDES", "own"));
    assert_eq!(by_variable.code, Some(0));
}

#[test]
fn an_override_gives_and_needs_links() {
    let folder = folder();
    for (link, expected) in [
        ("", ["overridden", "waiting"]),
        ("Gives(Color)", ["overridden", "read"]),
        ("Gives(Color), Needs(Exiled)", ["waiting", "waiting"]),
    ] {
        write_override(&folder, "Dye", &format!("Is([(kind: Keyword(Hexproof))]), {link}"));
        assert_eq!(states(&cards(&folder, "overrides Dye")), json!(expected));
    }
}

#[test]
fn a_faulty_file_is_named() {
    let folder = folder();
    write_override(&folder, "Drum", r#"Says("{T}: Draw a tune.")"#);
    let run = cards(&folder, "overrides Drum");
    assert!(run.errors.contains("drum.ron: the line") && run.rows()[0]["lines"][0]["stuck_at"].is_string());
    for (text, code, cause) in [
        (r#"(name: "Drum", lines: {"1f": [Says("Hexproof")]})"#, 1, "drum.ron: Drum has no line with the hash 1f"),
        (r#"(name: "Gong", lines: {"1f": [Says("Hexproof")]})"#, 2, "drum.ron: the file of Gong must be"),
        ("(name: \"Drum\",\nlines: 3)", 2, "drum.ron: 2:"),
    ] {
        folder.write("own/d/drum.ron", text);
        let run = cards(&folder, "overrides");
        assert!(run.code == Some(code) && run.errors.contains(cause), "{}", run.errors);
    }
    assert_eq!(folder.run("--overrides nowhere cards list").code, Some(2));
}

#[test]
fn any_text_is_read() {
    let run = finish(Folder::new().command("cards read --json --types Instant").arg("Draw a card."));
    assert_eq!((run.code, &run.rows()[0]["lines"][0]["text"]), (Some(0), &json!(["Draw a card."])));
}

#[test]
fn a_file_of_games_is_played() {
    let folder = folder();
    write_override(&folder, "Drum", r#"Says("{T}: You gain 2 life.")"#);
    let ends = ["? A: life 22", "? A: life 20", "? A: !life much", "", "A hand: Gong\n? A: life 22"];
    let games = ends.map(|end| format!("game one\nA battlefield: Drum\nA activates Drum\n{end}\n"));
    folder.write("games.txt", &games.concat());
    let run = cards(&folder, "test games.txt");
    let whys = ["", "is 22, not 20", "`much` is no fit number", "it checks nothing", "Gong is not automatic"];
    assert_eq!((run.code, run.rows().len()), (Some(1), whys.len()));
    for (row, why) in run.rows().iter().zip(whys) {
        assert!(row["why"].as_str().unwrap().ends_with(why) && (row["result"] == "pass") == why.is_empty(), "{row}");
    }
}

fn with_real_cards(words: &str, paths: &[&Path]) {
    let cards = crate::shared().join("cards/oracle-cards.json.gz");
    let run = finish(Folder::new().command(words).args(paths).arg("--cards").arg(cards));
    assert_eq!(run.code, Some(0), "{}{}", run.out, run.errors);
}

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn every_built_in_override_is_used() {
    with_real_cards("cards overrides", &[]);
}

#[test]
fn the_games_of_made_up_cards_pass() {
    let run =
        finish(Folder::new().command("cards test").arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/games")));
    assert_eq!(run.code, Some(0), "{}{}", run.out, run.errors);
}

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn the_games_of_real_cards_pass() {
    with_real_cards("cards test", &[Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/cards"))]);
}
