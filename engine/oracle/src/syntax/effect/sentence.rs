//! Sentences, and the words by which each hangs on the one before: "If you do", "Otherwise", "instead", "where X is".

use crate::syntax::amount::repetitions;
use crate::syntax::chance::{self, Table};
use crate::syntax::clause::{Statement, statement};
use crate::syntax::delayed::{self, LaterSentences};
use crate::syntax::instruction::{WhereX, has_said, where_x};
use crate::syntax::prelude::*;

/// Sentences that are carried out together.
#[derive(Clone, Debug)]
pub struct Sentences {
    pub steps: Node<Vec<SentenceStep>>,
    /// Whether they are one row of a table, and so only a part of a process.
    pub is_row: bool,
}

/// One sentence in its place among others.
#[derive(Clone, Debug)]
pub struct SentenceStep {
    pub kind: Kind,
    pub wording: Wording,
    /// The rows that follow a roll.
    pub table: Option<Table>,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// "Do this only once each turn"
    OnceEachTurn,
    /// "You may repeat this process any number of times"
    RepeatAtWill,
    /// "Repeat this process once", "Repeat this process X more times"
    RepeatMore(Amount),
    /// "Repeat the following process three times. ..."
    RepeatFollowing(Amount, Sentences),
    Otherwise(Sentence),
    FailingThat(Sentence),
    /// "If you do, ...", "If the player doesn't, ..."
    IfDone(Node<Outcome>, Sentence),
    /// "When a creature is destroyed this way, ..."
    WhenThisWay(Condition, LaterSentences),
    WhenYouDo(LaterSentences),
    /// "When you do, choose one — ..."
    WhenYouDoChoose(Box<crate::syntax::modal::Modal>),
    /// "Repeat this process until no one puts a card onto the battlefield"
    RepeatUntilNoOneDoes,
    /// "If that spell is countered this way, exile it instead ...", after an "unless".
    CounteredElsewhere(crate::syntax::stack_verb::Elsewhere),
    /// "The same is true for first strike and trample"
    SameIsTrueFor(Vec<Word>),
    /// "Excess damage is dealt to that creature's controller instead"
    ExcessToController,
    /// "Prevent X of that damage, where X is..."
    PreventsSome(Amount),
    /// "If two or more creatures are tied for least power, you choose one of them"
    YouBreakTie,
    /// "A creature destroyed this way can't be regenerated", after an "if" or an "unless".
    BeyondRegeneration,
    Instead(WithX<Instead>),
    /// "Count the number of ..."
    Count(Amount),
    /// "If you do or if you control a Dinosaur, ..."
    IfDoneOr(Condition, Sentence),
    /// "If ..., put up to two of them into your hand instead of one"
    InsteadOfOne(Condition, Statement),
    /// "When it regenerates this way, ..."
    WhenItRegenerates(LaterSentences),
    /// "... if it regenerates this way"
    IfItRegenerates(Sentence),
    Plain(Sentence),
}

/// The words of a sentence that show what it goes with.
#[derive(Clone, Copy, Debug)]
pub struct Wording {
    /// It opens with "If".
    pub opens_if: bool,
    /// It opens with "If it" or "If that".
    pub opens_if_it: bool,
    /// It opens with "Then".
    pub opens_then: bool,
    /// "You may ... if ..."
    pub offers_if: bool,
    pub has_instead: bool,
    /// It has an "it", "them", "that" or "those".
    pub has_pronoun: bool,
    /// "... each opponent who doesn't"
    pub has_who: bool,
}

pub type Sentence = WithX<Statement>;

/// "If you do,": whether the instruction before is to have been done, and by whom.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub who: Doer,
    pub done: bool,
    /// Whether it is "If you don't,".
    pub is_you_dont: bool,
}

#[derive(Clone, Debug)]
pub enum Doer {
    /// "the player", "that player"
    ThePlayer,
    /// "a player", "no one", after "any player may"
    Anyone,
    They(NounPhrase),
    Named(NounPhrase),
}

