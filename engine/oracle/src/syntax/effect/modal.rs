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
    pub instructions: Sentences,
}

/// `Choose one — • Draw a card. • You gain 2 life.`, `Spree • {1} — Draw a card. • {2} — You gain 2 life.`
pub fn modal(p: &mut Parser, instructions: fn(&mut Parser) -> Option<Sentences>) -> Option<Modal> {
    let keyword =
        p.table(&[("spree", ModeCount::OneOrMore), ("tiered", ModeCount::Count(Count::Exactly(Amount::ONE)))]);
    let has_costs = keyword.is_some();
    let count = keyword.or_else(|| p.after("choose", mode_count))?;
    let not_chosen = p.table(&[
        ("that hasn't been chosen this turn", NotChosen::ThisTurn),
        ("that hasn't been chosen", NotChosen::Ever),
    ]);
    let repeats = p.eat(". you may choose the same mode more than once");
    let instead = p.after(".", choose_instead);
    require(p.eat("—|.") || has_costs)?;
    let mut modes = Vec::new();
    while p.eat("•") {
        let cost = if has_costs { Some(mana::mana_cost(p).filter(|_| p.eat("—"))?) } else { None };
        modes.push(Mode { cost, instructions: instructions(p)? });
    }
    require(modes.len() > 1).map(|()| Modal { count, not_chosen, repeats, instead, modes })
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
examples!("modal.rs": modal = |p| modal(p, crate::syntax::sentence::row), mode_count, choose_instead);
