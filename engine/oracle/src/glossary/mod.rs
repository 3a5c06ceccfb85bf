//! Learns the words that are newer than our copy of the rulebook: subtypes from type lines and from descriptions of
//! tokens, and keywords from reminder text.

mod plain;
mod reminder;
mod rulebook;

use rummage_model::{Defines, Definition, Face, Glossary, PrintedCard, Subtype, TypeLine};

pub(crate) use self::plain::{activation_limit, meaning};
pub(crate) use self::rulebook::is_ability_word;
use crate::syntax::term;

/// Adds what a card shows of new words.
pub fn learn(glossary: &mut Glossary, card: &PrintedCard) {
    for face in &card.faces {
        let names = face.type_line.split_once('—').map_or("", |(_, names)| names);
        if names.split_whitespace().any(|name| Subtype::listed(name).is_none()) {
            learn_types(glossary, &TypeLine::parse(&face.type_line));
        }
        learn_text(glossary, &face.text);
    }
}

/// What a face shows itself, and then what other cards show of the words in its text.
pub(crate) fn of_face(face: &Face, shared: &Glossary) -> Glossary {
    let text = face.oracle_text.as_deref().unwrap_or_default();
    let mut glossary = Glossary { subtypes: shared.subtypes.clone(), definitions: Vec::new() };
    learn_types(&mut glossary, &face.types);
    learn_text(&mut glossary, text);
    let text = text.to_lowercase();
    let is_used = |it: &&Definition| it.name.split(' ').all(|word| text.contains(word));
    let borrowed = shared.definitions.iter().filter(is_used).map(|it| Definition { is_borrowed: true, ..it.clone() });
    glossary.definitions.extend(borrowed);
    glossary
}

fn learn_types(glossary: &mut Glossary, types: &TypeLine) {
    if !types.is_permanent() && !types.subtypes.iter().all(|it| it.kind().card_types().intersects(types.types)) {
        return;
    }
    for subtype in &types.subtypes {
        let name = subtype.name();
        let is_word = name.starts_with(char::is_uppercase) && name.chars().all(|it| it.is_alphabetic() || it == '-');
        // A word that begins sentences could not be told from the subtype.
        let is_free = name != "X" && !rulebook::is_verb(&name.to_lowercase());
        if is_word && is_free && term::subtype_named(glossary, name).is_none() {
            glossary.subtypes.push(*subtype);
        }
    }
}

fn learn_text(glossary: &mut Glossary, text: &str) {
    for (at, _) in text.match_indices(" token") {
        described_types(&text[..at]).iter().for_each(|types| learn_types(glossary, types));
    }
    if !text.contains('(') {
        return;
    }
    for definition in text.lines().flat_map(reminder::definitions).chain(reminder::explained_labels(text)) {
        if definition.kind == Defines::Token {
            let description = definition.text.split(" token").next().unwrap_or_default();
            described_types(&format!("colorless {description}")).iter().for_each(|types| learn_types(glossary, types));
        }
        if !glossary.definitions.contains(&definition) {
            glossary.definitions.push(definition);
        }
    }
}

/// The types of the token whose description ends here, "... red Officer creature", if a subtype is new.
fn described_types(before: &str) -> Option<TypeLine> {
    let mut words = before.rsplit(' ').peekable();
    let card_type = |word: &str| term::card_type_named(word).map(|(card_type, _)| card_type);
    let types = std::iter::from_fn(|| words.next_if(|word| card_type(word).is_some()).and_then(card_type));
    let types: Vec<&str> = types.map(|card_type| card_type.name()).collect();
    let names: Vec<&str> = std::iter::from_fn(|| words.next_if(|word| word.starts_with(char::is_uppercase))).collect();
    let is_new = !types.is_empty() && names.iter().any(|name| Subtype::listed(name).is_none());
    let color = words.next().filter(|_| is_new && !names.contains(&"Lord"))?;
    (color == "colorless" || term::color_named(color).is_some())
        .then(|| TypeLine::parse(&format!("{} — {}", types.join(" "), names.join(" "))))
}
