//! The generators: one stream for each seat and purpose, so that nothing one player does rerolls another's luck.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::PlayerId;

#[derive(Clone, Copy)]
pub(crate) enum Luck {
    Shuffle,
    /// Coins, dice and choices at random.
    Roll,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Chance {
    streams: Vec<[ChaCha8Rng; 2]>,
}

impl Chance {
    pub fn new(seed: u64, seats: usize) -> Chance {
        let stream = |number: u64| {
            let mut rng = ChaCha8Rng::seed_from_u64(seed);
            rng.set_stream(number);
            rng
        };
        Chance { streams: (0..seats as u64).map(|seat| [stream(2 * seat), stream(2 * seat + 1)]).collect() }
    }

    pub fn stream(&mut self, player: PlayerId, luck: Luck) -> &mut ChaCha8Rng {
        &mut self.streams[player.index()][luck as usize]
    }
}
