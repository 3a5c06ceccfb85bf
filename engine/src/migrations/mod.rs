//! Reads what earlier versions stored: saves, replays and pod files. No old name or shape is known anywhere else.
//!
//! The JSON is rewritten while it is read, from the outside in. Serde says which type it wants at each place, and only
//! that type's steps are taken there. So a name that several types use is safe, and text is never touched.

mod reader;
#[cfg(test)]
mod sampler;
mod step;
mod steps;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use serde::de::DeserializeOwned;
use serde_json::Value;

use self::reader::Reader;
use self::step::Step;
use self::steps::STEPS;

/// The version of saves, replays and pod files that this release writes.
pub const VERSION: u64 = STEPS.len() as u64 + 1;

/// Reads the JSON of one version as today's types.
#[derive(Clone, Default)]
pub struct Migration {
    /// A list for each later version.
    steps: &'static [&'static [Step]],
    dropped: Arc<Mutex<BTreeSet<String>>>,
}

impl Migration {
    pub fn from_version(version: u64) -> Migration {
        let taken = version.clamp(1, VERSION) as usize - 1;
        Migration { steps: &STEPS[taken..], ..Migration::default() }
    }

    pub fn is_needed(&self) -> bool {
        !self.steps.is_empty()
    }

    pub fn parse<T: DeserializeOwned>(&self, text: &[u8]) -> serde_json::Result<T> {
        if self.is_needed() { self.rewrite(serde_json::from_slice(text)?) } else { serde_json::from_slice(text) }
    }

    pub fn read<T: DeserializeOwned>(&self, json: &Value) -> serde_json::Result<T> {
        if self.is_needed() { self.rewrite(json.clone()) } else { T::deserialize(json) }
    }

    /// What the old JSON held that today's types have no place for, such as `Game.depth`. Each lacks a step.
    pub fn dropped(&self) -> Vec<String> {
        self.dropped.lock().map(|dropped| dropped.iter().cloned().collect()).unwrap_or_default()
    }

    pub(crate) fn note_dropped(&self, what: String) {
        if let Ok(mut dropped) = self.dropped.lock() {
            dropped.insert(what);
        }
    }

    fn rewrite<T: DeserializeOwned>(&self, json: Value) -> serde_json::Result<T> {
        T::deserialize(Reader { json, migration: self })
    }

    fn take_steps(&self, type_name: &str, json: &mut Value) {
        self.steps.iter().copied().flatten().for_each(|step| step.take(type_name, json));
    }
}
