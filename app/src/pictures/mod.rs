//! Scryfall's card pictures. The painter asks for one by name, and gets it at once or not at all.
//!
//! There is no queue: two threads, one for the disk and one for the network, serve whatever the last frame lacked.

mod gallery;
mod workers;

use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use egui::{Context, Id, TextureId};
use rummage_engine::catalog::Catalog;
use rummage_net::PictureCache;
use serde::{Deserialize, Serialize};

use self::gallery::Gallery;
use crate::Launch;
use crate::decks::CheckedDeck;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PictureOptions {
    pub on: bool,
    /// The most that the cache may hold, in megabytes.
    pub cache: u32,
}

impl Default for PictureOptions {
    fn default() -> PictureOptions {
        PictureOptions { on: false, cache: 500 }
    }
}

#[derive(Default)]
struct Hall {
    gallery: Mutex<Gallery>,
    /// Wakes the threads.
    work: Condvar,
}

impl Hall {
    fn lock(&self) -> MutexGuard<'_, Gallery> {
        self.gallery.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn id() -> Id {
    Id::unique("pictures")
}

/// The picture of the face with this name, for a card so many pixels wide.
pub fn texture(ctx: &Context, face: &str, width: f32) -> Option<TextureId> {
    ctx.data(|data| data.get_temp::<Arc<Hall>>(id()))?.lock().show(face, width)
}

/// While they are off there is no thread, texture or request.
#[derive(Default)]
pub struct Pictures {
    hall: Option<Arc<Hall>>,
    /// The decks whose printings are shown.
    decks: Vec<Arc<CheckedDeck>>,
}

impl Pictures {
    /// Call it before a frame. Where `decks` name several printings of a card, the first is shown.
    pub fn begin(&mut self, ctx: &Context, launch: &Launch, catalog: Option<&Catalog>, decks: Vec<Arc<CheckedDeck>>) {
        let options = crate::options::of(ctx).pictures;
        let Some(catalog) = catalog.filter(|_| options.on) else {
            ctx.data_mut(|data| data.remove::<Arc<Hall>>(id()));
            return self.close();
        };
        let hall = self.hall.get_or_insert_with(|| {
            let hall = Arc::new(Hall::default());
            workers::start(ctx, &hall, PictureCache::new(&launch.home), launch.scryfall.clone());
            ctx.data_mut(|data| data.insert_temp(id(), hall.clone()));
            hall
        });
        let mut gallery = hall.lock();
        gallery.frame += 1;
        gallery.cache_bytes = u64::from(options.cache) * 1_000_000;
        if !gallery.has_cards(catalog) || !self.decks.iter().map(Arc::as_ptr).eq(decks.iter().map(Arc::as_ptr)) {
            let mut printings = HashMap::new();
            for card in decks.iter().flat_map(|checked| checked.deck.cards().chain(&checked.deck.companion)) {
                let name = catalog.find(&card.name).map_or(card.name.as_str(), |entry| entry.name());
                printings.entry(name.to_owned()).or_insert_with(|| card.printing.clone());
            }
            gallery.hang(catalog.clone(), printings);
            self.decks = decks;
        }
    }

    /// Call it after a frame, to fetch what that lacked.
    pub fn end(&self) {
        self.hall.iter().for_each(|hall| hall.work.notify_all());
    }

    /// Why pictures are not coming, or not being kept.
    pub fn trouble(&self) -> Option<String> {
        self.hall.as_ref()?.lock().trouble.clone()
    }

    fn close(&mut self) {
        if let Some(hall) = self.hall.take() {
            *hall.lock() = Gallery::closed();
            hall.work.notify_all();
        }
    }
}

impl Drop for Pictures {
    fn drop(&mut self) {
        self.close();
    }
}
