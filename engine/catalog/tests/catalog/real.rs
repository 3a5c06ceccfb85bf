//! Real cards and decks. A test that reads them is ignored unless `cfg(shared)` is set.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rummage_catalog::{Catalog, Import, Legality, Progress};

pub fn shared(file: &str) -> PathBuf {
    Path::new(env!("RUMMAGE_SHARED")).join(file)
}

pub fn read(file: &str) -> Catalog {
    Catalog::from_file(&shared(file), &Progress::default()).unwrap()
}

pub fn catalog() -> &'static Catalog {
    static CARDS: LazyLock<Catalog> = LazyLock::new(|| read("cards/oracle-cards.json.gz"));
    &CARDS
}

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn every_legal_card_is_kept_and_found_however_it_is_typed() {
    let catalog = catalog();
    let legal: Vec<_> =
        catalog.entries().iter().filter(|entry| entry.facts().commander() == Some(Legality::Legal)).collect();
    assert_eq!((catalog.installed(), legal.len()), (34_665, 31_758));
    let mut extras = 0;
    for entries in legal.chunks(5000) {
        let lines = entries.iter().map(|entry| format!("1x {} (SET) 12 *F*\n", entry.front_name().to_uppercase()));
        let deck = Import::from_text(&lines.collect::<String>(), catalog).unwrap().deck;
        let (beside, within): (Vec<_>, Vec<_>) =
            entries.iter().map(|entry| entry.name()).partition(|name| deck.sideboard.iter().any(|it| it.name == *name));
        assert!(deck.main.iter().map(|card| card.name.as_str()).eq(within));
        extras += beside.len();
    }
    // CR 123.2, 717.2: the sticker sheets and the Attractions are no part of a deck.
    assert_eq!(extras, 48 + 22);
}

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn scryfall_and_mtgjson_samples_agree_with_the_oracle_file() {
    let oracle = catalog();
    for (file, least) in [
        ("scryfall-cards.json", 230),
        ("mtgjson-atomic-cards.json", 73),
        ("scryfall-default-cards-2026-07-29.jsonl.gz", 4),
    ] {
        let sample = read(&format!("cards/samples/{file}"));
        assert!(sample.installed() >= least, "{file} gave {}", sample.installed());
        for card in sample.entries().iter().filter_map(|entry| entry.printed()) {
            let facts = |card: &rummage_model::PrintedCard| {
                let faces = card.faces.iter().map(|face| (face.name.clone(), face.mana_cost.clone(), face.colors));
                (card.layout, card.identity, faces.collect::<Vec<_>>())
            };
            assert_eq!(
                facts(card),
                facts(oracle.find(&card.name).and_then(|entry| entry.printed()).expect(&card.name))
            );
        }
    }
}

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn every_precon_and_players_deck_reads_and_is_legal_but_for_bans() {
    let catalog = catalog();
    let mut faults = Vec::new();
    for (folder, decks) in [("decks/precon", 168), ("decks/community", 266)] {
        let folder = shared(folder);
        let files: Vec<PathBuf> = folder.read_dir().unwrap().map(|file| file.unwrap().path()).collect();
        assert_eq!(files.len(), decks);
        for file in files {
            let Import { deck, notes } = Import::from_file(&file, catalog).unwrap();
            let problems = deck.check(catalog).problems.into_iter().map(|problem| problem.text);
            faults.extend(problems.filter(|text| !text.ends_with("is banned in Commander.")).chain(notes));
            let game = deck.for_game(catalog).unwrap();
            assert_eq!(game.commanders.len() + game.library.len(), 100);
        }
    }
    // One official list does hold a card twice.
    assert_eq!(faults, ["The deck has 2 copies of Mossfire Valley, and may have only 1."]);
}
