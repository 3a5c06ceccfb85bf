//! Looking back at what has happened in the game (CR 608.2i).

use derive_generic_visitor::DriveMut;
use serde::{Deserialize, Serialize};

use crate::{Amount, Group, Role, Trigger, Value};

/// A number that is read from the events of some span of time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub struct History {
    pub measure: EventMeasure,
    pub event: Trigger,
    pub span: Span,
}

impl From<History> for Amount {
    fn from(history: History) -> Amount {
        Amount::History(Box::new(history))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum EventMeasure {
    /// How many there were.
    Times,
    /// Their amounts, added up.
    Total,
    /// The greatest amount of any one.
    Greatest,
    /// Of each event's `Object` as it was then: "attacked with creatures with total power 6 or greater".
    TotalOf(Value),
    /// "the greatest mana value among spells you've cast this turn"
    GreatestOf(Value),
    /// "each card type among permanents you've sacrificed this turn"
    Among(crate::Characteristic),
    /// How many different ones had this role: "the number of players you attacked".
    Distinct(Role),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum Span {
    ThisCombat,
    ThisTurn,
    LastTurn,
    /// "during their last turn": the latest of theirs that is over.
    LastTurnOf(Group),
    /// From the end of that turn until now.
    SinceLastTurnOf(Group),
    /// Only these are remembered for so long: spells that were cast, keywords' abilities that were activated, and
    /// damage to players from a source whose face [`crate::Face::recalls_damage`].
    ThisGame,
}