/// "If you control a Wizard, draw two cards instead", "It deals 4 damage instead if ..."
#[derive(Clone, Debug)]
pub struct Instead {
    pub if_before: Option<Condition>,
    /// Whether "instead" comes before the statement.
    pub leads: bool,
    pub statement: Statement,
    pub where_x: WhereX,
    pub if_after: Option<Condition>,
    /// Whether it is the last sentence of its line or mode.
    pub is_last: bool,
    /// Whether it goes on "... of putting it into your hand".
    pub is_for_hand: bool,
}

/// A sentence that may define X.
#[derive(Clone, Debug)]
pub struct WithX<T> {
    pub tree: T,
    /// Whether it has a "where X is".
    pub defines_x: bool,
    /// Whether a later sentence has an X too.
    pub x_comes_again: bool,
}

/// "repeat this process"
#[derive(Clone, Debug)]
pub struct Again;

/// Targets and instructions, for as long as `more` says that the next sentence belongs with them.
/// `Draw a card. You gain 2 life.`
pub fn clause_while(p: &mut Parser, more: fn(&Parser) -> bool) -> Option<Sentences> {
    framed(p, |p| sentences(p, more))
}

/// A single sentence, without its full stop.
/// `draw a card [. Scry 1.]`
pub fn one_sentence_clause(p: &mut Parser) -> Option<Sentence> {
    framed(p, |p| sentence(p).filter(|_| p.at_stop()))
}

/// Runs a rule for instructions, whatever kind of ability they stand in.
/// `draw a card`
pub fn framed<T>(p: &mut Parser, rule: impl FnOnce(&mut Parser) -> Option<T>) -> Option<T> {
    p.scoped(|scope| scope.is_static = false, rule)
}

/// `You may discard a card. If you do, draw a card.`
pub fn sentences(p: &mut Parser, more: fn(&Parser) -> bool) -> Option<Sentences> {
    Some(Sentences { steps: p.node(|p| steps(p, more, false))?, is_row: false })
}

/// The sentences of one row of a table.
/// `Scry 1. [• 10+ | Draw a card.]`
pub fn row(p: &mut Parser) -> Option<Sentences> {
    let more = |p: &Parser| !p.at("•") && !p.at("activate only");
    Some(Sentences { steps: p.node(|p| steps(p, more, true))?, is_row: true })
}

/// After "repeat".
/// `this process [.]`
pub fn again(p: &mut Parser) -> Option<Again> {
    require(p.eat("this process") && p.at_stop()).map(|()| Again)
}

/// `Scry 1. Draw a card.`, `Roll a d20. • 1—9 | Scry 1. • 10+ | Draw a card.`
fn steps(p: &mut Parser, more: fn(&Parser) -> bool, is_row: bool) -> Option<Vec<SentenceStep>> {
    let mut steps = Vec::new();
    while steps.is_empty() || !p.at_end() && more(p) {
        let start = p.mark();
        let (opens_if, opens_if_it, opens_then) = (p.at("if"), p.at("if it|it's|that"), p.at("then"));
        let (offers_if, has_instead) = (p.at("you may") && p.ahead("if"), p.ahead("instead"));
        let kind = first!(p, repetition, about_the_last).or_else(|| kind(p))?;
        let (has_pronoun, has_who) = (has_said(p, &start, "it|them|that|those"), has_said(p, &start, "who"));
        let wording = Wording { opens_if, opens_if_it, opens_then, offers_if, has_instead, has_pronoun, has_who };
        p.stop()?;
        let table = if is_row { None } else { p.attempt(chance::table) };
        steps.push(SentenceStep { kind, wording, table });
    }
    Some(steps)
}

/// `Do this only once each turn`, `Repeat this process once`, `Then repeat this process two more times`
/// `You may repeat this process any number of times`, `Repeat the following process twice. Draw a card.`
fn repetition(p: &mut Parser) -> Option<Kind> {
    let fixed = p.table(&[
        ("do this only once each turn", Kind::OnceEachTurn),
        ("you may repeat this process any number of times", Kind::RepeatAtWill),
        ("then? repeat this process once", Kind::RepeatMore(Amount::ONE)),
        ("repeat this process until no one puts a card onto the battlefield", Kind::RepeatUntilNoOneDoes),
    ]);
    if fixed.is_some() {
        return fixed;
    }
    if let Some(count) = p.after("then? repeat this process", number) {
        return p.expect("more times").map(|()| Kind::RepeatMore(count));
    }
    let count = p.after("repeat the following process", repetitions)?;
    Some(Kind::RepeatFollowing(count, p.after(".", |p| sentences(p, |_| true))?))
}

