//! Sentences that set aside a rule of combat, of damage or of counters.

use crate::syntax::amount::small_count;
use crate::syntax::prelude::*;
use crate::syntax::term;
use crate::syntax::time::{self, Duration};

#[derive(Clone, Debug)]
pub enum Exemption {
    AttackersAtMostOn(u8, NounPhrase),
    ChoosesAttackers(NounPhrase),
    ChoosesBlockers(NounPhrase, Option<Duration>),
    /// The spells and abilities of the first can't cause the second to do these.
    CantCause(NounPhrase, NounPhrase, Vec<Compelled>),
    CantCauseOwnSearch(NounPhrase),
    /// The triggered abilities of the first can't cause the second to sacrifice or exile the third.
    TriggersCantRemove(NounPhrase, NounPhrase, NounPhrase),
    /// If one of the first attacks, the second do if able.
    AttackTogether(NounPhrase, NounPhrase),
    /// "your opponents and permanents your opponents control with hexproof can be the targets of ..."
    TargetableByYou(NounPhrase),
    /// CR 706.2. With `true`, only once each turn.
    AdjustsRolls(crate::syntax::instruction::PassingCost, bool),
    NothingCanBeCountered,
    DamagedAsThough(Option<NounPhrase>, Keyword),
    DamageCostsNoLife(NounPhrase),
    DamageStays(NounPhrase),
    CountersRemain(This),
    CountersCantBeRemoved(Option<CounterKind>, NounPhrase),
}

#[derive(Clone, Copy, Debug)]
pub enum Compelled {
    Discard,
    Sacrifice,
}

/// `spells and abilities can't be countered`, `stun counters can't be removed from permanents your opponents control`
pub fn exemption(p: &mut Parser) -> Option<Exemption> {
    first!(p, of_combat, of_spells_and_abilities, of_damage, of_counters, standing)
}

/// `triggered abilities you control can't cause you to sacrifice or exile creature tokens you control`
/// `if a creature you control attacks, this creature also attacks if able`
/// `after you roll a die, you may pay 1 life. If you do, increase or decrease the result by 1`
fn standing(p: &mut Parser) -> Option<Exemption> {
    require(p.scope.is_static)?;
    if let Some(by) = p.after("triggered abilities", |p| known(p, Sort::PLAYER)) {
        let whom = p.after("control|controls can't cause", |p| known(p, Sort::PLAYER))?;
        let what = p.after("to sacrifice or exile", |p| listed(p, Sort::PERMANENT))?;
        return Some(Exemption::TriggersCantRemove(by, whom, what));
    }
    if let Some(first) = p.after("if", |p| matched(p, Sort::PERMANENT)) {
        let others = p.after("attacks ,", |p| listed(p, Sort::PERMANENT))?;
        return p.expect("also? attack|attacks if able").map(|()| Exemption::AttackTogether(first, others));
    }
    if let Some(cost) = p.after("after you roll a die , you may", crate::syntax::instruction::passing_cost) {
        p.expect(". if you do , increase or decrease the result by 1")?;
        return Some(Exemption::AdjustsRolls(cost, p.eat(". do this only once each turn")));
    }
    require(p.ahead("didn't have hexproof"))?;
    let what = phrases(p, Sort::DAMAGEABLE, "and")?;
    p.expect("can be the targets of spells and abilities you control as though they didn't have hexproof")?;
    Some(Exemption::TargetableByYou(what))
}

/// `no more than two creatures can attack you each combat`, `you choose which creatures attack`
/// `you choose which creatures block this combat and how those creatures block`
fn of_combat(p: &mut Parser) -> Option<Exemption> {
    if let Some(most) = p.after("no more than", small_count) {
        let whom = p.after("creature|creatures can attack", |p| known(p, Sort::DAMAGEABLE))?;
        return p.expect("each combat").map(|()| Exemption::AttackersAtMostOn(most, whom));
    }
    require(p.ahead("choose|chooses which|how"))?;
    let who = known(p, Sort::PLAYER)?;
    if p.eat("choose|chooses which creatures attack") {
        return Some(Exemption::ChoosesAttackers(who));
    }
    if p.eat("choose|chooses how each creature blocks each combat") {
        return Some(Exemption::ChoosesBlockers(who, None));
    }
    let duration = p.after("choose|chooses which creatures block", time::duration)?;
    p.expect("and how those creatures block").map(|()| Exemption::ChoosesBlockers(who, Some(duration)))
}

/// `spells and abilities your opponents control can't cause you to discard cards or sacrifice permanents`
fn of_spells_and_abilities(p: &mut Parser) -> Option<Exemption> {
    p.expect("spells and abilities")?;
    if p.eat("can't be countered") {
        return Some(Exemption::NothingCanBeCountered);
    }
    let by = matched(p, Sort::PLAYER).filter(|_| p.eat("control|controls can't cause"))?;
    if p.eat("their controller to search their library") {
        return Some(Exemption::CantCauseOwnSearch(by));
    }
    let whom = known(p, Sort::PLAYER).filter(|_| p.eat("to"))?;
    let deeds = [("discard cards", Compelled::Discard), ("sacrifice permanents", Compelled::Sacrifice)];
    Some(Exemption::CantCause(by, whom, p.list("or", |p| p.table(&deeds))?))
}

/// `all damage is dealt to you as though its source had infect`, `damage doesn't cause you to lose life`
/// `damage isn't removed from this creature during cleanup steps`
fn of_damage(p: &mut Parser) -> Option<Exemption> {
    if p.eat("all damage is dealt") {
        let whom = p.after("to", |p| listed(p, Sort::DAMAGEABLE));
        let keywords = [("wither", Keyword::Wither), ("infect", Keyword::Infect)];
        return Some(Exemption::DamagedAsThough(whom, p.after("as though its source had", |p| p.table(&keywords))?));
    }
    if let Some(who) = p.after("damage doesn't cause", |p| listed(p, Sort::PLAYER)) {
        return p.expect("to lose life").map(|()| Exemption::DamageCostsNoLife(who));
    }
    let what = p.after("damage isn't removed from", |p| listed(p, Sort::PERMANENT))?;
    p.expect("during cleanup steps").map(|()| Exemption::DamageStays(what))
}

/// `counters remain on Rook as it moves to any zone other than a player's hand or library`
fn of_counters(p: &mut Parser) -> Option<Exemption> {
    if let Some(it) = p.after("counters remain on", this) {
        p.expect("as it moves to any zone other than a player 's hand or library")?;
        return Some(Exemption::CountersRemain(it));
    }
    let kind = term::any_counter(p)?;
    Some(Exemption::CountersCantBeRemoved(kind, p.after("can't be removed from", |p| listed(p, Sort::PERMANENT))?))
}

#[cfg(test)]
examples!("exemption.rs": exemption, of_combat, of_spells_and_abilities, of_damage, of_counters,
    standing = |p| p.scoped(|scope| scope.is_static = true, standing));
