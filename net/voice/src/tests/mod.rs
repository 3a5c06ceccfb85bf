mod listening;
mod speaking;
mod speech;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::speech::speech;
use crate::*;

const RAW: Cleaning = Cleaning { cancel_echo: false, suppress_noise: false, automatic_gain: false, gain: 100 };
const MIDDLE: Placement = Placement { gain: 1.0, pan: 0.0 };

fn frames(seconds: usize) -> Vec<Frame> {
    Microphone::new(RAW).record(&speech(seconds, 130.0), Gate::OPEN)
}

fn side(stereo: &[f32], side: usize) -> Vec<f32> {
    stereo.iter().skip(side).step_by(2).copied().collect()
}

/// Plays frames that come at these times in ms, and gives the mix with the most frames that were concealed in a row.
fn play(mut arrivals: Vec<(usize, Frame)>, placement: Placement) -> (Vec<f32>, u32) {
    arrivals.sort_by_key(|(time, _)| *time);
    let mut out = vec![0.0; (arrivals.last().unwrap().0 / 10 + 1) * 2 * BLOCK];
    let (mut mixer, mut arrivals, mut misses) = (Mixer::default(), arrivals.into_iter().peekable(), 0);
    for (tick, block) in out.chunks_mut(2 * BLOCK).enumerate() {
        while let Some((_, frame)) = arrivals.next_if(|(time, _)| *time <= tick * 10) {
            mixer.hear((), frame);
        }
        mixer.mix(block, |()| placement);
        misses = mixer.speakers.values().fold(misses, |most, speaker| most.max(speaker.buffer.misses));
    }
    (out, misses)
}

fn on_time(frames: &[Frame]) -> Vec<(usize, Frame)> {
    frames.iter().map(|frame| (frame.number as usize * 20, frame.clone())).collect()
}
