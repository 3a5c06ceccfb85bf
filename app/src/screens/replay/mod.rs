//! A recorded game, stepped through on the table.

mod controls;
mod hands;

use std::path::PathBuf;
use std::sync::Arc;

use egui::{ColorImage, Context, Ui};
use rummage_engine::rules::PlayerId;
use rummage_engine::{Branch, Preferences, Replay, Snapshot, Start, Update};

use self::controls::Controls;
use super::page::Page;
use super::{GameScreen, OptionsDialog, SavesScreen, Screen};
use crate::store::Store;
use crate::table::{self, TableKind, WindowRequest};
use crate::ui::task::Task;
use crate::ui::theme::size;
use crate::ui::widgets::{self, Tone};
use crate::ui::{Failure, failure};

/// What of a replay is looked at.
#[derive(Clone, Copy, Default, PartialEq)]
struct Place {
    position: usize,
    eyes: Option<PlayerId>,
    all_hands: bool,
}

pub struct ReplayScreen {
    /// `None` until it is open.
    shown: Option<(Arc<Replay>, Place)>,
    seeking: Task<(Arc<Replay>, Place, Snapshot)>,
    branching: Task<Branch>,
    error: Option<Failure>,
    table: table::Screen,
    controls: Controls,
}

fn seek(replay: Arc<Replay>, place: Place) -> Result<(Arc<Replay>, Place, Snapshot), Failure> {
    let Place { position, eyes, all_hands } = place;
    let snapshot = if all_hands { replay.seek_with_hands(position, eyes) } else { replay.seek(position, eyes) };
    Ok((replay, place, snapshot.map_err(|cause| failure("The replay can't go on", cause))?))
}

impl ReplayScreen {
    pub fn open(ctx: &Context, file: PathBuf) -> Screen {
        let mut seeking = Task::default();
        seeking.start(ctx, move || {
            let replay = Replay::open(&file).map_err(|cause| failure("The replay can't be opened", cause))?;
            let position = replay.turns().first().map_or(0, |turn| turn.position);
            let eyes = replay.eyes().into_iter().flatten().next();
            seek(Arc::new(replay), Place { position, eyes, all_hands: false })
        });
        let (table, controls) = (table::Screen::new(TableKind::Replay, Preferences::default()), Controls::default());
        let branching = Task::default();
        Screen::Replay(Box::new(ReplayScreen { shown: None, seeking, branching, error: None, table, controls }))
    }

    pub fn is_busy(&self) -> bool {
        self.seeking.is_running() || self.branching.is_running()
    }

    /// Only the newest wish is sought, so scrubbing never falls behind.
    fn update(&mut self, ctx: &Context) {
        match self.seeking.finished() {
            Some(Ok((replay, place, snapshot))) => {
                if self.shown.is_none() {
                    self.controls = Controls::new(&replay, place, &snapshot.view);
                }
                self.controls.follow(&replay, place, &snapshot.view);
                self.table.receive(Update::Snapshot(Box::new(snapshot)));
                self.shown = Some((replay, place));
            }
            Some(Err(error)) => self.error = Some(error),
            None => {}
        }
        let Some((replay, shown)) = self.shown.clone().filter(|_| self.error.is_none()) else { return };
        let wanted = self.controls.place;
        if let Some(seat) = self.controls.playing_on.take() {
            let branch = move || replay.branch(shown.position, seat).map_err(|cause| failure("No game began", cause));
            self.branching.start(ctx, branch);
        } else if std::mem::take(&mut self.controls.wants_whole_game) {
            let turn = self.table.view().turn;
            (self.shown, self.table) = (None, table::Screen::new(TableKind::Replay, Preferences::default()));
            self.seeking.start(ctx, move || {
                let whole = replay.whole_game().map_err(|cause| failure("The whole game can't be opened", cause))?;
                let position = whole.turns().iter().find(|start| start.turn == turn).map_or(0, |start| start.position);
                seek(Arc::new(whole), Place { position, all_hands: true, ..shown })
            });
        } else if shown != wanted && !self.seeking.is_running() {
            self.seeking.start(ctx, move || seek(replay, wanted));
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, store: &mut Store) -> Option<Screen> {
        let ctx = &ui.ctx().clone();
        self.update(ctx);
        if let Some(branch) = self.branching.succeeded(ctx) {
            let game = GameScreen::against_bots(ctx, store, Start::Branch(branch));
            return game.map_err(|error| widgets::toast(ctx, Tone::Error, error)).ok();
        }
        let back = || Screen::Saves(SavesScreen::default());
        if self.error.is_some() || self.shown.is_none() {
            let mut page = Page::new(ui, "Replay", size::FORM, |_| {});
            match &self.error {
                Some(error) => widgets::notice(&mut page.body, Tone::Error, error),
                None => widgets::weak(&mut page.body, "Opening the replay…"),
            };
            return page.back.then(back);
        }
        if let Some(picture) = ctx.data_mut(|data| data.remove_temp::<Arc<ColorImage>>(picture_id())) {
            let name = format!("rummage-turn-{}.png", self.table.view().turn);
            store.files.export(ctx, "Export a picture", name, move |file| write_png(file, &picture));
        }
        if self.shown.as_ref().is_some_and(|(_, place)| place.all_hands) {
            hands::show(ui, &self.table);
        }
        let window_request = self.table.ui(ui, &mut self.controls);
        self.table.take_requests();
        self.update(ctx);
        match window_request.or(self.controls.is_closed.then_some(WindowRequest::Leave))? {
            WindowRequest::Settings => OptionsDialog::open(ctx),
            WindowRequest::Leave => return Some(back()),
            _ => {}
        }
        None
    }
}

/// Where a picture of the window waits for the next frame.
fn picture_id() -> egui::Id {
    egui::Id::unique("picture")
}

fn write_png(file: &std::path::Path, picture: &ColorImage) -> image::ImageResult<()> {
    let (pixels, [width, height]) = (picture.as_raw(), picture.resolution().map(|side| side as u32));
    image::save_buffer_with_format(file, pixels, width, height, image::ColorType::Rgba8, image::ImageFormat::Png)
}
