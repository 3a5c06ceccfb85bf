//! A quick sample of whole games between bots, with every invariant checked.

mod kills;
mod properties;
mod variants;
mod versions;

use rummage_engine::bot::{Level, Playout, Watch};
use rummage_engine::rules::{Entrant, Game, Outcome, PlayerId, Settings};
use rummage_tests::{on_a_deep_stack, pick, precons, shared, starters};

const CHECKED: Watch = Watch { log: true, check: true };

/// The seed also says which of the decks play.
fn play(decks: &[Entrant], levels: &[Level], seed: u64, watch: Watch) -> Playout {
    let settings = Settings { max_turns: Some(1_000), ..Settings::commander() };
    let game = Game::new(settings, pick(decks, levels.len(), seed), seed).unwrap();
    let played = on_a_deep_stack(|| Playout::play(game, levels, seed, watch));
    assert_eq!(played.fault, None, "seed {seed}, {levels:?}");
    played
}

fn play_starters(levels: &[Level], seed: u64, watch: Watch) -> Playout {
    play(starters(), levels, seed, watch)
}

#[test]
fn games_of_starter_decks_are_played_out_at_every_table_size() {
    for level in [Level::Random, Level::Normal] {
        for (seats, games) in [(2, 5), (4, 5), (13, 1)] {
            for seed in 0..games {
                let played = play_starters(&vec![level; seats], seed, CHECKED);
                assert!(
                    matches!(played.game.outcome(), Some(Outcome::Win(_) | Outcome::Draw)),
                    "{seats} {level:?} {seed}"
                );
                assert!(played.game.spells_cast() > 0);
            }
        }
    }
}

#[test]
fn a_seed_gives_one_hash_whether_or_not_the_game_is_watched() {
    let levels = [Level::Normal, Level::Random, Level::Normal, Level::Random];
    let hash = |seed, watch| play_starters(&levels, seed, watch).game.state_hash();
    assert_eq!(hash(0, CHECKED), hash(0, Watch::default()));
    // Five seeds on, the same decks sit in the same seats.
    assert_ne!(hash(0, Watch::default()), hash(5, Watch::default()));
}

#[test]
fn a_normal_bot_mostly_beats_three_random_ones() {
    let wins = |seed: &u64| {
        let played =
            play_starters(&[Level::Normal, Level::Random, Level::Random, Level::Random], *seed, Watch::default());
        played.game.outcome() == Some(&Outcome::Win(vec![PlayerId(0)]))
    };
    assert!((0..20).filter(wins).count() >= 14);
}

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn games_of_shared_precons_break_nothing() {
    for seed in 0..10 {
        for level in [Level::Random, Level::Normal] {
            assert!(play(precons(), &[level; 4], seed, CHECKED).game.outcome().is_some());
        }
    }
}

#[test]
fn the_tests_that_need_shared_are_ignored_only_where_it_is_absent() {
    let is_there = shared().join("cards/oracle-cards.json.gz").exists();
    assert_eq!(cfg!(shared), is_there, "../shared has come since the last build: touch tests/find_shared.rs");
}
