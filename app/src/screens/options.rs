//! The settings, over any screen.

use egui::{Context, Event, ScrollArea, Ui};

use super::page;
use super::picture_options::PicturesPage;
use super::voice_options::VoicePage;
use crate::media::Media;
use crate::store::Store;
use crate::ui::full_screen;
use crate::ui::keys::{BINDINGS, Keys};
use crate::ui::options::{Animation, Look, Options, Sound, SoundOptions, Vision};
use crate::ui::theme::size;
use crate::ui::widgets::{self, Button, Chip, Tone, form};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Look,
    Pictures,
    Sound,
    Voice,
    Keys,
}

const TABS: [(Tab, &str); 5] = [
    (Tab::Look, "Look and play"),
    (Tab::Pictures, "Pictures"),
    (Tab::Sound, "Sound"),
    (Tab::Voice, "Voice"),
    (Tab::Keys, "Keys"),
];

#[derive(Default)]
pub struct OptionsDialog {
    tab: Tab,
    pictures: PicturesPage,
    voice: VoicePage,
    /// The place of the binding that waits for its key.
    listening: Option<usize>,
}

fn request_id() -> egui::Id {
    egui::Id::unique("open the settings")
}

impl OptionsDialog {
    /// It opens over the screen, at the end of this frame.
    pub fn open(ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(request_id(), Tab::default()));
    }

    pub fn open_at_voice(ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(request_id(), Tab::Voice));
    }

    /// The dialog that a screen has asked for, once.
    pub fn requested(ctx: &Context) -> Option<OptionsDialog> {
        let tab = ctx.data_mut(|data| data.remove_temp(request_id()))?;
        Some(OptionsDialog { tab, ..OptionsDialog::default() })
    }

    pub fn is_busy(&self) -> bool {
        self.pictures.is_busy()
    }

    /// Tells whether it stays open.
    pub fn show(&mut self, ctx: &Context, store: &mut Store, media: &mut Media) -> bool {
        self.listen(ctx, &mut store.settings.options.keys);
        let height = (ctx.content_rect().height() - 6.0 * size::BUTTON_LARGE).min(size::MODAL * 0.8);
        let modal = widgets::modal(ctx, "Settings", size::FORM * 0.85, |ui| {
            form::wrapped(ui, |ui| {
                for (tab, label) in TABS {
                    if Chip::new(label).selected(self.tab == tab).show(ui).clicked() {
                        self.tab = tab;
                    }
                }
            });
            ui.separator();
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
                match self.tab {
                    Tab::Look => look_and_play(ui, &mut store.settings.options),
                    Tab::Pictures => self.pictures.ui(ui, store, media),
                    Tab::Sound => sound(ui, &mut store.settings.options.sound, media),
                    Tab::Voice => self.voice.ui(ui, &mut store.settings.options, &mut media.voice),
                    Tab::Keys => self.keys(ui, &mut store.settings.options.keys),
                }
            });
            page::buttons(ui, |ui| {
                let done = Button::main("Done").show(ui).clicked();
                if self.tab == Tab::Keys && Button::secondary("Reset the keys").show(ui).clicked() {
                    store.settings.options.keys = Keys::default();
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
            widgets::toast(ctx, Tone::Warning, "Tab, Enter, F11 and the arrows can't be taken.");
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
    let mut is_full = full_screen::is_on(ui.ctx());
    form::switch(ui, &format!("Full screen ({})", full_screen::KEY.name()), &mut is_full);
    if is_full != full_screen::is_on(ui.ctx()) {
        full_screen::toggle(ui.ctx());
    }
    form::switch(ui, "High contrast", &mut options.high_contrast);
    let visions =
        [(Vision::Full, "None"), (Vision::RedGreen, "Red and green"), (Vision::BlueYellow, "Blue and yellow")];
    form::choice(ui, "Colour blindness", &mut options.vision, &visions);
    form::switch(ui, "Reduced motion", &mut options.reduced_motion);
    if !options.reduced_motion {
        let speeds = [(Animation::Slow, "Slow"), (Animation::Normal, "Normal"), (Animation::Fast, "Fast")];
        form::choice(ui, "Animations", &mut options.animation, &speeds);
    }
    form::switch(ui, "Sort my hand", &mut options.sort_hand);
    form::switch(ui, "Hints", &mut options.hints);
    widgets::weak(ui, "Stops, auto-tap and the bots' speed are set at the table, and are kept too.");
}

/// What is turned on or up is played, so that it can be judged.
fn sound(ui: &mut Ui, options: &mut SoundOptions, media: &Media) {
    let before = options.clone();
    let volumes = [(0, "Off"), (25, "25%"), (50, "50%"), (75, "75%"), (100, "100%")];
    form::choice(ui, "Volume", &mut options.volume, &volumes);
    let mut heard = (options.volume != before.volume).then_some(Sound::YourMove);
    ui.add_enabled_ui(options.volume > 0, |ui| {
        for (sound, name) in Sound::ALL {
            let mut on = !options.muted.contains(&sound);
            form::switch(ui, name, &mut on);
            if on == before.muted.contains(&sound) {
                options.muted.retain(|muted| *muted != sound);
                options.muted.extend((!on).then_some(sound));
                heard = Some(sound);
            }
        }
    });
    widgets::weak(ui, "“Your move” sounds as your turn begins, and when you are asked something after a wait.");
    heard.into_iter().for_each(|sound| media.play(sound, options));
}
