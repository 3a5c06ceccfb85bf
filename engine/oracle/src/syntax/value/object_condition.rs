//! Conditions about an object: what it is, has or did.

use crate::syntax::amount::how_many;
use crate::syntax::condition::HowMany;
use crate::syntax::filter::{self, Shares, State};
use crate::syntax::having::{With, with};
use crate::syntax::prelude::*;
use crate::syntax::{event, mana, term, words};

#[derive(Clone, Debug)]
pub struct AboutObject {
    pub subject: NounPhrase,
    pub predicate: Node<Predicate>,
}

#[derive(Clone, Debug)]
pub enum Predicate {
    /// "creatures you control have total power 8 or greater"
    HaveTotal(Value, HowMany),
    /// "a creature has flying"
    OneHas(With),
    /// "a creature is attacking", before an "and".
    OneIs(State),
    /// "all lands on the battlefield are Islands"
    AllAre(State),
    HasNotDealtDamageYet,
    EnteredUnderYourControl,
    Is {
        is_denied: bool,
        being: Node<Being>,
    },
    Does {
        is_denied: bool,
        deed: Deed,
    },
}

#[derive(Clone, Debug)]
pub enum Deed {
    Has(With),
    Shares(Shares),
    /// "shares a color with the most common color among all permanents or a color tied for most common"
    HasCommonestColor(NounPhrase),
    Targets(NounPhrase),
    TargetsOnly(NounPhrase),
    Exploited(NounPhrase),
    StartedTurnUntapped,
    EnteredFrom(Origin),
    /// "has only one target and that target is a creature"
    HasOnlyTarget(NounPhrase),
    /// "has the least power or is tied for least power among ..."
    IsUnsurpassed {
        greatest: bool,
        measure: Value,
        among: NounPhrase,
    },
    Escaped,
}

/// What follows "it is" or "it was".
#[derive(Clone, Debug)]
pub enum Being {
    /// What can be said only of this object.
    Own(Own),
    In(Zone),
    OnTheBattlefield,
    /// "kicked with its {1}{G} kicker"
    Kicked(Option<ManaCost>),
    KickedTwice,
    Sacrificed,
    OnTheStack,
    PairedWithCreature,
    Foretold,
    /// "bargained", by the name of the cost.
    Paid(&'static str),
    /// "cast for its madness cost"
    CastFor(Word),
    Cast(Option<Origin>),
    CastFromOutsideHand,
    /// "the second spell you cast this turn"
    NthSpell(u8),
    FirstSpellOfTheGame,
    Embalmed,
    PutByThisAbility,
    /// "attacking the player with the most life or tied for most life"
    AttackingMostLife,
    EnchantedBy(HowMany),
    /// "the only creature card in your graveyard"
    TheOnly(crate::syntax::noun::Description),
    RingBearer,
    FaceDown,
    Declared,
    State(State),
}

#[derive(Clone, Copy, Debug)]
pub enum Own {
    InCommandZoneOrOnBattlefield,
    InYourGraveyard,
    InYourGraveyardOrOnBattlefield,
    Suspended,
    Paired,
}

/// Where it came from.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub zone: Zone,
    pub is_yours: bool,
}

/// `it's a creature card`, `this creature has a +1/+1 counter on it`, `it wasn't kicked`,
/// `creatures you control have total power 8 or greater`
pub fn about_object(p: &mut Parser) -> Option<AboutObject> {
    let object = |p: &mut Parser| phrase(p, Sort::OBJECT);
    if let Some(pronoun) = p.table(&[("it's", "it"), ("he's", "he"), ("she's", "she")]) {
        let subject = p.within(words::split(pronoun), object)?;
        let predicate = p.node(|p| Some(Predicate::Is { is_denied: p.eat("not"), being: being(p)? }))?;
        return Some(AboutObject { subject, predicate });
    }
    let subject = object(p)?;
    let predicate = if subject.is_known() { p.node(of_one) } else { p.node(of_some) }?;
    Some(AboutObject { subject, predicate })
}

/// `have total toughness 10 or greater`, `has flying`
fn of_some(p: &mut Parser) -> Option<Predicate> {
    if p.eat("have total") {
        return Some(Predicate::HaveTotal(term::measure(p)?, comparison(p)?));
    }
    if let Some(state) = p.after("are", filter::state) {
        return Some(Predicate::AllAre(state));
    }
    if let Some(state) = p.after("is", |p| filter::state(p).filter(|_| p.at("and"))) {
        return Some(Predicate::OneIs(state));
    }
    p.after("has", with).map(Predicate::OneHas)
}

/// `entered under your control`, `isn't tapped`, `doesn't have flying`
fn of_one(p: &mut Parser) -> Option<Predicate> {
    if p.eat("hasn't dealt damage yet") {
        return Some(Predicate::HasNotDealtDamageYet);
    }
    if p.eat("entered under your control") {
        return Some(Predicate::EnteredUnderYourControl);
    }
    match p.table(&[("isn't|wasn't", true), ("is|was|remains not", true), ("is|was|remains", false)]) {
        Some(is_denied) => Some(Predicate::Is { is_denied, being: being(p)? }),
        None => Some(Predicate::Does { is_denied: p.eat("doesn't|didn't"), deed: deed(p)? }),
    }
}

