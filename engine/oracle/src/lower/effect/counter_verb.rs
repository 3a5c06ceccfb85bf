//! Verbs that put counters on, take them off or double them (CR 122).

use crate::lower::counters;
use crate::lower::instruction::where_x;
use crate::lower::predicate::about_each;
use crate::lower::prelude::*;
use crate::lower::verb::{divided_among, multiplied, whole, yours_to_choose};
use crate::syntax::counter_verb::{CounterVerb, Counters, PutCounters};
use crate::syntax::verb::Object;

pub fn verb(cx: &mut Context, verb: &CounterVerb, who: &Group) -> Option<Effect> {
    let is_yours = *who == Group::You;
    cx.read(verb, |cx, verb| match verb {
        Counters::Put(parts) => {
            cx.each(parts, |cx, part| cx.read(part, |cx, part| put_on(cx, part, who))).map(simultaneous)
        }
        Counters::Inherit(tree) => put_by(who, counters::inherit(cx, tree)?),
        Counters::EitherKind(tree) => put_by(who, counters::either_kind(cx, tree)?),
        Counters::Get(count, kind, multiplier) => {
            let count = amount(cx, count)?;
            Some(Effect::PutCounters {
                kind: *kind,
                amount: multiplied(cx, multiplier, count)?,
                on: who.clone().into(),
            })
        }
        Counters::SoManyOfEither(count, kinds, on) => {
            let (count, object) = (amount(cx, count).filter(|_| is_yours)?, phrase(cx, &on.phrase)?);
            let on = yours_to_choose(cx, object, &on.ending, who)?;
            let put = |kind: &CounterKind| Effect::PutCounters { kind: *kind, amount: count.clone(), on: on.clone() };
            Some(Effect::OneOf { who: Group::You, options: kinds.iter().map(put).collect() })
        }
        Counters::SameKinds(on) => {
            crate::lower::amount::event_amount(cx).filter(|_| is_yours)?;
            known(cx, on).map(Effect::PutSameKinds)
        }
        Counters::DistributeUpTo(most, kind, among) => {
            let total = Amount::UpTo(Box::new(amount(cx, most).filter(|_| is_yours)?));
            Some(Effect::PutCounters {
                kind: *kind,
                amount: Amount::Share,
                on: divided_among(cx, among, total)?.into(),
            })
        }
        Counters::LoseAll => Some(Effect::RemoveAnyCounters { amount: None, from: who.clone() }),
        Counters::LoseAllOf(kind) => {
            let amount = Amount::of(Value::Counters(Some(*kind)), Group::Recipient);
            Some(Effect::RemoveCounters { kind: *kind, amount, from: who.clone().into() })
        }
        Counters::Remove { count, kind, from } => {
            let count = cx.optional(count, amount)?;
            remove(cx, count, *kind, from, who)
        }
        Counters::RemoveThem => {
            let counted = cx.latest(|fact| if let Fact::Compared(it, _) = fact { Some(it.clone()) } else { None })?;
            let Amount::Total(Value::Counters(Some(kind)), holder) = &counted else { return None };
            Some(Effect::RemoveCounters { kind: *kind, from: Group::clone(holder).into(), amount: counted.clone() })
        }
        Counters::RemoveAnyNumber(kind, from) => {
            Some(Effect::RemoveSomeCounters { kind: *kind, from: listed(cx, from).filter(|_| is_yours)? })
        }
        Counters::RemoveUpToAmong(most, kind, from) => {
            let most = amount(cx, most).filter(|_| is_yours)?;
            Some(Effect::RemoveCountersUpTo { kind: *kind, most, from: listed(cx, from)? })
        }
        Counters::RemoveOfThatKind(from) => {
            require(is_yours && cx.known().any(|fact| matches!(fact, Fact::KindOfCounter)))?;
            listed(cx, from).map(Effect::RemoveChosenCounter)
        }
        Counters::RemoveUpTo(most, from) => {
            require(is_yours)?;
            let (most, from) = (amount(cx, most)?, known(cx, from)?);
            cx.beforehand(Effect::Name { who: Group::You, naming: NamedChoice::Number(Amount::Is(0), most) })?;
            Some(Effect::RemoveAnyCounters { amount: Some(Amount::Chosen), from })
        }
        // CR 608.2d
        Counters::Distribute { total, kind, among } if among.is_choice() => {
            let total = amount(cx, total).filter(|_| is_yours)?;
            // "Three counters among one, two, or three creatures" is no limit.
            let is_free = |how: &How| match how {
                How::Some(Count::Between(1, most)) => total == Amount::Is(i32::from(*most)),
                _ => *how == How::Some(Count::AnyNumber),
            };
            let among = phrase(cx, among).filter(|it| is_free(&it.how) && it.together.is_none())?;
            cx.facts.push(Fact::Produces(Mention::lost(Sort::PERMANENT)));
            let put = Effect::PutCounters { kind: *kind, amount: Amount::Share, on: among.group.clone().into() };
            Some(Effect::Divide { who: Group::You, total, among: among.group, effect: Box::new(put) })
        }
        Counters::RemoveUpToOf(most, kind, from) => {
            let (most, from) = (amount(cx, most).filter(|_| is_yours)?, known(cx, from)?);
            cx.beforehand(Effect::Name { who: Group::You, naming: NamedChoice::Number(Amount::Is(0), most) })?;
            Some(Effect::RemoveCounters { kind: *kind, amount: Amount::Chosen, from: from.into() })
        }
        Counters::PutUpTo { most, kind, on } => {
            let (most, on) = (amount(cx, most).filter(|_| is_yours)?, known(cx, on)?);
            cx.beforehand(Effect::Name { who: Group::You, naming: NamedChoice::Number(Amount::Is(0), most) })?;
            Some(Effect::PutCounters { kind: *kind, amount: Amount::Chosen, on: on.into() })
        }
        Counters::Distribute { total, kind, among } => {
            let total = amount(cx, total).filter(|_| is_yours)?;
            let on = divided_among(cx, among, total)?.into();
            Some(Effect::PutCounters { kind: *kind, amount: Amount::Share, on })
        }
        // CR 701.10e
        Counters::Double(kind, on) => {
            let on = whole(cx, on).filter(|_| is_yours)?.into();
            let amount = Amount::of(Value::Counters(Some(*kind)), Group::Recipient);
            Some(Effect::PutCounters { kind: *kind, amount, on })
        }
        Counters::DoubleEachKind(on) => {
            Some(Effect::CopyCounters { of: Group::Recipient, to: whole(cx, on).filter(|_| is_yours)? })
        }
    })
}

