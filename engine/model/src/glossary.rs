//! The words of rules text that are newer than our copy of the rulebook.

use crate::{Subtype, Word};

/// What some cards show of such words.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Glossary {
    /// Those that CR 205.3 does not list.
    pub subtypes: Vec<Subtype>,
    pub definitions: Vec<Definition>,
}

impl Glossary {
    /// The subtype of exactly this name, listed or not.
    pub fn subtype(&self, name: &str) -> Option<Subtype> {
        Subtype::listed(name).or_else(|| self.subtypes.iter().copied().find(|subtype| subtype.name() == name))
    }
}

/// A word and its reminder text (CR 207.2a).
#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    pub kind: Defines,
    /// In lower case.
    pub name: Word,
    /// The number or the cost that followed it, if any.
    pub parameter: String,
    pub text: String,
    /// Whether it is from another card than the one being read.
    pub is_borrowed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defines {
    /// A keyword ability.
    Ability,
    /// A keyword before a dash, which adds rules to the ability after it.
    Label,
    /// A keyword action of a player.
    Action,
    /// The same, with an object.
    Transitive,
    /// A keyword action of a permanent.
    Performance,
    /// Another name for something that a player does.
    Event,
    /// A predefined token (CR 111.10).
    Token,
}
