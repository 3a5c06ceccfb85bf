//! From everyone's frames to one stereo mix.

use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_4, SQRT_2};

use opus_pure::OpusDecoder;

use crate::jitter::{JitterBuffer, Playout};
use crate::{BLOCK, FRAME, Frame, RATE, level};

/// What is louder than this counts as speech, in decibels below full scale, and for so many ms afterwards.
const SPEECH: (f32, i64) = (-50.0, 300);
/// A speaker who has sent nothing for this many ms is forgotten.
const FORGOTTEN: i64 = 120_000;
/// The share of their loudness that other sounds keep while someone speaks.
const DUCKED: f32 = 0.25;
/// What that share changes by with each sample: it falls in 40 ms, and rises in 400.
const DUCKING: (f32, f32) = (0.75 / (0.04 * RATE as f32), 0.75 / (0.4 * RATE as f32));
/// Above this, samples are bent so that they never pass 1.
const KNEE: f32 = 0.8;

/// How someone is heard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub gain: f32,
    /// From -1 at the left to 1 at the right.
    pub pan: f32,
}

impl Placement {
    /// Left and right, with the same power wherever it is.
    fn gains(self) -> [f32; 2] {
        let (right, left) = ((self.pan + 1.0) * FRAC_PI_4).sin_cos();
        [left, right].map(|side| side * SQRT_2 * self.gain)
    }
}

pub(crate) struct Speaker {
    pub buffer: JitterBuffer,
    decoder: OpusDecoder,
    samples: [f32; FRAME],
    /// How many of them are still to be played.
    left: usize,
    heard_at: i64,
    speaks_until: i64,
}

/// `Who` tells the speakers apart.
pub struct Mixer<Who> {
    pub(crate) speakers: BTreeMap<Who, Speaker>,
    /// Samples of each channel so far.
    played: u64,
    duck: f32,
}

impl<Who> Default for Mixer<Who> {
    fn default() -> Self {
        Mixer { speakers: BTreeMap::new(), played: 0, duck: 1.0 }
    }
}

impl<Who: Ord + Copy> Mixer<Who> {
    pub fn hear(&mut self, who: Who, frame: Frame) {
        if frame.is_well_formed() {
            let now = self.now();
            let speaker = self.speakers.entry(who).or_insert_with(Speaker::new);
            speaker.heard_at = now;
            speaker.buffer.push(frame, now);
        }
    }

    /// Those who can be heard speaking.
    pub fn speaking(&self) -> impl Iterator<Item = Who> {
        self.speakers.iter().filter(|(_, speaker)| speaker.speaks_until > self.now()).map(|(who, _)| *who)
    }

    /// Adds the voices to the other sounds in `out`, which give way to them. Left and right alternate.
    pub fn mix(&mut self, out: &mut [f32], place: impl Fn(Who) -> Placement) {
        for block in out.as_chunks_mut::<2>().0.chunks_mut(BLOCK) {
            let (now, is_spoken) = (self.now(), self.speaking().next().is_some());
            for sides in block.iter_mut() {
                self.duck = (self.duck + if is_spoken { -DUCKING.0 } else { DUCKING.1 }).clamp(DUCKED, 1.0);
                *sides = sides.map(|sample| sample * self.duck);
            }
            self.speakers.retain(|who, speaker| {
                speaker.add_to(block, place(*who), now);
                now - speaker.heard_at < FORGOTTEN
            });
            self.played += block.len() as u64;
        }
        for sample in out.iter_mut().filter(|sample| sample.abs() > KNEE) {
            *sample = (KNEE + (1.0 - KNEE) * ((sample.abs() - KNEE) / (1.0 - KNEE)).tanh()).copysign(*sample);
        }
    }

    /// In ms.
    fn now(&self) -> i64 {
        (self.played / (RATE as u64 / 1000)) as i64
    }
}

impl Speaker {
    fn new() -> Speaker {
        let decoder = OpusDecoder::new(RATE as i32, 1).expect("Opus has this format");
        Speaker { buffer: JitterBuffer::new(), decoder, samples: [0.0; FRAME], left: 0, heard_at: 0, speaks_until: 0 }
    }

    fn add_to(&mut self, block: &mut [[f32; 2]], placement: Placement, now: i64) {
        let gains = placement.gains();
        for sides in block {
            if self.left == 0 {
                let is_new = !self.buffer.is_playing();
                let Some(playout) = self.buffer.pop(now) else { return };
                if is_new {
                    _ = self.decoder.reset_state();
                }
                (self.samples, self.left) = (self.decode(playout), FRAME);
                if placement.gain > 0.0 && level(&self.samples) > SPEECH.0 {
                    self.speaks_until = now + SPEECH.1;
                }
            }
            let sample = self.samples[FRAME - self.left];
            *sides = [sides[0] + sample * gains[0], sides[1] + sample * gains[1]];
            self.left -= 1;
        }
    }

    fn decode(&mut self, playout: Playout) -> [f32; FRAME] {
        let mut samples = [0.0; FRAME];
        let decoded = match playout {
            Playout::Play(opus) => self.decoder.decode(&opus, FRAME, &mut samples),
            Playout::Recover(opus) => self.decoder.decode_fec(&opus, FRAME, &mut samples),
            Playout::Conceal => self.decoder.decode(&[], FRAME, &mut samples),
            Playout::Hurry(first, second) => {
                let (first, second) = (self.decode(Playout::Play(first)), self.decode(Playout::Play(second)));
                return std::array::from_fn(|at| first[at] + (second[at] - first[at]) * at as f32 / FRAME as f32);
            }
        };
        let is_sound = decoded.is_ok() && samples.iter().all(|sample| sample.is_finite());
        if is_sound { samples.map(|sample| sample.clamp(-1.0, 1.0)) } else { [0.0; FRAME] }
    }
}
