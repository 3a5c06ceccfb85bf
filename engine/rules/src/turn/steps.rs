//! Steps and their turn-based actions (CR 500-514, 703).

use rummage_model::{CounterKind, Rule, Step};

use crate::gate::{Cause, Proposal, To};
use crate::layers::Reads;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{CombatRole, EffectOutcome, Event, EventKind, Object, Stage, Until};
use crate::{Game, LogKind, PlayerId, Purpose, Verb};

/// CR 402.2
const MAXIMUM_HAND_SIZE: i32 = 7;

impl Game {
    /// CR 500.8: after the current phase.
    pub(crate) fn add_steps(&mut self, steps: impl DoubleEndedIterator<Item = Step>) -> EffectOutcome {
        let last_of_phase = match self.turn.step {
            Step::Untap | Step::Upkeep => Some(Step::Draw),
            Step::End => Some(Step::Cleanup),
            step => (step.is_combat() && step != Step::EndCombat).then_some(Step::EndCombat),
        };
        let left = &mut self.turn.steps_left;
        let place = left.iter().rposition(|step| Some(*step) == last_of_phase).unwrap_or(left.len());
        left.splice(place..place, steps.rev());
        EffectOutcome::simply()
    }

    pub(crate) fn wait_for_second_main(
        &mut self,
        effect: &rummage_model::Effect,
        cx: &crate::state::Context,
    ) -> EffectOutcome {
        let begun = self.turn.history.iter().filter(|event| event.kind == EventKind::Began(Step::SecondMain)).count();
        if begun > usize::from(self.turn.step == Step::SecondMain) {
            return EffectOutcome::default();
        }
        self.turn.after_second_main.push((effect.clone(), cx.clone()));
        EffectOutcome::simply()
    }

    /// Uses up an effect that skips an active player's next such step, if there is one (CR 614.10a, 805.8).
    fn skips_once(&mut self, step: Step) -> bool {
        self.active_players().any(|player| {
            let skipped = &mut self.player_mut(player).skipped_steps;
            skipped.iter().position(|it| *it == step).map(|place| skipped.remove(place)).is_some()
        })
    }

    fn begin_combat(&mut self) {
        self.turn.combat_began = self.turn.step_began;
        for place in 0..self.continuous_effects.len() {
            if let Until::NextCombatOf(id) = self.continuous_effects[place].until
                && (!self.object(id).exists() || self.is_active(self.object(id).controller()))
            {
                std::sync::Arc::make_mut(&mut self.continuous_effects[place]).until = Until::EndOfCombat;
            }
        }
        let this_one = Until::DuringCombat(self.turn.steps_left.len());
        for effect in self.continuous_effects.iter_mut().filter(|it| it.until == this_one) {
            std::sync::Arc::make_mut(effect).until = Until::EndOfCombat;
            self.index = None;
        }
        self.delayed.iter_mut().filter(|it| it.until == this_one).for_each(|it| it.until = Until::EndOfCombat);
    }

    /// CR 511.3
    fn end_combat(&mut self) {
        self.edit_permanents(|it| it.combat != CombatRole::default(), |it| it.combat = CombatRole::default());
        if std::mem::take(&mut self.turn.attack_made) {
            self.invalidate(Reads::MARKS | Reads::REST);
        }
        self.end_effects(|until| *until == Until::EndOfCombat);
        self.refresh();
    }

    /// CR 402.2, 613.11
    fn maximum_hand_size(&self, player: PlayerId) -> usize {
        let rules = self.rules(&[], |rule, scope| match rule {
            Rule::NoMaximumHandSize(who) | Rule::HandSize(who, _) | Rule::HandSizeChange(who, _) => {
                self.includes(who, player, scope)
            }
            _ => false,
        });
        let mut size = Some(MAXIMUM_HAND_SIZE);
        for rule in &rules {
            size = match rule.effect {
                Rule::HandSize(_, amount) => Some(self.amount(amount, rule.scope)),
                Rule::HandSizeChange(_, change) => {
                    size.map(|size| size.saturating_add(self.amount(change, rule.scope)))
                }
                _ => None,
            };
        }
        size.map_or(usize::MAX, |size| size.max(0) as usize)
    }

