//! Predicates that change an object's characteristics (CR 613.1).

use crate::syntax::amount::{self, Boost};
use crate::syntax::change::{self, BaseSize, Being, Exceptions};
use crate::syntax::keywords::{self, Granted};
use crate::syntax::prelude::*;
use crate::syntax::term;
use crate::syntax::time::{self, Duration};

#[derive(Clone, Debug)]
pub struct Modification {
    pub modifier: Modifier,
    /// Only a card can have suspend, whatever it is called.
    pub speaks_of_suspend: bool,
    /// Only a spell has a use for cascade.
    pub speaks_of_cascade: bool,
}

#[derive(Clone, Debug)]
pub enum Modifier {
    Gets {
        twice: bool,
        boost: Boost,
    },
    /// "gets +X/+Y, where X is ... and Y is ..."
    GetsXAndY(Amount, Amount),
    HasBaseSize(BaseSize, Vec<Keyword>),
    HasBasePower(Amount),
    HasBaseToughness(Amount),
    /// "has the power, toughness, and creature types of ..."
    HasSizeAndTypesOf(NounPhrase),
    HasActivatedAbilitiesOf(NounPhrase),
    HasLoyaltyAbilitiesOf(NounPhrase),
    HasAbilitiesOfStickersOn(Vec<NounPhrase>),
    HasAllBasicLandTypes,
    HasAllCreatureTypes,
    Has(Granted),
    CantHave(Vec<Keyword>),
    LosesAllOther {
        abilities: bool,
        types: bool,
    },
    LosesLandTypesAndAbilities,
    LosesAllAbilities,
    LosesNonmanaAbilities,
    LosesThisAbility,
    HasNonmanaAbilitiesOf(NounPhrase),
    LosesAllCreatureTypes,
    Loses(Vec<Lost>),
    /// A duration may stand before the exceptions.
    BecomesCopy {
        original: NounPhrase,
        duration: Option<Duration>,
        except: Option<Exceptions>,
    },
    IsNotLegendary,
    IsNotA(CardType),
    IsNotOfSubtype(Subtype),
    IsNoLonger(Supertype),
    IsNotACreature,
    /// It loses an ability in quotation marks.
    LosesQuoted(crate::syntax::keywords::Granted),
    Is(Being),
}

