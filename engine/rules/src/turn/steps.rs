//! Turns, steps and their turn-based actions (CR 500-514, 703).

use std::sync::Arc;

use rummage_model::{CounterKind, Rule, Step};

use crate::gate::{Cause, Proposal};
use crate::query::subject;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{CombatRole, Event, EventKind, Object, Stage, Turn, Until};
use crate::{Game, LogKind, ObjectId, Outcome, PlayerId, Purpose, Verb};

/// CR 402.2
const MAXIMUM_HAND_SIZE: usize = 7;

impl Game {
    /// CR 500.8: after the current phase.
    pub(crate) fn add_combat_phase(&mut self, then_main: bool) {
        let rest_of_phase = match self.turn.step.is_combat() && self.turn.step != Step::EndCombat {
            true => {
                self.turn.steps_left.iter().rev().position(|step| *step == Step::EndCombat).map_or(0, |place| place + 1)
            }
            false => 0,
        };
        let place = self.turn.steps_left.len() - rest_of_phase;
        let phases = Step::ALL.into_iter().filter(|step| step.is_combat() || (then_main && *step == Step::SecondMain));
        self.turn.steps_left.splice(place..place, phases.rev());
    }

    fn is_skipped(&self, step: Step) -> bool {
        let by_rule = match step {
            // CR 103.8a
            Step::Draw => self.turn.number == 1 && !self.first_draw,
            // CR 508.8
            Step::DeclareBlockers | Step::CombatDamage => !self.turn.attack_made,
            Step::FirstStrikeDamage => !self.turn.attack_made || !self.anyone_strikes_first(),
            _ => false,
        };
        by_rule
            || self.any_rule(&[], |rule, scope| {
                matches!(rule, Rule::SkipStep(who, skipped) if *skipped == step && self.includes(who, self.turn.active, scope))
            })
    }

    fn edit_permanents(&mut self, which: impl Fn(&Object) -> bool, change: impl Fn(&mut Object)) {
        for id in self.permanents().filter(|it| which(it)).map(|it| it.id).collect::<Vec<_>>() {
            self.edit(id, &change);
        }
    }

    /// CR 500.7, 800.4k
    fn next_to_play(&mut self) -> PlayerId {
        while let Some(player) = self.extra_turns.pop() {
            if self.is_playing(player) {
                return player;
            }
        }
        for seat in
            self.seats_from(self.turn.in_order).cycle().skip(usize::from(self.turn.number > 0)).take(self.players.len())
        {
            self.turn.in_order = seat;
            if self.is_playing(seat) {
                break;
            }
            // CR 800.4m
            self.end_effects(|until| {
                matches!(until, Until::TurnBegins(it) | Until::NextTurnEnds(it) | Until::DuringNextTurn(it) if *it == seat)
            });
        }
        self.turn.in_order
    }

    /// Starts and ends the effects that wait for this player's turn.
    fn reach_turn_of(&mut self, player: PlayerId) {
        let starts =
            |until: &Until| matches!(until, Until::NextTurnEnds(it) | Until::DuringNextTurn(it) if *it == player);
        for lasting in self.lasting.iter_mut().filter(|lasting| starts(&lasting.until)) {
            Arc::make_mut(lasting).until = Until::EndOfTurn;
            self.index = None;
        }
        self.delayed
            .iter_mut()
            .filter(|delayed| starts(&delayed.until))
            .for_each(|delayed| delayed.until = Until::EndOfTurn);
        self.end_effects(|until| *until == Until::TurnBegins(player));
    }
}

