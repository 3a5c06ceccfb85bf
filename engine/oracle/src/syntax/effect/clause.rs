//! One sentence of instructions: its opening phrases, and the clauses that are strung after them.

use crate::syntax::chance::{self, Vote, VoteOption};
use crate::syntax::delayed::{self, Opening};
use crate::syntax::instruction::{Instruction, Qualified, instruction, qualified};
use crate::syntax::noun::{self, Description};
use crate::syntax::object_clause::{ObjectClause, object_clause};
use crate::syntax::player_clause::{self, Optional, PlayerClause, Verbs};
use crate::syntax::prelude::*;
use crate::syntax::time::{self, Duration};
use crate::syntax::{action, instead, permission, rule, shaping};

pub type Statement = Node<Form>;

#[derive(Clone, Debug)]
pub enum Form {
    If(Conditional),
    /// "Until end of turn, ..."
    Lasting(Duration, Statement),
    /// "During any turn you attacked with a Rogue, ..."
    DuringAnyTurn(Condition, Statement),
    /// "During that player's next untap step, ..."
    DuringNextUntap(Possessive, Statement),
    /// "For as long as it remains exiled, ..."
    WhileExiled(Statement),
    /// "For each money vote, ...", in which "the voter" is whoever cast it.
    ForEachVote(VoteOption, Statement),
    /// "For each opponent, ...", "For each of those creatures, ..."
    ForEach(Members, Statement),
    /// "For each color among ..., add one mana of that color"
    ManaOfEachColor(Amount),
    /// "Choose a color of a permanent you control. Add one mana of that color"
    ManaOfColorOf(NounPhrase),
    /// "For each charge counter on it, create ..."
    SoOften {
        count: Amount,
        statement: Statement,
        has_that: bool,
    },
    Delayed(Opening),
    /// "Flip a coin. If you win the flip, ... If you lose the flip, ..."
    Flip {
        win: Option<Statement>,
        lose: Option<Statement>,
    },
    /// "For each kind of counter on target permanent, ..."
    ForEachKindOfCounter(NounPhrase, Statement),
    /// "Unless you pay {1}, ..."
    Unless(crate::syntax::instruction::Proviso, Statement),
    /// "If any player pays {2}, ..."
    IfPaid(Node<crate::syntax::instruction::Payment>, Statement),
    /// "For each color, ..."; with `true`, "For each of those colors, ...".
    ForEachQuality(Characteristic, bool, Statement),
    /// "Flip a coin at the beginning of the next end step. If you lose the flip, ..."
    FlipLater(Node<delayed::Postponed<Statement>>),
    /// "For each +1/+1 counter you put on a creature this way, ..."
    ForEachCounterPut(CounterKind, Description, Statement),
    /// "For each card less than two a player draws this way, ..."
    ForEachCardNotDrawn(i32, Statement),
    Chain(Strung<Clause>),
}

#[derive(Clone, Debug)]
pub struct Conditional {
    pub condition: Condition,
    pub statement: Statement,
}

#[derive(Clone, Debug)]
pub enum Members {
    /// "of those creatures"
    Of(NounPhrase),
    Described(Description),
}

/// "exile it instead of putting it into a graveyard as it resolves. If you do, ..."
#[derive(Clone, Debug)]
pub struct ExileAsItResolves {
    pub spell: NounPhrase,
    pub counters: Option<crate::syntax::movement::WithCounters>,
    /// Whether the graveyard is "your".
    pub is_yours: bool,
    pub if_you_do: Option<crate::syntax::sentence::Sentence>,
}

/// Items joined by ", then", "and" or a comma.
pub type Strung<T> = Vec<Node<T>>;

/// A subject and its verbs.
#[derive(Clone, Debug)]
pub enum Clause {
    /// "draw a card"
    Imperative(Verbs),
    AnyOpponentMay(Optional),
    AnyPlayerMay(Optional),
    /// "Starting with you, each player ..."
    StartingWithYou(player_clause::Predicate),
    Players(PlayerClause),
    Objects(ObjectClause),
    Other(Qualified<Instruction<Node<OtherClause>>>),
    /// After ", then".
    If(Conditional),
}

