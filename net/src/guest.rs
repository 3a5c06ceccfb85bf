//! A person's side of a pod: a state machine with no socket, file or clock. The hosting player is a guest too.
//!
//! It keeps what the person wants (a deck, being ready, preferences), and says it again on each new connection.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use rummage_engine::catalog::Catalog;
use rummage_engine::rules::{Answer, Purpose, SEATS, Tool};
use rummage_engine::{ChangeReader, Preferences, Request, Snapshot, Transcript, Update};
use serde::{Deserialize, Serialize};

use crate::chat::{Channel, ChatAction, Line, note};
use crate::limits::{DECK_CARDS, LINK_REPORTS, Meter, POLITE, RESEND_COST, SPECTATORS};
use crate::room::{CardCheck, list_of};
use crate::shuffle::{Deal, Witness, commitment, hand};
use crate::voice::Listener;
use crate::wire::{ToGuest, ToHost};
use crate::{Avatar, Command, DeckChoice, Digest, Ending, Key, Room, ShuffleCheck, Stage, Time, text};

pub(crate) const OFFLINE: &str = "That was not sent: you are not connected.";
pub(crate) const ANSWER_LOST: &str = "Your last answer was lost with the connection. Please give it again.";

/// What the person asks for.
#[derive(Debug)]
pub(crate) enum Input {
    Command(Command),
    Deck(DeckChoice),
    Ready(bool),
    Play(Request),
    Chat(ChatAction),
    /// Voice on or off.
    Listen(bool),
}

/// What the person is to be shown.
#[derive(Debug)]
pub(crate) enum GuestEvent {
    Room(Box<Room>),
    Refused(String),
    Chat(Line),
    Listeners(Vec<Listener>),
    /// The updates that follow belong to a game that is new to this person.
    Game,
    Update(Update),
    Shuffle(ShuffleCheck),
    /// About the sealed game.
    Holder(crate::sealed::ToHolder),
    /// [`Guest::memory`] has changed.
    Memory,
}

/// What a guest needs after a restart.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Memory {
    pub deck: Option<DeckChoice>,
    witness: Option<Witness>,
}

pub(crate) struct Guest {
    me: Key,
    pub memory: Memory,
    preferences: Option<Preferences>,
    listens: bool,
    /// Where shares come from, and how many have been used up.
    entropy: (Digest, u64),
    /// The terms under which the person is ready.
    ready_for: Option<u64>,
    /// Whether the host has been given the commitment to the next share.
    committed: bool,
    /// The stage and terms of the room, once it has come on this connection.
    room: Option<(Stage, u64)>,
    deck_sent: bool,
    card_check: Option<CardCheck>,
    /// What that has found in the room.
    differences: Vec<String>,
    /// The route and round trip that the host was last told on this connection, and when.
    reported: Option<(crate::Route, Duration, Time)>,
    avatars: BTreeMap<Key, Avatar>,
    pub heard: u64,
    /// The terms of the game on show.
    game: Option<u64>,
    /// `None` while a resend is awaited.
    views: Option<ChangeReader>,
    /// Of the game on show, for the check of the shuffle.
    log: Vec<rummage_engine::rules::LogLine>,
    /// Whether the log has come since the game was last shown anew.
    has_log: bool,
    /// What the host has shown after the game, until there is a log to check it against.
    unchecked: Option<(Vec<Digest>, Option<Box<Transcript>>)>,
    /// That of the game on show, for as long as it is over.
    pub transcript: Option<Box<Transcript>>,
    /// The number of the question that waits for an answer.
    question: Option<u64>,
    /// The question last answered, and whether the connection has been lost since.
    answered: Option<(u64, bool)>,
    messages: Meter,
    outbox: VecDeque<ToHost>,
    events: VecDeque<GuestEvent>,
}

