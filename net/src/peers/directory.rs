//! The host tells the players where one another are, so that they can relay, and meet without it.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::net::SocketAddr;
use std::time::Duration;

use quinn::Connection;
use rummage_engine::rules::SEATS;
use serde::{Deserialize, Serialize};
use tokio::time::sleep;

use super::Peers;
use super::endorsement::{Endorsement, LONGEST_CHAIN};
use super::records::{NOTES, Note};
use crate::quic::{SideStream, canonical};
use crate::reach::is_public;
use crate::{Ending, Key};

/// A connection may move to another address, and nothing tells of that.
const RECHECK: Duration = Duration::from_secs(10);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Contacts {
    /// This machine's, which the others have been told.
    pub(super) port: u16,
    pub(super) players: BTreeMap<Key, Vec<SocketAddr>>,
    /// From an earlier host to this person, for when they host.
    pub(super) chain: Vec<Endorsement>,
}

/// From the host to a player, who answers with their own addresses. Spectators get none.
#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct Directory {
    players: BTreeMap<Key, Vec<SocketAddr>>,
    /// Empty until the game has begun.
    chain: Vec<Endorsement>,
    notes: Vec<Note>,
}

impl Peers {
    pub(super) async fn send_directory(self, key: Key, connection: Connection) {
        tokio::select! { _ = self.keep_sending(key, &connection) => {}, _ = connection.closed() => {} }
    }

    async fn keep_sending(&self, key: Key, connection: &Connection) -> Result<Infallible, Ending> {
        self.until(|state| state.players.contains(&key)).await;
        let (mut stream, mut changes) = (SideStream::open(connection).await?, self.0.state.subscribe());
        let mut chain = self.read(|state| state.contacts.chain.clone());
        chain.extend(Endorsement::sign(self.0.player.keys(), self.0.invite.pod, key));
        chain.drain(..chain.len().saturating_sub(LONGEST_CHAIN));
        let (mut claimed, mut listed, mut sent) = (Vec::new(), None, None);
        loop {
            if self.read(|state| state.players.contains(&key)) {
                let seen = Some(canonical(connection.remote_address())).filter(|seen| !claimed.contains(seen));
                let addresses = self.usable(&seen.into_iter().chain(claimed.iter().copied()).collect::<Vec<_>>());
                if listed.replace(addresses.clone()).as_ref() != Some(&addresses) {
                    self.update(|state| _ = state.contacts.players.insert(key, addresses));
                }
                let directory = self.read(|state| {
                    let mut players = state.contacts.players.clone();
                    players.remove(&key);
                    players.insert(self.me(), state.reach.addresses());
                    let chain = if state.has_begun { chain.clone() } else { Vec::new() };
                    Directory { players, chain, notes: state.notes.clone() }
                });
                if sent.as_ref() != Some(&directory) {
                    stream.send(&directory).await?;
                    sent = Some(directory);
                }
            } else {
                listed = None;
            }
            tokio::select! {
                addresses = stream.next::<Vec<SocketAddr>>() => claimed = self.usable(&addresses?),
                _ = changes.changed() => {}
                () = sleep(RECHECK) => {}
            }
        }
    }

    /// Until the connection ends, or the endpoint closes.
    pub(super) async fn receive_directory(self, connection: Connection) {
        tokio::select! { _ = self.keep_receiving(&connection) => {}, () = self.until(|state| state.is_closing) => {} }
    }

    async fn keep_receiving(&self, connection: &Connection) -> Result<Infallible, Ending> {
        let (mut stream, mut changes) = (SideStream::accept(connection).await?, self.0.state.subscribe());
        // An open port is of use only to players beyond the LAN.
        if is_public(canonical(connection.remote_address()).ip()) {
            self.update(|state| self.begin_mapping(state));
        }
        let mut sent = Vec::new();
        loop {
            let own = self.read(|state| state.reach.addresses());
            if own != sent {
                stream.send(&own).await?;
                sent = own;
            }
            tokio::select! {
                directory = stream.next() => self.take_directory(directory?)?,
                _ = changes.changed() => {}
            }
        }
    }

    fn take_directory(&self, Directory { mut players, chain, notes }: Directory) -> Result<(), Ending> {
        if players.len() > *SEATS.end() || chain.len() > LONGEST_CHAIN || notes.len() > NOTES {
            return Err(Ending::TooLarge);
        }
        players.values_mut().for_each(|addresses| *addresses = self.usable(addresses));
        self.update(|state| {
            state.contacts.players = players;
            if !chain.is_empty() {
                state.contacts.chain = chain;
            }
        });
        self.take_notes(notes);
        Ok(())
    }
}
