//! Learning addresses: this machine's own, and the others'.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use tokio::net::lookup_host;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::Peers;
use super::state::State;
use crate::limits::ADDRESSES;
use crate::quic::{Endpoint, canonical, is_relayed, punch_tag};
use crate::reach::{Stun, local_addresses};
use crate::{Key, PublicAddress, Token, now};

/// Often enough that a router keeps the same outer port.
const REFRESH: Duration = Duration::from_secs(20);
/// For a name and a STUN server to answer.
const ANSWER: Duration = Duration::from_secs(3);
const PEOPLE_FOUND: usize = 64;
/// Punches from one person that come closer than this count as one.
const ONE_PUNCH: Duration = Duration::from_secs(2);

impl Peers {
    /// Keeps this machine's addresses up to date. STUN is asked only by a host, and by a guest who is searching.
    pub(super) async fn keep_addresses(&self) {
        loop {
            let local = local_addresses(self.0.exposure.listen);
            let typed = match &self.0.access.public_address {
                Some(address) => Some(resolve(address).await),
                None => None,
            };
            self.update(|state| (state.reach.local, state.reach.typed) = (local, typed));
            let is_needed = self.read(State::needs_lookup);
            if self.read(|state| state.reach.stun == Stun::Asking || (is_needed && state.reach.stun != Stun::Off)) {
                let stun = ask_stun(&self.0.endpoint, &self.0.access.stun_servers).await;
                self.update(|state| state.reach.stun = stun);
            }
            tokio::select! {
                () = sleep(REFRESH) => {}
                () = self.until(State::needs_lookup), if !is_needed => {}
            }
        }
    }

    /// Those of another's addresses that may be sent to. Nobody else can aim this machine at its own loopback.
    pub(super) fn usable(&self, addresses: &[SocketAddr]) -> Vec<SocketAddr> {
        let is_usable = |address: &SocketAddr| {
            let ip = address.ip();
            let is_special = ip.is_multicast() || ip.is_unspecified() || ip == IpAddr::from([255; 4]);
            !is_special && !is_relayed(*address) && ip.is_loopback() == self.0.exposure.is_loopback()
        };
        addresses.iter().copied().map(canonical).filter(is_usable).take(ADDRESSES).collect()
    }

    pub(super) fn learn(&self, key: Key, addresses: &[SocketAddr]) {
        let new = self.usable(addresses);
        self.update(|state| {
            if state.found.len() >= PEOPLE_FOUND && !state.found.contains_key(&key) {
                state.found.pop_last();
            }
            let known = state.found.entry(key).or_default();
            known.retain(|address| !new.contains(address));
            known.splice(..0, new);
            known.truncate(ADDRESSES);
        });
    }

    /// A punch shows the port that the sender's router has opened towards this machine, which no STUN server sees.
    pub(super) fn hear_punch(&self, from: SocketAddr, tag: Token<8>) {
        let (invite, now) = (&self.0.invite, now());
        let sender = self.read(|state| {
            let mut known = state.contacts.players.keys().chain(state.found.keys()).chain([&invite.host]).copied();
            let sender = known.find(|key| punch_tag(invite.pod, *key) == tag)?;
            state.punches.get(&sender).is_none_or(|(_, before)| *before + ONE_PUNCH <= now).then_some(sender)
        });
        if let Some(sender) = sender {
            self.update(|state| {
                if state.punches.len() >= PEOPLE_FOUND {
                    state.punches.clear();
                }
                state.punches.insert(sender, (from, now));
            });
        }
    }
}

async fn resolve(address: &PublicAddress) -> Result<SocketAddr, String> {
    let found = timeout(ANSWER, lookup_host((address.name.as_str(), address.port))).await.ok().and_then(Result::ok);
    found.and_then(|all| all.min_by_key(SocketAddr::is_ipv6)).ok_or_else(|| address.name.clone())
}

async fn ask_stun(endpoint: &Endpoint, servers: &[String]) -> Stun {
    let ask = |name: &String| {
        let (endpoint, name) = (endpoint.clone(), name.clone());
        timeout(ANSWER, async move {
            let server = lookup_host(name).await.ok()?.find(SocketAddr::is_ipv4)?;
            endpoint.seen_from(server).await
        })
    };
    let answers = servers.iter().map(ask).collect::<JoinSet<_>>().join_all().await;
    let seen: Vec<SocketAddr> = answers.into_iter().flatten().flatten().collect();
    match seen.iter().min() {
        Some(first) if seen.iter().all(|address| address == first) => Stun::Seen(*first),
        Some(first) => Stun::Symmetric(*first),
        None => Stun::Silent,
    }
}
