//! Groups: the noun phrases of rules text.

use derive_generic_visitor::DriveMut;
use serde::{Deserialize, Serialize};

use crate::{
    Amount, CardType, Color, Comparison, Condition, Keyword, ManaCost, Role, Subtype, Supertype, Value, Word, Zone,
};

/// Names what an earlier instruction of the same ability did. See [`crate::Effect::Remember`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Variable(pub u8);

/// A set of players and objects.
///
/// An effect acts on all of it ("each creature"), an event or a rule matches any member of it ("a creature"), and a
/// target or a choice is taken from it.
///
/// A reference (`This`, `Target`, `Event`, `Remembered`, `Paid`) stays good when the object changes zones through the
/// event that triggered the ability, through its cost, or through an earlier instruction of it (CR 400.7): an effect
/// acts on the new object, while what is read of a permanent or spell that has gone is its last known information.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum Group {
    /// The object that has the ability.
    This,
    You,
    /// "each opponent", "an opponent"
    Opponents,
    /// You and your teammates (CR 102.4).
    YourTeam,
    /// "each player", "each player who controls an artifact"
    Players(Vec<Filter>),
    /// "creatures you control"
    Permanents(Vec<Filter>),
    /// "noncreature spells"; in a rule about casting, also a card that would be cast.
    Spells(Vec<Filter>),
    /// Activated and triggered abilities on the stack.
    Abilities(Vec<Filter>),
    /// "creature cards in your graveyard"
    Cards(Zone, Vec<Filter>),
    /// Any object in any zone, only to be matched: "a red source", "a creature card" that is discarded.
    Objects(Vec<Filter>),
    /// All that can be chosen as a source of damage (CR 609.7a). Only for a choice.
    Sources(Vec<Filter>),
    /// "the top three cards of your library", of each of these players.
    Top(Box<Group>, Box<Amount>),
    /// These players' libraries from the top down to and including the first card with the qualities.
    TopUntil(Box<Group>, Vec<Filter>),
    /// What was chosen for this entry of [`crate::Clause::targets`], and is still legal.
    Target(u8),
    /// A participant in the event that triggered the ability, or that is being replaced.
    Event(Role),
    /// What a remembered instruction affected: "those cards", "creatures destroyed this way".
    Remembered(Variable),
    /// What was sacrificed, discarded, exiled, tapped or revealed to pay the cost.
    Paid,
    /// The member that the nearest [`crate::Effect::ForEach`] has reached.
    Member,
    /// The one subject now carrying out an instruction: "each player discards *their* hand". For damage, its source.
    Actor,
    /// The one now being damaged, modified or given counters: "double the power of each creature".
    Recipient,
    /// The one that the nearest [`Filter::Where`] is testing.
    Candidate,
    /// "enchanted creature", "enchanted player", "equipped creature"
    Attached,
    /// "cards exiled with this" (CR 607.2a)
    ExiledWithThis,
    /// "the chosen player"
    ChosenPlayer,
    /// "the chosen players", "players who chose war": by [`crate::Effect::NotePlayers`].
    Noted(Word),
    ActivePlayer,
    /// CR 508.5: the player whom the event's creature, or else this one, is attacking.
    DefendingPlayer,
    Monarch,
    /// The player who has the initiative.
    Initiative,
    /// "the player to your left", who is next in turn order, or else to your right.
    Neighbor {
        left: bool,
    },
    /// "each of that player's opponents"
    OpponentsOf(Box<Group>),
    /// The bottom card of each of these players' libraries.
    Bottom(Box<Group>),
    /// "the next player in that direction" from each of these players; with `opponent`, "the nearest opponent".
    Nearest {
        to: Box<Group>,
        left: bool,
        opponent: bool,
    },
    /// Those who voted for this word in this resolution's vote, once for each vote; starting with you.
    Voters(Word),
    /// The objects or players that got votes in this resolution's vote, once for each vote.
    VotedFor,
    /// The spells that were cast this turn, in order, wherever they have gone since.
    SpellsCast,
    /// The spell or ability that is resolving, if one is: "if a spell or ability an opponent controls causes ...".
    Resolving,
    TargetsOf(Box<Group>),
    /// "the player or planeswalker it's attacking"
    AttackedBy(Box<Group>),
    /// What these are attached to.
    HostOf(Box<Group>),
    /// CR 702.95b
    PairedWith(Box<Group>),
    /// The creatures that were tapped for convoke to pay for these spells, or for the spells that they were (CR 702.51c).
    Convokers(Box<Group>),
    /// The permanents that these players controlled as they left the game this turn.
    LastControlledBy(Box<Group>),
    /// What the costs of these spells or abilities sacrificed, discarded, exiled or tapped, their source included.
    SpentOn(Box<Group>),
    /// The member that came to its zone last: "the last card exiled with this".
    Newest(Box<Group>),
    /// So many of these cards, from the top of their graveyard: "the top creature card of your graveyard" (CR 404.2).
    TopOfGraveyard(Box<Group>, u8),
    /// "that card", to be read as it was before it entered the battlefield, where it may be a copy of something else.
    AsCard(Box<Group>),
    /// The sources of these abilities.
    SourceOf(Box<Group>),
    /// A player stands for themself: "that player or that planeswalker's controller".
    ControllerOf(Box<Group>),
    OwnerOf(Box<Group>),
    /// Those members that have the qualities: "a land card from among them", "the rest".
    Among(Box<Group>, Vec<Filter>),
    /// In an ability of [`crate::Change::GainReferring`]: the group as the effect that gives it means it (CR 201.5a),
    /// with the words for it.
    Granter(Box<Group>, Word),
    /// What the rules make of that as the ability is given: these objects and players, by their numbers.
    Particular(Vec<u32>, Vec<u8>, Word),
    /// "this or another creature", "target player or planeswalker"
    Union(Vec<Group>),
}

