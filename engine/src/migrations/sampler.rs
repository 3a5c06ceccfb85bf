//! Makes up values of a type until they hold every variant and field that can be reached from it.

use std::any::type_name;
use std::collections::{BTreeMap, BTreeSet};

use serde::de::{DeserializeOwned, DeserializeSeed, EnumAccess, Error as _, IntoDeserializer};
use serde::de::{MapAccess, SeqAccess, VariantAccess, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};
use serde_json::{Error, Result};

#[derive(Default)]
pub(super) struct Sampler {
    /// The types met, by the name that steps know them by.
    pub types: BTreeMap<&'static str, BTreeSet<&'static str>>,
    /// For each enum, how many variants have been shown with all that they can hold.
    shown: BTreeMap<&'static str, usize>,
    /// For each enum, the variant to try when a value must be small.
    smallest: BTreeMap<&'static str, usize>,
    /// The types that the value being made lies in, each with whether it is to be small.
    path: Vec<(&'static str, bool)>,
}

impl Sampler {
    pub fn samples<T: DeserializeOwned>(&mut self) -> Vec<T> {
        let mut samples = Vec::new();
        loop {
            let (shown, smallest) = (self.shown.clone(), self.smallest.clone());
            match T::deserialize(&mut *self) {
                Ok(_) if self.shown == shown => return samples,
                Ok(sample) => samples.push(sample),
                Err(error) if self.smallest == smallest => panic!("{error}, in {:?}", self.path),
                Err(_) => (self.shown, self.path) = (shown, Vec::new()),
            }
        }
    }

    fn progress(&self) -> usize {
        self.shown.values().sum()
    }

    fn is_small(&self) -> bool {
        self.path.last().is_some_and(|(_, small)| *small)
    }

    /// A value inside another of its own type is small, so that it ends.
    fn inside<T>(&mut self, name: &'static str, make: impl FnOnce(&mut Sampler) -> Result<T>) -> Result<T> {
        let id = type_name::<T>();
        self.types.entry(name).or_default().insert(id);
        if self.path.contains(&(id, true)) {
            let endless = self.path.iter().rev().find(|(id, _)| self.smallest.contains_key(id));
            self.smallest.entry(endless.map_or(id, |(id, _)| id)).and_modify(|variant| *variant += 1);
            return Err(Error::custom("a value has no end"));
        }
        self.path.push((id, self.is_small() || self.path.contains(&(id, false))));
        let value = make(self)?;
        self.path.pop();
        Ok(value)
    }
}

impl<'de> Deserializer<'de> for &mut Sampler {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_u8(1)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(true)
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_char('a')
    }

    /// It will also do as a mana cost.
    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str("{1}")
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.is_small() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let left = usize::from(!self.is_small());
        visitor.visit_seq(Items(self, left))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let left = usize::from(!self.is_small());
        visitor.visit_map(Items(self, left))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(Items(self, len))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value> {
        self.inside(name, |sampler| visitor.visit_newtype_struct(sampler))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, name: &'static str, len: usize, visitor: V) -> Result<V::Value> {
        self.inside(name, |sampler| sampler.deserialize_tuple(len, visitor))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_tuple_struct(name, fields.len(), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let id = type_name::<V::Value>();
        self.inside(name, |sampler| {
            let (shown, progress) = (*sampler.shown.entry(id).or_default(), sampler.progress());
            if sampler.is_small() || shown == variants.len() {
                let smallest = *sampler.smallest.entry(id).or_default();
                sampler.path.last_mut().unwrap().1 = true;
                return visitor.visit_enum(Variant(sampler, variants[smallest % variants.len()]));
            }
            let value = visitor.visit_enum(Variant(sampler, variants[shown]))?;
            if sampler.progress() == progress {
                sampler.shown.insert(id, shown + 1);
            }
            Ok(value)
        })
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 bytes byte_buf unit unit_struct identifier ignored_any
    }
}

/// With how many are left.
struct Items<'a>(&'a mut Sampler, usize);

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(left) = self.1.checked_sub(1) else { return Ok(None) };
        self.1 = left;
        seed.deserialize(&mut *self.0).map(Some)
    }
}

impl<'de> MapAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.next_element_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(&mut *self.0)
    }
}

struct Variant<'a>(&'a mut Sampler, &'static str);

impl<'de> EnumAccess<'de> for Variant<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(IntoDeserializer::<Error>::into_deserializer(self.1))?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self.0)
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value> {
        self.0.deserialize_tuple(len, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: &'static [&'static str], visitor: V) -> Result<V::Value> {
        self.0.deserialize_tuple(fields.len(), visitor)
    }
}
