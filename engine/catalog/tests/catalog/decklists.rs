use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rummage_catalog::{Catalog, Deck, DeckCard, Import, Printing};

use crate::{CARDS, import};

/// `commanders | main | companion | sideboard`
fn outline(deck: &Deck) -> String {
    let names =
        |cards: &[DeckCard]| cards.iter().map(|card| format!("{} {}", card.count, card.name)).collect::<Vec<_>>();
    let parts = [&deck.commanders[..], &deck.main, deck.companion.as_slice(), &deck.sideboard];
    parts.map(|cards| names(cards).join("; ")).join("|")
}

#[track_caller]
fn check(text: &str, expected: &str) {
    assert_eq!(outline(&import(text).deck), expected, "{text}");
}

/// One deck in every dialect.
const DIALECTS: [&str; 20] = [
    "1 Éowa's Vault (ONE) 7 *F* #!Commander Protection\n98 Grove\n\n1 Tala, Grove Queen",
    "1 Tala, Grove Queen\n\n1 Eowa’s vault\n98 GROVE\n",
    "1x Éowa's Vault (one) 7 [Tokens,Maybe{noDeck}] ^a (b),#fff^\n1x Ash [Maybe{noDeck},Land]\n98x Grove [Land]\n1x Tala, Grove Queen (one) 1 [Commander{top}]",
    "Commander\n1x Tala, Grove Queen\n\nRamp\n1x Éowa's Vault [Ramp]\n\nMaybeboard\n1x Ash\n\nMy lands\n98x Grove",
    "About\nName Elves\n\nCommander\n1 Tala, Grove Queen (ONE) 1\nDeck\n1 Éowa's Vault (ONE) 7\n98 Grove",
    "Commander\n1 Tala, Grove Queen\n\nArtifacts (1)\n1 Éowa's Vault\nLands (98)\n98 Grove",
    "Commander: Tala, Grove Queen\nÉowa's Vault\nGrove x98",
    "1x Éowa's Vault (000) *F*\n98x Grove\n1x Tala, Grove Queen (ONE) *F* *CMDR*",
    "//NAME: Elves\n//Maybe\n1 [ONE#7] Éowa's Vault #good\n98 Grove\n//Sideboard\nSB: 1 Tala, Grove Queen # !Commander\n//Maybeboard\n1 Ash",
    "[metadata]\nName=Elves\nDescription=Mine\n[commander]\n1 Tala, Grove Queen+|ONE|1\n[Main]\n1 Éowa's Vault|ONE\n98 Grove\n[Sideboard]",
    "NAME:Elves\n1 [ONE:7] Éowa's Vault\n98 [ONE:9] Grove\nSB: 1 [ONE:1] Tala, Grove Queen\nLAYOUT MAIN:(1,1)|([ONE:7])",
    "// NAME : Elves\n    1 [] Éowa's Vault\n    98 [ON] Grove (1)\nSB:  1 [ONE] Tala, Grove Queen",
    "// COMMANDER\n1 Tala, Grove Queen\n\n1 Éowa's Vault\n98 Grove\n\n// MAYBEBOARD\n1 Ash",
    "[COMMANDER]\n1 Tala, Grove Queen\n\n[ARTIFACTS]\n1 Éowa's Vault\n\n[LANDS]\n98 Grove\n\n[MAYBEBOARD]\n1 Ash",
    "Board,Qty,Name,Printing,Commander,Proxy\nmain,1,Éowa's Vault,,,True\nmain,98,Grove,,,\nmaybe,1,Ash,,,\nmain,1,\"Tala, Grove Queen\",,True,",
    "My deck\n\nsection;Tradelist Count;Count;Name;Set code\ncommanders;0;1;Tala, Grove Queen;\nnonlands;0;1.0;Éowa's Vault;\n;;;;\nlands;0;98;Grove;\n;0;1;Clue;TONE\nTotal;;101;;\n",
    r#"<?xml version="1.0"?><cockatrice_deck><zone name="side"><card number="1" name="Tala, Grove Queen"/></zone><zone name="tokens"><card number="1" name="Elf"/></zone><zone name="main"><card number="1" name="Éowa&apos;s Vault"/><card number="98" name="Grove (b)"/></zone></cockatrice_deck>"#,
    r#"<Deck><Cards Quantity="1" Sideboard="false" Name="Éowa's Vault"/><Cards Name="Grove" Quantity="98"/><Cards Sideboard="true" Quantity="1" Name="Tala, Grove Queen"/></Deck>"#,
    r#"{"data": {"commander": [{"count": 1, "name": "Tala, Grove Queen"}], "displayCommander": [{"count": 1, "name": "Ash"}], "mainBoard": [{"count": 1, "name": "Éowa's Vault", "foreignData": [{"name": "Ash"}]}, {"count": 98, "name": "Grove"}]}}"#,
    r#"{"entries": {"commanders": [{"count": 1, "card_digest": {"name": "Tala, Grove Queen"}}], "nonlands": [{"count": 1, "card_digest": {"name": "Éowa's Vault"}}, {"count": 98, "card_digest": {"name": "Grove"}}, {"count": 1, "card_digest": null}]}}"#,
];

