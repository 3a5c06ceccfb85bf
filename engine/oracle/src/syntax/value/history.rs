//! What has happened: the grammar of events, in the past tense.

use crate::syntax::amount::how_many;
use crate::syntax::condition::HowMany;
use crate::syntax::event::{self, PlayerVerbs, player_verbs};
use crate::syntax::noun::{Description, description};
use crate::syntax::object_event::{Location, ObjectVerb, ObjectVerbs, Verbs, ZoneChange, damage_kind, object_verbs};
use crate::syntax::prelude::*;
use crate::syntax::span::{Span, looks_back, span};
use crate::syntax::{object_event, term};

#[derive(Clone, Debug)]
pub enum Happened {
    You {
        is_denied: bool,
        did: PlayerDid,
    },
    /// "a Pirate and a Vehicle attacked this combat"
    Each(Vec<NounPhrase>, ObjectDid),
    /// "no creatures died this turn"
    NoObject(NounPhrase, ObjectDid),
    Object {
        subject: NounPhrase,
        is_denied: bool,
        did: ObjectDid,
    },
    /// "a +1/+1 counter was put on a permanent under your control this turn"
    CountersPut(CountersPut),
    /// "an oil counter was removed from a permanent you controlled this turn"
    CountersRemoved(Option<CounterKind>, NounPhrase, Span),
    /// "4 or more damage was dealt to it this turn"
    DamageDealt(HowMany, DamageTaken),
}

pub type ObjectDid = (ObjectVerbs, Span);
pub type PlayerDid = (Deed, Span);