#[derive(Clone, Copy, Debug)]
pub enum Lost {
    Keyword(Keyword),
    Protection,
    /// Every instance of a keyword that stands for other abilities.
    Every(&'static str),
}

/// `each get +1/+1`, `isn't legendary`, `has convoke as you cast it`, `becomes a 3/3 Elemental creature`
pub fn modification(p: &mut Parser) -> Option<Modification> {
    p.eat("each|also|both");
    let (speaks_of_suspend, speaks_of_cascade) = (p.ahead("suspend"), p.at("has cascade"));
    let modifier = first!(p, gets, has_base, has, loses_quoted, loses, becomes_copy, is)?;
    p.eat("as you cast it|them");
    Some(Modification { modifier, speaks_of_suspend, speaks_of_cascade })
}

/// `gets +2/+2`, `get an additional +1/+0`, `gets twice -X/-X`
fn gets(p: &mut Parser) -> Option<Modifier> {
    p.expect("get|gets")?;
    p.eat("an additional");
    Some(Modifier::Gets { twice: p.eat("twice"), boost: amount::boost(p)? })
}

/// `has base power and toughness 5/5, vigilance, and trample`, `have base power 1`, `has base toughness 4`
fn has_base(p: &mut Parser) -> Option<Modifier> {
    require(p.eat("has|have") && p.at("base"))?;
    if let Some(size) = p.attempt(change::base_size) {
        let mut keywords = p.after(",|and", |p| p.list("and", term::simple_keyword)).unwrap_or_default();
        keywords.extend(p.after(", and", term::simple_keyword));
        return Some(Modifier::HasBaseSize(size, keywords));
    }
    let power = p.after("base power", number).map(Modifier::HasBasePower);
    power.or_else(|| p.after("base toughness", number).map(Modifier::HasBaseToughness))
}

/// `gains flying`, `has all activated abilities of the exiled card`, `can't have or gain hexproof`
fn has(p: &mut Parser) -> Option<Modifier> {
    if p.eat("has the power , toughness , and creature types of") {
        return known(p, Sort::MOVABLE).map(Modifier::HasSizeAndTypesOf);
    }
    if p.eat("can't have or? gain?") {
        return p.list("or", term::simple_keyword).map(Modifier::CantHave);
    }
    if !(p.scope.is_static && p.follows("and") && p.eat("they gain")) {
        p.expect(if p.scope.is_static { "has|have" } else { "gain|gains|has|have" })?;
    }
    if let Some(others) =
        p.after("all activated abilities of", |p| listed(p, Sort::MOVABLE).filter(|_| p.eat("except mana abilities")))
    {
        return Some(Modifier::HasNonmanaAbilitiesOf(others));
    }
    if p.eat("all activated abilities of") {
        return listed(p, Sort::MOVABLE).map(Modifier::HasActivatedAbilitiesOf);
    }
    if p.eat("all abilities of ability stickers on") {
        return p.list("and", |p| listed(p, Sort::MOVABLE)).map(Modifier::HasAbilitiesOfStickersOn);
    }
    if p.eat("all|the loyalty abilities of") {
        return listed(p, Sort::MOVABLE).map(Modifier::HasLoyaltyAbilitiesOf);
    }
    if p.eat("all basic land types") {
        return Some(Modifier::HasAllBasicLandTypes);
    }
    if p.at("the chosen creature type in addition") {
        return change::being(p).map(Modifier::Is);
    }
    if p.eat("all creature types") {
        return Some(Modifier::HasAllCreatureTypes);
    }
    keywords::granted(p).map(Modifier::Has)
}

/// `loses all other card types and abilities`, `lose all abilities`, `loses flying and protection`
fn loses(p: &mut Parser) -> Option<Modifier> {
    p.expect("lose|loses")?;
    if p.eat("all other") {
        let kinds = p.list("and", |p| p.table(&[("abilities", true), ("card|creature types", false)]))?;
        return Some(Modifier::LosesAllOther { abilities: kinds.contains(&true), types: kinds.contains(&false) });
    }
    p.table(&[
        ("all land types and abilities", Modifier::LosesLandTypesAndAbilities),
        ("all abilities except mana abilities", Modifier::LosesNonmanaAbilities),
        ("this ability", Modifier::LosesThisAbility),
        ("all abilities", Modifier::LosesAllAbilities),
        ("all creature types", Modifier::LosesAllCreatureTypes),
    ])
    .or_else(|| p.list("and", lost).map(Modifier::Loses))
}

/// `hexproof`, `ward`, `protection`
pub fn lost(p: &mut Parser) -> Option<Lost> {
    if let Some(name) =
        p.table(&[("soulbond", "soulbond"), ("all \" bands with other \" abilities", "bands with other")])
    {
        return Some(Lost::Every(name));
    }
    let rows = [("protection", Lost::Protection), ("ward", Lost::Every("ward")), ("flanking", Lost::Every("flanking"))];
    if let Some(name) = p.after("all?", crate::syntax::having::landwalk) {
        return Some(Lost::Every(name));
    }
    term::simple_keyword(p).map(Lost::Keyword).or_else(|| p.table(&rows).filter(|_| !p.at("from|{1}|{2}")))
}

/// `loses "This creature can't block."`
fn loses_quoted(p: &mut Parser) -> Option<Modifier> {
    require(p.at("lose|loses \""))?;
    p.after("lose|loses", crate::syntax::keywords::granted).map(Modifier::LosesQuoted)
}

/// `becomes a copy of target creature until end of turn, except it has haste`
fn becomes_copy(p: &mut Parser) -> Option<Modifier> {
    require(match p.scope.is_static {
        true => p.eat("is a copy of"),
        false => p.eat("become|becomes a copy of") || p.eat("become copies of"),
    })?;
    let original = phrase(p, Sort::MOVABLE.or(Sort::SPELL))?;
    let duration = p.attempt(|p| time::duration(p).filter(|_| p.at(", except")));
    Some(Modifier::BecomesCopy { original, duration, except: p.after(",? except", change::exceptions) })
}

/// `isn't a creature`, `becomes black`, `is an Island [for as long as it has a flood counter on it]`
fn is(p: &mut Parser) -> Option<Modifier> {
    let denials = [("isn't legendary", Modifier::IsNotLegendary), ("isn't a creature", Modifier::IsNotACreature)];
    let card_type = |p: &mut Parser| p.word(|word| term::card_type_named(&word.lower));
    let supertype = |p: &mut Parser| p.word(|word| term::supertype_named(&word.lower));
    if let Some((card_type, _)) = p.after("isn't a|an", |p| card_type(p).filter(|it| it.0 != CardType::Creature)) {
        return Some(Modifier::IsNotA(card_type));
    }
    if let Some(supertype) = p.after("is|are no longer", supertype).or_else(|| p.after("isn't|aren't", supertype)) {
        return Some(Modifier::IsNoLonger(supertype));
    }
    if let Some((subtype, _)) =
        p.after("isn't a|an", term::subtype).or_else(|| p.after("is no longer a|an", term::subtype))
    {
        return Some(Modifier::IsNotOfSubtype(subtype));
    }
    if !p.scope.is_static && p.follows("it's") && p.has_read("for as long as") {
        return change::being(p).map(Modifier::Is);
    }
    let is_state = p.scope.is_static || p.ahead("for as long as");
    let verbs = if is_state { "is|are|become|becomes" } else { "become|becomes" };
    p.table(&denials).or_else(|| p.after(verbs, change::being).map(Modifier::Is))
}

#[cfg(test)]
examples!("modification.rs": loses_quoted, modification, gets, has_base, has, loses, lost, becomes_copy, is);
