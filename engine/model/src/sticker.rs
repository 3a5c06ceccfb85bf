//! Stickers (CR 123).

use derive_generic_visitor::DriveMut;
use serde::{Deserialize, Serialize};

use crate::{Ability, AbilityKind, Amount, Comparison, CounterKind, Face, NamedChoice, Selection, Word};

/// The symbol for one ticket counter (CR 107.17).
pub const TICKET: &str = "{TK}";
/// A sheet has so many name stickers, and as many art stickers.
const PER_SHEET: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum StickerKind {
    Name,
    Ability,
    Size,
    Art,
}

impl StickerKind {
    pub const ALL: [StickerKind; 4] = [StickerKind::Name, StickerKind::Ability, StickerKind::Size, StickerKind::Art];

    /// What stands before "sticker".
    pub fn name(self) -> &'static str {
        match self {
            StickerKind::Name => "name",
            StickerKind::Ability => "ability",
            StickerKind::Size => "power and toughness",
            StickerKind::Art => "art",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum Sticker {
    /// CR 123.6
    Name(Word),
    /// It is only a marker (CR 123.9).
    Art,
    /// CR 123.7
    Ability { tickets: u8, abilities: Vec<Ability> },
    /// CR 123.8
    Size { tickets: u8, power: i32, toughness: i32 },
    /// An ability sticker that the compiler did not understand. It is carried out by hand.
    Unread { tickets: u8, text: String },
}

fn count(letters: impl Iterator<Item = char>) -> i32 {
    letters.count().try_into().unwrap_or(i32::MAX)
}

impl Sticker {
    pub fn kind(&self) -> StickerKind {
        match self {
            Sticker::Name(_) => StickerKind::Name,
            Sticker::Art => StickerKind::Art,
            Sticker::Ability { .. } | Sticker::Unread { .. } => StickerKind::Ability,
            Sticker::Size { .. } => StickerKind::Size,
        }
    }

    /// Its ticket cost (CR 123.3c).
    pub fn tickets(&self) -> u8 {
        match self {
            Sticker::Name(_) | Sticker::Art => 0,
            Sticker::Ability { tickets, .. } | Sticker::Size { tickets, .. } | Sticker::Unread { tickets, .. } => {
                *tickets
            }
        }
    }

    /// Those of a name sticker, in lower case (CR 123.6d).
    fn letters(&self) -> impl Iterator<Item = char> {
        let word = if let Sticker::Name(word) = self { word.as_str() } else { "" };
        word.chars().filter(|letter| letter.is_alphabetic()).flat_map(char::to_lowercase)
    }

    /// CR 123.6e
    pub fn unique_vowels(&self) -> i32 {
        count("aeiouy".chars().filter(|vowel| self.letters().any(|letter| letter == *vowel)))
    }
}

/// The instruction to put a sticker on an object (CR 123.3).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub struct Stickering {
    /// With none, a sticker of any kind.
    pub kind: Option<StickerKind>,
    /// Only what the player owns can be selected (CR 123.3b).
    pub on: Selection,
    /// "up to two stickers", in place of one. The selection is made for each.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub up_to: Option<u8>,
    /// "with ticket cost X or less ... without paying that sticker's ticket cost"
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub free_up_to: Option<Amount>,
}

impl Stickering {
    /// Whether the sticker is of the right kind, and costs no more than so many tickets.
    pub fn allows(&self, sticker: &Sticker, tickets: i32) -> bool {
        self.kind.is_none_or(|kind| kind == sticker.kind()) && i32::from(sticker.tickets()) <= tickets
    }
}

/// What is counted or added up over the stickers on an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum StickerMeasure {
    /// Those of one kind, or of all.
    Number(Option<StickerKind>),
    /// "name stickers with eight or more letters"
    NamesOfLength(Comparison, u8),
    /// "name stickers that begin with the chosen letter"
    NamesWithChosenInitial,
    /// "o's in name stickers". It is in lower case.
    Letters(char),
    Power,
    Toughness,
}

impl StickerMeasure {
    /// What one sticker adds to it.
    pub fn of(self, sticker: &Sticker, chosen: Option<Word>) -> i32 {
        match (self, sticker) {
            (StickerMeasure::Number(kind), _) => kind.is_none_or(|kind| kind == sticker.kind()).into(),
            (StickerMeasure::NamesOfLength(comparison, length), Sticker::Name(_)) => {
                comparison.holds(count(sticker.letters()), length.into()).into()
            }
            (StickerMeasure::NamesWithChosenInitial, Sticker::Name(word)) => {
                chosen.is_some_and(|letter| word.to_lowercase().starts_with(&letter.to_lowercase())).into()
            }
            (StickerMeasure::Letters(wanted), _) => count(sticker.letters().filter(|letter| *letter == wanted)),
            (StickerMeasure::Power, Sticker::Size { power, .. }) => *power,
            (StickerMeasure::Toughness, Sticker::Size { toughness, .. }) => *toughness,
            _ => 0,
        }
    }
}

impl CounterKind {
    /// CR 107.17
    pub fn ticket() -> CounterKind {
        CounterKind::Named("ticket".into())
    }
}

impl NamedChoice {
    /// "choose a letter"
    pub fn letter() -> NamedChoice {
        NamedChoice::Word(('A'..='Z').map(|letter| Word::from(&letter.to_string())).collect())
    }
}

/// A line of a sticker sheet, "{TK}{TK} — Flying", as its ticket cost and the rest.
pub fn ticket_cost(line: &str) -> Option<(u8, &str)> {
    let (cost, rest) = line.split_once(" — ").filter(|_| line.starts_with(TICKET))?;
    let tickets = cost.len() / TICKET.len();
    (cost == TICKET.repeat(tickets)).then_some((u8::try_from(tickets).ok()?, rest))
}

/// The name stickers of a sheet that has this name, which is made of them. `None` unless it has a word for each.
pub fn name_stickers(sheet: &str) -> Option<Vec<Sticker>> {
    let names: Vec<Sticker> = sheet.split_whitespace().map(|word| Sticker::Name(word.into())).collect();
    (names.len() == PER_SHEET).then_some(names)
}

impl Face {
    /// The stickers that its lines give.
    fn listed_stickers(&self) -> impl Iterator<Item = Sticker> {
        let read = self.abilities.iter().filter_map(|ability| match &ability.kind {
            AbilityKind::Sticker(sticker) => Some(Sticker::clone(sticker)),
            _ => None,
        });
        let unread = self.unread.iter().filter_map(|line| ticket_cost(&line.text));
        read.chain(unread.map(|(tickets, text)| Sticker::Unread { tickets, text: text.to_owned() }))
    }

    /// CR 123.2
    pub fn is_sticker_sheet(&self) -> bool {
        self.types.types.is_empty() && self.listed_stickers().next().is_some()
    }

    /// All the stickers of a sheet. Its name gives the name stickers, unless it lists them.
    pub fn stickers(&self) -> Vec<Sticker> {
        let (mut names, others): (Vec<_>, Vec<_>) =
            self.listed_stickers().partition(|sticker| sticker.kind() == StickerKind::Name);
        if names.is_empty() {
            names = name_stickers(&self.name).unwrap_or_default();
        }
        [names, vec![Sticker::Art; PER_SHEET], others].concat()
    }
}
