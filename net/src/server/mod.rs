//! `rummage serve`: a lobby, a relay, and pods of its own, on one UDP port.

mod lobby;

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use rummage_engine::Table;
use rummage_engine::catalog::Catalog;
use tokio::sync::mpsc::{self, Receiver, Sender};
use tokio::task::JoinHandle;

use self::lobby::{Action, ServerLobby, Peer};
use crate::host::{HostState, LinkId};
use crate::limits::{ADDRESS_CONNECTIONS, SERVER_CONNECTIONS};
use crate::pod::{PodFolder, Runner};
use crate::quic::{Caller, Outlet, Pipe, Endpoint};
use crate::time::sleep_until;
use crate::wire::{FromServer, Hello, ToServer};
use crate::{Digest, Ending, FileError, Key, Keys, Listing, Network, OpenError, PodId, now, player};

/// Dropping it stops it. Its pods go on when it is next started on the same data folder.
pub struct Server {
    pub address: SocketAddr,
    pub key: Key,
    /// For each stored pod that could not be opened. Its files were left as they are.
    pub unopened: Vec<OpenError>,
    task: JoinHandle<()>,
    _lock: File,
}

enum Event {
    Caller(Box<Caller>),
    Message(LinkId, SocketAddr, Box<ToServer>),
    Closed(LinkId),
    Listed(PodId, Option<Listing>),
    Stopped(PodId),
}

struct Task {
    lobby: ServerLobby,
    key: Key,
    network: Network,
    endpoint: Endpoint,
    catalog: Catalog,
    folder: PathBuf,
    pods: HashMap<PodId, Runner>,
    outlets: HashMap<LinkId, Outlet<FromServer>>,
    links: LinkId,
    events: Sender<Event>,
}

impl Server {
    /// Its key and its pods are kept under the data folder `home`.
    pub fn start(network: &Network, home: &Path, listen: SocketAddr, catalog: Catalog) -> Result<Server, OpenError> {
        let folder = home.join("server");
        let in_use = || FileError::Io(folder.clone(), io::Error::other("another server is using this folder"));
        let lock = player::lock(&folder)?.ok_or_else(in_use)?;
        let keys = Keys::open(&folder.join("key.json"))?;
        let endpoint = Endpoint::open(network, listen, &keys, true).map_err(|error| OpenError::Listen(listen, error))?;
        let (address, key, (events, inbox)) = (endpoint.address(), keys.key(), mpsc::channel(1024));
        let (lobby, folder, (pods, outlets)) =
            (ServerLobby::new(key, Digest::random()), folder.join("pods"), Default::default());
        let mut task =
            Task { lobby, key, network: network.clone(), endpoint, catalog, folder, pods, outlets, links: 0, events };
        let stored: Vec<PodFolder> = PodFolder::all(&task.folder).collect();
        let unopened = stored.iter().filter_map(|folder| folder.load().map(|pod| task.run_pod(pod)).err()).collect();
        Ok(Server { address, key, unopened, task: network.links().spawn(task.run(inbox)), _lock: lock })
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
        let answering =
            endpoint.answer(|| (SERVER_CONNECTIONS, ADDRESS_CONNECTIONS), move |caller| _ = events.try_send(Event::Caller(Box::new(caller))));
        let working = async {
            loop {
                tokio::select! {
                    Some(event) = inbox.recv() => self.handle(event),
                    () = sleep_until(self.lobby.next_wakeup()) => {}
                }
                self.lobby.advance(now());
                while let Some(action) = self.lobby.poll() {
                    self.carry_out(action);
                }
            }
        };
        tokio::join!(answering, working);
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Caller(caller) => self.welcome(*caller),
            Event::Message(id, address, message) => self.lobby.handle(id, address, *message, now()),
            Event::Closed(id) => self.lobby.end(id, Ending::Silent, now()),
            Event::Listed(pod, listing) => self.lobby.list((self.key, pod), listing, now()),
            Event::Stopped(pod) => {
                self.pods.remove(&pod);
                self.lobby.unlist(pod, now());
            }
        }
    }

    fn welcome(&mut self, Caller { link, origin, hello }: Caller) {
        let visit = match hello {
            Hello::Server(visit) => visit,
            Hello::Pod(join) => match self.pods.get(&join.pod) {
                Some(runner) => return runner.admit(link, origin, join),
                None => return link.refuse(Ending::Vanished),
            },
            _ => return link.refuse(Ending::Vanished),
        };
        self.links += 1;
        let (id, events, connection) = (self.links, self.events.clone(), link.connection.clone());
        self.lobby.open(id, Peer { key: link.key, address: link.address(), origin }, visit, now());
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
            Action::Run(state) => self.run_pod((*state, None)),
        }
    }

    fn run_pod(&mut self, pod: (HostState, Option<Table>)) {
        let (id, events) = (pod.0.pod, self.events.clone());
        let runner =
            Runner::spawn(&self.network, pod, self.catalog.clone(), PodFolder::new(&self.folder, self.key, id), None);
        let mut listing = runner.listing.clone();
        self.pods.insert(id, runner);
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