impl Group {
    pub fn creatures() -> Group {
        Group::Permanents(vec![Filter::Type(CardType::Creature)])
    }

    /// CR 115.4
    pub fn any_target() -> Group {
        let types = [CardType::Creature, CardType::Planeswalker, CardType::Battle].map(Filter::Type);
        Group::Union(vec![Group::Players(Vec::new()), Group::Permanents(vec![Filter::AnyOf(types.to_vec())])])
    }
}

/// An adjective or a relative clause. A list of them means all of them. A player has no quality of an object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum Filter {
    Not(Box<Filter>),
    AnyOf(Vec<Filter>),
    AllOf(Vec<Filter>),
    /// Being a member. "Another" is `Not(Is(This))`.
    Is(Group),
    Type(CardType),
    Supertype(Supertype),
    Subtype(Subtype),
    /// "permanent card", "permanent spell" (CR 110.4a)
    PermanentType,
    Color(Color),
    Colorless,
    Monocolored,
    Multicolored,
    Named(Word),
    Token,
    /// Represented by a card: neither a token nor a copy.
    Card,
    Commander,
    /// Outside the battlefield and the stack this is the owner (CR 108.4a).
    ControlledBy(Group),
    OwnedBy(Group),
    Tapped,
    Attacking,
    /// "attacking you or a planeswalker you control"
    AttackingAnyOf(Group),
    Blocking,
    /// "blocking or blocked by this creature" is both of the next two.
    BlockingAnyOf(Group),
    BlockedBy(Group),
    Blocked,
    /// In a band with one of these (CR 702.22c).
    BandedWith(Group),
    /// Picked out by what was noted or exiled in a draft, as it is printed. With no draft nothing is.
    FromDraft(Word),
    /// CR 509.1h
    Unblocked,
    /// It is attacking and no other creature is, or blocking and no other is (CR 506.5).
    AloneInCombat,
    AttachedTo(Group),
    /// "that's enchanted", "that's equipped": one of these is attached to it.
    HasAttached(Group),
    Has(Keyword),
    /// Having an ability whose [`crate::Ability::keyword`] is this.
    HasExpanded(Word),
    /// "with power 4 or greater", "with a +1/+1 counter on it"
    HasValue(Value, Comparison, Amount),
    /// "that shares a color with it"
    Shares(Characteristic, Group),
    /// "of the chosen type", "of the chosen color"
    Chosen(Characteristic),
    /// A spell or ability that targets a member.
    Targets(Group),
    /// A spell, or the permanent that it became, that was cast from this zone, or from any.
    WasCast(Option<Zone>),
    /// Likewise, that one of these players cast.
    CastBy(Group),
    /// Likewise, that was the nth of the spells with these qualities to be cast this turn.
    NthCast(u8, Vec<Filter>),
    /// A player who paid for one of these spells by assist (CR 702.132a).
    Assisted(Group),
    /// Its mana cost could be paid by the mana that was spent on one of these spells or abilities.
    PayableWith(Group),
    /// Likewise, whose optional or alternative cost of this name was paid: "kicked" is `PaidFor("kicker")`.
    PaidFor(Word),
    /// An ability on the stack that was activated, not triggered.
    Activated,
    /// An ability on the stack whose [`crate::Ability::keyword`] is this: "a cycling ability".
    OfKeyword(Word),
    /// Given this designation by [`crate::Effect::Designate`]: "monstrous".
    Designated(Word),
    /// Controlled without a break since its controller's latest turn began is `Not(NewlyControlled)` (CR 302.6).
    NewlyControlled,
    /// "came under your control since the beginning of your last upkeep" (CR 702.30a)
    NewSinceUpkeep,
    /// At any time, as the object that it is: "as long as it hasn't dealt damage yet".
    HasDealtDamage,
    /// It "attacked or blocked since your last upkeep".
    FoughtSinceUpkeep,
    /// It "started the turn untapped".
    BeganTurnUntapped,
    /// "that could produce {C}" (CR 106.7)
    CouldProduce(crate::ManaType),
    /// A card that was exiled by a spell or ability that one of these players controlled.
    ExiledBy(Group),
    FaceDown,
    /// Back face up, or flipped.
    Transformed,
    /// Its card has this layout: "that has an Adventure", "double-faced".
    Layout(crate::Layout),
    /// It came to where it is straight from this zone. A permanent that was cast came from the stack.
    CameFrom(Zone),
    /// It came straight from exile, where it was exiled with one of these (CR 607.2a).
    WasExiledWith(Group),
    /// No creature that its controller controls has greater power; or had, just before it left the battlefield.
    Strongest,
    /// It came to where it is this turn.
    ArrivedThisTurn,
    /// It was put onto the battlefield or into exile by one of these.
    PutBy(Group),
    /// It became the object that it is before any of these did: "cast before it".
    Older(Group),
    /// It lies above one of these in their graveyard; with `true`, directly above.
    Above(Group, bool),
    /// A battle that one of these players protects (CR 310.8).
    ProtectedBy(Group),
    /// A player whom one of these creatures attacked during your last combat.
    AttackedLastCombatBy(Group),
    /// A spell, or the permanent that it became, that mana from one of these was spent on.
    PaidWith(Group),
    /// The same, of snow mana that has one of its own colours.
    PaidWithSnowOfItsColors,
    NoAbilities,
    /// "with {X} in its mana cost"
    CostHasX,
    /// CR 701.15b. See [`crate::Rule::Goaded`].
    Goaded,
    /// An attacking creature, while attackers are declared (CR 508.1).
    BeingDeclared,
    /// A spell that is being cast, or an ability that is being activated (CR 601.2, 602.2).
    BeingPlayed,
    /// A spell with modes (CR 700.2).
    Modal,
    /// "with {H} in its mana cost" (CR 107.4f)
    CostHasPhyrexian,
    /// "the chosen creature", "the chosen players" (CR 607.2d). See [`crate::Effect::KeepChoice`].
    WasChosen,
    /// A player "who voted for a choice you voted for", or with `false`, for one that you didn't.
    VotedAsYou(bool),
    /// "with a mana ability". Of an ability on the stack, that it is one.
    HasActivated(crate::ActivatedKind),
    /// It "shares a color with the mana that land produced", in an ability that triggers on that.
    SharesColorWithProduced,
    /// The player who put one of these onto the battlefield, under whoever's control (CR 110.2a).
    PutOntoBattlefield(Group),
    /// A player who could gain life as a cost (CR 119.7).
    CanGainLife,
    /// Zero is even.
    EvenManaValue,
    /// "with mana cost {0}"
    CostIs(ManaCost),
    /// It has targets, and all of them are members.
    TargetsOnly(Group),
    /// "that the spell could target"
    TargetableBy(Group),
    /// It could be attached to one of these (CR 301.5, 303.4).
    AttachableTo(Group),
    /// Anything else that can be said of [`Group::Candidate`]: "who controls more lands than you".
    Where(Box<Condition>),
}

