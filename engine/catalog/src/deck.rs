//! A deck: card names and counts, legal or not.

use std::sync::Arc;

use rummage_model::Card;
use serde::{Deserialize, Serialize};

use crate::{Catalog, DeckFormat};

/// Names that no known card has are kept, so they work once the cards are downloaded.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Deck {
    pub name: String,
    #[serde(default, skip_serializing_if = "DeckFormat::is_commander")]
    pub format: DeckFormat,
    /// Empty when the list did not tell. See [`Deck::likely_commanders`].
    pub commanders: Vec<DeckCard>,
    pub main: Vec<DeckCard>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub companion: Option<DeckCard>,
    /// Kept, but not played (CR 903.5e). A planar deck or a scheme deck is here too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sideboard: Vec<DeckCard>,
}

/// Copies of one printing. A card with several printings has several of these.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DeckCard {
    pub count: u32,
    /// A known card's whole name, else the name as the list had it.
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub printing: Option<Printing>,
    /// Its line in the list, from 1. Not stored.
    #[serde(skip)]
    pub line: Option<usize>,
}

/// As the list named it. Only a hint: it is never checked, and never loses a card.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Printing {
    /// In lower case.
    pub set: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<String>,
}

/// A deck's compiled cards, one item a copy. Equal cards are the same `Arc`.
#[derive(Clone, Debug)]
pub struct GameDeck {
    pub commanders: Vec<Arc<Card>>,
    pub library: Vec<Arc<Card>>,
    pub companion: Option<Arc<Card>>,
    /// Its planes, phenomena and schemes.
    pub supplementary: Vec<Arc<Card>>,
    /// The rest of its sideboard, less any unknown card. A format with commanders has none (CR 903.11).
    pub sideboard: Vec<Arc<Card>>,
}

#[derive(Debug, thiserror::Error)]
#[error("{}{}", unknown_names(names), if *needs_cards { format!(". {NEEDS_CARDS}") } else { String::new() })]
pub struct UnknownCards {
    pub names: Vec<String>,
    /// Whether only the starter cards are installed.
    pub needs_cards: bool,
}

pub(crate) const NEEDS_CARDS: &str =
    "Only the starter cards are installed: download the cards from the menu, or run `rummage cards update`.";

fn unknown_names(names: &[String]) -> String {
    let shown: Vec<String> = names.iter().take(5).map(|name| format!("\"{name}\"")).collect();
    match names.len() - shown.len() {
        0 => format!("no card is named {}", shown.join(", ")),
        more => format!("no card is named {}, and {more} more names are unknown", shown.join(", ")),
    }
}

impl DeckCard {
    pub fn new(count: u32, name: &str) -> DeckCard {
        DeckCard { count, name: name.to_owned(), printing: None, line: None }
    }
}

pub(crate) fn count<'a>(cards: impl IntoIterator<Item = &'a DeckCard>) -> u32 {
    cards.into_iter().fold(0, |total, card| total.saturating_add(card.count))
}

impl Deck {
    /// The commanders, then the main deck.
    pub fn cards(&self) -> impl Iterator<Item = &DeckCard> {
        self.commanders.iter().chain(&self.main)
    }

    /// Counts the commanders and the main deck, unknown names included.
    pub fn total(&self) -> u32 {
        count(self.cards())
    }

    /// With the sideboard and the companion.
    pub(crate) fn listed(&self) -> u32 {
        count(self.cards().chain(&self.companion).chain(&self.sideboard))
    }

    /// Makes these cards the commanders. Each is taken from the main deck, else from the sideboard, else added.
    /// The old commanders go back to the main deck.
    pub fn set_commanders(&mut self, names: &[String]) {
        self.main.append(&mut self.commanders);
        for name in names {
            let card = take_one(&mut self.main, name).or_else(|| take_one(&mut self.sideboard, name));
            self.commanders.push(card.unwrap_or_else(|| DeckCard::new(1, name)));
        }
    }

    /// The same cards as a deck of that format. Where there are no commanders, they join the main deck.
    pub fn in_format(&self, format: DeckFormat) -> Deck {
        let mut deck = Deck { format, ..self.clone() };
        if !format.has_commander() {
            deck.set_commanders(&[]);
        }
        deck
    }

    /// Gives every card called `old` the name `new`: to accept a close match for an unknown name.
    pub fn replace(&mut self, old: &str, new: &str) {
        let cards = self.commanders.iter_mut().chain(&mut self.main).chain(&mut self.companion);
        for card in cards.chain(&mut self.sideboard).filter(|card| card.name == old) {
            new.clone_into(&mut card.name);
        }
    }

    /// Takes out every card of that name.
    pub fn remove(&mut self, name: &str) {
        for cards in [&mut self.commanders, &mut self.main, &mut self.sideboard] {
            cards.retain(|card| card.name != name);
        }
        self.companion.take_if(|card| card.name == name);
    }

    /// Compiles the deck's cards. It checks no legality, but every name must be known.
    pub fn for_game(&self, catalog: &Catalog) -> Result<GameDeck, UnknownCards> {
        let mut names = Vec::new();
        let mut compile = |cards: &[DeckCard]| {
            let mut compiled = Vec::new();
            for card in cards {
                match catalog.card(&card.name) {
                    Some(known) => compiled.extend(std::iter::repeat_n(known, card.count as usize)),
                    None if names.contains(&card.name) => {}
                    None => names.push(card.name.clone()),
                }
            }
            compiled
        };
        let (commanders, library) = (compile(&self.commanders), compile(&self.main));
        let (supplementary, mut sideboard) = self.part_sideboard(catalog);
        sideboard.retain(|card| !self.format.has_commander() && catalog.card(&card.name).is_some());
        let (supplementary, sideboard) = (compile(&supplementary), compile(&sideboard));
        let companion = compile(self.companion.as_slice()).pop();
        let deck = GameDeck { commanders, library, supplementary, sideboard, companion };
        if names.is_empty() { Ok(deck) } else { Err(UnknownCards { names, needs_cards: catalog.installed() == 0 }) }
    }
}

pub(crate) fn take_one(cards: &mut Vec<DeckCard>, name: &str) -> Option<DeckCard> {
    let at = cards.iter().position(|card| card.name == name)?;
    if cards[at].count <= 1 {
        return Some(cards.remove(at));
    }
    cards[at].count -= 1;
    Some(DeckCard { count: 1, ..cards[at].clone() })
}
