//! The ways to play. Each is only settings for the rules, a deck format, and perhaps a supplementary deck.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use rummage_catalog::{Catalog, DeckFormat, Supplement};
use rummage_model::Card;
use rummage_rules::{Direction, PlayerId, SEATS, Settings, Sides};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Variant {
    #[default]
    Commander,
    TwoHeadedGiant,
    /// This many of them.
    Teams(u8),
    Star,
    Attack(Direction),
    /// Everyone's range of influence, in seats.
    LimitedRange(u8),
    Planechase,
    /// Who it is.
    Archenemy(PlayerId),
    Brawl,
    /// Two players, with decks of a format that has no commander.
    Duel(DeckFormat),
}

impl Variant {
    /// Each with its usual number.
    pub const ALL: [Variant; 17] = [
        Variant::Commander,
        Variant::TwoHeadedGiant,
        Variant::Teams(2),
        Variant::Star,
        Variant::Attack(Direction::Left),
        Variant::Attack(Direction::Right),
        Variant::LimitedRange(1),
        Variant::Planechase,
        Variant::Archenemy(PlayerId(0)),
        Variant::Brawl,
        Variant::Duel(DeckFormat::Standard),
        Variant::Duel(DeckFormat::Pioneer),
        Variant::Duel(DeckFormat::Modern),
        Variant::Duel(DeckFormat::Legacy),
        Variant::Duel(DeckFormat::Vintage),
        Variant::Duel(DeckFormat::Pauper),
        Variant::Duel(DeckFormat::Limited),
    ];
    pub const TEAMS: RangeInclusive<u8> = 2..=6;
    pub const RANGE: RangeInclusive<u8> = 1..=5;

