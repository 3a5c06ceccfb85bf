//! The subcommands that need no window and no network.
//!
//! A program flattens [`Options`] and [`Command`] into its own parser and calls [`run`], as `examples/headless.rs` does.
//!
//! Internal to Rummage: nothing here is a stable interface.

mod audit;
mod cards;
mod coverage;
mod deck;
mod game_tests;
pub mod output;
mod overrides;
mod rules;
mod rulings;
mod save;
mod scenario;
mod sim;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;

use rummage_bot::STACK_BYTES;
use rummage_catalog::{Catalog, Progress, Rulebook, Rulings, data_folder};

use crate::output::{Failure, Outcome, Verdict};
pub use crate::sim::level;

/// The options of every subcommand.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Options {
    /// Use this Scryfall or MTGJSON card file in place of the installed cards
    #[arg(long, global = true, value_name = "FILE")]
    pub cards: Option<PathBuf>,
    /// Use this folder of card overrides in place of the built-in ones
    #[arg(long, global = true, value_name = "DIR", env = "RUMMAGE_OVERRIDES")]
    pub overrides: Option<PathBuf>,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Install and inspect card data
    #[command(subcommand)]
    Cards(cards::Command),
    /// Work with decklists
    #[command(subcommand)]
    Deck(deck::Command),
    /// Install and search the Comprehensive Rules
    #[command(subcommand)]
    Rules(rules::Command),
    /// Install and show the rulings on cards
    #[command(subcommand)]
    Rulings(rulings::Command),
    /// Look into saved games
    #[command(subcommand)]
    Save(save::Command),
    /// Play rules scenarios
    Scenario(scenario::Command),
    /// Let bots play one another
    Sim(sim::Command),
}

/// The `update` subcommands, which install in the data folder `home`. The caller brings them, so that this crate links
/// no network code.
pub trait Downloads {
    fn cards(&self, home: &Path, progress: &Progress) -> Result<Catalog, Failure>;
    fn rules(&self, home: &Path, progress: &Progress) -> Result<Rulebook, Failure>;
    fn rulings(&self, home: &Path, progress: &Progress) -> Result<Rulings, Failure>;
}

/// Runs a subcommand and prints its output and errors.
pub fn run(options: &Options, command: Command, downloads: &dyn Downloads) -> ExitCode {
    output::exit_code(match command {
        Command::Cards(command) => cards::run(options, command, &|home, progress| downloads.cards(home, progress)),
        Command::Deck(command) => deck::run(options, command),
        Command::Rules(command) => rules::run(options, command, downloads),
        Command::Rulings(command) => rulings::run(options, command, downloads),
        Command::Save(command) => save::run(options, command),
        Command::Scenario(command) => scenario::run(options, command),
        Command::Sim(command) => sim::run(options, command),
    })
}

impl Options {
    /// Loads `--overrides`. A program calls it first of all.
    pub fn load_overrides(&self) -> Result<(), Failure> {
        self.overrides.as_deref().map_or(Ok(()), rummage_oracle::overrides::load).map_err(Failure::new)
    }

    /// The cards of `--cards`, else the installed ones and the player's own.
    pub fn catalog(&self) -> Result<Catalog, Failure> {
        match &self.cards {
            Some(file) => output::with_bar("Reading cards", |progress| Catalog::from_file(file, progress))
                .map_err(|cause| Failure::in_file(file, cause)),
            None => {
                let home = data_folder().map_err(Failure::new)?;
                let custom = rummage_catalog::CustomCard::load_all(&home).map_err(Failure::new)?;
                Ok(Catalog::open(&home).map_err(Failure::new)?.with_custom(&custom))
            }
        }
    }
}

/// Runs work that plays a game.
fn on_a_deep_stack<T: Send>(work: impl FnOnce() -> Result<T, Failure> + Send) -> Result<T, Failure> {
    thread::scope(|scope| {
        let spawned = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let thread = spawned.map_err(|cause| Failure::new(format_args!("a thread can't be started: {cause}")))?;
        thread.join().unwrap_or_else(|_| Err(Failure::new("the engine failed")))
    })
}
