//! Hands old JSON to serde, taking each type's steps as serde asks for that type.

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeSeed, EnumAccess, Error as _, IntoDeserializer, VariantAccess, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};
use serde_json::{Error, Result, Value};

use super::Migration;

pub(super) struct Reader<'a> {
    pub json: Value,
    pub migration: &'a Migration,
}

impl Reader<'_> {
    fn migrated(mut self, type_name: &str) -> Self {
        self.migration.take_steps(type_name, &mut self.json);
        self
    }

    /// Serde passes over a field that it does not know, so that is noted here.
    fn note_unknown_fields(&self, place: &str, fields: &[&str]) {
        let stored = self.json.as_object().into_iter().flat_map(|object| object.keys());
        for unknown in stored.filter(|key| !fields.contains(&key.as_str())) {
            self.migration.note_dropped(format!("{place}.{unknown}"));
        }
    }
}

impl<'de> IntoDeserializer<'de, Error> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let inner = |json| Reader { json, migration: self.migration };
        match self.json {
            Value::Array(items) => SeqDeserializer::new(items.into_iter().map(inner)).deserialize_any(visitor),
            Value::Object(fields) => {
                MapDeserializer::new(fields.into_iter().map(|(key, json)| (key, inner(json)))).deserialize_any(visitor)
            }
            plain => plain.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.json.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    /// The stored maps are keyed by numbers or variants, and JSON writes both as text.
    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let Value::Object(entries) = self.json else { return self.json.deserialize_map(visitor) };
        let inner = |json| Reader { json, migration: self.migration };
        let key = |key: String| key.parse().map_or(Value::String(key), Value::Number);
        MapDeserializer::new(entries.into_iter().map(|(name, json)| (inner(key(name)), inner(json))))
            .deserialize_any(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self.migrated(name))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, name: &'static str, _: usize, visitor: V) -> Result<V::Value> {
        self.migrated(name).deserialize_any(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let reader = self.migrated(name);
        reader.note_unknown_fields(name, fields);
        reader.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let Reader { json, migration } = self.migrated(name);
        let tagged = match json {
            Value::String(variant) => Some((variant, Value::Null)),
            Value::Object(object) if object.len() == 1 => object.into_iter().next(),
            _ => None,
        };
        let (variant, json) = tagged.ok_or_else(|| Error::custom(format_args!("expected a variant of {name}")))?;
        if !variants.contains(&variant.as_str()) {
            return Err(Error::custom(format_args!("unknown variant {name}::{variant}")));
        }
        visitor.visit_enum(Variant { type_name: name, name: variant, content: Reader { json, migration } })
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple
        identifier ignored_any
    }
}

struct Variant<'a> {
    type_name: &'static str,
    name: String,
    content: Reader<'a>,
}

impl Variant<'_> {
    fn place(&self) -> String {
        format!("{}::{}", self.type_name, self.name)
    }
}

/// Says in which variant an error lies. Those around it are added in turn, which gives the path to it.
fn within<T>(place: &str, read: Result<T>) -> Result<T> {
    read.map_err(|error| Error::custom(format_args!("{error}, in {place}")))
}

impl<'de> EnumAccess<'de> for Variant<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(IntoDeserializer::<Error>::into_deserializer(self.name.as_str()))?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<()> {
        if !self.content.json.is_null() {
            self.content.migration.note_dropped(format!("the content of {}", self.place()));
        }
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        within(&self.place(), seed.deserialize(self.content))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        within(&self.place(), self.content.deserialize_any(visitor))
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: &'static [&'static str], visitor: V) -> Result<V::Value> {
        let place = self.place();
        self.content.note_unknown_fields(&place, fields);
        within(&place, self.content.deserialize_any(visitor))
    }
}
