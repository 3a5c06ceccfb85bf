//! Sound: what plays is mixed here, and `device` carries the mix to the speakers.

mod cues;
mod device;
mod synth;

pub use cues::Cues;
pub use device::speakers;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::ui::options::{Sound, SoundOptions};

/// Samples a second, in one channel.
const RATE: u32 = 48_000;

/// Carries a mix to the speakers for as long as [`Mixer::close_if_quiet`] lets it. It must not wait.
pub type Output = Arc<dyn Fn(Mixer) + Send + Sync>;

struct Voice {
    sound: Sound,
    samples: &'static [f32],
    gain: f32,
}

#[derive(Default)]
struct Mix {
    voices: Vec<Voice>,
    /// Samples since anything played.
    quiet: usize,
    has_output: bool,
}

/// Clones share one mix.
#[derive(Clone, Default)]
pub struct Mixer(Arc<Mutex<Mix>>);

impl Mixer {
    fn lock(&self) -> MutexGuard<'_, Mix> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Opens the output if it is needed.
    pub(crate) fn play(&self, sound: Sound, options: &SoundOptions, output: &Output) {
        self.add(sound, options);
        let mut mix = self.lock();
        if !mix.voices.is_empty() && !std::mem::replace(&mut mix.has_output, true) {
            drop(mix);
            output(self.clone());
        }
    }

    /// A sound that is still playing is not started again, so a flurry of hits is not a din.
    pub(crate) fn add(&self, sound: Sound, options: &SoundOptions) {
        if options.volume == 0 || options.muted.contains(&sound) {
            return;
        }
        // The ear hears about the root of the gain.
        let voice =
            Voice { sound, samples: sound.samples(), gain: (f32::from(options.volume.min(100)) / 100.0).powi(2) };
        let mut mix = self.lock();
        if mix.voices.iter().all(|voice| voice.sound != sound) {
            mix.voices.push(voice);
        }
    }

    /// Writes the next samples.
    pub fn fill(&self, out: &mut [f32]) {
        out.fill(0.0);
        let mut mix = self.lock();
        mix.quiet = if mix.voices.is_empty() { mix.quiet.saturating_add(out.len()) } else { 0 };
        mix.voices.retain_mut(|voice| {
            let (now, rest) = voice.samples.split_at(out.len().min(voice.samples.len()));
            out.iter_mut().zip(now).for_each(|(out, sample)| *out = (*out + sample * voice.gain).clamp(-1.0, 1.0));
            voice.samples = rest;
            !rest.is_empty()
        });
    }

    /// The same, left and right in turn.
    pub(crate) fn fill_stereo(&self, out: &mut [f32]) {
        let count = out.len() / 2;
        self.fill(&mut out[..count]);
        (0..2 * count).rev().for_each(|at| out[at] = out[at / 2]);
    }

    /// Tells the output to stop after so many seconds of silence. The next sound asks for a new one.
    pub fn close_if_quiet(&self, seconds: usize) -> bool {
        let mut mix = self.lock();
        let is_quiet = mix.voices.is_empty() && mix.quiet >= seconds * RATE as usize;
        if is_quiet {
            *mix = Mix::default();
        }
        is_quiet
    }

    /// The output has failed: what waited is dropped, and the next sound tries again.
    pub fn close(&self) {
        *self.lock() = Mix::default();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    fn peak(mixer: &Mixer) -> f32 {
        let mut second = vec![9.0; RATE as usize];
        mixer.fill(&mut second);
        second.into_iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    #[test]
    fn every_sound_is_audible_short_and_without_a_click() {
        for (sound, _) in Sound::ALL {
            let samples = sound.samples();
            let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
            assert!((0.2..=0.9).contains(&peak) && samples.len() < RATE as usize, "{sound:?}: {peak}");
            assert!(samples[0].abs() < 0.01 && samples[samples.len() - 1].abs() < 0.01, "{sound:?}");
        }
    }

    #[test]
    fn the_output_opens_for_a_sound_and_closes_after_silence() {
        let (mixer, opened) = (Mixer::default(), Arc::new(AtomicUsize::new(0)));
        let count = opened.clone();
        let output: Output = Arc::new(move |_| _ = count.fetch_add(1, Ordering::Relaxed));
        let play = |volume, muted: &[Sound]| {
            mixer.play(Sound::Damage, &SoundOptions { volume, muted: muted.into() }, &output);
            opened.load(Ordering::Relaxed)
        };
        assert_eq!([play(0, &[]), play(100, &[Sound::Damage]), play(100, &[]), play(100, &[])], [0, 0, 1, 1]);
        let loud = peak(&mixer);
        assert!(!mixer.close_if_quiet(1) && peak(&mixer) == 0.0 && mixer.close_if_quiet(1));
        assert_eq!((play(50, &[]), peak(&mixer)), (2, loud / 4.0));
    }
}
