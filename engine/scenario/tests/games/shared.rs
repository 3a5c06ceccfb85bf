//! The shared card file and scenarios, where they are present.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rummage_catalog::{Catalog, Progress};

pub fn path(file: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(file);
    path.exists().then_some(path)
}

static CATALOG: LazyLock<Option<Catalog>> = LazyLock::new(|| {
    path("cards/oracle-cards.json.gz").map(|file| Catalog::from_file(&file, &Progress::default()).unwrap())
});

pub fn catalog() -> Option<&'static Catalog> {
    if CATALOG.is_none() {
        eprintln!("skipped: there is no card file in ../shared");
    }
    CATALOG.as_ref()
}
