//! A save whose game is encrypted. Its first line is that of any save, and its second is the caller's.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::lines::{self, line, on_file, pack};
use super::{Cause, FileError, Kind, Summary};

/// The file that holds `sealed` in place of the game of `save`.
pub fn write_sealed_save(save: &[u8], sealed: &impl Serialize) -> Result<Vec<u8>, Cause> {
    let summary = Summary { sealed: true, ..Summary::parse(&lines::first_line(save)?)? };
    Ok([pack(&summary.line()?)?, pack(&line(sealed)?)?].concat())
}

/// `None` if the save is not sealed.
pub fn read_sealed_save<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, FileError> {
    if !Summary::of(path)?.sealed {
        return Ok(None);
    }
    on_file(path, || {
        let (_, text) = Summary::with_text(lines::open(path)?, Kind::Save)?;
        let sealed = text.lines().nth(1).ok_or(Cause::damaged("its sealed game can't be read"))?;
        serde_json::from_slice(sealed).map_err(Cause::damaged)
    })
}
