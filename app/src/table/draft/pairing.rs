//! Pairing creatures with whom they attack, or with what they block: select some, then click whom.

use std::collections::{BTreeMap, BTreeSet};

use rummage_engine::rules::{Attackers, Blockers, Entity, ObjectId};

use super::Mark;

#[derive(Default)]
pub struct Pairing {
    options: BTreeMap<ObjectId, Vec<Entity>>,
    /// How many creatures it takes to block an attacker.
    least: BTreeMap<Entity, usize>,
    /// Those that wait to be told whom.
    selected: BTreeSet<ObjectId>,
    /// Never with an empty list.
    paired: BTreeMap<ObjectId, Vec<Entity>>,
    /// How many more attackers than one each creature can block.
    extra: BTreeMap<ObjectId, usize>,
}

impl Pairing {
    pub fn of_attackers(attackers: &Attackers) -> Pairing {
        let mut pairing = Pairing::default();
        for option in &attackers.options {
            pairing.options.insert(option.creature, option.defenders.iter().map(|(whom, _)| *whom).collect());
            if option.must {
                pairing.select(option.creature);
            }
        }
        pairing
    }

    pub fn of_blockers(blockers: &Blockers) -> Pairing {
        let options = blockers.options.iter().map(|option| {
            (option.creature, option.attackers.iter().map(|(attacker, _)| Entity::Object(*attacker)).collect())
        });
        let mut paired: BTreeMap<ObjectId, Vec<Entity>> = BTreeMap::new();
        for (blocker, attacker) in &blockers.default {
            paired.entry(*blocker).or_default().push((*attacker).into());
        }
        Pairing {
            options: options.collect(),
            least: blockers.attackers.iter().map(|one| (one.creature.into(), one.min_blockers as usize)).collect(),
            selected: BTreeSet::new(),
            paired,
            extra: blockers.options.iter().map(|option| (option.creature, option.extra as usize)).collect(),
        }
    }

    pub fn pairs(&self) -> impl Iterator<Item = (ObjectId, Entity)> + '_ {
        self.paired.iter().flat_map(|(creature, all)| all.iter().map(|whom| (*creature, *whom)))
    }

    /// While nothing is selected: each blocker that has room for more, with an attacker that it could add.
    fn additions(&self) -> impl Iterator<Item = (ObjectId, Entity)> + '_ {
        let has_room = |(creature, all): &(&ObjectId, &Vec<Entity>)| {
            self.selected.is_empty() && self.extra.get(creature).is_some_and(|extra| all.len() <= *extra)
        };
        self.paired.iter().filter(has_room).flat_map(|(creature, all)| {
            self.options_of(*creature).iter().filter(|whom| !all.contains(whom)).map(|whom| (*creature, *whom))
        })
    }

    pub fn can_block_more(&self) -> bool {
        self.additions().next().is_some()
    }

    pub fn creatures(&self) -> Vec<Entity> {
        self.options.keys().map(|creature| Entity::Object(*creature)).filter(|one| self.is_creature(*one)).collect()
    }

    pub fn selected(&self) -> usize {
        self.selected.len()
    }

    /// The selected creatures.
    pub fn waiting(&self) -> impl Iterator<Item = ObjectId> + '_ {
        self.selected.iter().copied()
    }

    /// Whom any of the selected creatures can be paired with.
    pub fn aims(&self) -> BTreeSet<Entity> {
        self.selected.iter().flat_map(|creature| self.options_of(*creature)).copied().collect()
    }

    fn options_of(&self, creature: ObjectId) -> &[Entity] {
        self.options.get(&creature).map_or(&[], Vec::as_slice)
    }

    pub(super) fn is_creature(&self, entity: Entity) -> bool {
        entity.object().is_some_and(|creature| !self.options_of(creature).is_empty())
    }

    pub(super) fn mark(&self, pile: &[Entity], as_creature: &'static str, as_aim: &'static str) -> Mark {
        let Some(first) = pile.first() else { return Mark::default() };
        if !self.is_creature(*first) {
            let aimed = self.selected.iter().any(|creature| self.options_of(*creature).contains(first));
            let aimed = aimed || self.additions().any(|(_, whom)| pile.contains(&whom));
            return Mark { can: aimed.then_some(as_aim), ..Mark::default() };
        }
        let creatures = || pile.iter().filter_map(|entity| entity.object());
        let paired = creatures().filter(|creature| self.paired.contains_key(creature)).count();
        let selected = creatures().filter(|creature| self.selected.contains(creature)).count();
        Mark { can: Some(as_creature), chosen: paired + selected, paired }
    }

    /// A creature with only one to choose from needs no second click.
    fn select(&mut self, creature: ObjectId) {
        match *self.options_of(creature) {
            [] => {}
            [only] => _ = self.paired.insert(creature, vec![only]),
            _ => _ = self.selected.insert(creature),
        }
    }

    pub(super) fn choose(&mut self, pile: &[Entity], count: usize) {
        let mut creatures: Vec<ObjectId> = pile.iter().filter_map(|entity| entity.object()).collect();
        creatures.sort_by_key(|creature| (!self.paired.contains_key(creature), !self.selected.contains(creature)));
        for (place, creature) in creatures.into_iter().enumerate() {
            if place >= count {
                self.selected.remove(&creature);
                self.paired.remove(&creature);
            } else if !self.paired.contains_key(&creature) {
                self.select(creature);
            }
        }
    }

    /// Pairs the selected creatures that can be. On a pile they spread out, as thinly as is legal.
    pub(super) fn aim(&mut self, pile: &[Entity]) {
        let Some(first) = pile.first() else { return };
        let addition = self.additions().find(|(_, whom)| pile.contains(whom));
        if let Some((creature, whom)) = addition {
            return self.paired.entry(creature).or_default().push(whom);
        }
        let each = self.least.get(first).map_or(1, |least| (*least).max(1));
        let mut aimed = 0;
        for creature in self.selected.clone() {
            let whom = pile[aimed / each % pile.len()];
            if self.options_of(creature).contains(&whom) {
                self.selected.remove(&creature);
                self.paired.insert(creature, vec![whom]);
                aimed += 1;
            }
        }
    }

    /// The selected creatures first, and with none of those the paired ones.
    pub(super) fn let_go(&mut self) -> bool {
        !std::mem::take(&mut self.selected).is_empty() || !std::mem::take(&mut self.paired).is_empty()
    }
}
