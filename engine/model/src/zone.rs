//! Zones (CR 400) and the ways into them.

use std::sync::Arc;

use derive_generic_visitor::DriveMut;
use serde::{Deserialize, Serialize};

use crate::{Amount, Change, CounterKind, Face, Group};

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
    /// No zone, but where the cards of a sideboard are (CR 400.11). It is not among [`Zone::ALL`].
    Outside,
}

impl Zone {
    pub const ALL: [Zone; 7] =
        [Zone::Library, Zone::Hand, Zone::Battlefield, Zone::Graveyard, Zone::Stack, Zone::Exile, Zone::Command];

    /// CR 400.2
    pub fn is_hidden(self) -> bool {
        matches!(self, Zone::Library | Zone::Hand | Zone::Outside)
    }

    pub fn name(self) -> &'static str {
        ["library", "hand", "battlefield", "graveyard", "stack", "exile", "command zone", "sideboard"][self as usize]
    }
}

/// Where an effect puts an object. A hand, library or graveyard is always its owner's (CR 400.3).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum Destination {
    Hand,
    Graveyard,
    Exile,
    /// Whoever knew the card still does, and so does anyone who looks at it later (CR 406.3).
    ExileFaceDown,
    Library(LibraryPlace),
    Battlefield(Box<EntersWith>),
    Command,
}

impl Destination {
    pub fn zone(&self) -> Zone {
        match self {
            Destination::Hand => Zone::Hand,
            Destination::Graveyard => Zone::Graveyard,
            Destination::Exile | Destination::ExileFaceDown => Zone::Exile,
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
    /// "just beneath the top X cards"
    BeneathTopX,
    /// "shuffle it into its owner's library"
    Shuffled,
}

/// How something is put onto the battlefield.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, DriveMut)]
pub struct EntersWith {
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub tapped: bool,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub attacking: bool,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub transformed: bool,
    /// Of a flip card (CR 710).
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub flipped: bool,
    /// With `attacking`: "that player or a planeswalker they control". With none, anyone that could be attacked.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub attacks: Option<Group>,
    /// It enters blocking one of these (CR 509.4).
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub blocking: Option<Group>,
    /// With this face in place of its own. See [`Face::face_down`].
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub face_down: Option<Arc<Face>>,
    /// Face down, it can be turned up for its mana cost if it is a creature card: manifest, cloak (CR 701.40b).
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub manifested: bool,
    /// "under its owner's control"; otherwise under that of the player who puts it there (CR 110.2a).
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub under_owner: bool,
    /// "under that player's control"
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub under: Option<Group>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub counters: Vec<(CounterKind, Amount)>,
    /// With [`Group::Permanents`], one of them that its controller chooses.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub attached_to: Option<Group>,
    /// What it is from the moment that it enters: "It's a black Zombie in addition to its other colors and types."
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub changes: Vec<Change>,
    /// As in [`crate::Replacement::Enters`], once it is settled what it enters as: "If a Hero enters this way, ...".
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub as_it_enters: Option<crate::Effect>,
}
