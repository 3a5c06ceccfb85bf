//! How many bits the way to the listeners will bear.

use serde::{Deserialize, Serialize};

const LEAST: i32 = 16_000;
const MOST: i32 = 64_000;
const STEP: i32 = 4_000;
/// In percent: below the one the bitrate rises, and above the other it falls.
const LIGHT_LOSS: u8 = 3;
const HEAVY_LOSS: u8 = 10;
/// Some loss is always planned for, so that the first lost frames can be recovered too.
const EXPECTED_LOSS: (i32, i32) = (5, 30);

/// How a connection has fared in the last second or so.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Congestion {
    /// In percent.
    pub loss: u8,
    /// Packets wait somewhere on the way.
    pub queued: bool,
}

impl Congestion {
    pub fn worse(self, other: Congestion) -> Congestion {
        Congestion { loss: self.loss.max(other.loss), queued: self.queued || other.queued }
    }

    /// Of the one way followed by the other.
    pub fn then(self, other: Congestion) -> Congestion {
        Congestion { loss: self.loss.saturating_add(other.loss), ..self.worse(other) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Bitrate {
    pub bits_a_second: i32,
    /// In percent. Opus spends more of its bits on error correction as this rises.
    pub expected_loss: i32,
}

impl Bitrate {
    pub const FIRST: Bitrate = Bitrate { bits_a_second: 32_000, expected_loss: 10 };

    /// It falls fast and rises slowly.
    pub fn after(self, Congestion { loss, queued }: Congestion) -> Bitrate {
        let bits_a_second = if queued || loss > HEAVY_LOSS {
            self.bits_a_second * 3 / 4
        } else if loss < LIGHT_LOSS {
            self.bits_a_second + STEP
        } else {
            self.bits_a_second
        };
        let expected_loss = i32::from(loss).max(self.expected_loss * 3 / 4).clamp(EXPECTED_LOSS.0, EXPECTED_LOSS.1);
        Bitrate { bits_a_second: bits_a_second.clamp(LEAST, MOST), expected_loss }
    }
}
