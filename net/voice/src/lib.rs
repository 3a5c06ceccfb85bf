//! Speech from samples to Opus frames and back, with no device, socket, thread or clock.
//!
//! A [`Microphone`] makes [`Frame`]s of what is recorded, and [`Mixer`] mix those of others. Time is counted in samples.
//!
//! Internal to Rummage: nothing here is a stable interface.

mod bitrate;
mod cleaner;
mod frame;
mod jitter;
mod microphone;
mod mixer;
#[cfg(test)]
mod tests;

pub use bitrate::Congestion;
pub use cleaner::Cleaning;
pub use frame::{FRAME_BYTES, Frame};
pub use microphone::{Gate, Microphone};
pub use mixer::{Mixer, Placement};

/// Samples a second, in one channel.
pub const RATE: usize = 48_000;
/// The level of silence, in decibels below full scale.
pub const QUIETEST: f32 = -70.0;

const FRAME_MILLIS: i64 = 20;
/// Samples in a frame.
const FRAME: usize = RATE / 50;
/// Samples in the 10 ms that are cleaned at a time.
const BLOCK: usize = RATE / 100;

/// In decibels below full scale.
fn level(samples: &[f32]) -> f32 {
    let power = samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32;
    (10.0 * power.log10()).max(QUIETEST)
}
