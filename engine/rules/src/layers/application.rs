//! Applying the effects of one layer, by timestamp and dependency (CR 613.7, 613.8).

use std::sync::Arc;

use rummage_model::{AbilityKind, Change, Continuous, FunctionsIn, Group, Static};

use smallvec::SmallVec;

use super::alike::{Counts, are_alike};
use super::arrivals::Applied;
use super::{Layer, Modification, Reads};
use crate::query::works_here;
use crate::state::{ContinuousEffect, ContinuousEffectKind, Object, Scope};
use crate::{Game, ObjectId};

/// One continuous effect on its way through the layers.
pub(super) struct Application {
    origin: Origin,
    /// Defining abilities first, then by timestamp (CR 613.3).
    order: (bool, u32),
    /// Once it has begun to apply, it goes on applying to the same objects (CR 613.6).
    pub affected: Option<Vec<ObjectId>>,
    /// A bit for each layer that it works in.
    layers: u16,
}

enum Origin {
    ContinuousEffect(Arc<ContinuousEffect>),
    /// Or a sticker.
    Counter(Modification),
    Static {
        source: ObjectId,
        ability: Arc<Static>,
        effect: usize,
        granted: bool,
    },
}

impl Application {
    fn new(origin: Origin, order: (bool, u32), affected: Option<Vec<ObjectId>>) -> Application {
        let it = Application { origin, order, affected, layers: 0 };
        let layers = it.modifications().iter().map(Modification::layer).chain(it.changes().iter().map(Layer::of));
        Application { layers: layers.fold(0, |bits, layer| bits | 1 << layer as u8), ..it }
    }

    pub fn of_continuous_effect(continuous_effect: &Arc<ContinuousEffect>) -> Option<Application> {
        let ContinuousEffectKind::Modify(objects, _) = &continuous_effect.effect else { return None };
        let origin = Origin::ContinuousEffect(continuous_effect.clone());
        Some(Application::new(origin, (true, continuous_effect.timestamp), Some(objects.clone())))
    }

    pub fn of_keyword_counter(on: ObjectId, ability: rummage_model::Ability, timestamp: u32) -> Application {
        let origin = Origin::Counter(Modification::Gain(ability));
        Application::new(origin, (true, timestamp), Some(vec![on]))
    }

    pub fn of_sticker(on: ObjectId, modification: Modification, timestamp: u32) -> Application {
        Application::new(Origin::Counter(modification), (true, timestamp), Some(vec![on]))
    }

    pub fn of_static(object: &Object, ability: &Arc<Static>, granted: bool) -> impl Iterator<Item = Application> {
        let modifying = ability.effects.iter().enumerate().filter(|(_, it)| matches!(it, Continuous::Modify(..)));
        modifying.filter(|_| works_here(ability, object)).map(move |(effect, _)| {
            let origin = Origin::Static { source: object.id, ability: ability.clone(), effect, granted };
            Application::new(origin, (granted || ability.works != FunctionsIn::Everywhere, object.timestamp), None)
        })
    }

    /// The group and the changes, if it comes from a static ability.
    pub fn words(&self) -> Option<(&Group, &[Change])> {
        let Origin::Static { ability, effect, .. } = &self.origin else { return None };
        match &ability.effects[*effect] {
            Continuous::Modify(group, changes) => Some((group, changes)),
            Continuous::Rule(_) | Continuous::Replace(_) => None,
        }
    }

    pub fn static_ability(&self) -> Option<(ObjectId, &Arc<Static>)> {
        if let Origin::Static { source, ability, .. } = &self.origin { Some((*source, ability)) } else { None }
    }

    pub fn works_before(&self, layer: Layer) -> bool {
        self.layers & ((1 << layer as u8) - 1) != 0
    }

    fn modifications(&self) -> &[Modification] {
        match &self.origin {
            Origin::ContinuousEffect(continuous_effect) => match &continuous_effect.effect {
                ContinuousEffectKind::Modify(_, modifications) => modifications,
                ContinuousEffectKind::Rule(_) | ContinuousEffectKind::Replace(..) => &[],
            },
            Origin::Counter(modification) => std::slice::from_ref(modification),
            Origin::Static { .. } => &[],
        }
    }

    fn changes(&self) -> &[Change] {
        self.words().map_or(&[], |(_, changes)| changes)
    }

    pub fn works_in(&self, layer: Layer) -> bool {
        self.layers >> layer as u8 & 1 == 1
    }

    /// What the group and the condition read.
    fn reads_of_reach(&self) -> Reads {
        let (Origin::Static { ability, .. }, Some((group, _))) = (&self.origin, self.words()) else {
            return Reads::NONE;
        };
        // Each permanent fits its description or not, whatever others there are.
        let group = if let Group::Permanents(it) = group { Reads::of_filters(it) } else { Reads::of_group(group) };
        ability.condition.as_ref().map_or(Reads::NONE, Reads::of_condition) | group
    }

    /// Its source, ability and place, if it comes from a static ability and describes permanents.
    fn wide(&self) -> Option<(ObjectId, &Arc<Static>, usize)> {
        let Origin::Static { source, ability, effect, .. } = &self.origin else { return None };
        matches!(self.words(), Some((Group::Permanents(_), _))).then_some((*source, ability, *effect))
    }

