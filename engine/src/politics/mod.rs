//! Deals, alliances and reputations: the host's state, of which the rules know nothing. See `docs/politics.md`.

mod breach;
mod deal;
mod negotiator;
mod personality;

use std::collections::BTreeMap;

use rummage_bot::Threat;
use rummage_rules::{Item, PlayerId, Seen};
use serde::{Deserialize, Serialize};

pub use self::deal::*;
pub use self::personality::Personality;

/// The most offers that a player makes in a turn, counter-offers included.
pub const OFFERS_PER_TURN: u32 = 8;
/// The most offers and deals that one player has proposed and that are not over.
pub const MAX_LIVE_DEALS: usize = 8;
/// The deals that are over are remembered up to this many for each set of parties.
const PAST_KEPT: usize = 6;
/// A viewer is sent the latest of those that they know.
const PAST_SHOWN: usize = 20;
const TREND_TURNS: usize = 8;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Politics {
    deals: Vec<Deal>,
    /// How many deals each set of parties has had. An undo keeps it, so that a late click finds no other deal.
    pub counts: BTreeMap<u32, u32>,
    players: BTreeMap<PlayerId, PlayerHistory>,
    /// Since the last checkpoint: the votes cast, and the breaches, which a cancel can still take back.
    votes: Vec<(PlayerId, Item)>,
    breaches: Vec<(DealId, PlayerId, String)>,
    #[serde(skip)]
    pub news: Vec<News>,
}

/// What the host keeps on one player.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct PlayerHistory {
    offers_this_turn: u32,
    last_offer: u32,
    trend: Vec<u32>,
    /// From open deals.
    reputation: Reputation,
    /// What they know of others, and of themselves, from secret deals.
    secrets: BTreeMap<PlayerId, Reputation>,
    /// What a bot holds against each player.
    grudges: BTreeMap<PlayerId, u32>,
}

/// A sentence about a deal, which begins with a player's name.
#[derive(Clone)]
pub(crate) struct News {
    pub about: PlayerId,
    pub words: String,
    pub parties: Vec<PlayerId>,
    pub secret: bool,
}

impl Politics {
    /// Drops what a damaged save says of seats that the table lacks.
    pub fn mend(&mut self, seats: usize) {
        let is_seat = |seat: PlayerId| seat.index() < seats;
        self.deals.retain(|deal| deal.terms.check(is_seat).is_ok() && is_seat(deal.proposer));
        self.breaches.retain(|(_, by, _)| is_seat(*by));
    }

    /// `seen` is a spectator's sight.
    pub fn politics_view(
        &self,
        seen: Seen,
        seat: Option<PlayerId>,
        rule: DealRule,
        is_bot: impl Fn(PlayerId) -> bool,
    ) -> PoliticsView {
        let mut deals: Vec<Deal> = self.deals.iter().filter(|deal| deal.is_known_to(seat)).cloned().collect();
        keep_latest(&mut deals, PAST_SHOWN, |_| true);
        let standing = |threat: Threat| Standing {
            trend: self.players.get(&threat.player).map(|it| it.trend.clone()).unwrap_or_default(),
            reputation: self.reputation(threat.player, seat),
            personality: is_bot(threat.player).then(|| Personality::of(seen, threat.player)),
            threat,
        };
        PoliticsView { rule, deals, standings: Threat::of_all(seen).into_iter().map(standing).collect() }
    }

    fn reputation(&self, player: PlayerId, eyes: Option<PlayerId>) -> Reputation {
        let open = self.players.get(&player).map(|it| it.reputation).unwrap_or_default();
        let secret = eyes.and_then(|eyes| self.players.get(&eyes)?.secrets.get(&player).copied()).unwrap_or_default();
        Reputation { kept: open.kept.saturating_add(secret.kept), broken: open.broken.saturating_add(secret.broken) }
    }

    fn player_history(&mut self, player: PlayerId) -> &mut PlayerHistory {
        self.players.entry(player).or_default()
    }

