//! Continuous effects on a subject: "gets +1/+1, has flying, and can't block". Static abilities and resolutions share
//! them.

use crate::syntax::amount::{self, Boost};
use crate::syntax::combat::{self, Combat, ExceptBy};
use crate::syntax::modification::{self, Modification, Modifier};
use crate::syntax::noun::{self, Description};
use crate::syntax::prelude::*;
use crate::syntax::prohibition::{self, ObjectRule};
use crate::syntax::term;
use crate::syntax::time::{self, Duration};

#[derive(Clone, Debug)]
pub struct Subject(pub Node<SubjectKind>);

#[derive(Clone, Debug)]
pub enum SubjectKind {
    /// "your commander", which in a static ability is each of them.
    Commanders(NounPhrase),
    /// "a creature dealt damage this way", which is any such.
    Any(NounPhrase),
    Several(Vec<NounPhrase>),
    /// "except for the first, the second ..."
    Excepting(NounPhrase, NounPhrase),
    One(NounPhrase),
    NthSpell(NthSpell),
}

/// "the second spell you cast each turn"
#[derive(Clone, Debug)]
pub struct NthSpell {
    pub nth: u8,
    pub spells: Description,
    /// "during each of your turns"
    pub in_your_turns: bool,
}

/// Predicates joined by "and".
#[derive(Clone, Debug)]
pub struct Predicates(pub Vec<Node<Predicate>>);

#[derive(Clone, Debug)]
pub struct Predicate {
    pub says: Node<Says>,
    pub duration: Option<Duration>,
    pub ending: Option<Ending>,
}

#[derive(Clone, Debug)]
pub enum Says {
    Modification(Modification),
    Rule(ObjectRule),
    Combat(Combat),
}

/// Words that belong to a predicate but follow its duration.
#[derive(Clone, Debug)]
pub enum Ending {
    IfAble,
    /// "as though it didn't have defender", "as though it weren't blocked"
    AsThough,
    ExceptBy(ExceptBy),
    /// "for each Elf and +1/+0 for each Goblin"
    ForEach(AboutEach<Amount>, Option<(Boost, AboutEach<Amount>)>),
}

/// A phrase in which "it" or "them" is each member of a subject in turn.
#[derive(Clone, Debug)]
pub struct AboutEach<T> {
    pub is_plural: bool,
    pub tree: T,
}

/// The end of some continuous effects that a resolution makes.
#[derive(Clone, Debug)]
pub struct Applied {
    pub duration_follows: bool,
    /// Another subject's effects follow after "and", and last until end of turn.
    pub is_joined_to_timed: bool,
}

#[derive(Clone, Debug)]
pub struct Apply {
    pub duration: Option<Duration>,
    pub applied: Applied,
}

impl Predicates {
    pub fn is_every_type(&self) -> bool {
        self.0
            .iter()
            .any(|predicate| matches!(predicate.says.modifier(), Some(Modifier::Is(being)) if being.is_every_type()))
    }
}

impl Says {
    fn modifier(&self) -> Option<&Modifier> {
        if let Says::Modification(modification) = self { Some(&modification.modifier) } else { None }
    }
}

/// `creatures you control`, `this creature and other Elves`, `the first creature spell you cast each turn`
pub fn subject(p: &mut Parser) -> Option<Subject> {
    if p.scope.is_static && p.at("your commander") {
        return p.node(|p| phrase(p, Sort::PERMANENT).map(SubjectKind::Commanders)).map(Subject);
    }
    if p.at("a creature|permanent dealt damage this way can't") {
        return p.node(|p| phrase(p, Sort::PERMANENT).map(SubjectKind::Any)).map(Subject);
    }
    if p.at("except for") {
        let excepting = |p: &mut Parser| {
            let spared = p.after("except for", |p| phrases(p, Sort::PERMANENT, "and"))?;
            Some(SubjectKind::Excepting(spared, p.after(",", |p| listed(p, Sort::PERMANENT))?))
        };
        return p.node(excepting).map(Subject);
    }
    let is_definite = |phrase: &NounPhrase| phrase.is_known() || phrase.is_whole();
    let several = |p: &mut Parser| {
        let parts = p.list("and", |p| phrase(p, Sort::MOVABLE.or(Sort::SPELL)))?;
        require(parts.len() > 1 && parts.iter().all(is_definite)).map(|()| SubjectKind::Several(parts))
    };
    let one = |p: &mut Parser| phrase(p, Sort::OBJECT).filter(is_definite).map(SubjectKind::One);
    node!(p, several, one, |p| nth_spell(p).map(SubjectKind::NthSpell)).map(Subject)
}

