//! What a deck may bring along to any game: sticker sheets (CR 123.2). A decklist keeps them in its sideboard.

use super::{Problem, Tally, legality};
use crate::{Catalog, Deck, DeckFormat, Entry, Legality};

/// How many different ones a constructed deck needs, if it has any (CR 123.2a).
const LEAST: usize = 10;
/// CR 123.2b
const MOST_SHEETS_IN_LIMITED: u32 = 3;

impl Entry {
    pub fn is_sticker_sheet(&self) -> bool {
        self.types().types.is_empty() && self.card().front.is_sticker_sheet()
    }
}

/// Each different sheet that the deck brings, and how many of it.
pub(super) fn sheets<'a>(deck: &'a Deck, catalog: &'a Catalog) -> Vec<(&'a Entry, u32)> {
    let mut cards = Tally::of(deck.sideboard.iter(), catalog).known;
    cards.retain(|(entry, _)| entry.is_sticker_sheet());
    cards
}

/// It need bring none.
pub(super) fn check_sheets(format: DeckFormat, sheets: &[(&Entry, u32)]) -> Vec<Problem> {
    if format == DeckFormat::Limited {
        let total = sheets.iter().map(|(_, count)| *count).fold(0, u32::saturating_add);
        let text = format!("The deck has {total} sticker sheets, and may have only {MOST_SHEETS_IN_LIMITED}.");
        return Vec::from_iter((total > MOST_SHEETS_IN_LIMITED).then(|| Problem::new(text)));
    }
    let is_barred = |entry: &Entry| {
        entry.is_custom() || matches!(legality(format, entry), Some(Legality::Banned | Legality::NotLegal))
    };
    let repeated: Vec<&Entry> = sheets.iter().filter(|(_, count)| *count > 1).map(|(entry, _)| *entry).collect();
    let barred: Vec<&Entry> = sheets.iter().map(|(entry, _)| *entry).filter(|entry| is_barred(entry)).collect();
    let too_few = format!("A deck with sticker sheets needs {LEAST} different ones, and this has {}.", sheets.len());
    let problems = [
        (1..LEAST).contains(&sheets.len()).then(|| Problem::new(too_few)),
        Problem::listing(&repeated, "The deck may have only one of each sticker sheet"),
        Problem::listing(&barred, &format!("These sticker sheets are not legal in {}", format.name())),
    ];
    problems.into_iter().flatten().collect()
}
