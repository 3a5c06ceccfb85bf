//! The installed cards on disk: a mark, a version, a checksum, then the printed cards in postcard.

use std::io;
use std::path::{Path, PathBuf};

use crate::facts::Record;
use crate::write_atomically;

const MARK: &[u8] = b"rummage cards\n";
/// Postcard has no field names, so any change to `Record` needs a new version.
const VERSION: u32 = 2;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{}: the installed cards can't be read: {source}", path.display())]
    Read { path: PathBuf, source: io::Error },
    #[error("{}: the cards can't be saved: {source}", path.display())]
    Write { path: PathBuf, source: io::Error },
    #[error("{}: the installed cards are damaged; download or import the cards again", path.display())]
    Damaged { path: PathBuf },
    #[error("{}: another version of Rummage installed these cards; download or import the cards again", path.display())]
    OtherVersion { path: PathBuf },
}

fn path(home: &Path) -> PathBuf {
    home.join("cards.bin")
}

fn checksum(body: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(body);
    crc.sum().to_le_bytes()
}

/// Empty if nothing is installed.
pub(crate) fn read(home: &Path) -> Result<Vec<Record>, StoreError> {
    let path = path(home);
    let bytes = match std::fs::read(&path) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        Err(source) => return Err(StoreError::Read { path, source }),
    };
    let damaged = || StoreError::Damaged { path: path.clone() };
    let (version, rest) = bytes.strip_prefix(MARK).and_then(<[u8]>::split_first_chunk).ok_or_else(damaged)?;
    let decode: fn(&[u8]) -> postcard::Result<Vec<Record>> = match u32::from_le_bytes(*version) {
        1 => crate::migrations::from_version_1,
        VERSION => |body| postcard::from_bytes(body),
        _ => return Err(StoreError::OtherVersion { path }),
    };
    let (_, body) = rest.split_first_chunk().filter(|(sum, body)| **sum == checksum(body)).ok_or_else(damaged)?;
    decode(body).map_err(|_| damaged())
}

pub(crate) fn write(home: &Path, records: &[Record]) -> Result<(), StoreError> {
    let path = path(home);
    let written = postcard::to_stdvec(records)
        .map_err(io::Error::other)
        .and_then(|body| write_atomically(&path, &[MARK, &VERSION.to_le_bytes(), &checksum(&body), &body].concat()));
    written.map_err(|source| StoreError::Write { path, source })
}

#[cfg(test)]
mod tests {
    use rummage_model::{Layout, PrintedFace};

    use super::*;
    use crate::Images;

    #[test]
    fn the_stored_layout_changes_only_with_the_version() {
        let mut record = Record::default();
        record.printed.layout = Layout::Prepare;
        record.printed.faces.push(PrintedFace::default());
        record.facts.images.push(Images::default());
        let layout = [&[0, 7, 1][..], &[0; 17], &[1], &[0; 10]].concat();
        assert_eq!((VERSION, postcard::to_stdvec(&record).unwrap()), (2, layout));
    }
}
