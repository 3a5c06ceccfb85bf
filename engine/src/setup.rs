//! Who plays, with what.

use std::sync::Arc;

use rummage_bot::Level;
use rummage_model::Card;
use rummage_rules::{Entrant, Game, Seed, SetupError};
use serde::{Deserialize, Serialize};

use crate::HouseRules;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    /// In turn order.
    pub seats: Vec<Seat>,
    pub rules: HouseRules,
    pub seed: Seed,
}

impl Setup {
    /// About to deal its opening hands.
    pub fn game(&self) -> Result<Game, SetupError> {
        let entrants = self.seats.iter().map(|seat| seat.entrant.clone()).collect();
        let mut game = Game::new(self.rules.settings(), entrants, self.seed)?;
        for (player, seat) in game.seat_ids().zip(&self.seats) {
            seat.companion.iter().for_each(|card| game.bring_companion(player, card.clone()));
        }
        Ok(game)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seat {
    pub entrant: Entrant,
    /// CR 103.2b
    pub companion: Option<Arc<Card>>,
    /// `None` for a person.
    pub bot: Option<Level>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Game(#[from] SetupError),
    #[error("{0}")]
    HouseRules(&'static str),
}
