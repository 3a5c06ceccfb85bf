//! Working a count out once for all the permanents that it can't tell apart.

use rummage_model::{Change, Zone};

use super::{Layer, Modification, Reads};
use crate::state::{Object, Scope};
use crate::{Game, ObjectId};

/// With fewer permanents it is quicker to count again.
pub(super) const WIDE_BOARD: usize = 16;

/// Whether they are one object, or permanents with the same characteristics but for size.
pub(super) fn are_alike(a: &Object, b: &Object) -> bool {
    let plain = |it: &Object| {
        let now = &it.now;
        let abilities = (now.keywords, now.lost_all_abilities, now.lost, now.granted.len(), now.unchanged.is_some());
        (it.name(), now.controller, it.owner, it.kind, it.commander, now.colors, now.all_creature_types, abilities)
    };
    let are_permanents = a.zone == Zone::Battlefield && b.zone == Zone::Battlefield;
    a.id == b.id || (are_permanents && plain(a) == plain(b) && a.now.types == b.now.types && a.chosen == b.chosen)
}

/// The changes of size that have been worked out in one layer, each with its source and its recipient.
#[derive(Default)]
pub(super) struct Counts(Vec<(Change, ObjectId, ObjectId, Option<Modification>)>);

impl Counts {
    /// What a static ability of `source` does to `recipient`.
    pub fn work_out(
        &mut self,
        game: &Game,
        change: &Change,
        source: ObjectId,
        recipient: ObjectId,
    ) -> Option<Modification> {
        let afresh = || game.modification(change, Scope::of(game.object(source)).receiving(recipient));
        // Earlier layers change what a count reads.
        if game.battlefield.len() < WIDE_BOARD || Layer::of(change) < Layer::BaseSize {
            return afresh();
        }
        let reads = Reads::of_change(change);
        if !reads.meets(Reads::BOARD) || reads.tells_alike_apart() {
            return afresh();
        }
        let alike = |a, b| are_alike(game.object(a), game.object(b));
        let known = self.0.iter().find(|(its_change, its_source, its_recipient, _)| {
            (its_source == its_recipient) == (source == recipient)
                && alike(*its_recipient, recipient)
                && alike(*its_source, source)
                && its_change == change
        });
        known.map(|(.., modification)| modification.clone()).unwrap_or_else(|| {
            let modification = afresh();
            self.0.push((change.clone(), source, recipient, modification.clone()));
            modification
        })
    }
}
