//! All that runs on time: the pace, the players' clocks, and the wait for one who has dropped.

use std::time::{Duration, Instant};

use rummage_rules::PlayerId;

use super::seating::Author;
use super::{Table, Viewer};
use crate::{HouseRules, WhenDropped};

/// The longest that a play stays up.
pub const MAX_PACE: Duration = Duration::from_secs(5);

impl Table {
    /// When to call [`Table::advance`] if nothing else happens. A time already given means at once.
    pub fn next_wakeup(&self) -> Option<Instant> {
        let wait = if self.is_held() || self.game().outcome().is_some() {
            self.votes.open().map(|vote| vote.time_left).into_iter().chain(self.proposal_time()).min()
        } else {
            let answer = match self.seating.waits_for_a_person() {
                true => self.seating.pass_wait.or(self.time_left()),
                false => Some(self.display_time_left),
            };
            self.awaited().map(|(_, left)| left).chain(answer).min()
        };
        self.now.checked_add(wait?)
    }

    /// Takes the clocks of these rules, and what they say of a dropped player. The time taken so far is forgiven.
    pub fn set_clocks(&mut self, rules: &HouseRules, now: Instant) {
        self.tick(now);
        (self.rules, self.seating.journal.unsaved) = (self.rules.with_clocks_of(rules), None);
        for seat_state in &mut self.seating.seat_states {
            (seat_state.on_question, seat_state.on_turn) = (Duration::ZERO, Duration::ZERO);
            seat_state.away = seat_state.away.map(|_| Duration::ZERO);
        }
        self.show();
    }

    /// Starts the countdown for a player who has lost their connection. Their own clocks stop meanwhile.
    pub fn dropped(&mut self, seat: PlayerId, now: Instant) {
        self.tick(now);
        if let Some(seat_state) =
            self.seating.seat_states.get_mut(seat.index()).filter(|it| it.person && it.away.is_none())
        {
            seat_state.away = Some(Duration::ZERO);
            self.show();
        }
        self.review_quorum();
    }

    /// Ends the countdown, takes the seat back from a bot, and resends everything.
    pub fn returned(&mut self, seat: PlayerId, now: Instant) {
        self.tick(now);
        if self.seating.seat_states.get_mut(seat.index()).and_then(|seat_state| seat_state.away.take()).is_some() {
            self.hand_to_bot(seat, false, now);
            self.review_quorum();
            self.show();
        }
        self.resend(Viewer::Seat(seat));
    }

    /// Charges the time since the last call.
    pub(super) fn tick(&mut self, now: Instant) {
        let passed = now.saturating_duration_since(self.now);
        self.now = self.now.max(now);
        self.votes.tick(passed);
        self.waited = self.waited.map(|waited| waited.saturating_add(passed));
        self.tick_loop(passed);
        if self.is_held() {
            return;
        }
        self.display_time_left = self.display_time_left.saturating_sub(passed);
        self.seating.pass_wait = self.seating.pass_wait.map(|left| left.saturating_sub(passed));
        let asked = self.seating.question().map(|prompt| prompt.player.index());
        for (seat, seat_state) in self.seating.seat_states.iter_mut().enumerate() {
            if let Some(away) = &mut seat_state.away {
                *away = away.saturating_add(passed);
            } else if asked == Some(seat) {
                seat_state.on_question = seat_state.on_question.saturating_add(passed);
                seat_state.on_turn = seat_state.on_turn.saturating_add(passed);
            }
        }
    }

    /// Acts on each time that has run out.
    pub(super) fn handle_timeouts(&mut self) {
        if self.proposal_time() == Some(Duration::ZERO) {
            self.accept_for_the_silent();
        }
        self.close_vote_if_late();
        if self.is_held() || self.game().outcome().is_some() {
            return;
        }
        for (seat, _) in self.awaited().filter(|(_, left)| left.is_zero()).collect::<Vec<_>>() {
            match self.rules.when_dropped {
                WhenDropped::BotPlays => self.hand_to_bot(seat, true, self.now),
                WhenDropped::Concedes => {
                    // The countdown ends now, though they stay seated until state-based actions are next checked.
                    self.seating.seat_states[seat.index()].away = None;
                    _ = self.concede(seat);
                }
            }
        }
        if self.seating.pass_wait == Some(Duration::ZERO) {
            self.step();
        } else if let Some(prompt) = self.seating.question().filter(|_| self.time_left() == Some(Duration::ZERO)) {
            let (seat, answer) = (prompt.player, prompt.default_answer());
            self.announce(seat, " is out of time");
            self.give(answer, Author::Table);
        }
    }

    /// For the open question.
    pub(super) fn time_left(&self) -> Option<Duration> {
        let seat_state = Some(&self.seating.seat_states[self.seating.asked()?.index()])
            .filter(|seat_state| seat_state.away.is_none() && !seat_state.is_bots())?;
        let clocks = [(self.rules.decision_clock, seat_state.on_question), (self.rules.turn_clock, seat_state.on_turn)];
        clocks.into_iter().filter_map(|(allowed, taken)| Some(allowed?.saturating_sub(taken))).min()
    }

    /// Those whose countdown runs, with what is left of it.
    pub(super) fn awaited(&self) -> impl Iterator<Item = (PlayerId, Duration)> {
        let seats = self.seating.seats(|seat_state| !seat_state.is_bots() && !seat_state.seat_options.conceding);
        let away = seats.filter_map(|seat| Some((seat, self.seating.seat_states[seat.index()].away?)));
        away.filter(|(seat, _)| self.is_in_game(*seat))
            .map(|(seat, gone)| (seat, self.rules.grace.saturating_sub(gone)))
    }

    /// Spectators set it only where no person has a seat.
    pub(super) fn pace(&self) -> Duration {
        let people = self.seating.seat_states.iter().filter(|seat_state| seat_state.person);
        let players = people.map(|seat_state| seat_state.seat_options.preferences.pace).min();
        players.or_else(|| self.spectators.values().map(|it| it.pace).min()).unwrap_or_default().min(MAX_PACE)
    }
}
