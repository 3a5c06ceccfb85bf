//! Mana: making it, planning how to pay, and paying (CR 106, 601.2g-h, 605).

mod bill;
mod bonus;
mod ceiling;
mod pay;
mod planner;
mod production;
mod sources;

pub(crate) use self::bill::Bill;
pub(crate) use self::ceiling::Ceiling;
pub(crate) use self::sources::{Spend, Wallet, pays_at_once};
