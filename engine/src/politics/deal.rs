//! Deals as players make them and are told of them.

use std::ops::RangeInclusive;

use rummage_bot::Threat;
use rummage_rules::PlayerId;
use serde::{Deserialize, Serialize};

use super::Personality;

/// What a deal means at this table. None of these changes the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum DealRule {
    Off,
    /// A breach is noticed and told.
    #[default]
    OnTrust,
    /// An answer that would be a breach must be given twice.
    Warned,
    /// Such an answer is refused, if the rules allow one that is not.
    Binding,
}

/// Made to the deal's other parties.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Promise {
    NoAttack,
    /// In each of the promiser's combats in which that is possible and free.
    Attack(PlayerId),
    /// Neither them, nor their permanents, spells or abilities.
    NoTarget,
    /// As the first of the parties to vote does.
    VoteTogether,
    Favour(String),
    Words(String),
}

impl Promise {
    /// Only those to whom it was made can tell whether it was kept.
    pub fn text(&self) -> Option<&str> {
        if let Promise::Favour(text) | Promise::Words(text) = self { Some(text) } else { None }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    pub parties: Vec<PlayerId>,
    /// Each with the party who makes it.
    pub promises: Vec<(PlayerId, Promise)>,
    /// The player turns that it lasts after the one in which it is made.
    pub turns: u32,
    pub secret: bool,
    /// The parties are shown as allies, and neither attack nor target one another.
    pub alliance: bool,
}

impl Terms {
    pub const TURNS: RangeInclusive<u32> = 0..=60;
    pub const MAX_PROMISES: usize = 48;
    pub const MAX_TEXT: usize = 200;

    /// Those of an alliance too.
    pub(crate) fn promises_of(&self, party: PlayerId) -> impl Iterator<Item = &Promise> {
        let implied: &[Promise] =
            if self.alliance && self.parties.contains(&party) { &[Promise::NoAttack, Promise::NoTarget] } else { &[] };
        self.promises.iter().filter(move |(by, _)| *by == party).map(|(_, promise)| promise).chain(implied)
    }

    pub fn others(&self, party: PlayerId) -> impl Iterator<Item = PlayerId> {
        self.parties.iter().copied().filter(move |other| *other != party)
    }

    /// Whether this party has been promised something that the table can't watch.
    pub fn can_complain(&self, party: PlayerId, of: PlayerId) -> bool {
        party != of && self.parties.contains(&party) && self.promises_of(of).any(|promise| promise.text().is_some())
    }

    /// Says what is wrong with them, if anything is.
    pub fn check(&self, is_playing: impl Fn(PlayerId) -> bool) -> Result<(), &'static str> {
        let parties = &self.parties;
        let is_new = |(place, party): (usize, &PlayerId)| is_playing(*party) && !parties[..place].contains(party);
        let promises = || self.promises.iter().map(|(_, promise)| promise);
        let is_outsider =
            |it: &Promise| !matches!(it, Promise::Attack(whom) if parties.contains(whom) || !is_playing(*whom));
        let is_line = |text: &str| {
            !text.trim().is_empty() && text.chars().count() <= Self::MAX_TEXT && !text.contains(char::is_control)
        };
        let require = |holds: bool, flaw| if holds { Ok(()) } else { Err(flaw) };
        require(
            parties.len() >= 2 && parties.iter().enumerate().all(is_new),
            "A deal needs two or more players who are in the game.",
        )?;
        require(self.alliance || !self.promises.is_empty(), "A deal needs a promise.")?;
        require(self.promises.len() <= Self::MAX_PROMISES, "A deal has at most 48 promises.")?;
        require(self.promises.iter().all(|(by, _)| parties.contains(by)), "Only a party can promise something.")?;
        require(promises().all(is_outsider), "The player to attack must be in the game, and not a party.")?;
        require(
            promises().filter_map(Promise::text).all(is_line),
            "A promise in words has 1 to 200 letters, on one line.",
        )?;
        require(Self::TURNS.contains(&self.turns), "A deal lasts at most 60 turns.")
    }
}

/// Counted apart for each set of parties, open or secret, so that it tells nothing of anyone's secret deals.
pub type DealId = u64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deal {
    pub id: DealId,
    pub proposer: PlayerId,
    pub terms: Terms,
    pub state: DealState,
    /// The last turn of the offer, and then of the deal.
    pub until: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DealState {
    /// With those who have yet to accept.
    Offered(Vec<PlayerId>),
    InForce,
    Kept,
    Broken(PlayerId),
    /// This party left the game.
    Void(PlayerId),
    Rejected(PlayerId),
    Countered(PlayerId),
    Withdrawn,
    /// It was not accepted in time.
    Lapsed,
}

impl Deal {
    pub fn is_live(&self) -> bool {
        matches!(self.state, DealState::Offered(_) | DealState::InForce)
    }

    pub fn awaits(&self, party: PlayerId) -> bool {
        matches!(&self.state, DealState::Offered(undecided) if undecided.contains(&party))
    }

    pub fn binds(&self, party: PlayerId) -> bool {
        self.state == DealState::InForce && self.terms.parties.contains(&party)
    }

    pub(crate) fn is_known_to(&self, seat: Option<PlayerId>) -> bool {
        !self.terms.secret || seat.is_some_and(|seat| self.terms.parties.contains(&seat))
    }
}

/// What a player does about a deal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Dealing {
    Propose(Terms),
    Counter(DealId, Terms),
    Accept(DealId),
    Reject(DealId),
    /// From an offer. From a deal in force, it is a breach.
    Withdraw(DealId),
    /// This party did not keep a favour or a promise in words.
    Complain(DealId, PlayerId),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reputation {
    pub kept: u32,
    pub broken: u32,
}

/// The politics of a table, as far as one viewer knows them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PoliticsView {
    pub rule: DealRule,
    /// Oldest first.
    pub deals: Vec<Deal>,
    /// For each player still in the game.
    pub standings: Vec<Standing>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Standing {
    pub threat: Threat,
    /// The score as each of their last turns began, oldest first.
    pub trend: Vec<u32>,
    pub reputation: Reputation,
    /// Of a bot.
    pub personality: Option<Personality>,
}
