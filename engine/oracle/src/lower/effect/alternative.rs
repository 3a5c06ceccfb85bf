//! A sentence that says what to do "instead" of the one before it.

use std::mem::discriminant;
use std::rc::Rc;

use crate::lower::branch::open_branch;
use crate::lower::clause::{only_if_paid, statement};
use crate::lower::instruction::where_x;
use crate::lower::prelude::*;
use crate::lower::sentence::with_x;
use crate::syntax::sentence::{Instead, WithX};

/// Both sentences as one effect. `last` is the first of them, which began at `before`. If that ended in a branch, only
/// the branch is replaced.
pub fn instead(
    cx: &mut Context,
    tree: &WithX<Instead>,
    last: Effect,
    before: &Mark,
    in_branch: bool,
) -> Option<Effect> {
    let start = cx.mark();
    let (notes, mut replaced) = split_notes(last);
    let lasts =
        if let Effect::Apply(_, duration) = tidy(replaced.clone(), &[]) { Some(Rc::new(duration)) } else { None };
    require(!tree.tree.is_for_hand)?;
    // "It deals twice that much damage instead": of the amount that is replaced.
    let amount = match tidy(replaced.clone(), &[]) {
        Effect::Damage { parts, .. } if parts.len() == 1 => Some(parts[0].0.clone()),
        Effect::Mill { amount, .. } | Effect::Draw { amount, .. } => Some(amount),
        _ => None,
    };
    cx.facts.extend(amount.map(Fact::Replaces));
    let ((condition, effect), x) = with_x(cx, tree, |cx, tree| alternative_of(cx, tree, lasts.clone()))?;
    require(x.is_none())?;
    cx.facts.retain(|fact| !matches!(fact, Fact::Replaces(_)));
    let mut borrowed = used_variables(cx.facts_since(&start).iter());
    borrowed.retain(|variable| (before.scope.variables..start.scope.variables).contains(&variable.0));
    let place = if in_branch {
        // "If you do, put a counter on it. If it's a Unicorn, put two on it instead."
        require(cx.targets.len() == start.targets && borrowed.is_empty())?;
        open_branch(&mut replaced)?
    } else {
        if cx.targets.len() > start.targets {
            let only_chooses = [&effect, &replaced].iter().all(|it| tidy(Effect::clone(it), &[]) == Effect::NOTHING);
            require(tree.tree.is_last || only_chooses)?;
            own_targets(cx, before, &start, &condition)?;
            if only_chooses {
                return either_target(cx, before).map(|()| Effect::NOTHING);
            }
        }
        // What the replaced instructions would have brought about is not there to refer to.
        require(borrowed.iter().all(|variable| notes.iter().any(|note| noted(note) == Some(*variable))))?;
        &mut replaced
    };
    require(replaces_whole(&effect, place) || tree.tree.leads && begin_alike(&effect, place))?;
    // Later words for what one of them did are for whichever is done.
    let shared = shared_result(&effect, place);
    cx.facts.extend(shared.map(Fact::Shared));
    if let Some(variable) = shared {
        *place = remember(variable, place.clone());
    }
    // Who declines "you may ... instead" is left with what it would have replaced.
    let is_offer = !tree.tree.leads && matches!(effect, Effect::May { .. });
    let effect = if is_offer { if_done(effect, Effect::NOTHING, place.clone()) } else { effect };
    *place = if_else(condition, effect, place.clone());
    Some(sequence(notes.into_iter().chain([replaced])))
}

/// When something else is done, and what. "It gets -4/-4 instead" `lasts` as long as what it replaces.
pub fn alternative_of(cx: &mut Context, tree: &Instead, lasts: Option<Rc<Duration>>) -> Option<(Condition, Effect)> {
    let before = cx.optional(&tree.if_before, condition)?;
    let effect =
        cx.scoped(|scope| scope.duration = scope.duration.take().or(lasts), |cx| statement(cx, &tree.statement))?;
    where_x(cx, &tree.where_x)?;
    let after = cx.optional(&tree.if_after, condition)?;
    Some((before.or(after)?, effect))
}