/// `Count the number of permanents you control`, `If you do or if you control a Wizard, draw a card`
/// `When it regenerates this way, draw a card [.]`, `You gain 2 life if it regenerates this way`
/// `If you control a Wizard, put up to two of them into your hand instead of one`
fn about_the_last(p: &mut Parser) -> Option<Kind> {
    if !p.has_read("would")
        && let Some(prevented) = p.after("prevent x of that damage , where x is", amount)
    {
        return Some(Kind::PreventsSome(prevented));
    }
    if let Some(count) = p.after("count", amount) {
        return Some(Kind::Count(count));
    }
    if p.eat("if you do or if") {
        return Some(Kind::IfDoneOr(condition(p)?, p.after(",", sentence)?));
    }
    if p.eat("when it regenerates this way ,") {
        return delayed::later_sentences(p).map(Kind::WhenItRegenerates);
    }
    if p.ahead("if it regenerates this way") {
        let length = p.rest().iter().position(|word| word.lower == "if")?;
        let then = p.within(p.rest()[..length].to_vec(), sentence)?;
        p.skip(length);
        return p.expect("if it regenerates this way").map(|()| Kind::IfItRegenerates(then));
    }
    require(p.ahead("instead of one"))?;
    let (holds, more) = (p.after("if", condition)?, p.after(",", statement)?);
    p.expect("instead of one").map(|()| Kind::InsteadOfOne(holds, more))
}

/// `Otherwise, draw a card`, `Failing that, draw a card`, `If you do, draw a card`, `When you do, draw a card [.]`
/// `If you control a Wizard, draw two cards instead`, `Draw a card`
fn kind(p: &mut Parser) -> Option<Kind> {
    // "If it doesn't" denies the condition of the sentence before.
    if p.eat("otherwise ,") || p.eat("if it doesn't ,") {
        return sentence(p).map(Kind::Otherwise);
    }
    if p.attempt(tie_break).is_some() {
        return Some(Kind::YouBreakTie);
    }
    if p.eat("a creature destroyed this way can't be regenerated") {
        return Some(Kind::BeyondRegeneration);
    }
    if p.eat("failing that ,") {
        return sentence(p).map(Kind::FailingThat);
    }
    if let Some(outcome) = p.node(outcome) {
        return Some(Kind::IfDone(outcome, sentence(p)?));
    }
    if let Some(to) = p.after("if that|the spell is countered this way ,", crate::syntax::stack_verb::elsewhere) {
        return Some(Kind::CounteredElsewhere(to));
    }
    if p.eat("the same is true for") {
        let keyword = |p: &mut Parser| crate::syntax::term::simple_keyword(p).map(Keyword::name);
        let name = |p: &mut Parser| first!(p, keyword, crate::syntax::having::ability_name).map(Word::from);
        return p.list("and", name).map(Kind::SameIsTrueFor);
    }
    if p.eat("excess damage is dealt to that creature 's controller instead") {
        return Some(Kind::ExcessToController);
    }
    if (p.ahead("this way ,") || p.at("when you win|lose the flip"))
        && let Some(done) = p.after("when", |p| condition(p).filter(|_| p.eat(",")))
    {
        return Some(Kind::WhenThisWay(done, delayed::later_sentences(p)?));
    }
    if p.eat("when you do ,") || p.eat("when you pay this cost one or more times ,") {
        let mode = |p: &mut Parser| clause_while(p, |p| !p.at("•"));
        if let Some(modal) = p.attempt(|p| crate::syntax::modal::modal(p, mode)) {
            p.unread_stop();
            return Some(Kind::WhenYouDoChoose(Box::new(modal)));
        }
        return delayed::later_sentences(p).map(Kind::WhenYouDo);
    }
    if p.ahead("instead")
        && p.ahead("prevent")
        && let Some(shield) = p.attempt(|p| with_x(p, instead))
    {
        return Some(Kind::Instead(shield));
    }
    if p.ahead("instead") && !p.ahead("would") && !p.ahead("as it resolves") && !p.ahead("instead of any other") {
        return with_x(p, instead).map(Kind::Instead);
    }
    sentence(p).map(Kind::Plain)
}

