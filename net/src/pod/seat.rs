//! The task that runs a [`Guest`]: it connects, connects again, and tells the window.

use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rummage_engine::{Feed, Match, Order, Recorder, Snapshot, Update};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::holding::Holding;
use super::standby::Standby;
use super::{Pod, PodState, Remembered, Runner};
use crate::client::{Shared, backoff, lock};
use crate::guest::{Guest, GuestEvent, Input};
use crate::limits::BACKLOG;
use crate::peers::Peers;
use crate::quic::{Datagrams, Pipe};
use crate::sealed::{Role, SharedStore};
use crate::wire::{Hello, Join, ToGuest, ToHost};
use crate::{Client, Connection, Ending, Key, Listing, Room, Route, Stage, Time, Token, VoiceLine, now};

/// How long the players of a host who has quit leave the game as it is, in case they are all stopping for the night.
const AFTER_QUITTING: Duration = Duration::from_secs(30);

pub(super) enum Call {
    Input(Input),
    Order(Order),
    Leave,
    Quit,
}

pub(super) enum Way {
    Here(Runner),
    /// This machine was the host, and waits for an election. The pod is announced until this is dropped.
    Sealed(watch::Sender<Option<Listing>>),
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
    host: Key,
    connection: quinn::Connection,
    route: Route,
}

pub(super) struct Seat {
    pub client: Client,
    pub shared: Arc<Shared<PodState>>,
    game: Arc<Mutex<Option<Match>>>,
    calls: UnboundedSender<Call>,
    pub way: Way,
    /// An election has just changed the way.
    pub has_moved: bool,
    pub peers: Peers,
    pub standby: Standby,
    pub holding: Holding,
    /// What the host says that it waits for.
    pub host_waits: Option<String>,
    /// Whether the last snapshot was of a game that had its players, and when the host of such a game was lost.
    is_under_way: bool,
    pub played_at: Option<Time>,
    has_left: bool,
    voice: VoiceLine,
    guest: Guest,
    pub remembered: Remembered,
    /// As it is on disk.
    stored: Option<Remembered>,
    is_store_failing: bool,
    feed: Option<Feed>,
    /// The host's replay too has only its own view.
    recorder: Option<Recorder>,
    /// Whether the room has come at all, and whether on the latest connection.
    pub was_in: bool,
    pub is_in: bool,
    /// Of the connections that have ended.
    past_traffic: u64,
}

