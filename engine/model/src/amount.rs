//! Amounts and conditions.

use derive_generic_visitor::DriveMut;
use serde::{Deserialize, Serialize};

use crate::{Characteristic, Color, Colors, CounterKind, Filter, Group, Steps, Trigger, Variable, Word};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum Amount {
    Is(i32),
    /// The X of the cost, or of the nearest [`crate::Effect::WithX`]. A permanent keeps its spell's X (CR 107.3m).
    X,
    /// "the number of creatures you control"
    Count(Box<Group>),
    /// "its power", "your life total", "the total mana value of those cards"
    Total(Value, Box<Group>),
    Greatest(Value, Box<Group>),
    Least(Value, Box<Group>),
    /// The greatest that the amount is for any member, as [`Group::Candidate`]: "the greatest number of cards a player
    /// discarded this way".
    Most(Box<Group>, Box<Amount>),
    /// "the greatest number of creatures you control that have a creature type in common"
    Commonest(Characteristic, Box<Group>),
    /// The greatest amount of any one of the events that triggered the ability together: the highest roll.
    GreatestEvent,
    /// How many of the latest roll's results are odd, or with `false` even.
    OddResults(bool),
    DifferentResults,
    /// The first "divided evenly, rounded down" by the second. Among nobody it is 0.
    Quotient(Box<Amount>, Box<Amount>),
    /// "2ˣ"
    PowerOfTwo(Box<Amount>),
    /// "the number of basic land types among lands you control"
    Distinct(Characteristic, Box<Group>),
    /// "that much": the amount of the event that triggered the ability, or that is being replaced.
    Event,
    /// "the life lost this way": the amount of a remembered instruction.
    Remembered(Variable),
    /// The part of [`crate::Target::divided`] that was given to [`Group::Recipient`].
    Share,
    /// How many such events there have been this turn: "creatures that died this turn".
    TimesThisTurn(Box<Trigger>),
    /// The amounts of such events, added up: "the life you gained this turn".
    TotalThisTurn(Box<Trigger>),
    /// As `TimesThisTurn`, since this step or this combat phase began.
    TimesSince(Period, Box<Trigger>),
    /// What happened in any other span of time, or any other measure of it.
    History(Box<crate::History>),
    /// "the excess damage dealt this way", of a remembered `Damage` or `Fight` (CR 120.4a).
    Excess(Variable),
    /// How many modes were chosen for this spell.
    Modes,
    /// How often this ability has resolved this turn, this time included.
    Resolutions,
    /// The votes for this word, in this resolution's vote.
    Votes(Word),
    /// By [`crate::NamedChoice::Number`].
    Chosen,
    /// The highest number that any of these players has last chosen or rolled in this resolution.
    HighestNumber(Box<Group>),
    LowestNumber(Box<Group>),
    /// The number of creatures in your party (CR 700.8).
    Party,
    If(Box<Condition>, Box<Amount>, Box<Amount>),
    /// "..., but not more than ..."
    Min(Vec<Amount>),
    Max(Vec<Amount>),
    /// Your devotion to these colours (CR 700.5).
    Devotion(Colors),
    DevotionToChosenColor,
    /// How often you have cast a commander from the command zone this game.
    CommanderCasts,
    /// How often this object's optional cost of this name was paid: "each time it was kicked".
    TimesPaid(Word),
    /// How many results of the latest roll were this (CR 706.2).
    Results(u8),
    /// What it was as this spell was cast, or 0 if it wasn't. See [`crate::Casting::Notes`].
    AsCast(Box<Amount>),
    /// "the number of colors of mana spent to cast this spell"
    ColorsSpent,
    /// How much mana from such sources was spent to cast this spell, or the spell that this permanent was.
    ManaFrom {
        source: Box<Group>,
        spell: Box<Group>,
    },
    /// "distribute up to that many": only as a [`crate::Target::divided`], whose chooser settles the total.
    UpTo(Box<Amount>),
    StartingLife,
    /// How many players have lost the game.
    PlayersWhoLost,
    /// A number from a draft, as it is printed. With no draft it is 0 (CR 107.2).
    FromDraft(Word),
    Sum(Vec<Amount>),
    /// "twice X"; "2 life for each creature"; "-X" is -1 times X.
    Product(Vec<Amount>),
    HalfRoundedUp(Box<Amount>),
    HalfRoundedDown(Box<Amount>),
    /// "a third of their life": one of so many equal parts.
    Fraction {
        whole: Box<Amount>,
        parts: u8,
        rounded_up: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Period {
    Step,
    Combat,
    /// Since the spell or ability began to resolve: "this way".
    Resolution,
}

impl Amount {
    pub const ONE: Amount = Amount::Is(1);

    pub fn count(group: Group) -> Amount {
        Amount::Count(Box::new(group))
    }

    pub fn of(value_kind: Value, group: Group) -> Amount {
        Amount::Total(value_kind, Box::new(group))
    }
}

/// A number that an object or a player has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, DriveMut)]
pub enum Value {
    Power,
    Toughness,
    ManaValue,
    Life,
    /// Of one kind, or of all.
    Counters(Option<CounterKind>),
    /// The mana spent to cast a spell, of one type or of all.
    ManaSpent(Option<crate::ManaType>),
    /// The life paid to cast a spell or to activate an ability.
    LifePaid,
    /// How many colours of mana were spent to cast a spell or to activate an ability.
    ColorsSpent,
    /// The most mana of any one colour that was.
    MostSpentOfAColor,
    /// How many players and objects a spell targets, however often it names each.
    DifferentTargets,
    ActivatedAbilities,
    /// The mana in a player's pool, of one type or of all.
    UnspentMana(Option<crate::ManaType>),
    /// Before counters and boosts (CR 613.4b).
    BasePower,
    BaseToughness,
    /// What its power box says, or what its own ability defines that as (CR 208.2a).
    PrintedPower,
    PrintedToughness,
    /// Its power as it pays for this keyword, "crew" or "saddle". See [`crate::Rule::PowerFor`].
    PowerFor(Word),
    /// The damage marked on it.
    Damage,
    /// The damage beyond which any more is excess damage (CR 120.4a).
    LethalDamage,
    /// The X that a spell, or the spell that a permanent was, was cast with.
    X,
    /// How many times a mode was chosen for a spell or ability.
    ModesChosen,
    /// How many targets a spell or ability has.
    Targets,
    /// The symbols of this colour in its mana cost.
    Symbols(Color),
    /// Those of any colour. A hybrid symbol is one.
    ColoredSymbols,
    /// How often a commander has been cast from the command zone.
    CommandZoneCasts,
    /// A number on a player or an object that is no counter. See [`crate::Effect::Tally`]. The rules keep "speed" (CR
    /// 702.179), "dungeons" and each dungeon's name (completions), and "mutations".
    Tally(Word),
    /// CR 702.33c-d
    TimesKicked,
    /// The points of bushido that it has (CR 702.45a).
    Bushido,
    /// The cards in a player's starting deck (CR 103.2a).
    StartingDeck,
    /// The turns that a player has begun.
    Turns,
    /// How many supertypes, card types and subtypes it has.
    Types,
    /// Its total toxic value (CR 702.164b).
    Toxic,
    UnlockedDoors,
    /// The most mana of this type that can be counted as spent on a spell's X, where X could be paid with other types.
    ManaSpentOnX(crate::ManaType),
    /// The cards that a player had in hand as this turn began.
    HandAsTurnBegan,
    /// The untapped lands that they controlled then.
    UntappedLandsAsTurnBegan,
    SpellsLastTurn,
    /// A player's life total as this turn began.
    LifeAsTurnBegan,
    /// Of the stickers on an object.
    Stickers(crate::StickerMeasure),
    /// The generic mana in its mana cost (CR 107.4b).
    GenericMana,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    AtLeast,
    Greater,
}

impl Comparison {
    pub fn holds(self, left: i32, right: i32) -> bool {
        match self {
            Comparison::Less => left < right,
            Comparison::AtMost => left <= right,
            Comparison::Equal => left == right,
            Comparison::AtLeast => left >= right,
            Comparison::Greater => left > right,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum Condition {
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    /// "you control an artifact"
    Exists(Group),
    /// "it was a creature card": some member has all the qualities.
    Is(Group, Vec<Filter>),
    Compare(Amount, Comparison, Amount),
    /// "a creature died this turn"
    HappenedThisTurn(Box<Trigger>),
    /// "it's your turn"
    TurnOf(Group),
    /// "during combat", "before blockers are declared"
    During(Steps),
    /// Before this step of the turn's first combat phase (CR 506.7d).
    Before(crate::Step),
    /// Something that was done in a draft, as it is printed. With no draft it was not.
    FromDraft(Word),
    /// This word was chosen by [`crate::NamedChoice::Word`].
    ChosenWord(Word),
    /// One of these players has last chosen this word or color in this resolution: "each player who chose money".
    Chose(Group, Word),
    /// This colour was chosen.
    ChosenColor(Color),
    /// "it's day" and "it's night". At first it is neither (CR 731).
    Day(bool),
    /// "during extra turns" (CR 500.7)
    ExtraTurn,
    /// The colour is in your commanders' colour identity.
    IdentityHas(Color),
    /// The amount is a prime number.
    Prime(Amount),
    /// "it's an art sticker", of the event of [`crate::KeywordAction::PutSticker`].
    StickerIs(crate::StickerKind),
}
