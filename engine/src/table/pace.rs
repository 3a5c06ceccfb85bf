//! The table slows down for what is done to a person.

use rummage_rules::{Happening, LogKind, LogLine, PlayerId};

/// How many times as long such a thing stays up.
pub(super) const SLOWER: u32 = 3;
/// So that a chain of a thousand triggers does not take an hour.
const TIMES_FOR_ONE_PLAY: u8 = 3;

#[derive(Default)]
pub(super) struct Slowing {
    is_due: bool,
    /// Since the last play.
    times: u8,
}

impl Slowing {
    pub fn read(&mut self, line: &LogLine, mut people: impl Iterator<Item = PlayerId>) {
        let about = &line.about;
        let is_play = matches!(about.happening, Happening::Cast | Happening::Activation | Happening::Attack);
        if (is_play && about.cause.is_none()) || line.kind == LogKind::Turn {
            self.times = 0;
        }
        self.is_due |= about.by.is_some() && people.any(|person| about.befalls(person));
    }

    /// Whether what has happened since the last call is to stay up longer.
    pub fn take(&mut self) -> bool {
        let slows = std::mem::take(&mut self.is_due) && self.times < TIMES_FOR_ONE_PLAY;
        self.times += u8::from(slows);
        slows
    }
}
