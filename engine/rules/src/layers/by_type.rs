//! The permanents of a wide board by card type, so that counting lands does not read thousands of creatures.

use std::collections::BTreeMap;

use rummage_model::{CardType, Filter, SubtypeKind};

use super::Index;
use crate::state::Object;
use crate::{Game, ObjectId};

/// With fewer permanents it is quicker to read them all.
const VERY_WIDE_BOARD: usize = 64;

/// Each list is in the battlefield's order.
#[derive(Clone, Debug, Default)]
pub(super) struct ByType(BTreeMap<u8, Vec<ObjectId>>);

impl ByType {
    pub fn of(game: &Game) -> Option<ByType> {
        (game.battlefield.len() >= VERY_WIDE_BOARD).then(|| {
            let mut lists = ByType::default();
            game.permanents().for_each(|it| lists.add(it));
            lists
        })
    }

    pub fn add(&mut self, permanent: &Object) {
        permanent.now.types.types.iter().for_each(|is| self.0.entry(is as u8).or_default().push(permanent.id));
    }

    pub fn remove(&mut self, permanent: &Object) {
        for is in permanent.now.types.types.iter() {
            self.0.entry(is as u8).and_modify(|list| remove_from(list, permanent.id));
        }
    }
}

/// Most lists are in order of id.
pub(super) fn remove_from(list: &mut Vec<ObjectId>, id: ObjectId) {
    if let Some(place) = list.binary_search(&id).ok().or_else(|| list.iter().position(|other| *other == id)) {
        list.remove(place);
    }
}

/// A card type that whatever fits the filter has (CR 205.3d).
fn required_type(filter: &Filter) -> Option<CardType> {
    match filter {
        Filter::Type(card_type) => Some(*card_type),
        Filter::Subtype(subtype) if subtype.kind() == SubtypeKind::Land => Some(CardType::Land),
        _ => None,
    }
}

impl Game {
    /// The permanents, less some that can't fit the filters.
    pub(crate) fn permanents_that_may_fit(&self, filters: &[Filter]) -> &[ObjectId] {
        let is_current = |index: &&Index| index.permanents == self.battlefield.len();
        let lists = self.index.as_deref().filter(is_current).and_then(|index| index.by_type.as_ref());
        match lists.and_then(|lists| Some(lists.0.get(&(filters.iter().find_map(required_type)? as u8)))) {
            Some(listed) => listed.map_or(&[], Vec::as_slice),
            None => &self.battlefield,
        }
    }
}
