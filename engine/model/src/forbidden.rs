//! What an effect can say that an object or a player can't do, or have done to it (CR 101.2).

use derive_generic_visitor::DriveMut;
use serde::{Deserialize, Serialize};

use crate::{CounterKind, Group};

/// See [`crate::Rule::Cant`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum Forbidden {
    BeCopied,
    /// By these spells or abilities.
    BeCounteredBy(Group),
    /// By the abilities that these players control.
    BeTargetedByAbilitiesOf(Group),
    BecomeTapped,
    BecomeUntapped,
    CrewVehicles,
    PhaseIn,
    Transform,
    BeTurnedFaceUp,
    /// To get this designation: "can't become suspected".
    Become(crate::Word),
    /// "can't have more than seven dream counters on it" (CR 704.5r)
    HaveMoreCounters(CounterKind, u8),
    /// "can't be equipped", "can't be enchanted by other Auras"
    HaveAttached(Group),
    /// "Stun counters can't be removed from ..."
    LoseCounters(Option<CounterKind>),
    /// "Damage isn't removed from this creature during cleanup steps."
    LoseDamageInCleanup,
    /// By the spells and abilities that these players control.
    BeMadeToSacrificeBy(Group),
    BeMadeToDiscardBy(Group),
    /// Their own spells and abilities can't cause them to search their library.
    SearchByOwnEffects,
    BecomeMonarch,
    /// "You don't lose the game for having 0 or less life."
    LoseForNoLife,
    /// "Damage doesn't cause you to lose life."
    LoseLifeToDamage,
    /// "Triggered abilities you control can't cause you to sacrifice or exile" it, where "you" are these players.
    BeRemovedByTriggersOf(Group),
    /// "Other players can't gain control of it."
    BeGainedByOthers,
}

/// The designation of a player while they search their own library.
pub const SEARCHING: &str = "searching their library";
