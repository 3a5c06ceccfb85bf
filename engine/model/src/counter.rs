//! Counters (CR 122).

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Keyword, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum CounterKind {
    /// +1/+1, -1/-1, +1/+0 (CR 122.1a)
    Boost(i8, i8),
    /// CR 122.1b
    Keyword(Keyword),
    Loyalty,
    Defense,
    Lore,
    Poison,
    Energy,
    /// CR 728
    Rad,
    /// CR 122.1c
    Shield,
    /// CR 122.1d
    Stun,
    /// CR 122.1h
    Finality,
    /// CR 122.1j
    Hone,
    /// One that means only what cards say of it: "charge".
    Named(Word),
}

impl CounterKind {
    pub const PLUS_ONE: CounterKind = CounterKind::Boost(1, 1);
    pub const MINUS_ONE: CounterKind = CounterKind::Boost(-1, -1);

    /// The counter of this name: "+1/+1", "flying", "charge".
    pub fn named(name: &str) -> CounterKind {
        use CounterKind::*;
        let signed = |text: &str| text.starts_with(['+', '-']).then(|| text.parse().ok()).flatten();
        if let Some((Some(power), Some(toughness))) = name.split_once('/').map(|(p, t)| (signed(p), signed(t))) {
            return Boost(power, toughness);
        }
        [Loyalty, Defense, Lore, Poison, Energy, Rad, Shield, Stun, Finality, Hone]
            .into_iter()
            .find(|kind| kind.to_string() == name)
            .or_else(|| crate::Keyword::named(name).map(Keyword))
            .unwrap_or_else(|| Named(name.into()))
    }
}

impl fmt::Display for CounterKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            CounterKind::Boost(power, toughness) if *power < 0 || *toughness < 0 => {
                return write!(f, "-{}/-{}", power.unsigned_abs(), toughness.unsigned_abs());
            }
            CounterKind::Boost(power, toughness) => return write!(f, "+{power}/+{toughness}"),
            CounterKind::Keyword(keyword) => keyword.name(),
            CounterKind::Loyalty => "loyalty",
            CounterKind::Defense => "defense",
            CounterKind::Lore => "lore",
            CounterKind::Poison => "poison",
            CounterKind::Energy => "energy",
            CounterKind::Rad => "rad",
            CounterKind::Shield => "shield",
            CounterKind::Stun => "stun",
            CounterKind::Finality => "finality",
            CounterKind::Hone => "hone",
            CounterKind::Named(name) => name,
        })
    }
}
