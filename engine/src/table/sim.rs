//! What `rummage sim` needs of a table: a save after so many decisions, and a saved game played out.

use std::time::{Duration, Instant};

use rummage_bot::{Level, Playout, Watch};
use rummage_rules::Game;

use super::Table;
use crate::HouseRules;

impl Table {
    /// The game that [`Playout::play`] plays with these arguments.
    pub fn of_bots(game: Game, rules: HouseRules, levels: &[Level], seed: u64, now: Instant) -> Table {
        Table::seat(game, rules, levels.iter().copied().map(Some).collect(), seed, now)
    }

    /// Plays until so many decisions have been made, in mid-resolution too, or until it can't go on.
    pub fn play_until(&mut self, decisions: u64) {
        self.seating.stop_at = Some(decisions);
        while self.seating.open.is_none() && self.fault_state.is_none() && self.game().outcome().is_none() {
            self.step();
        }
        self.seating.stop_at = None;
        self.seating.open.take_if(|open| self.seating.seat_states[open.prompt.player.index()].is_bots());
    }

    /// Whether the rules have failed at any time.
    pub fn has_failed(&self) -> bool {
        self.fault_state.is_some()
    }

    /// The first fault in a bot. It cost one default answer.
    pub fn bot_fault(&self) -> Option<&str> {
        self.seating.bot_fault.as_deref()
    }

    /// The seed of the bots, which for [`Table::of_bots`] is the game's.
    pub fn bots_seed(&self) -> u64 {
        self.seating.bot_seed
    }

    /// Bots take every seat and play to the end. A fault ends the game too.
    pub fn play_out(mut self, watch: Watch) -> Playout {
        self.seating.seat_states.iter_mut().for_each(|seat_state| seat_state.seat_options.stand_in = true);
        if self.fault_state.is_none() && self.game().outcome().is_none() {
            self.step();
        }
        let log = self.seating.log.iter().filter(|_| watch.log).map(|entry| entry.read_by(None).clone()).collect();
        let (game, decisions, time) = (self.game().clone(), self.decisions(), Duration::ZERO);
        let fault = self.fault_state.map(|fault_state| fault_state.fault.cause);
        let so_far = Playout { game, fault, bot_fault: self.seating.bot_fault, decisions, time, slowest: time, log };
        if so_far.fault.is_some() {
            so_far
        } else {
            so_far.play_on(self.seating.progress.bots, self.seating.bot_seed, watch)
        }
    }
}
