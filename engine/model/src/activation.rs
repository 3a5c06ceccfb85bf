//! Effects on how abilities are activated (CR 602), and on what mana can pay for (CR 609.4b).

use derive_generic_visitor::DriveMut;
use serde::{Deserialize, Serialize};

use crate::{ActivatedKind, Colors, Cost, CostModifier, Group, ManaTypes};

/// Some activated abilities, as some players activate them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub struct Activations {
    pub who: Group,
    pub source: Group,
    pub kind: ActivatedKind,
    /// "that aren't mana abilities or loyalty abilities"
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub except: Vec<ActivatedKind>,
    /// "that target a Merfolk you control"
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub targeting: Option<Group>,
    /// "those abilities": only such as one of these has.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub copied_from: Option<Group>,
    /// Only the first that the player activates each turn.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub first_each_turn: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum ActivationChange {
    Costs(CostModifier),
    /// "You may pay {0} rather than pay the equip cost" (CR 118.9). A card that is cycled is still discarded.
    OtherCost(Vec<Cost>),
    Spends(Substitution),
    Cant,
    /// "twice each turn rather than only once"
    TimesEachTurn(u8),
    /// "You may activate each of those abilities only once each turn."
    OnceEachTurn,
    /// One more loyalty ability of each permanent this turn (CR 606.3).
    OneMore,
    /// One that can be activated only once "can be activated an additional time".
    OnceMore,
    /// One that works in a hand works in a library too: "You may plot nonland cards from the top of your library."
    FromLibrary,
}

/// "You may spend blue mana as though it were mana of any color." (CR 609.4b)
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Substitution {
    pub mana: ManaTypes,
    /// Mana from snow sources, in place of `mana`.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub snow: bool,
    pub pays: ManaTypes,
    /// It can be spent as nothing else.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub only: bool,
}

impl Substitution {
    pub fn any_color() -> Substitution {
        Substitution { pays: Colors::all().into(), ..Substitution::any_type() }
    }

    /// CR 118.14
    pub fn any_type() -> Substitution {
        Substitution { mana: ManaTypes::all(), snow: false, pays: ManaTypes::all(), only: false }
    }
}

/// What the cost of turning a permanent face up goes by, whatever allows that. See
/// [`crate::SpendingRestriction::Keyword`].
pub const TURN_FACE_UP: &str = "turn face up";

/// What the cost of a Class's level goes by, likewise (CR 716.2c).
pub const CLASS_LEVEL: &str = "Class level";
