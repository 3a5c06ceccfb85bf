//! The task that runs a [`Host`]: its clock, its connections and its files.

use std::collections::HashMap;
use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use rummage_engine::catalog::Catalog;
use rummage_engine::{Autosaver, Order, Table};
use tokio::runtime::Handle;
use tokio::sync::{mpsc, watch};

use super::PodFolder;
use crate::host::{HostState, Host, LinkId};
use crate::quic::{Datagrams, Link, Outlet, Pipe};
use crate::time::{instant, sleep_until};
use crate::voice::VoiceRouter;
use crate::wire::{Join, ToGuest, ToHost};
use crate::{Ending, Key, Listing, Network, Stage, now};

enum Event {
    Open(LinkId, Key, IpAddr, Box<Join>, Outlet<ToGuest>),
    Message(LinkId, Box<ToHost>),
    Closed(LinkId),
    Announce(String),
    Order(Key, Order),
    Stop,
}

/// A handle on a running pod.
#[derive(Clone)]
pub(crate) struct Runner {
    events: mpsc::Sender<Event>,
    voice_router: VoiceRouter,
    /// Where the voice router runs.
    links: Handle,
    /// It closes when the pod has stopped.
    pub listing: watch::Receiver<Option<Listing>>,
    /// The file of the game's replay.
    pub replay: watch::Receiver<Option<PathBuf>>,
}

struct Task {
    host: Host,
    voice_router: VoiceRouter,
    outlets: HashMap<LinkId, Outlet<ToGuest>>,
    folder: PodFolder,
    /// Where replays and named saves go. A server keeps neither.
    home: Option<PathBuf>,
    autosaver: Option<Autosaver>,
    listing: watch::Sender<Option<Listing>>,
    replay: watch::Sender<Option<PathBuf>>,
    /// Whether the room's last write failed.
    failing: bool,
}

impl Runner {
    pub fn spawn(
        network: &Network,
        (state, table): (HostState, Option<Table>),
        catalog: Catalog,
        folder: PodFolder,
        home: Option<PathBuf>,
    ) -> Runner {
        let ((events, inbox), (lister, listing)) = (mpsc::channel(64), watch::channel(state.listing()));
        let (entropy, (namer, replay)) = (network.entropy(), watch::channel(None));
        let voice_router = VoiceRouter::default();
        let runner =
            Runner { events, voice_router: voice_router.clone(), links: network.links().clone(), listing, replay };
        network.games().spawn(async move {
            let host = Host::new(state, table, catalog, entropy, now());
            Task {
                host,
                voice_router,
                outlets: HashMap::new(),
                folder,
                home,
                autosaver: None,
                listing: lister,
                replay: namer,
                failing: false,
            }
            .run(inbox)
            .await;
        });
        runner
    }

    pub fn admit(&self, link: Link, origin: IpAddr, join: Join) {
        let (key, datagrams) = (link.key, Datagrams::of(&link.connection));
        self.open(key, origin, join, link.start(), datagrams);
    }

    pub fn open(&self, key: Key, origin: IpAddr, join: Join, pipe: Pipe<ToHost, ToGuest>, datagrams: Datagrams) {
        static LINKS: AtomicU64 = AtomicU64::new(0);
        let (id, events) = (LINKS.fetch_add(1, Ordering::Relaxed), self.events.clone());
        let Pipe { mut inlet, outlet } = pipe;
        self.links.spawn(self.voice_router.clone().serve(id, datagrams));
        tokio::spawn(async move {
            _ = events.send(Event::Open(id, key, origin, Box::new(join), outlet)).await;
            while let Some(Ok(message)) = inlet.recv().await {
                _ = events.send(Event::Message(id, Box::new(message))).await;
            }
            _ = events.send(Event::Closed(id)).await;
        });
    }

    /// From the hosting player's own window.
    pub async fn order(&self, key: Key, order: Order) {
        _ = self.events.send(Event::Order(key, order)).await;
    }

    /// A line in the pod's chat, from a server's operator.
    pub fn announce(&self, text: String) {
        let events = self.events.clone();
        tokio::spawn(async move { _ = events.send(Event::Announce(text)).await });
    }

    pub async fn stop(&self) {
        _ = self.events.send(Event::Stop).await;
        self.events.closed().await;
    }
}

impl Task {
    async fn run(mut self, mut inbox: mpsc::Receiver<Event>) {
        loop {
            self.host.advance(now());
            self.voice_router.set(self.host.participants());
            // Nobody is told of a step that a crash could still lose.
            self.store();
            self.flush();
            if self.host.abandoned_at().is_some_and(|time| time <= now()) {
                _ = self.folder.remove();
                return;
            }
            let event = tokio::select! {
                biased;
                event = inbox.recv() => event.unwrap_or(Event::Stop),
                () = sleep_until(self.host.next_wakeup()) => continue,
            };
            match event {
                Event::Open(id, key, origin, join, outlet) => {
                    self.outlets.insert(id, outlet);
                    self.host.open(id, key, origin, *join, now());
                }
                Event::Message(id, message) => self.host.handle(id, *message, now()),
                Event::Announce(text) => self.host.announce(text),
                Event::Closed(id) => self.host.closed(id, now()),
                Event::Order(key, order) => {
                    if let (Some(autosaver), Some(viewer), Some(table)) =
                        (&self.autosaver, self.host.viewer(key), self.host.table())
                    {
                        autosaver.obey(table, viewer, order, instant(now()));
                    }
                }
                Event::Stop => break,
            }
        }
        self.voice_router.set(Default::default());
        let is_kept = self.host.stage() == Stage::Playing || self.home.is_none();
        let why = if is_kept { Ending::Suspended } else { Ending::Closed };
        self.outlets.values().for_each(|outlet| _ = outlet.try_send(Err(why)));
    }

    fn store(&mut self) {
        match self.host.table() {
            Some(table) => {
                let (home, path) = (self.home.as_deref(), self.folder.game());
                let autosaver = self.autosaver.get_or_insert_with(|| match home {
                    Some(home) => Autosaver::at(home, &path),
                    None => Autosaver::at(&path, &path).without_replay(),
                });
                let kept = autosaver.keep(table);
                self.replay.send_if_modified(|old| {
                    old.as_deref() != Some(autosaver.replay()) && old.replace(autosaver.replay().to_owned()).is_none()
                });
                if kept.is_err() {
                    self.host.announce("The host can't save the game, so it would not outlast a crash.".to_owned());
                }
            }
            None => (self.autosaver, _) = (None, self.replay.send_replace(None)),
        }
        let Some(state) = self.host.take_unsaved() else { return };
        let listing = state.listing();
        self.listing.send_if_modified(|old| std::mem::replace(old, listing.clone()) != listing);
        let error = self.folder.store(state).err();
        if let (false, Some(error)) = (std::mem::replace(&mut self.failing, error.is_some()), error) {
            let cause =
                if let crate::FileError::Io(_, cause) = error { cause.kind() } else { std::io::ErrorKind::Other };
            self.host.announce(format!("The host can't save the room ({cause}), so it would not outlast a crash."));
        }
    }

    fn flush(&mut self) {
        while let Some((id, message)) = self.host.poll() {
            let is_last = message.is_err();
            if self.outlets.get(&id).is_none_or(|outlet| outlet.try_send(message).is_err()) || is_last {
                self.outlets.remove(&id);
                self.host.closed(id, now());
            }
        }
    }
}
