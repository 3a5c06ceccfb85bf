//! Gathers what a dialect's reader finds, and makes a deck of it.

use unicode_normalization::UnicodeNormalization;

use super::{DecklistError, Import, MAX_DECK_CARDS, decode};
use crate::deck::{count, take_one};
use crate::legality::{DECK_SIZE, Extra, is_companion, leadership};
use crate::{Catalog, Deck, DeckCard, Entry, Printing};

const MAX_NOTES: usize = 20;
/// Longer than any card's name.
const MAX_NAME: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Section {
    Main,
    Commander,
    Companion,
    Sideboard,
    /// A group of the deck in some programs, and the tokens that it makes in others.
    Tokens,
    /// Planes, schemes, sticker sheets and Attractions.
    Supplement,
    /// Maybeboards and the like.
    Outside,
}

impl Section {
    /// The section that a heading, a category or a cell names.
    pub fn named(name: &str) -> Option<Section> {
        let letters: String = name.chars().filter(|letter| letter.is_alphabetic()).take(20).collect();
        Some(match letters.to_lowercase().as_str() {
            "main" | "deck" | "mainboard" | "maindeck" | "decklist" => Section::Main,
            "commander" | "commanders" | "commandzone" | "general" => Section::Commander,
            "companion" | "companions" => Section::Companion,
            "sideboard" | "side" | "sb" | "outside" | "outsidethegame" => Section::Sideboard,
            "token" | "tokens" => Section::Tokens,
            "planes" | "planardeck" | "schemes" | "schemedeck" => Section::Supplement,
            "stickers" | "stickersheets" | "attractions" | "attractiondeck" => Section::Supplement,
            "maybeboard" | "considering" => Section::Outside,
            _ => return None,
        })
    }
}

pub(super) fn printing(set: &str, number: &str) -> Option<Printing> {
    let (set, number) = (set.trim(), number.trim());
    let is_code =
        (2..=8).contains(&set.len()) && set.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    let number = (1..=16).contains(&number.len()).then(|| number.to_owned());
    (is_code && set.contains(|letter| letter != '0')).then(|| Printing { set: set.to_lowercase(), number })
}

/// `4`, `4x`, `４`, or a spreadsheet's `4.0` or `4E+00`.
pub(super) fn quantity(text: &str) -> Option<u32> {
    let text: String = text.trim().trim_matches(['x', 'X', '×']).nfkc().take(40).collect();
    let text = text.parse::<f64>().ok().filter(|_| text.contains("E+")).map_or(text, |number| number.to_string());
    let (digits, fraction) = text.split_once(['.', ',']).unwrap_or((&text, "0"));
    let whole = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    (whole && matches!(fraction, "0" | "00")).then(|| digits.parse().unwrap_or(u32::MAX))
}

pub(super) fn shortened(text: &str, letters: usize) -> String {
    text.trim()
        .chars()
        .take(letters)
        .map(|letter| if letter.is_whitespace() || letter.is_control() { ' ' } else { letter })
        .collect()
}

pub(super) struct List<'a> {
    pub catalog: &'a Catalog,
    pub deck: Deck,
    /// Where the last block of the sideboard starts.
    last_block: usize,
    /// They join the sideboard once it has told what it can.
    supplement: Vec<DeckCard>,
    listed: u32,
    left_out: u32,
    notes: Vec<String>,
}

impl<'a> List<'a> {
    pub fn new(catalog: &'a Catalog) -> List<'a> {
        List {
            catalog,
            deck: Deck::default(),
            last_block: 0,
            supplement: Vec::new(),
            listed: 0,
            left_out: 0,
            notes: Vec::new(),
        }
    }

    pub fn note(&mut self, note: String) {
        match self.notes.len() {
            ..MAX_NOTES => self.notes.push(note),
            MAX_NOTES => self.notes.push("More notes are left out.".into()),
            _ => {}
        }
    }

    /// Also by its front alone, since programs join other things to it: a meld result, or the same name again.
    pub fn find(&self, name: &str) -> Option<&'a Entry> {
        let find = |name: &str| self.catalog.find(name);
        let name = Some(name).filter(|name| name.len() <= 2 * MAX_NAME)?;
        find(name).or_else(|| find(name.split_once('/')?.0)).or_else(|| find(&decode::ungarble(name)?))
    }

    pub fn start_sideboard_block(&mut self) {
        self.last_block = self.deck.sideboard.len();
    }

