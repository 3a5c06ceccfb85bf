//! Calling someone by their key, by every way at once: their addresses, a punched hole, the server, another player.

use std::collections::BTreeSet;
use std::net::SocketAddr;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{MissedTickBehavior, interval, sleep};

use super::Peers;
use super::state::State;
use crate::quic::{HEAD_START, Link, by_introduction, by_server, more_telling};
use crate::reach::{DhtState, Nat, is_public};
use crate::wire::{Hello, PeerHello};
use crate::{Ending, Invite, Key, Route, ServerAddress, Time, now};

/// A host that answers this soon is reached with no public service.
const BEFORE_SEARCH: Duration = Duration::from_secs(1);
/// Time for both sides to read and write the DHT a few times. It starts anew when a player joins, who may relay.
const SEARCH: Duration = Duration::from_secs(45);
/// With no DHT to wait for, new ways are taken up only for this long.
const SHORT_SEARCH: Duration = Duration::from_secs(5);
const PUNCH_EVERY: Duration = Duration::from_secs(2);
/// With a reading of the DHT after each, these outlast the time that a host takes to write its record again.
const MOST_REFUSALS: u8 = 8;

type Outcome = Result<(Link, Route), Ending>;

struct Goal {
    key: Key,
    /// Beside those that are known.
    addresses: Vec<SocketAddr>,
    server: Option<ServerAddress>,
    /// Whether a later host that the DHT names will do as well.
    follows: bool,
    /// Whether the DHT and other players may help.
    takes_help: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Attempt {
    Address(Key, SocketAddr),
    /// At once after a punch, since a call that is under way may have backed off.
    Punch(Key, SocketAddr, Time),
    Player {
        relay: Key,
        address: SocketAddr,
        to: Key,
    },
    Server,
}

/// While one lives, the DHT is searched.
struct Search(Peers);

impl Search {
    fn begin(peers: &Peers) -> Search {
        peers.update(|state| {
            state.searches += 1;
            peers.begin_lookup(state);
        });
        Search(peers.clone())
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.0.update(|state| state.searches -= 1);
    }
}

impl Goal {
    fn of(key: Key) -> Goal {
        Goal { key, addresses: Vec::new(), server: None, follows: false, takes_help: true }
    }

    fn attempts(&self, state: &State, me: Key) -> BTreeSet<Attempt> {
        let mut attempts = BTreeSet::new();
        let announced = state.announced_host.filter(|host| self.follows && *host != me);
        for to in announced.into_iter().chain((!self.follows || state.refusals == 0).then_some(self.key)) {
            if to == self.key {
                attempts.extend(self.addresses.iter().map(|address| Attempt::Address(to, *address)));
                attempts.extend(self.server.iter().map(|_| Attempt::Server));
            }
            attempts.extend(state.addresses_of(to).map(|address| Attempt::Address(to, address)));
            attempts.extend(state.punches.get(&to).map(|(address, time)| Attempt::Punch(to, *address, *time)));
            let relays = state.contacts.players.keys().chain(&state.announced_relays);
            for &relay in relays.filter(|relay| self.takes_help && ![me, to].contains(relay)) {
                attempts.extend(state.addresses_of(relay).map(|address| Attempt::Player { relay, address, to }));
            }
        }
        attempts
    }
}

impl Peers {
    /// With `follows`, it may reach a later host, whom the invite's host has endorsed.
    pub async fn call_host(&self, invite: &Invite, follows: bool) -> Outcome {
        let (addresses, server) = (invite.addresses.clone(), invite.via.clone());
        let (link, route) = self.reach(Goal { addresses, server, follows, ..Goal::of(invite.host) }).await?;
        tokio::spawn(self.clone().receive_directory(link.connection.clone()));
        Ok((link, route))
    }

    /// From now on a call that follows goes only where the DHT leads, which is read again, since a host who had not
    /// heard of the next one may have written to it. Tells whether that is worth another try.
    pub fn look_past_host(&self) -> bool {
        let tries_again = self.has_dht() && self.read(|state| state.refusals < MOST_REFUSALS);
        if tries_again {
            self.update(|state| (state.refusals, state.announced_host) = (state.refusals + 1, None));
        }
        tries_again
    }

