//! Where the data folder keeps saves, autosaves and replays.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::SystemTime;

use super::lines::on_file;
use super::{Cause, FileError, Kind, Summary};

#[derive(Clone, Debug)]
pub struct GameFolders {
    pub(super) saves: PathBuf,
    pub(super) autosaves: PathBuf,
    pub(super) replays: PathBuf,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ListedFile {
    pub path: PathBuf,
    pub summary: Result<Summary, FileError>,
}

impl GameFolders {
    /// Touches no file.
    pub fn new(home: &Path) -> GameFolders {
        GameFolders { saves: home.join("saves"), autosaves: home.join("autosaves"), replays: home.join("replays") }
    }

    /// Each list has the newest first, and files that can't be read last.
    pub fn saves(&self) -> Vec<ListedFile> {
        list(&self.saves, Kind::Save)
    }

    /// The games that have not been played to their end.
    pub fn autosaves(&self) -> Vec<ListedFile> {
        list(&self.autosaves, Kind::Save)
    }

    pub fn replays(&self) -> Vec<ListedFile> {
        list(&self.replays, Kind::Replay)
    }

    /// Where a named save can be written.
    pub fn new_save(&self) -> PathBuf {
        new_file(&self.saves, Kind::Save)
    }

    /// Refuses a file that is not in these folders.
    pub fn delete(&self, path: &Path) -> Result<(), FileError> {
        let is_here = [&self.saves, &self.autosaves, &self.replays].iter().any(|it| path.parent() == Some(it));
        on_file(path, || match is_here {
            true => Ok(std::fs::remove_file(path)?),
            false => Err(Cause::Io("it is not in Rummage's data folder".to_owned())),
        })
    }
}

/// A name that no other file has. What a player calls a save is never part of a path.
pub(super) fn new_file(folder: &Path, kind: Kind) -> PathBuf {
    static MADE: AtomicU32 = AtomicU32::new(0);
    let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    let number = MADE.fetch_add(1, Ordering::Relaxed);
    folder.join(format!("{time}-{}-{number}.{}", std::process::id(), kind.extension()))
}

fn list(folder: &Path, kind: Kind) -> Vec<ListedFile> {
    let files = match folder.read_dir() {
        Ok(files) => files.flatten().map(|file| file.path()),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Vec::new(),
        Err(error) => return vec![ListedFile { path: folder.to_owned(), summary: Err(Cause::from(error).at(folder)) }],
    };
    let ours = files.filter(|path| path.extension().is_some_and(|ending| ending == kind.extension()));
    let mut found: Vec<ListedFile> = ours.map(|path| ListedFile { summary: Summary::of(&path), path }).collect();
    found.sort_by_cached_key(|it| std::cmp::Reverse((it.summary.as_ref().ok().map(|it| it.date), it.path.clone())));
    found
}
