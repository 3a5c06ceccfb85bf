//! A server's lobby, list and introductions: a state machine with no socket, file or clock.

use std::collections::{BTreeMap, VecDeque};
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use rummage_engine::{HouseRules, Variant};

use super::ServerSettings;
use super::status::{Person, PodStatus};
use crate::chat::{Channel, ChatRoom, Post, Speaker, Speech, note};
use crate::host::{HostState, LinkId};
use crate::limits::{ADDRESS_PASSWORDS, CALLS, MESSAGES, Meter, PATIENCE};
use crate::wire::{Changes, FromServer, ServerHello, Ticket, ToServer};
use crate::{Digest, Ending, Key, Listing, PodId, PodSettings, Time, text};

/// Changes to the lists are gathered for this long, and sent together.
const GATHERING: Duration = Duration::from_millis(300);

pub(super) enum Action {
    Send(LinkId, Result<FromServer, Ending>),
    Relay(Ticket, SocketAddr, SocketAddr),
    Run(Box<HostState>),
}

#[derive(Clone, Copy)]
pub(super) struct Peer {
    pub key: Key,
    pub address: SocketAddr,
    pub origin: IpAddr,
}

struct Session {
    peer: Peer,
    role: Role,
    messages: Meter,
    chat: Meter,
}

#[derive(PartialEq)]
enum Role {
    Lobby(String),
    Host(PodId),
}

#[derive(Default)]
struct Entry {
    /// Who opened it. Not known of a pod that has outlasted a restart.
    origin: Option<IpAddr>,
    listing: Option<Listing>,
    /// Those whom quick join has sent, and until when a seat is counted as theirs.
    expected: Vec<(Key, Time)>,
}

pub(super) struct ServerLobby {
    key: Key,
    sessions: BTreeMap<LinkId, Session>,
    pods: BTreeMap<(Key, PodId), Entry>,
    chat_room: ChatRoom,
    calls: BTreeMap<IpAddr, Meter>,
    password_tries: BTreeMap<IpAddr, Meter>,
    settings: ServerSettings,
    /// As the lobby was last told.
    told_pods: BTreeMap<(Key, PodId), Listing>,
    told_people: BTreeMap<Key, String>,
    tell_at: Option<Time>,
    entropy: Digest,
    actions: VecDeque<Action>,
}

fn changes<K: Ord + Copy, V: PartialEq + Clone>(old: &BTreeMap<K, V>, new: &BTreeMap<K, V>) -> Changes<K, V> {
    let gone = old.keys().filter(|key| !new.contains_key(key)).map(|key| (*key, None));
    gone.chain(
        new.iter().filter(|(key, value)| old.get(key) != Some(value)).map(|(key, value)| (*key, Some(value.clone()))),
    )
    .collect()
}

impl ServerLobby {
    pub fn new(key: Key, settings: ServerSettings, entropy: Digest) -> ServerLobby {
        let (sessions, pods, calls, password_tries, told_pods, told_people, tell_at, actions) = Default::default();
        ServerLobby {
            key,
            sessions,
            pods,
            chat_room: ChatRoom::new(entropy),
            calls,
            password_tries,
            settings,
            told_pods,
            told_people,
            tell_at,
            entropy,
            actions,
        }
    }

    pub fn configure(&mut self, settings: ServerSettings) {
        let old = std::mem::replace(&mut self.settings, settings);
        if old.info() != self.settings.info() {
            for id in self.sessions.keys().copied().collect::<Vec<_>>() {
                self.send(id, FromServer::Info(self.settings.info()));
            }
        }
    }

    pub fn status(&self) -> (Vec<Person>, Vec<PodStatus>) {
        let people = self.sessions.values().filter_map(|Session { peer, role, .. }| match role {
            Role::Lobby(name) => Some(Person { name: name.clone(), fingerprint: peer.key, address: peer.origin }),
            Role::Host(_) => None,
        });
        let pods = self.pods.iter().map(|((host, id), entry)| PodStatus {
            id: *id,
            run_by_server: *host == self.key,
            name: entry.listing.as_ref().map(|listing| listing.name.clone()),
        });
        (people.collect(), pods.collect())
    }

