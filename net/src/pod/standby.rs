//! A player's part in choosing a host: it runs an [`Election`] over connections to the other players.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use tokio::runtime::Handle;
use tokio::sync::mpsc::{self, Receiver, Sender};
use tokio::task::JoinSet;
use tokio::time::sleep;

use crate::client::{backoff, lock};
use crate::peers::Peers;
use crate::quic::{Link, Pipe};
use crate::sealed::{Election, Mandate, Message, Output, Players, SharedStore, Status, majority};
use crate::time::sleep_until;
use crate::wire::Hello;
use crate::{Client, Digest, FileError, Key, PodId, Time, now};

/// How long the calls are kept up after a host is found, so that the others hear of it.
const LINGER: Duration = Duration::from_secs(10);

/// What an election asks of the seat.
pub(super) enum Verdict {
    /// With the key of the sealed game.
    Host(Mandate, Option<Digest>),
    Follow(Key),
    StepDown,
    CannotVote(FileError),
}

enum Event {
    Open(u64, Key, Sender<Message>),
    Message(u64, Box<Message>),
    Closed,
}

struct Line {
    key: Key,
    /// It closes with the connection.
    outlet: Sender<Message>,
    told: Option<Status>,
}

pub(super) struct Standby {
    pub election: Election,
    pub store: SharedStore,
    me: Key,
    pod: PodId,
    peers: Peers,
    runtime: Handle,
    events: (Sender<Event>, Receiver<Event>),
    lines: BTreeMap<u64, Line>,
    /// A task for each of the players that are being called.
    calls: (BTreeSet<Key>, JoinSet<()>),
    searched_at: Time,
}

async fn carry(key: Key, mut pipe: Pipe<Message, Message>, events: &Sender<Event>) {
    static LINES: AtomicU64 = AtomicU64::new(0);
    let (id, (outlet, mut outgoing)) = (LINES.fetch_add(1, Ordering::Relaxed), mpsc::channel(16));
    _ = events.send(Event::Open(id, key, outlet)).await;
    loop {
        tokio::select! {
            message = pipe.next() => {
                let Ok(message) = message else { break };
                _ = events.send(Event::Message(id, Box::new(message))).await;
            }
            message = outgoing.recv() => {
                let Some(message) = message else { break };
                pipe.send(message);
            }
        }
    }
    drop(outgoing);
    _ = events.send(Event::Closed).await;
}

async fn keep_calling(peers: Peers, key: Key, pod: PodId, events: Sender<Event>) {
    for failures in 1.. {
        if let Ok((link, _)) = peers.call(key).await {
            carry(key, link.greet(Hello::Election(pod)), &events).await;
        }
        sleep(backoff(failures)).await;
    }
}

impl Standby {
    pub fn new(client: &Client, peers: Peers, pod: PodId, players: Players, store: SharedStore) -> Standby {
        let (keys, promised) = (client.player.keys(), lock(&store).progress().promised);
        Standby {
            election: Election::new(keys.clone(), pod, players, promised, now()),
            store,
            me: keys.key(),
            pod,
            peers,
            runtime: client.network.links().clone(),
            events: mpsc::channel(64),
            lines: BTreeMap::new(),
            calls: Default::default(),
            searched_at: Time::ZERO,
        }
    }

    /// Takes those who call with [`Hello::Election`].
    pub fn answerer(&self) -> impl Fn(Link) + Send + Sync + use<> {
        let events = self.events.0.clone();
        move |link| {
            let (key, pipe, events) = (link.key, link.start(), events.clone());
            tokio::spawn(async move { carry(key, pipe, &events).await });
        }
    }

    /// Until [`Standby::step`] has work. It may be cancelled.
    pub async fn wait(&mut self) {
        let event = tokio::select! {
            event = self.events.1.recv() => event,
            () = sleep_until(self.election.next_wakeup()) => None,
        };
        match event {
            Some(Event::Open(id, key, outlet)) => _ = self.lines.insert(id, Line { key, outlet, told: None }),
            Some(Event::Message(id, message)) => {
                if let Some(line) = self.lines.get(&id) {
                    self.election.handle(line.key, *message, lock(&self.store).game(), now());
                }
            }
            Some(Event::Closed) | None => {}
        }
    }

    pub fn step(&mut self) -> Option<Verdict> {
        for (_, line) in self.lines.extract_if(.., |_, line| line.outlet.is_closed()).collect::<Vec<_>>() {
            if self.lines.values().all(|other| other.key != line.key) {
                self.election.lost(line.key);
            }
        }
        self.call_players();
        let mut store = lock(&self.store);
        self.election.advance(store.game(), now());
        let status = self.election.status(store.game());
        for line in self.lines.values_mut().filter(|line| line.told.as_ref() != Some(&status)) {
            line.told = line.outlet.try_send(Message::Status(status.clone())).ok().map(|()| status.clone());
        }
        loop {
            match self.election.poll()? {
                Output::Promise(term) => {
                    if let Err(error) = store.vote(term) {
                        while self.election.poll().is_some() {}
                        return Some(Verdict::CannotVote(error));
                    }
                }
                Output::Send(to, message) => {
                    self.lines
                        .values()
                        .filter(|line| line.key == to)
                        .for_each(|line| _ = line.outlet.try_send(message.clone()));
                }
                Output::Elected(mandate, key) => return Some(Verdict::Host(mandate, key)),
                Output::Follow(host) => return Some(Verdict::Follow(host)),
                Output::StepDown => return Some(Verdict::StepDown),
            }
        }
    }

    fn call_players(&mut self) {
        let (called, tasks) = &mut self.calls;
        if self.election.is_searching() {
            self.searched_at = now();
            for &key in self.election.players.names.keys().filter(|key| **key != self.me && called.insert(**key)) {
                tasks.spawn_on(keep_calling(self.peers.clone(), key, self.pod, self.events.0.clone()), &self.runtime);
            }
        } else if !called.is_empty() && self.searched_at + LINGER < now() {
            self.calls = Default::default();
        }
    }

    /// Whom a game with no host is waiting for.
    pub fn waiting(&self) -> Option<String> {
        let store = lock(&self.store);
        let holders = self.election.holders(store.game());
        let absent: Vec<Key> = holders.iter().copied().filter(|key| !self.election.is_present(*key)).collect();
        let (needed, names) = (majority(holders.len()), &self.election.players.names);
        if names.len() < 2 || !self.election.status(store.game()).is_free {
            return None;
        } else if holders.len() - absent.len() >= needed {
            return Some("The players are choosing a host.".to_owned());
        }
        let mut absent: Vec<&str> = absent.iter().filter_map(|key| Some(names.get(key)?.as_str())).collect();
        absent.sort_unstable();
        Some(format!(
            "The game is sealed, and goes on when {needed} of its {} players are here. Not here: {}.",
            holders.len(),
            absent.join(", ")
        ))
    }
}
