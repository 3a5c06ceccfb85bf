//! Mana abilities that an effect has a player activate (CR 605.3a).

use rummage_model::{Cost, Effect, Group};

use crate::mana::ManaSources;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, EffectOutcome};
use crate::{Game, Item, ObjectId, Purpose, Verb};

impl Game {
    /// The mana abilities of a permanent that its controller can activate now, each with its place and its effect.
    fn ready_mana_abilities(&self, id: ObjectId) -> Vec<(u16, Effect)> {
        let source = self.object(id);
        let (player, mut ready) = (source.controller(), Vec::new());
        for (place, whole, ability) in source.now.activated_abilities() {
            if source.is_permanent()
                && ability.is_mana()
                && self.can_activate(player, source, place, whole, &ManaSources::new(player))
            {
                ready.extend(ability.body.clauses().first().map(|clause| (place, clause.effect.clone())));
            }
        }
        ready
    }

    fn has_only_tapping_mana_abilities(&self, id: ObjectId) -> bool {
        let mut abilities = self.object(id).now.activated_abilities();
        abilities.all(|(_, _, ability)| !ability.is_mana() || matches!(ability.cost[..], [Cost::Tap]))
    }
}

impl Referee<'_> {
    pub fn activate_mana_abilities(&mut self, of: &Group, cx: &Context) -> Flow<EffectOutcome> {
        let mut left = self.permanents_in(of, cx.scope());
        loop {
            let mut ready: Vec<ObjectId> =
                left.iter().copied().filter(|id| !self.ready_mana_abilities(*id).is_empty()).collect();
            let Some(player) = ready.first().map(|id| self.object(*id).controller()) else {
                return Ok(EffectOutcome::simply());
            };
            ready.retain(|id| self.object(*id).controller() == player);
            // The order matters only where one of them can pay for another.
            if left.iter().all(|id| self.has_only_tapping_mana_abilities(*id)) {
                ready.truncate(1);
            }
            let asking = Asking::new(player, cx.source, Purpose::Select(Verb::Choose, None));
            let next = ready[self.ask_which(asking, ready.iter().map(|id| Item::Entity((*id).into())))?];
            left.retain(|id| *id != next);
            let abilities = self.ready_mana_abilities(next);
            let effects = abilities.iter().map(|(_, effect)| Item::Effect(Box::new(effect.clone())));
            let which = self.ask_which(Asking::new(player, next, Purpose::OneOf), effects)?;
            self.activate(player, next, abilities[which].0)?;
        }
    }
}
