use std::io::Write;

use rummage_catalog::{Catalog, Edition, Legality, Progress, Rarity};
use rummage_model::{Color, Colors, Layout};
use serde_json::{Value, json};

use crate::{card, catalog_of, two_faced, with};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn bear() -> Value {
    card("Moss Bear", "{1}{G}", "Creature — Bear", "")
}

fn installed(catalog: &Catalog) -> Vec<&str> {
    catalog.entries().iter().filter(|entry| entry.printed().is_some()).map(|entry| entry.name()).collect()
}

fn read(bytes: &[u8]) -> Result<Catalog, String> {
    Catalog::from_reader(bytes, &Progress::default()).map_err(|error| error.to_string())
}

#[test]
fn arrays_lines_and_lists_read_alike_packed_or_not() {
    let cards = [bear(), card("Élan", "{W}", "Instant", "")];
    let lines = format!("{}\r\n\r\n{}", cards[0], cards[1]);
    let utf16 = format!("\u{feff}{lines}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts =
        [format!("\u{feff}\n{:#}", json!(cards)), json!({ "object": "list", "data": cards }).to_string(), lines];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(installed(&read(&bytes).unwrap()), ["Moss Bear", "Élan"]);
        assert_eq!(installed(&read(&gzip(&bytes)).unwrap()), ["Moss Bear", "Élan"]);
    }
}

#[test]
fn tokens_emblems_and_art_are_left_out_and_planes_and_schemes_kept() {
    let layouts = ["token", "double_faced_token", "emblem", "art_series", "planar", "scheme"];
    let cards = layouts.map(|layout| with(card(layout, "", "Plane", ""), json!({ "layout": layout })));
    assert_eq!(installed(&catalog_of(&cards)), ["planar", "scheme"]);
}

#[test]
fn the_legal_card_wins_a_name_clash_in_either_order() {
    let joke = with(bear(), json!({ "mana_cost": "{9}", "legalities": { "commander": "not_legal" } }));
    for cards in [[bear(), joke.clone()], [joke, bear()]] {
        let catalog = catalog_of(&cards);
        assert_eq!(catalog.installed(), 1);
        assert_eq!(catalog.find("Moss Bear").unwrap().printed().unwrap().faces[0].mana_cost, "{1}{G}");
    }
}

#[test]
fn a_whole_name_beats_a_face_unless_it_is_a_joke_card() {
    let faced = two_faced("prepare", bear(), card("Spark", "{R}", "Instant", ""));
    let spark = card("Spark", "{R}", "Instant", "");
    let joke = with(spark.clone(), json!({ "legalities": { "commander": "not_legal" } }));
    assert_eq!(catalog_of(&[faced.clone(), spark]).find("spark").unwrap().name(), "Spark");
    assert_eq!(catalog_of(&[faced, joke]).find("spark").unwrap().name(), "Moss Bear // Spark");
}

#[test]
fn printings_become_one_card_that_answers_to_their_names() {
    let side = with(bear(), json!({ "flavor_name": "Old Mossy" }));
    let reversible = with(two_faced("reversible_card", side.clone(), side), json!({ "set": "rev" }));
    let french = with(bear(), json!({ "lang": "fr", "printed_name": "Ours", "set": "fre" }));
    assert_eq!(installed(&catalog_of(std::slice::from_ref(&reversible))), ["Moss Bear"]);
    let catalog = catalog_of(&[french, reversible, with(bear(), json!({ "set": "one" })), bear()]);
    assert_eq!(catalog.installed(), 1);
    assert_eq!(catalog.find("Old Mossy").unwrap().facts().set.as_deref(), Some("one"));
}

#[test]
fn halves_take_their_colours_from_their_costs() {
    let half = |name, cost| with(card(name, cost, "Instant", ""), json!({ "colors": null }));
    let catalog = catalog_of(&[two_faced("split", half("Ebb", "{U}"), half("Surge", "{2/R}"))]);
    let colors: Vec<_> = catalog.card("Ebb/Surge").unwrap().faces().map(|face| face.colors).collect();
    assert_eq!(colors, [Colors::only(Color::Blue), Colors::only(Color::Red)]);
}

