//! What spells and abilities leave behind: continuous effects and delayed triggers.

use std::sync::Arc;

use rummage_model::{Body, Condition, Replacement, Rule, Trigger, Triggered};
use serde::{Deserialize, Serialize};

use super::Context;
use crate::layers::Modification;
use crate::{ObjectId, PlayerId};

/// A continuous effect from a resolution (CR 611.2).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ContinuousEffect {
    /// No two share one, so it also names the effect.
    pub timestamp: u32,
    pub until: Until,
    pub context: Arc<Context>,
    pub effect: ContinuousEffectKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum ContinuousEffectKind {
    Modify(Vec<ObjectId>, Vec<Modification>),
    Rule(Rule),
    /// With what is left of its shield, if it is one (CR 615.7).
    Replace(Replacement, i32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Until {
    Forever,
    EndOfTurn,
    EndOfCombat,
    TurnBegins(PlayerId),
    /// Becomes `EndOfTurn` when that player's turn begins.
    NextTurnEnds(PlayerId),
    /// Likewise, and does nothing until then.
    DuringNextTurn(PlayerId),
    /// Does nothing until a combat begins with this many steps of the turn left, and then becomes `EndOfCombat`.
    DuringCombat(usize),
    /// Likewise, until a combat of this permanent's controller begins.
    NextCombatOf(ObjectId),
    /// Does nothing until the extra turn at this place of the list begins, and then becomes `EndOfTurn`.
    DuringExtraTurn(usize),
    /// Does nothing until any turn begins, and then becomes `Forever`.
    FromNextTurn,
    /// Becomes `EndOfStep` when that step of that player's begins.
    NextStepEnds(PlayerId, rummage_model::Step),
    EndOfStep,
    While(Condition),
    SourceLeaves,
    /// By the special action that it gives its source.
    Paid,
    Event {
        event: Box<Trigger>,
        this_turn: bool,
    },
}

impl Until {
    pub fn is_within_turn(&self) -> bool {
        matches!(
            self,
            Until::EndOfTurn | Until::EndOfCombat | Until::DuringCombat(_) | Until::Event { this_turn: true, .. }
        )
    }

    pub fn is_waiting(&self) -> bool {
        matches!(
            self,
            Until::DuringExtraTurn(_)
                | Until::DuringNextTurn(_)
                | Until::DuringCombat(_)
                | Until::NextCombatOf(_)
                | Until::FromNextTurn
        )
    }
}

/// CR 603.7
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct DelayedTrigger {
    pub ability: Arc<Triggered>,
    pub context: Arc<Context>,
    pub repeats: bool,
    pub until: Until,
}

/// A card that is exiled until an event (CR 610.3).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ExiledUntil {
    pub card: ObjectId,
    pub until: Trigger,
    pub context: Arc<Context>,
}

/// An ability that has triggered, and waits to be put on the stack (CR 603.3).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PendingTrigger {
    pub what: Triggering,
    pub context: Context,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Triggering {
    Ability(Arc<Triggered>),
    Reflexive(Body),
    /// An unread line whose opening clause has happened.
    Reminder(String),
}

/// Names one effect of one ability, to count its uses or to apply it only once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Key {
    Ability {
        source: ObjectId,
        ability: u16,
        effect: u8,
    },
    Loyalty(ObjectId),
    /// "Do this only once each turn."
    Once(ObjectId),
    /// A draw that was replaced, and whether it was the first of a draw step.
    Draw(PlayerId, bool),
    ContinuousEffect(u32),
}

impl Key {
    pub fn ability(source: ObjectId, ability: u16) -> Key {
        Key::Ability { source, ability, effect: 0 }
    }
}
