//! Arranging cards that reach a graveyard together (CR 404.3).

use rummage_model::Zone;

use super::moves;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Event, Kind};
use crate::{Game, Item, ObjectId, PlayerId, Purpose};

impl Game {
    /// Whether they know of a card that goes by the order: one of their own, or one in plain view.
    fn minds_graveyard_order(&self, player: PlayerId) -> bool {
        let mut minding = self.all_present().map(|id| self.object(id)).filter(|it| it.face.reads_graveyard_order);
        minding.any(|it| it.owner == player || !(it.zone.is_hidden() || it.face_down))
    }
}

impl Referee<'_> {
    pub(crate) fn reorder_graveyard(&mut self, player: PlayerId, at_random: bool) -> Flow {
        use rand::seq::SliceRandom;
        let mut top_first: Vec<ObjectId> = self.player(player).graveyard.iter().rev().copied().collect();
        if at_random {
            top_first.shuffle(self.game.chance.stream(player, crate::state::RandomStream::Shuffle));
        } else if top_first.len() > 1 && self.minds_graveyard_order(player) {
            let asking = Asking::new(player, None, Purpose::GraveyardOrder);
            top_first = self.ask_order(asking, top_first, |card| Item::Entity((*card).into()))?;
        }
        self.game.player_mut(player).graveyard = top_first.into_iter().rev().collect();
        self.game.derive_again();
        Ok(())
    }
    pub(super) fn arrange_graveyards(&mut self, events: &[Event]) -> Flow {
        let arrived = || moves(events).filter(|(_, zone, _)| *zone == Zone::Graveyard).map(|(.., card)| card);
        if arrived().nth(1).is_none() {
            return Ok(());
        }
        for player in self.turn_order().collect::<Vec<_>>() {
            let is_theirs = |id: &ObjectId| self.object(*id).owner == player && self.object(*id).kind == Kind::Card;
            let mut cards: Vec<ObjectId> = arrived().filter(is_theirs).collect();
            let differ = cards.windows(2).any(|pair| self.object(pair[0]).name() != self.object(pair[1]).name());
            if differ && self.minds_graveyard_order(player) {
                cards.reverse();
                let asking = Asking::new(player, None, Purpose::GraveyardOrder);
                let cards = self.ask_order(asking, cards, |card| Item::Entity((*card).into()))?;
                let graveyard = &mut self.game.player_mut(player).graveyard;
                graveyard.retain(|card| !cards.contains(card));
                graveyard.extend(cards.into_iter().rev());
            }
        }
        Ok(())
    }
}
