//! Applying the effects of one layer, by timestamp and dependency (CR 613.7, 613.8).

use std::sync::Arc;

use rummage_model::{AbilityKind, Change, Continuous, Group, Keyword, Quality, Static, Works};

use smallvec::SmallVec;

use super::Sway;
use super::{Layer, Modification};
use crate::query::works_here;
use crate::state::{Lasting, LastingEffect, Object, Scope};
use crate::{Game, ObjectId};

/// With more effects than this in one layer, dependencies are not looked for, and timestamps alone decide.
const DEPENDENCY_LIMIT: usize = 24;

/// One continuous effect on its way through the layers.
pub(super) struct Application {
    origin: Origin,
    /// Defining abilities first, then by timestamp (CR 613.3).
    order: (bool, u32),
    /// Once it has begun to apply, it goes on applying to the same objects (CR 613.6).
    affected: Option<Vec<ObjectId>>,
}

enum Origin {
    Lasting(Arc<Lasting>),
    Counter(Modification),
    Static { source: ObjectId, ability: Arc<Static>, effect: usize, granted: bool },
}

impl Application {
    pub fn of_lasting(lasting: &Arc<Lasting>) -> Option<Application> {
        let LastingEffect::Modify(objects, _) = &lasting.effect else { return None };
        let origin = Origin::Lasting(lasting.clone());
        Some(Application { origin, order: (true, lasting.timestamp), affected: Some(objects.clone()) })
    }

    pub fn of_keyword_counter(on: ObjectId, keyword: Keyword, timestamp: u32) -> Application {
        let origin = Origin::Counter(Modification::Gain(keyword.into()));
        Application { origin, order: (true, timestamp), affected: Some(vec![on]) }
    }

    pub fn of_static(object: &Object, ability: &Arc<Static>, granted: bool) -> impl Iterator<Item = Application> {
        let modifying = ability.effects.iter().enumerate().filter(|(_, it)| matches!(it, Continuous::Modify(..)));
        modifying.filter(|_| works_here(ability, object)).map(move |(effect, _)| Application {
            origin: Origin::Static { source: object.id, ability: ability.clone(), effect, granted },
            order: (granted || ability.works != Works::Everywhere, object.timestamp),
            affected: None,
        })
    }

    /// The group and the changes, if it comes from a static ability.
    fn words(&self) -> Option<(&Group, &[Change])> {
        let Origin::Static { ability, effect, .. } = &self.origin else { return None };
        match &ability.effects[*effect] {
            Continuous::Modify(group, changes) => Some((group, changes)),
            Continuous::Rule(_) | Continuous::Replace(_) => None,
        }
    }

    fn modifications(&self) -> &[Modification] {
        match &self.origin {
            Origin::Lasting(lasting) => match &lasting.effect {
                LastingEffect::Modify(_, modifications) => modifications,
                LastingEffect::Rule(_) | LastingEffect::Replace(..) => &[],
            },
            Origin::Counter(modification) => std::slice::from_ref(modification),
            Origin::Static { .. } => &[],
        }
    }

    fn changes(&self) -> &[Change] {
        self.words().map_or(&[], |(_, changes)| changes)
    }

    pub fn works_in(&self, layer: Layer) -> bool {
        self.modifications().iter().any(|it| it.layer() == layer)
            || self.changes().iter().any(|it| Layer::of(it) == layer)
    }

    fn has_condition(&self) -> bool {
        matches!(&self.origin, Origin::Static { ability, .. } if ability.condition.is_some())
    }

    pub fn sway(&self) -> Sway {
        let (Origin::Static { ability, .. }, Some((group, changes))) = (&self.origin, self.words()) else {
            return Sway::Steady;
        };
        let others = ability.condition.iter().map(Sway::of_condition).chain(changes.iter().map(Sway::of_change));
        others.fold(Sway::of_group(group), Sway::max)
    }

    /// A cheap test of whether `other` could change what this applies to in the ability layer.
    fn could_depend_on(&self, other: &Application) -> bool {
        let removes = other.changes().contains(&Change::LoseAllAbilities)
            || other.modifications().contains(&Modification::LoseAllAbilities);
        let reads_abilities = |(group, _): (&Group, _)| match group {
            Group::Permanents(qualities) => qualities.iter().any(|quality| !ignores_abilities(quality)),
            Group::This | Group::Attached => false,
            _ => true,
        };
        removes || self.has_condition() || self.words().is_some_and(reads_abilities)
    }
}

