//! What a game starts from, and how it ends.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rummage_model::Card;
use serde::{Deserialize, Serialize};

use crate::{Direction, PlayerId, Sides};

pub const SEATS: RangeInclusive<usize> = 2..=13;

/// The format. The rules themselves know none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub sides: Sides,
    /// The one way in which players may attack, if there is one (CR 803).
    pub attack: Option<Direction>,
    /// Everyone's range of influence, in seats (CR 801).
    pub range: Option<u8>,
    /// A player's, or that of a team which shares one.
    pub starting_life: i32,
    /// The combat damage from one commander that loses the game (CR 903.10a).
    pub commander_damage: Option<i32>,
    pub hand_size: usize,
    /// Mulligans that cost no card. With none stated, one if there are three or more players (CR 103.5c).
    pub free_mulligans: Option<u8>,
    /// Whether players may use the table tools.
    pub table_tools: bool,
    /// The game stops after this many player turns.
    pub max_turns: Option<u32>,
    /// Who goes first; with none it is decided at random.
    pub first_player: Option<PlayerId>,
}

impl Settings {
    /// CR 903
    pub fn commander() -> Settings {
        Settings {
            sides: Sides::EachAlone,
            attack: None,
            range: None,
            starting_life: 40,
            commander_damage: Some(21),
            hand_size: 7,
            free_mulligans: None,
            table_tools: true,
            max_turns: None,
            first_player: None,
        }
    }
}

/// A player and their deck.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    pub commanders: Vec<Arc<Card>>,
    pub library: Vec<Arc<Card>>,
    /// A planar deck, a scheme deck or both (CR 100.2d). The rules of those variants apply to whoever brings one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub supplementary: Vec<Arc<Card>>,
    /// The cards that effects can bring in from outside the game (CR 400.11a).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sideboard: Vec<Arc<Card>>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("a game has 2 to 13 seats, not {0}")]
    Seats(usize),
    #[error("{0} has more than two commanders")]
    Commanders(String),
    #[error("{0} is no plane, phenomenon or scheme")]
    NotSupplementary(String),
    #[error("{0} has a planar deck with no plane")]
    NoPlane(String),
    #[error("the first player has no seat")]
    FirstPlayer,
    #[error("{0}")]
    Sides(&'static str),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    /// The whole winning team.
    Win(Vec<PlayerId>),
    Draw,
    /// A loop of mandatory actions, which is a draw (CR 104.4b).
    EndlessLoop,
    TurnLimit,
}

/// Why a player is out (CR 104.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Loss {
    Life,
    EmptyLibrary,
    Poison,
    CommanderDamage,
    Effect,
    Concession,
    /// CR 810.8a
    Teammate,
    /// With a limited range, the game is a draw for those near an endless loop, and they leave it (CR 801.16).
    Draw,
}

impl Loss {
    /// Follows a player's name.
    pub fn words(self) -> &'static str {
        match self {
            Loss::Life => "has no life left",
            Loss::EmptyLibrary => "drew from an empty library",
            Loss::Poison => "has too many poison counters",
            Loss::CommanderDamage => "took lethal commander damage",
            Loss::Effect => "lost to a card's effect",
            Loss::Concession => "conceded",
            Loss::Teammate => "loses with their team",
            Loss::Draw => "drew in an endless loop",
        }
    }
}
