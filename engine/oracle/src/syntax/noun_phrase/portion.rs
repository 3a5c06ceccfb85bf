//! Noun phrases for a part of a zone or of a group: "the top three cards of your library", "one of them".

use super::phrase::{Count, Determiner, Form, Part, count};
use super::{noun, reference};
use crate::syntax::amount::{Rounding, rounded, small_count};
use crate::syntax::prelude::*;

/// `the top three cards of your library`, `the top half of their library, rounded up`
pub fn library_top(p: &mut Parser) -> Option<Form> {
    if let Some(top) = p.attempt(unusual_top) {
        return Some(top);
    }
    if let Some(owner) = p.after("the top half of", |p| possessive(p).filter(|_| p.eat("library"))) {
        return Some(Form::TopHalf(owner, rounded(p)?));
    }
    if let Some(owner) = p.after("cards from the top of", |p| possessive(p).filter(|_| p.eat("library equal to"))) {
        return Some(Form::Top { count: amount(p)?, owner, of_one: true });
    }
    let count = first!(
        p,
        |p| p.expect("the top card of").map(|()| Amount::ONE),
        |p| p.after("the top", number).filter(|_| p.eat("cards of")),
        |p| quantity(p, "card|cards").filter(|_| p.eat("from the top of")),
    )?;
    let of_one = p.sees(possessive);
    let owner = reference::any_possessive(p).filter(|_| p.eat("library"))?;
    Some(Form::Top { count, owner, of_one })
}

/// `cards from the top of your library equal to its power`, `the top two cards of that library`
fn unusual_top(p: &mut Parser) -> Option<Form> {
    use reference::Owner;
    if let Some(owner) = p.after("a? number? of? cards from the top of", possessive) {
        return Some(Form::Top { count: p.after("library equal to", amount)?, owner, of_one: true });
    }
    p.expect("the top")?;
    let count = if p.eat("card") { Amount::ONE } else { number(p).filter(|_| p.eat("cards"))? };
    // The library is the one that has been spoken of.
    let is_yours = p.has_read("your library");
    require(if is_yours { p.at_stop() && p.has_read("shuffle your library") } else { p.eat("of that library") })?;
    Some(Form::Top { count, owner: p.node(|_| Some(if is_yours { Owner::Your } else { Owner::Their }))?, of_one: true })
}

/// `the creature with the least toughness. If two or more creatures are tied for least toughness, you choose one of them`
pub fn one_of_the_tied(p: &mut Parser) -> Option<Form> {
    require(p.at("the") && p.ahead("with the least|lowest|greatest|highest"))?;
    let things = p.after("the", |p| noun::description(p, false)).filter(|things| !things.is_plural())?;
    p.expect(". if two or more creatures|permanents are tied for")?;
    let extreme =
        p.rest().iter().take_while(|word| word.lower != ",").map(|word| word.lower.clone()).collect::<Vec<_>>();
    require(p.has_read(&extreme.join(" ")))?;
    p.skip(extreme.len());
    p.expect(", you choose one of them")?;
    Some(Form::Described { determiner: Determiner::Some(Count::ONE), another: false, things })
}

/// `the top creature card of your graveyard`, `the top three black cards of your graveyard`
pub fn graveyard_top(p: &mut Parser) -> Option<Form> {
    if let Some(owner) = p.after("the bottom card of", |p| possessive(p).filter(|_| p.eat("graveyard"))) {
        return Some(Form::BottomOfGraveyard(owner));
    }
    if let Some(owner) = p.after("the bottom card of", |p| possessive(p).filter(|_| p.eat("library"))) {
        return Some(Form::BottomOfLibrary(owner));
    }
    p.expect("the top")?;
    let count = p.attempt(small_count).unwrap_or(1);
    let cards = noun::plain_description(p, false).filter(|it| it.sort() == Sort::CARD && it.modifiers.is_empty())?;
    Some(Form::TopOfGraveyard(count, cards, p.after("of", possessive).filter(|_| p.eat("graveyard"))?))
}

/// `half the creatures they control of their choice, rounded down`
pub fn half(p: &mut Parser) -> Option<Form> {
    let things =
        p.after("half the", |p| noun::description(p, false)).filter(|it| it.is_plural() && !it.has_restriction())?;
    p.eat("of their choice");
    // In "return half of them to their owner's hand, rounded up" the verb takes these words.
    let late = [(", rounded up", Rounding::Up), (", rounded down", Rounding::Down)];
    let late = late.into_iter().find(|(words, _)| p.at("to|into|onto") && p.ahead(words));
    Some(Form::Half(things, rounded(p).or(late.map(|(_, rounding)| rounding))?))
}

/// `one of them`, `up to two of those cards`, `each of those creatures you control`, `two [into your hand]`
pub fn part(p: &mut Parser) -> Option<Form> {
    // "Any of them that are Walls" is all of those.
    let is_any = p.at("any of") && p.eat("any");
    let determiner = if is_any || p.eat("each|all") { Determiner::Each } else { Determiner::Some(count(p)?) };
    let is_count = matches!(determiner, Determiner::Some(_));
    let of = if is_count && (p.at("onto|into|on") || p.at("face down") || p.at_stop()) {
        None
    } else {
        require(p.eat("of") || matches!(determiner, Determiner::Some(Count::AnyNumber)))?;
        Some(reference::reference(p, Sort::OBJECT).filter(|pool| pool.is_plural())?)
    };
    let you_control = p.table(&[("you control", true), ("you don't control", false)]);
    // "With a time counter on it" says how it is exiled.
    let with = if p.ahead("counter|counters on it|them") {
        None
    } else {
        p.ambiguous(|p| p.after("with", super::having::with))
    };
    let is_narrowed = p.at("that are|didn't");
    let that = if is_narrowed { p.ambiguous(|p| super::filter::of_object(p, Sort::OBJECT)) } else { None };
    let unplayed = p.eat("you didn't play");
    require(!is_any || that.is_some() || unplayed)?;
    let from_your_graveyard = p.eat("from your graveyard");
    Some(Form::Part(Part { determiner, of, you_control, with, from_your_graveyard, that, unplayed }))
}

#[cfg(test)]
examples!("portion.rs": library_top, unusual_top, one_of_the_tied, graveyard_top, half, part);
