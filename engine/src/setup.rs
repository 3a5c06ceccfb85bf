//! Who plays, with what.

use std::sync::Arc;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rummage_bot::Level;
use rummage_catalog::{GameDeck, Supplement};
use rummage_model::Card;
use rummage_rules::{Entrant, Game, PlayerId, Seed, SetupError};
use serde::{Deserialize, Serialize};

use crate::HouseRules;

/// No seat and no bot uses it.
const DEALING_STREAM: u64 = u64::MAX;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    /// In turn order.
    pub seats: Vec<Seat>,
    pub rules: HouseRules,
    pub seed: Seed,
}

impl Setup {
    /// Leaves each seat the supplementary deck that the variant gives it: its own, or else one dealt from the
    /// [stock](Supplement::stock). While the stock lasts, no two dealt decks have the same card.
    /// Sticker sheets and Attractions stay in any variant.
    pub fn deal_supplements(&mut self, mut stock: Vec<Arc<Card>>) -> Result<(), StartError> {
        let mut rng = ChaCha8Rng::from_seed(self.seed.0);
        rng.set_stream(DEALING_STREAM);
        stock.shuffle(&mut rng);
        for (seat, Seat { entrant, .. }) in (0..=u8::MAX).zip(&mut self.seats) {
            let wanted = self.rules.variant.supplement_of(PlayerId(seat));
            let extras: Vec<_> = entrant.supplementary.extract_if(.., |card| card.front.is_extra()).collect();
            entrant.supplementary.retain(|card| Supplement::of(&card.front.types) == wanted);
            if let Some(wanted) = wanted.filter(|_| entrant.supplementary.is_empty()) {
                entrant.supplementary = Supplement::first_legal(&stock);
                entrant.supplementary.first().ok_or(StartError::NoSupplement(wanted.name()))?;
                stock.sort_by_key(|card| entrant.supplementary.iter().any(|dealt| Arc::ptr_eq(card, dealt)));
            }
            entrant.supplementary.extend(extras);
        }
        Ok(())
    }

    /// For seats that are named after their decks: the person gets this name, and each bot one of its own.
    pub fn name_seats(&mut self, person: &str) {
        let mut taken = vec![person];
        for seat in &mut self.seats {
            let name = if seat.bot.is_some() { crate::bot_name(0, &taken) } else { person };
            seat.deck = std::mem::replace(&mut seat.entrant.name, name.to_owned());
            taken.push(name);
        }
    }

    /// About to deal its opening hands.
    pub fn game(&self) -> Result<Game, SetupError> {
        let entrants = self.seats.iter().map(|seat| seat.entrant.clone()).collect();
        let mut game = Game::new(self.rules.settings(self.seats.len()), entrants, self.seed)?;
        for (player, seat) in game.seat_ids().zip(&self.seats) {
            seat.companion.iter().for_each(|card| game.bring_companion(player, card.clone()));
        }
        Ok(game)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seat {
    pub entrant: Entrant,
    /// Its deck's name, where the other seats are told that.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub deck: String,
    /// CR 103.2b
    pub companion: Option<Arc<Card>>,
    /// `None` for a person.
    pub bot: Option<Level>,
}

impl Seat {
    pub fn new(name: String, deck: GameDeck, bot: Option<Level>) -> Seat {
        let GameDeck { commanders, library, companion, supplementary, sideboard } = deck;
        let entrant = Entrant { name, commanders, library, supplementary, sideboard };
        Seat { entrant, deck: String::new(), companion, bot }
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Game(#[from] SetupError),
    #[error("{0}")]
    HouseRules(&'static str),
    #[error("the installed cards make no {0}: download the cards from the menu, or run `rummage cards update`")]
    NoSupplement(&'static str),
}
