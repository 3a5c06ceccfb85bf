use rummage_catalog::Import;
use serde_json::{Value, json};

use crate::{card, catalog_of, two_faced, with};

fn legend(name: &str, cost: &str, text: &str) -> Value {
    card(name, cost, "Legendary Creature — Elf", text)
}

/// The problems of a deck that colourless basic lands bring to a hundred cards.
fn problems(leaders: &[Value], cards: &[(u32, Value)], companion: Option<Value>) -> String {
    let lines = |cards: &[(u32, Value)]| -> String {
        cards.iter().map(|(count, card)| format!("{count} {}\n", card["name"].as_str().unwrap())).collect()
    };
    let single = |cards: &[Value]| cards.iter().map(|card| (1, card.clone())).collect::<Vec<_>>();
    let (leaders, companion) = (single(leaders), single(companion.as_slice()));
    let lands = 100 - leaders.iter().chain(cards).map(|(count, _)| count).sum::<u32>();
    let cards = [cards, &[(lands, card("Barrens", "", "Basic Land", "{T}: Add {C}."))]].concat();
    let text = format!("Commander\n{}Companion\n{}Deck\n{}", lines(&leaders), lines(&companion), lines(&cards));
    let catalog =
        catalog_of(&[leaders, companion, cards].concat().into_iter().map(|(_, card)| card).collect::<Vec<_>>());
    let report = Import::from_text(&text, &catalog).unwrap().deck.check(&catalog);
    report.problems.iter().map(|problem| problem.text.as_str()).collect::<Vec<_>>().join("\n")
}

fn green(cards: &[(u32, Value)]) -> String {
    problems(&[legend("Tala", "{G}", "")], cards, None)
}

#[test]
fn a_deck_has_a_commander_and_a_hundred_cards() {
    assert_eq!(green(&[]), "");
    assert_eq!(problems(&[], &[], None), "The deck has no commander.");
    let catalog = catalog_of(&[
        legend("Tala", "", ""),
        legend("Hoarder", "", "Rulebreaker — A deck with this commander has no maximum deck size."),
        card("Barrens", "", "Basic Land", ""),
    ]);
    let check = |text| Import::from_text(text, &catalog).unwrap().deck.check(&catalog).problems;
    assert_eq!(check("Commander: Tala\n100 Barrens")[0].text, "The deck has 101 cards, and must have exactly 100.");
    assert_eq!(check("Commander: Hoarder\n100 Barrens"), []);
    assert_eq!(check("Commander: Hoarder\n98 Barrens")[0].text, "The deck has 99 cards, and must have at least 100.");
}

#[test]
fn only_basic_lands_and_cards_that_say_so_may_repeat() {
    let rat = |text| card("Rat", "{G}", "Creature — Rat", text);
    assert_eq!(green(&[(2, rat(""))]), "The deck has 2 copies of Rat, and may have only 1.");
    assert_eq!(green(&[(1, rat("")), (1, rat(""))]), "The deck has 2 copies of Rat, and may have only 1.");
    assert_eq!(green(&[(40, rat("A deck can have any number of cards named Rat."))]), "");
    let seven = "A deck can have up to seven cards named Rat.";
    assert_eq!(green(&[(7, rat(seven))]), "");
    assert_eq!(green(&[(8, rat(seven))]), "The deck has 8 copies of Rat, and may have only 7.");
}

#[test]
fn banned_cards_and_those_kept_apart_are_named() {
    let status = |status| with(card("Relic", "", "Artifact", ""), json!({ "legalities": { "commander": status } }));
    assert_eq!(green(&[(1, status("banned"))]), "Relic is banned in Commander.");
    assert_eq!(green(&[(1, status("not_legal"))]), "Relic is not legal in Commander.");
    assert_eq!(green(&[(1, card("Ride", "", "Plane — Park", ""))]), "Ride can't be shuffled into a deck.");
    let melded = json!({ "layout": "meld", "all_parts": [{ "component": "meld_result", "name": "Both" }] });
    assert!(green(&[(1, with(legend("Both", "", ""), melded))]).contains("back of two meld cards"));
}