impl Seat {
    pub fn new(
        client: &Client,
        pod: &Pod,
        (remembered, store): (Remembered, SharedStore),
        peers: Peers,
        way: Way,
    ) -> Seat {
        let mut standby = Standby::new(client, peers.clone(), remembered.invite.pod, remembered.seated.clone(), store);
        match way {
            Way::Here(_) => standby.election.set_role(Role::Host),
            Way::Sealed(_) => standby.election.was_host = true,
            Way::Dial(_) => {}
        }
        lock(&pod.shared.state).deck = remembered.memory.deck.clone().map(Arc::new);
        let seat = Seat {
            client: client.clone(),
            shared: pod.shared.clone(),
            game: pod.game.clone(),
            calls: pod.calls.clone(),
            way,
            has_moved: false,
            peers,
            standby,
            holding: Holding::default(),
            host_waits: None,
            is_under_way: false,
            played_at: None,
            has_left: false,
            voice: pod.voice.clone(),
            guest: Guest::new(pod.me, remembered.memory.clone(), client.network.entropy())
                .comparing_with(client.catalog.clone()),
            remembered,
            stored: None,
            is_store_failing: false,
            feed: None,
            recorder: None,
            was_in: false,
            is_in: false,
            past_traffic: 0,
        };
        seat.take_calls();
        seat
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
            failures = if self.is_in { 1 } else { failures + 1 };
            self.lose_host(why);
            self.guest.disconnected();
            self.voice.set_outbound(None);
            self.voice.set_listeners(Vec::new());
            self.past_traffic = lock(&self.shared.state).traffic;
            // A server has not heard of a host that is restarting.
            let may_return = why.passes() || (why == Ending::Vanished && (self.is_introduced() || self.has_copy()));
            if std::mem::take(&mut self.has_moved)
                || (why == Ending::NoHost && self.follows() && self.peers.look_past_host())
            {
                failures = 0;
            } else if !may_return || !(self.was_in || self.remembered.playing) || matches!(self.way, Way::Here(_)) {
                break why;
            }
            self.shared.update(|state| state.connection = Connection::Reconnecting(why));
        };
        if matches!(why, Ending::Vanished | Ending::Banned) && self.remembered.playing {
            _ = self.remembered.forget(&self.client.player);
        }
        let has_guest_left = self.has_left && !self.remembered.is_hosted();
        self.stop_hosting(self.has_left).await;
        self.stop_holding(has_guest_left);
        let Seat { shared, peers, way, standby, recorder, .. } = self;
        drop((way, standby, recorder));
        shared.update(|state| (state.connection, state.waiting) = (Connection::Ended(why), None));
        peers.close().await;
    }

    fn lose_host(&mut self, why: Ending) {
        (self.host_waits, self.holding.outbox) = (None, Vec::new());
        for _ in std::mem::take(&mut self.holding.asked) {
            self.post(Update::Refused("Nothing was saved: the connection was lost.".to_owned()));
        }
        if std::mem::take(&mut self.is_in) {
            self.played_at = (self.is_under_way && why != Ending::Suspended).then(now);
            self.standby.election.set_role(Role::Hostless(now()));
            if why == Ending::Suspended {
                self.standby.election.quiet_until = now() + AFTER_QUITTING;
            }
        }
    }

    /// Then the game can go on without its host.
    pub fn has_copy(&self) -> bool {
        lock(&self.standby.store).game().lock().is_some()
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

    /// Whether the DHT may lead to a later host. The players of a running game elect theirs.
    fn follows(&self) -> bool {
        !self.remembered.playing || self.remembered.spectating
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
            Way::Sealed(_) => {
                self.shared.update(|state| state.connection = Connection::Reconnecting(Ending::NoHost));
                return self.wait_for(std::future::pending(), calls).await;
            }
            Way::Here(runner) => {
                let ((pipe, far), (datagrams, far_datagrams)) = (Pipe::pair(BACKLOG), Datagrams::pair());
                runner.open(player.key(), Ipv4Addr::LOCALHOST.into(), join, far, far_datagrams);
                return Ok((Line { pipe, remote: None }, datagrams));
            }
        }
        let (links, peers) = (network.links().clone(), self.peers.clone());
        let follows = self.follows();
        let mut dialling = links.spawn(async move {
            if failures > 0 {
                sleep(backoff(failures)).await;
            }
            let (link, route) = peers.call_host(&invite, follows).await?;
            let remote = Some(Remote { host: link.key, connection: link.connection.clone(), route });
            let datagrams = Datagrams::of(&link.connection);
            Ok((Line { pipe: link.greet(Hello::Pod(join)), remote }, datagrams))
        });
        let line = self.wait_for(&mut dialling, calls).await;
        dialling.abort();
        line?.unwrap_or(Err(Ending::Unreachable))
    }

    /// While there is no connection. The error says that the player is going, or that the pod has a new host.
    async fn wait_for<T>(
        &mut self,
        work: impl Future<Output = T>,
        calls: &mut UnboundedReceiver<Call>,
    ) -> Result<T, Ending> {
        let mut work = std::pin::pin!(work);
        while !self.follow_election().await {
            tokio::select! {
                done = &mut work => return Ok(done),
                call = calls.recv() => self.obey(call).or(Err(Ending::Left))?,
                () = self.standby.wait() => {}
            }
            self.tell();
        }
        Err(Ending::NoHost)
    }

    async fn talk(&mut self, mut line: Line, calls: &mut UnboundedReceiver<Call>) -> Ending {
        if let Some(remote) = line.remote.as_ref().filter(|remote| remote.host != self.remembered.invite.host) {
            self.move_to(remote.host);
        }
        let for_good = loop {
            tokio::select! {
                message = line.pipe.next() => if let Err(why) = message.and_then(|message| self.hear(message)) {
                    return why;
                },
                call = calls.recv() => if let Err(for_good) = self.obey(call) {
                    break for_good;
                },
                () = self.standby.wait() => {}
                () = sleep(Duration::from_secs(2)) => self.retry_writes(),
            }
            self.measure(line.remote.as_ref());
            self.store_contacts();
            self.tell();
            self.holding.outbox.drain(..).for_each(|message| line.pipe.send(ToHost::Holder(message)));
            std::iter::from_fn(|| self.guest.poll()).for_each(|message| line.pipe.send(message));
            if self.follow_election().await {
                return Ending::NoHost;
            }
        };
        // A host leaves only a game that others can go on with.
        let has_successor = self.remembered.playing && self.remembered.seated.names.len() > 1;
        self.has_left = for_good && (line.remote.is_some() || has_successor);
        if self.has_left {
            self.remembered.playing &= line.remote.is_none();
            self.store();
            line.pipe.send(ToHost::Leave);
        }
        if self.has_left || line.remote.is_some() {
            _ = line.pipe.outlet.try_send(Err(Ending::Left));
            _ = timeout(Duration::from_secs(2), async { while line.pipe.next().await.is_ok() {} }).await;
        }
        Ending::Left
    }

    fn hear(&mut self, message: ToGuest) -> Result<(), Ending> {
        match message {
            ToGuest::Room(room) if self.is_outdated(&room) => Err(Ending::NoHost),
            message => self.guest.handle(message, now()),
        }
    }

    /// The error says that the player is going, and whether for good.
    fn obey(&mut self, call: Option<Call>) -> Result<(), bool> {
        match call {
            Some(Call::Input(input)) => self.guest.input(input, now()),
            Some(Call::Order(Order::Request(request))) => self.guest.input(Input::Play(request), now()),
            Some(Call::Order(Order::Save(name))) => self.ask_for_save(Some(name), None),
            Some(Call::Order(Order::Report(file))) => self.ask_for_save(None, Some(file)),
            Some(Call::Leave) => return Err(true),
            Some(Call::Quit) | None => return Err(!self.remembered.playing || self.remembered.spectating),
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
                GuestEvent::Holder(message) => self.hear_as_holder(message),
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
        self.hold_for(&room);
        (self.was_in, self.is_in) = (true, true);
        self.peers.set_room(&room);
        self.remembered.name = room.settings.name.clone();
        self.remembered.is_group = room.standings.iter().any(|standing| standing.games > 1);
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

    pub fn store(&mut self) {
        if self.was_in && self.stored.as_ref() != Some(&self.remembered) {
            let failure = self.remembered.store(&self.client.player).err();
            self.stored = failure.is_none().then(|| self.remembered.clone());
            if let (false, Some(error)) = (std::mem::replace(&mut self.is_store_failing, failure.is_some()), failure) {
                self.shared.notify(format!("This pod can't be remembered. {error}"));
            }
        }
    }

    fn begin(&mut self) {
        let (calls, wake) = (self.calls.clone(), self.client.wake.clone());
        let (game, feed) = Match::linked(move |order| _ = calls.send(Call::Order(order)), move || wake());
        (*lock(&self.game), self.feed) = (Some(game), Some(feed));
        // The same game has the same replay, however often it is joined.
        let (player, terms) =
            (&self.client.player, lock(&self.shared.state).room.as_ref().map_or(0, |room| room.terms));
        let name = Token::<12>::hash("replay", &[&player.key().0, &self.remembered.invite.pod.0, &terms.to_be_bytes()]);
        let recorder = Recorder::named(player.home(), &name.to_string());
        self.feed.iter().for_each(|feed| feed.set_replay(recorder.path()));
        self.recorder = Some(recorder);
        (self.shared.wake)();
    }

    /// The pod has moved on from a finished game, so its replay may have all hands.
    pub fn unseal_replay(&mut self) {
        if let (Some(transcript), Some(recorder)) = (self.guest.transcript.take(), &mut self.recorder)
            && let Err(error) = recorder.add_transcript(&transcript)
        {
            self.shared.notify(format!("This game's replay keeps only your own view. {error}"));
        }
    }

    fn record(&mut self, snapshot: &Snapshot) {
        if let Some(Err(error)) = self.recorder.as_mut().map(|recorder| recorder.record(snapshot)) {
            self.recorder = None;
            self.shared.notify(format!("This game's replay can't be kept. {error}"));
        }
    }

    fn show(&mut self, update: Update) {
        if let Update::Snapshot(snapshot) = &update {
            lock(&self.shared.chat)
                .set_lives(snapshot.view.players.iter().map(|it| (it.name.clone(), it.life)).collect());
            self.is_under_way = snapshot.status.waiting.is_none();
            self.holding.is_voting = snapshot.status.vote.is_some();
            self.record(snapshot);
        }
        self.post(update);
    }

    pub fn post(&self, update: Update) {
        if let Some(feed) = &self.feed {
            feed.post(update);
        }
    }
}