#[test]
fn a_card_of_an_unknown_layout_with_two_faces_is_assisted() {
    let catalog = catalog_of(&[two_faced("origami", bear(), card("Crane", "", "Creature — Bird", ""))]);
    assert!(!catalog.card("Moss Bear").unwrap().is_automatic());
}

#[test]
fn mtgjson_faces_are_joined_in_every_kind_of_its_files() {
    let face = |name, side, text| {
        json!({ "name": "Squire // Lord", "faceName": name, "side": side, "layout": "transform", "text": text,
            "type": "Planeswalker", "colorIdentity": ["W"], "legalities": { "commander": "Banned" }, "edhrecRank": 7.0,
            "foreignData": [{ "name": "Knappe", "type": "Planeswalker" }] })
    };
    let faces = json!([face("Lord", "b", "[−2]: Draw a card."), face("Squire", "a", "")]);
    let set = json!({ "name": "A Set", "type": "core", "cards": faces, "decks": [{ "mainBoard": [] }] });
    for data in [json!({ "Squire // Lord": faces }), json!({ "ONE": set, "TWO": set }), set] {
        let catalog = read(json!({ "meta": {}, "data": data }).to_string().as_bytes()).unwrap();
        assert_eq!(installed(&catalog), ["Squire // Lord"]);
        let entry = catalog.find("Lord").unwrap();
        let printed = entry.printed().unwrap();
        assert_eq!((printed.layout, printed.faces[1].text.as_str()), (Layout::Transform, "−2: Draw a card."));
        assert_eq!((entry.facts().commander(), entry.facts().edhrec_rank), (Some(Legality::Banned), Some(7)));
    }
}

#[test]
fn installed_cards_open_with_all_their_facts() {
    let home = tempfile::tempdir().unwrap();
    assert_eq!(Catalog::open(home.path()).unwrap().installed(), 0);
    let facts = json!({ "id": "abc", "set": "one", "collector_number": "7★", "game_changer": true, "edhrec_rank": 3,
        "legalities": { "commander": "legal", "vintage": "restricted" }, "image_uris": { "normal": "n.jpg" } });
    Catalog::install(home.path(), with(bear(), facts).to_string().as_bytes(), &Progress::default()).unwrap();
    let catalog = Catalog::open(home.path()).unwrap();
    let facts = catalog.find("Moss Bear").unwrap().facts();
    assert_eq!(
        [&facts.scryfall_id, &facts.set, &facts.number].map(Option::as_deref),
        [Some("abc"), Some("one"), Some("7★")]
    );
    assert_eq!((facts.game_changer, facts.edhrec_rank), (true, Some(3)));
    assert_eq!(facts.legality("vintage"), Some(Legality::Restricted));
    assert_eq!(facts.images[0].normal.as_deref(), Some("n.jpg"));
}

#[test]
fn a_printing_keeps_its_rarity_flavour_foil_and_full_art_from_either_kind_of_file() {
    let back = with(card("Moss King", "", "Creature — Bear", ""), json!({ "flavor_text": "It woke." }));
    let printing = json!({ "rarity": "mythic", "finishes": ["etched", "foil"], "border_color": "borderless" });
    let scryfall = with(two_faced("transform", bear(), back), printing);
    let side = |name, side, flavor| {
        json!({ "name": "Moss Bear // Moss King", "faceName": name, "side": side, "layout": "transform", "type": "Land",
            "rarity": "mythic", "finishes": ["foil"], "isFullArt": true, "flavorText": flavor })
    };
    let sides = [side("Moss Bear", "a", None), side("Moss King", "b", Some("It woke."))];
    let flavor = vec![String::new(), "It woke.".into()];
    let expected = Edition { rarity: Some(Rarity::Mythic), flavor, foil: true, full_art: true };
    for file in [scryfall, json!({ "data": { "cards": sides } })] {
        let home = tempfile::tempdir().unwrap();
        Catalog::install(home.path(), file.to_string().as_bytes(), &Progress::default()).unwrap();
        assert_eq!(Catalog::open(home.path()).unwrap().find("Moss Bear").unwrap().facts().edition, expected);
    }
    let plain = catalog_of(&[with(bear(), json!({ "finishes": ["nonfoil", "foil"], "rarity": "unheard of" }))]);
    assert_eq!(plain.find("Moss Bear").unwrap().facts().edition, Edition::default());
}

