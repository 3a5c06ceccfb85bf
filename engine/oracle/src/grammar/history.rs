//! What has happened this turn: the grammar of events, in the past tense.

use super::event::{self, Happening};
use super::prelude::*;
use super::{amount as amounts, noun};

/// Runs a rule about past events, which bind no pronoun and no "that much".
fn past<T>(p: &mut Parser, rule: impl FnOnce(&mut Parser) -> Option<T>) -> Option<T> {
    require(p.ahead("this turn"))?;
    let value = p.aside(rule)?;
    p.expect("this turn").map(|()| value)
}

fn any_of(events: Vec<Happening>) -> Trigger {
    one_or(events.into_iter().map(|event| event.trigger).collect(), Trigger::Any)
}

fn holds(events: Vec<Happening>) -> Option<Condition> {
    require(events.iter().all(|event| event.nth.is_none()))?;
    let at_least = events.iter().filter_map(|event| event.at_least).max().filter(|least| *least > 1);
    Some(match at_least {
        None => happened(any_of(events)),
        Some(least) => {
            require(events.len() == 1)?;
            // "Two or more creatures" counts one that attacked twice once.
            let event = match any_of(events) {
                event @ (Trigger::Attacks { .. } | Trigger::Blocks { .. } | Trigger::Damages { .. }) => {
                    Trigger::FirstThisTurn(Role::Object, Box::new(event))
                }
                event => event,
            };
            Condition::Compare(Amount::TimesThisTurn(Box::new(event)), Comparison::AtLeast, Amount::Is(least.into()))
        }
    })
}

/// "a creature died this turn", "you've cast two or more spells this turn", "no creatures died this turn"
pub fn happened_this_turn(p: &mut Parser) -> Option<Condition> {
    require(p.ahead("this turn"))?;
    let yours = p.table(&[("you've", false), ("you haven't|didn't", true), ("you", false)]);
    if let Some(denied) = yours {
        return player_did(p, &Group::You).map(|did| if denied { not(did) } else { did });
    }
    let denied = p.eat("no");
    let subject = phrases(p, Sort::OBJECT, "or|and/or")?;
    let denied = denied || subject.is_one() && p.eat("didn't|hasn't");
    let did = holds(past(p, |p| p.opposite(&subject.group, |p| super::object_event::object_verbs(p, &subject)))?)?;
    Some(if denied { not(did) } else { did })
}

/// "lost life this turn", "gained 3 or more life this turn"
pub fn player_did(p: &mut Parser, who: &Group) -> Option<Condition> {
    p.eat("has|have");
    let much = p.attempt(|p| {
        let event = life_event(p, who)?;
        let (comparison, bound) = amounts::how_many(p)?;
        p.expect("life this turn")?;
        Some(Condition::Compare(Amount::TotalThisTurn(Box::new(event)), comparison, bound))
    });
    if let Some(dealt) = p.after("was|were|been dealt", |p| {
        let (comparison, bound) = amounts::how_many(p)?;
        let combat = super::object_event::damage_kind(p).filter(|_| p.eat("this turn"))?;
        Some(Condition::Compare(
            Amount::TotalThisTurn(Box::new(Trigger::Damages { source: anything(), to: who.clone(), combat })),
            comparison,
            bound,
        ))
    }) {
        return Some(dealt);
    }
    if p.eat("descended this turn") {
        // CR 700.11
        let what = Group::Objects(vec![Filter::Card, Filter::PermanentType, Filter::OwnedBy(who.clone())]);
        return Some(happened(Trigger::Moves { what, from: None, to: Some(Zone::Graveyard) }));
    }
    much.or_else(|| holds(past(p, |p| event::player_verbs(p, who))?))
}

fn life_event(p: &mut Parser, who: &Group) -> Option<Trigger> {
    p.table(&[("gained", Trigger::GainsLife(who.clone())), ("lost", Trigger::LosesLife(who.clone()))])
}

/// "damage dealt to that player this turn"
pub fn damage_taken(p: &mut Parser) -> Option<Amount> {
    let combat = super::object_event::damage_kind(p)?;
    let to = p.after("already? dealt to", |p| listed(p, Sort::DAMAGEABLE))?;
    p.expect("so? far? this turn")
        .map(|()| Amount::TotalThisTurn(Box::new(Trigger::Damages { source: anything(), to, combat })))
}

