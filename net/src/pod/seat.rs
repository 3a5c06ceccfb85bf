//! The task that runs a [`Guest`]: it connects, connects again, and tells the window.

use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rummage_engine::{Feed, Match, Order, Recorder, Snapshot, Update};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender};
use tokio::time::{sleep, timeout};

use super::hosting::Hosting;
use super::{Pod, PodState, Remembered};
use crate::client::{Shared, backoff, lock};
use crate::guest::{Guest, GuestEvent, Input};
use crate::limits::BACKLOG;
use crate::peers::Peers;
use crate::quic::{Datagrams, Pipe};
use crate::wire::{Hello, Join, ToGuest, ToHost};
use crate::{Client, Connection, Ending, Room, Route, Stage, VoiceLine, now};

pub(super) enum Call {
    Input(Input),
    Order(Order),
    Leave,
    Quit,
}

pub(super) enum Way {
    Here(Hosting),
    /// With this password.
    Dial(Option<String>),
}

/// A connection to the host.
struct Line {
    pipe: Pipe<ToGuest, ToHost>,
    /// `None` for the hosting player.
    remote: Option<Remote>,
}

struct Remote {
    connection: quinn::Connection,
    route: Route,
}

pub(super) struct Seat {
    client: Client,
    shared: Arc<Shared<PodState>>,
    game: Arc<Mutex<Option<Match>>>,
    calls: UnboundedSender<Call>,
    way: Way,
    peers: Peers,
    voice: VoiceLine,
    guest: Guest,
    remembered: Remembered,
    /// As it is on disk.
    stored: Option<Remembered>,
    feed: Option<Feed>,
    /// A host's replay is its table's to keep.
    recorder: Option<Recorder>,
    /// Whether the room has come at all, and whether on the latest connection.
    was_in: bool,
    is_in: bool,
    /// Of the connections that have ended.
    past_traffic: u64,
}

impl Seat {
    pub fn new(client: &Client, pod: &Pod, remembered: Remembered, peers: Peers, way: Way) -> Seat {
        lock(&pod.shared.state).deck = remembered.memory.deck.clone().map(Arc::new);
        Seat {
            client: client.clone(),
            shared: pod.shared.clone(),
            game: pod.game.clone(),
            calls: pod.calls.clone(),
            way,
            peers,
            voice: pod.voice.clone(),
            guest: Guest::new(pod.me, remembered.memory.clone(), client.network.entropy())
                .comparing_with(client.catalog.clone()),
            remembered,
            stored: None,
            feed: None,
            recorder: None,
            was_in: false,
            is_in: false,
            past_traffic: 0,
        }
    }

    pub async fn run(mut self, mut calls: UnboundedReceiver<Call>) {
        let mut failures = 0;
        let why = loop {
            let why = match self.connect(failures, &mut calls).await {
                Ok((line, datagrams)) => {
                    self.carry_voice(datagrams);
                    self.talk(line, &mut calls).await
                }
                Err(why) => why,
            };
            failures = if std::mem::take(&mut self.is_in) { 1 } else { failures + 1 };
            self.guest.disconnected();
            self.voice.set_outbound(None);
            self.voice.set_listeners(Vec::new());
            self.past_traffic = lock(&self.shared.state).traffic;
            // A server has not heard of a host that is restarting.
            let may_return = why.passes() || (why == Ending::Vanished && self.is_introduced());
            if !may_return || !(self.was_in || self.remembered.playing) || matches!(self.way, Way::Here(_)) {
                break why;
            }
            self.shared.update(|state| state.connection = Connection::Reconnecting(why));
        };
        if matches!(why, Ending::Vanished | Ending::Banned) && self.remembered.playing {
            _ = self.remembered.forget(&self.client.player);
        }
        if let Way::Here(hosting) = &self.way {
            hosting.runner.stop().await;
        }
        self.shared.update(|state| state.connection = Connection::Ended(why));
        self.peers.close().await;
    }

    /// Beside this task, which may wait for a file. The muted and the blocked of the chat are not heard.
    fn carry_voice(&self, Datagrams { inbound, outbound }: Datagrams) {
        let shared = self.shared.clone();
        let is_silenced = move |key| {
            let chat = lock(&shared.chat);
            chat.is_muted(key) || chat.is_blocked(key)
        };
        self.voice.set_outbound(Some(outbound));
        self.client.network.links().spawn(self.voice.clone().receive(inbound, is_silenced));
    }

