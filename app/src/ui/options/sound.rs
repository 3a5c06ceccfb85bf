//! What the player chooses about sound.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sound {
    YourMove,
    Attack,
    Damage,
    Message,
}

impl Sound {
    pub const ALL: [(Sound, &str); 4] = [
        (Sound::YourMove, "Your move"),
        (Sound::Attack, "An attack"),
        (Sound::Damage, "Damage"),
        (Sound::Message, "A message"),
    ];
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SoundOptions {
    /// In percent.
    pub volume: u8,
    pub muted: Vec<Sound>,
}

impl Default for SoundOptions {
    fn default() -> SoundOptions {
        SoundOptions { volume: 50, muted: Vec::new() }
    }
}
