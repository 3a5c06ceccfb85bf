//! What a companion requires of the starting deck (CR 702.139a).

use serde::{Deserialize, Serialize};

use crate::Subtype;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum DeckCondition {
    /// At least so many cards more than the minimum deck size.
    Larger(u8),
    Each(DeckCards, DeckQuality),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum DeckCards {
    All,
    Nonland,
    Permanent,
    Creature,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum DeckQuality {
    /// Or else odd.
    EvenManaValue(bool),
    ManaValueAtLeast(u8),
    ManaValueAtMost(u8),
    /// Any of these.
    Subtypes(Vec<Subtype>),
    DifferentName,
    /// One type for all of them.
    SharesCardType,
    ActivatedAbility,
    NoRepeatedManaSymbol,
}
