//! The host of a game, and the one door to the engine's crates.
//!
//! A [`Table`] runs a game for people, bots and spectators. A [`Match`] is a window's handle on one.
//!
//! Internal to Rummage: nothing here is a stable interface.

pub use rummage_bot as bot;
pub use rummage_catalog as catalog;
pub use rummage_model as model;
pub use rummage_rules as rules;

mod auto_pass;
mod changes;
mod files;
mod house_rules;
mod mailbox;
mod messages;
pub mod migrations;
mod names;
mod politics;
mod setup;
mod status;
mod table;
mod tokens;
mod variant;
mod warning;
mod worker;

pub use changes::{Change, ChangeReader, ChangeWriter, Mismatch};
pub use files::*;
pub use house_rules::*;
pub use mailbox::Feed;
pub use messages::*;
pub use migrations::Migration;
pub use names::bot_name;
pub use politics::{
    Deal, DealId, DealRule, DealState, Dealing, MAX_LIVE_DEALS, OFFERS_PER_TURN, Personality, PoliticsView, Promise,
    Reputation, Standing, Terms,
};
pub use setup::*;
pub use status::*;
pub use table::{MAX_PACE, MAX_REPEATS, Table, VOTE_TIME, Viewer};
pub use table::{Transcript, Unsaved};
pub use tokens::predefined_tokens;
pub use variant::Variant;
pub use warning::Warning;
pub use worker::{Match, Order, Start};
