//! Replacements of what a player would do, and of tokens and counters: what follows "if" (CR 614.1a).

use super::instead::{Untargeted, untargeted};
use crate::syntax::amount::{Rounding, rounded};
use crate::syntax::clause::{Statement, statement};
use crate::syntax::keyword_action::beyond_first_draw;
use crate::syntax::noun::{Description, description};
use crate::syntax::prelude::*;
use crate::syntax::reference::any_possessive;
use crate::syntax::sentence::{self, Sentences};
use crate::syntax::term::any_counter;
use crate::syntax::time::{Duration, Period, duration, period};
use crate::syntax::token::{Create, create};

#[derive(Clone, Debug)]
pub enum Would {
    /// "you would get one or more counters"
    GetCounters(Option<CounterKind>, Scaled),
    /// "enchanted land would be destroyed". With nothing instead, "regenerate it".
    BeDestroyed(NounPhrase, Option<Duration>, Option<Instead>),
    PutCounters(PutCounters),
    /// "it would untap during your untap step"; with `false`, "during its controller's".
    Untap(NounPhrase, bool, Instead),
    CreateTokens(CreateTokens),
    Player(OfPlayer),
    /// "a creature would enter and it wasn't cast, exile it instead"
    EnterUncast {
        what: NounPhrase,
        or_for_no_mana: bool,
    },
    /// "this land would enter, instead sacrifice a Plains, then put this land onto the battlefield"
    EnterAfter(NounPhrase, Untargeted, This),
    /// "a creature would enter under an opponent's control this turn, it enters under your control instead"
    EnterUnderYou(NounPhrase, Possessive, Option<Duration>),
    /// "this land would enter, sacrifice a Plains instead. If you do, put this land onto the battlefield. ..."
    EnterAtACost {
        what: NounPhrase,
        cost: Untargeted,
        named: This,
    },
    Perform {
        who: NounPhrase,
        action: Action,
        duration: Option<Duration>,
        outcome: Node<Performance>,
    },
}

/// "twice that many", "that many plus one"
#[derive(Clone, Copy, Debug)]
pub struct Scaled {
    pub factor: i32,
    pub extra: Option<i32>,
}

#[derive(Clone, Debug)]
pub struct PutCounters {
    /// "an effect would put"
    pub by_effect: bool,
    pub by: Option<NounPhrase>,
    pub kind: Option<CounterKind>,
    pub on: NounPhrase,
    pub amount: CounterAmount,
    /// What they are put on, where it is named again rather than called "it".
    pub named: Option<This>,
}

#[derive(Clone, Copy, Debug)]
pub enum CounterAmount {
    Scaled(Scaled),
    Half(Rounding),
}

#[derive(Clone, Debug)]
pub struct CreateTokens {
    /// "you would create"
    pub by_you: bool,
    pub tokens: Description,
    /// "under your control"
    pub under: Option<Possessive>,
    /// "the first time ... each turn"; with `true`, "during each of your turns".
    pub first_time: Option<bool>,
    pub optional: bool,
    pub instead: TokensInstead,
}

#[derive(Clone, Debug)]
pub enum TokensInstead {
    /// "that many 4/4 white Angel creature tokens"
    Others(Create),
    /// "those tokens plus an additional Food token"
    Plus(Create),
    Scaled(Scaled),
}

#[derive(Clone, Debug)]
pub struct OfPlayer {
    pub who: NounPhrase,
    pub event: PlayerEvent,
    pub when: Option<When>,
    pub duration: Option<Duration>,
    pub outcome: PlayerOutcome,
}

#[derive(Clone, Copy, Debug)]
pub enum PlayerEvent {
    Draw,
    /// "draw a card each turn", after "the first time". With `true`, "except the first card" of each draw step.
    FirstDraw(bool),
    /// "draw two or more cards"
    DrawAtLeast(i32),
    GainLife,
    LoseLife,
    Mill,
    LoseGame,
    PayLife,
    BeginExtraTurn,
}

#[derive(Clone, Debug)]
pub enum When {
    /// "except the first one you draw in each of your draw steps"
    BeyondFirstDraw,
    During(Period),
    While(Condition),
}

#[derive(Clone, Debug)]
pub enum PlayerOutcome {
    /// "that player gains no life instead"
    NoLife,
    /// "you gain twice that much life instead"
    Scaled(Scaled),
    Instead(Instead),
}

/// What is done in place of the event.
#[derive(Clone, Debug)]
pub struct Instead {
    pub optional: bool,
    pub first: Statement,
    pub if_you_do: Option<Statement>,
    pub rest: Option<Sentences>,
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Proliferate,
    Scry,
    Surveil,
    Search,
    CopySpell,
    Flip,
    Roll,
    RollPlanarDie,
    Explore,
    Connive,
    Learn,
    BeginDrawStep,
}

