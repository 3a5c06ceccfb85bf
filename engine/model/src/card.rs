//! A compiled card.

use std::sync::Arc;

use derive_generic_visitor::DriveMut;
use serde::{Deserialize, Serialize};

use crate::{Ability, Colors, Layout, ManaCost, Trigger, TypeLine, Word};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    /// The whole name: `Fire // Ice`.
    pub name: Word,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub layout: Layout,
    pub front: Arc<Face>,
    /// The back, the right half, the Adventure or the flipped half.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub back: Option<Arc<Face>>,
    /// CR 903.4
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub identity: Colors,
    /// Whether an override supplied one of its lines.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub overridden: bool,
}

impl Card {
    pub fn faces(&self) -> impl Iterator<Item = &Arc<Face>> {
        std::iter::once(&self.front).chain(&self.back)
    }

    /// Whether every word of it was understood. Any other card is assisted.
    pub fn is_automatic(&self) -> bool {
        self.faces().all(|face| face.unread.is_empty())
    }
}

/// One face of a card, or a token.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, DriveMut)]
#[serde(default)]
pub struct Face {
    pub name: Word,
    #[serde(skip_serializing_if = "crate::is_default")]
    pub cost: Option<ManaCost>,
    #[serde(skip_serializing_if = "crate::is_default")]
    pub colors: Colors,
    pub types: TypeLine,
    #[serde(skip_serializing_if = "crate::is_default")]
    pub power: Option<Stat>,
    #[serde(skip_serializing_if = "crate::is_default")]
    pub toughness: Option<Stat>,
    #[serde(skip_serializing_if = "crate::is_default")]
    pub loyalty: Option<Stat>,
    #[serde(skip_serializing_if = "crate::is_default")]
    pub defense: Option<Stat>,
    #[serde(skip_serializing_if = "crate::is_default")]
    pub abilities: Vec<Ability>,
    #[serde(skip_serializing_if = "crate::is_default")]
    pub unread: Vec<UnreadLine>,
    /// Whether an ability goes by the order of a graveyard, so that players have reason to arrange it (CR 404.3).
    #[serde(skip_serializing_if = "crate::is_default")]
    pub reads_graveyard_order: bool,
    /// Whether an ability asks which players it, or its namesake, has dealt damage to this game.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub recalls_damage: bool,
    /// The Oracle text, to show. Starter cards and tokens have none.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub oracle_text: Option<String>,
}

/// A line that the compiler did not understand. Its controller carries it out by hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub struct UnreadLine {
    /// As it stands in the Oracle text. A line and its modes are one.
    pub text: String,
    /// The event of its opening clause, where that much was understood, to remind the player.
    pub reminder: Option<Trigger>,
}

/// A line of a text box. Symbols are in braces: `{T}: Add {G}.`
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TextLine {
    pub text: String,
    pub unread: bool,
}

/// What stands for the name of a face-down object, which has none (CR 708.2a).
pub const FACE_DOWN: &str = "Face-down card";

impl Face {
    /// A 2/2 creature with only these abilities (CR 708.2a).
    pub fn face_down(abilities: Vec<Ability>) -> Face {
        let (types, size) = (TypeLine::parse("Creature"), Some(Stat::Is(2)));
        Face { name: FACE_DOWN.into(), types, power: size, toughness: size, abilities, ..Face::default() }
    }

    /// Whether it is a sticker sheet or an Attraction, which come along with a deck to a game of any variant.
    pub fn is_extra(&self) -> bool {
        self.is_sticker_sheet() || self.is_attraction()
    }

    /// The text box: the Oracle text if there is one, else the abilities in English.
    pub fn text_lines(&self) -> Vec<TextLine> {
        let is_unread = |line: &str| self.unread.iter().any(|unread| unread.text.lines().any(|part| part == line));
        let text = self.oracle_text.clone().unwrap_or_else(|| {
            let unread = self.unread.iter().map(|line| line.text.clone());
            std::iter::once(crate::english::face(self)).chain(unread).collect::<Vec<_>>().join("\n")
        });
        let lines = text.lines().filter(|line| !line.is_empty());
        lines.map(|line| TextLine { text: line.to_owned(), unread: is_unread(line) }).collect()
    }
}

/// A printed power, toughness, loyalty or defense.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stat {
    Is(i32),
    /// `*` or `1+*`: an ability defines it. Without one it is this number (CR 208.2a).
    Star(i32),
    X,
}

impl Stat {
    pub fn base(self) -> i32 {
        match self {
            Stat::Is(number) | Stat::Star(number) => number,
            Stat::X => 0,
        }
    }
}

impl std::fmt::Display for Stat {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Stat::Is(number) => write!(f, "{number}"),
            Stat::Star(0) => f.write_str("*"),
            Stat::Star(number) => write!(f, "{number}+*"),
            Stat::X => f.write_str("X"),
        }
    }
}
