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
    /// You goad these creatures (CR 701.15b).
    Goaded(Group),
    /// Ends, for these creatures, the goading of each earlier resolution.
    NoLongerGoaded(Group),
    /// "Ward abilities of those creatures don't trigger."
    KeywordDoesntTrigger(Group, Word),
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
    /// "They untap during each player's untap step."
    UntapsWithEveryone(Group),
    /// These players "reveal each card they draw".
    RevealsDraws(Group),
    /// Before one of these face-down permanents assigns, deals or is dealt damage, or becomes tapped, it is turned up.
    TurnsUpInstead(Group),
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
    /// The same of shroud.
    IgnoresShroud {
        who: Group,
        what: Group,
    },
    /// The commander tax of these spells is paid with as much life (CR 903.8).
    TaxInLife(Group),
    /// "As you cascade, ...", with the exiled cards as the event's `Object` (CR 702.85b).
    AsYouCascade(Box<crate::Effect>),
    /// The first coins that each of these players flips in a turn come up heads, and are won (CR 705.3).
    WinsFirstFlips(Group),
    /// "After you roll a die, you may ...": if that is done, you increase or decrease the result by 1 (CR 706.2).
    AdjustsRolls(Box<crate::Effect>),
    /// In their untap step, each of these players chooses one of the types, and can untap only permanents of it.
    UntapsOneType(Group, Vec<crate::CardType>),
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
    Activating(Box<crate::Activations>, crate::ActivationChange),
    /// "can't attack you unless their controller pays {W/P} for each", where that is not generic mana.
    AttackCostsSymbols {
        attacker: Group,
        whom: Group,
        mana: ManaCost,
    },
    /// "If one of these is tapped for (at least so much) mana, it produces {B} instead of any other type"; with
    /// `just_one`, "and amount" (CR 106.12b).
    ProducesInstead {
        what: Group,
        at_least: u8,
        mana: crate::ManaTypeChoice,
        just_one: bool,
    },
    /// "A player losing unspent mana causes that player to lose that much life."
    LosesLifeWithMana(Group),
    /// On any cost of these players.
    SpendsAs(Group, crate::Substitution),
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
    /// These players win the game when all of the others have left it.
    WinsWhenOut {
        who: Group,
        others: Group,
    },
    /// "Damage can't be prevented."
    DamageCantBePrevented,
    /// Damage from these sources can't be prevented.
    Unpreventable(Group),
    /// The same, for damage of one kind or to some recipients only.
    UnpreventableTo {
        source: Group,
        to: Group,
        combat: Option<bool>,
    },
    /// "Damage that would reduce your life total to less than 1 reduces it to 1 instead."
    DamageLeavesLife(Group, Amount),
    /// Damage that would remove all loyalty counters from one of these removes all but one instead.
    DamageLeavesLoyalty(Group),
    /// It "can't be dealt instead to another permanent or player".
    DamageCantBeRedirected {
        source: Group,
        to: Group,
    },
    /// "If you would lose unspent mana, that mana becomes colorless instead."
    UnspentManaBecomes(Group, crate::ManaType),
    SkipStep(Group, Step),
    /// You control these players (CR 723).
    ControlsPlayer(Group),
    /// "While voting, you get an additional vote"; with `true`, "you may vote an additional time".
    ExtraVote(Group, bool),
    /// You choose how these players vote.
    ChoosesVotes(Group),
    /// "can't attack you unless their controller pays 2 life for each"
    AttackCostsLife {
        attacker: Group,
        whom: Group,
        life: Amount,
    },
    Combat(crate::CombatRule),
    Cant(Group, crate::Forbidden),
    /// "All damage is dealt to you as though its source had infect", or wither.
    DamagedAsThough(Group, Keyword),
    /// "Counters remain on it as it moves to any zone other than a player's hand or library."
    KeepsCounters(Group),
    /// "This effect doesn't remove this Aura": one instance of protection from `from` leaves these attached to `host`.
    ProtectionSpares {
        host: Group,
        from: Vec<Filter>,
        attached: Group,
    },
    /// "Reveal the first card you draw each turn", perhaps "you may". It is reported as the keyword action
    /// [`REVEAL_DRAWN`], with the card as its `Object` and this rule's source as its `Other`.
    RevealsFirstDraw {
        who: Group,
        optional: bool,
    },
    /// These players exile each card that they find in their library. The effect follows, with those cards as the
    /// event's `Object`.
    ExilesFound(Group, Box<crate::Effect>),
    /// "You draw cards from the bottom of your library rather than the top."
    DrawsFromBottom(Group),
    /// "You gain life rather than lose life from radiation."
    GainsFromRadiation(Group),
    /// "Your devotion to each color and each combination of colors is increased by one" (CR 700.5a).
    MoreDevotion(u8),
    /// "Note the mana value of each card as it's put into exile." Each is reported as the keyword action "note", with
    /// this rule's source as its `Object` and the mana value as its amount.
    NotesExiledManaValues,
    /// "adapts as though it had no +1/+1 counters on it". Each time is reported as the keyword action "adapt".
    AdaptsAgain(Group),
    /// "Effects from spells named ... count it as a card" of that name.
    CountsAsNamed(Group, Word),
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

/// See [`Rule::RevealsFirstDraw`].
pub const REVEAL_DRAWN: &str = "reveal";

/// A kind of activated ability. Stored as the word that cards have for it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Word", into = "Word")]
pub enum ActivatedKind {
    Mana,
    Nonmana,
    Loyalty,
    /// Any but a special action.
    Any,
    /// With {T} in its cost.
    Tap,
    /// With {X} in its cost.
    CostsX,
    /// Those whose [`crate::Ability::keyword`] is this.
    Keyword(Word),
}

impl ActivatedKind {
    pub fn name(self) -> &'static str {
        match self {
            ActivatedKind::Mana => "mana",
            ActivatedKind::Nonmana => "nonmana",
            ActivatedKind::Loyalty => "loyalty",
            ActivatedKind::Any => "activated",
            ActivatedKind::Tap => "{T}",
            ActivatedKind::CostsX => "{X}",
            ActivatedKind::Keyword(keyword) => keyword.as_str(),
        }
    }
}

impl From<Word> for ActivatedKind {
    fn from(word: Word) -> ActivatedKind {
        use ActivatedKind::{Any, CostsX, Loyalty, Mana, Nonmana, Tap};
        let mut kinds = [Mana, Nonmana, Loyalty, Any, Tap, CostsX].into_iter();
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
