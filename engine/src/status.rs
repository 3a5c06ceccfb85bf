//! What a viewer is told of the table, beside the game.

use std::time::Duration;

use rummage_model::Step;
use rummage_rules::PlayerId;
use serde::{Deserialize, Serialize};

use crate::{PoliticsView, Warning};

/// Times are what was left when this was sent. No further snapshot comes as they run down.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Status {
    /// The person who is being asked.
    pub waiting_for: Option<PlayerId>,
    /// Until their default answer is taken, if a clock is on.
    pub time_left: Option<Duration>,
    /// Who paused the game.
    pub paused: Option<PlayerId>,
    pub waiting: Option<Waiting>,
    /// Those who have dropped, and how long they are still awaited.
    pub away: Vec<(PlayerId, Duration)>,
    /// People's seats that a bot holds.
    pub stand_ins: Vec<PlayerId>,
    /// Those whose hands spectators see.
    pub open_hands: Vec<PlayerId>,
    /// Whether this seat is passing until its next turn.
    pub passing: bool,
    /// Why this seat is asked, whatever it would pass. A window gives no answer of its own then.
    pub warning: Option<Warning>,
    /// Whether this seat has an action to take back.
    pub can_undo: bool,
    /// Where the game can be rewound to, oldest first.
    pub moments: Vec<Moment>,
    pub vote: Option<Vote>,
    pub fault: Option<Fault>,
    /// Whether this seat is showing a loop.
    pub showing_loop: bool,
    pub shortcut: Option<Shortcut>,
    pub politics_view: PoliticsView,
}

impl Status {
    /// Whether the game and its clocks stand still, and answers are refused.
    pub fn is_held(&self) -> bool {
        let is_proposed = self.shortcut.as_ref().is_some_and(|shortcut| !shortcut.undecided.is_empty());
        is_proposed || self.paused.is_some() || self.waiting.is_some() || self.vote.is_some() || self.fault.is_some()
    }
}

/// The beginning of a step. A turn begins with its untap step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    pub turn: u32,
    pub active: PlayerId,
    pub step: Step,
}

/// The game stands still until more of its people are here.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waiting {
    pub absent: Vec<PlayerId>,
    /// Whether those who are here are enough to agree to go on.
    pub has_quorum: bool,
}

/// Someone asks for something, and all must agree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vote {
    pub by: PlayerId,
    /// It follows "asks": "for a draw".
    pub what: String,
    /// Those who have not agreed yet.
    pub undecided: Vec<PlayerId>,
    pub time_left: Duration,
    /// Whether it is carried when the time is up. Else it is declined then.
    pub silence_agrees: bool,
    /// Whether a yes shows someone hidden cards.
    #[serde(default)]
    pub shows_secrets: bool,
}

/// A loop that is proposed, or is being repeated (CR 732).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shortcut {
    pub by: PlayerId,
    pub times: u32,
    pub done: u32,
    /// It runs once all of these have said how much they allow.
    pub undecided: Vec<PlayerId>,
    /// Then they count as accepting.
    pub time_left: Duration,
}

/// The rules failed, and the game has gone back to its last checkpoint.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub cause: String,
    /// The card at fault, if one was found.
    pub card: Option<String>,
}
