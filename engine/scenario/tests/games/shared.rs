//! The shared card file and scenarios. A test that reads them is ignored unless `cfg(shared)` is set.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rummage_catalog::{Catalog, Progress};

pub fn path(file: &str) -> PathBuf {
    Path::new(env!("RUMMAGE_SHARED")).join(file)
}

pub fn catalog() -> &'static Catalog {
    static READ: LazyLock<Catalog> =
        LazyLock::new(|| Catalog::from_file(&path("cards/oracle-cards.json.gz"), &Progress::default()).unwrap());
    &READ
}

/// Whether the files that are made from the shared ones are to be written, rather than checked.
pub fn is_recording() -> bool {
    std::env::var_os("RUMMAGE_RECORD").is_some()
}
