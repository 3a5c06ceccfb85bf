//! Abilities (CR 113).

use std::sync::Arc;

use derive_generic_visitor::DriveMut;
use serde::{Deserialize, Serialize};

use crate::{
    Amount, CardType, Casting, Change, Choice, Condition, Continuous, Cost, Count, Destination, Effect, Filter, Group,
    Keyword, Selection, Trigger, Word, Zone,
};

/// Cheap to clone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub struct Ability {
    /// The keyword that this is an expansion of, or is marked with, in lower case: "equip", "boast".
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub keyword: Option<Word>,
    /// What a card says in its place: "Equip {2}". Empty on all but the first ability of one expansion.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub shorthand: Option<Word>,
    pub kind: AbilityKind,
}

impl Ability {
    /// Whether it has its permanent stop being a creature while that is attached, as reconfigure does (CR 702.151b).
    pub fn lets_creature_equip(&self) -> bool {
        let AbilityKind::Static(ability) = &self.kind else { return false };
        let Some(Condition::Is(Group::This, filters)) = &ability.condition else { return false };
        let no_creature =
            |change: &Change| matches!(change, Change::RemoveTypes(types) if types.contains(CardType::Creature));
        matches!(filters[..], [Filter::AttachedTo(_)])
            && ability
                .effects
                .iter()
                .any(|it| matches!(it, Continuous::Modify(Group::This, changes) if changes.iter().any(no_creature)))
    }
}

impl From<AbilityKind> for Ability {
    fn from(kind: AbilityKind) -> Ability {
        Ability { keyword: None, shorthand: None, kind }
    }
}

impl From<Keyword> for Ability {
    fn from(keyword: Keyword) -> Ability {
        AbilityKind::Keyword(keyword).into()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum AbilityKind {
    /// What an instant or sorcery does. A face with several resolves them in order.
    Spell(Body),
    Activated(Arc<Activated>),
    Triggered(Arc<Triggered>),
    Static(Arc<Static>),
    Casting(Arc<Casting>),
    Keyword(Keyword),
    /// CR 702.5
    Enchant(Arc<Group>),
    /// From sources with all these qualities; with none, from everything (CR 702.16).
    Protection(Arc<Vec<Filter>>),
    /// CR 702.11d
    HexproofFrom(Arc<Vec<Filter>>),
    /// CR 702.164
    Toxic(u8),
    /// Carried out once attackers are chosen and tapped, if it is one of them: exert, enlist (CR 508.1g).
    AsAttacks(Arc<Effect>),
    /// Carried out before the first turn, if the card is in an opening hand (CR 103.6). It should be a `May`.
    InOpeningHand(Arc<Effect>),
    Deck(DeckRule),
    /// A line of a sticker sheet (CR 123.2). See [`crate::Face::stickers`].
    Sticker(Arc<crate::Sticker>),
    /// The numbers that are lit up on an Attraction. It is read from the face, and so can't be lost (CR 717.1).
    Lights(Arc<Vec<u8>>),
}

/// Targets, and what happens to them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub struct Clause {
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub targets: Vec<Target>,
    pub effect: Effect,
}

/// One use of the word "target" (CR 115). Its group may refer to earlier targets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub struct Target {
    pub choice: Choice,
    /// "divided as you choose among" (CR 601.2d); each one's part is [`Amount::Share`].
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub divided: Option<Amount>,
    /// Who chooses it, if not the controller. In its group that player is [`Group::Actor`].
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub chooser: Option<Group>,
}

