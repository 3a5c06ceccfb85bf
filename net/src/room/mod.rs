//! A pod's room, as everyone in it sees it, and what they can ask for there.

mod cards;
mod deck;
mod listing;
mod standings;

use std::time::Duration;

use rummage_engine::HouseRules;
use rummage_engine::bot::Level;
use rummage_engine::rules::{SEATS, Sides};
use serde::{Deserialize, Serialize};

pub(crate) use self::cards::{CardCheck, CardIndex, Print, catalog_digest, list_of};
pub(crate) use self::deck::CheckedDeck;
pub use self::deck::{DeckChoice, DeckStatistics, DeckSummary, Reveal};
pub use self::listing::{Filter, Listing};
pub use self::standings::Standing;
pub(crate) use self::standings::Standings;
use crate::{Avatar, Digest, Key, Route, text};

/// What the pod's owner decides.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PodSettings {
    pub name: String,
    /// 2 to 13.
    pub seats: usize,
    pub rules: HouseRules,
    /// Whether it is listed, on the LAN or by a server, and can be joined with no invite.
    pub public: bool,
    /// Whether a deck must be legal in the format, by the host's own card data. The house rules' bans and bracket cap
    /// always hold.
    pub legal_decks_only: bool,
    /// Whether the game starts by itself once every seat is filled and ready.
    pub starts_when_ready: bool,
}

impl Default for PodSettings {
    fn default() -> PodSettings {
        PodSettings {
            name: String::new(),
            seats: 4,
            rules: HouseRules::default(),
            public: false,
            legal_decks_only: true,
            starts_when_ready: false,
        }
    }
}

impl PodSettings {
    /// With a tidy name, or else the limit that they pass.
    pub(crate) fn checked(self) -> Result<PodSettings, String> {
        if !SEATS.contains(&self.seats) {
            return Err(format!("A pod has {} to {} seats.", SEATS.start(), SEATS.end()));
        }
        self.rules.within_limits().map_err(|limit| format!("Those house rules can't be used: {limit}."))?;
        self.rules.variant.obstacle(self.seats).map_or(Ok(()), |obstacle| Err(format!("{obstacle}.")))?;
        Ok(PodSettings { name: text::name(&self.name, "Commander"), ..self })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    #[default]
    Gathering,
    /// For a moment, while the players hand in their shares of the shuffle.
    Shuffling,
    Playing,
    /// The game has ended, and is still on show.
    Over,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Room {
    pub settings: PodSettings,
    pub has_password: bool,
    pub owner: Key,
    /// Else the owner's machine runs it.
    pub run_by_server: bool,
    pub stage: Stage,
    /// Rises when the house rules change and at a rematch. Being ready holds for one set of terms.
    pub terms: u64,
    /// In turn order. Empty seats go when the game starts, and from then on a seat's place is its `PlayerId`.
    pub seats: Vec<Option<Key>>,
    /// Players, bots and spectators, the longest present first.
    pub members: Vec<Member>,
    /// Told to the owner alone.
    pub banned: Vec<(Key, String)>,
    /// When the game began, in milliseconds since 1970. It tells the game from all others.
    pub began: u64,
    /// The most wins first.
    pub standings: Vec<Standing>,
    /// While the pod gathers: the digest of the host's card data.
    pub cards: Option<Digest>,
    /// A sentence for each deck whose cards, as they would be played, differ from someone's card data.
    pub differences: Vec<String>,
    /// While the pod gathers: those cards of each player's deck that this player is shown, as they would be played.
    pub(crate) prints: Vec<(Key, Vec<Print>)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    /// A bot has one too.
    pub key: Key,
    /// No two in a room are the same.
    pub name: String,
    /// It travels apart, once.
    #[serde(skip)]
    pub avatar: Avatar,
    pub bot: Option<Level>,
    pub connected: bool,
    /// They went of their own accord, or were sent away, and only their seat in the game is left.
    pub has_left: bool,
    /// It only holds a seat of a saved game, until someone takes it.
    pub vacant: bool,
    /// A guest's route to the host and its round trip, as they last told them.
    pub link: Option<(Route, Duration)>,
    pub deck: Option<DeckSummary>,
    pub ready: bool,
}

impl Room {
    pub fn member(&self, key: Key) -> Option<&Member> {
        self.members.iter().find(|member| member.key == key)
    }

    pub fn seat_of(&self, key: Key) -> Option<usize> {
        self.seats.iter().position(|seat| *seat == Some(key))
    }

    pub fn seated(&self, seat: usize) -> Option<&Member> {
        self.member((*self.seats.get(seat)?)?)
    }

    pub fn players(&self) -> impl Iterator<Item = &Member> {
        self.seats.iter().filter_map(|seat| self.member((*seat)?))
    }

    pub fn spectators(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| self.seat_of(member.key).is_none())
    }

    /// Why [`Command::Start`] would be refused, if it would.
    pub fn obstacle(&self) -> Option<String> {
        let waiting: Vec<&str> = self.players().filter(|it| !it.ready).map(|it| it.name.as_str()).collect();
        match self.stage {
            Stage::Gathering if self.players().count() < 2 => Some("A game needs two players.".to_owned()),
            Stage::Gathering if let Some(obstacle) = self.settings.rules.variant.obstacle(self.players().count()) => {
                Some(format!("{obstacle}."))
            }
            // Empty seats go when the game starts, which would move players to other teams.
            Stage::Gathering
                if self.settings.rules.variant.sides() != Sides::EachAlone && self.seats.contains(&None) =>
            {
                Some("With teams, every seat must be filled.".to_owned())
            }
            Stage::Gathering => (!waiting.is_empty()).then(|| format!("Waiting for {}.", waiting.join(", "))),
            _ => Some("The game has begun.".to_owned()),
        }
    }

    /// Who could read hidden cards: to be shown in the room.
    pub fn trust(&self) -> String {
        match self.member(self.owner).filter(|_| !self.run_by_server) {
            Some(host) => format!(
                "{} hosts this pod, and could read hidden cards with an altered program. A pod that a server runs avoids this.",
                host.name
            ),
            None => {
                "A server runs this pod, so no player can read hidden cards unless they also run the server.".to_owned()
            }
        }
    }
}

/// What a person can ask for in the room. A refusal comes back as a sentence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// Takes this empty seat. In a game, a spectator takes a vacant seat, or in a private pod a bot's.
    Sit(usize),
    /// Gives up the seat, and watches.
    Stand,
    /// In a game: the owner gives a spectator a bot's seat, or any player asks the table to give one an absent person's.
    Give {
        seat: usize,
        to: Key,
    },
    // The rest are the owner's.
    /// In a game the clocks can change, and no other house rule.
    Settings(PodSettings),
    ShuffleSeats,
    ClearStandings,
    Password(Option<String>),
    /// Puts a bot in an empty seat, or in another bot's.
    Bot {
        seat: usize,
        level: Level,
        deck: DeckChoice,
    },
    /// Of the bot in this seat.
    Level {
        seat: usize,
        level: Level,
    },
    /// Sends a person or a bot away. In a game, a bot holds the person's seat.
    Kick(Key),
    Ban(Key),
    Unban(Key),
    Start,
    /// After a game: back to the room, with the same seats and decks.
    Rematch,
}
