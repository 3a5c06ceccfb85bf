//! The formats that a deck can be built for.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DeckFormat {
    #[default]
    Commander,
    Brawl,
    Standard,
    Pioneer,
    Modern,
    Legacy,
    Vintage,
    Pauper,
    Limited,
}

impl DeckFormat {
    pub const ALL: [DeckFormat; 9] = {
        use DeckFormat::*;
        [Commander, Brawl, Standard, Pioneer, Modern, Legacy, Vintage, Pauper, Limited]
    };

    pub fn name(self) -> &'static str {
        match self {
            DeckFormat::Commander => "Commander",
            DeckFormat::Brawl => "Brawl",
            DeckFormat::Standard => "Standard",
            DeckFormat::Pioneer => "Pioneer",
            DeckFormat::Modern => "Modern",
            DeckFormat::Legacy => "Legacy",
            DeckFormat::Vintage => "Vintage",
            DeckFormat::Pauper => "Pauper",
            DeckFormat::Limited => "Limited",
        }
    }

    /// Its name among a card's legalities. Limited allows every card.
    pub(crate) fn list(self) -> Option<String> {
        match self {
            DeckFormat::Limited => None,
            // The card data's plain "brawl" is a format of 100 cards, and not that of CR 903.12.
            DeckFormat::Brawl => Some("standardbrawl".into()),
            _ => Some(self.name().to_lowercase()),
        }
    }

    pub fn has_commander(self) -> bool {
        matches!(self, DeckFormat::Commander | DeckFormat::Brawl)
    }

    pub(crate) fn is_commander(&self) -> bool {
        *self == DeckFormat::Commander
    }

    /// The least, and with a commander also the most (CR 100.2a-b, 903.5a, 903.12d).
    pub fn size(self) -> u32 {
        match self {
            DeckFormat::Commander => super::DECK_SIZE,
            DeckFormat::Limited => 40,
            _ => 60,
        }
    }

    /// Of a card that says nothing else (CR 100.2a-b, 903.5b).
    pub fn copies(self) -> u32 {
        match self {
            DeckFormat::Commander | DeckFormat::Brawl => 1,
            DeckFormat::Limited => u32::MAX,
            _ => 4,
        }
    }

    /// The most cards, where the sideboard is judged with the deck (CR 100.4a).
    pub(super) fn sideboard(self) -> Option<u32> {
        (!self.has_commander() && self != DeckFormat::Limited).then_some(15)
    }
}
