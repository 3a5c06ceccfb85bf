//! Costs. Their verbs are taken in any form: "Sacrifice", "unless that player sacrifices", "by sacrificing".

use crate::syntax::amount::{ForEach, article_or_number, digits, for_each, half};
use crate::syntax::mana;
use crate::syntax::movement::{self, Destination, HandCards, Movable};
use crate::syntax::phrase::at_random;
use crate::syntax::prelude::*;
use crate::syntax::reference::{ObjectPossessive, object_possessive};
use crate::syntax::term::{self, TypeNoun};

/// All of these are paid.
#[derive(Clone, Debug)]
pub struct Cost(pub Vec<Options>);

/// One of these is paid.
pub type Options = Vec<Node<Part>>;

#[derive(Clone, Debug)]
pub enum Part {
    /// {T}
    Tap,
    /// {Q}
    Untap,
    Mana(ManaCost, ForEach),
    /// "pay eight {C}"
    Colorless(i32),
    TwiceX,
    ManaCostOf(ObjectPossessive),
    Energy(Amount),
    Life(Amount),
    Sacrifice(NounPhrase, Picking),
    Discard(HandCards, Picking),
    Exile(Movable, Picking),
    ReturnToHand(Movable, Picking),
    Reveal(Movable, Picking),
    Put(Movable, Picking, Destination),
    TapUntapped(NounPhrase, Picking),
    Mill(Amount),
    /// "remove two counters from a creature you control"
    RemoveAnyCounters(Amount, NounPhrase),
    RemoveCounters(Counters, NounPhrase),
    RemoveAmong(CounterCount, Option<CounterKind>, NounPhrase),
    /// "Remove all charge counters from this artifact", where the line goes on to count them.
    RemoveAllCounted(CounterKind, This),
    UntapTapped(NounPhrase),
    PutCounters(Counters, NounPhrase),
    Waterbend(Amount),
    Behold(TypeNoun),
    /// "behold a Gamma creature"
    BeholdBoth([TypeNoun; 2]),
    BeholdAndExile(TypeNoun),
    Exert(This),
    Unattach(This),
    /// "Reveal the player you chose"
    RevealChoice,
    Forage,
    Blight(i32),
    BlightX,
    /// "behold three Elementals"
    BeholdSeveral(i32, TypeNoun),
    /// "get five poison counters"
    GetCounters(Amount, CounterKind),
    /// "choose a creature type"
    Choose(crate::syntax::choosing::Choose),
    /// "unattach an Equipment from this creature"
    UnattachFrom(NounPhrase, This),
    /// "have each other player gain 6 life"
    HaveGainLife(NounPhrase, Amount),
    /// "have an opponent create a token"
    HaveCreate(NounPhrase, crate::syntax::token::Create),
    /// "collect evidence X, where X is..."
    CollectEvidenceOf(Amount),
    /// "[Exile this card] and two other cards from your graveyard": the zone is said of both.
    ExileBesideThis(Movable, Picking),
    /// ". This cost is reduced by {2} for each ..."
    Less(ManaCost, ForEach),
    CollectEvidence(i32),
    /// A keyword action that the rulebook lacks.
    New(crate::syntax::new_words::NewWord),
}

/// What follows the objects that a cost uses.
#[derive(Clone, Copy, Debug)]
pub struct Picking {
    pub at_random: bool,
    /// Whether the line goes on to say "that many".
    pub is_counted: bool,
}

#[derive(Clone, Debug)]
pub struct Counters {
    pub count: CounterCount,
    pub kind: CounterKind,
}

#[derive(Clone, Debug)]
pub enum CounterCount {
    All,
    AnyNumber,
    OneOrMore,
    Exactly(Amount),
}

/// CR 606.4
#[derive(Clone, Copy, Debug)]
pub enum Loyalty {
    Add(i32),
    Remove(i32),
    RemoveX,
}

