//! Whose turn is next, and beginning it (CR 500.7, 614.10, 800.4k-m).

use std::sync::Arc;

use rummage_model::Step;

use crate::gate::Proposal;
use crate::layers::Reads;
use crate::referee::{Flow, Referee};
use crate::state::{EventKind, Turn, Until};
use crate::{Game, LogKind, Outcome, PlayerId};

impl Game {
    /// Starts and ends the effects that wait for this player's turn, or for this extra turn.
    fn reach_turn_of(&mut self, player: PlayerId) {
        let taken = self.extra_turns.len();
        let starts = |until: &Until| match until {
            Until::NextTurnEnds(it) | Until::DuringNextTurn(it) => *it == player,
            Until::DuringExtraTurn(place) => *place == taken,
            _ => false,
        };
        for continuous_effect in
            self.continuous_effects.iter_mut().filter(|continuous_effect| starts(&continuous_effect.until))
        {
            Arc::make_mut(continuous_effect).until = Until::EndOfTurn;
            self.index = None;
        }
        self.delayed
            .iter_mut()
            .filter(|delayed| starts(&delayed.until))
            .for_each(|delayed| delayed.until = Until::EndOfTurn);
        self.delayed.iter_mut().filter(|it| it.until == Until::FromNextTurn).for_each(|it| it.until = Until::Forever);
        self.end_effects(|until| *until == Until::TurnBegins(player));
    }

    /// The turn of a player who has left would have begun (CR 800.4m, 702.26n).
    fn pass_empty_seat(&mut self, seat: PlayerId) {
        self.end_effects(|until| matches!(until, Until::TurnBegins(it) | Until::NextTurnEnds(it) | Until::DuringNextTurn(it) | Until::NextStepEnds(it, _) if *it == seat));
        let next = self.player_after(seat);
        for id in self.phased_out.clone() {
            self.edit(id, |it| {
                it.phases_in_for = it.phases_in_for.map(|player| if player == seat { next } else { player })
            });
        }
    }
}

impl Referee<'_> {
    fn next_to_play(&mut self) -> Flow<PlayerId> {
        let mut is_first = self.turn.number < self.first_turn;
        loop {
            // CR 614.10a: what was to happen in a turn that was skipped doesn't.
            let left = self.extra_turns.len();
            self.game.end_effects(|until| matches!(until, Until::DuringExtraTurn(place) if *place >= left));
            let player = match self.game.extra_turns.pop() {
                Some(player)
                    if !self.is_playing(player) || self.happen([Proposal::BeginExtraTurn(player)])?.is_empty() =>
                {
                    continue;
                }
                Some(player) => {
                    self.game.turn.is_extra = true;
                    player
                }
                None => {
                    self.game.turn.is_extra = false;
                    let last = self.turn.in_order;
                    if !std::mem::take(&mut is_first) {
                        self.game.turn.in_order =
                            self.seats_from(last).find(|seat| !self.act_as_one(last, *seat)).unwrap_or(last);
                    }
                    self.turn.in_order
                }
            };
            // CR 805.8
            let skipping = self.heads(player).iter().find(|head| self.player(*head).skipped_turns > 0);
            if !self.is_playing(player) {
                self.game.pass_empty_seat(player);
            } else if let Some(player) = skipping {
                self.game.player_mut(player).skipped_turns -= 1;
                self.say(LogKind::Plain, |line| line.player(player).text(" skips a turn"));
            } else {
                return Ok(self.primary_player(player));
            }
        }
    }

    pub(super) fn begin_turn(&mut self) -> Flow {
        if self.settings.max_turns.is_some_and(|most| self.turn.number >= most) {
            return self.end_game(Outcome::TurnLimit);
        }
        self.game.delayed.retain(|delayed| !delayed.until.is_within_turn());
        let active = self.next_to_play()?;
        for player in self.seats() {
            let spells =
                self.turn.history.iter().filter(|it| matches!(it.kind, EventKind::Cast { .. }) && it.player == player);
            self.game.player_mut(player).spells_last_turn = spells.count() as u32;
            self.game.player_mut(player).lands_played = 0;
        }

        let (number, in_order) = (self.turn.number + 1, self.turn.in_order);
        let previous = (number > self.first_turn).then_some(self.turn.active);
        let steps_left = Step::ALL.into_iter().rev().collect();
        let earlier = self.game.turns_so_far();
        let is_extra = self.turn.is_extra;
        self.game.turn = Turn { number, is_extra, active, in_order, previous, steps_left, earlier, ..Turn::default() };
        self.game.turn.start = self.turn_start().into();
        self.game.chain = Default::default();
        self.game.value_kind_ranges();
        self.game.make_planar_controller(active);
        for player in self.active_players() {
            self.game.player_mut(player).turns += 1;
            self.game.reach_turn_of(player);
            // CR 302.6
            self.game.edit_permanents(
                |it| it.newly_controlled && it.controller() == player,
                |it| it.newly_controlled = false,
            );
        }
        for player in self.active_players() {
            let turns = std::mem::take(&mut self.game.player_mut(player).turns_after_next);
            self.game.extra_turns.extend((0..turns).map(|_| player));
        }
        self.game.drop_idle_effects();
        self.game.forget_departed();
        self.game.invalidate(Reads::MARKS | Reads::REST);
        self.game.refresh();
        let others = self.active_players().filter(|player| *player != active);
        self.say(LogKind::Turn, |line| {
            others.fold(line.with_life_totals().text(format!("Turn {number} · ")).player(active), |line, other| {
                line.text(" and ").player(other)
            })
        });
        Ok(())
    }
}
