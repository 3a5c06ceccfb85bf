//! Undo and rewind. A mark holds the generators and the bots as they were, so going back rerolls nothing.

use std::time::Duration;

use rummage_model::Step;
use rummage_rules::{Answer, PlayerId, Record};

use super::Table;
use super::requests::{Handled, require};
use super::seating::Progress;
use super::votes::Proposal;
use crate::{Moment, Update};

const ACTIONS_KEPT: usize = 100;
const TURNS_KEPT: u32 = 200;
/// The latest turns, whose every step is kept.
const TURNS_KEPT_BY_STEP: u32 = 2;

#[derive(Default)]
pub(super) struct History {
    /// Oldest first.
    marks: Vec<Mark>,
    /// The places of the log's lines that tell of votes and undos, in order. They stay when the game goes back.
    pub lasting_lines: Vec<usize>,
}

#[derive(Clone)]
struct Mark {
    before: Before,
    record: Record,
    progress: Progress,
    lines: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Before {
    Step(Moment),
    Action(PlayerId),
}

impl History {
    pub fn can_undo(&self, seat: PlayerId) -> bool {
        self.find(Before::Action(seat)).is_some()
    }

    pub fn moments(&self) -> Vec<Moment> {
        self.marks.iter().filter_map(|mark| if let Before::Step(at) = mark.before { Some(at) } else { None }).collect()
    }

    /// Drops the marks made after this many decisions.
    pub fn forget_after(&mut self, decisions: u64) {
        self.marks.retain(|mark| mark.progress.decisions <= decisions);
    }

    fn find(&self, before: Before) -> Option<usize> {
        self.marks.iter().rposition(|mark| mark.before == before)
    }

    fn thin_out(&mut self, turn: u32) {
        let mut actions = self.marks.iter().filter(|mark| matches!(mark.before, Before::Action(_))).count();
        self.marks.retain(|mark| match mark.before {
            Before::Step(at) if at.step == Step::Untap => turn.saturating_sub(at.turn) < TURNS_KEPT,
            Before::Step(at) => turn.saturating_sub(at.turn) < TURNS_KEPT_BY_STEP,
            Before::Action(_) => {
                actions -= 1;
                actions < ACTIONS_KEPT
            }
        });
    }
}

impl Table {
    fn mark(&mut self, before: Before) {
        let (record, progress) = (self.record.clone(), self.seating.progress.clone());
        self.history.marks.push(Mark { before, record, progress, lines: self.seating.log.len() });
        self.history.thin_out(self.game().turns());
    }

    /// At a checkpoint. A step that a turn has twice is marked the first time.
    pub(super) fn mark_step(&mut self) {
        let seen = self.game().seen_by(None, None);
        let before = Before::Step(Moment { turn: seen.turn(), active: seen.active(), step: seen.step() });
        if seen.turn() > 0
            && self.seating.seat_states.iter().any(|seat_state| seat_state.person)
            && self.history.find(before).is_none()
        {
            self.mark(before);
        }
    }

    /// Before a person's answer to the open question. The choices that a spell or ability needs belong to its action.
    pub(super) fn mark_action(&mut self, seat: PlayerId, answer: &Answer) {
        let began = self.decisions().saturating_sub(self.record.answers().count() as u64);
        let is_this_action = |mark: &mut Mark| mark.before == Before::Action(seat) && mark.progress.decisions >= began;
        let is_part = self.seating.open.as_ref().is_some_and(|open| open.prompt.cancellable);
        if *answer == Answer::Cancel {
            self.history.marks.pop_if(is_this_action);
        } else if !(is_part && self.history.marks.last_mut().is_some_and(is_this_action)) {
            self.mark(Before::Action(seat));
        }
    }

