//! Effects on the rules (CR 613.11).

use derive_generic_visitor::DriveMut;
use serde::{Deserialize, Serialize};

use crate::{
    Amount, Change, Color, Cost, CounterKind, Filter, Group, Keyword, ManaCost, ManaTypes, Permission, Step, Trigger,
    Word,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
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
    CantAttackAlone(Group),
    CantBlockAlone(Group),
    /// "No more than one creature can attack each combat."
    AttackersAtMost(u8),
    BlockersAtMost(u8),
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
    /// "can't block unless its controller pays {1}"
    BlockCosts {
        blocker: Group,
        mana: Amount,
    },
    /// "can block an additional creature each combat"; "any number" is `u8::MAX`.
    BlocksMore(Group, u8),
    /// "must be blocked if able"
    MustBeBlocked(Group),
    /// "can't be blocked except by three or more creatures"
    BlockedByAtLeast(Group, u8),
    /// "can't be blocked by more than one creature"
    BlockedByAtMost(Group, u8),
    /// "assigns combat damage equal to its toughness rather than its power"
    DamagesByToughness(Group),
    /// "You may have it assign its combat damage as though it weren't blocked."
    MayDamageAsUnblocked(Group),
    AssignsNoCombatDamage(Group),
    /// "Lethal damage dealt to them is determined by their power rather than their toughness."
    LethalByPower(Group),

    /// "doesn't untap during its controller's untap step"
    DoesntUntap(Group),
    /// "You may choose not to untap this during your untap step."
    MayStayTapped(Group),
    /// "Untap them during each other player's untap step."
    UntapsWithOthers(Group),
    /// "Players can't untap more than one land during their untap steps."
    UntapsAtMost {
        who: Group,
        what: Group,
        most: u8,
    },
    CantBeCountered(Group),
    CantBeRegenerated(Group),
    CantBeSacrificed(Group),
    CantPhaseOut(Group),
    /// "Creature cards in graveyards can't enter the battlefield": the objects as they are before they move.
    CantEnter(Group),
    CantGetCounters(Group, Option<CounterKind>),
    /// `by` matches the spell, or the ability's source.
    CantBeTargeted {
        what: Group,
        by: Group,
    },
    /// "can be the targets of spells and abilities as though they didn't have hexproof"
    IgnoresHexproof {
        who: Group,
        what: Group,
    },
    /// "The 'legend rule' doesn't apply to ..."
    IgnoresLegendRule(Group),
    /// "may activate their abilities as though they had haste"
    ActivatesAsThoughHasty(Group),
    /// "its activated abilities can't be activated", perhaps "unless they're mana abilities"
    CantActivate {
        source: Group,
        mana_too: bool,
    },
    /// "If ... causes a triggered ability of `source` to trigger, that ability triggers an additional time."
    TriggersAgain {
        source: Group,
        cause: Option<Trigger>,
    },
    /// "Creatures entering don't cause abilities (of `source`) to trigger."
    DoesntTrigger {
        source: Group,
        cause: Trigger,
    },

    CantCast {
        who: Group,
        spells: Group,
    },
    /// "can cast spells only any time they could cast a sorcery"
    CastsOnlyAsSorcery(Group),
    CantPlayLands {
        who: Group,
        lands: Group,
    },
    /// "may cast ... as though they had flash"
    Flash {
        who: Group,
        spells: Group,
    },
    /// "may activate equip abilities any time you could cast an instant".
    ActivatesAsInstant {
        who: Group,
        source: Group,
        keyword: ActivatedKind,
    },
    MayPlay(Box<Permission>),
    /// "You may pay {0} rather than pay the mana cost for ...". It gives no leave to cast, and `cards` are spells.
    OtherCost(Box<Permission>),
    /// These spells get the changes as they are cast, and keep them: "the next spell you cast has convoke".
    SpellsGet(Group, Vec<Change>),
    /// "spells you cast cost {1} less to cast": the caster is the spell's controller.
    SpellsCost(Group, CostModifier),
    /// Activated abilities of these sources, when these players activate them; perhaps of one kind only.
    AbilitiesCost {
        who: Group,
        source: Group,
        keyword: Option<ActivatedKind>,
        cost_modifier: CostModifier,
    },
    /// "can't pay life to cast spells or activate abilities"
    CantPayLife(Group),
    /// "can't sacrifice creatures to cast spells or activate abilities"
    CantPayWith {
        who: Group,
        sacrificed: Group,
    },
    /// "may spend mana as though it were mana of any type", on these spells or on anything.
    SpendsAsAny {
        who: Group,
        spells: Option<Group>,
    },
    /// The same with "any color", which does not pay for {C}.
    SpendsAsAnyColor {
        who: Group,
        spells: Option<Group>,
    },
    /// "crews Vehicles as though its power were 2 greater": so much more, for this keyword. The creature is
    /// [`Group::Recipient`].
    PowerFor(Group, Word, Amount),
    /// "For each {B} in a cost, you may pay 2 life rather than pay that mana."
    PaysLifeFor(Group, Color),
    /// "don't lose unspent mana as steps and phases end"
    KeepsMana(Group, ManaTypes),
    /// "If you tap one of these for mana, it produces twice as much of that mana instead."
    ManaTimes(Group, u8),

    ExtraLands(Group, Amount),
    NoMaximumHandSize(Group),
    /// "Your maximum hand size is increased by two", or reduced.
    HandSizeChange(Group, Amount),
    /// "Your maximum hand size is five."
    HandSize(Group, Amount),
    /// "You have hexproof", or shroud.
    PlayerHas(Group, Keyword),
    /// From sources with all these qualities; with none, from everything (CR 702.16).
    PlayerProtection(Group, Vec<Filter>),
    CantGainLife(Group),
    CantLoseLife(Group),
    /// "can't draw more than one card each turn"; with 0, "can't draw cards".
    DrawsAtMost(Group, u8),
    CantSearch(Group),
    CantLose(Group),
    CantWin(Group),
    /// "Damage can't be prevented."
    DamageCantBePrevented,
    /// Damage from these sources can't be prevented.
    Unpreventable(Group),
    SkipStep(Group, Step),
    /// You control these players (CR 723).
    ControlsPlayer(Group),
    /// "While voting, you get an additional vote"; with `true`, "you may vote an additional time".
    ExtraVote(Group, bool),
    /// "You may look at the top card of your library any time."
    SeesTopCard(Group),
    /// "Play with the top card of your library revealed."
    RevealsTopCard(Group),
    /// "may look at" these hidden cards; for all players, "play with their hands revealed".
    Sees {
        who: Group,
        cards: Group,
    },
}

