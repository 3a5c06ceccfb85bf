//! The task that runs a [`Host`]: its clock and its connections.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use rummage_engine::catalog::Catalog;
use tokio::runtime::Handle;
use tokio::sync::{mpsc, watch};

use super::sealer::Sealer;
use super::unlocking::unlock;
use super::{Opening, PodFolder};
use crate::host::{Host, LinkId};
use crate::limits::{Meter, SAVES};
use crate::quic::{Datagrams, Link, Outlet, Pipe};
use crate::sealed::{Bytes, FromHolder, Replicator, SealedSave, ToHolder};
use crate::time::sleep_until;
use crate::voice::VoiceRouter;
use crate::wire::{Join, ToGuest, ToHost};
use crate::{Ending, Key, Keys, Listing, Network, Stage, Time, now};

/// How long a host that quits waits for the players to have the game as it leaves it.
const PARTING: Duration = Duration::from_millis(1500);

pub(super) enum Event {
    Open(Box<Arrival>),
    Message(LinkId, Box<ToHost>),
    Closed(LinkId),
    Announce(String),
    Quit,
    /// The players have, or may have, another host.
    StepDown,
}

pub(super) struct Arrival {
    pub id: LinkId,
    pub key: Key,
    origin: IpAddr,
    join: Join,
    pub outlet: Outlet<ToGuest>,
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
}

struct Task {
    host: Host,
    voice_router: VoiceRouter,
    outlets: HashMap<LinkId, (Key, Outlet<ToGuest>)>,
    sealer: Sealer,
    listing: watch::Sender<Option<Listing>>,
    saves: Meter,
    /// When a host that is quitting stops waiting.
    quits_at: Option<Time>,
}

impl Runner {
    /// With a sealed save, the pod waits for its key and then has its game.
    pub fn spawn(
        network: &Network,
        (opening, save): (Opening, Option<SealedSave>),
        catalog: Catalog,
        folder: PodFolder,
        keys: Keys,
    ) -> Runner {
        let ((events, mut inbox), (lister, listing)) = (mpsc::channel(64), watch::channel(opening.state.listing()));
        let (entropy, voice_router) = (network.entropy(), VoiceRouter::default());
        let runner = Runner { events, voice_router: voice_router.clone(), links: network.links().clone(), listing };
        network.games().spawn(async move {
            let unlocked = match save {
                Some(save) => unlock(opening, save, &mut inbox).await,
                None => Some((opening, Vec::new())),
            };
            let Some((Opening { state, table, store, term, secrets, goes_on }, arrivals)) = unlocked else { return };
            let mut host = Host::new(state, table, catalog, entropy, now());
            if let Some(table) = host.table().filter(|_| goes_on) {
                table.go_on_at_quorum();
            }
            host.withhold(true);
            let sealer = Sealer::new(Replicator::new(&keys, term, secrets), folder, store);
            let (outlets, saves, quits_at) = Default::default();
            let mut task = Task { host, voice_router, outlets, sealer, listing: lister, saves, quits_at };
            arrivals.into_iter().for_each(|arrival| task.open(arrival));
            task.run(inbox).await;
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
            _ = events.send(Event::Open(Box::new(Arrival { id, key, origin, join, outlet }))).await;
            while let Some(Ok(message)) = inlet.recv().await {
                _ = events.send(Event::Message(id, Box::new(message))).await;
            }
            _ = events.send(Event::Closed(id)).await;
        });
    }

    /// A line in the pod's chat, from a server's operator.
    pub fn announce(&self, text: String) {
        let events = self.events.clone();
        tokio::spawn(async move { _ = events.send(Event::Announce(text)).await });
    }

    pub async fn stop(&self) {
        _ = self.events.send(Event::Quit).await;
        self.events.closed().await;
    }

    pub async fn step_down(&self) {
        _ = self.events.send(Event::StepDown).await;
        self.events.closed().await;
    }
}

