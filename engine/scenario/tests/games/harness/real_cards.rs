//! The real cards that games use. They are stored compiled, as the starter cards are, so the games run on any machine.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex};

use rummage_catalog::card_notation;
use rummage_model::Card;

use crate::shared;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/games");
const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/games/real_cards.ron");
const RECORD: &str = "RUMMAGE_RECORD=1 cargo test -p rummage-scenario";

/// Each card's notation, by the name that games give it.
type Stored = BTreeMap<String, String>;

/// Read by the line, so that the names can be had when the model has outgrown the notation.
static STORED: LazyLock<Mutex<Stored>> = LazyLock::new(|| {
    let entry = |line: &str| {
        let (name, rest) = line.split_once(": (")?;
        Some((ron::from_str(name).ok()?, format!("({}", rest.strip_suffix(',')?)))
    };
    Mutex::new(fs::read_to_string(FILE).unwrap().lines().filter_map(entry).collect())
});

fn write(cards: &Stored) {
    let lines = cards.iter().map(|(name, card)| format!("{}: {card},\n", ron::to_string(name).unwrap()));
    fs::write(FILE, format!("// Written by `{RECORD}`. Never edit it.\n{{\n{}}}\n", String::from_iter(lines))).unwrap();
}

fn compile(name: &str) -> String {
    let printed = shared::catalog().find(name).and_then(|entry| entry.printed());
    let card = rummage_oracle::compile(printed.unwrap_or_else(|| panic!("there is no card {name}")));
    // An unread line is Oracle text, which is never committed.
    assert!(card.is_automatic(), "{name} is not automatic");
    card_notation(card).unwrap()
}

pub fn card(name: &str) -> Arc<Card> {
    if shared::is_recording() {
        let (notation, mut stored) = (compile(name), STORED.lock().unwrap());
        stored.insert(name.to_owned(), notation);
        write(&stored);
    }
    let notation = STORED.lock().unwrap().get(name).cloned();
    let notation = notation.unwrap_or_else(|| panic!("{name} is not stored. If it is real, run `{RECORD} THIS_TEST`"));
    ron::from_str(&notation).unwrap_or_else(|error| panic!("{name}: {error}. Run `{RECORD} up_to_date`"))
}

fn sources(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|it| it == "rs") => fs::read_to_string(path).unwrap(),
        Err(_) => String::new(),
    }
}

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn the_stored_cards_are_up_to_date() {
    let (games, before) = (sources(Path::new(FOLDER)), STORED.lock().unwrap().clone());
    let used = before.keys().filter(|name| games.contains(*name));
    let now: Stored = used.map(|name| (name.clone(), compile(name))).collect();
    if shared::is_recording() {
        let mut stored = STORED.lock().unwrap();
        stored.retain(|name, _| games.contains(name));
        stored.extend(now.clone());
        write(&stored);
    }
    let stored = STORED.lock().unwrap().clone();
    let stale = Vec::from_iter(before.keys().filter(|name| stored.get(*name) != now.get(*name)));
    assert!(stale.is_empty(), "{stale:?} have changed, or are in no game. Run `{RECORD} up_to_date`");
}
