//! Continuous effects on a subject, and how long those that a resolution makes last.

use crate::lower::amount::boost;
use crate::lower::phrase::union;
use crate::lower::prelude::*;
use crate::lower::{combat, modification, noun, prohibition, time};
use crate::syntax::predicate::{
    AboutEach, Applied, Apply, Ending, NthSpell, Predicate, Predicates, Says, Subject, SubjectKind,
};

/// A continuous effect, with the duration stated right after it.
pub type Timed = (Vec<Continuous>, Option<Duration>);

pub fn subject(cx: &mut Context, tree: &Subject) -> Option<Phrase> {
    cx.read(&tree.0, |cx, kind| {
        let subject = match kind {
            SubjectKind::Commanders(each) | SubjectKind::Any(each) => Phrase { how: How::Each, ..phrase(cx, each)? },
            SubjectKind::Several(parts) => union(cx.each(parts, phrase)?, true)?,
            SubjectKind::One(one) => phrase(cx, one)?,
            SubjectKind::Excepting(spared, all) => {
                let (spared, all) = (cx.aside(|cx| listed(cx, spared))?, phrase(cx, all).filter(Phrase::is_whole)?);
                Phrase { group: narrowed(all.group.clone(), vec![other_than(spared)]), ..all }
            }
            SubjectKind::NthSpell(spell) => nth_spell(cx, spell)?,
        };
        (subject.how == How::Known || subject.is_whole()).then_some(subject)
    })
}

pub fn nth_spell(cx: &mut Context, tree: &NthSpell) -> Option<Phrase> {
    let spells = noun::description(cx, &tree.spells)?;
    require(filters_of(&spells.group).contains(&Filter::ControlledBy(Group::You)))?;
    let before = narrowed(spells.group.clone(), vec![other_than(Group::Candidate)]);
    let count = Amount::TimesThisTurn(Box::new(Trigger::Casts { who: Group::You, spell: before }));
    let is_nth = Condition::Compare(count, Comparison::Equal, Amount::Is(i32::from(tree.nth) - 1));
    let is_nth = if tree.in_your_turns { time::on_your_turn(is_nth) } else { is_nth };
    Some(Phrase {
        how: How::Each,
        group: narrowed(spells.group, vec![such_that(is_nth)]),
        ..Phrase::of(spells.mention)
    })
}

pub fn predicates(cx: &mut Context, tree: &Predicates, subject: &Phrase) -> Option<Vec<Timed>> {
    let group = subject.clone().listed()?;
    cx.each(&tree.0, |cx, node| cx.read(node, |cx, tree| predicate(cx, tree, subject, &group)))
}

fn predicate(cx: &mut Context, tree: &Predicate, subject: &Phrase, group: &Group) -> Option<Timed> {
    let rules = |rules: Vec<Rule>| rules.into_iter().map(Continuous::Rule).collect();
    let mut effects: Vec<Continuous> = cx.read(&tree.says, |cx, says| match says {
        Says::Modification(tree) => {
            Some(vec![Continuous::Modify(group.clone(), modification::modification(cx, tree, subject)?)])
        }
        Says::Rule(tree) => prohibition::of_object(cx, tree, group).map(rules),
        Says::Combat(tree) => cx.opposite(group, |cx| combat::combat(cx, tree, group)).map(rules),
    })?;
    let duration = cx.optional(&tree.duration, |cx, duration| duration_for(cx, duration, subject))?;
    match (&tree.ending, effects.last_mut()?) {
        // Only the words of goading go without "if able": "attacks a player other than you".
        (None, Continuous::Rule(Rule::MustAttack { whom, .. })) => {
            require(matches!(whom, Some(Group::Players(others)) if !others.is_empty()))?;
        }
        (None | Some(Ending::IfAble | Ending::AsThough), _) => {}
        (Some(Ending::ExceptBy(blockers)), last) => *last = Continuous::Rule(combat::except_by(cx, blockers, group)?),
        (Some(Ending::ForEach(count, more)), last) => {
            let Continuous::Modify(_, changes) = last else { return None };
            let Some(Change::Boost(power, toughness)) = changes.pop() else { return None };
            changes.push(boost_for_each(cx, (power, toughness), count, subject)?);
            if let Some((more, count)) = more {
                let more = boost(cx, more)?;
                changes.push(boost_for_each(cx, more, count, subject)?);
            }
        }
    }
    Some((effects, duration))
}

fn boost_for_each(
    cx: &mut Context,
    (power, toughness): (Amount, Amount),
    count: &AboutEach<syntax::amount::Amount>,
    subject: &Phrase,
) -> Option<Change> {
    let count = about_each(cx, subject, count, amount)?;
    Some(Change::Boost(times(power, count.clone()), times(toughness, count)))
}

