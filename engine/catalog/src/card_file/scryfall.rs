//! Scryfall's card objects.

use std::collections::BTreeMap;

use rummage_model::{Colors, Layout, PrintedCard, PrintedFace};
use serde::Deserialize;

use super::cards::{self, Cards};
use crate::facts::Record;
use crate::{Edition, Facts, Images, names};

/// The keys of [`Object`]. The stream skips all others without storing them.
#[rustfmt::skip]
pub(super) const FIELDS: &[&str] = &[
    "name", "layout", "mana_cost", "type_line", "oracle_text", "colors", "color_indicator", "power", "toughness",
    "loyalty", "defense", "image_uris", "printed_name", "flavor_name", "oracle_id", "card_faces", "color_identity",
    "legalities", "game_changer", "edhrec_rank", "id", "set", "collector_number", "lang", "all_parts",
    "rarity", "flavor_text", "finishes", "full_art", "border_color",
    "attraction_lights",
];

/// A card or one of its faces: they have the same keys.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    name: String,
    layout: String,
    mana_cost: Option<String>,
    type_line: String,
    oracle_text: Option<String>,
    colors: Option<Vec<String>>,
    color_indicator: Option<Vec<String>>,
    power: Option<String>,
    toughness: Option<String>,
    loyalty: Option<String>,
    defense: Option<String>,
    image_uris: Option<Images>,
    printed_name: Option<String>,
    flavor_name: Option<String>,
    oracle_id: Option<String>,
    card_faces: Vec<Object>,
    color_identity: Vec<String>,
    legalities: BTreeMap<String, String>,
    game_changer: bool,
    edhrec_rank: serde_json::Value,
    id: Option<String>,
    set: Option<String>,
    collector_number: Option<String>,
    lang: Option<String>,
    all_parts: Vec<Part>,
    rarity: String,
    flavor_text: Option<String>,
    finishes: Vec<String>,
    full_art: bool,
    border_color: String,
    attraction_lights: serde_json::Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Part {
    component: String,
    name: String,
}

pub(super) fn add(card: Object, cards: &mut Cards) {
    let mut faces: Vec<&Object> = card.card_faces.iter().collect();
    if card.layout != "reversible_card" {
        if faces.is_empty() {
            faces.push(&card);
        }
        return offer(&card, &card.name, &card.layout, &faces, cards);
    }
    // A reversible card is a whole card on each side, and its faces tell their own layout.
    let mut seen = std::collections::HashSet::new();
    faces.retain(|face| seen.insert(&face.name));
    match faces[..] {
        [front, back] if cards::layout(&front.layout, "") != Some(Layout::Normal) => {
            let name = format!("{} // {}", names::front(&front.name), back.name);
            offer(&card, &name, &front.layout, &faces, cards);
        }
        _ => faces.iter().for_each(|side| offer(&card, &side.name, &side.layout, &[side], cards)),
    }
}

fn offer(card: &Object, name: &str, layout: &str, faces: &[&Object], cards: &mut Cards) {
    let Some(layout) = faces.first().and_then(|front| cards::layout(layout, &front.type_line)) else { return };
    let mut printed: Vec<PrintedFace> = faces.iter().map(|face| printed_face(face)).collect();
    if let (Layout::Flip, [front, flipped]) = (layout, &mut printed[..]) {
        // CR 710.1c: flipping does not change the colour.
        flipped.colors = front.colors;
    }
    let english = card.lang.as_deref().is_none_or(|lang| lang == "en");
    let named = std::iter::once(card).chain(faces.iter().copied()).filter(|_| english);
    // Where faces share a side, the front's flavour text can stand on the card itself.
    let flavor = faces.iter().enumerate().filter(|_| english).map(|(place, face)| {
        face.flavor_text.as_ref().or(card.flavor_text.as_ref().filter(|_| place == 0)).cloned().unwrap_or_default()
    });
    let facts = Facts {
        legalities: cards::legalities(&card.legalities),
        game_changer: card.game_changer,
        edhrec_rank: cards::rank(&card.edhrec_rank),
        scryfall_id: card.id.clone(),
        oracle_id: card.oracle_id.clone().or_else(|| faces.first()?.oracle_id.clone()),
        set: card.set.clone(),
        number: card.collector_number.clone(),
        images: match &card.image_uris {
            Some(images) => vec![images.clone()],
            None => faces.iter().filter_map(|face| face.image_uris.clone()).collect(),
        },
        other_names: named.flat_map(|face| [&face.printed_name, &face.flavor_name]).flatten().cloned().collect(),
        meld_result: card.all_parts.iter().any(|part| part.component == "meld_result" && part.name == name),
        edition: Edition::new(&card.rarity, flavor.collect(), &card.finishes, card.full_art, &card.border_color),
    };
    let identity = cards::colors(&card.color_identity);
    let printed = PrintedCard { name: name.to_owned(), layout, faces: printed, identity, ..PrintedCard::default() };
    cards.offer(Record { printed, facts }, english && card.layout != "reversible_card");
}

fn printed_face(face: &Object) -> PrintedFace {
    PrintedFace {
        name: face.name.clone(),
        mana_cost: face.mana_cost.clone().unwrap_or_default(),
        colors: colors(face),
        type_line: face.type_line.clone(),
        text: cards::with_lights(face.oracle_text.clone().unwrap_or_default(), &face.attraction_lights),
        power: face.power.clone(),
        toughness: face.toughness.clone(),
        loyalty: face.loyalty.clone(),
        defense: face.defense.clone(),
    }
}

/// Faces that share one side of the card are given no colours: they have those of their cost (CR 202.2).
fn colors(face: &Object) -> Colors {
    cards::colors(face.colors.as_deref().or(face.color_indicator.as_deref()).unwrap_or(face.mana_cost.as_slice()))
}
