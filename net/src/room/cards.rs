//! Comparing the cards that are played with a player's own card data.
//!
//! Each player compares the cards that they are shown: in the room, in the game, and after it all of them. The rest of
//! a decklist is secret until then, so a player whose data is not the host's sends it an index to compare that with.

use std::collections::BTreeSet;

use rummage_engine::Setup;
use rummage_engine::catalog::Catalog;
use rummage_engine::model::{Face, PrintedCard, Word};
use rummage_engine::rules::View;
use serde::{Deserialize, Serialize};

use crate::limits::{INDEX_CARDS, INDEX_PART};
use crate::{Digest, Room, Secret, Token, text};

/// The most cards that one sentence names.
const NAMED: usize = 5;

/// Of an entry of an index.
const HASH_BITS: u32 = 48;

fn print(card: &PrintedCard) -> Vec<u8> {
    serde_json::to_vec(card).unwrap_or_default()
}

fn printed(catalog: &Catalog) -> impl Iterator<Item = &PrintedCard> {
    catalog.entries().iter().filter_map(|entry| entry.printed())
}

/// The same for two catalogs whose cards are printed alike.
pub(crate) fn catalog_digest(catalog: &Catalog) -> Digest {
    printed(catalog).fold(Digest::hash("cards", &[]), |sum, card| Digest::hash("cards", &[&sum.0, &print(card)]))
}

/// The first few names, and how many more there are.
pub(crate) fn list_of(names: &[String], hidden: usize) -> String {
    let mut parts: Vec<String> = names.iter().take(NAMED).cloned().collect();
    parts.extend((names.len() > NAMED).then(|| format!("{} more", names.len() - NAMED)));
    match hidden {
        0 => {}
        1 => parts.push("1 card that is not shown".to_owned()),
        more => parts.push(format!("{more} cards that are not shown")),
    }
    parts.join("; ")
}

/// A card's name, and a hash of all that is printed on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Print {
    pub name: String,
    hash: Token<16>,
}

impl Print {
    pub fn of(card: &PrintedCard) -> Print {
        Print { name: card.name.clone(), hash: Token::hash("print", &[&print(card)]) }
    }
}

/// A short hash of each card in a catalog, or a run of those. No other guest knows the salt, so none can make up a
/// card that passes for the real one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct CardIndex {
    salt: Secret,
    /// In the whole index.
    total: usize,
    /// In ascending order.
    entries: Vec<u64>,
}

impl CardIndex {
    /// In parts that each fit a message.
    pub fn of(catalog: &Catalog, salt: Secret) -> Vec<CardIndex> {
        let mut all: Vec<u64> = printed(catalog).take(INDEX_CARDS).map(|card| entry(salt, card)).collect();
        all.sort_unstable();
        all.chunks(INDEX_PART).map(|part| CardIndex { salt, total: all.len(), entries: part.to_vec() }).collect()
    }

    /// The index so far with its next part. After a whole one, a part begins a new one.
    pub fn with_part(index: Option<CardIndex>, mut part: CardIndex) -> Result<CardIndex, String> {
        if let Some(mut index) = index.filter(|index| !index.is_whole()) {
            index.entries.append(&mut part.entries);
            part.entries = index.entries;
        }
        let is_sound = part.total <= INDEX_CARDS && part.entries.len() <= part.total && part.entries.is_sorted();
        is_sound.then_some(part).ok_or_else(|| "Your card data can't be compared: its index is damaged.".to_owned())
    }

    pub fn is_whole(&self) -> bool {
        self.entries.len() == self.total
    }

    /// A card that it lacks altogether may be newer than the data, or made up.
    pub fn has(&self, card: &PrintedCard) -> bool {
        self.entries.binary_search(&entry(self.salt, card)).is_ok()
    }
}

fn entry(salt: Secret, card: &PrintedCard) -> u64 {
    u64::from_be_bytes(Token::hash("card print", &[&salt.0, &print(card)]).0) >> (u64::BITS - HASH_BITS)
}

/// A player's own card data, and what has been compared with it.
pub(crate) struct CardCheck {
    catalog: Catalog,
    digest: Option<Digest>,
    compared: BTreeSet<(Word, bool)>,
}

impl CardCheck {
    pub fn new(catalog: Catalog) -> CardCheck {
        CardCheck { catalog, digest: None, compared: BTreeSet::new() }
    }

    /// What a host whose data has this digest needs in order to compare. Nothing, if there is no difference.
    pub fn index_for(&mut self, hosts: Digest, salt: Secret) -> Vec<CardIndex> {
        self.compared.clear();
        let has_news =
            self.catalog.installed() > 0 && *self.digest.get_or_insert_with(|| catalog_digest(&self.catalog)) != hosts;
        if has_news { CardIndex::of(&self.catalog, salt) } else { Vec::new() }
    }

    /// A sentence for each deck in which the room shows a card that the data has otherwise, or lacks.
    pub fn differences(&self, room: &Room) -> Vec<String> {
        let own = |name: &str| self.catalog.find(name)?.printed().map(Print::of);
        let sentence = |(deck, prints): &(crate::Key, Vec<Print>)| {
            let differing = prints.iter().filter(|print| own(&print.name).as_ref() != Some(*print));
            let names = list_of(&Vec::from_iter(differing.map(|print| text::plain(&print.name))), 0);
            let player = &room.member(*deck)?.name;
            (!names.is_empty()).then(|| format!("In {player}'s deck, not as your card data has it: {names}."))
        };
        room.prints.iter().filter(|_| self.catalog.installed() > 0).filter_map(sentence).collect()
    }

    /// Of all the cards of a finished game, those that the data has otherwise and no view has shown as printed.
    pub fn differing_in(&mut self, setup: &Setup) -> BTreeSet<Word> {
        let cards = setup.seats.iter().flat_map(|seat| seat.entrant.commanders.iter().chain(&seat.entrant.library));
        let fresh = cards.flat_map(|card| card.faces()).filter(|face| self.compared.insert((face.name, true)));
        fresh.filter(|face| differs(&self.catalog, face, true)).map(|face| face.name).collect()
    }

    /// The cards that this view is the first to show, and shows otherwise than the data has them.
    pub fn differing(&mut self, view: &View) -> BTreeSet<Word> {
        let held = view.players.iter().flat_map(|player| player.hand.iter().chain(&player.graveyard));
        let as_printed = view.commanders.iter().map(|it| &it.face).chain(held.map(|card| &card.face));
        // A spell may be cast with other numbers (CR 718.3b), but keeps its text.
        let spells = view.stack.iter().filter(|entry| entry.source.is_none()).map(|entry| &entry.object.face);
        let faces = as_printed.map(|face| (face, true)).chain(spells.map(|face| (face, false)));
        let fresh = faces.filter(|(face, is_as_printed)| self.compared.insert((face.name, *is_as_printed)));
        let differing = fresh.filter(|(face, is_as_printed)| differs(&self.catalog, face, *is_as_printed));
        differing.map(|(face, _)| face.name).collect()
    }
}

fn differs(catalog: &Catalog, shown: &Face, is_as_printed: bool) -> bool {
    let Some(card) = catalog.card(shown.name.as_str()) else { return false };
    let Some(own) = card.faces().find(|face| face.name == shown.name) else { return false };
    let has_other_text = own.oracle_text.as_ref().zip(shown.oracle_text.as_ref()).is_some_and(|(own, it)| own != it);
    let numbers = |face: &Face| (face.cost.clone(), face.power, face.toughness, face.loyalty);
    has_other_text || (is_as_printed && numbers(own) != numbers(shown))
}
