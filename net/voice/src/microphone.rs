//! From recorded samples to frames: cleaning, the gate, and Opus.

use opus_pure::{Application, OpusEncoder, Signal};

use crate::bitrate::Bitrate;
use crate::cleaner::Cleaner;
use crate::{BLOCK, Cleaning, Congestion, FRAME, FRAME_BYTES, Frame, QUIETEST, RATE, level};

/// The gate stays open for this many frames after the last loud one, for the ends of words and the pauses between them.
const HOLD: u32 = 20;
/// Of 10. Above this Opus takes twice the time, for little.
const COMPLEXITY: i32 = 5;

/// What is let through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gate {
    Shut,
    /// What is louder than this, in decibels below full scale.
    Above(f32),
}

impl Gate {
    /// All but silence.
    pub const OPEN: Gate = Gate::Above(-60.0);
}

pub struct Microphone {
    cleaner: Cleaner,
    encoder: OpusEncoder,
    bitrate: Bitrate,
    /// What does not yet fill a block, or a frame.
    played: Vec<f32>,
    recorded: Vec<f32>,
    cleaned: Vec<f32>,
    /// The last frame, if it was too quiet to send. A word may have begun in it.
    lead: Option<Vec<f32>>,
    number: u32,
    /// How many more quiet frames will be sent.
    held: u32,
    level: f32,
}

impl Microphone {
    pub fn new(cleaning: Cleaning) -> Microphone {
        let mut encoder = OpusEncoder::new(RATE as i32, 1, Application::Voip).expect("Opus has this format");
        (encoder.complexity, encoder.use_inband_fec, encoder.signal_type) = (COMPLEXITY, true, Some(Signal::Voice));
        let (played, recorded, cleaned, lead, number, held) = Default::default();
        let (cleaner, bitrate, level) = (Cleaner::new(cleaning), Bitrate::FIRST, QUIETEST);
        Microphone { cleaner, encoder, bitrate, played, recorded, cleaned, lead, number, held, level }
    }

    pub fn set_cleaning(&mut self, cleaning: Cleaning) {
        self.cleaner.set(cleaning);
    }

    /// Tell it about once a second, while it speaks.
    pub fn adapt(&mut self, congestion: Congestion) {
        self.bitrate = self.bitrate.after(congestion);
    }

    /// What the speakers played, in one channel, so that its echo can be taken out.
    pub fn played(&mut self, samples: &[f32]) {
        self.played.extend(samples);
        while let Some(block) = self.played.first_chunk() {
            self.cleaner.played(block);
            self.played.drain(..BLOCK);
        }
    }

    /// Takes any number of samples in one channel, and gives the frames to send.
    pub fn record(&mut self, samples: &[f32], gate: Gate) -> Vec<Frame> {
        self.recorded.extend(samples.iter().map(|sample| if sample.is_finite() { *sample } else { 0.0 }));
        let mut frames = Vec::new();
        while let Some(block) = self.recorded.first_chunk() {
            self.cleaned.extend(self.cleaner.clean(block));
            self.recorded.drain(..BLOCK);
            if self.cleaned.len() == FRAME {
                let samples = std::mem::take(&mut self.cleaned);
                self.pass(samples, gate, &mut frames);
            }
        }
        frames
    }

    /// The next frames are for other listeners, and must hold nothing of the last ones.
    pub fn cut(&mut self) {
        (self.held, self.lead) = (0, None);
        self.cleaned.fill(0.0);
    }

    /// Of the last frame once cleaned, in decibels below full scale, whatever the gate did with it.
    pub fn level(&self) -> f32 {
        self.level
    }

    pub fn is_sending(&self) -> bool {
        self.held > 0
    }

    fn pass(&mut self, mut samples: Vec<f32>, gate: Gate, frames: &mut Vec<Frame>) {
        let (was_sending, lead, before) = (self.is_sending(), self.lead.take(), self.number);
        (self.level, self.number) = (level(&samples), before.wrapping_add(1));
        self.held = match gate {
            Gate::Shut => 0,
            Gate::Above(threshold) if self.level > threshold => HOLD,
            Gate::Above(_) => self.held.saturating_sub(1),
        };
        match (was_sending, self.is_sending()) {
            (false, false) => return self.lead = (gate != Gate::Shut).then_some(samples),
            (false, true) => {
                // Else the first frame would carry a copy of the last one that was sent.
                _ = self.encoder.reset_state();
                frames.extend(lead.and_then(|lead| self.encode(&lead, before)));
            }
            (true, false) => {
                samples.iter_mut().zip((0..FRAME).rev()).for_each(|(it, left)| *it *= left as f32 / FRAME as f32)
            }
            (true, true) => {}
        }
        frames.extend(self.encode(&samples, self.number));
    }

    fn encode(&mut self, samples: &[f32], number: u32) -> Option<Frame> {
        (self.encoder.bitrate_bps, self.encoder.packet_loss_perc) =
            (self.bitrate.bits_a_second, self.bitrate.expected_loss);
        let mut opus = [0; FRAME_BYTES];
        let length = self.encoder.encode(samples, FRAME, &mut opus).ok()?;
        Some(Frame { number, last: !self.is_sending(), opus: opus[..length].to_vec() })
    }
}
