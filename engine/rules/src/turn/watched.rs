//! Which permanents state-based actions look at, so that a wide board is not searched each time.

use rummage_model::{CITYS_BLESSING, CardType, CounterKind, Keyword, Supertype};
use smallvec::SmallVec;

use crate::gate::Proposal;
use crate::state::Object;
use crate::{Game, ObjectId, PlayerId};

impl Game {
    /// Whether something other than a change to it can call for a state-based action.
    fn needs_watching(&self, it: &Object) -> bool {
        use Keyword::{Ascend, Daybound, Nightbound, StartYourEngines};
        let types = &it.now.types;
        // CR 722.3
        let may_become_prepared =
            || !types.is(CardType::Land) && it.card.as_ref().is_some_and(|card| card.back.is_some());
        it.attached_to.is_some()
            || types.is(CardType::Battle)
            || types.supertypes.contains(Supertype::World)
            || [Daybound, Nightbound, StartYourEngines, Keyword::Storied].into_iter().any(|keyword| it.now.has(keyword))
            || (it.now.has(Ascend) && !self.has_citys_blessing(it.controller()))
            || may_become_prepared()
    }

    pub(crate) fn may_be_watched(&self, it: &Object) -> bool {
        self.needs_watching(it) || it.now.types.supertypes.contains(Supertype::Legendary)
    }

    pub(super) fn has_citys_blessing(&self, player: PlayerId) -> bool {
        self.player(player).designations.iter().any(|name| *name == CITYS_BLESSING)
    }

    /// See [`crate::layers::Index::watched`].
    pub(crate) fn permanents_to_watch(&self) -> Vec<ObjectId> {
        let mut legends: SmallVec<[&Object; 16]> = SmallVec::new();
        let mut watched = Vec::new();
        for it in self.permanents() {
            watched.extend(self.needs_watching(it).then_some(it.id));
            legends.extend(it.now.types.supertypes.contains(Supertype::Legendary).then_some(it));
        }
        let identity = |it: &Object| (it.controller(), it.name().precomputed_hash());
        legends.sort_unstable_by_key(|it| identity(it));
        let namesakes = legends.chunk_by(|a, b| identity(a) == identity(b)).filter(|legends| legends.len() > 1);
        watched.extend(namesakes.flatten().map(|it| it.id));
        watched.sort_unstable();
        watched.dedup();
        watched
    }

    pub(crate) fn watched(&self) -> impl Iterator<Item = &Object> + Clone {
        self.index.as_ref().map_or(&self.battlefield, |index| &index.watched).iter().map(|id| self.object(*id))
    }

    /// What must happen to the permanents that are watched or have changed. No other can need anything.
    pub(super) fn actions_for_permanents(&mut self) -> Vec<Proposal> {
        let mut suspects = std::mem::take(&mut self.touched);
        suspects.extend(self.watched().map(|it| it.id));
        suspects.sort_unstable();
        suspects.dedup();
        let mut proposals = Vec::new();
        suspects.retain(|id| {
            let it = self.object(*id);
            if !it.is_permanent() {
                return false;
            }
            let before = proposals.len();
            self.propose_for(it, &mut proposals);
            // A rule can make damage lethal, and a Saga waits for its last chapter.
            let stays_suspect = proposals.len() > before || it.damage > 0 || it.counters.count(CounterKind::Lore) > 0;
            if it.deathtouched {
                self.edit(*id, |creature| creature.deathtouched = false);
            }
            stays_suspect
        });
        self.touched = suspects;
        proposals
    }

    /// A permanent that needs a state-based action, if every one of them is looked at.
    pub(crate) fn overlooked_permanent(&self) -> Option<&Object> {
        self.permanents().find(|permanent| {
            let mut proposals = Vec::new();
            self.propose_for(permanent, &mut proposals);
            !proposals.is_empty()
                && !self.touched.contains(&permanent.id)
                && self.watched().all(|it| it.id != permanent.id)
        })
    }
}
