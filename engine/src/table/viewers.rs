//! What each seat and spectator is sent. A snapshot is made only when it is polled for, so none pile up.

use std::collections::VecDeque;
use std::time::Duration;

use rummage_bot::catch_panic;
use rummage_rules::{LogLine, PlayerId, Seen, View};
use serde::{Deserialize, Serialize};

use super::Table;
use crate::{Question, Snapshot, Status, Update};

/// Past this many untaken messages a viewer loses the oldest.
const MAX_MESSAGES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Viewer {
    Seat(PlayerId),
    /// From [`Table::add_spectator`].
    Spectator(u64),
}

/// How far behind a viewer is.
#[derive(Clone)]
pub(super) struct ViewerState {
    pub stale: bool,
    lines: usize,
    messages: VecDeque<Update>,
}

impl Default for ViewerState {
    fn default() -> ViewerState {
        ViewerState { stale: true, lines: 0, messages: VecDeque::new() }
    }
}

impl ViewerState {
    pub fn tell(&mut self, message: Update) {
        if self.messages.len() == MAX_MESSAGES {
            self.messages.pop_front();
        }
        self.messages.push_back(message);
        self.stale = true;
    }
}

#[derive(Default)]
pub(super) struct Spectator {
    viewer_state: ViewerState,
    pub pace: Duration,
}

impl Table {
    pub(super) fn view(&self, seen: Seen) -> View {
        let mut view = seen.view();
        for (player, seat_state) in view.players.iter_mut().zip(&self.seating.seat_states) {
            (player.name, player.deck) = (self.seat_name(player.id), seat_state.deck.clone());
        }
        view
    }

    pub(super) fn log_for(&self, seat: Option<PlayerId>, start: usize) -> Vec<LogLine> {
        self.seating.log.iter().skip(start).map(|entry| entry.read_by(seat).clone()).collect()
    }
    pub fn add_spectator(&mut self) -> Viewer {
        self.spectators_added += 1;
        self.spectators.insert(self.spectators_added, Spectator::default());
        Viewer::Spectator(self.spectators_added)
    }

    pub fn remove_spectator(&mut self, viewer: Viewer) {
        self.spectators.retain(|number, _| Viewer::Spectator(*number) != viewer);
    }

    /// The viewer's next snapshot will hold the whole log, and the same open question.
    pub fn resend(&mut self, viewer: Viewer) {
        if let Some(viewer_state) = self.viewer_state(viewer) {
            (viewer_state.stale, viewer_state.lines) = (true, 0);
        }
    }

    /// A viewer who is not polled for a while gets one snapshot that covers it all.
    pub fn poll(&mut self, viewer: Viewer) -> Option<Update> {
        let lines = self.seating.log.len();
        let viewer_state = self.viewer_state(viewer)?;
        if !viewer_state.messages.is_empty() || !std::mem::take(&mut viewer_state.stale) {
            return viewer_state.messages.pop_front();
        }
        let log_start = std::mem::replace(&mut viewer_state.lines, lines);
        let seat = if let Viewer::Seat(seat) = viewer { Some(seat) } else { None };
        Some(catch_panic(|| Box::new(self.snapshot(seat, log_start))).map_or_else(Update::Broke, Update::Snapshot))
    }

    fn snapshot(&self, seat: Option<PlayerId>, log_start: usize) -> Snapshot {
        let is_asked = |player: PlayerId| Some(player) == seat && self.seating.waits_for_a_person();
        let prompt = self.seating.question().filter(|prompt| is_asked(prompt.player));
        let seen = self.game().seen_by(seat, prompt);
        let (mut view, status) = (self.view(seen), self.status(seat));
        for owner in status.open_hands.iter().filter(|_| seat.is_none()) {
            let mut theirs = self.game().seen_by(Some(*owner), None).view();
            view.players[owner.index()].hand = theirs.players.swap_remove(owner.index()).hand;
        }
        let question = prompt.map(|prompt| Question {
            number: self.seating.seat_states[prompt.player.index()].question,
            prompt: prompt.clone(),
            wording: seen.wording(prompt),
            advice: self.seating.advice(self.game(), prompt),
        });
        Snapshot { view, log_start, log: self.log_for(seat, log_start), question, status }
    }

    fn status(&self, seat: Option<PlayerId>) -> Status {
        let waiting_for = self.seating.asked().filter(|asked| Some(*asked) != seat || self.seating.pass_wait.is_none());
        Status {
            waiting_for,
            time_left: waiting_for.and(self.time_left()),
            waiting: self.waiting(),
            paused: self.paused,
            away: self.awaited().collect(),
            stand_ins: self.seating.seats(|seat_state| seat_state.seat_options.stand_in).collect(),
            open_hands: self.seating.seats(|seat_state| seat_state.seat_options.shows_hand).collect(),
            passing: seat.is_some_and(|seat| self.seating.seat_states[seat.index()].seat_options.passing),
            warning: seat.and_then(|seat| self.seating.warning(seat)),
            can_undo: seat.is_some_and(|seat| self.history.can_undo(seat)),
            moments: seat.map(|_| self.history.moments()).unwrap_or_default(),
            vote: self.votes.open().cloned(),
            fault: self.fault.clone(),
            showing_loop: seat.is_some_and(|seat| self.seating.is_showing_loop(seat)),
            shortcut: self.seating.shortcut().cloned(),
            politics_view: self.politics_view(seat),
        }
    }

    pub(super) fn viewer_state(&mut self, viewer: Viewer) -> Option<&mut ViewerState> {
        match viewer {
            Viewer::Seat(seat) => {
                self.seating.seat_states.get_mut(seat.index()).map(|seat_state| &mut seat_state.viewer_state)
            }
            Viewer::Spectator(number) => self.spectators.get_mut(&number).map(|spectator| &mut spectator.viewer_state),
        }
    }

    fn viewer_states(&mut self) -> impl Iterator<Item = &mut ViewerState> {
        let seats = self.seating.seat_states.iter_mut().map(|seat_state| &mut seat_state.viewer_state);
        seats.chain(self.spectators.values_mut().map(|spectator| &mut spectator.viewer_state))
    }

    /// Everyone is due a snapshot.
    pub(super) fn show(&mut self) {
        self.viewer_states().for_each(|viewer_state| viewer_state.stale = true);
    }

    pub(crate) fn tell(&mut self, viewer: Viewer, message: Update) {
        if let Some(viewer_state) = self.viewer_state(viewer) {
            viewer_state.tell(message);
        }
    }

    pub(super) fn tell_all(&mut self, message: &Update) {
        self.viewer_states().for_each(|viewer_state| viewer_state.tell(message.clone()));
    }

    pub(super) fn cut_log(&mut self, lines: usize) {
        self.seating.log.truncate(lines);
        self.cut_frames(lines);
        self.viewer_states().for_each(|viewer_state| viewer_state.lines = viewer_state.lines.min(lines));
        self.show();
    }
}
