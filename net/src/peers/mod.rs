//! A person's one endpoint in a pod, host or guest, and what it knows of the ways to the others.
//!
//! An address is only ever a hint. Every call is held to the key of whom it is for.

mod addresses;
mod calling;
mod dht;
mod directory;
mod endorsement;
mod lookup;
mod records;
mod relaying;
mod state;

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use tokio::sync::{mpsc, watch};

pub(crate) use self::dht::DhtNodes;
pub(crate) use self::directory::{Contacts, Directory};
pub(crate) use self::records::decode_records;
use self::state::State;
use crate::client::{Shared, lock};
use crate::invite::HOST_PORT;
use crate::limits::{ADDRESS_CONNECTIONS, HOST_CONNECTIONS, Meter};
use crate::quic::{Caller, Endpoint, local_address};
use crate::reach::{DhtState, Mapping, Stun, is_confined, lan, local_addresses, mapping, registration};
use crate::wire::Hello;
use crate::{
    Access, Client, Connection, Ending, Exposure, Invite, Key, Listing, OpenError, Player, PodState, Reach, Remembered,
    Room, Stage,
};

type Listings = watch::Receiver<Option<Listing>>;
type Handler = Arc<dyn Fn(Caller) + Send + Sync>;

/// Clones share the endpoint. It listens until [`Peers::close`].
#[derive(Clone)]
pub(crate) struct Peers(Arc<Inner>);

struct Inner {
    endpoint: Endpoint,
    player: Player,
    /// As it was when the pod was opened. Its host may have changed since.
    invite: Invite,
    exposure: Exposure,
    access: Access,
    state: watch::Sender<State>,
    handler: Mutex<Option<Handler>>,
    to_publish: mpsc::UnboundedSender<Listings>,
    introductions: Mutex<Meter>,
}

impl Peers {
    /// For a host, the port that it got is written to `remembered`.
    pub fn open(
        client: &Client,
        remembered: &mut Remembered,
        shared: &Arc<Shared<PodState>>,
    ) -> Result<Peers, OpenError> {
        let (mut invite, mut access) = (remembered.invite.clone(), client.network.access.clone());
        let mut exposure =
            remembered.exposure.clone().map_or_else(|| guest_exposure(&invite, &access), Exposure::allowed);
        if exposure.is_loopback() || is_confined() {
            (access, exposure.map_port) = (Access::default(), false);
        }
        // A firewall or a router may have been opened for one of these.
        let typed = access.public_address.as_ref().map(|address| address.port);
        let usual = match remembered.exposure {
            Some(_) => (!exposure.is_loopback()).then_some(HOST_PORT),
            None => Some(remembered.contacts.port),
        };
        let endpoint = listen(client, exposure.listen, typed.into_iter().chain(usual))?;
        (exposure.listen, invite.via) = (endpoint.address(), exposure.server.clone());
        remembered.exposure.iter_mut().for_each(|stored| *stored = exposure.clone());

        let contacts = Contacts { port: exposure.listen.port(), ..remembered.contacts.clone() };
        let (state, (to_publish, listings)) =
            (watch::Sender::new(State { contacts, ..State::default() }), mpsc::unbounded_channel());
        let (player, handler, introductions) = (client.player.clone(), Mutex::default(), Mutex::default());
        let inner = Inner { endpoint, player, invite, exposure, access, state, handler, to_publish, introductions };
        let peers = Peers(Arc::new(inner));
        client.network.links().spawn(peers.clone().run(listings, shared.clone()));
        Ok(peers)
    }

    /// Who is given the callers from now on, but for those that only ask for a relay.
    pub fn answer(&self, handler: impl Fn(Caller) + Send + Sync + 'static) {
        *lock(&self.0.handler) = Some(Arc::new(handler));
    }

    /// Makes this machine known as the pod's host, until the listing closes.
    pub fn publish(&self, listing: Listings) {
        self.update(|state| self.begin_hosting(state));
        _ = self.0.to_publish.send(listing);
    }

    pub fn set_room(&self, room: &Room) {
        let people = || room.members.iter().filter(|member| member.bot.is_none() && !member.has_left);
        self.update(|state| {
            state.members = people().map(|member| member.key).collect();
            state.players = people().map(|member| member.key).filter(|key| room.seat_of(*key).is_some()).collect();
            (state.has_begun, state.refusals) = (room.stage != Stage::Gathering, 0);
            if state.reach.hosting {
                state.contacts.players.retain(|key, _| state.players.contains(key));
            }
        });
    }

