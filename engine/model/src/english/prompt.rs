//! Fragments for what a player is asked or told. The card goes by its name, and "you" is that player.

use super::flow::Voice;
use super::group::{Determiner, Place};
use super::reference::Printer;
use super::words;
use crate::{Choice, Condition, Cost, Effect, Face, Group};

fn printer(of: &Face) -> Printer<'_> {
    let printer = Printer::new(of);
    if of.name.is_empty() { printer } else { Printer { this: of.name.to_string(), ..printer } }
}

/// What follows "you may": "draw a card", "have Ana draw a card".
pub fn offer(effect: &Effect, of: &Face) -> String {
    let text = Printer { voice: Voice::Infinitive(Group::You), ..printer(of) }.tightly(effect);
    // Casting and paying are always optional, and say so themselves.
    ["you may ", "may "].iter().find_map(|lead| text.strip_prefix(lead)).unwrap_or(&text).to_owned()
}

/// What will happen, with no full stop: "you lose 2 life", "Ana draws a card".
pub fn outcome(effect: &Effect, of: &Face) -> String {
    printer(of).tightly(effect)
}

/// A cost as what a player does: "pay {2} and sacrifice a creature".
pub fn payment(cost: &[Cost], of: &Face) -> String {
    printer(of).payment(cost, "and", str::to_owned)
}

/// What is to be chosen: "up to two basic land cards"; as a target, "target creature you control".
pub fn choice(choice: &Choice, as_target: bool, of: &Face) -> String {
    // A prompt shows the cards, so only a target needs to say where they are.
    let place = if as_target { Place::In } else { Place::Unsaid };
    Printer { place, ..printer(of) }.choice(choice, as_target).text
}

/// Any one of a group: "a creature you control", "a land card in your graveyard".
pub fn member(group: &Group, of: &Face) -> String {
    let place = if matches!(group, Group::Objects(_)) { Place::Unsaid } else { Place::In };
    Printer { place, ..printer(of) }.some(group, Determiner::A).text
}

/// What follows "only": "if you control a Swamp", "during your upkeep".
pub fn proviso(condition: &Condition, of: &Face) -> String {
    printer(of).provided("if", condition)
}

/// "three"
pub fn number(number: usize) -> String {
    i32::try_from(number).map_or_else(|_| number.to_string(), words::number)
}

/// "third"
pub fn ordinal(place: u8) -> String {
    words::ordinal(place)
}

/// "a, b, and c"
pub fn list(items: Vec<String>) -> String {
    words::list(items, "and")
}
