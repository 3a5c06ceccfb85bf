//! The player's decks, a JSON file each in the data folder.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::{Deck, MAX_DECK_CARDS, MAX_DECKLIST_BYTES, write_atomically};

const VERSION: u32 = 1;

#[derive(Clone, Debug)]
pub struct DeckLibrary {
    folder: PathBuf,
}

/// Tells a stored deck from all others, and outlives renaming. Its file is named for this, never for the deck.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DeckId(std::ffi::OsString);

/// Its file's name.
impl std::fmt::Display for DeckId {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.display().fmt(f)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct StoredDeck {
    pub id: DeckId,
    pub deck: Deck,
}

#[derive(Debug, Default)]
pub struct Listing {
    /// By name.
    pub decks: Vec<StoredDeck>,
    /// Files that could not be read. They are left as they are.
    pub errors: Vec<LibraryError>,
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct LibraryError {
    pub path: PathBuf,
    pub cause: String,
}

#[derive(Serialize, Deserialize)]
struct DeckFile<D> {
    rummage_deck: u32,
    #[serde(flatten)]
    deck: D,
}

pub(crate) fn to_json(deck: &Deck) -> serde_json::Result<String> {
    Ok(serde_json::to_string_pretty(&DeckFile { rummage_deck: VERSION, deck })? + "\n")
}

pub(crate) fn from_json(text: &str) -> Result<Deck, String> {
    #[derive(Deserialize)]
    struct Anything {}
    let text = text.trim_start_matches('\u{feff}');
    let damaged = |error| format!("the deck is damaged: {error}");
    if serde_json::from_str::<DeckFile<Anything>>(text).map_err(damaged)?.rummage_deck > VERSION {
        return Err("a newer version of Rummage saved this deck; update Rummage to open it".into());
    }
    within_limit(serde_json::from_str::<DeckFile<Deck>>(text).map_err(damaged)?.deck)
}

fn within_limit<D: std::borrow::Borrow<Deck>>(deck: D) -> Result<D, String> {
    let too_many = || crate::DecklistError::TooManyCards.to_string();
    (deck.borrow().listed() <= MAX_DECK_CARDS).then_some(deck).ok_or_else(too_many)
}

fn failed<E: ToString>(path: &Path) -> impl Fn(E) -> LibraryError {
    |cause| LibraryError { path: path.to_owned(), cause: cause.to_string() }
}

impl DeckLibrary {
    /// The library in the data folder `home`. Touches no file.
    pub fn new(home: &Path) -> DeckLibrary {
        DeckLibrary { folder: home.join("decks") }
    }

    pub fn list(&self) -> Listing {
        let mut listing = Listing::default();
        let files = match std::fs::read_dir(&self.folder).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
            Ok(files) => files,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return listing,
            Err(error) => return Listing { errors: vec![failed(&self.folder)(error)], ..listing },
        };
        for file in files.iter().filter(|file| file.path().extension().is_some_and(|ending| ending == "json")) {
            let id = DeckId(file.file_name());
            match self.load(&id) {
                Ok(deck) => listing.decks.push(StoredDeck { id, deck }),
                Err(error) => listing.errors.push(error),
            }
        }
        listing.decks.sort_by_cached_key(|stored| (stored.deck.name.to_lowercase(), stored.id.clone()));
        listing
    }

    /// Changes when a deck's file is written, added or removed. It opens no deck.
    pub fn stamp(&self) -> u64 {
        let files = std::fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|file| file.path());
        let stamps = files.filter(|file| file.extension().is_some_and(|ending| ending == "json")).map(|file| {
            let mut hasher = DefaultHasher::new();
            (file.metadata().ok().map(|it| (it.len(), it.modified().ok())), file).hash(&mut hasher);
            hasher.finish()
        });
        stamps.fold(0, u64::wrapping_add)
    }

    pub fn load(&self, id: &DeckId) -> Result<Deck, LibraryError> {
        let path = self.folder.join(&id.0);
        let mut text = String::new();
        let file = std::fs::File::open(&path).map_err(failed(&path))?;
        file.take(MAX_DECKLIST_BYTES).read_to_string(&mut text).map_err(failed(&path))?;
        from_json(&text).map_err(failed(&path))
    }

    /// Stores a new deck. It never replaces another, whatever its name.
    pub fn add(&self, deck: &Deck) -> Result<DeckId, LibraryError> {
        std::fs::create_dir_all(&self.folder).map_err(failed(&self.folder))?;
        // Reserves a random name under an ending that `list` passes over.
        let reserved = tempfile::Builder::new().prefix("deck-").rand_bytes(12).tempfile_in(&self.folder);
        let reserved = reserved.map_err(failed(&self.folder))?;
        let id = DeckId(reserved.path().with_extension("json").file_name().unwrap_or_default().to_owned());
        self.write(&id, deck)?;
        Ok(id)
    }

    /// Replaces a stored deck, unless its file has become damaged or newer since.
    pub fn save(&self, id: &DeckId, deck: &Deck) -> Result<(), LibraryError> {
        if self.folder.join(&id.0).exists() {
            self.load(id)?;
        }
        self.write(id, deck)
    }

    pub fn rename(&self, id: &DeckId, name: &str) -> Result<(), LibraryError> {
        self.write(id, &Deck { name: name.to_owned(), ..self.load(id)? })
    }

    pub fn delete(&self, id: &DeckId) -> Result<(), LibraryError> {
        let path = self.folder.join(&id.0);
        std::fs::remove_file(&path).map_err(failed(&path))
    }

    /// Refuses what `load` could not read back.
    fn write(&self, id: &DeckId, deck: &Deck) -> Result<(), LibraryError> {
        let path = self.folder.join(&id.0);
        let json = to_json(within_limit(deck).map_err(failed(&path))?).map_err(failed(&path))?;
        if json.len() as u64 > MAX_DECKLIST_BYTES {
            return Err(failed(&path)(crate::DecklistError::TooLarge));
        }
        write_atomically(&path, json.as_bytes()).map_err(failed(&path))
    }
}
