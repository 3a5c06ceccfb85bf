//! Card pictures: asking Scryfall for them within its rules, and keeping them on disk.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use rummage_engine::catalog::{Catalog, Printing, Progress, write_atomically};
use rummage_engine::model::Layout;
use serde_json::Value;

use crate::fetch::{self, escaped};
use crate::scryfall::REAL_URL;
use crate::{Digest, DownloadError, Scryfall};

/// Scryfall's are about 100 KB.
const MAX_PICTURE_BYTES: u64 = 4 << 20;
const MAX_CARD_BYTES: u64 = 1 << 20;
/// Scryfall allows two look-ups by name a second, and ten others. Its picture files have no limit.
const AFTER_NAME: Duration = Duration::from_millis(500);
const AFTER_OTHER: Duration = Duration::from_millis(100);

/// One side of one printing of a real card.
#[derive(Clone, Debug, PartialEq)]
pub struct CardPicture {
    front_name: String,
    /// 0 is the front.
    side: usize,
    /// `None` for the printing of the card data.
    printing: Option<Printing>,
    /// What the card data knows of its own printing.
    url: Option<String>,
    id: Option<String>,
}

impl CardPicture {
    /// The picture of the face with this name. A custom card has none, nor has a face that shares the front.
    /// `printing` is told the card's whole name.
    pub fn of<'a>(
        face: &str,
        catalog: &Catalog,
        printing: impl FnOnce(&str) -> Option<&'a Printing>,
    ) -> Option<CardPicture> {
        let entry = catalog.find(face).filter(|entry| !entry.is_custom())?;
        let side = if entry.name() == face { 0 } else { entry.name().split(" // ").position(|name| name == face)? };
        let two_sided =
            entry.printed().is_some_and(|it| matches!(it.layout, Layout::Transform | Layout::ModalDoubleFaced));
        let facts = entry.facts();
        let is_other = |printing: &&Printing| {
            facts.set.as_ref() != Some(&printing.set) || printing.number.is_some() && printing.number != facts.number
        };
        (side == 0 || two_sided).then(|| CardPicture {
            front_name: entry.front_name().to_owned(),
            side,
            printing: printing(entry.name()).filter(is_other).cloned(),
            url: facts.images.get(side).and_then(|images| images.normal.clone()),
            id: facts.scryfall_id.clone(),
        })
    }

    fn file_name(&self) -> String {
        let (set, number) = self.printing.as_ref().map_or(("", None), |it| (&it.set, it.number.as_deref()));
        let parts = [self.front_name.as_str(), &self.side.to_string(), set, number.unwrap_or_default()];
        let digest = Digest::hash("picture", &parts.map(str::as_bytes));
        digest.0.iter().take(16).map(|byte| format!("{byte:02x}")).collect::<String>() + ".jpg"
    }
}

impl Scryfall {
    /// The picture's file, or `None` if Scryfall has none. A printing that it doesn't know gives way to the usual one.
    /// It blocks.
    pub fn picture(&self, picture: &CardPicture) -> Result<Option<Vec<u8>>, DownloadError> {
        let by_name = format!("named?exact={}", escaped(&picture.front_name));
        let named = picture.printing.iter().flat_map(|Printing { set, number }| {
            let exact = number.as_ref().map(|number| format!("{}/{}", escaped(set), escaped(number)));
            exact.into_iter().chain([format!("{by_name}&set={}", escaped(set))])
        });
        let usual = picture.id.iter().map(|id| escaped(id).to_string()).chain([by_name.clone()]);
        let known = picture.url.clone().filter(|url| self.serves(url)).map(|url| Ok(Some(url)));
        let look_up = |path: String| self.look_up(&path, picture);
        self.unless_limited(|| {
            for url in named.map(look_up).chain(known).chain(usual.map(look_up)) {
                if let Some(file) = url?.map(|url| self.file(&url, MAX_PICTURE_BYTES)).transpose()?.flatten() {
                    return Ok(Some(file));
                }
            }
            Ok(None)
        })
    }

