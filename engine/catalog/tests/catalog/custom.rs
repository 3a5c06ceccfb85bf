use rummage_catalog::{CustomCard, Import};
use rummage_model::Color;

use crate::CARDS;

fn typed([name, cost, types, text, numbers]: [&str; 5]) -> CustomCard {
    CustomCard { name: name.into(), cost: cost.into(), types: types.into(), text: text.into(), numbers: numbers.into() }
}

fn owl() -> CustomCard {
    typed(["Moon Owl", "1u", "legendary creature - bird", "Flying\n\n{r}: ~ gets +1/+0 until end of turn.", "1 / 3"])
}

#[test]
fn a_card_is_read_as_people_type_it() {
    let card = owl().proof().unwrap().card;
    assert!(card.is_automatic());
    assert_eq!(
        (card.front.cost.as_ref().unwrap().to_string(), card.front.types.to_string()),
        ("{1}{U}".into(), "Legendary Creature — Bird".into())
    );
    assert_eq!(Vec::from_iter(card.identity.iter()), [Color::Blue, Color::Red]);
    for card in [
        ["Fork", "{G/W}", "Instant", "Choose one -\n- Draw a card.\n* You gain 3 life.", ""],
        ["Una", "10B", "Legendary Planeswalker Una", "+1: Draw a card.\r\n-2: Destroy target creature.", "4"],
    ] {
        let proof = typed(card).proof().unwrap();
        assert!(proof.card.is_automatic(), "{:?}", proof.lines);
    }
}

#[test]
fn each_line_tells_whether_it_compiles() {
    let proof = CustomCard { text: "Flying\nWhen ~ enters, whistle a tune.".into(), ..owl() }.proof().unwrap();
    assert!(!proof.card.is_automatic());
    assert_eq!(Vec::from_iter(proof.lines.iter().map(|(_, stuck)| stuck.is_some())), [false, true]);
}

#[test]
fn a_faulty_card_says_what_is_wrong() {
    for (card, words) in [
        (CustomCard { name: " ".into(), ..owl() }, "needs a name"),
        (CustomCard { name: "A | B".into(), ..owl() }, "with | in it"),
        (CustomCard { cost: "2Q".into(), ..owl() }, "the cost"),
        (CustomCard { types: "Bird".into(), ..owl() }, "needs a type"),
        (CustomCard { numbers: "3".into(), ..owl() }, "power and toughness"),
        (CustomCard { text: "a".repeat(1001), ..owl() }, "1,000 letters"),
    ] {
        assert!(card.proof().is_err_and(|fault| fault.contains(words)), "{words}");
    }
}

#[test]
fn a_stored_card_is_playable_and_can_be_lent_but_is_not_legal() {
    let home = tempfile::tempdir().unwrap();
    owl().store(home.path(), None, &CARDS).unwrap();
    let catalog = CARDS.with_custom(&CustomCard::load_all(home.path()).unwrap());
    let deck = Import::from_text("Commander: moon owl", &catalog).unwrap().deck;
    assert!(deck.check(&catalog).problems.iter().any(|problem| problem.text == "Moon Owl is a card of your own."));
    let at_the_host = CARDS.borrowing(&deck, &catalog.lend(&deck));
    assert_eq!(*deck.for_game(&at_the_host).unwrap().commanders[0], owl().proof().unwrap().card);

    for name in ["moon  owl", "Moss Bear"] {
        let refused = CustomCard { name: name.into(), ..owl() }.store(home.path(), None, &catalog).unwrap_err();
        assert!(refused.to_string().contains("already a card named"));
    }
    let renamed =
        CustomCard { name: "Sun Owl".into(), ..owl() }.store(home.path(), Some("Moon Owl"), &catalog).unwrap();
    let catalog = catalog.with_custom(&renamed);
    assert!(catalog.find("Moon Owl").is_none() && catalog.find("Sun Owl").is_some());
    assert!(catalog.with_custom(&CustomCard::delete(home.path(), "Sun Owl").unwrap()).find("Sun Owl").is_none());
}

#[test]
fn a_damaged_or_newer_file_is_left_as_it_is() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("custom-cards.json");
    for (content, words) in [("{\"version\": 1, \"con", "damaged"), ("{\"version\": 2, \"content\": 5}", "newer")] {
        std::fs::write(&file, content).unwrap();
        assert!(owl().store(home.path(), None, &CARDS).unwrap_err().to_string().contains(words));
        assert_eq!(std::fs::read_to_string(&file).unwrap(), content);
    }
}
