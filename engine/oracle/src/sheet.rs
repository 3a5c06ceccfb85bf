//! Sticker sheets (CR 123.2): each line is a ticket cost, and the sticker that it pays for.

use std::sync::Arc;

use rummage_model::{Ability, AbilityKind, Face, Sticker, TypeLine, name_stickers, ticket_cost};

use crate::face::Line;
use crate::line::{self, Reading};
use crate::source::Source;

/// Whether the face is a sheet.
pub fn is_sheet(source: &Source, lines: &[Line]) -> bool {
    let mut rules = lines.iter().map(|line| &line.paragraph.rules).filter(|rules| !rules.is_empty()).peekable();
    source.types().types.is_empty() && rules.peek().is_some() && rules.all(|rules| ticket_cost(rules).is_some())
}

/// What the card data does not tell of a sheet, as a line for its owner.
pub fn unsupported(source: &Source, lines: &[Line]) -> Option<&'static str> {
    let is_name = |it: &Ability| matches!(&it.kind, AbilityKind::Sticker(it) if matches!(**it, Sticker::Name(_)));
    let mut listed = lines.iter().flat_map(|line| &line.reading).flat_map(|reading| &reading.abilities);
    let has_names = name_stickers(&source.face.name).is_some() || listed.any(is_name);
    (!has_names).then_some("Its name does not tell its three name stickers, so it has none.")
}

/// `None` unless it is a line of a sheet.
pub fn read(source: &Source, rules: &str) -> Option<Result<Reading, String>> {
    let (tickets, text) = ticket_cost(rules).filter(|_| source.types().types.is_empty())?;
    let sticker = match size(text) {
        Some((power, toughness)) => Ok(Sticker::Size { tickets, power, toughness }),
        None => abilities(source, text).map(|abilities| Sticker::Ability { tickets, abilities }),
    };
    Some(sticker.map(|it| Reading { abilities: vec![AbilityKind::Sticker(Arc::new(it)).into()], ..Reading::default() }))
}

/// "5/1"
fn size(text: &str) -> Option<(i32, i32)> {
    let (power, toughness) = text.split_once('/')?;
    Some((power.parse::<u16>().ok()?.into(), toughness.parse::<u16>().ok()?.into()))
}

/// They are read as those of a creature that has the sticker. They are linked to no others (CR 607.1a).
fn abilities(sheet: &Source, text: &str) -> Result<Vec<Ability>, String> {
    let bearer = Source::knowing(Face { types: TypeLine::parse("Creature"), ..sheet.face.clone() }, &sheet.glossary);
    let read = |text: &str| -> Result<Vec<Ability>, String> {
        let Reading { abilities, needs, gives, .. } = line::read(&bearer, text, &[])?;
        if needs.iter().all(|link| gives.contains(link)) { Ok(abilities) } else { Err(String::new()) }
    };
    // A sticker has one line, on which a triggered ability may follow a static one.
    let in_two = || {
        let (first, second) = text.split_at(text.find(". When")? + 1);
        let first = read(first).ok().filter(|it| it.iter().all(|it| matches!(it.kind, AbilityKind::Static(_))))?;
        Some([first, read(second.trim_start()).ok()?].concat())
    };
    read(text).or_else(|stuck| in_two().ok_or(stuck))
}
