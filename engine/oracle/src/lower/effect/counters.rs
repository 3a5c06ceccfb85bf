//! Moving and copying counters (CR 122.5).

use crate::lower::prelude::*;
use crate::lower::{reference, verb};
use crate::syntax::counters::{EitherKind, HowMany, Inherit, Shift};

pub fn shift(cx: &mut Context, tree: &Shift) -> Option<Effect> {
    let count = match &tree.how_many {
        HowMany::Exactly(count) => Some(amount(cx, count)?),
        HowMany::All | HowMany::AnyNumber | HowMany::OneOrMore => None,
    };
    let from = phrase(cx, &tree.from)?;
    if !from.is_one() {
        let (kind, from, to) = (tree.kind, from.listed()?, phrase(cx, &tree.onto).filter(Phrase::is_one)?.group);
        return match tree.how_many {
            HowMany::All => Some(Effect::MoveCounters { kind, amount: None, from, to }),
            HowMany::AnyNumber => Some(Effect::MoveSomeCounters { kind, from, to }),
            HowMany::Exactly(_) | HowMany::OneOrMore => None,
        };
    }
    let from = from.group;
    let to = phrase(cx, &tree.onto)?;
    let moved = |amount, to| Effect::MoveCounters { kind: tree.kind, amount, from: from.clone(), to };
    if !matches!(tree.how_many, HowMany::AnyNumber | HowMany::OneOrMore) {
        return to.is_one().then(|| moved(count, to.group));
    }
    let most = Amount::of(Value::Counters(tree.kind), from.clone());
    let is_required = matches!(tree.how_many, HowMany::OneOrMore);
    if is_required {
        require(to.is_one())?;
        // "If you do" asks whether any were moved, so the choice of their number stands apart.
        let least = Amount::Min(vec![Amount::ONE, most.clone()]);
        cx.beforehand(Effect::Name { who: Group::You, naming: NamedChoice::Number(least, most) })?;
        return Some(moved(Some(Amount::Chosen), to.group));
    }
    let some = |to| {
        sequence([
            Effect::Name { who: Group::You, naming: NamedChoice::Number(Amount::Is(0), most.clone()) },
            moved(Some(Amount::Chosen), to),
        ])
    };
    if to.is_one() {
        return Some(some(to.group));
    }
    let (variable, chosen) = cx.used_variable()?;
    let choose = Effect::Choose { who: Group::You, choice: Choice::new(Count::AnyNumber, to.listed()?) };
    Some(sequence([remember(variable, choose), for_each_of(chosen, some(Group::Member))]))
}

/// The counters of what has left the battlefield (CR 122.8).
pub fn inherit(cx: &mut Context, tree: &Inherit) -> Option<Effect> {
    let of = match &tree.whose {
        Some(whose) => reference::object_possessive(cx, whose)?,
        None => cx.it(Sort::PERMANENT)?.group,
    };
    require(matches!(of, Group::This | Group::Event(Role::Object)))?;
    let to = verb::whole(cx, &tree.on)?;
    Some(match tree.kind {
        Some(kind) => Effect::PutCounters { kind, amount: Amount::of(Value::Counters(Some(kind)), of), on: to.into() },
        None => Effect::CopyCounters { of, to },
    })
}

pub fn either_kind(cx: &mut Context, tree: &EitherKind) -> Option<Effect> {
    let on = phrase(cx, &tree.on).filter(Phrase::is_one)?.group;
    let put_one = |kind: &CounterKind| Effect::PutCounters { kind: *kind, amount: Amount::ONE, on: on.clone().into() };
    Some(Effect::OneOf { who: Group::You, options: tree.kinds.iter().map(put_one).collect() })
}
