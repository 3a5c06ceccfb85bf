//! Who hears what in a pod's chat.

use super::Host;
use crate::chat::{Channel, Post, Speaker, Speech, note};
use crate::wire::ToGuest;
use crate::{Key, Stage};

impl Host {
    pub(super) fn say(&mut self, key: Key, channel: Channel, speech: Speech) {
        let said = self.audience(key, channel).and_then(|readers| {
            let member = self.charter.member(key).ok_or_else(String::new)?;
            let speaker = Speaker { key, name: &member.name, meter: &mut member.chat };
            self.forum.say(speaker, (channel, readers), speech, self.now)
        });
        match said {
            Ok(post) => self.deliver(&post),
            Err(refusal) => self.send(key, ToGuest::Chat(vec![note(channel, refusal, self.now)])),
        }
    }

    /// `None` for everyone.
    fn audience(&self, speaker: Key, channel: Channel) -> Result<Option<Vec<Key>>, String> {
        let is_seated = |key: &Key| self.charter.seat_of(*key).is_some();
        let everyone = self.charter.members.iter().filter(|member| member.bot.is_none()).map(|member| member.key);
        match channel {
            Channel::Table => Ok(None),
            // In a free-for-all each player is a team of one.
            Channel::Team if is_seated(&speaker) => Ok(Some(vec![speaker])),
            Channel::Team => Err("A spectator has no team.".to_owned()),
            Channel::Spectators if is_seated(&speaker) => Err("That channel is for spectators.".to_owned()),
            Channel::Spectators => Ok(Some(everyone.filter(|key| !is_seated(key)).collect())),
            Channel::Whisper(to) if !everyone.clone().any(|key| key == to) => Err("They are not here.".to_owned()),
            // A spectator may see hands.
            Channel::Whisper(to) if self.charter.stage == Stage::Playing && !is_seated(&speaker) && is_seated(&to) => {
                Err("A spectator can't whisper to a player during the game.".to_owned())
            }
            Channel::Whisper(to) => Ok(Some(vec![speaker, to])),
        }
    }

    pub fn announce(&mut self, text: String) {
        let post = self.forum.announce(text, self.now);
        self.deliver(&post);
    }

    pub(super) fn deliver(&mut self, post: &Post) {
        for key in self.connected() {
            post.read_by(key).into_iter().for_each(|line| self.send(key, ToGuest::Chat(vec![line])));
        }
    }
}
