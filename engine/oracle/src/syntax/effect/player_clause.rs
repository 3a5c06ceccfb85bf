//! Clauses whose subject is one or more players, and the verbs strung on it.

use crate::syntax::action::{self, Impersonal};
use crate::syntax::clause::{Clause, Strung, chain, strung};
use crate::syntax::instruction::{
    Instruction, PassingCost, Qualified, WhereX, has_said, instruction, passing_cost, qualified, where_x,
};
use crate::syntax::movement::{self, PutSomewhere};
use crate::syntax::object_clause::{ObjectClause, object_clause};
use crate::syntax::permission::{self, May};
use crate::syntax::prelude::*;
use crate::syntax::verb::{Verb, verb};

#[derive(Clone, Debug)]
pub struct PlayerClause {
    pub subject: NounPhrase,
    /// Whether its verbs end in -s.
    pub inflected: bool,
    pub predicate: Node<Number>,
}

/// What is said of the subject, as one player or as several. The words alone don't tell which "they" is.
#[derive(Clone, Debug)]
pub enum Number {
    One(Predicate),
    Several(Several),
}

#[derive(Clone, Debug)]
pub enum Several {
    /// What can only be done by one player after another.
    InTurn(Predicate),
    May {
        optional: Optional,
        /// Whether later words speak of those "who" did or didn't.
        has_who: bool,
    },
    Verbs {
        verbs: Verbs,
        /// Whether a later verb is about what all of them did: "the greatest number ...", "the cards they exiled".
        is_shared: bool,
        /// Whether they "sacrifice the rest", which is done together.
        sacrifices_the_rest: bool,
    },
}

#[derive(Clone, Debug)]
pub enum Predicate {
    /// CR 701.55
    VillainousChoice([Strung<Clause>; 2]),
    May(Strung<Qualified<Node<Offer>>>),
    Verbs(Verbs),
}

/// What one player "may" do.
#[derive(Clone, Debug)]
pub enum Offer {
    PayAnyAmount(Action),
    Pay(PassingCost, WhereX),
    /// The same, where "the discarded card" follows.
    PayDiscarding(PassingCost),
    /// "pay {1} any number of times", or up to so many times.
    PayTimes(PassingCost, Option<u8>),
    Permission(Instruction<May>),
    Optional(Optional),
    /// "... and may ..."
    Further(Optional),
}

/// After "may".
#[derive(Clone, Debug)]
pub enum Optional {
    Do(Verbs),
    Have(Node<Have>),
    Prevent(Instruction<crate::syntax::instead::Lasting>),
}

/// After "may have".
#[derive(Clone, Debug)]
pub enum Have {
    Player {
        who: NounPhrase,
        verbs: Verbs,
        has_their: bool,
    },
    Objects(ObjectClause),
    /// "this creature's base power and toughness become 4/2"
    Rule(Instruction<crate::syntax::rule::Lasting>),
    /// "your life total become ..."
    LifeTotal(Instruction<Impersonal>),
}

pub type Verbs = Strung<Qualified<Action>>;

#[derive(Clone, Debug)]
pub enum Action {
    Verb(Instruction<Verb>),
    /// "sacrifice a creature or discard a card"
    Either(Instruction<Verb>, Node<Instruction<Verb>>),
    /// "put a +1/+1 counter on it or that creature gains flying"
    OrElse(Instruction<Verb>, ObjectClause),
    /// "... and the rest into your graveyard", which shares the "put" before it.
    AlsoPut(Instruction<PutSomewhere>),
}

/// `target player draws two cards and loses 2 life`, `each opponent may discard a card`
/// `an opponent of your choice draws a card`
pub fn player_clause(p: &mut Parser) -> Option<PlayerClause> {
    // The planar controller is the active player, so this is the usual order (CR 101.4).
    if p.source.types().is(CardType::Phenomenon) && p.at("starting with you , each player may") {
        p.skip(4);
    }
    // That asks each of them, not one of your choice.
    require(!p.at("any opponent|player may"))?;
    let (subject, inflected) = subject(p)?;
    if subject.is_choice() {
        p.eat("of your choice");
    }
    p.scope.inflected = inflected;
    let predicate =
        node!(p, |p| require(!subject.is_whole()).and_then(|()| predicate(p)).map(Number::One), |p| require(
            !subject.is_you() && !subject.is_choice()
        )
        .and_then(|()| several(p))
        .map(Number::Several));
    p.scope.inflected = false;
    Some(PlayerClause { subject, inflected, predicate: predicate? })
}

/// The players, and whether their verbs end in -s.
/// `you and target opponent each [draw]`, `each of those players [draws]`, `two target players [exchange]`
fn subject(p: &mut Parser) -> Option<(NounPhrase, bool)> {
    let is_plain = p.at("you|they") || p.at("those players shuffle");
    first!(
        p,
        |p| phrases(p, Sort::PLAYER, "and").filter(|_| p.eat("each")).map(|all| (all, false)),
        |p| p.after("each of", |p| known(p, Sort::PLAYER)).filter(|_| !p.at("'s")).map(|them| (them, true)),
        |p| phrase(p, Sort::PLAYER).map(|subject| (subject, !is_plain && !p.at("exchange")))
    )
}

/// `discard a card`, `may discard a card`, `discard a card unless they pay {1}`
fn several(p: &mut Parser) -> Option<Several> {
    let start = p.mark();
    let sacrifices_the_rest = p.ahead("sacrifices the rest");
    if p.ahead("unless|if") || p.at("faces|may copy|a") {
        return require(!sacrifices_the_rest).and_then(|()| predicate(p)).map(Several::InTurn);
    }
    if p.eat("may each?") {
        return Some(Several::May { optional: optional(p)?, has_who: p.comes("who") });
    }
    let verbs = verbs(p)?;
    let said = |words| has_said(p, &start, words);
    let spares_the_chosen = said("sacrifices all") && said("all other") && said("they control");
    let is_shared = said("chooses from") || said("greatest number") || said("they exiled") || spares_the_chosen;
    Some(Several::Verbs { verbs, is_shared, sacrifices_the_rest })
}

