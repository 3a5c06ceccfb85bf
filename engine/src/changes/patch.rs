//! The difference between two JSON values. It knows no type, so it serves whatever a view comes to hold.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Patch {
    #[serde(rename = "=")]
    Set(Value),
    /// Of an object that keeps its keys.
    #[serde(rename = ".")]
    Fields(BTreeMap<String, Patch>),
    /// Of an array: how many items stay, the changes to those, and the items that follow.
    #[serde(rename = "#")]
    Items(usize, Vec<(usize, Patch)>, Vec<Value>),
}

impl Patch {
    /// `None` if they are equal.
    pub fn between(old: &Value, new: &Value) -> Option<Patch> {
        Some(match (old, new) {
            _ if old == new => return None,
            (Value::Object(old), Value::Object(new)) if old.keys().eq(new.keys()) => {
                let field = |((key, new), old): ((&String, _), _)| Some((key.clone(), Patch::between(old, new)?));
                Patch::Fields(new.iter().zip(old.values()).filter_map(field).collect())
            }
            (Value::Array(old), Value::Array(new)) => {
                let kept = old.len().min(new.len());
                let changed = (0..kept).filter_map(|place| Some((place, Patch::between(&old[place], &new[place])?)));
                Patch::Items(kept, changed.collect(), new[kept..].to_vec())
            }
            _ => Patch::Set(new.clone()),
        })
    }

    /// `None` if it doesn't fit.
    pub fn apply(&self, value: &mut Value) -> Option<()> {
        match self {
            Patch::Set(new) => value.clone_from(new),
            Patch::Fields(fields) => fields.iter().try_for_each(|(key, patch)| patch.apply(value.get_mut(key)?))?,
            Patch::Items(kept, changed, added) => {
                let items = value.as_array_mut()?;
                items.truncate(*kept);
                changed.iter().try_for_each(|(place, patch)| patch.apply(items.get_mut(*place)?))?;
                items.extend_from_slice(added);
            }
        }
        Some(())
    }
}
