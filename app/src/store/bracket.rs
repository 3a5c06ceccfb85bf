//! The lowest bracket that a deck can be. Combos are not judged.

use rummage_engine::catalog::{Catalog, Deck};
use serde::{Deserialize, Serialize};

const GAME_CHANGERS_IN_BRACKET_3: usize = 3;
/// So many cards that give extra turns count as a chain of them.
const CHAIN: usize = 3;
const LAND_DENIAL: [&str; 9] = [
    "destroy all lands",
    "exile all lands",
    "return all lands",
    "creatures, and lands.",
    "lands don't untap during their",
    "can't untap more than one land",
    "nonbasic lands are ",
    "destroy all nonbasic lands",
    "sacrifices four lands",
];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bracket {
    OneOrTwo,
    Three,
    Four,
}

impl Bracket {
    pub fn name(self) -> &'static str {
        match self {
            Bracket::OneOrTwo => "1 or 2",
            Bracket::Three => "3",
            Bracket::Four => "4",
        }
    }
}

/// The names of the cards that raise a deck's bracket.
#[derive(Default)]
pub struct BracketCards {
    pub game_changers: Vec<String>,
    pub land_denial: Vec<String>,
    pub extra_turns: Vec<String>,
}

impl BracketCards {
    pub fn of(deck: &Deck, catalog: &Catalog) -> BracketCards {
        let mut cards = BracketCards::default();
        for entry in deck.cards().filter_map(|card| catalog.find(&card.name)) {
            let text = entry.plain_text();
            for (holds, names) in [
                (entry.facts().game_changer, &mut cards.game_changers),
                (LAND_DENIAL.iter().any(|words| text.contains(words)), &mut cards.land_denial),
                (text.contains("an extra turn after") || text.contains("extra turns after"), &mut cards.extra_turns),
            ] {
                names.extend(holds.then(|| entry.front_name().to_owned()));
            }
        }
        cards
    }

    pub fn bracket(&self) -> Bracket {
        let chained = self.extra_turns.len() >= CHAIN;
        match self.game_changers.len() {
            count if count > GAME_CHANGERS_IN_BRACKET_3 || chained || !self.land_denial.is_empty() => Bracket::Four,
            0 => Bracket::OneOrTwo,
            _ => Bracket::Three,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bracket_follows_game_changers_denial_and_turns() {
        let bracket = |counts: [usize; 3]| {
            let [game_changers, land_denial, extra_turns] = counts.map(|count| vec![String::new(); count]);
            BracketCards { game_changers, land_denial, extra_turns }.bracket().name()
        };
        let decks = [[0, 0, 2], [3, 0, 0], [4, 0, 0], [0, 1, 0], [0, 0, 3]];
        assert_eq!(decks.map(bracket), ["1 or 2", "3", "4", "4", "4"]);
    }
}
