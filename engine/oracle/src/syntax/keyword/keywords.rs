//! Keyword abilities (CR 702), and the lists of abilities that effects give.

use rummage_model::SubtypeKind;

use super::definitions::WITHOUT_COST;
use super::keyword_built::{self, Built};
use super::keyword_casting::{self, CastingKeyword};
use super::keyword_cost::{self, WithCost};
use super::keyword_zone::{self, ZoneKeyword};
use super::protection::{Protection, protection};
use crate::syntax::noun::{Description, description};
use crate::syntax::prelude::*;
use crate::syntax::term::{self, Adjective};
use crate::syntax::{Scope, ability, amount as amounts, words};

#[derive(Clone, Debug)]
pub struct KeywordLine {
    pub keywords: Vec<Node<KeywordAbility>>,
    /// Whether it ends with a full stop that only a quotation would give it.
    pub has_stop: bool,
}

pub type Granted = Vec<Node<Given>>;
pub type Grantable = Node<Node<KeywordAbility>>;

#[derive(Clone, Debug)]
pub enum Given {
    Keyword(Node<KeywordAbility>),
    Quoted(ability::Line),
}

#[derive(Clone, Debug)]
pub enum KeywordAbility {
    Protection(Protection),
    BuiltIn(BuiltIn),
    /// One that is short for other abilities. `said` is how the card prints it.
    Shorthand {
        name: &'static str,
        said: String,
        keyword: Shorthand,
    },
}

/// A keyword that the rules know by itself.
#[derive(Clone, Debug)]
pub enum BuiltIn {
    Simple(Keyword),
    Toxic(u8),
    Enchant(Description),
    Companion(rummage_model::DeckCondition),
    PartnerGroup(Word),
    Partner,
    ChooseABackground,
    DoctorsCompanion,
}

#[derive(Clone, Debug)]
pub enum Shorthand {
    Defined {
        definition: &'static str,
        number: i32,
    },
    /// "annihilator X, where X is ..."
    DefinedWithX {
        definition: &'static str,
        x: Parameter<Amount>,
    },
    Affinity(Parameter<Description>),
    PartnerWith(Word),
    /// With no land type, it is "nonbasic landwalk" and the like.
    Landwalk(Option<Adjective>, Option<Subtype>),
    /// "artifact landwalk"
    TypeLandwalk(CardType),
    ChosenLandwalk(Option<Adjective>, crate::syntax::choosing::Chosen),
    BandsWithOther(Description),
    Built(Built),
    WithCost(WithCost),
    Casting(CastingKeyword),
    Zone(ZoneKeyword),
    /// What the reminder text of a keyword that the rulebook lacks says.
    New(String),
}

/// A phrase after a keyword, with the words by which it goes into the keyword's definition.
#[derive(Clone, Debug)]
pub struct Parameter<T> {
    pub tree: T,
    pub said: String,
}

