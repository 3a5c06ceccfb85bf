//! JSON decks: MTGJSON's, Scryfall's export, and Rummage's own.

use serde_json::Value;

use super::DecklistError;
use super::list::{List, Section, printing, quantity};
use crate::{DeckCard, library};

/// A text list may start with `[Commander]`.
pub(super) fn starts(text: &str) -> bool {
    text.starts_with('{') || text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', '"', '[']))
}

pub(super) fn read(text: &str, list: &mut List) -> Result<(), DecklistError> {
    let first = serde_json::Deserializer::from_str(text).into_iter::<Value>().next().ok_or(DecklistError::Empty)?;
    let root = first.map_err(|error| match error.is_eof() {
        true => DecklistError::CutOff,
        false => DecklistError::Damaged(format!("the JSON is damaged: {error}")),
    })?;
    if root.get("rummage_deck").is_some() {
        list.deck = library::from_json(text).map_err(DecklistError::Damaged)?;
        return Ok(());
    }
    let deck = root.get("data").unwrap_or(&root);
    deck["name"].as_str().unwrap_or_default().clone_into(&mut list.deck.name);
    if deck["mainBoard"].is_array() {
        ["commander", "mainBoard", "sideBoard"].into_iter().try_for_each(|key| cards(key, &deck[key], list))
    } else if let Some(sections) = deck["entries"].as_object() {
        sections.iter().try_for_each(|(key, section)| cards(key, section, list))
    } else if root["object"] == "card" || root[0]["object"] == "card" || root["meta"].is_object() {
        Err(DecklistError::WrongKind("a file of card data"))
    } else {
        Err(DecklistError::WrongKind("JSON of some other kind"))
    }
}

fn cards(key: &str, cards: &Value, list: &mut List) -> Result<(), DecklistError> {
    for item in cards.as_array().into_iter().flatten() {
        let card = item.get("card_digest").unwrap_or(item);
        let text = |keys: [&str; 2]| keys.iter().find_map(|key| card[key].as_str()).unwrap_or_default();
        let name = card["name"].as_str().or(item["raw_text"].as_str()).unwrap_or_default();
        if name.trim().is_empty() && item.get("card_digest").is_none() {
            list.note(format!("A card under \"{key:.40}\" has no name, and was passed over."));
        }
        // Scryfall keeps empty rows, and old MTGJSON files list each face.
        if name.trim().is_empty() || card["side"].as_str().is_some_and(|side| side != "a") {
            continue;
        }
        let count =
            if item["count"].is_null() { Some(1) } else { quantity(item["count"].to_string().trim_matches('"')) };
        let count =
            count.ok_or_else(|| DecklistError::Damaged(format!("the count of {name:.100} is not a whole number")))?;
        let printing = printing(text(["setCode", "set"]), text(["number", "collector_number"]));
        list.add(Section::named(key).unwrap_or(Section::Main), DeckCard { printing, ..DeckCard::new(count, name) })?;
    }
    Ok(())
}
