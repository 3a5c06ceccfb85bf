//! What passes between a table and those who sit at it or watch.

use std::time::Duration;

use rummage_bot::Level;
use rummage_model::{Step, Steps};
use rummage_rules::{Action, Answer, LogLine, PlayerId, Prompt, View, Wording};
use serde::{Deserialize, Serialize};

use crate::{Dealing, Moment, Status};

/// From the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Update {
    Snapshot(Box<Snapshot>),
    /// A request or a tool was refused, for this reason. A snapshot follows.
    Refused(String),
    /// A sentence for this viewer alone: the game was saved, or went back a little.
    Notice(String),
    /// The game can't go on. For a fault that it can get past, see [`Status::fault`].
    Broke(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub view: View,
    /// How many of the lines sent so far still stand. It is lower than their number after an undo or a resend.
    pub log_start: usize,
    /// The lines that follow those.
    pub log: Vec<LogLine>,
    /// What this seat must answer, if anything.
    pub question: Option<Question>,
    pub status: Status,
}

impl Snapshot {
    /// Makes this one tell all that it and the next one tell.
    pub fn absorb(&mut self, mut next: Snapshot) {
        if let Some(kept) = next.log_start.checked_sub(self.log_start) {
            self.log.truncate(kept);
            self.log.append(&mut next.log);
            (next.log_start, next.log) = (self.log_start, std::mem::take(&mut self.log));
        }
        *self = next;
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    /// An answer names it, so that a late click never answers a later question.
    pub number: u64,
    pub prompt: Prompt,
    pub wording: Wording,
    /// What [`Preferences::advisor`] would answer.
    pub advice: Option<Answer>,
}

/// To the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    Answer {
        question: u64,
        answer: Answer,
    },
    /// An answer that also goes to the like abilities that [`Wording::alike_to_come`] counts, for as long as it is legal.
    AnswerAlike {
        question: u64,
        answer: Answer,
    },
    /// At priority: activates this up to [`crate::MAX_REPEATS`] times, each with the choices of the first.
    ActivateTimes {
        question: u64,
        action: Action,
        times: u32,
    },
    /// At any time. The others play on.
    Concede,
    /// Passes priority until this seat's next turn, but still asks for blocks and choices. `false` ends it.
    PassUntilMyTurn(bool),
    Prefer(Preferences),
    /// Whether spectators see this seat's hand.
    ShowHand(bool),
    /// Stops the game and all its clocks, or lets them go on.
    Pause(bool),
    /// Takes back this seat's last action.
    Undo,
    /// Goes back to one of [`Status::moments`].
    Rewind(Moment),
    /// Asks the others to end the game with no winner.
    OfferDraw,
    /// Asks the others to let a bot play for someone who has dropped, or does not answer.
    MoveOn(PlayerId),
    /// On [`Status::waiting`]: asks those who are here to go on, with bots in the others' seats.
    GoOn,
    /// Has a bot play this seat, or takes it back.
    StandIn(bool),
    /// On [`Status::vote`]. A no from anyone, its proposer too, ends it.
    Agree(bool),
    /// At priority: what this seat plays from now on is a loop that it is showing. `false` gives that up.
    ShowLoop(bool),
    /// At priority, having shown a loop: proposes to repeat it this many times, up to [`crate::MAX_REPEATS`] (CR 732.2a).
    Repeat(u32),
    /// On [`Status::shortcut`], before or while it runs: at most this many repetitions in all (CR 732.2b).
    Allow(u32),
    /// At any time.
    Deal(Dealing),
    /// After [`Status::fault`]: with the card at fault treated as assisted, or as it is.
    PlayOn {
        assisted: bool,
    },
}

impl Request {
    /// The question that it answers, if it is an answer.
    pub fn question(&self) -> Option<u64> {
        match *self {
            Request::Answer { question, .. }
            | Request::AnswerAlike { question, .. }
            | Request::ActivateTimes { question, .. } => Some(question),
            _ => None,
        }
    }
}

/// When the table answers for the player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// The steps to stop in, with an empty stack, when there is something to do.
    pub stops_on_my_turn: Steps,
    pub stops_on_other_turns: Steps,
    /// Stops at every priority, after the player's own spells too.
    pub full_control: bool,
    /// Stops at every spell of another player, so that passing at once gives nothing away.
    pub every_spell: bool,
    /// In a pod, the table waits a moment before it passes where a card in hand could have been played.
    pub hides_passing: bool,
    /// Pays without asking, unless that does more than tap for mana.
    pub auto_tap: bool,
    /// How long each play by another stays up. A table goes at its quickest player's pace, of at most [`crate::MAX_PACE`].
    pub pace: Duration,
    /// A bot whose answer comes with each question.
    pub advisor: Option<Level>,
}

impl Default for Preferences {
    fn default() -> Preferences {
        Preferences {
            stops_on_my_turn: [Step::FirstMain, Step::DeclareBlockers, Step::SecondMain].into_iter().collect(),
            stops_on_other_turns: Steps::only(Step::End),
            full_control: false,
            every_spell: false,
            hides_passing: true,
            auto_tap: true,
            pace: Duration::from_millis(600),
            advisor: None,
        }
    }
}
