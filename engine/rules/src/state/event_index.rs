//! Finding events in a long history without reading all of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Event, EventFamily, Turn};
use crate::ObjectId;

/// The index is extended once it lacks this many events, so a usual turn has none.
const UNINDEXED: usize = 64;

/// The places of the history's first events.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct EventIndex {
    covered: usize,
    by_object: BTreeMap<ObjectId, Vec<usize>>,
    by_family: BTreeMap<EventFamily, Vec<usize>>,
}

impl Turn {
    pub fn add_to_history(&mut self, events: &[Event]) {
        self.history.extend(events);
        let covered = self.event_index.as_ref().map_or(0, |index| index.covered);
        if self.history.len() < covered + UNINDEXED {
            return;
        }
        let index = Arc::make_mut(self.event_index.get_or_insert_default());
        for (place, event) in self.history.iter().enumerate().skip(covered) {
            event.objects().for_each(|id| index.by_object.entry(id).or_default().push(place));
            index.by_family.entry(event.kind.family()).or_default().push(place);
        }
        index.covered = self.history.len();
    }

    pub fn clear_history(&mut self) {
        self.history.clear();
        self.event_index = None;
    }

    /// In order, the events of this family, and perhaps some others.
    pub fn events_of(&self, family: EventFamily) -> impl Iterator<Item = &Event> {
        let places = self.event_index.as_ref().and_then(|index| index.by_family.get(&family));
        self.events_at(places.into_iter().flatten().copied())
    }

    /// In order, the events that any of these objects took part in, and perhaps some others.
    pub fn events_about(&self, objects: &[ObjectId]) -> impl Iterator<Item = &Event> + use<'_> {
        let lists = objects.iter().filter_map(|id| self.event_index.as_ref()?.by_object.get(id));
        let mut places: Vec<usize> = lists.flatten().copied().collect();
        places.sort_unstable();
        places.dedup();
        self.events_at(places.into_iter())
    }

    /// With all that the index lacks.
    fn events_at(&self, places: impl Iterator<Item = usize>) -> impl Iterator<Item = &Event> {
        let covered = self.event_index.as_ref().map_or(0, |index| index.covered);
        places.map(|place| &self.history[place]).chain(&self.history[covered..])
    }
}
