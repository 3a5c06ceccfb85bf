//! Verbs that move cards, or look through them.

use rummage_model::LibraryPlace;

use crate::syntax::amount::{self as amounts, Rounding};
use crate::syntax::change::{self, Being};
use crate::syntax::coordination::coordinated;
pub use crate::syntax::destination::{Destination, WithCounters, destination, with_counters};
use crate::syntax::destination::{Person, owners, person};
pub use crate::syntax::movable::{HandCards, Movable, hand_cards, movable};
use crate::syntax::movable::{TopUntil, top_until};
use crate::syntax::phrase::Ending;
use crate::syntax::prelude::*;
use crate::syntax::search::{self, Search};
use crate::syntax::verb::{Object, whole};

pub type Movement = Node<Move>;

#[derive(Clone, Debug)]
pub enum Move {
    Put(PutSomewhere),
    /// "return to the battlefield all creature cards in your graveyard"
    ReturnTo(Destination, Movable, Arrival),
    Exile(Movable, Node<Exile>),
    ExileFromTop(TopUntil),
    Sacrifice(Object),
    Discard(HandCards, Ending),
    /// "a land of an opponent's choice", which is sacrificed, or with `true` discarded.
    GiveUpChosen(bool, NounPhrase, Possessive),
    Mill(Amount),
    MillHalf(Rounding),
    Reveal(Movable, Ending),
    RevealFromTop(TopUntil),
    LookAt(Movable, Ending),
    Search(Search),
    ShuffleIn(Movable, Arrival),
    Shuffle(Option<Person>),
    /// "shuffle that pile"
    ShufflePile,
}

/// How something is exiled.
#[derive(Clone, Debug)]
pub enum Exile {
    UntilThisLeaves(This, Ending),
    UntilLeaves(NounPhrase, Ending),
    UntilOpponentIsMonarch(Ending),
    Plain { face_down: bool, counters: Option<WithCounters>, arrival: Arrival },
}

#[derive(Clone, Debug)]
pub struct PutSomewhere {
    pub what: Movable,
    pub at_random: bool,
    pub to: Somewhere,
}

#[derive(Clone, Debug)]
pub enum Somewhere {
    /// This place in a library, or else its bottom.
    OrBottom(LibraryPlace),
    Either(Destination, Destination),
    At(Destination, Arrival),
}

/// What is said of a card after where it goes.
#[derive(Clone, Debug)]
pub struct Arrival {
    pub becomes: Option<Node<Becomes>>,
    /// ". If ..., that creature enters with ..."
    pub counters_if: Option<(Condition, WithCounters)>,
    pub this_way: Option<Node<crate::syntax::entering::ThisWay>>,
    /// Whether a "that player" follows.
    pub player_follows: bool,
    /// Whether a "then those players" follows.
    pub players_follow: bool,
    pub ending: Ending,
}

/// ". It's an enchantment"
#[derive(Clone, Debug)]
pub struct Becomes {
    pub what: Vec<Being>,
    pub loses_other_types: bool,
}

/// After one of these verbs, here "return".
/// `it to its owner's hand`, `to your hand all creature cards in your graveyard`
pub fn verb(p: &mut Parser, stem: &str) -> Option<Movement> {
    let put = |p: &mut Parser| put_somewhere(p).map(Move::Put);
    if matches!(stem, "sacrifice" | "discard")
        && let Some(chosen) = p.node(|p| chosen_by_another(p, stem == "discard"))
    {
        return Some(chosen);
    }
    match stem {
        "put" => p.node(put),
        "return" => node!(p, put, return_to),
        "exile" => node!(p, |p| top_until(p, "exile|exiles").map(Move::ExileFromTop), exile),
        "sacrifice" => node!(
            p,
            |p| coordinated(p, Sort::PERMANENT).map(|several| Move::Sacrifice(Object::ended(p, several))),
            |p| whole(p, Sort::PERMANENT).map(Move::Sacrifice)
        ),
        "discard" => p.node(discard),
        "mill" => p.node(mill),
        "reveal" => {
            node!(p, |p| top_until(p, "reveal|reveals").map(Move::RevealFromTop), |p| shown(p, Move::Reveal))
        }
        "look" => p.node(|p| p.after("at", |p| shown(p, Move::LookAt))),
        "search" => p.node(|p| search::search(p).map(Move::Search)),
        "shuffle" => node!(p, shuffle_in, shuffle),
        _ => None,
    }
}

