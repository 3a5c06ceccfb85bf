//! A replay's controls, which take the prompt's place at the table.

use egui::{Key, Modifiers, Popup, Slider, Ui};
use rummage_engine::rules::{PlayerId, View};
use rummage_engine::{BranchError, Replay};

use super::{Place, picture_id};
use crate::table::ExtraPanels;
use crate::ui::card::paragraph;
use crate::ui::theme::{self, size, time};
use crate::ui::widgets::{self, Button, Chip, form};

/// The place of 1× among the speeds.
const USUAL_SPEED: usize = 1;

#[derive(Default)]
pub(super) struct Controls {
    /// What the player wants to see.
    pub place: Place,
    /// The player has asked to play on from here, in this seat.
    pub playing_on: Option<PlayerId>,
    pub is_closed: bool,
    pub wants_whole_game: bool,
    last: usize,
    /// The position at which each turn starts.
    turns: Vec<usize>,
    /// Whose eyes the file holds.
    seats: Vec<(Option<PlayerId>, String)>,
    has_all_hands: bool,
    /// The seat that the player would take at the frame that shows, and why they can't.
    seat: PlayerId,
    obstacle: Option<BranchError>,
    /// When the next step is due, while it plays by itself.
    playing: Option<f64>,
    speed: usize,
}

/// No key acts behind a dialog, or while the player types.
fn pressed(ui: &Ui, key: Key) -> bool {
    let is_free = !crate::ui::widgets::is_covered(ui.ctx()) && !ui.ctx().text_edit_focused();
    is_free && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

impl Controls {
    pub fn new(replay: &Replay, place: Place, view: &View) -> Controls {
        let name = |eyes: Option<PlayerId>| {
            let player = view.players.iter().find(|player| Some(player.id) == eyes);
            player.map_or("A spectator".into(), |it| format!("{} {}", theme::seat_shape(it.id.index()), it.name))
        };
        Controls {
            place,
            last: replay.frames().saturating_sub(1),
            turns: replay.turns().iter().map(|turn| turn.position).collect(),
            seats: replay.eyes().into_iter().map(|eyes| (eyes, name(eyes))).collect(),
            has_all_hands: replay.has_all_hands(),
            speed: USUAL_SPEED,
            ..Controls::default()
        }
    }

    /// The table has come to this frame. A spectator would take the seat whose turn it is.
    pub fn follow(&mut self, replay: &Replay, place: Place, view: &View) {
        self.seat = place.eyes.unwrap_or(view.active);
        self.obstacle = replay.check_branch(place.position, view, self.seat).err();
    }

    fn steps(&mut self, ui: &mut Ui) {
        let here = self.place.position;
        let earlier = self.turns.iter().rev().find(|start| **start < here).copied().unwrap_or(0);
        let later = self.turns.iter().find(|start| **start > here).copied().unwrap_or(self.last);
        let steps = [
            ("«", "The turn before", Key::PageUp, earlier),
            ("‹", "Step back", Key::Comma, here.saturating_sub(1)),
            ("›", "Step on", Key::Period, (here + 1).min(self.last)),
            ("»", "The next turn", Key::PageDown, later),
        ];
        for (key, to) in [(Key::Home, 0), (Key::End, self.last)] {
            if pressed(ui, key) {
                (self.place.position, self.playing) = (to, None);
            }
        }
        let width = ((ui.available_width() - 3.0 * size::GAP_SMALL) / 4.0).floor();
        form::wrapped(ui, |ui| {
            for (sign, name, key, to) in steps {
                let button = Button::secondary(sign).name(name).width(width).enabled(to != here).show(ui);
                if button.on_hover_text(format!("{name} ({})", key.name())).clicked() || pressed(ui, key) {
                    (self.place.position, self.playing) = (to, None);
                }
            }
        });
    }

    fn play(&mut self, ui: &mut Ui) {
        let now = ui.input(|input| input.time);
        let label = if self.playing.is_some() { "Stop" } else { "Play" };
        if Button::main(label).width(ui.available_width()).enabled(self.place.position < self.last).show(ui).clicked() {
            self.playing = self.playing.xor(Some(now));
        }
        form::wrapped(ui, |ui| {
            for (speed, (label, _)) in time::REPLAY_SPEEDS.into_iter().enumerate() {
                if Chip::new(label).name(&format!("Speed {label}")).selected(speed == self.speed).show(ui).clicked() {
                    self.speed = speed;
                }
            }
        });
        self.playing.take_if(|_| self.place.position >= self.last);
        if let Some(due) = &mut self.playing {
            if now >= *due {
                // Where frames come slower than steps, it skips some.
                let step = time::REPLAY_STEP / time::REPLAY_SPEEDS[self.speed].1;
                let steps = 1 + ((now - *due).min(time::REPLAY_STEP / 2.0) / step) as usize;
                (self.place.position, *due) = ((self.place.position + steps).min(self.last), now + step);
            }
            ui.ctx().request_repaint_after_secs((*due - now) as f32);
        }
    }

    fn chips(&mut self, ui: &mut Ui) {
        let eyes = Chip::new("Eyes ▾").name("Whose eyes").clickable().show(ui);
        Popup::menu(&eyes).show(|ui| {
            for (eyes, name) in &self.seats {
                if widgets::menu_entry(ui, name, if *eyes == self.place.eyes { "✓" } else { "" }, true).clicked() {
                    self.place.eyes = *eyes;
                }
            }
        });
        if self.has_all_hands {
            self.place.all_hands ^= Chip::new("All hands").selected(self.place.all_hands).show(ui).clicked();
        }
        if Chip::new("Picture…").name("Export a picture").clickable().show(ui).clicked() {
            let ctx = ui.ctx().clone();
            ui.ctx().request_screenshot(move |picture| {
                ctx.data_mut(|data| data.insert_temp(picture_id(), picture));
                ctx.request_repaint();
            });
        }
        self.is_closed = Chip::new("Close").name("Close the replay").clickable().show(ui).clicked();
    }

    fn play_on(&mut self, ui: &mut Ui) {
        if self.obstacle == Some(BranchError::NeedsWholeGame) {
            self.wants_whole_game =
                Button::secondary("Open the whole game").width(ui.available_width()).show(ui).clicked();
            return;
        }
        let button = Button::secondary("Play on from here").width(ui.available_width());
        let button = button.enabled(self.obstacle.is_none()).show(ui);
        let name = self.seats.iter().find(|(eyes, _)| *eyes == Some(self.seat)).map_or("", |(_, name)| name);
        if button.on_hover_text(format!("A new game as {name}, against bots. Deals are dropped.")).clicked() {
            self.playing_on = Some(self.seat);
        }
    }
}

impl ExtraPanels for Controls {
    fn controls(&mut self, ui: &mut Ui) {
        // The panel grows upwards, so what comes and goes is at its top and moves no button.
        if let Some(obstacle) = &self.obstacle {
            paragraph(ui, &obstacle.to_string(), theme::sans(size::TEXT_SMALL), theme::of(ui.ctx()).weak);
        }
        ui.push_id("replay controls", |ui| {
            widgets::caption(ui, &format!("REPLAY · STEP {} OF {}", self.place.position + 1, self.last + 1));
            ui.spacing_mut().slider_width = ui.available_width();
            ui.add(Slider::new(&mut self.place.position, 0..=self.last).show_value(false).smart_aim(false))
                .accessible_name("Position");
            self.steps(ui);
            self.play(ui);
            self.play_on(ui);
            form::wrapped(ui, |ui| self.chips(ui));
        });
    }
}
