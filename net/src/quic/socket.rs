//! The socket under QUIC, which also carries STUN, punches holes and relays.
//!
//! A relayed packet is a zero byte, a ticket, and a QUIC packet that only its two ends can read. No QUIC packet starts
//! with a zero. To quinn, the far end of a ticket is one more IPv6 address. A punch is a zero byte and its sender's tag.

use std::collections::{HashMap, VecDeque};
use std::io::{self, IoSliceMut};
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use quinn::udp::{RecvMeta, Transmit};
use quinn::{AsyncUdpSocket, UdpPoller};
use tokio::sync::broadcast;

use super::stun;
use crate::client::lock;
use crate::limits::{Meter, RELAY_ROUTES, RELAYED_PACKETS};
use crate::wire::Ticket;
use crate::{Time, Token, now};

const MARK: u8 = 0;
/// RFC 6666: `100::/64` leads nowhere, so no real peer has such an address.
const TICKET_PREFIX: u64 = 0x100 << 48;
/// A ticket lapses when it has not been used for this long.
const IDLE: Duration = Duration::from_secs(30);
/// A connection that is alive sends something more often than this.
const IN_USE: Duration = Duration::from_secs(3);

/// A packet that is not for QUIC.
#[derive(Clone, Debug)]
pub(super) enum Signal {
    Stun(Vec<u8>),
    Punch(Token<8>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Role {
    /// This machine is one end. The relay sees the other at `peer`.
    Through { relay: SocketAddr, peer: IpAddr },
    /// This machine is the relay.
    Between(SocketAddr, SocketAddr),
}

#[derive(Debug)]
struct Tunnel {
    role: Role,
    used_at: Time,
    packets: Meter,
}

#[derive(Debug)]
pub(crate) struct Socket {
    udp: Arc<dyn AsyncUdpSocket>,
    pub address: SocketAddr,
    /// Each with its sender.
    pub(super) signals: broadcast::Sender<(SocketAddr, Signal)>,
    tunnels: Mutex<HashMap<Ticket, Tunnel>>,
    /// The system may hand over several packets at once.
    received: Mutex<VecDeque<(RecvMeta, Vec<u8>)>>,
}

pub(crate) fn canonical(mut address: SocketAddr) -> SocketAddr {
    address.set_ip(address.ip().to_canonical());
    address
}

fn as_ipv6(mut address: SocketAddr) -> SocketAddr {
    if let IpAddr::V4(ip) = address.ip() {
        address.set_ip(ip.to_ipv6_mapped().into());
    }
    address
}

pub(crate) fn address_of(ticket: Ticket) -> SocketAddr {
    (Ipv6Addr::from_bits(u128::from(TICKET_PREFIX) << 64 | u128::from(u64::from_be_bytes(ticket.0))), 1).into()
}

/// What limits and bans by address count: an IPv4 address, or an IPv6 network.
pub(crate) fn origin_of(ip: IpAddr) -> IpAddr {
    match ip.to_canonical() {
        IpAddr::V6(ip) if !ip.is_loopback() => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}

pub(crate) fn is_relayed(address: SocketAddr) -> bool {
    ticket_at(address).is_some()
}

fn ticket_at(address: SocketAddr) -> Option<Ticket> {
    let IpAddr::V6(ip) = address.ip() else { return None };
    ((ip.to_bits() >> 64) as u64 == TICKET_PREFIX).then(|| Token((ip.to_bits() as u64).to_be_bytes()))
}

impl Socket {
    pub fn new(socket: Arc<dyn AsyncUdpSocket>) -> io::Result<Socket> {
        let (address, signals) = (socket.local_addr()?, broadcast::Sender::new(32));
        Ok(Socket { address, udp: socket, signals, tunnels: Mutex::default(), received: Mutex::default() })
    }

    pub fn open_tunnel(&self, ticket: Ticket, role: Role) {
        let (mut tunnels, now) = (lock(&self.tunnels), now());
        tunnels.retain(|_, tunnel| now < tunnel.used_at + IDLE);
        if tunnels.len() < RELAY_ROUTES {
            tunnels.insert(ticket, Tunnel { role, used_at: now, packets: Meter::default() });
        }
    }

    /// Makes the routers on the way out expect an answer from there.
    pub fn punch(&self, peer: SocketAddr, tag: Token<8>) {
        _ = self.send(peer, None, &[&[MARK][..], &tag.0].concat());
    }

    /// How many connections of others go through this machine just now.
    pub fn relayed(&self) -> usize {
        let is_in_use = |tunnel: &&Tunnel| matches!(tunnel.role, Role::Between(..)) && now() < tunnel.used_at + IN_USE;
        lock(&self.tunnels).values().filter(is_in_use).count()
    }

    /// Of the far end, if it is relayed.
    pub fn origin(&self, address: SocketAddr) -> IpAddr {
        let relayed = ticket_at(address).and_then(|ticket| match lock(&self.tunnels).get(&ticket)?.role {
            Role::Through { peer, .. } => Some(peer),
            Role::Between(..) => None,
        });
        origin_of(relayed.unwrap_or(address.ip()))
    }

    pub(super) fn send(&self, to: SocketAddr, src_ip: Option<IpAddr>, contents: &[u8]) -> io::Result<()> {
        let destination = if self.address.is_ipv6() { as_ipv6(to) } else { canonical(to) };
        if destination.is_ipv6() != self.address.is_ipv6() {
            return Ok(());
        }
        self.udp.try_send(&Transmit { destination, ecn: None, contents, segment_size: None, src_ip })
    }

    /// What quinn is to get of a packet, if anything.
    fn sort(&self, meta: &RecvMeta, packet: &[u8]) -> Option<(RecvMeta, Vec<u8>)> {
        let deliver = |addr, dst_ip, packet: &[u8]| {
            Some((RecvMeta { addr, len: packet.len(), stride: packet.len(), ecn: None, dst_ip }, packet.to_vec()))
        };
        let from = canonical(meta.addr);
        if stun::is_response(packet) {
            _ = self.signals.send((from, Signal::Stun(packet.to_vec())));
            return None;
        }
        let Some(rest) = packet.strip_prefix(&[MARK]) else {
            return deliver(as_ipv6(meta.addr), meta.dst_ip, packet).filter(|_| ticket_at(meta.addr).is_none());
        };
        let (ticket, inner) = rest.split_first_chunk()?;
        if inner.is_empty() {
            _ = self.signals.send((from, Signal::Punch(Token(*ticket))));
            return None;
        }
        let (mut tunnels, now) = (lock(&self.tunnels), now());
        let tunnel = tunnels.get_mut(&Token(*ticket))?;
        let onward = match tunnel.role {
            Role::Through { relay, .. } if from == relay => None,
            Role::Between(one, other) | Role::Between(other, one) if from == one => Some(other),
            _ => return None,
        };
        tunnel.used_at = now;
        let Some(onward) = onward else { return deliver(address_of(Token(*ticket)), None, inner) };
        if tunnel.packets.take(RELAYED_PACKETS, 1, now) {
            _ = self.send(onward, None, packet);
        }
        None
    }
}

impl AsyncUdpSocket for Socket {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        self.udp.clone().create_io_poller()
    }

    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        let Some(ticket) = ticket_at(transmit.destination) else {
            return self.send(transmit.destination, transmit.src_ip, transmit.contents);
        };
        let Some(Role::Through { relay, .. }) = lock(&self.tunnels).get(&ticket).map(|it| it.role) else {
            return Ok(());
        };
        self.send(relay, None, &[&[MARK][..], &ticket.0, transmit.contents].concat())
    }

    fn poll_recv(
        &self,
        context: &mut Context,
        buffers: &mut [IoSliceMut],
        metas: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let mut received = lock(&self.received);
        if received.is_empty() {
            let count = ready!(self.udp.poll_recv(context, buffers, metas))?;
            for (meta, buffer) in metas.iter().zip(&*buffers).take(count) {
                received
                    .extend(buffer[..meta.len].chunks(meta.stride.max(1)).filter_map(|packet| self.sort(meta, packet)));
            }
        }
        let count = received.len().min(buffers.len()).min(metas.len());
        for ((meta, packet), (buffer, slot)) in received.drain(..count).zip(buffers.iter_mut().zip(metas)) {
            buffer[..packet.len()].copy_from_slice(&packet);
            *slot = meta;
        }
        Poll::Ready(Ok(count))
    }

    /// Always IPv6, or quinn would not call a ticket's address.
    fn local_addr(&self) -> io::Result<SocketAddr> {
        Ok(as_ipv6(self.address))
    }

    fn max_receive_segments(&self) -> usize {
        self.udp.max_receive_segments()
    }
}
