//! The sealed game: the host's state and its table, encrypted, of which every player keeps a copy.
//!
//! Its key is split among the players, the *holders*, so that it takes a majority ([`lock`]). The copies are kept as
//! Raft keeps a log: the host of a term sends entries, and shows nobody a decision until enough holders have it on
//! disk ([`replicator`]). Without a host the holders elect one, and each vote carries a share of the key
//! ([`election`]). All but [`store`] are free of sockets, files and clocks.

mod contents;
mod election;
mod game;
mod lock;
mod mandate;
mod replicator;
mod save;
mod store;

use std::fmt;
use std::sync::{Arc, Mutex};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(crate) use self::contents::{Contents, Secrets};
pub(crate) use self::election::{Election, Message, Output, Players, Role, Status};
pub(crate) use self::game::{Entry, Position, SealedGame, Term};
pub(crate) use self::lock::{Lock, Scope, Share, ShareKey, share_key};
pub(crate) use self::mandate::Mandate;
pub(crate) use self::replicator::Replicator;
pub(crate) use self::save::SealedSave;
pub(crate) use self::store::Store;
use crate::Digest;

/// A host's task writes it, and the task of the host's own seat reads it.
pub(crate) type SharedStore = Arc<Mutex<Store>>;

/// From a member's program to the host's. The room and the table never see these.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum FromHolder {
    /// Once on each connection.
    Hello(ShareKey, Progress),
    /// Answers [`ToHolder::Entries`]. A disk that has failed has stored nothing.
    Stored(Progress),
    /// Asks for a save of this name, or with none for a bug report.
    Save(Option<String>),
    /// Answers [`ToHolder::Unlock`].
    Share(Share),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ToHolder {
    Entries(Vec<Entry>),
    /// Why the game stands still, or that it no longer does.
    Waiting(Option<Wait>),
    /// Answers [`FromHolder::Save`] with the file, or with the reason why there is none.
    Saved(Result<Bytes, String>),
    /// After the game: what opens its saves.
    SaveSecret(Digest),
    /// The pod is hosted from a save with this lock, which has so many of its shares.
    Unlock(Lock, usize),
}

/// How far a holder's copy is on disk, and the latest term that they have voted in or seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub stored: Position,
    pub promised: Term,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub(crate) enum Wait {
    #[error("The game waits until a majority of its players is connected.")]
    Majority,
    #[error("The game waits until it can be saved. A disk is full, or can't be written to.")]
    Disk,
}

/// The least number that is more than half.
pub(crate) fn majority(holders: usize) -> usize {
    holders / 2 + 1
}

/// Written in Base64.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Bytes(pub Vec<u8>);

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} bytes", self.0.len())
    }
}

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Bytes, D::Error> {
        STANDARD.decode(String::deserialize(deserializer)?).map(Bytes).map_err(serde::de::Error::custom)
    }
}
