//! Who plays, with what.

use rummage_bot::Level;
use rummage_rules::{Entrant, Settings};

#[derive(Clone, Debug)]
pub struct Setup {
    /// In turn order.
    pub seats: Vec<Seat>,
    pub settings: Settings,
    pub seed: u64,
}

#[derive(Clone, Debug)]
pub struct Seat {
    pub entrant: Entrant,
    /// `None` for the player at this window.
    pub bot: Option<Level>,
}
