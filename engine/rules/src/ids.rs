//! Who and what: the handles of players and objects.

use serde::{Deserialize, Serialize};

/// A seat, from 0 in turn order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u8);

impl PlayerId {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// One object. A zone change makes a new object with a new id (CR 400.7).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ObjectId(pub u32);

/// A commander, through all its zone changes: an index into the game's commanders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CommanderId(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Entity {
    Player(PlayerId),
    Object(ObjectId),
}

impl Entity {
    pub fn player(self) -> Option<PlayerId> {
        match self {
            Entity::Player(player) => Some(player),
            Entity::Object(_) => None,
        }
    }

    pub fn object(self) -> Option<ObjectId> {
        match self {
            Entity::Player(_) => None,
            Entity::Object(object) => Some(object),
        }
    }
}

impl From<PlayerId> for Entity {
    fn from(player: PlayerId) -> Entity {
        Entity::Player(player)
    }
}

impl From<ObjectId> for Entity {
    fn from(object: ObjectId) -> Entity {
        Entity::Object(object)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerSet(u16);

impl PlayerSet {
    pub const NONE: PlayerSet = PlayerSet(0);
    pub const ALL: PlayerSet = PlayerSet(u16::MAX);

    pub fn only(player: PlayerId) -> PlayerSet {
        PlayerSet(1u16.checked_shl(player.0.into()).unwrap_or(0))
    }

    pub fn contains(self, player: PlayerId) -> bool {
        self.0 & PlayerSet::only(player).0 != 0
    }

    pub fn with(self, other: PlayerSet) -> PlayerSet {
        PlayerSet(self.0 | other.0)
    }

    pub fn insert(&mut self, player: PlayerId) {
        *self = self.with(PlayerSet::only(player));
    }

    /// By seat.
    pub fn iter(self) -> impl Iterator<Item = PlayerId> + Clone {
        let without_first = |bits: &u16| Some(bits & bits.wrapping_sub(1));
        let rests = std::iter::successors(Some(self.0), without_first).take_while(|bits| *bits != 0);
        rests.map(|bits| PlayerId(bits.trailing_zeros() as u8))
    }
}

impl FromIterator<PlayerId> for PlayerSet {
    fn from_iter<I: IntoIterator<Item = PlayerId>>(players: I) -> PlayerSet {
        players.into_iter().map(PlayerSet::only).fold(PlayerSet::NONE, PlayerSet::with)
    }
}
