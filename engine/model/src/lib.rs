//! The vocabulary of the game: mana, types, cards and typed abilities.
//!
//! Internal to Rummage: nothing here is a stable interface.

mod ability;
mod activation;
mod amount;
mod attraction;
mod card;
mod casting;
mod color;
mod companion;
mod continuous;
mod cost;
mod counter;
mod counter_keywords;
mod dungeon;
mod effect;
pub mod english;
mod glossary;
mod group;
mod history;
mod keyword;
mod keyword_action;
mod mana;
mod planar_deck;
mod printed;
mod production;
mod rule;
mod set;
mod step;
mod sticker;
mod subtype_lists;
mod text_change;
mod trigger;
mod types;
mod walk;
mod zone;

pub use ability::*;
pub use activation::*;
pub use amount::*;
pub use attraction::*;
pub use card::*;
pub use casting::*;
pub use color::*;
pub use companion::*;
pub use continuous::*;
pub use cost::*;
pub use counter::*;
pub use dungeon::*;
pub use effect::*;
pub use glossary::*;
pub use group::*;
pub use history::*;
pub use keyword::*;
pub use keyword_action::*;
pub use mana::*;
pub use planar_deck::*;
pub use printed::*;
pub use production::*;
pub use rule::*;
pub use step::*;
pub use sticker::*;
pub use text_change::*;
pub use trigger::*;
pub use types::*;
pub use walk::Survey;
pub use zone::*;

/// An interned name, cheap to copy and to compare.
pub type Word = ustr::Ustr;

/// Keeps the notation short: a field at its default is left out.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

mod combat_rule;
mod forbidden;
mod granting;
pub use combat_rule::*;
pub use forbidden::*;
