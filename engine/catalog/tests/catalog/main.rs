//! The catalog's tests. Their cards are made up, except in `real`.

mod card_files;
mod custom;
mod decklists;
mod export;
mod extras;
mod formats;
mod legality;
mod library;
mod new_words;
mod real;
mod rulebook;
mod rulings;
mod search;
mod starter;

use std::sync::LazyLock;

use rummage_catalog::{Catalog, Import, Progress};
use serde_json::{Value, json};

/// A legal card in Scryfall's form, whose colours are those of its cost.
fn card(name: &str, cost: &str, types: &str, text: &str) -> Value {
    let colors: Vec<&str> = ["W", "U", "B", "R", "G"].into_iter().filter(|letter| cost.contains(letter)).collect();
    let card = json!({
        "object": "card", "name": name, "layout": "normal", "mana_cost": cost, "type_line": types, "oracle_text": text,
        "colors": colors, "color_identity": colors, "legalities": { "commander": "legal" },
    });
    if types.contains("Creature") { with(card, json!({ "power": "2", "toughness": "2" })) } else { card }
}

fn with(mut card: Value, changes: Value) -> Value {
    card.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    card
}

fn two_faced(layout: &str, front: Value, back: Value) -> Value {
    let name = format!("{} // {}", front["name"].as_str().unwrap(), back["name"].as_str().unwrap());
    with(front.clone(), json!({ "name": name, "layout": layout, "card_faces": [front, back] }))
}

fn catalog_of(cards: &[Value]) -> Catalog {
    Catalog::from_reader(json!(cards).to_string().as_bytes(), &Progress::default()).unwrap()
}

static CARDS: LazyLock<Catalog> = LazyLock::new(|| {
    let legend = |name, cost, text| card(name, cost, "Legendary Creature — Elf", text);
    catalog_of(&[
        card("Grove", "", "Basic Land — Forest", ""),
        card("Moss Bear", "{1}{G}", "Creature — Bear", ""),
        card("Éowa's Vault", "{1}", "Artifact", ""),
        card("A-Moss Bear", "{G}", "Creature — Bear", ""),
        card("Ramp", "{G}", "Sorcery", ""),
        card("1001 Nights (Used)", "{1}", "Artifact", ""),
        card("Cinder Imp", "{R}", "Creature — Imp", ""),
        two_faced("split", card("Ebb", "{G}", "Instant", ""), card("Surge", "{G}", "Instant", "")),
        legend("Tala, Grove Queen", "{G}", ""),
        legend("Wenna the Red", "{R}{G}", ""),
        legend("Ash", "{R}", "Partner"),
        legend("Birch", "{G}", "Partner"),
        legend(
            "Odd Friend",
            "{2}{G}",
            "Companion — Your starting deck contains only cards with odd mana values and land cards.",
        ),
    ])
});

fn import(text: &str) -> Import {
    Import::from_text(text, &CARDS).unwrap_or_else(|error| panic!("{error}: {text}"))
}
