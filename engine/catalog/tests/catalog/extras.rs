//! Sticker sheets and Attractions, which come along with a deck.

use rummage_catalog::{Catalog, Deck, Import};
use serde_json::json;

use crate::{card, catalog_of, with};

fn catalog() -> Catalog {
    let mut cards = vec![card("Tala", "", "Legendary Creature — Elf", ""), card("Barrens", "", "Basic Land", "")];
    for number in 0..10 {
        cards.push(card(&format!("Big Cat {number}"), "", "Stickers", "{TK}{TK} — Flying\n{TK}{TK} — 5/1"));
        cards.push(card(&format!("Ride {number}"), "", "Artifact — Attraction", "Visit — Draw a card."));
    }
    let lit = card("Booth", "", "Artifact — Attraction", "Visit — Draw a card.");
    cards.push(with(lit, json!({ "attraction_lights": [2, 6] })));
    catalog_of(&cards)
}

fn deck(more: &str, catalog: &Catalog) -> Deck {
    Import::from_text(&format!("Commander\n1 Tala\nDeck\n99 Barrens\n{more}"), catalog).unwrap().deck
}

fn lines(name: &str, count: usize) -> String {
    (0..count).map(|number| format!("1 {name} {number}\n")).collect::<Vec<_>>().concat()
}

fn problems(deck: &Deck, catalog: &Catalog) -> String {
    deck.check(catalog).problems.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn they_are_kept_apart_wherever_a_list_puts_them() {
    let catalog = catalog();
    for (heading, name) in
        [("Stickers\n", "Big Cat"), ("Sideboard\n", "Big Cat"), ("", "Big Cat"), ("Attractions\n", "Ride")]
    {
        let deck = deck(&format!("{heading}{}", lines(name, 10)), &catalog);
        assert_eq!((deck.total(), problems(&deck, &catalog)), (100, String::new()));
        assert_eq!(deck.for_game(&catalog).unwrap().supplementary.len(), 10);
    }
}

#[test]
fn a_deck_that_brings_any_needs_ten_different_ones() {
    let catalog = catalog();
    let problems = |more: String| problems(&deck(&more, &catalog), &catalog);
    assert_eq!(problems(lines("Big Cat", 9)), "A deck with sticker sheets needs 10 different ones, and this has 9.");
    assert_eq!(problems(lines("Ride", 3)), "A deck with Attractions needs 10 different ones, and this has 3.");
    assert_eq!(
        problems(lines("Big Cat", 10) + "1 Big Cat 3"),
        "The deck may have only one of each of its sticker sheets: Big Cat 3."
    );
}

#[test]
fn an_attraction_is_automatic_only_if_the_data_has_its_lights() {
    let catalog = catalog();
    let (lit, unlit) = (catalog.card("Booth").unwrap(), catalog.card("Ride 0").unwrap());
    assert_eq!((lit.is_automatic(), lit.front.lights()), (true, Some(&[2_u8, 6][..])));
    assert_eq!((unlit.is_automatic(), unlit.front.lights()), (false, None));
}
