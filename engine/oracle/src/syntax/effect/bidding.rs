//! Bidding life.

use crate::syntax::amount::small_count;
use crate::syntax::prelude::*;

#[derive(Clone, Debug)]
pub struct Bidding {
    pub bidders: NounPhrase,
    /// "for control of target creature", which a later sentence awards.
    pub prize: Option<NounPhrase>,
    /// With none, it is "any number".
    pub opening: Option<u8>,
}

/// `Each player may bid life. You start the bidding with a bid of 1. In turn order, each player may top the high bid. The bidding ends if the high bid stands`
pub fn bidding(p: &mut Parser) -> Option<Bidding> {
    require(p.ahead("bid life"))?;
    let bidders = phrases(p, Sort::PLAYER, "and").filter(|_| p.eat("may? bid life"))?;
    let prize = p.after("for control of", |p| known(p, Sort::PERMANENT).filter(|_| p.comes("gains control of")));
    p.expect(". you start the bidding with a bid of")?;
    let opening = if p.eat("any number") { None } else { Some(small_count(p)?) };
    p.expect(". in turn order , each player may top the high bid . the bidding ends if the high bid stands")?;
    Some(Bidding { bidders, prize, opening })
}

#[cfg(test)]
examples!("bidding.rs": bidding);
