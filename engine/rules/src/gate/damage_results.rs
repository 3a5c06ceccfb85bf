//! What can only be told of damage once all of it is settled (CR 120.4c, 615.13).

use rummage_model::{CounterKind, Effect, KeywordAction, Rule};

use super::{Batch, Proposal};
use crate::state::Event;
use crate::{Entity, Game, PlayerId};

impl Game {
    pub(super) fn settle_damage_results(&self, batch: &mut Batch) {
        for player in std::mem::take(&mut batch.damaged) {
            self.leave_life(player, batch);
        }
        self.leave_loyalty(batch);
        for ((_, to), amount) in std::mem::take(&mut batch.prevented) {
            let prevented = Event::did(KeywordAction::PreventDamage, self.controller_of(to), None).and(to);
            batch.settled.push(Proposal::Announce(prevented.of_amount(i32::try_from(amount).unwrap_or(i32::MAX))));
        }
    }

    /// See [`Rule::DamageLeavesLoyalty`].
    fn leave_loyalty(&self, batch: &mut Batch) {
        let damaged = batch.settled.iter().filter_map(|proposal| match proposal {
            Proposal::Damage(damage) => damage.to.object().map(|id| self.object(id)),
            _ => None,
        });
        let walkers = damaged.map(|it| (it, it.counters.count(CounterKind::Loyalty))).filter(|(_, held)| *held > 0);
        let kept = walkers.filter(|(it, _)| self.is_ruled(it, crate::query::subject!(Rule::DamageLeavesLoyalty)));
        let mut spare: std::collections::BTreeMap<Entity, u32> =
            kept.map(|(it, held)| (it.id.into(), held - 1)).collect();
        for proposal in &mut batch.settled {
            if let Proposal::RemoveCounters { from, kind: CounterKind::Loyalty, count } = proposal
                && let Some(spare) = spare.get_mut(&*from)
            {
                *count = (*count).min(*spare);
                *spare -= *count;
            }
        }
    }

    /// "Damage that would reduce your life total to less than 1 reduces it to 1 instead."
    fn leave_life(&self, player: PlayerId, batch: &mut Batch) {
        let rules = self.rules(
            &[],
            |rule, scope| matches!(rule, Rule::DamageLeavesLife(who, _) if self.includes(who, player, scope)),
        );
        let limits = rules.iter().filter_map(|rule| match rule.effect {
            Rule::DamageLeavesLife(_, least) => Some(self.amount(least, rule.scope)),
            _ => None,
        });
        let Some(least) = limits.filter(|least| *least <= self.life(player)).max() else { return };
        let shortfall = i64::from(least) - i64::from(self.life(player)) - self.net_life_change(player, batch);
        let loss = batch.settled.iter_mut().rev().find_map(|proposal| match proposal {
            Proposal::LoseLife(loser, life) if *loser == player => Some(life),
            _ => None,
        });
        if let Some(life) = loss {
            *life = life.saturating_sub(u32::try_from(shortfall.max(0)).unwrap_or(u32::MAX));
        }
    }

    /// With the life that lifelink and prevention effects give in the same event (CR 120.4d).
    pub(super) fn net_life_change(&self, player: PlayerId, batch: &Batch) -> i64 {
        let heads = self.heads(player);
        let settled = batch.settled.iter().map(|proposal| match proposal {
            Proposal::GainLife(who, life) if heads.contains(*who) => i64::from(*life),
            Proposal::LoseLife(who, life) if heads.contains(*who) => -i64::from(*life),
            _ => 0,
        });
        let afterwards = batch.afterwards.iter().map(|next| match &next.effect {
            Effect::GainLife { who, amount } if self.includes(who, player, next.context.scope()) => {
                let life = self.quantity(amount, next.context.scope());
                if self.is_possible(&Proposal::GainLife(player, life)) { i64::from(life) } else { 0 }
            }
            _ => 0,
        });
        settled.chain(afterwards).sum()
    }
}
