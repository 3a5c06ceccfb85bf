//! Plays a save's answers through with no table, to learn how many of them the rules still ask for.

use std::collections::VecDeque;

use rummage_bot::catch_panic;
use rummage_rules::{Answer, Game, Host, Prompt, Record, Stop};

use crate::table::Entry;

pub(super) struct Playback {
    /// The last one that the answers reach.
    pub checkpoint: Game,
    /// Today's fingerprint of each prompt that was answered, the record's first and then the journal's.
    pub fingerprints: Vec<u64>,
    /// Whether that is all of them.
    pub is_whole: bool,
}

struct Answers<'a> {
    left: VecDeque<(u64, &'a Answer)>,
    fingerprints: Vec<u64>,
    is_migrated: bool,
    has_misfit: bool,
}

impl Host for Answers<'_> {
    fn decide(&mut self, _: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        let (stored, answer) = self.left.pop_front().ok_or(Stop)?;
        let asked = prompt.fingerprint();
        // A fingerprint covers names and shapes, so one of an earlier version can't be compared.
        if (stored != asked && !self.is_migrated) || prompt.check(answer).is_err() {
            self.has_misfit = true;
            return Err(Stop);
        }
        self.fingerprints.push(asked);
        Ok(answer.clone())
    }
}

impl Playback {
    /// An answer that does not fit shows that the prompts have changed, so those since the checkpoint go with it.
    pub fn of(record: &Record, journal: &[Entry], is_migrated: bool) -> Playback {
        let later = journal.iter().filter_map(|entry| match entry {
            Entry::Decision(asked, answer, _) => Some((*asked, answer)),
            Entry::SeatOptions(..) | Entry::Announcement(..) => None,
        });
        let recorded = record.answered().iter().map(|(asked, answer)| (*asked, answer));
        let left: VecDeque<_> = recorded.chain(later).collect();
        let count = left.len();
        let mut answers = Answers { left, fingerprints: Vec::new(), is_migrated, has_misfit: false };
        let mut checkpoint = record.checkpoint().clone();
        while !answers.left.is_empty() && checkpoint.outcome().is_none() {
            let (mut game, sound) = (checkpoint.clone(), answers.fingerprints.len());
            let played = catch_panic(|| game.advance(&mut answers));
            // A table gives a record's answers only until the next checkpoint.
            let is_early = played == Ok(Ok(())) && answers.fingerprints.len() < record.answered().len();
            if answers.has_misfit || is_early {
                answers.fingerprints.truncate(sound);
                break;
            }
            if played != Ok(Ok(())) {
                break;
            }
            checkpoint = game;
        }
        Playback { checkpoint, is_whole: answers.fingerprints.len() == count, fingerprints: answers.fingerprints }
    }
}
