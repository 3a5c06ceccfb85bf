//! Whole abilities (CR 113.3).

pub mod activated;
pub mod draft;
pub mod triggered;

use activated::{Activated, activated};
pub use activated::{Discount, discount};
use triggered::{Triggered, triggered};

use super::casting::{self, Casting};
use super::event::{self, Trigger};
use super::keywords::{self, KeywordLine};
use super::modal::{self, Modal};
use super::movement::{self, WithCounters};
use super::prelude::*;
use super::sentence::{self, Sentences};
use super::statics::{self, Statics};
use super::time::{self, Period};

/// A line that is not part of what an instant or sorcery does.
pub type Line = Node<Abilities>;

#[derive(Clone, Debug)]
pub enum Abilities {
    Keywords(KeywordLine),
    InDraft(Word),
    Triggered(Triggered),
    /// "Boast — ..."
    Marked(Marker, Activated),
    Activated(Activated),
    Chapter(Chapters, Body),
    /// "Visit — ..." (CR 702.159)
    Visit(Body),
    Lights(Vec<u8>),
    Casting(Vec<Node<Casting>>),
    Exerting(Exerting),
    RevealFromOpeningHand(RevealFromOpeningHand),
    BeginOnBattlefield(BeginOnBattlefield),
    ToSolve(Condition),
    /// "Max speed — ..."
    Governed(Governor, Line),
    /// "• Khans — ..."
    Anchored(Word, Line),
    /// "You may cast this spell as though it had flash. If you cast it any time a sorcery couldn't have been cast, ..."
    FlashUntilCleanup,
    Static(Statics),
}

/// A keyword that adds rules to the activated ability after it (CR 702.57, 702.142a, 702.177a, 702.193a).
#[derive(Clone, Copy, Debug)]
pub enum Marker {
    Boast,
    Exhaust,
    PowerUp,
    Forecast,
}

/// A keyword that says when an object has the ability after it (CR 702.178, 702.186, 719.3).
#[derive(Clone, Copy, Debug)]
pub enum Governor {
    MaxSpeed,
    Solved,
    Infinity,
}

/// What an ability does on resolution.
#[derive(Clone, Debug)]
pub enum Body {
    Modal(Box<Modal>),
    Plain(Sentences),
}

/// What an instant or sorcery does.
pub type Spell = Body;

/// The numbers of a chapter symbol (CR 714.2).
pub type Chapters = Vec<u8>;

#[derive(Clone, Debug)]
pub enum OpeningEvent {
    Chapters(Chapters),
    Visit,
    Trigger(Trigger),
}

/// "You may exert this creature as it attacks. When you do, ..." (CR 701.43d)
#[derive(Clone, Debug)]
pub struct Exerting {
    pub only_if: Option<Condition>,
    pub this: This,
    pub when_you_do: Option<Sentences>,
}

/// CR 103.6b
#[derive(Clone, Debug)]
pub struct RevealFromOpeningHand {
    /// "your first upkeep", not "the first upkeep"
    pub is_yours: bool,
    pub step: Step,
    pub then: Sentences,
}

/// CR 103.6a
#[derive(Clone, Debug)]
pub struct BeginOnBattlefield {
    pub unless_starting_player: bool,
    pub this: This,
    pub counters: Option<WithCounters>,
    pub if_you_do: Option<Sentences>,
}

/// When something is allowed or applies.
#[derive(Clone, Debug)]
pub enum When {
    During(Period),
    If(Condition),
}

/// `Flying`, `When this creature dies, draw a card.`, `{T}: Draw a card.`, `Creatures you control get +1/+1.`
pub fn line(p: &mut Parser) -> Option<Line> {
    let rules: [fn(&mut Parser) -> Option<Abilities>; 16] = [
        |p| keywords::line(p).map(Abilities::Keywords),
        |p| triggered(p).map(Abilities::Triggered),
        marked,
        |p| activated(p).map(Abilities::Activated),
        |p| Some(Abilities::Chapter(require(p.source.types().has_subtype("Saga")).and(chapters(p))?, body(p)?)),
        |p| p.after("visit —", body).map(Abilities::Visit),
        |p| super::attraction::lights(p).map(Abilities::Lights),
        |p| casting::castings(p).map(Abilities::Casting),
        |p| exerting(p).map(Abilities::Exerting),
        |p| reveal_from_opening_hand(p).map(Abilities::RevealFromOpeningHand),
        |p| begin_on_battlefield(p).map(Abilities::BeginOnBattlefield),
        |p| p.after("to solve —", condition).filter(|_| p.eat(".")).map(Abilities::ToSolve),
        governed,
        anchored,
        |p| casting::flash_until_cleanup(p).map(|()| Abilities::FlashUntilCleanup),
        |p| statics::statics(p).map(Abilities::Static),
    ];
    let in_draft = p.node(|p| draft::in_draft(p).map(Abilities::InDraft));
    in_draft.or_else(|| rules.into_iter().find_map(|rule| p.node(|p| rule(p).filter(|_| p.at_end()))))
}

/// `Draw a card. You gain 2 life.`
pub fn spell(p: &mut Parser) -> Option<Spell> {
    body(p).filter(|_| p.at_end())
}

/// The same, and a last sentence that limits its X.
/// `Draw X cards. X can't be 0.`
pub fn limited_spell(p: &mut Parser) -> Option<(Spell, Line)> {
    require(p.comes("x can't be"))?;
    Some((body(p).filter(|_| p.at("x can't be"))?, line(p)?))
}

