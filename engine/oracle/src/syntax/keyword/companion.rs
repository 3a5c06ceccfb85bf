//! A companion's condition on the starting deck (CR 702.139a). It refers to nothing, so its tree is its meaning.

use rummage_model::{DeckCards, DeckCondition, DeckQuality};

use crate::syntax::amount::small_count;
use crate::syntax::prelude::*;
use crate::syntax::term;

/// `Each nonland card in your starting deck has a different name.`
/// `No card in your starting deck has more than one of the same mana symbol in its mana cost.`
/// `Your starting deck contains only cards with odd mana values and land cards.`
pub fn deck_condition(p: &mut Parser) -> Option<DeckCondition> {
    let condition = if p.eat("your starting deck contains") {
        contents(p)?
    } else if let Some(cards) = p.after("no", cards) {
        p.expect("has more than one of the same mana symbol in its mana cost")?;
        DeckCondition::Each(cards, DeckQuality::NoRepeatedManaSymbol)
    } else {
        DeckCondition::Each(p.after("each", cards)?, quality(p)?)
    };
    p.expect(".").map(|()| condition)
}

/// `at least twenty cards more than the minimum deck size`, `only cards with even mana values`
fn contents(p: &mut Parser) -> Option<DeckCondition> {
    if let Some(more) = p.after("at least", small_count) {
        return p.expect("cards more than the minimum deck size").map(|()| DeckCondition::Larger(more));
    }
    let quality = p.after("only cards with", mana_value)?;
    Some(DeckCondition::Each(if p.eat("and land cards") { DeckCards::Nonland } else { DeckCards::All }, quality))
}

/// `permanent card in your starting deck`
fn cards(p: &mut Parser) -> Option<DeckCards> {
    let cards = p.table(&[
        ("nonland", DeckCards::Nonland),
        ("permanent", DeckCards::Permanent),
        ("creature", DeckCards::Creature),
    ]);
    p.expect("card in your starting deck").map(|()| cards.unwrap_or(DeckCards::All))
}

/// `shares a card type`, `has mana value 2 or less`, `is a Cat, Elf, or Beast card`
fn quality(p: &mut Parser) -> Option<DeckQuality> {
    let subtypes = |p: &mut Parser| p.list("or", |p| Some(term::subtype(p)?.0)).filter(|_| p.eat("card"));
    p.table(&[
        ("has a different name", DeckQuality::DifferentName),
        ("shares a card type", DeckQuality::SharesCardType),
        ("has an activated ability", DeckQuality::ActivatedAbility),
    ])
    .or_else(|| p.after("has", mana_value))
    .or_else(|| p.after("is a|an", subtypes).map(DeckQuality::Subtypes))
}

/// `even mana values`, `mana value 3 or greater`
fn mana_value(p: &mut Parser) -> Option<DeckQuality> {
    if let Some(even) = p.table(&[("an? even mana value|values", true), ("an? odd mana value|values", false)]) {
        return Some(DeckQuality::EvenManaValue(even));
    }
    let bound = p.after("mana value", small_count)?;
    p.table(&[("or greater", DeckQuality::ManaValueAtLeast(bound)), ("or less", DeckQuality::ManaValueAtMost(bound))])
}

#[cfg(test)]
examples!("companion.rs": deck_condition, contents, cards, quality, mana_value);
