//! A running game: its host, its table, and the errands that the table sends.

use std::path::PathBuf;

use egui::{Context, Ui};
use rummage_engine::{Match, Request, Start};

use super::ReplayScreen;
use crate::app::{Screen, Shared};
use crate::table::{self, Company, Errand, Venue};
use crate::task::{Task, failure};

/// Dropping it leaves the game.
pub struct GameScreen {
    game: Match,
    pub table: table::Screen,
    /// Asks where the bug report goes.
    report: Task<Option<PathBuf>>,
}

impl GameScreen {
    pub fn against_bots(ctx: &Context, shared: &Shared, start: Start) -> Result<Screen, String> {
        let ctx = ctx.clone();
        let game =
            Match::open(start, Some(shared.launch.home.clone()), shared.settings.options.preferences(), move || {
                ctx.request_repaint()
            });
        let game = game.map_err(|cause| failure("The game can't start", cause))?;
        Ok(Screen::Game(Box::new(GameScreen::new(game, Venue::Bots, shared))))
    }

    pub fn new(game: Match, venue: Venue, shared: &Shared) -> GameScreen {
        game.send(Request::Prefer(shared.settings.options.preferences()));
        GameScreen {
            game,
            table: table::Screen::new(venue, shared.settings.options.preferences()),
            report: Task::default(),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.report.is_running()
    }

    /// A game against bots.
    pub fn ui(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Screen> {
        let errand = self.draw(ui, &mut ());
        match self.follow_up(ui.ctx(), shared, errand)? {
            Errand::PlayAgain => Some(Screen::Start),
            Errand::WatchReplay => Some(ReplayScreen::open(ui.ctx(), self.game.replay()?)),
            _ => Some(Screen::Menu),
        }
    }

    pub fn draw(&mut self, ui: &mut Ui, company: &mut dyn Company) -> Option<Errand> {
        while let Some(update) = self.game.poll() {
            self.table.receive(update);
        }
        self.table.ui(ui, company)
    }

    /// Passes on what the player did. Gives back an errand that leads away from the table.
    pub fn follow_up(&mut self, ctx: &Context, shared: &mut Shared, errand: Option<Errand>) -> Option<Errand> {
        if let Some(file) = self.report.succeeded(ctx).flatten() {
            self.game.report(file);
        }
        for request in self.table.take_requests() {
            if let Request::Prefer(preferences) = &request {
                shared.settings.options.table = preferences.clone();
            }
            self.game.send(request);
        }
        match errand? {
            Errand::Save(name) => self.game.save(name),
            Errand::BugReport => {
                let place = shared.launch.place_file.clone();
                self.report.start(ctx, move || Ok(place("Write a bug report", "bug-report.rummage")));
            }
            Errand::Settings => shared.open_settings(),
            Errand::HintsOff => shared.settings.options.hints = false,
            away @ (Errand::Leave | Errand::PlayAgain | Errand::WatchReplay) => return Some(away),
        }
        None
    }
}
