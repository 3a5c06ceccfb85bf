//! Sticker sheets, and the stickers that are on objects (CR 123).

use std::sync::Arc;

use rummage_model::{Card, Face, Sticker, StickerMeasure, Word};
use serde::{Deserialize, Serialize};

use super::Object;
use crate::{Game, PlayerId};

/// How many of their sheets a player has access to (CR 123.2).
const SHEETS: usize = 3;

/// A sticker that is on an object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlacedSticker {
    /// Among all the stickers of the object's owner.
    pub place: usize,
    pub sticker: Sticker,
    /// Of a name sticker: how many words of the name stand before it (CR 123.6c).
    pub words_before: usize,
    pub timestamp: u32,
}

impl Object {
    /// `chosen` is the chosen letter.
    pub fn measure_stickers(&self, measure: StickerMeasure, chosen: Option<Word>) -> i32 {
        self.stickers.iter().map(|placed| measure.of(&placed.sticker, chosen)).fold(0, i32::saturating_add)
    }
}

impl Game {
    /// Gives the player access to the sheets that lie on top (CR 103.2d).
    pub(crate) fn draw_sheets(&mut self, player: PlayerId) {
        for _ in self.sheets_of(player).count()..SHEETS {
            let sheet = self.supplements.take_top(player, Face::is_sticker_sheet);
            self.supplements.sheets.extend(sheet.map(|sheet| (player, sheet)));
        }
    }

    /// Those that the player has access to.
    pub(crate) fn sheets_of(&self, player: PlayerId) -> impl Iterator<Item = &Arc<Card>> {
        self.supplements.sheets.iter().filter(move |(owner, _)| *owner == player).map(|(_, sheet)| sheet)
    }

    /// All that are on those sheets, or were.
    pub(crate) fn stickers_of(&self, player: PlayerId) -> Vec<Sticker> {
        self.sheets_of(player).flat_map(|sheet| sheet.front.stickers()).collect()
    }

    /// The objects that have a sticker. They are all in public zones (CR 123.5).
    pub(crate) fn stickered(&self) -> impl Iterator<Item = &Object> {
        let graveyards = self.players.iter().map(|player| &player.graveyard);
        let zones = graveyards.chain([&self.battlefield, &self.phased_out, &self.stack, &self.exile, &self.command]);
        let zones = zones.take(if self.supplements.sheets.is_empty() { 0 } else { usize::MAX });
        zones.flatten().map(|id| self.object(*id)).filter(|object| !object.stickers.is_empty())
    }

    /// The player's stickers that are on no object, each with its place (CR 123.3).
    pub(crate) fn unused_stickers(&self, player: PlayerId) -> Vec<(usize, Sticker)> {
        let own = self.stickered().filter(|object| object.owner == player);
        let used: Vec<usize> = own.flat_map(|object| &object.stickers).map(|placed| placed.place).collect();
        self.stickers_of(player).into_iter().enumerate().filter(|(place, _)| !used.contains(place)).collect()
    }
}
