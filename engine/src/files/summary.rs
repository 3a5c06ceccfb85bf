//! The first line of a save or a replay: its version, and what a list shows of it.

use std::io::BufRead;
use std::path::Path;
use std::time::SystemTime;
use std::{fmt, io};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::lines::{self, Text, on_file};
use super::{Cause, FileError};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Save,
    Replay,
}

impl Kind {
    /// The version that this release writes. It reads every earlier one.
    pub fn version(self) -> u64 {
        match self {
            Kind::Save | Kind::Replay => crate::migrations::VERSION,
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Kind::Save => "rummage",
            Kind::Replay => "rummage-replay",
        }
    }

    fn key(self) -> &'static str {
        match self {
            Kind::Save => "rummage_save",
            Kind::Replay => "rummage_replay",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Kind::Save { "saved game" } else { "replay" })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Summary {
    #[serde(skip)]
    pub kind: Kind,
    #[serde(skip)]
    pub version: u64,
    /// Empty for an autosave or a replay.
    pub name: String,
    pub players: Vec<String>,
    pub turn: u32,
    /// In seconds since 1970.
    pub date: u64,
    /// It has data of the caller's: see [`crate::Table::set_caller_data`].
    pub pod: bool,
    /// In the replay of a game that has ended: the places in `players` of those who won. A draw has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winners: Option<Vec<usize>>,
    /// It opens only in a pod, with a majority of its players.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sealed: bool,
}

impl Summary {
    /// A longer name is cut.
    pub const MAX_NAME_CHARS: usize = 200;

    /// Reads only the beginning of the file.
    pub fn of(path: &Path) -> Result<Summary, FileError> {
        on_file(path, || {
            let summary = Summary::parse(&lines::first_line(lines::open(path)?)?);
            summary.map_err(|cause| ours_by_name(cause, path))
        })
    }

    /// Dated now.
    pub(crate) fn new<'a>(kind: Kind, name: &str, players: impl Iterator<Item = &'a str>, turn: u32) -> Summary {
        let cut = |name: &str| name.trim().chars().take(Summary::MAX_NAME_CHARS).collect();
        let date = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
        Summary {
            kind,
            version: kind.version(),
            name: cut(name),
            players: players.map(cut).collect(),
            turn,
            date,
            pod: false,
            winners: None,
            sealed: false,
        }
    }

    pub(crate) fn line(&self) -> io::Result<Vec<u8>> {
        let mut json = serde_json::to_value(self)?;
        json[self.kind.key()] = self.kind.version().into();
        lines::line(&json)
    }

    pub(super) fn parse(line: &[u8]) -> Result<Summary, Cause> {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let json: Value = serde_json::from_slice(line).or(Err(Cause::Foreign))?;
        let kind =
            [Kind::Save, Kind::Replay].into_iter().find(|it| json.get(it.key()).is_some()).ok_or(Cause::Foreign)?;
        match json[kind.key()].as_u64() {
            None | Some(0) => Err(Cause::damaged("it has no version")),
            Some(version) if version > kind.version() => Err(Cause::Newer(kind)),
            Some(version) => Ok(Summary { kind, version, ..Summary::deserialize(&json).map_err(Cause::damaged)? }),
        }
    }

    /// Reads a whole file that must be of this kind.
    pub(super) fn with_text(file: impl BufRead, kind: Kind) -> Result<(Summary, Text), Cause> {
        let text = Text::read(file)?;
        let summary = Summary::parse(text.lines().next().unwrap_or_default())?;
        if summary.kind == kind { Ok((summary, text)) } else { Err(Cause::Other(summary.kind, kind)) }
    }
}

/// A file with one of our endings that doesn't begin as ours do is damaged.
pub(super) fn ours_by_name(cause: Cause, path: &Path) -> Cause {
    let is_ours =
        [Kind::Save, Kind::Replay].iter().any(|kind| path.extension().is_some_and(|it| it == kind.extension()));
    if is_ours && cause == Cause::Foreign { Cause::damaged("its beginning can't be read") } else { cause }
}
