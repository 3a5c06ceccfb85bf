//! Plays rules scenarios: small games with known outcomes. See `docs/scenarios.md`.
//!
//! [`Scenario::parse`] reads one and [`Scenario::play`] plays it, through the same prompts as a player. The parts that
//! find objects, make checks and answer prompts also serve the game tests, which [`script`] plays.
//!
//! Internal to Rummage: nothing here is a stable interface.

mod abilities;
mod actions;
mod board;
mod checks;
mod combat;
mod decide;
mod format;
mod line;
pub mod script;
mod search;
mod setup;

pub use board::{Board, Names};
pub use decide::{Bound, Decider};
pub use format::*;
pub use search::{Report, Verdict};
pub use setup::{set_up, set_up_under};

/// Why a line of play failed, in words.
pub type Failure = String;
