//! Mana: making it, planning how to pay, and paying (CR 106, 601.2g-h, 605).

mod abilities;
mod auto_tap;
mod bonus;
mod could_produce;
mod mana_due;
mod matching;
mod max_mana;
mod needs;
mod pay;
mod planner;
mod production;
mod search;
mod sources;

pub(crate) use self::abilities::{Loss as ManaLoss, pays_at_once};
pub(crate) use self::bonus::mana_effect;
pub(crate) use self::mana_due::ManaDue;
pub(crate) use self::matching::would_pay;
pub(crate) use self::max_mana::MaxMana;
pub(crate) use self::needs::{Consumable, Need, can_meet};
pub(crate) use self::sources::{ManaSources, Spend};

/// The most mana that a pool holds. No more is added, and the log says so.
pub(crate) const MANA_LIMIT: u32 = 250_000;