/// `to the battlefield target creature card in your graveyard`
fn return_to(p: &mut Parser) -> Option<Move> {
    let (to, what) = (destination(p)?, movable(p)?);
    let arrival = arrival(p, &what, to.is_battlefield());
    Some(Move::ReturnTo(to, what, arrival))
}

/// `a land of an opponent's choice`
fn chosen_by_another(p: &mut Parser, is_discarded: bool) -> Option<Move> {
    require(p.ahead("'s choice") || p.scope.inflected && p.ahead("of your choice"))?;
    let length = p.rest().iter().position(|word| word.lower == "of")?;
    let what = p.within(p.rest()[..length].to_vec(), |p| phrase(p, Sort::MOVABLE)).filter(|it| it.is_choice())?;
    p.skip(length + 1);
    require(!p.at("their"))?;
    let chooser = crate::syntax::reference::any_possessive(p).filter(|_| p.eat("choice"))?;
    Some(Move::GiveUpChosen(is_discarded, what, chooser))
}

/// `two cards at random`
fn discard(p: &mut Parser) -> Option<Move> {
    let cards = hand_cards(p)?;
    let ending = cards.ending(p);
    Some(Move::Discard(cards, ending))
}

/// `three cards`, `half their library, rounded down`
fn mill(p: &mut Parser) -> Option<Move> {
    let half = p.after("half their|your library", amounts::rounded);
    half.map(Move::MillHalf).or_else(|| quantity(p, "card|cards").map(Move::Mill))
}

/// What is revealed or looked at.
/// `the top card of your library`, `a card at random`
fn shown(p: &mut Parser, verb: fn(Movable, Ending) -> Move) -> Option<Move> {
    let mut cards = movable(p)?;
    let ending = cards.ending(p);
    if ending.at_random {
        cards.read_further_modifiers(p);
    }
    Some(verb(cards, ending))
}

/// `target creature`, `target creature until this enchantment leaves the battlefield`
/// `it face down`, `it with three time counters on it`
fn exile(p: &mut Parser) -> Option<Move> {
    let what = movable(p)?;
    p.eat("again");
    let leaves = |p: &mut Parser| p.expect("leaves the battlefield").map(|()| what.ending(p));
    let how = node!(
        p,
        |p| Some(Exile::UntilThisLeaves(p.after("until", this)?, leaves(p)?)),
        |p| p.after("until an opponent becomes the monarch", |p| Some(Exile::UntilOpponentIsMonarch(what.ending(p)))),
        |p| Some(Exile::UntilLeaves(p.after("until", |p| phrase(p, Sort::PERMANENT))?, leaves(p)?)),
        |p| {
            let (face_down, counters) =
                (p.eat("face down") || p.eat("in a face-down pile"), p.after("with", with_counters));
            Some(Exile::Plain { face_down, counters, arrival: arrival(p, &what, false) })
        }
    )?;
    Some(Move::Exile(what, how))
}

