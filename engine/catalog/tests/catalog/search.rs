use rummage_catalog::{Allowance, Catalog, Import, Index, Order, Search};

use crate::{CARDS, card, catalog_of};

fn found(catalog: &Catalog, search: Search) -> Vec<&str> {
    let entries = Index::new(catalog.clone()).find(&search).unwrap().into_iter().map(|at| &catalog.entries()[at]);
    entries.filter(|entry| entry.printed().is_some()).map(|entry| entry.name()).collect()
}

#[test]
fn a_commander_that_bends_the_colour_rule_widens_the_search() {
    let legend = |name, text| card(name, "{G}", "Legendary Creature — Elf", text);
    let catalog = catalog_of(&[
        legend("Plain", ""),
        legend("Herald", "Rulebreaker — A deck with this commander can have Angel cards of any color identity."),
        legend("Piper", "If Piper is your commander, choose a color before the game begins."),
        card("Shifter", "{R}{U}", "Creature — Shapeshifter", "Changeling"),
        card("Red Imp", "{R}", "Creature — Imp", ""),
        card("White Angel", "{W}", "Creature — Angel", ""),
        card("Gold Angel", "{R}{W}", "Creature — Angel", ""),
    ]);
    let allowed = |list: &str| {
        let within = Allowance::of(&Import::from_text(&format!("Commander: {list}"), &catalog).unwrap().deck, &catalog);
        found(&catalog, Search { typed: "-t:elf".into(), within, ..Search::default() })
    };
    assert_eq!(allowed("Plain"), [""; 0]);
    assert_eq!(allowed("Herald"), ["Gold Angel", "Shifter", "White Angel"]);
    assert_eq!(allowed("Piper"), ["Red Imp", "White Angel"]);
    assert_eq!(allowed("Piper\n1 Red Imp"), ["Red Imp"]);
}

#[test]
fn results_sort_both_ways_and_a_split_card_costs_both_halves() {
    let search = |reversed| Search {
        typed: "ramp or ebb or tala".into(),
        order: Order::ManaValue,
        reversed,
        ..Search::default()
    };
    assert_eq!(found(&CARDS, search(false)), ["Ramp", "Tala, Grove Queen", "Ebb // Surge"]);
    assert_eq!(found(&CARDS, search(true)), ["Ebb // Surge", "Tala, Grove Queen", "Ramp"]);
}

#[test]
fn an_assisted_card_suggests_automatic_ones_with_its_words() {
    let spell = |name, text| card(name, "{G}", "Sorcery", text);
    let catalog = catalog_of(&[
        spell("Odd Study", "Draw two cards. Whistle a tune."),
        spell("Odder Study", "Draw two cards. Whistle a long tune."),
        spell("Study", "Draw two cards."),
        spell("Feast", "You gain 3 life."),
    ]);
    assert_eq!(found(&catalog, Search { like: Some("Odd Study".into()), ..Search::default() }), ["Study"]);
}