    fn check_password(&mut self, origin: IpAddr, given: &str, now: Time) -> Result<(), Ending> {
        let digest = |password: &str| Digest::hash("password", &[password.trim().as_bytes()]);
        if self.settings.password.trim().is_empty() {
            return Ok(());
        } else if given.is_empty() {
            return Err(Ending::ServerPassword);
        }
        self.password_tries.retain(|_, meter| !meter.is_rested(now));
        let tries = self.password_tries.entry(origin).or_default();
        if !tries.allows(ADDRESS_PASSWORDS, 1, now) {
            return Err(Ending::TooManyTries);
        } else if digest(given).matches(digest(&self.settings.password)) {
            return Ok(());
        }
        tries.take(ADDRESS_PASSWORDS, 1, now);
        Err(Ending::ServerPassword)
    }

    pub fn poll(&mut self) -> Option<Action> {
        self.actions.pop_front()
    }

    pub fn next_wakeup(&self) -> Option<Time> {
        self.tell_at.into_iter().chain(self.chat_room.next_wakeup()).min()
    }

    pub fn advance(&mut self, now: Time) {
        self.chat_room.due_timers(now).iter().for_each(|post| self.deliver(post));
        if self.tell_at.take_if(|time| *time <= now).is_none() {
            return;
        }
        let pods = self.pods.iter().filter_map(|(id, entry)| Some((*id, entry.listing.clone()?))).collect();
        let people = self.people().map(|(_, key, name)| (key, name.clone())).collect();
        let (new_pods, new_people) = (changes(&self.told_pods, &pods), changes(&self.told_people, &people));
        (self.told_pods, self.told_people) = (pods, people);
        for id in self.people().map(|(id, ..)| id).collect::<Vec<_>>() {
            self.tell(id, &new_pods, &new_people);
        }
    }

    fn tell(&mut self, id: LinkId, pods: &Changes<(Key, PodId), Listing>, people: &Changes<Key, String>) {
        if !pods.is_empty() {
            self.send(id, FromServer::Pods(pods.clone()));
        }
        if !people.is_empty() {
            self.send(id, FromServer::People(people.clone()));
        }
    }

    fn touch(&mut self, now: Time) {
        self.tell_at.get_or_insert(now + GATHERING);
    }

    fn send(&mut self, id: LinkId, message: FromServer) {
        self.actions.push_back(Action::Send(id, Ok(message)));
    }

    fn people(&self) -> impl Iterator<Item = (LinkId, Key, &String)> {
        self.sessions.iter().filter_map(|(id, session)| match &session.role {
            Role::Lobby(name) => Some((*id, session.peer.key, name)),
            Role::Host(_) => None,
        })
    }

    fn host_of(&self, key: Key, pod: PodId) -> Option<(LinkId, SocketAddr)> {
        let host = self.sessions.iter().find(|(_, it)| it.peer.key == key && it.role == Role::Host(pod));
        host.map(|(id, host)| (*id, host.peer.address))
    }

    fn secret(&mut self) -> Digest {
        self.entropy = Digest::hash("next", &[&self.entropy.0]);
        Digest::hash("secret", &[&self.entropy.0])
    }

