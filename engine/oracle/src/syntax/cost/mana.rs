//! Mana symbols, and adding mana.

use rummage_model::ManaSymbol;

use crate::syntax::amount::{self as amounts, ForEach, for_each};
use crate::syntax::choosing::{Chosen, chosen};
use crate::syntax::instruction::{WhereX, where_x};
use crate::syntax::permission::{AboutTheSpell, about_the_spell};
use crate::syntax::prelude::*;
use crate::syntax::sentence::{Sentence, one_sentence_clause};

#[derive(Clone, Debug)]
pub struct Add {
    pub mana: Node<Mana>,
    pub where_x: WhereX,
    pub terms: Vec<Node<Term>>,
}

#[derive(Clone, Debug)]
pub enum Mana {
    /// "{G}{G} for each Elf", "X {R}"
    Times(Vec<ManaType>, Amount),
    /// "{G} or {W}"
    OneTypeOf(Vec<ManaType>, ForEach),
    /// "{W}{W}, {W}{U}, or {U}{U}"
    OneOf(Vec<Vec<ManaType>>),
    /// "an amount of mana of that color equal to ..."
    AmountOfChosen(Chosen, Amount),
    /// "two mana ..."
    Counted(Amount, Kind),
    /// "two mana of different colors"
    TwoColors,
    /// "two mana of any one color and two mana of any other color"
    OfTwoColors(u8, u8),
}

/// What follows "mana".
#[derive(Clone, Debug)]
pub enum Kind {
    AnyColor,
    AnyCombination,
    CombinationOf(Vec<ManaType>),
    /// "one mana of any color for each ..."
    AnyColorForEach(Amount),
    Chosen(Chosen, ForEach),
    ExiledCardsColors,
    /// "of any of this creature's colors"
    ColorsOf(crate::syntax::reference::ObjectPossessive),
    /// "of any type that land produced"
    Produced,
    /// "of any color that a land an opponent controls could produce"
    ColorProducedBy(NounPhrase),
    TypeProducedBy(NounPhrase),
    CommanderIdentity,
    ColorAmong(NounPhrase),
    /// "color chosen as you drafted cards named..."
    ColorFromDraft(Word),
}

/// A sentence that goes with the mana (CR 106.6).
#[derive(Clone, Debug)]
pub enum Term {
    LastsTheTurn,
    LastsTheCombat,
    NotForNonartifactSpells,
    /// "This mana can't be spent to cast spells from your hand"
    NotFor(Spell),
    NotForGeneric,
    /// "Spend this mana only to cast a creature spell, and that spell can't be countered"
    Only(Vec<Spending>, Option<AboutTheSpell>),
    IfSpent(Spell, AboutTheSpell),
    /// With `true`, "this turn".
    WhenSpent(Spell, bool, Sentence),
}

