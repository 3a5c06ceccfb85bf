//! A game on a worker thread, and the one door to the engine's crates.
//!
//! Internal to Rummage: nothing here is a stable interface.

pub use rummage_bot as bot;
pub use rummage_catalog as catalog;
pub use rummage_cli as cli;
pub use rummage_model as model;
pub use rummage_rules as rules;

mod auto_pass;
mod mailbox;
mod messages;
mod setup;
mod table;
mod tokens;
mod worker;

pub use messages::*;
pub use setup::*;
pub use tokens::predefined_tokens;
pub use worker::Match;