/// "life you gained this turn"
pub fn life_total_change(p: &mut Parser) -> Option<Amount> {
    p.after("life", life_change).map(|event| Amount::TotalThisTurn(Box::new(event)))
}

/// "you gained this turn"
pub fn life_change(p: &mut Parser) -> Option<Trigger> {
    let who = if p.eat("you've") { Group::You } else { listed(p, Sort::PLAYER)? };
    p.eat("has|have");
    past(p, |p| life_event(p, &who))
}

/// "creature that died this turn", "card you've drawn this turn"
pub fn times(p: &mut Parser) -> Option<Amount> {
    require(p.ahead("this turn"))?;

    let start = p.mark();
    let mut things = noun::description(p, true).filter(|things| things.together.is_none() && things.pool.is_none())?;
    // In "spells you cast this turn", "you" is the subject of the verb.
    if p.at("this turn") && p.follows("cast") {
        let length = p.since(&start).len().checked_sub(2)?;
        p.rewind(&start);
        things = p.within(p.rest()[..length].to_vec(), |p| noun::description(p, true))?;
        p.skip(length);
    }
    let event = if !p.at("that player") && p.eat("that") {
        let subject = Phrase { how: How::Bare, ..Phrase::of(things.mention.by(things.group)) };
        let events = past(p, |p| super::object_event::object_verbs(p, &subject))?;
        // Each object moves once, so counting those events counts the objects.
        require(events.iter().all(|event| matches!(event.trigger, Trigger::Moves { .. })))?;
        any_of(events)
    } else {
        let who = if p.eat("you've") { Group::You } else { p.aside(|p| known(p, Sort::PLAYER))? };
        p.eat("has|have");
        let mut what = things.group;
        let verbs = [
            "cast",
            "discarded",
            "sacrificed",
            "drawn",
            "created",
            "attacked with",
            "had enter the battlefield under your control",
        ];
        let verb = verbs.into_iter().find(|verb| p.eat(verb))?;
        if let Some(later) = p.after("before", |p| known(p, Sort::SPELL)) {
            what = narrowed(what, vec![Filter::Older(later)]);
        }
        p.expect("this turn")?;
        match verb {
            "cast" => Trigger::Casts { who, spell: what },
            "discarded" => Trigger::Discards { who, card: what },
            "sacrificed" => Trigger::Sacrifices { who, what },
            "created" => Trigger::Creates { who, token: what },
            "drawn" => require(what == Group::Objects(vec![Filter::Card])).map(|()| Trigger::Draws(who))?,
            "attacked with" => Trigger::FirstThisTurn(
                Role::Object,
                Box::new(Trigger::Attacks { attacker: narrowed(what, vec![Filter::ControlledBy(who)]), whom: None }),
            ),
            _ => Trigger::enters(narrowed(what, vec![Filter::ControlledBy(who)])),
        }
    };
    Some(Amount::TimesThisTurn(Box::new(event)))
}

/// After a noun: "that attacked this turn", "dealt damage by this creature this turn".
pub fn filter(p: &mut Parser) -> Option<Filter> {
    require(p.eat("that") || p.at("dealt damage by"))?;
    if p.eat("was|were put there") {
        let from = p.table(&[
            ("from anywhere", None),
            ("from the battlefield", Some(Zone::Battlefield)),
            ("from a|your|their library", Some(Zone::Library)),
        ]);
        let filters = from.flatten().map(Filter::CameFrom).into_iter().chain([Filter::ArrivedThisTurn]);
        return p.expect("this turn").map(|()| one_or(filters.collect(), Filter::AllOf));
    }
    let denied = p.eat("didn't");
    let subject = Phrase::of(Mention::one(Group::Candidate, Sort::PERMANENT));
    let events = past(p, |p| super::object_event::object_verbs(p, &subject))?;
    // What has left is not the same object, and is counted by `times`.
    let stays =
        |event: &Happening| !matches!(event.trigger, Trigger::Moves { to, .. } if to != Some(Zone::Battlefield));
    require(events.iter().all(stays))?;
    let did = such_that(holds(events)?);
    Some(if denied { did.negated() } else { did })
}
