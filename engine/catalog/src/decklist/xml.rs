//! XML decks: Cockatrice's and MTGO's.

use std::collections::HashMap;

use quick_xml::errors::Error;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::list::{List, Section, printing, quantity};
use super::{DecklistError, MAX_LINES};
use crate::DeckCard;

pub(super) fn read(text: &str, list: &mut List) -> Result<(), DecklistError> {
    // What a comment has said of the next card.
    let mut role = None;
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let (mut depth, mut zone, mut line, mut counted) = (0_usize, Section::Main, 1, 0);
    let mut name_start = None;
    // An element is a start and an end, with the space before it.
    for _ in 0..3 * MAX_LINES {
        let start = (reader.buffer_position() as usize).min(text.len());
        line += text.as_bytes()[counted..start].iter().filter(|byte| **byte == b'\n').count();
        counted = start;
        let damaged = |cause: String| DecklistError::Damaged(format!("line {line}: the XML is damaged: {cause:.200}"));
        let element = match reader.read_event() {
            Ok(Event::Start(element)) => element,
            Ok(Event::End(_)) if depth <= 1 => return Ok(()),
            Ok(Event::End(_)) => {
                depth -= 1;
                if let Some(name) = name_start.take().and_then(|from| text.get(from..start)) {
                    list.deck.name = unescape(name).unwrap_or(name.into()).into_owned();
                }
                continue;
            }
            Ok(Event::Comment(_)) => {
                let comment = text.get(start..reader.buffer_position() as usize).and_then(Section::named);
                role = comment.filter(|section| matches!(section, Section::Commander | Section::Companion));
                continue;
            }
            Ok(Event::Eof) => return Err(DecklistError::CutOff),
            Err(Error::Syntax(_)) if reader.buffer_position() as usize >= text.len() => {
                return Err(DecklistError::CutOff);
            }
            Err(error) => return Err(damaged(error.to_string())),
            Ok(_) => continue,
        };
        depth += 1;
        match element.local_name().as_ref().to_lowercase().as_str() {
            "cockatrice_deck" | "deck" => {}
            "html" if depth == 1 => return Err(DecklistError::WrongKind("a web page")),
            _ if depth == 1 => return Err(DecklistError::WrongKind("XML of some other kind")),
            "deckname" => name_start = Some(reader.buffer_position() as usize),
            "zone" => {
                zone = match attributes(&element).map_err(damaged)?.get("name").and_then(|name| Section::named(name)) {
                    Some(Section::Tokens) => Section::Outside,
                    named => named.unwrap_or(Section::Main),
                }
            }
            "card" | "cards" => {
                let attributes = attributes(&element).map_err(damaged)?;
                let get = |key| attributes.get(key).map(String::as_str);
                let name = get("name").ok_or_else(|| damaged("a card has no name".into()))?;
                let count = quantity(get("number").or(get("quantity")).unwrap_or("1"));
                let count = count.ok_or_else(|| damaged(format!("the quantity of {name} is not a whole number")))?;
                let printing = printing(get("setshortname").unwrap_or(""), get("collectornumber").unwrap_or(""));
                let aside = get("sideboard").is_some_and(|flag| flag.eq_ignore_ascii_case("true"));
                let card = DeckCard { count, name: without_art(name, list).to_owned(), printing, line: Some(line) };
                list.add(role.take().unwrap_or(if aside { Section::Sideboard } else { zone }), card)?;
            }
            _ => {}
        }
    }
    Err(DecklistError::TooManyLines)
}

/// By their names in lower case.
fn attributes(element: &BytesStart) -> Result<HashMap<String, String>, String> {
    let mut all = HashMap::new();
    for attribute in element.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| error.to_string())?;
        let value: &str = &attribute.value;
        // People edit these files, and leave a bare `&` in a name.
        all.insert(attribute.key.as_ref().to_lowercase(), unescape(value).unwrap_or(value.into()).into_owned());
    }
    Ok(all)
}

/// Cockatrice tells a land's pictures apart as `Forest (b)`.
fn without_art<'a>(name: &'a str, list: &List) -> &'a str {
    let plain = name.rsplit_once(" (").map(|(plain, _)| plain);
    plain.filter(|plain| list.find(name).is_none() && list.find(plain).is_some()).unwrap_or(name)
}
