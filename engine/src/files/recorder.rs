//! Writing a replay as the game goes.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rummage_catalog::write_atomically;
use rummage_rules::Outcome;

use super::folders::new_file;
use super::lines::{self, line, on_file, pack};
use super::whole_game::TranscriptLine;
use super::{Cause, FileError, GameFolders, Kind, Summary};
use crate::table::Frame;
use crate::{ChangeWriter, Snapshot, Transcript};

/// How much waits in memory while nobody is being asked.
const BUFFER_BYTES: usize = 1 << 17;

/// Dropping it writes what is left.
pub struct Recorder {
    path: PathBuf,
    /// One for each pair of eyes.
    writers: Vec<ChangeWriter>,
    /// As of the latest frame.
    summary: Option<Summary>,
    lines: usize,
    waiting: Vec<u8>,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// The file may be missing, or end in a part that was cut short.
    Unknown,
    Growing,
    /// Its first line tells of its last frame.
    Whole,
}

impl Recorder {
    /// For a new replay in the data folder. Touches no file yet.
    pub fn new(home: &Path) -> Recorder {
        Recorder::at(new_file(&GameFolders::new(home).replays, Kind::Replay))
    }

    /// For the replay of this name in the data folder, new or not.
    pub fn named(home: &Path, name: &str) -> Recorder {
        Recorder::at(GameFolders::new(home).replays.join(name).with_extension(Kind::Replay.extension()))
    }

    /// Goes on from the frames that the file has, if there is one.
    pub(super) fn at(path: PathBuf) -> Recorder {
        Recorder { path, writers: Vec::new(), summary: None, lines: 0, waiting: Vec::new(), state: State::Unknown }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// For one person in a pod: give it every snapshot.
    pub fn record(&mut self, snapshot: &Snapshot) -> Result<(), FileError> {
        let is_over = snapshot.view.outcome.is_some();
        let is_news = self.summary.is_none() || snapshot.log_start != self.lines || !snapshot.log.is_empty();
        if is_news || (is_over && self.state != State::Whole) {
            self.add(vec![snapshot.clone()])?;
        }
        self.flush(snapshot.question.is_some(), is_over)
    }

    /// It has every secret of the game, so give it only once that is over for good.
    pub fn add_transcript(&mut self, transcript: &Transcript) -> Result<(), FileError> {
        let transcript = TranscriptLine { transcript, version: Kind::Replay.version() };
        self.waiting.extend(on_file(&self.path, || Ok(line(&transcript)?))?);
        self.flush(true, true)
    }

    /// The decisions have a line of their own, before the frame that they lead to.
    pub(super) fn add_frame(&mut self, Frame { snapshots, decisions }: Frame) -> Result<(), FileError> {
        self.waiting.extend(on_file(&self.path, || Ok(line(&decisions)?))?);
        self.add(snapshots)
    }

    /// One moment, through the same eyes each time.
    fn add(&mut self, frame: Vec<Snapshot>) -> Result<(), FileError> {
        let Some(Snapshot { view, log_start, log, .. }) = frame.first() else { return Ok(()) };
        let winners = view.outcome.as_ref().map(|outcome| match outcome {
            Outcome::Win(team) => team.iter().map(|seat| seat.index()).collect(),
            Outcome::Draw | Outcome::EndlessLoop | Outcome::TurnLimit => Vec::new(),
        });
        let names = view.players.iter().map(|it| if it.deck.is_empty() { it.name.as_str() } else { it.deck.as_str() });
        self.summary = Some(Summary { winners, ..Summary::new(Kind::Replay, "", names, view.turn) });
        self.lines = log_start.saturating_add(log.len());
        self.writers.resize_with(frame.len(), ChangeWriter::default);
        let write = |(writer, Snapshot { view, log_start, log, .. }): (&mut ChangeWriter, Snapshot)| {
            writer.write(Snapshot { view, log_start, log, ..Snapshot::default() })
        };
        let changes: Vec<_> = self.writers.iter_mut().zip(frame).map(write).collect();
        self.waiting.extend(on_file(&self.path, || Ok(line(&changes)?))?);
        Ok(())
    }

    /// Writes when a person is being asked, when much is waiting, and at the end.
    pub(super) fn flush(&mut self, is_asking: bool, is_over: bool) -> Result<(), FileError> {
        let is_due = !self.waiting.is_empty() && (is_asking || is_over || self.waiting.len() >= BUFFER_BYTES);
        let written = match self.state {
            State::Growing if is_over => self.rewrite(),
            State::Unknown | State::Whole if is_due => self.rewrite(),
            State::Growing if is_due => self.append().map_err(Cause::from),
            _ => return Ok(()),
        };
        self.state = match written {
            Ok(()) if is_over => State::Whole,
            Ok(()) => State::Growing,
            Err(_) => State::Unknown,
        };
        written.inspect(|()| self.waiting.clear()).map_err(|cause| cause.at(&self.path))
    }

    fn append(&self) -> io::Result<()> {
        OpenOptions::new().append(true).open(&self.path)?.write_all(&pack(&self.waiting)?)
    }

    fn rewrite(&self) -> Result<(), Cause> {
        let Some(summary) = &self.summary else { return Ok(()) };
        let mut frames = Vec::new();
        if self.path.exists() {
            let (_, text) = Summary::with_text(lines::open(&self.path)?, Kind::Replay)?;
            text.lines().skip(1).for_each(|frame| frames.extend_from_slice(frame));
        }
        frames.extend_from_slice(&self.waiting);
        Ok(write_atomically(&self.path, &[pack(&summary.line()?)?, pack(&frames)?].concat())?)
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        // Nobody is left to tell, and all but the last frames is on disk.
        let _ = self.flush(true, true);
    }
}
