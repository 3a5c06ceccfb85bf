//! "Bands with other" (CR 702.22b-c).

use rummage_model::CombatRule;

use crate::referee::{Asking, Flow, Referee};
use crate::{Entity, Game, LogKind, ObjectId, Purpose};

impl Game {
    /// For each of its "bands with other" whose quality it has, the others among these that have it too.
    fn could_band_with(&self, leader: ObjectId, among: &[ObjectId]) -> Vec<Vec<ObjectId>> {
        let alike = self.combat_rules().filter_map(|(rule, scope)| match rule {
            CombatRule::BandsWithOther { creature, others }
                if self.includes(creature, leader, scope) && self.includes(others, leader, scope) =>
            {
                Some(
                    among
                        .iter()
                        .copied()
                        .filter(|id| *id != leader && self.includes(others, *id, scope))
                        .collect::<Vec<_>>(),
                )
            }
            _ => None,
        });
        alike.filter(|others| !others.is_empty()).collect()
    }

    /// One of these that bands with another of them (CR 702.22j-k).
    pub(super) fn banding_with_another(&self, creatures: &[ObjectId]) -> Option<ObjectId> {
        creatures.iter().copied().find(|id| creatures.len() > 1 && !self.could_band_with(*id, creatures).is_empty())
    }
}

impl Referee<'_> {
    pub(super) fn form_bands_with_other(&mut self, attacks: &[(ObjectId, Entity)]) -> Flow {
        if !self.combat_rules().any(|(rule, _)| matches!(rule, CombatRule::BandsWithOther { .. })) {
            return Ok(());
        }
        for (leader, whom) in attacks.iter().copied() {
            let free = attacks.iter().filter(|(it, other)| *other == whom && self.object(*it).combat.band.is_none());
            let free: Vec<ObjectId> = free.map(|(creature, _)| *creature).collect();
            let mut kinds = self.could_band_with(leader, &free);
            kinds.dedup();
            for others in kinds {
                if self.object(leader).combat.band.is_some() {
                    break;
                }
                let asking = Asking::new(self.object(leader).controller(), leader, Purpose::Band);
                let mut band = self.pick_objects(asking, &others, 0, others.len())?;
                if !band.is_empty() {
                    band.insert(0, leader);
                    band.iter().for_each(|member| self.game.edit(*member, |it| it.combat.band = Some(leader)));
                    self.say(LogKind::Combat, |line| line.cards(&band).text(" form a band"));
                }
            }
        }
        Ok(())
    }
}
