//! Modes (CR 700.2).

use super::prelude::*;
use super::{mana, sentence};

fn modes_ahead(p: &Parser) -> u8 {
    u8::try_from(p.rest().iter().filter(|word| word.lower == "•").count()).unwrap_or(u8::MAX)
}

fn mode_count(p: &mut Parser) -> Option<Count> {
    first!(
        p,
        |p| p.table(&[("one or both", Count::Between(1, 2)), ("any number", Count::AnyNumber)]),
        |p| p.expect("one or more").map(|()| Count::Between(1, modes_ahead(p))),
        |p| p.expect("both").map(|()| Count::Between(1, 2)),
        super::phrase::count,
    )
}

/// "Choose one — • ... • ...", and spree and tiered, whose modes have costs (CR 702.172, 702.183).
pub fn modal(p: &mut Parser, goes_on: fn(&Parser) -> bool) -> Option<Modal> {
    let priced = p.table(&[("spree", Count::Between(1, modes_ahead(p))), ("tiered", Count::ONE)]);
    let count = priced.clone().or_else(|| p.after("choose", mode_count))?;
    let fresh = p.table(&[
        ("that hasn't been chosen this turn", NotChosen::ThisTurn),
        ("that hasn't been chosen", NotChosen::Ever),
    ]);
    let repeats = p.eat(". you may choose the same mode more than once");
    let count_if = p.after(". if", |p| {
        let condition = condition(p)?;
        p.eat("as you cast this spell");
        let optional = p.table(&[(", you may choose", true), (", choose", false)])?;
        let count = if !optional && p.eat("both") { Count::Exactly(Amount::Is(2)) } else { mode_count(p)? };
        let count = if optional && count == Count::Exactly(Amount::Is(2)) { Count::Between(1, 2) } else { count };
        require(!optional || count == Count::Between(1, 2))?;
        p.expect("instead").map(|()| (condition, count))
    });
    require(p.eat("—|.") || priced.is_some())?;
    let (mut modes, mut costs) = (Vec::new(), Vec::new());
    while p.eat("•") {
        if priced.is_some() {
            costs.push(vec![Cost::Mana(mana::mana_cost(p).filter(|_| p.eat("—"))?)]);
        }
        modes.push(Arc::new(sentence::clause_while(p, goes_on)?));
    }
    require(modes.len() > 1).map(|()| Modal { count, count_if, repeats, modes, costs, fresh })
}
