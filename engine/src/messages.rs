//! What passes between a game's thread and the window.

use std::time::Duration;

use rummage_model::{Step, Steps};
use rummage_rules::{Answer, LogLine, Prompt, View, Wording};

/// From the game to the window.
#[derive(Clone, Debug)]
pub enum Update {
    Snapshot(Box<Snapshot>),
    /// An answer or a tool was refused, for this reason. A snapshot with the question follows.
    Refused(String),
    /// The rules failed, and the game can't go on.
    Broke(String),
}

#[derive(Clone, Debug)]
pub struct Snapshot {
    pub view: View,
    /// The lines since the last snapshot.
    pub log: Vec<LogLine>,
    /// What this seat must answer, if anything.
    pub question: Option<Question>,
}

#[derive(Clone, Debug)]
pub struct Question {
    /// An answer names it, so that a late click never answers a later question.
    pub number: u64,
    pub prompt: Prompt,
    pub wording: Wording,
}

/// From the window to the game.
#[derive(Clone, Debug)]
pub enum Request {
    Answer {
        question: u64,
        answer: Answer,
    },
    /// At any time. The bots play on.
    Concede,
    /// Passes priority until this seat's next turn, but still asks for blocks and choices. `false` ends it.
    PassUntilMyTurn(bool),
    Prefer(Preferences),
}

/// When the table answers for the player.
#[derive(Clone, Debug, PartialEq)]
pub struct Preferences {
    /// The steps to stop in, with an empty stack, when there is something to do.
    pub stops_on_my_turn: Steps,
    pub stops_on_other_turns: Steps,
    /// Stops at every priority, after the player's own spells too.
    pub full_control: bool,
    /// Pays without asking, unless that sacrifices something or costs life.
    pub auto_tap: bool,
    /// How long each play by a bot stays up.
    pub pace: Duration,
}

impl Default for Preferences {
    fn default() -> Preferences {
        Preferences {
            stops_on_my_turn: [Step::FirstMain, Step::DeclareBlockers, Step::SecondMain].into_iter().collect(),
            stops_on_other_turns: Steps::only(Step::End),
            full_control: false,
            auto_tap: true,
            pace: Duration::from_millis(600),
        }
    }
}
