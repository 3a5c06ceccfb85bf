//! A bot's only way to a whole game: one that is made up from what its seat knows.

use std::sync::Arc;

use rand::seq::{IndexedRandom, SliceRandom};
use rummage_model::{Card, Zone};

use crate::state::Kind;
use crate::{Game, PlayerId, Seen};

impl Seen<'_> {
    /// A game that looks the same from this seat, with new generators. The seat's own unknown cards are shuffled. It
    /// knows nobody else's deck list, so each of their unknown cards is one that they have shown, or else one of its
    /// own.
    pub fn sample(self, seed: u64) -> Game {
        let game = self.game;
        let is_mine = |owner| Some(owner) == self.seat;
        let cards_of = |owner: PlayerId| {
            let zones = [Zone::Battlefield, Zone::Graveyard, Zone::Hand, Zone::Library];
            let objects = zones.into_iter().flat_map(|zone| game.zone(zone, owner)).map(|id| game.object(*id));
            let owned = objects.filter(|it| it.owner == owner && it.kind == Kind::Card && it.commander.is_none());
            let known = owned.filter(|it| it.zone != Zone::Library && game.can_see_face(self.seat, it));
            known.filter_map(|it| it.card.clone()).collect::<Vec<Arc<Card>>>()
        };
        game.redealt(self.seat, self.prompt.map_or(&[], |prompt| &prompt.shown), seed, |owner, cards, rng| {
            if is_mine(owner) {
                cards.sort_by_key(|card| card.name.as_str());
                return cards.shuffle(rng);
            }
            let mut likely = cards_of(owner);
            if likely.is_empty() {
                likely = self.seat.map(cards_of).unwrap_or_default();
            }
            for card in cards {
                let blank = || Card {
                    name: "".into(),
                    layout: Default::default(),
                    front: Arc::default(),
                    back: None,
                    identity: Default::default(),
                    overridden: false,
                };
                *card = likely.choose(rng).cloned().unwrap_or_else(|| Arc::new(blank()));
            }
        })
    }
}
