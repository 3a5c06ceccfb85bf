//! The third stage: the tree to the model. Who acts together, "instead", "if you do", X and linked abilities are settled
//! here. It never sees a card's words.
//!
//! Its files match those of `syntax`. A phrase that the model could only approximate fails.

pub mod ability;
mod cost;
mod effect;
mod keyword;
pub mod make;
mod noun_phrase;
mod replacement;
mod static_ability;
mod trigger;
mod value;

pub use cost::*;
pub use effect::*;
pub use keyword::*;
pub use noun_phrase::*;
pub use replacement::*;
pub use static_ability::*;
pub use trigger::*;
pub use value::*;

/// What every file of this stage uses.
pub(crate) mod prelude {
    pub use std::sync::Arc;

    pub use rummage_model::*;

    pub use super::amount::amount;
    pub use super::condition::condition;
    pub use super::make::*;
    pub use super::phrase::{How, Phrase, known, listed, matched, phrase};
    pub use super::reference::{possessive, this};
    pub use crate::bind::{Context, Fact, Link, Mark, Mention, X};
    pub use crate::syntax::phrase::Sort;
    pub(crate) use crate::syntax::{self, Node, require};
}
