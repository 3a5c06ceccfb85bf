//! A scenario as it is written.

use std::collections::BTreeMap;
use std::fmt;

use rummage_model::{Step, Zone};
use serde::{Deserialize, Deserializer, de};

/// The most cards in one scenario.
pub(crate) const CARD_LIMIT: usize = 20_000;

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Scenario {
    pub id: String,
    pub starting_life: i32,
    #[serde(default)]
    pub first_draw: bool,
    pub players: Vec<Seat>,
    #[serde(default)]
    pub coins: Vec<bool>,
    #[serde(default)]
    pub dice: Vec<i32>,
    #[serde(default)]
    pub script: Vec<Entry>,
    pub stop: Moment,
    #[serde(default)]
    pub expect: Vec<Check>,
    /// Only the first line counts.
    #[serde(default)]
    pub exact: bool,
}

impl Scenario {
    pub fn parse(json: &str) -> Result<Scenario, String> {
        let scenario: Scenario = serde_json::from_str(json).map_err(|error| {
            let (message, place) = (error.to_string(), format!(" at line {} column", error.line()));
            message.replace(&place, " at column")
        })?;
        if scenario.cards().fold(0, |cards: usize, it| cards.saturating_add(it.count)) > CARD_LIMIT {
            return Err(format!("a scenario has at most {CARD_LIMIT} cards"));
        }
        Ok(scenario)
    }

    pub fn cards(&self) -> impl Iterator<Item = &Cards> {
        let zones = || Zone::ALL.into_iter().chain([Zone::Outside]);
        self.players.iter().flat_map(move |seat| zones().flat_map(|zone| seat.cards_in(zone)))
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Seat {
    pub seat: String,
    pub life: Option<i32>,
    pub battlefield: Vec<Cards>,
    pub hand: Vec<Cards>,
    /// Oldest first.
    pub graveyard: Vec<Cards>,
    pub exile: Vec<Cards>,
    pub command: Vec<Cards>,
    pub sideboard: Vec<Cards>,
    /// Top first.
    pub library: Vec<Cards>,
    pub hints: Vec<Hint>,
}

impl Seat {
    pub fn cards_in(&self, zone: Zone) -> &[Cards] {
        match zone {
            Zone::Battlefield => &self.battlefield,
            Zone::Hand => &self.hand,
            Zone::Graveyard => &self.graveyard,
            Zone::Exile => &self.exile,
            Zone::Command => &self.command,
            Zone::Outside => &self.sideboard,
            Zone::Library => &self.library,
            Zone::Stack => &[],
        }
    }
}

/// So many of one card.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Cards {
    pub card: String,
    #[serde(default = "one")]
    pub count: usize,
    #[serde(default)]
    pub tapped: bool,
    pub label: Option<String>,
    #[serde(default)]
    pub commander: bool,
}

fn one() -> usize {
    1
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Moment {
    pub turn: u32,
    #[serde(deserialize_with = "step")]
    pub step: Step,
}

/// In the order of [`Step::ALL`].
const STEPS: [&str; 13] = [
    "untap",
    "upkeep",
    "draw",
    "main1",
    "begin_combat",
    "declare_attackers",
    "declare_blockers",
    "first_strike_damage",
    "combat_damage",
    "end_combat",
    "main2",
    "end",
    "cleanup",
];

pub fn step_named(name: &str) -> Option<Step> {
    Step::ALL.into_iter().zip(STEPS).find(|(_, it)| *it == name).map(|(step, _)| step)
}

pub fn zone_named(name: &str) -> Option<Zone> {
    Zone::ALL.into_iter().chain([Zone::Outside]).find(|zone| zone.name().trim_end_matches(" zone") == name)
}

fn step<'de, D: Deserializer<'de>>(from: D) -> Result<Step, D::Error> {
    let name = String::deserialize(from)?;
    step_named(&name).ok_or_else(|| de::Error::unknown_variant(&name, &STEPS))
}

fn zone<'de, D: Deserializer<'de>>(from: D) -> Result<Zone, D::Error> {
    let name = String::deserialize(from)?;
    zone_named(&name).ok_or_else(|| de::Error::custom(format!("there is no zone `{name}`")))
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "turn {}, {}", self.turn, self.step.name())
    }
}

