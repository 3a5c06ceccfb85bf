//! A named save or a bug report of a game that holds the secrets of two or more people.

use std::io;
use std::path::Path;

use rummage_engine::catalog::write_atomically;
use rummage_engine::{Cause, read_sealed_save, write_sealed_save};
use serde::{Deserialize, Serialize};

use super::contents::{head, pack};
use super::lock::{decrypt, encrypt};
use super::{Bytes, Contents, Lock, Scope, Secrets};
use crate::host::HostState;
use crate::{Digest, Key};

/// A majority's shares open it, and so does the secret that the host tells after the game.
#[derive(Serialize, Deserialize)]
pub(crate) struct SealedSave {
    salt: Digest,
    pub lock: Lock,
    body: Bytes,
}

fn key(save_secret: Digest, salt: Digest) -> Digest {
    Digest::hash("save", &[&save_secret.0, &salt.0])
}

impl SealedSave {
    /// The bytes of its file.
    pub(super) fn seal(save: &[u8], state: &HostState, secrets: &Secrets, holders: &[Key]) -> Result<Vec<u8>, Cause> {
        let holders: Vec<_> = holders.iter().filter_map(|key| Some((*key, *secrets.share_keys.get(key)?))).collect();
        let salt = Digest::random();
        let key = key(secrets.save_secret, salt);
        let head = head(state, &Secrets::new(secrets.share_keys.clone()))?;
        let body = encrypt(key, &[], pack(Some(&head), save)?);
        write_sealed_save(save, &SealedSave { salt, lock: Lock::deal(key, Scope::Save, &holders), body })
    }

    pub fn open(&self, key: Digest) -> Option<Contents> {
        let mut contents = Contents::default();
        contents.add(&decrypt(key, &[], &self.body)?).map(|()| contents)
    }

    /// Makes the file a plain save, if it is a sealed one of the game that has this secret.
    pub fn unseal(file: &Path, save_secret: Digest) -> io::Result<()> {
        let sealed = read_sealed_save::<SealedSave>(file).ok().flatten();
        let contents = sealed.and_then(|sealed| sealed.open(key(save_secret, sealed.salt)));
        contents.map_or(Ok(()), |contents| write_atomically(file, &contents.save))
    }
}
