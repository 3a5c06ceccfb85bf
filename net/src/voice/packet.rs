//! The datagrams of voice, in postcard. A guest's does not say who speaks: its connection does.

use rummage_voice::{Congestion, Frame};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Key;
use crate::chat::Channel;
use crate::host::LinkId;

/// A [`Channel`], with the other person of a whisper named by their connection.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Recipients {
    Table,
    Team,
    Spectators,
    Whisper(LinkId),
}

/// To the host.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Up(pub Recipients, pub Frame);

/// From the host.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Down {
    Speech(LinkId, Recipients, Frame),
    /// To a speaker, each second: the worst of the ways on to their listeners.
    Congestion(Congestion),
}

impl Recipients {
    pub fn at(channel: Channel, link_of: impl FnOnce(Key) -> Option<LinkId>) -> Option<Recipients> {
        Some(match channel {
            Channel::Table => Recipients::Table,
            Channel::Team => Recipients::Team,
            Channel::Spectators => Recipients::Spectators,
            Channel::Whisper(key) => Recipients::Whisper(link_of(key)?),
        })
    }

    pub fn channel(self, key_of: impl FnOnce(LinkId) -> Option<Key>) -> Option<Channel> {
        Some(match self {
            Recipients::Table => Channel::Table,
            Recipients::Team => Channel::Team,
            Recipients::Spectators => Channel::Spectators,
            Recipients::Whisper(link) => Channel::Whisper(key_of(link)?),
        })
    }
}

/// Nothing may follow it.
fn whole<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (packet, rest) = postcard::take_from_bytes(bytes).ok()?;
    rest.is_empty().then_some(packet)
}

impl Up {
    pub fn read(bytes: &[u8]) -> Option<Up> {
        whole(bytes).filter(|Up(_, frame)| frame.is_well_formed())
    }

    pub fn bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).unwrap_or_default()
    }
}

impl Down {
    pub fn read(bytes: &[u8]) -> Option<Down> {
        whole(bytes).filter(|packet| !matches!(packet, Down::Speech(.., frame) if !frame.is_well_formed()))
    }

    pub fn bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).unwrap_or_default()
    }
}
