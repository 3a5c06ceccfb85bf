//! A host's files, and the rule that nobody is shown a decision before it is on enough disks.

use std::io::ErrorKind;
use std::time::Duration;

use super::PodFolder;
use crate::client::lock;
use crate::host::Host;
use crate::sealed::{Replicator, SharedStore, Wait};
use crate::{FileError, Key, Stage, Time};

/// How soon a write that has failed is tried again.
const RETRY: Duration = Duration::from_secs(2);

pub(super) struct Sealer {
    pub replicator: Replicator,
    pub folder: PodFolder,
    store: SharedStore,
    is_room_unsaved: bool,
    /// Why the latest writes failed.
    failure: Option<ErrorKind>,
    has_plain_game: bool,
    /// This disk has had the game, so that the pod can't be reopened as a room that knows nothing of it.
    has_stored_game: bool,
    /// The table's views have been sent as it stands.
    pub is_settled: bool,
}

fn kind(error: FileError) -> ErrorKind {
    if let FileError::Io(_, cause) = error { cause.kind() } else { ErrorKind::Other }
}

impl Sealer {
    pub fn new(replicator: Replicator, folder: PodFolder, store: SharedStore) -> Sealer {
        let has_plain_game = folder.plain_game().exists();
        let has_stored_game = lock(&store).game().lock().is_some();
        let (is_room_unsaved, failure, is_settled) = Default::default();
        Sealer { replicator, folder, store, is_room_unsaved, failure, has_plain_game, has_stored_game, is_settled }
    }

    /// Stores what has changed, and has the host show it if it is safe. Gives whether the host's state had changed.
    pub fn keep(&mut self, host: &mut Host) -> bool {
        let (mut is_changed, had_failed) = (false, self.failure.take().is_some());
        let mut waits = self.seal(host, &mut is_changed);
        if self.is_settled {
            host.show_views();
            waits = self.seal(host, &mut is_changed);
        }
        host.withhold(!self.is_settled);
        self.replicator.tell(waits, host.stage());
        self.is_room_unsaved |= is_changed;
        // The room's file lacks what the sealed game has, so it comes second.
        if self.is_room_unsaved && self.failure.is_none() {
            self.failure = self.folder.store(&host.state().public()).err().map(kind);
            self.is_room_unsaved = self.failure.is_some();
        }
        if self.failure.is_none() && std::mem::take(&mut self.has_plain_game) {
            _ = std::fs::remove_file(self.folder.plain_game());
        }
        match (had_failed, self.failure) {
            (false, Some(cause)) => host.announce(format!("The host can't save the pod: {cause}.")),
            (true, None) => host.announce("The host can save the pod again.".to_owned()),
            _ => {}
        }
        is_changed
    }

    /// Gives why the game waits, if it does.
    fn seal(&mut self, host: &mut Host, has_changed: &mut bool) -> Option<Wait> {
        let mut is_changed = host.take_unsaved().is_some();
        *has_changed |= is_changed;
        let (mut store, has_game) = (lock(&self.store), host.table().is_some());
        if store.game().lock().is_some() && (!has_game || store.game().position().term.game != host.game_number()) {
            self.replicator.end_game();
            self.has_stored_game = false;
            store.clear();
        }
        if !has_game {
            if is_changed {
                store.clear();
            }
            self.is_settled = true;
            return None;
        }
        let is_committed = loop {
            let is_committed = self.replicator.commit(store.game(), store.progress().stored);
            match self.replicator.seal(host, std::mem::take(&mut is_changed), store.game()) {
                Ok(Some(entry)) => store.add(entry),
                Ok(None) if store.is_written() || self.failure.is_some() => break is_committed,
                Ok(None) => {}
                Err(error) => {
                    (self.failure, self.is_settled) = (Some(error.kind()), false);
                    return Some(Wait::Disk);
                }
            }
            self.failure = self.failure.or_else(|| store.write().err().map(kind));
        };
        self.has_stored_game |= store.is_written();
        if !self.has_stored_game {
            self.is_settled = false;
            return Some(Wait::Disk);
        }
        self.replicator.send_entries(store.game());
        // Once its end has been shown, a game has nothing left to lose.
        let is_over = host.stage() == Stage::Over && host.has_outcome();
        let waits = self.replicator.obstacle(store.game(), self.failure.is_none()).filter(|_| !is_over);
        self.is_settled = is_over || (is_committed && waits != Some(Wait::Majority));
        waits
    }

    pub fn left(&mut self, key: Key) {
        self.replicator.left(key, lock(&self.store).game());
    }

    pub fn next_wakeup(&self, now: Time) -> Option<Time> {
        self.failure.map(|_| now + RETRY)
    }

    /// Whether the game can't do without this key's share, or not yet.
    pub fn counts(&self, key: Key) -> bool {
        lock(&self.store).game().counts(key)
    }
}
