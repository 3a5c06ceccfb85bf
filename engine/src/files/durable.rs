//! A write that has reached the disk when it returns, so that a power cut takes nothing back.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::Path;

/// After an error the file may end in a part of the bytes.
pub fn append_durably(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = OpenOptions::new().append(true).open(path)?;
    file.write_all(bytes)?;
    file.sync_data()
}
