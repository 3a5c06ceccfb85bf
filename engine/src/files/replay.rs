//! Reading a replay. It needs no rules.

use std::io::BufRead;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rummage_rules::{LogLine, PlayerId, SEATS, View};

use super::lines::{self, on_file};
use super::summary::ours_by_name;
use super::{Cause, FileError, Kind, Summary};
use crate::{Change, ChangeReader, Snapshot};

/// How many places a seek can start from.
const BOOKMARKS: usize = 64;

pub struct Replay {
    path: PathBuf,
    summary: Summary,
    /// Each has a change for each of the tracks.
    frames: Vec<Vec<Change>>,
    tracks: Vec<Track>,
    turns: Vec<TurnStart>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TurnStart {
    /// Its first frame.
    pub position: usize,
    pub turn: u32,
    pub active: PlayerId,
    /// By seat.
    pub life: Vec<i32>,
}

/// The game through one pair of eyes.
struct Track {
    eyes: Option<PlayerId>,
    /// The state before every so many frames, made at the first seek.
    bookmarks: OnceLock<Vec<Cursor>>,
}

#[derive(Clone, Default)]
struct Cursor {
    reader: ChangeReader,
    log: Vec<Arc<LogLine>>,
}

impl Cursor {
    fn step(&mut self, frame: &[Change], track: usize) -> Result<View, Cause> {
        let change = frame.get(track).ok_or(Cause::damaged("a frame lacks a seat"))?;
        let Snapshot { view, log_start, log, .. } = self.reader.read(change).map_err(Cause::damaged)?;
        self.log.truncate(log_start);
        self.log.extend(log.into_iter().map(Arc::new));
        Ok(view)
    }
}

impl Replay {
    pub fn open(path: &Path) -> Result<Replay, FileError> {
        let replay = on_file(path, || Replay::read(lines::open(path)?).map_err(|cause| ours_by_name(cause, path)))?;
        Ok(Replay { path: path.to_owned(), ..replay })
    }

    /// One that a crash cut short is read as far as it goes.
    pub fn read(file: impl BufRead) -> Result<Replay, Cause> {
        let (summary, text) = Summary::with_text(file, Kind::Replay)?;
        if text.is_damaged {
            return Err(Cause::damaged("its checksum is wrong"));
        }
        let frames = text.lines().skip(1).map(serde_json::from_slice);
        let frames: Vec<Vec<Change>> = frames.collect::<Result<_, _>>().map_err(Cause::damaged)?;
        let first = frames.first().ok_or(Cause::damaged("it is cut short"))?;
        let track = |track| Ok(Track { eyes: Cursor::default().step(first, track)?.seat, bookmarks: OnceLock::new() });
        let tracks = (0..first.len().min(SEATS.end() + 1)).map(track).collect::<Result<_, Cause>>()?;
        let (mut cursor, mut turns) = (Cursor::default(), Vec::<TurnStart>::new());
        for (position, frame) in frames.iter().enumerate() {
            let View { turn, active, players, .. } = cursor.step(frame, 0)?;
            // A turn that a rewind took back is listed only as it was played last.
            while turns.pop_if(|last| last.turn > turn).is_some() {}
            if turn > turns.last().map_or(0, |last| last.turn) {
                turns.push(TurnStart { position, turn, active, life: players.iter().map(|it| it.life).collect() });
            }
        }
        Ok(Replay { path: PathBuf::new(), summary, frames, tracks, turns })
    }

    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// At least one.
    pub fn frames(&self) -> usize {
        self.frames.len()
    }

    /// The seats whose views it holds. `None` is a spectator.
    pub fn eyes(&self) -> Vec<Option<PlayerId>> {
        self.tracks.iter().map(|track| track.eyes).collect()
    }

    pub fn turns(&self) -> &[TurnStart] {
        &self.turns
    }

    /// A frame, with the whole log up to it. Past the end it is the last, and for eyes that it lacks, the first eyes'.
    pub fn seek(&self, position: usize, eyes: Option<PlayerId>) -> Result<Snapshot, FileError> {
        let track = self.tracks.iter().position(|track| track.eyes == eyes).unwrap_or(0);
        let (position, stride) = (position.min(self.frames.len() - 1), self.frames.len().div_ceil(BOOKMARKS));
        let bookmarks = self.tracks[track].bookmarks.get_or_init(|| self.bookmarks(track, stride));
        let nearest = (position / stride).min(bookmarks.len() - 1);
        let mut cursor = bookmarks[nearest].clone();
        let mut frames = self.frames[nearest * stride..=position].iter();
        let view = on_file(&self.path, || frames.try_fold(View::default(), |_, frame| cursor.step(frame, track)))?;
        Ok(Snapshot { view, log: cursor.log.iter().map(|line| LogLine::clone(line)).collect(), ..Snapshot::default() })
    }

    /// As far as the track is sound.
    fn bookmarks(&self, track: usize, stride: usize) -> Vec<Cursor> {
        let (mut cursor, mut bookmarks) = (Cursor::default(), Vec::new());
        for frames in self.frames.chunks(stride) {
            bookmarks.push(cursor.clone());
            if frames.iter().any(|frame| cursor.step(frame, track).is_err()) {
                break;
            }
        }
        bookmarks
    }
}