/// A clause that is read as a whole.
#[derive(Clone, Debug)]
pub enum OtherClause {
    Replacement(instead::Lasting),
    Rule(rule::Lasting),
    Impersonal(action::Impersonal),
    Vote(Vote),
    Bidding(Box<crate::syntax::bidding::Bidding>),
    /// "they can't attack you this turn", of a player.
    CantAttack(NounPhrase, NounPhrase, Duration),
    /// "reorder your graveyard", and whether it is "at random".
    ReorderGraveyard(bool),
    NextSpell(shaping::NextSpell),
    ExileAsItResolves(Box<ExileAsItResolves>),
    /// "Starting with you, each player may pay any amount of mana"
    JoinForces,
}

/// `If you control a Wizard, until end of turn, target creature gets +1/+1 and you draw a card`, `Then draw a card`
pub fn statement(p: &mut Parser) -> Option<Statement> {
    p.eat("then");
    p.scope.joined = false;
    node!(
        p,
        |p| conditional(p).map(Form::If),
        |p| {
            require(p.at("if any player|opponent pays") && p.eat("if"))?;
            Some(Form::IfPaid(p.node(crate::syntax::instruction::payment)?, p.after(",", statement)?))
        },
        for_each_quality,
        for_each_result,
        |p| require(p.at("unless"))
            .and_then(|()| Some(Form::Unless(crate::syntax::instruction::proviso(p)?, p.after(",", statement)?))),
        lasting,
        for_each_vote,
        for_each,
        so_often,
        |p| p
            .after("choose a color of", |p| matched(p, Sort::MOVABLE))
            .filter(|_| p.eat(". add one mana of that color"))
            .map(Form::ManaOfColorOf),
        |p| delayed::opening(p).map(Form::Delayed),
        |p| delayed::closing(p).map(Form::Delayed),
        flip,
        |p| chain(p).map(Form::Chain)
    )
}

/// `If you control a Wizard, draw a card`
fn conditional(p: &mut Parser) -> Option<Conditional> {
    let condition = p.after("if", condition)?;
    p.expect(",")?;
    Some(Conditional { condition, statement: statement(p)? })
}

/// `Until end of turn, target creature gets +1/+1`, `For as long as it remains exiled, you may play it`
fn lasting(p: &mut Parser) -> Option<Form> {
    if let Some(whose) = p.after("during", |p| possessive(p).filter(|_| p.eat("next untap step ,"))) {
        require(p.ahead("don't|doesn't untap ."))?;
        let length = p.rest().iter().position(|word| word.lower == ".")?;
        let step = crate::syntax::words::split("during their controllers' untap steps");
        let said = p.within([&p.rest()[..length], &step[..]].concat(), statement)?;
        p.skip(length);
        return Some(Form::DuringNextUntap(whose, said));
    }
    if p.eat("during any turn") {
        let length = p.rest().iter().position(|word| word.lower == ",")?;
        let words = [&p.rest()[..length], &crate::syntax::words::split("this turn")[..]].concat();
        let holds = p.within(words, condition)?;
        p.skip(length + 1);
        return Some(Form::DuringAnyTurn(holds, statement(p)?));
    }
    if let Some(duration) = p.attempt(time::duration) {
        return Some(Form::Lasting(duration, p.after(",", statement)?));
    }
    permission::while_exiled(p)?;
    p.after(",", statement).map(Form::WhileExiled)
}

/// `For each money vote, the voter draws a card`
fn for_each_vote(p: &mut Parser) -> Option<Form> {
    let option = p.after("for each", chance::option)?;
    require(p.eat("vote ,") && p.ahead("the voter"))?;
    Some(Form::ForEachVote(option, statement(p)?))
}

