//! The limits of size and rate on what peers send. `docs/pods.md` lists them for players.

use std::time::Duration;

use crate::Time;

/// Characters in the name of a player, a pod or a deck.
pub const NAME_CHARS: usize = 40;
/// Bytes in a password.
pub const PASSWORD_BYTES: usize = 200;
/// Bytes in a line of chat.
pub const CHAT_BYTES: usize = 2048;
/// Bytes in an avatar's PNG file.
pub const AVATAR_BYTES: usize = 32 << 10;
/// Pixels on a side of an avatar.
pub const AVATAR_PIXELS: u32 = 128;
/// Spectators in a pod.
pub const SPECTATORS: usize = 10;

pub(crate) const DECK_CARDS: u32 = 500;
pub(crate) const CARD_NAME_BYTES: usize = 200;
pub(crate) const CARD_TEXT_BYTES: usize = 4000;
pub(crate) const BANS: usize = 200;
/// People in a room's standings.
pub(crate) const STANDINGS: usize = 100;
/// Cards in the index of a player's card data, and in one message of it.
pub(crate) const INDEX_CARDS: usize = 100_000;
pub(crate) const INDEX_PART: usize = 20_000;
pub(crate) const ADDRESSES: usize = 8;
/// Lines of chat that a pod or a lobby keeps for those who come later.
pub(crate) const CHAT_HISTORY: usize = 200;

/// Bytes in a message to a host or a server, once unpacked.
pub(crate) const SMALL_MESSAGE: usize = 512 << 10;
/// Bytes in a message from one, which may hold a whole board.
pub(crate) const LARGE_MESSAGE: usize = 64 << 20;
/// Messages that may wait to be sent to one peer.
pub(crate) const BACKLOG: usize = 4096;

pub(crate) const HOST_CONNECTIONS: usize = 64;
pub(crate) const SERVER_CONNECTIONS: usize = 4000;
/// A whole pod with its spectators may share one address.
pub(crate) const ADDRESS_CONNECTIONS: usize = 32;
pub(crate) const SERVER_PODS: usize = 500;
pub(crate) const RELAY_ROUTES: usize = 8000;
pub(crate) const ADDRESS_PODS: usize = 8;

/// How long a peer may take to say who it is, or to answer a ping.
pub(crate) const PATIENCE: Duration = Duration::from_secs(20);

/// How long a player must have been gone before their seat in a game can be given away.
pub(crate) const SEAT_KEPT: Duration = Duration::from_secs(180);
/// How long a server keeps a game that nobody is connected to.
pub(crate) const ABANDONED: Duration = Duration::from_secs(90 * 24 * 3600);
/// How long it keeps the empty room of a group that has standings.
pub(crate) const GROUP_KEPT: Duration = Duration::from_secs(35 * 24 * 3600);
/// The least time between a guest's reports of its route and round trip.
pub(crate) const LINK_REPORTS: Duration = Duration::from_secs(30);

pub(crate) const CHAT: Rate = Rate::per_second(5, 5);
/// A first answer to an open question is not counted.
pub(crate) const MESSAGES: Rate = Rate::per_second(30, 150);
/// What a guest's own program keeps to.
pub(crate) const POLITE: Rate = Rate::per_second(15, 90);
/// In messages.
pub(crate) const RESEND_COST: u32 = 30;
/// Of messages to a host or a server, once unpacked.
pub(crate) const BYTES: Rate = Rate::per_second(200_000, 4_000_000);
/// Saves and bug reports of one pod.
pub(crate) const SAVES: Rate = Rate { each: Duration::from_secs(2), burst: 13 };
/// Introductions that one address may ask a server for.
pub(crate) const CALLS: Rate = Rate::per_second(4, 60);
pub(crate) const RELAYED_PACKETS: Rate = Rate::per_second(4000, 8000);
/// A speaker sends 50.
pub(crate) const VOICE_PACKETS: Rate = Rate::per_second(60, 30);
/// Bytes of voice on one connection in a round trip, and at once beyond that.
pub(crate) const VOICE_IN_FLIGHT: u32 = 12 << 10;
pub(crate) const VOICE_BURST: u32 = 4 << 10;
pub(crate) const ADDRESS_PASSWORDS: Rate = Rate { each: Duration::from_secs(12), burst: 5 };
pub(crate) const POD_PASSWORDS: Rate = Rate { each: Duration::from_secs(2), burst: 30 };

#[derive(Clone, Copy)]
pub(crate) struct Rate {
    each: Duration,
    burst: u32,
}

impl Rate {
    pub fn of(count: u32, period: Duration, burst: u32) -> Rate {
        Rate { each: period / count, burst }
    }
    const fn per_second(count: u64, burst: u32) -> Rate {
        Rate { each: Duration::from_micros(1_000_000 / count), burst }
    }
}

/// How much of a [`Rate`] someone has used.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Meter {
    rested_at: Time,
}

impl Meter {
    pub fn allows(self, rate: Rate, cost: u32, now: Time) -> bool {
        self.rested_at.saturating_sub(now) + rate.each * cost <= rate.each * rate.burst
    }

    /// Uses that much, if it is allowed.
    pub fn take(&mut self, rate: Rate, cost: u32, now: Time) -> bool {
        let allowed = self.allows(rate, cost, now);
        if allowed {
            self.rested_at = self.rested_at.max(now) + rate.each * cost;
        }
        allowed
    }

    pub fn is_rested(self, now: Time) -> bool {
        self.rested_at <= now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_meter_allows_its_burst_and_then_its_rate() {
        let mut meter = Meter::default();
        let mut taken = |millis| (0..20).filter(|_| meter.take(CHAT, 1, Duration::from_millis(millis))).count();
        assert_eq!([taken(1000), taken(1100), taken(1400), taken(60_000)], [5, 0, 2, 5]);
    }
}
