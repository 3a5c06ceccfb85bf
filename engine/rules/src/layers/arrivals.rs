//! Leaving the other permanents as they are, when one enters or leaves that changes nothing else. Otherwise thousands of
//! tokens that come or go one by one would cost the square of the board.

use std::sync::Arc;

use rummage_model::{AbilityKind, Change, Continuous, Filter, Group, Static};
use smallvec::SmallVec;

use super::{Index, Layer, Reads};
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
    /// Brings the index up to date with the permanents that have entered or left, or else drops it.
    pub(super) fn admit_newcomers(&mut self) {
        let is_behind = |index: &mut Arc<Index>| index.has_departures || index.permanents != self.battlefield.len();
        let Some(mut shared) = self.index.take_if(is_behind) else { return };
        let Some(newcomers) = self.battlefield.get(shared.permanents..).filter(|_| shared.board_counts.is_some())
        else {
            return;
        };
        let newcomers: SmallVec<[ObjectId; 4]> = newcomers.into();
        if !newcomers.iter().all(|id| shared.applied.as_ref().is_some_and(|applied| self.derive_alone(*id, applied))) {
            return;
        }
        let index = Arc::make_mut(&mut shared);
        let (mut counts, boosts_add_up) = (index.board_counts.take(), index.boosts_add_up);
        index.has_departures = false;
        index.add_permanents(self, &newcomers);
        // The counts read the index.
        self.index = Some(shared);
        let is_enough = counts.iter_mut().flatten().all(|count| self.count_again(count, boosts_add_up));
        if let Some(mut index) = self.index.take().filter(|_| is_enough && !self.end_lapsed_effects()) {
            Arc::make_mut(&mut index).board_counts = counts;
            self.index = Some(index);
        }
    }

    /// Takes a permanent that is about to leave out of the index, or else drops that.
    pub(crate) fn note_departure(&mut self, id: ObjectId) {
        let it = self.object(id);
        let changes_nothing = self.index.as_ref().is_some_and(|index| {
            index.permanents == self.battlefield.len()
                && index.board_counts.is_some()
                && it.present
                && it.paired.is_none()
                && it.last_attachments.is_empty()
                && !has_modifying_ability(it)
                && Index::lists_only_as_activator(self, it)
        });
        if let Some(mut index) = self.index.take().filter(|_| changes_nothing) {
            Arc::make_mut(&mut index).remove_permanent(self.object(id));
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
            || it.counters.iter().any(|(kind, _)| kind.gives_abilities())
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
