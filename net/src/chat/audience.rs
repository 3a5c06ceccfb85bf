//! Who hears what in a pod, whether it is typed or spoken.

use super::Channel;
use crate::Key;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Audience {
    pub people: Vec<Person>,
    pub is_playing: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Person {
    pub key: Key,
    /// A player's team, with the player in it. A spectator has none.
    pub team: Option<Vec<Key>>,
}

impl Audience {
    pub fn team(&self, key: Key) -> Option<&Vec<Key>> {
        self.people.iter().find(|person| person.key == key)?.team.as_ref()
    }

    /// `None` for everyone, those who come later included. The error is for the speaker.
    pub fn of(&self, speaker: Key, channel: Channel) -> Result<Option<Vec<Key>>, &'static str> {
        let is_seated = |key: &Key| self.team(*key).is_some();
        let everyone = self.people.iter().map(|person| person.key);
        match channel {
            Channel::Table => Ok(None),
            Channel::Team => self.team(speaker).cloned().map(Some).ok_or("A spectator has no team."),
            Channel::Spectators if is_seated(&speaker) => Err("That channel is for spectators."),
            Channel::Spectators => Ok(Some(everyone.filter(|key| !is_seated(key)).collect())),
            Channel::Whisper(to) if !everyone.clone().any(|key| key == to) => Err("They are not here."),
            // A spectator may see hands.
            Channel::Whisper(to) if self.is_playing && !is_seated(&speaker) && is_seated(&to) => {
                Err("A spectator can't whisper to a player during the game.")
            }
            Channel::Whisper(to) => Ok(Some(vec![speaker, to])),
        }
    }
}
