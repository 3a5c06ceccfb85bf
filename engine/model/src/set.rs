//! Bit sets over the small enums, stored as lists of names.

macro_rules! small_set {
    ($set:ident, $item:ident, $bits:ty) => {
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $set($bits);

        impl $set {
            pub const NONE: $set = $set(0);

            pub fn all() -> $set {
                $item::ALL.into_iter().collect()
            }

            pub const fn only(item: $item) -> $set {
                $set(1 << item as u32)
            }

            pub const fn contains(self, item: $item) -> bool {
                self.0 & (1 << item as u32) != 0
            }

            pub fn insert(&mut self, item: $item) {
                self.0 |= 1 << item as u32;
            }

            pub fn remove(&mut self, item: $item) {
                self.0 &= !(1 << item as u32);
            }

            pub const fn union(self, other: $set) -> $set {
                $set(self.0 | other.0)
            }

            pub const fn intersection(self, other: $set) -> $set {
                $set(self.0 & other.0)
            }

            pub const fn difference(self, other: $set) -> $set {
                $set(self.0 & !other.0)
            }

            pub const fn intersects(self, other: $set) -> bool {
                self.0 & other.0 != 0
            }

            pub const fn is_subset(self, other: $set) -> bool {
                self.0 & !other.0 == 0
            }

            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            pub const fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            pub fn iter(self) -> impl Iterator<Item = $item> + Clone {
                $item::ALL.into_iter().filter(move |item| self.contains(*item))
            }
        }

        impl FromIterator<$item> for $set {
            fn from_iter<I: IntoIterator<Item = $item>>(items: I) -> $set {
                items.into_iter().fold($set::NONE, |set, item| set.union($set::only(item)))
            }
        }

        impl serde::Serialize for $set {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.iter().collect::<Vec<_>>().serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $set {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<$set, D::Error> {
                Ok(Vec::<$item>::deserialize(deserializer)?.into_iter().collect())
            }
        }

        impl std::fmt::Debug for $set {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.debug_list().entries(self.iter()).finish()
            }
        }
    };
}

pub(crate) use small_set;
