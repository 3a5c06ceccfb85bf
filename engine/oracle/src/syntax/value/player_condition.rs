//! Conditions about a player: what they control, have, are or did.

use crate::syntax::amount::how_many;
use crate::syntax::condition::HowMany;
use crate::syntax::noun::{Description, description};
use crate::syntax::object_condition::{Origin, origin};
use crate::syntax::prelude::*;
use crate::syntax::{history, term, time};

#[derive(Clone, Debug)]
pub enum AboutPlayer {
    YouAre(Role),
    /// "you're attacking two or more opponents"
    YouAreAttacking(HowMany, Description),
    NoOpponent(OfPlayer),
    NoPlayer(OfPlayer),
    Named(NounPhrase, OfPlayer),
    /// "you control no lands and have no cards in hand"
    Both(NounPhrase, OfPlayer, OfPlayer),
}

#[derive(Clone, Copy, Debug)]
pub enum Role {
    /// CR 122.1f
    Poisoned,
    Monarch,
    DefendingPlayer,
    You,
    Opponent,
}

/// What is said of a player.
#[derive(Clone, Debug)]
pub struct OfPlayer {
    pub is_denied: bool,
    pub predicate: Node<Predicate>,
}

#[derive(Clone, Debug)]
pub enum Predicate {
    Controls(Node<Controls>),
    Has(Has),
    Is(Role),
    Controlled(NounPhrase),
    Protects(NounPhrase),
    /// "had 200 or more cards in your starting deck"
    StartingDeck(HowMany),
    /// "had no cards in hand at the beginning of this turn"
    HadInHand(HowMany),
    /// "completed Tomb of Annihilation"
    Completed(Word),
    /// "both own and control this creature and a creature named ..."
    OwnsAndControls(This, NounPhrase),
    Cast {
        spell: NounPhrase,
        from: Option<Origin>,
        not_from_hand: bool,
        when: Option<time::Period>,
    },
    Did(history::PlayerDid),
    /// "own a card in exile"
    Owns(HowMany, Description),
    /// "[haven't] played it", of an exiled card.
    Played(NounPhrase),
    /// "voted for a choice you voted for", or one that you didn't.
    VotedAsYou(bool),
}

#[derive(Clone, Debug)]
pub enum Controls {
    /// "more lands than you"
    Than(Comparison, Description, NounPhrase),
    /// "the most creatures or is tied for the most": nobody has more, or nobody has fewer.
    Unbeaten(Comparison, Description),
    /// "the creature with the greatest power or tied for the greatest power"
    Greatest(Description, Value),
    ExactlyOne(Description),
    /// "at least four more creatures than you"
    Lead(i32, Description, NounPhrase),
    /// "creatures with total power 8 or greater"
    Total(Description),
    AnyOf(Vec<Node<Controlled>>),
    AllOf(Vec<Node<Controlled>>),
}

#[derive(Clone, Debug)]
pub enum Controlled {
    Another(NounPhrase),
    /// "neither creature"
    Neither,
    SoMany(HowMany, Description),
    /// "creatures named A and B"
    EachNamed(term::TypeNoun, Vec<Word>),
    Named(NounPhrase),
}

pub type Has = Node<Holding>;

#[derive(Clone, Debug)]
pub enum Holding {
    MostLife,
    Initiative,
    CitysBlessing,
    EnduringStory,
    MaxSpeed,
    /// "exactly three or exactly four cards in hand"
    SoMuchOr(HowMany, HowMany, Stock),
    /// "at least four more cards in hand than you"
    LeadInCards(i32, NounPhrase),
    LessThanHalfStartingLife,
    /// "at least two fewer creature cards in their graveyard than you do"
    FewerBy(i32, Description, NounPhrase),
    /// "at least 7 life more than your starting life total"
    AboveStartingLife(HowMany),
    /// "more life than an opponent"
    Than(Comparison, Stock, NounPhrase),
    SoMuch(HowMany, Stock),
    Opponents(HowMany),
    Counters(HowMany, CounterKind),
    /// "seven or more cards in your graveyard"
    Cards(HowMany, Description),
    /// "no land cards in hand"
    InHand(HowMany, Description),
}

/// What every player has some of.
#[derive(Clone, Copy, Debug)]
pub enum Stock {
    Life,
    CardsInHand,
}

/// `you control an artifact`, `an opponent has 10 or less life`, `no opponent controls a Wall`, `you're the monarch`
pub fn about_player(p: &mut Parser) -> Option<AboutPlayer> {
    if p.eat("you're attacking") {
        Some(AboutPlayer::YouAreAttacking(how_many(p)?, description(p, false).filter(|it| it.sort() == Sort::PLAYER)?))
    } else if p.eat("you're") {
        role(p).map(AboutPlayer::YouAre)
    } else if p.eat("no opponent") {
        of_player(p).map(AboutPlayer::NoOpponent)
    } else if p.eat("no player") {
        of_player(p).map(AboutPlayer::NoPlayer)
    } else {
        let (who, said) = (phrase(p, Sort::PLAYER)?, of_player(p)?);
        let more = if who.is_you() && p.at("and have|control") { p.after("and", of_player) } else { None };
        Some(match more {
            Some(more) => AboutPlayer::Both(who, said, more),
            None => AboutPlayer::Named(who, said),
        })
    }
}

