//! Conditions about the game as a whole, about how a spell was cast, and about what an ability has done so far.

use crate::syntax::amount::how_many;
use crate::syntax::condition::HowMany;
use crate::syntax::filter::{self, State};
use crate::syntax::noun::{Description, description};
use crate::syntax::prelude::*;
use crate::syntax::{chance, mana, term};

#[derive(Clone, Debug)]
pub enum Circumstance {
    Game(Game),
    TurnOf {
        whose: Possessive,
        is_denied: bool,
    },
    /// "the Ring has tempted you four or more times this game"
    Tempted(i32),
    /// "this ability has been activated four or more times this turn"
    Activated(i32),
    /// "one or more permanents were sacrificed to activate it"
    SacrificedFor(NounPhrase),
    /// "that player chooses self"
    Chooses(NounPhrase, Word),
    /// "this is the second time this ability has resolved this turn". It is short if it ends at "time".
    NthTime {
        comparison: Comparison,
        nth: u8,
        is_short: bool,
    },
    /// A cost, by its name.
    Paid {
        name: &'static str,
        is_denied: bool,
    },
    TributeUnpaid,
    /// "you've controlled it continuously since the beginning of your most recent turn"
    ControlledContinuously(NounPhrase),
    /// "you search your library this way"
    Searched,
    /// "excess damage was dealt to that creature this way"
    ExcessDamage(Option<NounPhrase>),
    PlayerDid(DidThisWay),
    /// "no counters were removed this way", by its participle.
    SoMuch(HowMany, &'static str),
    /// "that creature dies this way"
    Died(NounPhrase),
    /// "a spell is countered this way", by its participle.
    WasDone(NounPhrase, &'static str),
    Outcome(chance::Outcome),
    /// "you win", after a clash.
    WonClash,
    /// "the top card of your library is a creature card"
    TopCard(Possessive, State),
    TopOfGraveyard(Possessive, State),
}

#[derive(Clone, Copy, Debug)]
pub enum Game {
    YourTurn,
    NotYourTurn,
    OpponentsTurn,
    MainPhase,
    YourMainPhase,
    YourCombatPhase,
    FirstCombatPhase,
    YourFirstCombatPhase,
    FirstEndStep,
    NotYourMainPhase,
    YourFirstThreeTurns,
    NoSpellsLastTurn,
    TwoSpellsLastTurn,
    Day,
    Night,
    NeitherDayNorNight,
    CompletedDungeon,
    FullParty,
    MaxSpeed,
    NoMonarch,
    MonarchAsTurnBegan,
    SpellWarped,
    AttackedThisStep,
}

/// "you discard a land card this way"
#[derive(Clone, Debug)]
pub struct DidThisWay {
    pub who: Doer,
    pub is_denied: bool,
    /// Its participle.
    pub verb: &'static str,
    pub count: HowMany,
    pub things: Description,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doer {
    You,
    ThePlayer,
    ThatPlayer,
}

pub type TookPart = Node<Part>;

/// Whether one of several players did what they were all told or offered.
#[derive(Clone, Debug)]
pub struct Part {
    pub is_denied: bool,
    pub is_search: bool,
}

/// `it's night`, `you win the flip`, `you win`, `you discard a land card this way`
pub fn circumstance(p: &mut Parser) -> Option<Node<Circumstance>> {
    node!(
        p,
        |p| game(p).map(Circumstance::Game),
        so_often,
        turn_of,
        |p| p
            .after("you've controlled", |p| known(p, Sort::PERMANENT))
            .filter(|_| p.eat("continuously since the beginning of your most recent turn"))
            .map(Circumstance::ControlledContinuously),
        sacrificed_for,
        chooses,
        nth_time,
        paid,
        this_way,
        |p| chance::outcome(p).map(Circumstance::Outcome),
        |p| require(p.eat("you win|won") && !p.at("the bidding")).map(|()| Circumstance::WonClash),
        top_card
    )
}

/// `it's your turn`, `there is no monarch`
fn game(p: &mut Parser) -> Option<Game> {
    p.table(&[
        ("it's your turn", Game::YourTurn),
        ("it's not your turn", Game::NotYourTurn),
        ("it isn't your turn", Game::NotYourTurn),
        ("it's an opponent 's turn", Game::OpponentsTurn),
        ("it's a main phase", Game::MainPhase),
        ("it's your main phase", Game::YourMainPhase),
        ("it's your combat phase", Game::YourCombatPhase),
        ("it's the first combat phase of your turn", Game::YourFirstCombatPhase),
        ("it's the first end step of the turn", Game::FirstEndStep),
        ("it isn't your main phase", Game::NotYourMainPhase),
        ("it's the first combat phase of the turn", Game::FirstCombatPhase),
        ("it's your first , second , or third turn of the game", Game::YourFirstThreeTurns),
        ("no spells were cast last turn", Game::NoSpellsLastTurn),
        ("a player cast two or more spells last turn", Game::TwoSpellsLastTurn),
        ("it's day", Game::Day),
        ("it's night", Game::Night),
        ("it's neither day nor night", Game::NeitherDayNorNight),
        ("you've|you have? completed a dungeon", Game::CompletedDungeon),
        ("you have a full party", Game::FullParty),
        ("you have max speed", Game::MaxSpeed),
        ("there is no monarch", Game::NoMonarch),
        ("you were the monarch as the turn began", Game::MonarchAsTurnBegan),
        ("a spell was warped this turn", Game::SpellWarped),
        ("you've been attacked this step", Game::AttackedThisStep),
    ])
}

/// `the Ring has tempted you two or more times this game`,
/// `this ability has been activated four or more times this turn`
fn so_often(p: &mut Parser) -> Option<Circumstance> {
    if let Some(count) = p.after("the ring has tempted you", count_word) {
        return p.expect("or more times this game").map(|()| Circumstance::Tempted(count));
    }
    let count = p.after("this ability has been activated", count_word)?;
    p.expect("or more times this turn").map(|()| Circumstance::Activated(count))
}

/// `it's not their turn`
fn turn_of(p: &mut Parser) -> Option<Circumstance> {
    let is_denied = p.table(&[("it's not", true), ("it isn't", true), ("it's", false)])?;
    Some(Circumstance::TurnOf { whose: possessive(p).filter(|_| p.eat("turn"))?, is_denied })
}

/// `one or more permanents were sacrificed to activate it`
fn sacrificed_for(p: &mut Parser) -> Option<Circumstance> {
    p.expect("one or more permanents were sacrificed to activate")?;
    known(p, Sort::ABILITY).map(Circumstance::SacrificedFor)
}

/// `that player chooses self`
fn chooses(p: &mut Parser) -> Option<Circumstance> {
    let who = known(p, Sort::PLAYER).filter(|_| p.eat("chooses"))?;
    Some(Circumstance::Chooses(who, p.word(|word| Some(Word::from(&word.cased)))?))
}

/// `this is the second time this ability has resolved this turn`, `it's the third time [,]`
fn nth_time(p: &mut Parser) -> Option<Circumstance> {
    require(p.eat("this is the") || p.eat("it's the"))?;
    let comparison = if p.at("first or second") && p.eat("first or") { Comparison::AtMost } else { Comparison::Equal };
    let nth = term::ordinal(p).filter(|_| p.eat("time"))?;
    let is_short = p.at(",");
    require(is_short || p.eat("this ability has resolved this turn"))?;
    Some(Circumstance::NthTime { comparison, nth, is_short })
}

/// `the gift was promised`, `a Dragon was beheld`, `the {2}{U} cost was paid`, `tribute wasn't paid`
fn paid(p: &mut Parser) -> Option<Circumstance> {
    let paid = |name| Circumstance::Paid { name, is_denied: false };
    first!(
        p,
        |p| p.table(&[
            ("tribute wasn't paid", Circumstance::TributeUnpaid),
            ("the gift was promised", paid("gift")),
            ("the gift wasn't promised", Circumstance::Paid { name: "gift", is_denied: true }),
            ("evidence was collected", paid("additional")),
            ("that cost wasn't paid", Circumstance::Paid { name: "alternative", is_denied: true }),
            ("it's cast using teamwork", paid("teamwork")),
            ("this spell was cast using teamwork", paid("teamwork")),
        ]),
        |p| p.after("a|an", term::type_noun).filter(|_| p.eat("was beheld")).map(|_| paid("additional")),
        |p| {
            let keyword = |p: &mut Parser| crate::syntax::new_words::name(p, rummage_model::Defines::Ability);
            p.after("this spell|creature was cast? using?", keyword).map(|name| paid(name.as_str()))
        },
        |p| p.after("the", mana::mana_cost).filter(|_| p.eat("cost was paid")).map(|_| paid("alternative")),
    )
}

/// The verb of "you exiled a land card this way", as its participle.
/// `discards`, `drew`
pub fn past_verb(p: &mut Parser) -> Option<&'static str> {
    p.table(&[
        ("discard|discards|discarded", "discarded"),
        ("sacrifice|sacrifices|sacrificed", "sacrificed"),
        ("exile|exiles|exiled", "exiled"),
        ("reveal|reveals|revealed", "revealed"),
        ("mill|mills|milled", "milled"),
        ("draw|draws|drew", "drawn"),
        ("create|creates|created", "created"),
        ("return|returns|returned|put|puts", "returned"),
    ])
}

/// `you search your library this way`, `that creature dies this way`, `excess damage was dealt this way`
fn this_way(p: &mut Parser) -> Option<Circumstance> {
    require(p.ahead("this way"))?;
    let done = if p.eat("you search|searched your library") {
        Circumstance::Searched
    } else if p.eat("excess damage is|was dealt") {
        Circumstance::ExcessDamage(p.after("to", |p| matched(p, Sort::PERMANENT)))
    } else {
        first!(p, so_much, |p| player_did(p).map(Circumstance::PlayerDid), was_done)?
    };
    p.expect("this way").map(|()| done)
}

/// `no counters were removed [this way]`, `no life is lost [this way]`, `you paid one or more {E} [this way]`
fn so_much(p: &mut Parser) -> Option<Circumstance> {
    if let Some(count) = p.after("you paid", how_many) {
        return p.expect("{e}|life|mana").map(|()| Circumstance::SoMuch(count, "paid"));
    }
    let count = how_many(p)?;
    let verb = p.table(&[("counters are|were removed", "removed"), ("life is|was lost", "lost")])?;
    Some(Circumstance::SoMuch(count, verb))
}

/// `you didn't discard a card [this way]`, `that player puts a land card onto the battlefield [this way]`
fn player_did(p: &mut Parser) -> Option<DidThisWay> {
    let who = p.table(&[("you", Doer::You), ("the player", Doer::ThePlayer), ("that player", Doer::ThatPlayer)])?;
    let (is_denied, verb, count) = (p.eat("didn't|don't"), past_verb(p)?, how_many(p)?);
    let things = description(p, false).filter(|things| !things.has_pool())?;
    require(verb != "returned" || p.eat("onto|to the battlefield") || p.eat("into|to your hand"))?;
    Some(DidThisWay { who, is_denied, verb, count, things })
}

/// `a creature is destroyed [this way]`, `it is put into a graveyard [this way]`
fn was_done(p: &mut Parser) -> Option<Circumstance> {
    require(!p.at("a|an") || p.ahead("dies|destroyed|countered this way") || p.ahead("into a graveyard"))?;
    let subject = matched(p, Sort::OBJECT)?;
    if p.eat("dies") || p.eat("is put into a graveyard") {
        return Some(Circumstance::Died(subject));
    }
    Some(Circumstance::WasDone(subject, p.after("is|was", filter::participle)?))
}

/// `the top card of your library is a creature card`
fn top_card(p: &mut Parser) -> Option<Circumstance> {
    let owner = p.after("the top card of", possessive)?;
    if let Some(state) = p.after("graveyard is", filter::state) {
        return Some(Circumstance::TopOfGraveyard(owner, state));
    }
    Some(Circumstance::TopCard(owner, p.after("library is", filter::state)?))
}

/// After "who", of each of several players.
/// `does`, `can't`, `drew a card this way`
pub fn took_part(p: &mut Parser) -> Option<TookPart> {
    p.node(|p| {
        let is_denied = p.eat("don't|doesn't|didn't|can't");
        if !p.ahead("this way") || p.at(",") {
            require(is_denied || p.eat("does|do"))?;
            // "who doesn't control ..." and its like have a verb of their own.
            require(!p.at("control|have|own|win|pay|choose|sacrifice|discard"))?;
            return Some(Part { is_denied, is_search: false });
        }
        let is_search = p.eat("search|searches|searched");
        require(is_search || past_verb(p).is_some())?;
        require(p.eat("a|their card|library|permanent") || p.eat("a creature"))?;
        p.eat("or discard a card");
        p.expect("this way").map(|()| Part { is_denied, is_search })
    })
}

#[cfg(test)]
examples!("circumstance.rs": circumstance, game, so_often, turn_of, sacrificed_for, chooses, nth_time, paid, past_verb,
    so_much, this_way, player_did, was_done, top_card, took_part);
