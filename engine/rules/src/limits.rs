//! The limits of size. Past one, something is left undone, the log says so, and play goes on.

use crate::LogKind;
use crate::referee::{Flow, Referee};

/// No token is made past this many permanents, and no copy past this many objects on the stack.
pub const OBJECT_LIMIT: usize = 20_000;
/// No ability triggers past this many objects on the stack or waiting to go there.
pub(crate) const TRIGGER_LIMIT: usize = 2 * OBJECT_LIMIT;
/// The most times that one instruction repeats: "X times", cards drawn, coins and dice.
const REPEAT_LIMIT: usize = 100_000;
/// The most events that happen one within another, each as part of what replaces the last.
const NESTING_LIMIT: u32 = 100;

/// How deep the gate is within itself, which the thread's stack must bear.
#[derive(Default)]
pub(crate) struct Nesting {
    depth: u32,
    /// No replacement effect applies until the outermost event is over.
    pub is_too_deep: bool,
}

impl Referee<'_> {
    /// As many as there is room for. `things` says what is left out, and `value_kind` what the limit is of.
    fn limited(&mut self, wanted: usize, (used, limit): (usize, usize), things: &str, value_kind: &str) -> usize {
        let allowed = wanted.min(limit.saturating_sub(used));
        if let over @ 1.. = wanted - allowed {
            self.say(LogKind::Plain, |line| line.text(format!("The limit is {limit} {value_kind}. {things}: {over}")));
        }
        allowed
    }

    /// `coming` are about to enter already.
    pub fn tokens_allowed(&mut self, wanted: u32, coming: usize) -> usize {
        let used = self.permanents_in_all() + coming;
        self.limited(wanted as usize, (used, OBJECT_LIMIT), "Tokens not made", "permanents")
    }

    /// For tokens that were not even counted, as there was no room for one.
    pub fn say_no_more_tokens(&mut self) {
        self.say(LogKind::Plain, |line| {
            line.text(format!("The limit is {OBJECT_LIMIT} permanents. No more tokens are made"))
        });
    }

    pub fn copies_allowed(&mut self, wanted: u32) -> usize {
        self.limited(wanted as usize, (self.stack.len(), OBJECT_LIMIT), "Copies not made", "objects on the stack")
    }

    pub fn repeats_allowed(&mut self, wanted: u32) -> usize {
        self.limited(wanted as usize, (0, REPEAT_LIMIT), "Left undone", "times for one instruction")
    }

    pub fn drop_excess_triggers(&mut self) {
        let room = TRIGGER_LIMIT.saturating_sub(self.stack.len());
        if self.pending.len() > room {
            self.game.pending.truncate(room);
            self.say(LogKind::Plain, |line| {
                line.text(format!("The limit is {TRIGGER_LIMIT} triggered abilities at once. The rest don't trigger"))
            });
        }
    }

    /// Runs one pass through the gate, which can't be taken back.
    pub fn nested<T>(&mut self, pass: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        self.nesting.depth += 1;
        if self.nesting.depth > NESTING_LIMIT && !std::mem::replace(&mut self.nesting.is_too_deep, true) {
            self.say(LogKind::Plain, |line| {
                line.text(format!("The limit is {NESTING_LIMIT} replacements within one another. The rest don't apply"))
            });
        }
        let result = self.cancellably(false, pass);
        self.nesting.depth -= 1;
        self.nesting.is_too_deep &= self.nesting.depth > 0;
        result
    }
}

impl crate::Game {
    fn permanents_in_all(&self) -> usize {
        self.battlefield.len() + self.phased_out.len()
    }

    /// `coming` are about to enter already.
    pub(crate) fn has_room_for_token(&self, coming: usize) -> bool {
        self.permanents_in_all() + coming < OBJECT_LIMIT
    }

    /// Whether [`Referee::drop_excess_triggers`] would drop any further one.
    pub(crate) fn has_excess_triggers(&self) -> bool {
        !self.pending.is_empty() && self.stack.len() + self.pending.len() > TRIGGER_LIMIT
    }
}