/// `controls an artifact`, `has no cards in hand`, `didn't lose life this turn`
pub fn of_player(p: &mut Parser) -> Option<OfPlayer> {
    let is_denied = p.eat("don't|doesn't|didn't|hasn't|haven't");
    let predicate = node!(
        p,
        |p| p.after("control|controls", controls).map(Predicate::Controls),
        |p| p.after("have|has", has).map(Predicate::Has),
        |p| p.after("is|are", role).map(Predicate::Is),
        |p| p.after("controlled", |p| known(p, Sort::PERMANENT)).map(Predicate::Controlled),
        |p| p.table(&[
            ("voted for a choice you voted for", Predicate::VotedAsYou(true)),
            ("voted for a choice you didn't vote for", Predicate::VotedAsYou(false)),
        ]),
        |p| p.after("protect|protects", |p| known(p, Sort::PERMANENT)).map(Predicate::Protects),
        |p| p.after("completed", term::proper_name).map(Predicate::Completed),
        |p| p
            .after("had", how_many)
            .filter(|_| p.eat("cards in your|their starting deck"))
            .map(Predicate::StartingDeck),
        had_in_hand,
        owns_and_controls,
        cast,
        |p| Some(Predicate::Owns(p.after("own|owns", how_many)?, description(p, false)?)),
        |p| p.after("played", |p| known(p, Sort::CARD).filter(|_| p.at(","))).map(Predicate::Played),
        |p| history::player_did(p).map(Predicate::Did)
    )?;
    Some(OfPlayer { is_denied, predicate })
}

/// `had no cards in hand at the beginning of this turn`
fn had_in_hand(p: &mut Parser) -> Option<Predicate> {
    let count = p.after("had", how_many).filter(|_| p.eat("card|cards in hand"))?;
    // The time need not be said twice.
    p.eat("at the beginning of this turn");
    p.has_read("in hand at the beginning of this turn").then_some(Predicate::HadInHand(count))
}

/// `the monarch`
fn role(p: &mut Parser) -> Option<Role> {
    p.table(&[
        ("the monarch", Role::Monarch),
        ("poisoned", Role::Poisoned),
        ("the defending player", Role::DefendingPlayer),
        ("you", Role::You),
        ("your|an opponent", Role::Opponent),
    ])
}

/// `both own and control this creature and a creature named Midnight Scavengers`
fn owns_and_controls(p: &mut Parser) -> Option<Predicate> {
    let first = p.after("both own and control", this)?;
    Some(Predicate::OwnsAndControls(first, p.after("and", |p| matched(p, Sort::PERMANENT))?))
}

/// `cast it from your hand`
fn cast(p: &mut Parser) -> Option<Predicate> {
    let spell = p.after("cast", |p| known(p, Sort::OBJECT))?;
    let from = p.after("from", origin);
    let not_from_hand = p.eat("from anywhere other than your hand");
    // A spell resolves in the phase that it was cast in, and so does what triggers as it enters.
    let when = if p.source.is_spell() || p.has_read("enters , if") { time::period(p) } else { None };
    Some(Predicate::Cast { spell, from, not_from_hand, when })
}

/// `than you do`, `than each opponent`
fn than(p: &mut Parser) -> Option<NounPhrase> {
    let other = p.after("than", |p| phrase(p, Sort::PLAYER))?;
    p.eat("do|does");
    Some(other)
}

/// `more lands than you`, `exactly one creature`, `creatures with total power 8 or greater`, `an Elf and a Goblin`,
/// `an Elf [and an opponent has no cards in hand]`
fn controls(p: &mut Parser) -> Option<Node<Controls>> {
    let things = |p: &mut Parser| description(p, false);
    if let Some(comparison) = p.table(&[("more", Comparison::Greater), ("fewer", Comparison::Less)]) {
        return p.node(|p| Some(Controls::Than(comparison, things(p)?, than(p)?)));
    }
    if let Some(comparison) = p.table(&[("the most", Comparison::Greater), ("the fewest", Comparison::Less)]) {
        let tied = "or is? tied for the? most|fewest";
        return p.node(|p| {
            Some(Controls::Unbeaten(
                comparison,
                things(p).filter(|_| p.eat(tied) || p.has_read("each player who controls the"))?,
            ))
        });
    }
    node!(
        p,
        greatest,
        |p| p.after("exactly one", things).map(Controls::ExactlyOne),
        |p| Some(Controls::Lead(p.after("at least", count_word)?, p.after("more", things)?, than(p)?)),
        |p| things(p).filter(|things| things.is_plural() && things.has_restriction()).map(Controls::Total),
        |p| p.list("or", controlled).filter(|options| options.len() > 1).map(Controls::AnyOf),
        |p| p.list("and", controlled).map(Controls::AllOf)
    )
}

