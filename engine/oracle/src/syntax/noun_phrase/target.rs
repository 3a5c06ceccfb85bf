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
    pub at_random: bool,
}

#[derive(Clone, Debug)]
pub enum Targeted {
    /// "any target"
    Any(Option<Node<Proviso>>),
    Described(Description),
}

/// After "any target".
#[derive(Clone, Debug)]
pub enum Proviso {
    Did(history::Filter),
    IsNot(State),
}

impl Target {
    pub fn sort(&self) -> Sort {
        match &self.what {
            Targeted::Any(_) => Sort::DAMAGEABLE,
            Targeted::Described(things) => things.sort(),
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
    let mut what =
        if is_any { Targeted::Any(proviso(p)) } else { Targeted::Described(noun::plain_description(p, false)?) };
    let of_one_opponent = p.said(&start, "an opponent 's");
    let named = |p: &mut Parser| require(!p.at("their|your")).and_then(|()| super::reference::any_possessive(p));
    let chooser = p.after("of", |p| named(p).filter(|_| p.eat("choice")));
    if let (Some(_), Targeted::Described(things)) = (&chooser, &mut what) {
        // A "they" would be whoever chooses.
        require(!p.at("they") && !p.at("from their"))?;
        while let Some(modifier) = filter::modifier(p, things) {
            things.tree.modifiers.push(modifier);
        }
    }
    let of_their_choice = p.node(|p| p.expect("of their choice"));
    let at_random = p.eat("chosen at random");
    if at_random && p.said(&start, "target opponent chosen") {
        p.eat("from among your opponents");
    }
    Some(Target { count, other, what, of_one_opponent, of_their_choice, chooser, at_random })
}

/// `that was dealt damage this turn`, `that isn't a Dragon`
fn proviso(p: &mut Parser) -> Option<Node<Proviso>> {
    node!(p, |p| history::filter(p).map(Proviso::Did), |p| p.after("that isn't", filter::state).map(Proviso::IsNot))
}

#[cfg(test)]
examples!("target.rs": target, proviso);
