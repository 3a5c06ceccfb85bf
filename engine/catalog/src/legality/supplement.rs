//! Planar decks and scheme decks (CR 901.3, 904.13d). A decklist keeps them in its sideboard.

use std::sync::Arc;

use rummage_model::{Card, CardType, TypeLine};

use super::{Extra, Problem, Tally};
use crate::{Catalog, Deck, DeckCard, Entry};

const SIZE: usize = 10;
const MOST_PHENOMENA: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Supplement {
    Planar,
    Scheme,
}

impl Supplement {
    /// The deck that such a card belongs in.
    pub fn of(types: &TypeLine) -> Option<Supplement> {
        let is_planar = types.is(CardType::Plane) || types.is(CardType::Phenomenon);
        if is_planar { Some(Supplement::Planar) } else { types.is(CardType::Scheme).then_some(Supplement::Scheme) }
    }

    pub fn name(self) -> &'static str {
        match self {
            Supplement::Planar => "planar deck",
            Supplement::Scheme => "scheme deck",
        }
    }

    /// What is wrong with the one that the deck brings. It need bring none.
    pub fn check(self, deck: &Deck, catalog: &Catalog) -> Vec<Problem> {
        let mut cards = Tally::of(deck.sideboard.iter(), catalog).known;
        cards.retain(|(entry, _)| Supplement::of(&entry.types()) == Some(self));
        let those = |which: fn(&Entry, u32) -> bool| -> Vec<&Entry> {
            cards.iter().filter(|(entry, count)| which(entry, *count)).map(|(entry, _)| *entry).collect()
        };
        let name = self.name();
        let too_few = format!("The {name} has {} different cards, and must have at least {SIZE}.", cards.len());
        let phenomena = those(|entry, _| entry.types().is(CardType::Phenomenon));
        let problems = [
            (1..SIZE).contains(&cards.len()).then(|| Problem::new(too_few)),
            Problem::listing(&those(|_, count| count > 1), &format!("The {name} may have only one of each")),
            Problem::listing(&phenomena, "The planar deck may have only two phenomena")
                .filter(|_| phenomena.len() > MOST_PHENOMENA),
        ];
        problems.into_iter().flatten().collect()
    }

    /// The cards that one is dealt from, by name: the automatic ones, if they make a deck. Empty if not even all do.
    pub fn stock(self, catalog: &Catalog) -> Vec<Arc<Card>> {
        let entries =
            catalog.entries().iter().filter(|it| !it.is_custom() && Supplement::of(&it.types()) == Some(self));
        let all: Vec<Arc<Card>> = entries.map(|entry| entry.card().clone()).collect();
        let automatic = all.iter().filter(|card| card.is_automatic()).cloned().collect();
        [automatic, all].into_iter().find(|cards| Supplement::first_legal(cards).len() == SIZE).unwrap_or_default()
    }

    /// The smallest legal deck from the front of these different cards.
    pub fn first_legal(cards: &[Arc<Card>]) -> Vec<Arc<Card>> {
        let mut phenomena = 0;
        let fits = |card: &&Arc<Card>| {
            let is_phenomenon = card.front.types.is(CardType::Phenomenon);
            phenomena += usize::from(is_phenomenon);
            !is_phenomenon || phenomena <= MOST_PHENOMENA
        };
        cards.iter().filter(fits).take(SIZE).cloned().collect()
    }
}

impl Deck {
    /// The planes, phenomena, schemes, sticker sheets and Attractions of the sideboard, and the rest of it.
    pub fn part_sideboard(&self, catalog: &Catalog) -> (Vec<DeckCard>, Vec<DeckCard>) {
        let is_apart = |entry: &Entry| Supplement::of(&entry.types()).is_some() || Extra::of(entry).is_some();
        self.sideboard.iter().cloned().partition(|card| catalog.find(&card.name).is_some_and(is_apart))
    }
}
