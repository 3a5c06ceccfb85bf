//! Delayed and reflexive triggered abilities (CR 603.7, 603.12).

use super::prelude::*;
use super::{event, sentence, time};

/// Whether a handle is lost to an ability that triggers later.
fn is_fleeting(group: &Group, keeps_targets: bool) -> bool {
    match group {
        Group::Target(_) => !keeps_targets,
        Group::This | Group::You | Group::Remembered(_) | Group::ChosenPlayer | Group::ExiledWithThis => false,
        Group::Among(inner, _) | Group::ControllerOf(inner) | Group::OwnerOf(inner) => {
            is_fleeting(inner, keeps_targets)
        }
        Group::Union(parts) => parts.iter().any(|part| is_fleeting(part, keeps_targets)),
        _ => true,
    }
}

/// Runs the rule for a later ability. What it refers to is noted now; its results are not there to refer to.
fn noting(p: &mut Parser, keeps_targets: bool, rule: impl FnOnce(&mut Parser) -> Option<Effect>) -> Option<Effect> {
    let start = p.mark();
    let mut handles: Vec<(Group, Group)> = Vec::new();
    let in_reach = p.mentions[p.scope.first_mention..].to_vec();
    for mut mention in in_reach {
        if is_fleeting(&mention.group, keeps_targets) {
            if handles.iter().all(|(old, _)| *old != mention.group) {
                handles.push((mention.group.clone(), p.note(mention.group.clone())?));
            }
            mention.group = handles.iter().find(|(old, _)| *old == mention.group)?.1.clone();
        }
        p.mentions.push(mention);
    }
    let notes = p.take_notes(&start);
    let inner = p.mark();
    for (old, subject) in &handles {
        if let Some((other, is_named)) = p.other_party(old)
            && let Some((_, noted)) = handles.iter().find(|(old, _)| *old == other.group)
        {
            p.facts.push(Fact::Parties { subject: subject.clone(), is_named, other: other.by(noted.clone()) });
        }
    }
    let effect = p.scoped(|scope| scope.first_mention = start.mentions, rule)?;
    p.forget(&start);
    let mut facts = p.facts.split_off(inner.facts);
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
    p.facts.extend(facts);
    for (old, new) in &handles {
        if matches!(new, Group::Remembered(variable) if used.contains(variable)) {
            p.uses(old);
        }
    }
    Some(sequence(notes.into_iter().chain([effect])))
}

/// Whether the next sentence goes on with the later ability.
fn continues(p: &Parser) -> bool {
    p.at("it|it's|its|that|they|those|untap|otherwise") || p.at("if you|it|it's|that") || p.at("then if? it|that")
}

/// The later ability's own sentences. The last full stop is left for the sentence that it stands in.
fn body(p: &mut Parser) -> Option<Clause> {
    let clause = p.scoped(|scope| scope.duration = None, |p| sentence::clause_while(p, continues))?;
    p.unread_stop();
    Some(clause)
}

/// After "When you do,".
pub fn reflexive(p: &mut Parser) -> Option<Effect> {
    noting(p, false, |p| Some(Effect::Reflexive(Arc::new(body(p)?))))
}

/// "exile it at the beginning of the next end step"
pub fn postponed(p: &mut Parser, rule: &impl Fn(&mut Parser) -> Option<Effect>) -> Option<Effect> {
    require(
        p.ahead("at the beginning of the|your|their next")
            || p.ahead("at the beginning of that player")
            || p.ahead("at the? end of combat"),
    )?;
    noting(p, true, |p| {
        let start = p.mark();
        let effect = without_event(p, rule)?;
        let trigger = time::next_moment(p)?;
        // A condition that follows the time is tested then.
        let effect = match p.after("if", condition) {
            Some(condition) => only_if(condition, effect),
            None => effect,
        };
        Some(later(trigger, tidy(effect, &used_variables(p.facts_since(&start).iter()))))
    })
}

/// A later ability can't use the first event's amount, nor what was paid.
fn without_event<T>(p: &mut Parser, rule: impl FnOnce(&mut Parser) -> Option<T>) -> Option<T> {
    let start = p.mark();
    let value = rule(p)?;
    let said = |word: &str| p.since(&start).iter().any(|said| said.lower == word);
    require(!said("much") && !said("many") && !said("sacrificed") && !said("defending")).map(|()| value)
}

/// "At the beginning of the next end step, ...", "When that creature dies this turn, ...", "Until end of turn,
/// whenever ..."
pub fn opening(p: &mut Parser) -> Option<Effect> {
    require(p.at("at|when|whenever"))?;
    // "When target creature dies this turn, ...": the target is chosen now.
    if p.at("when|whenever target") {
        let start = p.mark();
        p.skip(1);
        phrase(p, Sort::PERMANENT).filter(Phrase::is_one)?;
        let words = [&p.since(&start)[..1], &crate::words::split("it")[..], p.rest()].concat();
        let effect = p.within(words, |p| opening(p).filter(|_| p.eat(".")))?;
        p.skip(p.rest().len());
        return Some(effect);
    }
    noting(p, false, |p| {
        let (trigger, repeats, duration) = p.scoped(|scope| scope.may_target = false, timing)?;
        p.expect(",")?;
        let condition = p.after("if", |p| p.scoped(|scope| scope.may_target = false, condition).filter(|_| p.eat(",")));
        let is_timed = matches!(trigger, Trigger::Begins(..));
        let clause = if is_timed { without_event(p, body)? } else { body(p)? };
        let ability = Triggered { condition, ..triggered(trigger, Body::Plain(Arc::new(clause))) };
        Some(Effect::Delayed { ability: Arc::new(ability), repeats, duration })
    })
}

fn timing(p: &mut Parser) -> Option<(Trigger, bool, Duration)> {
    if p.source.says("an additional combat phase") && p.eat("at the beginning of that combat") {
        return Some((Trigger::Begins(Step::BeginCombat, everyone()), false, Duration::DuringThatCombat));
    }
    if let Some(moment) = p.attempt(time::next_moment) {
        return Some((moment, false, Duration::Forever));
    }
    let repeats = p.table(&[("whenever", true), ("when", false)])?;
    let next = p.after("you next", |p| {
        let spell = p.after("cast", |p| phrase(p, Sort::SPELL))?;
        p.mentions.push(spell.mention.by(Group::Event(Role::Object)));
        Some(Trigger::Casts { who: Group::You, spell: spell.matched()? })
    });
    let trigger = next.or_else(|| event::event(p))?;
    let duration = match (time::duration(p), p.scope.duration.clone()) {
        (Some(duration), _) => duration,
        (None, Some(duration)) => {
            p.facts.push(Fact::UsesDuration);
            Duration::clone(&duration)
        }
        // With no duration, only a "when" about something already spoken of is a delayed trigger.
        (None, None) => {
            require(!repeats && p.known().any(|fact| matches!(fact, Fact::Did { .. }))).map(|()| Duration::Forever)?
        }
    };
    Some((trigger, repeats, duration))
}
