//! Moving and copying counters (CR 122.5).

use super::prelude::*;
use super::{amount as amounts, reference, term, verb};

/// After "move": "a +1/+1 counter from this creature onto target creature".
pub fn shift(p: &mut Parser) -> Option<Effect> {
    let any_number = p.eat("any number of");
    let amount = if any_number || p.eat("all") { None } else { Some(amounts::article_or_number(p)?) };
    let kind = term::any_counter(p)?;
    let from = p.after("from", |p| phrase(p, Sort::PERMANENT)).filter(Phrase::is_one)?.group;
    let to = p.after("onto", |p| phrase(p, Sort::PERMANENT))?;
    let moved = |amount, to| Effect::MoveCounters { kind, amount, from: from.clone(), to };
    if !any_number {
        return Some(moved(amount, Some(to).filter(Phrase::is_one)?.group));
    }
    let most = Amount::of(Value::Counters(kind), from.clone());
    let some = |to| {
        sequence([
            Effect::Name { who: Group::You, naming: NamedChoice::Number(Amount::Is(0), most.clone()) },
            moved(Some(Amount::Chosen), to),
        ])
    };
    if to.is_one() {
        return Some(some(to.group));
    }
    let (variable, chosen) = p.used_variable()?;
    let choose = Effect::Choose { who: Group::You, choice: Choice::new(Count::AnyNumber, to.listed()?) };
    Some(sequence([remember(variable, choose), for_each_of(chosen, some(Group::Member))]))
}

/// After "put": "its counters on target creature", said of what has left the battlefield (CR 122.8).
pub fn inherit(p: &mut Parser) -> Option<Effect> {
    let of = if p.eat("those counters") {
        reference::it(p, Sort::PERMANENT)?.group
    } else {
        reference::object_possessive(p).filter(|_| p.eat("counters"))?
    };
    require(matches!(of, Group::This | Group::Event(Role::Object)))?;
    Some(Effect::CopyCounters { of, to: p.after("on", |p| verb::whole(p, Sort::PERMANENT))? })
}

/// After "put": "your choice of a flying counter or a lifelink counter on it".
pub fn either_kind(p: &mut Parser) -> Option<Effect> {
    let kinds = p.after("your choice of", kinds)?;
    let on = p.after("on", |p| phrase(p, Sort::PERMANENT)).filter(Phrase::is_one)?.group;
    let options = kinds
        .into_iter()
        .map(|kind| Effect::PutCounters { kind, amount: Amount::ONE, on: on.clone().into() })
        .collect();
    Some(Effect::OneOf { who: Group::You, options })
}

/// "a flying counter or a lifelink counter", "a reach, menace, or haste counter"
pub fn kinds(p: &mut Parser) -> Option<Vec<CounterKind>> {
    first!(p, |p| p.list("or", |p| p.after("a|an", term::counter)).filter(|kinds| kinds.len() > 1), |p| {
        let kind = |p: &mut Parser| {
            term::simple_keyword(p)
                .map(CounterKind::Keyword)
                .or_else(|| p.eat("+1/+1").then_some(CounterKind::PLUS_ONE))
        };
        p.after("a|an", |p| p.list("or", kind)).filter(|_| p.eat("counter"))
    })
}
