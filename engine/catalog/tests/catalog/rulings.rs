//! Scryfall's rulings file.

use std::io::Write;

use rummage_catalog::{Catalog, Progress, Rulings};
use serde_json::json;

use crate::{card, catalog_of, with};

fn rows() -> [String; 3] {
    let rows = [("bear", "wotc", "2019-01-01"), ("imp", "wotc", "2020-01-01"), ("bear", "scryfall", "2021-01-01")];
    rows.map(|(id, source, date)| {
        json!({ "oracle_id": id, "source": source, "published_at": date, "comment": "It’s so." }).to_string()
    })
}

#[test]
fn a_card_has_its_rulings_newest_first_from_an_array_or_from_packed_lines() {
    let cards = [("Moss Bear", json!("bear")), ("Ramp", json!("ramp")), ("Stranger", json!(null))];
    let catalog = catalog_of(&cards.map(|(name, id)| with(card(name, "", "Sorcery", ""), json!({ "oracle_id": id }))));
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(rows().join("\r\n").as_bytes()).unwrap();
    for bytes in [format!("\u{feff}[{}]", rows().join(",")).into_bytes(), packer.finish().unwrap()] {
        let home = tempfile::tempdir().unwrap();
        assert_eq!(Rulings::install(home.path(), &mut &bytes[..], &Progress::default()).unwrap().count(), 3);
        let rulings = Rulings::open(home.path()).unwrap().unwrap();
        let on = |name| rulings.on(catalog.find(name).unwrap());
        let bears = Vec::from_iter(on("Moss Bear").unwrap().iter().map(|it| (it.date.as_str(), it.official)));
        assert_eq!(bears, [("2021-01-01", false), ("2019-01-01", true)]);
        assert_eq!((on("Ramp"), on("Stranger")), (Some(&[][..]), None));
    }
}

#[test]
fn a_bad_file_names_its_cause_and_leaves_the_installed_rulings() {
    let home = tempfile::tempdir().unwrap();
    let install = |text: &str| Rulings::install(home.path(), &mut text.as_bytes(), &Progress::default());
    let (whole, cards) = (rows().join("\n"), json!([card("Ramp", "", "Sorcery", "")]).to_string());
    install(&whole).unwrap();
    for (text, cause) in [
        ("[]", "no rulings"),
        ("<html>", "web page"),
        (&whole[..whole.len() - 3], "cut off"),
        (&cards, "missing field"),
    ] {
        let error = install(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error} should say {cause}");
    }
    assert_eq!(Rulings::open(home.path()).unwrap().unwrap().count(), 3);
}

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn the_shared_rulings_join_scryfalls_own_cards() {
    let (cards, progress) = (std::path::Path::new(concat!(env!("RUMMAGE_SHARED"), "/cards")), Progress::default());
    let home = tempfile::tempdir().unwrap();
    let rulings = Rulings::install_file(home.path(), &cards.join("rulings.json.gz"), &progress).unwrap();
    let catalog = Catalog::from_file(&cards.join("samples/scryfall-cards.json"), &progress).unwrap();
    assert_eq!(rulings.count(), 45_569);
    assert!(catalog.entries().iter().filter_map(|card| rulings.on(card)).filter(|it| !it.is_empty()).count() > 20);
}
