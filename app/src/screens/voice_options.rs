//! The settings' page for voice.

use egui::Ui;

use crate::media::voice::widgets::{meter, slider, volume};
use crate::media::voice::{Side, Test, Voice};
use crate::ui::keys::Command;
use crate::ui::options::Options;
use crate::ui::options::voice::Mode;
use crate::ui::task::Task;
use crate::ui::theme::size;
use crate::ui::widgets::{self, Button, Chip, Tone, form};

const MODES: [(Mode, &str); 3] =
    [(Mode::PushToTalk, "Push to talk"), (Mode::Activated, "Voice-activated"), (Mode::Open, "Open")];
/// Letters shown of a device's name.
const LETTERS: usize = 48;
const SLIDER: f32 = 1.3 * size::TILE;

#[derive(Default)]
pub struct VoicePage {
    /// The microphones, and the speakers.
    names: Option<[Vec<String>; 2]>,
    listing: Task<[Vec<String>; 2]>,
}

impl VoicePage {
    pub fn ui(&mut self, ui: &mut Ui, options: &mut Options, voice: &mut Voice) {
        self.names = self.listing.succeeded(ui.ctx()).or(self.names.take());
        if self.names.is_none() {
            self.list(ui, voice);
        }
        let (key, options) = (options.keys.name(Command::Talk), &mut options.voice);
        voice.asked.meter = true;
        form::switch(ui, "Voice in pods", &mut options.on);
        form::choice(ui, "Speaking", &mut options.mode, &MODES);
        match options.mode {
            Mode::PushToTalk => {
                form::row(ui, "", |ui| _ = widgets::weak(ui, &format!("Hold {key} to talk. “Keys” changes the key.")))
            }
            Mode::Activated => form::row(ui, "Heard above", |ui| {
                slider(ui, "Heard above", &mut options.threshold, -70..=0, " dB", SLIDER)
            }),
            Mode::Open => {}
        }
        form::row(ui, "Level", |ui| {
            meter(ui, voice, options, SLIDER);
            let label = match voice.status.test {
                None => "Test the microphone",
                Some(Test::Recording) => "Say something…",
                Some(Test::Playing) => "This is how you sound…",
            };
            if Button::secondary(label).small().enabled(voice.status.test.is_none()).show(ui).clicked() {
                voice.asked.test = true;
                ui.ctx().request_repaint();
            }
        });
        voice.status.errors.iter().flatten().for_each(|error| _ = widgets::notice(ui, Tone::Warning, error));
        let [microphones, speakers] = self.names.clone().unwrap_or_default();
        device(ui, "Microphone", &mut options.microphone, &microphones);
        device(ui, "Speakers", &mut options.speakers, &speakers);
        let again = form::row(ui, "", |ui| Button::secondary("Look for devices").small().show(ui).clicked());
        form::switch(ui, "Echo cancelling", &mut options.cleaning.cancel_echo);
        form::switch(ui, "Noise suppression", &mut options.cleaning.suppress_noise);
        form::switch(ui, "Automatic gain", &mut options.cleaning.automatic_gain);
        form::row(ui, "Microphone gain", |ui| volume(ui, "Microphone gain", &mut options.cleaning.gain, SLIDER));
        form::row(ui, "Volume of voices", |ui| volume(ui, "Volume of voices", &mut options.volume, SLIDER));
        form::switch(ui, "Stereo by seat", &mut options.place_by_seat);
        if again {
            self.list(ui, voice);
        }
    }

    fn list(&mut self, ui: &Ui, voice: &Voice) {
        let devices = voice.devices.clone();
        self.names.get_or_insert_default();
        self.listing.start(ui.ctx(), move || Ok([Side::Microphone, Side::Speakers].map(|side| devices.names(side))));
    }
}

/// The chosen one is offered even while it is unplugged.
fn device(ui: &mut Ui, label: &str, chosen: &mut Option<String>, names: &[String]) {
    let absent = chosen.clone().filter(|name| !names.contains(name));
    form::row(ui, label, |ui| {
        for name in [None].into_iter().chain(names.iter().cloned().chain(absent).map(Some)) {
            let whole = name.as_deref().unwrap_or("The system's");
            let mut short: String = whole.chars().take(LETTERS).collect();
            short.extend((short.len() < whole.len()).then_some('…'));
            if Chip::new(&short).name(&format!("{label}: {whole}")).selected(name == *chosen).show(ui).clicked() {
                *chosen = name;
            }
        }
    });
}
