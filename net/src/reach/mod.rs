//! Making a machine reachable, and saying plainly by whom.

pub(crate) mod lan;
pub(crate) mod mapping;
pub(crate) mod registration;
mod report;

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use serde::{Deserialize, Serialize};

pub use self::lan::Nearby;
pub use self::report::Reach;
pub(crate) use self::report::{DhtState, Mapping, Nat, Stun};
use crate::{PublicAddress, ServerAddress};

/// With this variable set, a pod is hosted on loopback alone, the LAN is never searched and no public service is used.
const LOOPBACK_ONLY: &str = "RUMMAGE_LOOPBACK_ONLY";
/// Two, since a symmetric NAT shows each another port.
const STUN_SERVERS: [&str; 2] = ["stun.cloudflare.com:3478", "stun.l.google.com:19302"];

pub(crate) fn is_confined() -> bool {
    std::env::var_os(LOOPBACK_ONLY).is_some_and(|value| !value.is_empty())
}

/// What this machine may use in order to meet others across the internet. The default is nothing.
#[derive(Clone, Debug, Default)]
pub struct Access {
    /// Each as `NAME:PORT`.
    pub(crate) stun_servers: Vec<String>,
    pub(crate) dht: Option<crate::peers::DhtNodes>,
    /// Whether a guest asks the router for a port, so as to relay and to take over. A host's [`Exposure`] says its own.
    pub map_port: bool,
    pub public_address: Option<PublicAddress>,
}

impl Access {
    /// The public STUN servers and the mainline DHT, or those that `RUMMAGE_STUN` and `RUMMAGE_DHT` list.
    pub fn from_env() -> Access {
        if is_confined() {
            return Access::default();
        }
        let list = |variable, usual: &[&str]| -> Vec<String> {
            let text = std::env::var(variable).unwrap_or_else(|_| usual.join(","));
            text.split(',').map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect()
        };
        let nodes = Some(list("RUMMAGE_DHT", &mainline::DEFAULT_BOOTSTRAP_NODES)).filter(|nodes| !nodes.is_empty());
        let dht = nodes.map(crate::peers::DhtNodes::Bootstrap);
        Access { stun_servers: list("RUMMAGE_STUN", &STUN_SERVERS), dht, map_port: true, public_address: None }
    }

    /// A sentence on who would be contacted on hosting or joining, if anyone.
    pub fn notice(&self) -> Option<String> {
        let contacts = report::contacts(self.map_port, &self.stun_servers, self.dht.is_some())?;
        Some(format!("Hosting or joining contacts {contacts}."))
    }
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

    pub(crate) fn is_loopback(&self) -> bool {
        self.listen.ip().to_canonical().is_loopback()
    }

    pub(crate) fn allowed(mut self) -> Exposure {
        if is_confined() && !self.is_loopback() {
            self.listen.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        if self.is_loopback() {
            (self.map_port, self.announce) = (false, false);
        }
        self
    }
}

pub(crate) fn is_public(ip: IpAddr) -> bool {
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

/// Those that a socket bound to `listen` has, IPv4 first.
pub(crate) fn local_addresses(listen: SocketAddr) -> Vec<SocketAddr> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_on_loopback_maps_no_port_and_announces_nothing() {
        let asked = Exposure { map_port: true, announce: true, ..Exposure::loopback() };
        assert_eq!(asked.allowed(), Exposure::loopback());
    }
}