/// `the creature with the greatest power or tied for the greatest power`
fn greatest(p: &mut Parser) -> Option<Controls> {
    let things = p.after("the|a", |p| description(p, false))?;
    let measure = p.after("with the greatest", term::measure)?;
    require(p.after("or tied for the? greatest", term::measure) == Some(measure))?;
    Some(Controls::Greatest(things, measure))
}

/// `two or more creatures`, `another Elf`, `this creature`
fn controlled(p: &mut Parser) -> Option<Node<Controlled>> {
    node!(
        p,
        |p| p.expect("neither creature|permanent").map(|()| Controlled::Neither),
        |p| require(p.at("another")).and_then(|()| matched(p, Sort::OBJECT)).map(Controlled::Another),
        |p| {
            let (noun, _) = term::type_noun(p).filter(|(_, plural)| *plural)?;
            let names = p.after("named", |p| p.list("and", term::proper_name))?;
            (names.len() > 1).then_some(Controlled::EachNamed(noun, names))
        },
        |p| Some(Controlled::SoMany(
            how_many(p)?,
            description(p, false).filter(|it| it.sort().meets(Sort::PERMANENT) && !p.at("entered"))?
        )),
        |p| phrase(p, Sort::PERMANENT).filter(|_| !p.at("'s|remains|is|has|entered")).map(Controlled::Named)
    )
}

/// `the initiative`, `more life than you`, `at least four more cards in hand than you`, `three or more poison counters`
pub fn has(p: &mut Parser) -> Option<Has> {
    p.node(|p| {
        let fixed = p.table(&[
            ("the initiative", Holding::Initiative),
            ("the most life or is|are tied for most life", Holding::MostLife),
            ("the city 's blessing", Holding::CitysBlessing),
            ("an enduring story", Holding::EnduringStory),
            ("max speed", Holding::MaxSpeed),
            ("less than half their starting life total", Holding::LessThanHalfStartingLife),
        ]);
        fixed.or_else(|| first!(p, lead_in_cards, more_or_less, so_much))
    })
}

/// `at least two more cards in hand than you do`
fn lead_in_cards(p: &mut Parser) -> Option<Holding> {
    let lead = p.after("at least", count_word)?;
    if let Some(cards) = p.after("fewer", |p| description(p, false)) {
        return Some(Holding::FewerBy(lead, cards, than(p)?));
    }
    let other = p.after("more cards in hand than", |p| known(p, Sort::PLAYER))?;
    p.eat("do");
    Some(Holding::LeadInCards(lead, other))
}

/// `fewer cards in hand than each opponent`
fn more_or_less(p: &mut Parser) -> Option<Holding> {
    let comparison = p.table(&[("more", Comparison::Greater), ("less|fewer", Comparison::Less)])?;
    Some(Holding::Than(comparison, stock(p)?, than(p)?))
}

/// `10 or less life`, `two or more opponents`, `a creature card in your graveyard`
fn so_much(p: &mut Parser) -> Option<Holding> {
    let is_exact = p.at("exactly");
    let count = how_many(p)?;
    // In "exactly zero or seven", both are exact.
    let exact =
        |p: &mut Parser| crate::syntax::amount::number(p).filter(|_| is_exact).map(|it| (Comparison::Equal, it));
    if let Some(other) = p.after("or", how_many).or_else(|| p.after("or", exact)) {
        return Some(Holding::SoMuchOr(count, other, stock(p)?));
    }
    Some(if p.eat("life more than your starting life total") {
        Holding::AboveStartingLife(count)
    } else if let Some(stock) = stock(p) {
        Holding::SoMuch(count, stock)
    } else if p.eat("opponents") {
        Holding::Opponents(count)
    } else if let Some(kind) = p.attempt(term::counter) {
        Holding::Counters(count, kind)
    } else {
        let cards = description(p, false)?;
        if p.eat("in hand") { Holding::InHand(count, cards) } else { Holding::Cards(count, cards) }
    })
}

/// `life`, `cards in hand`
fn stock(p: &mut Parser) -> Option<Stock> {
    p.table(&[("life", Stock::Life), ("card|cards in hand", Stock::CardsInHand)])
}

#[cfg(test)]
examples!("player_condition.rs": had_in_hand, about_player, of_player, role, owns_and_controls, cast, than, controls, greatest,
    controlled, has, lead_in_cards, more_or_less, so_much, stock);
