//! Making a pod reachable, and saying plainly by whom.

mod lan;
mod mapping;
mod registration;

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Mutex;

use serde::{Deserialize, Serialize};
use tokio::sync::watch;

pub use self::lan::Nearby;
use crate::client::lock;
use crate::limits::ADDRESSES;
use crate::quic::Endpoint;
use crate::{Connection, Listing, Player, PodId, SERVER_PORT, ServerAddress};

/// With this variable set, a pod is hosted on loopback alone and the LAN is never searched.
const LOOPBACK_ONLY: &str = "RUMMAGE_LOOPBACK_ONLY";

fn is_confined() -> bool {
    std::env::var_os(LOOPBACK_ONLY).is_some_and(|value| !value.is_empty())
}

/// How far a host opens up. One that listens on loopback maps no port and announces nothing, whatever is asked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exposure {
    /// Port 0 takes any that is free.
    pub listen: SocketAddr,
    /// Whether to ask the router for a port, by PCP, NAT-PMP and UPnP.
    pub map_port: bool,
    /// Whether a public pod is announced on the LAN.
    pub announce: bool,
    /// A server that introduces and relays guests, and lists a public pod.
    pub server: Option<ServerAddress>,
}

impl Exposure {
    /// This machine alone: for tests.
    pub fn loopback() -> Exposure {
        Exposure { listen: (Ipv4Addr::LOCALHOST, 0).into(), map_port: false, announce: false, server: None }
    }

    /// Every address, the router and the LAN.
    pub fn everywhere() -> Exposure {
        Exposure { listen: (Ipv6Addr::UNSPECIFIED, 0).into(), map_port: true, announce: true, server: None }
    }

