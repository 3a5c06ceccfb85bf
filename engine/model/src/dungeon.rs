//! Dungeons (CR 309).

use serde::{Deserialize, Serialize};

use crate::{Body, Word};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dungeon {
    pub name: Word,
    /// The topmost first.
    pub rooms: Vec<Room>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Room {
    pub name: Word,
    pub body: Body,
    /// The places of the rooms that it leads to.
    pub next: Vec<u8>,
}
