//! Conditions: what follows "if", "unless" and "as long as".

use crate::syntax::amount::how_many;
use crate::syntax::circumstance::{Circumstance, circumstance};
use crate::syntax::counting::{Counted, counted};
use crate::syntax::filter::{State, state};
use crate::syntax::noun::{Description, description};
use crate::syntax::object_condition::{AboutObject, about_object};
use crate::syntax::player_condition::{AboutPlayer, about_player};
pub use crate::syntax::player_condition::{Has, OfPlayer, has, of_player};
use crate::syntax::prelude::*;
use crate::syntax::reference::{ObjectPossessive, object_possessive};
use crate::syntax::{history, mana, term, words};

#[derive(Clone, Debug)]
pub struct Condition {
    pub first: Node<Claim>,
    pub second: Option<(Conjunction, Node<Claim>)>,
}

#[derive(Clone, Copy, Debug)]
pub enum Conjunction {
    And,
    Or,
}

/// "two or more", "no"
pub type HowMany = (Comparison, Amount);

pub const ANY: HowMany = (Comparison::AtLeast, Amount::ONE);

#[derive(Clone, Debug)]
pub enum Claim {
    Circumstance(Node<Circumstance>),
    Came(Node<crate::syntax::result::Came>),
    /// "the number of permanents is even", or with `false`, odd.
    Parity(Amount, bool),
    /// "you revealed a Dragon card or controlled a Dragon as you cast this spell"
    RevealedOrControlled(NounPhrase, NounPhrase),
    Happened(history::Happened),
    /// "your library has no cards in it"
    LibraryHas(Possessive, HowMany),
    /// "a graveyard has twenty or more cards in it"
    GraveyardHas(HowMany),
    /// "a library has twenty or fewer cards in it"
    AnyLibraryHas(HowMany),
    NotedInDraft(Word),
    /// "it's an art sticker"
    StickerIs(rummage_model::StickerKind),
    /// "you roll a 6"
    YouRoll(i32),
    /// "an instant card and a sorcery card are in your graveyard"
    EachLocated(Vec<Description>),
    /// "its power was different from its base power"
    Differs(Amount, Amount),
    /// "two or more of those creatures are attacking you"
    OfThose(HowMany, NounPhrase, Quality),
    /// "two or more of those cards have the same name"
    SameAmong(HowMany, NounPhrase, Characteristic),
    ThereAre(HowMany, Node<Counted>),
    /// "blue is the most common color among all permanents or is tied for most common"
    CommonestColor(Color, NounPhrase),
    /// "seven or more cards are in your graveyard", as the description "cards in your graveyard".
    Located(HowMany, Description),
    /// The same, where "it" stays this object: "a card is exiled with it".
    ExiledWithIt(HowMany, Description),
    /// "its evoke cost was paid"
    CostPaid(ObjectPossessive, Word),
    /// "mana from a Treasure was spent to cast it"
    PaidWith {
        source: NounPhrase,
        spell: NounPhrase,
    },
    /// "{U}{B} was spent to cast it", or with `false`, "wasn't".
    SymbolsSpent(Vec<ManaType>, bool, NounPhrase),
    /// "three or more mana from creatures was spent to cast it". With no source, it is {S}.
    ManaFrom(HowMany, Option<NounPhrase>, NounPhrase),
    /// "mana from a Treasure was spent to activate this ability"
    ActivatedWith(NounPhrase),
    /// "you controlled a Faerie as you cast this spell"
    ControlledAsCast(NounPhrase),
    /// "you have six or more unspent mana"
    UnspentMana(HowMany),
    /// "no colored mana was spent to cast it", "exactly three colors of mana were spent to activate this ability"
    Spent(HowMany, Value, Option<NounPhrase>),
    /// "no other creature has greater power"
    NoneHas(Description, crate::syntax::having::With),
    /// "it was kicked", of an instant or sorcery itself.
    ThisWasKicked,
    /// "at least three red mana was spent to cast it"
    ManaSpent(HowMany, Option<ManaType>, NounPhrase),
    /// "its power is 4 or greater"
    Compared {
        left: Amount,
        is_its: bool,
        comparison: Comparison,
        right: Amount,
    },
    Player(AboutPlayer),
    Object(AboutObject),
}

