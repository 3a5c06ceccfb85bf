//! What holds of every game, tried on seeded ones: of the precons where they are present, else of the starter decks.

use std::time::Instant;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rummage_engine::bot::{Bot, Level, Playout, Watch};
use rummage_engine::rules::{Answer, Game, Host, Prompt, Purpose, Record, Shape, Stop};
use rummage_engine::{HouseRules, Save, Table};
use rummage_tests::{on_a_deep_stack, pick, precons_or_starters};

const LEVELS: [Level; 4] = [Level::Normal, Level::Random, Level::Normal, Level::Normal];

fn rules() -> HouseRules {
    HouseRules { max_turns: Some(60), ..HouseRules::default() }
}

fn game(seed: u64) -> Game {
    let decks = precons_or_starters();
    Game::new(rules().settings(LEVELS.len()), pick(decks, LEVELS.len(), seed), seed).unwrap()
}

/// Bots play, unless the check stops the game at a prompt.
struct Watched<F>(Vec<Bot>, F);

fn watched<F: FnMut(&Game, &Prompt) -> Result<(), Stop>>(game: &Game, seed: u64, check: F) -> Watched<F> {
    Watched(game.seat_ids().zip(LEVELS).map(|(seat, level)| Bot::new(level, seed, seat)).collect(), check)
}

impl<F: FnMut(&Game, &Prompt) -> Result<(), Stop>> Host for Watched<F> {
    fn decide(&mut self, game: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        self.1(game, prompt)?;
        Ok(self.0[prompt.player.index()].decide(game.seen_by(Some(prompt.player), Some(prompt)), prompt))
    }

    fn words_prompts(&self) -> bool {
        true
    }

    fn reversed(&mut self, player: rummage_engine::rules::PlayerId, _: &str) {
        self.0[player.index()].reversed();
    }
}

#[test]
fn a_view_does_not_change_when_only_secrets_do() {
    let (mut tried, mut changed) = (0, 0);
    for seed in 0..8 {
        let (mut game, mut rng) = (game(seed), ChaCha8Rng::seed_from_u64(seed));
        let check = |game: &Game, prompt: &Prompt| {
            if rng.random_range(0..if prompt.purpose == Purpose::Priority { 30 } else { 3 }) > 0 {
                return Ok(());
            }
            for seat in game.seat_ids().map(Some).chain([None]) {
                let is_asked = seat == Some(prompt.player);
                let other = game.inspect_redealt(seat, if is_asked { &prompt.shown } else { &[] }, rng.random());
                let (seen, seen_other) = (game.seen_by(seat, Some(prompt)), other.seen_by(seat, Some(prompt)));
                assert!(seen.view() == seen_other.view(), "seed {seed}, turn {}, {seat:?}", game.turns());
                assert!(!is_asked || seen.wording(prompt) == seen_other.wording(prompt), "seed {seed}: {prompt:?}");
                if let (true, Purpose::Priority, Shape::Action { offers, .. }) =
                    (is_asked, &prompt.purpose, &prompt.shape)
                {
                    assert_eq!(*offers, other.inspect_offers(prompt.player), "seed {seed}");
                }
                let hands = |game: &Game| Vec::from_iter(game.seat_ids().map(|it| game.seen_by(Some(it), None).view()));
                if seat.is_none() {
                    (tried, changed) = (tried + 1, changed + u32::from(hands(game) != hands(&other)));
                }
            }
            Ok(())
        };
        let mut host = watched(&game, seed, check);
        on_a_deep_stack(|| {
            while game.outcome().is_none() {
                game.advance(&mut host).unwrap();
            }
        });
    }
    assert!(tried > 200 && changed * 10 > tried * 9, "the secrets changed in {changed} of {tried}");
}

#[test]
fn a_checkpoint_plus_the_inputs_since_gives_the_same_game() {
    for seed in 10..16 {
        let (mut record, mut stopped_at) = (Record::new(game(seed)), None);
        // Each prompt is stopped at once, and must come again.
        let mut host = watched(record.checkpoint(), seed, |_, prompt| match stopped_at.take() {
            Some(before) => {
                assert_eq!(*prompt, before, "seed {seed}");
                Ok(())
            }
            None => {
                stopped_at = Some(prompt.clone());
                Err(Stop)
            }
        });
        on_a_deep_stack(|| {
            while record.checkpoint().outcome().is_none() {
                let _ = record.advance(&mut host);
            }
            let straight = Playout::play(game(seed), &LEVELS, seed, Watch::default());
            assert_eq!(record.checkpoint().state_hash(), straight.game.state_hash(), "seed {seed}");
        });
    }
}

fn resume_at_random_decisions(games: u64, saves_a_game: usize) {
    let end = |played: &Playout| (played.fault.clone(), played.decisions, played.game.state_hash());
    let (mut in_mid_play, mut largest) = (0, 0);
    for seed in 0..games {
        let (mut straight, mut at_priority) = (game(seed), Vec::new());
        let mut host = watched(&straight, seed, |_, prompt| {
            at_priority.push(prompt.purpose == Purpose::Priority);
            Ok(())
        });
        while straight.outcome().is_none() {
            straight.advance(&mut host).unwrap();
        }
        drop(host);
        // Nearly all decisions are passes, so half of the saves are made at the others.
        let (mut rng, mut moments) = (ChaCha8Rng::seed_from_u64(seed), Vec::new());
        for kind in [true, false] {
            moments.extend(
                (0..at_priority.len()).filter(|it| at_priority[*it] == kind).sample(&mut rng, saves_a_game / 2),
            );
        }
        moments.sort();
        assert_eq!(moments.len(), saves_a_game);
        let mut table = Table::of_bots(game(seed), rules(), &LEVELS, seed, Instant::now());
        for decisions in moments {
            table.play_until(decisions as u64);
            assert_eq!(table.decisions(), decisions as u64);
            let bytes = table.save("").unwrap();
            let save = Save::read(&bytes[..]).unwrap();
            (in_mid_play, largest) = (in_mid_play + usize::from(save.is_in_mid_play()), largest.max(bytes.len()));
            let resumed = Table::resume(save, Instant::now()).unwrap();
            assert_eq!(resumed.resume_notice(), None, "seed {seed}, decision {decisions}");
            assert_eq!(
                end(&resumed.play_out(Watch::default())),
                (None, at_priority.len() as u64, straight.state_hash()),
                "seed {seed}, decision {decisions}"
            );
        }
    }
    assert!(in_mid_play > 0);
    println!("{in_mid_play} were saved between two checkpoints; the largest file has {largest} bytes");
}

#[test]
fn a_game_saved_at_a_random_decision_resumes_to_the_same_hash() {
    on_a_deep_stack(|| resume_at_random_decisions(3, 4));
}

#[test]
#[ignore = "takes minutes"]
fn games_saved_at_a_thousand_random_decisions_resume_to_the_same_hash() {
    on_a_deep_stack(|| resume_at_random_decisions(50, 20));
}
