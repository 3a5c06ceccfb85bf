//! Restrictions on an object that name another, and leave to act "as though" something were so (CR 609.4).

use crate::syntax::amount::small_count;
use crate::syntax::noun::{self, Description};
use crate::syntax::prelude::*;
use crate::syntax::{having, term};

#[derive(Clone, Debug)]
pub enum Restriction {
    CantBecomeSuspected,
    CantBeCopied,
    CantBecomeUntapped,
    CantTransform,
    CantAttackBlockOrTransform,
    CantBeTurnedFaceUp,
    CantBeEquipped,
    CantBeEnchantedByOthers,
    AttachedOnlyTo(NounPhrase),
    CantBeEnchanted,
    CantPhaseIn,
    CantBeCounteredBy(NounPhrase),
    /// By the abilities that these players control.
    CantBeTargetOfAbilities(NounPhrase),
    OnlyAttacksAlone,
    /// "can't attack you or block creatures you control"
    CantAttackOrBlock(NounPhrase, NounPhrase),
    /// With haste, or without defender.
    AttacksAsThough(Option<NounPhrase>, Keyword),
    BlocksMore(u8),
    BlocksTapped,
    BlocksAsThoughWith(NounPhrase, Keyword),
    BlocksAsThoughWithout(NounPhrase, &'static str),
    BlockedAsThoughWithout(&'static str),
    BlockedOnlyByAll(NounPhrase),
    /// By at least so many, and at most so many.
    MustBeBlockedBy(u8, u8, Description),
}

/// `can't be copied`, `can only attack alone`, `can be attached only to a legendary creature`
/// `can't be countered by blue or black spells`, `can't be the target of abilities your opponents control`
pub fn restriction(p: &mut Parser) -> Option<Restriction> {
    use Restriction::*;
    require(p.at("can|can't|must"))?;
    let fixed = [
        ("can't be copied", CantBeCopied),
        ("can't become untapped", CantBecomeUntapped),
        ("can't transform", CantTransform),
        ("can't attack , block , or transform", CantAttackBlockOrTransform),
        ("can't become suspected", CantBecomeSuspected),
        ("can't be turned face up", CantBeTurnedFaceUp),
        ("can't be equipped", CantBeEquipped),
        ("can't be enchanted by other auras", CantBeEnchantedByOthers),
        ("can't be enchanted", CantBeEnchanted),
        ("can't phase in", CantPhaseIn),
        ("can only attack alone", OnlyAttacksAlone),
        ("can block as though it|they were untapped", BlocksTapped),
    ];
    first!(
        p,
        |p| p.table(&fixed),
        |p| p.after("can be attached only to", |p| matched(p, Sort::PERMANENT)).map(AttachedOnlyTo),
        |p| p.after("can't be countered by", |p| matched(p, Sort::SPELL)).map(CantBeCounteredBy),
        |p| {
            let who = p.after("can't be the target|targets of abilities", |p| matched(p, Sort::PLAYER))?;
            p.expect("control|controls").map(|()| CantBeTargetOfAbilities(who))
        },
        attacking,
        blocking,
        being_blocked,
    )
}

/// `can attack as though it had haste`, `can't attack you or block creatures you control`
fn attacking(p: &mut Parser) -> Option<Restriction> {
    if let Some(whom) = p.after("can't attack", |p| matched(p, Sort::DAMAGEABLE)) {
        return Some(Restriction::CantAttackOrBlock(whom, p.after("or block", |p| matched(p, Sort::PERMANENT))?));
    }
    p.expect("can attack")?;
    let whom = p.attempt(|p| phrases(p, Sort::DAMAGEABLE, "and"));
    p.expect("as though it|they|those creatures?")?;
    let keyword = p.table(&[("had haste", Keyword::Haste), ("didn't have defender", Keyword::Defender)])?;
    (whom.is_some() || keyword == Keyword::Haste).then_some(Restriction::AttacksAsThough(whom, keyword))
}

/// `can block an additional seven creatures each combat`, `can block Dragons as though it had reach`
/// `can block creatures with shadow as though they didn't have shadow`
fn blocking(p: &mut Parser) -> Option<Restriction> {
    p.expect("can block")?;
    if let Some(more) = first!(p, |p| p.after("an additional", small_count), |p| p.after("up to", small_count)) {
        return p.expect("additional? creatures each? combat?").map(|()| Restriction::BlocksMore(more));
    }
    let attackers = matched(p, Sort::PERMANENT)?;
    if let Some(keyword) = p.after("as though it had", term::simple_keyword) {
        let is_known = matches!(keyword, Keyword::Reach | Keyword::Shadow);
        return is_known.then_some(Restriction::BlocksAsThoughWith(attackers, keyword));
    }
    Some(Restriction::BlocksAsThoughWithout(attackers, without_evasion(p)?))
}

/// `can be blocked as though they didn't have swampwalk`, `must be blocked by exactly one creature`
/// `can't be blocked unless all creatures defending player controls block it`
fn being_blocked(p: &mut Parser) -> Option<Restriction> {
    if p.eat("can be blocked") {
        return without_evasion(p).map(Restriction::BlockedAsThoughWithout);
    }
    if let Some(all) = p.after("can't be blocked unless", |p| listed(p, Sort::PERMANENT)) {
        return p.expect("block it").map(|()| Restriction::BlockedOnlyByAll(all));
    }
    p.expect("must be blocked by")?;
    let (least, most) = first!(
        p,
        |p| p.after("exactly", small_count).map(|count| (count, count)),
        |p| small_count(p).filter(|_| p.eat("or more")).map(|least| (least, u8::MAX)),
        |p| p.expect("a|an").map(|()| (1, u8::MAX)),
    )?;
    Some(Restriction::MustBeBlockedBy(least, most, noun::description(p, false)?))
}

/// `as though they didn't have shadow`, `as though they didn't have islandwalk`
fn without_evasion(p: &mut Parser) -> Option<&'static str> {
    p.expect("as though it|they didn't have")?;
    let is_of_landwalk = p.has_read("landwalk abilities");
    let other = p.table(&[("shadow", "shadow"), ("those abilities", "landwalk")]);
    other.filter(|name| *name == "shadow" || is_of_landwalk).or_else(|| having::landwalk(p))
}

#[cfg(test)]
examples!("restriction.rs": restriction, attacking, blocking, being_blocked, without_evasion);
