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
    first!(p, of_combat, of_spells_and_abilities, of_damage, of_counters)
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
examples!("exemption.rs": exemption, of_combat, of_spells_and_abilities, of_damage, of_counters);
