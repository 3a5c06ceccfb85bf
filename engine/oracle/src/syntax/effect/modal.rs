//! Modes (CR 700.2).

use crate::syntax::mana;
use crate::syntax::phrase::{self, Count};
use crate::syntax::prelude::*;
use crate::syntax::sentence::Sentences;
use rummage_model::NotChosen;

#[derive(Clone, Debug)]
pub struct Modal {
    pub count: ModeCount,
    /// "that hasn't been chosen"
    pub not_chosen: Option<NotChosen>,
    /// "You may choose the same mode more than once"
    pub repeats: bool,
    pub instead: Option<ChooseInstead>,
    pub modes: Vec<Mode>,
    /// "An opponent chooses one"
    pub by_opponent: bool,
    pub at_random: bool,
    /// "If you discarded a card this turn, you choose one instead"
    pub not_at_random_if: Option<Condition>,
    /// "Each mode must target a different player"
    pub different_players: bool,
    /// What X is, in the count and in every mode.
    pub x: Option<Amount>,
}

#[derive(Clone, Debug)]
pub enum ModeCount {
    OneOrBoth,
    Both,
    OneOrMore,
    AnyNumber,
    Count(Count),
}

/// "If you control a commander, you may choose both instead"
#[derive(Clone, Debug)]
pub struct ChooseInstead {
    pub condition: Condition,
    pub optional: bool,
    pub count: ModeCount,
}

#[derive(Clone, Debug)]
pub struct Mode {
    /// With spree or tiered (CR 702.172, 702.183).
    pub cost: Option<ManaCost>,
    /// CR 700.2i
    pub pawprints: Option<u8>,
    pub instructions: Sentences,
}

/// `Choose one — • Draw a card. • You gain 2 life.`, `Spree • {1} — Draw a card. • {2} — You gain 2 life.`
/// `Choose one at random — • Scry 1. • Scry 2.`, `Choose up to two {P} worth of modes. • {P} — Scry 1. • {P}{P} — Scry 3.`
pub fn modal(p: &mut Parser, instructions: fn(&mut Parser) -> Option<Sentences>) -> Option<Modal> {
    let keyword =
        p.table(&[("spree", ModeCount::OneOrMore), ("tiered", ModeCount::Count(Count::Exactly(Amount::ONE)))]);
    let has_costs = keyword.is_some();
    let by_opponent = p.at("an opponent chooses") && p.eat("an opponent");
    let count = keyword.or_else(|| p.after(if by_opponent { "chooses" } else { "choose" }, mode_count))?;
    let has_pawprints = p.eat("{p} worth of modes");
    let not_chosen = p.table(&[
        ("that hasn't been chosen this turn", NotChosen::ThisTurn),
        ("that hasn't been chosen", NotChosen::Ever),
    ]);
    let at_random = p.eat("at random");
    let you_choose = |p: &mut Parser| condition(p).filter(|_| at_random && p.eat(", you choose one instead"));
    let not_at_random_if = p.after(". if", you_choose);
    let x = p.after(", where x is", amount).or_else(|| p.after(". x is", amount));
    let different_players = p.eat(". each mode must target a different player");
    let repeats = p.eat(". you may choose the same mode more than once");
    let instead = p.after(".", choose_instead);
    require(p.eat("—|.") || has_costs)?;
    let mut modes = Vec::new();
    while p.eat("•") {
        let cost = if has_costs { Some(mana::mana_cost(p).filter(|_| p.eat("—"))?) } else { None };
        let pawprints = if has_pawprints { Some(pawprints(p)?) } else { None };
        modes.push(Mode { cost, pawprints, instructions: instructions(p)? });
    }
    require(modes.len() > 1)?;
    Some(Modal {
        count,
        not_chosen,
        repeats,
        instead,
        modes,
        by_opponent,
        at_random,
        not_at_random_if,
        different_players,
        x,
    })
}

/// `{P}{P} —`
fn pawprints(p: &mut Parser) -> Option<u8> {
    let count = std::iter::from_fn(|| p.expect("{p}")).count();
    u8::try_from(count).ok().filter(|count| *count > 0 && p.eat("—"))
}

/// `one or both`, `one or more`, `up to two`
fn mode_count(p: &mut Parser) -> Option<ModeCount> {
    p.table(&[
        ("one or both", ModeCount::OneOrBoth),
        ("any number", ModeCount::AnyNumber),
        ("one or more", ModeCount::OneOrMore),
        ("both", ModeCount::Both),
    ])
    .or_else(|| phrase::count(p).map(ModeCount::Count))
}

/// `If you control a commander as you cast this spell, you may choose both instead`
fn choose_instead(p: &mut Parser) -> Option<ChooseInstead> {
    let condition = p.after("if", condition)?;
    p.eat("as you cast this spell");
    let optional = p.table(&[(", you may choose", true), (", choose", false)])?;
    let count = mode_count(p)?;
    p.expect("instead").map(|()| ChooseInstead { condition, optional, count })
}

#[cfg(test)]
examples!("modal.rs": modal = |p| modal(p, crate::syntax::sentence::row), pawprints, mode_count, choose_instead);
