//! A copy of the sealed game on disk, in the file `sealed`, and the latest vote, in `vote.json`.
//!
//! `sealed` is a line with its version, and then a line for each entry: a checksum, a space and JSON.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rummage_engine::append_durably;
use rummage_engine::catalog::write_atomically;

use super::{Entry, Position, Progress, SealedGame, Term};
use crate::{FileError, Token, stored};

const FIRST_LINE: &str = "Rummage sealed game 1";

pub(crate) struct Store {
    folder: PathBuf,
    game: SealedGame,
    /// The file is sound up to here, and has nothing after. `None` if it must be written whole.
    written: Option<Position>,
    voted: Term,
}

fn checksum(json: &str) -> String {
    Token::<8>::hash("entry", &[json.as_bytes()]).to_string()
}

fn line(entry: &Entry) -> io::Result<String> {
    let json = serde_json::to_string(entry)?;
    Ok(format!("{} {json}\n", checksum(&json)))
}

fn entry(line: &str) -> Option<Entry> {
    let (sum, json) = line.trim_end().split_once(' ')?;
    serde_json::from_str(json).ok().filter(|_| sum == checksum(json))
}

impl Store {
    /// Touches no file.
    pub fn empty(folder: &Path) -> Store {
        Store { folder: folder.to_owned(), game: SealedGame::default(), written: None, voted: Term::default() }
    }

    /// Takes the files as far as they are sound, and changes neither.
    pub fn read(&mut self) -> Result<(), FileError> {
        let voted = stored::read(&self.folder.join("vote.json")).map(|term| self.voted = term.unwrap_or_default());
        let text = match fs::read(self.file()) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return voted,
            read => read.map_err(|error| FileError::Io(self.file(), error))?,
        };
        let text = String::from_utf8_lossy(&text);
        let mut lines = text.split_inclusive('\n');
        match lines.next().map(str::trim_end) {
            Some(FIRST_LINE) => {}
            Some(other) if other.starts_with("Rummage sealed game ") => return Err(FileError::Newer(self.file())),
            _ => return Err(FileError::Damaged(self.file(), "it is no sealed game".to_owned())),
        }
        // A last line that was cut short is what a crash leaves, and nobody was told that it was stored.
        let is_sound =
            lines.filter(|line| line.ends_with('\n')).all(|it| entry(it).is_some_and(|it| self.game.add(it)));
        if !is_sound || self.game.lock().is_none() {
            return Err(FileError::Damaged(self.file(), "a checksum is wrong".to_owned()));
        }
        voted
    }

    fn file(&self) -> PathBuf {
        self.folder.join("sealed")
    }

    pub fn has_file(&self) -> bool {
        self.file().is_file()
    }

    pub fn game(&self) -> &SealedGame {
        &self.game
    }

    pub fn progress(&self) -> Progress {
        Progress { stored: self.written.unwrap_or_default(), promised: self.voted.max(self.game.position().term) }
    }

    /// In memory, until [`Store::write`].
    pub fn add(&mut self, entry: Entry) {
        let is_whole = entry.lock.is_some();
        if self.game.add(entry) && is_whole {
            self.written = None;
        }
    }

    /// Forgets all but the first so many entries.
    pub fn truncate(&mut self, entries: usize) {
        self.game.truncate(entries);
        self.written = None;
    }

    pub fn is_written(&self) -> bool {
        self.game.lock().is_none() || self.written == Some(self.game.position())
    }

    /// When it returns, every entry has reached the disk.
    pub fn write(&mut self) -> Result<(), FileError> {
        if self.is_written() {
            return Ok(());
        }
        let (file, from) = (self.file(), self.written.take());
        let lines: io::Result<String> = self.game.since(from.unwrap_or_default()).iter().map(line).collect();
        let written = lines.and_then(|lines| match from {
            Some(_) => append_durably(&file, lines.as_bytes()),
            None => write_atomically(&file, format!("{FIRST_LINE}\n{lines}").as_bytes()),
        });
        written.map_err(|error| FileError::Io(file, error))?;
        self.written = Some(self.game.position());
        Ok(())
    }

    /// From now on this player votes in no term up to this one, and their copy counts for no earlier host.
    pub fn vote(&mut self, term: Term) -> Result<(), FileError> {
        self.voted = term;
        let file = self.folder.join("vote.json");
        let json = serde_json::json!({ "version": stored::VERSION, "content": term });
        write_atomically(&file, json.to_string().as_bytes()).map_err(|error| FileError::Io(file, error))
    }

    /// Once the game is of no more use.
    pub fn clear(&mut self) {
        *self = Store::empty(&self.folder);
        _ = (fs::remove_file(self.file()), fs::remove_file(self.folder.join("vote.json")));
    }
}
