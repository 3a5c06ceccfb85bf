//! What stickers do to the objects that they are on (CR 123.6-8).

use rummage_model::{Ability, FACE_DOWN, Group, Sticker, Word};

use super::{Application, Layer, Modification};
use crate::state::{ContinuousEffectKind, LOCKED_ROOM, Object, PlacedSticker, Scope};
use crate::{Game, ObjectId};

/// What a name is written with. What only stands for a name has no part.
fn parts_of(name: &str) -> Vec<&str> {
    if [FACE_DOWN, LOCKED_ROOM].contains(&name) { Vec::new() } else { name.split_whitespace().collect() }
}

fn is_blank(part: &str) -> bool {
    part.chars().all(|letter| letter == '_')
}

/// CR 123.6a
fn is_word(part: &str) -> bool {
    !is_blank(part) && part != "//"
}

pub(crate) fn words_in(name: &str) -> usize {
    parts_of(name).into_iter().filter(|part| is_word(part)).count()
}

/// The name with one more word, after so many of its own or else after all (CR 123.6c). It covers a blank that is there.
pub(crate) fn with_word(name: &str, word: &str, words_before: usize) -> Word {
    let mut parts = parts_of(name);
    let words = parts.iter().enumerate().filter(|(_, part)| is_word(part));
    let at = words.take(words_before).map(|(place, _)| place + 1).max().unwrap_or(0);
    let covered = usize::from(parts.get(at).is_some_and(|part| is_blank(part)));
    parts.splice(at..at + covered, [word]);
    parts.join(" ").as_str().into()
}

impl PlacedSticker {
    fn modification(&self) -> Option<Modification> {
        match &self.sticker {
            Sticker::Name(word) => Some(Modification::AddWord(*word, self.words_before)),
            Sticker::Ability { abilities, .. } => Some(Modification::GainAll(abilities.clone())),
            Sticker::Size { power, toughness, .. } => Some(Modification::StickerSize(*power, *toughness)),
            Sticker::Art | Sticker::Unread { .. } => None,
        }
    }
}

impl Object {
    /// For one that is about to enter, before the layers can find it (CR 614.12).
    pub fn preview_stickers(&mut self) {
        self.stickers.iter().filter_map(PlacedSticker::modification).for_each(|it| it.apply(&mut self.now));
    }
}

impl Game {
    /// Those of name stickers, or else those of the others. Of effects with one timestamp, the last is applied first.
    pub(super) fn effects_of_stickers(&self, of_names: bool) -> Vec<Application> {
        let mut effects = Vec::new();
        for object in self.stickered() {
            for placed in object.stickers.iter().rev() {
                // CR 613.7k
                let timestamp = placed.timestamp.max(object.timestamp);
                let applies = |it: &Modification| match it.layer() {
                    Layer::Text => of_names && !self.is_renamed_since(object.id, timestamp),
                    _ => !of_names,
                };
                let modification = placed.modification().filter(applies);
                effects.extend(modification.map(|it| Application::of_sticker(object.id, it, timestamp)));
            }
        }
        effects
    }

    /// The names that resolutions give are applied before any name sticker, so a later one must keep it out.
    fn is_renamed_since(&self, id: ObjectId, timestamp: u32) -> bool {
        self.continuous_effects.iter().filter(|it| it.timestamp > timestamp).any(|it| match &it.effect {
            ContinuousEffectKind::Modify(objects, modifications) => {
                objects.contains(&id) && modifications.iter().any(|it| matches!(it, Modification::Rename(_)))
            }
            ContinuousEffectKind::Rule(_) | ContinuousEffectKind::Replace(..) => false,
        })
    }

    /// They are on the stickers, whatever their objects have lost (CR 123.7a).
    pub(super) fn abilities_of_stickers_on(&self, bearers: &Group, scope: Scope) -> Vec<Ability> {
        let stickers = self.objects_in(bearers, scope).into_iter().flat_map(|id| &self.object(id).stickers);
        let abilities = stickers.flat_map(|placed| match &placed.sticker {
            Sticker::Ability { abilities, .. } => &abilities[..],
            _ => &[],
        });
        abilities.cloned().collect()
    }
}
