//! Reading a replay. It needs no rules.

use std::io::BufRead;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rummage_rules::{LogLine, PlayerId, SEATS, View};
use serde_json::Value;

use super::lines::{self, on_file};
use super::summary::ours_by_name;
use super::whole_game::TRANSCRIPT_MARK;
use super::{Branch, BranchError, Cause, FileError, Kind, Summary};
use crate::table::Decisions;
use crate::{Change, ChangeReader, Snapshot};

/// How many places a seek can start from.
const BOOKMARKS: usize = 64;

pub struct Replay {
    path: PathBuf,
    summary: Summary,
    /// Each has a change for each of the tracks.
    frames: Vec<Vec<Change>>,
    /// Those that led to each frame, where the replay has them.
    decisions: Vec<Option<Decisions<Value>>>,
    tracks: Vec<Track>,
    turns: Vec<TurnStart>,
    /// The line that has it, not yet parsed.
    pub(super) transcript: Option<Vec<u8>>,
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
    /// The state after the latest seek, and the frame that comes next.
    latest: Mutex<Option<(usize, Cursor)>>,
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
        let (mut frames, mut decisions, mut led_here) = (Vec::<Vec<Change>>::new(), Vec::new(), None);
        let mut transcript = None;
        for line in text.lines().skip(1).map(<[u8]>::trim_ascii_start) {
            if line.starts_with(TRANSCRIPT_MARK) {
                transcript = Some(line.to_vec());
            } else if line.starts_with(b"{") {
                led_here = Some(serde_json::from_slice(line).map_err(Cause::damaged)?);
            } else {
                frames.push(serde_json::from_slice(line).map_err(Cause::damaged)?);
                decisions.push(led_here.take());
                // A game that went on after all has its secrets back.
                transcript = None;
            }
        }
        Replay::of(summary, frames, decisions, transcript)
    }

    pub(super) fn of(
        summary: Summary,
        frames: Vec<Vec<Change>>,
        decisions: Vec<Option<Decisions<Value>>>,
        transcript: Option<Vec<u8>>,
    ) -> Result<Replay, Cause> {
        let first = frames.first().ok_or(Cause::damaged("it is cut short"))?;
        let track = |track| {
            let eyes = Cursor::default().step(first, track)?.seat;
            Ok(Track { eyes, bookmarks: OnceLock::new(), latest: Mutex::default() })
        };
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
        Ok(Replay { path: PathBuf::new(), summary, frames, decisions, tracks, turns, transcript })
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
        let mut latest = self.tracks[track].latest.lock().unwrap_or_else(PoisonError::into_inner);
        let nearer = latest.take().filter(|(next, _)| (nearest * stride..=position).contains(next));
        let (next, mut cursor) = nearer.unwrap_or_else(|| (nearest * stride, bookmarks[nearest].clone()));
        let mut frames = self.frames[next..=position].iter();
        let view = on_file(&self.path, || frames.try_fold(View::default(), |_, frame| cursor.step(frame, track)))?;
        let log = cursor.log.iter().map(|line| LogLine::clone(line)).collect();
        *latest = Some((position + 1, cursor));
        Ok(Snapshot { view, log, ..Snapshot::default() })
    }

    /// Whether it has every seat's view. A pod's replay has only that of the one who kept it.
    pub fn has_all_hands(&self) -> bool {
        self.tracks.len() > 1
    }

    /// As [`Replay::seek`], with the hand of every seat whose view it holds.
    pub fn seek_with_hands(&self, position: usize, eyes: Option<PlayerId>) -> Result<Snapshot, FileError> {
        let mut snapshot = self.seek(position, eyes)?;
        for seat in self.tracks.iter().filter_map(|track| track.eyes).filter(|seat| Some(*seat) != eyes) {
            let theirs = self.seek(position, Some(seat))?.view.players.into_iter().nth(seat.index());
            if let (Some(player), Some(theirs)) = (snapshot.view.players.get_mut(seat.index()), theirs) {
                player.hand = theirs.hand;
            }
        }
        Ok(snapshot)
    }

    /// Why this seat can't play on from a frame, if it can't. `view` is that frame's.
    pub fn check_branch(&self, position: usize, view: &View, seat: PlayerId) -> Result<(), BranchError> {
        let player = view.players.get(seat.index()).ok_or(Cause::damaged("it has no such seat"))?;
        match self.latest_save(position) {
            None if self.has_all_hands() => Err(BranchError::EarlierVersion),
            None if self.has_transcript() => Err(BranchError::NeedsWholeGame),
            None => Err(BranchError::OwnViewOnly),
            Some(_) if view.outcome.is_some() => Err(BranchError::Over),
            Some(_) if player.lost.is_some() => Err(BranchError::Out(player.name.clone())),
            Some(_) => Ok(()),
        }
    }

    /// A new game that goes on from a frame, with this seat the player's.
    pub fn branch(&self, position: usize, seat: PlayerId) -> Result<Branch, BranchError> {
        let view = self.seek(position, None).map_err(|error| error.cause)?.view;
        self.check_branch(position, &view, seat)?;
        let (start, save) = self.latest_save(position).ok_or(BranchError::EarlierVersion)?;
        let mut made: Vec<&Value> = Vec::new();
        for decisions in self.decisions.iter().take(position.saturating_add(1)).skip(start).flatten() {
            made.truncate(decisions.kept);
            made.extend(&decisions.new);
        }
        let lines = made.into_iter().map(|decision| format!("{decision}\n"));
        Ok(Branch { text: std::iter::once(save.to_owned()).chain(lines).collect(), seat })
    }

    /// The last save up to a frame, and the frame that has it.
    fn latest_save(&self, position: usize) -> Option<(usize, &str)> {
        let earlier = self.decisions.iter().enumerate().take(position.saturating_add(1));
        earlier.rev().find_map(|(place, decisions)| Some((place, decisions.as_ref()?.save.as_deref()?)))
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
