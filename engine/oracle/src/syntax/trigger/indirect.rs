//! Events that are told by what causes them, or by what happens along with them.

use crate::syntax::event::{self, Event, object_of};
use crate::syntax::prelude::*;
use crate::syntax::words;

#[derive(Clone, Debug)]
pub enum Indirect {
    /// "a spell an opponent controls causes you to gain life"
    Causes(NounPhrase, Event),
    /// CR 702.72c
    Championed(NounPhrase, This),
    CostIsPaid(UpkeepCost),
    /// "a player puts a creature onto the battlefield"
    Puts(NounPhrase, NounPhrase),
    /// "this creature and at least two Zombies attack", perhaps "different players"
    AttackTogether {
        first: This,
        others: NounPhrase,
        different_players: bool,
    },
    FinalChapterTriggers(NounPhrase),
}

/// The cost of a keyword that is paid during the upkeep.
#[derive(Clone, Debug)]
pub struct UpkeepCost {
    pub of: This,
    pub keyword: Word,
}

/// `a Faerie is championed with this creature`, `this creature's echo cost is paid`
/// `the final chapter ability of a Saga you control triggers`
pub fn event(p: &mut Parser) -> Option<Indirect> {
    first!(
        p,
        causes,
        |p| {
            require(p.ahead("onto the battlefield ,"))?;
            let (who, what) = (matched(p, Sort::PLAYER)?, p.after("put|puts", |p| matched(p, Sort::PERMANENT))?);
            p.expect("onto the battlefield").map(|()| Indirect::Puts(who, what))
        },
        |p| {
            require(p.ahead("is championed with"))?;
            Some(Indirect::Championed(matched(p, Sort::PERMANENT)?, p.after("is championed with", this)?))
        },
        |p| upkeep_cost(p).filter(|_| p.eat("is paid")).map(Indirect::CostIsPaid),
        attack_together,
        |p| {
            let saga = p.after("the final chapter ability of", |p| object_of(p, Sort::PERMANENT))?;
            p.expect("triggers").map(|()| Indirect::FinalChapterTriggers(saga))
        },
    )
}

/// `a white spell causes you to gain life [,]`, `a spell or ability causes a player to shuffle their library [,]`
fn causes(p: &mut Parser) -> Option<Indirect> {
    require(p.ahead("causes"))?;
    let cause = object_of(p, Sort::STACK).filter(|_| p.eat("causes"))?;
    let length = p.rest().iter().position(|word| word.lower == ",")?;
    let mut clause = p.rest()[..length].to_vec();
    let to = clause.iter().position(|word| word.lower == "to")?;
    clause.remove(to);
    if let Some(verb) = clause.get_mut(to).filter(|verb| verb.lower == "be") {
        *verb = words::Word::new("is");
    }
    let event = p.within(clause, event::event)?;
    p.skip(length);
    Some(Indirect::Causes(cause, event))
}

/// `this enchantment's cumulative upkeep`, `the echo cost of this creature`
pub fn upkeep_cost(p: &mut Parser) -> Option<UpkeepCost> {
    let keyword = |p: &mut Parser| p.table(&[("cumulative upkeep cost?", "cumulative upkeep"), ("echo cost", "echo")]);
    if let Some(keyword) = p.after("the", keyword) {
        return Some(UpkeepCost { of: p.after("of", this)?, keyword: keyword.into() });
    }
    Some(UpkeepCost { of: this(p)?, keyword: p.after("'s", keyword)?.into() })
}

/// `this creature and at least two Zombies attack`, `this creature and another creature attack different players`
fn attack_together(p: &mut Parser) -> Option<Indirect> {
    let first = this(p)?;
    // "Other creatures" have a rule of their own.
    require(!p.ahead("other"))?;
    let others = p.after("and", |p| phrase(p, Sort::PERMANENT)).filter(|_| p.eat("attack"))?;
    let different_players = p.eat("different players");
    require(different_players != others.at_least().is_some())?;
    Some(Indirect::AttackTogether { first, others, different_players })
}

#[cfg(test)]
examples!("indirect.rs": event, causes, upkeep_cost, attack_together);