impl Referee<'_> {
    pub(super) fn begin_step(&mut self) -> Flow {
        let (step, player) = (self.turn.step, self.turn.active);
        self.game.depth = if step == Step::Cleanup { self.depth } else { 0 };
        self.announce([Event::new(EventKind::Began(step), player)])?;
        match step {
            // CR 502.4: nobody gets priority.
            Step::Untap => {
                self.game.stage = Stage::StepEnds;
                return self.untap(player);
            }
            Step::Cleanup => return self.clean_up(player),
            Step::Draw => drop(self.draw(player, 1)?),
            Step::FirstMain => self.advance_sagas(player)?,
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
        // CR 500.5
        let turn_goes_on = self.turn.step != Step::Cleanup;
        self.game
            .players
            .iter_mut()
            .for_each(|player| player.pool.retain(|mana| mana.terms.lasts_the_turn && turn_goes_on));
        if self.turn.step == Step::EndCombat {
            // CR 511.3
            self.game.edit_permanents(|it| it.combat != CombatRole::default(), |it| it.combat = CombatRole::default());
            self.game.turn.attack_made = false;
            self.game.end_effects(|until| *until == Until::EndOfCombat);
        }
        self.game.turn.step = loop {
            match self.game.turn.steps_left.pop() {
                Some(step) if self.is_skipped(step) => {}
                Some(step) => break step,
                None => self.begin_turn()?,
            }
        };
        self.game.stage = Stage::StepBegins;
        Ok(())
    }

    fn begin_turn(&mut self) -> Flow {
        if self.settings.max_turns.is_some_and(|most| self.turn.number >= most) {
            return self.end_game(Outcome::TurnLimit);
        }
        let active = self.game.next_to_play();
        let (number, in_order) = (self.turn.number + 1, self.turn.in_order);
        let steps_left = Step::ALL.into_iter().rev().collect();
        self.game.turn = Turn { number, active, in_order, steps_left, ..Turn::default() };
        self.game.reach_turn_of(active);
        // CR 302.6
        self.game
            .edit_permanents(|it| it.newly_controlled && it.controller() == active, |it| it.newly_controlled = false);
        self.game.drop_idle_effects();
        self.game.forget_departed();
        self.game.note_change();
        self.game.refresh();
        self.say(LogKind::Turn, |line| line.text(format!("Turn {number} · ")).player(active));
        Ok(())
    }

    /// CR 502.3
    fn untap(&mut self, player: PlayerId) -> Flow {
        let free = |it: &&Object| it.tapped && !it.skips_untap && !self.is_ruled(it, subject!(Rule::DoesntUntap));
        let mut untapping: Vec<ObjectId> = self.permanents_of(player).filter(free).map(|it| it.id).collect();
        let mut optional = untapping.clone();
        optional.retain(|id| self.is_ruled(self.object(*id), subject!(Rule::MayStayTapped)));
        let asking = Asking::new(player, None, Purpose::Select(Verb::StayTapped, None));
        let staying = self.pick_objects(asking, &optional, 0, usize::MAX)?;
        untapping.retain(|id| !staying.contains(id));
        self.game.edit_permanents(|it| it.skips_untap && it.controller() == player, |it| it.skips_untap = false);
        self.happen(untapping.into_iter().map(Proposal::Untap)).map(drop)
    }

    /// CR 714.3b
    fn advance_sagas(&mut self, by: PlayerId) -> Flow {
        let sagas = self.permanents_of(by).filter(|it| it.now.types.has_subtype("Saga") && !it.now.silenced);
        let lore: Vec<_> = sagas.map(|saga| Proposal::CountersByRule(saga.id, CounterKind::Lore, 1)).collect();
        self.happen(lore).map(drop)
    }

    /// CR 514
    fn clean_up(&mut self, player: PlayerId) -> Flow {
        let hand = self.player(player).hand.clone();
        if hand.len() > MAXIMUM_HAND_SIZE && !self.is_bound(player, subject!(Rule::NoMaximumHandSize)) {
            let excess = hand.len() - MAXIMUM_HAND_SIZE;
            let asking = Asking::new(player, None, Purpose::Select(Verb::Discard, None));
            let discarded = self.pick_objects(asking, &hand, excess, excess)?;
            self.happen(discarded.into_iter().map(|card| Proposal::to_graveyard(card, Cause::Discard)))?;
        }
        self.game.edit_permanents(
            |it| it.damage > 0 || it.regeneration_shields > 0,
            |it| (it.damage, it.regeneration_shields) = (0, 0),
        );
        self.game.end_effects(|until| matches!(until, Until::EndOfTurn | Until::EndOfCombat));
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
