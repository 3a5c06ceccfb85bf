//! Patterns of events: what abilities trigger on (CR 603), and what a turn's history is searched for.

use derive_generic_visitor::DriveMut;
use serde::{Deserialize, Serialize};

use crate::{Condition, CounterKind, Group, KeywordAction, ManaTypes, Step, Zone};

/// The participants in an event. Each [`Trigger`] says who they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Role {
    Object,
    Other,
    Player,
}

/// Unless a variant says otherwise, `Object` is the object that it names, `Player` is the player that it names or
/// else the object's controller, and the amount is 1. One event is one object: drawing two cards is two events.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum Trigger {
    /// "At the beginning of your upkeep". `Player` is the active player.
    Begins(Step, Group),
    /// "enters", "dies", "leaves the battlefield", "is put into your graveyard from anywhere". `None` is any zone.
    /// With `from` the battlefield or a graveyard it looks back in time (CR 603.10a), and `what` matches the object
    /// as it was; otherwise as it has become.
    Moves {
        what: Group,
        from: Option<Zone>,
        to: Option<Zone>,
    },
    /// `Other` is the player or permanent that is attacked.
    Attacks {
        attacker: Group,
        whom: Option<Group>,
    },
    /// "attacks alone" (CR 506.5)
    AttacksAlone(Group),
    /// "attacks and isn't blocked". `Other` is what it attacks.
    Unblocked {
        attacker: Group,
        whom: Option<Group>,
    },
    /// One event for each pair: `Object` is the blocker, `Other` the attacker. A plain "becomes blocked" is this
    /// `Together`, once per `Other`.
    Blocks {
        blocker: Group,
        attacker: Group,
    },
    /// One event for each source and recipient: `Object` is the source, `Other` the recipient, `Player` the
    /// recipient or its controller, and the amount is the damage. `combat` is `None` for damage of either kind.
    /// "Is dealt damage" is this `Together`, once per `Other`; a plain "deals damage" once per `Object`.
    Damages {
        source: Group,
        to: Group,
        combat: Option<bool>,
    },
    /// `Object` is the spell, which also answers to a reference to the card that it was.
    Casts {
        who: Group,
        spell: Group,
    },
    /// An ability that isn't a mana ability. `Object` is its source, `Other` the ability.
    Activates {
        who: Group,
        source: Group,
    },
    /// A keyword's activated ability, by its [`crate::Ability::keyword`]: "when you cycle this card". The
    /// word "loyalty" stands for loyalty abilities.
    Uses {
        who: Group,
        keyword: crate::Word,
        source: Group,
    },
    PlaysLand {
        who: Group,
        land: Group,
    },
    /// `Other` is the spell or ability, `Player` its controller.
    Targeted {
        what: Group,
        by: Group,
    },
    /// `Object` is the card.
    Draws(Group),
    Discards {
        who: Group,
        card: Group,
    },
    Mills {
        who: Group,
        card: Group,
    },
    Sacrifices {
        who: Group,
        what: Group,
    },
    Creates {
        who: Group,
        token: Group,
    },
    /// The amount is the life.
    GainsLife(Group),
    LosesLife(Group),
    BecomesTapped(Group),
    BecomesUntapped(Group),
    /// "one or more counters are put on". The amount is their number, `Player` who put them.
    GetsCounters {
        what: Group,
        kind: Option<CounterKind>,
    },
    /// "one or more counters are removed from"; with `last`, "the last ... is removed". The amount is their number.
    LosesCounters {
        what: Group,
        kind: Option<CounterKind>,
        last: bool,
    },
    /// For any of these types of mana. An ability that adds mana and has no target is a mana ability (CR 605.1b).
    TapsForMana {
        who: Group,
        what: Group,
        mana: ManaTypes,
    },
    /// An ability of `what` has one of these players add mana of such a type, by tapping or not.
    AddsMana {
        who: Group,
        what: Group,
        mana: crate::ManaTypeChoice,
    },
    /// `what` and `other` match the event's `Object` and `Other`.
    Does {
        who: Group,
        keyword_action: KeywordAction,
        what: Option<Group>,
        other: Option<Group>,
    },
    /// "When you control no artifacts" (CR 603.8). Only as the whole trigger of an ability.
    State(Condition),
    /// This Saga's lore counters reach this number (CR 714.2b).
    Chapter(u8),
    Fights(Group),
    /// The event makes a triggered ability trigger: with `own`, one of the event's `Object`. `Object` is that ability's
    /// source and `Other` the ability (CR 603.3b). Only as the whole trigger of an ability.
    CausesTrigger {
        cause: Box<Trigger>,
        own: bool,
    },
    /// The final chapter ability of one of these triggers (CR 714.2e). It is like the last in all else.
    FinalChapterTriggers(Group),
    /// `what` matches the permanent as it has become.
    Transforms(Group),
    /// "becomes monstrous"
    Designated(Group, crate::Word),

    /// "enters or attacks"
    Any(Vec<Trigger>),
    /// "one or more": simultaneous events count as one, or as one for each different participant in the role `per`.
    /// Each role then holds all its participants, and the amount is the sum.
    Together {
        at_least: u8,
        per: Option<Role>,
        event: Box<Trigger>,
    },
    /// Once for each unit of the event's amount: "whenever a +1/+1 counter is put on".
    Each(Box<Trigger>),
    /// "your second spell each turn": only the nth such event of that `Player` this turn.
    NthThisTurn(u8, Box<Trigger>),
    /// "for the first time each turn", for the participant in this role.
    FirstThisTurn(Role, Box<Trigger>),
    /// Those of the events of which this is true; it can refer to their participants and amount. "Whenever you put
    /// counters on" tests the `Player`.
    Where(Box<Trigger>, Box<Condition>),
}

impl Trigger {
    pub fn enters(what: Group) -> Trigger {
        Trigger::Moves { what, from: None, to: Some(Zone::Battlefield) }
    }

    pub fn dies(what: Group) -> Trigger {
        Trigger::Moves { what, from: Some(Zone::Battlefield), to: Some(Zone::Graveyard) }
    }
}
