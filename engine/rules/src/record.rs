//! A game at any moment is its last checkpoint plus the answers since.

use serde::{Deserialize, Serialize};

use crate::state::fingerprint;
use crate::{Answer, Game, Host, LogEntry, PlayerId, Prompt, Refusal, Stop};

/// A game that can be stopped at any prompt, in mid-resolution too, and taken up again there.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub(crate) checkpoint: Game,
    /// Each with the fingerprint of its prompt.
    answers: Vec<(u64, Answer)>,
    /// The host has been told all that happens up to the first prompt with no answer.
    reported: bool,
    #[serde(skip)]
    went_back: bool,
}

impl Prompt {
    /// Tells whether a stored answer was given to this prompt.
    pub fn fingerprint(&self) -> u64 {
        fingerprint(self)
    }
}

impl Record {
    pub fn new(game: Game) -> Record {
        Record { checkpoint: game, answers: Vec::new(), reported: false, went_back: false }
    }

    pub fn checkpoint(&self) -> &Game {
        &self.checkpoint
    }

    /// Those since the checkpoint.
    pub fn answers(&self) -> impl DoubleEndedIterator<Item = &Answer> {
        self.answers.iter().map(|(_, answer)| answer)
    }

    /// Those since the checkpoint, each with the fingerprint of its prompt.
    pub fn answered(&self) -> &[(u64, Answer)] {
        &self.answers
    }

    /// For when the same prompts have come to be written in another way.
    pub fn with_fingerprints(mut self, fingerprints: &[u64]) -> Record {
        self.answers.iter_mut().zip(fingerprints).for_each(|((old, _), new)| *old = *new);
        self
    }

    /// Plays to the next checkpoint. After a stop or a panic, the next call asks the same prompt again.
    pub fn advance(&mut self, host: &mut dyn Host) -> Result<(), Stop> {
        let mut game = self.checkpoint.clone();
        let mut replay = Replay { repeating: self.reported, record: self, next: 0, host };
        game.advance(&mut replay)?;
        let went_back = replay.next < self.answers.len() || self.went_back;
        *self = Record { went_back, ..Record::new(game) };
        Ok(())
    }

    /// Whether, since the last call, answers were dropped because the rules no longer ask what they answered.
    pub fn take_went_back(&mut self) -> bool {
        std::mem::take(&mut self.went_back)
    }
}

struct Replay<'a> {
    record: &'a mut Record,
    next: usize,
    /// The host has been told this before.
    repeating: bool,
    host: &'a mut dyn Host,
}

impl Host for Replay<'_> {
    fn decide(&mut self, game: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        let (asked, record) = (prompt.fingerprint(), &mut *self.record);
        let fits = |(answered, answer): &(u64, Answer)| *answered == asked && prompt.check(answer).is_ok();
        if !record.answers.get(self.next).is_some_and(fits) {
            record.went_back |= self.next < record.answers.len();
            record.answers.truncate(self.next);
            (record.reported, self.repeating) = (true, false);
            let answer = self.host.decide(game, prompt)?;
            if prompt.check(&answer).is_err() {
                return Ok(answer);
            }
            record.answers.push((asked, answer));
        }
        self.next += 1;
        Ok(record.answers[self.next - 1].1.clone())
    }

    fn refused(&mut self, prompt: &Prompt, refusal: Refusal) -> Result<(), Stop> {
        self.host.refused(prompt, refusal)
    }

    fn reversed(&mut self, player: PlayerId, reason: &str) {
        if !self.repeating {
            self.host.reversed(player, reason);
        }
    }

    fn words_prompts(&self) -> bool {
        self.host.words_prompts()
    }

    fn keeps_log(&self) -> bool {
        !self.repeating && self.host.keeps_log()
    }

    fn log(&mut self, entry: LogEntry) {
        self.host.log(entry);
    }
}
