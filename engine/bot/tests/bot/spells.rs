use rummage_model::Zone;

use crate::position::*;

const SLAY: &str = "Slay|{G}|Sorcery||Destroy target creature.";
const PURGE: &str = "Purge|{G}|Sorcery||Destroy all creatures.";
const GROVE: &str = "Grove||Land||This land enters tapped.\n{T}: Add {G}.";
const DENY: &str = "Deny|{U}|Instant||Counter target spell.";

fn duel(lands: usize) -> Position {
    Position::new(&[40, 40]).board(0, &vec![FOREST; lands])
}

#[test]
fn a_tapped_land_is_played_when_it_costs_nothing() {
    assert_eq!(duel(1).hand(0, &[FOREST, GROVE, GIANT]).play().count(0, "Grove"), 1);
    assert_eq!(duel(1).hand(0, &[GROVE, FOREST, BEAR]).play().count(0, "Bear"), 1);
}

#[test]
fn the_land_of_the_missing_color_is_played() {
    let played = duel(1).hand(0, &[FOREST, ISLAND, "Eel|{1}{U}|Creature — Fish|2/2|"]).play();
    assert_eq!(played.count(0, "Eel"), 1);
}

#[test]
fn a_mana_rock_comes_first_and_pays_for_the_next_spell() {
    let played = duel(2).hand(0, &[BEAR, "Ring|{1}|Artifact||{T}: Add {C}{C}."]).play();
    assert_eq!(played.count(0, "Ring"), 1);
    let played = duel(3).hand(0, &[BEAR, BEAR, "Ring|{1}|Artifact||{T}: Add {C}{C}."]).play();
    assert!(played.count(0, "Ring") == 1 && played.count(0, "Bear") >= 1);
}

#[test]
fn two_cheap_spells_beat_one_that_leaves_mana_unused() {
    let played = duel(4).hand(0, &["Ogre|{2}{G}|Creature — Ogre|3/3|", BEAR, BEAR]).play();
    assert_eq!(played.count(0, "Bear"), 2);
}

#[test]
fn the_commander_is_cast() {
    let played =
        duel(2).hand(0, &[BEAR]).commander(0, Zone::Command, "Tala|{1}{G}|Legendary Creature — Elf|2/2|").play();
    assert_eq!(played.count(0, "Tala"), 1);
}

#[test]
fn removal_takes_the_opponents_best_creature() {
    let played = duel(1).board(0, &[GIANT]).board(1, &[BEAR, GIANT]).hand(0, &[SLAY]).play();
    assert_eq!((played.count(0, "Giant"), played.count(1, "Giant")), (1, 0));
}

#[test]
fn a_spell_that_would_do_nothing_good_is_kept() {
    let wall = "Wall|{4}|Creature — Wall|0/9|Indestructible";
    let zap = "Zap|{G}|Sorcery||Zap deals 2 damage to target creature.";
    let played = duel(3).board(0, &[BEAR]).board(1, &[wall]).hand(0, &[SLAY, zap, PURGE]).play();
    assert_eq!(played.hand_size(0), 3);
}

#[test]
fn a_wrath_is_cast_from_behind_and_not_from_ahead() {
    let wrath = |mine: &[&str], theirs: &[&str]| duel(1).board(0, mine).board(1, theirs).hand(0, &[PURGE]).play();
    assert_eq!(wrath(&[BEAR], &[GIANT, GIANT]).hand_size(0), 0);
    assert_eq!(wrath(&[GIANT, GIANT], &[GIANT, BEAR]).hand_size(0), 1);
}

#[test]
fn a_good_aura_goes_on_mine_and_a_bad_one_on_theirs() {
    let might = "Might|{G}|Enchantment — Aura||Enchant creature\nEnchanted creature gets +2/+2.";
    let chains = "Chains|{G}|Enchantment — Aura||Enchant creature\nEnchanted creature can't attack or block.";
    let played = duel(2).board(0, &[BEAR]).board(1, &[GIANT]).hand(0, &[might, chains]).play();
    assert_eq!(played.permanent("Might").attached_to, Some(played.permanent("Bear").id.into()));
    assert_eq!(played.permanent("Chains").attached_to, Some(played.permanent("Giant").id.into()));
}