#[test]
fn installed_cards_of_version_1_open_with_all_their_facts() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("cards.bin"), include_bytes!("../../../../tests/versions/cards-1.bin")).unwrap();
    let catalog = Catalog::open(home.path()).unwrap();
    assert_eq!(installed(&catalog), ["Cinder Imp", "Moss Bear"]);
    let facts = catalog.find("Old Mossy").unwrap().facts();
    let ids = [&facts.scryfall_id, &facts.oracle_id, &facts.set, &facts.number].map(Option::as_deref);
    assert_eq!(ids, ["abc", "def", "one", "7"].map(Some));
    assert_eq!((facts.game_changer, facts.edhrec_rank, facts.commander()), (true, Some(3), Some(Legality::Legal)));
    assert_eq!(facts.images[0].normal.as_deref(), Some("n.jpg"));
}

#[test]
fn a_bad_file_names_its_cause_and_leaves_the_installed_cards_whole() {
    let home = tempfile::tempdir().unwrap();
    let good = json!([bear()]).to_string();
    Catalog::install(home.path(), good.as_bytes(), &Progress::default()).unwrap();
    let other = card("Other", "", "Land", "");
    let packed = gzip(other.to_string().as_bytes());
    let mut flipped = packed.clone();
    flipped[packed.len() - 6] ^= 1;
    let huge = [b"[{\"name\": \"", &vec![b'a'; 9 << 20][..], b"\"}]"].concat();
    let cases: [(&[u8], &str); 15] = [
        (br#"{"type_line": "Land"}"#, "a card has no name at line 1"),
        (b"", "empty"),
        (b" \n", "empty"),
        (b"\0\x01\x02", "binary"),
        (b"PK\x03\x04....", "zip"),
        (b"1 Moss Bear\n", "decklist"),
        (br#"{"data": {"mainBoard": []}}"#, "decklist"),
        (b"<html>", "web page"),
        (b"[1, {\"name\": \"x\"}]", "no cards"),
        (&good.as_bytes()[..good.len() - 1], "cut off"),
        (&packed[..packed.len() - 4], "cut off"),
        (&flipped, "damaged"),
        (b"\n[{\"name\": \"Imp\", \"type_line\": 7}]", "the card Imp: invalid type"),
        (&[b'['; 1000], "damaged"),
        (&huge, "8 MB"),
    ];
    for (bytes, cause) in cases {
        let error = Catalog::install(home.path(), bytes, &Progress::default()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error} should say {cause}");
    }
    let (cancelled, oversized) = (Progress::default(), Progress::default());
    cancelled.cancel();
    oversized.set_total(5 << 30);
    assert!(Catalog::install(home.path(), &packed[..], &cancelled).unwrap_err().is_cancelled());
    assert!(Catalog::install(home.path(), &packed[..], &oversized).unwrap_err().to_string().contains("4 GB"));
    assert_eq!(installed(&Catalog::open(home.path()).unwrap()), ["Moss Bear"]);
    assert_eq!(home.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_store_with_any_byte_changed_or_cut_is_reported() {
    let home = tempfile::tempdir().unwrap();
    Catalog::install(home.path(), bear().to_string().as_bytes(), &Progress::default()).unwrap();
    let path = home.path().join("cards.bin");
    let whole = std::fs::read(&path).unwrap();
    for at in 0..whole.len() {
        let mut changed = whole.clone();
        changed[at] ^= 2;
        for bytes in [&changed[..], &whole[..at]] {
            std::fs::write(&path, bytes).unwrap();
            assert!(Catalog::open(home.path()).unwrap_err().to_string().contains("import the cards again"));
        }
    }
}
