//! The part of a save that outlives any change to the rules and the model: a position, with its cards as printed.

use std::sync::Arc;

use rummage_catalog::Catalog;
use rummage_model::{Card, Face, Glossary, PrintedCard, PrintedFace, Stat, Subtype};
use rummage_rules::{Game, Position, Seed, Settings};
use serde::{Deserialize, Serialize};

use crate::changes::faces::text_box;

#[derive(Serialize, Deserialize)]
pub(crate) struct Fallback {
    position: Position,
    cards: Vec<Printed>,
    /// The length of the log then.
    pub lines: usize,
}

#[derive(Serialize, Deserialize)]
struct Printed {
    card: PrintedCard,
    /// Whether its text is the Oracle text. If not, a starter card of its name is the better source.
    oracle: bool,
    /// The subtypes that it names and the rulebook lacks, which it may have learned from a card outside the game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    subtypes: Vec<Subtype>,
}

impl Fallback {
    /// Of a game that has not begun, or whose turn has just begun.
    pub fn of(game: &Game, lines: usize) -> Fallback {
        let (position, cards) = game.position();
        Fallback { position, cards: cards.iter().map(|card| Printed::of(card)).collect(), lines }
    }

    /// With the cards compiled anew.
    pub fn game(&self, settings: Settings, seed: Seed) -> Option<Game> {
        let starter = Catalog::starter();
        let subtypes = self.cards.iter().flat_map(|it| it.subtypes.clone()).collect();
        let mut glossary = Glossary { subtypes, ..Glossary::default() };
        self.cards.iter().for_each(|it| rummage_oracle::learn(&mut glossary, &it.card));
        let glossary = Arc::new(glossary);
        let compile = |Printed { card, oracle, .. }: &Printed| {
            let card = &PrintedCard { glossary: glossary.clone(), ..card.clone() };
            if *oracle {
                return Arc::new(rummage_oracle::compile(card));
            }
            starter.card(&card.name).unwrap_or_else(|| {
                let mut card = rummage_oracle::compile(card);
                std::iter::once(&mut card.front)
                    .chain(&mut card.back)
                    .for_each(|face| Arc::make_mut(face).oracle_text = None);
                Arc::new(card)
            })
        };
        Game::from_position(&self.position, &self.cards.iter().map(compile).collect::<Vec<_>>(), settings, seed)
    }
}

impl Printed {
    fn of(card: &Card) -> Printed {
        let faces = card.faces().map(|face| printed_face(face)).collect();
        let (name, layout, identity) = (card.name.to_string(), card.layout, card.identity);
        let printed = PrintedCard { name, layout, faces, identity, ..PrintedCard::default() };
        let subtypes = card.faces().flat_map(|face| face.unlisted_subtypes()).collect();
        Printed { card: printed, oracle: card.front.oracle_text.is_some(), subtypes }
    }
}

fn printed_face(face: &Face) -> PrintedFace {
    let number = |stat: Option<Stat>| stat.map(|stat| stat.to_string());
    PrintedFace {
        name: face.name.to_string(),
        mana_cost: face.cost.as_ref().map(ToString::to_string).unwrap_or_default(),
        colors: face.colors,
        type_line: face.types.to_string(),
        text: text_box(face),
        power: number(face.power),
        toughness: number(face.toughness),
        loyalty: number(face.loyalty),
        defense: number(face.defense),
    }
}
