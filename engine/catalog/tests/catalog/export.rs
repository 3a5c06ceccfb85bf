use rummage_catalog::{Catalog, Deck, DeckCard, Format, Import, Printing};

use crate::real::{catalog, shared};
use crate::{CARDS, import};

fn format(key: &str) -> Format {
    Format::ALL.into_iter().find(|format| format.key == key).unwrap()
}

/// All of the deck that the format has a place for.
fn held(deck: &Deck, format: Format) -> Deck {
    let mut deck = deck.clone();
    if format.loss(&deck).is_some() {
        deck.sideboard.clear();
    }
    if !matches!(format.key, "cockatrice" | "forge" | "xmage") {
        deck.name.clear();
    }
    let cards = deck.commanders.iter_mut().chain(&mut deck.companion).chain(&mut deck.main);
    for card in cards.chain(&mut deck.sideboard) {
        card.line = None;
        card.printing = match format.key {
            "text" | "mtgo" => None,
            "forge" => card.printing.take().map(|printing| Printing { number: None, ..printing }),
            "xmage" => card.printing.take().filter(|printing| printing.number.is_some()),
            _ => card.printing.take(),
        };
    }
    deck
}

fn assert_comes_back(deck: &Deck, catalog: &Catalog) {
    for format in Format::ALL {
        let back = Import::from_text(&format.write(deck, catalog), catalog).unwrap().deck;
        assert_eq!(held(&back, format), held(deck, format), "{} as {}", deck.name, format.key);
    }
}

#[test]
fn every_format_imports_back_to_the_same_deck() {
    let main =
        "Deck\n1 Moss Bear (ABC) 12a\n1 Éowa's Vault (ABC)\n1 1001 Nights (Used)\n1 Ebb // Surge\n1 +2 \"Moss\" & Fern";
    for rest in [
        "94 Grove\n\nCommander\n1 Tala, Grove Queen",
        "93 Grove\n\nCommander\n1 Ash\n1 Birch\n\nCompanion\n1 Odd Friend",
        "94 Grove\n\nCommander\n1 Tala, Grove Queen\n\nSideboard\n2 Ramp\n1 Cinder Imp",
    ] {
        assert_comes_back(
            &Deck { name: "Moss <&> \"Fern\"".into(), ..import(&format!("{main}\n{rest}")).deck },
            &CARDS,
        );
    }
}

#[test]
fn an_unfinished_deck_comes_back_with_its_commander() {
    assert_comes_back(
        &import("Commander\n1 Tala, Grove Queen\n\nDeck\n1 Wenna the Red\n1 Birch\n20 Grove").deck,
        &CARDS,
    );
    assert_comes_back(&import("Commander\n1 Ash\n1 Birch\n\nCompanion\n1 Odd Friend").deck, &CARDS);
}

#[test]
fn a_name_never_becomes_a_formula_or_a_line_of_its_own() {
    let names = ["=1+1", "+2 Mace", "-x", "@SUM(A1)", "\t=2", " =3"];
    let deck = Deck { name: "A\n9 Grove".into(), main: names.map(|it| DeckCard::new(1, it)).into(), ..Deck::default() };
    let table = format("csv").write(&deck, &CARDS);
    let rows = csv::Reader::from_reader(table.as_bytes()).into_records();
    let cells = Vec::from_iter(rows.map(|row| row.unwrap()[2].to_owned()));
    assert_eq!(cells, ["'=1+1", "'+2 Mace", "'-x", "'@SUM(A1)", "'=2", "'=3"]);
    assert_eq!(Vec::from_iter(import(&table).deck.main.into_iter().map(|card| card.name)), names.map(str::trim));
    let deck = Deck { main: vec![DeckCard::new(1, "Ramp")], ..deck };
    assert_eq!(import(&format("forge").write(&deck, &CARDS)).deck.total(), 1);
}

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn real_decks_come_back_from_every_format() {
    let catalog = catalog();
    let folders = ["decks/precon", "decks/community", "formats"].into_iter().map(shared);
    let decks = folders
        .flat_map(|it| it.read_dir().unwrap())
        .filter_map(|it| Import::from_file(&it.unwrap().path(), catalog).ok());
    let decks: Vec<Deck> = decks.map(|import| import.deck).filter(|deck| !deck.commanders.is_empty()).collect();
    assert!(decks.len() > 434, "{}", decks.len());
    decks.iter().for_each(|deck| assert_comes_back(deck, catalog));

    let main = ["Delver of Secrets // Insectile Aberration", "Fire // Ice"].map(|name| DeckCard::new(1, name)).into();
    let written = format("text").write(&Deck { main, ..Deck::default() }, catalog);
    assert_eq!(written, "Deck\n1 Delver of Secrets\n1 Fire // Ice\n");
}

#[test]
fn a_deck_with_no_commander_keeps_its_sideboard_in_every_format() {
    let deck = import("56 Grove\n4 Moss Bear\n\n3 Ramp\n2 Cinder Imp").deck;
    assert_eq!((deck.sideboard.len(), Format::ALL.map(|format| format.loss(&deck))), (2, Default::default()));
    assert_comes_back(&deck, &CARDS);
}
