//! The authority of a pod: a state machine with no socket, file or clock.
//!
//! Give it input, call [`Host::advance`], store the game, call [`Host::show_views`], take all that [`Host::poll`] has,
//! and come back at [`Host::next_wakeup`].

mod admission;
mod cards;
mod commands;
mod game;
mod seats;
mod succession;
mod talk;

use std::collections::{BTreeMap, VecDeque};
use std::net::IpAddr;
use std::sync::OnceLock;
use std::time::Duration;

use rummage_engine::bot::Level;
use rummage_engine::catalog::Catalog;
use rummage_engine::{ChangeWriter, Preferences, Table, Viewer};
use serde::{Deserialize, Serialize};

use self::cards::Difference;
use self::game::Shuffle;
use crate::chat::ChatRoom;
use crate::limits::{ABANDONED, GROUP_KEPT, MESSAGES, Meter, RESEND_COST};
use crate::room::{CardIndex, CheckedDeck, Print, Standings, catalog_digest};
use crate::voice::Listener;
use crate::wire::{ToGuest, ToHost};
use crate::{Avatar, Digest, Ending, Key, Listing, PodId, PodSettings, Room, Secret, Stage, Time, room};

/// Tells a connection from all others, past and present.
pub(crate) type LinkId = u64;

/// The reason for a refusal.
type Handled = Result<(), String>;

fn require(holds: bool, refusal: &str) -> Handled {
    if holds { Ok(()) } else { Err(refusal.to_owned()) }
}

/// All that a pod needs, beside its game, to go on after a restart.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct HostState {
    /// The player or server that runs it.
    pub host: Key,
    pub pod: PodId,
    pub secret: Secret,
    pub settings: PodSettings,
    pub stage: Stage,
    password: Option<Digest>,
    owner: Key,
    run_by_server: bool,
    terms: u64,
    seats: Vec<Option<Key>>,
    members: Vec<Member>,
    banned: Vec<(Key, String)>,
    /// Of the game that is being played, or was.
    shares: Vec<Digest>,
    /// When that game began, in milliseconds since 1970.
    #[serde(default)]
    began: u64,
    #[serde(default)]
    standings: Standings,
}

#[derive(Clone, Serialize, Deserialize)]
struct Member {
    key: Key,
    name: String,
    avatar: Avatar,
    bot: Option<Level>,
    deck: Option<CheckedDeck>,
    preferences: Preferences,
    /// It holds a person's seat of a saved game, under a made-up key, until someone takes it.
    #[serde(default)]
    vacant: bool,
    /// A person who is ready has one.
    #[serde(skip)]
    commitment: Option<Digest>,
    /// When a person who is not connected was last here. Zero if they are not expected back.
    #[serde(skip)]
    left_at: Time,
    /// When their connection ended, for whatever reason.
    #[serde(skip)]
    disconnected_at: Time,
    #[serde(skip)]
    chat: Meter,
}

/// A member's connection.
struct Link {
    id: LinkId,
    messages: Meter,
    /// During a game.
    screen: Option<(Viewer, ChangeWriter)>,
    /// Whether their voice is on, and whose they were last told is.
    listens: bool,
    listeners: Vec<Listener>,
    /// While the pod gathers: the index of their card data, if that is not the host's.
    cards: Option<CardIndex>,
    /// Their route and round trip, as they last told them.
    measured: Option<(crate::Route, Duration)>,
}

pub(crate) struct Host {
    state: HostState,
    catalog: Catalog,
    catalog_digest: OnceLock<Digest>,
    differences: Vec<Difference>,
    /// While the pod gathers: the cards of each player's deck.
    prints: BTreeMap<Key, Vec<Print>>,
    /// To whom the table is being asked to give a seat.
    seat_taker: Option<Key>,
    links: BTreeMap<Key, Link>,
    chat_room: ChatRoom,
    table: Option<Table>,
    /// The table's last step is not yet safe, so it takes no further one.
    is_withheld: bool,
    shuffle: Option<Shuffle>,
    /// Who may not come back unaided.
    kicked: VecDeque<Key>,
    password_tries: BTreeMap<IpAddr, Meter>,
    all_password_tries: Meter,
    /// Where secrets come from, and how many have been drawn.
    entropy: (Digest, u64),
    /// The latest time given.
    now: Time,
    /// When someone was last connected.
    visited_at: Time,
    /// The room as last sent is out of date.
    stale: bool,
    /// The state as last taken is out of date.
    unsaved: bool,
    outbox: VecDeque<(LinkId, Result<ToGuest, Ending>)>,
}

