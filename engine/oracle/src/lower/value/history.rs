//! What has happened. Past events bind no pronoun.

use crate::lower::condition::{bound, not_if};
use crate::lower::event::{Happening, matched_aside, only_when, player_verbs};
use crate::lower::noun::description;
use crate::lower::object_event::object_verbs;
use crate::lower::prelude::*;
use crate::lower::span::{amount_over, condition_over, span};
use crate::syntax::history::{
    self as tree, CountersPut, DamageTaken, Deed, Happened, LifeChange, LifeVerb, ObjectDid, PlayerDid, Subject, Times,
    Verb,
};
use crate::syntax::object_event::ObjectVerbs;

pub fn how_often(event: Trigger) -> Amount {
    Amount::TimesThisTurn(Box::new(event))
}

fn any_of(events: Vec<Happening>) -> Trigger {
    one_or(events.into_iter().map(|event| event.trigger).collect(), Trigger::Any)
}

fn holds(events: Vec<Happening>) -> Option<Condition> {
    require(events.iter().all(|event| event.nth.is_none() && is_recorded(&event.trigger)))?;
    // "Has dealt 3 or more damage this turn" is about all of it together.
    if let Some((comparison, bound)) = events.iter().find_map(|event| event.total.clone()) {
        require(events.len() == 1)?;
        return Some(Condition::Compare(Amount::TotalThisTurn(Box::new(any_of(events))), comparison, bound));
    }
    let Some(least) = events.iter().filter_map(|event| event.at_least).max().filter(|least| *least > 1) else {
        return Some(happened(any_of(events)));
    };
    require(events.len() == 1)?;
    // "Two or more creatures" counts one that attacked twice once.
    let event = match any_of(events) {
        event @ (Trigger::Attacks { .. } | Trigger::Blocks { .. } | Trigger::Damages { .. }) => once_each(event),
        event => event,
    };
    Some(at_least(how_often(event), least.into()))
}

/// "A source dealt 5 or more damage this turn" is about what any one of them dealt.
fn by_one_source(holds: Condition, sources: &Group) -> Condition {
    if let Condition::Compare(Amount::TotalThisTurn(event), comparison, bound) = &holds
        && let Trigger::Damages { source, to, combat } = &**event
        && source == sources
    {
        let own = total_damage(narrowed(source.clone(), vec![Filter::Is(event_object())]), to.clone(), *combat);
        return happened(only_when(Trigger::clone(event), Condition::Compare(own, *comparison, bound.clone())));
    }
    holds
}

fn is_recorded(event: &Trigger) -> bool {
    match event {
        Trigger::Does { keyword_action, .. } => *keyword_action != KeywordAction::ActivateManaAbility,
        Trigger::Any(events) => events.iter().all(is_recorded),
        Trigger::Where(event, _) => is_recorded(event),
        _ => true,
    }
}

fn once_each(event: Trigger) -> Trigger {
    Trigger::FirstThisTurn(Role::Object, Box::new(event))
}

fn object_did(cx: &mut Context, did: &ObjectVerbs, subject: &Phrase) -> Option<Vec<Happening>> {
    cx.aside(|cx| object_verbs(cx, did, subject))
}

pub fn happened_this_turn(cx: &mut Context, tree: &Happened) -> Option<Condition> {
    let of = |cx: &mut Context, subject: Phrase, (did, when): &ObjectDid| {
        let holds = holds(cx.opposite(&subject.group, |cx| object_did(cx, did, &subject))?)?;
        let holds = if subject.is_one() { holds } else { by_one_source(holds, &subject.group) };
        condition_over(&span(cx, when, subject.is_one().then_some(&subject.group))?, holds)
    };
    match tree {
        Happened::You { is_denied, did } => Some(not_if(*is_denied, player_did(cx, did, &Group::You)?)),
        Happened::CountersPut(put) => {
            let event = counters_put(cx, put)?;
            condition_over(&span(cx, &put.span, None)?, happened(event))
        }
        Happened::CountersRemoved(kind, from, when) => {
            let event = Trigger::LosesCounters { what: cx.aside(|cx| matched(cx, from))?, kind: *kind, last: false };
            condition_over(&span(cx, when, None)?, happened(event))
        }
        Happened::DamageDealt(count, damage) => Some(bound(cx, count)?.on(damage_taken(cx, damage)?)),
        Happened::Each(subjects, did) => {
            let each = cx.each(subjects, |cx, subject| phrase(cx, subject).and_then(|subject| of(cx, subject, did)));
            each.map(Condition::All)
        }
        Happened::NoObject(subject, did) => {
            let subject = phrase(cx, subject)?;
            of(cx, subject, did).map(not)
        }
        Happened::Object { subject, is_denied, did } => {
            let subject = phrase(cx, subject).filter(|subject| !is_denied || subject.is_one())?;
            Some(not_if(*is_denied, of(cx, subject, did)?))
        }
    }
}

