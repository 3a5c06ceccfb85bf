//! The build script of each crate with tests that read `../shared`. It sets `cfg(shared)` where that folder is, so
//! that elsewhere those tests are reported as ignored.

use std::path::PathBuf;

pub fn main() {
    let package = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let workspace = package.ancestors().find(|folder| folder.join("Cargo.lock").exists()).unwrap_or(&package);
    let shared = workspace.with_file_name("shared");
    let cards = shared.join("cards/oracle-cards.json.gz");
    println!("cargo::rustc-check-cfg=cfg(shared)");
    println!("cargo::rustc-env=RUMMAGE_SHARED={}", shared.display());
    // Watching a path that is missing would build the crate again every time. So when the folder comes,
    // this file has to be touched, and a test says so.
    println!("cargo::rerun-if-changed={}", workspace.join("tests/find_shared.rs").display());
    if cards.exists() {
        println!("cargo::rustc-cfg=shared");
        println!("cargo::rerun-if-changed={}", cards.display());
    }
}
