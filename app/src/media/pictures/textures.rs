//! The textures that are in memory, and those that are wanted.

use std::collections::HashMap;

use egui::{TextureHandle, TextureId};
use rummage_engine::catalog::{Catalog, Printing};
use rummage_net::CardPicture;

use crate::ui::Failure;

/// A picture is kept in the smallest of these sizes that is as wide as its card. The last is Scryfall's own.
pub const SIZES: [[u32; 2]; 3] = [[122, 170], [244, 340], [488, 680]];
/// All the textures together take no more.
const MEMORY: usize = 64 << 20;

/// Where a picture's file is to be had.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Disk,
    Network,
}

struct Slot {
    picture: Option<CardPicture>,
    /// `None` while a thread is at it, and once it is known that there is none.
    source: Option<Source>,
    /// For each size.
    textures: [Option<TextureHandle>; 3],
    /// For each size, the last frame that wanted or showed it.
    wanted: [u64; 3],
}

pub struct Job {
    face: String,
    pub picture: CardPicture,
    /// A place in [`SIZES`].
    pub size: usize,
}

pub enum Outcome {
    Loaded(TextureHandle),
    Try(Source),
    NoPicture,
}

#[derive(Default)]
pub struct Textures {
    pub frame: u64,
    pub cache_bytes: u64,
    pub error: Option<Failure>,
    pub closed: bool,
    catalog: Option<Catalog>,
    /// By the card's whole name.
    printings: HashMap<String, Option<Printing>>,
    /// By the face's name.
    slots: HashMap<String, Slot>,
}

fn bytes(size: usize) -> usize {
    4 * (SIZES[size][0] * SIZES[size][1]) as usize
}

impl Textures {
    pub fn closed() -> Textures {
        Textures { closed: true, ..Textures::default() }
    }

    pub fn has_cards(&self, catalog: &Catalog) -> bool {
        self.catalog.as_ref().is_some_and(|own| std::ptr::eq(own.entries(), catalog.entries()))
    }

    /// Forgets the pictures that these change.
    pub fn set_printings(&mut self, catalog: Catalog, printings: HashMap<String, Option<Printing>>) {
        (self.catalog, self.printings) = (Some(catalog), printings);
        let mut slots = std::mem::take(&mut self.slots);
        slots.retain(|face, slot| slot.picture == self.picture(face));
        self.slots = slots;
    }

    fn picture(&self, face: &str) -> Option<CardPicture> {
        CardPicture::of(face, self.catalog.as_ref()?, |name| self.printings.get(name)?.as_ref())
    }

    /// Another size stands in until the right one comes.
    pub fn show(&mut self, face: &str, width: f32) -> Option<TextureId> {
        if !self.slots.contains_key(face) {
            let picture = self.picture(face);
            let source = picture.is_some().then_some(Source::Disk);
            self.slots.insert(face.to_owned(), Slot { picture, source, textures: Default::default(), wanted: [0; 3] });
        }
        let slot = self.slots.get_mut(face)?;
        let size = SIZES.iter().position(|size| size[0] as f32 >= width).unwrap_or(SIZES.len() - 1);
        slot.wanted[size] = self.frame;
        let shown = (size..SIZES.len()).chain((0..size).rev()).find(|size| slot.textures[*size].is_some())?;
        slot.wanted[shown] = self.frame;
        slot.textures[shown].as_ref().map(TextureHandle::id)
    }

    /// The frame before counts too, since this one may be only half drawn.
    fn is_in_view(&self, slot: &Slot, size: usize) -> bool {
        slot.wanted[size] > 0 && slot.wanted[size] + 1 >= self.frame
    }

    fn sizes(&self) -> impl Iterator<Item = (&String, &Slot, usize)> {
        self.slots.iter().flat_map(|(face, slot)| (0..SIZES.len()).map(move |size| (face, slot, size)))
    }

    fn loaded(&self) -> impl Iterator<Item = (&String, &Slot, usize)> {
        self.sizes().filter(|(_, slot, size)| slot.textures[*size].is_some())
    }

    /// The largest that is in view and missing. If memory is full of what is in view, the rest stay painted.
    pub fn take_job(&mut self, source: Source) -> Option<Job> {
        let in_view = |(_, slot, size): &(&String, &Slot, usize)| self.is_in_view(slot, *size);
        let room = MEMORY.saturating_sub(self.loaded().filter(in_view).map(|(.., size)| bytes(size)).sum());
        let missing = self.sizes().filter(in_view).filter(|(_, slot, size)| {
            slot.source == Some(source) && slot.textures[*size].is_none() && bytes(*size) <= room
        });
        let (face, slot, size) = missing.max_by_key(|(.., size)| *size)?;
        let job = Job { face: face.clone(), picture: slot.picture.clone()?, size };
        self.slots.get_mut(&job.face)?.source = None;
        Some(job)
    }

    pub fn finish(&mut self, job: Job, outcome: Outcome) {
        let slot = self.slots.get_mut(&job.face).filter(|slot| slot.picture.as_ref() == Some(&job.picture));
        match (slot, outcome) {
            (Some(slot), Outcome::Loaded(texture)) => {
                (slot.textures[job.size], slot.source) = (Some(texture), Some(Source::Disk));
                self.make_room();
            }
            (Some(slot), Outcome::Try(source)) => slot.source = Some(source),
            (None, _) | (_, Outcome::NoPicture) => {}
        }
    }

    /// Drops the textures that were shown longest ago.
    fn make_room(&mut self) {
        while self.loaded().map(|(.., size)| bytes(size)).sum::<usize>() > MEMORY {
            let oldest = self.loaded().min_by_key(|(_, slot, size)| slot.wanted[*size]);
            let Some((face, size)) = oldest.map(|(face, _, size)| (face.clone(), size)) else { return };
            self.slots.entry(face).and_modify(|slot| slot.textures[size] = None);
        }
    }
}

#[cfg(test)]
mod tests {
    use egui::{Color32, ColorImage, Context};

    use super::*;

    /// Draws a frame with these cards large, and loads all that it lacks. Gives how many that was.
    fn draw(textures: &mut Textures, faces: &[&str]) -> usize {
        textures.frame += 2;
        faces.iter().for_each(|face| _ = textures.show(face, 400.0));
        let texture = Context::default().load_texture("", ColorImage::filled([1, 1], Color32::RED), Default::default());
        let load = || textures.take_job(Source::Disk).map(|job| textures.finish(job, Outcome::Loaded(texture.clone())));
        std::iter::from_fn(load).take(1000).count()
    }

    #[test]
    fn memory_is_bounded_and_what_is_in_view_stays() {
        let (catalog, mut textures) = (Catalog::starter(), Textures::default());
        textures.set_printings(catalog.clone(), HashMap::new());
        let (faces, fit) = (Vec::from_iter(catalog.entries().iter().map(|it| it.front_name())), MEMORY / bytes(2));
        assert_eq!([draw(&mut textures, &faces[..100]), draw(&mut textures, &faces[..100])], [fit, 0]);
        assert_eq!((draw(&mut textures, &faces[100..110]), textures.loaded().count()), (10, fit));
        assert!(faces[100..110].iter().all(|face| textures.show(face, 50.0).is_some()));
    }
}
