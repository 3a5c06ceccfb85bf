//! The table tools: what a player does by hand for an assisted card.

mod using;

use rummage_model::{Colors, CounterKind, Keyword, Keywords, ManaCost, ManaType, Zone};
use serde::{Deserialize, Serialize};

use crate::{CommanderId, Entity, ObjectId, PlayerId};

/// The largest number that a tool takes.
pub const TOOL_LIMIT: u32 = 1_000;

/// A tool works through ordinary events, so abilities trigger, and everyone sees it in the log.
/// It can name only objects that its user can see.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tool {
    /// Puts this entry of the face's `unread` on the stack, to be carried out by hand when it resolves.
    UseUnread {
        source: ObjectId,
        line: usize,
    },
    /// Casts a card from any zone at any time, for this cost in place of its own.
    Cast {
        card: ObjectId,
        back: bool,
        cost: ManaCost,
    },
    Move {
        objects: Vec<ObjectId>,
        to: Place,
    },
    Tap {
        objects: Vec<ObjectId>,
        tapped: bool,
    },
    Sacrifice(Vec<ObjectId>),
    Destroy(Vec<ObjectId>),
    /// Counters a spell or ability.
    Counter(ObjectId),
    /// A permanent or card, as a token; or a spell or ability on the stack.
    Copy(ObjectId),
    Reveal(Vec<ObjectId>),
    Transform(ObjectId),
    Attach {
        object: ObjectId,
        to: Entity,
    },
    Control {
        object: ObjectId,
        player: PlayerId,
        this_turn: bool,
    },
    Boost {
        objects: Vec<ObjectId>,
        power: i32,
        toughness: i32,
        this_turn: bool,
    },
    Keyword {
        objects: Vec<ObjectId>,
        keyword: Keyword,
        gain: bool,
        this_turn: bool,
    },
    Counters {
        on: Entity,
        kind: CounterKind,
        change: i32,
    },
    Life {
        player: PlayerId,
        change: i32,
    },
    /// With no source, the resolving card is the source, or else nothing is.
    Damage {
        source: Option<ObjectId>,
        to: Entity,
        amount: u32,
    },
    CommanderDamage {
        player: PlayerId,
        from: CommanderId,
        change: i32,
    },
    Draw {
        player: PlayerId,
        count: u32,
    },
    Mill {
        player: PlayerId,
        count: u32,
    },
    Scry(u32),
    /// The user picks any number of cards from this player's library, which is then shuffled.
    Search {
        player: PlayerId,
        to: Place,
    },
    /// The user sees the top cards of this player's library, and can then move them.
    LookAtTop {
        player: PlayerId,
        count: u32,
    },
    LookAtHand(PlayerId),
    Shuffle(PlayerId),
    Token {
        player: PlayerId,
        token: TokenDefinition,
        count: u32,
    },
    Mana {
        mana: ManaType,
        count: u32,
    },
    /// The user pays this as they would for a spell: from their pool, by auto-tap or by hand.
    PayMana(ManaCost),
    Monarch(PlayerId),
    /// For the planar controller.
    Planeswalk,
    /// Chaos ensues.
    Chaos,
    /// Sets the top card of the user's scheme deck in motion.
    SetInMotion,
    /// An ongoing scheme.
    Abandon(ObjectId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Place {
    /// Under the user's control.
    Battlefield,
    BattlefieldTapped,
    Hand,
    Graveyard,
    Exile,
    LibraryTop,
    LibraryBottom,
    Command,
}

impl Place {
    pub fn zone(self) -> Zone {
        match self {
            Place::Battlefield | Place::BattlefieldTapped => Zone::Battlefield,
            Place::Hand => Zone::Hand,
            Place::Graveyard => Zone::Graveyard,
            Place::Exile => Zone::Exile,
            Place::LibraryTop | Place::LibraryBottom => Zone::Library,
            Place::Command => Zone::Command,
        }
    }
}

/// A token as a player describes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TokenDefinition {
    Custom {
        /// With none, its subtypes are its name.
        name: String,
        /// "Artifact Creature — Thopter"
        type_line: String,
        colors: Colors,
        power: i32,
        toughness: i32,
        keywords: Keywords,
    },
    /// A token that the host has compiled: a Treasure, a Clue.
    Compiled(std::sync::Arc<rummage_model::Face>),
}