pub fn player_did(cx: &mut Context, (deed, when): &PlayerDid, who: &Group) -> Option<Condition> {
    let holds = match deed {
        Deed::Life(verb, count) => bound(cx, count)?.on(total_life(*verb, who.clone())),
        Deed::WasDealt { count, combat } => bound(cx, count)?.on(total_damage(anything(), who.clone(), *combat)),
        Deed::CastEach(spells) => {
            let spells = cx.aside(|cx| cx.each(spells, matched))?;
            Condition::All(
                spells.into_iter().map(|spell| happened(Trigger::Casts { who: who.clone(), spell })).collect(),
            )
        }
        Deed::Descended => happened(descends(who.clone())),
        Deed::GainedAndLostLife => {
            Condition::All(vec![happened(Trigger::GainsLife(who.clone())), happened(Trigger::LosesLife(who.clone()))])
        }
        Deed::Had(things, did) => {
            let things = cx.aside(|cx| phrase(cx, things))?;
            let events = object_did(cx, did, &things)?;
            // The verb must say what the player had to do with it: "under their control", "into their graveyard".
            let is_theirs = |it: &Filter| matches!(it, Filter::ControlledBy(by) | Filter::OwnedBy(by) if by == who);
            let is_their_move = |event: &Happening| matches!(&event.trigger, Trigger::Moves { what, .. } if filters_of(what).iter().any(is_theirs));
            require(events.iter().all(is_their_move))?;
            holds(events)?
        }
        Deed::AttackedWithTotal(attackers) => {
            let attackers = cx.aside(|cx| description(cx, attackers))?;
            let Some(ChoiceRestriction::TotalAtLeast(value, least)) = attackers.together else { return None };
            // Over a longer time a creature can attack twice.
            require(matches!(when, syntax::span::Span::ThisCombat))?;
            let attacker = narrowed(attackers.group, vec![Filter::ControlledBy(who.clone())]);
            let event = Trigger::Attacks { attacker, whom: None };
            let total = History { measure: EventMeasure::TotalOf(value), event, span: Span::ThisCombat };
            Condition::Compare(total.into(), Comparison::AtLeast, least)
        }
        Deed::WasDealtBySeveral(combat, sources) => {
            let sources = cx.aside(|cx| phrase(cx, sources))?;
            let How::AtLeast(least) = sources.how else { return None };
            let damage = Trigger::Damages { source: sources.group, to: who.clone(), combat: *combat };
            at_least(how_often(once_each(damage)), least.into())
        }
        Deed::Verbs(verbs) => holds(cx.aside(|cx| player_verbs(cx, verbs, who))?)?,
    };
    condition_over(&span(cx, when, None)?, holds)
}

/// CR 700.11
fn descends(who: Group) -> Trigger {
    let what = Group::Objects(vec![Filter::Card, Filter::PermanentType, Filter::OwnedBy(who)]);
    Trigger::Moves { what, from: None, to: Some(Zone::Graveyard) }
}

fn counters_put(cx: &mut Context, tree: &CountersPut) -> Option<Trigger> {
    let yours = tree.under_your_control.then_some(Filter::ControlledBy(Group::You));
    Some(Trigger::GetsCounters { what: narrowed(matched(cx, &tree.on)?, yours.into_iter().collect()), kind: tree.kind })
}

fn total_life(verb: LifeVerb, who: Group) -> Amount {
    Amount::TotalThisTurn(Box::new(match verb {
        LifeVerb::Gained => Trigger::GainsLife(who),
        LifeVerb::Lost => Trigger::LosesLife(who),
    }))
}

