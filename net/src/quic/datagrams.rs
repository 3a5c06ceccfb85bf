//! A connection's datagrams: they may be lost, and never wait for the stream or hold it up.

use std::time::Duration;

use quinn::Connection;
use rummage_voice::Congestion;
use tokio::sync::mpsc;

use super::window::make_room_for_voice;
use crate::limits::{Meter, Rate, VOICE_BURST, VOICE_IN_FLIGHT};
use crate::{Time, now};

/// What QUIC adds to a datagram.
const OVERHEAD: u32 = 40;
/// A round trip that is this much longer than the shortest has waited in a queue.
const QUEUED: Duration = Duration::from_millis(150);
/// Congestion is measured over at least so long, and so many packets.
const SAMPLE: (Duration, u64) = (Duration::from_millis(900), 20);
/// Datagrams that may wait in memory.
const WAITING: usize = 256;

pub(crate) struct Datagrams {
    pub inbound: Inbound,
    pub outbound: Outbound,
}

pub(crate) enum Inbound {
    Quic(Connection),
    Memory(mpsc::Receiver<Vec<u8>>),
}

pub(crate) enum Outbound {
    Quic(Connection, SendStats),
    Memory(mpsc::Sender<Vec<u8>>),
}

#[derive(Default)]
pub(crate) struct SendStats {
    bytes: Meter,
    /// Whether anything was over the budget since the last reading.
    overflowed: bool,
    congestion: Congestion,
    read_at: Time,
    sent: u64,
    lost: u64,
}

impl Datagrams {
    pub fn of(connection: &Connection) -> Datagrams {
        let outbound = Outbound::Quic(connection.clone(), SendStats::default());
        Datagrams { inbound: Inbound::Quic(connection.clone()), outbound }
    }

    /// Two ends in memory.
    pub fn pair() -> (Datagrams, Datagrams) {
        let ((to_first, first), (to_second, second)) = (mpsc::channel(WAITING), mpsc::channel(WAITING));
        let end =
            |inbound, outbound| Datagrams { inbound: Inbound::Memory(inbound), outbound: Outbound::Memory(outbound) };
        (end(first, to_second), end(second, to_first))
    }
}

impl Inbound {
    /// `None` once the connection has ended.
    pub async fn next(&mut self) -> Option<Vec<u8>> {
        match self {
            Inbound::Quic(connection) => connection.read_datagram().await.ok().map(Vec::from),
            Inbound::Memory(receiver) => receiver.recv().await,
        }
    }
}

impl Outbound {
    /// What would take the game's part of the congestion window is dropped.
    pub fn send(&mut self, bytes: Vec<u8>) {
        match self {
            Outbound::Quic(connection, stats) => {
                let budget = Rate::of(VOICE_IN_FLIGHT, connection.rtt(), VOICE_BURST);
                if stats.bytes.take(budget, bytes.len() as u32 + OVERHEAD, now()) {
                    make_room_for_voice(connection);
                    _ = connection.send_datagram(bytes.into());
                } else {
                    stats.overflowed = true;
                }
            }
            Outbound::Memory(sender) => _ = sender.try_send(bytes),
        }
    }

    pub fn congestion(&mut self) -> Congestion {
        let Outbound::Quic(connection, stats) = self else { return Congestion::default() };
        let (path, now) = (connection.stats().path, now());
        let (sent, lost) = (path.sent_packets.saturating_sub(stats.sent), path.lost_packets.saturating_sub(stats.lost));
        if now >= stats.read_at + SAMPLE.0 && sent >= SAMPLE.1 {
            let queued = std::mem::take(&mut stats.overflowed) || path.rtt > path.min_rtt + QUEUED;
            stats.congestion = Congestion { loss: (100 * lost / sent).min(100) as u8, queued };
            (stats.read_at, stats.sent, stats.lost) = (now, path.sent_packets, path.lost_packets);
        }
        stats.congestion
    }
}
