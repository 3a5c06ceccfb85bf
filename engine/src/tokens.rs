//! The predefined tokens, for the table tools.

use std::sync::{Arc, LazyLock};

use rummage_model::{AbilityKind, Effect, Face, PrintedCard, PrintedFace, Token};

/// CR 111.10, the most used first. The double-faced Incubator is not one face.
const NAMES: [&str; 20] = [
    "Treasure",
    "Clue",
    "Food",
    "Blood",
    "Map",
    "Powerstone",
    "Gold",
    "Junk",
    "Lander",
    "Mutagen",
    "Shard",
    "Vibranium",
    "Walker",
    "Cursed Role",
    "Monster Role",
    "Royal Role",
    "Sorcerer Role",
    "Virtuous Role",
    "Wicked Role",
    "Young Hero Role",
];

/// Those of the predefined tokens that the Oracle compiler reads.
pub fn predefined_tokens() -> Vec<Arc<Face>> {
    static TOKENS: LazyLock<Vec<Arc<Face>>> = LazyLock::new(|| NAMES.into_iter().filter_map(compile).collect());
    TOKENS.clone()
}

fn compile(name: &str) -> Option<Arc<Face>> {
    let text = format!("Create a {name} token.");
    let face = PrintedFace { type_line: "Sorcery".to_owned(), text, ..PrintedFace::default() };
    let card = rummage_oracle::compile(&PrintedCard { faces: vec![face], ..PrintedCard::default() });
    let AbilityKind::Spell(body) = &card.front.abilities.first()?.kind else { return None };
    created(&body.clauses().first()?.effect)
}

fn created(effect: &Effect) -> Option<Arc<Face>> {
    match effect {
        Effect::Create { token: Token::Described(face), .. } => Some(face.clone()),
        _ => effect.parts().into_iter().find_map(created),
    }
}
