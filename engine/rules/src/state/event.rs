//! Things that have happened.

use rummage_model::{CounterKind, KeywordAction, ManaTypes, Step, Word, Zone};
use serde::{Deserialize, Serialize};

use crate::{Entity, ObjectId, PlayerId};

/// The participants are as [`rummage_model::Trigger`] describes them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Event {
    pub kind: EventKind,
    pub player: PlayerId,
    pub object: Option<ObjectId>,
    pub other: Option<Entity>,
    pub amount: i32,
    /// In the history, its place among the turn's snapshots.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<u32>,
    /// The number of its turn, once that is over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub past_turn: Option<std::num::NonZeroU32>,
}

impl Event {
    pub fn new(kind: EventKind, player: PlayerId) -> Event {
        Event { kind, player, object: None, other: None, amount: 1, snapshot: None, past_turn: None }
    }

    pub fn about(kind: EventKind, player: PlayerId, object: ObjectId) -> Event {
        Event { object: Some(object), ..Event::new(kind, player) }
    }

    pub fn did(keyword_action: KeywordAction, player: PlayerId, object: impl Into<Option<ObjectId>>) -> Event {
        Event { object: object.into(), ..Event::new(EventKind::Did(keyword_action), player) }
    }

    pub fn and(self, other: impl Into<Entity>) -> Event {
        Event { other: Some(other.into()), ..self }
    }

    /// The object or player whose counters or status changed.
    pub fn holder(&self) -> Option<Entity> {
        self.object.map(Entity::from).or(self.other)
    }

    pub fn of_amount(self, amount: i32) -> Event {
        Event { amount, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum EventKind {
    Began(Step),
    /// Each side is `None` outside the game: a token that is made, a card whose owner leaves.
    Moved {
        from: Option<(Zone, ObjectId)>,
        to: Option<(Zone, ObjectId)>,
    },
    Attacked {
        alone: bool,
    },
    Unblocked,
    Blocked,
    Damaged {
        combat: bool,
    },
    Cast {
        card: ObjectId,
    },
    Activated {
        keyword: Option<Word>,
    },
    PlayedLand,
    Targeted(Entity),
    Drew,
    Discarded,
    Milled,
    Sacrificed,
    Created,
    GainedLife,
    LostLife,
    Tapped,
    Untapped,
    /// On the object, or else on the player in `other`. `total` is how many there now are.
    GotCounters {
        kind: CounterKind,
        total: u32,
    },
    /// `left` is how many there still are.
    LostCounters {
        kind: CounterKind,
        left: u32,
    },
    TappedForMana(ManaTypes),
    /// In any other way.
    AddedMana(ManaTypes),
    Did(KeywordAction),
    BeganExtraTurn,
    Fought,
    Transformed,
    Designated(Word),
}

/// The families of events that triggered abilities are indexed by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum EventFamily {
    Step,
    Move,
    Combat,
    Damage,
    Play,
    Cards,
    Life,
    Tap,
    Mana,
    KeywordAction,
    State,
    Other,
}

impl EventKind {
    pub fn family(self) -> EventFamily {
        use EventKind::*;
        match self {
            Began(_) => EventFamily::Step,
            Moved { .. } | Sacrificed | Created => EventFamily::Move,
            Attacked { .. } | Unblocked | Blocked => EventFamily::Combat,
            Damaged { .. } => EventFamily::Damage,
            Cast { .. } | Activated { .. } | PlayedLand | Targeted(_) => EventFamily::Play,
            Drew | Discarded | Milled => EventFamily::Cards,
            GainedLife | LostLife => EventFamily::Life,
            Tapped | Untapped => EventFamily::Tap,
            TappedForMana(_) | AddedMana(_) => EventFamily::Mana,
            Did(_) => EventFamily::KeywordAction,
            GotCounters { .. } | LostCounters { .. } | BeganExtraTurn | Fought | Transformed | Designated(_) => {
                EventFamily::Other
            }
        }
    }
}
