//! The table: a game as one seat sees it and plays it.
//!
//! It holds no game and knows no rule. A frame draws the newest snapshot through a `Scene`, which gathers the
//! player's `Intent`s; those then change the `Draft` of an answer, or go to the host as requests.

mod arrows;
mod board;
mod browser;
mod calls;
mod dialog;
mod draft;
mod ending;
mod hand;
mod intent;
mod layout;
mod log;
mod menu;
mod panel;
mod parts;
mod piece;
mod preview;
mod rail;
mod scene;
mod screen;
mod seat;
mod seen;
mod stack;
mod tools;

pub use screen::Screen;

use egui::{Context, Id, Ui};
use rummage_engine::{Match, Preferences, Request, Setup, Update};

/// How the player leaves the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Menu,
    PlayAgain,
}

/// A running game and its screen. Dropping it stops the game.
pub struct Table {
    host: Option<Match>,
    screen: Screen,
}

/// Stops, auto-tap and speed carry over to the next game in this window.
fn preferences_id() -> Id {
    Id::unique("table preferences")
}

impl Table {
    pub fn start(setup: Setup, ctx: &Context) -> Table {
        let kept: Preferences = ctx.data(|data| data.get_temp(preferences_id())).unwrap_or_default();
        let preferences = Preferences { full_control: false, ..kept };
        let mut screen = Screen::new(preferences.clone());
        let ctx = ctx.clone();
        let host = Match::start(setup, preferences, move || ctx.request_repaint());
        let host = host.map_err(|error| screen.receive(Update::Broke(format!("The game can't start: {error}.")))).ok();
        Table { host, screen }
    }

    pub fn ui(&mut self, ui: &mut Ui) -> Option<Exit> {
        let Some(host) = &self.host else { return self.screen.ui(ui) };
        while let Some(update) = host.poll() {
            self.screen.receive(update);
        }
        let exit = self.screen.ui(ui);
        for request in self.screen.take_requests() {
            if let Request::Prefer(preferences) = &request {
                ui.ctx().data_mut(|data| data.insert_temp(preferences_id(), preferences.clone()));
            }
            host.send(request);
        }
        exit
    }
}
