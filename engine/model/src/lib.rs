//! The vocabulary of the game: mana, types, cards and typed abilities.
//!
//! Internal to Rummage: nothing here is a stable interface.

mod ability;
mod card;
mod color;
pub mod english;
mod mana;
mod printed;
mod set;
mod subtype_lists;
mod types;

pub use ability::*;
pub use card::*;
pub use color::*;
pub use mana::*;
pub use printed::*;
pub use types::*;

/// An interned name, cheap to copy and to compare.
pub type Word = ustr::Ustr;

/// Keeps the notation short: a field at its default is left out.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
