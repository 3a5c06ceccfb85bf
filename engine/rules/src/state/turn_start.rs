//! What the game was like as the turn began.

use serde::{Deserialize, Serialize};

use super::Game;
use crate::ObjectId;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct TurnStart {
    /// The permanents that were untapped.
    pub untapped: Vec<ObjectId>,
    /// By seat.
    pub untapped_lands: Vec<usize>,
    /// By seat.
    pub hand_sizes: Vec<usize>,
}

impl Game {
    pub(crate) fn turn_start(&self) -> TurnStart {
        let untapped_lands = |player| {
            self.permanents_of(player).filter(|it| !it.tapped && it.now.is(rummage_model::CardType::Land)).count()
        };
        TurnStart {
            untapped: self.permanents().filter(|it| !it.tapped).map(|it| it.id).collect(),
            untapped_lands: self.seats().map(untapped_lands).collect(),
            hand_sizes: self.seats().map(|player| self.player(player).hand.len()).collect(),
        }
    }
}
