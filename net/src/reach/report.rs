//! What is known of the ways to and from this machine, and how the player is told.

use std::fmt;
use std::net::SocketAddr;

use super::is_public;
use crate::invite::HOST_PORT;
use crate::limits::ADDRESSES;
use crate::{Connection, Ending, PodState, ServerAddress};

const OPEN_A_PORT: &str = "switch on UPnP in the router, or forward a UDP port and give it as the public address";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mapping {
    #[default]
    Off,
    Asking,
    /// By this protocol, and from this outer address.
    Mapped(&'static str, SocketAddr),
    Failed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stun {
    #[default]
    Off,
    Asking,
    Seen(SocketAddr),
    /// Each server saw another port. This is one of them.
    Symmetric(SocketAddr),
    Silent,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum DhtState {
    #[default]
    Off,
    Asking,
    Answers,
    Silent,
}

/// What stands between a machine and the internet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Nat {
    /// None, or one with an open port.
    Open,
    Ordinary,
    Symmetric,
}

/// It prints as a few sentences: who can come, if this machine hosts, and who has been contacted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reach {
    pub hosting: bool,
    /// This machine's own addresses.
    pub(crate) local: Vec<SocketAddr>,
    /// The typed public address, or its name if that was not found.
    pub(crate) typed: Option<Result<SocketAddr, String>>,
    pub(crate) mapping: Mapping,
    pub(crate) stun: Stun,
    pub(crate) stun_servers: Vec<String>,
    pub(crate) dht: DhtState,
    /// The host's, if the DHT has a fresh record of one.
    pub(crate) host_nat: Option<Nat>,
    /// Whether the LAN is being told of the pod.
    pub(crate) announced: bool,
    pub(crate) server: Option<Connection>,
    /// What the server wants invites to call it.
    pub(crate) server_address: Option<ServerAddress>,
    /// How many connections of others go through this machine.
    pub relaying: usize,
}

/// A list in words, unless it is empty.
pub(super) fn contacts(router: bool, stun_servers: &[String], dht: bool) -> Option<String> {
    let contacts = [
        router.then(|| "your router, for a port".to_owned()),
        (!stun_servers.is_empty()).then(|| format!("{}, for your public address (STUN)", stun_servers.join(" and "))),
        dht.then(|| "the BitTorrent DHT, which sees your address and stores the pod's addresses encrypted".to_owned()),
    ];
    Some(contacts.into_iter().flatten().collect::<Vec<_>>().join("; ")).filter(|list| !list.is_empty())
}

impl Reach {
    /// Whether [`Reach::addresses`] is complete.
    pub(crate) fn is_settled(&self) -> bool {
        !self.local.is_empty() && self.mapping != Mapping::Asking && self.stun != Stun::Asking
    }

    pub(crate) fn nat(&self) -> Nat {
        match (self.mapping, self.stun) {
            (Mapping::Mapped(_, outer), _) if is_public(outer.ip()) => Nat::Open,
            _ if matches!(self.typed, Some(Ok(_))) => Nat::Open,
            (_, Stun::Seen(seen)) if self.local.contains(&seen) => Nat::Open,
            (_, Stun::Symmetric(_)) => Nat::Symmetric,
            _ => Nat::Ordinary,
        }
    }

    /// The most useful first.
    pub(crate) fn addresses(&self) -> Vec<SocketAddr> {
        let mapped = if let Mapping::Mapped(_, address) = self.mapping { Some(address) } else { None };
        let seen = if let Stun::Seen(address) | Stun::Symmetric(address) = self.stun { Some(address) } else { None };
        let mut all = Vec::new();
        for address in self.typed.iter().flatten().chain(&mapped).chain(&seen).chain(&self.local) {
            if !all.contains(address) && all.len() < ADDRESSES {
                all.push(*address);
            }
        }
        all
    }

    /// For a guest whom nobody has answered: why, and what to try.
    fn advice(&self) -> String {
        let open_a_port = format!("Any one player can {OPEN_A_PORT}, and then relays for the rest. Or use a server.");
        match (self.dht, self.host_nat, self.stun) {
            (DhtState::Off, ..) => "The host may be gone, or behind a router that lets nobody in. Nothing was looked \
                                    up, so only known addresses were tried. Ask for a new invite, or switch look-ups on."
                .to_owned(),
            (DhtState::Asking, ..) => "The host is being looked up.".to_owned(),
            (DhtState::Silent, _, Stun::Silent) => "Neither STUN nor the DHT answers: you are offline, or this \
                                                    network blocks UDP. Check your firewall, or try another network."
                .to_owned(),
            (DhtState::Silent, ..) => {
                format!("The DHT does not answer, so this network may block it. The host can {OPEN_A_PORT}.")
            }
            (_, None, _) => {
                "No host has announced this pod lately. Ask them to open it, with look-ups switched on.".to_owned()
            }
            (_, Some(Nat::Open), _) => {
                "The host's port should be open. They may have just gone, or else should check its forwarding and \
                 their firewall."
                    .to_owned()
            }
            (.., Stun::Symmetric(_)) => {
                format!("Your router gives each destination another port (symmetric NAT). {open_a_port}")
            }
            (_, Some(Nat::Symmetric), _) => {
                format!("The host's router gives each destination another port (symmetric NAT). {open_a_port}")
            }
            (.., Stun::Silent) => format!("No STUN server answers, so your address is not known. {open_a_port}"),
            _ => format!("The host has just gone, or a firewall is in the way. {open_a_port}"),
        }
    }

    fn who_can_come(&self) -> String {
        let has_public = |v6| self.local.iter().any(|it| it.is_ipv6() == v6 && is_public(it.ip()));
        let port = self.local.first().map_or(HOST_PORT, SocketAddr::port);
        let anyone = "Anyone with the invite can join";
        let has_dht = matches!(self.dht, DhtState::Asking | DhtState::Answers);
        match (self.mapping, self.stun) {
            (Mapping::Asking, _) => "Asking your router to let players in…".to_owned(),
            (_, Stun::Asking) => "Finding your public address…".to_owned(),
            (Mapping::Mapped(protocol, outer), _) if is_public(outer.ip()) => {
                format!("{anyone}: your router opened port {} by {protocol}.", outer.port())
            }
            _ if let Some(Ok(typed)) = self.typed => {
                format!("{anyone}, if your router forwards UDP {typed} to port {port} of this machine.")
            }
            _ if self.server == Some(Connection::Connected) => {
                format!("{anyone}: the server introduces them, and relays if it must.")
            }
            _ if self.local.iter().all(|it| it.ip().is_loopback()) => "Only this machine can join.".to_owned(),
            _ if has_public(false) => format!("{anyone}, if your firewall lets UDP port {port} in."),
            (_, Stun::Seen(_)) if has_dht => "Friends with the invite can join from most homes. One behind a \
                                              symmetric NAT needs a player with an open port, who then relays."
                .to_owned(),
            (_, Stun::Symmetric(_)) if has_dht => format!(
                "Your router gives each destination another port (symmetric NAT), so a friend with an open port must \
                 join first, and relay. Or else {OPEN_A_PORT}."
            ),
            (mapping, _) => {
                let why = match mapping {
                    Mapping::Mapped(..) => ": your router opened a port, but is itself behind another",
                    Mapping::Failed => ": your router opened no port by PCP, NAT-PMP or UPnP",
                    Mapping::Off | Mapping::Asking => "",
                };
                let by_ipv6 = format!(" People with IPv6 can too, if your firewall lets UDP port {port} in.");
                let by_ipv6 = if has_public(true) { &by_ipv6[..] } else { "" };
                format!(
                    "Only people on your own network can join{why}.{by_ipv6} To let everyone in, {OPEN_A_PORT}, or \
                     host by way of a server."
                )
            }
        }
    }
}

impl PodState {
    /// Why the player is out. If nobody answered, it goes on to the likely cause, and what to try.
    pub fn explain(&self, why: Ending) -> String {
        let is_by_server = self.invite.as_ref().is_some_and(|invite| invite.via.is_some());
        match &self.reach {
            Some(reach) if why == Ending::Unreachable && !is_by_server => {
                format!("Nobody answered. {}", reach.advice())
            }
            _ => why.to_string(),
        }
    }
}

impl fmt::Display for Reach {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let server = match self.server {
            Some(Connection::Connecting) => Some("Calling the server…".to_owned()),
            Some(Connection::Reconnecting(why) | Connection::Ended(why)) => {
                Some(format!("The server is no help for now. {why}"))
            }
            Some(Connection::Connected) | None => None,
        };
        let unknown_name = self.typed.as_ref().and_then(|typed| typed.as_ref().err());
        let contacts = contacts(self.mapping != Mapping::Off, &self.stun_servers, self.dht != DhtState::Off);
        let sentences = [
            self.hosting.then(|| self.who_can_come()),
            unknown_name.map(|name| format!("Your public address, {name}, was not found.")),
            (self.hosting && self.stun == Stun::Silent).then(|| "No STUN server answers.".to_owned()),
            (self.hosting && self.dht == DhtState::Silent).then(|| "The DHT does not answer.".to_owned()),
            server,
            self.announced.then(|| "The pod is listed on your network.".to_owned()),
            (self.relaying > 0).then(|| "You relay for another player, and can't read what passes.".to_owned()),
            contacts.map(|contacts| format!("Contacted: {contacts}.")),
        ];
        f.write_str(&sentences.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(local: &[&str], mapping: Mapping) -> String {
        let local = local.iter().map(|it| it.parse().unwrap()).collect();
        Reach { hosting: true, local, mapping, ..Reach::default() }.to_string()
    }

    #[test]
    fn the_host_is_told_who_can_come() {
        let outer = |address: &str| Mapping::Mapped("PCP", address.parse().unwrap());
        assert_eq!(told(&["127.0.0.1:5"], Mapping::Off), "Only this machine can join.");
        assert!(
            told(&["10.0.0.2:5"], outer("203.0.113.9:7"))
                .starts_with("Anyone with the invite can join: your router opened port 7")
        );
        assert!(told(&["10.0.0.2:5"], outer("100.70.0.1:7")).contains("is itself behind another"));
        assert!(
            told(&["10.0.0.2:5", "[2001:db8::2]:5"], Mapping::Failed).contains("or UPnP. People with IPv6 can too")
        );
        assert!(!told(&["10.0.0.2:5", "[fd00::2]:5"], Mapping::Failed).contains("IPv6"));
    }
}