/// `has flying`, `targets a creature`, `entered from your graveyard`, `escaped`
fn deed(p: &mut Parser) -> Option<Deed> {
    first!(
        p,
        |p| p.after("has|have|had", with).map(Deed::Has),
        |p| p
            .after("shares a color with the most common color among", |p| listed(p, Sort::PERMANENT))
            .filter(|_| p.eat("or a color tied for most common"))
            .map(Deed::HasCommonestColor),
        |p| filter::shares(p).map(Deed::Shares),
        |p| p.after("has only one target and that target is", |p| matched(p, Sort::ANY)).map(Deed::HasOnlyTarget),
        |p| {
            let greatest = p.table(&[("has the least", false), ("has the greatest", true)])?;
            let measure = term::measure(p)?;
            require(p.after("or is tied for the? least|greatest", term::measure) == Some(measure))?;
            Some(Deed::IsUnsurpassed { greatest, measure, among: p.after("among", |p| listed(p, Sort::OBJECT))? })
        },
        |p| p.after("targets only", |p| known(p, Sort::ANY)).map(Deed::TargetsOnly),
        |p| p.after("exploited", |p| known(p, Sort::PERMANENT)).map(Deed::Exploited),
        |p| p.expect("has? started the turn untapped").map(|()| Deed::StartedTurnUntapped),
        |p| p.after("targets", |p| event::object_of(p, Sort::ANY)).map(Deed::Targets),
        |p| p.after("entered from", origin).map(Deed::EnteredFrom),
        |p| p.expect("escaped").map(|()| Deed::Escaped),
    )
}

/// `a graveyard`, `your hand`
pub fn origin(p: &mut Parser) -> Option<Origin> {
    let is_yours = p.table(&[("your", true), ("a", false)])?;
    Some(Origin { zone: filter::zone(p)?, is_yours })
}

/// `tapped`, `kicked`, `in your graveyard`, `enchanted by two or more Auras`
fn being(p: &mut Parser) -> Option<Node<Being>> {
    // "Exiled this way" is about an instruction, not a zone.
    require(!p.at("exiled|sacrificed this way|turn"))?;
    node!(p, |p| own(p).map(Being::Own), |p| first!(
        p,
        fixed_being,
        how_cast,
        |p| p.after("enchanted by", how_many).filter(|_| p.eat("aura|auras")).map(Being::EnchantedBy),
        |p| p.after("the only", |p| crate::syntax::noun::description(p, false)).map(Being::TheOnly),
        |p| filter::state(p).map(Being::State)
    ))
}

/// `suspended`, `on the battlefield or in your graveyard`
fn own(p: &mut Parser) -> Option<Own> {
    p.table(&[
        ("in the command zone or on the battlefield", Own::InCommandZoneOrOnBattlefield),
        ("in your graveyard or on the battlefield", Own::InYourGraveyardOrOnBattlefield),
        ("on the battlefield or in your graveyard", Own::InYourGraveyardOrOnBattlefield),
        ("in your graveyard", Own::InYourGraveyard),
        ("suspended", Own::Suspended),
        ("paired with another creature", Own::Paired),
    ])
}

/// `in exile`, `face down`
fn fixed_being(p: &mut Parser) -> Option<Being> {
    require(!p.at("paired with a creature with"))?;
    p.table(&[
        ("in the command zone", Being::In(Zone::Command)),
        ("exiled", Being::In(Zone::Exile)),
        ("on the stack", Being::OnTheStack),
        ("in exile", Being::In(Zone::Exile)),
        ("still? on the battlefield", Being::OnTheBattlefield),
        ("kicked twice", Being::KickedTwice),
        ("sacrificed", Being::Sacrificed),
        ("paired with a creature", Being::PairedWithCreature),
        ("bargained", Being::Paid("bargain")),
        ("foretold", Being::Foretold),
        ("embalmed", Being::Embalmed),
        ("the first spell you've cast this game", Being::FirstSpellOfTheGame),
        ("put onto the battlefield with this ability", Being::PutByThisAbility),
        ("cast from anywhere other than your hand", Being::CastFromOutsideHand),
        ("cast from exile", Being::Cast(Some(Origin { zone: Zone::Exile, is_yours: false }))),
        ("attacking the player with the most life or tied for most life", Being::AttackingMostLife),
        ("your ring-bearer", Being::RingBearer),
        ("face down", Being::FaceDown),
        ("being declared as an attacker", Being::Declared),
    ])
}

/// `kicked with its {1}{G} kicker`, `cast for its madness cost`, `cast from a graveyard`,
/// `the second spell you cast this turn`
fn how_cast(p: &mut Parser) -> Option<Being> {
    require(!p.at("cast this turn"))?;
    if p.eat("kicked") {
        return Some(Being::Kicked(p.after("with its", |p| mana::mana_cost(p).filter(|_| p.eat("kicker")))));
    }
    let cost = |p: &mut Parser| p.word(|word| Some(Word::from(&word.lower))).filter(|_| p.eat("cost"));
    first!(
        p,
        |p| p.after("cast for its", cost).map(Being::CastFor),
        |p| p.expect("cast").map(|()| Being::Cast(p.after("from", origin))),
        |p| p.after("the", term::ordinal).filter(|_| p.eat("spell you cast this turn")).map(Being::NthSpell)
    )
}

#[cfg(test)]
examples!("object_condition.rs": about_object, of_some, of_one, deed, origin, being, own, fixed_being, how_cast);
