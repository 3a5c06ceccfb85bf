//! The limited range of influence option (CR 801).

use rummage_model::CardType;

use super::Party;
use crate::state::Scope;
use crate::{Game, PlayerId, PlayerSet};

impl Game {
    /// CR 801.2c: as each turn begins.
    pub(crate) fn measure_ranges(&mut self) {
        let Some(range) = self.settings.range.map(usize::from) else { return };
        for player in self.seats() {
            let others: Vec<PlayerId> = self.seats_from(player).skip(1).filter(|it| self.is_playing(*it)).collect();
            let is_far = |place: usize| place >= range && others.len() - place > range;
            let far: PlayerSet = (0..others.len()).filter(|place| is_far(*place)).map(|place| others[place]).collect();
            self.player_mut(player).out_of_range = far;
        }
        self.index = None;
    }

    pub(crate) fn is_in_range(&self, player: PlayerId, other: PlayerId) -> bool {
        !self.player(player).out_of_range.contains(other)
    }

    /// Whether a spell or ability can see and affect it (CR 801.2d, 801.10-11, 801.18).
    pub(crate) fn reaches(&self, scope: Scope, party: Party) -> bool {
        self.settings.range.is_none() || self.reaches_across(scope, party)
    }

    fn reaches_across(&self, scope: Scope, party: Party) -> bool {
        let is_near = |other| self.is_in_range(scope.you, other);
        let source = &self.object(scope.source).now;
        source.is(CardType::Plane)
            || source.is(CardType::Phenomenon)
            || match party {
                Party::Player(player) => is_near(player),
                Party::Object(it) => {
                    is_near(it.controller()) || (it.now.is(CardType::Battle) && it.chosen.player.is_some_and(is_near))
                }
            }
    }
}
