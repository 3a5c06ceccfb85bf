//! What sets `easy` and `hard` apart from `normal`.

use rummage_bot::{Bot, Level};
use rummage_model::Zone;
use rummage_rules::PlayerId;

use crate::position::*;

const ME: PlayerId = PlayerId(0);
const MURDER: &str = "Murder|{G}|Instant||Destroy target creature.";

fn at(level: Level, seat: u8, seed: u64, mut position: Position) -> Position {
    position.seats.bots[usize::from(seat)] = Bot::new(level, seed, PlayerId(seat));
    position
}

#[test]
fn easy_overlooks_some_attackers_but_not_most() {
    let damage = |level| 400 - at(level, 0, 1, Position::new(&[40, 400]).board(0, &[BEAR; 50])).play().life(1);
    assert_eq!(damage(Level::Normal), 100);
    assert!((50..=90).contains(&damage(Level::Easy)));
}

#[test]
fn easy_plays_no_instant_on_anothers_turn() {
    let position = || Position::new(&[40, 6]).board(0, &[GIANT]).board(1, &[FOREST]).hand(1, &[MURDER]).reckless();
    assert!(!position().play().has_lost(1));
    assert!((0..5).all(|seed| at(Level::Easy, 1, seed, position()).play().has_lost(1)));
}

#[test]
fn hard_foresees_a_trigger_that_normal_does_not() {
    let wall = "Bramble|{G}|Enchantment||Whenever a creature attacks you, destroy that creature.";
    let position = || Position::new(&[40; 3]).board(0, &[GIANT]).board(1, &[wall]);
    assert_eq!(position().play().count(0, "Giant"), 0);
    assert_eq!(at(Level::Hard, 0, 0, position()).play().count(0, "Giant"), 1);
}

#[test]
fn hard_plays_the_same_whatever_the_secrets_are() {
    let position = |hand: &str, library: &[&str]| {
        let open = Position::new(&[40, 12]).board(0, &[GIANT, FOREST]).board(1, &[FOREST, BEAR]);
        open.hand(1, &[hand; 2]).put(1, Zone::Library, &[hand; 30]).put(0, Zone::Library, library)
    };
    let trap = "Trap|{G}|Instant||Destroy target attacking creature.";
    let [calm, trapped] = [position(ISLAND, &[BEAR, GIANT, ISLAND]), position(trap, &[ISLAND, GIANT, BEAR])];
    for seed in 0..5 {
        let sample = |position: &Position| position.game.seen_by(Some(ME), None).sample(seed);
        assert_eq!(sample(&calm).state_hash(), sample(&trapped).state_hash());
        assert_eq!(sample(&calm).seen_by(Some(ME), None).view(), calm.game.seen_by(Some(ME), None).view());
    }
    // A bot that saw the trap would stay home.
    let [calm, trapped] = [calm, trapped].map(|position| at(Level::Hard, 0, 0, position).play());
    assert!(calm.permanent("Giant").tapped);
    assert_eq!(trapped.count(0, "Giant"), 0);
}

#[test]
fn piles_are_made_about_even() {
    let text = "Reveal the top four cards of your library. An opponent separates those cards into two piles. \
        Put one pile into your hand and the other into your graveyard.";
    let spell = format!("Truth|{{G}}|Sorcery||{text}");
    let position = Position::new(&[40, 40]).board(0, &[FOREST]).hand(0, &[&spell]).put(0, Zone::Library, &[GIANT; 4]);
    assert_eq!(position.reckless().play().hand_size(0), 2);
}
