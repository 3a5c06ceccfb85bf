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

use egui::{Context, Ui};
use rummage_engine::{Match, Preferences, Setup, Update};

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

impl Table {
    pub fn start(setup: Setup, ctx: &Context) -> Table {
        let mut screen = Screen::new(Preferences::default());
        let ctx = ctx.clone();
        let host = Match::start(setup, Preferences::default(), move || ctx.request_repaint());
        let host = host.map_err(|error| screen.receive(Update::Broke(format!("The game can't start: {error}.")))).ok();
        Table { host, screen }
    }

    pub fn ui(&mut self, ui: &mut Ui) -> Option<Exit> {
        let Some(host) = &self.host else { return self.screen.ui(ui) };
        while let Some(update) = host.poll() {
            self.screen.receive(update);
        }
        let exit = self.screen.ui(ui);
        self.screen.take_requests().into_iter().for_each(|request| host.send(request));
        exit
    }
}