#[derive(Clone, Debug)]
pub enum Performance {
    Scaled(Scaled),
    /// "searches the top four cards of that library"
    OnlyTop(i32),
    /// "flip two coins and ignore one"
    TwoForEach,
    /// "roll that many dice plus one and ignore the lowest roll"
    OneMore,
    /// "... and ignore one"; with `true`, "and you choose one of those rolls to ignore".
    OneMoreToChoose(bool),
    /// "you may skip that step instead", and what follows "If you do".
    MaySkip(Untargeted),
    Instead(Instead),
}

/// `you would get one or more counters, you get that many plus one of each of those kinds of counters instead`
pub fn replacement(p: &mut Parser) -> Option<Node<Would>> {
    node!(
        p,
        |p| {
            let amount = p.after("you would get one or more counters , you get", scaled)?;
            p.expect("of each of those kinds of counters instead").map(|()| Would::GetCounters(None, amount))
        },
        |p| {
            let amount = p.after("you would get one or more {e} , you get", scaled)?;
            p.expect("{e} instead").map(|()| Would::GetCounters(Some(CounterKind::Energy), amount))
        },
        destroyed,
        untaps,
        |p| counters(p).map(Would::PutCounters),
        |p| tokens(p).filter(|tokens| tokens.first_time.is_none()).map(Would::CreateTokens),
        |p| of_player(p).map(Would::Player),
        of_permanent,
        perform,
    )
}

/// After "the first time".
/// `you would create one or more tokens each turn, you may instead create that many Clue tokens`
/// `you would draw a card each turn, you draw two cards instead`
pub fn first_time(p: &mut Parser) -> Option<Node<Would>> {
    node!(p, |p| tokens(p).filter(|tokens| tokens.first_time.is_some()).map(Would::CreateTokens), |p| {
        let who = matched(p, Sort::PLAYER).filter(|_| p.eat("would draw a card each turn"))?;
        let event = PlayerEvent::FirstDraw(p.eat("except the first card you draw during each of your draw steps"));
        let outcome = PlayerOutcome::Instead(p.after(",", instead)?);
        Some(Would::Player(OfPlayer { who, event, when: None, duration: None, outcome }))
    })
}

/// `this creature would be destroyed, regenerate it`, `enchanted land would be destroyed, instead sacrifice this Aura`
fn destroyed(p: &mut Parser) -> Option<Would> {
    let what = phrase(p, Sort::PERMANENT).filter(|_| p.eat("would be destroyed"))?;
    let until = p.attempt(duration);
    p.expect(",")?;
    let outcome = if p.eat("regenerate it") { None } else { Some(instead(p)?) };
    Some(Would::BeDestroyed(what, until, outcome))
}

/// `a creature you control would untap during your untap step, put two +1/+1 counters on it instead`
fn untaps(p: &mut Parser) -> Option<Would> {
    let what = phrase(p, Sort::PERMANENT).filter(|_| p.eat("would untap during"))?;
    let is_yours = p.table(&[("your untap step ,", true), ("its controller 's untap step ,", false)])?;
    Some(Would::Untap(what, is_yours, instead(p)?))
}

/// `twice that many`, `that much life plus 1`, `that many cards minus one`
fn scaled(p: &mut Parser) -> Option<Scaled> {
    let factor = p.table(&[("twice", 2), ("three times", 3)]).unwrap_or(1);
    p.expect("that many|much life|cards?")?;
    let extra = p.after("plus", count_word).or_else(|| p.after("minus", count_word).map(|less| -less));
    (factor > 1 || extra.is_some()).then_some(Scaled { factor, extra })
}

/// `one or more +1/+1 counters would be put on a creature, that many plus one +1/+1 counters are put on it instead`
/// `you would put one or more counters on a permanent, put twice that many of those counters on it instead`
fn counters(p: &mut Parser) -> Option<PutCounters> {
    let by_effect = p.eat("an effect would put");
    let by = p.attempt(|p| matched(p, Sort::PLAYER).filter(|_| p.eat("would put")));
    let kind = p.after("one or more", any_counter)?;
    p.expect(if by_effect || by.is_some() { "on" } else { "would be put on" })?;
    let on = phrases(p, Sort::DAMAGEABLE, "or")?;
    p.expect(", it|they|you? put|puts?")?;
    let scale = if p.eat("half that many") { None } else { Some(scaled(p)?) };
    require(
        p.eat("of those counters")
            || kind.is_none() && p.eat("of each of those kinds of counters")
            || p.attempt(any_counter) == Some(kind),
    )?;
    p.expect("are? put? on")?;
    let is_pronoun = p.eat("it|him|her") || p.eat("that creature|permanent or? player?");
    let named = if is_pronoun { None } else { Some(this(p)?) };
    p.expect("instead")?;
    let amount = scale.map(CounterAmount::Scaled).or_else(|| rounded(p).map(CounterAmount::Half))?;
    Some(PutCounters { by_effect, by, kind, on, amount, named })
}

