//! The rulings on each card, from Scryfall's rulings file.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::error::Category;

use crate::{CardFileError, Entry, Progress, card_file, stored};

/// Unpacked. Scryfall's file has about a fifth of this.
const MAX_BYTES: u64 = 128 << 20;

/// By Oracle id.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rulings(BTreeMap<String, Vec<Ruling>>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ruling {
    /// `2022-12-02`
    pub date: String,
    pub text: String,
    /// Wizards gave it. The others are Scryfall's own notes.
    pub official: bool,
}

/// After any of these the installed rulings are as they were. The caller knows the file, and names it.
#[derive(Debug, thiserror::Error)]
pub enum RulingsError {
    #[error("the file can't be read: {0}")]
    Io(io::Error),
    #[error("this is {0}, not Scryfall's rulings file")]
    WrongKind(&'static str),
    #[error("this is not Scryfall's rulings file: {0}")]
    NotRulings(String),
    #[error("the file holds no rulings")]
    Empty,
    #[error("the file is cut off before its end")]
    CutOff,
    #[error("the file is damaged: {0}")]
    Damaged(String),
    #[error("the file is over {} MB when unpacked, which is the limit for rulings", MAX_BYTES >> 20)]
    TooLarge,
    #[error("cancelled")]
    Cancelled,
    #[error(transparent)]
    Store(#[from] stored::FileError),
}

impl From<CardFileError> for RulingsError {
    fn from(error: CardFileError) -> RulingsError {
        match error {
            CardFileError::Io(cause) => RulingsError::Io(cause),
            CardFileError::Empty | CardFileError::NoCards => RulingsError::Empty,
            CardFileError::WrongKind(kind) => RulingsError::WrongKind(kind),
            CardFileError::CutOff => RulingsError::CutOff,
            CardFileError::Damaged(cause) => RulingsError::Damaged(cause),
            CardFileError::TooLarge | CardFileError::RecordTooLarge | CardFileError::TooManyCards => {
                RulingsError::TooLarge
            }
            CardFileError::Cancelled => RulingsError::Cancelled,
        }
    }
}

impl From<serde_json::Error> for RulingsError {
    fn from(error: serde_json::Error) -> RulingsError {
        match error.classify() {
            Category::Eof => RulingsError::CutOff,
            Category::Data => RulingsError::NotRulings(error.to_string()),
            Category::Io | Category::Syntax => RulingsError::Damaged(error.to_string()),
        }
    }
}

/// As Scryfall writes one.
#[derive(Deserialize)]
struct Row {
    oracle_id: String,
    comment: String,
    published_at: Option<String>,
    source: Option<String>,
}

fn path(home: &Path) -> PathBuf {
    home.join("rulings.json")
}

impl Rulings {
    /// Those in the data folder `home`, if any are installed.
    pub fn open(home: &Path) -> Result<Option<Rulings>, stored::FileError> {
        stored::read(&path(home))
    }

    pub fn install_file(home: &Path, file: &Path, progress: &Progress) -> Result<Rulings, RulingsError> {
        Rulings::install(home, &mut card_file::open(file, progress)?, progress)
    }

    /// Replaces the installed rulings by those of a JSON array or of JSON lines, gzipped or not.
    pub fn install(home: &Path, reader: &mut dyn Read, progress: &Progress) -> Result<Rulings, RulingsError> {
        let bytes = card_file::json_bytes(reader, MAX_BYTES, progress)?;
        let rows: Vec<Row> = match bytes.trim_ascii_start().first() {
            Some(b'[') => serde_json::from_slice(&bytes)?,
            _ => serde_json::Deserializer::from_slice(&bytes).into_iter().collect::<Result<_, _>>()?,
        };
        let mut rulings = Rulings::default();
        for Row { oracle_id, comment, published_at, source } in rows {
            let official = source.is_none_or(|source| source == "wotc");
            let ruling = Ruling { date: published_at.unwrap_or_default(), text: comment, official };
            rulings.0.entry(oracle_id).or_default().push(ruling);
        }
        if rulings.0.is_empty() {
            return Err(RulingsError::Empty);
        }
        rulings.0.values_mut().for_each(|of_a_card| of_a_card.sort_by(|a, b| b.date.cmp(&a.date)));
        stored::write(&path(home), &rulings)?;
        Ok(rulings)
    }

    pub fn count(&self) -> usize {
        self.0.values().map(Vec::len).sum()
    }

    /// The newest first. `None` if the card has no Oracle id to find them by, as a starter or custom card has not.
    pub fn on(&self, card: &Entry) -> Option<&[Ruling]> {
        Some(self.0.get(card.facts().oracle_id.as_ref()?).map_or(&[], Vec::as_slice))
    }
}
