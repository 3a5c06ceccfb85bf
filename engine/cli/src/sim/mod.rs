//! `sim`: bots play one another.

mod report;
mod saves;

use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;

use indicatif::ProgressBar;
use rummage_bot::{Level, Playout, STACK_BYTES, Watch};
use rummage_catalog::{Catalog, DeckFormat, find_deck_for};
use rummage_engine::{HouseRules, Seat, Setup, StartError, Variant};
use rummage_model::Card;
use rummage_rules::Game;

use self::report::{Row, Tally};
use crate::output::say;
use crate::{Failure, Options, Outcome, Verdict};

const MAX_THREADS: i64 = 256;

#[derive(Debug, clap::Args)]
pub struct Command {
    /// One deck a seat: a file, or a starter deck's name
    #[arg(required_unless_present = "resume", value_name = "DECK")]
    decks: Vec<PathBuf>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "1")]
    games: NonZero<u64>,
    /// The first game's seed; each further game takes the next
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How many games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: u16,
    /// `random`, `easy`, `normal` or `hard`: one for all, or one a seat
    #[arg(long, value_name = "LEVEL", default_value = "normal", value_delimiter = ',', value_parser = level)]
    bots: Vec<Level>,
    /// Stop a game after this many player turns
    #[arg(long, value_name = "N", default_value = "1000")]
    max_turns: NonZero<u32>,
    /// The way to play, such as `two-headed-giant`, `teams`, `star`, `planechase`, `archenemy`, `brawl` or `modern`
    #[arg(long, value_name = "NAME", default_value = "commander")]
    variant: Variant,
    /// Print each game's log
    #[arg(long)]
    log: bool,
    /// Check the game's invariants and every prompt while playing
    #[arg(long)]
    check: bool,
    /// Save the first game to this file, and play on
    #[arg(long, value_name = "FILE", requires = "save_after")]
    save: Option<PathBuf>,
    /// When to save: after this many decisions, or at the game's end if it has fewer
    #[arg(long, value_name = "DECISIONS", requires = "save")]
    save_after: Option<u64>,
    /// Play a saved game to its end, with bots in every seat
    #[arg(long, value_name = "FILE", conflicts_with = "save")]
    resume: Option<PathBuf>,
}

impl Command {
    fn watch(&self) -> Watch {
        Watch { log: self.log, check: self.check }
    }
}

pub fn level(name: &str) -> Result<Level, &'static str> {
    match name.trim() {
        "random" => Ok(Level::Random),
        "easy" => Ok(Level::Easy),
        "normal" => Ok(Level::Normal),
        "hard" => Ok(Level::Hard),
        _ => Err("the levels are `random`, `easy`, `normal` and `hard`"),
    }
}

/// What all the games of a run share.
#[derive(Clone)]
struct Series<'a> {
    command: &'a Command,
    seats: Vec<Seat>,
    levels: Vec<Level>,
    /// For the seats that bring no planar or scheme deck.
    stock: Vec<Arc<Card>>,
}

pub(crate) fn run(options: &Options, command: Command) -> Outcome {
    if let Some(file) = &command.resume {
        return saves::resume(options, &command, file);
    }
    let seats = command.decks.len();
    if let Some(obstacle) = command.variant.obstacle(seats) {
        return Err(Failure::new(format_args!("{obstacle}: give one deck a seat")));
    }
    let levels = match command.bots[..] {
        [level] => vec![level; seats],
        _ if command.bots.len() == seats => command.bots.clone(),
        _ => {
            let given = command.bots.len();
            return Err(Failure::new(format_args!(
                "--bots has {given} levels for {seats} seats: give one, or one a seat"
            )));
        }
    };
    let (catalog, variant) = (options.catalog()?, command.variant);
    let series = Series {
        seats: seat_decks(&command.decks, variant.format(), &catalog)?,
        levels,
        stock: variant.stock(&catalog),
        command: &command,
    };

    if let (Some(file), Some(decisions)) = (&command.save, command.save_after) {
        saves::save(&series, file, decisions)?;
    }
    let names: Vec<String> = series.seats.iter().map(|seat| seat.entrant.name.clone()).collect();
    let bar = if options.json { ProgressBar::hidden() } else { ProgressBar::new(command.games.get()) };
    let mut tally = Tally::new(seats);
    let mut verdict = Verdict::Done;
    let played = series.play_all(|seed, playout| {
        let row = Row::new(seed, variant, &playout, command.log.then_some(&names));
        tally.add(&row);
        bar.inc(1);
        if playout.fault.is_some() {
            verdict = Verdict::No;
        }
        bar.suspend(|| row.print(options, &names))
    });
    bar.finish_and_clear();
    played?;
    if !options.json && command.games.get() > 1 {
        say(tally.describe(&names))?;
    }
    Ok(verdict)
}