    fn is_introduced(&self) -> bool {
        let invite = &self.remembered.invite;
        invite.via.as_ref().is_some_and(|server| server.key != Some(invite.host))
    }

    async fn connect(
        &mut self,
        failures: u32,
        calls: &mut UnboundedReceiver<Call>,
    ) -> Result<(Line, Datagrams), Ending> {
        let Client { player, network, .. } = self.client.clone();
        let invite = self.remembered.invite.clone();
        let mut join = Join {
            pod: invite.pod,
            secret: invite.secret,
            password: None,
            profile: player.details().profile,
            spectate: self.remembered.spectating,
            unaided: self.was_in,
            heard: self.guest.heard,
        };
        match &self.way {
            Way::Dial(password) => join.password = password.clone(),
            Way::Here(hosting) => {
                let ((pipe, far), (datagrams, far_datagrams)) = (Pipe::pair(BACKLOG), Datagrams::pair());
                hosting.runner.open(player.key(), Ipv4Addr::LOCALHOST.into(), join, far, far_datagrams);
                return Ok((Line { pipe, remote: None }, datagrams));
            }
        }
        let (links, peers) = (network.links().clone(), self.peers.clone());
        let follows = !self.remembered.playing || self.remembered.spectating;
        let mut dialling = links.spawn(async move {
            if failures > 0 {
                sleep(backoff(failures)).await;
            }
            let (link, route) = peers.call_host(&invite, follows).await?;
            let remote = Some(Remote { connection: link.connection.clone(), route });
            let datagrams = Datagrams::of(&link.connection);
            Ok((Line { pipe: link.greet(Hello::Pod(join)), remote }, datagrams))
        });
        loop {
            tokio::select! {
                line = &mut dialling => return line.unwrap_or(Err(Ending::Unreachable)),
                call = calls.recv() => if self.obey(call).await.is_err() {
                    dialling.abort();
                    return Err(Ending::Left);
                },
            }
            self.tell();
        }
    }

    async fn talk(&mut self, mut line: Line, calls: &mut UnboundedReceiver<Call>) -> Ending {
        let for_good = loop {
            tokio::select! {
                message = line.pipe.next() => if let Err(why) = message.and_then(|it| self.guest.handle(it, now())) {
                    return why;
                },
                call = calls.recv() => if let Err(for_good) = self.obey(call).await {
                    break for_good;
                },
                () = sleep(Duration::from_secs(2)) => {}
            }
            self.measure(line.remote.as_ref());
            self.store_contacts();
            self.tell();
            std::iter::from_fn(|| self.guest.poll()).for_each(|message| line.pipe.send(message));
        };
        if line.remote.is_some() {
            if for_good {
                line.pipe.send(ToHost::Leave);
                self.remembered.playing = false;
                self.store();
            }
            _ = line.pipe.outlet.try_send(Err(Ending::Left));
            _ = timeout(Duration::from_secs(2), async { while line.pipe.next().await.is_ok() {} }).await;
        }
        Ending::Left
    }

    /// The error says that the player is going, and whether for good.
    async fn obey(&mut self, call: Option<Call>) -> Result<(), bool> {
        match (call, &self.way) {
            (Some(Call::Input(input)), _) => self.guest.input(input, now()),
            (Some(Call::Order(Order::Request(request))), _) => self.guest.input(Input::Play(request), now()),
            (Some(Call::Order(order)), Way::Here(hosting)) => {
                hosting.runner.order(self.client.player.key(), order).await
            }
            (Some(Call::Order(_)), Way::Dial(_)) => {
                let notice = "Only the host has the whole game, and saves it after every decision.";
                self.feed.iter().for_each(|feed| feed.post(Update::Notice(notice.to_owned())));
            }
            (Some(Call::Leave), _) => return Err(true),
            (Some(Call::Quit) | None, _) => return Err(!self.remembered.playing || self.remembered.spectating),
        }
        Ok(())
    }