    /// Whether they do the same to all permanents but their own sources.
    fn is_twin_of(&self, other: &Application, game: &Game) -> bool {
        let (Some((a, ability, place)), Some((b, its_ability, its_place))) = (self.wide(), other.wide()) else {
            return false;
        };
        are_alike(game.object(a), game.object(b))
            && (ability, place) == (its_ability, its_place)
            && self.affected.is_none()
            && other.affected.is_none()
            && !self.reads(game).tells_alike_apart()
    }

    pub fn reads(&self, game: &Game) -> Reads {
        if game.stack.is_empty() && matches!(self.words(), Some((Group::Spells(_), _))) {
            return Reads::of_zone(rummage_model::Zone::Stack);
        }
        self.changes().iter().fold(self.reads_of_reach(), |reads, change| reads | Reads::of_change(change))
    }

    /// Whether it could take a static ability away (CR 305.7).
    fn may_remove_abilities(&self) -> bool {
        self.changes()
            .iter()
            .any(|it| matches!(it, Change::LoseAllAbilities | Change::SetSubtypes(_) | Change::SetChosen(_)))
            || self
                .modifications()
                .iter()
                .any(|it| matches!(it, Modification::LoseAllAbilities | Modification::SetSubtypes(_)))
    }
}

impl Game {
    /// Adds to `applied` what a permanent that enters later must go through.
    pub(super) fn apply_layer(&mut self, layer: Layer, effects: &mut [Application], applied: &mut Vec<Applied>) {
        let mut waiting: SmallVec<[&mut Application; 16]> =
            effects.iter_mut().filter(|effect| effect.works_in(layer)).collect();
        waiting.sort_by_key(|effect| std::cmp::Reverse(effect.order));
        let may_depend = (Layer::Control..=Layer::Ability).contains(&layer)
            && waiting.iter().any(|it| it.may_remove_abilities() || layer.is_read_by(it.reads_of_reach()));
        let mut counts = Counts::default();
        while let Some(last) = waiting.len().checked_sub(1) {
            // CR 613.8b: the earliest that waits for no other; in a loop, the earliest.
            let free = (0..=last).rev().find(|place| !may_depend || !self.depends_on_another(layer, &waiting, *place));
            let effect = waiting.remove(free.unwrap_or(last));
            let begins = effect.affected.is_none();
            if begins {
                effect.affected = self.would_affect(effect);
            }
            let Some(affected) = &effect.affected else { continue };
            self.apply_effect(layer, effect, affected, &mut counts);
            if let Some((source, ability, effect)) = effect.wide() {
                applied.push(Applied { layer, source, ability: ability.clone(), effect, begins });
            }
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
            false => !source.now.lost_all_abilities && (source.now.lost == 0 || source.now.abilities().any(is_it)),
        };
        let scope = Scope::of(source);
        let (group, _) = effect.words()?;
        (exists && self.allows(&ability.condition, scope)).then(|| self.objects_in(group, scope))
    }

    fn apply_effect(&mut self, layer: Layer, effect: &Application, affected: &[ObjectId], counts: &mut Counts) {
        for id in affected {
            for modification in effect.modifications().iter().filter(|it| it.layer() == layer) {
                self.modify(*id, modification);
            }
            let Origin::Static { source, .. } = effect.origin else { continue };
            for change in effect.changes().iter().filter(|change| Layer::of(change) == layer) {
                if let Some(modification) = counts.work_out(self, change, source, *id) {
                    self.modify(*id, &modification);
                }
            }
        }
    }

    /// CR 613.8a, found by trying each other effect and putting things back.
    fn depends_on_another(&mut self, layer: Layer, waiting: &[&mut Application], place: usize) -> bool {
        let effect = &*waiting[place];
        if effect.affected.is_some() || waiting.len() < 2 {
            return false;
        }
        let reach = |game: &Game| {
            let controller = match effect.origin {
                Origin::Static { source, .. } => Some(game.object(source).controller()),
                Origin::ContinuousEffect(_) | Origin::Counter(_) => None,
            };
            (game.would_affect(effect), controller)
        };
        let reads_this_layer = layer.is_read_by(effect.reads_of_reach());
        let mut tried: SmallVec<[&Application; 8]> = SmallVec::new();
        let mut before = None;
        waiting.iter().enumerate().any(|(other_place, other)| {
            let same_kind = other.order.0 == effect.order.0;
            if other_place == place || !same_kind || !(reads_this_layer || other.may_remove_abilities()) {
                return false;
            }
            // Two twins between them do all that a third would.
            if other.wide().is_some() {
                if tried.iter().filter(|it| it.is_twin_of(other, self)).nth(1).is_some() {
                    return false;
                }
                tried.push(other);
            }
            let before = before.get_or_insert_with(|| reach(self));
            let affected = other.affected.clone().or_else(|| self.would_affect(other)).unwrap_or_default();
            let saved: Vec<_> = affected.iter().map(|id| (*id, self.object(*id).now.clone())).collect();
            self.apply_effect(layer, other, &affected, &mut Counts::default());
            let after = reach(self);
            for (id, now) in saved {
                self.edit(id, |object| object.now = now);
            }
            after != *before
        })
    }
}