impl HostState {
    /// A server runs it if `host` is not `owner`.
    pub fn new(
        host: Key,
        owner: Key,
        settings: PodSettings,
        password: Option<&str>,
        entropy: Digest,
    ) -> Result<HostState, String> {
        let settings = settings.checked()?;
        let mut state = HostState {
            host,
            pod: PodId::hash("pod", &[&entropy.0]),
            secret: Secret::hash("secret", &[&entropy.0]),
            seats: vec![None; settings.seats],
            settings,
            stage: Stage::Gathering,
            password: None,
            owner,
            run_by_server: host != owner,
            terms: 0,
            members: Vec::new(),
            banned: Vec::new(),
            shares: Vec::new(),
            began: 0,
            standings: Standings::default(),
        };
        state.set_password(password)?;
        Ok(state)
    }

    pub fn listing(&self) -> Option<Listing> {
        let people = self.members.iter().filter(|member| member.bot.is_none());
        self.settings.public.then(|| Listing {
            host: self.host,
            pod: self.pod,
            name: self.settings.name.clone(),
            variant: self.settings.rules.variant,
            seats: self.seats.len(),
            taken: self.seats.iter().flatten().count(),
            people: people.map(|member| (member.key, member.name.clone())).collect(),
            has_password: self.password.is_some(),
            run_by_server: self.run_by_server,
            playing: self.stage != Stage::Gathering,
            bracket_cap: self.settings.rules.bracket_cap,
            ping: Duration::ZERO,
        })
    }

    fn member(&mut self, key: Key) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.key == key)
    }

    pub fn name(&self, key: Key) -> String {
        self.members.iter().find(|member| member.key == key).map(|member| member.name.clone()).unwrap_or_default()
    }

    fn seat_of(&self, key: Key) -> Option<usize> {
        self.seats.iter().position(|seat| *seat == Some(key))
    }

    /// In turn order.
    fn players(&self) -> impl Iterator<Item = &Member> {
        self.seats.iter().filter_map(|seat| self.members.iter().find(|member| Some(member.key) == *seat))
    }
}

impl Host {
    /// `table` is the game of a pod that goes on after a restart. It is adjourned until its people are back.
    pub fn new(mut state: HostState, table: Option<Table>, catalog: Catalog, entropy: Digest, now: Time) -> Host {
        state.members.iter_mut().for_each(|member| (member.left_at, member.disconnected_at) = (now, now));
        let mut host = Host {
            state,
            catalog,
            catalog_digest: OnceLock::new(),
            differences: Vec::new(),
            prints: BTreeMap::new(),
            seat_taker: None,
            links: BTreeMap::new(),
            chat_room: ChatRoom::new(entropy),
            table,
            is_withheld: false,
            shuffle: None,
            kicked: VecDeque::new(),
            password_tries: BTreeMap::new(),
            all_password_tries: Meter::default(),
            entropy: (entropy, 0),
            now,
            visited_at: now,
            stale: true,
            unsaved: true,
            outbox: VecDeque::new(),
        };
        host.pick_up_game();
        host.table.iter_mut().for_each(|table| table.adjourn(crate::time::instant(now)));
        host
    }

    pub fn handle(&mut self, id: LinkId, message: ToHost, now: Time) {
        self.now = now;
        let Some((&key, link)) = self.links.iter_mut().find(|(_, link)| link.id == id) else { return };
        let (before, cost) = (link.messages, if matches!(message, ToHost::Resend) { RESEND_COST } else { 1 });
        if !link.messages.take(MESSAGES, cost, now) {
            return self.disconnect(key, Ending::Flooded);
        }
        let decisions = self.table.as_ref().map(Table::decisions);
        let handled = match message {
            ToHost::Command(command) => self.command(key, command),
            ToHost::Deck(choice) => self.choose_deck(key, choice),
            ToHost::Cards(part) => self.take_card_index(key, part),
            ToHost::Link(route, ping) => return self.note_link(key, route, ping),
            ToHost::Ready(ready) => return self.get_ready(key, ready),
            ToHost::Share(share) => return self.take_share(key, share),
            ToHost::Say(channel, speech) => return self.say(key, channel, speech),
            ToHost::Listen(listens) => return self.listen(key, listens),
            ToHost::Play(request) => self.play(key, request),
            ToHost::Resend => return self.show_game(key),
            ToHost::Leave => return self.leave(key),
            // Whoever stores the game takes these.
            ToHost::Holder(_) => return,
        };
        if let Some(link) = self.links.get_mut(&key).filter(|_| self.table.as_ref().map(Table::decisions) > decisions) {
            link.messages = before;
        }
        handled.unwrap_or_else(|refusal| self.send(key, ToGuest::Refused(refusal)));
    }