/// Whether the quality is only about what a permanent is and who controls it.
fn ignores_abilities(quality: &Quality) -> bool {
    use Quality::*;
    match quality {
        Not(quality) => ignores_abilities(quality),
        AnyOf(qualities) | AllOf(qualities) => qualities.iter().all(ignores_abilities),
        Is(group) | ControlledBy(group) | OwnedBy(group) => {
            matches!(group, Group::This | Group::You | Group::Opponents)
        }
        Type(_) | Supertype(_) | Subtype(_) | Color(_) | Colorless | Multicolored | Token | Commander | Chosen(_) => {
            true
        }
        _ => false,
    }
}

impl Game {
    pub(super) fn apply_layer(&mut self, layer: Layer, effects: &mut [Application]) {
        let mut waiting: SmallVec<[&mut Application; 16]> =
            effects.iter_mut().filter(|effect| effect.works_in(layer)).collect();
        waiting.sort_by_key(|effect| std::cmp::Reverse(effect.order));
        let may_depend = (Layer::Control..=Layer::Ability).contains(&layer) && waiting.len() <= DEPENDENCY_LIMIT;
        while let Some(last) = waiting.len().checked_sub(1) {
            // CR 613.8b: the earliest that waits for no other; in a loop, the earliest.
            let free = (0..=last).rev().find(|place| !may_depend || !self.depends_on_another(layer, &waiting, *place));
            let effect = waiting.remove(free.unwrap_or(last));
            if effect.affected.is_none() {
                effect.affected = self.would_affect(effect);
            }
            self.apply_effect(layer, effect, effect.affected.as_deref().unwrap_or_default());
        }
    }

    /// `None` if the ability is gone, or its condition is false.
    fn would_affect(&self, effect: &Application) -> Option<Vec<ObjectId>> {
        let Origin::Static { source, ability, granted, .. } = &effect.origin else { return effect.affected.clone() };
        let source = self.object(*source);
        let is_it =
            |held: &rummage_model::Ability| matches!(&held.kind, AbilityKind::Static(it) if Arc::ptr_eq(it, ability));
        let exists = match *granted {
            true => source.now.granted.iter().any(is_it),
            false => !source.now.silenced && (source.now.lost == 0 || source.now.abilities().any(is_it)),
        };
        let scope = Scope::of(source);
        let (group, _) = effect.words()?;
        (exists && self.allows(&ability.condition, scope)).then(|| self.objects_in(group, scope))
    }

    fn apply_effect(&mut self, layer: Layer, effect: &Application, affected: &[ObjectId]) {
        for id in affected {
            for modification in effect.modifications().iter().filter(|it| it.layer() == layer) {
                self.modify(*id, modification);
            }
            let Origin::Static { source, .. } = effect.origin else { continue };
            for change in effect.changes().iter().filter(|change| Layer::of(change) == layer) {
                if let Some(modification) = self.modification(change, Scope::of(self.object(source)).receiving(*id)) {
                    self.modify(*id, &modification);
                }
            }
        }
    }

    /// CR 613.8a, found by trying each other effect and putting things back.
    fn depends_on_another(&mut self, layer: Layer, waiting: &[&mut Application], place: usize) -> bool {
        let effect = &*waiting[place];
        if effect.affected.is_some() {
            return false;
        }
        let reach = |game: &Game| {
            let controller = match effect.origin {
                Origin::Static { source, .. } => Some(game.object(source).controller()),
                Origin::Lasting(_) | Origin::Counter(_) => None,
            };
            (game.would_affect(effect), controller)
        };
        let mut before = None;
        waiting.iter().enumerate().any(|(other_place, other)| {
            let same_kind = other.order.0 == effect.order.0;
            if other_place == place || !same_kind || (layer == Layer::Ability && !effect.could_depend_on(other)) {
                return false;
            }
            let before = before.get_or_insert_with(|| reach(self));
            let affected = other.affected.clone().or_else(|| self.would_affect(other)).unwrap_or_default();
            let saved: Vec<_> = affected.iter().map(|id| (*id, self.object(*id).now.clone())).collect();
            self.apply_effect(layer, other, &affected);
            let after = reach(self);
            for (id, now) in saved {
                self.edit(id, |object| object.now = now);
            }
            after != *before
        })
    }
}
