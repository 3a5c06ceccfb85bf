//! The official Commander decks, from MTGJSON.

use std::time::Duration;

use rummage_engine::catalog::{Catalog, Deck, DecklistError, Import, MAX_DECKLIST_BYTES, Progress};
use serde::Deserialize;

use crate::DownloadError;
use crate::fetch::{self, escaped};

#[derive(Clone, Debug)]
pub struct Mtgjson {
    base_url: String,
    /// How long the server may stay silent.
    pub patience: Duration,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Precon {
    pub name: String,
    pub file_name: String,
    /// Its set's code.
    #[serde(default)]
    pub code: String,
    /// `2022-12-02`
    pub release_date: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum PreconError {
    #[error("MTGJSON can't be reached ({0}); check the connection")]
    Unreachable(String),
    #[error("MTGJSON answered with error {0}; try again later")]
    Status(u16),
    #[error("MTGJSON stopped answering; check the connection and try again")]
    Stalled,
    #[error("MTGJSON's list of decks was not understood ({0})")]
    BadList(String),
    #[error("MTGJSON's deck was not understood ({0})")]
    BadDeck(#[from] DecklistError),
}

impl From<DownloadError> for PreconError {
    fn from(error: DownloadError) -> PreconError {
        match error {
            DownloadError::Unreachable(cause) => PreconError::Unreachable(cause),
            DownloadError::TooManyRequests => PreconError::Status(429),
            DownloadError::ServerTrouble(status) | DownloadError::Refused(status) => PreconError::Status(status),
            _ => PreconError::Stalled,
        }
    }
}

#[derive(Deserialize)]
struct List {
    data: Vec<serde_json::Value>,
}

impl Mtgjson {
    /// The real service, or the base URL in `RUMMAGE_MTGJSON_URL`.
    pub fn from_env() -> Mtgjson {
        Mtgjson::at(&std::env::var("RUMMAGE_MTGJSON_URL").unwrap_or_else(|_| "https://mtgjson.com".into()))
    }

    pub fn at(base_url: &str) -> Mtgjson {
        Mtgjson { base_url: base_url.trim_end_matches('/').to_owned(), patience: Duration::from_secs(30) }
    }

    fn get(&self, path: &str) -> Result<Vec<u8>, DownloadError> {
        let url = format!("{}/api/v5/{path}.json", self.base_url);
        fetch::bytes(&url, MAX_DECKLIST_BYTES + 1, self.patience, &Progress::default())
    }

    /// The newest first. It blocks.
    pub fn precons(&self) -> Result<Vec<Precon>, PreconError> {
        let list = serde_json::from_slice::<List>(&self.get("DeckList")?);
        let decks = list.map_err(|cause| PreconError::BadList(cause.to_string()))?.data.into_iter();
        let decks = decks.filter(|deck| deck["type"] == "Commander Deck");
        let mut precons: Vec<Precon> = decks.filter_map(|deck| serde_json::from_value(deck).ok()).collect();
        precons.sort_by(|one, other| (&other.release_date, &one.name).cmp(&(&one.release_date, &other.name)));
        if precons.is_empty() { Err(PreconError::BadList("it names no Commander deck".into())) } else { Ok(precons) }
    }

    /// It blocks.
    pub fn deck(&self, precon: &Precon, catalog: &Catalog) -> Result<Deck, PreconError> {
        let bytes = self.get(&format!("decks/{}", escaped(&precon.file_name)))?;
        Ok(Import::from_bytes(&bytes, Some(&precon.name), catalog)?.deck)
    }
}
