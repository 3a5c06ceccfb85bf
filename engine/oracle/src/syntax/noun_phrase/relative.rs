//! What an object is said to be, or to have to do with another: "that's tapped", "attached to it".

use super::having::{self, With};
use super::noun::{self, Description};
use super::term::{self, Adjective, TypeNoun};
use crate::syntax::amount::{Size, size};
use crate::syntax::choosing::{Chosen, chosen};
use crate::syntax::prelude::*;

/// A clause that begins with "that".
#[derive(Clone, Debug)]
pub enum Relative {
    Is(State),
    Not(Box<Relative>),
    Crewed(NounPhrase),
    Saddled(NounPhrase),
    CouldProduce(ManaType),
    /// "could produce any type of mana that land could produce"
    CouldProduceAsMuch(NounPhrase),
    CouldEnchant(NounPhrase),
    CastThisTurn,
    Has(With),
    Targets(NounPhrase),
    TargetsOnly(NounPhrase),
    TargetsOnlyASingle(Description),
    Shares(Shares),
}

/// `that's attacking you`, `that isn't a Wall`, `that shares a color with it`, `that has flying`, `that targets you`
pub fn relative(p: &mut Parser, sort: Sort) -> Option<Relative> {
    if p.eat("that's not") {
        return Some(Relative::Not(Box::new(Relative::Is(state(p)?))));
    }
    // What has left the battlefield is read as it last was (CR 608.2h).
    if sort == Sort::PERMANENT && p.at("that was|were attached to") {
        p.skip(2);
        return state(p).map(Relative::Is);
    }
    if p.eat("that's") || p.eat("that is|are") {
        return state(p).map(Relative::Is);
    }
    p.expect("that")?;
    if let Some(did) = p.table::<fn(_) -> _>(&[("crewed", Relative::Crewed), ("saddled", Relative::Saddled)]) {
        return known(p, Sort::PERMANENT).filter(|_| p.eat("this turn")).map(did);
    }
    if let Some(mana) = p.after("could produce", crate::syntax::mana::mana_type) {
        return Some(Relative::CouldProduce(mana));
    }
    if let Some(land) = p.after("could produce any type of mana", |p| known(p, Sort::PERMANENT)) {
        return p.expect("could produce").map(|()| Relative::CouldProduceAsMuch(land));
    }
    if let Some(host) = p.after("could enchant", |p| known(p, Sort::DAMAGEABLE)) {
        return Some(Relative::CouldEnchant(host));
    }
    if p.eat("were|was cast this turn") {
        return Some(Relative::CastThisTurn);
    }
    if p.eat("isn't|aren't") {
        return Some(Relative::Not(Box::new(Relative::Is(state(p)?))));
    }
    let denied = p.eat("doesn't|don't");
    let clause = if p.eat("has|have") || p.eat("each have") {
        Relative::Has(having::with(p)?)
    } else if !sort.within(Sort::STACK) || !p.eat("target|targets") {
        Relative::Shares(shares(p)?)
    } else if p.eat("only a single?") {
        Relative::TargetsOnlyASingle(noun::description(p, false).filter(|_| !denied)?)
    } else if p.eat("only") {
        Relative::TargetsOnly(known(p, Sort::ANY).filter(|_| !denied)?)
    } else {
        Relative::Targets(phrases(p, Sort::ANY, "or").filter(|it| it.is_any() || it.at_least() == Some(1))?)
    };
    Some(if denied { Relative::Not(Box::new(clause)) } else { clause })
}

/// With any of these characteristics.
pub type Shares = Node<(Vec<Characteristic>, NounPhrase)>;

/// `shares a color with it`
pub fn shares(p: &mut Parser) -> Option<Shares> {
    p.node(|p| {
        require(p.eat("share|shares a") || p.eat("share|shares at least one"))?;
        Some((
            p.list("or", term::characteristic)?,
            p.after("with", |p| phrase(p, Sort::OBJECT)).filter(|it| it.is_any() || it.is_each())?,
        ))
    })
}

