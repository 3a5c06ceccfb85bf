//! Brawl, constructed and Limited decks, and supplementary decks.

use rummage_catalog::{Catalog, Deck, DeckFormat, Import, Supplement};
use serde_json::{Value, json};

use crate::{card, catalog_of, real, with};

fn catalog() -> Catalog {
    let rated = |card: Value, status: &str| {
        with(card, json!({ "legalities": { "modern": status, "vintage": status, "standardbrawl": status } }))
    };
    let mut cards = vec![
        rated(card("Grove", "", "Basic Land — Forest", ""), "legal"),
        rated(card("Shore", "", "Basic Land — Island", ""), "legal"),
        rated(card("Bear", "{G}", "Creature — Bear", ""), "legal"),
        rated(card("Rats", "{G}", "Creature — Rat", "A deck can have any number of cards named Rats."), "legal"),
        rated(card("Lotus", "{0}", "Artifact", ""), "restricted"),
        rated(card("Clamp", "{1}", "Artifact", ""), "banned"),
        rated(card("Nissa", "{G}", "Legendary Planeswalker — Nissa", ""), "legal"),
        rated(card("Karn", "{5}", "Legendary Planeswalker — Karn", ""), "legal"),
        card("Elf", "{G}", "Creature — Elf", ""),
    ];
    cards.extend((0..12).map(|number| card(&format!("Vale {number}"), "", "Plane — Alara", "")));
    cards.extend((0..9).map(|number| card(&format!("Storm {number}"), "", "Phenomenon", "")));
    catalog_of(&cards)
}

fn deck(list: &str, catalog: &Catalog) -> Deck {
    Import::from_text(list, catalog).unwrap().deck
}

