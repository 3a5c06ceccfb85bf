//! A pod's chat, and who is in its voice.

use rummage_engine::rules::PlayerId;

use super::Host;
use crate::chat::{Audience, Channel, Person, Post, Speaker, Speech, note};
use crate::voice::{Listener, Participants};
use crate::wire::ToGuest;
use crate::{Key, Stage};

impl Host {
    pub(super) fn say(&mut self, key: Key, channel: Channel, speech: Speech) {
        let said = self.audience().of(key, channel).map_err(str::to_owned).and_then(|readers| {
            let member = self.state.member(key).ok_or_else(String::new)?;
            let speaker = Speaker { key, name: &member.name, meter: &mut member.chat };
            self.chat_room.say(speaker, (channel, readers), speech, self.now)
        });
        match said {
            Ok(post) => self.deliver(&post),
            Err(refusal) => self.send(key, ToGuest::Chat(vec![note(channel, refusal, self.now)])),
        }
    }

    fn audience(&self) -> Audience {
        let people = self.state.members.iter().filter(|member| member.bot.is_none());
        let people = people.map(|member| Person { key: member.key, team: self.team(member.key) }).collect();
        Audience { people, is_playing: self.state.stage == Stage::Playing }
    }

    /// Teams are the game's. With no game, each player is a team of one.
    fn team(&self, key: Key) -> Option<Vec<Key>> {
        let own = PlayerId(self.state.seat_of(key)? as u8);
        let Some(table) = &self.table else { return Some(vec![key]) };
        let seen = table.game().seen_by(None, None);
        let seats = (0..).map(PlayerId).zip(&self.state.seats);
        let team = seats.filter(|(seat, _)| *seat == own || seen.are_teammates(own, *seat));
        Some(team.filter_map(|(_, key)| *key).collect())
    }

    pub(super) fn listen(&mut self, key: Key, listens: bool) {
        self.links.get_mut(&key).into_iter().for_each(|link| link.listens = listens);
    }

    /// Those who have voice on, as things stand.
    pub fn participants(&self) -> Participants {
        let links: Vec<_> = self.links.iter().filter(|(_, link)| link.listens).map(|(key, it)| (it.id, *key)).collect();
        Participants { audience: if links.is_empty() { Audience::default() } else { self.audience() }, links }
    }

    /// Tells each guest who has voice on, if that is news.
    pub(super) fn show_listeners(&mut self) {
        let participants = self.participants();
        for (key, link) in &mut self.links {
            let listeners: Vec<Listener> = participants.seen_by(*key);
            if listeners != link.listeners {
                link.listeners = listeners.clone();
                self.outbox.push_back((link.id, Ok(ToGuest::Listeners(listeners))));
            }
        }
    }

    pub fn announce(&mut self, text: String) {
        let post = self.chat_room.announce(text, self.now);
        self.deliver(&post);
    }

    pub(super) fn deliver(&mut self, post: &Post) {
        for key in self.connected() {
            post.read_by(key).into_iter().for_each(|line| self.send(key, ToGuest::Chat(vec![line])));
        }
    }
}
