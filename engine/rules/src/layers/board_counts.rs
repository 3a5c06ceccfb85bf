//! Effects that count the permanents. When one enters or leaves they are counted again, which is much less work than
//! the layers.

use std::sync::Arc;

use rummage_model::{Change, Group, Static};

use super::alike::WIDE_BOARD;
use super::application::Application;
use super::{Layer, Modification, Reads, is_far_from_saturating};
use crate::state::Scope;
use crate::{Game, ObjectId};

/// Of more such effects, many are alike, and the layers count once for all of those.
const MOST_COUNTS: usize = 16;

/// One effect of a static ability, with what came of its reading the board.
#[derive(Clone, Debug)]
pub(super) struct BoardCount {
    source: ObjectId,
    ability: Arc<Static>,
    /// Its condition.
    holds: bool,
    /// Each change of size that is counted, with its recipient and its result.
    sizes: Vec<(Change, ObjectId, Modification)>,
}

/// Whether all that it reads is settled before it applies, so that it reads the same once the layers are done.
fn reads_what_is_settled(effect: &Application, reads: Reads) -> bool {
    let is_unsettled = |what: Reads, until: Layer| reads.meets(what) && effect.works_before(until);
    !reads.meets(Reads::SIZE | Reads::REST)
        && !is_unsettled(Reads::BOARD, Layer::Type)
        && !is_unsettled(Reads::KINDS, Layer::Ability)
        && !is_unsettled(Reads::ABILITIES, Layer::BaseSize)
}

impl Game {
    /// `None` unless counting again is enough for each of the effects that read the board.
    pub(super) fn board_counts(&self, effects: &[Application]) -> Option<Vec<BoardCount>> {
        let counting = || effects.iter().filter(|effect| effect.reads(self).meets(Reads::BOARD));
        if self.battlefield.len() < WIDE_BOARD || counting().nth(MOST_COUNTS).is_some() {
            return None;
        }
        counting().map(|effect| self.board_count(effect, effects)).collect()
    }

    fn board_count(&self, effect: &Application, all: &[Application]) -> Option<BoardCount> {
        let ((source, ability), (group, changes)) = (effect.static_ability()?, effect.words()?);
        let is_narrow = matches!(group, Group::This | Group::Attached);
        let is_plain = matches!(group, Group::Permanents(filters) if !Reads::of_filters(filters).meets(Reads::BOARD));
        ((is_narrow || is_plain) && reads_what_is_settled(effect, effect.reads(self))).then_some(())?;
        let (scope, mut sizes) = (Scope::of(self.object(source)), Vec::new());
        for change in changes.iter().filter(|change| Reads::of_change(change).meets(Reads::BOARD)) {
            for id in effect.affected.iter().flatten().copied() {
                let sets_size = |it: &&Application| {
                    it.works_in(Layer::BaseSize) && it.affected.iter().flatten().any(|it| *it == id)
                };
                let can_be_adjusted = match Layer::of(change) {
                    Layer::BaseSize => all.iter().filter(sets_size).count() == 1,
                    layer => layer == Layer::Boost,
                };
                can_be_adjusted.then_some(())?;
                sizes.push((change.clone(), id, self.modification(change, scope.receiving(id)).filter(|_| is_narrow)?));
            }
        }
        Some(BoardCount { source, ability: ability.clone(), holds: self.allows(&ability.condition, scope), sizes })
    }

    /// Adjusts the sizes that have changed, and says whether that was enough.
    pub(super) fn count_again(&mut self, count: &mut BoardCount, boosts_add_up: bool) -> bool {
        use Modification::{Boost, SetPower, SetToughness};
        let scope = Scope::of(self.object(count.source));
        if self.allows(&count.ability.condition, scope) != count.holds {
            return false;
        }
        for (change, id, old) in &mut count.sizes {
            let Some(new) = self.modification(change, scope.receiving(*id)) else { return false };
            let ([old_power, old_toughness], [power, toughness]) = match (&*old, &new) {
                _ if new == *old => continue,
                (Boost(a, b), Boost(power, toughness)) => ([*a, *b], [*power, *toughness]),
                (SetPower(a), SetPower(power)) => ([*a, 0], [*power, 0]),
                (SetToughness(b), SetToughness(toughness)) => ([0, *b], [0, *toughness]),
                _ => return false,
            };
            let now = &self.object(*id).now;
            let numbers = [old_power, old_toughness, power, toughness, now.power, now.toughness];
            if !boosts_add_up || !numbers.into_iter().all(is_far_from_saturating) {
                return false;
            }
            let size = (now.power + power - old_power, now.toughness + toughness - old_toughness);
            self.edit(*id, |it| {
                new.apply(&mut it.now);
                (it.now.power, it.now.toughness) = size;
            });
            *old = new;
        }
        true
    }
}
