//! Reading a save. [`crate::Table`] writes one, and takes one up.

use std::io::BufRead;
use std::path::Path;

use rummage_bot::{Bot, catch_panic};
use rummage_rules::{Game, LogEntry, Record};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::lines::{self, on_file};
use super::playback::Playback;
use super::summary::ours_by_name;
use super::{Cause, Fallback, FileError, Kind, Summary};
use crate::Migration;
use crate::changes::faces::{FaceReader, FaceWriter, WrittenFace};
use crate::changes::names_only_seats;
use crate::table::{Entry, HostState};

const LAST_DECISIONS: &str = "the last decisions";

/// A saved game, an autosave or a bug report. Its parts are in the order of the file's lines.
pub struct Save {
    summary: Summary,
    pub(crate) host_state: HostState,
    pub(crate) fallback: Fallback,
    /// `None` if it can't be read.
    pub(crate) exact: Option<ExactState>,
    pub(crate) log: Vec<LogEntry>,
    pub(crate) journal: Vec<Entry>,
    /// Some of its last decisions are lost.
    pub(crate) is_cut: bool,
    /// What else could not be read.
    pub(crate) dropped: Vec<String>,
    is_migrated: bool,
}

/// The game in the rules' own terms.
#[derive(Serialize, Deserialize)]
pub(crate) struct ExactState {
    pub record: Record,
    pub bots: Vec<Bot>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct WrittenLog {
    faces: Vec<WrittenFace>,
    entries: Vec<LogEntry>,
}

impl WrittenLog {
    pub fn of(log: &[LogEntry]) -> WrittenLog {
        let (mut faces, mut entries) = (FaceWriter::default(), log.to_vec());
        entries.iter_mut().flat_map(LogEntry::lines_mut).for_each(|line| faces.take_out(line));
        WrittenLog { faces: faces.new, entries }
    }

    fn read(mut self, seats: usize, migration: &Migration) -> Option<Vec<LogEntry>> {
        let mut faces = FaceReader::default();
        faces.learn(&self.faces, migration)?;
        for line in self.entries.iter_mut().flat_map(LogEntry::lines_mut) {
            faces.put_back(line).filter(|()| names_only_seats(line, seats))?;
        }
        Some(self.entries)
    }
}

impl Save {
    pub fn open(path: &Path) -> Result<Save, FileError> {
        on_file(path, || Save::read(lines::open(path)?).map_err(|cause| ours_by_name(cause, path)))
    }

    pub fn read(file: impl BufRead) -> Result<Save, Cause> {
        let (summary, text) = Summary::with_text(file, Kind::Save)?;
        if summary.sealed {
            return Err(Cause::Sealed);
        }
        let migration = Migration::from_version(summary.version);
        let mut lines = text.lines().skip(1);
        let missing = if text.is_damaged { "its checksum is wrong" } else { "it is cut short" };
        let mut next = || lines.next().ok_or(Cause::damaged(missing));
        let (host_state, fallback, exact, log) = (next()?, next()?, next()?, next()?);
        let host_state: HostState = migration.parse(host_state).map_err(Cause::damaged)?;
        let fallback = migration.parse(fallback).map_err(Cause::damaged)?;
        let note = |error: &_| migration.note_dropped(format!("the checkpoint ({error})"));
        let exact = migration.parse(exact).inspect_err(note).ok();
        // A game is worth more than its log.
        let log = migration.parse::<WrittenLog>(log).ok().and_then(|log| log.read(host_state.seats(), &migration));
        let log = log.unwrap_or_else(|| {
            migration.note_dropped("the log".to_owned());
            Vec::new()
        });
        let mut is_cut = text.is_damaged;
        let journal = lines.map_while(|line| migration.parse(line).inspect_err(|_| is_cut = true).ok()).collect();
        let (dropped, is_migrated) = (migration.dropped(), migration.is_needed());
        Ok(Save { summary, host_state, fallback, exact, log, journal, is_cut, dropped, is_migrated })
    }

    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// What [`crate::Table::set_caller_data`] was given, or null.
    pub fn caller_data(&self) -> &Value {
        &self.host_state.caller_data
    }

    /// Whether it was made between two checkpoints: while a spell was being cast or resolved, say.
    pub fn is_in_mid_play(&self) -> bool {
        self.exact.as_ref().is_some_and(|exact| exact.record.answers().next().is_some())
    }

    /// The game at its last checkpoint, and what is dropped in opening it. No bot is asked anything.
    /// The calling thread needs a stack of [`rummage_bot::STACK_BYTES`].
    pub fn last_checkpoint(mut self) -> Result<(Game, Vec<String>), Cause> {
        let record = self.reopen()?;
        let played = Playback::of(&record, &self.journal, false);
        self.dropped.extend((self.is_cut || !played.is_whole).then(|| LAST_DECISIONS.to_owned()));
        Ok((if self.journal.is_empty() { record.checkpoint().clone() } else { played.checkpoint }, self.dropped))
    }

    /// The record to play on from. The journal and the log are left as they fit it.
    pub(crate) fn reopen(&mut self) -> Result<Record, Cause> {
        let seats = self.host_state.seats();
        let record = match &self.exact {
            Some(ExactState { record, bots }) => {
                catch_panic(|| record.clone().reopened().filter(|_| bots.len() == seats))
            }
            None => {
                self.log.truncate(self.fallback.lines);
                self.journal.clear();
                catch_panic(|| self.host_state.set_up(&self.fallback).map(Record::new))
            }
        };
        let record = record.ok().flatten().filter(|record| record.checkpoint().seat_ids().count() == seats);
        let record = record.ok_or(Cause::damaged("it holds no possible game"))?;
        Ok(if self.is_migrated { self.renew_fingerprints(record) } else { record })
    }

    fn renew_fingerprints(&mut self, record: Record) -> Record {
        let Playback { fingerprints, is_whole, .. } = Playback::of(&record, &self.journal, true);
        self.is_cut |= !is_whole;
        let Some((recorded, later)) = fingerprints.split_at_checked(record.answered().len()) else {
            self.log.truncate(self.host_state.lines_at_checkpoint());
            self.journal.clear();
            return Record::new(record.checkpoint().clone());
        };
        let mut later = later.iter();
        let mut renew = |mut entry| {
            if let Entry::Decision(asked, ..) = &mut entry {
                *asked = *later.next()?;
            }
            Some(entry)
        };
        self.journal = std::mem::take(&mut self.journal).into_iter().map_while(&mut renew).collect();
        record.with_fingerprints(recorded)
    }
}
