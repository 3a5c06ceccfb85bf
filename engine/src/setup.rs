//! Who plays, with what.

use rummage_bot::Level;
use rummage_rules::{Entrant, Seed};
use serde::{Deserialize, Serialize};

use crate::HouseRules;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    /// In turn order.
    pub seats: Vec<Seat>,
    pub rules: HouseRules,
    pub seed: Seed,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seat {
    pub entrant: Entrant,
    /// `None` for a person.
    pub bot: Option<Level>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Game(#[from] rummage_rules::SetupError),
    #[error("{0}")]
    HouseRules(&'static str),
}
