//! Carrying out one instruction for several players or objects, side by side (CR 608.2e-f).

use std::mem::{swap, take};
use std::sync::Arc;

use rummage_model::{Effect, Variable};

use super::plan::Plan;
use crate::Entity;
use crate::referee::{Flow, Referee};
use crate::state::{Chosen, Context, EffectOutcome, Entities};

/// An instruction as it is carried out for one player or object: the part of the context that is its own.
#[derive(Clone, Default)]
pub(super) struct Run {
    pub member: Option<Entity>,
    pub actor: Option<Entity>,
    pub x: Option<i32>,
    chosen: Chosen,
    paid: Entities,
    variables: Vec<(Variable, Arc<EffectOutcome>)>,
    /// Of the instruction that it last carried out.
    pub result: EffectOutcome,
    /// Its next action has already happened, along with those of other runs, and `result` is that one's.
    pub is_ahead: bool,
}

pub(super) type Runs<'r> = [&'r mut Run];

impl Run {
    pub fn swap(&mut self, cx: &mut Context) {
        swap(&mut self.member, &mut cx.member);
        swap(&mut self.actor, &mut cx.actor);
        swap(&mut self.x, &mut cx.x);
        swap(&mut self.chosen, &mut cx.chosen);
        swap(&mut self.paid, &mut cx.paid);
        swap(&mut self.variables, &mut cx.variables);
    }

    /// Does something in the whole context of this run.
    pub fn within<T>(&mut self, cx: &mut Context, act: impl FnOnce(&mut Context) -> T) -> T {
        self.swap(cx);
        let value = act(cx);
        self.swap(cx);
        value
    }

    /// Takes in what its forks have remembered, chosen and paid. Its result is theirs together.
    fn join(&mut self, forks: Vec<Run>) {
        let (x, mut remembered) = (self.x, Vec::<(Variable, Arc<EffectOutcome>)>::new());
        self.result = EffectOutcome::default();
        for fork in forks {
            let is_new = |(_, done): &(Variable, Arc<EffectOutcome>)| {
                self.variables.iter().all(|(_, old)| !Arc::ptr_eq(old, done))
            };
            for (variable, done) in fork.variables.into_iter().filter(is_new) {
                match remembered.iter_mut().find(|(name, _)| *name == variable) {
                    Some((_, all)) => Arc::make_mut(all).absorb(Arc::unwrap_or_clone(done)),
                    None => remembered.push((variable, done)),
                }
            }
            self.x = if fork.x == x { self.x } else { fork.x };
            (self.chosen, self.paid) = (fork.chosen.or(self.chosen), fork.paid);
            self.result.absorb(fork.result);
        }
        self.variables.retain(|(variable, _)| remembered.iter().all(|(name, _)| name != variable));
        self.variables.extend(remembered);
    }
}

/// The action that an instruction begins with, if nothing has to be decided or counted before it.
fn first_action(effect: &Effect) -> Option<&Effect> {
    match effect {
        Effect::Sequence(parts) => first_action(parts.first()?),
        Effect::Remember(_, effect) | Effect::Keyword(_, effect) | Effect::IfDone { attempt: effect, .. } => {
            first_action(effect)
        }
        Effect::If { .. }
        | Effect::May { .. }
        | Effect::Pay { .. }
        | Effect::OneOf { .. }
        | Effect::ForEach(..)
        | Effect::Repeat(..)
        | Effect::WithX(..)
        | Effect::CopySpell { .. } => None,
        action => Some(action),
    }
}

impl Referee<'_> {
    /// Splits each run in one for each of its entities, which `assign` gives to the fork, and joins them afterwards.
    pub(super) fn fork(
        &mut self,
        runs: &mut Runs,
        entities: Vec<Entities>,
        assign: fn(&mut Run, Entity),
        act: impl FnOnce(&mut Self, &mut Runs) -> Flow,
    ) -> Flow {
        let fork_of = |run: &Run, entity| {
            let mut fork = run.clone();
            assign(&mut fork, entity);
            fork
        };
        let mut forks: Vec<Vec<Run>> = Vec::new();
        for (run, entities) in runs.iter_mut().zip(entities) {
            run.result = EffectOutcome::default();
            forks.push(entities.into_iter().map(|entity| fork_of(run, entity)).collect());
        }
        act(self, &mut forks.iter_mut().flatten().collect::<Vec<_>>())?;
        runs.iter_mut().zip(forks).for_each(|(run, forks)| run.join(forks));
        Ok(())
    }

    /// Each run in turn plans, and then it all happens at once. A run's result is that of its plans.
    pub(super) fn plan_and_commit<'e>(
        &mut self,
        runs: &mut Runs,
        cx: &mut Context,
        mut plan: impl FnMut(&mut Self, &mut Context, &mut Vec<Plan<'e>>) -> Flow,
    ) -> Flow {
        let (mut plans, mut owners) = (Vec::new(), smallvec::SmallVec::<[usize; 4]>::new());
        self.planning(runs.len() > 1, |referee| {
            for (place, run) in runs.iter_mut().enumerate() {
                run.result = EffectOutcome::default();
                run.within(cx, |cx| plan(referee, cx, &mut plans))?;
                owners.resize(plans.len(), place);
            }
            Ok(())
        })?;
        let events = self.happen_together(plans.iter_mut().map(|plan| take(&mut plan.proposals)).collect())?;
        for ((plan, events), place) in plans.into_iter().zip(events).zip(owners) {
            let result = runs[place].within(cx, |cx| plan.finish(self, &events, cx))?;
            runs[place].result.absorb(result);
        }
        Ok(())
    }

    /// Each run goes on with the option that `pick` gives it, if any. A player who picks also makes the choices of
    /// its first action before the next one picks, and all those first actions happen at once. Gives the picks.
    pub(super) fn branch(
        &mut self,
        options: &[&Effect],
        runs: &mut Runs,
        cx: &mut Context,
        mut pick: impl FnMut(&mut Self, &mut Context) -> Flow<Option<usize>>,
    ) -> Flow<Vec<Option<usize>>> {
        let mut picks = Vec::new();
        self.plan_and_commit(runs, cx, |referee, cx, plans| {
            let place = pick(referee, cx)?;
            picks.push(place);
            place
                .and_then(|place| first_action(options[place]))
                .map_or(Ok(()), |first| referee.plan_action(first, cx, plans))
        })?;
        for (place, option) in options.iter().enumerate() {
            let takers = runs.iter_mut().zip(&picks).filter(|(_, pick)| **pick == Some(place));
            let mut takers: smallvec::SmallVec<[&mut Run; 4]> = takers.map(|(run, _)| &mut **run).collect();
            takers.iter_mut().for_each(|run| run.is_ahead = first_action(option).is_some());
            self.run_together(option, &mut takers, cx)?;
        }
        Ok(picks)
    }

    /// Goes on with more instructions, and adds their results to those so far.
    pub(super) fn then(&mut self, runs: &mut Runs, more: impl FnOnce(&mut Self, &mut Runs) -> Flow) -> Flow {
        let so_far: smallvec::SmallVec<[EffectOutcome; 1]> = runs.iter_mut().map(|run| take(&mut run.result)).collect();
        more(self, runs)?;
        for (run, mut all) in runs.iter_mut().zip(so_far) {
            all.absorb(take(&mut run.result));
            run.result = all;
        }
        Ok(())
    }
}