#[test]
fn cards_are_drawn_by_the_bot_and_not_its_opponent() {
    let played = duel(1).hand(0, &["Study|{G}|Sorcery||Target player draws two cards."]).play();
    assert_eq!((played.view.players[0].library_size, played.hand_size(1)), (18, 0));
}

#[test]
fn x_is_enough_to_win() {
    let blaze = "Blaze|{X}{G}|Sorcery||Blaze deals X damage to any target.";
    assert!(Position::new(&[40, 5]).board(0, &[FOREST; 6]).board(1, &[BEAR]).hand(0, &[blaze]).play().has_lost(1));
}

#[test]
fn the_mode_that_does_most_is_chosen() {
    let charm = "Charm|{G}|Sorcery||Choose one —\n• You gain 2 life.\n• Destroy target creature.";
    assert_eq!(duel(1).board(1, &[GIANT]).hand(0, &[charm]).play().count(1, "Giant"), 0);
}

#[test]
fn the_worst_creature_is_sacrificed_and_the_worst_card_discarded() {
    let edict = "Edict|{G}|Sorcery||Each opponent sacrifices a creature of their choice, then discards a card.";
    let position = duel(1).reckless().hand(0, &[edict]).board(1, &[GIANT, BEAR]).board(1, &[FOREST; 8]);
    let played = position.hand(1, &[GIANT, FOREST]).play();
    let lost: Vec<&str> = played.view.players[1].graveyard.iter().map(|card| card.face.name.as_str()).collect();
    assert_eq!(lost, ["Bear", "Forest"]);
}

#[test]
fn a_search_finds_the_missing_color() {
    let text = "Search your library for a basic land card, put it onto the battlefield tapped, then shuffle.";
    let position = duel(2).put(0, Zone::Library, &[ISLAND, FOREST]);
    let played =
        position.hand(0, &[&format!("Roam|{{1}}{{G}}|Sorcery||{text}"), "Eel|{U}|Creature — Fish|2/2|"]).play();
    assert_eq!(played.count(0, "Island"), 1);
}

#[test]
fn a_land_too_many_is_scried_away() {
    let position = duel(9).put(0, Zone::Library, &[GIANT, FOREST]);
    assert_eq!(
        position.hand(0, &["Peek|{G}|Sorcery||Scry 1, then draw two cards."]).play().view.players[0].library_size,
        20
    );
    let position = duel(9).put(0, Zone::Library, &[GIANT, FOREST, FOREST]);
    assert_eq!(position.hand(0, &["Peek|{G}|Sorcery||Scry 1, then draw two cards."]).play().count(0, "Giant"), 1);
}

#[test]
fn a_counterspell_waits_for_a_spell_that_matters() {
    let cast = |spell| duel(5).reckless().hand(0, &[spell]).board(1, &[ISLAND]).hand(1, &[DENY]).play();
    assert_eq!(cast("Mouse|{G}|Creature — Mouse|1/1|").count(0, "Mouse"), 1);
    assert_eq!(cast(GIANT).count(0, "Giant"), 0);
}

#[test]
fn a_counterspell_is_not_wasted_on_what_cannot_be_countered() {
    let titan = "Titan|{G}|Creature — Giant|9/9|This spell can't be countered.";
    let position = Position::new(&[40, 40]).reckless().board(0, &[FOREST]).hand(0, &[titan]);
    let played = position.board(1, &[ISLAND]).hand(1, &["Deny|{U}|Instant||Counter target spell."]).play();
    assert_eq!((played.count(0, "Titan"), played.hand_size(1)), (1, 1));
}

#[test]
fn a_repeated_mode_destroys_its_one_target_once() {
    let text =
        "Choose three. You may choose the same mode more than once.\n• Destroy target creature.\n• You gain 2 life.";
    let position = Position::new(&[40, 40]).board(0, &[FOREST]).hand(0, &[&format!("Accord|{{G}}|Sorcery||{text}")]);
    let played = position.board(1, &[GIANT]).play();
    assert_eq!((played.count(1, "Giant"), played.life(0)), (0, 44));
}

