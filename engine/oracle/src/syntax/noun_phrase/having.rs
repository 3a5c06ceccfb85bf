//! What follows "with", "without" and "has": "flying", "power 4 or greater", "a +1/+1 counter on it".

use super::noun::{self, Description};
use super::term;
use crate::syntax::amount::{self as amounts, Size};
use crate::syntax::choosing::{Chosen, chosen};
use crate::syntax::mana;
use crate::syntax::prelude::*;

pub type With = Node<Having>;

#[derive(Clone, Debug)]
pub enum Having {
    /// Any of these.
    Keywords(Vec<KeywordName>),
    NoAbilities,
    ManaCost(Vec<ManaCost>),
    XInCost,
    PhyrexianInCost,
    Activated(rummage_model::ActivatedKind),
    EvenManaValue(bool),
    BaseSize(Size),
    /// "toughness greater than its power"
    MoreThanOwn(Value, Value),
    /// "power equal to its toughness"
    SameAsOwn(Value, Value),
    /// "lesser mana value than the creature that died"
    ComparedTo(Value, Comparison, NounPhrase),
    /// "the same name", as what has just been spoken of.
    SameAsThat(Characteristic),
    /// "that name", "those names", of objects.
    NameOfThat {
        plural: bool,
    },
    TotalSize(Comparison, Amount),
    /// "power or toughness 1 or less"
    Measured(Vec<Value>, Comparison, Amount),
    /// "mana value 4 or 5"
    OneOfValues(Value, Vec<i32>),
    /// "lesser power"
    Comparative(Value, Comparison),
    AName,
    /// "the greatest power among creatures they control"
    Extreme(Amount),
    /// "the greatest power", of its kind
    Superlative {
        greatest: bool,
        measure: Value,
    },
    /// "the same mana value as that card"
    SameAs(Value, NounPhrase),
    ManaValueOfThatSpell,
    Counters(Option<CounterKind>, Comparison, Amount),
    /// "a name sticker on it"
    Sticker(Option<rummage_model::StickerKind>),
    /// "an Aura attached to it"
    Attached(NounPhrase),
    SameName(NounPhrase),
    SameNameAsAnother(Description),
    DifferentName(NounPhrase),
    ChosenName(Chosen),
    SameController,
    BasicLandType,
    Adventure,
    SingleTarget,
    /// "exactly three colors"
    SoManyColors(i32),
    AnotherActivatedAbility,
    NameOfSpellCastThisTurn,
    Targets,
}

