//! Continuous effects (CR 611), whether from a static ability or from a spell or ability that resolved.

use derive_generic_visitor::DriveMut;
use serde::{Deserialize, Serialize};

use crate::{
    Ability, Amount, CardTypes, Characteristic, Colors, Condition, CounterKind, Destination, Effect, Filter, Group,
    Keyword, KeywordAction, Rule, Subtype, SubtypeKind, Supertypes, Trigger, Word, Zone,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum Continuous {
    /// Changes permanents, spells or cards. Made by a resolution, its group and amounts are fixed at once (CR 611.2c).
    Modify(Group, Vec<Change>),
    /// Changes the rules. Its groups stay open to newcomers.
    Rule(Rule),
    Replace(Replacement),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum Duration {
    /// No end is stated.
    Forever,
    /// "until end of turn", "this turn"
    EndOfTurn,
    EndOfCombat,
    UntilYourNextTurn,
    UntilEndOfYourNextTurn,
    /// "until the end of their next turn"
    UntilEndOfNextTurnOf(Group),
    /// "until the end of your next upkeep"
    UntilEndOfYourNext(crate::Step),
    /// Of a delayed triggered ability: it waits until the next turn begins, whoever's that is.
    FromNextTurn,
    /// "during that player's next turn"
    DuringNextTurnOf(Group),
    /// "that combat": only during the combat phase that has just been added to the turn.
    DuringThatCombat,
    /// "that turn": only during the extra turn that has just been added.
    DuringThatTurn,
    /// "during its controller's next combat phase", of this permanent.
    DuringNextCombatOf(Group),
    /// "for as long as" (CR 611.2b)
    While(Condition),
    /// "for as long as this remains on the battlefield"
    WhileThisRemains,
    /// "You may pay {R} to end this effect", which is a special action (CR 116.2c). Only of a change to this permanent.
    UntilPaid(Vec<crate::Cost>),
    /// Until just after the next such event: "until your next upkeep".
    Until(Box<Trigger>),
    /// The same, or the end of the turn: "the next spell you cast this turn".
    UntilThisTurn(Box<Trigger>),
}

/// A change of characteristics or control, in the order of the layers (CR 613).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum Change {
    /// "becomes a copy of ..., except ...". From a static ability, only of what [`Effect::KeepChoice`] kept, as it was
    /// then (CR 707.2c).
    CopyOf(Group, Vec<Change>),
    /// The next two, like a name, are only for the exceptions of a copy (CR 707.9).
    NoManaCost,
    /// "except its starting loyalty is 1"
    StartingLoyalty(i32),
    /// "has starting loyalty X"
    StartingLoyaltyOf(Amount),
    /// "except it doesn't copy that creature's color" (CR 707.9c)
    KeepsColors,
    SetName(Word),
    Controller(Group),
    /// Only from a resolution, which turns it into the next.
    Text(crate::TextChange),
    ReplaceWord(crate::WordReplacement),
    /// "named Legitimate Businessperson": a change of text, which a copy doesn't take on (CR 612.8).
    Rename(Word),
    /// "has the full text of that card", and these abilities besides (CR 612.6). Only from a static ability.
    FullTextOf(Group, Vec<Ability>),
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
    /// "isn't a Human"
    RemoveSubtype(Subtype),
    AllCreatureTypes,
    /// "has the creature types of ...", in place of its own.
    CreatureTypesOf(Group),
    /// "is the chosen type in addition to its other types"
    AddChosen(Characteristic),
    /// "becomes the color of your choice"
    SetChosen(Characteristic),
    AddColors(Colors),
    SetColors(Colors),
    Gain(Ability),
    /// An ability with a [`Group::Granter`] in it.
    GainReferring(Ability),
    /// Each ability of these objects that has one of the names. See [`Ability::is_named`].
    GainNamedOf(Group, Vec<Word>),
    /// "has all activated abilities of ..."
    GainActivatedOf(Group),
    /// "has all abilities of ability stickers on ..."
    GainOfStickersOn(Group),
    /// "except it has this ability": the one that is resolving.
    GainThisAbility,
    /// "except it has this object's other abilities": all but how it enters.
    GainOtherAbilities,
    Lose(Keyword),
    /// It loses the keyword, and no other effect or counter gives it (CR 113.11).
    CantHave(Keyword),
    /// The abilities whose [`Ability::keyword`] is this.
    LoseExpanded(Word),
    /// An ability that is quoted.
    LoseAbility(Ability),
    LoseEnchant,
    LoseProtection,
    LoseAllAbilities,
    /// "loses all abilities except mana abilities"
    LoseNonmanaAbilities,
    /// The one that is resolving.
    LoseThisAbility,
    /// Base power and toughness. In a characteristic-defining ability this is layer 7a.
    SetPower(Amount),
    SetToughness(Amount),
    /// "gets +2/+0"
    Boost(Amount, Amount),
    SwitchPowerAndToughness,
}

/// A replacement or prevention effect (CR 614, 615). The event's participants are as in [`crate::Trigger`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum Replacement {
    /// "enters tapped", "enters with", "As this enters, ...": the effect is carried out just before it enters.
    Enters(Group, Effect),
    /// "As this is turned face up, ...". What changes how a permanent enters changes it here too.
    TurnsFaceUp(Group, Effect),
    /// "As this transforms into ...", on the face that comes up.
    Transforms(Group, Effect),
    /// "As this Equipment becomes attached to a creature, ..."
    BecomesAttached(Group, Effect),
    /// "If it would die, exile it instead." `what` matches the object before it moves. With `discarded`, only a
    /// discard. `then` follows, and can find the event's `Object` where it went: "with a void counter on it".
    Moves {
        what: Group,
        from: Option<Zone>,
        to: Option<Zone>,
        instead: Destination,
        #[serde(default, skip_serializing_if = "crate::is_default")]
        discarded: bool,
        #[serde(default, skip_serializing_if = "crate::is_default")]
        optional: bool,
        #[serde(default, skip_serializing_if = "crate::is_default")]
        then: Option<Effect>,
    },
    /// The effect happens in place of the event. It may do the very thing itself (CR 614.5).
    Instead {
        event: ReplaceableEvent,
        optional: bool,
        effect: Effect,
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

    /// The new amount, in terms of [`Amount::Event`]: "twice that much life".
    GainLife(Group, Amount),
    LoseLife(Group, Amount),
    Mill(Group, Amount),
    /// These players still perform the keyword action, but in another way.
    Does {
        who: Group,
        keyword_action: KeywordAction,
        change: KeywordActionChange,
    },
    /// `by` is who would put them. With `by_effect`, not those of a cost, a turn-based action or combat damage.
    Counters {
        on: Group,
        kind: Option<CounterKind>,
        amount: Amount,
        by: Option<Group>,
        by_effect: bool,
    },
    /// Tokens with these qualities that would be created under these players' control. `also` follows, with their
    /// first number as the event's amount: "those tokens plus a Food token". If it is a `May` that is refused, nothing
    /// changes.
    Tokens {
        who: Group,
        what: Vec<Filter>,
        amount: Amount,
        also: Option<Effect>,
    },
    /// Tokens that would be created under these players' control are created under yours.
    TokensUnderYou(Group),

    /// Only for those events of which this is true; it can refer to their participants and amount.
    Where(Box<Replacement>, Condition),
    /// "The next time ...": it is used up by one event. Only from a resolution.
    NextTime(Box<Replacement>),
}

/// An event that can be replaced whole. `Object` is the object that it names, and `Player` the player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum ReplaceableEvent {
    Draw(Group),
    /// "The first time you would draw a card each turn", perhaps "except the first card you draw during each of your
    /// draw steps".
    FirstDraw {
        who: Group,
        beyond_draw_step: bool,
    },
    BeDestroyed(Group),
    Untap(Group),
    /// The amount is their number.
    GetCounters(Group, CounterKind),
    /// The group matches the permanent as it would be (CR 614.12); the event's `Object` is the card or spell.
    Enter(Group),
    /// The amount is the life.
    GainLife(Group),
    PayLife(Group),
    /// "If your life total would be reduced to 0 or less", counting what is gained in the same event (CR 120.4d).
    LoseAllLife(Group),
    LoseGame(Group),
    BeginExtraTurn(Group),
    /// A keyword action of these players or permanents. The amount is its number.
    Do(Group, KeywordAction),
}

/// Each amount is in terms of [`Amount::Event`], the number so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum KeywordActionChange {
    /// "scry that many cards plus one". New targets may be chosen for the copies of a spell that this adds.
    Amount(Amount),
    /// So many more coins or dice, and as many are ignored: the lowest of numbered dice, and else the player's choice.
    Ignoring(Amount),
    /// One more die, and this player chooses a roll to ignore (CR 706.6).
    IgnoringChosen(Group),
    /// "searches the top four cards of that library instead"
    OnlyTop(Amount),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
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
    /// "The next 2 damage ... is dealt to ... instead". Only from a resolution.
    RedirectNext(Amount, Group),
    /// It is no longer dealt, though not by prevention: "put that many -1/-1 counters on it instead" is the `then`.
    Replaced,
    /// It is dealt, but all other damage that was dealt to its recipient is healed (CR 701.69).
    Heals,
    /// "you may prevent ...": you decide each time.
    Optional(Box<DamageChange>),
}