/// `{2}, {T}, Sacrifice a creature`, `pay {W} and tap two untapped creatures`, `discard a card or pay {3}`,
/// `pay {2} [, draw a card]`
pub fn cost(p: &mut Parser) -> Option<Cost> {
    // After a comma, a part of the same cost begins with a symbol or a capital.
    let is_capital = |p: &Parser| {
        p.rest().first().is_some_and(|word| word.cased.starts_with(|first: char| first == '{' || first.is_uppercase()))
    };
    let mut parts = vec![options(p)?];
    while let Some(next) = p
        .after(", and?", |p| require(is_capital(p)).and_then(|()| options(p)))
        .or_else(|| p.after("and", options))
        .or_else(|| p.after("plus an additional", options))
        .or_else(|| p.attempt(|p| also_sacrificed(p, parts.last()?)))
        .or_else(|| p.attempt(|p| also_moved(p, parts.last()?)))
    {
        parts.push(next);
    }
    // "{3}, {T} or {U}, {T}" is two whole costs that end alike, and not three parts.
    if let [first, middle, last] = &mut parts[..]
        && let ([_], [tap, _], [again]) = (&first[..], &middle[..], &last[..])
        && matches!((&**tap, &**again), (Part::Tap, Part::Tap))
    {
        first.extend(middle.pop());
        parts.remove(1);
    }
    parts.extend(p.node(reduction).map(|less| vec![less]));
    Some(Cost(parts))
}

/// `. This cost is reduced by {2} for each basic land type among lands you control`
fn reduction(p: &mut Parser) -> Option<Part> {
    Some(Part::Less(p.after(". this cost is reduced by", mana::mana_cost)?, for_each(p)))
}

/// What follows the first thing that is exiled or discarded.
///
/// `and another card [rather than pay this spell's mana cost]`
fn also_moved(p: &mut Parser, before: &Options) -> Option<Options> {
    let ([only], is_after_this) = (&before[..], p.follows("card")) else { return None };
    require((p.ahead(":") || p.ahead("rather than pay")) && p.eat("and"))?;
    let part = p.node(|p| match **only {
        Part::Discard(..) => Some(Part::Discard(movement::hand_cards(p)?, picking(p, false))),
        Part::Exile(..) if is_after_this => moved(p).map(|(what, picking)| Part::ExileBesideThis(what, picking)),
        Part::Exile(..) => moved(p).map(|(what, picking)| Part::Exile(what, picking)),
        _ => None,
    });
    Some(vec![part?])
}

/// After an "and", these would be instructions of their own.
///
/// `Get five poison counters`, `choose a creature type`, `Unattach an Equipment from this creature`,
/// `have each other player gain 6 life`, `Behold three Elementals`
fn instruction(p: &mut Parser) -> Option<Part> {
    use crate::syntax::choosing::{What, choose};
    require(!p.follows("and|or"))?;
    first!(
        p,
        |p| Some(Part::GetCounters(p.after("get|gets", article_or_number)?, term::counter(p)?)),
        |p| p.after("choose", choose).filter(|it| matches!(**it, What::Naming(_))).map(Part::Choose),
        |p| Some(Part::UnattachFrom(p.after("unattach", |p| matched(p, Sort::PERMANENT))?, p.after("from", this)?)),
        |p| {
            let who = p.after("have", |p| phrase(p, Sort::PLAYER)).filter(|_| p.eat("gain"))?;
            Some(Part::HaveGainLife(who, quantity(p, "life")?))
        },
        |p| {
            let who = require(p.follows("—")).and_then(|()| phrase(p, Sort::PLAYER)).filter(|_| p.eat("gains"))?;
            Some(Part::HaveGainLife(who, quantity(p, "life")?))
        },
        |p| {
            let who = p.after("have", |p| matched(p, Sort::PLAYER)).filter(|who| who.is_choice())?;
            Some(Part::HaveCreate(who, p.after("create", crate::syntax::token::create)?))
        },
        |p| Some(Part::BeholdSeveral(p.after("behold", count_word)?, term::type_noun(p)?.0)),
    )
}

/// What follows the first thing in "Sacrifice a red creature, a green creature, and this artifact:".
///
/// `, and this artifact [:]`
fn also_sacrificed(p: &mut Parser, before: &Options) -> Option<Options> {
    require(matches!(&before[..], [only] if matches!(**only, Part::Sacrifice(..))) && p.ahead(":"))?;
    require(p.eat(", and?") || p.eat("and"))?;
    Some(vec![p.node(|p| Some(Part::Sacrifice(phrase(p, Sort::PERMANENT)?, picking(p, false))))?])
}

/// `sacrifice a creature or pay {2}`
pub fn options(p: &mut Parser) -> Option<Options> {
    p.list("or", |p| node!(p, payment, with_objects, counters, keyword_action, instruction))
}

