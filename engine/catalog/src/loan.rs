//! Cards that one machine lends to another whose card data lacks them.

use rummage_model::PrintedCard;
use serde::{Deserialize, Serialize};

use crate::facts::Record;
use crate::{Catalog, Deck, Facts};

/// A card as it is printed. The borrower compiles it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LentCard {
    pub printed: PrintedCard,
    pub facts: Facts,
}

impl Catalog {
    /// The deck's cards that came from a card file.
    pub fn lend(&self, deck: &Deck) -> Vec<LentCard> {
        let lend = |entry: &crate::Entry| {
            let Facts { legalities, game_changer, meld_result, .. } = entry.facts().clone();
            let facts = Facts { legalities, game_changer, meld_result, ..Facts::default() };
            Some(LentCard { printed: entry.printed()?.clone(), facts })
        };
        self.entries_of(deck).into_iter().filter_map(lend).collect()
    }

    /// A catalog of the deck's cards alone. A lent card is taken only if this catalog has none of its name.
    pub fn borrowing(&self, deck: &Deck, lent: &[LentCard]) -> Catalog {
        let lacking =
            lent.iter().filter(|card| !card.printed.faces.is_empty() && self.find(&card.printed.name).is_none());
        let lacking = lacking.cloned().map(|LentCard { printed, facts }| Record { printed, facts });
        self.subset(self.entries_of(deck), lacking.collect())
    }

    fn entries_of(&self, deck: &Deck) -> Vec<&crate::Entry> {
        let mut entries: Vec<_> = deck
            .cards()
            .chain(&deck.companion)
            .chain(&deck.sideboard)
            .filter_map(|card| self.find(&card.name))
            .collect();
        entries.sort_by_key(|entry| entry.name());
        entries.dedup_by_key(|entry| entry.name());
        entries
    }
}
