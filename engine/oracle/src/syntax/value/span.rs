//! The spans of time that a card looks back over.

use crate::syntax::prelude::*;

#[derive(Clone, Debug)]
pub enum Span {
    ThisCombat,
    ThisTurn,
    LastTurn,
    LastTurnOf(Possessive),
    /// "during its controller's last turn", of the subject.
    ControllersLastTurn,
    SinceLastTurnOf(Possessive),
    ThisGame,
}

/// Whether a span comes later in the sentence.
pub fn looks_back(p: &Parser) -> bool {
    p.ahead("this|last turn|combat|game")
}

/// `this turn`, `last turn`, `during their last turn`, `since your last turn ended`, `this game`
pub fn span(p: &mut Parser) -> Option<Span> {
    let fixed = p.table(&[
        ("this turn", Span::ThisTurn),
        ("this combat", Span::ThisCombat),
        ("last turn", Span::LastTurn),
        ("this game", Span::ThisGame),
        ("during its|their controller 's last turn", Span::ControllersLastTurn),
    ]);
    fixed.or_else(|| p.after("during", |p| possessive(p).filter(|_| p.eat("last turn"))).map(Span::LastTurnOf)).or_else(
        || p.after("since", |p| possessive(p).filter(|_| p.eat("last turn ended?"))).map(Span::SinceLastTurnOf),
    )
}

#[cfg(test)]
examples!("span.rs": span);
