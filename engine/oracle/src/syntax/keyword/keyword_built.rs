//! The keyword abilities with no cost whose meaning is not plain rules English (CR 702).

use super::keywords::{Named, apart, named};
use crate::syntax::noun::{Description, description};
use crate::syntax::prelude::*;

#[derive(Clone, Debug)]
pub enum Built {
    Backup(i32),
    Cascade,
    Champion(Description),
    Cipher,
    Crew { power: i32, once_each_turn: bool },
    Demonstrate,
    Devoid,
    Dredge(i32),
    Enlist,
    Epic,
    Exploit,
    Paradigm,
    Firebending(Amount),
    Gift(Gift),
    Gravestorm,
    Haunt,
    Melee,
    Provoke,
    Rebound,
    Renown(i32),
    Riot,
    Ripple(i32),
    Saddle(i32),
    Soulbond,
    Storm,
    Sunburst,
    Training,
    Tribute(i32),
    UmbraArmor,
}

#[derive(Clone, Copy, Debug)]
pub enum Gift {
    Card,
    Food,
    Treasure,
    TappedFish,
    Octopus,
    ExtraTurn,
}

const ALONE: &[Named<Built>] = &[
    ("cascade", Built::Cascade),
    ("cipher", Built::Cipher),
    ("demonstrate", Built::Demonstrate),
    ("devoid", Built::Devoid),
    ("enlist", Built::Enlist),
    ("epic", Built::Epic),
    ("paradigm", Built::Paradigm),
    ("exploit", Built::Exploit),
    ("gravestorm", Built::Gravestorm),
    ("haunt", Built::Haunt),
    ("melee", Built::Melee),
    ("provoke", Built::Provoke),
    ("rebound", Built::Rebound),
    ("riot", Built::Riot),
    ("soulbond", Built::Soulbond),
    ("storm", Built::Storm),
    ("sunburst", Built::Sunburst),
    ("training", Built::Training),
    ("umbra armor", Built::UmbraArmor),
];

/// The rule for what follows a keyword's name.
type Rest = fn(&mut Parser) -> Option<Built>;

const FOLLOWED: &[Named<Rest>] = &[
    ("backup", |p| count_word(p).map(Built::Backup)),
    ("champion", |p| p.after("a|an", |p| description(p, false)).map(Built::Champion)),
    ("crew", crew),
    ("dredge", |p| count_word(p).map(Built::Dredge)),
    ("firebending", firebending),
    ("gift", gift),
    ("renown", |p| count_word(p).map(Built::Renown)),
    ("ripple", |p| count_word(p).map(Built::Ripple)),
    ("saddle", |p| count_word(p).map(Built::Saddle)),
    ("tribute", |p| count_word(p).map(Built::Tribute)),
];

/// `cascade`, `umbra armor`, `dredge 3`, `champion a Faerie`
pub fn keyword(p: &mut Parser) -> Option<Named<Built>> {
    named(p, ALONE).or_else(|| {
        let (name, rest) = named(p, FOLLOWED)?;
        Some((name, rest(p)?))
    })
}

/// After "crew".
/// `3`, `1. Activate only once each turn.`
fn crew(p: &mut Parser) -> Option<Built> {
    Some(Built::Crew { power: count_word(p)?, once_each_turn: p.eat(". activate only once each turn .") })
}

/// After "firebending".
/// `2`, `X, where X is this creature's power.`
fn firebending(p: &mut Parser) -> Option<Built> {
    apart(p, |p| first!(p, |p| p.after("x , where x is", amount).filter(|_| p.stop().is_some()), number))
        .map(Built::Firebending)
}

/// After "gift".
/// `a card`, `a tapped Fish`
fn gift(p: &mut Parser) -> Option<Built> {
    let gift = p.table(&[
        ("a card", Gift::Card),
        ("a food", Gift::Food),
        ("a treasure", Gift::Treasure),
        ("a tapped fish", Gift::TappedFish),
        ("an octopus", Gift::Octopus),
        ("an extra turn", Gift::ExtraTurn),
    ])?;
    p.at_end().then_some(Built::Gift(gift))
}

#[cfg(test)]
examples!("keyword_built.rs": keyword, crew, firebending, gift);
