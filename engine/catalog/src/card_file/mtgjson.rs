//! MTGJSON's card objects, atomic or of a set.

use std::collections::BTreeMap;

use rummage_model::{Layout, PrintedCard, PrintedFace};
use serde::Deserialize;

use super::cards::{self, Cards};
use crate::facts::Record;
use crate::{Edition, Facts};

/// The keys of [`Object`]. The stream skips all others without storing them.
#[rustfmt::skip]
pub(super) const FIELDS: &[&str] = &[
    "name", "faceName", "side", "layout", "manaCost", "type", "text", "colors", "colorIdentity", "power", "toughness",
    "loyalty", "defense", "legalities", "isGameChanger", "edhrecRank", "identifiers", "setCode", "number", "language",
    "flavorName", "printedName", "rarity", "flavorText", "finishes", "isFullArt", "borderColor",
    "attractionLights",
];

/// One face of a card.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Object {
    name: String,
    face_name: Option<String>,
    side: Option<String>,
    layout: String,
    mana_cost: String,
    r#type: String,
    text: String,
    colors: Vec<String>,
    color_identity: Vec<String>,
    power: Option<String>,
    toughness: Option<String>,
    loyalty: Option<String>,
    defense: Option<String>,
    legalities: BTreeMap<String, String>,
    is_game_changer: bool,
    edhrec_rank: serde_json::Value,
    identifiers: Identifiers,
    set_code: Option<String>,
    number: Option<String>,
    language: Option<String>,
    flavor_name: Option<String>,
    printed_name: Option<String>,
    rarity: String,
    flavor_text: String,
    finishes: Vec<String>,
    is_full_art: bool,
    border_color: String,
    attraction_lights: serde_json::Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Identifiers {
    scryfall_id: Option<String>,
    scryfall_oracle_id: Option<String>,
}

pub(super) fn add(mut card: Object, cards: &mut Cards) {
    let Some(layout) = cards::layout(&card.layout, &card.r#type) else { return };
    let face_name = card.face_name.unwrap_or_else(|| card.name.clone());
    let reversible = card.layout == "reversible_card";
    let parts: Vec<&str> = card.name.split(" // ").collect();
    if reversible && parts.iter().any(|part| *part != face_name) {
        // Its sides are cards of several faces, with no layout given. Each has an ordinary printing too.
        return;
    }
    // Each half of a meld pair is a card of its own, and so is what they become.
    let alone = reversible || layout == Layout::Meld || parts.len() == 1;
    let english = card.language.is_none_or(|language| language == "English");
    // MTGJSON leaves out the formats in which a card is not legal.
    for format in crate::DeckFormat::ALL.into_iter().filter_map(crate::DeckFormat::list) {
        card.legalities.entry(format).or_default();
    }
    let facts = Facts {
        legalities: cards::legalities(&card.legalities),
        game_changer: card.is_game_changer,
        edhrec_rank: cards::rank(&card.edhrec_rank),
        scryfall_id: card.identifiers.scryfall_id,
        oracle_id: card.identifiers.scryfall_oracle_id,
        set: card.set_code.map(|code| code.to_lowercase()),
        number: card.number,
        images: Vec::new(),
        other_names: [card.flavor_name, card.printed_name].into_iter().flatten().filter(|_| english).collect(),
        meld_result: layout == Layout::Meld && card.side.as_deref() == Some("b"),
        edition: Edition::new(
            &card.rarity,
            vec![card.flavor_text],
            &card.finishes,
            card.is_full_art,
            &card.border_color,
        ),
    };
    let name = if alone { face_name.clone() } else { card.name };
    let text = card.text.lines().map(unbracket_loyalty).collect::<Vec<_>>().join("\n");
    let face = PrintedFace {
        name: face_name,
        mana_cost: card.mana_cost,
        colors: cards::colors(&card.colors),
        type_line: card.r#type,
        text: cards::with_lights(text, &card.attraction_lights),
        power: card.power,
        toughness: card.toughness,
        loyalty: card.loyalty,
        defense: card.defense,
    };
    let identity = cards::colors(&card.color_identity);
    let printed = PrintedCard { name, layout, faces: vec![face], identity, ..PrintedCard::default() };
    let record = Record { printed, facts };
    match card.side.filter(|_| !alone) {
        Some(side) => cards.offer_side(side, record),
        None => cards.offer(record, english && !reversible),
    }
}

/// MTGJSON writes `[+1]: ...` where the Oracle text has `+1: ...`.
fn unbracket_loyalty(line: &str) -> String {
    match line.strip_prefix('[').and_then(|rest| rest.split_once("]:")) {
        Some((cost, effect)) if cost.starts_with(['+', '−', '-', '0']) => format!("{cost}:{effect}"),
        _ => line.to_owned(),
    }
}
