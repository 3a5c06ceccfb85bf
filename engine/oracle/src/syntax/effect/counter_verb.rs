//! Verbs that put counters on, take them off or double them (CR 122).

use crate::syntax::amount::{self as amounts, ForEach};
use crate::syntax::counters::{self, EitherKind, Inherit};
use crate::syntax::instruction::{WhereX, where_x};
use crate::syntax::predicate::{AboutEach, about_each};
use crate::syntax::prelude::*;
use crate::syntax::verb::{Multiplier, Object, multiplier, whole};
use crate::syntax::{mana, term};

pub type CounterVerb = Node<Counters>;

#[derive(Clone, Debug)]
pub enum Counters {
    Put(Vec<Node<PutCounters>>),
    /// "put its counters on ..."
    Inherit(Inherit),
    /// "put your choice of ..."
    EitherKind(EitherKind),
    /// "that many +1/+1 counters or charge counters on ..."
    SoManyOfEither(Amount, Vec<CounterKind>, Object),
    /// "one of each of those kinds of counters on ..."
    SameKinds(NounPhrase),
    /// What a player gets: "{E}{E}", "a poison counter".
    Get(Amount, CounterKind, Multiplier),
    LoseAll,
    /// "lose all poison counters"
    LoseAllOf(CounterKind),
    /// With no count it is all of them, and with no kind they are of any kind.
    Remove {
        count: Option<Amount>,
        kind: Option<CounterKind>,
        from: Object,
    },
    RemoveUpTo(Amount, NounPhrase),
    RemoveUpToOf(Amount, CounterKind, NounPhrase),
    /// "put up to X ... counters on it"
    PutUpTo {
        most: Amount,
        kind: CounterKind,
        on: NounPhrase,
    },
    /// "remove up to three stun counters from among ..."
    RemoveUpToAmong(Amount, Option<CounterKind>, NounPhrase),
    /// "remove one from it", "remove a counter of that kind from it"
    RemoveOfThatKind(NounPhrase),
    /// "remove any number of counters from among ..."
    RemoveAnyNumber(Option<CounterKind>, NounPhrase),
    /// "remove them", of the counters that a condition has counted.
    RemoveThem,
    Distribute {
        total: Amount,
        kind: CounterKind,
        among: NounPhrase,
    },
    /// "distribute up to that many counters among ..."
    DistributeUpTo(Amount, CounterKind, NounPhrase),
    Double(CounterKind, Object),
    DoubleEachKind(Object),
}

#[derive(Clone, Debug)]
pub struct PutCounters {
    pub counters: Vec<(Amount, CounterKind)>,
    /// An "equal to ..." that stands before the "on".
    pub equal_to: Option<Amount>,
    pub on: Object,
    pub multiplier: AboutEach<Multiplier>,
    pub where_x: AboutEach<WhereX>,
}

/// After one of these verbs, here "put".
/// `a +1/+1 counter on it and a charge counter on target artifact`
pub fn verb(p: &mut Parser, stem: &str) -> Option<CounterVerb> {
    match stem {
        "put" => node!(
            p,
            |p| p.list("and", |p| p.node(put)).map(Counters::Put),
            |p| {
                let (count, kinds) = (number(p)?, p.list("or", term::counter).filter(|kinds| kinds.len() > 1)?);
                Some(Counters::SoManyOfEither(count, kinds, p.after("on", |p| whole(p, Sort::PERMANENT))?))
            },
            |p| p
                .after("one of each of those kinds of counters on", |p| known(p, Sort::PERMANENT))
                .map(Counters::SameKinds),
            |p| counters::inherit(p).map(Counters::Inherit),
            put_up_to,
            |p| counters::either_kind(p).map(Counters::EitherKind)
        ),
        "get" => p.node(get),
        "lose" => p.node(|p| Some(p.after("all", term::any_counter)?.map_or(Counters::LoseAll, Counters::LoseAllOf))),
        "remove" => p.node(remove),
        "distribute" => p.node(distribute),
        "double" => p.node(double),
        _ => None,
    }
}

/// `two +1/+1 counters on target creature`, `a +1/+1 counter and a flying counter on it`
/// `a number of +1/+1 counters on it equal to its power`, `X charge counters on it, where X is its power`
fn put(p: &mut Parser) -> Option<PutCounters> {
    let is_a_number_of = p.eat("a number of");
    let counters = p.list("and", |p| {
        let count = if is_a_number_of || p.eat("another") { Amount::ONE } else { amounts::article_or_number(p)? };
        p.eat("additional");
        Some((count, term::counter(p)?))
    })?;
    let equal_to = if is_a_number_of { p.after("equal to", amount) } else { None };
    let on = p.after("on", |p| objects(p, Sort::MOVABLE))?;
    let multiplier = about_each(p, |p| match equal_to {
        Some(_) => Some(Multiplier::ForEach(ForEach::default())),
        None => multiplier(p, is_a_number_of),
    })?;
    let where_x = about_each(p, where_x)?;
    Some(PutCounters { counters, equal_to, on: Object::ended(p, on), multiplier, where_x })
}

