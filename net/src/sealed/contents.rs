//! What is inside a sealed game or a sealed save.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use rummage_engine::{Cause, Kind, MAX_FILE_BYTES, Migration, Save, Table, migrations};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::ShareKey;
use crate::host::HostState;
use crate::{Digest, Key, Keys, Time, time};

/// What each host of a game passes on to the next, beside its state.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Secrets {
    /// Of the people who have had a seat.
    pub share_keys: BTreeMap<Key, ShareKey>,
    /// The keys of the game's saves are made from it.
    pub save_secret: Digest,
}

impl Secrets {
    pub fn new(share_keys: BTreeMap<Key, ShareKey>) -> Secrets {
        Secrets { share_keys, save_secret: Digest::random() }
    }

    /// Only one who has opened the game can sign with them.
    pub(super) fn game_keys(&self) -> Keys {
        Keys::from_seed(Digest::hash("game keys", &[&self.save_secret.0]))
    }
}

#[derive(Serialize, Deserialize)]
struct Head<State, Rest> {
    version: u64,
    state: State,
    secrets: Rest,
}

/// The JSON of all but the table.
pub(super) fn head(state: &HostState, secrets: &Secrets) -> io::Result<Vec<u8>> {
    Ok(serde_json::to_vec(&Head { version: migrations::VERSION, state, secrets })?)
}

/// Four bytes of length, the [`head`] deflated if there is a new one, and a save or more of one.
pub(super) fn pack(head: Option<&[u8]>, save: &[u8]) -> io::Result<Vec<u8>> {
    let deflate = |head| {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(head).and_then(|()| encoder.finish())
    };
    let head = head.map(deflate).transpose()?.unwrap_or_default();
    Ok([&(head.len() as u32).to_be_bytes()[..], &head, save].concat())
}

/// A game that has been decrypted.
#[derive(Default)]
pub(crate) struct Contents {
    /// The latest, deflated.
    head: Vec<u8>,
    pub save: Vec<u8>,
}

impl Contents {
    /// Takes what [`pack`] made.
    pub(super) fn add(&mut self, packed: &[u8]) -> Option<()> {
        let (length, rest) = packed.split_first_chunk()?;
        let (head, save) = rest.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        if !head.is_empty() {
            self.head = head.to_vec();
        }
        self.save.extend_from_slice(save);
        Some(())
    }

    /// The calling thread needs the stack that a table does.
    pub fn resume(&self, now: Time) -> Result<(HostState, Table, Secrets), Cause> {
        let damaged = |error: serde_json::Error| Cause::Damaged(error.to_string());
        let mut json = Vec::new();
        DeflateDecoder::new(&self.head[..]).take(MAX_FILE_BYTES).read_to_end(&mut json)?;
        let head: Head<Value, Value> = serde_json::from_slice(&json).map_err(damaged)?;
        if head.version > migrations::VERSION {
            return Err(Cause::Newer(Kind::Save));
        }
        let state = Migration::from_version(head.version).read(&head.state).map_err(damaged)?;
        let secrets = serde_json::from_value(head.secrets).map_err(damaged)?;
        let mut table = Table::resume(Save::read(&self.save[..])?, time::instant(now))?;
        table.play_to_next_decision();
        Ok((state, table, secrets))
    }
}