    pub fn open(&mut self, id: LinkId, peer: Peer, hello: ServerHello, now: Time) {
        // A guest with an invite needs no password.
        if let ServerHello::Host { password, .. } | ServerHello::Lobby { password, .. } = &hello {
            if let Err(why) = self.check_password(peer.origin, password, now) {
                return self.end(id, why, now);
            }
            self.send(id, FromServer::Info(self.settings.info()));
        }
        let role = match hello {
            ServerHello::Call(host, pod) => {
                let why = self.introduce(id, peer, self.host_of(host, pod), now).err().unwrap_or(Ending::Left);
                return self.end(id, why, now);
            }
            ServerHello::Host { pod, .. } => {
                self.host_of(peer.key, pod).into_iter().for_each(|(old, _)| self.end(old, Ending::Replaced, now));
                if !self.has_room_for_a_pod(peer.origin) {
                    return self.end(id, Ending::Busy, now);
                }
                self.pods.insert((peer.key, pod), Entry { origin: Some(peer.origin), ..Entry::default() });
                self.send(id, FromServer::Welcome);
                Role::Host(pod)
            }
            ServerHello::Lobby { name, heard, .. } => {
                let old = self.people().find(|(_, key, _)| *key == peer.key).map(|(old, ..)| old);
                old.into_iter().for_each(|old| self.end(old, Ending::Replaced, now));
                self.send(id, FromServer::Welcome);
                self.tell(
                    id,
                    &changes(&BTreeMap::new(), &self.told_pods),
                    &changes(&BTreeMap::new(), &self.told_people),
                );
                self.send(id, FromServer::Chat(self.chat_room.since(heard, peer.key)));
                Role::Lobby(text::unique(&text::name(&name, "Player"), self.people().map(|(.., name)| name.as_str())))
            }
        };
        self.sessions.insert(id, Session { peer, role, messages: Meter::default(), chat: Meter::default() });
        self.touch(now);
    }

    fn introduce(
        &mut self,
        id: LinkId,
        guest: Peer,
        host: Option<(LinkId, SocketAddr)>,
        now: Time,
    ) -> Result<(), Ending> {
        self.calls.retain(|_, meter| !meter.is_rested(now));
        if !self.calls.entry(guest.origin).or_default().take(CALLS, 1, now) {
            return Err(Ending::Busy);
        }
        let (host, address) = host.ok_or(Ending::Vanished)?;
        let ticket = Ticket::hash("ticket", &[&self.secret().0]);
        self.actions.push_back(Action::Relay(ticket, address, guest.address));
        self.send(host, FromServer::Meet(guest.address, ticket));
        self.send(id, FromServer::Meet(address, ticket));
        Ok(())
    }

    pub fn end(&mut self, id: LinkId, why: Ending, now: Time) {
        self.actions.push_back(Action::Send(id, Err(why)));
        if let Some(Session { peer, role: Role::Host(pod), .. }) = self.sessions.remove(&id) {
            self.pods.remove(&(peer.key, pod));
        }
        self.touch(now);
    }

    /// `address` is where the message came from.
    pub fn handle(&mut self, id: LinkId, address: SocketAddr, message: ToServer, now: Time) {
        let Some(session) = self.sessions.get_mut(&id) else { return };
        if !session.messages.take(MESSAGES, 1, now) {
            return self.end(id, Ending::Flooded, now);
        }
        session.peer.address = address;
        let peer = session.peer;
        let answer = match (&session.role, message) {
            (&Role::Host(pod), ToServer::List(listing)) => {
                let own = |listing| Listing { host: peer.key, pod, run_by_server: false, ..listing }.tidied();
                return self.list((peer.key, pod), listing.map(own), now);
            }
            (Role::Lobby(_), ToServer::Say(channel, speech)) => return self.say(id, channel, speech, now),
            (Role::Lobby(_), ToServer::Create(settings, password)) => {
                self.create(peer, *settings, password.as_deref(), now)
            }
            (Role::Lobby(_), ToServer::QuickJoin(variant)) => self.quick_join(peer, variant, now),
            _ => return self.end(id, Ending::Garbled, now),
        };
        self.send(id, answer.unwrap_or_else(FromServer::Refused));
    }

    pub fn list(&mut self, pod: (Key, PodId), listing: Option<Listing>, now: Time) {
        self.pods.entry(pod).or_default().listing = listing;
        self.touch(now);
    }

