//! Several players' choices of replacement effects in one batch are made in APNAP order (CR 616.1, 101.4).

use rummage_model::Zone;

use super::{Batch, Move, Proposal, To};
use crate::state::Key;
use crate::{Game, PlayerId};

impl Game {
    /// The player who makes the choices about it, or about what it turns into.
    pub(super) fn affected_by(&self, proposal: &Proposal) -> Option<PlayerId> {
        match proposal {
            Proposal::Move(Move { to: To::Battlefield(entering), .. }) => Some(entering.controller),
            // So the cards for one library keep the order that they were given.
            Proposal::Move(Move { object, to, .. })
                if to.zone() == Zone::Library
                    || (to.zone() == Zone::Hand && self.object(*object).commander.is_some()) =>
            {
                Some(self.object(*object).owner)
            }
            _ => self.roles_in(proposal).map(|(player, _)| player),
        }
    }

    fn place_in_apnap_order(&self, player: PlayerId) -> Option<usize> {
        self.seats_from(self.turn.active).position(|it| it == player)
    }

    fn affects_earlier_player(&self, proposal: &Proposal, than: PlayerId) -> bool {
        self.affected_by(proposal).is_some_and(|it| self.place_in_apnap_order(it) < self.place_in_apnap_order(than))
    }

    /// Whether the rest of the batch affects a player who chooses before this one.
    pub(super) fn has_earlier_player(&self, chooser: PlayerId, batch: &Batch) -> bool {
        batch.proposed.iter().any(|(proposal, ..)| self.affects_earlier_player(proposal, chooser))
    }

    /// Puts the proposal back into the batch, after those that affect such players.
    pub(super) fn let_earlier_players_choose(&self, proposal: Proposal, applied: Vec<Key>, batch: &mut Batch) {
        let chooser = self.affected_by(&proposal).unwrap_or_default();
        batch.propose_first(proposal, applied);
        batch.proposed.make_contiguous().sort_by_cached_key(|(it, ..)| !self.affects_earlier_player(it, chooser));
    }
}