/// A keyword's tree, with the name by which cards refer to it.
pub type Named<T> = (&'static str, T);

/// `flying, ward {2}`, `trample; rampage 2`, `haste.`
pub fn line(p: &mut Parser) -> Option<KeywordLine> {
    let mut keywords = vec![keyword(p)?];
    while p.eat(",|;") {
        keywords.push(keyword(p)?);
    }
    Some(KeywordLine { keywords, has_stop: p.eat(".") && !p.has_read("where x is") })
}

/// Abilities that an object is given.
/// `flying, haste, and "{T}: Add {G}."`, `trample [until end of turn]`
pub fn granted(p: &mut Parser) -> Option<Granted> {
    let mut abilities = p.list("and", given)?;
    abilities.extend(p.after(",? and", given));
    Some(abilities)
}

/// `vigilance`, `"This creature can't block."`
fn given(p: &mut Parser) -> Option<Node<Given>> {
    require(!p.after_quoted_stop())?;
    node!(p, |p| keyword(p).map(Given::Keyword), |p| quoted(p).map(Given::Quoted))
}

/// One keyword that an object is given.
/// `ward {2}`, `first strike [or trample]`
pub fn grantable(p: &mut Parser) -> Option<Grantable> {
    p.node(keyword)
}

/// `"{T}: Draw a card."`
fn quoted(p: &mut Parser) -> Option<ability::Line> {
    p.expect("\"")?;
    let length = p.rest().iter().position(|word| word.lower == "\"")?;
    let mut inner = words::unnested(&p.rest()[..length]);
    // CR 207.2c
    let dash = inner.iter().position(|word| word.lower == "—");
    if let Some(dash) =
        dash.filter(|dash| crate::glossary::is_ability_word(&words::join(&inner[..*dash]).to_lowercase()))
    {
        inner.drain(..=dash);
    }
    let line = apart(p, |p| p.within(inner, ability::line))?;
    p.skip(length + 1);
    Some(line)
}

/// `flying`, `protection from red`, `bushido 2`, `storm`, `equip {1}`, `flashback {2}{R}`, `morph {3}`
fn keyword(p: &mut Parser) -> Option<Node<KeywordAbility>> {
    node!(p, |p| protection(p).map(KeywordAbility::Protection), |p| built_in(p).map(KeywordAbility::BuiltIn), |p| {
        let Parameter { tree: (name, keyword), said } = parameter(p, shorthand)?;
        Some(KeywordAbility::Shorthand { name, said, keyword })
    })
}

/// `trample`, `toxic 2`, `enchant creature`, `partner`, `partner—Survivors`, `choose a Background`
fn built_in(p: &mut Parser) -> Option<BuiltIn> {
    first!(
        p,
        |p| term::simple_keyword(p).map(BuiltIn::Simple),
        |p| p.after("toxic", amounts::small_count).map(BuiltIn::Toxic),
        |p| p
            .after("enchant", |p| description(p, false))
            .filter(|_| p.at_end() || p.at("and \"|umbra") || p.at(". attach|manifest"))
            .map(BuiltIn::Enchant),
        |p| p.after("companion —", super::companion::deck_condition).map(BuiltIn::Companion),
        |p| p.after("partner —", rest_of_line).map(BuiltIn::PartnerGroup),
        |p| require(!p.at("partner with") && p.eat("partner")).map(|()| BuiltIn::Partner),
        |p| p.expect("choose a background").map(|()| BuiltIn::ChooseABackground),
        |p| p.expect("doctor 's companion").map(|()| BuiltIn::DoctorsCompanion),
    )
}

/// `affinity for artifacts`, `partner with Toothy, Imaginary Friend`, `cycling {2}`
fn shorthand(p: &mut Parser) -> Option<Named<Shorthand>> {
    first!(
        p,
        defined,
        |p| {
            let things = p.after("affinity for", |p| parameter(p, |p| description(p, false)))?;
            Some(("affinity", Shorthand::Affinity(things)))
        },
        |p| Some(("partner with", Shorthand::PartnerWith(p.after("partner with", rest_of_line)?))),
        |p| Some(("landwalk", landwalk(p)?)),
        |p| Some((
            "bands with other",
            Shorthand::BandsWithOther(p.after("bands with other", |p| description(p, false))?)
        )),
        |p| keyword_built::keyword(p).map(|(name, keyword)| (name, Shorthand::Built(keyword))),
        |p| keyword_cost::keyword(p).map(|(name, keyword)| (name, Shorthand::WithCost(keyword))),
        |p| keyword_casting::keyword(p).map(|(name, keyword)| (name, Shorthand::Casting(keyword))),
        |p| keyword_zone::keyword(p).map(|(name, keyword)| (name, Shorthand::Zone(keyword))),
        |p| super::new_words::ability(p).map(|word| (word.name.as_str(), Shorthand::New(word.text))),
    )
}

/// `exalted`, `devour artifact 1`, `vanishing`, `annihilator X, where X is the number of +1/+1 counters on it`
fn defined(p: &mut Parser) -> Option<Named<Shorthand>> {
    WITHOUT_COST.iter().find_map(|&(pattern, definition)| {
        let words = pattern.trim_end_matches(" #");
        let keyword = p.after(words, |p| {
            if words == pattern {
                return Some(Shorthand::Defined { definition, number: 0 });
            }
            match p.after("x , where x is", |p| parameter(p, amount)) {
                Some(x) => Some(Shorthand::DefinedWithX { definition, x }),
                None => count_word(p).map(|number| Shorthand::Defined { definition, number }),
            }
        })?;
        // These have variants that go by the same name.
        let name = ["devour", "bloodthirst"].into_iter().find(|name| words.starts_with(name));
        Some((name.unwrap_or(words), keyword))
    })
}

/// `islandwalk`, `snow forestwalk`, `nonbasic landwalk`
fn landwalk(p: &mut Parser) -> Option<Shorthand> {
    let adjective = p.attempt(term::adjective);
    if p.at("landwalk of the chosen type") {
        return Some(Shorthand::ChosenLandwalk(adjective, p.after("landwalk of", crate::syntax::choosing::chosen)?));
    }
    if adjective.is_none()
        && let Some((card_type, _)) = p.word(|word| term::card_type_named(&word.lower))
    {
        return p.expect("landwalk").map(|()| Shorthand::TypeLandwalk(card_type));
    }
    if adjective.is_some() && p.eat("landwalk") {
        return Some(Shorthand::Landwalk(adjective, None));
    }
    let land_type = p.word(|word| {
        let name = word.lower.strip_suffix("walk")?;
        SubtypeKind::Land.listed().iter().find(|listed| listed.eq_ignore_ascii_case(name)).map(|it| Subtype::new(it))
    })?;
    Some(Shorthand::Landwalk(adjective, Some(land_type)))
}

/// `Friends forever`
fn rest_of_line(p: &mut Parser) -> Option<Word> {
    let text = words::join(p.rest());
    p.skip(p.rest().len());
    Some(text.as_str().into())
}

/// The first of these keywords whose name comes next.
/// `storm [count]`
pub fn named<T: Clone>(p: &mut Parser, keywords: &[Named<T>]) -> Option<Named<T>> {
    keywords.iter().find(|(name, _)| p.eat(name)).cloned()
}

/// Runs a rule, and keeps its words.
/// `three`
pub fn parameter<T>(p: &mut Parser, rule: impl FnOnce(&mut Parser) -> Option<T>) -> Option<Parameter<T>> {
    let start = p.mark();
    let tree = rule(p)?;
    Some(Parameter { tree, said: words::join(p.since(&start)) })
}

/// Runs a rule for words that are no part of the sentence around them.
/// `three`
pub fn apart<T>(p: &mut Parser, rule: impl FnOnce(&mut Parser) -> Option<T>) -> Option<T> {
    p.scoped(|scope| *scope = Scope { token_name: scope.token_name, ..Scope::default() }, |p| rule(p))
}

#[cfg(test)]
examples!("keywords.rs": line, granted, given, grantable, quoted, keyword, built_in, shorthand, defined, landwalk,
    rest_of_line, named = |p| named(p, &[("storm", ())]), parameter = |p| parameter(p, number),
    apart = |p| apart(p, number));
