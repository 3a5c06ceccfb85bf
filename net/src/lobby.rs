//! A server's lobby, as the window holds it.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use rummage_engine::Variant;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::task::JoinHandle;
use tokio::time::sleep;

use crate::chat::{Channel, Chat, ChatAction};
use crate::client::{Shared, backoff, lock};
use crate::limits::{CHAT_BYTES, SERVER_CONNECTIONS, SERVER_PODS};
use crate::quic::{Endpoint, Pipe, call_server, local_address};
use crate::wire::{Changes, FromServer, Hello, ServerHello, ToServer};
use crate::{
    Client, Connection, Ending, Filter, Invite, Key, Listing, PodId, PodSettings, Secret, ServerAddress, text,
};

/// Cheap to clone.
#[derive(Clone, Debug)]
pub struct LobbyState {
    pub connection: Connection,
    /// With its fingerprint, once it has answered.
    pub server: ServerAddress,
    /// What it calls itself, and its operator's notice. Either may be empty.
    pub name: String,
    pub notice: String,
    /// The address that it wants in invites, and the one at which this player has reached it.
    public_address: Option<(ServerAddress, SocketAddr)>,
    pub ping: Duration,
    /// Everyone in the lobby.
    pub people: Arc<BTreeMap<Key, String>>,
    pods: Arc<BTreeMap<(Key, PodId), Listing>>,
}

/// Where someone is on a server. The server is never told who one's friends are.
#[derive(Clone, Debug, PartialEq)]
pub enum Presence {
    /// Or in a private pod.
    Away,
    InLobby,
    InPod(Listing),
}

impl LobbyState {
    /// Open pods first, and of those the nearest to full.
    pub fn pods(&self, filter: &Filter) -> Vec<Listing> {
        let pods = self.pods.values().map(|pod| Listing { ping: pod.ping + self.ping, ..pod.clone() });
        let mut pods: Vec<Listing> = pods.filter(|pod| filter.allows(pod)).collect();
        pods.sort_by_key(|pod| (!pod.is_open(), pod.seats - pod.taken));
        pods
    }

    /// For each of [`crate::Details::friends`].
    pub fn presence(&self, key: Key) -> Presence {
        match self.pods.values().find(|pod| pod.people.iter().any(|(person, _)| *person == key)) {
            Some(pod) => Presence::InPod(pod.clone()),
            None if self.people.contains_key(&key) => Presence::InLobby,
            None => Presence::Away,
        }
    }

    pub fn invite(&self, pod: &Listing) -> Invite {
        self.invite_to(pod.host, pod.pod, None)
    }

    fn invite_to(&self, host: Key, pod: PodId, secret: Option<Secret>) -> Invite {
        // The invite to a server's own pod is passed on, so it must work for others too.
        match self.public_address.clone().filter(|_| self.server.key == Some(host)) {
            Some((public, reached)) => Invite { host, pod, secret, addresses: vec![reached], via: Some(public) },
            None => Invite { host, pod, secret, addresses: Vec::new(), via: Some(self.server.clone()) },
        }
    }
}

/// Dropping it leaves the lobby, and no pod.
pub struct Lobby {
    shared: Arc<Shared<LobbyState>>,
    invite: Arc<Mutex<Option<Invite>>>,
    messages: UnboundedSender<ToServer>,
    task: JoinHandle<()>,
}

impl Lobby {
    pub fn enter(client: &Client, server: &ServerAddress) -> Lobby {
        let (connection, name, notice, public_address, ping, people, pods) = Default::default();
        let server = client.player.pinned(server);
        let state = LobbyState { connection, server, name, notice, public_address, ping, people, pods };
        let shared = Shared::new(client, state);
        let ((messages, outbox), invite) = (mpsc::unbounded_channel(), Arc::<Mutex<_>>::default());
        let task = LobbyTask {
            client: client.clone(),
            shared: shared.clone(),
            invite: invite.clone(),
            outbox,
            heard: 0,
            failures: None,
        };
        Lobby { shared, invite, messages, task: client.network.links().spawn(task.run()) }
    }

    pub fn state(&self) -> LobbyState {
        lock(&self.shared.state).clone()
    }

    /// Has the server run a pod, which this player owns. See [`Lobby::take_invite`].
    pub fn create(&self, settings: PodSettings, password: Option<String>) {
        self.send(ToServer::Create(Box::new(settings), password));
    }

    /// Asks for the open pod of this variant that is nearest to full, or else a new one. See [`Lobby::take_invite`].
    pub fn quick_join(&self, variant: Variant) {
        self.send(ToServer::QuickJoin(variant));
    }

    /// The answer to [`Lobby::create`] or [`Lobby::quick_join`], for [`crate::Pod::join`].
    pub fn take_invite(&self) -> Option<Invite> {
        lock(&self.invite).take()
    }

    /// Why something was refused.
    pub fn take_notice(&self) -> Option<String> {
        lock(&self.shared.notices).pop_front()
    }

