//! The records of a game's objects, by id.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Object;
use crate::ObjectId;

const PAGE: usize = 32;

type Slot = Option<Arc<Object>>;

/// Clones of a game share the pages, and the records, that neither has changed. It is stored as one list.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Vec<Slot>", into = "Vec<Slot>")]
pub(crate) struct Records {
    pages: Vec<Arc<[Slot; PAGE]>>,
    len: usize,
}

impl Records {
    /// None, with this many ids used up. Id 0 names nothing.
    pub fn starting_at(len: usize) -> Records {
        Records::from(vec![None; len])
    }

    /// The next id.
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn get(&self, id: ObjectId) -> Option<&Object> {
        self.pages.get(id.0 as usize / PAGE)?[id.0 as usize % PAGE].as_deref()
    }

    pub fn get_mut(&mut self, id: ObjectId) -> Option<&mut Object> {
        self.slot(id)?.as_mut().map(Arc::make_mut)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Object> {
        self.pages.iter().flat_map(|page| page.iter().filter_map(Option::as_deref))
    }

    pub fn push(&mut self, record: Slot) {
        if self.len == self.pages.len() * PAGE {
            self.pages.push(Arc::default());
        }
        Arc::make_mut(&mut self.pages[self.len / PAGE])[self.len % PAGE] = record;
        self.len += 1;
    }

    pub fn forget(&mut self, id: ObjectId) {
        self.slot(id).and_then(Option::take);
    }

    fn slot(&mut self, id: ObjectId) -> Option<&mut Slot> {
        Some(&mut Arc::make_mut(self.pages.get_mut(id.0 as usize / PAGE)?)[id.0 as usize % PAGE])
    }
}

impl From<Vec<Slot>> for Records {
    fn from(slots: Vec<Slot>) -> Records {
        let mut records = Records { pages: Vec::new(), len: 0 };
        slots.into_iter().for_each(|slot| records.push(slot));
        records
    }
}

impl From<Records> for Vec<Slot> {
    fn from(records: Records) -> Vec<Slot> {
        records.pages.iter().flat_map(|page| page.iter().cloned()).take(records.len).collect()
    }
}