    /// It fails at once if no address is known and there is no DHT.
    pub async fn call(&self, key: Key) -> Outcome {
        self.reach(Goal::of(key)).await
    }

    pub(super) async fn call_unaided(&self, key: Key) -> Outcome {
        self.reach(Goal { takes_help: false, ..Goal::of(key) }).await
    }

    async fn reach(&self, goal: Goal) -> Outcome {
        let (began, mut changes) = (now(), self.0.state.subscribe());
        let can_search = goal.takes_help && self.has_dht();
        let (mut tries, mut tried, mut failed) = (JoinSet::new(), BTreeSet::new(), Vec::new());
        let (mut search, mut failure, mut ticks) = (None, Ending::Unreachable, interval(PUNCH_EVERY));
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let (mut most_relays, mut deadline) = (0, began + SEARCH);
        loop {
            let (attempts, dht) = self.read(|state| (goal.attempts(state, self.me()), state.reach.dht));
            let relays = self.read(|state| state.announced_relays.len());
            if relays > most_relays {
                (most_relays, deadline) = (relays, now() + SEARCH);
            }
            let is_searching =
                can_search && now() < if dht == DhtState::Silent { began + SHORT_SEARCH } else { deadline };
            if is_searching || now() < began + SHORT_SEARCH {
                for &attempt in attempts.iter().filter(|attempt| tried.insert(**attempt)) {
                    let (peers, key, server) = (self.clone(), goal.key, goal.server.clone());
                    tries.spawn(async move { (attempt, peers.attempt(attempt, key, server).await) });
                }
            }
            if tries.is_empty() && !is_searching {
                return Err(failure);
            }
            tokio::select! {
                Some(Ok((attempt, outcome))) = tries.join_next() => match (outcome, attempt) {
                    (Ok(won), _) => return Ok(won),
                    // On another network, a private address is someone else's.
                    (Err(_), Attempt::Address(_, address)) if can_search && !is_public(address.ip()) => {}
                    (Err(why), _) => {
                        failure = more_telling(failure, why);
                        failed.extend((is_searching && !matches!(attempt, Attempt::Punch(..))).then_some(attempt));
                    }
                },
                () = sleep((began + BEFORE_SEARCH).saturating_sub(now())), if can_search && search.is_none() => {
                    search = Some(Search::begin(self));
                }
                _ = ticks.tick() => {
                    tried.retain(|attempt| !failed.contains(attempt));
                    failed.clear();
                    // Someone who is calling this machine too learns its port from these.
                    let address = |attempt: &Attempt| if let Attempt::Address(_, address) = attempt { Some(*address) } else { None };
                    self.0.endpoint.punch(self.0.invite.pod, attempts.iter().filter_map(address).collect());
                }
                _ = changes.changed() => {}
            }
        }
    }

    async fn attempt(&self, attempt: Attempt, key: Key, server: Option<ServerAddress>) -> Outcome {
        let (endpoint, invite) = (&self.0.endpoint, &self.0.invite);
        let (link, route) = match attempt {
            Attempt::Address(key, address) | Attempt::Punch(key, address, _) => {
                let link = endpoint.call(address, Some(key)).await?;
                let is_punched = self.read(|state| {
                    // A punch that came before this side had opened its own router was never heard.
                    let is_behind_nat = state.announced_host == Some(key) && state.reach.host_nat != Some(Nat::Open);
                    state.punches.get(&key).is_some_and(|(from, _)| *from == address)
                        || (is_behind_nat && address.is_ipv4() && is_public(address.ip()))
                });
                (link, if is_punched { Route::Punched } else { Route::Direct })
            }
            Attempt::Player { relay, address, to } => {
                sleep(HEAD_START).await;
                let link = endpoint.call(address, Some(relay)).await.or(Err(Ending::Unreachable))?;
                let hello = Hello::Peer(invite.pod, PeerHello::Call(to, invite.secret));
                by_introduction(endpoint, link, hello, to).await.or(Err(Ending::Unreachable))?
            }
            Attempt::Server => by_server(endpoint, &server.ok_or(Ending::NoSuchServer)?, key, invite.pod).await?,
        };
        self.learn(link.key, &[link.address()]);
        Ok((link, route))
    }
}
