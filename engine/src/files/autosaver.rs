//! Keeps a table's files: its autosave, its replay, and the saves and reports that its host asks for.

use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{fs, io};

use rummage_catalog::write_atomically;

use super::folders::new_file;
use super::lines::on_file;
use super::{FileError, GameFolders, Kind, Recorder, append_durably};
use crate::{Order, Table, Unsaved, Update, Viewer};

pub struct Autosaver {
    folders: GameFolders,
    autosave: PathBuf,
    recorder: Recorder,
    /// The last write failed, so the autosave can't be added to.
    is_failing: bool,
    has_complained: bool,
}

impl Autosaver {
    /// For a new game, in the data folder `home`. Touches no file yet.
    pub fn new(home: &Path) -> Autosaver {
        Autosaver::resuming(home, Path::new(""))
    }

    /// For the game of this file. An autosave goes on, and any other file is left as it is.
    pub fn resuming(home: &Path, file: &Path) -> Autosaver {
        let folders = GameFolders::new(home);
        let real = |path: &Path| path.canonicalize().ok();
        let is_autosave = file.parent().and_then(real).is_some_and(|folder| Some(folder) == real(&folders.autosaves));
        let autosave = if is_autosave { file.to_owned() } else { new_file(&folders.autosaves, Kind::Save) };
        Autosaver { folders, autosave, recorder: Recorder::new(home), is_failing: false, has_complained: false }
    }

    /// Known once the table has been kept.
    pub fn replay(&self) -> &Path {
        self.recorder.path()
    }

    /// Call it before the table first advances, and after each advance before any viewer is polled: then nobody sees
    /// what a crash could take back. A failure is reported once, and later calls go on trying.
    pub fn keep(&mut self, table: &mut Table) -> Result<(), FileError> {
        self.find_replay(table);
        let added = table.take_frames().into_iter().try_for_each(|frame| self.recorder.add_frame(frame));
        let flushed = self.recorder.flush(table.is_asking(), table.game().outcome().is_some());
        // The replay comes first, so that a game whose autosave has gone has its whole replay.
        let kept = self.autosave(table).and(added).and(flushed);
        if kept.is_err() && std::mem::replace(&mut self.has_complained, true) { Ok(()) } else { kept }
    }

    /// A table that comes from an autosave knows the name of its replay.
    fn find_replay(&mut self, table: &mut Table) {
        let own = self.recorder.path().file_stem().unwrap_or_default().to_string_lossy();
        let is_plain = |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
        if !is_plain(&table.replay_name) {
            table.replay_name = own.into_owned();
        } else if table.replay_name != own {
            self.recorder =
                Recorder::at(self.folders.replays.join(&table.replay_name).with_extension(Kind::Replay.extension()));
        }
    }

    fn autosave(&mut self, table: &mut Table) -> Result<(), FileError> {
        let path = &self.autosave;
        let written = match (!table.is_finished()).then(|| table.take_unsaved(self.is_failing)) {
            Some(Ok(Unsaved::Nothing)) => return Ok(()),
            Some(Ok(Unsaved::Whole(bytes))) => write_atomically(path, &bytes),
            Some(Ok(Unsaved::More(bytes))) => append_durably(path, &bytes),
            Some(Err(error)) => Err(error),
            None if path.exists() => fs::remove_file(path),
            None => Ok(()),
        };
        // A write that succeeds after one that failed makes the next failure news again.
        self.has_complained &= !(self.is_failing && written.is_ok());
        self.is_failing = written.is_err();
        on_file(path, || Ok(written?))
    }

    /// Carries out an order from the window on this machine.
    pub fn obey(&self, table: &mut Table, viewer: Viewer, order: Order, now: Instant) {
        obey(Some(self), table, viewer, order, now);
    }

    fn save(&self, table: &Table, name: &str) -> Result<String, FileError> {
        let name = if name.trim().is_empty() { format!("Turn {}", table.game().turns()) } else { name.to_owned() };
        write(&self.folders.new_save(), table.save(&name)).map(|()| "The game is saved.".to_owned())
    }
}

pub(crate) fn obey(autosaver: Option<&Autosaver>, table: &mut Table, viewer: Viewer, order: Order, now: Instant) {
    let failed = |what: &str, error: FileError| format!("The {what} could not be written: {error}");
    let done = match (order, autosaver) {
        (Order::Request(request), _) => return table.handle(viewer, request, now),
        (Order::Save(name), Some(autosaver)) => autosaver.save(table, &name).map_err(|error| failed("save", error)),
        (Order::Save(_), None) => Err("There is no data folder to save in.".to_owned()),
        (Order::Report(file), _) => match write(&file, table.report()) {
            Ok(()) => Ok(format!("The report is in {}. It shows every hand and library.", file.display())),
            Err(error) => Err(failed("report", error)),
        },
    };
    table.tell(viewer, done.map_or_else(Update::Refused, Update::Notice));
}

fn write(path: &Path, bytes: io::Result<Vec<u8>>) -> Result<(), FileError> {
    on_file(path, || Ok(write_atomically(path, &bytes?)?))
}