/// What something is said to be: one of these.
pub type State = Vec<Node<Being>>;

#[derive(Clone, Debug)]
pub enum Being {
    Relation(Relation),
    /// "of the chosen type", "the chosen color"
    Chosen(Chosen),
    Described(Description),
    Adjective(Adjective),
    /// "another Hero"
    Another(Description),
    /// "an instant or sorcery"
    Types(Vec<TypeNoun>),
    Colored,
    /// The last words of "that are instant cards and/or have an Adventure".
    Has(With),
    CastThisTurn,
    /// The last words of "that is snow or could produce {C}".
    AbleToProduce(ManaType),
    /// "both red and white"
    Both(Color, Color),
    /// "exactly two colors"
    Colors(i32),
    NthCast(NthCast),
    Size(Size),
}

#[derive(Clone, Debug)]
pub struct NthCast {
    pub nth: u8,
    pub spell: Description,
    pub by_you: bool,
}

/// `the second creature spell you cast this turn`, `the second spell cast this turn`
fn nth_cast(p: &mut Parser) -> Option<NthCast> {
    let nth = p.after("the", term::ordinal)?;
    let length = p.rest().iter().position(|word| word.lower == "spell")? + 1;
    let spell = p.within(p.rest()[..length].to_vec(), |p| noun::description(p, false))?;
    p.skip(length);
    let by_you = p.eat("you|you've");
    p.expect("cast this turn").map(|()| NthCast { nth, spell, by_you })
}

/// `tapped`, `a creature card`, `red or green`, `attacking you`, `exactly two colors`, `1/1`
pub fn state(p: &mut Parser) -> Option<State> {
    let is_plain = |things: &Description| {
        let is_card = things.sort() == Sort::CARD;
        !things.has_restriction()
            && !things.has_pool()
            && things.sort().within(Sort::OBJECT)
            && (!is_card || things.zones().is_empty())
    };
    p.list("or|and/or", |p| {
        // "that are Oozes or are named ..."
        if p.follows("or") {
            p.eat("are");
        }
        node!(
            p,
            |p| relation(p).map(Being::Relation),
            |p| p.after("of", chosen).map(Being::Chosen),
            |p| p.after("a|an?", |p| noun::plain_description(p, false)).filter(is_plain).map(Being::Described),
            |p| p.after("another", |p| noun::plain_description(p, false)).filter(is_plain).map(Being::Another),
            |p| term::adjective(p).map(Being::Adjective),
            |p| p.after("a|an", |p| p.list("or", |p| Some(term::type_noun(p)?.0))).map(Being::Types),
            |p| p.expect("one or more colors").map(|()| Being::Colored),
            |p| require(p.follows("or|and/or")).and_then(|()| p.after("have", having::with)).map(Being::Has),
            |p| require(p.follows("was|wasn't") && p.eat("cast this turn")).map(|()| Being::CastThisTurn),
            |p| p.after("could produce", crate::syntax::mana::mana_type).map(Being::AbleToProduce),
            |p| Some(Being::Both(p.after("both", term::color)?, p.after("and", term::color)?)),
            |p| p.after("exactly", count_word).filter(|_| p.eat("colors")).map(Being::Colors),
            |p| chosen(p).map(Being::Chosen),
            |p| size(p).map(Being::Size),
            |p| nth_cast(p).map(Being::NthCast),
        )
    })
}

