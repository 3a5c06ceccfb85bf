//! Reads decklists of every dialect, told by content.

mod card_line;
mod decode;
mod json;
mod list;
mod table;
mod text;
mod xml;

use std::io::Read;
use std::path::Path;

use crate::{Catalog, Deck, DeckFormat, names, starter_decks};

pub const MAX_DECKLIST_BYTES: u64 = 10 << 20;
pub const MAX_DECK_CARDS: u32 = 10_000;
/// Lines with text, rows or XML elements: far more than the most cards, each with a heading of its own.
const MAX_LINES: usize = 50_000;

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
    #[error("the list has over 50,000 lines, which is the limit")]
    TooManyLines,
    #[error("no file has this name, and the starter decks are {}", starter_names())]
    NoSuchDeck,
}

fn starter_names() -> String {
    starter_decks().iter().map(|deck| format!("\"{}\"", deck.name)).collect::<Vec<_>>().join(", ")
}

impl Import {
    pub fn from_file(path: &Path, catalog: &Catalog) -> Result<Import, DecklistError> {
        if path.is_dir() {
            return Err(DecklistError::WrongKind("a folder"));
        }
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MAX_DECKLIST_BYTES + 1).read_to_end(&mut bytes)?;
        Import::from_bytes(&bytes, path.file_stem().map(|stem| stem.to_string_lossy()).as_deref(), catalog)
    }

    /// For a pasted list.
    pub fn from_text(text: &str, catalog: &Catalog) -> Result<Import, DecklistError> {
        Import::from_bytes(text.as_bytes(), None, catalog)
    }

    /// `name` is the deck's name if the list gives none.
    pub fn from_bytes(bytes: &[u8], name: Option<&str>, catalog: &Catalog) -> Result<Import, DecklistError> {
        if bytes.len() as u64 > MAX_DECKLIST_BYTES {
            return Err(DecklistError::TooLarge);
        }
        let text = decode::text(bytes)?;
        let mut list = list::List::new(catalog);
        match text.trim_start() {
            "" => return Err(DecklistError::Empty),
            start if start.starts_with("{\\rtf") => return Err(DecklistError::WrongKind("a rich text document")),
            start if json::starts(start) => json::read(&text, &mut list)?,
            start if start.starts_with('<') => xml::read(&text, &mut list)?,
            _ => match table::Header::find(&text) {
                Some(header) => table::read(&text, &header, &mut list)?,
                None => text::read(&text, &mut list)?,
            },
        }
        list.finish(name)
    }
}

/// The deck in the file of this name, else the starter deck of this name.
///
/// Nobody is there to ask, so where the list does not tell the commander, the likeliest one leads.
pub fn find_deck(file_or_name: &Path, catalog: &Catalog) -> Result<Deck, DecklistError> {
    find_deck_for(DeckFormat::Commander, file_or_name, catalog)
}

pub fn find_deck_for(format: DeckFormat, file_or_name: &Path, catalog: &Catalog) -> Result<Deck, DecklistError> {
    let name = names::fold(&file_or_name.to_string_lossy());
    let mut deck = match starter_decks().iter().find(|deck| names::fold(&deck.name) == name) {
        Some(deck) if !file_or_name.is_file() => deck.clone(),
        _ if matches!(file_or_name.try_exists(), Ok(false)) => return Err(DecklistError::NoSuchDeck),
        _ => Import::from_file(file_or_name, catalog)?.deck,
    };
    if deck.commanders.is_empty()
        && format.has_commander()
        && let Some(likeliest) = deck.likely_commanders(catalog).first()
    {
        deck.set_commanders(likeliest);
    }
    Ok(deck.in_format(format))
}