    fn is_skipped(&self, step: Step) -> bool {
        let by_rule = match step {
            // CR 103.8a
            Step::Draw => self.turn.number == self.first_turn && !self.first_draw,
            // CR 508.8
            Step::DeclareBlockers | Step::CombatDamage => !self.turn.attack_made,
            Step::FirstStrikeDamage => !self.turn.attack_made || !self.anyone_strikes_first(),
            _ => false,
        };
        by_rule
            || self.any_rule(&[], |rule, scope| {
                matches!(rule, Rule::SkipStep(who, skipped) if *skipped == step
                && self.active_players().any(|player| self.includes(who, player, scope)))
            })
    }

    /// For what ends with a step or a turn, which pass for a phased-out permanent too (CR 702.26d, 702.26f).
    pub(super) fn edit_permanents(&mut self, which: impl Fn(&Object) -> bool, change: impl Fn(&mut Object)) {
        let phased_out = self.phased_out.iter().map(|id| self.object(*id));
        for id in self.permanents().chain(phased_out).filter(|it| which(it)).map(|it| it.id).collect::<Vec<_>>() {
            self.edit(id, &change);
        }
    }
}

impl Referee<'_> {
    /// Whether something is done in place of the draw step (CR 614.10).
    fn replaces_draw_step(&mut self) -> Flow<bool> {
        let beginning = rummage_model::KeywordAction::Named(rummage_model::BEGIN_DRAW_STEP.into());
        for player in self.active_players() {
            if self.is_playing(player)
                && self.propose_action(crate::gate::ProposedAction::of(beginning, player))?.is_none()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn begin_step(&mut self) -> Flow {
        let (step, mut players) = (self.turn.step, self.active_players());
        self.game.turn.step_began = self.turn.history.len();
        for player in players.clone() {
            let ending =
                self.game.continuous_effects.iter_mut().filter(|it| it.until == Until::NextStepEnds(player, step));
            ending.for_each(|effect| std::sync::Arc::make_mut(effect).until = Until::EndOfStep);
        }
        match step {
            Step::BeginCombat => {
                for player in players.clone() {
                    let [last, latest] = &mut self.game.player_mut(player).attacks;
                    *last = std::mem::take(latest);
                }
                self.game.begin_combat();
            }
            Step::Upkeep => {
                for player in players.clone() {
                    self.game.player_mut(player).upkeeps = [self.player(player).upkeeps[1], self.last_timestamp];
                }
            }
            Step::FirstMain => players.clone().for_each(|player| self.game.give_rad_ability(player)),
            _ => {}
        }
        self.announce([Event::new(EventKind::Began(step), self.turn.active)])?;
        match step {
            // CR 502.4: nobody gets priority.
            Step::Untap => {
                self.game.stage = Stage::StepEnds;
                return players.try_for_each(|player| self.untap_step(player));
            }
            Step::Cleanup => return self.clean_up(),
            // CR 805.4b
            Step::Draw => players.try_for_each(|player| self.draw(player, 1).map(drop))?,
            Step::FirstMain => {
                for player in players {
                    self.set_in_motion(player)?;
                    self.advance_sagas(player)?;
                    self.visit_attractions(player)?;
                }
            }
            Step::DeclareAttackers => self.declare_attackers()?,
            Step::DeclareBlockers => self.declare_blockers()?,
            Step::FirstStrikeDamage => self.deal_combat_damage(true)?,
            Step::CombatDamage => self.deal_combat_damage(false)?,
            Step::Upkeep | Step::BeginCombat | Step::EndCombat | Step::SecondMain | Step::End => {}
        }
        self.game.open_priority();
        Ok(())
    }

    pub(super) fn end_step(&mut self) -> Flow {
        self.empty_pools()?;
        self.game.end_effects(|until| *until == Until::EndOfStep);
        if self.turn.step == Step::EndCombat {
            self.game.end_combat();
        }
        if self.turn.step == Step::SecondMain {
            for (effect, mut context) in std::mem::take(&mut self.game.turn.after_second_main) {
                self.run(&effect, &mut context)?;
            }
        }
        self.game.turn.step = loop {
            match self.game.turn.steps_left.pop() {
                Some(Step::Draw) if self.replaces_draw_step()? => {}
                Some(step) if self.is_skipped(step) || self.game.skips_once(step) => {
                    // A phase is skipped by its first step.
                    let left = &mut self.game.turn.steps_left;
                    if step == Step::BeginCombat {
                        left.truncate(left.iter().rposition(|step| *step == Step::EndCombat).unwrap_or(left.len()));
                    }
                }
                Some(step) => break step,
                None => self.begin_turn()?,
            }
        };
        self.game.stage = Stage::StepBegins;
        Ok(())
    }

    /// CR 724.1
    pub fn end_turn(&mut self) -> Flow {
        self.say(LogKind::Plain, |line| line.text("The turn ends"));
        self.game.pending.clear();
        self.happen(self.stack.clone().into_iter().map(|id| Proposal::moving(id, To::EXILE)))?;
        self.perform_state_based_actions()?;
        self.game.end_combat();
        self.game.turn.steps_left = vec![Step::Cleanup];
        self.game.stage = Stage::StepEnds;
        Ok(())
    }

    /// CR 724.2
    pub fn end_combat_phase(&mut self) -> Flow<EffectOutcome> {
        if !self.turn.step.is_combat() {
            return Ok(EffectOutcome::default());
        }
        self.say(LogKind::Plain, |line| line.text("The combat phase ends"));
        self.game.pending.clear();
        self.happen(self.stack.clone().into_iter().map(|id| Proposal::moving(id, To::EXILE)))?;
        self.perform_state_based_actions()?;
        self.game.end_combat();
        if std::mem::replace(&mut self.game.turn.step, Step::EndCombat) != Step::EndCombat {
            let left = &mut self.game.turn.steps_left;
            left.truncate(left.iter().rposition(|step| *step == Step::EndCombat).unwrap_or(left.len()));
        }
        self.game.stage = Stage::StepEnds;
        Ok(EffectOutcome::simply())
    }

    /// CR 714.3b
    fn advance_sagas(&mut self, by: PlayerId) -> Flow {
        let sagas = self.permanents_of(by).filter(|it| it.now.types.has_subtype("Saga") && !it.now.lost_all_abilities);
        let lore: Vec<_> = sagas
            .map(|saga| Proposal::Counters {
                on: saga.id.into(),
                kind: CounterKind::Lore,
                count: 1,
                by,
                by_effect: false,
            })
            .collect();
        self.happen(lore).map(drop)
    }

    /// CR 514.1
    fn discard_to_hand_size(&mut self, player: PlayerId) -> Flow {
        let hand = self.player(player).hand.clone();
        if let excess @ 1.. = hand.len().saturating_sub(self.maximum_hand_size(player)) {
            let asking = Asking::new(player, None, Purpose::Select(Verb::Discard, None));
            let discarded = self.pick_objects(asking, &hand, excess, excess)?;
            self.happen(discarded.into_iter().map(|card| Proposal::to_graveyard(card, Cause::Discard)))?;
        }
        Ok(())
    }

    /// CR 514
    fn clean_up(&mut self) -> Flow {
        self.active_players().try_for_each(|player| self.discard_to_hand_size(player))?;
        let keeps_damage =
            |it: &&Object| it.damage > 0 && self.cant(it.id, &rummage_model::Forbidden::LoseDamageInCleanup);
        let kept: Vec<_> = self.permanents().filter(keeps_damage).map(|it| it.id).collect();
        self.game.edit_permanents(
            |it| it.damage > 0 || it.regeneration_shields > 0,
            |it| (it.damage, it.regeneration_shields) = (if kept.contains(&it.id) { it.damage } else { 0 }, 0),
        );
        self.game.end_allowed_actions();
        // A delayed triggered ability is no continuous effect, and this step is still "this turn" (CR 603.7b).
        let delayed = std::mem::take(&mut self.game.delayed);
        self.game.end_effects(Until::is_within_turn);
        self.game.delayed = delayed;
        // CR 514.3a
        if self.settle_game()? {
            self.game.turn.steps_left.push(Step::Cleanup);
            self.game.open_priority();
        } else {
            self.game.stage = Stage::StepEnds;
        }
        Ok(())
    }
}
