//! A card as it is printed: its facts and its Oracle text, not yet compiled.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Colors, Glossary};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PrintedCard {
    /// The whole name: `Fire // Ice`.
    pub name: String,
    pub layout: Layout,
    /// At least one, front first.
    pub faces: Vec<PrintedFace>,
    /// CR 903.4
    pub identity: Colors,
    /// What the cards that it came with show of new words.
    #[serde(skip)]
    pub glossary: Arc<Glossary>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PrintedFace {
    pub name: String,
    /// Empty for a face with no mana cost.
    pub mana_cost: String,
    pub colors: Colors,
    pub type_line: String,
    pub text: String,
    pub power: Option<String>,
    pub toughness: Option<String>,
    pub loyalty: Option<String>,
    pub defense: Option<String>,
}

/// How a card's faces relate. Sagas, Classes and other one-faced cards are `Normal`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Layout {
    #[default]
    Normal,
    /// CR 709, Rooms included.
    Split,
    /// CR 710
    Flip,
    /// CR 712.2
    Transform,
    /// CR 712.3
    ModalDoubleFaced,
    /// CR 712.4
    Meld,
    /// Adventures and Omens.
    Adventure,
    Prepare,
}
