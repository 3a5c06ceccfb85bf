//! The things that later words may refer to.

use rummage_model::{CardType, CardTypes, Filter, Group};

use crate::syntax::phrase::Sort;

/// Something that was spoken of, and that later words may refer to.
#[derive(Clone, Debug)]
pub struct Mention {
    pub group: Group,
    pub sort: Sort,
    pub plural: bool,
    /// What it was called, which "that creature" must agree with.
    pub nouns: Vec<Filter>,
}

impl Mention {
    pub fn one(group: Group, sort: Sort) -> Mention {
        Mention { group, sort, plural: false, nouns: Vec::new() }
    }

    pub fn player(group: Group) -> Mention {
        Mention::one(group, Sort::PLAYER)
    }

    /// Stands where something was spoken of that has no handle, so that a pronoun does not skip over it.
    pub fn lost(sort: Sort) -> Mention {
        Mention { plural: true, ..Mention::one(Group::Union(Vec::new()), sort) }
    }

    pub(super) fn is_lost(&self) -> bool {
        matches!(&self.group, Group::Union(parts) if parts.is_empty())
    }

    /// The same thing by another handle.
    pub fn by(&self, group: Group) -> Mention {
        Mention { group, ..self.clone() }
    }

    /// One member of it.
    pub fn member(&self, group: Group) -> Mention {
        Mention { plural: false, ..self.by(group) }
    }

    /// The card types that its nouns name or imply.
    pub fn types(&self) -> CardTypes {
        self.nouns.iter().fold(CardTypes::NONE, |types, noun| types.union(implied_types(noun)))
    }

    pub fn may_be(&self, card_type: CardType) -> bool {
        self.types().is_empty() || self.types().contains(card_type)
    }
}

pub fn implied_types(filter: &Filter) -> CardTypes {
    match filter {
        Filter::Type(card_type) => CardTypes::only(*card_type),
        Filter::Subtype(subtype) => subtype.kind().card_types(),
        Filter::AnyOf(parts) | Filter::AllOf(parts) => {
            parts.iter().fold(CardTypes::NONE, |types, part| types.union(implied_types(part)))
        }
        _ => CardTypes::NONE,
    }
}