    /// For a pod that the server ran.
    pub fn unlist(&mut self, pod: PodId, now: Time) {
        self.pods.remove(&(self.key, pod));
        self.touch(now);
    }

    fn has_room_for_a_pod(&self, origin: IpAddr) -> bool {
        let theirs = self.pods.values().filter(|entry| entry.origin == Some(origin)).count();
        let limits = self.settings.limits;
        self.pods.len() < limits.pods && (theirs < limits.pods_per_address || origin.is_loopback())
    }

    fn create(
        &mut self,
        owner: Peer,
        settings: PodSettings,
        password: Option<&str>,
        now: Time,
    ) -> Result<FromServer, String> {
        if !self.has_room_for_a_pod(owner.origin) {
            let (all, each) = (self.settings.limits.pods, self.settings.limits.pods_per_address);
            return Err(format!("This server has at most {all} pods, and {each} from one address."));
        }
        let state = HostState::new(self.key, owner.key, settings, password, self.secret())?;
        let entry =
            Entry { origin: Some(owner.origin), listing: state.listing(), expected: vec![(owner.key, now + PATIENCE)] };
        self.pods.insert((self.key, state.pod), entry);
        let answer = FromServer::Go { host: self.key, pod: state.pod, secret: Some(state.secret) };
        self.actions.push_back(Action::Run(Box::new(state)));
        Ok(answer)
    }

    fn quick_join(&mut self, peer: Peer, variant: Variant, now: Time) -> Result<FromServer, String> {
        let open = self.pods.iter_mut().filter_map(|(id, Entry { listing, expected, .. })| {
            let pod = listing.as_ref().filter(|pod| pod.is_open() && !pod.has_password && pod.variant == variant)?;
            let is_in = |key: Key| pod.people.iter().any(|(person, _)| *person == key);
            expected.retain(|(key, until)| now < *until && *key != peer.key && !is_in(*key));
            let free = (pod.seats - pod.taken).saturating_sub(expected.len());
            (free > 0 && free < pod.seats && !is_in(peer.key)).then_some(((free, pod.ping), *id, expected))
        });
        if let Some((_, (host, pod), expected)) = open.min_by_key(|(rank, ..)| *rank) {
            expected.push((peer.key, now + PATIENCE));
            return Ok(FromServer::Go { host, pod, secret: None });
        }
        let settings = PodSettings {
            name: "Quick game".to_owned(),
            seats: PodSettings::default().seats.min(*variant.seats().end()).max(*variant.seats().start()),
            rules: HouseRules { variant, ..HouseRules::default() },
            public: true,
            starts_when_ready: true,
            ..PodSettings::default()
        };
        self.create(peer, settings, None, now)
    }

    fn say(&mut self, id: LinkId, channel: Channel, speech: Speech, now: Time) {
        let is_here = |key| self.people().any(|(_, other, _)| other == key);
        let whisperee = match channel {
            Channel::Table => Ok(None),
            Channel::Whisper(to) if is_here(to) => Ok(Some(to)),
            Channel::Whisper(_) => Err("They are not here.".to_owned()),
            Channel::Team | Channel::Spectators => Err("The lobby has no such channel.".to_owned()),
        };
        let Some(Session { peer, role: Role::Lobby(name), chat, .. }) = self.sessions.get_mut(&id) else { return };
        let speaker = Speaker { key: peer.key, name, meter: chat };
        match whisperee
            .and_then(|to| self.chat_room.say(speaker, (channel, to.map(|to| vec![peer.key, to])), speech, now))
        {
            Ok(post) => self.deliver(&post),
            Err(refusal) => self.send(id, FromServer::Chat(vec![note(channel, refusal, now)])),
        }
    }

    fn deliver(&mut self, post: &Post) {
        let lines: Vec<_> = self.people().filter_map(|(id, key, _)| Some((id, post.read_by(key)?))).collect();
        lines.into_iter().for_each(|(id, line)| self.send(id, FromServer::Chat(vec![line])));
    }
}
