//! The generators: one stream for each seat and purpose, so that nothing one player does rerolls another's results.

use std::collections::VecDeque;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::PlayerId;

/// All of a game's randomness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(pub [u8; 32]);

impl From<u64> for Seed {
    fn from(number: u64) -> Seed {
        Seed(ChaCha8Rng::seed_from_u64(number).get_seed())
    }
}

#[derive(Clone, Copy)]
pub(crate) enum RandomStream {
    Shuffle,
    /// Coins, dice and choices at random.
    Roll,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Randomness {
    streams: Vec<[ChaCha8Rng; 2]>,
    /// The next flips and rolls of a staged game.
    pub coins: VecDeque<bool>,
    pub dice: VecDeque<i32>,
}

impl Randomness {
    pub fn new(seed: Seed, seats: usize) -> Randomness {
        let stream = |number: u64| {
            let mut rng = ChaCha8Rng::from_seed(seed.0);
            rng.set_stream(number);
            rng
        };
        let streams = (0..seats as u64).map(|seat| [stream(2 * seat), stream(2 * seat + 1)]).collect();
        Randomness { streams, coins: VecDeque::new(), dice: VecDeque::new() }
    }

    pub fn stream(&mut self, player: PlayerId, stream_kind: RandomStream) -> &mut ChaCha8Rng {
        &mut self.streams[player.index()][stream_kind as usize]
    }

    /// Heads, or a win.
    pub fn flip(&mut self, player: PlayerId) -> bool {
        self.coins.pop_front().unwrap_or_else(|| self.stream(player, RandomStream::Roll).random_range(0..2) == 0)
    }

    pub fn roll(&mut self, player: PlayerId, sides: u8) -> i32 {
        let sides = i32::from(sides.max(1));
        self.dice.pop_front().unwrap_or_else(|| self.stream(player, RandomStream::Roll).random_range(1..=sides))
    }
}
