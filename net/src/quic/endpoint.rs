//! One UDP port, for calling and being called.

use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use quinn::{ClientConfig, EndpointConfig, Incoming, ServerConfig, TransportConfig, VarInt};
use tokio::time::{sleep, timeout};

use super::link::{self, Link};
use super::socket::{Role, Signal, Socket, address_of, canonical};
use super::window::Windows;
use super::{Network, stun, tls};
use crate::limits::PATIENCE;
use crate::wire::{Hello, Ticket};
use crate::{Ending, Key, Keys, PodId, Token};

/// A connection that has been silent for this long is lost.
const IDLE_MILLIS: u32 = 10_000;
const KEEP_ALIVE: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub(crate) struct Endpoint {
    quic: quinn::Endpoint,
    socket: Arc<Socket>,
    keys: Keys,
}

/// Someone who has proven their key and said what they want.
pub(crate) struct Caller {
    pub link: Link,
    pub origin: IpAddr,
    pub hello: Hello,
}

/// Says who sent a punch, to those who know the pod. It proves nothing: the call that follows does.
pub(crate) fn punch_tag(pod: PodId, sender: Key) -> Token<8> {
    Token::hash("punch", &[&pod.0, &sender.0])
}

fn transport() -> Arc<TransportConfig> {
    let mut config = TransportConfig::default();
    config.max_idle_timeout(Some(VarInt::from_u32(IDLE_MILLIS).into())).keep_alive_interval(Some(KEEP_ALIVE));
    config.max_concurrent_bidi_streams(1u8.into()).max_concurrent_uni_streams(0u8.into());
    config.stream_receive_window((256u32 << 10).into()).send_window(1 << 20);
    config.datagram_receive_buffer_size(Some(32 << 10)).datagram_send_buffer_size(16 << 10);
    config.congestion_controller_factory(Arc::new(Windows));
    // A first packet that a router's hole was not ready for is soon sent again.
    config.initial_rtt(Duration::from_millis(100));
    Arc::new(config)
}

impl Endpoint {
    pub fn open(network: &Network, address: SocketAddr, keys: &Keys, listens: bool) -> io::Result<Endpoint> {
        let _context = network.links().enter();
        let socket = Arc::new(Socket::new(network.bind(address)?)?);
        // The same after a restart, so that quinn can tell the old connections at once that they are gone.
        let reset_key = ring::hmac::Key::new(ring::hmac::HMAC_SHA256, &keys.derive("reset").0);
        let id_key = u64::from_le_bytes(std::array::from_fn(|at| keys.derive("connection ids").0[at]));
        let mut config = EndpointConfig::new(Arc::new(reset_key));
        config
            .grease_quic_bit(false)
            .cid_generator(move || Box::new(quinn_proto::HashedConnectionIdGenerator::from_key(id_key)));
        let mut server =
            listens.then(|| tls::server(keys)).transpose()?.map(|tls| ServerConfig::with_crypto(Arc::new(tls)));
        server.iter_mut().for_each(|server| _ = server.transport_config(transport()).max_incoming(1024));
        let quic =
            quinn::Endpoint::new_with_abstract_socket(config, server, socket.clone(), Arc::new(quinn::TokioRuntime))?;
        Ok(Endpoint { quic, socket, keys: keys.clone() })
    }

    pub fn address(&self) -> SocketAddr {
        self.socket.address
    }

    pub async fn call(&self, address: SocketAddr, pinned: Option<Key>) -> Result<Link, Ending> {
        let verifier = tls::Verifier::new(pinned);
        let mut config =
            ClientConfig::new(Arc::new(tls::client(&self.keys, verifier.clone()).or(Err(Ending::Unreachable))?));
        config.transport_config(transport());
        let connecting = self.quic.connect_with(config, address, "rummage").or(Err(Ending::Unreachable))?;
        match connecting.await {
            Ok(connection) => Link::open(connection).await,
            Err(_) if verifier.saw_another_key.load(Ordering::Relaxed) => Err(Ending::WrongFingerprint),
            Err(error) => Err(link::ending(&error)),
        }
    }

    /// Answers calls until it is dropped. `limits` gives the most connections at once: in all, and from one address.
    pub async fn answer(&self, limits: impl Fn() -> (usize, usize), welcome: impl Fn(Caller) + Send + Sync + 'static) {
        let welcome = Arc::new(welcome);
        // Each connection holds a clone of its origin's counter.
        let mut origins: HashMap<IpAddr, Arc<()>> = HashMap::new();
        while let Some(incoming) = self.quic.accept().await {
            if !incoming.remote_address_validated() {
                _ = incoming.retry();
                continue;
            }
            origins.retain(|_, counter| Arc::strong_count(counter) > 1);
            let open: usize = origins.values().map(|counter| Arc::strong_count(counter) - 1).sum();
            let origin = self.socket.origin(incoming.remote_address());
            let (counter, (most, most_each)) = (origins.entry(origin).or_default(), limits());
            if open >= most || (Arc::strong_count(counter) > most_each && !origin.is_loopback()) {
                incoming.refuse();
                continue;
            }
            let (counter, welcome) = (counter.clone(), welcome.clone());
            tokio::spawn(async move {
                if let Ok(Ok((link, hello))) = timeout(PATIENCE, greet(incoming, counter)).await {
                    welcome(Caller { link, origin, hello });
                }
            });
        }
    }

    /// Passes packets between these two.
    pub fn relay(&self, ticket: Ticket, one: SocketAddr, other: SocketAddr) {
        self.socket.open_tunnel(ticket, Role::Between(canonical(one), canonical(other)));
    }

    /// As one of the two: the address at which the relay leads to the other.
    pub fn tunnel(&self, ticket: Ticket, relay: SocketAddr, peer: SocketAddr) -> SocketAddr {
        self.socket.open_tunnel(ticket, Role::Through { relay: canonical(relay), peer: peer.ip() });
        address_of(ticket)
    }

    pub fn relayed(&self) -> usize {
        self.socket.relayed()
    }

    /// Twice, since one may be lost.
    pub fn punch(&self, pod: PodId, addresses: Vec<SocketAddr>) {
        let (socket, tag) = (self.socket.clone(), punch_tag(pod, self.keys.key()));
        tokio::spawn(async move {
            addresses.iter().for_each(|address| socket.punch(*address, tag));
            sleep(Duration::from_millis(400)).await;
            addresses.iter().for_each(|address| socket.punch(*address, tag));
        });
    }

    /// Tells of each punch that arrives, by its source and tag, until it is dropped.
    pub async fn watch_punches(&self, heard: impl Fn(SocketAddr, Token<8>)) {
        let mut signals = self.socket.signals.subscribe();
        loop {
            if let Ok((from, Signal::Punch(tag))) = signals.recv().await {
                heard(from, tag);
            }
        }
    }

    /// Where this STUN server sees the endpoint. It goes on asking until it is dropped.
    pub async fn seen_from(&self, server: SocketAddr) -> Option<SocketAddr> {
        stun::ask(&self.socket, canonical(server)).await
    }

    /// Gives the connections a moment to say their last.
    pub async fn drain(&self) {
        _ = timeout(Duration::from_secs(4), self.quic.wait_idle()).await;
    }
}

async fn greet(incoming: Incoming, counter: Arc<()>) -> Result<(Link, Hello), Ending> {
    Link::accept(incoming.await.map_err(|error| link::ending(&error))?, counter).await
}
