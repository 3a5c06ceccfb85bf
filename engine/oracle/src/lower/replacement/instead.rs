//! Replacement effects in general, and those that change where an object goes (CR 614).

use super::{prevention, would};
use crate::lower::prelude::*;
use crate::lower::{clause, keyword_action, movement, predicate, sentence, time};
use crate::syntax::instead::{Elsewhere, Lasting, Moves, Origin, Replacements, Replacing, Untargeted, ZoneChange};

/// A replacement effect, with the duration stated inside it.
pub fn replacements(cx: &mut Context, replacements: &Replacements) -> Option<predicate::Timed> {
    let (effects, duration) = cx.read(replacements, |cx, replacing| match replacing {
        Replacing::Damage(tree) => cx.read(tree, prevention::damage),
        Replacing::Moves(tree) => cx.aside(|cx| moves(cx, tree)).map(|(effect, duration)| (vec![effect], duration)),
        Replacing::Discarded(to) => Some((vec![cx.aside(|cx| discarded(cx, to))?], None)),
        Replacing::Would(tree) => {
            cx.aside(|cx| cx.read(tree, would::timed)).map(|(effect, until)| (vec![effect], until))
        }
        Replacing::NextTime(tree) => {
            let (effect, until) = cx.aside(|cx| cx.read(tree, would::timed)).filter(|_| !cx.scope.is_static)?;
            Some((vec![Replacement::NextTime(Box::new(effect))], until))
        }
    })?;
    Some((effects.into_iter().map(Continuous::Replace).collect(), duration))
}

/// One made by a resolution.
pub fn lasting(cx: &mut Context, lasting: &Lasting) -> Option<Effect> {
    let timed = replacements(cx, &lasting.replacements)?;
    predicate::applied(cx, &lasting.applied, vec![timed]).map(prevention::shield_for_each)
}

/// Instructions that are part of a replacement effect, and so have no targets.
pub fn without_targets(cx: &mut Context, lower: impl FnOnce(&mut Context) -> Option<Effect>) -> Option<Effect> {
    sentence::framed(cx, lower).filter(|clause| clause.targets.is_empty()).map(|clause| clause.effect)
}

/// The same, but any targets are those of the spell or ability that makes the replacement effect.
pub fn with_earlier_targets(cx: &mut Context, lower: impl Fn(&mut Context) -> Option<Effect>) -> Option<Effect> {
    cx.attempt(|cx| without_targets(cx, &lower)).or_else(|| {
        require(cx.scope.may_target && !cx.scope.is_static)?;
        let start = cx.mark();
        let effect = cx.scoped(|scope| scope.duration = None, &lower)?;
        Some(tidy(effect, &used_variables(cx.facts_since(&start).iter())))
    })
}

pub fn untargeted(cx: &mut Context, statement: &Untargeted) -> Option<Effect> {
    cx.read(statement, |cx, statement| without_targets(cx, |cx| clause::statement(cx, statement)))
}

fn discarded(cx: &mut Context, to: &syntax::movement::Destination) -> Option<Replacement> {
    let instead = movement::destination(cx, to, &Group::You)?;
    cx.facts.push(Fact::ThisIn(Zone::Hand));
    let what = narrowed(Group::This, vec![such_that(keyword_action::caused_by_opponent())]);
    let (from, to) = (Some(Zone::Hand), Some(Zone::Graveyard));
    Some(Replacement::Moves { what, from, to, instead, discarded: true, optional: false, then: None })
}

fn moves(cx: &mut Context, moves: &Moves) -> Option<(Replacement, Option<Duration>)> {
    let subject = phrase(cx, &moves.what)?;
    let is_permanent =
        matches!(subject.group, Group::Permanents(_)) || cx.scope.granted && subject.group == Group::This;
    let mut what = subject.matched()?;
    let (from, to) = match &moves.event {
        ZoneChange::Dies => (Some(Zone::Battlefield), Some(Zone::Graveyard)),
        ZoneChange::LeavesTheBattlefield => (Some(Zone::Battlefield), None),
        ZoneChange::PutIntoGraveyard { owner, from } => {
            what = narrowed(what, cx.optional(owner, possessive)?.map(Filter::OwnedBy).into_iter().collect());
            let from = match from {
                Origin::Anywhere => None,
                Origin::Battlefield => Some(Zone::Battlefield),
                Origin::Unstated => Some(is_permanent.then_some(Zone::Battlefield)?),
            };
            (from, Some(Zone::Graveyard))
        }
    };
    let stated = cx.optional(&moves.duration, time::duration)?;
    cx.optional(&moves.named, |cx, named| this(cx, named).filter(|()| what == Group::This))?;
    let (instead, counters) = elsewhere(cx, &moves.instead)?;
    // CR 603.12
    let reflexive = cx.optional(&moves.when_you_do, sentence::clause_while)?.map(|it| Effect::Reflexive(Arc::new(it)));
    let then = counters.or(cx.optional(&moves.also, untargeted)?).or(reflexive);
    // With no duration stated, one about a particular object lasts as long as that object.
    let is_particular = matches!(what, Group::Remembered(_) | Group::Target(_) | Group::This);
    let duration = stated.or((is_particular && to.is_none() && !cx.scope.is_static).then_some(Duration::Forever));
    Some((Replacement::Moves { what, from, to, instead, discarded: false, optional: moves.optional, then }, duration))
}

/// Where the object goes, and the effect that puts counters on it there.
fn elsewhere(cx: &mut Context, elsewhere: &Elsewhere) -> Option<(Destination, Option<Effect>)> {
    Some(match elsewhere {
        Elsewhere::Exile(counters) => {
            cx.facts.push(Fact::Gives(Link::Exiled));
            let put = |(kind, amount)| Effect::PutCounters { kind, amount, on: event_object().into() };
            let counters = cx.optional(counters, movement::with_counters)?;
            (Destination::Exile, counters.map(|counters| sequence(counters.into_iter().map(put))))
        }
        Elsewhere::Put(to) => (movement::destination(cx, to, &Group::You)?, None),
        Elsewhere::ShuffleIntoLibrary => (Destination::Library(LibraryPlace::Shuffled), None),
    })
}