    pub fn name(self) -> &'static str {
        match self {
            Variant::Commander => "Commander",
            Variant::TwoHeadedGiant => "Two-Headed Giant",
            Variant::Teams(_) => "Teams",
            Variant::Star => "Star",
            Variant::Attack(Direction::Left) => "Attack left",
            Variant::Attack(Direction::Right) => "Attack right",
            Variant::LimitedRange(_) => "Limited range",
            Variant::Planechase => "Planechase",
            Variant::Archenemy(_) => "Archenemy",
            Variant::Brawl => "Brawl",
            Variant::Duel(format) => format.name(),
        }
    }

    /// On the command line.
    pub fn key(self) -> String {
        self.name().to_lowercase().replace(' ', "-")
    }

    /// For someone who has not played it.
    pub fn explanation(self) -> &'static str {
        match self {
            Variant::Commander => "Everyone against everyone. The last player left wins.",
            Variant::TwoHeadedGiant => {
                "Two against two. A team shares its turn, its life and its poison, and blocks together."
            }
            Variant::Teams(_) => "Teammates sit together and see each other's hands. Each has their own life and turn.",
            Variant::Star => {
                "Five players. You win when the two across from you are out. Your neighbours are no opponents."
            }
            Variant::Attack(Direction::Left) => "You can attack only the player after you.",
            Variant::Attack(Direction::Right) => "You can attack only the player before you.",
            Variant::LimitedRange(_) => "Your creatures, spells and abilities reach only the players near you.",
            Variant::Planechase => {
                "A plane changes the game for all. Roll the planar die in your main phase to leave it."
            }
            Variant::Archenemy(_) => {
                "One player, with a scheme each turn, against a team that shares its turn and its life."
            }
            Variant::Brawl => "Commander with 60 cards from Standard, less life, and no commander damage.",
            Variant::Duel(DeckFormat::Limited) => "Two players at 20 life, with at least 40 cards and no commander.",
            Variant::Duel(_) => "Two players at 20 life, with at least 60 cards, up to four of each, and no commander.",
        }
    }

    /// How many can play it.
    pub fn seats(self) -> RangeInclusive<usize> {
        let from = |least: usize| least.max(*SEATS.start())..=*SEATS.end();
        match self {
            Variant::TwoHeadedGiant => 4..=4,
            Variant::Star => 5..=5,
            Variant::Duel(_) => 2..=2,
            Variant::Teams(teams) => from(usize::from(teams) + 1),
            Variant::Archenemy(seat) => from(seat.index() + 1),
            _ => SEATS,
        }
    }

    /// Why this many can't play it, if they can't.
    pub fn obstacle(self, players: usize) -> Option<String> {
        let (least, most) = self.seats().into_inner();
        let needed = if least == most { least.to_string() } else { format!("{least} to {most}") };
        (!self.seats().contains(&players)).then(|| format!("{} takes {needed} players, not {players}", self.name()))
    }

    pub(crate) fn is_within_limits(self) -> bool {
        match self {
            Variant::Teams(teams) => Variant::TEAMS.contains(&teams),
            Variant::LimitedRange(range) => Variant::RANGE.contains(&range),
            Variant::Archenemy(seat) => seat.index() < *SEATS.end(),
            Variant::Duel(format) => !format.has_commander(),
            _ => true,
        }
    }

    pub fn format(self) -> DeckFormat {
        match self {
            Variant::Brawl => DeckFormat::Brawl,
            Variant::Duel(format) => format,
            _ => DeckFormat::Commander,
        }
    }

    pub fn supplement(self) -> Option<Supplement> {
        match self {
            Variant::Planechase => Some(Supplement::Planar),
            Variant::Archenemy(_) => Some(Supplement::Scheme),
            _ => None,
        }
    }

    /// What its supplementary decks are dealt from, where the players bring none.
    pub fn stock(self, catalog: &Catalog) -> Vec<Arc<Card>> {
        self.supplement().map(|supplement| supplement.stock(catalog)).unwrap_or_default()
    }

    /// The supplementary deck that this seat plays with.
    pub fn supplement_of(self, seat: PlayerId) -> Option<Supplement> {
        self.supplement().filter(|_| !matches!(self, Variant::Archenemy(archenemy) if archenemy != seat))
    }

    pub fn sides(self) -> Sides {
        match self {
            Variant::TwoHeadedGiant => Sides::TwoHeadedGiant,
            Variant::Teams(teams) => Sides::Teams(teams),
            Variant::Star => Sides::Star,
            Variant::Archenemy(seat) => Sides::Archenemy(seat),
            _ => Sides::EachAlone,
        }
    }

    pub fn settings(self, players: usize) -> Settings {
        let usual = Settings { sides: self.sides(), ..Settings::commander() };
        match self {
            // CR 904.13b. A Commander team of two has twice the 30 of CR 810.4, as a player has twice 20.
            Variant::TwoHeadedGiant | Variant::Archenemy(_) => Settings { starting_life: 60, ..usual },
            Variant::Attack(direction) => Settings { attack: Some(direction), ..usual },
            Variant::LimitedRange(range) => Settings { range: Some(range), ..usual },
            // CR 903.12f-h
            Variant::Brawl => {
                let starting_life = if players > 2 { 30 } else { 25 };
                Settings { starting_life, commander_damage: None, free_mulligans: Some(1), ..usual }
            }
            Variant::Duel(_) => Settings { starting_life: 20, commander_damage: None, ..usual },
            Variant::Commander | Variant::Teams(_) | Variant::Star | Variant::Planechase => usual,
        }
    }
}

/// A key, and perhaps its number: `teams:3`, `limited-range:2`, or `archenemy:1` for the seat from 0.
impl FromStr for Variant {
    type Err = String;

    fn from_str(text: &str) -> Result<Variant, String> {
        let (key, number) =
            text.split_once(':').map_or((text, None), |(key, number)| (key, Some(number.parse::<u8>())));
        let unknown = || format!("the variants are {}", Variant::ALL.map(Variant::key).join(", "));
        let variant = match (Variant::ALL.into_iter().find(|it| it.key() == key).ok_or_else(unknown)?, number) {
            (variant, None) => Some(variant),
            (Variant::Teams(_), Some(Ok(teams))) => Some(Variant::Teams(teams)),
            (Variant::LimitedRange(_), Some(Ok(range))) => Some(Variant::LimitedRange(range)),
            (Variant::Archenemy(_), Some(Ok(seat))) => Some(Variant::Archenemy(PlayerId(seat))),
            _ => None,
        };
        let numbers =
            "the numbers are teams:2 to teams:6, limited-range:1 to limited-range:5, and archenemy:0 to archenemy:12";
        variant.filter(|variant| variant.is_within_limits()).ok_or_else(|| numbers.to_owned())
    }
}
