//! Zones (CR 400) and the ways into them.

use serde::{Deserialize, Serialize};

use crate::{Amount, Change, CounterKind, Group};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Zone {
    Library,
    Hand,
    #[default]
    Battlefield,
    Graveyard,
    Stack,
    Exile,
    Command,
}

impl Zone {
    pub const ALL: [Zone; 7] =
        [Zone::Library, Zone::Hand, Zone::Battlefield, Zone::Graveyard, Zone::Stack, Zone::Exile, Zone::Command];

    /// CR 400.2
    pub fn is_hidden(self) -> bool {
        matches!(self, Zone::Library | Zone::Hand)
    }

    pub fn name(self) -> &'static str {
        ["library", "hand", "battlefield", "graveyard", "stack", "exile", "command zone"][self as usize]
    }
}

/// Where an effect puts an object. A hand, library or graveyard is always its owner's (CR 400.3).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Destination {
    Hand,
    Graveyard,
    Exile,
    Library(LibraryPlace),
    Battlefield(Box<Arrival>),
    Command,
}

impl Destination {
    pub fn zone(&self) -> Zone {
        match self {
            Destination::Hand => Zone::Hand,
            Destination::Graveyard => Zone::Graveyard,
            Destination::Exile => Zone::Exile,
            Destination::Library(_) => Zone::Library,
            Destination::Battlefield(_) => Zone::Battlefield,
            Destination::Command => Zone::Command,
        }
    }
}

/// Several cards go on the top or the bottom in the order that the player moving them chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum LibraryPlace {
    Top,
    Bottom,
    /// "on the bottom of your library in a random order"
    BottomAtRandom,
    /// "third from the top"
    FromTop(u8),
    /// "shuffle it into its owner's library"
    Shuffled,
}

/// How something is put onto the battlefield.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Arrival {
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub tapped: bool,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub attacking: bool,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub transformed: bool,
    /// "under its owner's control"; otherwise under that of the player who puts it there (CR 110.2a).
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub under_owner: bool,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub counters: Vec<(CounterKind, Amount)>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub attached_to: Option<Group>,
    /// What it is from the moment that it enters: "It's a black Zombie in addition to its other colors and types."
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub changes: Vec<Change>,
}
