//! Moving and copying counters (CR 122.5).

use crate::syntax::amount::article_or_number;
use crate::syntax::prelude::*;
use crate::syntax::reference::{ObjectPossessive, object_possessive};
use crate::syntax::term;
use crate::syntax::verb::{self, Object};

/// "move a +1/+1 counter from this creature onto target creature"
#[derive(Clone, Debug)]
pub struct Shift {
    pub how_many: HowMany,
    pub kind: Option<CounterKind>,
    pub from: NounPhrase,
    pub onto: NounPhrase,
}

#[derive(Clone, Debug)]
pub enum HowMany {
    AnyNumber,
    OneOrMore,
    All,
    Exactly(Amount),
}

/// "put its counters on target creature"
#[derive(Clone, Debug)]
pub struct Inherit {
    /// With none, it is "those counters".
    pub whose: Option<ObjectPossessive>,
    /// With none, it is those of every kind.
    pub kind: Option<CounterKind>,
    pub on: Object,
}

/// "put your choice of a flying counter or a lifelink counter on it"
#[derive(Clone, Debug)]
pub struct EitherKind {
    pub kinds: Vec<CounterKind>,
    pub on: NounPhrase,
}

/// After "move".
/// `a +1/+1 counter from this creature onto target creature`, `all counters from it onto target creature`
pub fn shift(p: &mut Parser) -> Option<Shift> {
    let open =
        p.table(&[("any number of", HowMany::AnyNumber), ("one or more", HowMany::OneOrMore), ("all", HowMany::All)]);
    let how_many = open.or_else(|| article_or_number(p).map(HowMany::Exactly))?;
    let kind = term::any_counter(p)?;
    let from = p.after("from among?", |p| listed(p, Sort::PERMANENT))?;
    Some(Shift { how_many, kind, from, onto: p.after("onto", |p| phrase(p, Sort::PERMANENT))? })
}

/// After "put".
/// `its counters on target creature`, `those counters on target creature`
pub fn inherit(p: &mut Parser) -> Option<Inherit> {
    let whose = if p.eat("those") { None } else { Some(object_possessive(p)?) };
    let kind = term::any_counter(p).filter(|_| p.follows("counters"))?;
    Some(Inherit { whose, kind, on: p.after("on", |p| verb::whole(p, Sort::PERMANENT))? })
}

/// After "put".
/// `your choice of a flying counter or a lifelink counter on it`
pub fn either_kind(p: &mut Parser) -> Option<EitherKind> {
    Some(EitherKind { kinds: p.after("your choice of", kinds)?, on: p.after("on", |p| known(p, Sort::PERMANENT))? })
}

/// `a flying counter or a lifelink counter`, `a reach, menace, or haste counter`
pub fn kinds(p: &mut Parser) -> Option<Vec<CounterKind>> {
    let kind = |p: &mut Parser| {
        term::simple_keyword(p).map(CounterKind::Keyword).or_else(|| p.eat("+1/+1").then_some(CounterKind::PLUS_ONE))
    };
    if let Some(kinds) = p.after("a counter from among", |p| p.list("and", kind)) {
        return Some(kinds);
    }
    first!(p, |p| p.list("or", |p| p.after("a|an", term::counter)).filter(|kinds| kinds.len() > 1), |p| {
        p.after("a|an", |p| p.list("or", kind)).filter(|_| p.eat("counter"))
    })
}

#[cfg(test)]
examples!("counters.rs": shift, inherit, either_kind, kinds);
