//! Combat damage (CR 510).

use std::collections::BTreeMap;

use rummage_model::{CardType, CounterKind, Keyword, Rule};

use crate::gate::{Damage, Proposal};
use crate::query::{Party, subject};
use crate::referee::{Asking, Flow, Referee};
use crate::state::Object;
use crate::{Divide, Entity, Game, ObjectId, Purpose, Share};

fn is_in_combat(creature: &&Object) -> bool {
    creature.combat.attacking.is_some() || creature.combat.blocking.is_some()
}

fn strikes_first(creature: &Object) -> bool {
    creature.now.has(Keyword::FirstStrike) || creature.now.has(Keyword::DoubleStrike)
}

impl Game {
    /// CR 510.4
    pub(crate) fn anyone_strikes_first(&self) -> bool {
        self.permanents().filter(is_in_combat).any(strikes_first)
    }

    /// The damage that would be the end of it.
    pub(crate) fn lethal_damage(&self, to: Entity) -> u32 {
        match self.party(to) {
            Party::Player(player) => self.life(player).max(0).unsigned_abs(),
            Party::Object(it) if it.is_creature() => it.now.toughness.saturating_sub(it.damage).max(0).unsigned_abs(),
            Party::Object(it) => it.counters.count(CounterKind::Loyalty),
        }
    }

    /// What the attacker attacks, if that is still in combat (CR 506.4, 800.4e).
    fn attacked_by(&self, attacker: &Object) -> Option<Entity> {
        attacker.combat.attacking.filter(|whom| {
            let is_planeswalker = |id| self.object(id).now.is(CardType::Planeswalker);
            let unchanged = attacker.combat.defending_player == Some(self.controller_of(*whom));
            self.is_present(*whom) && unchanged && whom.object().is_none_or(is_planeswalker)
        })
    }

    /// CR 510.1b-d, 702.2c, 702.19
    fn damage_to_divide(&self, creature: &Object, blockers: &[ObjectId]) -> Divide {
        let by_toughness = self.is_ruled(creature, subject!(Rule::DamagesByToughness));
        let total = if by_toughness { creature.now.toughness } else { creature.now.power }.max(0).unsigned_abs();
        let most_needed = if creature.now.has(Keyword::Deathtouch) { 1 } else { u32::MAX };
        let blocked = creature
            .combat
            .blocking
            .filter(|id| self.object(*id).present && self.object(*id).combat.attacking.is_some());
        let foes = blockers.iter().copied().chain(blocked).map(Entity::from);
        let mut shares: Vec<Share> =
            foes.map(|to| Share { to, lethal: self.lethal_damage(to).min(most_needed) }).collect();
        let gets_through = creature.combat.blocked != Some(true) || creature.now.has(Keyword::Trample);
        let beyond = self.attacked_by(creature).filter(|_| gets_through);
        shares.extend(beyond.map(|to| Share { to, lethal: self.lethal_damage(to) }));
        Divide { total, least: 0, shares, trample: beyond.is_some() }
    }
}

impl Referee<'_> {
    pub fn deal_combat_damage(&mut self, first_strike: bool) -> Flow {
        let strikes = |it: &&Object| match first_strike {
            true => strikes_first(it),
            false => !it.combat.struck_first || it.now.has(Keyword::DoubleStrike),
        };
        let mut strikers: Vec<ObjectId> =
            self.permanents().filter(is_in_combat).filter(strikes).map(|it| it.id).collect();
        strikers.sort_by_key(|id| self.object(*id).combat.attacking.is_none());
        let mut blockers: BTreeMap<ObjectId, Vec<ObjectId>> = BTreeMap::new();
        for (blocker, attacker) in self.permanents().filter_map(|it| Some((it.id, it.combat.blocking?))) {
            blockers.entry(attacker).or_default().push(blocker);
        }

        let mut proposals = Vec::new();
        for source in strikers {
            let divide = self.damage_to_divide(self.object(source), blockers.get(&source).map_or(&[], Vec::as_slice));
            let recipients: Vec<Entity> = divide.shares.iter().map(|share| share.to).collect();
            // With one blocker and too little to trample over it, there is nothing to choose.
            let parts = match &divide.shares[..] {
                [blocker, _] if divide.trample && divide.total <= blocker.lethal => divide.default_parts(),
                _ => self.ask_division(
                    Asking::new(self.object(source).controller(), source, Purpose::CombatDamage),
                    divide,
                )?,
            };
            let damage = |(to, amount)| Proposal::Damage(Damage { source, to, amount, combat: true });
            proposals.extend(recipients.into_iter().zip(parts).map(damage));
            if first_strike {
                self.game.edit(source, |creature| creature.combat.struck_first = true);
            }
        }
        // CR 510.2: all at once.
        self.happen(proposals).map(drop)
    }
}
