//! What the tests that cross crates share.
//!
//! Internal to Rummage: nothing here is a stable interface.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::thread;

use rummage_engine::bot::STACK_BYTES;
use rummage_engine::catalog::{Catalog, Deck, Progress, find_deck, starter_decks};
use rummage_engine::rules::Entrant;

/// The folder with a file of each version of each stored format.
pub fn versions() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("versions")
}

fn entrant(deck: &Deck, catalog: &Catalog) -> Entrant {
    let cards = deck.for_game(catalog).expect("the catalog has the deck's cards");
    Entrant { name: deck.name.clone(), commanders: cards.commanders, library: cards.library, ..Entrant::default() }
}

pub fn starters() -> &'static [Entrant] {
    static READ: LazyLock<Vec<Entrant>> = LazyLock::new(|| {
        let catalog = Catalog::starter();
        starter_decks().iter().map(|deck| entrant(deck, &catalog)).collect()
    });
    &READ
}

pub fn shared() -> &'static Path {
    Path::new(env!("RUMMAGE_SHARED"))
}

/// Every card of `../shared`.
pub fn all_cards() -> &'static Catalog {
    static READ: LazyLock<Catalog> = LazyLock::new(|| {
        let file = shared().join("cards/oracle-cards.json.gz");
        Catalog::from_file(&file, &Progress::default()).expect("the shared cards can be read")
    });
    &READ
}

/// The preconstructed decks of `../shared`.
pub fn precons() -> &'static [Entrant] {
    static READ: LazyLock<Vec<Entrant>> = LazyLock::new(|| {
        let (files, catalog) = (shared().join("decks/precon").read_dir().expect("there are precons"), all_cards());
        let mut files: Vec<_> = files.flatten().map(|file| file.path()).collect();
        files.sort();
        files.iter().map(|file| entrant(&find_deck(file, catalog).expect("a precon can be read"), catalog)).collect()
    });
    &READ
}

/// The widest choice of decks that this machine has.
pub fn precons_or_starters() -> &'static [Entrant] {
    if cfg!(shared) { precons() } else { starters() }
}

/// The decks that play a game, as its seed picks them.
pub fn pick(decks: &[Entrant], seats: usize, seed: u64) -> Vec<Entrant> {
    (0..seats).map(|seat| decks[(seed as usize * seats + seat) * 7 % decks.len()].clone()).collect()
}

/// Runs work that plays a game.
pub fn on_a_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).expect("a thread starts");
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
