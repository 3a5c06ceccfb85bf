//! Delayed and reflexive triggered abilities (CR 603.7, 603.12).

use crate::lower::prelude::*;
use crate::lower::{event, sentence, time};
use crate::syntax::delayed::{LaterEvent, LaterSentences, Opening, Postponed, Timing};

/// Whether a handle is lost to an ability that triggers later.
fn is_fleeting(group: &Group, keeps_targets: bool) -> bool {
    match group {
        Group::Target(_) => !keeps_targets,
        Group::This | Group::You | Group::Remembered(_) | Group::ChosenPlayer | Group::ExiledWithThis => false,
        // Control may have changed by then.
        Group::ControllerOf(inner) if matches!(**inner, Group::Target(_)) => true,
        Group::Among(inner, _) | Group::ControllerOf(inner) | Group::OwnerOf(inner) => {
            is_fleeting(inner, keeps_targets)
        }
        Group::Union(parts) => parts.iter().any(|part| is_fleeting(part, keeps_targets)),
        _ => true,
    }
}

/// Lowers a later ability. What it refers to is noted now; its results are not there to refer to.
fn noting(cx: &mut Context, keeps_targets: bool, lower: impl FnOnce(&mut Context) -> Option<Effect>) -> Option<Effect> {
    let start = cx.mark();
    let mut handles: Vec<(Group, Group)> = Vec::new();
    let in_reach = cx.mentions[cx.scope.first_mention..].to_vec();
    for mut mention in in_reach {
        if is_fleeting(&mention.group, keeps_targets) {
            if handles.iter().all(|(old, _)| *old != mention.group) {
                handles.push((mention.group.clone(), cx.note(mention.group.clone())?));
            }
            mention.group = handles.iter().find(|(old, _)| *old == mention.group)?.1.clone();
        }
        cx.mentions.push(mention);
    }
    let notes = cx.take_notes(&start);
    let inner = cx.mark();
    for (old, subject) in &handles {
        if let Some((other, is_named)) = cx.other_party(old)
            && let Some((_, noted)) = handles.iter().find(|(old, _)| *old == other.group)
        {
            cx.facts.push(Fact::Parties { subject: subject.clone(), is_named, other: other.by(noted.clone()) });
        }
    }
    let effect = cx.scoped(|scope| scope.first_mention = start.mentions, lower)?;
    cx.forget(&start);
    let mut facts = cx.facts.split_off(inner.facts);
    let used = used_variables(facts.iter());
    facts.retain(|fact| {
        matches!(
            fact,
            Fact::Uses(_)
                | Fact::Needs(_)
                | Fact::Gives(_)
                | Fact::ThisIn(_)
                | Fact::UsesX
                | Fact::XIs(_)
                | Fact::UsesDuration
        )
    });
    cx.facts.extend(facts);
    for (old, new) in &handles {
        if matches!(new, Group::Remembered(variable) if used.contains(variable)) {
            cx.uses(old);
        }
    }
    Some(sequence(notes.into_iter().chain([effect])))
}

fn later_sentences(cx: &mut Context, tree: &LaterSentences) -> Option<Clause> {
    cx.scoped(|scope| scope.duration = None, |cx| sentence::clause_while(cx, &tree.0))
}

/// After "When you do,".
pub fn reflexive(cx: &mut Context, tree: &LaterSentences) -> Option<Effect> {
    noting(cx, false, |cx| {
        let clause = Arc::new(later_sentences(cx, tree)?);
        let opens_if = tree.0.steps.first().is_some_and(|step| step.wording.opens_if);
        let ability = Effect::Reflexive(clause.clone());
        // CR 603.4: an intervening "if" is tested as it triggers too.
        Some(match &clause.effect {
            Effect::If { condition, otherwise, .. } if opens_if && **otherwise == Effect::NOTHING => {
                require(!only_if(condition.clone(), Effect::NOTHING).mentions(&Group::Target(0)))?;
                only_if(condition.clone(), ability)
            }
            _ => ability,
        })
    })
}

/// The same, with modes.
pub fn reflexive_modal(cx: &mut Context, tree: &syntax::modal::Modal) -> Option<Effect> {
    noting(cx, false, |cx| Some(Effect::ReflexiveModal(Arc::new(crate::lower::modal::modal(cx, tree)?))))
}