    pub fn exposure(&self) -> Exposure {
        self.0.exposure.clone()
    }

    /// For an invite to that host. With none known it has this machine's, which tell the kind of network.
    pub fn addresses_of(&self, key: Key) -> Vec<SocketAddr> {
        let mut seen = std::collections::BTreeSet::new();
        let known =
            self.usable(&self.read(|state| Vec::from_iter(state.addresses_of(key).filter(|it| seen.insert(*it)))));
        if known.is_empty() { self.read(|state| state.reach.addresses()) } else { known }
    }

    /// What is needed to find the others after a restart.
    pub fn contacts(&self) -> Contacts {
        self.read(|state| state.contacts.clone())
    }

    /// Returns once the connections have said their last, and the router has its port back.
    pub async fn close(&self) {
        self.update(|state| state.is_closing = true);
        self.0.to_publish.closed().await;
    }

    fn me(&self) -> Key {
        self.0.player.key()
    }

    fn read<T>(&self, look: impl FnOnce(&State) -> T) -> T {
        look(&self.0.state.borrow())
    }

    /// Wakes the tasks that watch the state, if it has changed.
    fn update(&self, change: impl FnOnce(&mut State)) {
        self.0.state.send_if_modified(|state| {
            let before = state.clone();
            change(state);
            *state != before
        });
    }

    async fn until(&self, holds: impl FnMut(&State) -> bool) {
        _ = self.0.state.subscribe().wait_for(holds).await;
    }

    fn begin_hosting(&self, state: &mut State) {
        state.reach.hosting = true;
        state.reach.server = self.0.exposure.server.as_ref().map(|_| Connection::Connecting);
        self.begin_lookup(state);
    }

    /// Lets the tasks that contact the router, STUN and the DHT begin.
    fn begin_lookup(&self, state: &mut State) {
        let (reach, access) = (&mut state.reach, &self.0.access);
        if reach.stun == Stun::Off && !access.stun_servers.is_empty() {
            (reach.stun, reach.stun_servers) = (Stun::Asking, access.stun_servers.clone());
        }
        if reach.dht == DhtState::Off && self.has_dht() {
            reach.dht = DhtState::Asking;
        }
        self.begin_mapping(state);
    }

    fn begin_mapping(&self, state: &mut State) {
        if state.reach.mapping == Mapping::Off && self.0.exposure.map_port {
            state.reach.mapping = Mapping::Asking;
        }
    }

    /// A pod that was found in a list has no secret to file its records under, and a server's needs none.
    fn has_dht(&self) -> bool {
        let Inner { invite, access, .. } = &*self.0;
        let is_a_servers = invite.via.as_ref().is_some_and(|server| server.key == Some(invite.host));
        access.dht.is_some() && invite.secret.is_some() && !is_a_servers
    }

    async fn run(self, mut listings: mpsc::UnboundedReceiver<Listings>, shared: Arc<Shared<PodState>>) {
        let (endpoint, peers) = (&self.0.endpoint, self.clone());
        let closing = || self.until(|state| state.is_closing);
        let working = async {
            let tasks = async {
                tokio::join!(
                    endpoint.answer(|| (HOST_CONNECTIONS, ADDRESS_CONNECTIONS), move |caller| peers.welcome(caller)),
                    endpoint.watch_punches(|from, tag| self.hear_punch(from, tag)),
                    self.keep_addresses(),
                    self.look_up(),
                    self.count_relayed(),
                    self.report(&shared),
                )
            };
            tokio::select! { _ = tasks => {}, () = closing() => {} }
            *lock(&self.0.handler) = None;
            endpoint.drain().await;
        };
        let publishing = async {
            while let Some(listing) = tokio::select! { listing = listings.recv() => listing, () = closing() => None } {
                self.keep_published(listing).await;
            }
        };
        let mapping = async {
            self.until(|state| state.reach.mapping == Mapping::Asking || state.is_closing).await;
            if self.read(|state| !state.is_closing) {
                let report = |mapping| self.update(|state| state.reach.mapping = mapping);
                mapping::keep(endpoint.address().port(), closing(), report).await;
            }
        };
        tokio::join!(working, publishing, mapping);
    }

