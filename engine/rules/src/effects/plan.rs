//! All choose, then it happens (CR 101.4, 608.2e): an instruction plans its events, and one batch commits them.

use std::collections::BTreeSet;

use rummage_model::Effect;

use super::permanents::result_of;
use crate::gate::{Proposal, moves};
use crate::referee::{Flow, Referee};
use crate::state::{Context, EffectOutcome, Event};
use crate::{Entity, ObjectId};

type Finish<'e> = Box<dyn FnOnce(&mut Referee, &[Event], &mut Context) -> Flow<EffectOutcome> + 'e>;

/// An instruction whose choices have been made.
pub(crate) struct Plan<'e> {
    pub proposals: Vec<Proposal>,
    /// Does what is left once the events have happened, and gives the result.
    finish: Finish<'e>,
}

/// What is known of the batch that is being planned.
#[derive(Default)]
pub(crate) struct Planning {
    /// Others choose too, and know the choices made before theirs (CR 101.4b).
    pub is_shared: bool,
    /// What earlier plans already move, and so can't be chosen again.
    pub taken: BTreeSet<ObjectId>,
}

impl<'e> Plan<'e> {
    pub fn new(
        proposals: Vec<Proposal>,
        finish: impl FnOnce(&mut Referee, &[Event], &mut Context) -> Flow<EffectOutcome> + 'e,
    ) -> Plan<'e> {
        Plan { proposals, finish: Box::new(finish) }
    }

    /// The result is known beforehand.
    pub fn giving(proposals: Vec<Proposal>, result: EffectOutcome) -> Plan<'e> {
        Plan::new(proposals, |_, _, _| Ok(result))
    }

    pub fn nothing() -> Plan<'e> {
        Plan::giving(Vec::new(), EffectOutcome::default())
    }

    /// The result is what moved, which the context can then follow (CR 400.7j).
    pub fn moving(proposals: Vec<Proposal>) -> Plan<'e> {
        Plan::new(proposals, |_, events, cx| Ok(follow_moves(events, cx)))
    }

    /// The result is those whose counters or status changed.
    pub fn changing(proposals: Vec<Proposal>) -> Plan<'e> {
        Plan::new(proposals, |_, events, _| Ok(result_of(events, Event::holder)))
    }

    /// For an instruction that has no events to share, and is carried out whole after the batch.
    pub(super) fn after_batch(effect: &'e Effect, member: Option<Entity>) -> Plan<'e> {
        Plan::new(Vec::new(), move |referee, _, cx| {
            let outer = std::mem::replace(&mut cx.member, member);
            let result = referee.run_after_batch(effect, cx);
            cx.member = outer;
            result
        })
    }

    fn moved(&self) -> impl Iterator<Item = ObjectId> {
        self.proposals.iter().filter_map(|proposal| match proposal {
            Proposal::Move(moving) => Some(moving.object),
            Proposal::Destroy(permanent, _) => Some(*permanent),
            _ => None,
        })
    }

    pub fn map(self, change: impl FnOnce(EffectOutcome) -> EffectOutcome + 'e) -> Plan<'e> {
        Plan::new(self.proposals, |referee, events, cx| (self.finish)(referee, events, cx).map(change))
    }

    /// Reports who it is that taps, for "whenever you tap an untapped creature".
    pub(super) fn tapped_by(self, player: crate::PlayerId) -> Plan<'e> {
        let Plan { proposals, finish } = self;
        Plan::new(proposals, move |referee, events, cx| {
            let tapped = events.iter().filter(|event| event.kind == crate::state::EventKind::Tapped);
            let tap = rummage_model::KeywordAction::Named("tap".into());
            referee.announce(tapped.map(|event| Event::did(tap, player, event.object)).collect::<Vec<_>>())?;
            finish(referee, events, cx)
        })
    }

    pub fn finish(self, referee: &mut Referee, events: &[Event], cx: &mut Context) -> Flow<EffectOutcome> {
        (self.finish)(referee, events, cx)
    }
}

pub(super) fn follow_moves(events: &[Event], cx: &mut Context) -> EffectOutcome {
    let moved: Vec<ObjectId> = moves(events).filter_map(|(old, ..)| old).collect();
    cx.followed.extend(&moved);
    EffectOutcome::to(moved)
}

impl Referee<'_> {
    /// Adds the plans of one action.
    pub(crate) fn plan_action<'e>(&mut self, effect: &'e Effect, cx: &mut Context, plans: &mut Vec<Plan<'e>>) -> Flow {
        match effect {
            Effect::Simultaneous(parts) => parts.iter().try_for_each(|part| self.plan_action(part, cx, plans))?,
            Effect::ForEach(group, effect) => {
                let outer = cx.member;
                for member in self.members(group, cx.scope()) {
                    cx.member = Some(member);
                    self.plan_action(effect, cx, plans)?;
                }
                cx.member = outer;
            }
            _ => {
                self.planning.taken.extend(plans.last().into_iter().flat_map(Plan::moved));
                plans.push(self.plan_or_perform(effect, true, cx)?);
            }
        }
        Ok(())
    }

    /// Makes the plans of one batch, apart from any that is being planned around it.
    pub(crate) fn planning<T>(&mut self, is_shared: bool, plan: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let outer = std::mem::replace(&mut self.planning, Planning { is_shared, taken: BTreeSet::new() });
        let planned = plan(self);
        self.planning = outer;
        planned
    }
}
