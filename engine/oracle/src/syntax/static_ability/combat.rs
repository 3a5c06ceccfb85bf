//! Restrictions and requirements on attacking and blocking (CR 508.1c-d, 509.1b-c).

use crate::syntax::amount::small_count;
use crate::syntax::condition::{self, OfPlayer};
use crate::syntax::mana;
use crate::syntax::prelude::*;

#[derive(Clone, Debug)]
pub enum Combat {
    CantAttackOrBlock,
    CantAttack(Option<Opponent>),
    CantAttackUnlessDefendingPlayer(OfPlayer),
    /// "... unless their controller pays {2} for each of those creatures"
    CantAttackUnlessPaid(Opponent, Amount),
    CantAttackUnlessLifePaid(Opponent, Amount),
    /// "... unless their controller pays {X} for each attacking creature they control"
    CantAttackAnyoneUnlessPaid(Amount),
    CantBlockOrBeBlockedBy(Opponent),
    CantBlock(Option<Opponent>),
    CanBlockOnly(Opponent),
    CantBeBlockedByMoreThanOne,
    CantBeBlocked(Option<Opponent>),
    CanAttack,
    MustBeBlocked,
    Attacks(Option<Opponent>),
    Blocks(Option<Node<NounPhrase>>),
}

/// Whom a creature attacks, or the other creature of a block.
#[derive(Clone, Debug)]
pub struct Opponent(pub Node<NounPhrase>);

#[derive(Clone, Debug)]
pub enum ExceptBy {
    AtLeast(u8),
    These(Opponent),
}

/// `can't attack or block`, `can't be blocked by Walls`, `can block only creatures with flying`, `attacks each combat`
pub fn combat(p: &mut Parser) -> Option<Combat> {
    let fixed = p.table(&[
        ("can't attack or block", Combat::CantAttackOrBlock),
        ("can't be blocked by more than one creature each combat", Combat::CantBeBlockedByMoreThanOne),
        ("can't be blocked by more than one creature", Combat::CantBeBlockedByMoreThanOne),
        ("can attack", Combat::CanAttack),
        ("must be blocked each combat", Combat::MustBeBlocked),
        ("must be blocked", Combat::MustBeBlocked),
    ]);
    if fixed.is_some() {
        fixed
    } else if p.eat("can't attack") {
        cant_attack(p)
    } else if p.eat("can't block or be blocked by") {
        opposing(p).map(Combat::CantBlockOrBeBlockedBy)
    } else if p.eat("can't block") {
        Some(Combat::CantBlock(opposing(p)))
    } else if p.eat("can block only") {
        opposing(p).map(Combat::CanBlockOnly)
    } else if p.eat("can't be blocked") {
        Some(Combat::CantBeBlocked(if p.eat("by") { Some(opposing(p)?) } else { None }))
    } else {
        requirement(p)
    }
}

/// `attacks you each combat`, `blocks this creature`
fn requirement(p: &mut Parser) -> Option<Combat> {
    if p.eat("attack|attacks") {
        let whom = defenders(p);
        return require(p.eat("each combat") || !p.scope.is_static || whom.is_some()).map(|()| Combat::Attacks(whom));
    }
    p.expect("block|blocks")?;
    let attacker = p.node(|p| known(p, Sort::PERMANENT));
    require(p.eat("each combat") || !p.scope.is_static).map(|()| Combat::Blocks(attacker))
}

/// After "can't attack".
/// `you unless their controller pays {2} for each of those creatures`, `unless defending player controls an Island`
fn cant_attack(p: &mut Parser) -> Option<Combat> {
    if p.eat("unless defending player") {
        return condition::of_player(p).map(Combat::CantAttackUnlessDefendingPlayer);
    }
    let whom = defenders(p);
    if !p.eat("unless their controller pays") {
        return Some(Combat::CantAttack(whom));
    }
    if let Some(life) = p.attempt(|p| number(p).filter(|_| p.eat("life for each of those creatures"))) {
        return Some(Combat::CantAttackUnlessLifePaid(whom?, life));
    }
    let mana = mana::generic(p)?;
    if whom.is_none() && p.eat("for each attacking creature they control") {
        return Some(Combat::CantAttackAnyoneUnlessPaid(mana));
    }
    require(p.eat("for each of those creatures") || p.eat("for each creature they control that's attacking you"))?;
    Some(Combat::CantAttackUnlessPaid(whom?, mana))
}

/// `you or planeswalkers you control`
fn defenders(p: &mut Parser) -> Option<Opponent> {
    p.node(|p| phrases(p, Sort::DAMAGEABLE, "or")).map(Opponent)
}

/// `Walls and/or creatures with flying`
fn opposing(p: &mut Parser) -> Option<Opponent> {
    p.node(|p| phrases(p, Sort::PERMANENT, "or|and/or")).map(Opponent)
}

/// `except by three or more creatures`, `except by Walls`
pub fn except_by(p: &mut Parser) -> Option<ExceptBy> {
    p.expect("except by")?;
    let least = p.attempt(|p| small_count(p).filter(|_| p.eat("or more creatures")));
    least.map(ExceptBy::AtLeast).or_else(|| opposing(p).map(ExceptBy::These))
}

#[cfg(test)]
examples!("combat.rs": combat, requirement, cant_attack, defenders, opposing, except_by);
