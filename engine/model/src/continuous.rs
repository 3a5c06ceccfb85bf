//! Continuous effects (CR 611), whether from a static ability or from a spell or ability that resolved.

use serde::{Deserialize, Serialize};

use crate::{
    Ability, Amount, CardTypes, Colors, Condition, CounterKind, Destination, Effect, Group, Keyword, ManaCost, Step,
    Subtype, SubtypeKind, Supertypes, Trait, Word, Zone,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Continuous {
    /// Changes permanents or spells. Made by a resolution, its group and amounts are fixed at once (CR 611.2c).
    Modify(Group, Vec<Change>),
    /// Changes the rules. Its groups stay open to newcomers.
    Rule(Rule),
    Replace(Replacement),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Duration {
    /// No end is stated.
    Forever,
    /// "until end of turn", "this turn"
    EndOfTurn,
    EndOfCombat,
    UntilYourNextTurn,
    UntilEndOfYourNextTurn,
    /// "during that player's next turn"
    DuringNextTurnOf(Group),
    /// "for as long as" (CR 611.2b)
    While(Condition),
    /// "for as long as this remains on the battlefield"
    WhileThisRemains,
}

/// A change of characteristics or control, in the order of the layers (CR 613).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    /// "becomes a copy of ..., except ...". Only from a resolution.
    CopyOf(Group, Vec<Change>),
    Controller(Group),
    AddTypes(CardTypes),
    /// CR 205.1a
    SetTypes(CardTypes),
    RemoveTypes(CardTypes),
    AddSupertypes(Supertypes),
    RemoveSupertypes(Supertypes),
    AddSubtypes(Vec<Subtype>),
    /// Replaces the subtypes of the same kinds. A basic land type also removes printed abilities (CR 305.7).
    SetSubtypes(Vec<Subtype>),
    RemoveSubtypes(SubtypeKind),
    AllCreatureTypes,
    /// "is the chosen type in addition to its other types"
    AddChosen(Trait),
    /// "becomes the color of your choice"
    SetChosen(Trait),
    AddColors(Colors),
    SetColors(Colors),
    Gain(Ability),
    /// "has all activated abilities of ..."
    GainActivatedOf(Group),
    Lose(Keyword),
    LoseAllAbilities,
    /// Base power and toughness. In a characteristic-defining ability this is layer 7a.
    SetPower(Amount),
    SetToughness(Amount),
    /// "gets +2/+0"
    Boost(Amount, Amount),
    SwitchPowerAndToughness,
}

/// An effect on the rules (CR 613.11).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Rule {
    /// "can't attack", "can't attack you or planeswalkers you control"
    CantAttack {
        attacker: Group,
        whom: Option<Group>,
    },
    /// "attacks each combat if able", "attacks a player other than you if able"
    MustAttack {
        attacker: Group,
        whom: Option<Group>,
    },
    /// "can't attack you unless their controller pays {2} for each"
    AttackCosts {
        attacker: Group,
        whom: Group,
        mana: Amount,
    },
    /// "can attack as though it didn't have defender"
    AttacksDespiteDefender(Group),
    /// "can't block", "can't be blocked", "can't be blocked by", "can block only". In `attacker`, the blocker is
    /// [`Group::Actor`]; in `blocker`, the attacker is [`Group::Recipient`].
    CantBlock {
        blocker: Group,
        attacker: Group,
    },
    /// "blocks each combat if able", "all creatures able to block this do so"
    MustBlock {
        blocker: Group,
        attacker: Group,
    },
    /// "must be blocked if able"
    MustBeBlocked(Group),
    /// "can't be blocked except by three or more creatures"
    BlockedByAtLeast(Group, u8),
    /// "can't be blocked by more than one creature"
    BlockedByAtMost(Group, u8),
    /// "assigns combat damage equal to its toughness rather than its power"
    DamagesByToughness(Group),
    /// "doesn't untap during its controller's untap step"
    DoesntUntap(Group),
    /// "You may choose not to untap this during your untap step."
    MayStayTapped(Group),
    CantBeCountered(Group),
    CantBeRegenerated(Group),
    /// "its activated abilities can't be activated", perhaps "unless they're mana abilities"
    CantActivate {
        source: Group,
        mana_too: bool,
    },
    CantCast {
        who: Group,
        spells: Group,
    },
    /// "may cast ... as though they had flash"
    Flash {
        who: Group,
        spells: Group,
    },
    MayPlay(Box<Permission>),
    /// "spells you cast cost {1} less to cast": the caster is the spell's controller.
    SpellsCost(Group, Price),
    /// Activated abilities of these sources, perhaps of one keyword only, when these players activate them.
    AbilitiesCost {
        who: Group,
        source: Group,
        keyword: Option<Word>,
        price: Price,
    },
    ExtraLands(Group, Amount),
    NoMaximumHandSize(Group),
    /// "You have hexproof", or shroud.
    PlayerHas(Group, Keyword),
    CantGainLife(Group),
    CantLose(Group),
    CantWin(Group),
    /// "Damage can't be prevented."
    DamageCantBePrevented,
    SkipStep(Group, Step),
    /// "You may look at the top card of your library any time."
    SeesTopCard(Group),
    /// "Play with the top card of your library revealed."
    RevealsTopCard(Group),
}

/// This much mana, so many times (CR 601.2f).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Price {
    More(ManaCost, Amount),
    Less(ManaCost, Amount),
}

/// "You may cast ... from ...", "You may play that card."
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Permission {
    pub who: Group,
    pub cards: Group,
    /// Whether those that are lands may be played.
    pub lands: bool,
    /// Whether the others may be cast.
    pub spells: bool,
    /// "without paying its mana cost"
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub free: bool,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub once_each_turn: bool,
    /// "mana of any type can be spent to cast it"
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub any_mana: bool,
    /// "If that spell would be put into a graveyard, exile it instead."
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub exile_after: bool,
}

/// A replacement or prevention effect (CR 614, 615). The event's parties are as in [`crate::Trigger`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Replacement {
    /// "enters tapped", "enters with", "As this enters, ...": the effect is carried out just before it enters.
    Enters(Group, Effect),
    /// "If it would die, exile it instead." `what` matches the object before it moves.
    Moves {
        what: Group,
        from: Option<Zone>,
        to: Option<Zone>,
        instead: Destination,
    },
    /// `then` follows, with the damage prevented or dealt as the event's amount. `once`: "the next time".
    Damage {
        source: Group,
        to: Group,
        combat: Option<bool>,
        change: DamageChange,
        then: Effect,
        once: bool,
    },
    /// "If you would draw a card, ... instead."
    Draw(Group, Effect),
    /// The new amount, in terms of [`Amount::Event`]: "twice that much life".
    GainLife(Group, Amount),
    Counters {
        on: Group,
        kind: Option<CounterKind>,
        amount: Amount,
    },
    /// Tokens that would be created under these players' control.
    Tokens(Group, Amount),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DamageChange {
    PreventAll,
    /// "prevent 1 of that damage", each time.
    Prevent(Amount),
    /// "Prevent the next 3 damage": a shield that wears down (CR 615.7). Only from a resolution.
    PreventNext(Amount),
    /// The new amount, in terms of [`Amount::Event`]: "double that damage".
    Becomes(Amount),
    /// "is dealt to ... instead"
    Redirect(Group),
}
