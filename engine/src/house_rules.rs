//! What a table has agreed on: the same for a game against bots and for a pod.

use std::ops::RangeInclusive;
use std::time::Duration;

use rummage_catalog::{Catalog, Deck, Problem};
use rummage_rules::{PlayerId, Settings};
use serde::{Deserialize, Serialize};

use crate::{DealRule, Variant};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HouseRules {
    pub variant: Variant,
    /// With none stated, the variant's.
    pub life: Option<i32>,
    /// The combat damage from one commander that loses the game. With none, or in a variant without it, no
    /// amount does.
    pub commander_damage: Option<i32>,
    /// With none stated, one in Brawl or if there are three or more players (CR 103.5c).
    pub free_mulligans: Option<u8>,
    /// Of the opening hand. With none stated, seven.
    pub hand_size: Option<u8>,
    /// Card names, beyond the format's own list.
    pub banned: Vec<String>,
    /// Card names on the format's banned list that may be played here.
    pub allowed: Vec<String>,
    /// The highest bracket allowed, judged by Game Changers: none in 1 and 2, and three in 3.
    pub bracket_cap: Option<u8>,
    pub table_tools: bool,
    pub deals: DealRule,
    /// A person's time for one question. Then the default answer is taken.
    pub decision_clock: Option<Duration>,
    /// A person's time for all their questions in one turn, whoever's turn it is.
    pub turn_clock: Option<Duration>,
    /// How long the table waits for a player who has dropped.
    pub grace: Duration,
    pub when_dropped: WhenDropped,
    /// With none it is decided at random.
    pub first_player: Option<PlayerId>,
    /// The game stops after this many player turns.
    pub max_turns: Option<u32>,
}

/// What becomes of a seat whose player has not come back in time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum WhenDropped {
    /// Until they return.
    #[default]
    BotPlays,
    Concedes,
}

impl Default for HouseRules {
    fn default() -> HouseRules {
        let format = Settings::commander();
        HouseRules {
            variant: Variant::default(),
            life: None,
            commander_damage: format.commander_damage,
            free_mulligans: format.free_mulligans,
            hand_size: None,
            banned: Vec::new(),
            allowed: Vec::new(),
            bracket_cap: None,
            table_tools: format.table_tools,
            deals: DealRule::default(),
            decision_clock: None,
            turn_clock: None,
            grace: Duration::from_secs(180),
            when_dropped: WhenDropped::default(),
            first_player: None,
            max_turns: None,
        }
    }
}

impl HouseRules {
    /// For commander damage too.
    pub const LIFE: RangeInclusive<i32> = 1..=9_999;
    pub const MAX_FREE_MULLIGANS: u8 = 7;
    pub const HAND_SIZE: RangeInclusive<u8> = 1..=20;
    pub const MAX_BANNED: usize = 500;
    pub const MAX_NAME_BYTES: usize = 200;
    pub const BRACKETS: RangeInclusive<u8> = 1..=5;
    pub const CLOCK: RangeInclusive<Duration> = Duration::from_secs(1)..=Duration::from_secs(24 * 3600);

    /// Says which limit is passed, if one is.
    pub fn within_limits(&self) -> Result<(), &'static str> {
        let clocks = [self.decision_clock, self.turn_clock];
        let limits = [
            (
                self.variant.is_within_limits(),
                "there are 2 to 6 teams, a range is 1 to 5 seats, and the archenemy needs a seat",
            ),
            (self.life.is_none_or(|it| Self::LIFE.contains(&it)), "starting life is 1 to 9,999"),
            (self.commander_damage.is_none_or(|it| Self::LIFE.contains(&it)), "commander damage is 1 to 9,999"),
            (self.free_mulligans <= Some(Self::MAX_FREE_MULLIGANS), "at most 7 mulligans are free"),
            (self.hand_size.is_none_or(|it| Self::HAND_SIZE.contains(&it)), "an opening hand has 1 to 20 cards"),
            (self.allowed.len() <= Self::MAX_BANNED, "at most 500 banned cards can be allowed"),
            (self.allowed.iter().all(|it| it.len() <= Self::MAX_NAME_BYTES), "an allowed card's name is too long"),
            (self.banned.len() <= Self::MAX_BANNED, "at most 500 cards can be banned"),
            (self.banned.iter().all(|it| it.len() <= Self::MAX_NAME_BYTES), "a banned card's name is too long"),
            (self.bracket_cap.is_none_or(|it| Self::BRACKETS.contains(&it)), "the brackets are 1 to 5"),
            (clocks.iter().flatten().all(|it| Self::CLOCK.contains(it)), "a clock runs for a second to a day"),
            (self.grace <= *Self::CLOCK.end(), "a dropped player is awaited for at most a day"),
        ];
        limits.into_iter().find(|(holds, _)| !holds).map_or(Ok(()), |(_, limit)| Err(limit))
    }

    /// With all that can change in mid-game taken from `other`: the clocks, and what becomes of a dropped player.
    pub fn with_clocks_of(&self, other: &HouseRules) -> HouseRules {
        let HouseRules { decision_clock, turn_clock, grace, when_dropped, .. } = *other;
        HouseRules { decision_clock, turn_clock, grace, when_dropped, ..self.clone() }
    }

    /// Whether this is the format's ban on a card that the house allows.
    pub fn excuses(&self, problem: &Problem, catalog: &Catalog) -> bool {
        let ban = format!(" is banned in {}.", self.variant.format().name());
        let mut allowed = self.allowed.iter().filter_map(|name| catalog.find(name));
        problem.text.ends_with(&ban) && allowed.any(|entry| problem.cards == [entry.name()])
    }

    /// What these rules have against a deck. [`Deck::check`] says what the format has.
    pub fn check(&self, deck: &Deck, catalog: &Catalog) -> Vec<Problem> {
        let whole = |name: &str| catalog.find(name).map_or(name.trim(), |entry| entry.name()).to_owned();
        let mut names: Vec<String> = deck.cards().chain(&deck.companion).map(|card| whole(&card.name)).collect();
        names.sort();
        names.dedup();
        let banned: Vec<String> = self.banned.iter().map(|name| whole(name).to_lowercase()).collect();
        let ban =
            |name: &String| Problem { text: format!("{name} is banned at this table."), cards: vec![name.clone()] };
        let mut problems: Vec<_> = names.iter().filter(|name| banned.contains(&name.to_lowercase())).map(ban).collect();
        problems.extend(self.variant.supplement().iter().flat_map(|supplement| supplement.check(deck, catalog)));

        names.retain(|name| catalog.find(name).is_some_and(|entry| entry.facts().game_changer));
        let (cap, most, allowed) = match self.bracket_cap {
            Some(cap @ ..=2) => (cap, 0, "no"),
            Some(3) => (3, 3, "three"),
            _ => return problems,
        };
        if names.len() > most {
            let text = format!("Bracket {cap} allows {allowed} Game Changers, and the deck has {}.", names.join("; "));
            problems.push(Problem { text, cards: names });
        }
        problems
    }

    pub fn settings(&self, players: usize) -> Settings {
        let usual = self.variant.settings(players);
        Settings {
            starting_life: self.life.unwrap_or(usual.starting_life),
            commander_damage: usual.commander_damage.and(self.commander_damage),
            free_mulligans: self.free_mulligans.or(usual.free_mulligans),
            hand_size: self.hand_size.map_or(usual.hand_size, usize::from),
            table_tools: self.table_tools,
            first_player: self.first_player,
            max_turns: self.max_turns,
            ..usual
        }
    }
}