    pub(crate) fn allowed(mut self) -> Exposure {
        if is_confined() && !self.listen.ip().is_loopback() {
            self.listen.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        if self.listen.ip().to_canonical().is_loopback() {
            (self.map_port, self.announce) = (false, false);
        }
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mapping {
    Off,
    Asking,
    /// By this protocol, and from this outer address.
    Mapped(&'static str, SocketAddr),
    Failed,
}

/// Who can come to a pod. It prints as a few sentences for its host.
#[derive(Clone, Debug, PartialEq)]
pub struct Reach {
    /// This machine's own.
    pub local: Vec<SocketAddr>,
    pub mapping: Mapping,
    /// Whether the LAN is being told of it.
    pub announced: bool,
    pub server: Option<Connection>,
}

fn is_public(ip: IpAddr) -> bool {
    match ip {
        // RFC 6598: 100.64.0.0/10 is behind a provider's own NAT.
        IpAddr::V4(ip) => {
            !(ip.is_private()
                || ip.is_loopback()
                || ip.is_link_local()
                || ip.is_unspecified()
                || ip.to_bits() >> 22 == 0x191)
        }
        IpAddr::V6(ip) => ip.segments()[0] >> 13 == 1,
    }
}

impl Reach {
    /// For the invite, once they are known.
    pub(crate) fn addresses(&self) -> Option<Vec<SocketAddr>> {
        let outer = match self.mapping {
            Mapping::Asking => return None,
            Mapping::Mapped(_, address) => Some(address),
            Mapping::Off | Mapping::Failed => None,
        };
        Some(outer.into_iter().chain(self.local.iter().copied()).take(ADDRESSES).collect())
    }
}

impl fmt::Display for Reach {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let has_public = |v6| self.local.iter().any(|it| it.is_ipv6() == v6 && is_public(it.ip()));
        let port = self.local.first().map_or(SERVER_PORT + 1, SocketAddr::port);
        let near = "Only people on your own network can join";
        match (self.mapping, self.server) {
            (Mapping::Asking, _) => return write!(f, "Asking your router to let players in…"),
            (Mapping::Mapped(protocol, outer), _) if is_public(outer.ip()) => {
                write!(f, "Anyone with the invite can join: your router opened port {} by {protocol}.", outer.port())?;
            }
            (_, Some(Connection::Connected)) => {
                write!(f, "Anyone with the invite can join: the server introduces them, and relays if it must.")?
            }
            _ if self.local.iter().all(|it| it.ip().is_loopback()) => write!(f, "Only this machine can join.")?,
            _ if has_public(false) => {
                write!(f, "Anyone with the invite can join, if your firewall lets UDP port {port} in.")?
            }
            (mapping, _) => {
                match mapping {
                    Mapping::Mapped(..) => {
                        write!(f, "{near}: your router opened a port, but is itself behind another.")?
                    }
                    Mapping::Failed => write!(f, "{near}: your router opened no port by PCP, NAT-PMP or UPnP.")?,
                    Mapping::Off | Mapping::Asking => write!(f, "{near}.")?,
                }
                if has_public(true) {
                    write!(f, " People with IPv6 can too, if your firewall lets UDP port {port} in.")?;
                }
                write!(f, " To let everyone in, host by way of a server.")?;
            }
        }
        match self.server {
            Some(Connection::Connecting) => write!(f, " Calling the server…")?,
            Some(Connection::Reconnecting(why) | Connection::Ended(why)) => {
                write!(f, " The server is no help for now. {why}")?
            }
            Some(Connection::Connected) | None => {}
        }
        if self.announced { write!(f, " The pod is listed on your network.") } else { Ok(()) }
    }
}

/// Those that a socket bound to `listen` has, IPv4 first.
fn local_addresses(listen: SocketAddr) -> Vec<SocketAddr> {
    if !listen.ip().is_unspecified() {
        return vec![listen];
    }
    let mut interfaces = netdev::get_interfaces();
    interfaces.retain(|interface| interface.is_up() && !interface.is_loopback());
    interfaces.sort_by_key(|interface| !interface.default);
    let v4 = interfaces.iter().flat_map(|interface| interface.ipv4_addrs()).map(IpAddr::V4).take(4);
    let v6 = interfaces.iter().filter(|_| listen.is_ipv6()).flat_map(|interface| {
        // A temporary address may not last as long as the pod.
        let lasts = |at: usize| interface.ipv6_addr_flags.get(at).is_none_or(|it| !it.temporary && !it.deprecated);
        interface.ipv6_addrs().into_iter().enumerate().filter(move |(at, ip)| lasts(*at) && !ip.is_unicast_link_local())
    });
    let ips: Vec<IpAddr> = v4.chain(v6.map(|(_, ip)| IpAddr::V6(ip)).take(3)).collect();
    let ips = if ips.is_empty() { vec![Ipv4Addr::LOCALHOST.into()] } else { ips };
    ips.into_iter().map(|ip| SocketAddr::new(ip, listen.port())).collect()
}

/// Keeps the pod reachable until its listing closes, and then tidies up.
pub(crate) async fn publish(
    endpoint: &Endpoint,
    player: &Player,
    pod: PodId,
    exposure: &Exposure,
    listing: watch::Receiver<Option<Listing>>,
    report: impl Fn(Reach) + Sync,
) {
    let local = local_addresses(exposure.listen);
    let mapping = if exposure.map_port { Mapping::Asking } else { Mapping::Off };
    let server = exposure.server.as_ref().map(|_| Connection::Connecting);
    let reach = Mutex::new(Reach { local: local.clone(), mapping, announced: false, server });
    let update = |change: &dyn Fn(&mut Reach)| {
        let mut reach = lock(&reach);
        change(&mut reach);
        report(reach.clone());
    };
    update(&|_| ());
    let closed = || {
        let mut listing = listing.clone();
        async move { while listing.changed().await.is_ok() {} }
    };
    let mapping = async {
        if exposure.map_port {
            mapping::keep(exposure.listen.port(), closed(), |mapping| update(&|reach| reach.mapping = mapping)).await;
        }
    };
    let announcing = async {
        if exposure.announce {
            lan::announce(&local, listing.clone(), |on| update(&|reach| reach.announced = on)).await;
        }
    };
    let registration = async {
        let Some(server) = &exposure.server else { return };
        let report = |connection| update(&|reach| reach.server = Some(connection));
        tokio::select! {
            () = registration::keep(endpoint, player, server, pod, listing.clone(), report) => {}
            () = closed() => {}
        }
    };
    tokio::join!(mapping, announcing, registration, closed());
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(local: &[&str], mapping: Mapping) -> String {
        Reach { local: local.iter().map(|it| it.parse().unwrap()).collect(), mapping, announced: false, server: None }
            .to_string()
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

    #[test]
    fn a_host_on_loopback_maps_no_port_and_announces_nothing() {
        let asked = Exposure { map_port: true, announce: true, ..Exposure::loopback() };
        assert_eq!(asked.allowed(), Exposure::loopback());
    }
}