/// `For each opponent, draw a card`, `For each of those creatures, draw a card`
/// `For each kind of counter on target permanent, put another counter of that kind on it`
fn for_each(p: &mut Parser) -> Option<Form> {
    p.expect("for each")?;
    if p.ahead("that kind") && p.eat("kind of counter on") {
        return Some(Form::ForEachKindOfCounter(listed(p, Sort::DAMAGEABLE)?, p.after(",", statement)?));
    }
    let members = match p.after("of", |p| known(p, Sort::ANY)) {
        Some(them) => Members::Of(them),
        None => Members::Described(noun::description(p, false).filter(|all| !all.has_restriction())?),
    };
    Some(Form::ForEach(members, p.after(",", statement)?))
}

/// `For each color, return up to one target card of that color from your graveyard to your hand`
fn for_each_quality(p: &mut Parser) -> Option<Form> {
    p.expect("for each")?;
    let (only_those, which) = (p.eat("of those"), crate::syntax::term::characteristic(p)?);
    Some(Form::ForEachQuality(which, only_those, p.after(",", statement)?))
}

/// `For each +1/+1 counter you put on a creature this way, tap that creature`
/// `For each card less than two a player draws this way, that player gains 2 life`
fn for_each_result(p: &mut Parser) -> Option<Form> {
    if let Some(most) = p.after("for each card less|fewer than", count_word) {
        return Some(Form::ForEachCardNotDrawn(most, p.after("a player draws this way ,", statement)?));
    }
    let kind = p.after("for each", crate::syntax::term::counter)?;
    let holders = p.after("you put on a|an", |p| noun::description(p, false))?;
    Some(Form::ForEachCounterPut(kind, holders, p.after("this way ,", statement)?))
}

/// `For each charge counter on it, draw a card`
/// `For each color among permanents you control, add one mana of that color`
fn so_often(p: &mut Parser) -> Option<Form> {
    let count = p.after("for each", per).filter(|_| p.eat(","))?;
    if p.eat("add one mana of that color") {
        return Some(Form::ManaOfEachColor(count));
    }
    // These words would be about one of the things counted.
    require((!p.ahead("it|its|their") || p.has_read("spent to cast it ,")) && !p.ahead("that player|opponent"))?;
    let has_that = p.ahead("that");
    Some(Form::SoOften { count, statement: statement(p)?, has_that })
}

/// `Flip a coin. If you win the flip, draw a card. If you lose the flip, you lose 2 life [.]`
fn flip(p: &mut Parser) -> Option<Form> {
    p.expect("flip a coin")?;
    let moment = p.attempt(time::next_moment);
    let win = p.after(". if you win the flip ,", statement);
    let lose = p.after(". if you lose the flip ,", statement);
    require((win.is_some() || lose.is_some()) && p.rest().len() <= 1)?;
    let flip = Form::Flip { win, lose };
    let Some(moment) = moment else { return Some(flip) };
    let tree = p.node(|_| Some(flip))?;
    p.node(|_| Some(delayed::Postponed { tree, moment, condition: None })).map(Form::FlipLater)
}

/// An item, and any further ones after ", then", "and" or a comma.
/// `one, then two and three [, then]`
pub fn strung<T>(p: &mut Parser, first: Node<T>, next: impl Fn(&mut Parser) -> Option<Node<T>>) -> Strung<T> {
    let mut items = vec![first];
    while let Some(item) = p.attempt(|p| {
        require(!p.after_quoted_stop())?;
        p.scope.joined = p.table(&[(", and? then", false), (",? and", true), (",", true)])?;
        next(p)
    }) {
        items.push(item);
    }
    items
}

/// `draw a card and each opponent loses 1 life`, `scry 1, then if you control a Wizard, draw a card`
pub fn chain(p: &mut Parser) -> Option<Strung<Clause>> {
    let first = clause(p)?;
    let then_if = |p: &mut Parser| require(!p.scope.joined).and_then(|()| conditional(p)).map(Clause::If);
    Some(strung(p, first, |p| clause(p).or_else(|| p.node(then_if))))
}

