//! What a line of the log is about, so that it can be grouped, summed up and shown on the table.

use serde::{Deserialize, Serialize};

use crate::{Entity, ObjectId, PlayerId, PlayerSet};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Happening {
    Land,
    Cast,
    Activation,
    Trigger,
    /// A spell or ability begins to resolve, or fails to.
    Resolution,
    Attack,
    Block,
    Tokens,
    /// Of permanents that were no spells.
    Entering,
    /// Permanents leave the battlefield or change hands, or a spell is countered.
    Removal,
    /// Cards are revealed or looked at.
    Showing,
    #[default]
    Other,
}

/// All of it is public.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct About {
    #[serde(skip_serializing_if = "is_default")]
    pub happening: Happening,
    /// Who did it, or controls what did. A state-based action is nobody's.
    #[serde(skip_serializing_if = "is_default")]
    pub by: Option<PlayerId>,
    /// The spell or ability that was resolving.
    #[serde(skip_serializing_if = "is_default")]
    pub cause: Option<ObjectId>,
    /// The spell, ability or land that was played.
    #[serde(skip_serializing_if = "is_default")]
    pub played: Option<ObjectId>,
    /// Its first few targets.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<Entity>,
    /// Those who are targeted, attacked or harmed, or whose things are.
    #[serde(skip_serializing_if = "is_default")]
    pub touches: PlayerSet,

    /// Whose library is shuffled.
    #[serde(skip_serializing_if = "is_default")]
    pub shuffled: Option<PlayerId>,
    /// As a turn begins: its number, and each seat's life, which is 0 for one that is out.
    #[serde(skip_serializing_if = "is_default")]
    pub lives: Option<(u32, Vec<i32>)>,
}

impl About {
    /// Whether it is done to this player, and not by them.
    pub fn befalls(&self, player: PlayerId) -> bool {
        self.touches.contains(player) && self.by != Some(player)
    }
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