/// After "put" or "return".
/// `target creature on top of its owner's library`, `it on the top or bottom of your library`
/// `that card onto the battlefield or into your hand`
pub fn put_somewhere(p: &mut Parser) -> Option<PutSomewhere> {
    let is_random = p.at("a random");
    let mut what = if is_random { crate::syntax::movable::random(p) } else { movable(p) }?;
    let at_random = is_random || what.noun_phrase().is_some_and(|it| it.is_choice()) && p.eat("at random");
    if let Some(place) = p.table(&[
        ("on your|their choice of the top or bottom of its|your|their owner? 's? library", LibraryPlace::Top),
        ("on the top or bottom of its|your|their owner? 's? library", LibraryPlace::Top),
        ("into their library second from the top or on the bottom", LibraryPlace::FromTop(2)),
    ]) {
        return Some(PutSomewhere { what, at_random, to: Somewhere::OrBottom(place) });
    }
    let first = destination(p)?;
    if first.is_battlefield() && p.at("from") {
        what.read_further_modifiers(p);
    }
    let or_graveyard = matches!(first, Destination::Hand) && p.eat("or graveyard");
    let to = match if or_graveyard { Some(Destination::Graveyard) } else { p.after("or", destination) } {
        Some(second) => Somewhere::Either(first, second),
        None => {
            let arrival = arrival(p, &what, first.is_battlefield());
            Somewhere::At(first, arrival)
        }
    };
    Some(PutSomewhere { what, at_random, to })
}

/// Here the examples begin with what is moved.
/// `it. It's an enchantment`, `it. If you control a Dragon, that creature enters with two +1/+1 counters on it`
fn arrival(p: &mut Parser, what: &Movable, enters: bool) -> Arrival {
    let (becomes, counters_if) = if enters { (p.node(becomes), p.attempt(counters_if)) } else { (None, None) };
    let this_way = if enters { p.node(crate::syntax::entering::this_way) } else { None };
    Arrival {
        becomes,
        counters_if,
        this_way,
        player_follows: p.comes("that player") || p.comes("their next"),
        players_follow: p.follows("libraries") && p.at(", then those players"),
        ending: what.ending(p),
    }
}

/// `. That creature is a black Zombie in addition to its other colors and types`
fn becomes(p: &mut Parser) -> Option<Becomes> {
    let subjects = [
        ". it's|he's|she's|they're",
        ". that|the creature|permanent is",
        ". each of them is",
        "and it's",
        ". they are",
    ];
    require(subjects.into_iter().any(|subject| p.eat(subject)) || p.eat(". each of those creatures is"))?;
    let mut what = vec![change::being(p)?];
    what.extend(p.after("and is", change::being));
    let loses_other_types = p.eat(",? and it loses all other card types");
    p.at_stop().then_some(Becomes { what, loses_other_types })
}

/// `. If you control a Dragon, that creature enters with two +1/+1 counters on it`
fn counters_if(p: &mut Parser) -> Option<(Condition, WithCounters)> {
    let condition = p.after(". if", condition)?;
    let counters = p.after(", that creature enters with", with_counters)?;
    p.at_stop().then_some((condition, counters))
}

/// `it into its owner's library`, `your graveyard into your library`
fn shuffle_in(p: &mut Parser) -> Option<Move> {
    let what = movable(p)?;
    p.after("into", owners).filter(|()| p.eat("library|libraries"))?;
    let arrival = arrival(p, &what, false);
    Some(Move::ShuffleIn(what, arrival))
}

/// `your library`, `[.]`
fn shuffle(p: &mut Parser) -> Option<Move> {
    if p.has_read("in a face-down pile") && p.eat("that pile") {
        return Some(Move::ShufflePile);
    }
    if p.has_read("have that player shuffle") && p.has_read("target player 's library") && p.eat("that library") {
        return Some(Move::Shuffle(None));
    }
    let library = if p.has_read("those players") { "library|libraries" } else { "library" };
    Some(Move::Shuffle(p.attempt(|p| person(p).filter(|_| p.eat(library)))))
}

#[cfg(test)]
examples!("movement.rs": verb = |p| verb(p, "return"), chosen_by_another = |p| chosen_by_another(p, false), return_to, discard, mill, shown = |p| shown(p, Move::Reveal),
    exile, put_somewhere, arrival = |p| movable(p).map(|what| arrival(p, &what, true)), becomes, counters_if,
    shuffle_in, shuffle);