#[derive(Clone, Copy, Debug)]
pub enum KeywordName {
    Simple(Keyword),
    /// One that stands for other abilities.
    Expanded(&'static str),
}

/// `flying`, `power 4 or greater`, `a +1/+1 counter on it`, `the greatest power among creatures you control`
pub fn with(p: &mut Parser) -> Option<With> {
    let extreme = |p: &mut Parser| amounts::extreme(p).map(Having::Extreme);
    node!(
        p,
        activated,
        |p| require(!p.at("cycling|kicker abilities")).and_then(|()| keywords(p)),
        printed,
        fixed,
        one_of_values,
        measured,
        counters,
        sticker,
        extreme,
        superlative,
        same_name_as_another,
        same
    )
}

/// `flying`, `a +1/+1 counter on it`
pub fn without(p: &mut Parser) -> Option<With> {
    node!(p, activated, keywords, counters, |p| require(p.at("{x}")).and_then(|()| fixed(p)))
}

/// `mana cost {0} or {1}`, `base power and toughness 2/2`, `an Aura attached to it`, `the chosen name`
fn printed(p: &mut Parser) -> Option<Having> {
    first!(
        p,
        |p| p.after("mana cost", |p| p.list("or", mana::mana_cost)).map(Having::ManaCost),
        |p| p.after("base power and toughness", amounts::size).map(Having::BaseSize),
        |p| p.after("exactly", count_word).filter(|_| p.eat("colors")).map(Having::SoManyColors),
        |p| {
            require(p.ahead("attached to it|them"))?;
            // Here "attached to it" does not describe the Aura.
            let length = p.rest().iter().position(|word| word.lower == "attached")?;
            let worn = p.within(p.rest()[..length].to_vec(), |p| matched(p, Sort::PERMANENT))?;
            p.skip(length);
            p.expect("attached to it|them").map(|()| Having::Attached(worn))
        },
        |p| p.after("a different name than", |p| known(p, Sort::OBJECT)).map(Having::DifferentName),
        |p| p.after("total power and toughness", comparison).map(|(how, bound)| Having::TotalSize(how, bound)),
        |p| chosen(p).filter(|chosen| chosen.is_name()).map(Having::ChosenName),
    )
}

/// `no abilities`, `{X} in its mana cost`, `a single target`, `a morph ability`
fn fixed(p: &mut Parser) -> Option<Having> {
    let expanded = p.table::<&[&str]>(&[
        ("a? cycling ability|abilities", &["cycling"]),
        ("a? morph ability|abilities", &["morph", "megamorph"]),
        ("a? kicker ability|abilities", &["kicker", "multikicker"]),
        ("doctor 's companion", &["doctor's companion"]),
        ("level up", &["level up"]),
        ("enchant creature", &["enchant creature"]),
        ("emerge", &["emerge"]),
    ]);
    if p.at("a name .") && p.eat("a name") {
        return Some(Having::AName);
    }
    if let Some(names) = expanded {
        return Some(Having::Keywords(names.iter().copied().map(KeywordName::Expanded).collect()));
    }
    p.table(&[
        ("a basic land type", Having::BasicLandType),
        ("power equal to its|their toughness", Having::SameAsOwn(Value::Power, Value::Toughness)),
        ("that name", Having::NameOfThat { plural: false }),
        ("those names", Having::NameOfThat { plural: true }),
        ("toughness greater than its|their power", Having::MoreThanOwn(Value::Toughness, Value::Power)),
        ("power greater than its|their toughness", Having::MoreThanOwn(Value::Power, Value::Toughness)),
        ("power greater than its|their base power", Having::MoreThanOwn(Value::Power, Value::BasePower)),
        ("an? even mana value|values", Having::EvenManaValue(true)),
        ("an? odd mana value|values", Having::EvenManaValue(false)),
        ("that spell 's mana value", Having::ManaValueOfThatSpell),
        ("the same controller", Having::SameController),
        ("no abilities", Having::NoAbilities),
        ("another activated ability", Having::AnotherActivatedAbility),
        ("the same name as a spell that was cast this turn", Having::NameOfSpellCastThisTurn),
        ("a mana cost that contains {x}", Having::XInCost),
        ("{x} in its|their mana cost|costs", Having::XInCost),
        ("{h} in its|their mana cost|costs", Having::PhyrexianInCost),
        ("a single target", Having::SingleTarget),
        ("one or more targets", Having::Targets),
        ("an adventure", Having::Adventure),
    ])
}

/// `a mana ability`, `activated abilities that aren't mana abilities`, `an activated ability with {T} in its cost`
fn activated(p: &mut Parser) -> Option<Having> {
    use rummage_model::ActivatedKind;
    let kind = p.table(&[
        ("a? mana ability|abilities", ActivatedKind::Mana),
        ("an? activated ability|abilities that isn't|aren't a? mana ability|abilities", ActivatedKind::Nonmana),
        ("an? activated ability|abilities with {t} in its|their cost|costs", ActivatedKind::Tap),
        ("an? activated ability|abilities", ActivatedKind::Any),
    ]);
    kind.map(Having::Activated)
}

/// `islandwalk`, `landwalk abilities`
pub fn landwalk(p: &mut Parser) -> Option<&'static str> {
    let basic = ["plainswalk", "islandwalk", "swampwalk", "mountainwalk", "forestwalk"];
    basic.into_iter().find(|name| p.eat(name)).or_else(|| p.eat("landwalk abilities?").then_some("landwalk"))
}

/// An ability that is called by its keyword alone, whatever follows that on a card that has it.
///
/// `toxic`, `protection`, `swampwalk`
pub fn ability_name(p: &mut Parser) -> Option<&'static str> {
    let names = ["fading", "vanishing", "disguise", "toxic", "protection", "rampage", "soulbond", "warp", "partner"];
    let name = landwalk(p).or_else(|| names.into_iter().find(|name| p.eat(name)))?;
    require(!p.at("from|with") && !p.sees(count_word)).map(|()| name)
}

