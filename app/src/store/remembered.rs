//! What is kept from one start to the next without being a setting: the window's size and the last table.

use egui::{Context, Vec2, ViewportBuilder};
use rummage_engine::HouseRules;
use rummage_engine::bot::Level;
use serde::{Deserialize, Serialize};

use super::bracket::Bracket;
use super::decks::DeckKey;
use crate::ui::theme::size;

/// No screen is larger, in points.
const WINDOW_MOST: f32 = 16_384.0;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Remembered {
    pub window: WindowState,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_table: Option<LastTable>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WindowState {
    /// As it last was while it was neither maximized nor on the full screen.
    size: [f32; 2],
    maximized: bool,
    full_screen: bool,
}

impl Default for WindowState {
    fn default() -> WindowState {
        WindowState { size: size::WINDOW, maximized: false, full_screen: false }
    }
}

impl WindowState {
    pub fn follow(&mut self, ctx: &Context) {
        let (maximized, minimized) = ctx.input(|input| (input.viewport().maximized, input.viewport().minimized));
        if minimized == Some(true) {
            return;
        }
        (self.maximized, self.full_screen) = (maximized == Some(true), crate::ui::full_screen::is_on(ctx));
        let size = (ctx.viewport_rect().size() * ctx.zoom_factor()).round();
        // The zoom rounds the size a little.
        if !self.maximized && !self.full_screen && (size - Vec2::from(self.size)).length() > 2.0 {
            self.size = size.into();
        }
    }

    pub fn viewport(self) -> ViewportBuilder {
        let size = Vec2::from(self.size).max(size::WINDOW_LEAST.into()).min(Vec2::splat(WINDOW_MOST));
        ViewportBuilder::default()
            .with_inner_size(size)
            .with_maximized(self.maximized)
            .with_fullscreen(self.full_screen)
    }
}

/// The last game against bots, as it was set up.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LastTable {
    /// The player's first.
    pub seats: Vec<LastSeat>,
    pub rules: HouseRules,
    pub opponents: Opponents,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LastSeat {
    /// See [`stored_name`].
    pub deck: String,
    /// Whether the player chose the deck.
    pub chosen: bool,
    pub bot: Option<Level>,
}

/// Where the decks come from that the player has not chosen for the bots.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opponents {
    #[default]
    AsShown,
    Random,
    OfBracket(Bracket),
}

/// A starter deck's number, or a stored deck's file.
pub fn stored_name(deck: &DeckKey) -> String {
    match deck {
        DeckKey::Starter(number) => number.to_string(),
        DeckKey::Stored(id) => id.to_string(),
    }
}