/// `draw a card`, `target player mills two cards`, `it gets +1/+1 until end of turn`
fn clause(p: &mut Parser) -> Option<Node<Clause>> {
    node!(
        p,
        |p| require(p.at("exile") && p.ahead("as it resolves"))
            .and_then(|()| qualified(p, |p| instruction(p, other_clause)))
            .map(Clause::Other),
        |p| p.scoped(|scope| scope.inflected = false, player_clause::verbs).map(Clause::Imperative),
        any_opponent_may,
        |p| player_clause::player_clause(p).map(Clause::Players),
        |p| object_clause(p).map(Clause::Objects),
        |p| qualified(p, |p| instruction(p, other_clause)).map(Clause::Other),
        starting_with_you
    )
}

/// `any opponent may sacrifice a creature [. If they do, draw a card]`
/// `any player may pay 2 life [. If a player does, draw a card]`
fn any_opponent_may(p: &mut Parser) -> Option<Clause> {
    let clause = p.table::<fn(_) -> _>(&[
        ("any opponent may", Clause::AnyOpponentMay),
        ("any player may", Clause::AnyPlayerMay),
    ])?;
    player_clause::optional(p).filter(|_| p.at(". if they do ,") || p.at(". if a|no player|one does ,")).map(clause)
}

/// `starting with you, each player chooses a creature`
fn starting_with_you(p: &mut Parser) -> Option<Clause> {
    p.expect("starting with you , each player")?;
    p.scoped(|scope| scope.inflected = true, player_clause::predicate).map(Clause::StartingWithYou)
}

/// `prevent all combat damage that would be dealt this turn`
/// `starting with you, each player may pay any amount of mana`
fn other_clause(p: &mut Parser) -> Option<Node<OtherClause>> {
    node!(
        p,
        |p| instead::lasting(p).map(OtherClause::Replacement),
        |p| exile_as_it_resolves(p).map(|tree| OtherClause::ExileAsItResolves(Box::new(tree))),
        |p| rule::lasting(p).map(OtherClause::Rule),
        |p| action::impersonal(p).map(OtherClause::Impersonal),
        |p| crate::syntax::bidding::bidding(p).map(|tree| OtherClause::Bidding(Box::new(tree))),
        |p| {
            let who = require(p.ahead("can't attack")).and_then(|()| known(p, Sort::PLAYER))?;
            let whom = p.after("can't attack", |p| phrases(p, Sort::DAMAGEABLE, "or"))?;
            Some(OtherClause::CantAttack(who, whom, time::duration(p)?))
        },
        |p| {
            p.expect("reorder your graveyard")?;
            p.table(&[("at random", true), ("as you choose", false)]).map(OtherClause::ReorderGraveyard)
        },
        |p| chance::vote(p).map(OtherClause::Vote),
        |p| shaping::next_spell(p).map(OtherClause::NextSpell),
        |p| p.expect("starting with you , each player may pay any amount of mana").map(|()| OtherClause::JoinForces)
    )
}

/// `exile that card with a dream counter on it instead of putting it into your graveyard as it resolves`
fn exile_as_it_resolves(p: &mut Parser) -> Option<ExileAsItResolves> {
    let spell = p.after("exile", |p| known(p, Sort::OBJECT))?;
    let counters = p.after("with", crate::syntax::movement::with_counters);
    p.expect("instead of putting it into")?;
    let is_yours = p.table(&[("your", true), ("a", false), ("its owner 's", false)])?;
    p.expect("graveyard as it resolves")?;
    let goes_on = if p.at(". then if the exiled card") { ". then" } else { ". if you do ," };
    let if_you_do = p.after(goes_on, crate::syntax::sentence::one_sentence_clause);
    // What a later sentence says of the exiled card would be done before it is exiled.
    require(p.rest().len() <= 1).map(|()| ExileAsItResolves { spell, counters, is_yours, if_you_do })
}

#[cfg(test)]
examples!("clause.rs": for_each_result, for_each_quality,
    statement,
    conditional,
    lasting,
    for_each_vote,
    for_each,
    so_often,
    flip,
    strung = |p| p.node(count_word).map(|first| strung(p, first, |p| p.node(count_word))),
    chain,
    clause,
    any_opponent_may,
    starting_with_you,
    other_clause,
    exile_as_it_resolves,
);
