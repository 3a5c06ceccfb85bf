//! The state of a game: plain data that can be cloned and stored.

mod ability_summary;
mod chance;
mod characteristics;
mod context;
mod continuous_effect;
mod event;
mod event_index;
mod form;
mod game;
mod history;
mod invariants;
mod object;
mod past_turns;
mod player;
mod records;
mod supplements;
mod turn;
mod zones;

pub(crate) use self::ability_summary::{AbilityCategory, AbilitySummary, eases_casting, may_lower, restates_colors};
pub use self::chance::Seed;
pub(crate) use self::chance::{RandomStream, Randomness};
pub(crate) use self::characteristics::*;
pub(crate) use self::context::*;
pub(crate) use self::continuous_effect::*;
pub(crate) use self::event::*;
pub(crate) use self::form::*;
pub(crate) use self::game::Commander;
pub use self::game::Game;
pub(crate) use self::history::Snapshot;
pub(crate) use self::invariants::fingerprint;
pub(crate) use self::object::*;
pub(crate) use self::past_turns::PastTurn;
pub(crate) use self::player::*;
pub(crate) use self::records::Records;
pub(crate) use self::supplements::{Supplements, check_supplements, is_planar, is_scheme};
pub(crate) use self::turn::*;
