//! Choices that are made on resolution: of objects, of piles, and of colours, names and numbers.

use crate::syntax::noun::{self, Description};
use crate::syntax::phrase::{Ending, ending};
use crate::syntax::prelude::*;
use crate::syntax::term;

pub type Choose = Node<What>;

/// What is chosen.
#[derive(Clone, Debug)]
pub enum What {
    NewTargets(NounPhrase),
    /// "one of those piles"
    Pile,
    Naming(Naming),
    /// "a counter on target permanent"
    CounterOn(NounPhrase),
    /// "from among the permanents they control an artifact, a creature, and a land"
    FromAmong(Description, Vec<NounPhrase>),
    /// "a color and a creature type"
    Both(Choose, Choose),
    TwoColors,
    /// "Khans or Dragons"
    Words {
        words: Vec<Word>,
        /// Whether the line comes back to each: "If that player chooses self, ...".
        come_again: bool,
    },
    /// "an opponent" or "a player", with no more words.
    Player(NounPhrase),
    /// Objects or players.
    Things(NounPhrase, Ending),
}

#[derive(Clone, Debug)]
pub enum Naming {
    Color,
    ColorOtherThan(Color),
    CreatureTypeOtherThan(Subtype),
    CreatureType,
    BasicLandType,
    LandType,
    NonbasicLandType,
    PlaneswalkerType,
    CardType,
    /// "artifact, creature, or land"
    OneOfTypes(Vec<CardType>),
    CardTypeOtherThan(Vec<CardType>),
    /// "black or red"
    OneOfColors(Vec<Color>),
    /// "Island or Swamp"
    OneOfSubtypes(Vec<Subtype>),
    NumberBetween(Amount, Amount),
    Number,
    /// "a nonland card name"
    Name(Description),
    NameOfNoBasicLand,
}

/// "those cards into two piles", and whether they are "a face-down pile and a face-up pile".
#[derive(Clone, Debug)]
pub struct Separate(pub NounPhrase, pub bool);

/// A quality that a choice settles.
#[derive(Clone, Debug)]
pub struct Chosen(pub Node<Quality>);

#[derive(Clone, Copy, Debug)]
pub enum Quality {
    /// "the color of your choice"
    OfYourChoice(Characteristic),
    /// "the chosen color"
    TheChosen(Aspect),
    /// "that color"
    That(Aspect),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aspect {
    Color,
    Type,
    Name,
}

impl Chosen {
    fn aspect(&self) -> Aspect {
        match *self.0 {
            Quality::OfYourChoice(Characteristic::Color) => Aspect::Color,
            Quality::OfYourChoice(_) => Aspect::Type,
            Quality::TheChosen(aspect) | Quality::That(aspect) => aspect,
        }
    }

    pub fn is_color(&self) -> bool {
        self.aspect() == Aspect::Color
    }

