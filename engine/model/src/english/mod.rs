//! Prints the model as English.

use crate::{Ability, Body, Choice, Clause, Cost, Effect, Face};

/// The abilities of a face, a line each.
pub fn face(_face: &Face) -> String {
    String::new()
}

/// One ability of this face, or granted to it.
pub fn ability(_ability: &Ability, _of: &Face) -> String {
    String::new()
}

/// What a spell or ability of this face does.
pub fn body(_body: &Body, _of: &Face) -> String {
    String::new()
}

/// One mode, or all that a plain spell or ability does.
pub fn clause(_clause: &Clause, _of: &Face) -> String {
    String::new()
}

/// An instruction out of its context, in the imperative and with no full stop, for a prompt: "draw a card".
pub fn instruction(_effect: &Effect, _of: &Face) -> String {
    String::new()
}

/// A cost as it stands before a colon: "{2}, {T}, Sacrifice a creature".
pub fn cost(_cost: &[Cost], _of: &Face) -> String {
    String::new()
}

/// What is to be chosen, for a prompt: "up to two basic land cards"; as a target, "target creature you control".
pub fn choice(_choice: &Choice, _as_target: bool, _of: &Face) -> String {
    String::new()
}
