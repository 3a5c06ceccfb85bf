//! Public pods on the LAN, by multicast DNS.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use mdns_sd::{ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};
use tokio::sync::watch;

use crate::client::lock;
use crate::limits::{ADDRESSES, SERVER_PODS};
use crate::{Client, Invite, Listing};

const SERVICE: &str = "_rummage._udp.local.";

/// A search of the LAN, which goes on until it is dropped.
pub struct Nearby {
    daemon: ServiceDaemon,
    found: Arc<Mutex<BTreeMap<String, (Listing, Invite)>>>,
}

impl Nearby {
    /// The error is a sentence.
    pub fn search(client: &Client) -> Result<Nearby, String> {
        if super::is_confined() {
            return Err(format!("Your network is not searched, because {} is set.", super::LOOPBACK_ONLY));
        }
        let failed = |cause: &dyn std::fmt::Display| format!("Your network can't be searched: {cause}");
        let nearby = Nearby { daemon: ServiceDaemon::new().map_err(|it| failed(&it))?, found: Arc::default() };
        let events = nearby.daemon.browse(SERVICE).map_err(|it| failed(&it))?;
        let (found, wake) = (nearby.found.clone(), client.wake.clone());
        let listen = move || {
            for event in events.iter() {
                match event {
                    ServiceEvent::ServiceResolved(service) if lock(&found).len() < SERVER_PODS => {
                        lock(&found).extend(read(&service).map(|pod| (service.fullname.clone(), pod)));
                    }
                    ServiceEvent::ServiceRemoved(_, name) => _ = lock(&found).remove(&name),
                    _ => continue,
                }
                wake();
            }
        };
        std::thread::Builder::new().name("nearby".to_owned()).spawn(listen).map_err(|it| failed(&it))?;
        Ok(nearby)
    }

    pub fn pods(&self) -> Vec<(Listing, Invite)> {
        lock(&self.found).values().cloned().collect()
    }
}

impl Drop for Nearby {
    fn drop(&mut self) {
        _ = self.daemon.shutdown();
    }
}

fn read(service: &ResolvedService) -> Option<(Listing, Invite)> {
    fn field<T: std::str::FromStr>(service: &ResolvedService, name: &str) -> Option<T> {
        service.get_property_val_str(name)?.parse().ok()
    }
    let listing = Listing {
        host: field(service, "host")?,
        pod: field(service, "pod")?,
        name: field(service, "name")?,
        variant: field(service, "variant").unwrap_or_default(),
        seats: field(service, "seats")?,
        taken: field(service, "taken")?,
        people: Vec::new(),
        has_password: field(service, "password")?,
        run_by_server: false,
        playing: field(service, "playing")?,
        bracket_cap: field(service, "bracket"),
        ping: Duration::ZERO,
    };
    let mut addresses: Vec<SocketAddr> =
        service.addresses.iter().map(|it| (it.to_ip_addr(), service.port).into()).collect();
    addresses.sort();
    addresses.truncate(ADDRESSES);
    let invite = Invite { host: listing.host, pod: listing.pod, secret: None, addresses, via: None };
    Some((listing.tidied(), invite))
}

fn record(pod: &Listing, local: &[SocketAddr]) -> Option<ServiceInfo> {
    let fields = [
        ("host", pod.host.to_string()),
        ("pod", pod.pod.to_string()),
        ("name", pod.name.clone()),
        ("variant", pod.variant.key()),
        ("seats", pod.seats.to_string()),
        ("taken", pod.taken.to_string()),
        ("password", pod.has_password.to_string()),
        ("playing", pod.playing.to_string()),
        ("bracket", pod.bracket_cap.map(|cap| cap.to_string()).unwrap_or_default()),
    ];
    let (name, ips) = (format!("rummage-{}", pod.pod), local.iter().map(SocketAddr::ip).collect::<Vec<IpAddr>>());
    let mut record =
        ServiceInfo::new(SERVICE, &name, &format!("{name}.local."), &ips[..], local.first()?.port(), &fields[..])
            .ok()?;
    // The name is random, so nobody else has it.
    record.set_requires_probe(false);
    Some(record)
}

/// Announces the pod whenever it is public, until its listing closes.
pub(crate) async fn announce(
    local: &[SocketAddr],
    mut listing: watch::Receiver<Option<Listing>>,
    report: impl Fn(bool),
) {
    let mut announced: Option<(ServiceDaemon, String)> = None;
    let mut is_open = true;
    while is_open || announced.is_some() {
        let record = listing.borrow_and_update().as_ref().filter(|_| is_open).and_then(|pod| record(pod, local));
        announced = match (record, announced) {
            (Some(record), old) => {
                old.map(|(daemon, _)| daemon).or_else(|| ServiceDaemon::new().ok()).and_then(|daemon| {
                    let name = record.get_fullname().to_owned();
                    daemon.register(record).ok().map(|()| (daemon, name))
                })
            }
            (None, Some((daemon, name))) => {
                _ = (daemon.unregister(&name), daemon.shutdown());
                // For the goodbye to go out.
                tokio::time::sleep(Duration::from_millis(100)).await;
                None
            }
            (None, None) => None,
        };
        report(announced.is_some());
        is_open = is_open && listing.changed().await.is_ok();
    }
}
