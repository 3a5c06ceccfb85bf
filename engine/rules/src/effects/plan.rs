//! All choose, then it happens (CR 101.4, 608.2e): an instruction plans its events, and one batch commits them.

use rummage_model::Effect;

use super::permanents::result_of;
use crate::gate::{Cause, Destruction, Proposal, moves};
use crate::referee::{Flow, Referee};
use crate::state::{Context, EffectOutcome, Event};
use crate::{ObjectId, Verb};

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
    pub taken: Vec<ObjectId>,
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

    pub fn map(self, change: impl FnOnce(EffectOutcome) -> EffectOutcome + 'e) -> Plan<'e> {
        Plan::new(self.proposals, |referee, events, cx| (self.finish)(referee, events, cx).map(change))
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
    /// Adds the plans of one action. One that has no events to share is carried out whole, after the batch.
    pub(crate) fn plan_action<'e>(&mut self, effect: &'e Effect, cx: &mut Context, plans: &mut Vec<Plan<'e>>) -> Flow {
        let plan = match effect {
            Effect::Simultaneous(parts) => return parts.iter().try_for_each(|part| self.plan_action(part, cx, plans)),
            Effect::ForEach(group, effect) => {
                let outer = cx.member;
                for member in self.members(group, cx.scope()) {
                    cx.member = Some(member);
                    self.plan_action(effect, cx, plans)?;
                }
                cx.member = outer;
                return Ok(());
            }

            Effect::Damage { source, parts } => self.plan_damage(source, parts, cx),
            Effect::Fight(first, second) => self.plan_fight(first, second, cx),
            Effect::GainLife { who, amount } => {
                self.plan_life_change(self.players_in(who, cx.scope()), amount, cx, |_, amount| amount.max(0))
            }
            Effect::LoseLife { who, amount } if self.radiation_gives_life(cx) => {
                self.plan_life_change(self.players_in(who, cx.scope()), amount, cx, |_, amount| amount.max(0))
            }
            Effect::LoseLife { who, amount } => {
                self.plan_life_change(self.players_in(who, cx.scope()), amount, cx, |_, amount| -amount.max(0))
            }
            Effect::SetLife { who, amount } => {
                let players = self.choose_one_of_each_team(who, cx)?;
                self.plan_life_change(players, amount, cx, |life, new| new.saturating_sub(life))
            }

            Effect::Mill { who, amount } => {
                let amounts = self.amount_for_each(who, amount, cx).into_iter();
                Plan::moving(amounts.map(|(player, count)| Proposal::Mill(player, count)).collect())
            }
            Effect::Scry { who, amount } => self.plan_scry(who, amount, Verb::Scry, cx)?,
            Effect::Surveil { who, amount } => self.plan_scry(who, amount, Verb::Surveil, cx)?,
            Effect::Discard { who, what } => {
                self.select_each(who, what, Verb::Discard, cx)?.into_graveyard(Cause::Discard)
            }
            Effect::Sacrifice { who, what } => {
                self.select_each(who, what, Verb::Sacrifice, cx)?.into_graveyard(Cause::Sacrifice)
            }
            Effect::Destroy { what, can_regenerate } => {
                let how = if *can_regenerate { Destruction::ByEffect } else { Destruction::BeyondRegeneration };
                let selected = self.select(what, cx.chooser(), Verb::Destroy, cx.scope())?;
                Plan::moving(selected.objects().map(|id| Proposal::Destroy(id, how)).collect())
            }
            Effect::Move { who, what, to } => self.plan_move(who, what, to, cx)?,
            Effect::Reveal { who, what } => self.plan_reveal(who, what, cx)?,
            Effect::ExileUntilThisLeaves(what) => self.plan_exile_until_source_leaves(what, cx)?,
            Effect::ExileUntil(what, event) => self.plan_exile_until(what, event, cx)?,
            Effect::Counter { what, to } => self.plan_counter(what, to, cx)?,
            Effect::Create { who, amount, token, enters_with } => {
                self.plan_tokens(who, amount, token, enters_with, cx)?
            }

            Effect::Tap(what) => self.plan_each(what, Verb::Tap, cx, |_, it| it.object().map(Proposal::Tap))?,
            Effect::Untap(what) => self.plan_each(what, Verb::Untap, cx, |_, it| it.object().map(Proposal::Untap))?,
            Effect::Attach { what, to } => self.plan_attach(what, to, cx)?,
            Effect::PutCounters { kind, amount, on } => {
                self.plan_each(on, Verb::PutCounters(*kind), cx, |game, on| {
                    let count = game.quantity(amount, cx.scope().receiving(on));
                    Some(Proposal::counters(on, *kind, count, cx.chooser()))
                })?
            }
            Effect::RemoveCounters { kind, amount, from } => {
                self.plan_each(from, Verb::RemoveCounters(*kind), cx, |game, from| {
                    let count = game.quantity(amount, cx.scope().receiving(from));
                    Some(Proposal::RemoveCounters { from, kind: *kind, count })
                })?
            }
            Effect::RemoveAnyCounters { amount, from } => self.plan_removing_any(amount.as_ref(), from, cx)?,
            Effect::MoveCounters { kind, amount, from, to } => {
                self.plan_moving_counters(*kind, amount.as_ref(), from, to, cx)?
            }
            Effect::CopyCounters { of, to } => self.plan_copying_counters(of, to, cx),

            _ => {
                let member = cx.member;
                Plan::new(Vec::new(), move |referee, _, cx| {
                    let outer = std::mem::replace(&mut cx.member, member);
                    let result = referee.run(effect, cx);
                    cx.member = outer;
                    result
                })
            }
        };
        self.add_plan(plan, plans);
        Ok(())
    }

    pub(super) fn add_plan<'e>(&mut self, plan: Plan<'e>, plans: &mut Vec<Plan<'e>>) {
        let moved = plan.proposals.iter().filter_map(|proposal| match proposal {
            Proposal::Move(moving) => Some(moving.object),
            Proposal::Destroy(permanent, _) => Some(*permanent),
            _ => None,
        });
        self.planning.taken.extend(moved);
        plans.push(plan);
    }

    /// Makes the plans of one batch, apart from any that is being planned around it.
    pub(crate) fn planning<T>(&mut self, is_shared: bool, plan: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let outer = std::mem::replace(&mut self.planning, Planning { is_shared, taken: Vec::new() });
        let planned = plan(self);
        self.planning = outer;
        planned
    }

    /// Commits the plans as one batch, and gives the events of each.
    pub(super) fn commit_plans(&mut self, plans: &mut [Plan]) -> Flow<Vec<Vec<Event>>> {
        self.happen_together(plans.iter_mut().map(|plan| std::mem::take(&mut plan.proposals)).collect())
    }
}