/// The event of a line's opening clause.
/// `When this creature dies [, draw a card.]`
pub fn opening_event(p: &mut Parser) -> Option<OpeningEvent> {
    if p.eat("visit —") {
        return Some(OpeningEvent::Visit);
    }
    first!(p, |p| require(p.source.types().has_subtype("Saga")).and(chapters(p)).map(OpeningEvent::Chapters), |p| {
        event::trigger(p).filter(|_| p.at(",")).map(OpeningEvent::Trigger)
    },)
}

/// Whether the next sentence is an instruction, not another mode or a rule about the ability.
fn goes_on(p: &Parser) -> bool {
    const ENDS: [&str; 7] = [
        "•",
        "activate only|no",
        "this ability",
        "x can't|is",
        "spend only",
        "any player may activate",
        "only your opponents may",
    ];
    let is_ending = p.at("you may pay") && p.ahead("to end this effect");
    !ENDS.iter().any(|end| p.at(end))
        && !p.at("you can't activate this ability")
        && !p.at("only this")
        && !is_ending
        && !p.at("only the controller of")
}

/// `Draw a card. [Activate only as a sorcery.]`
fn instructions(p: &mut Parser) -> Option<Sentences> {
    sentence::clause_while(p, goes_on)
}

/// `Draw a card.`, `Choose one — • Draw a card. • You gain 2 life.`
fn body(p: &mut Parser) -> Option<Body> {
    let modal = p.attempt(|p| modal::modal(p, instructions));
    modal.map(|modal| Body::Modal(Box::new(modal))).or_else(|| instructions(p).map(Body::Plain))
}

/// `during your turn`, `if you control a Wizard`
pub fn when(p: &mut Parser) -> Option<When> {
    p.attempt(time::period).map(When::During).or_else(|| p.after("if", condition).map(When::If))
}

/// `if you control a Wizard,`
pub fn leading_if(p: &mut Parser) -> Option<Condition> {
    p.after("if", |p| condition(p).filter(|_| p.eat(",")))
}

/// `Boast — {1}: Draw a card.`
fn marked(p: &mut Parser) -> Option<Abilities> {
    let marker = p.table(&[
        ("boast —", Marker::Boast),
        ("exhaust —", Marker::Exhaust),
        ("power-up —", Marker::PowerUp),
        ("forecast —", Marker::Forecast),
    ])?;
    Some(Abilities::Marked(marker, activated(p)?))
}

/// `Max speed — {T}: Draw a card.`
fn governed(p: &mut Parser) -> Option<Abilities> {
    let governor =
        p.table(&[("max speed —", Governor::MaxSpeed), ("solved —", Governor::Solved), ("∞ —", Governor::Infinity)])?;
    Some(Abilities::Governed(governor, line(p)?))
}

/// `• Khans — Creatures you control get +1/+1.`
fn anchored(p: &mut Parser) -> Option<Abilities> {
    let word = p.after("•", |p| p.word(|word| Some(Word::from(&word.cased))))?;
    Some(Abilities::Anchored(word, p.after("—", line)?))
}

/// `I —`, `II, III —`
fn chapters(p: &mut Parser) -> Option<Chapters> {
    let mut chapters = Vec::new();
    while chapters.is_empty() || p.eat(",") {
        chapters.push(p.table(&[("i", 1), ("ii", 2), ("iii", 3), ("iv", 4), ("v", 5), ("vi", 6)])?);
    }
    p.expect("—").map(|()| chapters)
}

/// `You may exert this creature as it attacks. When you do, draw a card.`
fn exerting(p: &mut Parser) -> Option<Exerting> {
    let only_if = leading_if(p);
    let this = p.after("you may exert", this)?;
    p.expect("as it|he|she attacks .")?;
    Some(Exerting { only_if, this, when_you_do: p.after("when you do ,", instructions) })
}

/// `You may reveal this card from your opening hand. If you do, at the beginning of the first upkeep, draw a card.`
fn reveal_from_opening_hand(p: &mut Parser) -> Option<RevealFromOpeningHand> {
    p.expect("you may reveal this card from your opening hand . if you do ,")?;
    let length = p.rest().iter().position(|word| word.lower == "at")?;
    let before = if length > 0 { Some(p.within(p.rest()[..length].to_vec(), instructions)?) } else { None };
    p.skip(length);
    p.expect("at the beginning of")?;
    let is_yours = p.table(&[("the first", false), ("your first", true)])?;
    let step = p.table(&[("upkeep", Step::Upkeep), ("main phase of the game", Step::FirstMain)])?;
    let then = match before {
        Some(then) => p.stop().map(|()| then)?,
        None => p.after(",", instructions)?,
    };
    Some(RevealFromOpeningHand { is_yours, step, then })
}

/// `If this card is in your opening hand, you may begin the game with it on the battlefield.`
fn begin_on_battlefield(p: &mut Parser) -> Option<BeginOnBattlefield> {
    p.expect("if this card is in your opening hand")?;
    let unless_starting_player = p.eat("and you're not the starting player");
    let this = p.after(", you may begin the game with", this)?;
    p.expect("on the battlefield")?;
    let counters = p.after("with", movement::with_counters);
    p.stop()?;
    Some(BeginOnBattlefield { unless_starting_player, this, counters, if_you_do: p.after("if you do ,", instructions) })
}

#[cfg(test)]
examples!("mod.rs": line, spell, limited_spell, opening_event, instructions, body, when, leading_if, marked, governed, anchored,
    chapters, exerting, reveal_from_opening_hand, begin_on_battlefield);
