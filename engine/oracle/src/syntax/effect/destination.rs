//! Where a card is put, and how it enters the battlefield.

use std::mem::discriminant;

use rummage_model::LibraryPlace;

use crate::syntax::prelude::*;
use crate::syntax::reference::any_possessive;
use crate::syntax::verb::{Multiplier, multiplier};
use crate::syntax::{amount as amounts, filter, term};

#[derive(Clone, Debug)]
pub enum Destination {
    /// With the ways that it enters, in the order of their words.
    Battlefield(Vec<Entry>),
    Command,
    Hand,
    Graveyard,
    Library(LibraryPlace),
}

impl Destination {
    pub fn is_battlefield(&self) -> bool {
        matches!(self, Destination::Battlefield(_))
    }
}

#[derive(Clone, Debug)]
pub enum Entry {
    Tapped,
    TappedAndAttacking(Option<Defender>),
    Blocking(NounPhrase),
    Attacking,
    FaceDown,
    Transformed,
    FaceUp,
    Flipped,
    /// "under your control". With no person it is "under its owner's control".
    Under(Option<Person>),
    /// "under that player's control"
    UnderPlayer(Possessive),
    With(WithCounters),
    /// "with one fewer revival counter on it"
    WithFewer(i32, CounterKind),
    AttachedTo(NounPhrase),
}

/// A possessive that stands for the verb's subject.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Person {
    Your,
    Their,
}

#[derive(Clone, Debug)]
pub struct Defender {
    pub player: NounPhrase,
    /// "or a planeswalker they control"
    pub or_planeswalker: bool,
}

#[derive(Clone, Debug)]
pub struct WithCounters {
    pub counters: Vec<(Amount, CounterKind)>,
    pub multiplier: Multiplier,
}

/// A card can only go to its owner's hand, library or graveyard (CR 400.3).
/// `its owner's`, `your`, `that player's`
pub fn owners(p: &mut Parser) -> Option<()> {
    require(p.eat("its|their|his|her owner|owners 's") || p.eat("your|their") || p.eat("that player 's"))
}

/// `your`, `their`
pub fn person(p: &mut Parser) -> Option<Person> {
    p.table(&[("your", Person::Your), ("their", Person::Their)])
}

/// `to its owner's hand`, `onto the battlefield tapped`, `into your library third from the top`
pub fn destination(p: &mut Parser) -> Option<Destination> {
    // Only a permanent is under a player's control.
    if p.eat("to|onto the battlefield") || p.at("under your control") && !p.ahead("the battlefield") {
        return Some(Destination::Battlefield(entries(p)));
    }
    if p.eat("to|into the command zone") {
        return Some(Destination::Command);
    }
    if let Some(end) = p.attempt(library_end) {
        return Some(Destination::Library(end));
    }
    p.after("to|into", owners)?;
    match filter::zone(p)? {
        Zone::Hand => Some(Destination::Hand),
        Zone::Graveyard => Some(Destination::Graveyard),
        _ => {
            let depth = p.table(&[("second", 2), ("third", 3), ("fourth", 4), ("fifth", 5), ("seventh", 7)])?;
            p.expect("from the top").map(|()| Destination::Library(LibraryPlace::FromTop(depth)))
        }
    }
}

/// `back in any order`, `on top of that player's library`, `on the bottom of your library in a random order`
fn library_end(p: &mut Parser) -> Option<LibraryPlace> {
    if let Some(depth) = p.attempt(|p| term::ordinal(p).filter(|_| p.eat("from the top") && !p.at("of"))) {
        return Some(LibraryPlace::FromTop(depth));
    }
    if p.eat("back in any order") || p.at("back and") && p.eat("back") {
        return Some(LibraryPlace::Top);
    }
    let end = p.table(&[("back? on top", LibraryPlace::Top), ("on the bottom", LibraryPlace::Bottom)])?;
    p.after("of", |p| owners(p).or_else(|| p.expect("that|the")).filter(|()| p.eat("library|libraries")));
    if end == LibraryPlace::Bottom && p.eat("in a random order") {
        return Some(LibraryPlace::BottomAtRandom);
    }
    p.eat("in any order");
    Some(end)
}

/// `tapped under its owner's control with a +1/+1 counter on it`
fn entries(p: &mut Parser) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    let repeats = |earlier: &Entry, next: &Entry| discriminant(earlier) == discriminant(next);
    while let Some(next) = p.attempt(|p| entry(p).filter(|next| !entries.iter().any(|it| repeats(it, next)))) {
        entries.push(next);
    }
    entries
}

/// `tapped and attacking`, `face down`, `under your control`, `attached to target creature`
fn entry(p: &mut Parser) -> Option<Entry> {
    if p.eat("tapped and attacking") {
        return Some(Entry::TappedAndAttacking(p.attempt(defender)));
    }
    let fixed = p.table(&[
        ("and? tapped", Entry::Tapped),
        ("attacking", Entry::Attacking),
        ("face up", Entry::FaceUp),
        ("flipped", Entry::Flipped),
        ("and? face down", Entry::FaceDown),
        ("and? transformed|converted", Entry::Transformed),
        ("under the control of that card 's owner", Entry::Under(None)),
        ("under its|their|his|her owner|owners 's control", Entry::Under(None)),
        ("under your control", Entry::Under(Some(Person::Your))),
        ("under their control", Entry::Under(Some(Person::Their))),
    ]);
    fixed
        .or_else(|| p.after("under", |p| any_possessive(p).filter(|_| p.eat("control"))).map(Entry::UnderPlayer))
        .or_else(|| p.after("with", with_counters).map(Entry::With))
        .or_else(|| p.after("with", fewer))
        .or_else(|| p.after("blocking", |p| matched(p, Sort::PERMANENT)).map(Entry::Blocking))
        .or_else(|| p.after("attached to", |p| phrase(p, Sort::DAMAGEABLE)).map(Entry::AttachedTo))
}

/// After "with".
/// `one fewer revival counter on it`
fn fewer(p: &mut Parser) -> Option<Entry> {
    Some(Entry::WithFewer(count_word(p)?, p.after("fewer", term::counter).filter(|_| p.eat("on it"))?))
}

/// After "attacking".
/// `that player or a planeswalker they control`
pub fn defender(p: &mut Parser) -> Option<Defender> {
    Some(Defender { player: known(p, Sort::PLAYER)?, or_planeswalker: p.eat("or a planeswalker they control") })
}

/// After "with".
/// `two additional +1/+1 counters on it`, `a number of +1/+1 counters on it equal to its power`
pub fn with_counters(p: &mut Parser) -> Option<WithCounters> {
    let is_a_number_of = p.eat("a number of");
    let counters = p.list("and", |p| {
        if p.at("an additional x") {
            p.skip(2);
        }
        let count = if is_a_number_of { Amount::ONE } else { amounts::article_or_number(p)? };
        p.eat("additional");
        Some((count, term::counter(p)?))
    })?;
    p.expect("on it|them|him|her")?;
    Some(WithCounters { counters, multiplier: multiplier(p, is_a_number_of)? })
}

#[cfg(test)]
examples!("destination.rs": fewer, owners, person, destination, library_end, entries = |p| Some(entries(p)), entry, defender,
    with_counters);
