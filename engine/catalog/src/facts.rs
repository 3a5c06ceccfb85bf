//! What a card file tells of a card beside its printed text.

use rummage_model::{PrintedCard, Word};
use serde::{Deserialize, Serialize};

/// A card of a card file or of the store.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub printed: PrintedCard,
    pub facts: Facts,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Facts {
    /// By format, under Scryfall's names.
    pub legalities: Vec<(Word, Legality)>,
    pub game_changer: bool,
    /// 1 is the most played.
    pub edhrec_rank: Option<u32>,
    pub scryfall_id: Option<String>,
    pub oracle_id: Option<String>,
    /// The set code of the printing that was kept, in lower case.
    pub set: Option<String>,
    pub number: Option<String>,
    /// One for each printed side, front first. Empty if the file had none.
    pub images: Vec<Images>,
    /// Other English names that printings of it bear (CR 201.6).
    pub other_names: Vec<String>,
    /// Whether it is the back of two meld cards, and so no card that a deck can hold (CR 712.4).
    pub meld_result: bool,
}

impl Facts {
    /// `None` if the file did not say.
    pub fn legality(&self, format: &str) -> Option<Legality> {
        self.legalities.iter().find(|(name, _)| *name == format).map(|(_, legality)| *legality)
    }

    pub fn commander(&self) -> Option<Legality> {
        self.legality("commander")
    }
}

/// From the least playable to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Legality {
    NotLegal,
    Banned,
    Restricted,
    Legal,
}

/// The URLs of one side's pictures.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Images {
    pub small: Option<String>,
    pub normal: Option<String>,
    pub large: Option<String>,
    pub art_crop: Option<String>,
}
