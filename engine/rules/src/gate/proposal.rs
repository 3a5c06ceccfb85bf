//! What is about to happen, unless something replaces it.

use std::sync::Arc;

use rummage_model::{Card, CounterKind, Face, Form, KeywordAction, LibraryPlace, Word, Zone};

use crate::layers::Modification;
use crate::state::{Component, Event};
use crate::{Entity, ObjectId, PlayerId};

#[derive(Clone, Debug)]
pub(crate) enum Proposal {
    Move(Move),
    Destroy(ObjectId, Destruction),
    Tokens {
        face: Arc<Face>,
        /// For a double-faced token.
        card: Option<Arc<Card>>,
        count: u32,
        entering: Box<Entering>,
    },
    /// A registered object is about to be put onto the battlefield. Only the gate proposes this.
    Enter {
        from: Option<ObjectId>,
        permanent: ObjectId,
        changes: Vec<Modification>,
        cause: Cause,
    },
    Draw(PlayerId),
    Damage(Damage),
    GainLife(PlayerId, u32),
    LoseLife(PlayerId, u32),
    PayLife(PlayerId, u32),
    Mill(PlayerId, u32),
    /// A cost, a turn-based action and combat damage are no effects.
    Counters {
        on: Entity,
        kind: CounterKind,
        count: u32,
        by: PlayerId,
        by_effect: bool,
    },
    RemoveCounters {
        from: Entity,
        kind: CounterKind,
        count: u32,
    },
    Tap(ObjectId),
    Untap(ObjectId),
    Attach(ObjectId, Option<Entity>),
    Transform(ObjectId),
    TurnFaceUp(ObjectId),
    /// With the player in whose untap step it phases in, unless it does so with what it is attached to.
    PhaseOut(ObjectId, Option<PlayerId>),
    PhaseIn(ObjectId),
    /// These two only find out whether it happens.
    LoseGame(PlayerId),
    BeginExtraTurn(PlayerId),
    /// Whoever proposes it carries it out: see [`crate::referee::Referee::propose_action`].
    Perform(ProposedAction),
    Designate(Entity, Word),
    /// The object stops being, or leaves the game.
    Cease(ObjectId),
    /// Changes nothing itself, but can trigger abilities: attacking, casting, scrying.
    Announce(Event),
}

impl Proposal {
    pub fn moving(object: ObjectId, to: To) -> Proposal {
        Proposal::Move(Move { object, to, cause: Cause::Effect })
    }

    pub fn entering_card(&self) -> Option<ObjectId> {
        match self {
            Proposal::Move(Move { object, to: To::Battlefield(_), .. }) => Some(*object),
            Proposal::Enter { from, .. } => *from,
            _ => None,
        }
    }

    pub fn to_graveyard(object: ObjectId, cause: Cause) -> Proposal {
        Proposal::Move(Move { object, to: To::Graveyard, cause })
    }

    pub fn counters(on: impl Into<Entity>, kind: CounterKind, count: u32, by: PlayerId) -> Proposal {
        Proposal::Counters { on: on.into(), kind, count, by, by_effect: true }
    }

    pub fn damage(source: ObjectId, to: Entity, amount: u32) -> Proposal {
        Proposal::Damage(Damage { source, to, amount, combat: false })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub object: ObjectId,
    pub to: To,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Destruction {
    ByEffect,
    BeyondRegeneration,
    /// A state-based action.
    ByDamage,
}

/// What else a move is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cause {
    Effect,
    Draw,
    Discard,
    Mill,
    Sacrifice,
    LandPlay,
    Creation,
}

#[derive(Clone, Debug)]
pub(crate) enum To {
    Hand,
    Graveyard,
    /// `by` links it to the exiling object (CR 607.2a); `adventurer` may cast it from there (CR 715.3d).
    Exile {
        by: Option<ObjectId>,
        adventurer: Option<PlayerId>,
        face_down: bool,
    },
    Library(LibraryPlace),
    Battlefield(Box<Entering>),
    Command,
    /// The commander in a merged permanent goes to the command zone, and the rest of it there (CR 903.9c).
    Parted(Box<To>),
}

impl To {
    pub const EXILE: To = To::Exile { by: None, adventurer: None, face_down: false };

    pub fn exile_by(source: ObjectId) -> To {
        To::Exile { by: Some(source), adventurer: None, face_down: false }
    }

    pub fn zone(&self) -> Zone {
        match self {
            To::Hand => Zone::Hand,
            To::Graveyard => Zone::Graveyard,
            To::Exile { .. } => Zone::Exile,
            To::Library(_) => Zone::Library,
            To::Battlefield(_) => Zone::Battlefield,
            To::Command => Zone::Command,
            To::Parted(rest) => rest.zone(),
        }
    }
}

/// How something is to enter the battlefield.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entering {
    pub controller: PlayerId,
    /// Who puts it there, if that need not be its controller.
    pub putter: Option<PlayerId>,
    pub tapped: bool,
    /// Whom it may be attacking, if it enters attacking.
    pub attacking: Option<Vec<Entity>>,
    /// What it may be blocking, if it enters blocking.
    pub blocking: Vec<ObjectId>,
    pub back_up: bool,
    pub flipped: bool,
    pub form: Form,
    pub manifested: bool,
    /// Its cards and its face, if it is melded.
    pub melded: Option<(Vec<Component>, Arc<Face>)>,
    pub by: Option<ObjectId>,
    pub counters: Vec<(CounterKind, u32)>,
    pub attached_to: Option<Entity>,
    /// What its controller may choose to attach it to instead.
    pub hosts: Vec<Entity>,
    /// What the effect that puts it there says of how it enters, with that effect's context.
    pub as_it_enters: Option<AsItEnters>,
    pub changes: Vec<Modification>,
}

pub(crate) type AsItEnters = Arc<(rummage_model::Effect, crate::state::Context)>;

impl Entering {
    pub fn under(controller: PlayerId) -> Box<Entering> {
        Box::new(Entering { controller, ..Entering::default() })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Damage {
    pub source: ObjectId,
    pub to: Entity,
    pub amount: u32,
    pub combat: bool,
}

/// A keyword action that is about to be performed (CR 701).
#[derive(Clone, Copy, Debug)]
pub(crate) struct ProposedAction {
    pub keyword_action: KeywordAction,
    pub player: PlayerId,
    /// The permanent that performs it, or the spell that is copied.
    pub object: Option<ObjectId>,
    /// How many cards, copies, coins or dice.
    pub amount: u32,
    /// How many more coins or dice are thrown, to be ignored.
    pub ignored: u32,
    /// For each seat, how many more dice are rolled of which that player chooses one to ignore.
    pub ignored_by: [u8; 16],
    /// A search is of only so many cards from the top.
    pub only_top: Option<u32>,
}

impl ProposedAction {
    pub fn of(keyword_action: KeywordAction, player: PlayerId) -> ProposedAction {
        ProposedAction {
            keyword_action,
            player,
            object: None,
            amount: 1,
            ignored: 0,
            ignored_by: [0; 16],
            only_top: None,
        }
    }
}