impl Filter {
    pub fn negated(self) -> Filter {
        Filter::Not(Box::new(self))
    }
}

/// A characteristic that objects can share or differ in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Characteristic {
    Name,
    Color,
    CardType,
    /// CR 110.4
    PermanentType,
    CreatureType,
    LandType,
    BasicLandType,
    ManaValue,
    Power,
    Toughness,
    CounterKind,
    /// Its symbols, in any order. An object with no mana cost has none.
    ManaCost,
    /// The controller, or the owner of a card that has none.
    Player,
}

/// How many are chosen. Outside targets and costs, a player with too few chooses all that they can (CR 609.3).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum Count {
    Exactly(Amount),
    UpTo(Amount),
    /// "one or two"
    Between(u8, u8),
    AnyNumber,
}

impl Count {
    pub const ONE: Count = Count::Exactly(Amount::Is(1));
}

/// What must hold of the chosen ones together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum ChoiceRestriction {
    /// "that share a land type", "from a single graveyard"
    Share(Characteristic),
    /// "with different names"
    Differ(Characteristic),
    /// Each is chosen for a value that it has, and no two for the same: "up to one card of each card type". With
    /// `must`, as many as can be. Of `Player`: "for each opponent, target creature that player controls".
    OnePer {
        each: Characteristic,
        must: bool,
    },
    /// Each is chosen for another of these: "a creature card and/or a land card".
    OneOfEach(Vec<Group>),
    /// "with total power 3 or more"
    TotalAtLeast(Value, Amount),
    TotalAtMost(Value, Amount),
    /// "with four or more card types among them"
    DistinctAtLeast(Characteristic, u8),
}

/// Some members of a group, chosen by a player or at random: a target, or a choice on resolution.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub struct Choice {
    pub count: Count,
    pub from: Group,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub together: Option<ChoiceRestriction>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub at_random: bool,
    /// What it is for, where its own words don't tell the chooser: "for the first pile".
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub end: Option<crate::Word>,
}

impl Choice {
    pub fn new(count: Count, from: Group) -> Choice {
        Choice { count, from, together: None, at_random: false, end: None }
    }

    pub fn one(from: Group) -> Choice {
        Choice::new(Count::ONE, from)
    }
}

/// The object of a verb: a whole group, or those of it that the verb's subject chooses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum Selection {
    All(Group),
    Some(Box<Choice>),
}

impl Selection {
    /// The group that it is taken from.
    pub fn group(&self) -> &Group {
        match self {
            Selection::All(group) => group,
            Selection::Some(choice) => &choice.from,
        }
    }
}

impl From<Group> for Selection {
    fn from(group: Group) -> Selection {
        Selection::All(group)
    }
}

impl From<Choice> for Selection {
    fn from(choice: Choice) -> Selection {
        Selection::Some(Box::new(choice))
    }
}