/// `up to X charge counters on this artifact`
fn put_up_to(p: &mut Parser) -> Option<Counters> {
    let (most, kind) = (p.after("up to", number)?, term::counter(p)?);
    let on = p.after("on", |p| known(p, Sort::PERMANENT))?;
    Some(Counters::PutUpTo { most, kind, on })
}

/// `{E}{E}`, `a poison counter`, `a number of rad counters equal to its power`
fn get(p: &mut Parser) -> Option<Counters> {
    if let Some(tickets) = p.attempt(super::sticker::tickets) {
        return Some(Counters::Get(tickets, CounterKind::ticket(), Multiplier::ForEach(ForEach::default())));
    }
    if let Some(energy) = p.attempt(mana::energy) {
        return Some(Counters::Get(energy, CounterKind::Energy, Multiplier::ForEach(ForEach::default())));
    }
    let is_a_number_of = p.eat("a number of");
    let count = if is_a_number_of { Amount::ONE } else { amounts::article_or_number(p)? };
    p.eat("additional");
    Some(Counters::Get(count, term::counter(p)?, multiplier(p, is_a_number_of)?))
}

/// `a +1/+1 counter from it`, `all charge counters from this artifact`, `up to three counters from target permanent`
fn remove(p: &mut Parser) -> Option<Counters> {
    if p.eat("them all?") || p.eat("all of them from it") {
        return Some(Counters::RemoveThem);
    }
    if let Some(kind) = p.after("any number of", term::any_counter) {
        return Some(Counters::RemoveAnyNumber(kind, p.after("from among?", |p| listed(p, Sort::PERMANENT))?));
    }
    if p.has_read("counter of that kind") && p.eat("one from") || p.eat("a counter of that kind from") {
        return listed(p, Sort::DAMAGEABLE).map(Counters::RemoveOfThatKind);
    }
    if let Some(most) = p.after("up to", number) {
        if let Some(kind) = p.attempt(|p| term::counter(p).filter(|_| !p.at("from among"))) {
            return Some(Counters::RemoveUpToOf(most, kind, p.after("from", |p| known(p, Sort::PERMANENT))?));
        }
        if let Some(kind) = p.attempt(|p| term::any_counter(p).filter(|_| p.eat("from among"))) {
            return Some(Counters::RemoveUpToAmong(most, kind, listed(p, Sort::PERMANENT)?));
        }
        return Some(Counters::RemoveUpTo(most, p.after("counters from", |p| known(p, Sort::DAMAGEABLE))?));
    }
    let count = if p.eat("all") { None } else { Some(amounts::article_or_number(p)?) };
    let kind = term::any_counter(p)?;
    let from = p.after("from", |p| {
        if p.ahead("and each") { objects(p, Sort::MOVABLE) } else { phrase(p, Sort::MOVABLE.or(Sort::PLAYER)) }
    })?;
    let from = Object::ended(p, from);
    Some(Counters::Remove { count: count.map(|count| amounts::for_each(p).of(count)), kind, from })
}

/// `three +1/+1 counters among one, two, or three target creatures`
fn distribute(p: &mut Parser) -> Option<Counters> {
    let (is_up_to, total, kind) = (p.eat("up to"), number(p)?, term::counter(p)?);
    if is_up_to {
        return Some(Counters::DistributeUpTo(total, kind, p.after("among", |p| known(p, Sort::PERMANENT))?));
    }
    Some(Counters::Distribute { total, kind, among: p.after("among", |p| phrase(p, Sort::PERMANENT))? })
}

/// `the number of +1/+1 counters on it`, `the number of each kind of counter on target permanent`
fn double(p: &mut Parser) -> Option<Counters> {
    p.expect("the number of")?;
    let on = |p: &mut Parser| p.after("on", |p| whole(p, Sort::PERMANENT));
    if p.eat("each kind of counter") {
        return on(p).map(Counters::DoubleEachKind);
    }
    Some(Counters::Double(term::counter(p)?, on(p)?))
}

#[cfg(test)]
examples!("counter_verb.rs": put_up_to, verb = |p| verb(p, "put"), put, get, remove, distribute, double);