/// What is said of some of "those".
#[derive(Clone, Debug)]
pub enum Quality {
    WereCast,
    EnteredOrCastFromGraveyard,
    EnteredOrCastFromExile,
    RemainExiled,
    Are(State),
}

/// `you control an Elf`, `it's your turn and you have no cards in hand`
pub fn condition(p: &mut Parser) -> Option<Condition> {
    let first = claim(p)?;
    let second = p
        .after("and if?", claim)
        .map(|second| (Conjunction::And, second))
        .or_else(|| Some((Conjunction::Or, p.after("or|and/or if?", claim)?)));
    Some(Condition { first, second })
}

/// `it's night`, `a creature died this turn`, `it was kicked`
fn claim(p: &mut Parser) -> Option<Node<Claim>> {
    node!(
        p,
        library_has,
        commonest_color,
        controlled_as_cast,
        |p| crate::syntax::ability::draft::noted_fact(p).map(Claim::NotedInDraft),
        |p| p.after("it's a|an", crate::syntax::sticker::noun)?.map(Claim::StickerIs),
        |p| p.after("you roll a", count_word).filter(|_| p.at(",")).map(Claim::YouRoll),
        each_located,
        mana_from,
        of_those,
        |p| circumstance(p).map(Claim::Circumstance),
        |p| crate::syntax::result::came(p).map(Claim::Came),
        |p| history::happened_this_turn(p).map(Claim::Happened),
        there_are,
        cost_paid,
        paid_with,
        mana_spent,
        symbols_spent,
        colors_spent,
        |p| Some(Claim::NoneHas(
            p.after("no", |p| description(p, false)).filter(|it| it.sort() == Sort::PERMANENT)?,
            p.after("has", crate::syntax::having::with)?
        )),
        compared,
        |p| about_player(p).map(Claim::Player),
        |p| about_object(p).map(Claim::Object),
        |p| require(p.source.is_spell() && p.eat("it was kicked")).map(|()| Claim::ThisWasKicked),
        located
    )
}

/// `blue is the most common color among all permanents or is tied for most common`
fn commonest_color(p: &mut Parser) -> Option<Claim> {
    let color = term::color(p)?;
    let among = p.after("is the most common color among", |p| listed(p, Sort::PERMANENT))?;
    p.expect("or is tied for most common").map(|()| Claim::CommonestColor(color, among))
}

/// `your library has no cards in it`
/// `a graveyard has twenty or more cards in it`
fn library_has(p: &mut Parser) -> Option<Claim> {
    if let Some(size) = p.after("a library has", how_many) {
        return p.expect("cards in it").map(|()| Claim::AnyLibraryHas(size));
    }
    if let Some(size) = p.after("a graveyard has", how_many) {
        return p.expect("cards in it").map(|()| Claim::GraveyardHas(size));
    }
    let owner = possessive(p).filter(|_| p.eat("library has"))?;
    Some(Claim::LibraryHas(owner, how_many(p).filter(|_| p.eat("cards in it"))?))
}

/// `two or more of those creatures are attacking you`, `none of them were cast`
fn of_those(p: &mut Parser) -> Option<Claim> {
    let count = p.table(&[("none", (Comparison::Equal, Amount::Is(0))), ("any", ANY)]).or_else(|| how_many(p))?;
    let those = p.after("of", |p| known(p, Sort::OBJECT))?;
    if let Some(shared) = p.after("have the same", term::characteristic) {
        return (count.0 == Comparison::AtLeast).then_some(Claim::SameAmong(count, those, shared));
    }
    let quality = p.table(&[
        ("were cast", Quality::WereCast),
        ("entered from a graveyard or was|were cast from a graveyard", Quality::EnteredOrCastFromGraveyard),
        ("remain exiled", Quality::RemainExiled),
        ("entered from exile or was|were cast from exile", Quality::EnteredOrCastFromExile),
    ]);
    Some(Claim::OfThose(count, those, quality.or_else(|| p.after("is|are", state).map(Quality::Are))?))
}

