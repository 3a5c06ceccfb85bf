//! A pod as the window holds it, whether this machine runs it or not.

mod autopilot;
mod files;
mod from_save;
mod holding;
mod hosting;
mod opening;
mod runner;
mod sealer;
mod seat;
mod standby;
mod unlocking;

use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, mpsc as blocking};
use std::time::Duration;

use rummage_engine::catalog::{Catalog, Deck};
use rummage_engine::{Match, Preferences, Request};
use rummage_voice::Frame;
use tokio::sync::mpsc;

pub use self::autopilot::Autopilot;
pub(crate) use self::files::PodFolder;
pub use self::files::Remembered;
pub(crate) use self::opening::Opening;
pub(crate) use self::runner::Runner;
use self::seat::{Call, Seat, Way};
use crate::chat::{Channel, Chat};
use crate::client::{Shared, lock};
use crate::guest::Input;
use crate::host::HostState;
use crate::peers::Peers;
use crate::sealed::SharedStore;
use crate::{
    Client, Command, Connection, DeckChoice, Digest, Exposure, FileError, Invite, Key, PodSettings, Reach, Reveal,
    Room, Route, ShuffleCheck, VoiceLine,
};

#[derive(Clone, Debug)]
pub struct HostOptions {
    pub settings: PodSettings,
    pub password: Option<String>,
    pub exposure: Exposure,
}

#[derive(Clone, Debug, Default)]
pub struct JoinOptions {
    pub password: Option<String>,
    pub spectate: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("{0}")]
    Settings(String),
    #[error("Nobody can listen at {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("The pod's game can't be opened: {0}")]
    Game(String),
}

/// Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct PodState {
    pub connection: Connection,
    /// Why the game stands still for want of a host, a majority or a disk: a sentence.
    pub waiting: Option<String>,
    /// The last that was heard of it.
    pub room: Option<Arc<Room>>,
    /// A host has none for the few seconds that its router is being asked for a port.
    pub invite: Option<Invite>,
    /// Who can come to a host, and who has been contacted.
    pub reach: Option<Reach>,
    /// For a guest.
    pub route: Option<Route>,
    pub ping: Duration,
    /// The bytes of all UDP packets that have come and gone.
    pub traffic: u64,
    /// The deck that this player has chosen, here or when they were last here.
    pub deck: Option<Arc<DeckChoice>>,
    /// For a player, once the game is over.
    pub shuffle: Option<ShuffleCheck>,
}

/// Dropping it leaves the room. In the middle of a game it keeps the seat, or the whole pod, for [`Pod::resume`].
pub struct Pod {
    me: Key,
    is_resumed: bool,
    catalog: Catalog,
    shared: Arc<Shared<PodState>>,
    game: Arc<Mutex<Option<Match>>>,
    calls: mpsc::UnboundedSender<Call>,
    voice: VoiceLine,
    /// Hangs up when the last words have been sent.
    finished: Mutex<blocking::Receiver<()>>,
}

impl Pod {
    /// Opens a room, with this player in its first seat.
    pub fn host(client: &Client, options: HostOptions) -> Result<Pod, OpenError> {
        let (state, remembered) = Pod::new_room(client, options)?;
        let opening = Opening::new(state, None, &remembered.folder(&client.player));
        hosting::open(client, remembered, opening, None)
    }

    fn new_room(client: &Client, options: HostOptions) -> Result<(HostState, Remembered), OpenError> {
        let (me, password) = (client.player.key(), options.password.as_deref());
        let state =
            HostState::new(me, me, options.settings, password, Digest::random()).map_err(OpenError::Settings)?;
        let invite = Invite { host: me, pod: state.pod, secret: Some(state.secret), addresses: Vec::new(), via: None };
        Ok((state, Remembered::new(invite, Some(options.exposure))))
    }

    /// A player who has a seat there already gets it back.
    pub fn join(client: &Client, invite: Invite, options: JoinOptions) -> Pod {
        let known =
            Remembered::find(&client.player, &invite).filter(|it| it.other_player.is_none() || !options.spectate);
        let known = known.and_then(|known| Some((known.player(&client.player).ok()?, known)));
        let (player, mut remembered) =
            known.unwrap_or_else(|| (client.player.clone(), Remembered::new(invite.clone(), None)));
        let client = &Client { player, ..client.clone() };
        // The invite of an earlier host says nothing new.
        let is_known_host = invite.host == remembered.invite.host;
        let is_outdated = remembered.playing && !is_known_host && remembered.founder == Some(invite.host);
        if remembered.is_hosted() && (is_known_host || is_outdated) {
            match hosting::reopen(client, remembered.clone()) {
                Ok(pod) => return pod,
                Err(_) => remembered.playing = false,
            }
        }
        if !is_outdated {
            remembered.founder = remembered.founder.or(Some(remembered.invite.host).filter(|_| !is_known_host));
            remembered.invite = invite;
        }
        (remembered.exposure, remembered.spectating) = (None, options.spectate);
        let shared = Shared::new(client, PodState { invite: Some(remembered.invite.clone()), ..PodState::default() });
        let (store, damage) = opening::read_store(&remembered.folder(&client.player));
        damage.into_iter().for_each(|damage| shared.notify(damage.to_string()));
        let peers = Peers::open(client, &mut remembered, &shared).map_err(|error| shared.notify(error.to_string()));
        Pod::seated(client, shared, (remembered, store), peers.ok(), Way::Dial(options.password))
    }

