//! Playing lands, spells and abilities, and resolving them (CR 305, 601-608).

mod activate;
mod cast;
mod charge;
mod costs;
mod means;
mod modes;
mod offers;
mod paying;
mod resolve;
mod retarget;
mod targets;
mod triggered;
mod ways;

pub(crate) use self::ways::{Leave, Way, casting_abilities};