/// In "for as long as this Equipment remains attached to it", "it" is the subject.
fn duration_for(cx: &mut Context, tree: &syntax::time::Duration, subject: &Phrase) -> Option<Duration> {
    let duration = |cx: &mut Context| time::duration(cx, tree);
    if subject.is_one() { cx.about(subject.mention.clone(), duration) } else { duration(cx) }
}

/// Lowers a phrase in which "it" is each member of the subject in turn.
pub fn about_each<T, U>(
    cx: &mut Context,
    subject: &Phrase,
    about: &AboutEach<T>,
    lower: impl FnOnce(&mut Context, &T) -> Option<U>,
) -> Option<U> {
    let each = if subject.is_one() {
        subject.mention.clone()
    } else {
        Mention { plural: about.is_plural, ..subject.mention.by(Group::Recipient) }
    };
    cx.about(each, |cx| lower(cx, &about.tree))
}

pub fn goaded(group: &Group) -> Vec<Continuous> {
    combat::goaded(group).into_iter().map(Continuous::Rule).collect()
}

/// Puts changes to the same group together, so that they are one effect through the layers (CR 613.6).
pub fn merged(effects: impl IntoIterator<Item = Continuous>) -> Vec<Continuous> {
    let mut merged: Vec<Continuous> = Vec::new();
    for effect in effects {
        match (merged.last_mut(), effect) {
            (Some(Continuous::Modify(group, changes)), Continuous::Modify(same, more)) if *group == same => {
                changes.extend(more)
            }
            (_, effect) => merged.push(effect),
        }
    }
    // "loses all other abilities" spares those that the same effect gives.
    for effect in &mut merged {
        if let Continuous::Modify(_, changes) = effect
            && let Some(at) = changes.iter().position(|it| *it == Change::LoseAllAbilities)
        {
            let first_gain = changes.iter().position(|it| matches!(it, Change::Gain(_))).unwrap_or(at);
            changes[first_gain.min(at)..=at].rotate_right(1);
        }
    }
    merged
}

/// Makes continuous effects by a resolution. One with no duration of its own shares the next one's, or the sentence's.
pub fn applied(cx: &mut Context, tree: &Applied, parts: Vec<Timed>) -> Option<Effect> {
    let mut steps: Vec<(Vec<Continuous>, Duration)> = Vec::new();
    let mut waiting = Vec::new();
    let count = parts.len();
    for (index, (effects, duration)) in parts.into_iter().enumerate() {
        waiting.extend(effects);
        let duration = match duration {
            None if index + 1 == count => unstated(cx, tree, &waiting)?,
            None => continue,
            Some(duration) => duration,
        };
        match steps.last_mut().filter(|(_, last)| *last == duration) {
            Some((effects, _)) => effects.append(&mut waiting),
            None => steps.push((std::mem::take(&mut waiting), duration)),
        }
    }
    Some(sequence(steps.into_iter().map(|(effects, duration)| Effect::Apply(merged(effects), duration))))
}

fn unstated(cx: &mut Context, tree: &Applied, effects: &[Continuous]) -> Option<Duration> {
    if let Some(duration) = cx.scope.duration.clone() {
        cx.facts.push(Fact::UsesDuration);
        return Some(Duration::clone(&duration));
    }
    // No card leaves a boost's end unsaid, so the one after the next subject's effects is its end too.
    let is_boost =
        |effect: &Continuous| matches!(effect, Continuous::Modify(_, it) if matches!(it[..], [Change::Boost(..)]));
    if tree.is_joined_to_timed && effects.iter().any(is_boost) {
        return Some(Duration::EndOfTurn);
    }
    // CR 611.2a: it lasts for ever, unless a duration further on may be meant for it too.
    let may_last = |effect: &Continuous| {
        matches!(
            effect,
            Continuous::Modify(..)
                | Continuous::Rule(Rule::CantBeCountered(Group::Event(_) | Group::Target(_)))
                | Continuous::Rule(Rule::CantActivate { source: Group::Target(_), .. })
        )
    };
    (!tree.duration_follows && effects.iter().all(may_last)).then_some(Duration::Forever)
}

/// One continuous effect and its duration.
pub fn apply(cx: &mut Context, tree: &Apply, effects: Vec<Continuous>) -> Option<Effect> {
    let duration = cx.optional(&tree.duration, time::duration)?;
    applied(cx, &tree.applied, vec![(effects, duration)])
}
