//! Prints the model as English, in the templates of real cards.
//!
//! The text comes from the model alone and says all that the model does, so it should compile back to that model
//! (`cards audit`). A [`Printer`] remembers what its text has mentioned, to choose between "target
//! creature", "that creature" and "it". So words must be produced in the order in which they are read.

mod ability;
mod activation;
mod amount;
mod casting;
mod change;
mod companion;
mod condition;
mod cost;
mod counters;
mod damage;
mod delayed;
mod effect;
mod event_phrase;
mod filter;
mod flow;
mod group;
mod history;
mod idiom;
mod keyword;
mod mana;
mod movement;
mod naming;
mod planar_deck;
pub mod prompt;
mod reference;
mod replacement;
mod restriction;
mod result;
mod rule;
mod stack;
mod sticker;
mod template;
mod token;
mod trigger;
mod words;

pub use self::sticker::{sticker, sticker_text};
pub(crate) use self::words::plural;
use crate::{Ability, Body, Clause, Cost, Effect, Face, Group};
use flow::Voice;
use reference::Printer;

/// The abilities of a face, a line each.
pub fn face(face: &Face) -> String {
    ability::lines(face).join("\n")
}

/// One ability of this face, or granted to it.
pub fn ability(ability: &Ability, of: &Face) -> String {
    Printer::new(of).ability(ability)
}

/// The same, with what each pronoun means in brackets after it.
pub fn spelled_out(ability: &Ability, of: &Face) -> String {
    Printer { spells_out: true, ..Printer::new(of) }.ability(ability)
}

/// What a spell or ability of this face does.
pub fn body(body: &Body, of: &Face) -> String {
    let mut printer = Printer::around(of, |clause| body.clauses().iter().any(|own| **own == *clause));
    words::sentence(&printer.body(body))
}

/// One mode, or all that a plain spell or ability does.
pub fn clause(clause: &Clause, of: &Face) -> String {
    words::sentence(&Printer::around(of, |other| other == clause).clause(clause))
}

/// An instruction out of its context, in the imperative and with no full stop, for a prompt: "draw a card".
pub fn instruction(effect: &Effect, of: &Face) -> String {
    let mut printer = Printer::around(of, |clause| clause.effect.any(&|part| part == effect));
    printer.voice = Voice::Continuing(Group::You, true);
    printer.tightly(effect)
}

/// A cost as it stands before a colon: "{2}, {T}, Sacrifice a creature".
pub fn cost(cost: &[Cost], of: &Face) -> String {
    Printer::new(of).cost(cost)
}
