//! A file is lines of JSON in one or more gzip members, so that it can grow and each part has its checksum.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use serde::Serialize;

use super::Kind;

/// Unpacked.
pub const MAX_FILE_BYTES: u64 = 512 << 20;
const GZIP: u8 = 0x1f;

/// The file is left as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    pub path: PathBuf,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Cause {
    #[error("{0}")]
    Io(String),
    #[error("this is neither a saved game nor a replay")]
    Foreign,
    #[error("this is a {0}, not a {1}")]
    Other(Kind, Kind),
    #[error("a newer version of Rummage wrote this {0}; update Rummage to open it")]
    Newer(Kind),
    #[error("this game is sealed: it opens when you host a pod from it and a majority of its players join")]
    Sealed,
    #[error("the file is damaged: {0}")]
    Damaged(String),
    #[error("the file holds more than {} MB", MAX_FILE_BYTES >> 20)]
    TooLarge,
}

impl Cause {
    pub fn at(self, path: &Path) -> FileError {
        FileError { path: path.to_owned(), cause: self }
    }

    pub(crate) fn damaged(what: impl ToString) -> Cause {
        Cause::Damaged(what.to_string())
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Cause {
        Cause::Io(error.to_string())
    }
}

impl FileError {
    pub fn is_foreign(&self) -> bool {
        self.cause == Cause::Foreign
    }
}

/// Runs work on a file, and names the file in its error.
pub(super) fn on_file<T>(path: &Path, work: impl FnOnce() -> Result<T, Cause>) -> Result<T, FileError> {
    work().map_err(|cause| cause.at(path))
}

pub(super) fn open(path: &Path) -> io::Result<BufReader<File>> {
    File::open(path).map(BufReader::new)
}

/// With its line end.
pub(crate) fn line(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut bytes = serde_json::to_vec(value)?;
    bytes.push(b'\n');
    Ok(bytes)
}

/// One gzip member.
pub(crate) fn pack(text: &[u8]) -> io::Result<Vec<u8>> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::new(3));
    packer.write_all(text)?;
    packer.finish()
}

/// As much of it as can be read.
pub(super) fn first_line(mut file: impl BufRead) -> io::Result<Vec<u8>> {
    const MOST: u64 = 1 << 16;
    let mut line = Vec::new();
    if file.fill_buf()?.first() == Some(&GZIP) {
        let _ = BufReader::new(GzDecoder::new(file)).take(MOST).read_until(b'\n', &mut line);
    } else {
        file.take(MOST).read_until(b'\n', &mut line)?;
    }
    Ok(line)
}

/// The text of a file, as far as it is sound. A file that has been unpacked is read too.
pub(super) struct Text {
    bytes: Vec<u8>,
    /// Something follows that is damaged, and not just cut short as a crash leaves it.
    pub is_damaged: bool,
}

impl Text {
    pub fn read(mut file: impl BufRead) -> Result<Text, Cause> {
        let mut text = Text { bytes: Vec::new(), is_damaged: false };
        if file.fill_buf()?.first() != Some(&GZIP) {
            file.by_ref().take(MAX_FILE_BYTES + 1).read_to_end(&mut text.bytes)?;
        }
        while text.bytes.len() as u64 <= MAX_FILE_BYTES {
            if file.fill_buf()?.is_empty() {
                return Ok(text);
            }
            let sound = text.bytes.len();
            let room = MAX_FILE_BYTES + 1 - sound as u64;
            if let Err(error) = GzDecoder::new(&mut file).take(room).read_to_end(&mut text.bytes) {
                text.bytes.truncate(sound);
                text.is_damaged = error.kind() != io::ErrorKind::UnexpectedEof;
                return Ok(text);
            }
        }
        Err(Cause::TooLarge)
    }

    pub fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.bytes.split_inclusive(|byte| *byte == b'\n').filter(|line| !line.trim_ascii().is_empty())
    }
}