/// `one or more tokens would be created under your control, twice that many of those tokens are created instead`
fn tokens(p: &mut Parser) -> Option<CreateTokens> {
    let by_you = p.eat("you would create");
    let is_active = by_you || p.eat("an effect would create");
    let tokens = p.after("one or more", |p| description(p, false)).filter(|_| p.follows("tokens"))?;
    require(is_active || p.eat("would be created"))?;
    let under = p.after("under", |p| any_possessive(p).filter(|_| !by_you && p.eat("control")));
    let first_time = p.table(&[("each turn", false), ("during each of your turns", true)]);
    p.expect(",")?;
    let optional = by_you && p.eat("you may");
    let leads = p.eat("instead");
    p.eat("it? create|creates");
    let instead = tokens_instead(p)?;
    p.eat("are created");
    require(leads || p.eat("instead")).map(|()| CreateTokens { by_you, tokens, under, first_time, optional, instead })
}

/// `that many Treasure tokens`, `those tokens plus an additional Food token [instead]`, `twice that many of those tokens`
fn tokens_instead(p: &mut Parser) -> Option<TokensInstead> {
    if p.at("that many") && !p.ahead("of those tokens") {
        return create(p).map(TokensInstead::Others);
    }
    if !p.eat("those tokens plus") {
        return scaled(p).filter(|_| p.eat("of those tokens")).map(TokensInstead::Scaled);
    }
    let length = p.rest().iter().position(|word| ["are", "instead", "."].contains(&word.lower.as_str()))?;
    let words = p.rest()[..length].iter().filter(|word| word.lower != "additional").cloned().collect();
    let also = p.within(words, create)?;
    p.skip(length);
    Some(TokensInstead::Plus(also))
}

/// In a static ability it runs to the end of the line.
/// `you win the game instead`, `you may instead mill a card [. Then you gain 1 life.]`
fn instead(p: &mut Parser) -> Option<Instead> {
    let optional = p.eat("you may");
    let leads = p.eat("instead");
    let is_static = p.scope.is_static;
    let goes_on: fn(&Parser) -> bool = if p.scope.is_static { |_| true } else { |p| p.at("they") };
    sentence::framed(p, |p| {
        let first = statement(p).filter(|_| leads || p.eat("instead"))?;
        let if_you_do = p.after(". if you do ,", |p| require(is_static).and_then(|()| statement(p)));
        let rest = p.after(".", |p| require(goes_on(p)).and_then(|()| sentence::sentences(p, goes_on)));
        p.unread_stop();
        Some(Instead { optional, first, if_you_do, rest })
    })
}

/// `you would draw a card while your library has no cards in it, you win the game instead`
/// `an opponent would lose life during your turn, they lose twice that much life instead`
fn of_player(p: &mut Parser) -> Option<OfPlayer> {
    let who = matched(p, Sort::PLAYER).filter(|_| p.eat("would"))?;
    // With the verb by which an event's amount is changed.
    let (event, verb) = p.table(&[
        ("draw a card", (PlayerEvent::Draw, None)),
        ("draw one or more cards", (PlayerEvent::DrawAtLeast(1), Some("draw|draws"))),
        ("draw two or more cards", (PlayerEvent::DrawAtLeast(2), None)),
        ("gain life", (PlayerEvent::GainLife, Some("gain|gains"))),
        ("lose life", (PlayerEvent::LoseLife, Some("lose|loses"))),
        ("mill one or more cards", (PlayerEvent::Mill, Some("mill|mills"))),
        ("lose the game", (PlayerEvent::LoseGame, None)),
        ("pay life", (PlayerEvent::PayLife, None)),
        ("begin an extra turn", (PlayerEvent::BeginExtraTurn, None)),
    ])?;
    let when =
        first!(p, |p| beyond_first_draw(p).map(|()| When::BeyondFirstDraw), |p| period(p).map(When::During), |p| p
            .after("while", condition)
            .filter(|_| who.is_you())
            .map(When::While),);
    let until = if p.scope.is_static { None } else { p.attempt(duration) };
    p.expect(",")?;
    let scale = |p: &mut Parser| {
        require(p.eat("you|they") || p.eat("that player"))?;
        if p.eat("gain|gains no life instead") {
            return Some(PlayerOutcome::NoLife);
        }
        p.after(verb?, scaled).filter(|_| p.eat("instead")).map(PlayerOutcome::Scaled)
    };
    let outcome = first!(p, scale, |p| instead(p).map(PlayerOutcome::Instead))?;
    Some(OfPlayer { who, event, when, duration: until, outcome })
}

