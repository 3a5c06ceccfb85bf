//! A finished game, stepped through on the table.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{ColorImage, Context, Key, Modifiers, Popup, Slider, Ui};
use rummage_engine::rules::PlayerId;
use rummage_engine::{Preferences, Replay, Snapshot, Update};

use super::OptionsDialog;
use super::SavesScreen;
use super::Screen;
use super::page::Page;
use crate::store::Store;
use crate::table::{self, ExtraPanels, TableKind, WindowRequest};
use crate::ui::task::Task;
use crate::ui::theme::{self, size};
use crate::ui::widgets::{self, Button, Chip, Tone, form};
use crate::ui::{Failure, failure};

/// Between two steps while it plays by itself.
const STEP_SECONDS: f64 = 0.6;

type Place = (usize, Option<PlayerId>);

pub struct ReplayScreen {
    /// `None` while it is at work in `seeking`.
    replay: Option<Replay>,
    seeking: Task<(Replay, Place, Snapshot)>,
    shown: Option<Place>,
    error: Option<Failure>,
    table: table::Screen,
    controls: Controls,
}

#[derive(Default)]
struct Controls {
    position: usize,
    eyes: Option<PlayerId>,
    last: usize,
    /// The position at which each turn starts.
    turns: Vec<usize>,
    /// Whose eyes the file holds.
    seats: Vec<(Option<PlayerId>, String)>,
    /// When the next step is due, while it plays by itself.
    playing: Option<f64>,
    is_closed: bool,
}

fn seek(replay: Replay, place: Place) -> Result<(Replay, Place, Snapshot), Failure> {
    let snapshot = replay.seek(place.0, place.1).map_err(|cause| failure("The replay can't go on", cause))?;
    Ok((replay, place, snapshot))
}

impl ReplayScreen {
    pub fn open(ctx: &Context, file: PathBuf) -> Screen {
        let mut seeking = Task::default();
        seeking.start(ctx, move || {
            let replay = Replay::open(&file).map_err(|cause| failure("The replay can't be opened", cause))?;
            let (eyes, start) =
                (replay.eyes().into_iter().flatten().next(), replay.turns().first().map(|it| it.position));
            seek(replay, (start.unwrap_or(0), eyes))
        });
        let (table, controls) = (table::Screen::new(TableKind::Replay, Preferences::default()), Controls::default());
        Screen::Replay(Box::new(ReplayScreen { replay: None, seeking, shown: None, error: None, table, controls }))
    }

    pub fn is_busy(&self) -> bool {
        self.seeking.is_running()
    }

    /// Only the newest wish is sought, so scrubbing never falls behind.
    fn update(&mut self, ctx: &Context) {
        match self.seeking.finished() {
            Some(Ok((replay, place, snapshot))) => {
                if self.shown.replace(place).is_none() {
                    self.controls = Controls::new(&replay, place, &snapshot);
                }
                self.table.receive(Update::Snapshot(Box::new(snapshot)));
                self.replay = Some(replay);
            }
            Some(Err(error)) => self.error = Some(error),
            None => {}
        }
        let wanted = (self.controls.position, self.controls.eyes);
        if let Some(replay) = self.replay.take_if(|_| self.shown != Some(wanted)) {
            self.seeking.start(ctx, move || seek(replay, wanted));
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, store: &mut Store) -> Option<Screen> {
        let ctx = &ui.ctx().clone();
        self.update(ctx);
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

impl Controls {
    fn new(replay: &Replay, (position, eyes): Place, snapshot: &Snapshot) -> Controls {
        let name = |eyes: Option<PlayerId>| {
            let player = snapshot.view.players.iter().find(|player| Some(player.id) == eyes);
            player.map_or("A spectator".into(), |it| format!("{} {}", theme::seat_shape(it.id.index()), it.name))
        };
        Controls {
            position,
            eyes,
            last: replay.frames().saturating_sub(1),
            turns: replay.turns().iter().map(|turn| turn.position).collect(),
            seats: replay.eyes().into_iter().map(|eyes| (eyes, name(eyes))).collect(),
            playing: None,
            is_closed: false,
        }
    }

    fn steps(&mut self, ui: &mut Ui) {
        let here = self.position;
        let earlier = self.turns.iter().rev().find(|start| **start < here).copied().unwrap_or(0);
        let later = self.turns.iter().find(|start| **start > here).copied().unwrap_or(self.last);
        let steps = [
            ("«", "The turn before", Key::PageUp, earlier),
            ("‹", "Step back", Key::Comma, here.saturating_sub(1)),
            ("›", "Step on", Key::Period, (here + 1).min(self.last)),
            ("»", "The next turn", Key::PageDown, later),
        ];
        for (key, to) in [(Key::Home, 0), (Key::End, self.last)] {
            if ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
                (self.position, self.playing) = (to, None);
            }
        }
        let width = ((ui.available_width() - 3.0 * size::GAP_SMALL) / 4.0).floor();
        form::wrapped(ui, |ui| {
            for (sign, name, key, to) in steps {
                let button = Button::secondary(sign).name(name).width(width).enabled(to != here).show(ui);
                let clicked = button.on_hover_text(format!("{name} ({})", key.name())).clicked();
                if clicked || ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
                    (self.position, self.playing) = (to, None);
                }
            }
        });
    }

    fn play(&mut self, ui: &mut Ui) {
        let now = ui.input(|input| input.time);
        let label = if self.playing.is_some() { "Stop" } else { "Play" };
        if Button::main(label).width(ui.available_width()).enabled(self.position < self.last).show(ui).clicked() {
            self.playing = self.playing.xor(Some(now));
        }
        self.playing.take_if(|_| self.position >= self.last);
        if let Some(due) = &mut self.playing {
            if now >= *due {
                (self.position, *due) = (self.position + 1, now + STEP_SECONDS);
            }
            ui.ctx().request_repaint_after_secs((*due - now) as f32);
        }
    }
}

impl ExtraPanels for Controls {
    fn controls(&mut self, ui: &mut Ui) {
        widgets::caption(ui, &format!("REPLAY · STEP {} OF {}", self.position + 1, self.last + 1));
        ui.spacing_mut().slider_width = ui.available_width();
        ui.add(Slider::new(&mut self.position, 0..=self.last).show_value(false).smart_aim(false))
            .accessible_name("Position");
        self.steps(ui);
        self.play(ui);
        form::wrapped(ui, |ui| {
            let eyes = Chip::new("Eyes ▾").name("Whose eyes").clickable().show(ui);
            Popup::menu(&eyes).show(|ui| {
                for (eyes, name) in &self.seats {
                    if widgets::menu_entry(ui, name, if *eyes == self.eyes { "✓" } else { "" }, true).clicked() {
                        self.eyes = *eyes;
                    }
                }
            });
            if Chip::new("Picture…").name("Export a picture").clickable().show(ui).clicked() {
                let ctx = ui.ctx().clone();
                ui.ctx().request_screenshot(move |picture| {
                    ctx.data_mut(|data| data.insert_temp(picture_id(), picture));
                    ctx.request_repaint();
                });
            }
            self.is_closed = Chip::new("Close").name("Close the replay").clickable().show(ui).clicked();
        });
    }
}
