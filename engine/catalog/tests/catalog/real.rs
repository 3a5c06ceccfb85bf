//! Real cards and decks, where the shared folder is present.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rummage_catalog::{Catalog, Import, Legality, Progress};

pub fn shared(file: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(file);
    if !path.exists() {
        eprintln!("skipped: ../shared/{file} is not there");
    }
    path.exists().then_some(path)
}

fn read(file: &str) -> Option<Catalog> {
    Some(Catalog::from_file(&shared(file)?, &Progress::default()).unwrap())
}

pub fn catalog() -> Option<&'static Catalog> {
    static CARDS: LazyLock<Option<Catalog>> = LazyLock::new(|| read("cards/oracle-cards.json.gz"));
    CARDS.as_ref()
}

#[test]
fn every_legal_card_is_kept_and_found_however_it_is_typed() {
    let Some(catalog) = catalog() else { return };
    let legal: Vec<_> =
        catalog.entries().iter().filter(|entry| entry.facts().commander() == Some(Legality::Legal)).collect();
    assert_eq!((catalog.installed(), legal.len()), (34_665, 31_758));
    for entries in legal.chunks(5000) {
        let lines = entries.iter().map(|entry| format!("1x {} (SET) 12 *F*\n", entry.front_name().to_uppercase()));
        let deck = Import::from_text(&lines.collect::<String>(), catalog).unwrap().deck;
        assert_eq!(deck.main.len(), entries.len());
        deck.main.iter().zip(entries).for_each(|(card, entry)| assert_eq!(card.name, entry.name()));
    }
}

#[test]
fn scryfall_and_mtgjson_samples_agree_with_the_oracle_file() {
    let Some(oracle) = catalog() else { return };
    for (file, least) in [
        ("scryfall-cards.json", 230),
        ("mtgjson-atomic-cards.json", 73),
        ("scryfall-default-cards-2026-07-29.jsonl.gz", 4),
    ] {
        let Some(sample) = read(&format!("cards/samples/{file}")) else { continue };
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
fn every_precon_and_players_deck_reads_and_is_legal_but_for_bans() {
    let Some(catalog) = catalog() else { return };
    let mut faults = Vec::new();
    for (folder, decks) in [("decks/precon", 168), ("decks/community", 266)] {
        let Some(folder) = shared(folder) else { return };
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
