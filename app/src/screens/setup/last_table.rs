//! Keeping the table as it was set up, for the next start of the window.

use super::{Place, SetupScreen};
use crate::store::decks::Decks;
use crate::store::remembered::{LastSeat, LastTable, stored_name};

impl SetupScreen {
    pub fn last_table(&self) -> LastTable {
        let seat = |place: &Place| LastSeat { deck: stored_name(&place.deck), chosen: place.chosen, bot: place.bot };
        LastTable {
            seats: self.places.iter().map(seat).collect(),
            rules: self.rules.clone(),
            opponents: self.opponents,
        }
    }

    /// A table that can't be played is passed over, and a deck that has gone gives way to a starter deck.
    pub(super) fn restore(&mut self, last: &LastTable, decks: &Decks) {
        if !last.rules.variant.seats().contains(&last.seats.len()) || last.rules.within_limits().is_err() {
            return;
        }
        (self.rules, self.opponents) = (last.rules.clone(), last.opponents);
        self.places.truncate(usize::from(self.places[0].chosen));
        for seat in &last.seats[self.places.len()..] {
            let deck = decks.listing.decks.iter().map(|(key, _)| key).find(|key| stored_name(key) == seat.deck);
            self.places.push(Place {
                deck: deck.cloned().unwrap_or_else(|| self.spare_starter()),
                chosen: seat.chosen && deck.is_some(),
                drawn: false,
                bot: (!self.places.is_empty()).then(|| seat.bot.unwrap_or_default()),
            });
        }
    }
}
