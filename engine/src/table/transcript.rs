//! A game's setup and all its answers, from which anyone can play it again and compare.

use std::slice;
use std::time::Instant;

use rummage_bot::catch_panic;
use rummage_rules::{Answer, Game, Host, LogEntry, LogLine, PlayerId, Prompt, Stop};
use serde::{Deserialize, Serialize};

use super::seating::Author;
use super::{Entry, Frame, Table};
use crate::Setup;

/// It holds every secret of the game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Transcript {
    pub setup: Setup,
    pub answers: Vec<Answer>,
}

impl Transcript {
    /// The answers after the first `decisions` were undone.
    pub(super) fn note(&mut self, decisions: u64, answer: &Answer) {
        self.answers.truncate(decisions as usize);
        self.answers.push(answer.clone());
    }

    /// What the rules tell this seat when they play it from the seed, up to the first answer that is missing or not
    /// legal. The calling thread needs a stack of [`rummage_bot::STACK_BYTES`].
    pub fn log(&self, seat: PlayerId) -> Vec<LogLine> {
        self.read(seat).log
    }

    /// Plays it at a table, and gives each frame of its replay. `None` if these rules don't take every answer.
    pub(crate) fn play(&self, mut take: impl FnMut(Frame)) -> Option<()> {
        let mut table = Table::new(self.setup.clone(), Instant::now()).ok()?;
        let decisions = Some(self.read(PlayerId(0)).decisions).filter(|it| it.len() == self.answers.len())?;
        // With no bot at the table, none thinks or offers a deal.
        table.seating.seat_states.iter_mut().for_each(|seat_state| seat_state.person = true);
        (table.seating.stop_at, table.seating.journal.stored) = (Some(decisions.len() as u64), decisions.into());
        loop {
            table.take_frames().into_iter().for_each(&mut take);
            if table.fault.is_some() || table.notice.is_some() {
                return None;
            } else if table.is_asking() || table.game().outcome().is_some() {
                return Some(());
            }
            table.step();
        }
    }

    fn read(&self, seat: PlayerId) -> Reader<'_> {
        let mut reader = Reader { answers: self.answers.iter(), seat, log: Vec::new(), decisions: Vec::new() };
        _ = catch_panic(|| {
            let Ok(mut game) = self.setup.game() else { return };
            while game.outcome().is_none() && game.advance(&mut reader).is_ok() {}
        });
        reader
    }
}

struct Reader<'a> {
    decisions: Vec<Entry>,
    answers: slice::Iter<'a, Answer>,
    seat: PlayerId,
    log: Vec<LogLine>,
}

impl Host for Reader<'_> {
    fn decide(&mut self, _: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        let answer = self.answers.next().ok_or(Stop)?;
        self.decisions.push(Entry::Decision(prompt.fingerprint(), answer.clone(), Author::Person));
        Ok(answer.clone())
    }

    fn keeps_log(&self) -> bool {
        true
    }

    fn log(&mut self, entry: LogEntry) {
        self.log.push(entry.read_by(Some(self.seat)).clone());
    }
}

impl Table {
    /// For a table that was made from this setup and has not yet advanced. The autosave holds the transcript.
    pub fn keep_transcript(&mut self, setup: Setup) {
        self.seating.transcript = Some(Transcript { setup, answers: Vec::new() });
    }

    /// `None` if none is kept, or if the answers alone don't give this game: a card was made assisted after a fault,
    /// or another release took the game up.
    pub fn transcript(&self) -> Option<Transcript> {
        let mut transcript = self.seating.transcript.clone()?;
        transcript.answers.truncate(self.decisions() as usize);
        Some(transcript)
    }
}