    fn measure(&mut self, remote: Option<&Remote>) {
        let Some(Remote { connection, route, .. }) = remote else { return };
        let (stats, mut state) = (connection.stats(), lock(&self.shared.state));
        state.traffic = self.past_traffic + stats.udp_rx.bytes + stats.udp_tx.bytes;
        (state.route, state.ping) = (Some(*route), stats.path.rtt);
        self.guest.report_link(*route, stats.path.rtt, now());
    }

    fn tell(&mut self) {
        while let Some(events) = self.guest.poll_event() {
            match events {
                GuestEvent::Room(room) => self.enter(*room),
                GuestEvent::Refused(why) => self.shared.notify(why),
                GuestEvent::Chat(line) => {
                    lock(&self.shared.chat).hear(line);
                    (self.shared.wake)();
                }
                GuestEvent::Listeners(listeners) => {
                    self.voice.set_listeners(listeners);
                    (self.shared.wake)();
                }
                GuestEvent::Game => self.begin(),
                GuestEvent::Update(update) => self.show(update),
                GuestEvent::Shuffle(check) => self.shared.update(|state| state.shuffle = Some(check)),
                GuestEvent::Memory => {
                    self.remembered.memory = self.guest.memory.clone();
                    self.shared.update(|state| state.deck = self.guest.memory.deck.clone().map(Arc::new));
                    self.store();
                }
            }
        }
    }

    fn enter(&mut self, room: Room) {
        (self.was_in, self.is_in) = (true, true);
        self.peers.set_room(&room);
        self.remembered.name = room.settings.name.clone();
        self.remembered.players = room.players().map(|player| player.name.clone()).collect();
        self.remembered.playing = room.stage == Stage::Playing;
        self.remembered.spectating = room.seat_of(self.client.player.key()).is_none();
        self.store();
        let people = room.members.iter().filter(|member| member.bot.is_none());
        lock(&self.shared.chat).set_people(people.map(|member| (member.key, member.name.clone())).collect());
        if room.stage == Stage::Gathering {
            lock(&self.shared.chat).set_lives(Vec::new());
        }
        self.shared.update(|state| {
            state.shuffle.take_if(|_| room.stage != Stage::Over);
            (state.connection, state.room) = (Connection::Connected, Some(Arc::new(room)));
        });
    }

    fn store_contacts(&mut self) {
        let contacts = self.peers.contacts();
        if contacts != self.remembered.contacts {
            self.remembered.contacts = contacts;
            self.store();
        }
    }

    fn store(&mut self) {
        if self.was_in && self.stored.as_ref() != Some(&self.remembered) {
            self.stored = Some(self.remembered.clone());
            let stored = self.remembered.store(&self.client.player);
            stored.unwrap_or_else(|error| self.shared.notify(format!("This pod can't be remembered. {error}")));
        }
    }

    fn begin(&mut self) {
        let (calls, wake) = (self.calls.clone(), self.client.wake.clone());
        let (game, feed) = Match::linked(move |order| _ = calls.send(Call::Order(order)), move || wake());
        (*lock(&self.game), self.feed) = (Some(game), Some(feed));
        self.recorder = matches!(self.way, Way::Dial(_)).then(|| Recorder::new(self.client.player.home()));
        (self.shared.wake)();
    }

    fn record(&mut self, snapshot: &Snapshot) {
        if let Some(Err(error)) = self.recorder.as_mut().map(|recorder| recorder.record(snapshot)) {
            self.recorder = None;
            self.shared.notify(format!("This game's replay can't be kept. {error}"));
        }
        let replay = match &self.way {
            Way::Here(hosting) => hosting.runner.replay.borrow().clone(),
            Way::Dial(_) => self.recorder.as_ref().map(|recorder| recorder.path().to_owned()),
        };
        self.feed.iter().zip(replay).for_each(|(feed, file)| feed.set_replay(&file));
    }

    fn show(&mut self, update: Update) {
        if let Update::Snapshot(snapshot) = &update {
            lock(&self.shared.chat)
                .set_lives(snapshot.view.players.iter().map(|it| (it.name.clone(), it.life)).collect());
            self.record(snapshot);
        }
        if let Some(feed) = &self.feed {
            feed.post(update);
        }
    }
}