/// `flying or reach`, `flashback`
fn keywords(p: &mut Parser) -> Option<Having> {
    const ALWAYS_EXPANDED: [&str; 20] = [
        "cumulative upkeep",
        "cascade",
        "freerunning",
        "toxic",
        "suspend",
        "foretell",
        "mutate",
        "disturb",
        "madness",
        "kicker",
        "awaken",
        "embalm",
        "eternalize",
        "decayed",
        "flanking",
        "cycling",
        "flashback",
        "modular",
        "mentor",
        "unearth",
    ];
    let keyword = |p: &mut Parser| {
        let expanded = |p: &mut Parser| ALWAYS_EXPANDED.into_iter().find(|name| p.eat(name)).map(KeywordName::Expanded);
        term::simple_keyword(p).map(KeywordName::Simple).or_else(|| expanded(p)).filter(|_| !p.at("counter|counters"))
    };
    let new = |p: &mut Parser| {
        let name = crate::syntax::new_words::name(p, rummage_model::Defines::Ability)?;
        require(!p.at("counter|counters")).map(|()| KeywordName::Expanded(name.as_str()))
    };
    let named = |p: &mut Parser| ability_name(p).map(KeywordName::Expanded);
    p.list("or|and/or", |p| first!(p, keyword, named, new)).map(Having::Keywords)
}

/// `mana value 4 or 5`, `power 4, 5, or 6`
fn one_of_values(p: &mut Parser) -> Option<Having> {
    let (measure, values) = (term::measure(p)?, p.list("or", count_word)?);
    (values.len() > 1).then_some(Having::OneOfValues(measure, values))
}

/// `power or toughness 1 or less`, `lesser power`
fn measured(p: &mut Parser) -> Option<Having> {
    let comparative = p.table(&[
        ("lesser", Comparison::Less),
        ("greater", Comparison::Greater),
        ("equal or lesser", Comparison::AtMost),
    ]);
    let measures = p.list("or", term::measure)?;
    match (comparative, &measures[..]) {
        (Some(how), [measure]) if !p.at("than") => Some(Having::Comparative(*measure, how)),
        (Some(how), [measure]) => Some(Having::ComparedTo(*measure, how, p.after("than", |p| known(p, Sort::OBJECT))?)),
        (Some(_), _) => None,
        (None, _) => comparison(p).map(|(how, bound)| Having::Measured(measures, how, bound)),
    }
}

/// `a +1/+1 counter on it`, `no counters on them`
fn counters(p: &mut Parser) -> Option<Having> {
    let (how, bound) = p.attempt(amounts::how_many).unwrap_or((Comparison::AtLeast, Amount::ONE));
    let kind = term::any_counter(p)?;
    p.expect("on it|them|him|her").map(|()| Having::Counters(kind, how, bound))
}

/// `a sticker on it`, `an art sticker`
fn sticker(p: &mut Parser) -> Option<Having> {
    let kind = p.after("a|an", crate::syntax::sticker::noun)?;
    p.eat("on it|them");
    Some(Having::Sticker(kind))
}

/// `the greatest power`
fn superlative(p: &mut Parser) -> Option<Having> {
    let greatest = p.table(&[("the greatest|highest", true), ("the least|lowest", false)])?;
    Some(Having::Superlative { greatest, measure: term::measure(p).filter(|_| p.at_stop() || p.at(",|has"))? })
}

/// `the same name as another permanent`
fn same_name_as_another(p: &mut Parser) -> Option<Having> {
    let others = p.after("the same name as another", |p| noun::description(p, false))?;
    require(!p.at("or")).map(|()| Having::SameNameAsAnother(others))
}

/// `the same mana value as that card`, `the same name as a card in your graveyard`
fn same(p: &mut Parser) -> Option<Having> {
    p.expect("the same")?;
    if p.at("name") && !p.at("name as") || p.at("mana value") && !p.at("mana value as") {
        return term::characteristic(p).map(Having::SameAsThat);
    }
    match term::measure(p) {
        Some(measure) => Some(Having::SameAs(measure, p.after("as", |p| known(p, Sort::OBJECT))?)),
        None => p.after("name as", |p| phrases(p, Sort::OBJECT, "or")).filter(|it| it.is_any()).map(Having::SameName),
    }
}

#[cfg(test)]
examples!("having.rs": sticker, one_of_values, landwalk, ability_name, activated, with, without, printed, fixed, keywords, measured, counters, superlative, same_name_as_another,
    same);