#[test]
fn cards_stay_within_the_commanders_colours() {
    let (imp, peak) = (card("Imp", "{R}", "Creature — Imp", ""), card("Peak", "", "Land — Mountain", ""));
    assert_eq!(green(&[(1, imp.clone()), (1, peak)]), "Outside the commander's colour identity (green): Imp; Peak.");
    assert_eq!(
        problems(&[legend("Ash", "{R}", "Partner"), legend("Birch", "{G}", "Partner")], &[(1, imp.clone())], None),
        ""
    );
    let piper = [legend(
        "Piper",
        "{5}",
        "If Piper is your commander, choose a color before the game begins. Piper is the chosen color.",
    )];
    assert_eq!(problems(&piper, &[(1, imp.clone())], None), "");
    assert!(problems(&piper, &[(1, imp), (1, card("Elf", "{G}", "Creature", ""))], None).contains("Outside"));
}

#[test]
fn a_rulebreaker_allows_just_what_it_names() {
    let cards = [
        card("Seraph", "{6}{W}", "Creature — Angel", ""),
        card("Golem", "{U}", "Artifact Creature — Golem", ""),
        card("Peak", "", "Basic Land — Mountain", ""),
        card("Spark", "{R}", "Instant", ""),
        card("Blaze", "{R}", "Sorcery", ""),
        card("Doom", "{B}", "Instant", ""),
    ];
    let outside = |text: &str| {
        let found = problems(
            &[legend("Rebel", "{G}", &format!("Rulebreaker — {text}"))],
            &cards.clone().map(|card| (1, card)),
            None,
        );
        found.split_once("): ").unwrap().1.to_owned()
    };
    let can_have = |what| outside(&format!("A deck with this commander can have {what}."));
    assert_eq!(can_have("any land cards"), "Seraph; Golem; Spark; Blaze; Doom.");
    assert_eq!(can_have("Angel cards of any color identity and any basic land cards"), "Golem; Spark; Blaze; Doom.");
    assert_eq!(
        can_have("creature cards with mana value 7 or greater of any color identity"),
        "Golem; Peak; Spark; Blaze; Doom."
    );
    assert_eq!(
        can_have("artifact creature and Equipment cards of any color identity"),
        "Seraph; Peak; Spark; Blaze; Doom."
    );
    let splash = "The rule is that the color identity of instant and sorcery cards in your deck can include one color of your choice, and your deck can have any basic land cards.";
    assert_eq!(outside(splash), "Seraph; Golem; Doom.");
}

#[test]
fn who_may_lead() {
    let leads = |card| problems(&[card], &[], None).is_empty();
    let typed = |types, text| card("Chief", "", types, text);
    let body = json!({ "power": "1", "toughness": "1" });
    assert!(leads(typed("Legendary Artifact — Vehicle", "")));
    assert!(leads(with(typed("Legendary Artifact — Spacecraft", ""), body)));
    assert!(leads(typed("Legendary Planeswalker", "Chief can be your commander.")));
    let grub = "As long as Chief isn't on the battlefield, it's a 1/1 Insect creature in addition to its other types.";
    assert!(leads(typed("Legendary Planeswalker", grub)));
    for types in [
        "Creature",
        "Legendary Planeswalker",
        "Legendary Artifact — Spacecraft",
        "Legendary Enchantment — Background",
        "Legendary Enchantment Creature — Background",
    ] {
        assert!(!leads(typed(types, "")), "{types}");
    }
    assert!(!leads(two_faced("transform", typed("Land", ""), legend("Demon", "", ""))));
}

