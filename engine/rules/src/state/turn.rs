//! Where in the game we are.

use std::sync::Arc;

use rummage_model::{Clause, Step};
use serde::{Deserialize, Serialize};

use super::event_index::EventIndex;
use super::{Event, Key, Snapshot};
use crate::{ObjectId, PlayerId};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Turn {
    /// Player turns so far, this one included.
    pub number: u32,
    /// Of a team that shares its turn, the primary player.
    pub active: PlayerId,
    /// Whose turn it last was in the normal order: extra turns don't move this.
    pub in_order: PlayerId,
    /// Whose turn the last one was.
    pub previous: Option<PlayerId>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_extra: bool,
    pub step: Step,
    /// The steps still to come, the next one last.
    pub steps_left: Vec<Step>,

    /// Whether any creature has attacked, or entered attacking, in this combat (CR 508.8).
    pub attack_made: bool,
    #[serde(default)]
    pub is_declaring_attackers: bool,
    /// What is to be done as the second main phase ends.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub after_second_main: Vec<(rummage_model::Effect, super::Context)>,
    /// An entry for each use of something that is limited per turn.
    pub used: Vec<Key>,
    /// Who has flipped a coin.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub flipped: Vec<PlayerId>,
    pub history: Vec<Event>,
    #[serde(skip)]
    pub event_index: Option<Arc<EventIndex>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub snapshots: Vec<Snapshot>,
    /// Oldest first.
    #[serde(default)]
    pub earlier: Arc<[Arc<super::PastTurn>]>,
    /// Changes of control that the layers have noticed, and that are yet to be announced.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub control_changes: Vec<(ObjectId, PlayerId, PlayerId)>,
    /// Where in the history this step, and this combat phase, began.
    pub step_began: usize,
    pub combat_began: usize,
    /// Likewise the latest resolution.
    #[serde(default)]
    pub resolution_began: usize,
    /// What each player who has left the game this turn controlled as they did.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub last_controlled: Vec<(PlayerId, ObjectId)>,
    #[serde(default)]
    pub start: Arc<super::turn_start::TurnStart>,
    /// Each ability that has resolved, by its source and its first clause.
    pub resolved: Vec<(ObjectId, Arc<Clause>)>,
    /// Those of "choose one that hasn't been chosen this turn".
    pub spent_modes: Vec<(ObjectId, Arc<Clause>)>,
}

/// What happens next. A game between two stages is a checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Stage {
    Mulligans,
    /// The current step's turn-based actions.
    StepBegins,
    /// `passes` counts the players who have passed in a row.
    Priority {
        player: PlayerId,
        passes: usize,
    },
    StepEnds,
}
