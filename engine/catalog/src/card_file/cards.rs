//! Keeps one record for each card name, and what the two kinds of file have in common.

use std::collections::BTreeMap;

use rummage_model::{Color, Colors, Layout, PrintedCard, PrintedFace, Word};

use super::CardFileError;
use crate::Legality;
use crate::facts::Record;

const MAX_CARDS: usize = 200_000;
const MAX_KEPT_BYTES: usize = 200 << 20;
const MAX_OTHER_NAMES: usize = 16;
const MAX_MELD_RESULTS: usize = 200;

#[derive(Default)]
pub(super) struct Cards {
    /// Each with whether its printing is an ordinary English one.
    best: BTreeMap<String, (Record, bool)>,
    /// MTGJSON gives each face as a card of its own. By whole name, then by side.
    sides: BTreeMap<String, BTreeMap<String, Record>>,
    kept_bytes: usize,
}

impl Cards {
    /// Of two cards with one name the more legal is kept, then the more ordinary printing, then the first.
    pub fn offer(&mut self, mut record: Record, ordinary: bool) {
        fold_extra_faces(&mut record.printed);
        let name = &record.printed.name;
        record.facts.other_names.retain(|other| !other.is_empty() && other != name);
        record.facts.other_names.dedup();
        if record.facts.edition.flavor.iter().all(String::is_empty) {
            record.facts.edition.flavor = Vec::new();
        }
        let Some((kept, kept_ordinary)) = self.best.get_mut(name) else {
            self.kept_bytes += size(&record);
            self.best.insert(name.clone(), (record, ordinary));
            return;
        };
        let old_size = size(kept);
        if (record.facts.commander(), ordinary) > (kept.facts.commander(), *kept_ordinary) {
            std::mem::swap(kept, &mut record);
            *kept_ordinary = ordinary;
        }
        for other in record.facts.other_names {
            if kept.facts.other_names.len() < MAX_OTHER_NAMES && !kept.facts.other_names.contains(&other) {
                kept.facts.other_names.push(other);
            }
        }
        self.kept_bytes = self.kept_bytes + size(kept) - old_size;
    }

    pub fn offer_side(&mut self, side: String, record: Record) {
        let sides = self.sides.entry(record.printed.name.clone()).or_default();
        sides.entry(side).or_insert_with(|| {
            self.kept_bytes += size(&record);
            record
        });
    }

    pub fn check_size(&self) -> Result<(), CardFileError> {
        let within = self.best.len() + self.sides.len() <= MAX_CARDS && self.kept_bytes <= MAX_KEPT_BYTES;
        if within { Ok(()) } else { Err(CardFileError::TooManyCards) }
    }

    pub fn finish(mut self) -> Result<Vec<Record>, CardFileError> {
        for (name, sides) in std::mem::take(&mut self.sides) {
            if sides.len() < name.split(" // ").count() {
                return Err(CardFileError::Damaged(format!("the card {name:.100} lacks one of its faces")));
            }
            let joined = sides.into_values().reduce(|mut card, side| {
                card.printed.faces.extend(side.printed.faces);
                card.facts.edition.flavor.extend(side.facts.edition.flavor);
                card
            });
            joined.into_iter().for_each(|record| self.offer(record, true));
        }
        let mut records: Vec<Record> = self.best.into_values().map(|(record, _)| record).collect();
        add_meld_results(&mut records);
        Ok(records)
    }
}

/// Gives the card that melds a pair the face that they become, as the compiler needs it.
fn add_meld_results(records: &mut [Record]) {
    let results = records.iter().filter(|record| record.facts.meld_result);
    let results: Vec<PrintedFace> =
        results.filter_map(|record| record.printed.faces.first().cloned()).take(MAX_MELD_RESULTS).collect();
    for card in records.iter_mut().map(|record| &mut record.printed).filter(|card| card.layout == Layout::Meld) {
        let [front] = &card.faces[..] else { continue };
        let result = results.iter().find(|result| front.text.contains(&format!("meld them into {}", result.name)));
        card.faces.extend(result.cloned());
    }
}

fn size(record: &Record) -> usize {
    postcard::serialize_with_flavor(record, postcard::ser_flavors::Size::default()).unwrap_or(0)
}

/// Faces that the layout has no room for become text of the last one that fits, so that the card is assisted.
fn fold_extra_faces(card: &mut PrintedCard) {
    let room = if card.layout == Layout::Normal { 1 } else { 2 };
    if card.faces.len() > room {
        for PrintedFace { name, mana_cost, type_line, text, .. } in card.faces.split_off(room) {
            card.faces[room - 1].text += &format!("\n// {name} {mana_cost} // {type_line}\n{text}");
        }
    }
}

/// `None` for what no deck holds: tokens, emblems, art cards and the like.
pub(super) fn layout(name: &str, type_line: &str) -> Option<Layout> {
    if matches!(type_line.split_whitespace().next(), Some("Token" | "Emblem" | "Card" | "Dungeon")) {
        return None;
    }
    Some(match crate::names::fold(name).as_str() {
        "token" | "double_faced_token" | "emblem" | "art_series" => return None,
        "split" | "aftermath" => Layout::Split,
        "flip" => Layout::Flip,
        "transform" | "battle" => Layout::Transform,
        "modal_dfc" => Layout::ModalDoubleFaced,
        "meld" => Layout::Meld,
        "adventure" | "omen" => Layout::Adventure,
        "prepare" => Layout::Prepare,
        _ => Layout::Normal,
    })
}

/// The colours of letters such as `W`, wherever they stand in the texts.
pub(super) fn colors(texts: &[String]) -> Colors {
    texts.iter().flat_map(|text| text.chars()).filter_map(Color::from_letter).collect()
}

/// Data tools rewrite a number as `7.0` or `"7"`.
pub(super) fn rank(value: &serde_json::Value) -> Option<u32> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).map(|rank| rank as u32)
}

pub(super) fn legalities(given: &BTreeMap<String, String>) -> Vec<(Word, Legality)> {
    let legality = |status: &str| {
        let known = [("legal", Legality::Legal), ("banned", Legality::Banned), ("restricted", Legality::Restricted)];
        known.into_iter().find(|(word, _)| status.eq_ignore_ascii_case(word)).map_or(Legality::NotLegal, |(_, is)| is)
    };
    given.iter().map(|(format, status)| (format.as_str().into(), legality(status))).collect()
}

/// A face's text. An Attraction's lit numbers are kept as its last line, so stored cards need no place for them.
pub(super) fn with_lights(text: String, lights: &serde_json::Value) -> String {
    let numbers = lights.as_array().into_iter().flatten().filter_map(|it| u8::try_from(it.as_u64()?).ok());
    let numbers: Vec<u8> = numbers.filter(|number| (1..=6).contains(number)).take(6).collect();
    if numbers.is_empty() { text } else { format!("{text}\n{}", rummage_model::lights_line(&numbers)) }
}
