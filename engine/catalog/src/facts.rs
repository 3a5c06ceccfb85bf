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
    #[serde(default)]
    pub edition: Edition,
}

/// How the printing that was kept looks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Edition {
    pub rarity: Option<Rarity>,
    /// One for each face, front first. A face that has none has an empty one.
    pub flavor: Vec<String>,
    /// Whether it is printed only in foil.
    pub foil: bool,
    /// Whether the picture fills the card, as on a borderless one.
    pub full_art: bool,
}

/// CR 206.2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Rarity {
    Common,
    Uncommon,
    Rare,
    Mythic,
    Special,
}

impl Edition {
    /// From the fields that Scryfall and MTGJSON share.
    pub(crate) fn new(rarity: &str, flavor: Vec<String>, finishes: &[String], full_art: bool, border: &str) -> Edition {
        let rarity = match rarity {
            "common" => Some(Rarity::Common),
            "uncommon" => Some(Rarity::Uncommon),
            "rare" => Some(Rarity::Rare),
            "mythic" => Some(Rarity::Mythic),
            "special" | "bonus" => Some(Rarity::Special),
            _ => None,
        };
        let foil = !finishes.is_empty() && finishes.iter().all(|finish| finish != "nonfoil");
        Edition { rarity, flavor, foil, full_art: full_art || border == "borderless" }
    }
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