    /// A card file may come from anywhere, so its addresses are followed only to Scryfall's own servers.
    fn serves(&self, url: &str) -> bool {
        let host = url.parse::<ureq::http::Uri>().ok().and_then(|uri| uri.host().map(str::to_owned));
        let is_files = self.base_url == REAL_URL && host.is_some_and(|host| host.ends_with(".scryfall.io"));
        is_files || url.strip_prefix(&self.base_url).is_some_and(|path| path.starts_with('/'))
    }

    fn file(&self, url: &str, limit: u64) -> Result<Option<Vec<u8>>, DownloadError> {
        match fetch::bytes(url, limit, self.patience, &Progress::default()) {
            Err(DownloadError::Refused(400 | 404 | 410 | 422)) => Ok(None),
            other => other.map(Some),
        }
    }

    /// The picture's address, if this path leads to the right card. A decklist's set and number may be another's.
    fn look_up(&self, path: &str, picture: &CardPicture) -> Result<Option<String>, DownloadError> {
        static NEXT_ALLOWED: Mutex<Option<Instant>> = Mutex::new(None);
        let mut next = NEXT_ALLOWED.lock().unwrap_or_else(PoisonError::into_inner);
        std::thread::sleep(next.map_or(Duration::ZERO, |next| next.saturating_duration_since(Instant::now())));
        let answer = self.file(&format!("{}/cards/{path}", self.base_url), MAX_CARD_BYTES);
        *next = Some(Instant::now() + if path.starts_with("named?") { AFTER_NAME } else { AFTER_OTHER });
        let card: Value = answer?.and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default();
        let is_it = card["name"].as_str().and_then(|name| name.split(" // ").next()) == Some(&picture.front_name);
        let whole = card["image_uris"]["normal"].as_str().filter(|_| picture.side == 0);
        let url = card["card_faces"][picture.side]["image_uris"]["normal"].as_str().or(whole);
        Ok(url.filter(|url| is_it && self.serves(url)).map(str::to_owned))
    }
}

/// `pictures/` in the data folder. Any file of it may be deleted at any time.
#[derive(Clone, Debug)]
pub struct PictureCache(PathBuf);

impl PictureCache {
    pub fn new(home: &Path) -> PictureCache {
        PictureCache(home.join("pictures"))
    }

    /// Marks it as just used.
    pub fn read(&self, picture: &CardPicture) -> Option<Vec<u8>> {
        let path = self.0.join(picture.file_name());
        let file = std::fs::File::options().write(true).open(&path);
        let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
        path.metadata().ok().filter(|it| it.len() <= MAX_PICTURE_BYTES).and_then(|_| std::fs::read(path).ok())
    }

    pub fn write(&self, picture: &CardPicture, file: &[u8]) -> io::Result<()> {
        write_atomically(&self.0.join(picture.file_name()), file)
    }

    /// Deletes the pictures that were used longest ago until the rest fit in `cap` bytes. Gives the bytes left.
    pub fn trim(&self, cap: u64) -> u64 {
        let files = std::fs::read_dir(&self.0).into_iter().flatten().flatten().filter_map(|file| {
            let facts = file.metadata().ok().filter(|_| file.path().extension().is_some_and(|it| it == "jpg"))?;
            Some((facts.modified().ok(), facts.len(), file.path()))
        });
        let mut files: Vec<_> = files.collect();
        files.sort();
        let mut total: u64 = files.iter().map(|(_, bytes, _)| bytes).sum();
        for (_, bytes, path) in files {
            if total > cap && std::fs::remove_file(path).is_ok() {
                total -= bytes;
            }
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_scryfalls_own_addresses_are_followed() {
        let (real, local) = (Scryfall::at(REAL_URL), Scryfall::at("http://127.0.0.1:81"));
        let urls = [
            "https://cards.scryfall.io/a",
            "https://scryfall.io.example/a",
            "http://127.0.0.1:81/a",
            "http://127.0.0.1:811/a",
        ];
        assert_eq!(urls.map(|url| real.serves(url)), [true, false, false, false]);
        assert_eq!(urls.map(|url| local.serves(url)), [false, false, true, false]);
    }
}