#[derive(Clone, Debug)]
pub struct CountersPut {
    pub kind: Option<CounterKind>,
    pub on: NounPhrase,
    pub under_your_control: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Deed {
    /// "gained 3 or more life this turn"
    Life(LifeVerb, HowMany),
    /// "was dealt 4 or more combat damage this turn"
    WasDealt {
        count: HowMany,
        combat: Option<bool>,
    },
    Descended,
    GainedAndLostLife,
    /// "cast an instant spell and a sorcery spell"
    CastEach(Vec<NounPhrase>),
    /// "had two or more creatures enter the battlefield under their control"
    Had(NounPhrase, ObjectVerbs),
    /// "attacked with creatures with total power 6 or greater"
    AttackedWithTotal(Description),
    /// "was dealt combat damage by three or more Pirates"
    WasDealtBySeveral(Option<bool>, NounPhrase),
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
    /// "they've"
    They,
    /// "spell cast this turn"
    Anyone,
    Named(NounPhrase),
}

#[derive(Clone, Debug)]
pub struct LifeChange {
    pub who: Subject,
    pub verb: LifeVerb,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct DamageTaken {
    pub combat: Option<bool>,
    pub to: NounPhrase,
    pub by: Option<NounPhrase>,
    pub span: Span,
}

/// Things that are counted by what happened to them.
#[derive(Clone, Debug)]
pub enum Times {
    /// "creature that died this turn"
    That(Description, ObjectDid),
    /// "opponents you attacked this turn"
    Attacked(Description, Span),
    /// "+1/+1 counter you've put on creatures this turn"
    YouPutCounters(CountersPut),
    /// "times you descended this turn"
    YouDescended(Span),
    /// "spell you've cast before it this turn"
    Player { things: Description, who: Subject, verb: Verb, before: Option<NounPhrase>, span: Span },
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
    Visited,
}

#[derive(Clone, Debug)]
pub enum Filter {
    /// "that was put there from the battlefield this turn"
    PutThere {
        from: Option<Zone>,
    },
    Did {
        is_denied: bool,
        did: Node<ObjectDid>,
    },
}

/// `died this turn`
fn object_did(p: &mut Parser) -> Option<ObjectDid> {
    require(looks_back(p))?;
    // In "a creature dealt damage by it dies this turn", the time is said of both.
    Some((object_verbs(p)?, if p.at("dies this turn") { Span::ThisTurn } else { span(p)? }))
}

/// `a creature died this turn`, `you've cast two or more spells this turn`, `no creatures died this turn`
/// `a counter was put on it this turn`, `4 or more damage was dealt to it this turn`, `you lost life last turn`
pub fn happened_this_turn(p: &mut Parser) -> Option<Happened> {
    require(looks_back(p))?;
    let counters = |p: &mut Parser| {
        let kind = event::counters(p).filter(|_| p.eat("was|were put"))?.kind;
        counters_put(p, kind).map(Happened::CountersPut)
    };
    let removed = |p: &mut Parser| {
        let kind = p.after("a|an", term::any_counter)?;
        let from = p.after("was removed from", |p| matched(p, Sort::PERMANENT))?;
        Some(Happened::CountersRemoved(kind, from, span(p)?))
    };
    if let Some(passive) = first!(p, counters, removed, |p| Some(Happened::DamageDealt(how_many(p)?, damage_taken(p)?)))
    {
        return Some(passive);
    }
    if let Some(is_denied) = p.table(&[("you've", false), ("you haven't|didn't", true), ("you", false)]) {
        return Some(Happened::You { is_denied, did: player_did(p)? });
    }
    if let Some(each) = p.attempt(|p| Some(Happened::Each(one_of_each(p, Sort::PERMANENT)?, object_did(p)?))) {
        return Some(each);
    }
    let is_none = p.eat("no");
    let subject = phrases(p, Sort::OBJECT, "or|and/or")?;
    if is_none {
        return Some(Happened::NoObject(subject, object_did(p)?));
    }
    let is_denied = p.eat("didn't|hasn't") || p.at("wasn't dealt") && p.eat("wasn't");
    Some(Happened::Object { subject, is_denied, did: object_did(p)? })
}

/// `lost life this turn`, `gained 3 or more life this turn`, `has been dealt 5 or more damage this turn`
/// `attacked you during their last turn`, `had an artifact enter the battlefield under their control this turn`
/// `attacked with creatures with total power 6 or greater this combat`
pub fn player_did(p: &mut Parser) -> Option<PlayerDid> {
    require(looks_back(p))?;
    p.eat("has|have");
    if let Some(did) = p.after("cast both?", |p| Some((Deed::CastEach(one_of_each(p, Sort::SPELL)?), span(p)?))) {
        return Some(did);
    }
    let deeds: [fn(&mut Parser) -> Option<Deed>; 7] = [
        |p| Some(Deed::Life(life_verb(p)?, how_many(p)?)).filter(|_| p.eat("life")),
        |p| Some(Deed::WasDealt { count: p.after("was|were|been dealt", how_many)?, combat: damage_kind(p)? }),
        |p| p.table(&[("descended", Deed::Descended), ("gained and lost life", Deed::GainedAndLostLife)]),
        |p| {
            let things = p.after("had", |p| phrase(p, Sort::MOVABLE))?;
            Some(Deed::Had(things, first!(p, object_verbs, object_event::put_into)?))
        },
        |p| {
            let attackers = p.after("attacked with", |p| description(p, false))?;
            attackers.has_restriction().then_some(Deed::AttackedWithTotal(attackers))
        },
        |p| {
            let combat = p.after("was|were|been dealt", damage_kind)?;
            let sources = p.after("by", |p| phrase(p, Sort::OBJECT)).filter(|it| it.at_least().is_some())?;
            Some(Deed::WasDealtBySeveral(combat, sources))
        },
        |p| player_verbs(p).map(Deed::Verbs),
    ];
    deeds.into_iter().find_map(|deed| p.attempt(|p| Some((deed(p)?, span(p)?))))
}

/// `a Pirate and a Vehicle`
fn one_of_each(p: &mut Parser, want: Sort) -> Option<Vec<NounPhrase>> {
    require(p.at("a|an") && p.ahead("and a|an"))?;
    p.list("and", |p| matched(p, want).filter(|it| it.is_choice())).filter(|all| all.len() > 1)
}

/// `on creatures under your control this turn`
fn counters_put(p: &mut Parser, kind: Option<CounterKind>) -> Option<CountersPut> {
    let on = p.after("on", |p| matched(p, Sort::PERMANENT))?;
    Some(CountersPut { kind, on, under_your_control: p.eat("under your control"), span: span(p)? })
}

/// `gained`, `lost`
fn life_verb(p: &mut Parser) -> Option<LifeVerb> {
    p.table(&[("gained", LifeVerb::Gained), ("lost", LifeVerb::Lost)])
}

/// `you've`, `your opponents have`
fn subject(p: &mut Parser, players: fn(&mut Parser, Sort) -> Option<NounPhrase>) -> Option<Subject> {
    let pronoun = p.table(&[("you've", Subject::You), ("they've", Subject::They)]);
    let who = pronoun.or_else(|| players(p, Sort::PLAYER).map(Subject::Named))?;
    p.eat("has|have");
    Some(who)
}

/// `damage dealt to that player this turn`
pub fn damage_taken(p: &mut Parser) -> Option<DamageTaken> {
    let combat = damage_kind(p)?;
    let to = p.after("was|already? dealt to", |p| listed(p, Sort::DAMAGEABLE))?;
    let span = p.after("so? far?", span)?;
    Some(DamageTaken { combat, to, span, by: p.after("by", |p| matched(p, Sort::OBJECT)) })
}

/// `you gained this turn`, `lost by all players this turn`
pub fn life_change(p: &mut Parser) -> Option<LifeChange> {
    if let Some(verb) = p.attempt(|p| life_verb(p).filter(|_| p.eat("by"))) {
        return Some(LifeChange { verb, who: Subject::Named(listed(p, Sort::PLAYER)?), span: span(p)? });
    }
    Some(LifeChange { who: subject(p, listed)?, verb: life_verb(p)?, span: span(p)? })
}

/// `creature that died this turn`, `card you've drawn this turn`, `spells you cast this turn`
/// `cards put into their graveyard from anywhere this turn`, `players you attacked this combat`
/// `+1/+1 counter you've put on creatures this turn`, `times you descended this turn`
pub fn times(p: &mut Parser) -> Option<Times> {
    require(looks_back(p))?;
    if let Some(kind) = p.attempt(|p| term::any_counter(p).filter(|_| p.eat("you|you've put"))) {
        return counters_put(p, kind).map(Times::YouPutCounters);
    }
    if p.eat("time|times you|you've descended") {
        return span(p).map(Times::YouDescended);
    }
    let things = counted_things(p)?;
    if let Some(put) = p.attempt(object_event::put_into) {
        return Some(Times::That(things, (put, span(p)?)));
    }
    if things.sort() == Sort::PLAYER && p.eat("you|you've attacked") {
        return Some(Times::Attacked(things, span(p)?));
    }
    if !p.at("that player") && p.eat("that") {
        return Some(Times::That(things, object_did(p)?));
    }
    let who = if p.at("cast") { Subject::Anyone } else { subject(p, known)? };
    let verb = p.table(&[
        ("cast", Verb::Cast),
        ("discarded", Verb::Discarded),
        ("sacrificed", Verb::Sacrificed),
        ("drawn", Verb::Drawn),
        ("created", Verb::Created),
        ("visited", Verb::Visited),
        ("attacked with", Verb::AttackedWith),
        ("had enter the battlefield under your control", Verb::HadEnter),
    ])?;
    let before = p.after("before", |p| known(p, Sort::SPELL));
    Some(Times::Player { things, who, verb, before, span: span(p)? })
}

/// `creatures you control [that died this turn]`, `spells [you cast this turn]`
fn counted_things(p: &mut Parser) -> Option<Description> {
    let start = p.mark();
    let things = description(p, true).filter(|things| !things.has_restriction() && !things.has_pool())?;
    if !(p.follows("cast") && p.sees(span)) {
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
    Some(Filter::Did { is_denied: p.eat("didn't"), did: p.node(|p| object_did(p).filter(|(did, _)| !leaves(did)))? })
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
examples!("history.rs": one_of_each = |p| one_of_each(p, Sort::PERMANENT), object_did, happened_this_turn, player_did, life_verb, subject = |p| subject(p, listed),
    counters_put = |p| counters_put(p, None), damage_taken, life_change, times, counted_things, filter);
