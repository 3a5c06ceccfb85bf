//! Coming and going.

use std::net::IpAddr;
use std::time::Duration;

use rummage_engine::{Request, Viewer};

use super::{Handled, Host, HostState, Link, LinkId, Member};
use crate::limits::{ADDRESS_PASSWORDS, BANS, PASSWORD_BYTES, PATIENCE, POD_PASSWORDS, SPECTATORS};
use crate::time::instant;
use crate::wire::{Join, ToGuest};
use crate::{Digest, Ending, Key, Stage, Time, text};

impl HostState {
    /// An empty one is none.
    pub(super) fn set_password(&mut self, password: Option<&str>) -> Handled {
        let password = password.filter(|password| !password.trim().is_empty());
        if password.is_some_and(|password| password.len() > PASSWORD_BYTES) {
            return Err(format!("A password has at most {PASSWORD_BYTES} bytes."));
        }
        self.password = password.map(|password| self.digest(password));
        Ok(())
    }

    fn digest(&self, password: &str) -> Digest {
        Digest::hash("password", &[&self.secret.0, password.trim().as_bytes()])
    }

    pub(super) fn spectators(&self) -> usize {
        self.members.len().saturating_sub(self.seats.iter().flatten().count())
    }
}

impl Host {
    /// `key` is proven. `origin` is where the connection comes from.
    pub fn open(&mut self, id: LinkId, key: Key, origin: IpAddr, join: Join, now: Time) {
        self.now = now;
        let heard = join.heard;
        if let Err(ending) = self.admit(key, origin, join) {
            return self.outbox.push_back((id, Err(ending)));
        }
        self.kicked.retain(|kicked| *kicked != key);
        self.disconnect(key, Ending::Replaced);
        let (messages, screen, listens, listeners, cards, measured) = Default::default();
        self.links.insert(key, Link { id, messages, screen, listens, listeners, cards, measured });
        for (other, avatar) in self.state.members.iter().map(|it| (it.key, it.avatar.clone())).collect::<Vec<_>>() {
            self.send(key, ToGuest::Avatar(other, avatar));
        }
        self.stale = true;
        self.show_room();
        self.send(key, ToGuest::Chat(self.chat_room.since(heard, key)));
        self.show_game(key);
    }

    pub fn closed(&mut self, id: LinkId, now: Time) {
        self.now = now;
        if let Some((&key, _)) = self.links.iter().find(|(_, link)| link.id == id) {
            self.disconnect(key, Ending::Silent);
        }
    }

    fn admit(&mut self, key: Key, origin: IpAddr, join: Join) -> Result<(), Ending> {
        let state = &self.state;
        if state.banned.iter().any(|(banned, _)| *banned == key) {
            return Err(Ending::Banned);
        } else if join.unaided && self.kicked.contains(&key) {
            return Err(Ending::Kicked);
        } else if state.members.iter().any(|member| member.key == key) {
            return Ok(());
        } else if key != state.owner {
            if !state.settings.public && !join.secret.is_some_and(|secret| secret.matches(state.secret)) {
                return Err(Ending::WrongSecret);
            }
            self.check_password(origin, join.password.as_deref())?;
        }
        let name = text::name(&join.profile.name, "Player");
        // A seat shows its hand, so none is guessed for a guest. The host has the save, and so every hand.
        let (is_host, first) = (key == self.state.host, self.first_vacant_seat());
        let vacant = self.vacant_seat_named(&name).or(first.filter(|_| is_host)).filter(|_| !join.spectate);
        let must_choose = !join.spectate && vacant.is_none() && first.is_some();
        let replaced = vacant.and_then(|seat| self.state.seats[seat]);
        let others = self.state.members.iter().filter(|member| Some(member.key) != replaced);
        let name = text::unique(&name, others.map(|member| member.name.as_str()));
        // Whoever hosts a saved game that has no seat for them watches it.
        let watches = join.spectate || must_choose || (is_host && self.table.is_some() && vacant.is_none());
        let state = &mut self.state;
        if watches && state.spectators() >= SPECTATORS {
            return Err(Ending::Crowded);
        } else if !watches && vacant.is_none() {
            if state.stage != Stage::Gathering {
                return Err(Ending::Begun);
            }
            *state.seats.iter_mut().find(|seat| seat.is_none()).ok_or(Ending::Full)? = Some(key);
        }
        self.announce(format!("{name} {}.", if watches { "is watching" } else { "has joined" }));
        if must_choose {
            self.announce(format!("No saved seat is called {name}. They can take one in the room."));
        }
        self.enrol(Member::new(key, name, join.profile.avatar));
        vacant.into_iter().for_each(|seat| self.replace_player(seat, key));
        Ok(())
    }

