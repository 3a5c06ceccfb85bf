//! Replacement effects in general, and those that change where an object goes (CR 614).

use super::prevention::{self, DamageReplacement};
use super::would::{self, Would};
use crate::syntax::clause::{Statement, statement};
use crate::syntax::movement::{Destination, WithCounters, destination, with_counters};
use crate::syntax::predicate::{Applied, applied};
use crate::syntax::prelude::*;
use crate::syntax::time::{Duration, duration};
use crate::syntax::{filter, sentence};

pub type Replacements = Node<Replacing>;

#[derive(Clone, Debug)]
pub enum Replacing {
    Damage(Node<DamageReplacement>),
    Moves(Moves),
    /// "If a spell or ability an opponent controls causes you to discard this card, put it ..."
    Discarded(Destination),
    Would(Node<Would>),
    /// "The next time you would ..."
    NextTime(Node<Would>),
}

/// One that is made by a resolution.
#[derive(Clone, Debug)]
pub struct Lasting {
    pub replacements: Replacements,
    pub applied: Applied,
}

#[derive(Clone, Debug)]
pub struct Moves {
    pub what: NounPhrase,
    pub event: ZoneChange,
    pub duration: Option<Duration>,
    pub optional: bool,
    /// The object, where it is named again rather than called "it".
    pub named: Option<This>,
    pub instead: Elsewhere,
    /// "... and gain 2 life"
    pub also: Option<Untargeted>,
    pub when_you_do: Option<sentence::Sentences>,
}

#[derive(Clone, Debug)]
pub enum ZoneChange {
    Dies,
    LeavesTheBattlefield,
    PutIntoGraveyard { owner: Option<Possessive>, from: Origin },
}

#[derive(Clone, Copy, Debug)]
pub enum Origin {
    Anywhere,
    Battlefield,
    Unstated,
}

#[derive(Clone, Debug)]
pub enum Elsewhere {
    Exile(Option<WithCounters>),
    Put(Destination),
    ShuffleIntoLibrary,
}

/// A statement that is part of a replacement effect, and so can have no targets.
pub type Untargeted = Node<Statement>;

/// `prevent all combat damage that would be dealt this turn`, `if that creature would die this turn, exile it instead`
/// `if you would create one or more tokens, create twice that many of those tokens instead`
pub fn replacements(p: &mut Parser) -> Option<Replacements> {
    node!(
        p,
        |p| prevention::damage(p).map(Replacing::Damage),
        |p| p.after("if", moves).map(Replacing::Moves),
        |p| p.after("if", discarded).map(Replacing::Discarded),
        |p| p.after("if", would::replacement).map(Replacing::Would),
        |p| p.after("the next time", would::replacement).map(Replacing::NextTime),
        |p| p.after("the first time", would::first_time).map(Replacing::Would),
    )
}

/// `prevent the next 3 damage that would be dealt to any target this turn`
pub fn lasting(p: &mut Parser) -> Option<Lasting> {
    Some(Lasting { replacements: replacements(p)?, applied: applied(p) })
}

/// `you gain 2 life [instead]`
pub fn untargeted(p: &mut Parser) -> Option<Untargeted> {
    p.node(|p| sentence::framed(p, statement))
}

/// After "if".
/// `a spell or ability an opponent controls causes you to discard this card, put it onto the battlefield instead of putting it into your graveyard`
fn discarded(p: &mut Parser) -> Option<Destination> {
    p.expect("a spell or ability an opponent controls causes you to discard this card , put it")?;
    destination(p).filter(|_| p.eat("instead of putting it into your graveyard"))
}

/// After "if".
/// `it would leave the battlefield, exile it instead of putting it anywhere else`
/// `a nontoken creature would die, instead exile that card and you gain 2 life`
fn moves(p: &mut Parser) -> Option<Moves> {
    let what = phrases(p, Sort::OBJECT, "or")?;
    let event = p.after("would", zone_change)?;
    let duration = p.attempt(duration);
    p.expect(",")?;
    let optional = p.eat("you may");
    let leads = p.eat("instead");
    let (named, instead) = elsewhere(p)?;
    let has_counters = matches!(instead, Elsewhere::Exile(Some(_)));
    // What is done as well can't speak of the object.
    let also = p.after("and", |p| require(!has_counters && !p.ahead("it|its|that")).and_then(|()| untargeted(p)));
    require(leads || p.eat("instead"))?;
    p.eat("of putting it|them anywhere else");
    let when_you_do = p.after(". when you do ,", |p| {
        require(p.scope.is_static && also.is_none() && !has_counters)?;
        sentence::clause_while(p, |_| true).inspect(|_| p.unread_stop())
    });
    Some(Moves { what, event, duration, optional, named, instead, also, when_you_do })
}

/// After "would".
/// `die`, `be put into an opponent's graveyard from anywhere`
fn zone_change(p: &mut Parser) -> Option<ZoneChange> {
    p.table(&[("die", ZoneChange::Dies), ("leave the battlefield", ZoneChange::LeavesTheBattlefield)]).or_else(|| {
        let place = p.after("be put into", filter::place).filter(|place| place.zones == [Zone::Graveyard])?;
        let from = p.table(&[("from anywhere", Origin::Anywhere), ("from the battlefield", Origin::Battlefield)]);
        Some(ZoneChange::PutIntoGraveyard { owner: place.owner, from: from.unwrap_or(Origin::Unstated) })
    })
}

/// `exile it with an ice counter on it`, `return it to its owner's hand`
/// `reveal Rook and shuffle it into its owner's library`
fn elsewhere(p: &mut Parser) -> Option<(Option<This>, Elsewhere)> {
    if let Some(named) = p.after("exile", itself) {
        return Some((named, Elsewhere::Exile(p.after("with", with_counters))));
    }
    if let Some(named) = p.after("put|return", itself) {
        return Some((named, Elsewhere::Put(destination(p).filter(|to| !to.is_battlefield())?)));
    }
    let named = p.after("reveal", |p| itself(p).filter(|_| p.eat("and"))).flatten();
    p.expect("shuffle it into its owner 's library").map(|()| (named, Elsewhere::ShuffleIntoLibrary))
}

/// The object that would move, with its name if it goes by that.
/// `it`, `that card`, `this creature`
fn itself(p: &mut Parser) -> Option<Option<This>> {
    if p.eat("it|them") || p.eat("that card|creature") { Some(None) } else { this(p).map(Some) }
}

#[cfg(test)]
examples!("instead.rs": replacements, lasting, untargeted, discarded, moves, zone_change, elsewhere, itself);
