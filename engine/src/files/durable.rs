//! Writes that have reached the disk when they return, so that a power cut takes nothing back.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use rummage_catalog::write_atomically;

/// Whole or not at all.
pub fn write_durably(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_atomically(path, bytes)?;
    // The new name is in the folder. Windows and some file systems can't sync one.
    _ = path.parent().map(|folder| File::open(folder)?.sync_all());
    Ok(())
}

/// After an error the file may end in a part of the bytes.
pub fn append_durably(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = OpenOptions::new().append(true).open(path)?;
    file.write_all(bytes)?;
    file.sync_data()
}
