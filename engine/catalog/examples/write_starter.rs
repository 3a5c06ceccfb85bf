//! Writes `assets/starter` from a card file and the five decklists.
//!
//! `cargo run -p rummage-catalog --example write_starter -- CARD_FILE DECKLIST...`
//!
//! A list is the starter deck whose name its file name ends in: `scd-first-flight.txt` is First Flight.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use rummage_catalog::{Catalog, Deck, Import, Progress, starter_decks, starter_files, write_atomically};

fn main() -> ExitCode {
    let Err(error) = write() else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

fn write() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let (cards, lists) = arguments.split_first().ok_or("usage: write_starter CARD_FILE DECKLIST...")?;
    let in_file = |file: &Path, cause: &dyn Error| format!("{}: {cause}", file.display());
    let catalog = Catalog::from_file(cards, &Progress::default()).map_err(|cause| in_file(cards, &cause))?;
    let mut decks = Vec::new();
    for Deck { name, .. } in starter_decks() {
        let ending = name.to_lowercase().replace(' ', "-");
        let list =
            lists.iter().find(|list| list.file_stem().is_some_and(|stem| stem.to_string_lossy().ends_with(&ending)));
        let list = list.ok_or(format!("no decklist's name ends in {ending}"))?;
        let deck = Import::from_file(list, &catalog).map_err(|cause| in_file(list, &cause))?.deck;
        decks.push(Deck { name: name.clone(), ..deck });
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/starter");
    for (name, content) in starter_files(&decks, &catalog)? {
        write_atomically(&folder.join(&name), content.as_bytes())?;
        println!("wrote assets/starter/{name}");
    }
    Ok(())
}