#[test]
fn a_vote_goes_to_the_opponents_best_permanent() {
    let judgment = "Verdict|{G}|Sorcery||Starting with you, each player votes for a nonland permanent you don't control. \
        Exile each permanent with the most votes or tied for most votes.";
    let played = Position::new(&[40, 40]).board(0, &[FOREST]).hand(0, &[judgment]).board(1, &[BEAR, GIANT]).play();
    assert_eq!(played.count(1, "Giant"), 0);
}

#[test]
fn a_morph_is_cast_face_down_only_when_it_is_too_dear() {
    let hulk = "Hulk|{4}{G}|Creature — Beast|6/6|Morph {5}{G}";
    let hidden = Position::new(&[40, 40]).board(0, &[FOREST; 3]).hand(0, &[hulk]).play();
    assert_eq!((hidden.count(0, "Hulk"), hidden.hand_size(0)), (0, 0));
    assert_eq!(Position::new(&[40, 40]).board(0, &[FOREST; 5]).hand(0, &[hulk]).play().count(0, "Hulk"), 1);
}

#[test]
fn a_card_that_is_too_dear_is_foretold() {
    let omen = "Omen|{6}{G}|Creature — Spirit|6/6|Foretell {3}{G}";
    let played = Position::new(&[40, 40]).board(0, &[FOREST; 2]).hand(0, &[omen]).play();
    assert_eq!((played.hand_size(0), played.actions), (0, 1));
}

#[test]
fn a_creature_is_shielded_from_removal() {
    let veil = "Veil|{G}|Instant||Target creature you control gains hexproof until end of turn.";
    let played = duel(1).reckless().hand(0, &[SLAY]).board(1, &[FOREST, BEAR, GIANT]).hand(1, &[veil]).play();
    assert_eq!((played.count(1, "Giant"), played.hand_size(0)), (1, 0));
}

#[test]
fn equipment_is_put_on_once() {
    let played = duel(0)
        .board(0, &[BEAR, GIANT, "Club|{1}|Artifact — Equipment||Equipped creature gets +2/+0.\nEquip {0}"])
        .play();
    assert_eq!((played.life(1), played.actions), (30, 1));
}

#[test]
fn a_planeswalker_kills_what_is_worth_it_and_else_grows() {
    let walker = "Ria|{3}{G}|Legendary Planeswalker — Nissa|4|+1: You gain 1 life.\n−3: Destroy target creature.";
    assert_eq!(duel(4).hand(0, &[walker]).board(1, &[GIANT]).play().count(1, "Giant"), 0);
    assert_eq!(duel(4).hand(0, &[walker]).play().life(0), 41);
}

#[test]
fn life_is_not_paid_to_the_death() {
    let played = Position::new(&[2, 40]).board(0, &["Pact|{1}|Enchantment||Pay 2 life: Draw a card."]).play();
    assert_eq!(played.life(0), 2);
}

#[test]
fn an_assisted_spell_is_left_uncast_and_an_assisted_land_is_played() {
    let played =
        duel(2).hand(0, &["Piper|{G}|Creature — Elf|5/5|Whistle a tune.", "Glade||Land||Whistle a tune."]).play();
    assert_eq!((played.count(0, "Piper"), played.count(0, "Glade")), (0, 1));
}

#[test]
fn a_spell_that_would_trigger_the_bots_death_is_kept() {
    let tyrant = "Tyrant|{G}|Enchantment||Whenever an opponent casts a spell, Tyrant deals damage equal to that spell's mana value to any target.";
    let bears = |life| Position::new(&[life, 40]).board(0, &[FOREST; 2]).hand(0, &[BEAR]).board(1, &[tyrant]).play();
    assert_eq!((bears(2).hand_size(0), bears(30).hand_size(0)), (1, 0));
}

#[test]
fn leave_to_cast_a_card_is_paid_for_once() {
    let lich = "Lich|{G}|Artifact||{1}: You may cast target creature card from your graveyard this turn.";
    let huge = "Huge|{9}|Creature — Giant|9/9|";
    let played =
        Position::new(&[40, 40]).board(0, &[FOREST; 6]).board(0, &[lich]).put(0, Zone::Graveyard, &[huge]).play();
    assert!(played.actions <= 2, "{}", played.actions);
}
