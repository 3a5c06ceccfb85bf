//! What a replay is made of: each moment through every pair of eyes, and the decisions that led to it.

use rummage_bot::catch_panic;
use rummage_model::Zone;
use rummage_rules::PlayerId;
use serde::{Deserialize, Serialize};

use super::{Entry, Table};
use crate::Snapshot;

/// With no more permanents and entries of the stack than this, a replay has a frame for every change.
const NARROW_BOARD: usize = 200;
/// A taller stack is in a frame only if someone is asked.
const LOW_STACK: usize = 64;

pub(crate) struct Frame {
    /// A spectator's, then each seat's.
    pub snapshots: Vec<Snapshot>,
    pub decisions: Decisions<Entry>,
}

/// How the game came to a frame from the one before. A replay's latest save and the decisions since give the game.
#[derive(Serialize, Deserialize)]
pub(crate) struct Decisions<T> {
    /// The text of a save made at this frame, if earlier frames don't lead here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub save: Option<String>,
    /// How many of the decisions since the save still stand. An undo lowers it.
    pub kept: usize,
    pub new: Vec<T>,
}

/// The frames that the replay lacks.
#[derive(Default)]
pub(super) struct ReplayFrames {
    frames: Vec<Frame>,
    lines: usize,
    /// The last frame shows the game as it ended.
    is_over: bool,
}

/// The decisions since the replay's latest save.
pub(super) struct SinceSave {
    /// The table's count of decisions at the save.
    start: u64,
    /// How many are in frames.
    kept: usize,
    new: Vec<Entry>,
}

impl SinceSave {
    /// Drops those that were undone. `None` if the game has gone back to before the save.
    fn cut_to(mut self, decisions: u64) -> Option<SinceSave> {
        let count = usize::try_from(decisions.checked_sub(self.start)?).ok()?;
        self.kept = self.kept.min(count);
        self.new.truncate(count - self.kept);
        Some(self)
    }

    /// With one more, which follows so many decisions.
    pub fn with(self, decisions: u64, entry: Entry) -> Option<SinceSave> {
        let mut since = self.cut_to(decisions)?;
        since.new.push(entry);
        Some(since)
    }
}

impl Table {
    /// While a stack resolves or a loop repeats: the permanents and entries of the stack, which is what a view costs.
    pub(super) fn width_of_run(&self) -> usize {
        let seen = self.game().seen_by(None, None);
        let [stack, battlefield] = [Zone::Stack, Zone::Battlefield].map(|zone| seen.count(zone, seen.active()));
        if stack == 0 && self.seating.shortcut().is_none() { 0 } else { stack + battlefield }
    }

    /// Frames are made only once this has been called.
    pub(crate) fn take_frames(&mut self) -> Vec<Frame> {
        self.replay_frames.get_or_insert_default();
        self.record_frame();
        self.replay_frames.as_mut().map(|replay_frames| std::mem::take(&mut replay_frames.frames)).unwrap_or_default()
    }

    /// Makes a frame if the log has something new. A repeated loop is one frame, and so is most of a tall stack.
    pub(super) fn record_frame(&mut self) {
        let (game, lines) = (self.game(), self.seating.log.len());
        let is_over = game.outcome().is_some();
        let last = self.replay_frames.as_ref().filter(|last| (last.lines, last.is_over) != (lines, is_over));
        let Some(log_start) = last.map(|last| last.lines).filter(|_| self.seating.shortcut().is_none()) else { return };
        let lines_per_frame = self.width_of_run().saturating_sub(NARROW_BOARD) / 2;
        let is_tall = game.seen_by(None, None).count(Zone::Stack, PlayerId(0)) > LOW_STACK;
        if !is_over && self.seating.open.is_none() && (is_tall || lines.abs_diff(log_start) < lines_per_frame) {
            return;
        }
        let snapshot = |seat| {
            let (view, log) = (self.view(game.seen_by(seat, None)), self.log_for(seat, log_start));
            Snapshot { view, log_start, log, ..Snapshot::default() }
        };
        let eyes = std::iter::once(None).chain(game.seat_ids().map(Some));
        let Ok(snapshots) = catch_panic(|| eyes.map(snapshot).collect()) else { return };
        let Some(decisions) = self.take_decisions() else { return };
        if let Some(replay_frames) = &mut self.replay_frames {
            replay_frames.frames.push(Frame { snapshots, decisions });
            (replay_frames.lines, replay_frames.is_over) = (lines, is_over);
        }
    }

    fn take_decisions(&mut self) -> Option<Decisions<Entry>> {
        let count = self.decisions();
        let (save, since) = match self.seating.since_save.take().and_then(|since| since.cut_to(count)) {
            Some(since) => (None, since),
            None => (Some(self.save_text()?), SinceSave { start: count, kept: 0, new: Vec::new() }),
        };
        let SinceSave { start, kept, new } = since;
        self.seating.since_save = Some(SinceSave { start, kept: kept + new.len(), new: Vec::new() });
        Some(Decisions { save, kept, new })
    }

    /// The game has gone back to where the log had so many lines.
    pub(super) fn cut_frames(&mut self, lines: usize) {
        self.replay_frames.iter_mut().for_each(|replay_frames| replay_frames.lines = replay_frames.lines.min(lines));
        // No decision makes a card assisted, so decisions can't tell whether that was undone.
        self.seating.since_save.take_if(|_| !self.assisted.is_empty());
    }
}
