//! What has happened this turn. Past events bind no pronoun.

use crate::lower::condition::{bound, not_if};
use crate::lower::event::{Happening, player_verbs};
use crate::lower::noun::description;
use crate::lower::object_event::object_verbs;
use crate::lower::prelude::*;
use crate::syntax::history::{
    self as tree, DamageTaken, Happened, LifeChange, LifeVerb, PlayerDid, Subject, Times, Verb,
};
use crate::syntax::object_event::ObjectVerbs;

pub fn how_often(event: Trigger) -> Amount {
    Amount::TimesThisTurn(Box::new(event))
}

fn any_of(events: Vec<Happening>) -> Trigger {
    one_or(events.into_iter().map(|event| event.trigger).collect(), Trigger::Any)
}

fn holds(events: Vec<Happening>) -> Option<Condition> {
    require(events.iter().all(|event| event.nth.is_none()))?;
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

fn once_each(event: Trigger) -> Trigger {
    Trigger::FirstThisTurn(Role::Object, Box::new(event))
}

fn object_did(cx: &mut Context, did: &ObjectVerbs, subject: &Phrase) -> Option<Vec<Happening>> {
    cx.aside(|cx| object_verbs(cx, did, subject))
}

pub fn happened_this_turn(cx: &mut Context, tree: &Happened) -> Option<Condition> {
    let of = |cx: &mut Context, subject: Phrase, did| {
        holds(cx.opposite(&subject.group, |cx| object_did(cx, did, &subject))?)
    };
    match tree {
        Happened::You { is_denied, did } => Some(not_if(*is_denied, player_did(cx, did, &Group::You)?)),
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

pub fn player_did(cx: &mut Context, tree: &PlayerDid, who: &Group) -> Option<Condition> {
    match tree {
        PlayerDid::Life(verb, count) => Some(bound(cx, count)?.on(total_life(*verb, who.clone()))),
        PlayerDid::WasDealt { count, combat } => Some(bound(cx, count)?.on(total_damage(who.clone(), *combat))),
        PlayerDid::Descended => {
            // CR 700.11
            let what = Group::Objects(vec![Filter::Card, Filter::PermanentType, Filter::OwnedBy(who.clone())]);
            Some(happened(Trigger::Moves { what, from: None, to: Some(Zone::Graveyard) }))
        }
        PlayerDid::Verbs(verbs) => holds(cx.aside(|cx| player_verbs(cx, verbs, who))?),
    }
}

fn total_life(verb: LifeVerb, who: Group) -> Amount {
    Amount::TotalThisTurn(Box::new(match verb {
        LifeVerb::Gained => Trigger::GainsLife(who),
        LifeVerb::Lost => Trigger::LosesLife(who),
    }))
}

fn total_damage(to: Group, combat: Option<bool>) -> Amount {
    Amount::TotalThisTurn(Box::new(Trigger::Damages { source: anything(), to, combat }))
}

fn subject(cx: &mut Context, tree: &Subject) -> Option<Group> {
    match tree {
        Subject::You => Some(Group::You),
        Subject::Named(players) => listed(cx, players),
    }
}

pub fn damage_taken(cx: &mut Context, tree: &DamageTaken) -> Option<Amount> {
    Some(total_damage(listed(cx, &tree.to)?, tree.combat))
}

pub fn life_change(cx: &mut Context, tree: &LifeChange) -> Option<Amount> {
    Some(total_life(tree.verb, subject(cx, &tree.who)?))
}

pub fn times(cx: &mut Context, tree: &Times) -> Option<Amount> {
    let event = match tree {
        Times::That(things, did) => {
            let things = description(cx, things)?;
            let events =
                object_did(cx, did, &Phrase { how: How::Bare, ..Phrase::of(things.mention.by(things.group)) })?;
            // Each object moves once, so counting those events counts the objects.
            require(events.iter().all(|event| matches!(event.trigger, Trigger::Moves { .. })))?;
            any_of(events)
        }
        Times::Player { things, who, verb, before } => {
            let things = description(cx, things)?.group;
            let who = cx.aside(|cx| subject(cx, who))?;
            let earlier = cx.optional(before, known)?.map(Filter::Older);
            deed(who, *verb, narrowed(things, earlier.into_iter().collect()))?
        }
    };
    Some(how_often(event))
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
            let did = such_that(cx.read(did, |cx, did| holds(object_did(cx, did, &candidate)?))?);
            Some(if *is_denied { did.negated() } else { did })
        }
    }
}
