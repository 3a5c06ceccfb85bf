//! Delayed and reflexive triggered abilities (CR 603.7, 603.12).

use crate::syntax::event::{self, Event};
use crate::syntax::instruction::has_said;
use crate::syntax::prelude::*;
use crate::syntax::sentence::{self, Sentences};
use crate::syntax::time::{self, Duration, NextMoment};
use crate::syntax::words;

/// What a later ability does.
#[derive(Clone, Debug)]
pub struct LaterSentences(pub Sentences);

/// "exile it at the beginning of the next end step"
#[derive(Clone, Debug)]
pub struct Postponed<T> {
    pub tree: T,
    pub moment: NextMoment,
    pub condition: Option<Condition>,
}

/// A delayed triggered ability that opens with its event.
#[derive(Clone, Debug)]
pub struct Opening {
    /// The target of "When target creature dies this turn, ...". The event speaks of it as "it".
    pub target: Option<NounPhrase>,
    pub timing: Timing,
    pub condition: Option<Condition>,
    pub sentences: LaterSentences,
    /// Whether the sentences speak of the first ability's event or cost.
    pub looks_back: bool,
}

#[derive(Clone, Debug)]
pub enum Timing {
    /// "At the beginning of that combat"
    /// "At the beginning of that turn's end step"
    ThatTurn(Step),
    ThatCombat,
    At(NextMoment),
    /// "At the beginning of each combat this turn"
    EachThisTurn(Step),
    When {
        /// Whether it is "whenever".
        repeats: bool,
        event: Node<LaterEvent>,
        duration: Option<Duration>,
    },
}

#[derive(Clone, Debug)]
pub enum LaterEvent {
    YouNextCast(NounPhrase),
    Other(Event),
    YouNextAttack,
    /// "you next activate an exhaust ability that isn't a mana ability"
    YouNextActivate(rummage_model::ActivatedKind),
    Either(Vec<Event>),
}

/// Words for the first event's amount or for what was paid, which a later ability can't use.
const LOOKS_BACK: &str = "much|many|sacrificed|defending";

/// Whether the next sentence goes on with the later ability.
fn continues(p: &Parser) -> bool {
    p.at("it|it's|its|that|they|those|untap|otherwise")
        || p.at("if you|it|it's|that")
        || p.at("then if? it|that")
        || p.at("if the sacrificed") && p.ahead("instead")
        || p.at("until") && p.ahead("you may play that card")
        || p.at("sacrifice|exile it|them at")
        || p.at("exile that card") && p.has_read("card from it")
        || p.at("you may play it") && p.has_read(", exile the top card")
        || p.at("until the end of your next turn , you may play|cast that|those")
}

/// The last full stop is left for the sentence that they stand in.
/// `tap target creature. It gains haste [. Draw a card.]`
pub fn later_sentences(p: &mut Parser) -> Option<LaterSentences> {
    let sentences = sentence::clause_while(p, continues)?;
    p.unread_stop();
    Some(LaterSentences(sentences))
}

/// `exile it at the beginning of the next end step`, `sacrifice it at end of combat if you control a Wizard`
pub fn postponed<T>(p: &mut Parser, rule: &impl Fn(&mut Parser) -> Option<T>) -> Option<Postponed<T>> {
    require(
        p.ahead("at the beginning of the|your|their next")
            || p.ahead("at the beginning of that player")
            || p.ahead("step on your next turn")
            || p.ahead("at the? end of combat"),
    )?;
    let start = p.mark();
    let tree = rule(p).filter(|_| !has_said(p, &start, LOOKS_BACK))?;
    Some(Postponed { tree, moment: time::next_moment(p)?, condition: p.after("if", condition) })
}

/// `At the beginning of the next end step, draw a card`, `When that creature dies this turn, draw a card [.]`
/// `When target creature dies this turn, draw a card.`
pub fn opening(p: &mut Parser) -> Option<Opening> {
    require(p.at("at|when|whenever"))?;
    if p.at("when|whenever target") || p.at("when the permanent|creature you don't? control") {
        return about_a_target(p);
    }
    let timing = timing(p).filter(|_| p.eat(","))?;
    let condition = p.after("if", |p| condition(p).filter(|_| p.eat(",")));
    let start = p.mark();
    let sentences = later_sentences(p)?;
    Some(Opening { target: None, timing, condition, sentences, looks_back: has_said(p, &start, LOOKS_BACK) })
}

/// The same ability, with its event last.
/// `Return that card to its owner's hand when this artifact leaves the battlefield [.]`
pub fn closing(p: &mut Parser) -> Option<Opening> {
    require(!p.at("when") && p.ahead("when this"))?;
    let length = p.rest().iter().position(|word| word.lower == ".")?;
    let (what, when) = p.rest()[..length].split_at(p.rest()[..length].iter().position(|word| word.lower == "when")?);
    let words = [when, &[words::Word::new(",")], what].concat();
    let opening = p.within(words, opening)?;
    p.skip(length);
    Some(opening)
}

/// `Whenever target creature attacks this turn, draw a card.`
fn about_a_target(p: &mut Parser) -> Option<Opening> {
    let when = p.word(|word| Some(word.clone()))?;
    let target = known(p, Sort::PERMANENT)?;
    let words = [&[when, words::Word::new("it")], p.rest()].concat();
    let opening = p.within(words, |p| opening(p).filter(|_| p.eat(".")))?;
    p.skip(p.rest().len());
    Some(Opening { target: Some(target), ..opening })
}

/// `At the beginning of that combat`, `At the beginning of your next upkeep`, `Whenever a creature dies this turn`
fn timing(p: &mut Parser) -> Option<Timing> {
    if let Some(&[step]) = p.after("at the beginning of that turn 's", time::steps).as_deref() {
        return Some(Timing::ThatTurn(step));
    }
    let this_turn = |p: &mut Parser| time::steps(p).filter(|_| p.eat("this turn"));
    if let Some(&[step]) = p.after("at the beginning of each", this_turn).as_deref() {
        return Some(Timing::EachThisTurn(step));
    }
    if p.eat("at the beginning of that combat") {
        return Some(Timing::ThatCombat);
    }
    if let Some(moment) = p.attempt(time::next_moment) {
        return Some(Timing::At(moment));
    }
    let repeats = p.table(&[("whenever", true), ("when", false)])?;
    Some(Timing::When { repeats, event: later_event(p)?, duration: p.attempt(time::duration) })
}

/// `you next cast an instant spell [this turn]`, `it dies`
fn later_event(p: &mut Parser) -> Option<Node<LaterEvent>> {
    let next_cast = |p: &mut Parser| p.after("you next cast", |p| matched(p, Sort::SPELL)).map(LaterEvent::YouNextCast);
    node!(
        p,
        next_cast,
        |p| p
            .after("you cast your next", |p| crate::syntax::phrase::one_of(p, Sort::SPELL))
            .map(LaterEvent::YouNextCast),
        |p| p
            .after("you next activate a|an", crate::syntax::activation::kind)
            .filter(|_| p.eat("ability that isn't a mana ability"))
            .map(LaterEvent::YouNextActivate),
        |p| p.expect("you next attack").map(|()| LaterEvent::YouNextAttack),
        |p| Some(LaterEvent::Either(vec![event::event(p)?, p.after("or", event::event)?])),
        |p| event::event(p).map(LaterEvent::Other)
    )
}

#[cfg(test)]
examples!("delayed.rs":
    later_sentences,
    postponed = |p| postponed(p, &crate::syntax::verb::verb),
    opening, closing, about_a_target,
    timing,
    later_event,
);
