//! `rummage serve`: a lobby, a relay, and pods of its own, on one UDP port.

mod lobby;
mod settings;
mod status;

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use rummage_engine::catalog::Catalog;
use tokio::sync::mpsc::{self, Receiver, Sender};
use tokio::sync::{oneshot, watch};
use tokio::task::JoinHandle;
use tracing::info;

use self::lobby::{Action, Peer, ServerLobby};
pub use self::settings::ServerSettings;
pub use self::status::ServerStatus;
use crate::host::LinkId;
use crate::pod::{Opening, PodFolder, Runner};
use crate::quic::{Caller, Endpoint, Outlet, Pipe};
use crate::time::sleep_until;
use crate::wire::{FromServer, Hello, ServerHello, ToServer};
use crate::{
    Digest, Ending, FileError, Key, Keys, Listing, Network, OpenError, PodId, ServerAddress, Time, now, player, text,
};

/// Dropping it stops it. Its pods go on when it is next started on the same data folder.
pub struct Server {
    pub address: SocketAddr,
    pub key: Key,
    /// For each stored pod that could not be opened. Its files were left as they are.
    pub unopened: Vec<OpenError>,
    task: JoinHandle<()>,
    events: Sender<Event>,
    _lock: File,
}

enum Event {
    Caller(Box<Caller>),
    Message(LinkId, SocketAddr, Box<ToServer>),
    Closed(LinkId),
    Listed(PodId, Option<Listing>),
    Stopped(PodId),
    Configure(Box<ServerSettings>),
    Status(oneshot::Sender<ServerStatus>),
    Stop,
}

struct Task {
    lobby: ServerLobby,
    key: Key,
    keys: Keys,
    network: Network,
    endpoint: Endpoint,
    catalog: Catalog,
    folder: PathBuf,
    pods: HashMap<PodId, Runner>,
    outlets: HashMap<LinkId, Outlet<FromServer>>,
    links: LinkId,
    /// Those of the pods too, so that a new ban ends them.
    connections: Vec<(Key, IpAddr, quinn::Connection)>,
    settings: watch::Sender<ServerSettings>,
    started: Time,
    events: Sender<Event>,
}

impl Server {
    /// Its key and its pods are kept under the data folder `home`.
    pub fn start(
        network: &Network,
        home: &Path,
        settings: ServerSettings,
        catalog: Catalog,
    ) -> Result<Server, OpenError> {
        let (folder, listen) = (Server::folder(home), settings.listen);
        let in_use = || FileError::Io(folder.clone(), io::Error::other("another server is using this folder"));
        let lock = player::lock(&folder)?.ok_or_else(in_use)?;
        let keys = Keys::open(&folder.join("key.json"))?;
        let endpoint =
            Endpoint::open(network, listen, &keys, true).map_err(|error| OpenError::Listen(listen, error))?;
        let (address, key, (events, inbox)) = (endpoint.address(), keys.key(), mpsc::channel(1024));
        let mut task = Task {
            lobby: ServerLobby::new(key, settings.clone(), Digest::random()),
            key,
            keys: keys.clone(),
            network: network.clone(),
            endpoint,
            catalog,
            folder: folder.join("pods"),
            pods: HashMap::new(),
            outlets: HashMap::new(),
            links: 0,
            connections: Vec::new(),
            settings: watch::Sender::new(settings),
            started: now(),
            events: events.clone(),
        };
        let stored: Vec<PodFolder> = PodFolder::all(&task.folder).collect();
        let unopened = stored
            .iter()
            .filter_map(|folder| Opening::of_server(folder, &keys).map(|pod| task.run_pod(pod)).err())
            .collect();
        Ok(Server { address, key, unopened, task: network.links().spawn(task.run(inbox)), events, _lock: lock })
    }

    pub(crate) fn folder(home: &Path) -> PathBuf {
        home.join("server")
    }

    /// What players type to come here, if the settings name it.
    pub(crate) fn public_address(&self, settings: &ServerSettings) -> Option<ServerAddress> {
        settings.public_address.clone().map(|address| ServerAddress { key: Some(self.key), ..address })
    }

    /// It holds at once: the banned are sent away, and everyone is told of a new notice.
    pub async fn configure(&self, settings: ServerSettings) {
        _ = self.events.send(Event::Configure(Box::new(settings))).await;
    }

    pub async fn status(&self) -> Option<ServerStatus> {
        let (sender, answer) = oneshot::channel();
        self.events.send(Event::Status(sender)).await.ok()?;
        answer.await.ok()
    }

    /// Returns once every pod is saved and everyone has been told.
    pub async fn stop(mut self) {
        _ = self.events.send(Event::Stop).await;
        _ = (&mut self.task).await;
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.task.abort();
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        for (_, runner) in self.pods.drain() {
            self.network.links().spawn(async move { runner.stop().await });
        }
    }
}

impl Task {
    async fn run(mut self, mut inbox: Receiver<Event>) {
        let (endpoint, events) = (self.endpoint.clone(), self.events.clone());
        let settings = self.settings.subscribe();
        let limits = move || {
            let limits = settings.borrow().limits;
            (limits.connections, limits.connections_per_address)
        };
        let answering = endpoint.answer(limits, move |caller| _ = events.try_send(Event::Caller(Box::new(caller))));
        let working = async {
            loop {
                tokio::select! {
                    Some(event) = inbox.recv() => if self.handle(event).is_break() {
                        break;
                    },
                    () = sleep_until(self.lobby.next_wakeup()) => {}
                }
                self.lobby.advance(now());
                while let Some(action) = self.lobby.poll() {
                    self.carry_out(action);
                }
            }
        };
        tokio::select! { () = answering => {}, () = working => {} }
        self.outlets.drain().for_each(|(_, outlet)| _ = outlet.try_send(Err(Ending::ServerStopped)));
        for runner in std::mem::take(&mut self.pods).into_values() {
            runner.stop().await;
        }
        endpoint.drain().await;
    }