#[derive(Clone, Debug)]
pub enum Relation {
    /// "this creature blocked this turn"
    WasBlockedBy(NounPhrase),
    /// "it blocked this combat"
    BlockedThisCombatBy(NounPhrase),
    /// "attacking the same player or planeswalker"
    AttackingTheSame,
    Named(Word),
    NotNamed(Word),
    NamedEither(Word, Word),
    /// CR 506.5: attacking, blocking or either.
    Alone(&'static [Adjective]),
    /// "it's blocking"
    BlockedByIt,
    To(Preposition, NounPhrase),
}

#[derive(Clone, Copy, Debug)]
pub enum Preposition {
    Attacking,
    BlockingOrBlockedBy,
    Blocking,
    BlockedBy,
    AttachedTo,
    OtherThan,
    ControlledBy,
    OwnedBy,
    BandedWith,
    EnchantedBy,
    PairedWith,
}

/// `attacking you`, `blocking it`, `attached to it`, `other than this creature`, `named Karox Bladewing`
pub fn relation(p: &mut Parser) -> Option<Relation> {
    if p.ahead("blocked this turn")
        && let Some(blocker) = p.attempt(|p| known(p, Sort::PERMANENT).filter(|_| p.eat("blocked this turn")))
    {
        return Some(Relation::WasBlockedBy(blocker));
    }
    if p.at("it|this")
        && let Some(relation) = p.attempt(|p| {
            let blocker = known(p, Sort::PERMANENT)?;
            match p.table(&[("blocked this combat", true), ("is blocking", false)])? {
                true => Some(Relation::BlockedThisCombatBy(blocker)),
                false => p.at_stop().then_some(Relation::To(Preposition::BlockedBy, blocker)),
            }
        })
    {
        return Some(relation);
    }
    if p.eat("attacking the same player or planeswalker") {
        return Some(Relation::AttackingTheSame);
    }
    if let Some(roles) = p.table::<&[Adjective]>(&[
        ("attacking alone", &[Adjective::Attacking]),
        ("blocking alone", &[Adjective::Blocking]),
        ("attacking or blocking alone", &[Adjective::Attacking, Adjective::Blocking]),
    ]) {
        return Some(Relation::Alone(roles));
    }
    if let Some(name) = p.after("named", term::proper_name) {
        let second = p.after("or", |p| term::proper_name(p).filter(|_| p.at(",|.|from")));
        return Some(second.map_or(Relation::Named(name), |second| Relation::NamedEither(name, second)));
    }
    if let Some(name) = p.after("not named", term::proper_name) {
        return Some(Relation::NotNamed(name));
    }
    if !p.at("it's blocking a|an") && p.eat("it's|he's|she's blocking") {
        return Some(Relation::BlockedByIt);
    }
    // In "a card other than a land card from your graveyard", the place is the first card's.
    if p.at("other than a|an") && p.ahead("card from") {
        let length = p.rest().iter().position(|word| word.lower == "from")?;
        if let Some(other) = p.within(p.rest()[2..length].to_vec(), |p| matched(p, Sort::CARD)) {
            p.skip(length);
            return Some(Relation::To(Preposition::OtherThan, other));
        }
    }
    let (sort, preposition) = p.table(&[
        ("attacking", (Sort::DAMAGEABLE, Preposition::Attacking)),
        ("blocking or blocked by", (Sort::PERMANENT, Preposition::BlockingOrBlockedBy)),
        ("blocking", (Sort::PERMANENT, Preposition::Blocking)),
        ("blocked by", (Sort::PERMANENT, Preposition::BlockedBy)),
        ("attached to", (Sort::DAMAGEABLE, Preposition::AttachedTo)),
        ("other than", (Sort::OBJECT, Preposition::OtherThan)),
        ("controlled by", (Sort::PLAYER, Preposition::ControlledBy)),
        ("enchanting", (Sort::DAMAGEABLE, Preposition::AttachedTo)),
        ("owned by", (Sort::PLAYER, Preposition::OwnedBy)),
        ("paired with", (Sort::PERMANENT, Preposition::PairedWith)),
        ("banded with", (Sort::PERMANENT, Preposition::BandedWith)),
        ("enchanted by", (Sort::PERMANENT, Preposition::EnchantedBy)),
        ("except for", (Sort::OBJECT, Preposition::OtherThan)),
    ])?;
    let conjunction = if p.follows("for") { "and" } else { "or|and/or" };
    Some(Relation::To(preposition, phrases(p, sort, conjunction).filter(|other| other.is_any())?))
}

#[cfg(test)]
examples!("relative.rs": relative = |p| relative(p, Sort::SPELL), shares, nth_cast, state, relation);
