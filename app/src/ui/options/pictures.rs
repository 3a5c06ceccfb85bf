//! What the player chooses about the cards' pictures and the playmat.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PictureOptions {
    pub on: bool,
    /// The most that the cache may hold, in megabytes.
    pub cache: u32,
}

impl Default for PictureOptions {
    fn default() -> PictureOptions {
        PictureOptions { on: false, cache: 500 }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Playmat {
    #[default]
    None,
    Dunes,
    Tides,
    Marsh,
    Peaks,
    Pines,
    Own,
}

impl Playmat {
    pub const BUILT_IN: [(Playmat, &str); 6] = [
        (Playmat::None, "None"),
        (Playmat::Dunes, "Dunes"),
        (Playmat::Tides, "Tides"),
        (Playmat::Marsh, "Marsh"),
        (Playmat::Peaks, "Peaks"),
        (Playmat::Pines, "Pines"),
    ];
}
