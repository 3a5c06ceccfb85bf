//! Playing lands, spells and abilities, and resolving them (CR 305, 601-608).

mod activate;
mod cast;
mod costs;
mod offers;
mod resolve;
mod targets;
mod triggered;
mod ways;

pub(crate) use self::ways::Way;