/// `there are seven or more cards in your graveyard`
fn there_are(p: &mut Parser) -> Option<Claim> {
    require(p.eat("there is|are|were") || p.eat("there's"))?;
    let all =
        |p: &mut Parser| require(p.at("five colors") && p.eat("five")).map(|()| (Comparison::AtLeast, Amount::Is(5)));
    Some(Claim::ThereAre(first!(p, how_many, all).unwrap_or(ANY), counted(p)?))
}

/// `its evoke cost was paid`
fn cost_paid(p: &mut Parser) -> Option<Claim> {
    // Said of a keyword that the rulebook lacks, as "it was kicked" is of kicker.
    let keyword = |p: &mut Parser| crate::syntax::new_words::name(p, rummage_model::Defines::Ability);
    if let Some(name) = p.after("it was cast? using?", keyword) {
        return Some(Claim::CostPaid(p.node(|_| Some(crate::syntax::reference::Possessor::Its))?, name));
    }
    let owner = object_possessive(p)?;
    let name = p.word(|word| Some(Word::from(&word.lower)))?;
    p.expect("cost was paid").map(|()| Claim::CostPaid(owner, name))
}

/// `mana from a Treasure was spent to cast it`
fn paid_with(p: &mut Parser) -> Option<Claim> {
    let source = p.after("mana from", |p| matched(p, Sort::PERMANENT))?;
    Some(Claim::PaidWith { source, spell: p.after("was spent to cast", |p| known(p, Sort::OBJECT))? })
}

/// `{R}{R} was spent to cast it`, `at least three red mana was spent to cast this spell`
fn mana_spent(p: &mut Parser) -> Option<Claim> {
    let (count, kind) = match mana::mana_types(p) {
        Some(symbols) => {
            let kind = symbols.first().copied().filter(|kind| symbols.iter().all(|symbol| symbol == kind))?;
            ((Comparison::AtLeast, Amount::Is(i32::try_from(symbols.len()).ok()?)), Some(kind))
        }
        None => {
            let count = how_many(p)?;
            let kind = if p.eat("colorless") { Some(ManaType::Colorless) } else { term::color(p).map(ManaType::from) };
            p.expect("mana").map(|()| (count, kind))?
        }
    };
    Some(Claim::ManaSpent(count, kind, p.after("was spent to cast", |p| known(p, Sort::OBJECT))?))
}

/// `{U}{B} was spent to cast this spell`, `{C} wasn't spent to cast it`
fn symbols_spent(p: &mut Parser) -> Option<Claim> {
    let (symbols, was) = (mana::mana_types(p)?, p.table(&[("was", true), ("wasn't", false)])?);
    Some(Claim::SymbolsSpent(symbols, was, p.after("spent to cast", |p| known(p, Sort::OBJECT))?))
}

/// `{S} was spent to cast this spell`, `three or more mana from creatures was spent to cast it`
/// `mana from a Treasure was spent to activate this ability`, `you have six or more unspent mana`
fn mana_from(p: &mut Parser) -> Option<Claim> {
    require(p.ahead("spent|unspent"))?;
    let source = |p: &mut Parser| matched(p, Sort::PERMANENT);
    if p.eat("you have") {
        return how_many(p).filter(|_| p.eat("unspent mana")).map(Claim::UnspentMana);
    }
    if let Some(source) = p.after("mana from", source) {
        return p.expect("was spent to activate this ability").map(|()| Claim::ActivatedWith(source));
    }
    let (count, source) = if p.eat("{s}") { (ANY, None) } else { (how_many(p)?, Some(p.after("mana from", source)?)) };
    Some(Claim::ManaFrom(count, source, p.after("was spent to cast", |p| known(p, Sort::OBJECT))?))
}

/// `no colored mana was spent to cast it`, `at least three mana of the same color was spent to cast it`
/// `exactly three colors of mana were spent to activate this ability`
fn colors_spent(p: &mut Parser) -> Option<Claim> {
    let is_none = p.at("no colored mana");
    let count = how_many(p)?;
    let measures = [("colors of mana", Value::ColorsSpent), ("mana of the same color", Value::MostSpentOfAColor)];
    let measure = if is_none && p.eat("colored mana") { Value::ColorsSpent } else { p.table(&measures)? };
    p.expect("was|were spent to")?;
    let spell = if p.eat("activate this ability") { None } else { Some(p.after("cast", |p| known(p, Sort::OBJECT))?) };
    Some(Claim::Spent(count, measure, spell))
}