impl From<Choice> for Target {
    fn from(choice: Choice) -> Target {
        Target { choice, divided: None, chooser: None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum Body {
    Plain(Arc<Clause>),
    Modal(Arc<Modal>),
}

impl Body {
    pub fn clauses(&self) -> &[Arc<Clause>] {
        match self {
            Body::Plain(clause) => std::slice::from_ref(clause),
            Body::Modal(modal) => &modal.modes,
        }
    }
}

/// CR 700.2
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub struct Modal {
    pub count: Count,
    /// "If you control a commander as you cast this spell, you may choose both instead", and entwine.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub count_if: Option<(Condition, Count)>,
    /// "You may choose the same mode more than once."
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub repeats: bool,
    pub modes: Vec<Arc<Clause>>,
    /// Each mode's additional cost, or none at all: spree, tiered.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub costs: Vec<Vec<Cost>>,
    /// "Choose one that hasn't been chosen"
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub fresh: Option<NotChosen>,
    /// "Choose one at random", while this holds.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub at_random: Option<Condition>,
    /// "An opponent chooses one" (CR 700.2e). In the modes they are the [`Group::ChosenPlayer`].
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub chooser: Option<Group>,
    /// Each mode's pawprints, or none at all. The count is then of pawprints (CR 700.2i).
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub pawprints: Vec<u8>,
    /// "Each mode must target a different player."
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub different_players: bool,
}

/// For how long a mode that was chosen can't be chosen again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NotChosen {
    ThisTurn,
    Ever,
}

/// CR 602
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub struct Activated {
    pub cost: Vec<Cost>,
    pub body: Body,
    /// Where the object must be (CR 113.6).
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub zone: Zone,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub limits: Vec<Limit>,
    /// A special action (CR 116): no ability is activated and the stack is not used. Foretell, suspend, plot.
    /// One whose effect is [`Effect::TurnFaceUp`] can be taken while, and only while, its permanent is face down.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub special: bool,
}

impl Activated {
    /// One of a permanent, with no limits.
    pub fn new(cost: Vec<Cost>, body: Body) -> Activated {
        Activated { cost, body, zone: Zone::Battlefield, limits: Vec::new(), special: false }
    }
    /// Whether {T} is in its cost.
    pub fn taps(&self) -> bool {
        self.cost.iter().any(|cost| matches!(cost, Cost::Tap))
    }

    /// Whether its cost exiles its own source, as craft's does (CR 702.167a).
    pub fn exiles_source(&self) -> bool {
        self.cost.iter().any(|cost| matches!(cost, Cost::Move(Selection::All(Group::This), Destination::Exile)))
    }

    /// CR 606.2
    pub fn is_loyalty(&self) -> bool {
        self.cost.iter().any(|cost| matches!(cost, Cost::AddLoyalty(_) | Cost::RemoveLoyalty(_)))
    }

    /// CR 605.1a
    pub fn is_mana(&self) -> bool {
        !self.special && self.adds_mana()
    }

    /// Whether it is a mana ability, or a special action that is like one.
    pub fn adds_mana(&self) -> bool {
        let Body::Plain(clause) = &self.body else { return false };
        let adds_mana = |effect: &Effect| matches!(effect, Effect::AddMana { .. });
        clause.targets.is_empty() && !self.is_loyalty() && (adds_mana(&clause.effect) || clause.effect.any(&adds_mana))
    }
}

/// "Activate only ..." (CR 602.5)
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum Limit {
    AsSorcery,
    If(Condition),
    EachTurn(u8),
    /// "no more times each turn than ..."
    EachTurnUpTo(Amount),
    /// "This ability can't be copied."
    CantBeCopied,
    /// "only once", for as long as it is the same object.
    Once,
    /// "only as an instant": a mana ability that can't be activated while paying.
    AsInstant,
    /// "if you could begin to cast this card" (CR 702.62a)
    WhenCastable,
    /// "Any player may activate this ability." The activating player is its "you".
    By(Group),
}

/// CR 603
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub struct Triggered {
    pub trigger: Trigger,
    /// "Whenever ... while ...", "during your turn": checked only as it triggers.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub only_while: Option<Condition>,
    /// The intervening "if" (CR 603.4).
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub condition: Option<Condition>,
    pub body: Body,
    /// Where the object must be (CR 113.6): the stack for "When you cast this spell". A trigger on this object's own
    /// move, discarding, milling or cycling works whatever this says.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub zone: Zone,
    /// "This ability triggers only once each turn."
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub once_each_turn: bool,
    /// "This ability triggers only once", for as long as it is the same object.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub only_once: bool,
}

/// CR 604
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub struct Static {
    /// "as long as"
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub condition: Option<Condition>,
    pub effects: Vec<Continuous>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub works: FunctionsIn,
}

/// Where a static ability works (CR 113.6).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum FunctionsIn {
    /// This includes its own entering. An emblem's abilities work so too.
    #[default]
    OnBattlefield,
    /// On the stack and while it is being cast: "This spell costs {1} less", "This spell can't be countered".
    AsSpell,
    InGraveyard,
    /// In these zones: eminence.
    In(Vec<Zone>),
    /// In every zone, and only on the object itself: a characteristic-defining ability (CR 604.3), or "If this would
    /// be put into a graveyard from anywhere".
    Everywhere,
}

/// An ability that matters only in building a deck (CR 113.6n).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum DeckRule {
    CanBeCommander,
    /// "A deck can have any number of cards named ..."
    AnyNumber,
    UpTo(u8),
    /// CR 702.124
    Partner,
    /// "Partner—Friends forever": pairs with the same words.
    PartnerGroup(Word),
    PartnerWith(Word),
    ChooseABackground,
    DoctorsCompanion,
    /// "If this is your commander, choose a color before the game begins" (CR 903.4b).
    ChoosesColor,
    /// What a deck with this commander may have, as it is printed. The deck check knows these sentences.
    AsCommander(Word),
    /// One that works only in a draft, or on what was drafted, as it is printed (CR 905.2). No game here follows a draft.
    InDraft(Word),
    /// CR 702.139
    Companion(Box<crate::DeckCondition>),
}
