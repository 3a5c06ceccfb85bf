//! The scenario runner itself, with the stock cards.

use rummage_scenario::{Report, Scenario, Verdict};
use serde_json::{Value, json};

use crate::harness::cards;

/// A has a Bear and two Zaps, and B an Elf and an Ogre. `more` replaces fields of that.
fn play(more: Value) -> Report {
    let library = json!([{"card": "Forest", "count": 9}]);
    let mut scenario = json!({
        "id": "test", "starting_life": 20, "first_draw": false, "script": [], "expect": [],
        "stop": {"turn": 1, "step": "end"},
        "players": [
            {"seat": "A", "battlefield": [{"card": "Bear", "label": "mine"}], "hand": [{"card": "Zap", "count": 2}],
                "command": [{"card": "Hero"}], "library": library, "hints": more["hints"].as_array().unwrap_or(&vec![])},
            {"seat": "B", "battlefield": [{"card": "Elf"}, {"card": "Ogre"}], "library": library},
        ],
    });
    let fields = more.as_object().unwrap().iter().filter(|(field, _)| *field != "hints");
    fields.for_each(|(field, value)| scenario[field] = value.clone());
    let card = |name: &str| cards::stock(name).map(|printed| cards::compile(&printed, true));
    Scenario::parse(&scenario.to_string()).unwrap().play(card)
}

fn in_main(mut entry: Value) -> Value {
    (entry["turn"], entry["step"], entry["player"]) = (json!(1), json!("main1"), json!("A"));
    entry
}

fn zap() -> Value {
    in_main(json!({"do": "cast", "card": "Zap"}))
}

fn is_dead(name: &str) -> Value {
    json!({"check": "count", "zone": "graveyard", "what": {"name": name}, "is": 1})
}

#[test]
fn every_kind_of_check_can_hold_and_can_fail() {
    let checks = [
        (json!({"check": "count", "zone": "hand", "player": "A"}), "is", json!(2), json!(1)),
        (json!({"check": "permanent", "what": {"label": "mine"}}), "has", json!({"power": 2}), json!({"power": 3})),
        (
            json!({"check": "permanent", "what": {"name": "Elf"}}),
            "lacks",
            json!({"keyword": "flying"}),
            json!({"subtype": "Elf"}),
        ),
        (json!({"check": "life", "player": "B"}), "is", json!(20), json!(19)),
        (json!({"check": "player_counters", "player": "B", "kind": "poison"}), "is", json!(0), json!(1)),
        (json!({"check": "commander_damage", "player": "B", "from": "Hero"}), "is", json!(0), json!(3)),
        (
            json!({"check": "offered", "player": "A", "action": {"do": "cast", "card": "Zap"}}),
            "is",
            json!(true),
            json!(false),
        ),
        (json!({"check": "won", "player": "A"}), "is", json!(false), json!(true)),
        (json!({"check": "lost", "player": "A"}), "is", json!(false), json!(true)),
        (json!({"check": "monarch"}), "is", json!(null), json!("A")),
        (json!({"check": "active"}), "is", json!("A"), json!("B")),
    ];
    for (mut check, field, right, wrong) in checks {
        for (value, verdict) in [(right, Verdict::Pass), (wrong, Verdict::Fail)] {
            check[field] = value;
            assert_eq!(play(json!({"expect": [check]})).verdict, verdict, "{check}");
        }
    }
}

#[test]
fn an_open_decision_is_searched_unless_the_scenario_is_exact() {
    let searched = play(json!({"script": [zap()], "expect": [is_dead("Elf")]}));
    assert!(searched.verdict == Verdict::Pass && searched.lines > 1);
    let exact = play(json!({"script": [zap()], "expect": [is_dead("Elf")], "exact": true}));
    assert_eq!((exact.verdict, exact.lines), (Verdict::Fail, 1));
}

#[test]
fn a_hint_is_tried_first() {
    let hinted = play(json!({"script": [zap()], "hints": [{"pick": {"name": "Elf"}}], "expect": [is_dead("Elf")]}));
    assert_eq!((hinted.verdict, hinted.lines), (Verdict::Pass, 1));
}

#[test]
fn a_bound_target_is_not_searched_and_a_failure_has_its_log_and_its_check() {
    let cast = in_main(json!({"do": "cast", "card": "Zap", "targets": [{"player": "B"}]}));
    let report = play(json!({"script": [cast], "expect": [is_dead("Elf")]}));
    assert_eq!((report.verdict, report.lines), (Verdict::Fail, 1));
    assert!(report.why.contains("Elf") && report.log.iter().any(|line| line.contains("Zap")));
}

#[test]
fn two_casts_share_the_stack_unless_a_wait_parts_them() {
    let stacked = |is| in_main(json!({"do": "expect", "that": {"check": "count", "zone": "stack", "is": is}}));
    assert_eq!(play(json!({"script": [zap(), zap(), stacked(2)]})).verdict, Verdict::Pass);
    assert_eq!(
        play(json!({"script": [zap(), in_main(json!({"do": "wait"})), zap(), stacked(1)]})).verdict,
        Verdict::Pass
    );
}

#[test]
fn an_entry_that_is_illegal_or_never_reached_fails() {
    assert_eq!(play(json!({"script": [zap(), zap(), zap()]})).verdict, Verdict::Fail);
    assert_eq!(play(json!({"script": [zap()], "stop": {"turn": 1, "step": "upkeep"}})).verdict, Verdict::Fail);
}

#[test]
fn a_scenario_with_an_unknown_card_is_unsupported() {
    let report = play(json!({"players": [{"seat": "A", "hand": [{"card": "Kazoo"}]}, {"seat": "B"}]}));
    assert_eq!((report.verdict, report.why.as_str()), (Verdict::Unsupported, "Kazoo is unknown"));
}

#[test]
fn thousands_of_tokens_and_their_triggers_are_not_taken_for_an_endless_game() {
    let scenario = json!({
        "id": "test", "starting_life": 20, "first_draw": false, "stop": {"turn": 1, "step": "end"},
        "players": [{"seat": "A", "battlefield": [{"card": "Banner"}], "hand": [{"card": "Muster"}]}, {"seat": "B"}],
        "script": [in_main(json!({"do": "cast", "card": "Muster"}))],
        "expect": [{"check": "life", "player": "A", "is": 3020}],
    });
    let card = |name: &str| {
        let text = match name {
            "Banner" => "Banner | Enchantment | Whenever a creature enters, you gain 1 life.",
            _ => "Muster | Sorcery | Create 3000 1/1 white Soldier creature tokens.",
        };
        Some(cards::compile(&cards::printed(text), true))
    };
    let report = Scenario::parse(&scenario.to_string()).unwrap().play(card);
    assert_eq!((report.verdict, report.why.as_str()), (Verdict::Pass, ""));
}
