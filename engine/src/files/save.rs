//! Reading a save. [`crate::Table`] writes one, and takes one up.

use std::io::BufRead;
use std::path::Path;

use rummage_bot::Bot;
use rummage_rules::{LogEntry, Record};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::lines::{self, on_file};
use super::summary::ours_by_name;
use super::{Cause, Fallback, FileError, Kind, Summary};
use crate::changes::faces::{FaceReader, FaceWriter, WrittenFace};
use crate::changes::names_only_seats;
use crate::table::{Entry, Hosting};

/// A saved game, an autosave or a bug report. Its parts are in the order of the file's lines.
pub struct Save {
    summary: Summary,
    pub(crate) hosting: Hosting,
    pub(crate) fallback: Fallback,
    /// `None` if this release can't read it.
    pub(crate) exact: Option<Exact>,
    pub(crate) log: Vec<LogEntry>,
    pub(crate) journal: Vec<Entry>,
    /// Part of the journal could not be read.
    pub(crate) is_cut: bool,
}

/// The game in the rules' own terms.
#[derive(Serialize, Deserialize)]
pub(crate) struct Exact {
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

    fn read(mut self, seats: usize) -> Option<Vec<LogEntry>> {
        let mut faces = FaceReader::default();
        faces.learn(&self.faces)?;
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
        let mut lines = text.lines().skip(1);
        let missing = if text.is_damaged { "its checksum is wrong" } else { "it is cut short" };
        let mut next = || lines.next().ok_or(Cause::damaged(missing));
        let (hosting, fallback, exact, log) = (next()?, next()?, next()?, next()?);
        let (hosting, fallback): (Hosting, _) = (parse(hosting)?, parse(fallback)?);
        // A game is worth more than its log.
        let log = parse::<WrittenLog>(log).ok().and_then(|log| log.read(hosting.seats())).unwrap_or_default();
        let mut is_cut = text.is_damaged;
        let journal = lines.map_while(|line| parse(line).inspect_err(|_| is_cut = true).ok()).collect();
        Ok(Save { summary, hosting, fallback, exact: parse(exact).ok(), log, journal, is_cut })
    }

    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// What [`crate::Table::set_annex`] was given, or null.
    pub fn annex(&self) -> &Value {
        &self.hosting.annex
    }

    /// Whether it was made between two checkpoints: while a spell was being cast or resolved, say.
    pub fn is_in_mid_play(&self) -> bool {
        self.exact.as_ref().is_some_and(|exact| exact.record.answers().next().is_some())
    }
}

pub(super) fn parse<T: DeserializeOwned>(line: &[u8]) -> Result<T, Cause> {
    serde_json::from_slice(line).map_err(Cause::damaged)
}