/// A kind of activated ability. Stored as the word that cards have for it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Word", into = "Word")]
pub enum ActivatedKind {
    Mana,
    Nonmana,
    Loyalty,
    /// Those whose [`crate::Ability::keyword`] is this.
    Keyword(Word),
}

impl ActivatedKind {
    pub fn name(self) -> &'static str {
        match self {
            ActivatedKind::Mana => "mana",
            ActivatedKind::Nonmana => "nonmana",
            ActivatedKind::Loyalty => "loyalty",
            ActivatedKind::Keyword(keyword) => keyword.as_str(),
        }
    }
}

impl From<Word> for ActivatedKind {
    fn from(word: Word) -> ActivatedKind {
        let mut kinds = [ActivatedKind::Mana, ActivatedKind::Nonmana, ActivatedKind::Loyalty].into_iter();
        kinds.find(|kind| word == kind.name()).unwrap_or(ActivatedKind::Keyword(word))
    }
}

impl From<ActivatedKind> for Word {
    fn from(kind: ActivatedKind) -> Word {
        kind.name().into()
    }
}

/// A change to a total cost (CR 601.2f).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum CostModifier {
    /// This much mana, so many times.
    More(ManaCost, Amount),
    Less(ManaCost, Amount),
    /// "This effect can't reduce the mana in that cost to less than one mana."
    LessToOne(ManaCost, Amount),
    /// "This effect reduces only the amount of colored mana you pay."
    LessColored(ManaCost, Amount),
    /// "cost an additional 3 life"
    Extra(Vec<Cost>),
    /// "each spell that would cost less than three mana costs three"
    AtLeast(u8),
}
