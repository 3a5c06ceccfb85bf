//! What has happened this turn: the grammar of events, in the past tense.

use crate::syntax::amount::how_many;
use crate::syntax::condition::HowMany;
use crate::syntax::event::{PlayerVerbs, player_verbs};
use crate::syntax::noun::{Description, description};
use crate::syntax::object_event::{Location, ObjectVerb, ObjectVerbs, Verbs, ZoneChange, damage_kind, object_verbs};
use crate::syntax::prelude::*;

#[derive(Clone, Debug)]
pub enum Happened {
    You {
        is_denied: bool,
        did: PlayerDid,
    },
    /// "no creatures died this turn"
    NoObject(NounPhrase, ObjectVerbs),
    Object {
        subject: NounPhrase,
        is_denied: bool,
        did: ObjectVerbs,
    },
}

#[derive(Clone, Debug)]
pub enum PlayerDid {
    /// "gained 3 or more life this turn"
    Life(LifeVerb, HowMany),
    /// "was dealt 4 or more combat damage this turn"
    WasDealt {
        count: HowMany,
        combat: Option<bool>,
    },
    Descended,
    Verbs(PlayerVerbs),
}

#[derive(Clone, Copy, Debug)]
pub enum LifeVerb {
    Gained,
    Lost,
}

#[derive(Clone, Debug)]
pub enum Subject {
    /// "you've"
    You,
    Named(NounPhrase),
}

#[derive(Clone, Debug)]
pub struct LifeChange {
    pub who: Subject,
    pub verb: LifeVerb,
}

#[derive(Clone, Debug)]
pub struct DamageTaken {
    pub combat: Option<bool>,
    pub to: NounPhrase,
}

/// Things that are counted by what happened to them.
#[derive(Clone, Debug)]
pub enum Times {
    /// "creature that died this turn"
    That(Description, ObjectVerbs),
    /// "spell you've cast before it this turn"
    Player { things: Description, who: Subject, verb: Verb, before: Option<NounPhrase> },
}

#[derive(Clone, Copy, Debug)]
pub enum Verb {
    Cast,
    Discarded,
    Sacrificed,
    Drawn,
    Created,
    AttackedWith,
    HadEnter,
}

#[derive(Clone, Debug)]
pub enum Filter {
    /// "that was put there from the battlefield this turn"
    PutThere {
        from: Option<Zone>,
    },
    Did {
        is_denied: bool,
        did: Node<ObjectVerbs>,
    },
}

/// `died this turn`
fn object_did(p: &mut Parser) -> Option<ObjectVerbs> {
    require(p.ahead("this turn"))?;
    object_verbs(p).filter(|_| p.eat("this turn"))
}

/// `a creature died this turn`, `you've cast two or more spells this turn`, `no creatures died this turn`
pub fn happened_this_turn(p: &mut Parser) -> Option<Happened> {
    require(p.ahead("this turn"))?;
    if let Some(is_denied) = p.table(&[("you've", false), ("you haven't|didn't", true), ("you", false)]) {
        return Some(Happened::You { is_denied, did: player_did(p)? });
    }
    let is_none = p.eat("no");
    let subject = phrases(p, Sort::OBJECT, "or|and/or")?;
    if is_none {
        return Some(Happened::NoObject(subject, object_did(p)?));
    }
    Some(Happened::Object { subject, is_denied: p.eat("didn't|hasn't"), did: object_did(p)? })
}

/// `lost life this turn`, `gained 3 or more life this turn`, `has been dealt 5 or more damage this turn`
pub fn player_did(p: &mut Parser) -> Option<PlayerDid> {
    require(p.ahead("this turn"))?;
    p.eat("has|have");
    first!(
        p,
        |p| Some(PlayerDid::Life(life_verb(p)?, how_many(p)?)).filter(|_| p.eat("life this turn")),
        |p| {
            let count = p.after("was|were|been dealt", how_many)?;
            Some(PlayerDid::WasDealt { count, combat: damage_kind(p).filter(|_| p.eat("this turn"))? })
        },
        |p| p.expect("descended this turn").map(|()| PlayerDid::Descended),
        |p| player_verbs(p).filter(|_| p.eat("this turn")).map(PlayerDid::Verbs)
    )
}