/// Each is named for its deck, and for its seat too where decks share a name.
fn seat_decks(decks: &[PathBuf], format: DeckFormat, catalog: &Catalog) -> Result<Vec<Seat>, Failure> {
    let read = |file: &Path| {
        let deck = find_deck_for(format, file, catalog).map_err(|cause| Failure::in_file(file, cause))?;
        let cards = deck.for_game(catalog).map_err(|cause| Failure::in_file(file, cause))?;
        Ok(Seat::new(deck.name, cards, None))
    };
    let mut seats = decks.iter().map(|file| read(file)).collect::<Result<Vec<_>, Failure>>()?;
    let names: Vec<String> = seats.iter().map(|seat| seat.entrant.name.clone()).collect();
    for (number, Seat { entrant, .. }) in seats.iter_mut().enumerate() {
        if names.iter().filter(|name| **name == entrant.name).count() > 1 {
            entrant.name += &format!(" {number}");
        }
    }
    Ok(seats)
}

impl Series<'_> {
    fn seed(&self, game: u64) -> u64 {
        self.command.seed.wrapping_add(game)
    }

    fn rules(&self) -> HouseRules {
        HouseRules {
            variant: self.command.variant,
            max_turns: Some(self.command.max_turns.get()),
            table_tools: false,
            ..HouseRules::default()
        }
    }

    fn game(&self, seed: u64) -> Result<Game, StartError> {
        let mut setup = Setup { seats: self.seats.clone(), rules: self.rules(), seed: seed.into() };
        setup.deal_supplements(self.stock.clone())?;
        Ok(setup.game()?)
    }

    fn play(&self, seed: u64) -> Result<Playout, StartError> {
        Ok(Playout::play(self.game(seed)?, &self.levels, seed, self.command.watch()))
    }

    /// Threads that share cards slow each other, as a game counts its references to them all the time.
    fn with_own_cards(&self) -> Self {
        let copy = serde_json::to_value(&self.seats).and_then(serde_json::from_value);
        Series { seats: copy.unwrap_or_else(|_| self.seats.clone()), ..self.clone() }
    }

    /// Reports the games in the order of their seeds, whichever thread played them.
    fn play_all(&self, mut report: impl FnMut(u64, Playout) -> Result<(), Failure>) -> Result<(), Failure> {
        let begun = &AtomicU64::new(0);
        thread::scope(|scope| {
            let (sender, finished) = mpsc::sync_channel(self.command.threads.into());
            for _ in 0..self.command.threads {
                let sender = sender.clone();
                let work = move || {
                    let series = self.with_own_cards();
                    let numbers = std::iter::repeat_with(|| begun.fetch_add(1, Ordering::Relaxed));
                    let mut mine = numbers.take_while(|number| *number < self.command.games.get());
                    mine.try_for_each(|number| sender.send((number, series.play(self.seed(number)))).ok())
                };
                let spawned = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
                spawned.map_err(|cause| Failure::new(format_args!("a thread can't be started: {cause}")))?;
            }
            drop(sender);
            let (mut early, mut next) = (BTreeMap::new(), 0);
            for (number, playout) in finished {
                early.insert(number, playout);
                while let Some(playout) = early.remove(&next) {
                    report(self.seed(next), playout.map_err(Failure::new)?)?;
                    next += 1;
                }
            }
            Ok(())
        })
    }
}
