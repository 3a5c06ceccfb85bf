//! Triggered abilities (CR 603.1).

use super::{Body, body, leading_if};
use crate::syntax::event::{self, Trigger};
use crate::syntax::prelude::*;
use crate::syntax::time::{self, Period};

#[derive(Clone, Debug)]
pub struct Triggered {
    pub trigger: Trigger,
    pub only_while: Option<While>,
    /// The intervening "if" clause (CR 603.4).
    pub intervening_if: Option<Condition>,
    pub body: Body,
    pub once_each_turn: bool,
}

/// What must be so as the event happens.
#[derive(Clone, Debug)]
pub enum While {
    During(Period),
    Saddled,
    Holds(Condition),
}

/// `Whenever this creature attacks, if you control a Wizard, draw a card.`
/// `Whenever you gain life during your turn, draw a card. This ability triggers only once each turn.`
pub fn triggered(p: &mut Parser) -> Option<Triggered> {
    let trigger = event::trigger(p)?;
    let only_while = only_while(p);
    p.expect(",")?;
    let intervening_if = leading_if(p);
    let body = body(p)?;
    let once_each_turn = p.eat("this ability triggers only once each turn .");
    Some(Triggered { trigger, only_while, intervening_if, body, once_each_turn })
}

/// `during your turn`, `while saddled`, `while you control a Wizard`
fn only_while(p: &mut Parser) -> Option<While> {
    first!(p, |p| time::period(p).map(While::During), |p| p.expect("while saddled").map(|()| While::Saddled), |p| p
        .after("while", condition)
        .map(While::Holds),)
}

#[cfg(test)]
examples!("triggered.rs": triggered, only_while);
