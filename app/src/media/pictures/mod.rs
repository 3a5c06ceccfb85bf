//! Scryfall's card pictures. The painter asks for one by name, and gets it at once or not at all.
//!
//! There is no queue: two threads, one for the disk and one for the network, serve whatever the last frame lacked.

mod textures;
mod workers;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use egui::Context;
use rummage_engine::catalog::{Catalog, Deck};
use rummage_net::{PictureCache, Scryfall};

use self::textures::Textures;
use crate::ui::Failure;
use crate::ui::card::set_picture_source;

#[derive(Default)]
struct SharedTextures {
    textures: Mutex<Textures>,
    /// Wakes the threads.
    work: Condvar,
}

impl SharedTextures {
    fn lock(&self) -> MutexGuard<'_, Textures> {
        self.textures.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// While they are off there is no thread, texture or request.
pub struct Pictures {
    home: PathBuf,
    scryfall: Scryfall,
    shared: Option<Arc<SharedTextures>>,
    /// The decks whose printings are shown.
    decks: Vec<Arc<dyn AsRef<Deck>>>,
}

impl Pictures {
    pub fn new(home: &Path, scryfall: Scryfall) -> Pictures {
        Pictures { home: home.into(), scryfall, shared: None, decks: Vec::new() }
    }

    /// Call it before a frame. Where `decks` name several printings of a card, the first is shown.
    pub fn begin(&mut self, ctx: &Context, catalog: Option<&Catalog>, decks: Vec<Arc<dyn AsRef<Deck>>>) {
        let options = crate::ui::options::of(ctx).pictures;
        let Some(catalog) = catalog.filter(|_| options.on) else {
            set_picture_source(ctx, None);
            return self.close();
        };
        let shared = self.shared.get_or_insert_with(|| {
            let shared = Arc::new(SharedTextures::default());
            workers::start(ctx, &shared, PictureCache::new(&self.home), self.scryfall.clone());
            let source = shared.clone();
            set_picture_source(ctx, Some(Arc::new(move |face, width| source.lock().show(face, width))));
            shared
        });
        let address = |deck: &Arc<dyn AsRef<Deck>>| Arc::as_ptr(deck).addr();
        let mut textures = shared.lock();
        textures.frame += 1;
        textures.cache_bytes = u64::from(options.cache) * 1_000_000;
        if !textures.has_cards(catalog) || !self.decks.iter().map(address).eq(decks.iter().map(address)) {
            let mut printings = HashMap::new();
            for card in decks.iter().map(|deck| (**deck).as_ref()).flat_map(|deck| deck.cards().chain(&deck.companion))
            {
                let name = catalog.find(&card.name).map_or(card.name.as_str(), |entry| entry.name());
                printings.entry(name.to_owned()).or_insert_with(|| card.printing.clone());
            }
            textures.set_printings(catalog.clone(), printings);
            self.decks = decks;
        }
    }

    /// Call it after a frame, to fetch what that lacked.
    pub fn end(&self) {
        self.shared.iter().for_each(|shared| shared.work.notify_all());
    }

    /// Why pictures are not coming, or not being kept.
    pub fn error(&self) -> Option<Failure> {
        self.shared.as_ref()?.lock().error.clone()
    }

    fn close(&mut self) {
        if let Some(shared) = self.shared.take() {
            *shared.lock() = Textures::closed();
            shared.work.notify_all();
        }
    }
}

impl Drop for Pictures {
    fn drop(&mut self) {
        self.close();
    }
}