#[derive(Clone, Debug)]
pub enum Spending {
    Cast(Spell),
    /// The abilities of these, or of anything.
    Activate(Option<NounPhrase>),
    /// "activate an equip ability", "unlock a door"
    Keyword(&'static str),
    /// "pay a disturb cost"
    AlternativeCost(&'static str),
    CostsX,
}

#[derive(Clone, Debug)]
pub enum Spell {
    YourCommander,
    Described(NounPhrase),
}

/// `{2}`, `{G/W}`
fn symbol(p: &mut Parser) -> Option<ManaSymbol> {
    p.word(|word| ManaSymbol::parse(word.cased.strip_prefix('{')?.strip_suffix('}')?))
}

/// `{2}{G}`
pub fn mana_cost(p: &mut Parser) -> Option<ManaCost> {
    Some(ManaCost(std::iter::from_fn(|| symbol(p)).collect())).filter(|cost| !cost.0.is_empty())
}

/// `{2}`, `{X}`
pub fn generic(p: &mut Parser) -> Option<Amount> {
    match mana_cost(p)?.0[..] {
        [ManaSymbol::Generic(mana)] => i32::try_from(mana).ok().map(Amount::Is),
        [ManaSymbol::X] => p.node(|_| Some(amounts::Term::X)).map(Amount::Term),
        _ => None,
    }
}

/// `{C}`
pub fn mana_type(p: &mut Parser) -> Option<ManaType> {
    p.attempt(|p| if let ManaSymbol::Of(mana) = symbol(p)? { Some(mana) } else { None })
}

/// `{R}{R}{G}`
pub fn mana_types(p: &mut Parser) -> Option<Vec<ManaType>> {
    Some(std::iter::from_fn(|| mana_type(p)).collect::<Vec<_>>()).filter(|types| !types.is_empty())
}

/// `Spend only black mana on X`, `Spend only black and/or red mana on X`
pub fn only_on_x(p: &mut Parser) -> Option<Colors> {
    let colors = p.after("spend only", |p| p.list("and/or", crate::syntax::term::color))?;
    require(colors.len() <= 2 && p.eat("mana on x")).map(|()| colors.into_iter().collect())
}

/// `{E}{E}`, `six {E}`, `an amount of {E} equal to its power`
pub fn energy(p: &mut Parser) -> Option<Amount> {
    match i32::try_from(std::iter::from_fn(|| p.expect("{e}")).count()).ok()? {
        0 => quantity(p, "{e}"),
        symbols => Some(for_each(p).of(Amount::Is(symbols))),
    }
}

/// After "add".
/// `{G}`, `one mana of any color. Spend this mana only to cast a creature spell`
pub fn add(p: &mut Parser) -> Option<Add> {
    p.eat("an additional");
    let mana = node!(p, so_many, symbols, counted)?;
    let where_x = where_x(p)?;
    Some(Add { mana, where_x, terms: std::iter::from_fn(|| p.after(".", |p| p.node(term))).collect() })
}

/// `the chosen color`
fn chosen_color(p: &mut Parser) -> Option<Chosen> {
    chosen(p).filter(Chosen::is_color)
}

/// `an amount of {G} equal to its power`, `X {R}`
fn so_many(p: &mut Parser) -> Option<Mana> {
    if let Some(color) = p.after("an amount of mana of", chosen_color) {
        return Some(Mana::AmountOfChosen(color, p.after("equal to", amount)?));
    }
    if let Some(mana) = p.after("an amount of", mana_type) {
        return Some(Mana::Times(vec![mana], p.after("equal to", amount)?));
    }
    let count = number(p)?;
    Some(Mana::Times(vec![mana_type(p)?], count))
}

/// `{G}{G}`, `{G} for each Elf you control`, `{G} or {W}`, `{W}{W}, {W}{U}, or {U}{U}`
fn symbols(p: &mut Parser) -> Option<Mana> {
    let options = p.list("or", mana_types)?;
    Some(if options.len() == 1 {
        Mana::Times(options.concat(), for_each(p).of(Amount::ONE))
    } else if options.iter().all(|option| option.len() == 1) {
        Mana::OneTypeOf(options.concat(), for_each(p))
    } else {
        Mana::OneOf(options)
    })
}

/// `one mana of any color`, `X mana in any combination of {B} and/or {R}`, `two mana of different colors`
fn counted(p: &mut Parser) -> Option<Mana> {
    if p.eat("two mana of different colors") {
        return Some(Mana::TwoColors);
    }
    let of_two = |p: &mut Parser| {
        let first = amounts::small_count(p).filter(|_| p.eat("mana of any one color and"))?;
        Some(Mana::OfTwoColors(first, amounts::small_count(p).filter(|_| p.eat("mana of any other color"))?))
    };
    if let Some(mana) = p.attempt(of_two) {
        return Some(mana);
    }
    let count = number(p).filter(|_| p.eat("mana"))?;
    let is_one = count.fixed() == Some(1);
    let kind = first!(
        p,
        |p| p.table(&[
            ("in any combination of colors", Kind::AnyCombination),
            ("of any of the exiled card|cards 's colors", Kind::ExiledCardsColors),
            ("of any type that land|permanent|artifact token? produced", Kind::Produced),
        ]),
        |p| p.after("in any combination of", |p| p.list("and/or", mana_type)).map(Kind::CombinationOf),
        |p| Some(Kind::Chosen(p.after("of", chosen_color)?, for_each(p))),
        |p| p
            .after("of any of", crate::syntax::reference::object_possessive)
            .filter(|_| p.eat("colors"))
            .map(Kind::ColorsOf),
        |p| p.after("of any color for each", per).filter(|_| is_one).map(Kind::AnyColorForEach),
        |p| p.after(if is_one { "of any one?" } else { "of any one" }, |p| any_one(p)
            .filter(|_| p.eat("they? choose?")))
    )?;
    Some(Mana::Counted(count, kind))
}

/// After "of any".
/// `color`, `type that a land you control could produce`, `color among legendary permanents you control`
fn any_one(p: &mut Parser) -> Option<Kind> {
    let producers = |p: &mut Parser| matched(p, Sort::PERMANENT).filter(|_| p.eat("could produce"));
    p.after("type that", producers)
        .map(Kind::TypeProducedBy)
        .or_else(|| p.after("color that", producers).map(Kind::ColorProducedBy))
        .or_else(|| p.after("color among", |p| listed(p, Sort::MOVABLE)).map(Kind::ColorAmong))
        .or_else(|| p.after("color", crate::syntax::ability::draft::noted_quality).map(Kind::ColorFromDraft))
        .or_else(|| {
            p.table(&[
                ("color in your commander 's color identity", Kind::CommanderIdentity),
                ("color", Kind::AnyColor),
            ])
        })
}

/// `Spend this mana only to cast artifact spells or activate abilities of artifacts`,
/// `This mana can't be spent to cast a nonartifact spell`, `If that mana is spent on a creature spell, it gains haste`,
/// `When that mana is spent to cast a Dragon spell, scry 1`
fn term(p: &mut Parser) -> Option<Term> {
    if p.eat("spend this mana only") {
        let mut uses = p.list("or|and", spending)?;
        uses.extend(p.after(",", spending));
        uses.extend(p.after(", or", spending));
        return Some(Term::Only(uses, p.after(", and", about_the_spell)));
    }
    if p.eat("if that|this mana is spent on")
        || p.eat("if that|this mana is spent to cast")
        || p.eat("if you spend this mana to cast")
    {
        return Some(Term::IfSpent(spell(p)?, p.after(",", about_the_spell)?));
    }
    if p.eat("when that mana is spent to cast") || p.eat("when you spend this mana to cast") {
        let clause = |p: &mut Parser| p.scoped(|scope| *scope = Default::default(), one_sentence_clause);
        return Some(Term::WhenSpent(spell(p)?, p.eat("this turn"), p.after(",", clause)?));
    }
    p.table(&[
        ("until end of turn , you|they don't lose this mana as steps and phases end", Term::LastsTheTurn),
        ("until end of combat , you don't lose this mana as steps and? phases? end", Term::LastsTheCombat),
        ("this mana can't be spent to cast a? nonartifact spell|spells", Term::NotForNonartifactSpells),
        ("this mana can't be spent to pay generic mana costs", Term::NotForGeneric),
    ])
    .or_else(|| p.after("this mana can't be spent to cast", spell).map(Term::NotFor))
    .or_else(|| p.after("you can't spend this mana to cast", spell).map(Term::NotFor))
}

/// `a Dragon spell`, `your commander`
fn spell(p: &mut Parser) -> Option<Spell> {
    if p.eat("your commander") {
        Some(Spell::YourCommander)
    } else {
        phrases(p, Sort::SPELL, "or").map(Spell::Described)
    }
}

/// `to cast a Dragon spell`, `activate abilities of artifacts`
fn spending(p: &mut Parser) -> Option<Spending> {
    p.eat("to");
    if p.eat("cast") {
        return spell(p).map(Spending::Cast);
    }
    let fixed = p.table(&[
        ("on costs that contain {x}", Spending::CostsX),
        ("activate an? equip ability|abilities", Spending::Keyword("equip")),
        ("activate a? power-up ability|abilities", Spending::Keyword("power-up")),
        ("activate an? exhaust ability|abilities", Spending::Keyword("exhaust")),
        ("foretell a card from your hand", Spending::Keyword("foretell")),
        ("unlock a? door|doors", Spending::Keyword("unlock")),
        ("gain a class level", Spending::Keyword(rummage_model::CLASS_LEVEL)),
        ("pay a? cumulative upkeep cost|costs", Spending::Keyword("cumulative upkeep")),
        ("pay a? morph cost|costs", Spending::Keyword("morph")),
        ("pay a? manifest cost|costs", Spending::Keyword("manifest")),
        ("pay a mana cost to turn a manifested creature face up", Spending::Keyword("manifest")),
        ("turn a? permanent|permanents face up", Spending::Keyword(rummage_model::TURN_FACE_UP)),
        ("pay a disturb cost", Spending::AlternativeCost("disturb")),
    ]);
    if fixed.is_some() {
        return fixed;
    }
    require(p.eat("activate abilities") || p.eat("activate an ability"))?;
    Some(Spending::Activate(p.after("of", |p| matched(p, Sort::OBJECT))))
}

#[cfg(test)]
examples!("mana.rs": symbol, mana_cost, generic, mana_type, mana_types, energy, add, chosen_color, so_many, symbols,
    counted, any_one, term, spell, spending, only_on_x);
