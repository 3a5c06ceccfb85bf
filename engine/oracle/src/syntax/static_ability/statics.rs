//! Static abilities (CR 604).

use crate::syntax::change::{self, Being, Still};
use crate::syntax::entering::{self, OthersEntry, OwnEntry};
use crate::syntax::instead::{self, Replacements};
use crate::syntax::instruction::{WhereX, where_x};
use crate::syntax::keywords::{self, Granted};
use crate::syntax::permission::{self, Standing};
use crate::syntax::predicate::{self, AboutEach, Predicates, Subject};
use crate::syntax::prelude::*;
use crate::syntax::rule::{self, Rules};
use crate::syntax::sentence::{self, WithX};
use crate::syntax::time::{self, Period};

/// A line of static abilities, a sentence each.
#[derive(Clone, Debug)]
pub struct Statics {
    pub sentences: Vec<Sentence>,
    /// The rest of the line says how this permanent enters.
    pub entry: Option<Node<OwnEntry>>,
}

#[derive(Clone, Debug)]
pub enum Sentence {
    /// "The same is true for ..."
    SameFor(Node<NounPhrase>),
    /// "The same is true for first strike and trample."
    SameForAbilities(Vec<&'static str>),
    /// "This effect doesn't remove this Aura."
    DoesntRemove(NounPhrase),
    /// "Its controller may ... for that player to ignore this effect until end of turn."
    MayIgnore(NounPhrase, crate::syntax::instruction::PassingCost),
    /// "It gets +3/+1 instead as long as ..."
    GetsInstead(crate::syntax::amount::Boost, Condition),
    /// "As this creature transforms into ...," or else "As this Equipment becomes attached to a creature,"
    AsItChanges {
        subject: This,
        transforms: bool,
        sentences: sentence::Sentences,
    },
    States {
        otherwise: bool,
        opens_with_pronoun: bool,
        statement: WithX<Node<Statement>>,
    },
}

#[derive(Clone, Debug)]
pub enum Statement {
    /// CR 604.3
    Defines(This, DefinedSize),
    /// The same for a time, which makes it no characteristic-defining ability (CR 604.3a). "Its" names nothing.
    SizeWhile(When, Option<This>, Amount),
    /// "For every seven Foods you control, ..."
    ForEvery(u8, Amount, Conditional),
    Conditional(Conditional),
}

#[derive(Clone, Debug)]
pub enum DefinedSize {
    Both(Amount),
    Power(Amount, Option<Node<Toughness>>),
    Toughness(Amount),
}

#[derive(Clone, Debug)]
pub enum Toughness {
    ThatNumberPlus(Amount),
    /// "7 minus that number"
    LessThatNumber(Amount),
    /// "their total toughness"
    TheirTotal(Value),
    Is(Amount),
}

#[derive(Clone, Debug)]
pub struct Conditional {
    pub opening: Vec<When>,
    pub effects: Effects,
    pub closing: Option<When>,
    pub where_x: WhereX,
}

#[derive(Clone, Debug)]
pub enum When {
    During(Period),
    ExceptDuring(Period),
    AsLongAs(Condition),
    If(Condition),
    Unless(Condition),
}

#[derive(Clone, Debug)]
pub enum Effects {
    /// "Once during each of your turns, you may ..."
    Once {
        on_your_turns: bool,
        permission: Standing,
    },
    Parts(Vec<Node<Part>>),
}

#[derive(Clone, Debug)]
pub enum Part {
    Described(Described),
    /// "... gain ... as you cast them" (CR 610.5)
    SpellsGain(NounPhrase, Granted),
    Rules(Rules),
    YouControl(NounPhrase),
    OthersEnter(OthersEntry),
    Replacements(Replacements),
}

#[derive(Clone, Debug)]
pub struct Described {
    pub opening: Opening,
    pub more: Vec<Predicates>,
    pub where_x: AboutEach<WhereX>,
    pub still: Still,
}

#[derive(Clone, Debug)]
pub enum Opening {
    ItIsNotACreature,
    ItIs(Being),
    Subject(Subject, Predicates),
}

impl Conditional {
    /// Whether it says that something "is every" type of a kind, with no "as long as".
    pub fn is_always_every_type(&self) -> bool {
        let Effects::Parts(parts) = &self.effects else { return false };
        let is_every_type = |part: &Node<Part>| match &**part {
            Part::Described(Described { opening: Opening::Subject(_, predicates), .. }) => predicates.is_every_type(),
            _ => false,
        };
        parts.iter().any(is_every_type)
            && !self.opening.iter().chain(&self.closing).any(|when| matches!(when, When::AsLongAs(_)))
    }
}

/// `Creatures you control get +1/+1.`, `This creature can't block. This creature enters tapped.`
pub fn statics(p: &mut Parser) -> Option<Statics> {
    let mut sentences = Vec::new();
    while sentences.is_empty() || !p.at_end() {
        let own_entry = |p: &mut Parser| entering::own_entry(p).filter(|_| p.at_end());
        if let Some(entry) = p.scoped(|scope| scope.is_static = false, |p| p.node(own_entry)) {
            return Some(Statics { sentences, entry: Some(entry) });
        }
        let next = |p: &mut Parser| p.attempt(sentence).map(|it| vec![it]).or_else(|| each_as_long_as(p));
        sentences.extend(p.scoped(|scope| scope.is_static = true, next)?);
    }
    Some(Statics { sentences, entry: None })
}

/// `Otherwise, it gets -1/-1.`, `The same is true for creature spells you control.`
fn sentence(p: &mut Parser) -> Option<Sentence> {
    let others = |p: &mut Parser| p.node(|p| phrases(p, Sort::OBJECT, "and").filter(|_| p.eat(".")));
    if let Some(others) = p.after("the same is true for", others) {
        return Some(Sentence::SameFor(others));
    }
    if let Some(sentence) = first!(p, sequel, as_it_changes) {
        return Some(sentence);
    }
    let otherwise = p.eat("otherwise ,");
    let opens_with_pronoun = p.at("it|it's|its|they|that|those");
    let statement = sentence::with_x(p, |p| node!(p, defining, size_while, for_every, conditional))?;
    p.stop().map(|()| Sentence::States { otherwise, opens_with_pronoun, statement })
}

/// A sentence for each predicate that has a condition of its own.
/// `Rook gets +0/+2 as long as you control a Plains and has flying as long as you control an Island.`
fn each_as_long_as(p: &mut Parser) -> Option<Vec<Sentence>> {
    let subject = require(p.ahead("as long as")).and_then(|()| predicate::subject(p))?;
    let stated = |p: &mut Parser| {
        let opening = Opening::Subject(subject.clone(), predicate::predicates(p)?);
        let (x, still) = (predicate::about_each(p, where_x)?, change::still(p));
        let part = p.node(|_| Some(Part::Described(Described { opening, more: Vec::new(), where_x: x, still })))?;
        let closing = Some(When::AsLongAs(p.after("as long as", condition)?));
        let effects = Effects::Parts(vec![part]);
        let whole = Conditional { opening: Vec::new(), effects, closing, where_x: WhereX::default() };
        let tree = p.node(|_| Some(Statement::Conditional(whole)))?;
        let statement = WithX { tree, defines_x: false, x_comes_again: false };
        Some(Sentence::States { otherwise: false, opens_with_pronoun: false, statement })
    };
    p.list("and", stated).filter(|all| all.len() > 1 && p.stop().is_some())
}

/// A sentence that amends the one before it.
/// `The same is true for haste and protection.`, `This effect doesn't remove this Aura.`
/// `It gets +3/+1 instead as long as you control an Elf.`, `If it's a Warrior, it gets +2/+1 instead.`
fn sequel(p: &mut Parser) -> Option<Sentence> {
    use crate::syntax::{amount::boost, having, term};
    let name = |p: &mut Parser| term::simple_keyword(p).map(Keyword::name).or_else(|| having::ability_name(p));
    let sentence = if p.eat("the same is true for") {
        Sentence::SameForAbilities(p.list("and", name)?)
    } else if p.eat("this effect doesn't remove") {
        let attached = listed(p, Sort::PERMANENT)?;
        p.eat("that are already attached to it");
        Sentence::DoesntRemove(attached)
    } else if p.ahead("to ignore this effect") {
        let (who, cost) = (known(p, Sort::PLAYER)?, p.after("may", crate::syntax::instruction::passing_cost)?);
        p.expect("for that player to ignore this effect until end of turn")?;
        Sentence::MayIgnore(who, cost)
    } else if let Some(holds) = p.after("if", condition) {
        Sentence::GetsInstead(p.after(", it gets", boost).filter(|_| p.eat("instead"))?, holds)
    } else {
        Sentence::GetsInstead(p.after("it gets", boost)?, p.after("instead as long as", condition)?)
    };
    p.stop().map(|()| sentence)
}

/// `As this Equipment becomes attached to a creature, choose a color.`
fn as_it_changes(p: &mut Parser) -> Option<Sentence> {
    let subject = p.after("as", this)?;
    let transforms = p.after("transforms into", this).is_some();
    p.expect(if transforms { "," } else { "becomes attached to a creature ," })?;
    let sentences = |p: &mut Parser| sentence::framed(p, |p| sentence::sentences(p, |_| true));
    Some(Sentence::AsItChanges {
        subject,
        transforms,
        sentences: p.scoped(|scope| scope.is_static = false, sentences)?,
    })
}

/// `this creature's power and toughness are each equal to the number of lands you control`
/// `Rook's power is equal to your life total and its toughness is equal to that number plus 1`
fn defining(p: &mut Parser) -> Option<Statement> {
    let this = this(p).filter(|_| p.eat("'s"))?;
    let size = if p.eat("power and toughness are each equal to") {
        DefinedSize::Both(amount(p)?)
    } else if let Some(power) = p.after("power is equal to", amount) {
        let toughness = p.after("and its toughness is equal to", |p| {
            node!(
                p,
                |p| p.after("that number plus", number).map(Toughness::ThatNumberPlus),
                |p| number(p).filter(|_| p.eat("minus that number")).map(Toughness::LessThatNumber),
                |p| p.after("their total", crate::syntax::term::measure).map(Toughness::TheirTotal),
                |p| amount(p).map(Toughness::Is)
            )
        });
        DefinedSize::Power(power, toughness)
    } else {
        DefinedSize::Toughness(p.after("toughness is equal to", amount)?)
    };
    Some(Statement::Defines(this, size))
}

/// `during your turn, Rook's power and toughness are each 2`
fn size_while(p: &mut Parser) -> Option<Statement> {
    require(p.ahead("power and toughness are each"))?;
    let when = when(p).filter(|_| p.eat(","))?;
    let whose = if p.eat("its") { None } else { Some(this(p).filter(|_| p.eat("'s"))?) };
    Some(Statement::SizeWhile(when, whose, p.after("power and toughness are each equal? to?", amount)?))
}

/// `for every seven Foods you control, Squirrels you control get +3/+3`
fn for_every(p: &mut Parser) -> Option<Statement> {
    let (size, count) = (p.after("for every", crate::syntax::amount::small_count)?, per(p)?);
    let Statement::Conditional(boost) = p.after(",", conditional)? else { return None };
    Some(Statement::ForEvery(size, count, boost))
}

/// `during your turn, this creature has first strike`, `this creature can't block unless you control an Elf`
/// `once during each of your turns, you may cast a Zombie spell from your graveyard`
fn conditional(p: &mut Parser) -> Option<Statement> {
    let opening = std::iter::from_fn(|| p.attempt(|p| when(p).filter(|_| p.eat(",")))).collect();
    let once = p.table(&[("once during each of your turns , you may", true), ("once each turn , you may", false)]);
    let effects = match once {
        Some(on_your_turns) => Effects::Once { on_your_turns, permission: permission::standing(p, true)? },
        None => {
            let mut parts = vec![part(p)?];
            parts.extend(std::iter::from_fn(|| p.after(",? and", part)));
            Effects::Parts(parts)
        }
    };
    let closing = when(p)
        .or_else(|| p.after("unless", condition).map(When::Unless))
        .or_else(|| p.after("except", time::period).map(When::ExceptDuring));
    Some(Statement::Conditional(Conditional { opening, effects, closing, where_x: where_x(p)? }))
}

/// `during your turn`, `as long as you control an Elf`, `if you control an Elf`
fn when(p: &mut Parser) -> Option<When> {
    p.attempt(time::period)
        .map(When::During)
        .or_else(|| p.after("as long as", condition).map(When::AsLongAs))
        .or_else(|| p.after("if", condition).map(When::If))
}

/// `you control enchanted creature`, `players can't gain life`, `creatures your opponents control enter tapped`
fn part(p: &mut Parser) -> Option<Node<Part>> {
    node!(
        p,
        |p| described(p).map(Part::Described),
        spells_gain,
        |p| rule::rules(p).map(Part::Rules),
        |p| p.after("you control", |p| known(p, Sort::PERMANENT)).map(Part::YouControl),
        |p| entering::others_entry(p).map(Part::OthersEnter),
        |p| instead::replacements(p).map(Part::Replacements),
    )
}

/// `creatures you control get +1/+1 and have haste`, `it's not a creature`, `it's a 2/2 Elf creature`
fn described(p: &mut Parser) -> Option<Described> {
    let opening = if p.eat("it's|he's|she's not a creature") {
        Opening::ItIsNotACreature
    } else if p.eat("it's|he's|she's") {
        Opening::ItIs(change::being(p)?)
    } else {
        Opening::Subject(predicate::subject(p)?, predicate::predicates(p)?)
    };
    let more = std::iter::from_fn(|| p.after(",? and", predicate::predicates)).collect();
    Some(Described { opening, more, where_x: predicate::about_each(p, where_x)?, still: change::still(p) })
}

/// `creature spells you cast gain offspring {2} as you cast them`
fn spells_gain(p: &mut Parser) -> Option<Part> {
    let (spells, abilities) = (listed(p, Sort::SPELL)?, p.after("gain", keywords::granted)?);
    p.expect("as you cast them").map(|()| Part::SpellsGain(spells, abilities))
}

#[cfg(test)]
examples!("statics.rs":
    statics,
    sentence = |p| p.scoped(|scope| scope.is_static = true, sentence),
    defining,
    conditional = |p| p.scoped(|scope| scope.is_static = true, conditional),
    when, part, described, spells_gain, size_while,
    for_every = |p| p.scoped(|scope| scope.is_static = true, for_every),
    sequel, as_it_changes,
    each_as_long_as = |p| p.scoped(|scope| scope.is_static = true, each_as_long_as),
);
