//! Counters (CR 122).

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Ability, AbilityKind, CardType, Color, Filter, Group, Keyword, Word};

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

/// What the names of the variants of a hexproof counter begin with (CR 122.1b).
const HEXPROOF_FROM: &str = "hexproof from ";

/// The qualities that hexproof can be from, each with its name.
fn qualities() -> impl Iterator<Item = (String, Filter)> {
    let colors = Color::ALL.map(|color| (color.name().to_owned(), Filter::Color(color)));
    let types = CardType::ALL.map(|it| (crate::english::plural(&it.name().to_lowercase()), Filter::Type(it)));
    let others = [
        ("monocolored", Filter::Monocolored),
        ("multicolored", Filter::Multicolored),
        ("activated and triggered abilities", Filter::Is(Group::Abilities(Vec::new()))),
    ];
    colors.into_iter().chain(types).chain(others.map(|(name, quality)| (name.to_owned(), quality)))
}

impl CounterKind {
    /// A counter for each quality that "hexproof from" these is short for (CR 702.11f-g).
    pub fn hexproof_from(from: &[Filter]) -> Vec<CounterKind> {
        let is_meant = |quality: &Filter| match from {
            [Filter::AnyOf(any)] => any.contains(quality),
            [Filter::Not(none)] if **none == Filter::Colorless => matches!(quality, Filter::Color(_)),
            _ => from == std::slice::from_ref(quality),
        };
        let meant = qualities().filter(|(_, quality)| is_meant(quality));
        meant.map(|(name, _)| CounterKind::named(&format!("{HEXPROOF_FROM}{name}"))).collect()
    }

    /// What it gives, if it is a keyword counter (CR 122.1b).
    pub fn ability(self) -> Option<Ability> {
        match self {
            CounterKind::Keyword(keyword) => Some(keyword.into()),
            CounterKind::Named(name) => {
                let wanted = name.as_str().strip_prefix(HEXPROOF_FROM)?;
                let (_, quality) = qualities().find(|(name, _)| name == wanted)?;
                Some(AbilityKind::HexproofFrom(vec![quality].into()).into())
            }
            _ => None,
        }
    }
}
