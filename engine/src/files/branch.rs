//! A new game that goes on from a frame of a replay.

use std::collections::VecDeque;
use std::time::Instant;

use rummage_bot::catch_panic;
use rummage_rules::{Answer, Game, Host, LogEntry, PlayerId, Prompt, Stop};

use super::save::ExactState;
use super::{Cause, Fallback, Save};
use crate::Table;
use crate::table::Entry;

/// From [`crate::Replay::branch`].
#[derive(Clone, Debug)]
pub struct Branch {
    /// In the form of an autosave: an earlier game, and the decisions from there to the frame.
    pub(super) text: String,
    /// The player's. Bots take the others.
    pub(super) seat: PlayerId,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum BranchError {
    #[error("An earlier Rummage recorded this, and kept no libraries, so it can't be played on.")]
    EarlierVersion,
    #[error("A pod's replay has only what you saw, so it shows no other hand and can't be played on.")]
    OwnViewOnly,
    #[error("This is what you saw. Open the whole game for all hands, and to play on.")]
    NeedsWholeGame,
    #[error("The game is over here. Go back a little to play on.")]
    Over,
    #[error("{0} is out of the game here. Go back, or watch as another player.")]
    Out(String),
    #[error("This Rummage plays a card of that game differently, so it can't play that game again.")]
    PlaysDifferently,
    #[error("That game can't be played on: {0}")]
    File(#[from] Cause),
}

/// Gives a save's decisions, and keeps the log.
struct Decided<'a> {
    left: VecDeque<Entry>,
    log: &'a mut Vec<LogEntry>,
    has_misfit: bool,
}

impl Host for Decided<'_> {
    fn decide(&mut self, _: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        match self.left.pop_front().ok_or(Stop)? {
            Entry::Decision(asked, answer, _) if asked == prompt.fingerprint() && prompt.check(&answer).is_ok() => {
                Ok(answer)
            }
            _ => {
                self.has_misfit = true;
                Err(Stop)
            }
        }
    }

    fn keeps_log(&self) -> bool {
        true
    }

    fn log(&mut self, entry: LogEntry) {
        self.log.push(entry);
    }
}

impl Branch {
    /// Plays the decisions again. No bot is asked. The calling thread needs a stack of [`rummage_bot::STACK_BYTES`].
    pub fn table(&self, now: Instant) -> Result<Table, BranchError> {
        let mut save = Save::read(self.text.as_bytes())?;
        let mut record = save.reopen()?;
        if save.exact.is_none() || save.is_cut {
            return Err(BranchError::PlaysDifferently);
        }
        let mut lines = save.host_state.lines_at_checkpoint();
        let left = std::mem::take(&mut save.journal).into();
        let (mut decided, mut turn_start) = (Decided { left, log: &mut save.log, has_misfit: false }, None);
        while !decided.left.is_empty() {
            let turn = record.checkpoint().turns();
            let played = catch_panic(|| record.advance(&mut decided)).or(Err(BranchError::PlaysDifferently))?;
            if decided.has_misfit || record.take_went_back() || record.checkpoint().outcome().is_some() {
                return Err(BranchError::PlaysDifferently);
            }
            if played.is_ok() {
                lines = decided.log.len();
            }
            if record.checkpoint().turns() != turn {
                turn_start = Some((record.checkpoint().clone(), lines));
            }
        }
        if let Some((game, lines)) = turn_start {
            save.fallback = Fallback::of(&game, lines);
        }
        save.exact = Some(ExactState { record, bots: save.host_state.seat_alone(self.seat, lines) });
        Ok(Table::resume(save, now)?)
    }
}
