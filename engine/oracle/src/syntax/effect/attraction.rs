//! The words for Attractions (CR 701.51, 701.52, 717).

use rummage_model::{CLAIM_PRIZE, OPEN, VISIT};

use crate::syntax::amount::small_count;
use crate::syntax::event::object_of;
use crate::syntax::instead::{Untargeted, untargeted};
use crate::syntax::prelude::*;

#[derive(Clone, Debug)]
pub enum AttractionVerb {
    Open(Amount),
    RollToVisit,
    /// With what follows "Prize —" (CR 702.159b).
    ClaimPrize(Untargeted),
}

/// After "open", "roll" or "claim", here the first.
/// `an Attraction`, `two Attractions`
pub fn verb(p: &mut Parser, stem: &str) -> Option<AttractionVerb> {
    match stem {
        "open" => quantity(p, "attraction|attractions").map(AttractionVerb::Open),
        "roll" => p.expect("to visit your attractions").map(|()| AttractionVerb::RollToVisit),
        // The prize is all the rest of the ability.
        "claim" => {
            p.after("the prize! • prize —", untargeted).filter(|_| p.rest().len() < 2).map(AttractionVerb::ClaimPrize)
        }
        _ => None,
    }
}

/// What a player does in an event, and to which Attraction.
/// `open an Attraction`, `visited an Attraction`, `claim the prize of an Attraction`
pub fn event(p: &mut Parser) -> Option<(Word, NounPhrase)> {
    let action = p.table(&[
        ("open|opens|opened", OPEN),
        ("visit|visits|visited", VISIT),
        ("claim|claims the prize of", CLAIM_PRIZE),
    ])?;
    Some((action.into(), object_of(p, Sort::PERMANENT)?))
}

/// `Lights: 2, 6`
pub fn lights(p: &mut Parser) -> Option<Vec<u8>> {
    let mut numbers = vec![p.after("lights :", small_count)?];
    numbers.extend(std::iter::from_fn(|| p.after(",", small_count)));
    Some(numbers)
}

#[cfg(test)]
examples!("attraction.rs": verb = |p| verb(p, "open"), event, lights);
