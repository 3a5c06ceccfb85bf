//! Triggered abilities (CR 603.1).

use super::{Body, body, leading_if};
use crate::syntax::event::{self, Trigger};
use crate::syntax::prelude::*;
use crate::syntax::time::{self, Period};

#[derive(Clone, Debug)]
pub struct Triggered {
    pub trigger: Trigger,
    pub only_while: Option<While>,
    /// "if it's the first time counters have been put on that creature this turn", which can't change once it triggers.
    pub is_first_time: bool,
    /// The intervening "if" clause (CR 603.4).
    pub intervening_if: Option<Condition>,
    pub body: Body,
    pub once_each_turn: bool,
    /// "This ability triggers only if ... or if ..."
    pub only_if: Vec<Condition>,
    pub only_once: bool,
}

/// What must be so as the event happens.
#[derive(Clone, Debug)]
pub enum While {
    During(Period),
    Saddled,
    /// "while you're activating a craft ability", "while casting a spell with emerge"
    Playing(NounPhrase),
    Holds(Condition),
    /// "if you chose a creature other than this as your Ring-bearer", which can't change once it has triggered.
    ChoseRingBearer(NounPhrase),
    /// "if it was crewed by exactly two creatures", which is about the crew ability that has resolved (CR 702.122e).
    CrewedBy(crate::syntax::condition::HowMany, crate::syntax::noun::Description),
}

/// `Whenever this creature attacks, if you control a Wizard, draw a card.`
/// `Whenever you gain life during your turn, draw a card. This ability triggers only once each turn.`
pub fn triggered(p: &mut Parser) -> Option<Triggered> {
    let trigger = event::trigger(p)?;
    let only_while = only_while(p);
    p.expect(",")?;
    let is_first_time = p.attempt(first_time).is_some();
    let intervening_if = leading_if(p);
    let body = body(p)?;
    let once_each_turn = p.eat("this ability triggers only once each turn .");
    let only_if = p.after("this ability triggers only if", cases).unwrap_or_default();
    Some(Triggered {
        trigger,
        is_first_time,
        only_if,
        only_while,
        intervening_if,
        body,
        once_each_turn,
        only_once: p.eat("this ability triggers only once ."),
    })
}

/// `this creature is on the battlefield or if this card is in your graveyard and you control a Giant.`
fn cases(p: &mut Parser) -> Option<Vec<Condition>> {
    let mut cases = Vec::new();
    while cases.is_empty() || p.eat("or if") {
        let or_if = p.rest().windows(2).position(|pair| pair[0].lower == "or" && pair[1].lower == "if");
        let length = or_if.or_else(|| p.rest().iter().position(|word| word.lower == "."))?;
        cases.push(p.within(p.rest()[..length].to_vec(), condition)?);
        p.skip(length);
    }
    p.expect(".").map(|()| cases)
}

/// Words that repeat the event.
/// `One or more counters are put on it, if it's the first time counters have been put on that creature this turn,`
fn first_time(p: &mut Parser) -> Option<()> {
    let counters =
        p.after("if it's the first time", |p| crate::syntax::keywords::parameter(p, crate::syntax::term::any_counter))?;
    require(p.has_read(&format!("one or more {} are put on", counters.said.to_lowercase())))?;
    p.expect("have been put on that creature|permanent this turn ,")
}

/// `during your turn`, `while saddled`, `while you control a Wizard`
fn only_while(p: &mut Parser) -> Option<While> {
    if p.has_read("becomes crewed") && p.eat(", if it was crewed by") {
        return Some(While::CrewedBy(crate::syntax::amount::how_many(p)?, crate::syntax::noun::description(p, false)?));
    }
    let is_yours = p.has_read("when|whenever you") || p.at("while you're");
    if let Some(played) = p.after("while you're? activating|casting", |p| matched(p, Sort::STACK).filter(|_| is_yours))
    {
        return Some(While::Playing(played));
    }
    if p.has_read("the ring tempts you")
        && let Some(chosen) =
            p.after(", if you chose", |p| matched(p, Sort::PERMANENT).filter(|_| p.eat("as your ring-bearer")))
    {
        return Some(While::ChoseRingBearer(chosen));
    }
    first!(p, |p| time::period(p).map(While::During), |p| p.expect("while saddled").map(|()| While::Saddled), |p| p
        .after("while", condition)
        .map(While::Holds),)
}

#[cfg(test)]
examples!("triggered.rs": first_time = |p| p.after("one or more counters are put on it ,", first_time), cases, triggered, only_while);
