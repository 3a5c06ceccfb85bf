//! A running game: its host, its table, and what the table asks of the window.

use std::path::PathBuf;
use std::time::Instant;

use egui::{Context, Ui};
use rummage_engine::{Match, Request, Start, Update};

use super::OptionsDialog;
use super::ReplayScreen;
use super::Screen;
use crate::media::Media;
use crate::media::audio::Cues;
use crate::store::Store;
use crate::store::decks::DeckKey;
use crate::store::decks::Decks;
use crate::store::history::History;
use crate::store::history::Played;
use crate::table::{self, ExtraPanels, TableKind, WindowRequest};
use crate::ui::options::Options;
use crate::ui::options::Sound;
use crate::ui::task::Task;
use crate::ui::{Failure, failure};

/// Dropping it leaves the game.
pub struct GameScreen {
    game: Match,
    pub table: table::Screen,
    /// Asks where the bug report goes.
    report: Task<Option<PathBuf>>,
    table_kind: TableKind,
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
    pub fn against_bots(ctx: &Context, store: &Store, start: Start) -> Result<Screen, Failure> {
        let ctx = ctx.clone();
        let game = Match::open(start, Some(store.home.clone()), store.settings.options.preferences(), move || {
            ctx.request_repaint()
        });
        let game = game.map_err(|cause| failure("The game can't start", cause))?;
        Ok(Screen::Game(Box::new(GameScreen::new(game, TableKind::Bots, &store.settings.options))))
    }

    pub fn new(game: Match, table_kind: TableKind, options: &Options) -> GameScreen {
        game.send(Request::Prefer(options.preferences()));
        GameScreen {
            game,
            table: table::Screen::new(table_kind, options.preferences()),
            report: Task::default(),
            table_kind,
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
    pub fn ui(&mut self, ui: &mut Ui, store: &mut Store, media: &Media) -> Option<Screen> {
        let player = store.player.as_ref().ok().filter(|_| store.settings.options.avatar);
        let avatar = |id| player.filter(|_| self.table.view().seat == Some(id)).map(|it| it.details().profile.avatar);
        self.table.set_avatars(self.table.view().players.iter().map(|player| avatar(player.id)).collect());
        let window_request = self.draw(ui, &mut ());
        match self.follow_up(ui.ctx(), store, media, window_request)? {
            WindowRequest::PlayAgain => Some(Screen::Start),
            WindowRequest::WatchReplay => Some(ReplayScreen::open(ui.ctx(), self.game.replay()?)),
            _ => Some(Screen::Menu),
        }
    }

    pub fn draw(&mut self, ui: &mut Ui, extra_panels: &mut dyn ExtraPanels) -> Option<WindowRequest> {
        while let Some(update) = self.game.poll() {
            if let Update::Snapshot(snapshot) = &update {
                self.sounds.extend(self.cues.hear(snapshot, Instant::now()));
            }
            self.table.receive(update);
        }
        self.table.ui(ui, extra_panels)
    }

    /// Adds the game to its deck's history when it ends for the player, and takes it out if it goes on after all.
    fn keep_history(&mut self, ctx: &Context, decks: &Decks, history: &mut History) {
        let view = self.table.view();
        if self.decks.is_empty() && self.table_kind == TableKind::Bots {
            // A saved game knows its decks only by name. Where it has none, its seats are named after them.
            let names =
                view.players.iter().map(|player| if player.deck.is_empty() { &player.name } else { &player.deck });
            self.decks.extend(names.map_while(|name| decks.named(name)));
        }
        let was_playing = std::mem::replace(&mut self.was_playing, self.table.is_being_played());
        if let Some(deck) = self.decks.first().filter(|_| was_playing != self.was_playing) {
            let began = self.began.or_else(|| self.game.began()).unwrap_or(self.opened);
            history.set(ctx, deck, began, Played::of(view, deck, began, self.table_kind != TableKind::Bots));
        }
    }

    /// Passes on what the player did. Gives back a request that leads away from the table.
    pub fn follow_up(
        &mut self,
        ctx: &Context,
        store: &mut Store,
        media: &Media,
        window_request: Option<WindowRequest>,
    ) -> Option<WindowRequest> {
        if let Some(file) = self.report.succeeded(ctx).flatten() {
            self.game.report(file);
        }
        self.sounds.drain(..).for_each(|sound| media.play(sound, &store.settings.options.sound));
        self.keep_history(ctx, &store.decks, &mut store.history);
        for request in self.table.take_requests() {
            if request.question().is_some() || matches!(request, Request::PassUntilMyTurn(_)) {
                self.cues.answered(Instant::now());
            }
            if let Request::Prefer(preferences) = &request {
                store.settings.options.table = preferences.clone();
            }
            self.game.send(request);
        }
        match window_request? {
            WindowRequest::Save(name) => self.game.save(name),
            WindowRequest::BugReport => {
                let place = store.files.place.clone();
                self.report.start(ctx, move || Ok(place("Write a bug report", "bug-report.rummage")));
            }
            WindowRequest::Settings => OptionsDialog::open(ctx),
            WindowRequest::HintsOff => store.settings.options.hints = false,
            away @ (WindowRequest::Leave
            | WindowRequest::PlayAgain
            | WindowRequest::WatchReplay
            | WindowRequest::OpenRoom) => return Some(away),
        }
        None
    }
}