    /// Hosts it again under the same invite, or joins it again.
    pub fn resume(client: &Client, remembered: &Remembered) -> Result<Pod, OpenError> {
        let client = &Client { player: remembered.player(&client.player)?, ..client.clone() };
        if remembered.is_hosted() {
            return hosting::reopen(client, remembered.clone());
        }
        Ok(Pod::join(
            client,
            remembered.invite.clone(),
            JoinOptions { password: None, spectate: remembered.spectating },
        ))
    }

    fn seated(
        client: &Client,
        shared: Arc<Shared<PodState>>,
        files: (Remembered, SharedStore),
        peers: Option<Peers>,
        way: Way,
    ) -> Pod {
        let ((calls, inbox), (working, finished)) = (mpsc::unbounded_channel(), blocking::channel());
        let (me, catalog, finished) = (client.player.key(), client.catalog.clone(), Mutex::new(finished));
        let pod = Pod {
            me,
            is_resumed: files.0.playing,
            catalog,
            shared,
            game: Arc::default(),
            calls,
            voice: VoiceLine::default(),
            finished,
        };
        let Some(peers) = peers else {
            pod.shared.update(|state| state.connection = Connection::Ended(crate::Ending::Unreachable));
            return pod;
        };
        let seat = Seat::new(client, &pod, files, peers, way);
        client.network.games().spawn(async move {
            seat.run(inbox).await;
            drop(working);
        });
        pod
    }

    pub fn me(&self) -> Key {
        self.me
    }

    /// Whether it was opened on an unfinished game.
    pub(crate) fn is_resumed(&self) -> bool {
        self.is_resumed
    }

    pub fn state(&self) -> PodState {
        lock(&self.shared.state).clone()
    }

    /// Each game once, as it begins or is joined. The same match goes on after a lost connection.
    pub fn take_match(&self) -> Option<Match> {
        lock(&self.game).take()
    }

    /// A sentence for this player: why something was refused, or that a file could not be written.
    pub fn take_notice(&self) -> Option<String> {
        lock(&self.shared.notices).pop_front()
    }

    pub fn send(&self, command: Command) {
        self.input(Input::Command(command));
    }

    /// It ends being ready.
    pub fn choose_deck(&self, deck: &Deck, reveal: Reveal) {
        self.input(Input::Deck(DeckChoice::new(deck, reveal, &self.catalog)));
    }

    pub fn set_ready(&self, ready: bool) {
        self.input(Input::Ready(ready));
    }

    /// Call it before the game starts, so that the first prompts follow them too.
    pub fn prefer(&self, preferences: Preferences) {
        self.input(Input::Play(Request::Prefer(preferences)));
    }

    /// Don't hold it for longer than a frame, nor across [`Pod::say`].
    pub fn chat(&self) -> MutexGuard<'_, Chat> {
        lock(&self.shared.chat)
    }

    /// What the player typed: text, or a `/command`.
    pub fn say(&self, channel: Channel, typed: &str) {
        let actions = self.chat().enter(channel, typed);
        actions.into_iter().for_each(|action| self.input(Input::Chat(action)));
    }

    /// Turns voice on. `sink` is given each frame with its speaker and channel, on another thread, and must not wait.
    pub fn listen(&self, sink: impl Fn(Key, Channel, Frame) + Send + Sync + 'static) {
        self.voice.set_sink(Some(Arc::new(sink)));
        self.input(Input::Listen(true));
    }

    pub fn stop_listening(&self) {
        self.voice.set_sink(None);
        self.input(Input::Listen(false));
    }

    pub fn voice(&self) -> &VoiceLine {
        &self.voice
    }

    /// For good: a player in a game concedes, and a host hands the game over to the others.
    pub fn leave(&self) {
        _ = self.calls.send(Call::Leave);
    }

    /// Drops it, and waits up to two seconds for the others to be told: for when the program is about to end.
    pub fn close(self) {
        _ = self.calls.send(Call::Quit);
        _ = lock(&self.finished).recv_timeout(Duration::from_secs(2));
    }

    fn input(&self, input: Input) {
        _ = self.calls.send(Call::Input(input));
    }
}

impl Drop for Pod {
    fn drop(&mut self) {
        _ = self.calls.send(Call::Quit);
    }
}
