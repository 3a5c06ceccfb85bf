//! A bot's personality.

use rummage_rules::{PlayerId, Seen};
use serde::{Deserialize, Serialize};

/// Each runs from 0 to 100, and 50 is even.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Personality {
    pub aggression: u8,
    pub caution: u8,
    pub honesty: u8,
    pub vengefulness: u8,
}

/// Aggression, caution, honesty and vengefulness.
const PERSONALITIES: [[u8; 4]; 5] =
    [[50, 50, 90, 30], [80, 30, 55, 80], [35, 75, 75, 50], [60, 45, 15, 40], [45, 60, 35, 90]];

impl Personality {
    /// It follows from the first seat's name and the bot's place, so it differs around a table and tells nothing
    /// of the game's seed.
    pub(crate) fn of(seen: Seen, seat: PlayerId) -> Personality {
        let start: usize = seen.name(PlayerId(0)).bytes().map(usize::from).sum();
        let [aggression, caution, honesty, vengefulness] = PERSONALITIES[(start + seat.index()) % PERSONALITIES.len()];
        Personality { aggression, caution, honesty, vengefulness }
    }

    /// A word for each trait that is far from even.
    pub fn words(self) -> Vec<&'static str> {
        let traits = [
            (self.aggression, "peaceable", "aggressive"),
            (self.caution, "reckless", "cautious"),
            (self.honesty, "sly", "honest"),
            (self.vengefulness, "forgiving", "vengeful"),
        ];
        let word =
            |(level, low, high): (u8, _, _)| (level.abs_diff(50) >= 15).then_some(if level < 50 { low } else { high });
        traits.into_iter().filter_map(word).collect()
    }
}

/// 1 for an even trait, and from 0.5 to 1.5.
pub(super) fn factor(level: u8) -> f32 {
    0.5 + f32::from(level) / 100.0
}
