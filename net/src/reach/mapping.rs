//! Asking the router for a port: by PCP, then NAT-PMP, then UPnP.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::NonZero;
use std::time::Duration;

use crab_nat::{GatewayAddress, InternetProtocol, PortMapping, PortMappingOptions, PortMappingType, TimeoutConfig};
use igd_next::{AddPortError, Gateway, PortMappingProtocol, SearchOptions};
use tokio::task::spawn_blocking;
use tokio::time::{sleep, timeout};

use super::Mapping;

/// A port that a crash leaves open closes after this long, if the router allows a lease at all.
const LEASE_SECONDS: u32 = 3600;
const RENEWAL: Duration = Duration::from_secs(600);
const TIMEOUTS: TimeoutConfig =
    TimeoutConfig { initial_timeout: Duration::from_millis(250), max_retries: 1, max_retry_timeout: None };
/// The search allows a router 3 seconds to answer, and its description must be read after that.
const UPNP_SEARCH: Duration = Duration::from_secs(5);
const UPNP_PATIENCE: Duration = Duration::from_secs(12);

enum Lease {
    Pmp(PortMapping, IpAddr),
    Upnp(Box<Gateway>, SocketAddr),
}

/// Holds a port open until `closed`, and then gives it back.
pub(crate) async fn keep(port: u16, closed: impl Future<Output = ()>, report: impl Fn(Mapping)) {
    let mut lease = None;
    let holding = async {
        loop {
            if !renew(&mut lease).await {
                lease = ask(port).await;
            }
            report(lease.as_ref().map_or(Mapping::Failed, Lease::mapping));
            let granted = if let Some(Lease::Pmp(mapping, _)) = &lease { mapping.lifetime() } else { LEASE_SECONDS };
            sleep(RENEWAL.min(Duration::from_secs((granted / 2).max(10).into()))).await;
        }
    };
    tokio::select! { () = holding => {}, () = closed => {} }
    match lease {
        Some(Lease::Pmp(mapping, _)) => _ = mapping.try_drop().await,
        Some(Lease::Upnp(router, outer)) => {
            _ = timeout(
                UPNP_PATIENCE,
                spawn_blocking(move || router.remove_port(PortMappingProtocol::UDP, outer.port())),
            )
            .await;
        }
        None => {}
    }
}

async fn renew(lease: &mut Option<Lease>) -> bool {
    let Some(Lease::Pmp(mapping, _)) = lease else { return false };
    mapping.renew().await.is_ok()
}

impl Lease {
    fn mapping(&self) -> Mapping {
        match self {
            Lease::Pmp(mapping, ip) => {
                let protocol =
                    if matches!(mapping.mapping_type(), PortMappingType::NatPmp) { "NAT-PMP" } else { "PCP" };
                Mapping::Mapped(protocol, SocketAddr::new(ip.to_canonical(), mapping.external_port().get()))
            }
            Lease::Upnp(_, outer) => Mapping::Mapped("UPnP", *outer),
        }
    }
}

async fn ask(port: u16) -> Option<Lease> {
    let interface = netdev::get_default_interface().ok()?;
    let router = *interface.gateway?.ipv4.first()?;
    let own = interface.ipv4.iter().find(|network| network.contains(&router)).or(interface.ipv4.first())?.addr();
    match ask_pmp(router, own, NonZero::new(port)?).await {
        Some(lease) => Some(lease),
        None => {
            timeout(UPNP_PATIENCE, spawn_blocking(move || ask_upnp(router, (own, port).into()))).await.ok()?.ok()?
        }
    }
}

async fn ask_pmp(router: Ipv4Addr, own: Ipv4Addr, port: NonZero<u16>) -> Option<Lease> {
    let (router, udp) = (GatewayAddress::IpV4(router), InternetProtocol::Udp);
    let options = PortMappingOptions {
        external_port: Some(port),
        lifetime_seconds: Some(LEASE_SECONDS),
        timeout_config: Some(TIMEOUTS),
    };
    let mapping = match PortMapping::new(router, own.into(), udp, port, options).await {
        Ok(mapping) => mapping,
        // Some routers that speak only NAT-PMP don't answer PCP at all.
        Err(_) => crab_nat::natpmp::port_mapping(router, udp, port, options).await.ok()?,
    };
    let outer = match mapping.mapping_type() {
        PortMappingType::Pcp { external_ip, .. } => external_ip,
        PortMappingType::NatPmp => crab_nat::natpmp::external_address(router, Some(TIMEOUTS)).await.ok()?.into(),
    };
    Some(Lease::Pmp(mapping, outer))
}

fn ask_upnp(router: Ipv4Addr, own: SocketAddr) -> Option<Lease> {
    let mut options = SearchOptions::default();
    (options.bind_addr, options.allowed_gateway_ips) = (SocketAddr::new(own.ip(), 0), vec![router.into()]);
    (options.timeout, options.single_search_timeout) = (Some(UPNP_SEARCH), Some(UPNP_SEARCH));
    let (router, udp) = (igd_next::search_gateway(options).ok()?, PortMappingProtocol::UDP);
    let ip = router.get_external_ip().ok()?;
    let port = add_upnp_port(own.port(), |port, seconds| router.add_port(udp, port, own, seconds, "Rummage"))?;
    Some(Lease::Upnp(Box::new(router), SocketAddr::new(ip, port)))
}

/// `add` asks for an outer port and a lease. The same port each time keeps the invite good after a restart.
fn add_upnp_port(own: u16, add: impl Fn(u16, u32) -> Result<(), AddPortError>) -> Option<u16> {
    (0..4).filter_map(|step| own.checked_add(step * 100)).find(|port| match add(*port, LEASE_SECONDS) {
        // Error 725: this router takes only a lease of 0, which lasts until the port is given back.
        Err(AddPortError::OnlyPermanentLeasesSupported) => add(*port, 0).is_ok(),
        answer => answer.is_ok(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_router_that_takes_no_lease_is_asked_for_a_permanent_port() {
        let router = |port, seconds| match (port, seconds) {
            (_, 1..) => Err(AddPortError::OnlyPermanentLeasesSupported),
            (5000, 0) => Err(AddPortError::PortInUse),
            _ => Ok(()),
        };
        assert_eq!(add_upnp_port(5000, router), Some(5100));
        assert_eq!(add_upnp_port(5000, |_, _| Err(AddPortError::ActionNotAuthorized)), None);
    }
}
