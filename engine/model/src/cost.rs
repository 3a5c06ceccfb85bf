//! Costs (CR 118).

use derive_generic_visitor::DriveMut;
use serde::{Deserialize, Serialize};

use crate::{Amount, CounterKind, Destination, Effect, Group, ManaCost, Selection};

/// One part of a cost; a whole cost is a list of them. In a selection the payer is [`crate::Group::Actor`], and only
/// what they may use counts: permanents they control to sacrifice or tap, cards in their hand to discard.
/// If an amount or a count is [`Amount::X`], the payer chooses X.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum Cost {
    Mana(ManaCost),
    /// "{1} for each card in your hand", "{X}, where X is its power"
    GenericMana(Amount),
    /// "equal to its mana cost". It can't be paid for an object that has none.
    ManaCostOf(Group),
    /// Generic mana that tapping artifacts and creatures can pay (CR 701.67).
    Waterbend(Amount),
    /// Reduces the total, so many times: "This ability costs {1} less to activate for each ...", emerge. The amount may
    /// refer to [`Group::Paid`] and to the targets.
    Less(ManaCost, Amount),
    /// "This effect reduces only the amount of green mana you pay."
    LessColored(ManaCost),
    /// "Spend only black mana on X."
    OnlyOnX(crate::ManaTypes),
    /// "pay its suspend cost": that of the spell's keyword. It can't be paid for one that has none.
    OfKeyword(crate::Word),
    /// "Remove three counters from among creatures you control", of one kind or of any.
    RemoveCountersAmong(Option<CounterKind>, Amount, Group),
    /// Offering, power-up.
    LessManaCostOf(Group),
    /// Cumulative upkeep, escalate, strive. The amount may refer to the modes and the targets.
    Times(Amount, Vec<Cost>),
    /// "X can't be 0."
    NonzeroX,
    /// "Spend only mana of the chosen color to activate this ability."
    OnlyChosenColor,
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
    /// An instruction, which can be paid if it can be done: "Exert this land", "choose an opponent", "Unattach this".
    Do(Box<Effect>),
    /// "sacrifice a creature or pay {3}"
    OneOf(Vec<Vec<Cost>>),
}