    pub(super) fn propose_going_back(&mut self, by: PlayerId, to: Option<Moment>) -> Handled {
        let is_over = self.game().outcome().is_some();
        require(is_over || self.has_a_say(by), "Only those still in the game can take it back.")?;
        require(self.waited.is_none(), "The game is waiting for its players.")?;
        let missing = if to.is_some() { "The game can't go back to there." } else { "There is nothing to undo." };
        let place = self.history.find(to.map_or(Before::Action(by), Before::Step)).ok_or(missing)?;
        let present = self.seating.seats(|seat_state| !seat_state.is_bots());
        let then = self.history.marks[place].record.checkpoint().seen_by(None, None);
        let mut voters: Vec<_> = present.filter(|seat| *seat != by && then.players().any(|it| it == *seat)).collect();
        if !is_over && self.is_harmless(by, &self.history.marks[place]) {
            voters.clear();
        } else if self.seating.in_pod && voters.is_empty() {
            let is_alone = self.people().iter().all(|seat| *seat == by || then.players().all(|it| it != *seat));
            require(is_alone, "Going back that far needs the table's consent, and nobody else is here.")?;
        }
        let mut what = match to {
            Some(Moment { turn, step: Step::Untap, .. }) => format!("to rewind to turn {turn}, the start"),
            Some(Moment { turn, step, .. }) => format!("to rewind to turn {turn}, {}", step.name()),
            None => format!("to take back an action{}", self.undone(place)),
        };
        if is_over && self.seating.in_pod {
            what += ", although the game is over and its shuffle has been shown";
        }
        self.propose(by, Proposal::GoBack(place), what, voters)
    }

    /// A player has left the finished game, and can now read all its secrets, so it can't be taken back any more.
    pub fn make_end_final(&mut self) {
        if self.game().outcome().is_some() && !self.history.marks.is_empty() {
            if self.votes.open().is_some() {
                self.tell_all(&Update::Notice("A player has left the finished game, so its end stands.".to_owned()));
            }
            self.end_vote();
            self.history.marks.clear();
            self.show();
        }
    }

    /// What going back to a mark takes out of the log, as everyone has read it.
    fn undone(&self, place: usize) -> String {
        let since = self.seating.log.iter().enumerate().skip(self.history.marks[place].lines);
        let mut lines = since.filter(|(at, _)| self.history.lasting_lines.binary_search(at).is_err());
        let Some((_, first)) = lines.next() else { return String::new() };
        let first = first.read_by(None).to_text(|player| self.seat_name(player));
        let first = first.trim_end_matches('.');
        match lines.count() {
            0 => format!(" (“{first}”)"),
            1 => format!(" (“{first}” and the next line)"),
            more => format!(" (“{first}” and the next {more} lines)"),
        }
    }

    /// Nothing was revealed since the mark, and nobody else has acted.
    fn is_harmless(&self, by: PlayerId, mark: &Mark) -> bool {
        let (now, then) = (&self.seating.progress, mark.progress.decisions);
        now.last_acts.iter().enumerate().all(|(seat, last)| seat == by.index() || *last <= then)
            && now.last_look <= then
            && !self.game().has_revealed_since(mark.record.checkpoint(), by)
    }

    pub(super) fn go_back(&mut self, by: PlayerId, place: usize) {
        let undone = self.undone(place);
        let Mark { before, record, mut progress, lines } = self.history.marks[place].clone();
        self.history.marks.truncate(place + usize::from(matches!(before, Before::Step(_))));
        progress.politics.counts = std::mem::take(&mut self.seating.progress.politics.counts);
        self.seating.progress = progress;
        self.fault = None;
        self.return_to(record, lines);
        self.seating.seat_states[by.index()].must_ask = true;
        match before {
            Before::Action(_) => {
                self.announce_for_good(by, &format!(" takes back an action{undone}"));
                self.step();
            }
            Before::Step(at) => self.announce_for_good(by, &format!(" rewinds the game to turn {}", at.turn)),
        }
    }

    /// Every question is closed, and nobody passes on blindly.
    pub(super) fn return_to(&mut self, record: Record, lines: usize) {
        self.record = record;
        self.seating.repeats = Default::default();
        (self.seating.looping, self.seating.pass_wait) = (None, None);
        self.seating.journal.unsaved = None;
        (self.seating.open, self.seating.played, self.display_time_left) = (None, false, Duration::ZERO);
        for seat_state in &mut self.seating.seat_states {
            seat_state.close_question();
            (seat_state.seat_options.passing, seat_state.acted, seat_state.on_turn) = (false, false, Duration::ZERO);
        }
        self.end_vote();
        let lasting = &mut self.history.lasting_lines;
        let moved = lasting.split_off(lasting.partition_point(|at| *at < lines));
        let moved: Vec<_> = moved.into_iter().filter_map(|at| self.seating.log.get(at).cloned()).collect();
        self.cut_log(lines);
        for entry in moved {
            self.history.lasting_lines.push(self.seating.log.len());
            self.seating.log.push(entry);
        }
    }
}
