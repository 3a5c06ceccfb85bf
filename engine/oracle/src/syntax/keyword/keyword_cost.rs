//! The cost after a keyword, and the activated and triggered keyword abilities that have one (CR 702).

use super::definitions::WITH_COST;
use super::keywords::{Named, Parameter, apart, named, parameter};
use crate::syntax::ability::{Discount, discount};
use crate::syntax::amount::small_count;
use crate::syntax::mana::mana_cost;
use crate::syntax::noun::{Description, description};
use crate::syntax::payment::{Cost, cost};
use crate::syntax::prelude::*;

#[derive(Clone, Debug)]
pub enum KeywordCost {
    Mana(Parameter<ManaCost>),
    /// One that follows a dash.
    Long(Parameter<Cost>),
    /// "for its mana cost", "... reduced by {2}", "... plus pay 3 life"
    ItsManaCost {
        less: Option<ManaCost>,
        plus: Option<Cost>,
    },
    ItsManaValue,
}

#[derive(Clone, Debug)]
pub enum WithCost {
    Defined {
        definition: &'static str,
        cost: KeywordCost,
        discount: Option<Discount>,
        once_each_turn: bool,
    },
    /// `kind` is as the definition has it: "basic Land".
    Typecycling {
        kind: String,
        cost: KeywordCost,
    },
    /// "Equip legendary creature {3}"
    RestrictedEquip(Parameter<Description>, KeywordCost),
    Craft(Craft),
    CommanderNinjutsu(KeywordCost),
    Reinforce(i32, KeywordCost),
    Echo(KeywordCost),
    CumulativeUpkeep(KeywordCost),
    /// "Cumulative upkeep—Draw a card."
    UpkeepInstruction(crate::syntax::sentence::Sentence),
    /// "Reinforce X—{X}{G}"
    ReinforceX(KeywordCost),
    Encore(KeywordCost),
}

#[derive(Clone, Debug)]
pub struct Craft {
    pub count: u8,
    pub or_more: bool,
    /// With several, one of each.
    pub materials: Vec<Description>,
    /// "two that share a card type"
    pub shared: Option<Characteristic>,
    pub mana: ManaCost,
}

/// `{2}`, `—Pay 3 life.`, `for its mana cost reduced by {2}`, `for its mana value`
pub fn keyword_cost(p: &mut Parser) -> Option<KeywordCost> {
    if p.eat("for its mana cost") {
        let less = p.after("reduced by", mana_cost);
        return Some(KeywordCost::ItsManaCost { less, plus: p.after("plus", |p| apart(p, cost)) });
    }
    if p.eat("for its mana value") {
        return Some(KeywordCost::ItsManaValue);
    }
    if p.eat("—") {
        let cost = parameter(p, |p| apart(p, cost))?;
        return p.stop().map(|()| KeywordCost::Long(cost));
    }
    if p.sees(|p| mana_cost(p).filter(|_| p.at(". this cost"))) {
        let cost = parameter(p, |p| apart(p, cost))?;
        return p.stop().map(|()| KeywordCost::Long(cost));
    }
    if p.sees(|p| mana_cost(p).and_then(|_| p.after("or", mana_cost))) {
        return parameter(p, |p| apart(p, cost)).map(KeywordCost::Long);
    }
    parameter(p, mana_cost).map(KeywordCost::Mana)
}

/// `unearth {B}`, `commander ninjutsu {U}{B}`, `reinforce 2—{1}{G}`, `cumulative upkeep—Pay 1 life.`
pub fn keyword(p: &mut Parser) -> Option<Named<WithCost>> {
    first!(
        p,
        defined,
        |p| Some(("cycling", typecycling(p)?)),
        |p| Some(("equip", p.after("equip", restricted_equip)?)),
        |p| Some(("craft", WithCost::Craft(p.after("craft with", craft)?))),
        |p| Some(("ninjutsu", WithCost::CommanderNinjutsu(p.after("commander ninjutsu", keyword_cost)?))),
        |p| Some(("reinforce", WithCost::Reinforce(p.after("reinforce", count_word)?, keyword_cost(p)?))),
        |p| Some(("echo", WithCost::Echo(p.after("echo", keyword_cost)?))),
        |p| Some(("cumulative upkeep", WithCost::CumulativeUpkeep(p.after("cumulative upkeep", keyword_cost)?))),
        |p| {
            let instruction =
                p.after("cumulative upkeep —", |p| apart(p, crate::syntax::sentence::one_sentence_clause))?;
            p.stop().map(|()| ("cumulative upkeep", WithCost::UpkeepInstruction(instruction)))
        },
        |p| Some(("reinforce", WithCost::ReinforceX(p.after("reinforce x", keyword_cost)?))),
        |p| Some(("encore", WithCost::Encore(p.after("encore", keyword_cost)?))),
    )
}

/// `ward {2}`, `equip {0}. Activate only once each turn.`
/// `equip {4}. This ability costs {1} less to activate for each Equipment you control.`
fn defined(p: &mut Parser) -> Option<Named<WithCost>> {
    let (name, definition) = named(p, WITH_COST)?;
    let cost = keyword_cost(p)?;
    let discount = p.after(".", |p| discount(p).filter(|_| p.eat(".")));
    let once_each_turn = p.eat(".? activate only once each turn .");
    Some((name, WithCost::Defined { definition, cost, discount, once_each_turn }))
}

/// `basic landcycling {2}`, `forestcycling {1}`
fn typecycling(p: &mut Parser) -> Option<WithCost> {
    let before = p.table(&[("basic", "basic "), ("artifact", "artifact ")]).unwrap_or_default();
    let kind = p.word(|word| {
        let (first, rest) = word.lower.strip_suffix("cycling")?.split_at_checked(1)?;
        Some(format!("{before}{}{rest}", first.to_uppercase()))
    })?;
    Some(WithCost::Typecycling { kind, cost: keyword_cost(p)? })
}

/// After "equip". "Equip planeswalker" is an ability of another kind (CR 702.6e).
/// `legendary creature {3}`, `Knight {1}`
fn restricted_equip(p: &mut Parser) -> Option<WithCost> {
    require(!p.at("planeswalker"))?;
    Some(WithCost::RestrictedEquip(parameter(p, |p| description(p, false))?, keyword_cost(p)?))
}

/// After "craft with".
/// `artifact {3}{W}`, `two creatures {5}{B}`, `one or more {5}`
fn craft(p: &mut Parser) -> Option<Craft> {
    let count = p.attempt(small_count);
    let or_more = count.is_some() && p.eat("or more");
    let shared = p.after("that share a", crate::syntax::term::characteristic);
    let each = p.list("and", |p| p.after("a|an", |p| description(p, false)));
    let materials = each.unwrap_or_else(|| p.attempt(|p| description(p, false)).into_iter().collect());
    let count = count.or(u8::try_from(materials.len().max(1)).ok())?;
    Some(Craft { count, or_more, materials, shared, mana: mana_cost(p)? })
}

#[cfg(test)]
examples!("keyword_cost.rs": keyword_cost, keyword, defined, typecycling, restricted_equip, craft);
