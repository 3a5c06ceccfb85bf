//! Reads Scryfall and MTGJSON card files as a stream.

mod cards;
mod mtgjson;
mod scryfall;
mod stream;
mod walk;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::Progress;
use crate::facts::Record;

const MAX_BYTES: u64 = 4 << 30;
const MAX_RECORD_BYTES: u64 = 8 << 20;

/// The message gives the cause. The caller knows the file, and names it.
#[derive(Debug, thiserror::Error)]
pub enum CardFileError {
    #[error("the file can't be read: {0}")]
    Io(io::Error),
    #[error("the file is empty")]
    Empty,
    #[error("this is {0}, not a Scryfall or MTGJSON card file")]
    WrongKind(&'static str),
    #[error("the file is cut off before its end")]
    CutOff,
    #[error("the file is damaged: {0}")]
    Damaged(String),
    #[error("the file holds no cards in Scryfall's or MTGJSON's form")]
    NoCards,
    #[error("the file is over 4 GB when unpacked, which is the limit")]
    TooLarge,
    #[error("one record in the file is over 8 MB, which is the limit")]
    RecordTooLarge,
    #[error("the file has over 200,000 different cards or 200 MB of card text, which is the limit")]
    TooManyCards,
    #[error("cancelled")]
    Cancelled,
}

pub(crate) fn open(path: &Path, progress: &Progress) -> Result<File, CardFileError> {
    if path.is_dir() {
        return Err(CardFileError::WrongKind("a folder"));
    }
    let file = File::open(path).map_err(CardFileError::Io)?;
    progress.set_total(file.metadata().map_err(CardFileError::Io)?.len());
    Ok(file)
}

/// One record for each card name, sorted.
pub(crate) fn read(mut reader: impl Read, progress: &Progress) -> Result<Vec<Record>, CardFileError> {
    read_dyn(&mut reader, progress)
}

/// Not generic, so that it is compiled once, with this crate's optimisation.
fn read_dyn(reader: &mut dyn Read, progress: &Progress) -> Result<Vec<Record>, CardFileError> {
    if progress.total().is_some_and(|bytes| bytes > MAX_BYTES) {
        return Err(CardFileError::TooLarge);
    }
    let meter = stream::Meter::new(progress, MAX_BYTES);
    let records = walk::cards(stream::json_text(reader, &meter)?, &meter)?.finish()?;
    match records.is_empty() {
        _ if progress.is_cancelled() => Err(CardFileError::Cancelled),
        true => Err(CardFileError::NoCards),
        false => Ok(records),
    }
}

/// The whole of a JSON file, unpacked and in UTF-8. Past `limit` bytes it is too large.
pub(crate) fn json_bytes(reader: &mut dyn Read, limit: u64, progress: &Progress) -> Result<Vec<u8>, CardFileError> {
    let meter = stream::Meter::new(progress, limit);
    let (mut text, mut bytes) = (stream::json_text(reader, &meter)?, Vec::new());
    while text.by_ref().take(MAX_RECORD_BYTES / 2).read_to_end(&mut bytes)? > 0 {
        meter.start_record();
    }
    Ok(bytes)
}

/// The kind of a file that is not text, by its first bytes.
pub(crate) fn binary_kind(start: &[u8]) -> Option<&'static str> {
    const KINDS: [(&[u8], &str); 10] = [
        (b"\x1f\x8b", "a gzip archive"),
        (b"PK\x03\x04", "a zip archive or an office document"),
        (b"\xfd7zXZ", "an xz archive"),
        (b"BZh9", "a bzip2 archive"),
        (b"\xd0\xcf\x11\xe0", "an office document"),
        (b"%PDF", "a PDF"),
        (b"\x89PNG", "a picture"),
        (b"\xff\xd8\xff", "a picture"),
        (b"GIF8", "a picture"),
        (b"SQLite format", "a database"),
    ];
    KINDS.iter().find(|(mark, _)| start.starts_with(mark)).map(|(_, kind)| *kind)
}