/// `{T}`, `{2}{G}`, `pay 3 life`, `pay {E}{E}`, `pay {1} for each card in your hand`, `pay its mana cost`
fn payment(p: &mut Parser) -> Option<Part> {
    if let Some(symbol) = p.table(&[("{t}", Part::Tap), ("{q}", Part::Untap)]) {
        return Some(symbol);
    }
    let pays = p.eat("pay|pays|paying");
    first!(
        p,
        |p| count_word(p).filter(|_| pays && p.eat("{c}")).map(Part::Colorless),
        |p| p.expect("twice {x}").map(|()| Part::TwiceX),
        |p| mana::energy(p).map(Part::Energy),
        |p| Some(Part::Mana(mana::mana_cost(p)?, for_each(p))),
        |p| require(pays).and_then(|()| object_possessive(p)).filter(|_| p.eat("mana cost")).map(Part::ManaCostOf),
        |p| {
            // "pay {1} and 3 life"
            require(pays || p.sees(|p| count_word(p).filter(|_| p.eat("life"))))?;
            quantity(p, "life").or_else(|| half(p)).map(Part::Life)
        }
    )
}

/// `Sacrifice a creature`, `Discard a card at random`, `Exile this card from your graveyard`,
/// `Return a land you control to its owner's hand`, `Tap two untapped Elves you control`, `Mill two cards`
fn with_objects(p: &mut Parser) -> Option<Part> {
    require(!p.at("reveal the creature type"))?;
    if let Some(what) = p.after("sacrifice|sacrifices|sacrificing", |p| phrases(p, Sort::PERMANENT, "or")) {
        let is_random = at_random(p, &what);
        Some(Part::Sacrifice(what, picking(p, is_random)))
    } else if let Some(what) = p.after("tap|taps|tapping", |p| phrase(p, Sort::PERMANENT)) {
        let is_random = at_random(p, &what);
        Some(Part::TapUntapped(what, picking(p, is_random)))
    } else if let Some(what) =
        p.after("untap", |p| phrase(p, Sort::PERMANENT).filter(|it| it.is_choice() && p.at(":|,")))
    {
        Some(Part::UntapTapped(what))
    } else if let Some(cards) = p.after("discard|discards|discarding", movement::hand_cards) {
        let is_random = cards.at_random(p);
        Some(Part::Discard(cards, picking(p, is_random)))
    } else if let Some((what, picking)) = p.after("exile|exiles|exiling", moved) {
        Some(Part::Exile(what, picking))
    } else if let Some((what, picking)) = p.after("return|returns|returning", moved) {
        require(p.eat("to its|their owner|owners 's hand|hands") || p.eat("to your hand"))?;
        Some(Part::ReturnToHand(what, picking))
    } else if let Some((what, picking)) = p.after("reveal|reveals|revealing", moved) {
        Some(Part::Reveal(what, picking))
    } else if let Some((what, picking)) = p.after("put|puts", moved) {
        Some(Part::Put(what, picking, movement::destination(p).filter(|to| !to.is_battlefield())?))
    } else {
        p.after("mill|mills", |p| quantity(p, "card|cards")).map(Part::Mill)
    }
}

/// `two cards from your graveyard`
fn moved(p: &mut Parser) -> Option<(Movable, Picking)> {
    let what = movement::movable(p)?;
    let is_random = what.at_random(p);
    Some((what, picking(p, is_random)))
}

/// `of their choice`
fn picking(p: &mut Parser, at_random: bool) -> Picking {
    p.eat("of their choice");
    Picking { at_random, is_counted: p.comes("that many|much") }
}

/// `Remove a +1/+1 counter from this creature`, `Put a -1/-1 counter on a creature you control`,
/// `Remove two counters from this artifact`, `Remove all charge counters from this artifact`
fn counters(p: &mut Parser) -> Option<Part> {
    let sort = if p.ahead("suspended") { Sort::MOVABLE } else { Sort::PERMANENT };
    let holder = |p: &mut Parser| phrase(p, sort);
    if p.eat("put|puts") {
        return Some(Part::PutCounters(of_a_kind(p)?, p.after("on", holder)?));
    }
    p.expect("remove|removes|removing")?;
    if let Some(part) = first!(p, among, all_counted) {
        return Some(part);
    }
    if let Some(count) = p.attempt(|p| article_or_number(p).filter(|_| p.eat("counter|counters from"))) {
        return Some(Part::RemoveAnyCounters(count, holder(p)?));
    }
    Some(Part::RemoveCounters(of_a_kind(p)?, p.after("from", holder)?))
}

