//! The ways to cast a card, and leave to do so (CR 601.2b, 601.3).

use std::sync::Arc;

use derive_generic_visitor::DriveMut;
use serde::{Deserialize, Serialize};

use crate::{Body, Condition, Cost, Effect, Face, Group, ManaCost, Word, Zone};

/// An ability that changes how its own card is cast (CR 601.2b). It works when it is granted to the card or spell too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum Casting {
    /// "As an additional cost to cast this spell, ..."
    Additional(Vec<Cost>),
    /// Kicker, multikicker, buyback, "you may ... as an additional cost". See [`crate::Filter::PaidFor`].
    Optional {
        name: Word,
        cost: Vec<Cost>,
        repeats: bool,
    },
    Alternative(Box<Alternative>),
    /// "Cast this spell only ..."
    Only(Condition),
    /// Adds this card's spell abilities to one of those spells, from the hand (CR 702.47).
    Splice {
        onto: Group,
        cost: Vec<Cost>,
    },
    /// Has the amount kept for [`crate::Amount::AsCast`].
    Notes(crate::Amount),
    /// "While you're searching your library, you may cast this card from your library."
    WhileSearching,
    /// It can be cast as though it had flash, for this additional cost. It then counts as paid for [`FLASH`].
    FlashFor(Vec<Cost>),
    /// "Spend only mana produced by ... to cast this spell." With none, no mana can be spent.
    OnlyManaFrom(Option<Group>),
    /// "You can't choose an untapped permanent as this spell's target as you cast it."
    CantTarget(Group),
}

/// See [`Casting::FlashFor`].
pub const FLASH: &str = "flash";

/// An alternative cost (CR 118.9): flashback, evoke, overload, "rather than pay this spell's mana cost".
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, DriveMut)]
pub struct Alternative {
    /// For [`crate::Filter::PaidFor`] and for the player to pick it by.
    pub name: Word,
    pub cost: Vec<Cost>,
    /// The zone that it allows the card to be cast from. With none, it is for wherever the card may be cast from.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub from: Option<Zone>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub condition: Option<Condition>,
    /// Exiled whenever it would leave the stack (CR 702.34a).
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub exile_after: bool,
    /// What the spell does in place of its text: overload, cleave.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub body: Option<Body>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub form: Form,
    /// It can be cast this way whenever an instant could: sneak, offering.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub flash: bool,
}

/// What a card is as it is cast.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum Form {
    #[default]
    AsPrinted,
    /// With this face in place of its own (CR 708.4). See [`Face::face_down`].
    FaceDown(Arc<Face>),
    /// Back face up: disturb, a defeated Siege.
    Transformed,
    /// CR 718. It is no alternative cost, so it goes with any; the `cost` beside it is ignored.
    Prototype { cost: ManaCost, power: i32, toughness: i32 },
    /// An Aura with enchant creature (CR 702.103).
    Bestowed,
    /// CR 702.140. The rules supply its target.
    Mutating,
    /// It enters tapped, attacking what the creature that was returned for it was (CR 702.190b).
    Sneaking,
    /// Both halves (CR 702.102). The rules offer it for [`crate::Keyword::Fuse`].
    Fused,
}

/// The terms on which an effect lets a card be cast. In `cost`, [`Group::This`] is that card.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, DriveMut)]
#[serde(default)]
pub struct CastingTerms {
    /// For [`crate::Filter::PaidFor`] and for the player to pick it by: "foretell", "madness".
    #[serde(skip_serializing_if = "crate::is_default")]
    pub name: Option<Word>,
    /// In place of its mana cost. An empty one is "without paying its mana cost".
    #[serde(skip_serializing_if = "crate::is_default")]
    pub cost: Option<Vec<Cost>>,
    /// "by discarding a card in addition to paying its other costs", "each spell cast this way costs {2} more"
    #[serde(skip_serializing_if = "crate::is_default")]
    pub extra: Vec<Cost>,
    /// "mana of any type can be spent to cast it"
    #[serde(skip_serializing_if = "crate::is_default")]
    pub any_mana: bool,
    /// "you may spend mana as though it were mana of any color to cast it"
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub any_color: bool,
    /// "If that spell would be put into a graveyard, exile it instead."
    #[serde(skip_serializing_if = "crate::is_default")]
    pub exile_after: bool,
    #[serde(skip_serializing_if = "crate::is_default")]
    pub transformed: bool,
    #[serde(skip_serializing_if = "crate::is_default")]
    pub timing: Timing,
    /// "If you cast a spell this way, ...": carried out as it becomes cast, with the spell as the event's `Object`. A
    /// [`crate::Replacement::Enters`] or a modification that it sets up for the spell holds for the permanent.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub then: Option<Effect>,
    /// The same for a land that is played. One that changes how the land enters comes just before it does.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub for_land: Option<Effect>,
    /// "if that spell's mana value is 4 or less": what the spell must be, whatever its card is (CR 601.3e).
    #[serde(skip_serializing_if = "crate::is_default")]
    pub only_if: Vec<crate::Filter>,
    /// "casts it if able". Nobody has to make mana for it (CR 118.3c).
    #[serde(skip_serializing_if = "crate::is_default")]
    pub must: bool,
    #[serde(skip_serializing_if = "crate::is_default")]
    pub spends: Option<crate::Substitution>,
    /// "one of those cards", "up to two of them": the permission ends once it has been used so often.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub at_most: Option<u8>,
    /// "using their sneak abilities": only by the alternative cost of this name.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub using: Option<Word>,
    /// "face down as a 2/2 creature spell"
    #[serde(skip_serializing_if = "crate::is_default")]
    pub face_down: bool,
}

impl CastingTerms {
    /// "without paying its mana cost"
    pub fn free() -> CastingTerms {
        CastingTerms { cost: Some(Vec::new()), ..CastingTerms::default() }
    }

    pub fn is_free(&self) -> bool {
        self.cost.as_ref().is_some_and(Vec::is_empty)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Timing {
    #[default]
    Usual,
    AsSorcery,
    AsInstant,
}

/// "You may cast ... from ...", "You may play that card." `cards` is matched against the face that would be played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub struct Permission {
    pub who: Group,
    pub cards: Group,
    /// Whether those that are lands may be played.
    pub lands: bool,
    /// Whether the others may be cast.
    pub spells: bool,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub once_each_turn: bool,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub terms: CastingTerms,
}
