//! Echo cancelling, noise suppression and gain.

use serde::{Deserialize, Serialize};
use sonora::config::{AdaptiveDigital, GainController2, NoiseSuppression, NoiseSuppressionLevel};
use sonora::{AudioProcessing, Config, StreamConfig};

use crate::{BLOCK, RATE};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cleaning {
    pub cancel_echo: bool,
    pub suppress_noise: bool,
    pub automatic_gain: bool,
    /// In percent, after the rest.
    pub gain: u8,
}

impl Default for Cleaning {
    fn default() -> Cleaning {
        Cleaning { cancel_echo: true, suppress_noise: true, automatic_gain: true, gain: 100 }
    }
}

impl Cleaning {
    fn config(self) -> Config {
        // Most microphones need little gain, and too much at first would open the gate to noise.
        let adaptive = AdaptiveDigital { initial_gain_db: 6.0, max_gain_db: 30.0, ..Default::default() };
        let gain = GainController2 { adaptive_digital: Some(adaptive), ..Default::default() };
        let noise = NoiseSuppression { level: NoiseSuppressionLevel::High, ..Default::default() };
        Config {
            echo_canceller: self.cancel_echo.then(Default::default),
            noise_suppression: self.suppress_noise.then_some(noise),
            gain_controller2: self.automatic_gain.then_some(gain),
            ..Default::default()
        }
    }
}

pub(crate) struct Cleaner {
    cleaning: Cleaning,
    processing: AudioProcessing,
}

impl Cleaner {
    pub fn new(cleaning: Cleaning) -> Cleaner {
        let mono = StreamConfig::new(RATE as u32, 1);
        let builder = AudioProcessing::builder().config(cleaning.config());
        Cleaner { cleaning, processing: builder.capture_config(mono).render_config(mono).build() }
    }

    pub fn set(&mut self, cleaning: Cleaning) {
        // The gain can change without the echo having to be learnt again.
        self.cleaning.gain = cleaning.gain;
        if cleaning != self.cleaning {
            *self = Cleaner::new(cleaning);
        }
    }

    /// A block that went to the speakers, and may come back as an echo.
    pub fn played(&mut self, block: &[f32; BLOCK]) {
        if self.cleaning.cancel_echo {
            // Only a wrong format is an error, and the format is fixed.
            _ = self.processing.process_render_f32(&[block], &mut [&mut [0.0; BLOCK]]);
        }
    }

    pub fn clean(&mut self, block: &[f32; BLOCK]) -> [f32; BLOCK] {
        let mut clean = [0.0; BLOCK];
        _ = self.processing.process_capture_f32(&[block], &mut [&mut clean]);
        let gain = (f32::from(self.cleaning.gain) / 100.0).powi(2);
        clean.map(|sample| (sample * gain).clamp(-1.0, 1.0))
    }
}