/// After "remove".
/// `three counters from among creatures you control`, `one or more +1/+1 counters from among artifacts you control`
fn among(p: &mut Parser) -> Option<Part> {
    let open = p.table(&[("any number of", CounterCount::AnyNumber), ("one or more", CounterCount::OneOrMore)]);
    let count = open.or_else(|| number(p).map(CounterCount::Exactly))?;
    Some(Part::RemoveAmong(count, term::any_counter(p)?, p.after("from among", |p| listed(p, Sort::PERMANENT))?))
}

/// After "remove".
/// `all charge counters from this artifact [: Draw that many cards.]`
fn all_counted(p: &mut Parser) -> Option<Part> {
    require(p.comes("removed this way") || p.comes("that many|much"))?;
    Some(Part::RemoveAllCounted(p.after("all", term::counter)?, p.after("from", this)?))
}

/// `two +1/+1 counters`, `any number of charge counters`, `all charge counters [from this artifact]`
fn of_a_kind(p: &mut Parser) -> Option<Counters> {
    let count = p
        .table(&[
            ("all", CounterCount::All),
            ("any number of", CounterCount::AnyNumber),
            ("one or more", CounterCount::OneOrMore),
        ])
        .or_else(|| article_or_number(p).map(CounterCount::Exactly))?;
    let kind = term::counter(p)?;
    if matches!(count, CounterCount::All) {
        // What was removed could not be counted afterwards.
        require(p.at("from this") && !p.comes("removed this way") && !p.comes("that many|much"))?;
    }
    Some(Counters { count, kind })
}

/// `Collect evidence 6`, `Forage`, `Blight 1`, `Exert this land`, `Waterbend {3}`, `Behold a Dragon`,
/// `Unattach this Equipment`
fn keyword_action(p: &mut Parser) -> Option<Part> {
    p.table(&[
        ("forage|foraging", Part::Forage),
        ("blight x", Part::BlightX),
        ("reveal the player|number|color you chose", Part::RevealChoice),
        ("reveal the creature type you chose", Part::RevealChoice),
    ])
    .or_else(|| p.after("blight", count_word).map(Part::Blight))
    .or_else(|| p.after("collect evidence", count_word).map(Part::CollectEvidence))
    .or_else(|| p.after("collect evidence x , where x is", amount).map(Part::CollectEvidenceOf))
    .or_else(|| p.after("waterbend", mana::generic).map(Part::Waterbend))
    .or_else(|| {
        let (noun, _) = p.after("behold a|an", term::type_noun)?;
        if let Some((second, _)) = p.attempt(term::type_noun) {
            return Some(Part::BeholdBoth([noun, second]));
        }
        Some(if p.eat("and exile it") { Part::BeholdAndExile(noun) } else { Part::Behold(noun) })
    })
    .or_else(|| p.attempt(crate::syntax::new_words::cost).map(Part::New))
    .or_else(|| p.after("exert", this).map(Part::Exert))
    .or_else(|| p.after("unattach", this).map(Part::Unattach))
}

/// `+1`, `−3`, `−X`, `0`
pub fn loyalty(p: &mut Parser) -> Option<Loyalty> {
    p.word(|word| match word.lower.split_at_checked(1)? {
        ("0", "") => Some(Loyalty::Add(0)),
        ("-", "x") => Some(Loyalty::RemoveX),
        ("+", count) => digits(count).map(Loyalty::Add),
        ("-", count) => digits(count).map(Loyalty::Remove),
        _ => None,
    })
}

#[cfg(test)]
examples!("payment.rs": reduction, instruction,
    also_moved = |p| {
        let first = p.within(crate::syntax::words::split("discard a card"), options)?;
        also_moved(p, &first)
    }, cost, options, payment, with_objects, moved, picking = |p| Some(picking(p, false)), counters,
    of_a_kind, keyword_action, loyalty, among, all_counted,
    also_sacrificed = |p| {
        let first = p.within(crate::syntax::words::split("sacrifice a creature"), options)?;
        also_sacrificed(p, &first)
    },
);