    fn welcome(&self, caller: Caller) {
        let (key, handler) = (caller.link.key, lock(&self.0.handler).clone());
        if self.read(|state| state.is_member(key)) {
            self.learn(key, &[caller.link.address()]);
        }
        match caller.hello {
            Hello::Peer(pod, hello) if pod == self.0.invite.pod => return self.answer_peer(caller.link, hello),
            Hello::Pod(_) if self.read(|state| state.reach.hosting) => {
                tokio::spawn(self.clone().send_directory(key, caller.link.connection.clone()));
            }
            _ => {}
        }
        match handler {
            Some(handler) => handler(caller),
            None => caller.link.refuse(Ending::Unreachable),
        }
    }

    /// On the LAN and with the server.
    async fn keep_published(&self, listing: Listings) {
        let Inner { endpoint, player, invite, exposure, .. } = &*self.0;
        self.update(|state| self.begin_hosting(state));
        let announcing = async {
            if exposure.announce {
                let local = local_addresses(exposure.listen);
                lan::announce(&local, listing.clone(), |on| self.update(|state| state.reach.announced = on)).await;
            }
        };
        let registered = async {
            let Some(server) = &exposure.server else { return std::future::pending().await };
            let report = |connection, address: Option<_>| {
                self.update(|State { reach, .. }| {
                    (reach.server, reach.server_address) = (Some(connection), address.or(reach.server_address.take()));
                })
            };
            registration::keep(endpoint, player, server, invite.pod, listing.clone(), report).await;
        };
        let mut closing = listing.clone();
        let registering = async {
            tokio::select! {
                () = registered => {}
                () = async { while closing.changed().await.is_ok() {} } => {}
                () = self.until(|state| state.is_closing) => {}
            }
        };
        tokio::join!(announcing, registering);
        self.update(|state| (state.reach.hosting, state.reach.server) = (false, None));
    }

    /// Keeps the window told, and gives a host its invite.
    async fn report(&self, shared: &Shared<PodState>) {
        let (mut changes, mut told) = (self.0.state.subscribe(), Reach::default());
        loop {
            let reach = changes.borrow_and_update().reach.clone();
            if reach != told {
                let via = reach.server_address.clone().or_else(|| self.0.invite.via.clone());
                let invite = Invite { host: self.me(), addresses: reach.addresses(), via, ..self.0.invite.clone() };
                shared.update(|state| {
                    if reach.hosting && reach.is_settled() {
                        state.invite = Some(invite);
                    }
                    state.reach = Some(reach.clone());
                });
                told = reach;
            }
            _ = changes.changed().await;
        }
    }
}

/// The guest of a pod on loopback listens there, and so does when it has taken over and is opened again.
fn guest_exposure(invite: &Invite, access: &Access) -> Exposure {
    let anywhere = || local_address(&invite.addresses, invite.via.as_ref());
    let listen = invite.loopback().map_or_else(anywhere, |ip| SocketAddr::new(ip, 0));
    Exposure { listen, map_port: access.map_port, announce: false, server: invite.via.clone() }
}

/// With no port in the address, it tries the preferred ones first.
fn listen(client: &Client, address: SocketAddr, preferred: impl Iterator<Item = u16>) -> Result<Endpoint, OpenError> {
    let open = |address| Endpoint::open(&client.network, address, client.player.keys(), true);
    preferred
        .filter(|_| address.port() == 0)
        .find_map(|port| open(SocketAddr::new(address.ip(), port)).ok())
        .map_or_else(|| open(address), Ok)
        .map_err(|error| OpenError::Listen(address, error))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Token;

    #[test]
    fn the_guest_of_any_pod_on_loopback_listens_on_loopback() {
        let listens = |address: &str, via: &str| {
            let (addresses, via) = (address.parse().into_iter().collect(), via.parse().ok());
            let invite = Invite { host: Token([1; 32]), pod: Token([2; 8]), secret: None, addresses, via };
            guest_exposure(&invite, &Access::default()).listen.ip().to_string()
        };
        assert_eq!([listens("[::1]:9", ""), listens("", "[::1]:9")], ["::1"; 2]);
        assert_eq!([listens("127.0.0.1:9", "localhost"), listens("[::ffff:127.0.0.1]:9", "")], ["127.0.0.1"; 2]);
        assert_eq!([listens("192.0.2.1:9", "localhost"), listens("127.0.0.1:9", "example.org")], ["::"; 2]);
    }
}