fn put_on(cx: &mut Context, tree: &PutCounters, who: &Group) -> Option<Effect> {
    let counters = cx.each(&tree.counters, |cx, (count, kind)| Some((amount(cx, count)?, *kind)))?;
    let base = cx.optional(&tree.equal_to, amount)?.unwrap_or(Amount::ONE);
    let object = phrase(cx, &tree.on.phrase)?;
    let factor = about_each(cx, &object, &tree.multiplier, |cx, multiplier| multiplied(cx, multiplier, base))?;
    about_each(cx, &object, &tree.where_x, where_x)?;
    let on = yours_to_choose(cx, object, &tree.on.ending, who)?;
    require(counters.len() == 1 || matches!(on, Selection::All(_)))?;
    let put = |(count, kind)| Effect::PutCounters { kind, amount: times(count, factor.clone()), on: on.clone() };
    put_by(who, simultaneous(counters.into_iter().map(put)))
}

/// Counters are put by the actor, or else by you, so any other subject is made the actor.
fn put_by(who: &Group, effect: Effect) -> Option<Effect> {
    if matches!(who, Group::You | Group::Actor) {
        return Some(effect);
    }
    // Both would come to mean that player.
    require(!effect.mentions(&Group::Actor) && (*who == Group::Member || !effect.mentions(&Group::Member)))?;
    Some(Effect::InTurn { who: who.clone(), order: PlayerOrder::FromActivePlayer, effect: Box::new(effect) })
}

fn remove(
    cx: &mut Context,
    count: Option<Amount>,
    kind: Option<CounterKind>,
    from: &Object,
    who: &Group,
) -> Option<Effect> {
    let object = phrase(cx, &from.phrase)?;
    let Some(kind) = kind else {
        let from = object.listed().filter(|_| *who == Group::You)?;
        return Some(Effect::RemoveAnyCounters { amount: count, from });
    };
    let holder = if object.is_one() { object.group.clone() } else { Group::Recipient };
    let amount = count.unwrap_or_else(|| Amount::of(Value::Counters(Some(kind)), holder));
    Some(Effect::RemoveCounters { kind, amount, from: yours_to_choose(cx, object, &from.ending, who)? })
}