    pub fn add(&mut self, section: Section, mut card: DeckCard) -> Result<(), DecklistError> {
        self.listed = self.listed.saturating_add(card.count.max(1));
        if self.listed > MAX_DECK_CARDS {
            return Err(DecklistError::TooManyCards);
        }
        card.name = shortened(&card.name, MAX_NAME);
        let paper = card.name.strip_prefix("A-").and_then(|name| self.find(name));
        let known = paper.or_else(|| self.find(&card.name));
        // A token's set code is T and the code of its set.
        let token_set =
            card.printing.as_ref().is_some_and(|printing| printing.set.len() == 4 && printing.set.starts_with('t'));
        let token = known.is_none() && (token_set || (section == Section::Tokens && self.catalog.installed() > 0));
        if card.count == 0 || section == Section::Outside || token {
            self.left_out += card.count;
            return Ok(());
        }
        if let Some(paper) = paper {
            self.note(format!(
                "{} is Arena's rebalanced card, so the deck has {} instead.",
                card.name,
                paper.front_name()
            ));
        }
        if let Some(entry) = known {
            entry.name().clone_into(&mut card.name);
        }
        match section {
            // CR 123.2, 717.2: wherever a list puts them, they are no part of the deck.
            _ if known.and_then(Extra::of).is_some() => self.supplement.push(card),
            Section::Commander => self.deck.commanders.push(card),
            Section::Companion if self.deck.companion.is_none() => {
                self.deck.companion = Some(DeckCard { count: 1, ..card })
            }
            Section::Companion | Section::Sideboard => self.deck.sideboard.push(card),
            Section::Supplement => self.supplement.push(card),
            Section::Main | Section::Tokens | Section::Outside => self.deck.main.push(card),
        }
        Ok(())
    }

    pub fn can_lead(&self, cards: &[&DeckCard]) -> bool {
        let leaders: Vec<_> = cards.iter().take(3).map(|card| self.find(&card.name)).collect();
        cards.iter().all(|card| card.count == 1) && leadership(&leaders).is_none()
    }

    fn is_companion(&self, card: &DeckCard) -> bool {
        card.count == 1 && self.find(&card.name).is_some_and(is_companion)
    }

    pub fn finish(mut self, file_name: Option<&str>) -> Result<Import, DecklistError> {
        if self.deck.listed() == 0 {
            return Err(DecklistError::NoCards);
        }
        if let Some(companion) = &self.deck.companion {
            // Arena lists it under Sideboard again.
            take_one(&mut self.deck.sideboard, &companion.name);
        }
        if self.deck.commanders.is_empty() {
            self.commanders_from_sideboard();
        } else {
            self.settle_commanders();
        }
        if let ([only], None) = (&self.deck.sideboard[..], &self.deck.companion)
            && self.is_companion(only)
        {
            self.deck.companion = self.deck.sideboard.pop();
        }
        let mut extras = 0;
        for extra in Extra::ALL {
            let is_one = |card: &&DeckCard| self.find(&card.name).and_then(Extra::of) == Some(extra);
            let cards = count(self.supplement.iter().filter(is_one));
            self.notes.extend((cards > 0).then(|| format!("The deck brings {} with it: {cards}.", extra.name())));
            extras += cards;
        }
        self.deck.sideboard.append(&mut self.supplement);
        for (cards, place) in
            [(count(&self.deck.sideboard) - extras, "in the sideboard"), (self.left_out, "among tokens and maybes")]
        {
            if cards > 0 {
                self.notes.push(format!("Not part of the deck: {cards} {place}."));
            }
        }
        let commander = self.deck.commanders.first().map(|card| crate::names::front(&card.name));
        let names = [Some(self.deck.name.as_str()), file_name, commander].into_iter().flatten();
        let name = names.map(|name| shortened(name, MAX_NAME)).find(|name| !name.is_empty());
        self.deck.name = name.unwrap_or_else(|| "New deck".into());
        Ok(Import { deck: self.deck, notes: self.notes })
    }

    /// A sideboard, or its last block, tells the commanders if they can lead together, bring the deck
    /// to a hundred, and have nothing beside them but a companion.
    fn commanders_from_sideboard(&mut self) {
        let block = self.deck.sideboard.get(self.last_block..).unwrap_or_default();
        let missing = DECK_SIZE.saturating_sub(self.deck.total()) as usize;
        let spare = (0..block.len()).filter(|at| block.len() == missing + 1 && self.is_companion(&block[*at]));
        let mut ways = spare.map(Some).chain((block.len() == missing).then_some(None));
        let without = |spare| block.iter().enumerate().filter(move |(at, _)| Some(*at) != spare).map(|(_, card)| card);
        let Some(spare) = ways.find(|spare| self.can_lead(&without(*spare).collect::<Vec<_>>())) else { return };
        self.deck.commanders = self.deck.sideboard.drain(self.last_block.min(self.deck.sideboard.len())..).collect();
        if let Some(at) = spare {
            self.deck.companion = Some(self.deck.commanders.remove(at));
        }
    }

    fn settle_commanders(&mut self) {
        let Deck { commanders, main, .. } = &self.deck;
        if commanders.len() > 3 && main.is_empty() {
            // The deck follows a Commander heading with no heading or gap of its own.
            let pair = self.find(&commanders[1].name).is_some() && self.can_lead(&[&commanders[0], &commanders[1]]);
            self.deck.main = self.deck.commanders.split_off(if pair { 2 } else { 1 });
        } else if count(main) == DECK_SIZE
            && commanders.iter().all(|leader| main.iter().any(|card| card.name == leader.name))
        {
            // The commanders are named, and then listed again among the hundred.
            for leader in &self.deck.commanders {
                take_one(&mut self.deck.main, &leader.name);
            }
        }
    }
}