impl Task {
    async fn run(mut self, mut inbox: mpsc::Receiver<Event>) {
        let why = loop {
            self.host.advance(now());
            self.voice_router.set(self.host.participants());
            // Nobody is told of a step that a crash could still lose.
            if self.sealer.keep(&mut self.host) {
                let listing = self.host.state().listing();
                self.listing.send_if_modified(|old| std::mem::replace(old, listing.clone()) != listing);
            }
            self.flush();
            if self.host.abandoned_at().is_some_and(|time| time <= now()) {
                _ = self.sealer.folder.remove();
                return;
            } else if self.quits_at.is_some_and(|time| self.sealer.is_settled || time <= now()) {
                break self.last_words();
            }
            let wakeups = [self.host.next_wakeup(), self.sealer.next_wakeup(now()), self.quits_at];
            let event = tokio::select! {
                biased;
                event = inbox.recv() => event,
                () = sleep_until(wakeups.into_iter().flatten().min()) => continue,
            };
            match event {
                Some(Event::Open(arrival)) => self.open(*arrival),
                Some(Event::Message(id, message)) => match *message {
                    ToHost::Holder(message) => self.hear_holder(id, message),
                    message => {
                        if let (ToHost::Leave, Some((key, _))) = (&message, self.outlets.get(&id)) {
                            self.sealer.left(*key);
                        }
                        self.host.handle(id, message, now());
                    }
                },
                Some(Event::Closed(id)) => self.close(id),
                Some(Event::Announce(notice)) => self.host.announce(notice),
                Some(Event::Quit) if self.host.stage() == Stage::Playing => {
                    self.quits_at = Some(now() + PARTING);
                    self.sealer.replicator.part();
                }
                Some(Event::Quit) | None => break self.last_words(),
                Some(Event::StepDown) => break Ending::NoHost,
            }
        };
        self.voice_router.set(Default::default());
        self.outlets.values().for_each(|(_, outlet)| _ = outlet.try_send(Err(why)));
    }

    fn last_words(&self) -> Ending {
        match self.host.stage() {
            _ if self.host.is_run_by_server() => Ending::Suspended,
            Stage::Playing if self.sealer.counts(self.host.state().host) => Ending::Suspended,
            Stage::Playing => Ending::NoHost,
            _ => Ending::Closed,
        }
    }

    fn open(&mut self, Arrival { id, key, origin, join, outlet }: Arrival) {
        self.outlets.insert(id, (key, outlet));
        self.host.open(id, key, origin, join, now());
    }

    fn close(&mut self, id: LinkId) {
        self.host.closed(id, now());
        self.sealer.replicator.closed(id);
    }

    fn hear_holder(&mut self, id: LinkId, message: FromHolder) {
        let (Some((key, outlet)), replicator) = (self.outlets.get(&id), &mut self.sealer.replicator) else { return };
        match message {
            FromHolder::Hello(share_key, progress) => replicator.connected(*key, id, share_key, progress),
            FromHolder::Stored(progress) => replicator.stored(*key, progress),
            FromHolder::Save(name) => {
                let saved = match self.saves.take(SAVES, 1, now()) {
                    true => replicator.save(&mut self.host, *key, name.as_deref()).map(Bytes),
                    false => Err("The game has just been saved many times. Try again in a moment.".to_owned()),
                };
                _ = outlet.try_send(Ok(ToGuest::Holder(ToHolder::Saved(saved))));
            }
            FromHolder::Share(_) => {}
        }
    }

    fn flush(&mut self) {
        let for_holder = |(id, message)| (id, Ok(ToGuest::Holder(message)));
        while let Some((id, message)) = self.host.poll().or_else(|| self.sealer.replicator.poll().map(for_holder)) {
            let is_last = message.is_err();
            // One that the guest has closed may still have their last words to come, and then its own event.
            let is_choked =
                |(_, outlet): &(Key, Outlet<ToGuest>)| outlet.try_send(message).is_err() && !outlet.is_closed();
            if self.outlets.get(&id).is_none_or(is_choked) || is_last {
                self.outlets.remove(&id);
                self.close(id);
            }
        }
    }
}
