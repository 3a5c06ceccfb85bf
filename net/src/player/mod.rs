//! The player at this machine: a key pair, a name, an avatar and the people they know. There are no accounts.

mod keys;
mod profile;

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

pub use self::keys::Keys;
pub(crate) use self::keys::{Signature, fingerprint};
pub use self::profile::{Avatar, BadPicture, Picture, Profile};
use crate::stored::{self, FileError};
use crate::{Key, ServerAddress, text};

/// Cheap to clone. A second Rummage that runs on the same data folder is a second player.
#[derive(Clone)]
pub struct Player(Arc<Inner>);

struct Inner {
    keys: Keys,
    home: PathBuf,
    folder: PathBuf,
    details: Mutex<Details>,
    /// Held for as long as this process is this player.
    _lock: File,
}

/// All that a player can change about themselves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    pub profile: Profile,
    /// Each with the name that they had then.
    pub friends: BTreeMap<Key, String>,
    /// Their chat is dropped, and they can't join a pod that this player hosts.
    pub blocked: BTreeMap<Key, String>,
    /// Whether chat hides rude words.
    pub word_filter: bool,
    /// Words that the filter hides beside its own.
    pub filtered_words: Vec<String>,
    /// The key that each server had when it was first visited.
    pub servers: BTreeMap<String, Key>,
    /// What each calls itself, by the same `NAME:PORT`.
    pub server_names: BTreeMap<String, String>,
    pub server_passwords: BTreeMap<String, String>,
}

impl Details {
    /// With its key, so that a server that has a new one can be visited again.
    pub fn forget_server(&mut self, place: &str) {
        self.servers.remove(place);
        self.server_names.remove(place);
        self.server_passwords.remove(place);
    }
}

impl Player {
    /// Reads the player from the data folder `home`, or makes one. It touches no network.
    pub fn open(home: &Path) -> Result<Player, FileError> {
        let mut number = 1;
        loop {
            match Player::claim(home, home.join("players").join(number.to_string()))? {
                Some(player) => return Ok(player),
                None => number += 1,
            }
        }
    }

    /// The other players of this data folder that no running Rummage is. Each is claimed while it lives.
    pub(crate) fn idle_others(&self) -> impl Iterator<Item = Player> {
        let folders =
            std::fs::read_dir(self.0.home.join("players")).into_iter().flatten().flatten().map(|it| it.path());
        let others = folders.filter(|folder| *folder != self.0.folder && folder.join("pods").exists());
        others.filter_map(|folder| Player::claim(&self.0.home, folder).ok()?)
    }

    /// `None` if another process is that player.
    fn claim(home: &Path, folder: PathBuf) -> Result<Option<Player>, FileError> {
        let Some(lock) = lock(&folder)? else { return Ok(None) };
        let keys = Keys::open(&folder.join("key.json"))?;
        let key = keys.key();
        let profile = Profile { name: format!("Player {}", &key.short()[..4]), avatar: Avatar::BuiltIn(key.0[0]) };
        let details = stored::read(&folder.join("player.json"))?.unwrap_or(Details { profile, ..Details::default() });
        let (home, details) = (home.to_owned(), Mutex::new(details));
        Ok(Some(Player(Arc::new(Inner { keys, home, folder, details, _lock: lock }))))
    }

    pub fn key(&self) -> Key {
        self.0.keys.key()
    }

    pub fn details(&self) -> Details {
        self.read(Details::clone)
    }

    /// Changes the details and stores them. If that fails, the change still holds for this run.
    pub fn edit(&self, change: impl FnOnce(&mut Details)) -> Result<(), FileError> {
        let mut details = self.0.details.lock().unwrap_or_else(PoisonError::into_inner);
        change(&mut details);
        details.profile.name = text::name(&details.profile.name, "Player");
        stored::write(&self.file("player.json"), &*details)
    }

    pub(crate) fn read<T>(&self, look: impl FnOnce(&Details) -> T) -> T {
        look(&self.0.details.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(crate) fn keys(&self) -> &Keys {
        &self.0.keys
    }

    /// The data folder.
    pub(crate) fn home(&self) -> &Path {
        &self.0.home
    }

    /// With the key that it had on the first visit, unless the address names one.
    pub(crate) fn pinned(&self, server: &ServerAddress) -> ServerAddress {
        let key = server.key.or_else(|| self.read(|details| details.servers.get(&server.place()).copied()));
        ServerAddress { key, ..server.clone() }
    }

    /// Empty if none has been given.
    pub(crate) fn server_password(&self, server: &ServerAddress) -> String {
        self.read(|details| details.server_passwords.get(&server.place()).cloned().unwrap_or_default())
    }

    pub(crate) fn pin(&self, server: &ServerAddress, key: Key) -> Result<(), FileError> {
        if self.read(|details| details.servers.get(&server.place()) == Some(&key)) {
            return Ok(());
        }
        self.edit(|details| _ = details.servers.insert(server.place(), key))
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.0.folder.join(name)
    }
}

/// Makes the folder and claims it. `None` if another process has it.
pub(crate) fn lock(folder: &Path) -> Result<Option<File>, FileError> {
    let failed = |error| FileError::Io(folder.into(), error);
    std::fs::create_dir_all(folder).map_err(failed)?;
    let file = File::create(folder.join("lock")).map_err(failed)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Ok(None),
        // A file system without locks still has one player.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(file)),
    }
}
