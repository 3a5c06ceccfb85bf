//! A game at any moment is its last checkpoint plus the answers since.

use serde::{Deserialize, Serialize};

use crate::state::fingerprint;
use crate::{Answer, Game, Host, LogEntry, PlayerId, Prompt, Refusal, Stop};

/// A game that can be stopped at any prompt, in mid-resolution too, and taken up again there.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    checkpoint: Game,
    /// Each with the fingerprint of its prompt.
    answers: Vec<(u64, Answer)>,
}

impl Record {
    pub fn new(game: Game) -> Record {
        Record { checkpoint: game, answers: Vec::new() }
    }

    pub fn checkpoint(&self) -> &Game {
        &self.checkpoint
    }

    /// Plays to the next checkpoint. After a stop or a panic, the next call asks the same prompt again.
    pub fn advance(&mut self, host: &mut dyn Host) -> Result<(), Stop> {
        let mut game = self.checkpoint.clone();
        let resumed = !self.answers.is_empty();
        game.advance(&mut Replay { answers: &mut self.answers, next: 0, resumed, host })?;
        *self = Record::new(game);
        Ok(())
    }
}

struct Replay<'a> {
    answers: &'a mut Vec<(u64, Answer)>,
    next: usize,
    /// The host has heard all of this before, up to the first prompt that has no answer yet.
    resumed: bool,
    host: &'a mut dyn Host,
}

impl Host for Replay<'_> {
    fn decide(&mut self, game: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        let asked = fingerprint(prompt);
        if self.answers.get(self.next).is_none_or(|(answered, _)| *answered != asked) {
            self.answers.truncate(self.next);
            self.resumed = false;
            let answer = self.host.decide(game, prompt)?;
            if prompt.check(&answer).is_err() {
                return Ok(answer);
            }
            self.answers.push((asked, answer));
        }
        self.next += 1;
        Ok(self.answers[self.next - 1].1.clone())
    }

    fn refused(&mut self, prompt: &Prompt, refusal: Refusal) -> Result<(), Stop> {
        self.host.refused(prompt, refusal)
    }

    fn reversed(&mut self, player: PlayerId, reason: &str) {
        if !self.resumed {
            self.host.reversed(player, reason);
        }
    }

    fn keeps_log(&self) -> bool {
        !self.resumed && self.host.keeps_log()
    }

    fn log(&mut self, entry: LogEntry) {
        self.host.log(entry);
    }
}