/// `the first creature spell you cast each turn`, `the second spell you cast each turn`
pub fn nth_spell(p: &mut Parser) -> Option<NthSpell> {
    let nth = p.after("the", term::ordinal)?;
    let spells = noun::description(p, false).filter(|spells| spells.sort() == Sort::SPELL)?;
    let in_your_turns = p.table(&[("each turn", false), ("during each of your turns", true)])?;
    Some(NthSpell { nth, spells, in_your_turns })
}

/// `gets +1/+1, has flying, and can't block`
pub fn predicates(p: &mut Parser) -> Option<Predicates> {
    let mut all = p.list("and", |p| p.node(predicate))?;
    // The subject may be named again by a pronoun.
    if p.at(", and their activated")
        || p.at(", and its activated abilities with")
        || p.at(", and they gain") && p.scope.is_static
    {
        all.extend(p.after(", and", |p| p.node(predicate)));
    }
    Some(Predicates(all))
}

/// `gets +1/+1 until end of turn for each Elf you control`, `attacks this turn if able`
/// `can't be blocked this turn except by Walls`, `can attack this turn as though it didn't have defender`
fn predicate(p: &mut Parser) -> Option<Predicate> {
    if let Some(boost) = p.attempt(gets_x_and_y) {
        return Some(boost);
    }
    let says = node!(
        p,
        |p| modification::modification(p).map(Says::Modification),
        |p| prohibition::of_object(p).map(Says::Rule),
        |p| combat::combat(p).map(Says::Combat),
    )?;
    let duration = match says.modifier() {
        Some(Modifier::BecomesCopy { duration: Some(duration), .. }) => Some(duration.clone()),
        _ => p.attempt(time::duration),
    };
    let ending = match &*says {
        Says::Combat(Combat::Attacks(Some(_))) => p.eat("if able").then_some(Ending::IfAble),
        Says::Combat(Combat::Attacks(None) | Combat::Blocks(_) | Combat::MustBeBlocked)
        | Says::Rule(ObjectRule::Restriction(crate::syntax::restriction::Restriction::MustBeBlockedBy(..)))
        | Says::Rule(ObjectRule::AttacksOrBlocks) => Some(p.expect("if able").map(|()| Ending::IfAble)?),
        Says::Combat(Combat::CanAttack) => {
            p.expect("as though it|they didn't have defender")?;
            Some(Ending::AsThough)
        }
        Says::Rule(ObjectRule::AssignsAsUnblocked) => {
            require(duration.is_some() && p.eat("as though it|they weren't blocked"))?;
            Some(Ending::AsThough)
        }
        Says::Combat(Combat::CantBeBlocked(None)) if p.at("except by") => Some(Ending::ExceptBy(combat::except_by(p)?)),
        other if matches!(other.modifier(), Some(Modifier::Gets { .. })) => p.attempt(for_each),
        _ => None,
    };
    let is_counted = matches!(ending, Some(Ending::ForEach(..)));
    let duration = if is_counted && duration.is_none() { p.attempt(time::duration) } else { duration };
    Some(Predicate { says, duration, ending })
}

/// `for each Elf you control`, `for each Elf you control and +1/+0 for each Goblin you control`
fn for_each(p: &mut Parser) -> Option<Ending> {
    let count = |p: &mut Parser| p.after("for each", |p| about_each(p, per));
    Some(Ending::ForEach(count(p)?, p.after("and", |p| Some((amount::boost(p)?, count(p)?)))))
}

/// `gets +X/+Y until end of turn, where X is its power and Y is its toughness`
fn gets_x_and_y(p: &mut Parser) -> Option<Predicate> {
    p.expect("get|gets +x/+y")?;
    let duration = p.attempt(time::duration);
    let modifier = Modifier::GetsXAndY(p.after(", where x is", amount)?, p.after(",? and y is", amount)?);
    let modification = Modification { modifier, speaks_of_suspend: false, speaks_of_cascade: false };
    Some(Predicate { says: p.node(|_| Some(Says::Modification(modification)))?, duration, ending: None })
}

/// `slime counter on them`
pub fn about_each<T>(p: &mut Parser, rule: impl FnOnce(&mut Parser) -> Option<T>) -> Option<AboutEach<T>> {
    let is_plural = p.ahead("on them");
    Some(AboutEach { is_plural, tree: rule(p)? })
}

/// Reads no words, but notes a duration further on that may be meant for the effects before it too.
pub fn applied(p: &Parser) -> Applied {
    Applied {
        duration_follows: p.ahead("until") || p.ahead("this turn") || p.ahead("for as long as"),
        is_joined_to_timed: p.at(",? and") && p.ahead("until end of turn"),
    }
}

/// `until end of turn`, `[.]`
pub fn apply(p: &mut Parser) -> Apply {
    Apply { duration: p.attempt(time::duration), applied: applied(p) }
}

#[cfg(test)]
examples!("predicate.rs":
    subject, nth_spell, predicates, predicate, gets_x_and_y, for_each, about_each = |p| about_each(p, per), apply = |p| Some(apply(p)),
);
