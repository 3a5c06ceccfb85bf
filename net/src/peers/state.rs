//! What the tasks of one endpoint share.

use std::collections::BTreeMap;
use std::net::SocketAddr;

use super::Contacts;
use super::records::Note;
use crate::{Key, Reach, Time};

#[derive(Clone, Default, PartialEq)]
pub(super) struct State {
    pub reach: Reach,
    pub contacts: Contacts,
    /// The people in the room, and those of them who have a seat.
    pub members: Vec<Key>,
    pub players: Vec<Key>,
    pub has_begun: bool,
    /// Addresses from the DHT and from connections, the latest first. They never displace the contacts.
    pub found: BTreeMap<Key, Vec<SocketAddr>>,
    /// Where each person's latest punch came from, and when.
    pub punches: BTreeMap<Key, (SocketAddr, Time)>,
    /// Of those who are looking for the pod.
    pub notes: Vec<Note>,
    /// Whom the DHT names as the host, if that is the invite's host or one whom it has endorsed.
    pub announced_host: Option<Key>,
    /// How many times in a row whoever was called as the host was not hosting.
    pub refusals: u8,
    /// The players whom the DHT offers as relays.
    pub announced_relays: Vec<Key>,
    /// How many calls are waiting for the DHT.
    pub searches: usize,
    pub is_closing: bool,
}

impl State {
    /// After a restart there is no room yet, but there are the contacts.
    pub fn is_member(&self, key: Key) -> bool {
        self.members.contains(&key) || self.contacts.players.contains_key(&key)
    }

    pub fn needs_lookup(&self) -> bool {
        self.reach.hosting || self.searches > 0
    }

    pub fn addresses_of(&self, key: Key) -> impl Iterator<Item = SocketAddr> {
        let listed = [&self.contacts.players, &self.found].into_iter().filter_map(move |all| all.get(&key));
        listed.flatten().copied().chain(self.punches.get(&key).map(|(address, _)| *address))
    }
}
