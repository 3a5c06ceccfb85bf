//! The figures of `docs/bots.md`: one bot against three, with seats and decks rotated.
//!
//!     cargo run --release -p rummage-bot --example duel -- hard normal GAMES FIRST_SEED [CARD_FILE DECK_FOLDER]

use std::error::Error;
use std::path::Path;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rummage_bot::{Bot, Level, STACK_BYTES};
use rummage_catalog::{Catalog, Deck, Progress, find_deck, starter_decks};
use rummage_rules::{Answer, Entrant, Game, Host, Outcome, PlayerId, Prompt, Settings, Stop};

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

struct Duel {
    bots: Vec<Bot>,
    lone: PlayerId,
    /// Of each of the lone bot's decisions.
    times: Vec<Duration>,
}

impl Host for Duel {
    fn decide(&mut self, game: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        let start = Instant::now();
        let answer = self.bots[prompt.player.index()].decide(game.seen_by(Some(prompt.player), Some(prompt)), prompt);
        self.times.extend((prompt.player == self.lone).then(|| start.elapsed()));
        Ok(answer)
    }

    fn reversed(&mut self, player: PlayerId, _reason: &str) {
        self.bots[player.index()].reversed();
    }
}

fn level(name: &str) -> Fallible<Level> {
    let mut levels = [Level::Random, Level::Easy, Level::Normal, Level::Hard].into_iter();
    Ok(levels.find(|level| format!("{level:?}").eq_ignore_ascii_case(name)).ok_or("no such level")?)
}

fn entrant(deck: &Deck, catalog: &Catalog) -> Fallible<Entrant> {
    let cards = deck.for_game(catalog)?;
    Ok(Entrant { name: deck.name.clone(), commanders: cards.commanders, library: cards.library, ..Entrant::default() })
}

fn decks(files: &[String]) -> Fallible<Vec<Entrant>> {
    let [cards, folder] = files else {
        let catalog = Catalog::starter();
        return starter_decks().iter().map(|deck| entrant(deck, &catalog)).collect();
    };
    let catalog = Catalog::from_file(Path::new(cards), &Progress::default())?;
    let mut files: Vec<_> = Path::new(folder).read_dir()?.flatten().map(|file| file.path()).collect();
    files.sort();
    files.iter().map(|file| entrant(&find_deck(file, &catalog)?, &catalog)).collect()
}

fn run() -> Fallible<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [one, three, games, first, files @ ..] = &arguments[..] else { return Err("see the head of duel.rs".into()) };
    let (one, three, games, first): (_, _, u64, u64) = (level(one)?, level(three)?, games.parse()?, first.parse()?);
    let (decks, start) = (decks(files)?, Instant::now());
    let (mut wins, mut finished, mut times) = (0, 0, Vec::new());
    for seed in first..first + games {
        // With five starter decks, every 20 games give the lone bot each deck in each seat.
        let lone = PlayerId((seed % 4) as u8);
        let entrants: Vec<Entrant> = match files {
            [] => (0..4).map(|seat| decks[(seed as usize / 4 + seat) % decks.len()].clone()).collect(),
            _ => decks.sample(&mut ChaCha8Rng::seed_from_u64(seed), 4).cloned().collect(),
        };
        let settings = Settings { max_turns: Some(1_000), table_tools: false, ..Settings::commander() };
        let mut game = Game::new(settings, entrants, seed)?;
        let bots = game.seat_ids().map(|seat| Bot::new(if seat == lone { one } else { three }, seed, seat)).collect();
        let mut duel = Duel { bots, lone, times };
        while game.outcome().is_none() {
            game.advance(&mut duel).or(Err(format!("an answer was refused with seed {seed}")))?;
        }
        times = duel.times;
        wins += u32::from(matches!(game.outcome(), Some(Outcome::Win(winners)) if winners.contains(&lone)));
        finished += u32::from(game.turns() <= 120);
        eprintln!("seed {seed}: {} turns, {wins} of {} won", game.turns(), seed - first + 1);
    }
    times.sort();
    let slow = times.iter().filter(|time| time.as_secs() >= 1).count();
    let (most, slowest) = (times.get(times.len() * 99 / 100), times.last());
    println!("won {wins} of {games}; {finished} ended within 120 turns");
    println!("{:.2} s a game", start.elapsed().as_secs_f64() / games as f64);
    println!("{} decisions: 99% within {most:?}, the slowest {slowest:?}, {slow} of a second or more", times.len());
    Ok(())
}

fn main() -> Fallible<()> {
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run)?.join().or(Err("the engine failed"))?
}
