//! Destruction (CR 701.8), and the shields against it that are no effects of their own.

use rummage_model::{CounterKind, KeywordAction, Rule};

use super::{Batch, Cause, Destruction, Proposal};
use crate::query::subject;
use crate::state::Event;
use crate::{Game, ObjectId};

/// What a permanent carries that replaces its destruction.
#[derive(Clone, Copy)]
pub(super) enum Shield {
    /// CR 122.1c
    Counter(ObjectId),
    /// CR 701.19a
    Regeneration(ObjectId),
}

impl Shield {
    /// What the player who chooses is told of it.
    pub fn words(self) -> &'static str {
        match self {
            Shield::Counter(_) => "remove a shield counter from it",
            Shield::Regeneration(_) => "regenerate it",
        }
    }
}

impl Game {
    pub(super) fn shields_against(&self, proposal: &Proposal) -> Vec<Shield> {
        let Proposal::Destroy(id, how) = *proposal else { return Vec::new() };
        let permanent = self.object(id);
        let has_counter = how != Destruction::ByDamage && permanent.counters.count(CounterKind::Shield) > 0;
        let regenerates = permanent.regeneration_shields > 0 && self.can_regenerate(id, how);
        let counter = has_counter.then_some(Shield::Counter(id));
        regenerates.then_some(Shield::Regeneration(id)).into_iter().chain(counter).collect()
    }

    pub(super) fn use_shield(&mut self, shield: Shield, batch: &mut Batch) {
        match shield {
            Shield::Counter(id) => {
                batch.propose(Proposal::RemoveCounters { from: id.into(), kind: CounterKind::Shield, count: 1 });
            }
            Shield::Regeneration(id) => {
                self.edit(id, |permanent| permanent.regeneration_shields -= 1);
                self.regenerate(id, batch);
            }
        }
    }

    pub(super) fn can_regenerate(&self, id: ObjectId, how: Destruction) -> bool {
        how != Destruction::BeyondRegeneration && !self.is_ruled(self.object(id), subject!(Rule::CantBeRegenerated))
    }

    /// CR 701.19a-b
    pub(super) fn regenerate(&mut self, id: ObjectId, batch: &mut Batch) {
        self.edit(id, |permanent| {
            (permanent.damage, permanent.deathtouched) = (0, false);
            permanent.combat.remove();
        });
        batch.propose(Proposal::Tap(id));
        let regenerates = KeywordAction::Named("regenerate".into());
        batch.settled.push(Proposal::Announce(Event::did(regenerates, self.object(id).controller(), id)));
        batch.has_regenerated = true;
    }

    pub(super) fn settle_destruction(&mut self, id: ObjectId, how: Destruction, batch: &mut Batch) {
        batch.propose(Proposal::to_graveyard(id, Cause::Effect));
        let destroyer = self.resolving.filter(|_| how != Destruction::ByDamage).map(|it| self.object(it).controller());
        let destroyed = destroyer.map(|player| Event::did(KeywordAction::Destroy, player, id));
        batch.settled.extend(destroyed.map(Proposal::Announce));
    }
}
