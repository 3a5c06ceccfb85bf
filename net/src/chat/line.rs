//! What is said, and where.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Key, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Channel {
    /// Everyone in the pod, or in the lobby.
    Table,
    Team,
    Spectators,
    /// With this other person, whichever of the two speaks.
    Whisper(Key),
}

/// What a player asks the host to say for them. The host rolls the dice, so nobody can make up a result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Speech {
    Text(String),
    /// `/me`
    Emote(String),
    Roll {
        dice: u32,
        sides: u32,
    },
    Flip,
    Timer(Duration),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// Rises through the life of the pod. 0 for a note that only this player sees.
    pub number: u64,
    pub time: Time,
    pub channel: Channel,
    /// `None` if the pod or the program itself speaks.
    pub from: Option<(Key, String)>,
    pub kind: LineKind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LineKind {
    Said,
    /// It follows the speaker's name: "Ana" "waves".
    Emote,
    /// Like an emote, but in the host's words: "Ana" "rolls a d20: 17". Show it so that an emote can't pass for it.
    Result,
    Notice,
}

impl Line {
    /// `14:05`, in the time zone that is this many minutes ahead of UTC.
    pub fn clock(&self, offset_minutes: i32) -> String {
        let minutes = ((self.time.as_secs() / 60 % 1440) as i64 + i64::from(offset_minutes)).rem_euclid(1440);
        format!("{:02}:{:02}", minutes / 60, minutes % 60)
    }
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (name, text) = (self.from.as_ref().map_or("", |(_, name)| name), &self.text);
        match self.kind {
            LineKind::Said => write!(f, "<{name}> {text}"),
            LineKind::Emote => write!(f, "* {name} {text}"),
            LineKind::Result => write!(f, "= {name} {text}"),
            LineKind::Notice => write!(f, "- {text}"),
        }
    }
}

/// A line for one reader, which nobody keeps.
pub(crate) fn note(channel: Channel, text: String, time: Time) -> Line {
    Line { number: 0, time, channel, from: None, kind: LineKind::Notice, text }
}