    /// A dealing that is refused changes nothing.
    pub fn deal(&mut self, seen: Seen, rule: DealRule, by: PlayerId, dealing: Dealing) -> Result<(), &'static str> {
        require(rule != DealRule::Off, "Deals are off at this table.")?;
        require(seen.players().any(|player| player == by), "Only those still in the game can deal.")?;
        let find = |id: DealId| {
            let is_it = |deal: &Deal| deal.id == id && deal.is_live() && deal.terms.parties.contains(&by);
            self.deals.iter().position(is_it).ok_or("That deal is no longer open.")
        };
        let offer =
            |id| find(id).and_then(|at| require(self.deals[at].awaits(by), "You have no answer to give.").map(|()| at));
        match dealing {
            Dealing::Propose(terms) => {
                self.check_offer(seen, by, &terms)?;
                self.offer(seen, by, terms);
            }
            Dealing::Counter(id, terms) => {
                let at = offer(id)?;
                self.check_offer(seen, by, &terms)?;
                self.end(seen, at, DealState::Countered(by), by, " wants other terms than those offered by");
                self.offer(seen, by, terms);
            }
            Dealing::Accept(id) => self.accept(seen, offer(id)?, by),
            Dealing::Reject(id) => self.end(seen, offer(id)?, DealState::Rejected(by), by, " turns down a deal with"),
            Dealing::Withdraw(id) => match find(id)? {
                at if self.deals[at].state == DealState::InForce => {
                    require(rule != DealRule::Binding, "Deals are binding at this table.")?;
                    self.end(seen, at, DealState::Broken(by), by, " walks out of a deal with");
                }
                at => self.end(seen, at, DealState::Withdrawn, by, " withdraws from an offer to"),
            },
            Dealing::Complain(id, of) => {
                let at = find(id)?;
                let deal = &self.deals[at];
                require(deal.binds(by) && deal.terms.can_complain(by, of), "They have promised you nothing in words.")?;
                let words = format!(", says {}, has broken a promise to", seen.name(by));
                self.end(seen, at, DealState::Broken(of), of, &words);
            }
        }
        Ok(())
    }

    fn check_offer(&self, seen: Seen, by: PlayerId, terms: &Terms) -> Result<(), &'static str> {
        terms.check(|player| seen.players().any(|other| other == player))?;
        require(terms.parties.contains(&by), "You must be a party to your own deal.")?;
        let offers = self.players.get(&by).map_or(0, |it| it.offers_this_turn);
        require(offers < OFFERS_PER_TURN, "You can make at most 8 offers in a turn.")?;
        let live = self.deals.iter().filter(|deal| deal.proposer == by && deal.is_live()).count();
        require(live < MAX_LIVE_DEALS, "At most 8 of your offers and deals can stand at once.")
    }

    fn offer(&mut self, seen: Seen, proposer: PlayerId, terms: Terms) {
        let circle = terms.parties.iter().fold(u32::from(terms.secret), |bits, party| bits | 2 << party.0);
        let count = self.counts.entry(circle).or_default();
        *count = count.wrapping_add(1);
        let id = u64::from(circle) << 32 | u64::from(*count);
        keep_latest(&mut self.deals, PAST_KEPT, |deal| deal.id >> 32 == id >> 32);
        let player_history = self.player_history(proposer);
        (player_history.offers_this_turn, player_history.last_offer) =
            (player_history.offers_this_turn + 1, seen.turn());
        let state = DealState::Offered(terms.others(proposer).collect());
        let words = format!(" offers {} to", noun(&terms));
        let until = seen.turn().saturating_add(seen.players().count() as u32);
        self.deals.push(Deal { id, proposer, terms, state, until });
        self.tell(seen, self.deals.len() - 1, proposer, &words);
    }

    fn accept(&mut self, seen: Seen, at: usize, by: PlayerId) {
        let deal = &mut self.deals[at];
        let DealState::Offered(undecided) = &mut deal.state else { return };
        undecided.retain(|other| *other != by);
        let mut words = " is willing to deal with".to_owned();
        if undecided.is_empty() {
            (deal.state, deal.until) = (DealState::InForce, seen.turn().saturating_add(deal.terms.turns));
            words = format!(" makes {}, to the end of turn {}, with", noun(&deal.terms), deal.until);
        }
        self.tell(seen, at, by, &words);
    }

    /// The sentence ends with the names of the other parties.
    fn tell(&mut self, seen: Seen, at: usize, about: PlayerId, words: &str) {
        let terms = &self.deals[at].terms;
        let words = format!("{words} {}.", names(seen, terms.others(about)));
        self.news.push(News { about, words, parties: terms.parties.clone(), secret: terms.secret });
    }

    fn end(&mut self, seen: Seen, at: usize, state: DealState, about: PlayerId, words: &str) {
        self.tell(seen, at, about, words);
        let Terms { parties, secret, .. } = self.deals[at].terms.clone();
        for party in parties.iter().copied() {
            let (kept, broken) = (state == DealState::Kept, state == DealState::Broken(party));
            let add = |it: &mut Reputation| {
                (it.kept, it.broken) = (it.kept.saturating_add(kept.into()), it.broken.saturating_add(broken.into()))
            };
            if !secret {
                add(&mut self.player_history(party).reputation);
            }
            for witness in parties.iter().copied() {
                if secret {
                    add(self.player_history(witness).secrets.entry(party).or_default());
                }
                if broken {
                    self.resent(witness, party, negotiator::BETRAYAL);
                }
            }
        }
        self.deals[at].state = state;
    }

    /// At each checkpoint: tells the breaches, and ends what has run out or lost a party.
    pub fn settle(&mut self, seen: Seen) {
        self.votes.clear();
        for (id, by, deed) in std::mem::take(&mut self.breaches) {
            if let Some(at) = self.deals.iter().position(|deal| deal.id == id && deal.binds(by)) {
                let words = format!(" {deed}, which breaks {} with", noun(&self.deals[at].terms));
                self.end(seen, at, DealState::Broken(by), by, &words);
            }
        }
        for at in 0..self.deals.len() {
            let Some(deal) = self.deals.get(at).filter(|deal| deal.is_live()) else { continue };
            let gone = deal.terms.parties.iter().copied().find(|party| seen.players().all(|other| other != *party));
            match (gone, &deal.state, deal.proposer) {
                (Some(gone), ..) => self.end(seen, at, DealState::Void(gone), gone, " is out, which ends a deal with"),
                _ if seen.turn() <= deal.until => {}
                (_, DealState::InForce, by) => {
                    self.end(seen, at, DealState::Kept, by, " has kept a deal to its end with")
                }
                (.., by) => self.end(seen, at, DealState::Lapsed, by, " has had no answer from"),
            }
        }
    }

    pub fn begin_turn(&mut self, seen: Seen) {
        self.players.values_mut().for_each(|player_history| player_history.offers_this_turn = 0);
        for threat in Threat::of_all(seen).iter().filter(|it| seen.is_active(it.player)) {
            let PlayerHistory { trend, grudges, .. } = self.player_history(threat.player);
            trend.push(threat.score());
            trend.drain(..trend.len().saturating_sub(TREND_TURNS));
            grudges.values_mut().for_each(|grudge| *grudge = grudge.saturating_sub(1));
        }
    }
}

/// Of the deals of some kind that are over, drops all but the latest.
fn keep_latest(deals: &mut Vec<Deal>, most: usize, is_of_kind: impl Fn(&Deal) -> bool) {
    let is_past = |deal: &Deal| !deal.is_live() && is_of_kind(deal);
    let mut left = deals.iter().filter(|deal| is_past(deal)).count();
    deals.retain(|deal| {
        left -= usize::from(is_past(deal));
        !is_past(deal) || left < most
    });
}

fn require(holds: bool, refusal: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(refusal) }
}

fn noun(terms: &Terms) -> &'static str {
    match (terms.secret, terms.alliance) {
        (false, false) => "a deal",
        (false, true) => "an alliance",
        (true, false) => "a secret deal",
        (true, true) => "a secret alliance",
    }
}

fn names(seen: Seen, players: impl Iterator<Item = PlayerId>) -> String {
    players.map(|player| seen.name(player)).collect::<Vec<_>>().join(" and ")
}
