//! The card database, decklists and deck legality.
//!
//! A [`Catalog`] knows the cards. [`Import`] reads a decklist into a [`Deck`], [`Deck::check`] says what is wrong
//! with it, a [`DeckLibrary`] keeps it, and [`Deck::for_game`] gives its compiled cards.
//!
//! Internal to Rummage: nothing here is a stable interface.

mod card_file;
mod catalog;
mod custom;
mod deck;
mod decklist;
mod export;
mod facts;
mod home;
mod legality;
mod library;
mod loan;
mod migrations;
mod names;
mod new_words;
mod progress;
mod rulebook;
mod rulings;
mod search;
mod starter;
mod store;
pub mod stored;

pub use card_file::CardFileError;
pub use catalog::{Catalog, Entry, InstallError};
pub use custom::{CustomCard, CustomCardError, Proof};
pub use deck::{Deck, DeckCard, GameDeck, Printing, UnknownCards};
pub use decklist::{DecklistError, Import, MAX_DECK_CARDS, MAX_DECKLIST_BYTES, find_deck, find_deck_for};
pub use export::Format;
pub use facts::{Edition, Facts, Images, Legality, Rarity};
pub use home::{NoDataFolder, data_folder, write_atomically};
pub use legality::{Allowance, DeckFormat, Problem, Report, Supplement, Unknown};
pub use library::{DeckId, DeckLibrary, LibraryError, Listing, StoredDeck};
pub use loan::LentCard;
pub use progress::Progress;
pub use rulebook::{Piece, Rule, Rulebook, RulebookError, Term};
pub use rulings::{Ruling, Rulings, RulingsError};
pub use search::{Found, Index, Order, Search};
pub use starter::{StarterError, card_notation, starter_decks, starter_files};
pub use store::StoreError;
