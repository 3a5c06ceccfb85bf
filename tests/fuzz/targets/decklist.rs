//! Bytes as a decklist of any format, which is then checked.

#![no_main]

use std::sync::LazyLock;

use rummage_engine::catalog::{Catalog, Import};

static CATALOG: LazyLock<Catalog> = LazyLock::new(Catalog::starter);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(import) = Import::from_bytes(bytes, None, &CATALOG) {
        import.deck.check(&CATALOG);
    }
});
