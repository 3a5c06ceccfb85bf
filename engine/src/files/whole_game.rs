//! A pod's replay has one seat's view. With the transcript of the finished game, the rules can play it again for all.

use std::thread;

use rummage_bot::STACK_BYTES;
use rummage_rules::View;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{BranchError, Cause, Replay};
use crate::table::{Decisions, Frame};
use crate::{Change, ChangeWriter, Migration, Transcript};

/// A line of a replay.
#[derive(Serialize, Deserialize)]
pub(super) struct TranscriptLine<T> {
    pub transcript: T,
    pub version: u64,
}

/// How such a line begins.
pub(super) const TRANSCRIPT_MARK: &[u8] = b"{\"transcript\"";

impl Replay {
    /// Whether it is of a pod that has moved on from its finished game, so that [`Replay::whole_game`] can be had.
    pub fn has_transcript(&self) -> bool {
        self.transcript.is_some()
    }

    /// A replay through every pair of eyes, which can be played on. It lacks deals, and actions that were undone.
    /// This plays the whole game, so it takes seconds.
    pub fn whole_game(&self) -> Result<Replay, BranchError> {
        let line = self.transcript.as_ref().ok_or(BranchError::OwnViewOnly)?;
        let TranscriptLine::<Value> { transcript, version } = serde_json::from_slice(line).map_err(Cause::damaged)?;
        let transcript: Transcript = Migration::from_version(version).read(&transcript).map_err(Cause::damaged)?;
        let (mut writers, mut frames, mut all_decisions) = (Vec::new(), Vec::<Vec<Change>>::new(), Vec::new());
        let take = |Frame { snapshots, decisions: Decisions { save, kept, new } }| {
            writers.resize_with(snapshots.len(), ChangeWriter::default);
            frames.push(writers.iter_mut().zip(snapshots).map(|(writer, snapshot)| writer.write(snapshot)).collect());
            let new = new.iter().map(|entry| serde_json::to_value(entry).unwrap_or_default()).collect();
            all_decisions.push(Some(Decisions { save, kept, new }));
        };
        let played = thread::scope(|scope| {
            let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || transcript.play(take));
            thread.map(|thread| thread.join().ok().flatten()).map_err(Cause::from)
        });
        played?.ok_or(BranchError::PlaysDifferently)?;
        let whole = Replay::of(self.summary().clone(), frames, all_decisions, None)?;
        let standing =
            |view: View| (view.turn, Vec::from_iter(view.players.iter().map(|it| (it.life, it.library_size))));
        let end = |replay: &Replay| replay.seek(usize::MAX, None).map(|end| standing(end.view)).map_err(|it| it.cause);
        if end(&whole)? == end(self)? { Ok(whole) } else { Err(BranchError::PlaysDifferently) }
    }
}
