//! What the player chooses about voice.

use std::collections::BTreeMap;

use rummage_net::Key;
use rummage_voice::{Cleaning, Gate};
use serde::{Deserialize, Serialize};

/// In percent.
pub const LOUDEST: u8 = 200;

/// When the microphone is heard.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    #[default]
    PushToTalk,
    Activated,
    Open,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Loudness {
    /// In percent.
    pub volume: u8,
    pub muted: bool,
}

impl Default for Loudness {
    fn default() -> Loudness {
        Loudness { volume: 100, muted: false }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct VoiceOptions {
    pub on: bool,
    pub mode: Mode,
    /// The player's own microphone.
    pub muted: bool,
    /// For [`Mode::Activated`], in decibels below full scale.
    pub threshold: i8,
    pub cleaning: Cleaning,
    /// By name. `None` is the system's choice.
    pub microphone: Option<String>,
    pub speakers: Option<String>,
    /// Of everyone, in percent.
    pub volume: u8,
    pub place_by_seat: bool,
    /// Those who are not heard as usual.
    pub people: BTreeMap<Key, Loudness>,
}

impl Default for VoiceOptions {
    fn default() -> VoiceOptions {
        let (on, mode, muted, cleaning, microphone, speakers, place_by_seat, people) = Default::default();
        VoiceOptions {
            on,
            mode,
            muted,
            threshold: -38,
            cleaning,
            microphone,
            speakers,
            volume: 100,
            place_by_seat,
            people,
        }
    }
}

impl VoiceOptions {
    /// As if the microphone were not muted.
    pub fn gate(&self, is_pushed: bool) -> Gate {
        match self.mode {
            Mode::PushToTalk if !is_pushed => Gate::Shut,
            Mode::Activated if !is_pushed => Gate::Above(self.threshold.into()),
            _ => Gate::OPEN,
        }
    }

    pub fn loudness(&self, person: Key) -> Loudness {
        self.people.get(&person).copied().unwrap_or_default()
    }

    pub fn set_loudness(&mut self, person: Key, loudness: Loudness) {
        _ = if loudness == Loudness::default() {
            self.people.remove(&person)
        } else {
            self.people.insert(person, loudness)
        };
    }

    /// The ear hears about the root of the gain.
    pub fn gain(&self, Loudness { volume, muted }: Loudness) -> f32 {
        let gain = |percent: u8| (f32::from(percent.min(LOUDEST)) / 100.0).powi(2);
        if muted { 0.0 } else { gain(self.volume) * gain(volume) }
    }
}
