//! The settings, over any screen.

use egui::{Context, Event, ScrollArea, Ui};

use super::page;
use crate::keys::{BINDINGS, Keys};
use crate::options::{Look, Options, Vision};
use crate::theme::size;
use crate::widgets::{self, Button, Chip, Tone, form};

#[derive(Default)]
pub struct OptionsDialog {
    keys_shown: bool,
    /// The place of the binding that waits for its key.
    listening: Option<usize>,
}

impl OptionsDialog {
    /// Tells whether it stays open.
    pub fn show(&mut self, ctx: &Context, options: &mut Options) -> bool {
        self.listen(ctx, &mut options.keys);
        let height = (ctx.content_rect().height() - 6.0 * size::BUTTON_LARGE).min(size::MODAL * 0.8);
        let modal = widgets::modal(ctx, "Settings", size::FORM * 0.85, |ui| {
            form::wrapped(ui, |ui| {
                for (keys, label) in [(false, "Look and play"), (true, "Keys")] {
                    if Chip::new(label).selected(self.keys_shown == keys).show(ui).clicked() {
                        self.keys_shown = keys;
                    }
                }
            });
            ui.separator();
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
                if self.keys_shown { self.keys(ui, &mut options.keys) } else { look_and_play(ui, options) }
            });
            page::buttons(ui, |ui| {
                let done = Button::main("Done").show(ui).clicked();
                if self.keys_shown && Button::secondary("Reset the keys").show(ui).clicked() {
                    options.keys = Keys::default();
                }
                done
            })
        });
        !modal.should_close() && !modal.inner
    }

    fn listen(&mut self, ctx: &Context, keys: &mut Keys) {
        let Some(binding) = self.listening.map(|place| &BINDINGS[place]) else { return };
        let pressed = |event: &Event| if let Event::Key { key, pressed: true, .. } = event { Some(*key) } else { None };
        let Some(key) = ctx.input(|input| input.events.iter().find_map(pressed)) else { return };
        ctx.input_mut(|input| input.events.clear());
        self.listening = None;
        if !keys.bind(binding, key) {
            widgets::toast(ctx, Tone::Warning, "Tab, Enter and the arrows move between controls, and can't be taken.");
        }
    }

    fn keys(&mut self, ui: &mut Ui, keys: &mut Keys) {
        let half = BINDINGS.len().div_ceil(2);
        ui.columns(2, |columns| {
            for (place, binding) in BINDINGS.iter().enumerate() {
                columns[place / half].horizontal(|ui| {
                    let key = if self.listening == Some(place) { "Press…" } else { keys.name(binding.command) };
                    let name = format!("{}: {key}", binding.does);
                    if Button::secondary(key).name(&name).small().width(3.0 * size::ROW).show(ui).clicked() {
                        self.listening = Some(place);
                    }
                    widgets::weak(ui, binding.does);
                });
            }
        });
    }
}

fn look_and_play(ui: &mut Ui, options: &mut Options) {
    form::choice(ui, "Theme", &mut options.theme, &[(Look::Dark, "Dark"), (Look::Light, "Light")]);
    let scales = [(75, "75%"), (90, "90%"), (100, "100%"), (125, "125%"), (150, "150%"), (175, "175%"), (200, "200%")];
    form::choice(ui, "Size", &mut options.scale, &scales);
    form::switch(ui, "High contrast", &mut options.high_contrast);
    let visions =
        [(Vision::Full, "None"), (Vision::RedGreen, "Red and green"), (Vision::BlueYellow, "Blue and yellow")];
    form::choice(ui, "Colour blindness", &mut options.vision, &visions);
    form::switch(ui, "Reduced motion", &mut options.reduced_motion);
    form::switch(ui, "Sort my hand", &mut options.sort_hand);
    form::switch(ui, "Hints", &mut options.hints);
    widgets::weak(ui, "Stops, auto-tap and the bots' speed are set at the table, and are kept too.");
}