pub fn postponed<T>(
    cx: &mut Context,
    postponed: &Postponed<T>,
    lower: impl FnOnce(&mut Context, &T) -> Option<Effect>,
) -> Option<Effect> {
    noting(cx, true, |cx| {
        let start = cx.mark();
        let effect = lower(cx, &postponed.tree)?;
        let trigger = time::next_moment(cx, &postponed.moment)?;
        // A condition that follows the time is tested then.
        let effect = match &postponed.condition {
            Some(holds) => only_if(condition(cx, holds)?, effect),
            None => effect,
        };
        let ability = Arc::new(triggered(trigger, plain(tidy(effect, &used_variables(cx.facts_since(&start).iter())))));
        Some(Effect::Delayed { ability, repeats: false, duration: time::wait_for(&postponed.moment) })
    })
}

pub fn opening(cx: &mut Context, tree: &Opening) -> Option<Effect> {
    // The target is chosen now.
    if let Some(target) = &tree.target {
        require(phrase(cx, target)?.is_one())?;
    }
    noting(cx, false, |cx| {
        let (trigger, repeats, duration) =
            cx.scoped(|scope| scope.may_target = false, |cx| timing(cx, &tree.timing))?;
        let condition = cx.scoped(|scope| scope.may_target = false, |cx| cx.optional(&tree.condition, condition))?;
        // The beginning of a step has no amount of its own, and the first event's is gone by then.
        require(!(tree.looks_back && matches!(trigger, Trigger::Begins(..))))?;
        let body = Body::Plain(Arc::new(later_sentences(cx, &tree.sentences)?));
        let ability = Arc::new(Triggered { condition, ..triggered(trigger, body) });
        Some(Effect::Delayed { ability, repeats, duration })
    })
}

/// The event, whether the ability triggers more than once, and how long it waits.
fn timing(cx: &mut Context, tree: &Timing) -> Option<(Trigger, bool, Duration)> {
    match tree {
        Timing::ThatTurn(step) => Some((Trigger::Begins(*step, everyone()), false, time::that_turn(cx)?)),
        Timing::EachThisTurn(step) => Some((Trigger::Begins(*step, everyone()), true, Duration::EndOfTurn)),
        Timing::ThatCombat => {
            require(cx.known().any(|fact| matches!(fact, Fact::AddedCombat)))?;
            Some((Trigger::Begins(Step::BeginCombat, everyone()), false, Duration::DuringThatCombat))
        }
        Timing::At(moment) => Some((time::next_moment(cx, moment)?, false, time::wait_for(moment))),
        Timing::When { repeats, event, duration } => {
            let trigger = cx.read(event, later_event)?;
            let duration = match duration {
                Some(duration) => time::duration(cx, duration),
                None => unstated_duration(cx, *repeats),
            };
            Some((trigger, *repeats, duration?))
        }
    }
}

fn later_event(cx: &mut Context, tree: &LaterEvent) -> Option<Trigger> {
    match tree {
        LaterEvent::YouNextCast(spell) => {
            let spell = phrase(cx, spell)?;
            cx.mentions.push(spell.mention.by(event_object()));
            Some(Trigger::Casts { who: Group::You, spell: spell.matched()? })
        }
        LaterEvent::Other(tree) => event::event(cx, tree),
        LaterEvent::YouNextActivate(kind) => {
            let ActivatedKind::Keyword(keyword) = *kind else { return None };
            cx.mentions.push(Mention::one(Group::Event(Role::Other), Sort::ABILITY));
            Some(Trigger::Uses { who: Group::You, keyword, source: anything() })
        }
        LaterEvent::YouNextAttack => {
            Some(together(1, None, Trigger::Attacks { attacker: creatures_of(Group::You), whom: None }))
        }
        // The two events have different parties, so later words can refer to neither's.
        LaterEvent::Either(events) => {
            cx.each(events, |cx, tree| cx.aside(|cx| event::event(cx, tree))).map(Trigger::Any)
        }
    }
}

fn unstated_duration(cx: &mut Context, repeats: bool) -> Option<Duration> {
    if let Some(duration) = cx.scope.duration.clone() {
        cx.facts.push(Fact::UsesDuration);
        return Some(Duration::clone(&duration));
    }
    // With no duration, only a "when" about something already spoken of is a delayed trigger.
    require(!repeats && cx.known().any(|fact| matches!(fact, Fact::Did { .. }))).map(|()| Duration::Forever)
}
