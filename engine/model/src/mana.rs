//! Mana and mana costs (CR 106, 107.4, 202).

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{Color, Colors};

/// The six types of mana (CR 106.1b).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum ManaType {
    White,
    Blue,
    Black,
    Red,
    Green,
    Colorless,
}

crate::set::small_set!(ManaTypes, ManaType, u8);

impl ManaType {
    pub const ALL: [ManaType; 6] =
        [ManaType::White, ManaType::Blue, ManaType::Black, ManaType::Red, ManaType::Green, ManaType::Colorless];

    pub fn color(self) -> Option<Color> {
        Color::ALL.get(self as usize).copied()
    }

    pub fn letter(self) -> char {
        self.color().map_or('C', Color::letter)
    }

    pub fn from_letter(letter: char) -> Option<ManaType> {
        ManaType::ALL.into_iter().find(|mana| mana.letter() == letter)
    }
}

impl From<Color> for ManaType {
    fn from(color: Color) -> ManaType {
        ManaType::ALL[color as usize]
    }
}

impl From<Colors> for ManaTypes {
    fn from(colors: Colors) -> ManaTypes {
        colors.iter().map(ManaType::from).collect()
    }
}

impl fmt::Display for ManaType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{{{}}}", self.letter())
    }
}

/// One symbol of a mana cost (CR 107.4).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ManaSymbol {
    X,
    Generic(u32),
    /// `{W}` or `{C}`
    Of(ManaType),
    /// `{W/U}` or `{C/W}`
    Hybrid(ManaType, ManaType),
    /// `{2/W}`
    TwoOr(Color),
    /// `{W/P}`
    Phyrexian(ManaType),
    /// `{W/U/P}`
    HybridPhyrexian(ManaType, ManaType),
    Snow,
}

impl ManaSymbol {
    /// The types of mana that the symbol names.
    pub fn types(self) -> ManaTypes {
        match self {
            ManaSymbol::X | ManaSymbol::Generic(_) | ManaSymbol::Snow => ManaTypes::NONE,
            ManaSymbol::Of(mana) | ManaSymbol::Phyrexian(mana) => ManaTypes::only(mana),
            ManaSymbol::TwoOr(color) => ManaTypes::only(color.into()),
            ManaSymbol::Hybrid(a, b) | ManaSymbol::HybridPhyrexian(a, b) => [a, b].into_iter().collect(),
        }
    }

    pub fn colors(self) -> Colors {
        self.types().iter().filter_map(ManaType::color).collect()
    }

    /// CR 202.3, with X as 0.
    pub fn mana_value(self) -> u32 {
        match self {
            ManaSymbol::X => 0,
            ManaSymbol::Generic(amount) => amount,
            ManaSymbol::TwoOr(_) => 2,
            _ => 1,
        }
    }

    /// Reads what stands between the braces: `W/U`.
    pub fn parse(inner: &str) -> Option<ManaSymbol> {
        let mana = |part: &str| part.parse().ok().and_then(ManaType::from_letter);
        let parts: SmallVec<[&str; 3]> = inner.split('/').collect();
        Some(match parts[..] {
            ["X"] => ManaSymbol::X,
            ["S"] => ManaSymbol::Snow,
            [digits] if digits.bytes().all(|byte| byte.is_ascii_digit()) => ManaSymbol::Generic(digits.parse().ok()?),
            [one] => ManaSymbol::Of(mana(one)?),
            ["2", color] => ManaSymbol::TwoOr(mana(color)?.color()?),
            [one, "P"] => ManaSymbol::Phyrexian(mana(one)?),
            [a, b] => ManaSymbol::Hybrid(mana(a)?, mana(b)?),
            [a, b, "P"] => ManaSymbol::HybridPhyrexian(mana(a)?, mana(b)?),
            _ => return None,
        })
    }
}

impl fmt::Display for ManaSymbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            ManaSymbol::X => f.write_str("{X}"),
            ManaSymbol::Snow => f.write_str("{S}"),
            ManaSymbol::Generic(amount) => write!(f, "{{{amount}}}"),
            ManaSymbol::Of(mana) => mana.fmt(f),
            ManaSymbol::Hybrid(a, b) => write!(f, "{{{}/{}}}", a.letter(), b.letter()),
            ManaSymbol::TwoOr(color) => write!(f, "{{2/{}}}", color.letter()),
            ManaSymbol::Phyrexian(mana) => write!(f, "{{{}/P}}", mana.letter()),
            ManaSymbol::HybridPhyrexian(a, b) => write!(f, "{{{}/{}/P}}", a.letter(), b.letter()),
        }
    }
}

/// Mana symbols in printed order. Stored as text: `{2}{W}{U}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ManaCost(pub SmallVec<[ManaSymbol; 4]>);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a mana cost")]
pub struct BadManaCost(pub String);

impl ManaCost {
    pub fn generic(amount: u32) -> ManaCost {
        ManaCost([ManaSymbol::Generic(amount)].into_iter().collect())
    }

    pub fn symbols(&self) -> impl Iterator<Item = ManaSymbol> + '_ {
        self.0.iter().copied()
    }

    /// CR 202.3, with X as 0.
    pub fn mana_value(&self) -> u32 {
        self.symbols().fold(0, |total, symbol| total.saturating_add(symbol.mana_value()))
    }

    pub fn colors(&self) -> Colors {
        self.symbols().fold(Colors::NONE, |colors, symbol| colors.union(symbol.colors()))
    }

    /// How many times `{X}` appears.
    pub fn x_count(&self) -> u32 {
        self.symbols().filter(|symbol| *symbol == ManaSymbol::X).count() as u32
    }
}

impl FromStr for ManaCost {
    type Err = BadManaCost;

    fn from_str(text: &str) -> Result<ManaCost, BadManaCost> {
        text.split_inclusive('}')
            .map(|symbol| ManaSymbol::parse(symbol.strip_prefix('{')?.strip_suffix('}')?))
            .collect::<Option<_>>()
            .map(ManaCost)
            .ok_or_else(|| BadManaCost(text.to_owned()))
    }
}

impl TryFrom<String> for ManaCost {
    type Error = BadManaCost;

    fn try_from(text: String) -> Result<ManaCost, BadManaCost> {
        text.parse()
    }
}

impl From<ManaCost> for String {
    fn from(cost: ManaCost) -> String {
        cost.to_string()
    }
}

impl fmt::Display for ManaCost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.symbols().try_for_each(|symbol| symbol.fmt(f))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_symbol_reads_and_prints_back() {
        let text = "{X}{10}{W}{C}{U/B}{2/R}{G/P}{G/W/P}{S}";
        let cost: ManaCost = text.parse().unwrap();
        assert_eq!(cost.to_string(), text);
        assert_eq!(cost.mana_value(), 18);
        assert_eq!(cost.colors(), Colors::all());
    }

    #[test]
    fn other_text_is_no_mana_cost() {
        for text in ["{T}", "{W", "W", "{}", "{+1}", "{99999999999}", "{W} "] {
            assert_eq!(text.parse::<ManaCost>(), Err(BadManaCost(text.into())));
        }
    }
}
