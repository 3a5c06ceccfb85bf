//! A quick sample of whole games between bots, with every invariant checked.

use std::path::Path;
use std::thread;

use rummage_engine::bot::{Level, Playout, STACK_BYTES, Watch};
use rummage_engine::catalog::{Catalog, Deck, Progress, find_deck, starter_decks};
use rummage_engine::rules::{Entrant, Game, Outcome, PlayerId, Settings};

const CHECKED: Watch = Watch { log: true, check: true };

/// The seed also says which of the decks play.
fn play(decks: &[Deck], catalog: &Catalog, levels: &[Level], seed: u64, watch: Watch) -> Playout {
    let entrant = |deck: &Deck| {
        let cards = deck.for_game(catalog).unwrap();
        Entrant { name: deck.name.clone(), commanders: cards.commanders, library: cards.library }
    };
    let entrants = decks.iter().cycle().skip(seed as usize * levels.len()).take(levels.len()).map(entrant).collect();
    let game = Game::new(Settings { max_turns: Some(1_000), ..Settings::commander() }, entrants, seed).unwrap();
    let played = thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES);
        thread.spawn_scoped(scope, || Playout::play(game, levels, seed, watch)).unwrap().join().unwrap()
    });
    assert_eq!(played.fault, None, "seed {seed}, {levels:?}");
    played
}

fn play_starters(levels: &[Level], seed: u64, watch: Watch) -> Playout {
    play(starter_decks(), &Catalog::starter(), levels, seed, watch)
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
fn games_of_shared_precons_break_nothing() {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared");
    let Ok(files) = shared.join("decks/precon").read_dir() else {
        return eprintln!("skipped: ../shared is not there");
    };
    let catalog = Catalog::from_file(&shared.join("cards/oracle-cards.json.gz"), &Progress::default()).unwrap();
    let mut files: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    files.sort();
    let decks: Vec<Deck> = files.iter().step_by(4).map(|file| find_deck(file, &catalog).unwrap()).collect();
    for seed in 0..10 {
        for level in [Level::Random, Level::Normal] {
            assert!(play(&decks, &catalog, &[level; 4], seed, CHECKED).game.outcome().is_some());
        }
    }
}
