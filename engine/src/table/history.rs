//! Undo and rewind. A mark holds the generators and the bots as they were, so going back rerolls nothing.

use std::time::Duration;

use rummage_model::Step;
use rummage_rules::{Answer, PlayerId, Record};

use super::Table;
use super::requests::{Handled, require};
use super::seating::Progress;
use crate::{Moment, Update, Vote};

/// How long the others have to agree.
pub const VOTE_TIME: Duration = Duration::from_secs(60);
const ACTIONS_KEPT: usize = 100;
const TURNS_KEPT: u32 = 200;
/// The latest turns, whose every step is kept.
const TURNS_KEPT_BY_STEP: u32 = 2;

#[derive(Default)]
pub(super) struct History {
    /// Oldest first.
    marks: Vec<Mark>,
    /// With the place of its mark.
    vote: Option<(Vote, usize)>,
    /// Those who were declined, and at which decision. They may ask again once the game has moved on.
    declined: Vec<(PlayerId, u64)>,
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
    pub fn vote(&self) -> Option<&Vote> {
        self.vote.as_ref().map(|(vote, _)| vote)
    }

    pub fn tick(&mut self, passed: Duration) {
        self.vote.iter_mut().for_each(|(vote, _)| vote.time_left = vote.time_left.saturating_sub(passed));
    }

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

    pub(super) fn propose(&mut self, by: PlayerId, to: Option<Moment>) -> Handled {
        require(self.history.vote.is_none(), "The table is already deciding whether to go back.")?;
        require(self.has_a_say(by), "Only those still in the game can take it back.")?;
        require(!self.history.declined.contains(&(by, self.decisions())), "The table has just declined that.")?;
        let missing = if to.is_some() { "The game can't go back to there." } else { "There is nothing to undo." };
        let place = self.history.find(to.map_or(Before::Action(by), Before::Step)).ok_or(missing)?;
        let present = self.seating.seats(|seat_state| !seat_state.is_bots());
        let then = self.history.marks[place].record.checkpoint().seen_by(None, None);
        let undecided: Vec<_> = present.filter(|seat| *seat != by && then.players().any(|it| it == *seat)).collect();
        if undecided.is_empty() || self.is_harmless(by, &self.history.marks[place]) {
            self.go_back(by, place);
        } else {
            self.history.vote = Some((Vote { by, to, undecided, time_left: VOTE_TIME }, place));
            self.show();
        }
        Ok(())
    }

    /// Nothing was revealed since the mark, and nobody else has acted.
    fn is_harmless(&self, by: PlayerId, mark: &Mark) -> bool {
        let (now, then) = (&self.seating.progress, mark.progress.decisions);
        now.last_acts.iter().enumerate().all(|(seat, last)| seat == by.index() || *last <= then)
            && now.last_look <= then
            && !self.game().has_revealed_since(mark.record.checkpoint(), by)
    }

    pub(super) fn vote(&mut self, seat: PlayerId, yes: bool) -> Handled {
        let (vote, place) = self.history.vote.as_mut().ok_or("Nobody is asking to go back.")?;
        require(vote.by == seat || vote.undecided.contains(&seat), "You have no vote to give.")?;
        vote.undecided.retain(|other| *other != seat);
        let (by, place) = (vote.by, *place);
        if !yes {
            self.decline(format!("{} would rather play on.", self.game().seen_by(None, None).name(seat)));
        } else if vote.undecided.is_empty() {
            self.go_back(by, place);
        }
        self.show();
        Ok(())
    }

    pub(super) fn decline(&mut self, reason: String) {
        let decisions = self.decisions();
        self.history.declined.retain(|(_, at)| *at == decisions);
        self.history.declined.extend(self.history.vote.as_ref().map(|(vote, _)| (vote.by, decisions)));
        self.end_vote();
        self.tell_all(&Update::Notice(reason));
    }

    pub(super) fn end_vote(&mut self) {
        if self.history.vote.take().is_some() {
            self.show();
        }
    }

    fn go_back(&mut self, by: PlayerId, place: usize) {
        let Mark { before, record, mut progress, lines } = self.history.marks[place].clone();
        self.history.marks.truncate(place + usize::from(matches!(before, Before::Step(_))));
        self.history.declined.clear();
        progress.politics.counts = std::mem::take(&mut self.seating.progress.politics.counts);
        self.seating.progress = progress;
        self.fault = None;
        self.return_to(record, lines);
        self.seating.seat_states[by.index()].must_ask = true;
        match before {
            Before::Action(_) => {
                self.announce(by, " takes back an action");
                self.step();
            }
            Before::Step(at) => self.announce(by, &format!(" rewinds the game to turn {}", at.turn)),
        }
    }

    /// Every question is closed, and nobody passes on blindly.
    pub(super) fn return_to(&mut self, record: Record, lines: usize) {
        self.record = record;
        self.seating.looping = None;
        self.seating.journal.unsaved = None;
        (self.seating.open, self.seating.played, self.display_time_left) = (None, false, Duration::ZERO);
        for seat_state in &mut self.seating.seat_states {
            seat_state.close_question();
            (seat_state.seat_options.passing, seat_state.acted, seat_state.on_turn) = (false, false, Duration::ZERO);
        }
        self.end_vote();
        self.cut_log(lines);
    }
}
