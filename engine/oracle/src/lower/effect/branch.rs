//! The places in an effect where a later sentence joins it: after "If you do", "Otherwise" and the like.

use std::mem::replace;

use crate::lower::prelude::*;

/// The last instruction of a sentence that is not a list.
pub fn innermost(effect: &Effect) -> &Effect {
    match effect {
        Effect::Sequence(parts) => parts.last().map_or(effect, innermost),
        Effect::WithX(_, inner) => innermost(inner),
        _ => effect,
    }
}

fn innermost_mut(effect: &mut Effect) -> Option<&mut Effect> {
    match effect {
        Effect::Sequence(parts) => innermost_mut(parts.last_mut()?),
        Effect::WithX(_, inner) => innermost_mut(inner),
        _ => Some(effect),
    }
}

/// The card that an instruction puts somewhere or casts.
pub fn card_put(effect: &Effect) -> Option<&Group> {
    match innermost(effect) {
        Effect::Remember(_, inner) | Effect::May { effect: inner, .. } => card_put(inner),
        Effect::Move { what: Selection::All(card), .. } | Effect::Cast { what: Selection::All(card), .. } => Some(card),
        _ => None,
    }
}

pub fn puts_onto_battlefield(branch: &Effect, card: &Group) -> bool {
    branch.any(&|it| matches!(it, Effect::Move { what: Selection::All(what), to: Destination::Battlefield(_), .. } if what == card))
}

/// The card that a sentence lets a player put somewhere or cast, on a condition.
pub fn offered_card(sentence: &Effect) -> Option<&Group> {
    let Effect::If { then, otherwise, .. } = innermost(sentence) else { return None };
    let is_offer = matches!(tidy((**then).clone(), &[]), Effect::May { .. } | Effect::Cast { .. });
    card_put(then).filter(|_| is_offer && **otherwise == Effect::NOTHING)
}

/// Makes an effect depend on whether the last instruction was done.
pub fn depend(before: &mut Effect, done: bool, effect: Effect) -> Option<()> {
    match innermost_mut(before)? {
        Effect::IfDone { then, .. } if done && **then == Effect::NOTHING => **then = effect,
        Effect::IfDone { otherwise, .. } if !done && **otherwise == Effect::NOTHING => **otherwise = effect,
        // "Otherwise, you may pay {X}. When you do, ..."
        Effect::If { then, otherwise, .. }
            if matches!(**otherwise, Effect::Pay { .. })
                && !then.any(&|it| matches!(it, Effect::Pay { .. } | Effect::May { .. })) =>
        {
            depend(otherwise, done, effect)?;
        }
        Effect::If { then, otherwise, .. } | Effect::IfDone { then, otherwise, .. } => {
            require(**otherwise == Effect::NOTHING)?;
            depend(then, done, effect)?;
        }
        // CR 118.12: it asks whether the offer was taken up, whatever comes of that.
        last if is_plain_offer(last) => on_attempt(last, done, effect),
        last => {
            require(!last.any(&|part| {
                matches!(
                    part,
                    Effect::ForEach(Group::Opponents | Group::OpponentsOf(_) | Group::Players(_) | Group::Among(..), _)
                        | Effect::Delayed { .. }
                        | Effect::Reflexive(_)
                )
            }))?;
            // Whether a permission is used is not known when it is given.
            let permits =
                |effects: &[Continuous]| effects.iter().any(|effect| !matches!(effect, Continuous::Modify(..)));
            require(!last.any(&|part| matches!(part, Effect::Apply(effects, _) if permits(effects))))?;
            on_attempt(last, done, effect);
        }
    }
    Some(())
}

fn on_attempt(last: &mut Effect, done: bool, effect: Effect) {
    let attempt = replace(last, Effect::NOTHING);
    *last = if done { if_done(attempt, effect, Effect::NOTHING) } else { if_done(attempt, Effect::NOTHING, effect) };
}

/// Whether it is one player's "may", and leaves nothing for them to use or not later.
fn is_plain_offer(last: &Effect) -> bool {
    let is_for_later = |it: &Continuous| {
        matches!(
            it,
            Continuous::Replace(_) | Continuous::Rule(Rule::MayPlay(_) | Rule::OtherCost(_) | Rule::Flash { .. })
        )
    };
    matches!(last, Effect::May { who: Group::You | Group::ControllerOf(_), .. })
        && !last.any(&|part| matches!(part, Effect::Apply(effects, _) if effects.iter().any(is_for_later)))
}

/// The branch that the last sentence ended in.
pub fn open_branch(effect: &mut Effect) -> Option<&mut Effect> {
    match innermost_mut(effect)? {
        Effect::If { then, otherwise, .. } | Effect::IfDone { then, otherwise, .. } => {
            Some(if **otherwise == Effect::NOTHING { then } else { otherwise })
        }
        _ => None,
    }
}

/// Where an "Otherwise" goes.
pub fn open_else(effect: &mut Effect) -> Option<&mut Effect> {
    match innermost_mut(effect)? {
        Effect::If { otherwise, .. } | Effect::IfDone { otherwise, .. } if **otherwise == Effect::NOTHING => {
            Some(otherwise)
        }
        _ => None,
    }
}
