//! What it takes for a creature to be declared as an attacker or a blocker (CR 508.1c-h, 509.1b-d).

use crate::syntax::amount::small_count;
use crate::syntax::instruction::{PassingCost, passing_cost};
use crate::syntax::noun::{Description, description};
use crate::syntax::prelude::*;

#[derive(Clone, Debug)]
pub enum Declaration {
    /// So many others must attack too, or else block.
    OnlyWith {
        attacks: bool,
        least: u8,
        others: Description,
    },
    /// With no `each`, it is "unless you ...".
    Costs {
        attacks: bool,
        blocked: Option<NounPhrase>,
        cost: PassingCost,
        each: Option<Description>,
    },
    /// "... for each of those creatures"
    CostsEach {
        attacks: bool,
        blocked: Option<NounPhrase>,
        cost: PassingCost,
    },
    BlockingItCosts(PassingCost),
    BlocksMoreFor(Amount),
}

/// `can block an additional creature each combat for each Elf you control`
/// `can't be blocked unless defending player pays {3} for each creature they control that's blocking it`
pub fn declaration(p: &mut Parser) -> Option<Declaration> {
    if let Some(count) = p.after("can block an additional creature each combat for each", per) {
        return Some(Declaration::BlocksMoreFor(count));
    }
    if let Some(cost) = p.after("can't be blocked unless defending player", cost_for_each) {
        return p.expect("creature they control that's blocking it").map(|()| Declaration::BlockingItCosts(cost));
    }
    require(p.ahead("unless"))?;
    first!(p, only_with, costs)
}

/// `can't attack unless a creature with greater power also attacks`
/// `can't block unless at least two other creatures block`
fn only_with(p: &mut Parser) -> Option<Declaration> {
    let attacks = p.table(&[("can't attack unless", true), ("can't block unless", false)])?;
    let least = if p.eat("a|an") { 1 } else { p.after("at least", small_count)? };
    let others = description(p, false)?;
    p.expect(if attacks { "also? attack|attacks" } else { "also? block|blocks" })?;
    Some(Declaration::OnlyWith { attacks, least, others })
}

/// `can't attack unless you sacrifice a land`, `can't block Walls unless you pay {1}`
/// `can't attack unless their controller sacrifices a land for each green creature they control that's attacking`
fn costs(p: &mut Parser) -> Option<Declaration> {
    let attacks = p.table(&[("can't attack", true), ("can't block", false)])?;
    let blocked = if attacks { None } else { p.attempt(|p| matched(p, Sort::PERMANENT)) };
    if let Some(cost) = p.after("unless you", passing_cost) {
        return Some(Declaration::Costs { attacks, blocked, cost, each: None });
    }
    let cost = p.after("unless their controller", cost_for_each)?;
    if p.eat("of those creatures") {
        return Some(Declaration::CostsEach { attacks, blocked, cost });
    }
    Some(Declaration::Costs { attacks, blocked, cost, each: Some(description(p, false)?) })
}

/// A cost, and the "for each" that is no part of it.
/// `pays {3} for each [creature]`
fn cost_for_each(p: &mut Parser) -> Option<PassingCost> {
    let length = p.rest().windows(2).position(|pair| pair[0].lower == "for" && pair[1].lower == "each")?;
    let cost = p.within(p.rest()[..length].to_vec(), passing_cost)?;
    p.skip(length + 2);
    Some(cost)
}

#[cfg(test)]
examples!("declaration.rs": declaration, only_with, costs, cost_for_each);
