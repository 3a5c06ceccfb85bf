//! Abilities that pass from one object to another.

use crate::walk::{Part, Walk};
use crate::{Ability, AbilityKind, DeckRule, Group, Keyword, Word};

impl crate::Clause {
    /// The clause in which "it has this ability" gives this one.
    pub fn with_this_ability(&self, ability: &Ability) -> crate::Clause {
        let mut fixed = self.clone();
        let mut replace = |part: Part| match part {
            Part::Change(change) if matches!(*change, crate::Change::GainThisAbility) => {
                *change = crate::Change::Gain(ability.clone());
                false
            }
            other => !matches!(other, Part::Ability(_)),
        };
        Walk(&mut replace).through(&mut fixed);
        fixed
    }
}

impl crate::Effect {
    /// The effect with each group replaced that `other` gives another for. What it grants or creates stays as it is.
    pub fn with_groups(&self, mut other: impl FnMut(&Group) -> Option<Group>) -> crate::Effect {
        let mut changed = self.clone();
        let mut replace = |part: Part| match part {
            Part::Group(group) => other(group).map(|new| *group = new).is_none(),
            Part::Ability(_) | Part::Face(_) => false,
            _ => true,
        };
        Walk(&mut replace).through(&mut changed);
        changed
    }
}

impl crate::Face {
    /// Whether one of its abilities refers to what made it: a token's, to the permanent that creates it.
    pub fn refers_to_granter(&self) -> bool {
        let may_refer = |it: &&Ability| !matches!(it.kind, AbilityKind::Keyword(_));
        self.abilities.iter().filter(may_refer).any(Ability::refers_to_granter)
    }
}

impl Ability {
    /// Whether cards call it this: "flying", "landwalk", "islandwalk", "protection", "loyalty".
    pub fn is_named(&self, name: Word) -> bool {
        self.keyword == Some(name)
            || self.shorthand.is_some_and(|label| label.eq_ignore_ascii_case(&name))
            || match &self.kind {
                AbilityKind::Keyword(keyword) => name == keyword.name(),
                AbilityKind::HexproofFrom(_) => name == Keyword::Hexproof.name(),
                AbilityKind::Protection(_) => name == "protection",
                AbilityKind::Toxic(_) => name == "toxic",
                AbilityKind::Enchant(host) => name == "enchant creature" && **host == Group::creatures(),
                AbilityKind::Triggered(_) => name == "all triggered abilities",
                AbilityKind::Deck(DeckRule::DoctorsCompanion) => name == "doctor's companion",
                AbilityKind::Deck(DeckRule::Partner | DeckRule::PartnerWith(_) | DeckRule::PartnerGroup(_)) => {
                    name == "partner"
                }
                AbilityKind::Activated(it) if name == "nonmana" => !it.special && !it.is_mana(),
                AbilityKind::Activated(it) => name == "loyalty" && it.is_loyalty(),
                _ => false,
            }
    }

    /// The ability with each [`Group::Granter`] replaced by what `fix` makes of its group and its words.
    pub fn with_granter(&self, mut fix: impl FnMut(&Group, Word) -> Group) -> Ability {
        let mut fixed = self.clone();
        let mut replace = |part: Part| {
            if let Part::Group(group) = part
                && let Group::Granter(meant, words) = &*group
            {
                *group = fix(meant, *words);
            }
            true
        };
        Walk(&mut replace).through(&mut fixed);
        fixed
    }

    /// The ability with each of its filters as `change` leaves it.
    pub fn with_filters(&self, mut change: impl FnMut(&mut crate::Filter)) -> Ability {
        let mut changed = self.clone();
        let mut visit = |part: Part| {
            if let Part::Filter(filter) = part {
                change(filter);
            }
            true
        };
        Walk(&mut visit).through(&mut changed);
        changed
    }

    pub fn refers_to_granter(&self) -> bool {
        self.with_granter(|_, _| Group::This) != *self
    }
}