fn total_damage(source: Group, to: Group, combat: Option<bool>) -> Amount {
    Amount::TotalThisTurn(Box::new(Trigger::Damages { source, to, combat }))
}

fn subject(cx: &mut Context, tree: &Subject) -> Option<Group> {
    match tree {
        Subject::You => Some(Group::You),
        Subject::They => cx.they(),
        Subject::Anyone => Some(everyone()),
        Subject::Named(players) => listed(cx, players),
    }
}

pub fn damage_taken(cx: &mut Context, tree: &DamageTaken) -> Option<Amount> {
    let to = listed(cx, &tree.to)?;
    let source = cx.optional(&tree.by, matched_aside)?.unwrap_or_else(anything);
    amount_over(&span(cx, &tree.span, None)?, total_damage(source, to, tree.combat))
}

pub fn life_change(cx: &mut Context, tree: &LifeChange) -> Option<Amount> {
    let total = total_life(tree.verb, subject(cx, &tree.who)?);
    amount_over(&span(cx, &tree.span, None)?, total)
}

pub fn times(cx: &mut Context, tree: &Times) -> Option<Amount> {
    let (count, when) = match tree {
        Times::That(things, (did, when)) => {
            let things = description(cx, things)?;
            let events =
                object_did(cx, did, &Phrase { how: How::Bare, ..Phrase::of(things.mention.by(things.group)) })?;
            // Each object moves once, so counting those events counts the objects.
            require(events.iter().all(|event| event.trigger_is_a_move()))?;
            (how_often(any_of(events)), when)
        }
        Times::Attacked(players, when) => {
            let whom = Some(description(cx, players)?.group);
            let event = Trigger::Attacks { attacker: creatures_of(Group::You), whom };
            (History { measure: EventMeasure::Distinct(Role::Other), event, span: Span::ThisTurn }.into(), when)
        }
        Times::YouPutCounters(put) => {
            let by_you = is(Group::Event(Role::Player), Filter::Is(Group::You));
            (Amount::TotalThisTurn(Box::new(only_when(counters_put(cx, put)?, by_you))), &put.span)
        }
        Times::YouDescended(when) => (how_often(descends(Group::You)), when),
        Times::Player { things, who, verb, before, span: when } => {
            let things = description(cx, things)?.group;
            let who = cx.aside(|cx| subject(cx, who))?;
            let earlier = cx.optional(before, known)?.map(Filter::Older);
            (how_often(deed(who, *verb, narrowed(things, earlier.into_iter().collect()))?), when)
        }
    };
    amount_over(&span(cx, when, None)?, count)
}

fn deed(who: Group, verb: Verb, what: Group) -> Option<Trigger> {
    let theirs = |what, who| narrowed(what, vec![Filter::ControlledBy(who)]);
    Some(match verb {
        Verb::Cast => Trigger::Casts { who, spell: what },
        Verb::Discarded => Trigger::Discards { who, card: what },
        Verb::Sacrificed => Trigger::Sacrifices { who, what },
        Verb::Created => Trigger::Creates { who, token: what },
        Verb::Drawn => require(what == Group::Objects(vec![Filter::Card])).map(|()| Trigger::Draws(who))?,
        Verb::AttackedWith => once_each(Trigger::Attacks { attacker: theirs(what, who), whom: None }),
        Verb::HadEnter => Trigger::enters(theirs(what, who)),
        Verb::Visited => once_each(does(who, named_action(VISIT), Some(what))),
    })
}

pub fn filter(cx: &mut Context, tree: &tree::Filter) -> Option<Filter> {
    match tree {
        tree::Filter::PutThere { from } => {
            let filters = from.map(Filter::CameFrom).into_iter().chain([Filter::ArrivedThisTurn]);
            Some(one_or(filters.collect(), Filter::AllOf))
        }
        tree::Filter::Did { is_denied, did } => {
            let candidate = Phrase::of(Mention::one(Group::Candidate, Sort::PERMANENT));
            let did = such_that(cx.read(did, |cx, (did, when)| {
                let holds = holds(object_did(cx, did, &candidate)?)?;
                condition_over(&span(cx, when, Some(&Group::Candidate))?, holds)
            })?);
            Some(if *is_denied { did.negated() } else { did })
        }
    }
}