/// `draw a card`, `may draw a card and may discard a card`
/// `faces a villainous choice — You draw a card, or they discard a card`
pub fn predicate(p: &mut Parser) -> Option<Predicate> {
    if p.eat("faces a villainous choice —") {
        return Some(Predicate::VillainousChoice([chain(p)?, p.after(", or", chain)?]));
    }
    if !p.eat("may then?") {
        return verbs(p).map(Predicate::Verbs);
    }
    let first = p.node(|p| qualified(p, offer))?;
    let further = |p: &mut Parser| p.node(|p| p.after("may", optional).map(Offer::Further)).map(Qualified::plain);
    Some(Predicate::May(strung(p, first, |p| p.node(further))))
}

/// `pay any amount of life`, `pay {2}`, `play that card this turn`, `draw a card`
fn offer(p: &mut Parser) -> Option<Node<Offer>> {
    if let Some(repeated) = p.node(pay_times) {
        return Some(repeated);
    }
    if p.at("pay any amount") || p.at("pay one or more") {
        return p.node(|p| p.scoped(|scope| scope.inflected = false, either).map(Offer::PayAnyAmount));
    }
    if p.at("pay") && p.ahead("and discard") && p.comes("the discarded") {
        return p.node(|p| passing_cost(p).map(Offer::PayDiscarding));
    }
    if p.at("pay") {
        return p.node(|p| Some(Offer::Pay(passing_cost(p)?, where_x(p)?)));
    }
    // An X that nothing defines is the player's to choose, as in a cost (CR 107.3f).
    let sets_x = p.at("reveal|sacrifice|discard|exile|tap|remove x") && !p.comes("x is");
    node!(p, |p| instruction(p, permission::may).map(Offer::Permission), |p| optional(p).map(Offer::Optional), |p| {
        require(sets_x).and_then(|()| Some(Offer::Pay(passing_cost(p)?, WhereX::default())))
    })
}

/// `pay {2}{R} any number of times`, `pay {1} up to three times`, `pay any amount of {R}`
fn pay_times(p: &mut Parser) -> Option<Offer> {
    if p.at("pay any amount of {w}|{u}|{b}|{r}|{g}|{c}") {
        p.skip(4);
        return Some(Offer::PayTimes(passing_cost(p)?, None));
    }
    let cost = require(p.at("pay") && p.ahead("times")).and_then(|()| passing_cost(p))?;
    let most = if p.eat("any number of") { None } else { Some(p.after("up to", crate::syntax::amount::small_count)?) };
    p.expect("times").map(|()| Offer::PayTimes(cost, most))
}

/// `draw a card`, `have it fight target creature`
pub fn optional(p: &mut Parser) -> Option<Optional> {
    p.eat("choose to");
    p.scoped(
        |scope| (scope.inflected, scope.optional) = (false, true),
        |p| match p.peek() {
            "have" => p.after("have", have).map(Optional::Have),
            "prevent" => instruction(p, crate::syntax::instead::lasting).map(Optional::Prevent),
            _ => bare_verbs(p).map(Optional::Do),
        },
    )
}

/// `target player mill a card`, `it deal 2 damage to any target`
pub fn have(p: &mut Parser) -> Option<Node<Have>> {
    node!(
        p,
        |p| Some(Have::Player { who: listed(p, Sort::PLAYER)?, has_their: p.ahead("their"), verbs: bare_verbs(p)? }),
        |p| object_clause(p).map(Have::Objects),
        |p| require(p.ahead("base power|toughness"))
            .and_then(|()| instruction(p, crate::syntax::rule::lasting))
            .map(Have::Rule),
        |p| require(p.ahead("life total become"))
            .and_then(|()| instruction(p, action::impersonal))
            .map(Have::LifeTotal)
    )
}

/// `draw a card, then discard a card unless you pay {1}`
pub fn verbs(p: &mut Parser) -> Option<Verbs> {
    let first = p.node(|p| qualified(p, either))?;
    Some(strung(p, first, |p| p.node(|p| qualified(p, next_verb))))
}

/// Verbs that leave an "unless" or an "if" to the "may" before them.
/// `draw a card and gain 2 life [if you control a Wizard]`
fn bare_verbs(p: &mut Parser) -> Option<Verbs> {
    let first = p.node(|p| either(p).map(Qualified::plain))?;
    Some(strung(p, first, |p| p.node(|p| next_verb(p).map(Qualified::plain))))
}

/// `draw a card`, `sacrifice a creature or discard a card`
fn either(p: &mut Parser) -> Option<Action> {
    let first = instruction(p, verb)?;
    if p.at("or this|that")
        && let Some(clause) = p.after("or", object_clause)
    {
        return Some(Action::OrElse(first, clause));
    }
    // The options of a villainous choice are whole clauses.
    let or = if p.has_read("villainous choice") { "or" } else { ",? or" };
    Some(match p.after(or, |p| p.node(|p| instruction(p, verb))) {
        Some(second) => Action::Either(first, second),
        None => Action::Verb(first),
    })
}

/// `draw a card`, `the rest into your graveyard`
fn next_verb(p: &mut Parser) -> Option<Action> {
    first!(p, either, |p| instruction(p, movement::put_somewhere).map(Action::AlsoPut))
}

#[cfg(test)]
examples!("player_clause.rs":
    player_clause, subject, several, predicate, offer, pay_times, optional, have, verbs, bare_verbs, either, next_verb,
);
