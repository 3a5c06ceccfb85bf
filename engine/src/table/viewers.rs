//! What each seat and spectator is sent. A snapshot is made only when it is polled for, so none pile up.

use std::collections::VecDeque;
use std::time::Duration;

use rummage_bot::catch_panic;
use rummage_model::Zone;
use rummage_rules::{Game, LogLine, PlayerId};
use serde::{Deserialize, Serialize};

use super::Table;
use crate::{Question, Snapshot, Status, Update};

/// Past this many untaken messages a viewer loses the oldest.
const MAX_MESSAGES: usize = 16;
/// With no more permanents and entries of the stack than this, a replay has a frame for every change.
const NARROW_BOARD: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Viewer {
    Seat(PlayerId),
    /// From [`Table::add_spectator`].
    Spectator(u64),
}

/// How far behind a viewer is.
#[derive(Clone)]
pub(super) struct Screen {
    pub stale: bool,
    lines: usize,
    messages: VecDeque<Update>,
}

impl Default for Screen {
    fn default() -> Screen {
        Screen { stale: true, lines: 0, messages: VecDeque::new() }
    }
}

impl Screen {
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
    screen: Screen,
    pub pace: Duration,
}

/// The frames that the replay lacks. Each has a spectator's snapshot, then each seat's.
#[derive(Default)]
pub(super) struct Tape {
    frames: Vec<Vec<Snapshot>>,
    lines: usize,
    /// The last frame shows the game as it ended.
    is_over: bool,
}

/// A frame costs as much as the board is wide, so while a tall stack resolves each frame holds more of the log.
fn lines_per_frame(game: &Game) -> usize {
    let seen = game.seen_by(None, None);
    let [stack, battlefield] = [Zone::Stack, Zone::Battlefield].map(|zone| seen.count(zone, seen.active()));
    if stack == 0 { 0 } else { (stack + battlefield).saturating_sub(NARROW_BOARD) / 4 }
}

impl Table {
    /// Frames are made only once this has been called.
    pub(crate) fn take_frames(&mut self) -> Vec<Vec<Snapshot>> {
        self.tape.get_or_insert_default();
        self.film();
        self.tape.as_mut().map(|tape| std::mem::take(&mut tape.frames)).unwrap_or_default()
    }

    /// Makes a frame if the log has something new.
    pub(super) fn film(&mut self) {
        let (game, lines) = (self.game(), self.seating.log.len());
        let is_over = game.outcome().is_some();
        // A repeated loop is one frame.
        if self.seating.shortcut().is_some() {
            return;
        }
        let Some(tape) = self.tape.as_ref().filter(|tape| (tape.lines, tape.is_over) != (lines, is_over)) else {
            return;
        };
        if !is_over && self.seating.open.is_none() && lines.abs_diff(tape.lines) < lines_per_frame(game) {
            return;
        }
        let snapshot = |seat| {
            let (view, log) = (game.seen_by(seat, None).view(), self.log_for(seat, tape.lines));
            Snapshot { view, log_start: tape.lines, log, ..Snapshot::default() }
        };
        let frame = catch_panic(|| std::iter::once(None).chain(game.seat_ids().map(Some)).map(snapshot).collect());
        if let (Some(tape), Ok(frame)) = (&mut self.tape, frame) {
            tape.frames.push(frame);
            (tape.lines, tape.is_over) = (lines, is_over);
        }
    }

    fn log_for(&self, seat: Option<PlayerId>, start: usize) -> Vec<LogLine> {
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
        if let Some(screen) = self.screen(viewer) {
            (screen.stale, screen.lines) = (true, 0);
        }
    }

    /// A viewer who is not polled for a while gets one snapshot that covers it all.
    pub fn poll(&mut self, viewer: Viewer) -> Option<Update> {
        let lines = self.seating.log.len();
        let screen = self.screen(viewer)?;
        if !screen.messages.is_empty() || !std::mem::take(&mut screen.stale) {
            return screen.messages.pop_front();
        }
        let log_start = std::mem::replace(&mut screen.lines, lines);
        let seat = if let Viewer::Seat(seat) = viewer { Some(seat) } else { None };
        Some(catch_panic(|| Box::new(self.snapshot(seat, log_start))).map_or_else(Update::Broke, Update::Snapshot))
    }

    fn snapshot(&self, seat: Option<PlayerId>, log_start: usize) -> Snapshot {
        let prompt = self.seating.open.as_ref().map(|open| &open.prompt).filter(|prompt| Some(prompt.player) == seat);
        let seen = self.game().seen_by(seat, prompt);
        let (mut view, status) = (seen.view(), self.status(seat));
        for owner in status.open_hands.iter().filter(|_| seat.is_none()) {
            let mut theirs = self.game().seen_by(Some(*owner), None).view();
            view.players[owner.index()].hand = theirs.players.swap_remove(owner.index()).hand;
        }
        let question = prompt.map(|prompt| Question {
            number: self.seating.chairs[prompt.player.index()].question,
            prompt: prompt.clone(),
            wording: seen.wording(prompt),
            advice: self.seating.advice(self.game(), prompt),
        });
        Snapshot { view, log_start, log: self.log_for(seat, log_start), question, status }
    }

    fn status(&self, seat: Option<PlayerId>) -> Status {
        Status {
            waiting_for: self.seating.asked(),
            time_left: self.time_left(),
            paused: self.paused,
            away: self.awaited().collect(),
            stand_ins: self.seating.seats(|chair| chair.wishes.stand_in).collect(),
            open_hands: self.seating.seats(|chair| chair.wishes.shows_hand).collect(),
            passing: seat.is_some_and(|seat| self.seating.chairs[seat.index()].wishes.passing),
            warning: seat.and_then(|seat| self.seating.warning(seat)),
            can_undo: seat.is_some_and(|seat| self.history.can_undo(seat)),
            moments: seat.map(|_| self.history.moments()).unwrap_or_default(),
            vote: self.history.vote().cloned(),
            fault: self.fault.clone(),
            showing_loop: seat.is_some_and(|seat| self.seating.is_showing_loop(seat)),
            shortcut: self.seating.shortcut().cloned(),
            affairs: self.affairs(seat),
        }
    }

    pub(super) fn screen(&mut self, viewer: Viewer) -> Option<&mut Screen> {
        match viewer {
            Viewer::Seat(seat) => self.seating.chairs.get_mut(seat.index()).map(|chair| &mut chair.screen),
            Viewer::Spectator(number) => self.spectators.get_mut(&number).map(|spectator| &mut spectator.screen),
        }
    }

    fn screens(&mut self) -> impl Iterator<Item = &mut Screen> {
        let seats = self.seating.chairs.iter_mut().map(|chair| &mut chair.screen);
        seats.chain(self.spectators.values_mut().map(|spectator| &mut spectator.screen))
    }

    /// Everyone is due a snapshot.
    pub(super) fn show(&mut self) {
        self.screens().for_each(|screen| screen.stale = true);
    }

    pub(crate) fn tell(&mut self, viewer: Viewer, message: Update) {
        if let Some(screen) = self.screen(viewer) {
            screen.tell(message);
        }
    }

    pub(super) fn tell_all(&mut self, message: &Update) {
        self.screens().for_each(|screen| screen.tell(message.clone()));
    }

    pub(super) fn cut_log(&mut self, lines: usize) {
        self.seating.log.truncate(lines);
        self.tape.iter_mut().for_each(|tape| tape.lines = tape.lines.min(lines));
        self.screens().for_each(|screen| screen.lines = screen.lines.min(lines));
        self.show();
    }
}
