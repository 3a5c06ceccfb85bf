//! Deriving only the permanents that have just entered, where they change nothing else. Otherwise thousands of tokens
//! that enter one by one would cost the square of the board.

use std::sync::Arc;

use rummage_model::{AbilityKind, Change, Continuous, CounterKind, Filter, Group, Static};
use smallvec::SmallVec;

use super::{Layer, Reads};
use crate::state::{AbilityCategory, ContinuousEffectKind, Object, Scope};
use crate::{Game, ObjectId};

/// One layer's part of a static ability's effect on all the permanents of some description.
#[derive(Clone, Debug)]
pub(super) struct Applied {
    pub layer: Layer,
    pub source: ObjectId,
    pub ability: Arc<Static>,
    pub effect: usize,
    /// What it affects is settled in this layer (CR 613.6).
    pub begins: bool,
}

impl Applied {
    fn words(&self) -> (&[Filter], &[Change]) {
        match &self.ability.effects[self.effect] {
            Continuous::Modify(Group::Permanents(filters), changes) => (filters, changes),
            _ => (&[], &[]),
        }
    }

    fn is_part_of(&self, other: &Applied) -> bool {
        self.source == other.source && self.effect == other.effect && Arc::ptr_eq(&self.ability, &other.ability)
    }
}

/// Whether these effects do the same to any newcomer as the layers would, if applied in this order.
pub(super) fn suit_newcomers(applied: &[Applied]) -> bool {
    let is_fixed = |it: &Applied| {
        it.layer != Layer::Control && it.words().1.iter().all(|change| Reads::of_change(change) == Reads::NONE)
    };
    // CR 613.8a: a newcomer could make one depend on another.
    let may_depend = |layer: &[Applied]| {
        layer.len() > 1 && layer.iter().any(|it| it.begins && it.layer.is_read_by(Reads::of_filters(it.words().0)))
    };
    applied.iter().all(is_fixed) && !applied.chunk_by(|a, b| a.layer == b.layer).any(may_depend)
}

fn has_modifying_ability(object: &Object) -> bool {
    let modifies = |it: &Static| it.effects.iter().any(|effect| matches!(effect, Continuous::Modify(..)));
    object.now.ability_summary.has(AbilityCategory::Modifying)
        || object.now.granted.iter().any(|ability| matches!(&ability.kind, AbilityKind::Static(it) if modifies(it)))
}

impl Game {
    /// Brings the index up to date with the permanents that it lacks, or else drops it.
    pub(super) fn admit_newcomers(&mut self) {
        let Some(mut index) = self.index.take_if(|index| index.permanents != self.battlefield.len()) else { return };
        let (Some(applied), Some(newcomers)) = (&index.applied, self.battlefield.get(index.permanents..)) else {
            return;
        };
        let newcomers: SmallVec<[ObjectId; 4]> = newcomers.into();
        if newcomers.iter().all(|id| self.derive_alone(*id, applied)) && !self.end_lapsed_effects() {
            Arc::make_mut(&mut index).add_permanents(self, &newcomers);
            self.index = Some(index);
        }
    }

    /// Says whether that was enough.
    fn derive_alone(&mut self, id: ObjectId, applied: &[Applied]) -> bool {
        let it = self.object(id);
        let is_named =
            |effect: &ContinuousEffectKind| matches!(effect, ContinuousEffectKind::Modify(all, _) if all.contains(&id));
        if it.attached_to.is_some()
            || it.controller() != it.base_controller
            || it.counters.iter().any(|(kind, _)| matches!(kind, CounterKind::Keyword(_)))
            || self.continuous_effects.iter().any(|continuous_effect| is_named(&continuous_effect.effect))
        {
            return false;
        }
        self.reset(id);
        let (early, late) = applied.split_at(applied.partition_point(|it| it.layer < Layer::Boost));
        let mut begun = SmallVec::new();
        self.apply_to_newcomer(id, early, &mut begun);
        self.apply_boost_counters(&[id]);
        self.apply_to_newcomer(id, late, &mut begun);
        !has_modifying_ability(self.object(id)) && !self.notice_what_changed(id, false)
    }

    fn apply_to_newcomer<'a>(&mut self, id: ObjectId, parts: &'a [Applied], begun: &mut SmallVec<[&'a Applied; 8]>) {
        for part in parts {
            let ((filters, changes), scope) = (part.words(), Scope::of(self.object(part.source)));
            let newcomer = self.object_or_player(id.into());
            if part.begins && self.has_all(filters, newcomer, scope) && self.reaches(scope, newcomer) {
                begun.push(part);
            } else if part.begins || !begun.iter().any(|first| part.is_part_of(first)) {
                continue;
            }
            for change in changes.iter().filter(|change| Layer::of(change) == part.layer) {
                if let Some(modification) = self.modification(change, scope.receiving(id)) {
                    self.modify(id, &modification);
                }
            }
        }
    }
}
