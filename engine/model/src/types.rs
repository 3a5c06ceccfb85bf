//! Card types, supertypes and subtypes (CR 205).

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{Color, Word, subtype_lists};

/// In the order of a type line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum CardType {
    Kindred,
    Enchantment,
    Artifact,
    Land,
    Planeswalker,
    Creature,
    Battle,
    Instant,
    Sorcery,
    Conspiracy,
    Dungeon,
    Phenomenon,
    Plane,
    Scheme,
    Vanguard,
}

crate::set::small_set!(CardTypes, CardType, u16);

impl CardType {
    pub const ALL: [CardType; 15] = {
        use CardType::*;
        [
            Kindred,
            Enchantment,
            Artifact,
            Land,
            Planeswalker,
            Creature,
            Battle,
            Instant,
            Sorcery,
            Conspiracy,
            Dungeon,
            Phenomenon,
            Plane,
            Scheme,
            Vanguard,
        ]
    };

    pub fn name(self) -> &'static str {
        match self {
            CardType::Kindred => "Kindred",
            CardType::Enchantment => "Enchantment",
            CardType::Artifact => "Artifact",
            CardType::Land => "Land",
            CardType::Planeswalker => "Planeswalker",
            CardType::Creature => "Creature",
            CardType::Battle => "Battle",
            CardType::Instant => "Instant",
            CardType::Sorcery => "Sorcery",
            CardType::Conspiracy => "Conspiracy",
            CardType::Dungeon => "Dungeon",
            CardType::Phenomenon => "Phenomenon",
            CardType::Plane => "Plane",
            CardType::Scheme => "Scheme",
            CardType::Vanguard => "Vanguard",
        }
    }
}

impl CardTypes {
    /// CR 110.4
    pub const PERMANENT: CardTypes = CardTypes::only(CardType::Enchantment)
        .union(CardTypes::only(CardType::Artifact))
        .union(CardTypes::only(CardType::Land))
        .union(CardTypes::only(CardType::Planeswalker))
        .union(CardTypes::only(CardType::Creature))
        .union(CardTypes::only(CardType::Battle));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Supertype {
    Basic,
    Legendary,
    Ongoing,
    Snow,
    World,
}

crate::set::small_set!(Supertypes, Supertype, u8);

impl Supertype {
    pub const ALL: [Supertype; 5] =
        [Supertype::Basic, Supertype::Legendary, Supertype::Ongoing, Supertype::Snow, Supertype::World];

    pub fn name(self) -> &'static str {
        ["Basic", "Legendary", "Ongoing", "Snow", "World"][self as usize]
    }
}

/// Which card type a subtype belongs to (CR 205.3d).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum SubtypeKind {
    Artifact,
    Enchantment,
    Land,
    Planeswalker,
    Spell,
    Creature,
    Battle,
}

impl SubtypeKind {
    /// The subtypes of this kind that the CR lists.
    pub fn listed(self) -> &'static [&'static str] {
        match self {
            SubtypeKind::Artifact => subtype_lists::ARTIFACT,
            SubtypeKind::Enchantment => subtype_lists::ENCHANTMENT,
            SubtypeKind::Land => subtype_lists::LAND,
            SubtypeKind::Planeswalker => subtype_lists::PLANESWALKER,
            SubtypeKind::Spell => subtype_lists::SPELL,
            SubtypeKind::Creature => subtype_lists::CREATURE,
            SubtypeKind::Battle => subtype_lists::BATTLE,
        }
    }

    /// The card types that can carry such a subtype.
    pub fn card_types(self) -> CardTypes {
        let either = |a, b| CardTypes::only(a).union(CardTypes::only(b));
        match self {
            SubtypeKind::Artifact => CardTypes::only(CardType::Artifact),
            SubtypeKind::Enchantment => CardTypes::only(CardType::Enchantment),
            SubtypeKind::Land => CardTypes::only(CardType::Land),
            SubtypeKind::Planeswalker => CardTypes::only(CardType::Planeswalker),
            SubtypeKind::Spell => either(CardType::Instant, CardType::Sorcery),
            SubtypeKind::Creature => either(CardType::Creature, CardType::Kindred),
            SubtypeKind::Battle => CardTypes::only(CardType::Battle),
        }
    }
}

/// A subtype, stored as its name. One that the CR does not list yet is a creature type, or else is stored with its
/// kind: `Spore (Artifact)`. Subtypes of one name are equal.
#[derive(Clone, Copy, Debug, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Subtype {
    name: Word,
    kind: SubtypeKind,
}

impl PartialEq for Subtype {
    fn eq(&self, other: &Subtype) -> bool {
        self.name == other.name
    }
}

impl Ord for Subtype {
    fn cmp(&self, other: &Subtype) -> std::cmp::Ordering {
        self.name.cmp(&other.name)
    }
}

impl PartialOrd for Subtype {
    fn partial_cmp(&self, other: &Subtype) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl std::hash::Hash for Subtype {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

/// An unlisted subtype is of the first of these kinds that its type line can carry.
const KINDS: [SubtypeKind; 7] = {
    use SubtypeKind::*;
    [Creature, Planeswalker, Land, Artifact, Enchantment, Spell, Battle]
};

static LISTED: LazyLock<HashMap<&'static str, Subtype>> = LazyLock::new(|| {
    KINDS
        .into_iter()
        .flat_map(|kind| kind.listed().iter().map(move |name| (*name, Subtype { name: Word::from(name), kind })))
        .collect()
});