/// `a creature would enter and it wasn't cast, exile it instead`
/// `this land would enter, sacrifice a Plains instead. If you do, put this land onto the battlefield. If you don't, put it into its owner's graveyard`
fn of_permanent(p: &mut Parser) -> Option<Would> {
    let what = phrase(p, Sort::PERMANENT).filter(|_| p.eat("would enter"))?;
    if let Some(whose) = p.after("the? battlefield? under", |p| any_possessive(p).filter(|_| p.eat("control"))) {
        let until = p.attempt(duration);
        return p.expect(", it enters under your control instead").map(|()| Would::EnterUnderYou(what, whose, until));
    }
    if p.eat("and it wasn't cast") {
        let or_for_no_mana = p.eat("or no mana was spent to cast it");
        return p.expect(", exile it instead").map(|()| Would::EnterUncast { what, or_for_no_mana });
    }
    if p.eat(", instead") {
        let length = p.rest().iter().position(|word| word.lower == ",")?;
        let first = p.within(p.rest()[..length].to_vec(), untargeted)?;
        p.skip(length);
        let named = p.after(", then put", this).filter(|_| p.eat("onto the battlefield"))?;
        return Some(Would::EnterAfter(what, first, named));
    }
    let cost = p.after(",", untargeted)?;
    let named = p.after("instead . if you do , put", this)?;
    p.expect("onto the battlefield . if you don't , put it into its owner 's graveyard")?;
    Some(Would::EnterAtACost { what, cost, named })
}

/// `you would proliferate, proliferate twice instead`, `you would flip a coin, instead flip two coins and ignore one`
fn perform(p: &mut Parser) -> Option<Would> {
    let who = phrase(p, Sort::PLAYER.or(Sort::PERMANENT)).filter(|_| p.eat("would"))?;
    let action = p.table(&[
        ("proliferate", Action::Proliferate),
        ("scry a number of cards", Action::Scry),
        ("surveil a number of cards", Action::Surveil),
        ("search a library", Action::Search),
        ("copy a spell one or more times", Action::CopySpell),
        ("flip a coin", Action::Flip),
        ("roll one or more dice", Action::Roll),
        ("roll one or more planar dice", Action::RollPlanarDie),
        ("explore", Action::Explore),
        ("connive", Action::Connive),
        ("learn", Action::Learn),
        ("begin your draw step", Action::BeginDrawStep),
    ])?;
    let until = p.attempt(duration);
    p.expect(",")?;
    let outcome = node!(p, |p| changed(p, action), |p| instead(p).map(Performance::Instead))?;
    Some(Would::Perform { who, action, duration: until, outcome })
}

/// The same action in another way.
/// `scry that many cards plus one instead`
fn changed(p: &mut Parser, action: Action) -> Option<Performance> {
    if matches!(action, Action::BeginDrawStep) {
        return p.after("you may skip that step instead . if you do ,", untargeted).map(Performance::MaySkip);
    }
    let leads = p.eat("instead");
    let _ = p.eat("you|they") || p.eat("that player");
    let change = match action {
        Action::Scry => p.after("scry|scries", scaled).map(Performance::Scaled),
        Action::Surveil => p.after("surveil|surveils", scaled).map(Performance::Scaled),
        Action::Search => p
            .after("search|searches the top", |p| count_word(p).filter(|_| p.eat("cards of that library")))
            .map(Performance::OnlyTop),
        Action::CopySpell => {
            p.expect("copy it that many times plus an additional time .")?;
            p.eat("you may choose new targets for the additional copy")
                .then_some(Performance::Scaled(Scaled { factor: 1, extra: Some(1) }))
        }
        Action::Flip => p.eat("flip two coins and ignore one").then_some(Performance::TwoForEach),
        Action::Roll => {
            require(p.eat("roll|rolls that many dice plus one") && (p.eat("and") || p.eat(", then")))?;
            p.table(&[
                ("ignore the lowest roll", Performance::OneMore),
                ("ignore one", Performance::OneMoreToChoose(false)),
                ("you choose one of those rolls to ignore", Performance::OneMoreToChoose(true)),
            ])
        }
        Action::RollPlanarDie => {
            p.eat("roll that many planar dice plus one and ignore one").then_some(Performance::OneMore)
        }
        Action::Proliferate | Action::Explore | Action::Connive | Action::Learn | Action::BeginDrawStep => None,
    }?;
    require(leads || p.eat("instead")).map(|()| change)
}

#[cfg(test)]
examples!("would.rs": replacement, first_time, destroyed, untaps, scaled, counters, tokens, tokens_instead, instead, of_player, of_permanent, perform,
    changed = |p| changed(p, Action::Scry));
