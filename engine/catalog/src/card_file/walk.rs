//! Finds the card objects in a stream of JSON, holding one at a time.
//!
//! Cards stand alone, a line each, or in arrays, or under `data` (Scryfall's lists; MTGJSON's tables of
//! names or of sets), or under a set's `cards`.

use std::fmt;

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::error::Category;
use serde_json::{Map, Value};

use super::cards::Cards;
use super::stream::{Meter, Text};
use super::{CardFileError, mtgjson, scryfall};

pub(super) fn cards(text: Text, meter: &Meter) -> Result<Cards, CardFileError> {
    let mut found = Found { cards: Cards::default(), refusal: None };
    let mut json = serde_json::Deserializer::from_reader(text);
    let error = loop {
        if let Err(error) = (Walk { found: &mut found, meter, place: Place::Top }).deserialize(&mut json) {
            break error;
        }
        match json.end() {
            Ok(()) => return Ok(found.cards),
            Err(error) if error.is_io() => break error,
            Err(_) => {} // Another line follows.
        }
    };
    Err(found.refusal.unwrap_or_else(|| match error.classify() {
        Category::Io => std::io::Error::from(error).into(),
        Category::Eof => CardFileError::CutOff,
        Category::Syntax if error.line() == 1 && error.column() < 4 => CardFileError::WrongKind("plain text"),
        Category::Syntax | Category::Data => CardFileError::Damaged(error.to_string()),
    }))
}

struct Found {
    cards: Cards,
    /// Why the walk stopped, where the JSON itself was sound.
    refusal: Option<CardFileError>,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Top,
    /// Under `data`, where any key may lead to cards.
    Table,
    Inside,
}

struct Walk<'a, 'm> {
    found: &'a mut Found,
    meter: &'a Meter<'m>,
    place: Place,
}

impl<'m> Walk<'_, 'm> {
    fn at(&mut self, place: Place) -> Walk<'_, 'm> {
        Walk { found: self.found, meter: self.meter, place }
    }

    fn refuse<E: de::Error>(&mut self, refusal: CardFileError) -> E {
        self.found.refusal = Some(refusal);
        E::custom("refused")
    }

    fn take<E: de::Error>(&mut self, fields: Map<String, Value>) -> Result<(), E> {
        let has = |key| fields.contains_key(key);
        let is_scryfall = has("type_line") || has("card_faces");
        if !(is_scryfall || has("type") && has("layout")) {
            return Ok(());
        }
        let name = fields.get("name").and_then(Value::as_str).filter(|name| !name.trim().is_empty());
        let name = name.ok_or_else(|| E::custom("a card has no name"))?.to_owned();
        let cards = &mut self.found.cards;
        let taken = if is_scryfall {
            serde_json::from_value(fields.into()).map(|card| scryfall::add(card, cards))
        } else {
            serde_json::from_value(fields.into()).map(|card| mtgjson::add(card, cards))
        };
        taken.map_err(|error| E::custom(format_args!("the card {name:.100}: {error}")))?;
        self.found.cards.check_size().map_err(|refusal| self.refuse(refusal))
    }
}

impl<'de> DeserializeSeed<'de> for Walk<'_, '_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        self.meter.start_record();
        json.deserialize_any(self)
    }
}

macro_rules! no_cards_in {
    ($($method:ident($($kind:ty)?)),*) => {
        $(fn $method<E>(self $(, _: $kind)?) -> Result<(), E> { Ok(()) })*
    };
}

impl<'de> Visitor<'de> for Walk<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("cards")
    }

    no_cards_in!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(self.at(Place::Inside))?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<(), A::Error> {
        let mut fields = Map::new();
        while let Some(key) = object.next_key::<String>()? {
            match (self.place, key.as_str()) {
                (Place::Top | Place::Table, "mainBoard") => {
                    return Err(self.refuse(CardFileError::WrongKind("a decklist")));
                }
                (Place::Top, "data") => object.next_value_seed(self.at(Place::Table))?,
                (Place::Table, _) | (_, "cards") => object.next_value_seed(self.at(Place::Inside))?,
                (_, field) if scryfall::FIELDS.contains(&field) || mtgjson::FIELDS.contains(&field) => {
                    let value: Value = object.next_value()?;
                    if !value.is_null() {
                        fields.insert(key, value);
                    }
                }
                _ => object.next_value().map(|IgnoredAny| ())?,
            }
        }
        self.take(fields)
    }
}