/// A sentence that says who breaks a tie, and otherwise only repeats what has been said.
/// `least power. If two or more creatures are tied for least power, you choose one of them`
fn tie_break(p: &mut Parser) -> Option<()> {
    let repeats = |p: &mut Parser| {
        let words: Vec<&str> =
            p.rest().iter().map(|it| it.lower.as_str()).take_while(|it| ![",", "."].contains(it)).collect();
        let length = require(p.has_read(&words.join(" "))).map(|()| words.len())?;
        p.skip(length);
        Some(())
    };
    p.after("if two or more players|creatures are tied for", repeats)?;
    p.expect(", you choose one of them")?;
    p.after(", and that player", repeats);
    Some(())
}

/// `If you do,`, `If the player doesn't,`, `If they can't,`
fn outcome(p: &mut Parser) -> Option<Outcome> {
    let is_you_dont = p.at("if you don't ,");
    if p.at("if you don't cast that|it card? this way ,") {
        let who = Doer::Named(p.after("if", |p| known(p, Sort::PLAYER))?);
        return p.expect("don't cast that|it card? this way ,").map(|()| Outcome {
            who,
            done: false,
            is_you_dont: true,
        });
    }
    if let Some(done) = p.table(&[("if a player does ,", true), ("if no one|player does ,", false)]) {
        return Some(Outcome { who: Doer::Anyone, done, is_you_dont });
    }
    p.expect("if")?;
    let who = if p.eat("the|that player") {
        Doer::ThePlayer
    } else if p.at("they") {
        Doer::They(known(p, Sort::PLAYER)?)
    } else {
        Doer::Named(known(p, Sort::PLAYER)?)
    };
    let done = p.table(&[("do|does|pay ,", true), ("don't|doesn't|can't pay? ,", false)])?;
    Some(Outcome { who, done, is_you_dont })
}

/// `If you control a Wizard, instead draw two cards`, `Draw two cards instead if you control a Wizard`
fn instead(p: &mut Parser) -> Option<Instead> {
    let if_before = p.after("if", |p| condition(p).filter(|_| p.eat(",")));
    let leads = p.eat("instead only?");
    let statement = statement(p)?;
    require(leads || p.eat("instead"))?;
    let is_for_hand = !leads && p.eat("of putting it|them into your hand");
    let where_x = where_x(p)?;
    let if_after = if if_before.is_some() { None } else { Some(p.after("if", condition)?) };
    let is_last = p.rest().len() <= 1 || p.at(". •");
    Some(Instead { if_before, leads, statement, where_x, if_after, is_last, is_for_hand })
}

/// `draw a card [.]`
fn sentence(p: &mut Parser) -> Option<Sentence> {
    with_x(p, statement)
}

/// Runs the rule for a sentence that may define X.
/// `draw X cards, where X is your life total`
pub fn with_x<T>(p: &mut Parser, rule: impl FnOnce(&mut Parser) -> Option<T>) -> Option<WithX<T>> {
    let defines_x = p.ahead("where x is");
    let tree = rule(p)?;
    Some(WithX { tree, defines_x, x_comes_again: defines_x && x_comes_again(p) })
}

fn x_comes_again(p: &Parser) -> bool {
    let is_x = |text: &str| text.split('/').any(|part| part.trim_matches(['+', '-', '{', '}']) == "x");
    p.rest().iter().take_while(|word| word.lower != "•").any(|word| is_x(&word.lower))
}

#[cfg(test)]
examples!("sentence.rs": about_the_last,
    clause_while = |p| clause_while(p, |_| true),
    one_sentence_clause,
    framed = |p| framed(p, statement),
    sentences = |p| sentences(p, |_| true),
    row,
    again,
    steps = |p| steps(p, |_| true, false),
    repetition,
    kind,
    tie_break = |p| p.after("least power .", tie_break),
    outcome,
    instead,
    sentence,
    with_x = |p| with_x(p, statement),
);
