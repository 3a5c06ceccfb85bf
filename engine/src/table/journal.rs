//! What has happened since the autosave was last written whole, and playing that back.

use std::collections::VecDeque;

use rummage_rules::{Answer, LogEntry, PlayerId, Prompt, Span};
use serde::{Deserialize, Serialize};

use super::seat_state::SeatOptions;
use super::seating::{Author, Seating};

/// Past this many entries the autosave is written whole. That costs as much as the board is wide, so a wide board has
/// more, up to what a game that is taken up can soon play again.
const MAX_ENTRIES: usize = 2_000;
const ENTRIES_PER_PERMANENT: usize = 4;
const MAX_ENTRIES_ON_A_WIDE_BOARD: usize = 10_000;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Entry {
    /// With the fingerprint of its prompt.
    Decision(u64, Answer, Author),
    SeatOptions(PlayerId, SeatOptions),
    Announcement(PlayerId, String),
}

#[derive(Default)]
pub(super) struct Journal {
    /// Those not yet written. `None` if entries won't do, and the game is to be written whole.
    pub unsaved: Option<Vec<Entry>>,
    count: usize,
    /// As the game was last written whole.
    permanents: usize,
    /// With fewer entries than this, a new turn is no reason to write the game whole.
    pub min_entries: usize,
    /// Those of a save that are yet to be played back.
    pub stored: VecDeque<Entry>,
    /// Some of a save could not be played back.
    pub went_back: bool,
}

impl Journal {
    pub fn note(&mut self, entry: impl FnOnce() -> Entry) {
        self.count += 1;
        let most = (self.permanents * ENTRIES_PER_PERMANENT).clamp(MAX_ENTRIES, MAX_ENTRIES_ON_A_WIDE_BOARD);
        self.unsaved.take_if(|_| self.count > most);
        if let Some(unsaved) = &mut self.unsaved {
            unsaved.push(entry());
        }
    }

    pub fn begin_turn(&mut self) {
        self.unsaved.take_if(|_| self.count >= self.min_entries);
    }

    pub fn start_over(&mut self, permanents: usize) {
        (self.unsaved, self.count, self.permanents) = (Some(Vec::new()), 0, permanents);
    }
}

impl Seating {
    /// Adds a line about a seat to the log.
    pub fn announce(&mut self, seat: PlayerId, words: &str) {
        self.journal.note(|| Entry::Announcement(seat, words.to_owned()));
        self.log.push(LogEntry::announcement(vec![Span::Player(seat), Span::Text(words.to_owned())]));
    }

    /// The next decision of a save, if it was made at this prompt.
    pub fn stored_answer(&mut self, prompt: &Prompt) -> Option<(Answer, Author)> {
        loop {
            match self.journal.stored.pop_front()? {
                Entry::Decision(asked, answer, author)
                    if asked == prompt.fingerprint() && prompt.check(&answer).is_ok() =>
                {
                    return Some((answer, author));
                }
                Entry::SeatOptions(seat, seat_options) if seat.index() < self.seat_states.len() => {
                    self.set_options(seat, |it| *it = seat_options)
                }
                Entry::Announcement(seat, words) if seat.index() < self.seat_states.len() => {
                    self.announce(seat, &words)
                }
                _ => {
                    self.journal.stored.clear();
                    self.journal.went_back = true;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wider_board_is_written_whole_less_often() {
        let entries_until_whole = |permanents| {
            let mut journal = Journal::default();
            journal.start_over(permanents);
            while journal.unsaved.is_some() {
                journal.note(|| Entry::Announcement(PlayerId(0), String::new()));
            }
            journal.count - 1
        };
        assert_eq!([30, 1_000, 20_000].map(entries_until_whole), [2_000, 4_000, 10_000]);
    }
}
