//! The data folder.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
#[error("this account has no home folder; set RUMMAGE_HOME to a folder for Rummage's data")]
pub struct NoDataFolder;

/// `RUMMAGE_HOME`, else the platform's data folder. It may not exist yet.
pub fn data_folder() -> Result<PathBuf, NoDataFolder> {
    let chosen = std::env::var_os("RUMMAGE_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
    let platform = || Some(directories::ProjectDirs::from("", "", "Rummage")?.data_dir().to_owned());
    chosen.or_else(platform).ok_or(NoDataFolder)
}

/// Writes the whole file or leaves the old one, even if the power fails. Makes its folder if need be.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    // The new name is in the folder. Windows and some file systems can't sync one.
    _ = std::fs::File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
