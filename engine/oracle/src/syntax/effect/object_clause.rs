//! Clauses whose subject is one or more objects.

use crate::syntax::amount::{Boost, boost};
use crate::syntax::change::{self, Still};
use crate::syntax::clause::{Strung, strung};
use crate::syntax::damage::{self, Deals};
use crate::syntax::entering::{self, Entering};
use crate::syntax::instruction::{Instruction, Qualified, WhereX, instruction, qualified, where_x};
use crate::syntax::keywords::{Grantable, grantable};
use crate::syntax::object_action::{self, ObjectAction};
use crate::syntax::predicate::{self, AboutEach, Applied, Predicates, Subject};
use crate::syntax::prelude::*;
use crate::syntax::time::{self, Duration};

#[derive(Clone, Debug)]
pub struct ObjectClause {
    pub subject: Subject,
    /// Whether it opens with "it deals".
    pub is_it_deals: bool,
    pub verbs: Strung<Qualified<Instruction<Node<ObjectVerb>>>>,
    /// "... or it deals ...": another clause, of which you choose one.
    pub or_else: Option<Box<ObjectClause>>,
}

#[derive(Clone, Debug)]
pub enum ObjectVerb {
    Deals(Deals),
    Enters(Entering),
    Acts(ObjectAction),
    Continuous(Continuous),
}

/// "gets +X/+X until end of turn, where X is ...", "becomes a 3/3 creature. It's still a land"
#[derive(Clone, Debug)]
pub struct Continuous {
    pub changes: Changes,
    pub where_x: AboutEach<WhereX>,
    pub still: Still,
}

#[derive(Clone, Debug)]
pub enum Changes {
    /// "gains your choice of flying or haste"
    GainsOneOf(Vec<Grantable>, Duration),
    /// "gains first strike or trample", "loses your choice of flying or trample"
    OneKeyword {
        is_lost: bool,
        keywords: Vec<Keyword>,
        apply: predicate::Apply,
    },
    /// "gets +1/-1 or -1/+1"
    GetsOneOf(Vec<Boost>, Duration),
    /// "becomes a Plains or an Island"
    BecomesOneOf(Vec<change::Being>, Option<Duration>),
    /// "becomes the color or colors of your choice"
    ColorsOfChoice(Option<Duration>),
    /// "gains protection from artifacts or from the color of your choice"
    ProtectionFromEither(crate::syntax::term::TypeNoun, Duration),
    Predicates(Predicates, Applied),
}

/// `target creature gets +1/+1 until end of turn and fights another target creature`
pub fn object_clause(p: &mut Parser) -> Option<ObjectClause> {
    let is_it_deals = p.at("it also? deals");
    let is_state = p.at("it's no longer") || p.at("it's a|an") && p.has_read("for as long as");
    let subject = match is_state && p.eat("it's") {
        true => p.within(crate::syntax::words::split("it"), predicate::subject)?,
        false if p.at("they're no longer") && p.eat("they're") => {
            p.within(crate::syntax::words::split("they"), predicate::subject)?
        }
        false => predicate::subject(p)?,
    };
    let verb = |p: &mut Parser| p.node(|p| qualified(p, |p| instruction(p, object_verb)));
    let verbs = p.scoped(|scope| scope.inflected = true, |p| verb(p).map(|first| strung(p, first, verb)))?;
    let other = |p: &mut Parser| require(p.sees(|p| this(p).filter(|_| p.at("deals")))).and_then(|()| object_clause(p));
    Some(ObjectClause { subject, is_it_deals, verbs, or_else: p.after("or", other).map(Box::new) })
}

/// `deals 2 damage to any target`, `explores`, `gains flying until end of turn`
fn object_verb(p: &mut Parser) -> Option<Node<ObjectVerb>> {
    node!(
        p,
        |p| damage::deals(p).map(ObjectVerb::Deals),
        |p| require(!p.at("enter tapped this turn")).and_then(|()| entering::entering(p)).map(ObjectVerb::Enters),
        |p| object_action::of_object(p).map(ObjectVerb::Acts),
        |p| continuous(p).map(ObjectVerb::Continuous)
    )
}

/// `gets +X/+0 until end of turn, where X is its power`
fn continuous(p: &mut Parser) -> Option<Continuous> {
    Some(Continuous { changes: changes(p)?, where_x: predicate::about_each(p, where_x)?, still: change::still(p) })
}

/// `gains your choice of flying or haste until end of turn`, `gets +1/-1 or -1/+1 until end of turn`, `gains haste`
fn changes(p: &mut Parser) -> Option<Changes> {
    if let Some(one) = p.attempt(one_keyword) {
        return Some(one);
    }
    if let Some(abilities) = p.after("both|each? gain|gains your choice of", |p| p.list("or", grantable)) {
        return Some(Changes::GainsOneOf(abilities, time::duration(p)?));
    }
    if let Some(boosts) = p.after("gets", |p| p.list("or", boost).filter(|boosts| boosts.len() > 1)) {
        return Some(Changes::GetsOneOf(boosts, time::duration(p)?));
    }
    let several = |p: &mut Parser| p.list("or", change::being).filter(|options| options.len() > 1);
    let has_options = p.at("becomes") && p.ahead("or a|an");
    if let Some(options) = p.after("becomes your? choice? of?", |p| require(has_options).and_then(|()| several(p))) {
        return Some(Changes::BecomesOneOf(options, p.attempt(time::duration)));
    }
    if p.eat("become|becomes the color or colors of your choice") {
        return Some(Changes::ColorsOfChoice(p.attempt(time::duration)));
    }
    let either =
        |p: &mut Parser| crate::syntax::term::type_noun(p).filter(|_| p.eat("or from the color of your choice"));
    if let Some((noun, _)) = p.after("gains protection from", either) {
        return Some(Changes::ProtectionFromEither(noun, time::duration(p)?));
    }
    Some(Changes::Predicates(predicate::predicates(p)?, predicate::applied(p)))
}

/// `gains first strike or trample`, `loses your choice of flying or trample until end of turn`
fn one_keyword(p: &mut Parser) -> Option<Changes> {
    let is_lost = p.table(&[("gains", false), ("loses", true)])?;
    p.eat("your choice of");
    let keywords = p.list("or", crate::syntax::term::simple_keyword).filter(|keywords| keywords.len() > 1)?;
    let apply = predicate::apply(p);
    p.at_stop().then_some(Changes::OneKeyword { is_lost, keywords, apply })
}

#[cfg(test)]
examples!("object_clause.rs": one_keyword, object_clause, object_verb, continuous, changes);
