//! The game's log, in plain words.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use rummage_model::Face;
use serde::{Deserialize, Serialize};

use super::About;
use super::about::is_default;
use crate::{PlayerId, PlayerSet};

/// It stands between a change of life and the new total.
pub(super) const LIFE_TOTAL: &str = " life, to ";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Span {
    /// It may hold symbols in braces.
    Text(String),
    Player(PlayerId),
    Card(Arc<Face>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum LogKind {
    /// A turn begins: a heading.
    Turn,
    /// A land, spell or ability is played.
    Play,
    Combat,
    /// Damage, lost life, a player leaving.
    Harm,
    /// A coin or a die.
    Chance,
    /// A table tool is used.
    Tool,
    Plain,
}

/// How a coin or a die fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Thrown {
    Coin { won: bool },
    Die { sides: u8, result: i32 },
}

/// A sentence as one seat reads it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LogLine {
    pub kind: LogKind,
    pub spans: Vec<Span>,
    /// The coins or dice that it tells of.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub thrown: Vec<Thrown>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: About,
}

impl LogLine {
    pub fn new(kind: LogKind, spans: Vec<Span>) -> LogLine {
        LogLine { kind, spans, thrown: Vec::new(), about: About::default() }
    }

    pub fn to_text(&self, player_name: impl Fn(PlayerId) -> String) -> String {
        self.told_to(None, player_name)
    }

    /// Each card that it names, with how many of that name it tells of.
    pub fn cards(&self) -> impl Iterator<Item = (&Arc<Face>, usize)> {
        let count = |after: Option<&Span>| match after {
            Some(Span::Text(text)) => {
                text.strip_prefix(" ×")?.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()
            }
            _ => None,
        };
        self.spans.iter().enumerate().filter_map(move |(place, span)| match span {
            Span::Card(face) => Some((face, count(self.spans.get(place + 1)).unwrap_or(1))),
            _ => None,
        })
    }

    /// The player whose gain or loss of life it tells of.
    pub fn life_changed(&self) -> Option<PlayerId> {
        match &self.spans[..] {
            [Span::Player(player), Span::Text(text)] if text.contains(LIFE_TOTAL) => Some(*player),
            _ => None,
        }
    }

    /// The same for two lines that tell of the same thing happening again, whatever life total it leaves.
    pub fn likeness(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.kind, self.about.by, self.about.cause.is_some()).hash(&mut hasher);
        for span in &self.spans {
            match span {
                Span::Text(text) => {
                    text.split_once(LIFE_TOTAL).map_or(text.as_str(), |(change, _)| change).hash(&mut hasher)
                }
                Span::Player(player) => player.hash(&mut hasher),
                Span::Card(face) => face.name.as_str().hash(&mut hasher),
            }
        }
        hasher.finish()
    }
}

/// A sentence, with a fuller one for those who may know more. Only the host holds these.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LogEntry {
    pub(crate) public: LogLine,
    pub(crate) private: Option<(PlayerSet, LogLine)>,
}

impl LogEntry {
    /// `None` is a spectator.
    pub fn read_by(&self, seat: Option<PlayerId>) -> &LogLine {
        match (&self.private, seat) {
            (Some((knowers, line)), Some(seat)) if knowers.contains(seat) => line,
            _ => &self.public,
        }
    }
}