    fn handle(&mut self, event: Event) -> ControlFlow<()> {
        match event {
            Event::Caller(caller) => self.welcome(*caller),
            Event::Message(id, address, message) => self.lobby.handle(id, address, *message, now()),
            Event::Closed(id) => self.lobby.end(id, Ending::Silent, now()),
            Event::Listed(pod, listing) => self.lobby.list((self.key, pod), listing, now()),
            Event::Stopped(pod) => {
                self.pods.remove(&pod);
                self.lobby.unlist(pod, now());
                info!(%pod, "a pod has closed");
            }
            Event::Configure(settings) => self.configure(*settings),
            Event::Status(answer) => _ = answer.send(self.status()),
            Event::Stop => return ControlFlow::Break(()),
        }
        ControlFlow::Continue(())
    }

    fn configure(&mut self, settings: ServerSettings) {
        for (key, origin, connection) in &self.connections {
            if settings.is_banned(*key, *origin) {
                info!(%key, %origin, "sent away by a ban");
                crate::quic::close(connection, Ending::ServerBan);
            }
        }
        if !settings.notice.is_empty() && settings.notice != self.settings.borrow().notice {
            let notice = format!("From the server: {}", text::plain(&settings.notice));
            self.pods.values().for_each(|runner| runner.announce(notice.clone()));
        }
        self.lobby.configure(settings.clone());
        self.settings.send_replace(settings);
    }

    fn forget_closed_connections(&mut self) {
        self.connections.retain(|(.., connection)| connection.close_reason().is_none());
    }

    fn status(&mut self) -> ServerStatus {
        self.forget_closed_connections();
        let (lobby, pods) = self.lobby.status();
        ServerStatus {
            name: self.settings.borrow().name.clone(),
            address: self.endpoint.address(),
            fingerprint: self.key,
            started: self.started.as_secs(),
            connections: self.connections.len(),
            relayed: self.endpoint.relayed(),
            lobby,
            pods,
        }
    }

    fn welcome(&mut self, Caller { link, origin, hello }: Caller) {
        let key = link.key;
        if self.settings.borrow().is_banned(key, origin) {
            info!(%key, %origin, "refused by a ban");
            return link.refuse(Ending::ServerBan);
        }
        match &hello {
            Hello::Server(ServerHello::Lobby { name, .. }) => {
                info!(%key, %origin, name = text::name(name, "Player"), "comes to the lobby")
            }
            Hello::Server(ServerHello::Host { pod, .. }) => info!(%key, %origin, %pod, "comes to host"),
            Hello::Server(ServerHello::Call(_, pod)) => info!(%key, %origin, %pod, "asks for an introduction"),
            Hello::Pod(join) => info!(%key, %origin, pod = %join.pod, "comes to a pod"),
            _ => {}
        }
        self.forget_closed_connections();
        self.connections.push((key, origin, link.connection.clone()));
        let hello = match hello {
            Hello::Server(hello) => hello,
            Hello::Pod(join) => match self.pods.get(&join.pod) {
                Some(runner) => return runner.admit(link, origin, join),
                None => return link.refuse(Ending::Vanished),
            },
            _ => return link.refuse(Ending::Vanished),
        };
        self.links += 1;
        let (id, events, connection) = (self.links, self.events.clone(), link.connection.clone());
        self.lobby.open(id, Peer { key: link.key, address: link.address(), origin }, hello, now());
        let Pipe { mut inlet, outlet } = link.start();
        self.outlets.insert(id, outlet);
        tokio::spawn(async move {
            while let Some(Ok(message)) = inlet.recv().await {
                _ = events
                    .send(Event::Message(id, crate::quic::canonical(connection.remote_address()), Box::new(message)))
                    .await;
            }
            _ = events.send(Event::Closed(id)).await;
        });
    }

    fn carry_out(&mut self, action: Action) {
        match action {
            Action::Send(id, Err(why)) => _ = self.outlets.remove(&id).map(|outlet| outlet.try_send(Err(why))),
            Action::Send(id, message) => {
                if self.outlets.get(&id).is_some_and(|outlet| outlet.try_send(message).is_err()) {
                    self.lobby.end(id, Ending::Silent, now());
                }
            }
            Action::Relay(ticket, one, other) => self.endpoint.relay(ticket, one, other),
            Action::Run(state) => {
                let folder = PodFolder::new(&self.folder, self.key, state.pod);
                self.run_pod(Opening::new(*state, None, &folder));
            }
        }
    }

    fn run_pod(&mut self, pod: Opening) {
        let (id, events) = (pod.state.pod, self.events.clone());
        let folder = PodFolder::new(&self.folder, self.key, id);
        let runner = Runner::spawn(&self.network, (pod, None), self.catalog.clone(), folder, self.keys.clone());
        let mut listing = runner.listing.clone();
        self.pods.insert(id, runner);
        info!(pod = %id, "a pod has opened");
        self.network.links().spawn(async move {
            listing.mark_changed();
            while listing.changed().await.is_ok() {
                let latest = listing.borrow_and_update().clone();
                _ = events.send(Event::Listed(id, latest)).await;
            }
            _ = events.send(Event::Stopped(id)).await;
        });
    }
}
