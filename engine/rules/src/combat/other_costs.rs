//! Costs to attack or block that are not a sum of mana for the creature (CR 508.1h-j, 509.1d-f).

use rummage_model::{CombatRule, Cost, Effect, Group};

use crate::referee::{Flow, Referee};
use crate::state::{Context, Scope};
use crate::{Game, ObjectId};

/// One cost of one creature in a declaration.
pub(super) struct OtherCost {
    pub creature: ObjectId,
    /// For a block, the attackers for which it is due.
    pub attackers: Vec<ObjectId>,
    source: ObjectId,
    cost: Vec<Cost>,
}

impl Game {
    pub(super) fn other_costs_to_attack(&self, creature: ObjectId) -> Vec<OtherCost> {
        let costs = self.combat_rules().filter_map(|(rule, scope)| match rule {
            CombatRule::AttackCost { attacker, cost } if self.includes(attacker, creature, scope) => {
                Some(OtherCost { creature, attackers: Vec::new(), source: scope.source, cost: cost.clone() })
            }
            _ => None,
        });
        costs.collect()
    }

    pub(super) fn other_costs_to_block(&self, creature: ObjectId, blocked: &[ObjectId]) -> Vec<OtherCost> {
        let costs = self.combat_rules().filter_map(|(rule, scope)| match rule {
            CombatRule::BlockCost { blocker, attacker, cost } if self.includes(blocker, creature, scope) => {
                let attackers = blocked.iter().copied().filter(|id| self.includes(attacker, *id, scope)).collect();
                Some(OtherCost { creature, attackers, source: scope.source, cost: cost.clone() })
            }
            _ => None,
        });
        costs.filter(|it| !it.attackers.is_empty()).collect()
    }

    /// Whether each could be paid by itself.
    pub(super) fn could_pay_each(&self, costs: &[OtherCost]) -> bool {
        costs.iter().all(|it| {
            let player = self.object(it.creature).controller();
            self.could_pay_alone(player, &it.cost, Scope::new(it.source, player))
        })
    }
}

impl Referee<'_> {
    /// Gives the first that is not paid, having gone back to the game `before` any was.
    pub(super) fn pay_other_costs(&mut self, costs: Vec<OtherCost>, before: Option<Game>) -> Flow<Option<OtherCost>> {
        for due in costs {
            let player = self.object(due.creature).controller();
            let payment = Effect::Pay { who: Group::You, cost: due.cost.clone() };
            if !self.run(&payment, &mut Context::new(due.source, player))?.done {
                if let Some(before) = before.filter(|it| it.turn.history.len() < self.turn.history.len()) {
                    self.go_back_to(before, player);
                }
                return Ok(Some(due));
            }
        }
        Ok(None)
    }
}
