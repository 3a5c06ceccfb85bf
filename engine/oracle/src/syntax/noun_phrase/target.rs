//! Phrases with the word "target" (CR 115.1).

use super::filter::{self, State};
use super::noun::{self, Description};
use super::phrase::{Count, count};
use crate::syntax::history;
use crate::syntax::prelude::*;

#[derive(Clone, Debug)]
pub struct Target {
    pub count: Count,
    /// "another target", "a second target"
    pub other: bool,
    pub what: Targeted,
    /// "from an opponent's graveyard"
    pub of_one_opponent: bool,
    pub of_their_choice: Option<Node<()>>,
    /// "of an opponent's choice"
    pub chooser: Option<Possessive>,
    /// "... of an opponent's choice they control"
    pub is_choosers: bool,
    pub at_random: bool,
}

#[derive(Clone, Debug)]
pub enum Targeted {
    /// "any target"
    Any(Option<Node<Proviso>>),
    Described(Description),
    /// "creature from the battlefield or creature card from a graveyard"
    AnyOf(Vec<Description>),
}

/// After "any target".
#[derive(Clone, Debug)]
pub enum Proviso {
    Did(history::Filter),
    IsNot(State),
    OtherThan(NounPhrase),
}

impl Target {
    pub fn sort(&self) -> Sort {
        match &self.what {
            Targeted::Any(_) => Sort::DAMAGEABLE,
            Targeted::Described(things) => things.sort(),
            Targeted::AnyOf(kinds) => kinds.iter().map(|it| it.sort()).reduce(Sort::or).unwrap_or(Sort::PERMANENT),
        }
    }
}

/// `target creature`, `up to two other target creatures`, `any target`, `target opponent chosen at random`
pub fn target(p: &mut Parser) -> Option<Target> {
    let start = p.mark();
    p.eat("each of");
    let is_any = p.at("any other? target") && p.eat("any");
    let other = p.eat("a second|third");
    let count = if p.eat("one or more") { Count::Between(1, u8::MAX) } else { p.attempt(count).unwrap_or(Count::ONE) };
    let other = other || p.eat("other|another");
    let is_any = is_any || p.at("targets") || other && p.at("target ,|.|and");
    p.expect("target|targets")?;
    let mut what = if is_any { Targeted::Any(proviso(p)) } else { described(p)? };
    let of_one_opponent = p.said(&start, "an opponent 's");
    let named = |p: &mut Parser| require(!p.at("their|your")).and_then(|()| super::reference::any_possessive(p));
    let chooser = p.after("of", |p| named(p).filter(|_| p.eat("choice")));
    let is_choosers = chooser.is_some() && p.eat("they control");
    if let (Some(_), Targeted::Described(things)) = (&chooser, &mut what) {
        noun::further_modifiers(p, things);
    }
    let of_their_choice = p.node(|p| p.expect("of their choice"));
    let at_random = p.eat("chosen at random");
    if at_random && p.said(&start, "target opponent chosen") {
        p.eat("from among your opponents");
    }
    Some(Target { count, other, what, of_one_opponent, of_their_choice, chooser, is_choosers, at_random })
}

/// `creature you control`, `Spirit, creature with flying, or enchantment`
fn described(p: &mut Parser) -> Option<Targeted> {
    let first = noun::plain_description(p, false)?;
    if !p.at(",|or|and/or") {
        return Some(Targeted::Described(first));
    }
    let kind = |p: &mut Parser| noun::plain_description(p, false).filter(|it| it.is_plural() == first.is_plural());
    let kinds = p.ambiguous(|p| {
        let mut kinds = vec![first.clone()];
        kinds.extend(std::iter::from_fn(|| p.after(",", kind)));
        require((kinds.len() == 1 || p.eat(",")) && kinds.iter().any(|it| !it.modifiers.is_empty()))?;
        let last = p.mark();
        kinds.push(p.after("or|and/or", kind)?);
        // Whose the last one is may be said of them all.
        require(!p.said(&last, "control|controls|own|owns")).map(|()| kinds)
    });
    Some(kinds.map_or(Targeted::Described(first), Targeted::AnyOf))
}

/// `that was dealt damage this turn`, `that isn't a Dragon`
fn proviso(p: &mut Parser) -> Option<Node<Proviso>> {
    if p.eat("other than") {
        return p.node(|p| known(p, Sort::DAMAGEABLE).map(Proviso::OtherThan));
    }
    node!(p, |p| history::filter(p).map(Proviso::Did), |p| p.after("that isn't", filter::state).map(Proviso::IsNot))
}

#[cfg(test)]
examples!("target.rs": described, target, proviso);
