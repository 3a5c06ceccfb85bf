//! The grammar of rules text. Each kind of phrase is parsed in one place and used everywhere.

pub mod ability;
mod action;
mod amount;
mod casting;
mod chance;
mod change;
mod choosing;
mod circumstance;
mod clause;
mod condition;
mod cost;
mod counters;
mod damage;
mod delayed;
mod dungeon;
mod event;
mod filter;
mod having;
mod history;
mod instruction;
mod keyword;
mod keyword_action;
mod keyword_built;
mod keyword_cost;
mod keyword_zone;
mod mana;
mod modal;
mod movement;
mod noun;
mod object_action;
mod object_event;
mod permission;
mod phrase;
mod predicate;
mod prevention;
mod prohibition;
mod reference;
mod replacement;
mod rule;
mod search;
mod sentence;
mod shaping;
mod statics;
mod term;
mod text_change;
mod time;
mod token;
pub mod variant;
mod verb;
mod would;

/// What every file of the grammar uses.
mod prelude {
    pub use std::sync::Arc;

    pub use rummage_model::*;

    pub use super::amount::{amount, comparison, count_word, number, per, quantity};
    pub use super::condition::condition;
    pub use super::phrase::{How, Phrase, known, listed, matched, objects, phrase, phrases};
    pub use super::reference::{possessive, this};
    pub use crate::context::{Fact, Link, Mention, Sort, X};
    pub use crate::make::*;
    pub(crate) use crate::parser::first;
    pub use crate::parser::{Mark, Parser, require};

    /// A variant of the model that holds one group.
    pub type Of<T> = fn(Group) -> T;
}