/// One thing that a player does.
#[derive(Clone, Debug, Deserialize)]
pub struct Entry {
    #[serde(flatten)]
    pub at: Moment,
    pub player: String,
    #[serde(flatten)]
    pub play: Play,
    #[serde(default)]
    pub targets: Vec<Thing>,
    /// From 1.
    #[serde(default)]
    pub modes: Vec<usize>,
    pub if_on_stack: Option<Thing>,
    pub unless_on_stack: Option<Thing>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Play {
    Cast { card: String, keyword: Option<String> },
    Land { card: String },
    Activate { card: Option<String>, ability: String },
    Use { keyword: String, card: Option<String> },
    TapFor { mana: char },
    FaceUp { card: Option<String> },
    Wait { objects: Option<u32> },
    Attack { with: Thing, against: Option<Thing> },
    Block { with: Thing, against: Thing },
    AddCounters { on: Thing, kind: String, count: i32 },
    Concede,
    Expect { that: Box<Check> },
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let after =
            |word: &str, name: &Option<String>| name.iter().map(|it| format!(" {word} {it}")).collect::<String>();
        match self {
            Play::Cast { card, keyword } => write!(f, "cast {card}{}", after("by", keyword)),
            Play::Land { card } => write!(f, "play {card}"),
            Play::Activate { card, ability } => write!(f, "activate \"{ability}\"{}", after("of", card)),
            Play::Use { keyword, card } => write!(f, "use {keyword}{}", after("of", card)),
            Play::TapFor { mana } => write!(f, "tap for {{{mana}}}"),
            Play::FaceUp { .. } => f.write_str("turn a permanent face up"),
            Play::Wait { .. } => f.write_str("wait"),
            Play::Attack { with, .. } => write!(f, "attack with {with}"),
            Play::Block { with, against } => write!(f, "block {against} with {with}"),
            Play::AddCounters { on, kind, .. } => write!(f, "put {kind} counters on {on}"),
            Play::Concede => f.write_str("concede"),
            Play::Expect { .. } => f.write_str("make a check"),
        }
    }
}

/// Describes objects, or a player. All that it says must hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thing {
    pub name: Option<String>,
    pub token: Option<String>,
    pub face_down: Option<bool>,
    pub label: Option<String>,
    pub ability_of: Option<String>,
    pub player: Option<String>,
    pub copy: Option<bool>,
    /// From 1, among one controller's permanents that fit.
    pub nth: Option<usize>,
    pub controller: Option<String>,
}

impl fmt::Display for Thing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words = [
            self.controller.as_ref().map(|seat| format!("{seat}'s")),
            self.copy.map(|copy| if copy { "copied" } else { "original" }.to_owned()),
            self.face_down.map(|down| if down { "a face-down object" } else { "face-up" }.to_owned()),
            self.name.clone().or(self.player.clone()),
            self.token.as_ref().map(|name| format!("{name} token")),
            self.label.as_ref().map(|label| format!("\"{label}\"")),
            self.ability_of.as_ref().map(|name| format!("an ability of {name}")),
            self.nth.map(|nth| format!("#{nth}")),
        ];
        f.write_str(&words.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

/// What a seat meant to answer.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hint {
    Yes(bool),
    Number(i64),
    /// From 1.
    Mode(usize),
    Color(char),
    Subtype(String),
    Word(String),
    Keyword(String),
    AlternativeCost(bool),
    Pick(Thing),
    AbilityOf(String),
    /// Choose no more.
    None(bool),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "check", rename_all = "snake_case")]
pub enum Check {
    Count {
        #[serde(deserialize_with = "zone")]
        zone: Zone,
        what: Option<Thing>,
        tapped: Option<bool>,
        player: Option<String>,
        is: usize,
    },
    Permanent {
        what: Thing,
        player: Option<String>,
        #[serde(default)]
        has: Box<Facts>,
        #[serde(default)]
        lacks: Box<Facts>,
    },
    Life {
        player: String,
        is: i32,
    },
    PlayerCounters {
        player: String,
        kind: String,
        is: u32,
    },
    CommanderDamage {
        player: String,
        from: String,
        is: i32,
    },
    Offered {
        player: String,
        action: Play,
        is: bool,
    },
    Won {
        player: String,
        is: bool,
    },
    Lost {
        player: String,
        is: bool,
    },
    Monarch {
        is: Option<String>,
    },
    Active {
        is: Option<String>,
    },
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Facts {
    pub power: Option<i32>,
    pub toughness: Option<i32>,
    pub damage: Option<i32>,
    pub tapped: Option<bool>,
    pub attacking: Option<bool>,
    pub keyword: Option<String>,
    #[serde(rename = "type")]
    pub card_type: Option<String>,
    pub subtype: Option<String>,
    pub color: Option<char>,
    pub counters: BTreeMap<String, u32>,
    pub attached_to: Option<Thing>,
}