    pub fn is_name(&self) -> bool {
        self.aspect() == Aspect::Name
    }
}

/// After "choose".
/// `target creature`, `a color`, `up to two creatures they control`, `new targets for it`, `one of those piles`
pub fn choose(p: &mut Parser) -> Option<Choose> {
    node!(
        p,
        |p| p
            .after(if p.at("a") { "a new target for" } else { "new targets for" }, |p| known(p, Sort::STACK))
            .map(What::NewTargets),
        |p| p.table(&[("one of those piles", What::Pile), ("a|one pile", What::Pile)]),
        |p| {
            let pool = p.after("from among? the", |p| noun::description(p, false))?;
            Some(What::FromAmong(pool, p.list("and", |p| phrase(p, Sort::PERMANENT))?))
        },
        |p| p.expect("two colors").map(|()| What::TwoColors),
        |p| Some(What::Both(p.node(|p| naming(p).map(What::Naming))?, p.after("and", choose)?)),
        |p| {
            require(p.at("an opponent and"))?;
            Some(What::Both(p.node(|p| phrase(p, Sort::PLAYER).map(What::Player))?, p.after("and", choose)?))
        },
        |p| require(p.eat("a kind of counter on") || p.eat("a counter on"))
            .and_then(|()| known(p, Sort::DAMAGEABLE))
            .map(What::CounterOn),
        |p| naming(p).map(What::Naming),
        words,
        things
    )
}

/// `two creatures you control`, `an opponent`, `an opponent at random`
fn things(p: &mut Parser) -> Option<What> {
    let (start, opens_with_a_player) = (p.mark(), p.at("an opponent") || p.at("a player"));
    // With "and", one permanent may be chosen for each of its types.
    let several = |p: &mut Parser| super::super::coordination::coordinated(p, Sort::CARD);
    let mut things = first!(p, several, |p| objects(p, Sort::ANY))?;
    let ending = ending(p, &things);
    if let Some(described) = things.tree.description_mut().filter(|_| ending.at_random) {
        noun::further_modifiers(p, described);
    }
    Some(if opens_with_a_player && p.since(&start).len() == 2 {
        What::Player(things)
    } else {
        What::Things(things, ending)
    })
}

/// After "separate" (CR 700.3).
/// `those cards into two piles`
pub fn separate(p: &mut Parser) -> Option<Separate> {
    let piles = [("into two piles", false), ("into a face-down pile and a face-up pile", true)];
    Some(Separate(listed(p, Sort::MOVABLE)?, p.table(&piles)?))
}

/// `a color`, `a color other than red`, `a nonland card name`, `a number between 1 and 5`, `creature or land [.]`
fn naming(p: &mut Parser) -> Option<Naming> {
    let fixed = [
        ("a color", Naming::Color),
        ("a creature type", Naming::CreatureType),
        ("a basic land type", Naming::BasicLandType),
        ("a land type", Naming::LandType),
        ("a nonbasic land type", Naming::NonbasicLandType),
        ("a planeswalker type", Naming::PlaneswalkerType),
        ("a card type", Naming::CardType),
        ("a card name other than a basic land card name", Naming::NameOfNoBasicLand),
    ];
    first!(
        p,
        |p| p.after("a color other than", term::color).map(Naming::ColorOtherThan),
        |p| p
            .after("a creature type other than", term::subtype)
            .map(|(barred, _)| Naming::CreatureTypeOtherThan(barred)),
        |p| p.after("a card type other than", |p| p.list("or", card_type)).map(Naming::CardTypeOtherThan),
        |p| p.table(&fixed),
        |p| p.list("or", term::color).filter(|all| all.len() > 1 && p.at_stop()).map(Naming::OneOfColors),
        |p| {
            let listed = |p: &mut Parser| p.word(|word| Subtype::listed(&word.cased));
            // A card whose lines each begin with one of the words chooses among those lines.
            let all = p.list("or", listed).filter(|all| all.len() > 1 && p.at_stop())?;
            let has_lines = p.source.face.oracle_text.iter().any(|text| text.contains('•'));
            (!has_lines).then_some(Naming::OneOfSubtypes(all))
        },
        |p| Some(Naming::NumberBetween(p.after("a number between", number)?, p.after("and", number)?)),
        |p| require(p.eat("a number") && (p.eat("0 or greater") || p.at_stop())).map(|()| Naming::Number),
        |p| p.after("a|an", |p| noun::description(p, false)).filter(|_| p.eat("name")).map(Naming::Name),
        |p| p.list("or", card_type).filter(|types| types.len() > 1 && p.at_stop()).map(Naming::OneOfTypes)
    )
}

/// `artifact`
fn card_type(p: &mut Parser) -> Option<CardType> {
    p.word(|word| term::card_type_named(&word.lower).filter(|(_, plural)| !plural)).map(|(card_type, _)| card_type)
}

/// `Khans or Dragons`, `Elf, Goblin, or Merfolk`
/// `self or others [. If that player chooses self, scry 1. If that player chooses others, scry 2.]`
fn words(p: &mut Parser) -> Option<What> {
    let words =
        p.list("or", |p| p.word(|word| (word.lower != "or").then(|| word.clone()))).filter(|words| words.len() > 1)?;
    // Odd and even come again as "the chosen quality".
    let is_parity = words.iter().map(|word| word.lower.as_str()).eq(["odd", "even"]);
    let come_again = is_parity || words.iter().all(|word| p.comes(&format!("chooses {} ,", word.lower)));
    require(come_again || words.iter().all(|word| word.cased.starts_with(char::is_uppercase)))?;
    Some(What::Words { words: words.iter().map(|word| Word::from(&word.cased)).collect(), come_again })
}

/// `the chosen color`, `that type`, `the color of your choice`, `the last chosen name`
pub fn chosen(p: &mut Parser) -> Option<Chosen> {
    let own = [
        ("the color of your choice", Characteristic::Color),
        ("the creature type of your choice", Characteristic::CreatureType),
        ("the card type of your choice", Characteristic::CardType),
        ("the basic land type of your choice", Characteristic::BasicLandType),
    ];
    let aspects = [("color", Aspect::Color), ("creature|card? type", Aspect::Type), ("name", Aspect::Name)];
    node!(
        p,
        |p| p.table(&own).map(Quality::OfYourChoice),
        |p| p.after("that", |p| p.table(&aspects)).map(Quality::That),
        |p| p.after("the last? chosen", |p| p.table(&aspects)).map(Quality::TheChosen)
    )
    .map(Chosen)
}

#[cfg(test)]
examples!("choosing.rs": choose, things, separate, naming, card_type, words, chosen);