#[test]
fn each_partner_ability_pairs_only_with_its_own_kind() {
    let cards = [
        legend("A", "", "Partner (You can have two commanders if both have partner.)"),
        legend("B", "", "Flying\nPartner"),
        legend("C", "", "Partner—Survivors"),
        legend("D", "", "Partner—Survivors"),
        legend("E", "", "Partner—Friends forever"),
        legend("F", "", "Friends forever"),
        legend("G, the First", "", "Partner with H (When this creature enters, search.)"),
        legend("H", "", "Partner with G, the First"),
        legend("I", "", "Choose a Background"),
        card("J", "", "Legendary Enchantment — Background", ""),
        legend("K", "", "Doctor's companion"),
        card("L", "", "Legendary Creature — Time Lord Doctor", ""),
        card("M", "", "Legendary Creature — Time Lord Doctor Elf", ""),
        legend("N", "", "Partner with H"),
        card("O", "", "Creature", "Partner"),
    ];
    for (a, b) in (0..cards.len()).flat_map(|a| (0..cards.len()).map(move |b| (a, b))).filter(|(a, b)| a != b) {
        let found = problems(&[cards[a].clone(), cards[b].clone()], &[], None);
        assert_eq!(found.is_empty(), a / 2 == b / 2 && a < 12, "{a} and {b}: {found}");
    }
    let mixed = problems(&[cards[7].clone(), cards[12].clone()], &[], None);
    assert_eq!(mixed, "H and M can't lead together: H partners only with G, the First, and M has no partner ability.");
    assert_eq!(problems(&cards[..3], &[], None), "The deck has more than two commanders.");
}

#[test]
fn a_companion_needs_its_condition_met() {
    let bear = |cost, text| card("Bear", cost, "Creature — Bear", text);
    let split = two_faced("split", card("Ebb", "{G}", "Instant", ""), card("Surge", "{G}", "Instant", ""));
    let spell = card("Gust", "{4}", "Sorcery", "");
    let any_number = bear("", "A deck can have any number of cards named Bear.");
    for (condition, leader_cost, fits, breaks) in [
        (
            "Your starting deck contains only cards with even mana values.",
            "{1}{G}",
            split.clone(),
            (1, bear("{G}", "")),
        ),
        (
            "Your starting deck contains only cards with odd mana values and land cards.",
            "{G}",
            bear("{X}{G}", ""),
            (1, split),
        ),
        (
            "Your starting deck contains only cards with mana value 3 or greater and land cards.",
            "{2}{G}",
            bear("{3}", ""),
            (1, bear("{2}", "")),
        ),
        (
            "Each permanent card in your starting deck has mana value 2 or less.",
            "{1}{G}",
            spell.clone(),
            (1, bear("{3}", "")),
        ),
        (
            "No card in your starting deck has more than one of the same mana symbol in its mana cost.",
            "{G}",
            bear("{1}{G}", ""),
            (1, bear("{G}{G}", "")),
        ),
        (
            "Each creature card in your starting deck is a Cat, Elf, or Beast card.",
            "{G}",
            bear("", "Changeling"),
            (1, bear("", "")),
        ),
        ("Each nonland card in your starting deck has a different name.", "{G}", any_number.clone(), (2, any_number)),
        ("Each nonland card in your starting deck shares a card type.", "{G}", bear("", ""), (1, spell)),
        (
            "Each permanent card in your starting deck has an activated ability.",
            "{G}",
            bear("", "Forestcycling {2}"),
            (1, bear("", "Elves have \"{T}: Add {G}.\"")),
        ),
    ] {
        let leader = [legend("Tala", leader_cost, "{T}: Add {G}.")];
        let friend = || Some(legend("Friend", "{G}", &format!("Companion — {condition} (Reminder.)")));
        assert_eq!(problems(&leader, &[(1, fits)], friend()), "", "{condition}");
        assert!(problems(&leader, &[breaks], friend()).starts_with("Friend can't be the companion"), "{condition}");
    }
    let beside =
        |leader_cost, cost, text| problems(&[legend("Tala", leader_cost, "")], &[], Some(legend("Friend", cost, text)));
    let even = "Companion — Your starting deck contains only cards with even mana values.";
    assert!(beside("{G}", "{G}", even).ends_with("because of: Tala."));
    assert!(beside("{1}{G}", "{R}", even).ends_with("(green): Friend."));
    assert!(beside("{G}", "{G}", "").contains("no companion ability"));
    assert!(
        beside(
            "{G}",
            "{G}",
            "Companion — Your starting deck contains at least twenty cards more than the minimum deck size."
        )
        .contains("120")
    );
}

#[test]
fn assisted_cards_are_listed() {
    let catalog = catalog_of(&[legend("Tala", "", "Whistle a tune."), card("Bear", "", "Creature — Bear", "")]);
    assert_eq!(Import::from_text("1 Tala\n1 Bear", &catalog).unwrap().deck.check(&catalog).assisted, ["Tala"]);
}
