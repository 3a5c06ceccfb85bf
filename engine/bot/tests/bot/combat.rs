use rummage_model::Zone;

use crate::position::*;

const TITAN: &str = "Titan|{8}|Legendary Creature — Giant|21/21|";
const GROWTH: &str = "Growth|{G}|Instant||Target creature gets +3/+3 until end of turn.";

#[test]
fn a_safe_attack_is_made_and_a_hopeless_one_is_not() {
    assert_eq!(Position::new(&[40, 40]).board(0, &[BEAR]).play().life(1), 38);
    assert!(!Position::new(&[40, 40]).board(0, &[BEAR]).board(1, &[GIANT]).play().permanent("Bear").tapped);
}

#[test]
fn the_open_opponent_is_attacked() {
    let played = Position::new(&[40; 3]).board(0, &[BEAR]).board(1, &[GIANT]).play();
    assert_eq!((played.life(1), played.life(2)), (40, 38));
}

#[test]
fn a_lethal_attack_is_made_through_better_blockers() {
    assert!(Position::new(&[3, 4]).board(0, &[BEAR; 3]).board(1, &[GIANT]).play().has_lost(1));
}

#[test]
fn two_opponents_are_finished_at_once() {
    let played = Position::new(&[40, 6, 6]).board(0, &[GIANT; 2]).play();
    assert!(played.has_lost(1) && played.has_lost(2));
}

#[test]
fn lethal_commander_damage_is_seen() {
    let played = Position::new(&[40, 40, 40]).commander(0, Zone::Battlefield, TITAN).board(1, &[BEAR]).play();
    assert!(played.has_lost(2));
}

#[test]
fn a_blocker_stays_home_when_the_return_attack_would_kill() {
    let played = Position::new(&[5, 40, 40]).board(0, &[BEAR]).board(1, &[GIANT]).play();
    assert_eq!(played.life(2), 40);
}

#[test]
fn a_creature_is_given_up_only_to_live() {
    let attacked = |life| Position::new(&[40, life]).reckless().board(0, &[GIANT]).board(1, &[BEAR]).play();
    assert_eq!(attacked(40).life(1), 34);
    assert_eq!(attacked(6).life(1), 6);
}

#[test]
fn the_lethal_commander_is_blocked_rather_than_a_bigger_creature() {
    let position = Position::new(&[40, 100]).reckless().commander(0, Zone::Battlefield, TITAN);
    assert_eq!(position.board(0, &["Colossus|{9}|Creature — Golem|30/30|"]).board(1, &[BEAR]).play().life(1), 70);
}

#[test]
fn a_block_that_kills_for_nothing_is_made() {
    assert_eq!(Position::new(&[40, 40]).reckless().board(0, &[BEAR]).board(1, &[GIANT]).play().count(0, "Bear"), 0);
}

#[test]
fn two_blockers_stop_a_lethal_menace() {
    let brute = "Brute|{4}|Creature — Ogre|6/6|Menace";
    assert!(!Position::new(&[40, 6]).reckless().board(0, &[brute]).board(1, &[BEAR; 2]).play().has_lost(1));
}

#[test]
fn a_trick_is_kept_until_it_wins() {
    let attack = |life| Position::new(&[40, life]).board(0, &[FOREST, BEAR]).hand(0, &[GROWTH]).play();
    assert_eq!(attack(40).hand_size(0), 1);
    assert!(attack(5).has_lost(1));
}

#[test]
fn an_instant_kills_the_lethal_attacker() {
    let slay = "Slay|{G}|Instant||Destroy target attacking creature.";
    assert!(
        !Position::new(&[40, 2]).reckless().board(0, &[BEAR]).board(1, &[FOREST]).hand(1, &[slay]).play().has_lost(1)
    );
}