    pub fn advance(&mut self, now: Time) {
        self.now = now;
        if !self.links.is_empty() {
            self.visited_at = now;
        }
        self.give_up_on_the_absent();
        self.chat_room.due_timers(now).into_iter().for_each(|post| self.deliver(&post));
        self.advance_game();
        self.show_room();
        self.show_listeners();
    }

    pub fn poll(&mut self) -> Option<(LinkId, Result<ToGuest, Ending>)> {
        self.outbox.pop_front()
    }

    pub fn next_wakeup(&self) -> Option<Time> {
        let table =
            self.table.as_ref().filter(|_| !self.is_withheld).and_then(Table::next_wakeup).map(crate::time::of_instant);
        let absent = self.absent().map(|(_, until)| until).min();
        let shuffle = self.shuffle.as_ref().map(|shuffle| shuffle.until);
        [table, absent, shuffle, self.chat_room.next_wakeup(), self.abandoned_at()].into_iter().flatten().min()
    }

    /// When a server's pod closes, if nobody comes.
    pub fn abandoned_at(&self) -> Option<Time> {
        let mut people = self.state.members.iter().filter(|member| member.bot.is_none());
        let PodSettings { public, starts_when_ready, .. } = self.state.settings;
        let wait = match self.state.stage {
            Stage::Playing => ABANDONED,
            _ if !public && !starts_when_ready && !self.state.standings.is_empty() => GROUP_KEPT,
            _ if people.next().is_some() => self.patience(),
            _ => crate::limits::PATIENCE,
        };
        (self.state.run_by_server && self.links.is_empty()).then_some(self.visited_at + wait)
    }

    /// The state, if it has changed since it was last taken.
    pub fn take_unsaved(&mut self) -> Option<&HostState> {
        std::mem::take(&mut self.unsaved).then_some(&self.state)
    }

    pub fn table(&mut self) -> Option<&mut Table> {
        self.table.as_mut()
    }

    pub fn stage(&self) -> Stage {
        self.state.stage
    }

    fn send(&mut self, to: Key, message: ToGuest) {
        self.outbox.extend(self.links.get(&to).map(|link| (link.id, Ok(message))));
    }

    fn note_link(&mut self, key: Key, route: crate::Route, ping: Duration) {
        if let Some(link) = self.links.get_mut(&key) {
            (link.measured, self.stale) = (Some((route, ping.min(crate::limits::PATIENCE))), true);
        }
    }

    fn connected(&self) -> Vec<Key> {
        self.links.keys().copied().collect()
    }

    fn secret(&mut self) -> Digest {
        self.entropy.1 += 1;
        Digest::hash("host", &[&self.entropy.0.0, &self.entropy.1.to_le_bytes()])
    }

    fn show_room(&mut self) {
        if std::mem::take(&mut self.stale) {
            self.unsaved = true;
            self.connected().into_iter().for_each(|key| self.send(key, ToGuest::Room(Box::new(self.room(key)))));
        }
    }

    fn room(&self, viewer: Key) -> Room {
        let HostState { settings, owner, run_by_server, stage, terms, seats, members, banned, .. } = &self.state;
        let shown = |member: &Member| room::Member {
            key: member.key,
            name: member.name.clone(),
            avatar: Avatar::default(),
            bot: member.bot,
            connected: member.bot.is_some() || self.links.contains_key(&member.key),
            deck: member.deck.as_ref().map(|deck| deck.shown(viewer == member.bot.map_or(member.key, |_| *owner))),
            has_left: member.left_at.is_zero() && member.bot.is_none() && !self.links.contains_key(&member.key),
            vacant: member.vacant,
            link: self.links.get(&member.key).and_then(|link| link.measured),
            ready: member.is_ready(),
        };
        Room {
            settings: settings.clone(),
            has_password: self.state.password.is_some(),
            owner: *owner,
            run_by_server: *run_by_server,
            stage: *stage,
            terms: *terms,
            seats: seats.clone(),
            members: members.iter().map(shown).collect(),
            banned: if viewer == *owner { banned.clone() } else { Vec::new() },
            began: self.state.began,
            standings: self.state.standings.totals(),
            cards: (*stage == Stage::Gathering)
                .then(|| *self.catalog_digest.get_or_init(|| catalog_digest(&self.catalog))),
            differences: self.differences_for(viewer),
            prints: self.prints_for(viewer),
        }
    }
}

impl Member {
    fn new(key: Key, name: String, avatar: Avatar) -> Member {
        let (bot, deck, preferences, commitment, left_at, disconnected_at, chat) = Default::default();
        Member { key, name, avatar, bot, deck, preferences, vacant: false, commitment, left_at, disconnected_at, chat }
    }

    fn is_ready(&self) -> bool {
        self.deck.as_ref().is_some_and(|deck| deck.obstacle().is_none())
            && (self.bot.is_some() || self.commitment.is_some())
    }
}
