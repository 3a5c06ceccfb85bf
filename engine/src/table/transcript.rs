//! A game's setup and all its answers, from which anyone can play it again and compare.

use std::slice;

use rummage_bot::catch_panic;
use rummage_rules::{Answer, Game, Host, LogEntry, LogLine, PlayerId, Prompt, Stop};
use serde::{Deserialize, Serialize};

use super::Table;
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
        let mut reader = Reader { answers: self.answers.iter(), seat, log: Vec::new() };
        _ = catch_panic(|| {
            let Ok(mut game) = self.setup.game() else { return };
            while game.outcome().is_none() && game.advance(&mut reader).is_ok() {}
        });
        reader.log
    }
}

struct Reader<'a> {
    answers: slice::Iter<'a, Answer>,
    seat: PlayerId,
    log: Vec<LogLine>,
}

impl Host for Reader<'_> {
    fn decide(&mut self, _: &Game, _: &Prompt) -> Result<Answer, Stop> {
        self.answers.next().cloned().ok_or(Stop)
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
