//! The keyword abilities that put a card face down or into exile, to be turned up or cast later (CR 702).

use super::keyword_cost::{KeywordCost, keyword_cost};
use super::keywords::{Named, named};
use crate::syntax::mana::mana_cost;
use crate::syntax::prelude::*;

#[derive(Clone, Debug)]
pub enum ZoneKeyword {
    ForCost(ForCost, KeywordCost),
    /// A card that gains it in exile has no number and no cost.
    Suspend(Option<Suspend>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ForCost {
    Disguise,
    Foretell,
    Madness,
    Megamorph,
    Miracle,
    Morph,
    Plot,
    Warp,
}

#[derive(Clone, Debug)]
pub struct Suspend {
    /// With no number, it is X.
    pub counters: Option<i32>,
    pub mana: ManaCost,
    /// "X can't be 0."
    pub nonzero_x: bool,
}

const FOR_COST: &[Named<ForCost>] = &[
    ("disguise", ForCost::Disguise),
    ("foretell", ForCost::Foretell),
    ("madness", ForCost::Madness),
    ("megamorph", ForCost::Megamorph),
    ("miracle", ForCost::Miracle),
    ("morph", ForCost::Morph),
    ("plot", ForCost::Plot),
    ("warp", ForCost::Warp),
];

/// `morph {2}{U}`, `madness {R}`, `suspend 4—{U}`, `suspend`
pub fn keyword(p: &mut Parser) -> Option<Named<ZoneKeyword>> {
    if p.eat("suspend") {
        return Some(("suspend", ZoneKeyword::Suspend(p.attempt(suspend))));
    }
    let (name, keyword) = named(p, FOR_COST)?;
    Some((name, ZoneKeyword::ForCost(keyword, keyword_cost(p)?)))
}

/// After "suspend".
/// `3—{1}{G}`, `X—{X}{W}{W}. X can't be 0.`
fn suspend(p: &mut Parser) -> Option<Suspend> {
    let counters = if p.eat("x") { None } else { Some(count_word(p)?) };
    Some(Suspend { counters, mana: p.after("—", mana_cost)?, nonzero_x: p.eat(". x can't be 0 .") })
}

#[cfg(test)]
examples!("keyword_zone.rs": keyword, suspend);
