//! What a deck may bring along to any game: sticker sheets and Attractions (CR 123.2, 717.2). It keeps them in its
//! sideboard.

use super::{Problem, Tally, legality};
use crate::{Catalog, Deck, DeckFormat, Entry, Legality};

/// How many different ones a constructed deck needs, if it has any (CR 123.2a, 717.2a).
const LEAST: usize = 10;
/// In Limited, the most sheets and the fewest Attractions (CR 123.2b, 717.2b).
const IN_LIMITED: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extra {
    Sheet,
    Attraction,
}

impl Extra {
    pub const ALL: [Extra; 2] = [Extra::Sheet, Extra::Attraction];

    pub fn of(entry: &Entry) -> Option<Extra> {
        let types = entry.types();
        if types.has_subtype("Attraction") {
            return Some(Extra::Attraction);
        }
        (types.types.is_empty() && entry.card().front.is_sticker_sheet()).then_some(Extra::Sheet)
    }

    /// In the plural.
    pub fn name(self) -> &'static str {
        match self {
            Extra::Sheet => "sticker sheets",
            Extra::Attraction => "Attractions",
        }
    }

    /// Each different one that the deck brings, and how many of it.
    pub(super) fn brought<'a>(self, deck: &'a Deck, catalog: &'a Catalog) -> Vec<(&'a Entry, u32)> {
        let mut cards = Tally::of(deck.sideboard.iter(), catalog).known;
        cards.retain(|(entry, _)| Extra::of(entry) == Some(self));
        cards
    }

    /// What is wrong with those that the deck brings. It need bring none.
    pub(super) fn check(self, deck: &Deck, catalog: &Catalog) -> Vec<Problem> {
        let (cards, name, format) = (self.brought(deck, catalog), self.name(), deck.format);
        if format == DeckFormat::Limited {
            let total = cards.iter().map(|(_, count)| *count).fold(0, u32::saturating_add);
            let (is_wrong, rule) = match self {
                Extra::Sheet => (total > IN_LIMITED, "may have only"),
                Extra::Attraction => ((1..IN_LIMITED).contains(&total), "needs at least"),
            };
            let text = format!("A deck with {name} {rule} {IN_LIMITED}, and this has {total}.");
            return Vec::from_iter(is_wrong.then(|| Problem::new(text)));
        }
        let those = |which: &dyn Fn(&Entry, u32) -> bool| -> Vec<&Entry> {
            cards.iter().filter(|(entry, count)| which(entry, *count)).map(|(entry, _)| *entry).collect()
        };
        let barred = those(&|entry, _| {
            entry.is_custom() || matches!(legality(format, entry), Some(Legality::Banned | Legality::NotLegal))
        });
        let too_few = format!("A deck with {name} needs {LEAST} different ones, and this has {}.", cards.len());
        let problems = [
            (1..LEAST).contains(&cards.len()).then(|| Problem::new(too_few)),
            Problem::listing(
                &those(&|_, count| count > 1),
                &format!("The deck may have only one of each of its {name}"),
            ),
            Problem::listing(&barred, &format!("These {name} are not legal in {}", format.name())),
        ];
        problems.into_iter().flatten().collect()
    }
}
