//! What a player is asked, and what they can answer.
//!
//! A prompt carries all its constraints, so checking an answer needs no game.

mod attack_limits;
mod combat;
mod divide;
mod pick;
mod purpose;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};
use rummage_model::{ManaCost, Word};
use serde::{Deserialize, Serialize};

use crate::{Entity, ObjectId, PlayerId, Tool};

pub use self::attack_limits::*;
pub use self::combat::*;
pub use self::divide::*;
pub use self::pick::*;
pub use self::purpose::*;

/// The longest card name, in bytes.
pub const NAME_LIMIT: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prompt {
    /// The seat that answers.
    pub player: PlayerId,
    /// The player whose decision it is, if that seat is controlling them (CR 723.5).
    pub on_behalf_of: Option<PlayerId>,
    /// The card or ability that asks.
    pub source: Option<ObjectId>,
    pub purpose: Purpose,
    pub shape: Shape,
    /// Whether [`Answer::Cancel`] takes back the spell or ability being played (CR 733.1).
    pub cancellable: bool,
    /// Hidden cards that the player sees for this prompt only: a library being searched.
    pub shown: Vec<ObjectId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// [`Answer::Pass`], [`Answer::Act`] or, with `tools`, [`Answer::Tool`].
    Action { offers: Vec<Offer>, tools: bool },
    /// [`Answer::YesNo`]
    YesNo { default: bool },
    /// [`Answer::Pick`]
    Pick(Pick),
    /// [`Answer::Order`]
    Order(Vec<Item>),
    /// [`Answer::Number`]
    Number { min: u32, max: u32, default: u32 },
    /// [`Answer::Name`]: any card's name. The suggestions are those of cards that the player brought or can see.
    Name { suggestions: Vec<Word> },
    /// [`Answer::Divide`]
    Divide(Divide),
    /// [`Answer::Attack`]
    Attackers(Attackers),
    /// [`Answer::Block`]
    Blockers(Blockers),
    /// [`Answer::Pay`] to follow the plan, or [`Answer::Act`] for one step by hand, after which it is asked again.
    Payment(Payment),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Action {
    /// `back` is the card's second face.
    PlayLand { card: ObjectId, back: bool },
    /// Where there are several ways to cast it, a further prompt asks which.
    Cast { card: ObjectId, back: bool },
    /// `ability` is its place among the object's abilities.
    Activate { source: ObjectId, ability: u16 },
    /// Taps or exiles this to help pay: convoke, improvise, delve.
    Contribute(ObjectId),
}

impl Action {
    pub fn object(self) -> ObjectId {
        match self {
            Action::PlayLand { card: object, .. }
            | Action::Cast { card: object, .. }
            | Action::Activate { source: object, .. }
            | Action::Contribute(object) => object,
        }
    }
}

/// An action that is legal, and can be paid for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub action: Action,
    /// It only makes mana.
    pub mana: bool,
    /// It casts an assisted card.
    pub assisted: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Payment {
    /// The total mana cost. Mana in the pool is spent first.
    pub cost: ManaCost,
    /// What auto-tap would use, with what has been chosen for convoke and the like; `None` if it can't pay.
    pub plan: Option<Vec<ObjectId>>,
    /// Whether the plan sacrifices, discards or exiles something, convokes, or costs life or counters.
    pub costly: bool,
    /// The cards and permanents that the plan gives up for mana, other than a Treasure or the like by its own ability.
    #[serde(default)]
    pub gives_up: Vec<ObjectId>,
    /// The life that the plan pays.
    #[serde(default)]
    pub life: u32,
    pub by_hand: Vec<Offer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Pass,
    Act(Action),
    Tool(Tool),
    YesNo(bool),
    /// Places in [`Pick::candidates`].
    Pick(Vec<usize>),
    /// Every place once, in the chosen order.
    Order(Vec<usize>),
    Number(u32),
    /// At most [`NAME_LIMIT`] bytes.
    Name(String),
    /// A number for each share.
    Divide(Vec<u32>),
    /// Each attacker, and whom it attacks.
    Attack(Vec<(ObjectId, Entity)>),
    /// Each blocker, and the attacker that it blocks.
    Block(Vec<(ObjectId, ObjectId)>),
    Pay,
    Cancel,
    /// Any player, at any prompt (CR 104.3a). The host sees to it that a seat concedes only for itself.
    Concede(PlayerId),
}

/// Why an answer is not legal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum Refusal {
    #[error("That is not what was asked.")]
    WrongShape,
    #[error("That is not one of the options.")]
    NotOffered,
    #[error("The same one can't be chosen twice.")]
    Repeated,
    #[error("Choose at least {0}.")]
    TooFew(usize),
    #[error("Choose at most {0}.")]
    TooMany(usize),
    #[error("Those can't be chosen together.")]
    NotTogether,
    #[error("Their total must be at least {0}.")]
    TotalTooLow(i32),
    #[error("Their total must be at most {0}.")]
    TotalTooHigh(i32),
    #[error("Choose a number from {0} to {1}.")]
    OutOfRange(u32, u32),
    #[error("Divide exactly {0}.")]
    WrongTotal(u32),
    #[error("Each must get at least {0}.")]
    ShareTooSmall(u32),
    #[error("Each blocker needs lethal damage before any tramples over.")]
    NotLethal,
    #[error("A creature that must attack is not attacking.")]
    MustAttack,
    #[error("You can't pay for that attack.")]
    CantAffordAttack,
    #[error("You can't pay for that block.")]
    CantAffordBlock,
    #[error("That creature can't attack or block alone.")]
    Alone,
    #[error("That creature can only attack alone.")]
    NotAlone,
    #[error("No more than {0} can attack that player or permanent.")]
    TooManyOnOne(usize),
    #[error("An attacker can't be blocked unless all of certain creatures block it.")]
    NotAllBlock,
    #[error("A creature can't attack or block unless certain others do too.")]
    LacksCompany,
    #[error("A creature can't block that many attackers.")]
    BlocksTooMany,
    #[error("A card's name has 1 to {NAME_LIMIT} letters, on one line.")]
    NoName,
    #[error("An attacker can't be blocked by fewer than {0} creatures.")]
    TooFewBlockers(u32),
    #[error("An attacker can't be blocked by more than {0}.")]
    TooManyBlockers(u32),
    #[error("A block that is required is missing.")]
    MustBlock,
    #[error("There is not enough mana.")]
    CantPay,
    #[error("This can't be taken back.")]
    CantCancel,
    #[error("The table tools can't be used now.")]
    NoTools,
}

fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}

fn named(suggestion: Option<&Word>) -> Answer {
    Answer::Name(suggestion.map_or("No card", |name| name.as_str()).to_owned())
}

fn all_different<T: Ord>(items: impl Iterator<Item = T>) -> Result<(), Refusal> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    require(items.windows(2).all(|pair| pair[0] != pair[1]), Refusal::Repeated)
}

impl Prompt {
    /// The player whose decision it is.
    pub fn decided_for(&self) -> PlayerId {
        self.on_behalf_of.unwrap_or(self.player)
    }

    pub fn check(&self, answer: &Answer) -> Result<(), Refusal> {
        match (&self.shape, answer) {
            (_, Answer::Concede(_)) | (Shape::Action { .. }, Answer::Pass) => Ok(()),
            (Shape::YesNo { .. }, Answer::YesNo(_)) => Ok(()),
            (_, Answer::Cancel) => require(self.cancellable, Refusal::CantCancel),
            (Shape::Action { tools, .. }, Answer::Tool(_)) => require(*tools, Refusal::NoTools),
            (Shape::Action { offers, .. } | Shape::Payment(Payment { by_hand: offers, .. }), Answer::Act(action)) => {
                require(offers.iter().any(|offer| offer.action == *action), Refusal::NotOffered)
            }
            (Shape::Pick(pick), Answer::Pick(picked)) => pick.check(picked),
            (Shape::Order(items), Answer::Order(order)) => {
                require(order.iter().all(|place| *place < items.len()), Refusal::NotOffered)?;
                require(order.len() >= items.len(), Refusal::TooFew(items.len()))?;
                all_different(order.iter())
            }
            (Shape::Number { min, max, .. }, Answer::Number(number)) => {
                require((min..=max).contains(&number), Refusal::OutOfRange(*min, *max))
            }
            (Shape::Name { .. }, Answer::Name(name)) => require(
                name.len() <= NAME_LIMIT && !name.trim().is_empty() && !name.contains(char::is_control),
                Refusal::NoName,
            ),
            (Shape::Divide(divide), Answer::Divide(parts)) => divide.check(parts),
            (Shape::Attackers(attackers), Answer::Attack(attacks)) => attackers.check(attacks),
            (Shape::Blockers(blockers), Answer::Block(blocks)) => blockers.check(blocks),
            (Shape::Payment(payment), Answer::Pay) => require(payment.plan.is_some(), Refusal::CantPay),
            _ => Err(Refusal::WrongShape),
        }
    }

    /// A legal answer that does as little as it can.
    pub fn default_answer(&self) -> Answer {
        match &self.shape {
            Shape::Action { .. } => Answer::Pass,
            Shape::YesNo { default } => Answer::YesNo(*default),
            Shape::Pick(pick) => Answer::Pick(pick.default_picks()),
            Shape::Order(items) => Answer::Order((0..items.len()).collect()),
            Shape::Number { default, .. } => Answer::Number(*default),
            Shape::Name { suggestions } => named(suggestions.first()),
            Shape::Divide(divide) => Answer::Divide(divide.default_parts()),
            Shape::Attackers(attackers) => Answer::Attack(attackers.default_attacks()),
            Shape::Blockers(blockers) => Answer::Block(blockers.default.clone()),
            Shape::Payment(Payment { plan: Some(_), .. }) => Answer::Pay,
            Shape::Payment(Payment { plan: None, .. }) => Answer::Cancel,
        }
    }

    /// A random legal answer. It never concedes, uses a tool, casts an assisted card or makes mana for nothing.
    pub fn random_answer(&self, rng: &mut impl Rng) -> Answer {
        match &self.shape {
            Shape::Action { offers, .. } => {
                let mut plays = offers.iter().filter(|offer| !offer.mana && !offer.assisted);
                let place = rng.random_range(0..=plays.clone().count());
                plays.nth(place).map_or(Answer::Pass, |offer| Answer::Act(offer.action))
            }
            Shape::YesNo { .. } => Answer::YesNo([true, false].choose(rng) == Some(&true)),
            Shape::Pick(pick) => Answer::Pick(pick.random_picks(rng)),
            Shape::Order(items) => {
                let mut order: Vec<usize> = (0..items.len()).collect();
                order.shuffle(rng);
                Answer::Order(order)
            }
            Shape::Number { min, max, .. } => Answer::Number(rng.random_range(*min..=*max)),
            Shape::Name { suggestions } => named(suggestions.choose(rng)),
            Shape::Divide(divide) => Answer::Divide(divide.random_parts(rng)),
            Shape::Attackers(attackers) => Answer::Attack(attackers.random_attacks(rng)),
            Shape::Blockers(blockers) => Answer::Block(blockers.random_blocks(rng)),
            Shape::Payment(_) => self.default_answer(),
        }
    }
}
