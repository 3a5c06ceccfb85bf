//! Downloads and installs Scryfall's bulk files of Oracle cards and of rulings.

use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use rummage_engine::catalog::{CardFileError, Catalog, InstallError, Progress, Rulings, RulingsError};
use serde::Deserialize;

use crate::fetch::{self, from_io};

pub(crate) const REAL_URL: &str = "https://api.scryfall.com";

const MAX_INDEX_BYTES: u64 = 1 << 20;
/// Scryfall limits a client for this long after a 429, and may ban one that carries on.
const BACK_OFF: Duration = Duration::from_secs(30);

/// When each base URL last answered 429.
static LIMITED: Mutex<Vec<(String, Instant)>> = Mutex::new(Vec::new());

#[derive(Clone, Debug)]
pub struct Scryfall {
    pub base_url: String,
    /// How long the server may stay silent.
    pub patience: Duration,
}

/// After any of these the installed cards and rulings are as they were.
#[derive(Debug, thiserror::Error)]
pub enum DownloadError {
    #[error("cancelled")]
    Cancelled,
    #[error("Scryfall can't be reached ({0}); check the connection, or import a file")]
    Unreachable(String),
    #[error("Scryfall is getting too many requests from this address (429); try again in a minute")]
    TooManyRequests,
    #[error("Scryfall is having trouble (error {0}); try again later")]
    ServerTrouble(u16),
    #[error("Scryfall refused the request (error {0}); a file can be imported instead")]
    Refused(u16),
    #[error("Scryfall stopped answering; check the connection and try again")]
    Stalled,
    #[error("the download was cut off before its end; try again")]
    CutOff,
    #[error("Scryfall's list of files was not understood ({0}); a file can be imported instead")]
    BadIndex(String),
    #[error("the download can't be installed: {0}")]
    Install(InstallError),
    #[error("the download can't be installed: {0}")]
    InstallRulings(RulingsError),
}

impl DownloadError {
    pub fn is_cancelled(&self) -> bool {
        matches!(self, DownloadError::Cancelled)
    }
}

#[derive(Deserialize)]
struct Index {
    data: Vec<serde_json::Value>,
}

impl Scryfall {
    /// The real service, or the base URL in `RUMMAGE_SCRYFALL_URL`.
    pub fn from_env() -> Scryfall {
        Scryfall::at(&std::env::var("RUMMAGE_SCRYFALL_URL").unwrap_or_else(|_| REAL_URL.into()))
    }

    pub fn at(base_url: &str) -> Scryfall {
        Scryfall { base_url: base_url.trim_end_matches('/').to_owned(), patience: Duration::from_secs(30) }
    }

    /// Downloads every card and installs them in the data folder `home`. It blocks, so a window calls it on a
    /// thread, and watches or cancels through a clone of `progress`.
    pub fn update_cards(&self, home: &Path, progress: &Progress) -> Result<Catalog, DownloadError> {
        self.unless_limited(|| self.download(home, progress))
    }

    /// Likewise for the rulings on every card.
    pub fn update_rulings(&self, home: &Path, progress: &Progress) -> Result<Rulings, DownloadError> {
        self.unless_limited(|| {
            let mut body = self.bulk_file("rulings", "rulings", progress)?;
            Rulings::install(home, &mut body, progress).map_err(|error| match error {
                RulingsError::Cancelled => DownloadError::Cancelled,
                RulingsError::CutOff => DownloadError::CutOff,
                RulingsError::Io(error) => from_io(error),
                other => DownloadError::InstallRulings(other),
            })
        })
    }

    /// Sends nothing for a while after a 429.
    pub(crate) fn unless_limited<T>(&self, ask: impl FnOnce() -> Result<T, DownloadError>) -> Result<T, DownloadError> {
        let limited = || LIMITED.lock().unwrap_or_else(PoisonError::into_inner);
        if limited().iter().any(|(url, when)| *url == self.base_url && when.elapsed() < BACK_OFF) {
            return Err(DownloadError::TooManyRequests);
        }
        let result = ask();
        if let Err(DownloadError::TooManyRequests) = result {
            limited().push((self.base_url.clone(), Instant::now()));
        }
        result
    }

    fn download(&self, home: &Path, progress: &Progress) -> Result<Catalog, DownloadError> {
        let body = self.bulk_file("oracle_cards", "Oracle cards", progress)?;
        Catalog::install(home, body, progress).map_err(|error| match error {
            InstallError::File(CardFileError::Cancelled) => DownloadError::Cancelled,
            InstallError::File(CardFileError::CutOff) => DownloadError::CutOff,
            InstallError::File(CardFileError::Io(error)) => from_io(error),
            other => DownloadError::Install(other),
        })
    }

    /// Its URL changes daily, and is in an index whose fields were renamed in July 2026: both forms are read.
    fn bulk_file(&self, kind: &str, name: &str, progress: &Progress) -> Result<fetch::Body, DownloadError> {
        let bytes = fetch::bytes(&format!("{}/bulk-data", self.base_url), MAX_INDEX_BYTES, self.patience, progress)?;
        let index: Index =
            serde_json::from_slice(&bytes).map_err(|error| DownloadError::BadIndex(error.to_string()))?;
        let file = index.data.iter().filter(|file| file["type"] == kind).find_map(|file| {
            let url = file["jsonl_download_uri"].as_str().or(file["download_uri"].as_str())?;
            Some((url.to_owned(), file["size"].as_u64().or(file["compressed_size"].as_u64())))
        });
        let (url, size) = file.ok_or_else(|| DownloadError::BadIndex(format!("it names no {name} file")))?;
        let body = fetch::get(&url, self.patience, progress)?;
        progress.set_total(body.length.or(size).unwrap_or(0));
        Ok(body)
    }
}