/// `you controlled a Faerie as you cast this spell`
fn controlled_as_cast(p: &mut Parser) -> Option<Claim> {
    if let Some(card) = p.after("you revealed", |p| matched(p, Sort::CARD)) {
        let permanent = p.after("or controlled", |p| matched(p, Sort::PERMANENT))?;
        return p.expect("as you cast this spell").map(|()| Claim::RevealedOrControlled(card, permanent));
    }
    let permanent = p.after("you controlled", |p| matched(p, Sort::PERMANENT))?;
    p.expect("as you cast this spell").map(|()| Claim::ControlledAsCast(permanent))
}

/// `its power is 4 or greater`, `X is 5 or more`
fn compared(p: &mut Parser) -> Option<Claim> {
    require(p.ahead("is|was|remains"))?;
    let is_its = p.at("its");
    let left = amount(p)?;
    if let Some(right) = p.after("is|was different from", amount) {
        return Some(Claim::Differs(left, right));
    }
    if let Some(is_even) = p.table(&[("is even", true), ("is odd", false)]) {
        return Some(Claim::Parity(left, is_even));
    }
    let (comparison, right) = p.after("is|was|remains", comparison)?;
    Some(Claim::Compared { left, is_its, comparison, right })
}

/// `an instant card and a sorcery card are in your graveyard`
fn each_located(p: &mut Parser) -> Option<Claim> {
    require(p.at("a|an") && p.ahead("card are in"))?;
    let kinds =
        p.list("and", |p| p.after("a|an", |p| crate::syntax::keywords::parameter(p, |p| description(p, false))))?;
    let place = p.after("are in", |p| crate::syntax::keywords::parameter(p, crate::syntax::filter::place))?;
    let placed = kinds.iter().map(|kind| words::split(&format!("{} in {}", kind.said, place.said)));
    placed.map(|words| p.within(words, |p| description(p, false))).collect::<Option<_>>().map(Claim::EachLocated)
}

/// `seven or more cards are in your graveyard [,]`, `no creatures are attacking [.]`
fn located(p: &mut Parser) -> Option<Claim> {
    let is_another = p.at("another");
    let count = if is_another { ANY } else { how_many(p)? };
    let verb = p.rest().iter().position(|word| ["is", "are", "was", "were"].contains(&word.lower.as_str()))?;
    let end = verb + p.rest()[verb..].iter().position(|word| [",", ".", "\""].contains(&word.lower.as_str()))?;
    // Another claim with a verb of its own may follow.
    let is_next = |at: &usize| {
        let rest = &p.rest()[*at..end];
        matches!(rest, [or, article, ..] if or.lower == "or" && ["a", "an"].contains(&article.lower.as_str()))
            && rest.iter().any(|word| word.lower == "is")
    };
    let end = (verb + 1..end).find(is_next).unwrap_or(end);
    require(end > verb + 1)?;
    // Without its verb this is a description: "cards in your graveyard", "attacking creatures".
    let mut words = [&p.rest()[..verb], &p.rest()[verb + 1..end]].concat();
    if is_another {
        words[0] = words::Word::new("other");
    }
    if end == verb + 2 && p.within(p.rest()[verb + 1..end].to_vec(), term::adjective).is_some() {
        words.rotate_right(1);
    }
    let things = p.within(words, |p| description(p, false))?;
    let start = p.mark();
    p.skip(end);
    Some(if p.said(&start, "exiled with it") {
        Claim::ExiledWithIt(count, things)
    } else {
        Claim::Located(count, things)
    })
}

#[cfg(test)]
examples!("condition.rs": each_located, colors_spent, commonest_color, symbols_spent, mana_from, controlled_as_cast, condition, claim, library_has, of_those, there_are, cost_paid, paid_with, mana_spent,
    compared, located);
