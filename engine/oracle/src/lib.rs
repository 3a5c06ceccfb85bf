//! Compiles Oracle text to the model, strictly.
//!
//! Internal to Rummage: nothing here is a stable interface.

use std::sync::Arc;

use rummage_model::{Card, Face, PrintedCard, PrintedFace, Stat, TypeLine, UnreadLine};

/// Compiles a card. A line that is not understood whole is kept as unread.
pub fn compile(printed: &PrintedCard) -> Card {
    let mut faces = printed.faces.iter().map(|face| Arc::new(compile_face(face)));
    Card {
        name: printed.name.as_str().into(),
        layout: printed.layout,
        front: faces.next().unwrap_or_default(),
        back: faces.next(),
        identity: printed.identity,
        overridden: false,
    }
}

fn compile_face(printed: &PrintedFace) -> Face {
    let stat = |text: &Option<String>| text.as_ref().map(|text| text.parse().map_or(Stat::Star(0), Stat::Is));
    Face {
        name: printed.name.as_str().into(),
        cost: printed.mana_cost.parse().ok().filter(|_| !printed.mana_cost.is_empty()),
        colors: printed.colors,
        types: TypeLine::parse(&printed.type_line),
        power: stat(&printed.power),
        toughness: stat(&printed.toughness),
        loyalty: stat(&printed.loyalty),
        defense: stat(&printed.defense),
        abilities: Vec::new(),
        unread: printed.text.lines().map(|line| UnreadLine { text: line.to_owned(), reminder: None }).collect(),
        oracle_text: Some(printed.text.clone()),
    }
}
