//! Instructions that are made of other instructions. Several players or objects go through them clause by clause.

use rummage_model::{Amount, Cost, Effect, Group, Resource};

use super::plan::Plan;
use super::runs::{Run, Runs};
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, EffectOutcome, Key};
use crate::{Entity, Item, PlayerSet, Purpose};

impl Referee<'_> {
    /// Leaves each run's result in it.
    pub(super) fn run_together(&mut self, effect: &Effect, runs: &mut Runs, cx: &mut Context) -> Flow {
        if runs.is_empty() {
            return Ok(());
        }
        match effect {
            Effect::Sequence(parts) => {
                let Some((first, rest)) = parts.split_first() else {
                    runs.iter_mut().for_each(|run| run.result = EffectOutcome::default());
                    return Ok(());
                };
                self.run_together(first, runs, cx)?;
                rest.iter().try_for_each(|part| self.then(runs, |referee, runs| referee.run_together(part, runs, cx)))
            }
            Effect::If { condition, then, otherwise } => self
                .branch(&[then, otherwise], runs, cx, |referee, cx| {
                    Ok(Some(usize::from(!referee.holds(condition, cx.scope()))))
                })
                .map(drop),
            Effect::May { who, effect } => self.offer_effect(who, effect, runs, cx),
            Effect::Pay { who, cost } => self.offer_payment(who, cost, None, runs, cx),
            Effect::IfDone { attempt, then, otherwise } => self.run_if_done(attempt, [then, otherwise], runs, cx),
            Effect::OneOf { who, options } => self.offer_options(who, options, runs, cx),
            Effect::ForEach(_, each) | Effect::Repeat(_, each)
                if self.flippers.is_none()
                    && each.any(&|it| matches!(it, Effect::FlipCoin { .. } | Effect::FlipForHeads)) =>
            {
                self.flippers = Some(PlayerSet::NONE);
                let flow = self.run_together(effect, runs, cx);
                self.flippers = None;
                flow
            }
            Effect::ForEach(group, effect) => self.run_for_each(group, effect, runs, cx),
            Effect::Repeat(times, effect) => self.repeat(times, effect, runs, cx),
            Effect::WithX(x, effect) => {
                for run in runs.iter_mut() {
                    run.x = Some(run.within(cx, |cx| self.amount(x, cx.scope()).max(0)));
                }
                self.run_together(effect, runs, cx)
            }
            Effect::Remember(variable, effect) => {
                self.run_together(effect, runs, cx)?;
                for run in runs {
                    let result = run.result.clone();
                    run.within(cx, |cx| cx.remember(*variable, result));
                }
                Ok(())
            }
            // CR 701.46a
            Effect::Keyword(words, adapting)
                if let Effect::If { then, .. } = &**adapting
                    && words.starts_with("adapt")
                    && self
                        .is_ruled(self.object(cx.source), crate::query::subject!(rummage_model::Rule::AdaptsAgain)) =>
            {
                let adapt = rummage_model::KeywordAction::Named("adapt".into());
                self.announce([crate::state::Event::did(adapt, cx.you, cx.source)])?;
                self.run_together(then, runs, cx)
            }
            Effect::Keyword(_, effect) => self.run_together(effect, runs, cx),
            Effect::CopySpell { .. } => self.copy_spells(effect, &Amount::ONE, runs, cx),
            _ if runs[0].is_ahead => {
                runs.iter_mut().for_each(|run| run.is_ahead = false);
                Ok(())
            }
            action => self.plan_and_commit(runs, cx, |referee, cx, plans| referee.plan_action(action, cx, plans)),
        }
    }

    pub fn run(&mut self, effect: &Effect, cx: &mut Context) -> Flow<EffectOutcome> {
        let mut run = Run::default();
        run.swap(cx);
        let flow = self.run_together(effect, &mut [&mut run], cx);
        run.swap(cx);
        flow.map(|()| run.result)
    }

    fn repeat(&mut self, times: &Amount, effect: &Effect, runs: &mut Runs, cx: &mut Context) -> Flow {
        if let Effect::CopySpell { .. } = effect {
            return self.copy_spells(effect, times, runs, cx);
        }
        let mut counts = Vec::new();
        for run in runs.iter_mut() {
            run.result = EffectOutcome::default();
            let times = run.within(cx, |cx| self.quantity(times, cx.scope()));
            counts.push(self.repeats_allowed(times));
        }
        // "Flip three coins" is one time that coins are flipped.
        let flipped =
            matches!(effect, Effect::FlipCoin { .. } | Effect::FlipForHeads).then(|| self.turn.flipped.clone());
        for round in 0..counts.iter().copied().max().unwrap_or(0) {
            if let Some(before) = &flipped {
                self.game.turn.flipped.clone_from(before);
            }
            let going = runs.iter_mut().zip(&counts).filter(|(_, count)| **count > round);
            let mut going: Vec<&mut Run> = going.map(|(run, _)| &mut **run).collect();
            self.then(&mut going, |referee, runs| referee.run_together(effect, runs, cx))?;
        }
        Ok(())
    }

    pub(super) fn repeat_while_done(&mut self, effect: &Effect, cx: &mut Context) -> Flow<EffectOutcome> {
        let mut all = EffectOutcome::default();
        loop {
            let once = self.run(effect, cx)?;
            let again = once.done;
            all.absorb(once);
            if !again || !self.count_generation(cx.you)? {
                return Ok(all);
            }
        }
    }

    /// CR 701.55b, 701.55d
    pub(super) fn face_villainous_choice(
        &mut self,
        who: &Group,
        options: &[Effect],
        cx: &mut Context,
    ) -> Flow<EffectOutcome> {
        let (outer, mut all) = (cx.actor, EffectOutcome::default());
        let mut facing = Vec::new();
        for player in self.players_in(who, cx.scope()) {
            // CR 701.55c
            let action = crate::gate::ProposedAction::of(rummage_model::KeywordAction::FaceVillainousChoice, player);
            let times = self.propose_action(action)?.map_or(0, |action| action.amount);
            facing.extend((0..self.repeats_allowed(times)).map(|_| player));
        }
        for player in facing {
            cx.actor = Some(player.into());
            let items = options.iter().map(|option| Item::Effect(Box::new(option.clone())));
            let asking = self.within(cx.scope(), Asking::new(player, cx.source, Purpose::OneOf));
            if let Some(option) = options.get(self.ask_which(asking, items)?) {
                self.log_option(Some(option), cx);
                all.absorb(self.run(option, cx)?);
            }
        }
        cx.actor = outer;
        Ok(all)
    }

    pub(super) fn run_once_each_turn(&mut self, effect: &Effect, cx: &mut Context) -> Flow<EffectOutcome> {
        let key = Key::Once(cx.source);
        let done = if self.turn.used.contains(&key) { EffectOutcome::default() } else { self.run(effect, cx)? };
        self.game.turn.used.extend(done.done.then_some(key));
        Ok(done)
    }

    pub(super) fn offer_any_payment(&mut self, who: &Group, what: Resource, cx: &mut Context) -> Flow<EffectOutcome> {
        let (payers, mut all) = (self.players_in(who, cx.scope()), EffectOutcome::default());
        for player in self.players_from(cx.you).into_iter().filter(|player| payers.contains(player)) {
            let amount = self.pay_any_amount(player, what, cx)? as i32;
            all.absorb(EffectOutcome { amount, ..EffectOutcome::to((amount > 0).then_some(player)) });
        }
        Ok(all)
    }

    pub(super) fn offer_repeated_payment(
        &mut self,
        who: &Group,
        cost: &[Cost],
        most: Option<u8>,
        cx: &mut Context,
    ) -> Flow<EffectOutcome> {
        let mut all = EffectOutcome::default();
        for player in self.players_in(who, cx.scope()) {
            let amount = self.pay_repeatedly(player, cost, most, cx)? as i32;
            all.absorb(EffectOutcome { amount, ..EffectOutcome::to((amount > 0).then_some(player)) });
        }
        Ok(all)
    }

    fn run_if_done(&mut self, attempt: &Effect, next: [&Effect; 2], runs: &mut Runs, cx: &mut Context) -> Flow {
        match attempt {
            Effect::Pay { who, cost } => self.offer_payment(who, cost, Some(next[1]), runs, cx)?,
            _ => self.run_together(attempt, runs, cx)?,
        }
        if let (Effect::Pay { .. }, [run]) = (attempt, &runs[..]) {
            self.report_upkeep_payment(run.result.done, cx)?;
        }
        let mut picks = runs.iter().map(|run| usize::from(!run.result.done)).collect::<Vec<_>>().into_iter();
        self.then(runs, |referee, runs| referee.branch(&next, runs, cx, |_, _| Ok(picks.next())).map(drop))
    }

    /// Whether the cost of echo or of cumulative upkeep was paid, if that is what is resolving.
    fn report_upkeep_payment(&mut self, is_paid: bool, cx: &Context) -> Flow {
        use rummage_model::KeywordAction::{FailToPay, PayFor};
        let keyword = self.resolving.and_then(|id| self.keyword_of_ability(self.object(id)));
        let keyword = keyword.filter(|keyword| matches!(keyword.as_str(), "echo" | "cumulative upkeep"));
        let action = keyword.map(|keyword| if is_paid { PayFor(keyword) } else { FailToPay(keyword) });
        self.announce(action.map(|action| crate::state::Event::did(action, cx.you, cx.source)))
    }

    /// With each of the players as the actor of a run.
    fn as_each(
        &mut self,
        who: &Group,
        runs: &mut Runs,
        cx: &mut Context,
        act: impl FnOnce(&mut Self, &mut Runs, &mut Context) -> Flow,
    ) -> Flow {
        let players = |cx: &mut Context| self.players_in(who, cx.scope()).into_iter().map(Entity::from).collect();
        let players = runs.iter_mut().map(|run| run.within(cx, players)).collect();
        self.fork(runs, players, |run, player| run.actor = Some(player), |referee, runs| act(referee, runs, cx))
    }

    fn offer_effect(&mut self, who: &Group, effect: &Effect, runs: &mut Runs, cx: &mut Context) -> Flow {
        self.as_each(who, runs, cx, |referee, runs, cx| {
            let is_shared = runs.iter().any(|run| run.actor != runs[0].actor);
            let picks = referee.branch(&[effect], runs, cx, |referee, cx| {
                let asking = Asking::new(cx.chooser(), cx.source, Purpose::May(Box::new(effect.clone())));
                let asking = referee.within(cx.scope(), asking);
                let accepts = referee.can_do(effect, cx.scope()) && referee.ask_yes_no(asking, false)?;
                if is_shared {
                    referee.log_option(accepts.then_some(effect), cx);
                }
                Ok(accepts.then_some(0))
            })?;
            // CR 118.12: "if you do" asks whether the player chose to, not what came of it.
            runs.iter_mut().zip(picks).for_each(|(run, pick)| run.result.done = pick.is_some());
            Ok(())
        })
    }

    fn offer_options(&mut self, who: &Group, options: &[Effect], runs: &mut Runs, cx: &mut Context) -> Flow {
        let options: Vec<&Effect> = options.iter().collect();
        self.as_each(who, runs, cx, |referee, runs, cx| {
            let is_shared = options.len() > 1 && runs.iter().any(|run| run.actor != runs[0].actor);
            let picks = referee.branch(&options, runs, cx, |referee, cx| {
                let possible: Vec<usize> =
                    (0..options.len()).filter(|place| referee.can_do(options[*place], cx.scope())).collect();
                let items = possible.iter().map(|place| Item::Effect(Box::new(options[*place].clone())));
                let asking = referee.within(cx.scope(), Asking::new(cx.chooser(), cx.source, Purpose::OneOf));
                let which = referee.ask_which(asking, items)?;
                let pick = possible.get(which).copied();
                if is_shared {
                    referee.log_option(pick.map(|place| options[place]), cx);
                }
                Ok(pick)
            });
            picks.map(drop)
        })
    }

    fn offer_payment(
        &mut self,
        who: &Group,
        cost: &[Cost],
        otherwise: Option<&Effect>,
        runs: &mut Runs,
        cx: &mut Context,
    ) -> Flow {
        let otherwise = otherwise.filter(|effect| **effect != Effect::NOTHING).cloned().map(Box::new);
        self.as_each(who, runs, cx, |referee, runs, cx| {
            let is_shared = runs.iter().any(|run| run.actor != runs[0].actor);
            // What a player can pay a second time depends on what the first payment left.
            let payers: PlayerSet = runs.iter().filter_map(|run| run.actor?.player()).collect();
            let pays_twice = payers.iter().count() < runs.len();
            referee.plan_and_commit(runs, cx, |referee, cx, plans| {
                let Some(mut last) = referee.pay_if_willing(cx.chooser(), cost, otherwise.clone(), cx)? else {
                    if is_shared {
                        referee.log_option(None, cx);
                    }
                    return Ok(());
                };
                if pays_twice {
                    referee.move_things(std::mem::take(&mut last), cx)?;
                } else if is_shared && !last.is_empty() && !cx.paid.is_empty() {
                    referee.log_choice(cx.chooser(), &cx.paid);
                }
                let paid =
                    EffectOutcome { entities: cx.paid.clone(), amount: cx.x.unwrap_or(1), ..EffectOutcome::simply() };
                plans.push(Plan::moving(last).map(|_| paid));
                Ok(())
            })
        })
    }
}
