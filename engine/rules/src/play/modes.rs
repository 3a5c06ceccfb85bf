//! Modes (CR 700.2).

use std::sync::Arc;

use rummage_model::{Body, Clause, Cost, ManaCost, Modal, NotChosen};

use super::targets::{NO_TARGET, TargetCheck, TargetingSource};
use super::total_cost::TotalCost;
use super::x::largest;
use crate::mana::ManaSources;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, Part};
use crate::{Game, Item, ObjectId, Pick, PickRule, Purpose};

/// The additional costs of the modes among these parts.
pub(super) fn mode_costs(bodies: &[Body], parts: &[Part]) -> Vec<Cost> {
    let modals = bodies.iter().filter_map(|body| if let Body::Modal(modal) = body { Some(modal) } else { None });
    let priced: Vec<_> = modals.flat_map(|modal| modal.modes.iter().zip(&modal.costs)).collect();
    let cost_of = |part: &Part| priced.iter().find(|(mode, _)| Arc::ptr_eq(mode, &part.clause)).map(|(_, cost)| *cost);
    parts.iter().filter_map(cost_of).flatten().cloned().collect()
}

impl Game {
    /// The places of the modes that have targets (CR 700.2a), and are not used up.
    fn open_modes(&self, modal: &Modal, aim: TargetingSource, cx: &Context) -> Vec<usize> {
        let is_spent = |mode: &Arc<Clause>| match modal.fresh {
            None => false,
            Some(NotChosen::Ever) => self.object(cx.source).spent_modes.contains(mode),
            Some(NotChosen::ThisTurn) => {
                self.turn.spent_modes.iter().any(|(source, spent)| *source == cx.source && spent == mode)
            }
        };
        (0..modal.modes.len())
            .filter(|place| !is_spent(&modal.modes[*place]) && self.has_targets_for(&modal.modes[*place], aim, cx))
            .collect()
    }

    fn mode_pick(&self, modal: &Modal, open: &[usize], cx: &Context) -> Pick {
        let other_count = modal.count_if.as_ref().filter(|(condition, _)| self.holds(condition, cx.scope()));
        let (min, max) = self.bounds(other_count.map_or(&modal.count, |(_, count)| count), cx.scope());
        let max = max.min(if modal.repeats && !open.is_empty() { usize::from(u8::MAX) } else { open.len() });
        let pick = Pick::new(open.iter().map(|place| Item::Mode(modal.modes[*place].clone())), min, max);
        let mut pick = Pick { rule: if modal.repeats { PickRule::Repeats } else { PickRule::Free }, ..pick };
        // CR 700.2i
        if !modal.pawprints.is_empty() {
            let most = self.bounds(&modal.count, cx.scope()).1.try_into().unwrap_or(i32::MAX);
            pick.rule = if modal.repeats { PickRule::RepeatsUpTo(most) } else { PickRule::TotalAtMost(most) };
            for (candidate, place) in pick.candidates.iter_mut().zip(open) {
                candidate.weight = modal.pawprints.get(*place).copied().map_or(0, i32::from);
            }
        }
        pick
    }

    /// How many different players these modes could target.
    fn players_to_target(&self, modal: &Modal, open: &[usize], aim: TargetingSource, cx: &Context) -> usize {
        let targets = open.iter().flat_map(|place| &modal.modes[*place].targets);
        let legal = targets.flat_map(|target| self.target_pick(target, aim, cx).0);
        legal.filter_map(crate::Entity::player).collect::<crate::PlayerSet>().iter().count()
    }

    pub(super) fn can_choose_for(&self, body: &Body, aim: TargetingSource, cx: &Context) -> bool {
        match body {
            Body::Plain(clause) => self.has_targets_for(clause, aim, cx),
            Body::Modal(modal) => self.mode_pick(modal, &self.open_modes(modal, aim, cx), cx).solve().is_some(),
        }
    }

    /// What at least must be paid for a body whose modes have costs.
    pub(super) fn cost_of_one_mode(&self, body: &Body, aim: TargetingSource, cx: &Context) -> Option<Cost> {
        let Body::Modal(modal) = body else { return None };
        modal.costs.first()?;
        Some(Cost::OneOf(
            self.open_modes(modal, aim, cx).into_iter().filter_map(|place| modal.costs.get(place).cloned()).collect(),
        ))
    }