#[test]
fn every_dialect_gives_the_same_deck_in_every_encoding() {
    for text in DIALECTS {
        let windows = text.replace('\n', "\r\n");
        let marked = format!("\u{feff}{windows}");
        let mut files = vec![text.into(), text.replace('\n', "\r").into_bytes(), marked.clone().into_bytes()];
        files.push(encoding_rs::WINDOWS_1252.encode(&windows).0.into_owned());
        for text in [&windows, &marked] {
            files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        for bytes in files {
            let deck = Import::from_bytes(&bytes, None, &CARDS).unwrap().deck;
            assert_eq!(outline(&deck), "1 Tala, Grove Queen|1 Éowa's Vault; 98 Grove||", "{text}");
        }
    }
}

#[test]
fn a_card_is_found_by_any_of_its_names() {
    for name in ["Ebb // Surge", "Ebb/Surge", "ebb / surge", "Ebb", "Surge", "Ebb // Ebb"] {
        check(&format!("1 {name} (ONE) 1"), "|1 Ebb // Surge||");
    }
    check("2 1001 Nights (Used) (ONE) 5\n1001 Nights (Used)", "|2 1001 Nights (Used); 1 1001 Nights (Used)||");
    check("1 Ã‰owa's Vault", "|1 Éowa's Vault||");
    check("1 A-Moss Bear", "|1 Moss Bear||");
    assert!(import("1 A-Moss Bear").notes[0].contains("rebalanced"));
}

#[test]
fn the_printing_and_the_name_of_the_deck_are_kept() {
    let printing = |text| import(text).deck.main.remove(0).printing;
    let expected = Some(Printing { set: "one".into(), number: Some("7★".into()) });
    for text in ["1 Grove (ONE) 7★ *F*", "1 [ONE:7★] Grove", "Name,Set code,Collector number\nGrove,ONE,7★"] {
        assert_eq!(printing(text), expected);
    }
    assert_eq!(printing("1 Grove|ONE|2"), Some(Printing { set: "one".into(), number: None }));
    assert_eq!(printing("1 Grove (000)"), None);
    assert_eq!(
        import("<cockatrice_deck><deckname>A &amp; B</deckname><card name='Ash'/></cockatrice_deck>").deck.name,
        "A & B"
    );
    assert_eq!([4, 8, 9, 10, 11].map(|at| import(DIALECTS[at]).deck.name), ["Elves"; 5]);
    assert_eq!(import(DIALECTS[0]).deck.name, "Tala, Grove Queen");
}

#[test]
fn a_short_sideboard_leads_only_if_it_can_and_completes_the_hundred() {
    check("98 Grove\n\n1 Ash\n1 Birch", "1 Ash; 1 Birch|98 Grove||");
    check("99 Grove\n\n1 Odd Friend\n1 Birch", "1 Birch|99 Grove|1 Odd Friend|");
    check("99 Grove\n\nSIDEBOARD:\n1 Ash\n\n1 Birch", "1 Birch|99 Grove||1 Ash");
    check("99 Grove\nSB: 1 Ramp", "|99 Grove||1 Ramp");
    check("100 Grove\nSB: 1 Birch", "|100 Grove||1 Birch");
    check("98 Grove\nSB: 1 Ash\nSB: 1 Wenna the Red", "|98 Grove||1 Ash; 1 Wenna the Red");
    check("60 Grove\n\n4 Ramp", "|60 Grove||4 Ramp");
    check("90 Grove\n\n10 Ramp", "|90 Grove; 10 Ramp||");
}

#[test]
fn headings_are_read_as_people_write_them() {
    check("Companion\n1 Odd Friend\n\nDeck\n9 Grove\n\nSideboard\n1 Odd Friend\n1 Ash", "|9 Grove|1 Odd Friend|1 Ash");
    check("Commander\n1 Ash\n1 Birch\n1 Ramp\n9 Grove", "1 Ash; 1 Birch|1 Ramp; 9 Grove||");
    check("Commander\n1 Birch\n\nDeck\n1 Birch\n99 Grove", "1 Birch|99 Grove||");
    check("Ash\nRamp\nNo Such Card", "|1 Ash; 1 Ramp; 1 No Such Card||");
    let titled = import("My best deck\n1 Ash\n2 Grove\nThanks for reading");
    assert_eq!(outline(&titled.deck), "|1 Ash; 2 Grove||");
    assert_eq!(titled.notes[1], "Line 4 is no card, and was passed over: Thanks for reading");
}

#[test]
fn an_unknown_name_gets_its_line_and_close_matches_and_the_rest_is_kept() {
    for text in [
        "1 Ash\r\n\r\n2 Mos Baer\r\n",
        "Count,Name\n1,Ash\n2,Mos Baer",
        "<Deck>\n<Cards Name='Ash'/>\n<Cards Quantity='2' Name='Mos Baer'/></Deck>",
    ] {
        let mut deck = import(text).deck;
        let report = deck.check(&CARDS);
        assert_eq!((report.total, report.distinct, report.needs_cards), (3, 2, false));
        assert_eq!(report.unknown[0].to_string(), "Line 3: no card is named \"Mos Baer\". Did you mean Moss Bear?");
        assert_eq!(deck.for_game(&CARDS).unwrap_err().names, ["Mos Baer"]);
        deck.replace("Mos Baer", "Moss Bear");
        let library = deck.for_game(&CARDS).unwrap().library;
        assert!(library.len() == 3 && Arc::ptr_eq(&library[1], &library[2]));
    }
    assert_eq!(CARDS.close_matches("Wenna"), ["Wenna the Red"]);
}

#[test]
fn with_no_cards_installed_unknown_names_point_to_the_download_and_work_after_it() {
    let starter = Catalog::starter();
    let deck = Import::from_text("99 grove\n\n1 birch", &starter).unwrap().deck;
    let report = deck.check(&starter);
    assert!(report.needs_cards && report.problems[0].text.contains("rummage cards update"));
    assert!(deck.for_game(&starter).unwrap_err().to_string().contains("rummage cards update"));
    assert_eq!(deck.check(&CARDS).problems, []);
}

#[test]
fn likely_commanders_cover_the_deck_and_those_set_apart_come_first() {
    let likely =
        |text| import(text).deck.likely_commanders(&CARDS).iter().map(|names| names.join(" + ")).collect::<Vec<_>>();
    assert_eq!(likely("1 Cinder Imp\n1 Tala, Grove Queen\n1 Wenna the Red"), ["Wenna the Red", "Tala, Grove Queen"]);
    assert_eq!(likely("1 Birch\n1 Odd Friend\n1 Ramp\n1 Tala, Grove Queen\n1 Odd Friend")[0], "Odd Friend");
    assert_eq!(likely("1 Birch\n1 Grove\nSB: 1 Tala, Grove Queen")[0], "Tala, Grove Queen");
    assert_eq!(likely("1 Ash\n1 Birch\n1 Grove")[0], "Ash + Birch");
    let mut deck = import("Commander\n1 Ash\n\n2 Birch").deck;
    deck.set_commanders(&["Birch".into()]);
    assert_eq!(outline(&deck), "1 Birch|1 Birch; 1 Ash||");
}

#[test]
fn what_copying_adds_to_a_list_is_passed_over() {
    check("```csv\nQty,Name\n1.2E+01,Ash\n```", "|12 Ash||");
    check("```json\n{\"mainBoard\": [{\"count\": 2, \"name\": \"Ash\"}]}\n```\n", "|2 Ash||");
    check("\x1b[1;32m２ Ash\x1b[0m\n- 1\u{a0}Ramp", "|2 Ash; 1 Ramp||");
    let spaced = format!("Commander\n\n1 Ash\n\n1 Birch\n\n\n\n{}", "1 Grove\n\n".repeat(20));
    assert_eq!(import(&spaced).deck.commanders.len(), 2);
    let one_bad_byte = import(&format!("{}1 A\0sh", "1 Grove\n".repeat(20))).deck.check(&CARDS);
    assert_eq!((one_bad_byte.total, one_bad_byte.unknown), (21, vec![]));
}

#[test]
fn a_bad_file_names_its_cause() {
    let cases: [(&[u8], &str); 22] = [
        (&b"//\n".repeat(50_001), "50,000 lines"),
        (&[b"Name,Count\n".to_vec(), b",\n".repeat(50_001)].concat(), "50,000 lines"),
        (&b"<Deck>".repeat(200_000), "50,000 lines"),
        (b"Count,Set,Foil\n1,ONE,", "no column headed Name"),
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (&[0; 64], "binary"),
        (b"\x7fELF\x02\x01\x01\0\0", "binary"),
        (b"%PDF-1.7", "PDF"),
        (b"{\\rtf1 1 Ash}", "rich text"),
        (b"<!DOCTYPE html><html><p>1 Ash", "web page"),
        (b"Dear Sir,\n\nI write to you today.\n", "no cards"),
        (b"{\"object\": \"card\"}\n{\"object\": \"card\"}", "card data"),
        (b"\xff\xfe1\0 \0A\0s", "cut off"),
        (b"<Deck><Cards Name=\"Ash\"/><Cards Na", "cut off"),
        (b"<Deck><Cards Name=\"Ash\"/>", "cut off"),
        (b"{\"mainBoard\": [", "cut off"),
        (b"Count,Name\n1,\"Tala, Gro", "cut off"),
        (b"Count,Name\n1,Ash\nmany,Grove", "line 3: the quantity \"many\""),
        (b"99999999999999999999 Grove", "10,000"),
        (&b"1 Grove\n".repeat(10_001), "10,000"),
        (&vec![b' '; (10 << 20) + 1], "10 MB"),
    ];
    for (bytes, cause) in cases {
        let error = Import::from_bytes(bytes, None, &CARDS).unwrap_err().to_string();
        assert!(error.contains(cause), "{error} should say {cause}");
    }
    assert_eq!(import("10000 Grove").deck.total(), 10_000);
}

#[test]
fn mangled_lists_are_refused_or_give_a_deck_within_the_limit() {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut read = 0;
    for text in DIALECTS.iter().cycle().take(4000) {
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..random.random_range(1..5) {
            let donor = DIALECTS[random.random_range(0..DIALECTS.len())].as_bytes();
            let (from, at) = (random.random_range(0..donor.len()), random.random_range(0..=bytes.len()));
            let piece = donor[from..].iter().copied().take(random.random_range(0..8));
            bytes.splice(at..bytes.len().min(at + random.random_range(0..8)), piece);
        }
        if let Ok(Import { deck, .. }) = Import::from_bytes(&bytes, None, &CARDS) {
            assert!(deck.total() <= 10_000 && deck.likely_commanders(&CARDS).iter().all(|names| names.len() <= 2));
            read += 1;
        }
    }
    assert!(read > 2000);
}
