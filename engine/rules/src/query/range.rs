//! The limited range of influence option (CR 801).

use rummage_model::{CardType, DamageChange, Group};

use super::ObjectOrPlayer;
use crate::gate::Damage;
use crate::state::Scope;
use crate::{Game, PlayerId, PlayerSet};

impl Game {
    /// CR 801.2c: as each turn begins.
    pub(crate) fn value_kind_ranges(&mut self) {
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
    pub(crate) fn reaches(&self, scope: Scope, object_or_player: ObjectOrPlayer) -> bool {
        self.settings.range.is_none() || self.reaches_across(scope, object_or_player)
    }

    /// Whether an effect on damage from `sources` to `recipients` applies. Prevention that names only one of the two
    /// need not reach the other (CR 801.13b).
    pub(crate) fn covers_damage(
        &self,
        (sources, recipients): (&Group, &Group),
        change: &DamageChange,
        damage: &Damage,
        scope: Scope,
    ) -> bool {
        let (from, to) =
            (|| self.includes(sources, damage.source, scope), || self.includes(recipients, damage.to, scope));
        let prevents =
            matches!(change, DamageChange::PreventAll | DamageChange::Prevent(_) | DamageChange::PreventNext(_));
        if !prevents || self.settings.range.is_none() {
            return to() && from();
        }
        let anything = Group::Union(vec![Group::Players(Vec::new()), Group::Permanents(Vec::new())]);
        match (*sources == Group::Objects(Vec::new()), *recipients == anything) {
            (true, false) => to(),
            (false, true) => from(),
            _ => to() && from(),
        }
    }

    fn reaches_across(&self, scope: Scope, object_or_player: ObjectOrPlayer) -> bool {
        let is_near = |other| self.is_in_range(scope.you, other);
        let source = &self.object(scope.source).now;
        source.is(CardType::Plane)
            || source.is(CardType::Phenomenon)
            || match object_or_player {
                ObjectOrPlayer::Player(player) => is_near(player),
                ObjectOrPlayer::Object(it) => {
                    is_near(it.controller()) || (it.now.is(CardType::Battle) && it.chosen.player.is_some_and(is_near))
                }
            }
    }
}
