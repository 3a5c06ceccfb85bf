//! The kinds of change that a stored type can go through.

use serde_json::Value;

/// Each begins with a place: a type under today's name (`"Game"`), or a variant's content (`"Effect::Move"`).
/// Variants and fields have the names that the steps before it have left them with.
#[allow(dead_code, reason = "a version need not have a step of every kind")]
pub(super) enum Step {
    /// A variant's old name and its new one.
    Variant(&'static str, &'static str, &'static str),
    /// A field's old name and its new one.
    Field(&'static str, &'static str, &'static str),
    /// A field that is gone, and whose value no game needs.
    Removed(&'static str, &'static str),
    /// Any other change. The values inside are as the file has them, and get their own types' steps afterwards.
    /// The file may be damaged, so the function leaves alone what it does not expect, and never panics.
    Shape(&'static str, fn(&mut Value)),
}

impl Step {
    /// The type, and the variant if it names one.
    pub fn place(&self) -> (&'static str, Option<&'static str>) {
        let (Step::Variant(place, ..) | Step::Field(place, ..) | Step::Removed(place, _) | Step::Shape(place, _)) =
            self;
        place.split_once("::").map_or((place, None), |(type_name, variant)| (type_name, Some(variant)))
    }

    /// Changes a value of this type, if the step is about it.
    pub fn take(&self, type_name: &str, json: &mut Value) {
        let json = match self.place() {
            (owner, _) if owner != type_name => return,
            (_, None) => json,
            (_, Some(variant)) => match json.get_mut(variant) {
                Some(content) => content,
                None => return,
            },
        };
        match *self {
            Step::Variant(_, old, new) if *json == old => *json = new.into(),
            Step::Variant(_, old, new) | Step::Field(_, old, new) => {
                if let Some(value) = remove(json, old) {
                    json[new] = value;
                }
            }
            Step::Removed(_, field) => _ = remove(json, field),
            Step::Shape(_, change) => change(json),
        }
    }
}

/// Takes out a field, or the content of a variant. With `Some`, `json` is an object, so `json[key] = ..` can't panic.
pub(super) fn remove(json: &mut Value, key: &str) -> Option<Value> {
    json.as_object_mut()?.remove(key)
}

/// Gives a field a value, if `json` is an object.
pub(super) fn set(json: &mut Value, key: &str, value: impl Into<Value>) {
    if let Some(object) = json.as_object_mut() {
        object.insert(key.to_owned(), value.into());
    }
}