/// `gained`, `lost`
fn life_verb(p: &mut Parser) -> Option<LifeVerb> {
    p.table(&[("gained", LifeVerb::Gained), ("lost", LifeVerb::Lost)])
}

/// `you've`, `your opponents have`
fn subject(p: &mut Parser, players: fn(&mut Parser, Sort) -> Option<NounPhrase>) -> Option<Subject> {
    let who = if p.eat("you've") { Subject::You } else { Subject::Named(players(p, Sort::PLAYER)?) };
    p.eat("has|have");
    Some(who)
}

/// `damage dealt to that player this turn`
pub fn damage_taken(p: &mut Parser) -> Option<DamageTaken> {
    let combat = damage_kind(p)?;
    let to = p.after("already? dealt to", |p| listed(p, Sort::DAMAGEABLE))?;
    p.expect("so? far? this turn").map(|()| DamageTaken { combat, to })
}

/// `you gained this turn`
pub fn life_change(p: &mut Parser) -> Option<LifeChange> {
    Some(LifeChange { who: subject(p, listed)?, verb: life_verb(p)? }).filter(|_| p.eat("this turn"))
}

/// `creature that died this turn`, `card you've drawn this turn`, `spells you cast this turn`
pub fn times(p: &mut Parser) -> Option<Times> {
    require(p.ahead("this turn"))?;
    let things = counted_things(p)?;
    if !p.at("that player") && p.eat("that") {
        return Some(Times::That(things, object_did(p)?));
    }
    let who = subject(p, known)?;
    let verb = p.table(&[
        ("cast", Verb::Cast),
        ("discarded", Verb::Discarded),
        ("sacrificed", Verb::Sacrificed),
        ("drawn", Verb::Drawn),
        ("created", Verb::Created),
        ("attacked with", Verb::AttackedWith),
        ("had enter the battlefield under your control", Verb::HadEnter),
    ])?;
    let before = p.after("before", |p| known(p, Sort::SPELL));
    p.expect("this turn").map(|()| Times::Player { things, who, verb, before })
}

/// `creatures you control [that died this turn]`, `spells [you cast this turn]`
fn counted_things(p: &mut Parser) -> Option<Description> {
    let start = p.mark();
    let things = description(p, true).filter(|things| !things.has_restriction() && !things.has_pool())?;
    if !(p.at("this turn") && p.follows("cast")) {
        return Some(things);
    }
    // "You cast" is the subject and the verb, and no part of the description.
    let length = p.since(&start).len().checked_sub(2)?;
    p.rewind(&start);
    let things = p.within(p.rest()[..length].to_vec(), |p| description(p, true))?;
    p.skip(length);
    Some(things)
}

/// After a noun.
/// `that attacked this turn`, `dealt damage by this creature this turn`, `that were put there from anywhere this turn`
pub fn filter(p: &mut Parser) -> Option<Filter> {
    require(p.eat("that") || p.at("dealt damage by"))?;
    if p.eat("was|were put there") {
        let from = p.table(&[
            ("from anywhere", None),
            ("from the battlefield", Some(Zone::Battlefield)),
            ("from a|your|their library", Some(Zone::Library)),
        ]);
        return p.expect("this turn").map(|()| Filter::PutThere { from: from.flatten() });
    }
    Some(Filter::Did { is_denied: p.eat("didn't"), did: p.node(|p| object_did(p).filter(|did| !leaves(did)))? })
}

/// What has left is not the same object (CR 400.7), so it is counted by [`times`] and describes nothing.
fn leaves(did: &Verbs) -> bool {
    let Verbs::AnyOf(verbs) = did else { return false };
    verbs.iter().any(|verb| match &**verb {
        ObjectVerb::LeavesWithoutDying => true,
        ObjectVerb::Moves(moves) => !matches!(
            moves.change,
            ZoneChange::Enters { .. }
                | ZoneChange::ReturnedTo(Location::Battlefield)
                | ZoneChange::PutInto(Location::Battlefield, _)
        ),
        _ => false,
    })
}

#[cfg(test)]
examples!("history.rs": object_did, happened_this_turn, player_did, life_verb, subject = |p| subject(p, listed),
    damage_taken, life_change, times, counted_things, filter);