    /// Don't hold it for longer than a frame, nor across [`Lobby::say`].
    pub fn chat(&self) -> MutexGuard<'_, Chat> {
        lock(&self.shared.chat)
    }

    /// [`Channel::Table`] is the whole lobby.
    pub fn say(&self, channel: Channel, typed: &str) {
        let actions = self.chat().enter(channel, typed);
        for action in actions {
            if let ChatAction::Say(channel, speech) = action {
                self.send(ToServer::Say(channel, speech));
            }
        }
    }

    /// It waits for the connection, if there is none just now.
    fn send(&self, message: ToServer) {
        _ = self.messages.send(message);
    }
}

impl Drop for Lobby {
    fn drop(&mut self) {
        self.task.abort();
    }
}

struct LobbyTask {
    client: Client,
    shared: Arc<Shared<LobbyState>>,
    invite: Arc<Mutex<Option<Invite>>>,
    outbox: UnboundedReceiver<ToServer>,
    heard: u64,
    /// Since it was last in. `None` if it never was.
    failures: Option<u32>,
}

impl LobbyTask {
    async fn run(mut self) {
        loop {
            let Err(why) = self.talk().await;
            let Some(failures) = self.failures.as_mut().filter(|_| why.passes()) else {
                return self.shared.update(|state| state.connection = Connection::Ended(why));
            };
            *failures += 1;
            self.shared.update(|state| state.connection = Connection::Reconnecting(why));
            sleep(backoff(*failures)).await;
        }
    }

    async fn talk(&mut self) -> Result<Infallible, Ending> {
        let (Client { player, network, .. }, server) = (&self.client, lock(&self.shared.state).server.clone());
        let endpoint = Endpoint::open(network, local_address(&[], Some(&server)), player.keys(), false);
        let link = call_server(&endpoint.or(Err(Ending::Unreachable))?, &server).await?;
        player.pin(&server, link.key).unwrap_or_else(|error| self.shared.notify(error.to_string()));
        lock(&self.shared.state).server.key = Some(link.key);
        let (connection, name) = (link.connection.clone(), player.details().profile.name);
        let (reached, password) = ((link.key, link.address()), player.server_password(&server));
        let hello = Hello::Server(ServerHello::Lobby { name, heard: self.heard, password });
        let mut pipe: Pipe<FromServer, ToServer> = link.greet(hello);
        loop {
            tokio::select! {
                message = pipe.next() => self.hear(message?, reached)?,
                Some(message) = self.outbox.recv() => pipe.send(message),
            }
            self.shared.update(|state| state.ping = connection.rtt());
        }
    }

    fn hear(&mut self, message: FromServer, (key, reached): (Key, SocketAddr)) -> Result<(), Ending> {
        let state = || lock(&self.shared.state);
        match message {
            FromServer::Info(info) if info.notice.len() > CHAT_BYTES => return Err(Ending::TooLarge),
            FromServer::Info(info) => {
                let (name, place, player) = (text::name(&info.name, ""), state().server.place(), &self.client.player);
                if player.read(|details| details.server_names.get(&place) != Some(&name)) {
                    let stored = player.edit(|details| _ = details.server_names.insert(place, name.clone()));
                    stored.unwrap_or_else(|error| self.shared.notify(error.to_string()));
                }
                let mut state = state();
                state.public_address = info.public_address(key).map(|public| (public, reached));
                (state.name, state.notice) = (name, text::plain(&info.notice));
            }
            FromServer::Welcome => {
                let mut state = state();
                (state.connection, state.people, state.pods) = (Connection::Connected, Arc::default(), Arc::default());
                self.failures = Some(0);
            }
            FromServer::Pods(changes) => apply(&mut state().pods, changes, SERVER_PODS, Listing::tidied)?,
            FromServer::People(changes) => {
                apply(&mut state().people, changes, SERVER_CONNECTIONS, |name| text::name(&name, "Player"))?;
                let people = state().people.iter().map(|(key, name)| (*key, name.clone())).collect();
                lock(&self.shared.chat).set_people(people);
            }
            FromServer::Chat(lines) => lines.into_iter().for_each(|line| {
                self.heard = self.heard.max(line.number);
                lock(&self.shared.chat).hear(line);
            }),
            FromServer::Go { host, pod, secret } => *lock(&self.invite) = Some(state().invite_to(host, pod, secret)),
            FromServer::Refused(why) => self.shared.notify(text::plain(&why)),
            FromServer::Meet(..) => return Err(Ending::Garbled),
        }
        Ok(())
    }
}

fn apply<K: Ord + Clone, V: Clone>(
    map: &mut Arc<BTreeMap<K, V>>,
    changes: Changes<K, V>,
    most: usize,
    tidy: fn(V) -> V,
) -> Result<(), Ending> {
    let map = Arc::make_mut(map);
    for (key, value) in changes {
        match value {
            Some(value) => map.insert(key, tidy(value)),
            None => map.remove(&key),
        };
    }
    if map.len() > most { Err(Ending::TooLarge) } else { Ok(()) }
}