fn problems_in(catalog: &Catalog, format: DeckFormat, list: &str) -> String {
    let report = deck(list, catalog).in_format(format).check(catalog);
    report.problems.iter().chain(&report.doubt).map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

fn problems(format: DeckFormat, list: &str) -> String {
    problems_in(&catalog(), format, list)
}

#[test]
fn a_constructed_deck_has_sixty_cards_or_more_and_four_of_each() {
    let modern = |list| problems(DeckFormat::Modern, list);
    assert_eq!(modern("4 Bear\n20 Rats\n50 Grove"), "");
    assert_eq!(modern("4 Bear\n55 Grove"), "The deck has 59 cards, and must have at least 60.");
    assert_eq!(modern("4 Bear\n56 Grove\n\n1 Bear"), "The deck has 5 copies of Bear, and may have only 4.");
    assert_eq!(modern("60 Grove\nSideboard\n16 Shore"), "The sideboard has 16 cards, and may have only 15.");
    assert_eq!(modern("60 Grove\n\n1 Clamp"), "Clamp is banned in Modern.");
}

#[test]
fn a_restricted_card_is_allowed_once() {
    assert_eq!(problems(DeckFormat::Vintage, "1 Lotus\n59 Grove"), "");
    assert_eq!(
        problems(DeckFormat::Vintage, "2 Lotus\n58 Grove"),
        "The deck has 2 copies of Lotus, and may have only 1."
    );
}

#[test]
fn a_missing_legality_is_a_doubt_and_no_problem() {
    let catalog = catalog();
    let report = deck("4 Elf\n56 Grove", &catalog).in_format(DeckFormat::Modern).check(&catalog);
    assert!(report.problems.is_empty());
    assert_eq!(report.doubt.unwrap().text, "The card data does not tell whether these are legal in Modern: Elf.");
}

#[test]
fn a_limited_deck_has_forty_of_any_cards() {
    assert_eq!(problems(DeckFormat::Limited, "9 Clamp\n9 Elf\n22 Grove"), "");
    assert_eq!(problems(DeckFormat::Limited, "39 Grove"), "The deck has 39 cards, and must have at least 40.");
}

#[test]
fn a_brawl_deck_has_sixty_cards_and_may_be_led_by_a_planeswalker() {
    let brawl = |list: &str| problems(DeckFormat::Brawl, &format!("Commander\n{list}"));
    assert_eq!(brawl("1 Nissa\nDeck\n1 Bear\n58 Grove"), "");
    assert_eq!(brawl("1 Nissa\nDeck\n99 Grove"), "The deck has 100 cards, and must have exactly 60.");
    assert_eq!(brawl("1 Nissa\nDeck\n2 Bear\n57 Grove"), "The deck has 2 copies of Bear, and may have only 1.");
    assert_eq!(brawl("1 Karn\nDeck\n59 Grove"), "");
    assert_eq!(
        brawl("1 Karn\nDeck\n30 Grove\n29 Shore"),
        "Outside the commander's colour identity (colourless): Shore."
    );
    assert!(problems(DeckFormat::Commander, "Commander\n1 Nissa\nDeck\n99 Grove").contains("can't be a commander"));
}

#[test]
fn a_planar_deck_is_kept_apart_and_checked() {
    let catalog = catalog();
    let problems = |planes: usize, phenomena: usize, more: &str| {
        let names =
            (0..planes).map(|it| format!("1 Vale {it}\n")).chain((0..phenomena).map(|it| format!("1 Storm {it}\n")));
        let deck = deck(&format!("Deck\n60 Grove\nPlanes\n{}{more}", names.collect::<String>()), &catalog);
        assert_eq!(deck.total(), 60);
        assert!(deck.for_game(&catalog).unwrap().supplementary.len() >= planes + phenomena);
        assert!(deck.in_format(DeckFormat::Modern).check(&catalog).problems.is_empty());
        Supplement::Planar.check(&deck, &catalog).iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    };
    assert_eq!([problems(0, 0, ""), problems(8, 2, "")], ["", ""]);
    assert_eq!(problems(9, 0, ""), "The planar deck has 9 different cards, and must have at least 10.");
    assert_eq!(problems(10, 0, "1 Vale 3"), "The planar deck may have only one of each: Vale 3.");
    assert!(problems(8, 3, "").starts_with("The planar deck may have only two phenomena"));
}

#[test]
fn a_dealt_planar_deck_has_ten_cards_and_at_most_two_phenomena() {
    let dealt = Supplement::first_legal(&Supplement::Planar.stock(&catalog()));
    assert_eq!((dealt.len(), dealt.iter().filter(|card| card.name.starts_with("Storm")).count()), (10, 2));
    assert!(Supplement::Scheme.stock(&catalog()).is_empty());
}

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn real_card_files_give_each_formats_list() {
    let scryfall = real::read("cards/samples/scryfall-cards.json");
    let list = "2 Vampiric Tutor\n1 The One Ring\n57 Swamp";
    let verdict = |format| problems_in(&scryfall, format, list);
    assert_eq!(verdict(DeckFormat::Vintage), "The deck has 2 copies of Vampiric Tutor, and may have only 1.");
    assert_eq!(verdict(DeckFormat::Legacy), "Vampiric Tutor is banned in Legacy.");
    assert_eq!(verdict(DeckFormat::Modern), "Vampiric Tutor is not legal in Modern. The One Ring is banned in Modern.");
    for format in [DeckFormat::Standard, DeckFormat::Pioneer, DeckFormat::Pauper] {
        assert_eq!(verdict(format).matches(&format!("is not legal in {}", format.name())).count(), 2);
    }

    // MTGJSON leaves out the formats in which a card is not legal, so nothing is in doubt.
    let mtgjson = real::read("cards/samples/mtgjson-atomic-cards.json");
    assert!(
        mtgjson.entries().iter().filter(|it| it.printed().is_some()).all(|it| it.facts().legality("pauper").is_some())
    );
}

#[test]
fn only_a_deck_without_commanders_brings_its_sideboard_to_the_game() {
    let catalog = catalog();
    let brought = |format| {
        let list = "Commander\n1 Nissa\n\nDeck\n60 Grove\n\nSideboard\n2 Bear\n1 Vale 1";
        let for_game = deck(list, &catalog).in_format(format).for_game(&catalog).unwrap();
        (for_game.sideboard.len(), for_game.supplementary.len())
    };
    // CR 903.11. Its planes still come.
    assert_eq!(brought(DeckFormat::Commander), (0, 1));
    assert_eq!(brought(DeckFormat::Modern), (2, 1));
}
