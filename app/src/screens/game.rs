//! A running game: its host, its table, and the errands that the table sends.

use std::path::PathBuf;
use std::time::Instant;

use egui::{Context, Ui};
use rummage_engine::{Match, Request, Start, Update};

use super::ReplayScreen;
use crate::app::{Screen, Shared};
use crate::audio::{Cues, Sound};
use crate::decks::DeckKey;
use crate::history::Played;
use crate::table::{self, Company, Errand, Venue};
use crate::task::{Task, failure};

/// Dropping it leaves the game.
pub struct GameScreen {
    game: Match,
    pub table: table::Screen,
    /// Asks where the bug report goes.
    report: Task<Option<PathBuf>>,
    venue: Venue,
    cues: Cues,
    /// Those that the newest updates call for.
    sounds: Vec<Sound>,
    /// Each seat's deck in the library, the player's first, as far as they are known.
    pub decks: Vec<DeckKey>,
    /// When the game began, if a pod says so; and when this screen opened. Both in milliseconds since 1970.
    pub began: Option<u64>,
    opened: u64,
    was_playing: bool,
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
            venue,
            cues: Cues::default(),
            sounds: Vec::new(),
            decks: Vec::new(),
            began: None,
            opened: chrono::Local::now().timestamp_millis().unsigned_abs(),
            was_playing: false,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.report.is_running()
    }

    /// A game against bots.
    pub fn ui(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Screen> {
        let player = shared.player.as_ref().ok().filter(|_| shared.settings.options.avatar);
        let avatar = |id| player.filter(|_| self.table.view().seat == Some(id)).map(|it| it.details().profile.avatar);
        self.table.set_avatars(self.table.view().players.iter().map(|player| avatar(player.id)).collect());
        let errand = self.draw(ui, &mut ());
        match self.follow_up(ui.ctx(), shared, errand)? {
            Errand::PlayAgain => Some(Screen::Start),
            Errand::WatchReplay => Some(ReplayScreen::open(ui.ctx(), self.game.replay()?)),
            _ => Some(Screen::Menu),
        }
    }

    pub fn draw(&mut self, ui: &mut Ui, company: &mut dyn Company) -> Option<Errand> {
        while let Some(update) = self.game.poll() {
            if let Update::Snapshot(snapshot) = &update {
                self.sounds.extend(self.cues.hear(snapshot, Instant::now()));
            }
            self.table.receive(update);
        }
        self.table.ui(ui, company)
    }

    /// Adds the game to its deck's history when it ends for the player, and takes it out if it goes on after all.
    fn keep_history(&mut self, ctx: &Context, shared: &mut Shared) {
        let view = self.table.view();
        if self.decks.is_empty() && self.venue == Venue::Bots {
            // A saved game knows its seats only by their decks' names.
            self.decks.extend(view.players.iter().map_while(|player| shared.decks.named(&player.name)));
        }
        let was_playing = std::mem::replace(&mut self.was_playing, self.table.is_being_played());
        if let Some(deck) = self.decks.first().filter(|_| was_playing != self.was_playing) {
            let began = self.began.or_else(|| self.game.began()).unwrap_or(self.opened);
            shared.history.set(ctx, deck, began, Played::of(view, deck, began, self.venue != Venue::Bots));
        }
    }

    /// Passes on what the player did. Gives back an errand that leads away from the table.
    pub fn follow_up(&mut self, ctx: &Context, shared: &mut Shared, errand: Option<Errand>) -> Option<Errand> {
        if let Some(file) = self.report.succeeded(ctx).flatten() {
            self.game.report(file);
        }
        self.sounds.drain(..).for_each(|sound| shared.play(sound));
        self.keep_history(ctx, shared);
        for request in self.table.take_requests() {
            if matches!(request, Request::Answer { .. } | Request::PassUntilMyTurn(_)) {
                self.cues.answered(Instant::now());
            }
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
            away @ (Errand::Leave | Errand::PlayAgain | Errand::WatchReplay | Errand::OpenRoom) => return Some(away),
        }
        None
    }
}
