//! What has changed in the stored types from each version to the next. `docs/saves.md` says how to add a step.

use rummage_model::{AbilityKind, DeckRule, Face};
use serde_json::{Value, json};

use super::step::Step::{self, *};
use super::step::{remove, set};

pub(super) const STEPS: &[&[Step]] = &[FROM_1];

const FROM_1: &[Step] = &[
    // The model.
    Shape("Effect", at_once_to_simultaneous),
    Shape("Trigger", scry_and_surveil_triggers),
    Shape("Continuous", |effect| throwing_rule_to_replacement(effect, |replacement| replacement)),
    Shape("Change", losses_by_name),
    Shape("DeckRule::Companion", compiled_condition),
    Shape("Alternative", |way| {
        if way["name"] == "sneak" {
            set(way, "form", "Sneaking")
        }
    }),
    Shape("CounterKind", |kind| {
        if kind["Named"] == "hone" {
            *kind = "Hone".into()
        }
    }),
    // Objects, events and effects.
    Shape("Modification", losses_by_name),
    Shape("CastRecord", |cast| {
        if cast["paid"].as_array().is_some_and(|paid| paid.contains(&json!("sneak"))) {
            set(cast, "form", "Sneaking")
        }
    }),
    Shape("ContinuousEffectKind", |effect| throwing_rule_to_replacement(effect, |replacement| json!([replacement, 0]))),
    Shape("EventKind", scry_and_surveil_events),
    // Mana, casting and combat.

    // Turns, players and settings.
    Shape("Game", teams_to_players),
    Removed("Game", "depth"),
    Removed("Context", "depth"),
    Variant("Outcome", "TooManyObjects", "Draw"),
    // The host and the bots.
    // The rulebook's names in the model.
    Field("Replacement::Does", "deed", "keyword_action"),
    Field("Effect::Perform", "deed", "keyword_action"),
    Field("Effect::Announce", "deed", "keyword_action"),
    Variant("Effect", "Note", "Bind"),
    Field("Effect::Vote", "ballot", "vote_options"),
    Field("Effect::Create", "arrival", "enters_with"),
    Variant("Filter", "Wearing", "HasAttached"),
    Variant("Filter", "Measures", "HasValue"),
    Field("Rule::AbilitiesCost", "price", "cost_modifier"),
    Field("Trigger::Does", "deed", "keyword_action"),
    Field("Context", "memos", "variables"),
    // The rulebook's names in the rules.
    Field("Record", "heard", "reported"),
    Field("Characteristics", "barred", "cant_have"),
    Field("Characteristics", "silenced", "lost_all_abilities"),
    Field("Game", "strays", "in_other_zones_to_check"),
    Field("Game", "lasting", "continuous_effects"),
    Field("Game", "banished", "exiled_until_leaves"),
    Field("Game", "captives", "exiled_until_event"),
    Field("Game", "unsettled", "needs_state_based_check"),
    Field("Game", "clock", "last_timestamp"),
    Variant("Key", "Lasting", "ContinuousEffect"),
    Field("Object", "siblings", "other_components"),
    Field("Chain", "watch", "loop_check"),
    Field("ObjectView", "silenced", "lost_all_abilities"),
    // Plain names in the host and the bots.
    Field("SeatState", "wishes", "seat_options"),
    Variant("Entry", "Wishes", "SeatOptions"),
    Field("HostState", "chairs", "seat_states"),
    Field("HostState", "luck", "bot_seed"),
    Field("HostState", "annex", "caller_data"),
];

fn at_once_to_simultaneous(effect: &mut Value) {
    if let Some(mut inner) = remove(effect, "AtOnce") {
        *effect = json!({"Simultaneous": remove(&mut inner, "Sequence").unwrap_or_else(|| json!([inner]))});
    }
}

/// A companion's condition was its text. The deck of a game has been checked, so one that is unread asks for nothing.
fn compiled_condition(condition: &mut Value) {
    let Some(text) = condition.as_str() else { return };
    let line = format!("Companion — {}.", text.trim_end_matches('.'));
    let (abilities, _) = rummage_oracle::compile_as(&Face::default(), &line);
    *condition = match abilities.first().map(|ability| &ability.kind) {
        Some(AbilityKind::Deck(DeckRule::Companion(compiled))) => json!(compiled),
        _ => json!({"Larger": 0}),
    };
}

fn losses_by_name(change: &mut Value) {
    match change["LoseExpanded"].as_str() {
        Some("enchant") => *change = "LoseEnchant".into(),
        Some("protection") => *change = "LoseProtection".into(),
        _ => {}
    }
}

fn scry_and_surveil_triggers(trigger: &mut Value) {
    for (old, deed) in [("Scries", "Scry"), ("Surveils", "Surveil")] {
        if let Some(who) = remove(trigger, old) {
            *trigger = json!({"Does": {"who": who, "deed": deed, "what": null}});
        }
    }
}

fn scry_and_surveil_events(kind: &mut Value) {
    match kind.as_str() {
        Some("Scried") => *kind = json!({"Did": "Scry"}),
        Some("Surveilled") => *kind = json!({"Did": "Surveil"}),
        _ => {}
    }
}

/// Spare coins and dice were rules of their own.
fn throwing_rule_to_replacement(effect: &mut Value, content: fn(Value) -> Value) {
    for (old, deed, spare) in [
        ("FlipsTwice", "Flip", json!("Event")),
        ("RollsOneMore", "Roll", json!({"Is": 1})),
        ("RollsOneMorePlanarDie", "RollPlanarDie", json!({"Is": 1})),
    ] {
        if let Some(who) = effect.get_mut("Rule").and_then(|rule| remove(rule, old)) {
            let replacement = json!({"Does": {"who": who, "deed": deed, "change": {"Ignoring": spare}}});
            *effect = json!({"Replace": content(replacement)});
        }
    }
}

/// Before there were variants, each player's life was that of a team of one, and the turn counted the lands played.
fn teams_to_players(game: &mut Value) {
    let Some(teams) = remove(game, "teams") else { return };
    let (active, lands) = (game["turn"]["active"].clone(), remove(&mut game["turn"], "lands_played"));
    set(&mut game["settings"], "sides", "EachAlone");
    for (seat, player) in game["players"].as_array_mut().into_iter().flatten().enumerate() {
        remove(player, "team");
        set(player, "life", teams[seat]["life"].clone());
        set(player, "lands_played", lands.clone().filter(|_| active == seat).unwrap_or(json!(0)));
        set(player, "out_of_range", 0);
    }
}
