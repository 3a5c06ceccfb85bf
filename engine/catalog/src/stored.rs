//! Small JSON files with a format version, written whole or not at all.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::write_atomically;

pub const VERSION: u32 = 1;
/// A longer file counts as damaged.
const MAX_BYTES: u64 = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("{}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
    #[error("{}: the file is damaged ({}). It was left as it is: move it away to start afresh", .0.display(), .1)]
    Damaged(PathBuf, String),
    #[error("{}: a newer Rummage wrote this file. It was left as it is: update Rummage", .0.display())]
    Newer(PathBuf),
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u64,
    content: T,
}

/// `None` if there is no such file.
pub fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, FileError> {
    Ok(read_up_to(path, VERSION.into())?.map(|(_, content)| content))
}

/// For a format with versions of its own: the file's version, and its content.
pub fn read_up_to<T: DeserializeOwned>(path: &Path, latest: u64) -> Result<Option<(u64, T)>, FileError> {
    let mut bytes = Vec::new();
    match std::fs::File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        read => read.map_err(|error| FileError::Io(path.into(), error))?,
    };
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let damaged = |error: serde_json::Error| FileError::Damaged(path.into(), error.to_string());
    if serde_json::from_slice::<Versioned<Option<serde::de::IgnoredAny>>>(bytes).map_err(damaged)?.version > latest {
        return Err(FileError::Newer(path.into()));
    }
    let Versioned { version, content } = serde_json::from_slice(bytes).map_err(damaged)?;
    Ok(Some((version, content)))
}

pub fn write(path: &Path, content: &impl Serialize) -> Result<(), FileError> {
    write_as(path, VERSION.into(), content)
}

pub fn write_as(path: &Path, version: u64, content: &impl Serialize) -> Result<(), FileError> {
    let bytes = serde_json::to_vec(&Versioned { version, content }).map_err(io::Error::other);
    bytes.and_then(|bytes| write_atomically(path, &bytes)).map_err(|error| FileError::Io(path.into(), error))
}
