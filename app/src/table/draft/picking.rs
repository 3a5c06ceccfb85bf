//! Picking candidates, on the table or in a dialog.

use std::collections::HashMap;

use rummage_engine::rules::{Entity, Item, Pick, PickRule, Prompt, Purpose};

use super::Mark;
use crate::table::seen::Seen;

pub struct Picking {
    /// Places among the candidates, in the order of picking.
    pub picked: Vec<usize>,
    pub on_table: bool,
    /// The first pick is the answer. A card that would be lost by a slip of the hand needs confirming.
    pub at_once: bool,
    pub repeats: bool,
    max: usize,
    places: HashMap<Entity, usize>,
}

impl Picking {
    pub fn new(pick: &Pick, prompt: &Prompt, seen: &Seen) -> Picking {
        let entities = pick.candidates.iter().enumerate().filter_map(|(place, candidate)| match candidate.item {
            Item::Entity(entity) => Some((entity, place)),
            _ => None,
        });
        let places: HashMap<Entity, usize> = entities.collect();
        let visible = places.len() == pick.candidates.len() && places.keys().all(|entity| seen.is_on_table(*entity));
        Picking {
            picked: Vec::new(),
            on_table: visible && prompt.shown.is_empty() && prompt.purpose != Purpose::Bottom,
            at_once: pick.max == 1 && (places.is_empty() || matches!(prompt.purpose, Purpose::Target { .. })),
            repeats: matches!(pick.rule, PickRule::Repeats | PickRule::RepeatsUpTo(_)),
            max: pick.max,
            places,
        }
    }

    pub fn place(&self, entity: Entity) -> Option<usize> {
        self.places.get(&entity).copied()
    }

    pub fn times(&self, place: usize) -> usize {
        self.picked.iter().filter(|picked| **picked == place).count()
    }

    pub(super) fn mark(&self, pile: &[Entity]) -> Mark {
        let mut places = pile.iter().filter_map(|entity| self.place(*entity)).peekable();
        let can = places.peek().map(|_| "can be picked");
        Mark { can, chosen: places.map(|place| self.times(place)).sum(), paired: 0 }
    }

    pub(super) fn choose(&mut self, pile: &[Entity], count: usize) {
        let places: Vec<usize> = pile.iter().filter_map(|entity| self.place(*entity)).collect();
        self.picked.retain(|place| self.max > 1 && !places.contains(place));
        let most = if self.repeats { count } else { count.min(places.len()) };
        let room = self.max.saturating_sub(self.picked.len());
        self.picked.extend(places.iter().cycle().take(most.min(room)));
    }

    pub(super) fn toggle(&mut self, place: usize) {
        let full = self.picked.len() >= self.max;
        if self.times(place) > 0 && (full || !self.repeats) {
            self.picked.retain(|picked| *picked != place);
        } else if self.max == 1 {
            self.picked = vec![place];
        } else if !full {
            self.picked.push(place);
        }
    }
}