    /// The modes, and the choice among them, as far as their costs or their number can be paid for.
    fn affordable_modes(
        &self,
        modal: &Modal,
        mut open: Vec<usize>,
        total_cost: &TotalCost,
        cx: &Context,
    ) -> (Vec<usize>, Pick) {
        let mana_sources = ManaSources::new(total_cost.player);
        let can_add = |more: Vec<Cost>| self.can_pay(&total_cost.plus(more), cx.scope(), &mana_sources);
        open.retain(|place| modal.costs.get(*place).is_none_or(|cost| can_add(cost.clone())));
        let mut pick = self.mode_pick(modal, &open, cx);
        if total_cost.costs.iter().any(|cost| matches!(cost, Cost::Times(..))) {
            let can_take = |modes: &usize| {
                self.can_pay(total_cost, Context { modes: *modes as u32, ..cx.clone() }.scope(), &mana_sources)
            };
            pick.max = (pick.min..=pick.max).take_while(can_take).last().unwrap_or(pick.min);
        }
        if !modal.costs.is_empty() && !modal.repeats {
            let mana = |cost: &Cost| if let Cost::Mana(mana) = cost { mana.mana_value() as i32 } else { 0 };
            for (candidate, place) in pick.candidates.iter_mut().zip(&open) {
                candidate.weight = modal.costs.get(*place).into_iter().flatten().map(mana).sum();
            }
            pick.rule = PickRule::TotalAtMost(
                largest(|spare| can_add(vec![Cost::Mana(ManaCost::generic(spare))])).unwrap_or(0) as i32,
            );
        }
        (open, pick)
    }

    /// For "choose one that hasn't been chosen".
    pub(super) fn spend_modes(&mut self, body: &Body, source: ObjectId, parts: &[Part]) {
        let Body::Modal(modal) = body else { return };
        let chosen = parts.iter().map(|part| part.clause.clone());
        match modal.fresh {
            None => {}
            Some(NotChosen::Ever) => self.edit(source, |source| source.spent_modes.extend(chosen)),
            Some(NotChosen::ThisTurn) => self.turn.spent_modes.extend(chosen.map(|mode| (source, mode))),
        }
    }
}

impl Referee<'_> {
    /// Chooses the modes, and then their targets. The parts are in their printed order.
    pub(super) fn choose_parts(
        &mut self,
        body: &Body,
        total_cost: Option<&TotalCost>,
        aim: TargetingSource,
        admits: Option<TargetCheck>,
        cx: &mut Context,
    ) -> Flow<Vec<Part>> {
        let clauses = match body {
            Body::Plain(clause) => vec![clause.clone()],
            Body::Modal(modal) => self.choose_modes(modal, total_cost, aim, cx)?,
        };
        if matches!(body, Body::Modal(_)) && !clauses.is_empty() {
            self.announce([crate::state::Event::did(rummage_model::KeywordAction::ChooseModes, cx.you, None)])?;
        }
        if matches!(body, Body::Modal(modal) if modal.different_players) {
            let mut parts: Vec<Part> = Vec::new();
            for clause in clauses {
                let taken: Vec<_> = parts.iter().flat_map(|part| &part.targets).flatten().copied().collect();
                let is_new =
                    |_: &Game, _: &Arc<Clause>, it: crate::Entity| it.player().is_none() || !taken.contains(&it);
                parts.push(self.choose_targets(clause, aim, Some(&is_new), cx)?);
            }
            return Ok(parts);
        }
        let admits = admits.filter(|_| clauses.iter().map(|clause| clause.targets.len()).sum::<usize>() == 1);
        clauses.into_iter().map(|clause| self.choose_targets(clause, aim, admits, cx)).collect()
    }

    fn choose_modes(
        &mut self,
        modal: &Modal,
        total_cost: Option<&TotalCost>,
        aim: TargetingSource,
        cx: &mut Context,
    ) -> Flow<Vec<Arc<Clause>>> {
        let other = modal.chooser.as_ref().map(|who| self.choose_player(who, cx.you, cx)).transpose()?.flatten();
        cx.chosen.player = other.or(cx.chosen.player);
        let open = self.open_modes(modal, aim, cx);
        let (open, mut pick) = match total_cost {
            Some(total_cost) => self.affordable_modes(modal, open, total_cost, cx),
            None => (open.clone(), self.mode_pick(modal, &open, cx)),
        };
        if modal.different_players {
            pick.max = pick.max.min(self.players_to_target(modal, &open, aim, cx));
        }
        pick.solve().ok_or(NO_TARGET)?;
        let asking = Asking::new(other.unwrap_or(cx.you), aim.itself.unwrap_or(cx.source), Purpose::Modes);
        let mut places = if modal.at_random.as_ref().is_some_and(|condition| self.holds(condition, cx.scope())) {
            let choice = rummage_model::KeywordAction::Named(rummage_model::CHOOSE_MODES_AT_RANDOM.into());
            self.announce_if_watched([crate::state::Event::did(choice, cx.you, None)])?;
            self.pick_at_random(&pick, cx.you)
        } else if pick.max == 0 {
            Vec::new()
        } else {
            self.cancellably(self.cancellable && other.is_none(), |referee| referee.ask_pick(asking, pick))?
        };
        places.sort_unstable();
        cx.modes += places.len() as u32;
        Ok(places.into_iter().map(|place| modal.modes[open[place]].clone()).collect())
    }
}
