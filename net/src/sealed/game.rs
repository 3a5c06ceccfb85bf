//! One copy of a sealed game: an entry with the whole of it, and the entries since.

use serde::{Deserialize, Serialize};

use super::lock::{decrypt, encrypt};
use super::{Bytes, Contents, Lock};
use crate::{Digest, Key};

/// No host sends so much without starting afresh.
const MAX_BYTES: usize = 256 << 20;
const MAX_ENTRIES: usize = 10_000;

/// The time of one host. Each election makes a new one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Term {
    /// The room's `terms`, which tell its games apart.
    pub game: u64,
    pub number: u64,
}

/// Of two copies, the one at the greater position has every decision of the other that anyone was shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Position {
    pub term: Term,
    pub index: u64,
}

impl Position {
    pub(super) fn next(self) -> Position {
        Position { index: self.index.saturating_add(1), ..self }
    }

    fn label(self) -> Vec<u8> {
        [self.term.game, self.term.number, self.index].map(u64::to_be_bytes).concat()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub position: Position,
    /// An entry that has one holds the whole game, under a new key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lock: Option<Lock>,
    /// While the holders change: those from before, who count as well (Raft's joint consensus).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former: Vec<Key>,
    pub body: Bytes,
}

impl Entry {
    pub(super) fn seal(position: Position, lock: Option<Lock>, former: Vec<Key>, key: Digest, body: Vec<u8>) -> Entry {
        Entry { position, lock, former, body: encrypt(key, &position.label(), body) }
    }
}

#[derive(Default)]
pub(crate) struct SealedGame {
    entries: Vec<Entry>,
    bytes: usize,
}

impl SealedGame {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn position(&self) -> Position {
        self.entries.last().map(|entry| entry.position).unwrap_or_default()
    }

    pub fn lock(&self) -> Option<&Lock> {
        self.entries.first()?.lock.as_ref()
    }

    pub fn holders(&self) -> Vec<Key> {
        self.lock().map(Lock::holders).unwrap_or_default()
    }

    pub fn former(&self) -> &[Key] {
        self.entries.last().map_or(&[], |entry| &entry.former)
    }

    /// Whether this key's vote and disk count.
    pub fn counts(&self, key: Key) -> bool {
        self.holders().contains(&key) || self.former().contains(&key)
    }

    /// Whether those for whom `is_one` holds are enough of the holders, and of the former ones if there are any.
    pub fn has(&self, enough: fn(usize) -> usize, is_one: impl Fn(Key) -> bool) -> bool {
        let are_enough = |keys: &[Key]| keys.iter().filter(|key| is_one(**key)).count() >= enough(keys.len());
        self.lock().is_some() && are_enough(&self.holders()) && (self.former().is_empty() || are_enough(self.former()))
    }

    /// Takes the next entry, or a later whole game. Any other is passed over.
    pub fn add(&mut self, entry: Entry) -> bool {
        if entry.lock.is_some() && entry.position > self.position() {
            *self = SealedGame::default();
        } else if self.entries.is_empty()
            || entry.position != self.position().next()
            || self.bytes > MAX_BYTES
            || self.entries.len() > MAX_ENTRIES
        {
            return false;
        }
        self.bytes += entry.body.0.len();
        self.entries.push(entry);
        true
    }

    /// What a copy at this position lacks.
    pub fn since(&self, position: Position) -> &[Entry] {
        &self.entries[self.entries.partition_point(|entry| entry.position <= position)..]
    }

    /// The error is the number of entries that are sound.
    pub fn open(&self, key: Digest) -> Result<Contents, usize> {
        let mut contents = Contents::default();
        for (place, entry) in self.entries.iter().enumerate() {
            decrypt(key, &entry.position.label(), &entry.body).and_then(|body| contents.add(&body)).ok_or(place)?;
        }
        Ok(contents)
    }

    pub fn truncate(&mut self, entries: usize) {
        self.entries.truncate(entries);
    }
}
