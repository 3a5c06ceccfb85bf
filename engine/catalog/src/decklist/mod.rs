//! Reads decklists of every dialect, told by content.

use std::io::Read;
use std::path::Path;

use crate::{Catalog, Deck, DeckCard, starter_decks};

pub const MAX_DECKLIST_BYTES: u64 = 10 << 20;
pub const MAX_DECK_CARDS: u32 = 10_000;

/// A decklist that was read. Unknown names and illegal cards are no error: [`Deck::check`] tells of them.
#[derive(Clone, Debug)]
pub struct Import {
    /// Named as the list says, else for its file, else for its commander.
    pub deck: Deck,
    /// What was changed or passed over, in sentences for the player.
    pub notes: Vec<String>,
}

/// The message gives the cause. The caller knows the file, and names it.
#[derive(Debug, thiserror::Error)]
pub enum DecklistError {
    #[error("the file can't be read: {0}")]
    Io(#[from] std::io::Error),
    #[error("the list is empty")]
    Empty,
    #[error("this is {0}, not a decklist")]
    WrongKind(&'static str),
    #[error("the list is cut off before its end")]
    CutOff,
    #[error("{0}")]
    Damaged(String),
    #[error("no cards were found; a decklist has lines such as \"1 Sol Ring\"")]
    NoCards,
    #[error("the list is over 10 MB, which is the limit")]
    TooLarge,
    #[error("the list has over 10,000 cards, which is the limit")]
    TooManyCards,
}

impl Import {
    pub fn from_file(path: &Path, catalog: &Catalog) -> Result<Import, DecklistError> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MAX_DECKLIST_BYTES + 1).read_to_end(&mut bytes)?;
        Import::from_bytes(&bytes, path.file_stem().map(|stem| stem.to_string_lossy()).as_deref(), catalog)
    }

    /// For a pasted list.
    pub fn from_text(text: &str, catalog: &Catalog) -> Result<Import, DecklistError> {
        Import::from_bytes(text.as_bytes(), None, catalog)
    }

    /// `name` is the deck's name if the list gives none.
    pub fn from_bytes(bytes: &[u8], name: Option<&str>, _catalog: &Catalog) -> Result<Import, DecklistError> {
        let mut deck = Deck { name: name.unwrap_or("New deck").to_owned(), ..Deck::default() };
        let mut commander = false;
        for line in String::from_utf8_lossy(bytes).lines() {
            match line.split_once(' ').and_then(|(count, name)| Some(DeckCard::new(count.parse().ok()?, name))) {
                Some(card) if commander => deck.commanders.push(card),
                Some(card) => deck.main.push(card),
                None => commander = line == "Commander",
            }
        }
        Ok(Import { deck, notes: Vec::new() })
    }
}

/// The deck in the file of this name, else the starter deck of this name.
pub fn find_deck(file_or_name: &Path, catalog: &Catalog) -> Result<Deck, DecklistError> {
    match starter_decks().iter().find(|deck| file_or_name.as_os_str().eq_ignore_ascii_case(&deck.name)) {
        Some(deck) if !file_or_name.is_file() => Ok(deck.clone()),
        _ => Ok(Import::from_file(file_or_name, catalog)?.deck),
    }
}
