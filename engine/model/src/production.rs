//! The mana that an effect adds (CR 106).

use std::sync::Arc;

use derive_generic_visitor::DriveMut;
use serde::{Deserialize, Serialize};

use crate::{Amount, Clause, Effect, Group, ManaType, ManaTypes};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum Production {
    /// "{R}{R}{G}", so many times: "{G} for each Elf".
    Exactly(Vec<ManaType>, Amount),
    /// "{W}{W}, {W}{U}, or {U}{U}"
    OneOf(Vec<Vec<ManaType>>),
    /// "{G} or {W}", "three mana of any one color"
    OneType(ManaTypeChoice, Amount),
    /// "X mana in any combination of {B} and/or {R}"
    Combination(ManaTypeChoice, Amount),
    /// "For each color among ..., add one mana of that color."
    EachOf(ManaTypeChoice),
}

/// The types of mana to choose from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum ManaTypeChoice {
    These(ManaTypes),
    /// CR 903.4f
    CommanderIdentity,
    ChosenColor,
    /// "any color among legendary creatures you control"
    ColorsAmong(Group),
    /// "any color that a land an opponent controls could produce" (CR 106.7)
    ColorsProducedBy(Group),
    /// The same with "any type".
    TypesProducedBy(Group),
    /// "any type that land produced", in an ability that triggers on [`crate::Trigger::TapsForMana`].
    Produced,
}

/// What goes with the mana (CR 106.6).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, DriveMut)]
pub struct ManaTerms {
    /// "Spend this mana only to...". Empty if it can be spent on anything.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub only: Vec<SpendingRestriction>,
    /// "When that mana is spent to cast (one of these spells), ...". The spell is the event's `Object`.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub when_spent: Option<(Group, Arc<Clause>)>,
    /// "If that mana is spent on (one of these spells), it gains haste": not a trigger, but as
    /// [`crate::CastingTerms::then`].
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub if_spent: Option<(Group, Effect)>,
    /// "Until end of combat, you don't lose this mana as steps and phases end."
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub lasts_the_combat: bool,
    /// "Until end of turn, you don't lose this mana as steps and phases end."
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub lasts_the_turn: bool,
    /// "When you spend this mana ... this turn": `when_spent` ends with the turn, even if the mana is kept.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub triggers_this_turn: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum SpendingRestriction {
    /// To cast these spells.
    Cast(Group),
    /// To activate abilities of these objects.
    Activate(Group),
    /// On the activated abilities or special actions of this [`crate::Ability::keyword`], or [`crate::TURN_FACE_UP`].
    Keyword(crate::Word),
    /// "on costs that contain {X}"
    CostsX,
    /// On any part of a cost but its generic mana.
    NotGeneric,
    /// On any cost that is neither of those.
    Other,
}

/// The keyword action that a mana ability's resolving is reported as. Its `Object` is the source, and its amount the mana.
pub const MANA_ABILITY_RESOLVES: &str = "mana ability resolves";
