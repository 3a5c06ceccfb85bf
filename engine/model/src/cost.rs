//! Costs (CR 118).

use serde::{Deserialize, Serialize};

use crate::{Amount, CounterKind, Destination, ManaCost, Selection};

/// One part of a cost; a whole cost is a list of them. In a selection the payer is [`crate::Group::Actor`], and only
/// what they may use counts: permanents they control to sacrifice or tap, cards in their hand to discard.
/// If an amount or a count is [`Amount::X`], the payer chooses X.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cost {
    Mana(ManaCost),
    /// "{1} for each card in your hand", "{X}, where X is its power"
    GenericMana(Amount),
    /// {T}
    Tap,
    /// {Q}
    Untap,
    Life(Amount),
    Energy(Amount),
    /// Makes the ability a loyalty ability (CR 606). "+1" and "0".
    AddLoyalty(Amount),
    /// "−3", "−X"
    RemoveLoyalty(Amount),
    Sacrifice(Selection),
    Discard(Selection),
    /// "Exile a creature card from your graveyard", "Return a land you control to its owner's hand"
    Move(Selection, Destination),
    /// "Tap an untapped creature you control"
    TapUntapped(Selection),
    Reveal(Selection),
    Mill(Amount),
    RemoveCounters(CounterKind, Amount, Selection),
    PutCounters(CounterKind, Amount, Selection),
    /// "sacrifice a creature or pay {3}"
    OneOf(Vec<Vec<Cost>>),
}
