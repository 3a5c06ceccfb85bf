//! What travels: 20 ms of one person's speech.

use serde::{Deserialize, Serialize};

use crate::{FRAME, RATE};

/// The most Opus in a frame: twice the average at the highest bitrate.
pub const FRAME_BYTES: usize = 320;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// When it was spoken: the count goes on through silence, of which nothing is sent.
    pub number: u32,
    /// Silence follows.
    pub last: bool,
    pub opus: Vec<u8>,
}

impl Frame {
    /// Whether it is 20 ms of Opus in one channel, and not too large.
    pub fn is_well_formed(&self) -> bool {
        use opus_pure::packet::{channels, samples};
        self.opus.len() <= FRAME_BYTES
            && samples(&self.opus, RATE as i32).is_ok_and(|samples| samples == FRAME)
            && channels(&self.opus).is_ok_and(|channels| channels == 1)
    }
}