/// Each wording has its own targets (CR 601.2c).
fn own_targets(cx: &mut Context, before: &Mark, start: &Mark, condition: &Condition) -> Option<()> {
    let is_earlier_target = |index: usize| {
        index < start.mentions && cx.mentions.get(index).is_some_and(|it| matches!(it.group, Group::Target(_)))
    };
    let shares =
        cx.facts_since(start).iter().any(|fact| matches!(fact, Fact::Refers(index) if is_earlier_target(*index)));
    require(cx.source.is_spell() && !shares)?;
    only_if_paid(&mut cx.targets[before.targets..start.targets], &not(condition.clone()))?;
    only_if_paid(&mut cx.targets[start.targets..], condition)
}

/// "The chosen creature" is whichever of the two wordings' targets the spell has.
fn either_target(cx: &mut Context, before: &Mark) -> Option<()> {
    let first =
        u8::try_from(before.targets - cx.scope.first_target).ok().filter(|_| cx.targets.len() == before.targets + 2)?;
    let target = cx.recall(|it| it.group == Group::Target(first))?;
    let either = target.by(Group::Union(vec![Group::Target(first), Group::Target(first + 1)]));
    cx.facts.push(Fact::Paid("chosen", either.clone()));
    cx.mentions.push(either);
    Some(())
}

/// The notes that an effect opens with, and the rest of it.
fn split_notes(effect: Effect) -> (Vec<Effect>, Effect) {
    let Effect::Sequence(mut parts) = effect else { return (Vec::new(), effect) };
    let rest = parts.split_off(parts.iter().take_while(|part| noted(part).is_some()).count());
    (parts, sequence(rest))
}

fn noted(effect: &Effect) -> Option<Variable> {
    match effect {
        Effect::Remember(variable, inner) if matches!(**inner, Effect::Bind(_)) => Some(*variable),
        _ => None,
    }
}

/// The variable of the new instruction, if the old one brings about the same kind of thing.
fn shared_result(new: &Effect, old: &Effect) -> Option<Variable> {
    let (Effect::Remember(variable, new), Effect::Remember(_, old)) = (new, old) else { return None };
    let is_alike = match (&**new, &**old) {
        (Effect::Move { to: new, .. }, Effect::Move { to: old, .. }) => new == old,
        (Effect::Create { .. }, Effect::Create { .. }) | (Effect::Mill { .. }, Effect::Mill { .. }) => true,
        _ => false,
    };
    is_alike.then_some(*variable)
}

/// Whether the new sentence starts over from the first instruction of the old.
fn begin_alike(new: &Effect, old: &Effect) -> bool {
    let first = |effect: &Effect| match tidy(effect.clone(), &[]) {
        Effect::Sequence(parts) => parts.first().map(discriminant),
        _ => None,
    };
    first(new).is_some() && first(new) == first(old)
}

/// Whether an "instead" stands for the whole of a sentence, and not for one part of it.
fn replaces_whole(new: &Effect, old: &Effect) -> bool {
    let changes = |effect: &Effect| match effect {
        Effect::Apply(effects, _) => effects
            .iter()
            .flat_map(|effect| match effect {
                Continuous::Modify(_, changes) => changes.iter().map(|change| Some(discriminant(change))).collect(),
                _ => vec![None],
            })
            .collect(),
        _ => Vec::new(),
    };
    match (tidy(new.clone(), &[]), tidy(old.clone(), &[])) {
        (Effect::Sequence(new), Effect::Sequence(old)) => new.iter().map(discriminant).eq(old.iter().map(discriminant)),
        (Effect::May { effect: new, .. }, Effect::May { effect: old, .. }) => replaces_whole(&new, &old),
        (Effect::If { then: new, .. }, Effect::If { then: old, .. }) => replaces_whole(&new, &old),
        // "Exile that creature instead if ...": the same, without its condition.
        (new, Effect::If { then, otherwise, .. }) if new == *then && *otherwise == Effect::NOTHING => true,
        (_, Effect::Sequence(_) | Effect::If { .. } | Effect::May { .. }) => false,
        (Effect::Damage { parts: new, .. }, Effect::Damage { parts: old, .. }) => new.len() >= old.len(),
        (new @ Effect::Apply(..), old) => changes(&old).iter().all(|change| changes(&new).contains(change)),
        _ => true,
    }
}
