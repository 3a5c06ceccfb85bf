//! Conditions about what an earlier instruction of the ability came to.

use crate::syntax::circumstance::past_verb;
use crate::syntax::filter;
use crate::syntax::noun::{Description, description};
use crate::syntax::prelude::*;

#[derive(Clone, Debug)]
pub enum Came {
    /// "it deals damage to you this way". With no recipient, it is "excess damage".
    Dealt {
        named: Option<This>,
        to: Option<NounPhrase>,
    },
    /// "it connives this way"
    Performed(NounPhrase, &'static str),
    Searched(NounPhrase),
    WonBidding,
    ReturnedToHand(NounPhrase),
    /// "an instant card or a card with flash is exiled this way"
    OneWasDone(NounPhrase, &'static str),
    /// "two cards that share a card type are discarded this way"
    Sharing(i32, Description, &'static str),
    /// "you don't sacrifice a Forest", by its participle.
    YouDidNot(&'static str, Description),
}

/// `it connives this way`, `you don't sacrifice a Forest [,]`
pub fn came(p: &mut Parser) -> Option<Node<Came>> {
    if let Some(verb) = p.after("you don't|didn't", past_verb) {
        let things = p.after("a|an", |p| description(p, false)).filter(|_| verb != "returned" && p.at(","))?;
        return p.node(|_| Some(Came::YouDidNot(verb, things)));
    }
    if p.eat("you win the bidding") {
        return p.node(|_| Some(Came::WonBidding));
    }
    require(p.ahead("this way"))?;
    let rules: [fn(&mut Parser) -> Option<Came>; 5] = [dealt, searched, of_one, one_was_done, sharing];
    rules.into_iter().find_map(|rule| p.node(|p| rule(p).filter(|_| p.eat("this way"))))
}

/// `it deals damage to you [this way]`, `this creature deals excess damage [this way]`
fn dealt(p: &mut Parser) -> Option<Came> {
    let named = if p.eat("it") { None } else { Some(this(p)?) };
    if p.eat("deals excess damage") {
        return Some(Came::Dealt { named, to: None });
    }
    Some(Came::Dealt { named, to: Some(p.after("deals damage to", |p| matched(p, Sort::DAMAGEABLE))?) })
}

/// `they search their library [this way]`
fn searched(p: &mut Parser) -> Option<Came> {
    known(p, Sort::PLAYER).filter(|_| p.eat("search|searches your|their library")).map(Came::Searched)
}

/// `it connives [this way]`, `that card is returned to its owner's hand [this way]`
fn of_one(p: &mut Parser) -> Option<Came> {
    let subject = known(p, Sort::OBJECT)?;
    if p.eat("is returned to its|your owner? 's? hand") {
        return Some(Came::ReturnedToHand(subject));
    }
    Some(Came::Performed(subject, p.table(&[("connives", "connive"), ("explores", "explore")])?))
}

/// `an instant card or a card with flash is exiled [this way]`
fn one_was_done(p: &mut Parser) -> Option<Came> {
    require(p.at("a|an") && p.ahead("or a|an"))?;
    Some(Came::OneWasDone(phrases(p, Sort::OBJECT, "or")?, p.after("is|was", filter::participle)?))
}

/// `two cards that share a card type are discarded [this way]`
fn sharing(p: &mut Parser) -> Option<Came> {
    let (count, things) = (count_word(p)?, description(p, false).filter(|it| it.has_restriction())?);
    Some(Came::Sharing(count, things, p.after("are|were", filter::participle)?))
}

#[cfg(test)]
examples!("result.rs": came, dealt, searched, of_one, one_was_done, sharing);
