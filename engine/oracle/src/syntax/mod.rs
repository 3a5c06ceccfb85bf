//! The first stage: words to a tree. It knows no meaning, so "it" and "that player" are leaves.
//!
//! Each kind of phrase is parsed in one place. A rule is a function from the parser to a tree, and a test runs the
//! examples above it (`examples.rs`).

#![allow(clippy::large_enum_variant, reason = "a tree is dropped as soon as its line is read")]

pub mod ability;
mod cost;
mod effect;
#[cfg(test)]
mod examples;
mod keyword;
mod node;
mod noun_phrase;
pub mod paragraph;
mod parser;
pub mod rephrase;
mod replacement;
mod static_ability;
mod trigger;
mod value;
pub mod words;

pub use cost::*;
pub use effect::*;
pub use keyword::*;
pub use node::{Node, Reading};
pub use noun_phrase::*;
pub use parser::{Mark, Parser, Scope, require};
pub use replacement::*;
pub use static_ability::*;
pub use trigger::*;
pub use value::*;

/// What every rule uses. Of the model, that is only the vocabulary: words that mean the same wherever they stand.
pub(crate) mod prelude {
    pub use rummage_model::{
        CardType, Characteristic, Color, Colors, Comparison, CounterKind, Keyword, ManaCost, ManaType, Step, Subtype,
        Supertype, Value, Word, Zone,
    };

    pub use super::amount::{Amount, amount, comparison, count_word, number, per, quantity};
    pub use super::condition::{Condition, condition};
    #[cfg(test)]
    pub(crate) use super::examples::examples;
    pub use super::node::Node;
    pub use super::parser::{Parser, require};
    pub(crate) use super::parser::{first, node};
    pub use super::phrase::{NounPhrase, Sort, known, listed, matched, objects, phrase, phrases};
    pub use super::reference::{Possessive, This, possessive, this};
}