impl Subtype {
    pub fn new(name: &str) -> Subtype {
        Subtype::listed(name).unwrap_or_else(|| Subtype { name: Word::from(name), kind: SubtypeKind::Creature })
    }

    /// The subtype of this name on an object of these card types (CR 205.3c).
    fn on(types: CardTypes, name: &str) -> Subtype {
        Subtype::listed(name).unwrap_or_else(|| {
            let kind = KINDS.into_iter().find(|kind| kind.card_types().intersects(types));
            Subtype { name: Word::from(name), kind: kind.unwrap_or(SubtypeKind::Creature) }
        })
    }

    /// The subtype of exactly this name in CR 205.3.
    pub fn listed(name: &str) -> Option<Subtype> {
        LISTED.get(name).copied()
    }

    pub fn name(self) -> &'static str {
        self.name.as_str()
    }

    pub fn kind(self) -> SubtypeKind {
        self.kind
    }

    /// The colour that a basic land type taps for (CR 305.6).
    pub fn basic_land_color(self) -> Option<Color> {
        if self.kind != SubtypeKind::Land {
            return None;
        }
        let index = ["Plains", "Island", "Swamp", "Mountain", "Forest"].iter().position(|name| *name == self.name())?;
        Some(Color::ALL[index])
    }
}

impl From<Word> for Subtype {
    fn from(name: Word) -> Subtype {
        Subtype::new(&name)
    }
}

impl From<String> for Subtype {
    fn from(text: String) -> Subtype {
        let with_kind = text.strip_suffix(')').and_then(|text| text.split_once(" (")).and_then(|(name, said)| {
            let kind = KINDS.into_iter().find(|kind| format!("{kind:?}") == said)?;
            Some(Subtype::on(kind.card_types(), name))
        });
        with_kind.unwrap_or_else(|| Subtype::new(&text))
    }
}

impl From<Subtype> for String {
    fn from(Subtype { name, kind }: Subtype) -> String {
        if Subtype::new(&name).kind == kind { name.to_string() } else { format!("{name} ({kind:?})") }
    }
}

impl From<Subtype> for Word {
    fn from(subtype: Subtype) -> Word {
        subtype.name
    }
}

/// Stored as text: `Legendary Creature — Elf Druid`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct TypeLine {
    pub supertypes: Supertypes,
    pub types: CardTypes,
    pub subtypes: SmallVec<[Subtype; 3]>,
}

impl TypeLine {
    /// Reads one face's type line. Words before the dash that name no type ("Token") are left out.
    pub fn parse(text: &str) -> TypeLine {
        let (types, subtypes) = text.split_once('—').unwrap_or((text, ""));
        let has = |name: &str| types.split_whitespace().any(|word| word == name);
        let mut line = TypeLine {
            supertypes: Supertype::ALL.into_iter().filter(|supertype| has(supertype.name())).collect(),
            types: CardType::ALL.into_iter().filter(|card_type| has(card_type.name())).collect(),
            subtypes: SmallVec::new(),
        };
        if has("Tribal") {
            line.types.insert(CardType::Kindred);
        }
        // CR 205.3b: "Time Lord" and planar types are the only subtypes of several words.
        if line.is(CardType::Plane) && !subtypes.trim().is_empty() {
            line.subtypes.push(Subtype::new(subtypes.trim()));
        } else {
            let joined = subtypes.replace("Time Lord", "Time_Lord");
            let types = line.types;
            line.subtypes.extend(joined.split_whitespace().map(|word| Subtype::on(types, &word.replace('_', " "))));
        }
        line
    }

    pub fn is(&self, card_type: CardType) -> bool {
        self.types.contains(card_type)
    }

    pub fn is_permanent(&self) -> bool {
        self.types.intersects(CardTypes::PERMANENT)
    }

    pub fn has_subtype(&self, name: &str) -> bool {
        self.subtypes.iter().any(|subtype| subtype.name() == name)
    }
}

impl fmt::Display for TypeLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut words: Vec<&str> = self.supertypes.iter().map(Supertype::name).collect();
        words.extend(self.types.iter().map(CardType::name));
        if !self.subtypes.is_empty() {
            words.push("—");
            words.extend(self.subtypes.iter().map(|subtype| subtype.name()));
        }
        f.write_str(&words.join(" "))
    }
}

impl From<String> for TypeLine {
    fn from(text: String) -> TypeLine {
        TypeLine::parse(&text)
    }
}

impl From<TypeLine> for String {
    fn from(line: TypeLine) -> String {
        line.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_lord_is_one_subtype() {
        let text = "Legendary Artifact Creature — Time Lord Doctor";
        let line = TypeLine::parse(text);
        assert_eq!(line.subtypes[..], [Subtype::new("Time Lord"), Subtype::new("Doctor")]);
        assert_eq!(line.to_string(), text);
    }
}