    pub(super) fn enrol(&mut self, member: Member) {
        self.connected().into_iter().for_each(|to| self.send(to, ToGuest::Avatar(member.key, member.avatar.clone())));
        self.state.members.push(member);
        self.stale = true;
    }

    fn check_password(&mut self, origin: IpAddr, given: Option<&str>) -> Result<(), Ending> {
        let (Some(password), now) = (self.state.password, self.now) else { return Ok(()) };
        let given = given.ok_or(Ending::PasswordNeeded)?;
        self.password_tries.retain(|_, meter| !meter.is_rested(now));
        let tries = self.password_tries.entry(origin).or_default();
        if !tries.allows(ADDRESS_PASSWORDS, 1, now) || !self.all_password_tries.allows(POD_PASSWORDS, 1, now) {
            return Err(Ending::TooManyTries);
        } else if self.state.digest(given).matches(password) {
            return Ok(());
        }
        tries.take(ADDRESS_PASSWORDS, 1, now);
        self.all_password_tries.take(POD_PASSWORDS, 1, now);
        Err(Ending::WrongPassword)
    }

    /// Ends a member's connection, and keeps their place.
    pub(super) fn disconnect(&mut self, key: Key, ending: Ending) {
        let Some(link) = self.links.remove(&key) else { return };
        self.outbox.push_back((link.id, Err(ending)));
        (self.stale, self.visited_at) = (true, self.now);
        if let Some(member) = self.state.member(key) {
            (member.left_at, member.disconnected_at, member.commitment) = (self.now, self.now, None);
        }
        match (&mut self.table, link.screen) {
            (Some(table), Some((Viewer::Seat(seat), _))) => {
                table.dropped(seat, instant(self.now));
                if self.state.stage == Stage::Over {
                    table.make_end_final();
                }
            }
            (Some(table), Some((spectator, _))) => table.remove_spectator(spectator),
            _ => {}
        }
    }

    pub(super) fn leave(&mut self, key: Key) {
        if self.state.stage == Stage::Playing && self.state.seat_of(key).is_some() {
            _ = self.play(key, Request::Concede);
        }
        self.dismiss(key, Ending::Left, "has left");
    }

    pub(super) fn kick(&mut self, key: Key, ending: Ending) {
        if self.kicked.len() == BANS {
            self.kicked.pop_front();
        }
        self.kicked.push_back(key);
        if let (Some(Viewer::Seat(seat)), Some(table)) = (self.seat_viewer(key), &mut self.table) {
            table.excuse(seat, instant(self.now));
        }
        self.dismiss(key, ending, if ending == Ending::Banned { "was banned" } else { "was sent away" });
    }

    /// A player's seat in a game stays theirs until the rematch.
    fn dismiss(&mut self, key: Key, ending: Ending, action: &str) {
        self.disconnect(key, ending);
        self.announce(format!("{} {action}.", self.state.name(key)));
        self.stale = true;
        if self.seat_viewer(key).is_none() {
            self.state.members.retain(|member| member.key != key);
            self.state.seats.iter_mut().for_each(|seat| _ = seat.take_if(|seated| *seated == key));
        } else if let Some(member) = self.state.member(key) {
            member.left_at = Time::ZERO;
        }
    }

    /// How long the room keeps a place for someone who has dropped.
    pub(super) fn patience(&self) -> Duration {
        self.state.settings.rules.grace.max(PATIENCE)
    }

    /// Those who will lose their place or the room, and when.
    pub(super) fn absent(&self) -> impl Iterator<Item = (Key, Time)> {
        let gone = self.state.members.iter().filter(|it| it.bot.is_none() && !self.links.contains_key(&it.key));
        let has_successor = self.successor().is_some();
        gone.filter(move |it| self.seat_viewer(it.key).is_none() || (it.key == self.state.owner && has_successor))
            .map(|member| (member.key, member.left_at + self.patience()))
    }

    /// The longest-present player of a server's pod, or failing that a spectator.
    fn successor(&self) -> Option<Key> {
        let present = self.state.members.iter().map(|member| member.key).filter(|key| self.links.contains_key(key));
        present.min_by_key(|key| self.state.seat_of(*key).is_none()).filter(|_| self.state.run_by_server)
    }

    pub(super) fn give_up_on_the_absent(&mut self) {
        let late: Vec<Key> = self.absent().filter(|(_, until)| *until <= self.now).map(|(key, _)| key).collect();
        let owner = self.state.owner;
        for key in &late {
            if self.seat_viewer(*key).is_none() {
                self.dismiss(*key, Ending::Silent, "has gone");
            }
        }
        if let Some(successor) =
            self.successor().filter(|_| late.contains(&owner) || self.state.member(owner).is_none())
        {
            (self.state.owner, self.stale) = (successor, true);
            self.announce(format!("{} now owns the room.", self.state.name(successor)));
        }
    }
}
