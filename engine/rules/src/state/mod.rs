//! The state of a game: plain data that can be cloned and stored.

mod chance;
mod characteristics;
mod context;
mod event;
mod form;
mod game;
mod history;
mod lasting;
mod object;
mod outline;
mod player;
mod records;
mod soundness;
mod supplements;
mod turn;
mod zones;

pub use self::chance::Seed;
pub(crate) use self::chance::{Chance, Luck};
pub(crate) use self::characteristics::*;
pub(crate) use self::context::*;
pub(crate) use self::event::*;
pub(crate) use self::form::*;
pub(crate) use self::game::Commander;
pub use self::game::Game;
pub(crate) use self::history::Snapshot;
pub(crate) use self::lasting::*;
pub(crate) use self::object::*;
pub(crate) use self::outline::{Outline, Sort, eases_casting, may_lower};
pub(crate) use self::player::*;
pub(crate) use self::records::Records;
pub(crate) use self::soundness::fingerprint;
pub(crate) use self::supplements::{Supplements, check_supplements, is_planar, is_scheme};
pub(crate) use self::turn::*;
