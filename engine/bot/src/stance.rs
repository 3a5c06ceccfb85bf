//! What a bot's host adds to its judgement: its temper, its grudges and its promises.

use rummage_rules::{PlayerId, PlayerSet, SEATS};

/// The default is even-tempered, and owes nobody anything.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stance {
    /// Multiplies what the harm done by an attack is worth.
    pub boldness: f32,
    /// Multiplies the damage that it expects in return.
    pub wariness: f32,
    /// By seat: multiplies what that opponent's losses are worth.
    pub enmity: [f32; *SEATS.end()],
    /// It attacks these players, and their permanents, only where it must.
    pub spared: PlayerSet,
}

impl Default for Stance {
    fn default() -> Stance {
        Stance { boldness: 1.0, wariness: 1.0, enmity: [1.0; _], spared: PlayerSet::NONE }
    }
}

impl Stance {
    pub(crate) fn against(mut self, opponent: PlayerId) -> Stance {
        self.enmity[opponent.index()] *= 4.0;
        self
    }
}
