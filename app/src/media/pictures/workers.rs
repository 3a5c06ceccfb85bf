//! The two threads that bring pictures: from the disk, and from Scryfall.

use std::sync::{Arc, PoisonError};
use std::time::Duration;

use egui::Context;

use rummage_net::{PictureCache, Scryfall};

use super::SharedTextures;
use super::textures::{Job, Outcome, SIZES, Source};
use crate::media::image_file;
use crate::ui::{Failure, failure};

const MAX_PIXELS: u32 = 2048;
/// After a failure. It doubles with each one in a row.
const PAUSE: Duration = Duration::from_secs(30);
const LONGEST_PAUSE: Duration = Duration::from_secs(600);

#[derive(Clone)]
struct Worker {
    ctx: Context,
    shared: Arc<SharedTextures>,
    cache: PictureCache,
}

pub fn start(ctx: &Context, shared: &Arc<SharedTextures>, cache: PictureCache, scryfall: Scryfall) {
    let reader = Worker { ctx: ctx.clone(), shared: shared.clone(), cache };
    let (fetcher, thread) = (reader.clone(), || std::thread::Builder::new().name("pictures".into()));
    let started = thread().spawn(move || reader.read()).and(thread().spawn(move || fetcher.fetch(&scryfall)));
    shared.lock().error = started.err().map(|cause| failure("Pictures can't be loaded", cause));
}

impl Worker {
    /// Waits for one. `None` once the pictures are off.
    fn next(&self, source: Source) -> Option<Job> {
        let mut textures = self.shared.lock();
        while !textures.closed {
            match textures.take_job(source) {
                Some(job) => return Some(job),
                None => textures = self.shared.work.wait(textures).unwrap_or_else(PoisonError::into_inner),
            }
        }
        None
    }

    fn finish(&self, job: Job, outcome: Outcome) {
        let is_loaded = matches!(outcome, Outcome::Loaded(_));
        self.shared.lock().finish(job, outcome);
        self.shared.work.notify_all();
        if is_loaded {
            self.ctx.request_repaint();
        }
    }

    /// `None` for a damaged file.
    fn load(&self, job: &Job, file: &[u8]) -> Option<Outcome> {
        let [width, height] = SIZES[job.size];
        let image = image_file::decode(file, MAX_PIXELS).ok()?.thumbnail_exact(width, height);
        Some(Outcome::Loaded(self.ctx.load_texture("card", image_file::pixels(&image), Default::default())))
    }

    fn read(&self) {
        while let Some(job) = self.next(Source::Disk) {
            let loaded = self.cache.read(&job.picture).and_then(|file| self.load(&job, &file));
            self.finish(job, loaded.unwrap_or(Outcome::Try(Source::Network)));
        }
    }

    fn tell(&self, error: Option<Failure>) {
        if std::mem::replace(&mut self.shared.lock().error, error.clone()) != error {
            self.ctx.request_repaint();
        }
    }

    fn fetch(&self, scryfall: &Scryfall) {
        // The bytes in the cache, once they have been counted.
        let (mut stored, mut pause) = (None, PAUSE);
        while let Some(job) = self.next(Source::Network) {
            match scryfall.picture(&job.picture) {
                Ok(file) => {
                    let loaded = file.and_then(|file| Some((self.load(&job, &file)?, file)));
                    let kept = loaded.as_ref().map(|(_, file)| self.keep(&job, file, &mut stored));
                    self.tell(kept.and_then(Result::err));
                    self.finish(job, loaded.map_or(Outcome::NoPicture, |(outcome, _)| outcome));
                    pause = PAUSE;
                }
                Err(cause) => {
                    let cause = cause.to_string();
                    self.tell(Some(failure(
                        "Pictures will be tried again",
                        cause.split(';').next().unwrap_or_default(),
                    )));
                    self.finish(job, Outcome::Try(Source::Network));
                    drop(self.shared.work.wait_timeout_while(self.shared.lock(), pause, |textures| !textures.closed));
                    pause = (pause * 2).min(LONGEST_PAUSE);
                }
            }
        }
    }

    fn keep(&self, job: &Job, file: &[u8], stored: &mut Option<u64>) -> Result<(), Failure> {
        let Some(cap) = Some(self.shared.lock()).filter(|it| !it.closed).map(|it| it.cache_bytes) else {
            return Ok(());
        };
        self.cache.write(&job.picture, file).map_err(|cause| failure("Pictures can't be kept", cause))?;
        let total = stored.map_or_else(|| self.cache.trim(u64::MAX), |bytes| bytes + file.len() as u64);
        // A tenth more goes, so that the folder is not read again for every picture.
        *stored = Some(if total > cap { self.cache.trim(cap - cap / 10) } else { total });
        Ok(())
    }
}