impl Guest {
    pub fn new(me: Key, memory: Memory, entropy: Digest) -> Guest {
        let (preferences, ready_for, committed, room, deck_sent, avatars, heard) = Default::default();
        let (game, views, question, answered, messages, outbox, events) = Default::default();
        let entropy = (entropy, 0);
        Guest {
            me,
            memory,
            preferences,
            listens: false,
            entropy,
            ready_for,
            committed,
            room,
            deck_sent,
            card_check: None,
            differences: Vec::new(),
            reported: None,
            avatars,
            heard,
            game,
            views,
            log: Vec::new(),
            has_log: false,
            unchecked: None,
            transcript: None,
            question,
            answered,
            messages,
            outbox,
            events,
        }
    }

    /// The cards that are played will be compared with this card data.
    pub fn comparing_with(self, catalog: Catalog) -> Guest {
        Guest { card_check: Some(CardCheck::new(catalog)), ..self }
    }

    /// Tells the room of the connection, if that has changed enough to be worth it.
    pub fn report_link(&mut self, route: crate::Route, ping: Duration, now: Time) {
        let is_news = self.reported.is_none_or(|(told_route, told, at)| {
            let has_changed = told_route != route || told.abs_diff(ping) > told / 3 + Duration::from_millis(10);
            has_changed && at + LINK_REPORTS <= now
        });
        if is_news && self.room.is_some() {
            self.reported = Some((route, ping, now));
            self.outbox.push_back(ToHost::Link(route, ping));
        }
    }

    pub fn poll(&mut self) -> Option<ToHost> {
        self.outbox.pop_front()
    }

    pub fn poll_event(&mut self) -> Option<GuestEvent> {
        self.events.pop_front()
    }

    pub fn disconnected(&mut self) {
        (self.room, self.views, self.committed, self.deck_sent) = (None, None, false, false);
        self.outbox.clear();
        self.reported = None;
        self.answered = self.answered.map(|(question, _)| (question, true));
    }

    pub fn input(&mut self, input: Input, now: Time) {
        match input {
            Input::Command(command) => self.send(ToHost::Command(command), now).unwrap_or_else(|why| self.refuse(why)),
            Input::Deck(choice) => match choice.within_limits() {
                Ok(()) => {
                    (self.memory.deck, self.deck_sent, self.ready_for, self.committed) =
                        (Some(choice), false, None, false);
                    self.events.push_back(GuestEvent::Memory);
                }
                Err(limit) => self.refuse(&limit),
            },
            Input::Ready(ready) => {
                self.ready_for = self.room.map(|(_, terms)| terms).or(self.ready_for).filter(|_| ready)
            }
            Input::Play(request) => self.play(request, now),
            Input::Listen(listens) => {
                let is_change = std::mem::replace(&mut self.listens, listens) != listens && self.room.is_some();
                self.outbox.extend(is_change.then_some(ToHost::Listen(listens)));
            }
            Input::Chat(ChatAction::Say(channel, speech)) => {
                let sent = self.send(ToHost::Say(channel, speech), now);
                self.events.extend(sent.err().map(|why| GuestEvent::Chat(note(channel, why.to_owned(), now))));
            }
            Input::Chat(ChatAction::ChangeLife(player, change)) => match self.question {
                Some(question) => {
                    self.play(Request::Answer { question, answer: Answer::Tool(Tool::Life { player, change }) }, now)
                }
                None => self.events.push_back(GuestEvent::Chat(note(
                    Channel::Table,
                    "Table tools wait until you have priority.".to_owned(),
                    now,
                ))),
            },
        }
        self.keep_up();
    }

    fn play(&mut self, request: Request, now: Time) {
        if let Request::Prefer(preferences) = &request {
            let is_new = self.preferences.replace(preferences.clone()).as_ref() != Some(preferences);
            if !is_new || self.room.is_none() {
                return;
            }
        }
        let is_due = self.question.is_some() && request.question() == self.question;
        if is_due && self.room.is_some() {
            self.answered = self.question.take().map(|question| (question, false));
            self.outbox.push_back(ToHost::Play(request));
        } else if let Err(why) = self.send(ToHost::Play(request), now) {
            self.events.push_back(GuestEvent::Update(Update::Refused(why.to_owned())));
        }
    }

