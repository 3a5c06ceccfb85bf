//! The settings that the player chooses, as every part of the window reads them.

mod pictures;
mod sound;
pub(crate) mod voice;

pub use pictures::{PictureOptions, Playmat};
pub use sound::{Sound, SoundOptions};
use voice::VoiceOptions;

use std::ops::RangeInclusive;
use std::sync::Arc;

use egui::{Context, Id, Theme, Vec2};
use rummage_engine::Preferences;
use serde::{Deserialize, Serialize};

use crate::ui::keys::Keys;
use crate::ui::theme::{size, table};

pub const SCALES: RangeInclusive<u16> = 75..=200;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Look {
    #[default]
    Dark,
    Light,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Animation {
    Slow,
    #[default]
    Normal,
    Fast,
}

impl Animation {
    /// How many times its usual length a card's flight takes.
    pub fn stretch(self) -> f64 {
        match self {
            Animation::Slow => 1.8,
            Animation::Normal => 1.0,
            Animation::Fast => 0.6,
        }
    }
}

/// Which colours the player can't tell apart.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Vision {
    #[default]
    Full,
    RedGreen,
    BlueYellow,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub theme: Look,
    /// In percent.
    pub scale: u16,
    pub high_contrast: bool,
    pub vision: Vision,
    pub reduced_motion: bool,
    pub animation: Animation,
    pub sound: SoundOptions,
    pub voice: VoiceOptions,
    pub pictures: PictureOptions,
    pub playmat: Playmat,
    /// Whether the player's avatar shows against bots too.
    pub avatar: bool,
    pub sort_hand: bool,
    pub hints: bool,
    pub keys: Keys,
    /// The address of the server that was last typed.
    pub server: String,
    /// Whether hosting and joining may use STUN and the DHT, and a guest may ask the router for a port.
    pub lookup: bool,
    /// As it was typed. It may be empty.
    pub public_address: String,
    /// Stops, auto-tap and the bots' speed.
    pub table: Preferences,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            theme: Look::default(),
            scale: 100,
            high_contrast: false,
            vision: Vision::default(),
            reduced_motion: false,
            animation: Animation::default(),
            sound: SoundOptions::default(),
            voice: VoiceOptions::default(),
            pictures: PictureOptions::default(),
            playmat: Playmat::default(),
            avatar: false,
            sort_hand: false,
            hints: true,
            keys: Keys::default(),
            server: String::new(),
            lookup: true,
            public_address: String::new(),
            table: Preferences::default(),
        }
    }
}

fn id() -> Id {
    Id::unique("options")
}

/// The options in force.
pub fn of(ctx: &Context) -> Arc<Options> {
    ctx.data_mut(|data| data.get_temp_mut_or_default::<Arc<Options>>(id()).clone())
}

impl Options {
    /// For a new game. Full control is for a moment of one game, and does not carry over.
    pub fn preferences(&self) -> Preferences {
        Preferences { full_control: false, ..self.table.clone() }
    }

    /// Puts these in force.
    pub fn apply(&self, ctx: &Context) {
        if *of(ctx) != *self {
            ctx.data_mut(|data| data.insert_temp(id(), Arc::new(self.clone())));
            crate::ui::theme::restyle(ctx, self);
            ctx.request_repaint();
        }
        ctx.set_theme(if self.theme == Look::Dark { Theme::Dark } else { Theme::Light });
        let zoom = self.zoom(ctx.content_rect().size() * ctx.zoom_factor());
        if (zoom - ctx.zoom_factor()).abs() > 0.01 {
            ctx.set_zoom_factor(zoom);
        }
    }

    /// A large window is zoomed by itself, and no window so far that the table would be cut off.
    fn zoom(&self, window: Vec2) -> f32 {
        // Rounding keeps the zoom from following its own effect on the window's size.
        let steps = |zoom: f32| (zoom * 20.0 + 0.1).floor() / 20.0;
        let large = steps((window / Vec2::from(size::WINDOW_UNZOOMED)).min_elem()).max(1.0);
        let scale = f32::from(self.scale.clamp(*SCALES.start(), *SCALES.end())) / 100.0;
        (large * scale).min(steps((window / table::LEAST).min_elem()).max(1.0))
    }
}
