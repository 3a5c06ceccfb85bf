//! Things that happen and that have no pattern of their own in [`crate::Trigger`].

use serde::{Deserialize, Serialize};

use crate::Word;

/// Reported for each attacker that a requirement made attack (CR 508.1d).
pub const HAVE_TO_ATTACK: &str = "have to attack";
/// It is proposed, so that it can be replaced, and never reported.
pub const BEGIN_DRAW_STEP: &str = "begin your draw step";
/// These three are reported once for each instruction, and only to triggered abilities.
pub const DISCARD_AT_RANDOM: &str = "discard one or more cards at random";
pub const TARGET_AT_RANDOM: &str = "select one or more targets at random";
pub const CHOOSE_MODES_AT_RANDOM: &str = "choose one or more modes at random";

/// `Player` does it, to or with `Object` where one is named. The amount is 1 unless a variant says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum KeywordAction {
    /// One that only [`crate::Effect::Announce`] reports, as a plain verb: "explore", "exploit", "clash", "crew".
    Named(Word),
    /// `Other` is the library's owner.
    Search,
    Shuffle,
    Proliferate,
    /// The amount is the cards that are looked at.
    Scry,
    /// The amount is the cards that they chose to put on the bottom. It is reported only to triggered abilities.
    ScryToBottom,
    Surveil,
    /// What is about to be won or lost. It is reported once for the coins of one instruction.
    Flip,
    /// CR 700.13
    CommitCrime,
    /// One or more, for a spell or ability (CR 700.2).
    ChooseModes,
    /// The mana that they have spent on spells this turn reaches this (CR 700.14).
    Expend(u8),
    WinFlip,
    LoseFlip,
    /// One event a die; the amount is its result.
    Roll,
    /// A die's highest natural result.
    RollHighest,
    FinishVoting,
    /// An instruction to draw, before it is parted into single draws (CR 121.2a). The amount is the cards.
    DrawCards,
    /// The amount is how often (CR 701.55c).
    FaceVillainousChoice,
    /// One effect prevents damage that would be dealt to `Other`, whose controller is `Player` (CR 615.13).
    PreventDamage,
    /// The amount is the life.
    PayLife,
    /// `Object` is the copy of a spell.
    CopySpell,
    TurnFaceUp,
    Mutate,
    PhaseIn,
    PhaseOut,
    Exert,
    /// `Object` becomes attached to `Other`.
    Attach,
    /// `Object` becomes unattached from `Other`, by any means but its own leaving.
    Unattach,
    /// The door of this name (CR 709.5h).
    Unlock(Word),
    FullyUnlock,
    Venture,
    /// `Object` is the dungeon.
    CompleteDungeon,
    TakeInitiative,
    /// `Other` is who was the monarch before.
    BecomeMonarch,
    /// The final chapter ability of `Object` has resolved (CR 714.2e).
    FinishSaga,
    /// Day becomes night, or night day. `Player` is the active player.
    ChangeDaytime,
    /// `Object` is the spell, `Player` the controller of what countered it.
    Counter,
    /// `Player` is the controller of the spell or ability that destroyed `Object`.
    Destroy,
    LoseGame,
    /// `Object` is dealt more damage than is lethal, and the amount is the excess (CR 120.10).
    TakeExcessDamage {
        combat: bool,
    },
    /// `Other` is who gains control of `Object`. Its leaving the battlefield is not among these events.
    LoseControl,
    /// `Other` is who controlled `Object` before.
    GainControl,
    /// `Object` is a spell or ability with a target. It is reported only to triggered abilities.
    PutOntoStack,
    /// `Object` is the spell. It is reported for each kicker cost that is paid (CR 702.33d).
    Kick,
    /// `Object` is tapped for a spell's optional cost of this name.
    TapToPay(Word),
    /// The cost of `Object`'s echo or cumulative upkeep is paid, or is not.
    PayFor(Word),
    FailToPay(Word),
    /// `Object` is its source. `Other` is the ability, unless it has {T} in its cost and no mana was spent on it. It is
    /// reported only to triggered abilities, so the history may lack it.
    ActivateManaAbility,
    /// `Object` is the plane that they go to, or the phenomenon that they encounter (CR 901.11).
    Planeswalk,
    /// `Object` is the one that they leave.
    PlaneswalkAway,
    /// Each roll is also one of the next three.
    RollPlanarDie,
    RollBlank,
    RollPlaneswalker,
    /// Chaos ensues, by the die or by an effect (CR 311.7).
    Chaos,
    /// `Object` is the scheme.
    SetInMotion,
    /// `Object` gets a sticker. It is reported with its kind and without. The amount stands for the kind.
    PutSticker(Option<crate::StickerKind>),
    /// The amount is the result (CR 701.52).
    RollToVisit,
}