    /// Holds back what the host would take for a flood.
    fn send(&mut self, message: ToHost, now: Time) -> Result<(), &'static str> {
        if self.room.is_none() {
            return Err(OFFLINE);
        } else if !self.messages.take(POLITE, 1, now) {
            return Err("That was not sent: it came too fast.");
        }
        self.outbox.push_back(message);
        Ok(())
    }

    fn refuse(&mut self, why: &str) {
        self.events.push_back(GuestEvent::Refused(text::plain(why)));
    }

    fn share(&self) -> Digest {
        Digest::hash("share", &[&self.entropy.0.0, &self.entropy.1.to_le_bytes()])
    }

    /// Tells the host whatever it does not know yet of the deck and of being ready.
    fn keep_up(&mut self) {
        let Some((Stage::Gathering, terms)) = self.room else { return };
        if !std::mem::replace(&mut self.deck_sent, true) {
            self.outbox.extend(self.memory.deck.clone().map(ToHost::Deck));
        }
        let ready = self.ready_for == Some(terms);
        if std::mem::replace(&mut self.committed, ready) != ready {
            self.outbox.push_back(ToHost::Ready(ready.then(|| (terms, commitment(self.share())))));
        }
    }

    /// An error ends the connection.
    pub fn handle(&mut self, message: ToGuest, now: Time) -> Result<(), Ending> {
        match message {
            ToGuest::Room(room) => self.enter(room),
            ToGuest::Avatar(key, avatar) if self.avatars.len() < 1000 => _ = self.avatars.insert(key, avatar),
            ToGuest::Avatar(..) => return Err(Ending::TooLarge),
            ToGuest::Refused(why) => self.refuse(&why),
            ToGuest::NotReady(why) => {
                (self.ready_for, self.committed) = (None, false);
                self.refuse(&why);
            }
            ToGuest::Chat(lines) => {
                self.heard = lines.iter().fold(self.heard, |heard, line| heard.max(line.number));
                self.events.extend(lines.into_iter().map(GuestEvent::Chat));
            }
            ToGuest::Listeners(all) if all.len() > SEATS.end() + SPECTATORS => return Err(Ending::TooLarge),
            ToGuest::Listeners(all) => self.events.push_back(GuestEvent::Listeners(all)),
            ToGuest::Deal(deal) => self.give_share(deal)?,
            ToGuest::Game(terms) => {
                (self.views, self.question) = (Some(ChangeReader::default()), None);
                (self.has_log, self.unchecked, self.transcript) = (false, None, None);
                self.events.extend((self.game.replace(terms) != Some(terms)).then_some(GuestEvent::Game));
            }
            ToGuest::Change(change) => match self.views.as_mut().map(|views| views.read(change)) {
                Some(Ok(snapshot)) => self.show(snapshot),
                Some(Err(_)) if self.messages.take(POLITE, RESEND_COST, now) => {
                    self.views = None;
                    self.outbox.push_back(ToHost::Resend);
                }
                Some(Err(_)) => return Err(Ending::Garbled),
                None => {}
            },
            ToGuest::Holder(message) => self.events.push_back(GuestEvent::Holder(message)),
            ToGuest::Told(update) => self.events.push_back(GuestEvent::Update(update)),
            ToGuest::Shares(shares, transcript) => {
                self.transcript.clone_from(&transcript);
                self.unchecked = Some((shares, transcript));
                self.check_shuffle();
            }
        }
        Ok(())
    }

    fn enter(&mut self, mut room: Box<Room>) {
        let before = self.room.replace((room.stage, room.terms));
        if before.is_none() {
            self.outbox.extend(self.preferences.clone().map(|it| ToHost::Play(Request::Prefer(it))));
            self.outbox.extend(self.listens.then_some(ToHost::Listen(true)));
        }
        let begins_to_gather = before.is_none_or(|(stage, _)| stage != Stage::Gathering);
        if let (Some(check), Some(hosts)) = (&mut self.card_check, room.cards.filter(|_| begins_to_gather)) {
            let salt = crate::Secret::hash("index", &[&self.entropy.0.0, &self.entropy.1.to_le_bytes()]);
            self.outbox.extend(check.index_for(hosts, salt).into_iter().map(ToHost::Cards));
        }
        room.differences.iter_mut().for_each(|sentence| *sentence = text::plain(sentence));
        room.standings.iter_mut().for_each(|standing| standing.name = text::name(&standing.name, "Player"));
        let outdated = self.memory.witness.take_if(|it| room.stage == Stage::Gathering || it.terms != room.terms);
        self.events.extend(outdated.map(|_| GuestEvent::Memory));
        if room.stage == Stage::Gathering {
            // The host drops every commitment when it goes back to gathering.
            self.committed &= before.is_some_and(|(stage, _)| stage == Stage::Gathering);
        }
        room.settings.name = text::name(&room.settings.name, "Commander");
        self.avatars.retain(|key, _| room.member(*key).is_some() || *key == self.me);
        for member in &mut room.members {
            member.name = text::name(&member.name, "Player");
            member.avatar = self.avatars.get(&member.key).cloned().unwrap_or_default();
        }
        self.compare_cards(&mut room);
        self.events.push_back(GuestEvent::Room(room));
        self.keep_up();
    }

    /// A new difference ends being ready, whatever the host makes of it.
    fn compare_cards(&mut self, room: &mut Room) {
        let found = self.card_check.as_ref().map(|check| check.differences(room)).unwrap_or_default();
        self.ready_for.take_if(|_| found.iter().any(|difference| !self.differences.contains(difference)));
        room.differences.splice(..0, found.iter().cloned());
        self.differences = found;
    }

    /// A share is given once, and only for a deal that commits to it.
    fn give_share(&mut self, deal: Deal) -> Result<(), Ending> {
        let share = self.share();
        if !SEATS.contains(&deal.seats) || deal.library.len() > DECK_CARDS as usize || !deal.library.is_sorted() {
            return Err(Ending::Garbled);
        } else if deal.commitments.contains(&commitment(share)) {
            self.entropy.1 += 1;
            self.committed = false;
            self.memory.witness = self.room.map(|(_, terms)| Witness { terms, deal, share, first_hand: None });
            self.outbox.push_back(ToHost::Share(share));
            self.events.push_back(GuestEvent::Memory);
        }
        Ok(())
    }

    fn check_shuffle(&mut self) {
        let has_log = self.has_log;
        let Some((shares, transcript)) = self.unchecked.take_if(|_| has_log) else { return };
        let check = |witness: &Witness| witness.check(&shares, transcript.as_deref(), &self.log);
        self.events.extend(self.memory.witness.as_ref().map(check).map(GuestEvent::Shuffle));
        let (Some(check), Some(transcript)) = (&mut self.card_check, transcript) else { return };
        let names = Vec::from_iter(check.differing_in(&transcript.setup).iter().map(|name| name.to_string()));
        if !names.is_empty() {
            self.refuse(&format!("In this game's decks, not as your card data has it: {}.", list_of(&names, 0)));
        }
    }

    fn show(&mut self, snapshot: Snapshot) {
        self.transcript.take_if(|_| snapshot.view.outcome.is_none());
        self.log.truncate(snapshot.log_start);
        self.log.extend_from_slice(&snapshot.log);
        self.has_log = true;
        self.check_shuffle();
        let Snapshot { view, question, .. } = &snapshot;
        self.question = question.as_ref().map(|question| question.number);
        for name in self.card_check.as_mut().map(|check| check.differing(view)).unwrap_or_default() {
            self.refuse(&format!("{name} is played here otherwise than your card data has it."));
        }
        if self
            .answered
            .take_if(|(_, cut_off)| *cut_off && question.is_some())
            .is_some_and(|(number, _)| Some(number) == self.question)
        {
            self.events.push_back(GuestEvent::Update(Update::Refused(ANSWER_LOST.to_owned())));
        }
        let is_first =
            question.as_ref().is_some_and(|it| it.number == 0 && matches!(it.prompt.purpose, Purpose::KeepHand { .. }));
        if let Some(witness) = self.memory.witness.as_mut().filter(|it| is_first && it.first_hand.is_none()) {
            witness.first_hand = hand(view, witness.deal.seat);
            self.events.push_back(GuestEvent::Memory);
        }
        self.events.push_back(GuestEvent::Update(Update::Snapshot(Box::new(snapshot))));
    }
}
