//! The starter decks and their cards, built into the program from `assets/starter`.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use rummage_model::Card;

use crate::{Catalog, Deck, Legality, library};

macro_rules! asset {
    ($file:literal) => {
        include_str!(concat!("../../../assets/starter/", $file))
    };
}

const DECKS: [&str; 5] = [
    asset!("first-flight.json"),
    asset!("grave-danger.json"),
    asset!("chaos-incarnate.json"),
    asset!("draconic-destruction.json"),
    asset!("token-triumph.json"),
];

/// The five decks that need no download. A test makes sure that each of the files reads.
pub fn starter_decks() -> &'static [Deck] {
    static READ: LazyLock<Vec<Deck>> = LazyLock::new(|| DECKS.into_iter().flat_map(library::from_json).collect());
    &READ
}

/// Empty if the model has outgrown the file, which a test catches. The command that rewrites it must still run then.
pub(crate) fn cards() -> &'static [Arc<Card>] {
    static READ: LazyLock<Vec<Arc<Card>>> = LazyLock::new(|| ron::from_str(asset!("cards.ron")).unwrap_or_default());
    &READ
}

#[derive(Debug, thiserror::Error)]
pub enum StarterError {
    #[error("the card file has no Commander-legal card named {0}")]
    Missing(String),
    #[error("{} starter cards are not automatic:\n{}", .0.len(), .0.join("\n"))]
    Assisted(Vec<String>),
    #[error("{0}")]
    Notation(String),
}

/// The name and content of each file of `assets/starter`, for these decks and the printed cards of this catalog.
///
/// An unread line is Oracle text, which is never committed, so every card must be automatic.
pub fn starter_files(decks: &[Deck], catalog: &Catalog) -> Result<Vec<(String, String)>, StarterError> {
    let mut files = Vec::new();
    let mut cards = BTreeMap::new();
    for deck in decks {
        let json = library::to_json(deck).map_err(|error| StarterError::Notation(error.to_string()))?;
        files.push((deck.name.to_lowercase().replace(' ', "-") + ".json", json));
        for card in deck.cards() {
            let legal = catalog.find(&card.name).filter(|entry| entry.facts().commander() == Some(Legality::Legal));
            let printed = legal.and_then(|entry| entry.printed());
            let printed = printed.ok_or_else(|| StarterError::Missing(card.name.clone()))?;
            cards.entry(&printed.name).or_insert_with(|| rummage_oracle::compile(printed));
        }
    }
    let assisted: Vec<String> = cards.values().filter(|card| !card.is_automatic()).map(unread_lines).collect();
    if !assisted.is_empty() {
        return Err(StarterError::Assisted(assisted));
    }
    let mut text = "// Written by the write_starter example of rummage-catalog. Never edit it.\n[\n".to_owned();
    for card in cards.into_values() {
        text += &card_notation(card).map_err(StarterError::Notation)?;
        text += ",\n";
    }
    files.push(("cards.ron".to_owned(), text + "]\n"));
    Ok(files)
}

fn unread_lines(card: &Card) -> String {
    let lines: Vec<&str> = card.faces().flat_map(|face| &face.unread).map(|line| line.text.as_str()).collect();
    format!("{}: {}", card.name, lines.join(" | "))
}

/// One line of RON, without the Oracle text.
pub fn card_notation(mut card: Card) -> Result<String, String> {
    for face in std::iter::once(&mut card.front).chain(&mut card.back) {
        Arc::make_mut(face).oracle_text = None;
    }
    let text = ron::to_string(&card).map_err(|error| format!("{} can't be written: {error}", card.name))?;
    match ron::from_str::<Card>(&text) {
        Ok(read) if read == card => Ok(text),
        Ok(_) => Err(format!("{} reads back as another card", card.name)),
        Err(error) => Err(format!("{} does not read back: {error}", card.name)),
    }
}
