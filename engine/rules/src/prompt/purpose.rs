//! Why a player is asked: what the words of a prompt are made from, and what a bot goes by.

use std::sync::Arc;

use rummage_model::{Choice, Clause, Cost, CounterKind, Effect, NamedChoice, Resource, Zone};
use serde::{Deserialize, Serialize};

use crate::ObjectId;

/// Each says which shapes it comes in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Purpose {
    /// Action.
    Priority,
    /// Action, with tools only: an assisted spell or line is resolving. Passing says that it is done.
    ByHand(String),
    /// Yes or no: put this unread trigger on the stack?
    Reminder(String),
    /// Yes to keep the hand, no to take a mulligan. Keeping puts this many cards on the bottom.
    KeepHand { to_bottom: usize },
    /// Pick: cards for the bottom after a mulligan.
    Bottom,
    /// Pick one [`crate::Item::Cost`]: how to cast the spell, or which of several costs to pay.
    WayToPay,
    /// Yes or no, or a number of times: kicker and the like.
    OptionalCost(Vec<Cost>),
    /// Number.
    X,
    /// Number: how many Phyrexian symbols to pay with 2 life each.
    PhyrexianLife,
    /// Pick [`crate::Item::Mode`]s.
    Modes,
    /// Pick: this entry of the clause's targets.
    Target { clause: Arc<Clause>, slot: u8 },
    /// Divide among the targets of this entry.
    DivideAmongTargets { clause: Arc<Clause>, slot: u8 },
    /// Divide damage or counters as an effect resolves.
    Divide,
    /// Yes or no: choose new targets?
    NewTargets,
    /// Payment.
    Mana,
    /// Pick one [`crate::Item::Mana`], or one for each mana of a combination.
    ManaToAdd,
    /// Yes or no: do this?
    May(Box<Effect>),
    /// Yes or no: pay this? `otherwise` happens if not.
    Pay { cost: Vec<Cost>, otherwise: Option<Box<Effect>> },
    /// Pick one [`crate::Item::Effect`].
    OneOf,
    /// Pick objects or players, for an effect or a cost. The choice is there when a card words it.
    Select(Verb, Option<Box<Choice>>),
    /// Pick one [`crate::Item::Word`], or a player.
    Name(NamedChoice),
    /// Pick one [`crate::Item::Word`]: the word to replace, or what replaces this one (CR 612).
    TextChange(Option<rummage_model::TextWord>),
    /// Yes or no: cast this card now?
    CastNow { card: ObjectId, free: bool },
    /// Order: the first resolves first.
    Triggers,
    /// Order: the first is nearest the top.
    LibraryOrder,
    /// Order cards that have reached a graveyard together: the first is nearest the top (CR 404.3).
    GraveyardOrder,
    /// Pick one [`crate::Item::Word`]: the card to put on top of the planar deck.
    NextPlane,
    /// Pick one [`crate::Item::Ability`]: the replacement effect to apply first (CR 616.1).
    Replacement,
    /// Yes or no: move the source, a commander, to the command zone rather than this zone (CR 903.9)?
    CommandZone(Zone),
    /// Yes or no: have this happen in place of an event?
    Instead(Box<Effect>),
    /// Yes or no: splice the source onto the spell, for this?
    Splice(Vec<Cost>),
    /// Order: the first is carried out first.
    SpliceOrder,
    /// Order: the first is offered to be cast first.
    CastOrder,
    /// Order the targets of a spell's copies: the first resolves first.
    CopyOrder,
    /// Pick a player to ask for help with the spell's cost, or none (CR 702.132).
    Assistant,
    /// Number: how much to pay.
    PayAny(Resource),
    /// Number: the chapter to start a Saga on (CR 702.155).
    Chapter,
    /// Number: how many of the source's counters of this kind to remove or move.
    CountersToTake(CounterKind),
    /// Pick one of a spell's targets, to be changed.
    TargetToChange,
    /// Yes or no: put the source over the creature, rather than under it (CR 702.140c)?
    MutateOnTop,
    /// Yes or no: of several flips, count one that was won?
    KeepWinningFlip,
    /// Whose life total this player gets.
    LifeTotalFor(crate::PlayerId),
    /// Pick a word, an object or a player; or none, if the vote may be left unused.
    Vote,
    /// Pick one [`crate::Item::Pile`].
    Pile,
    /// Pick one [`crate::Item::Room`]. A dungeon's first goes by the dungeon's name.
    Venture,
    /// Pick one [`crate::Item::Sticker`] to put on this object; or none, if it is "up to".
    Sticker(ObjectId),
    /// Pick the word that is the source's new name (CR 123.6b).
    StickerPosition,
    /// Pick the part of a melded or merged permanent that keeps its stickers (CR 123.5c).
    KeepsStickers,
    /// Yes or no: is this number lit up on the source, an Attraction whose lights the card data lacks?
    LitUp(i32),
    /// Pick the attackers that join the source's band (CR 702.22c).
    Band,
    /// Yes or no: assign the source's combat damage as though it weren't blocked?
    DamageAsUnblocked,
    /// Attackers.
    Attack,
    /// Blockers.
    Block,
    /// Divide the source's combat damage.
    CombatDamage,
    /// Number: how much of the source's combat damage goes to this blocker first, so that other attackers with trample
    /// can count on it (CR 702.19b).
    DamageToSharedBlocker(ObjectId),
    /// Order [`crate::Item::Cost`]s: the first is paid first (CR 601.2h).
    CostOrder,
}

/// What will be done to the ones that are picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Verb {
    Choose,
    Search,
    Sacrifice,
    Discard,
    Destroy,
    Move(Zone),
    Reveal,
    Tap,
    Untap,
    StayTapped,
    PutCounters(CounterKind),
    RemoveCounters(CounterKind),
    Proliferate,
    AttachTo,
    Copy,
    Cast,
    /// To the bottom of the library.
    Scry,
    /// To the graveyard.
    Surveil,
    /// The legend rule: the one to keep (CR 704.5j).
    Keep,
    /// Whom a creature that enters attacking attacks (CR 508.4).
    Attack,
    /// The next one to carry out an instruction for (CR 608.2f).
    Next,
}
