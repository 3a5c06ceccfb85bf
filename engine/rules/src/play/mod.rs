//! Playing lands, spells and abilities, and resolving them (CR 305, 601-608).

mod activate;
mod cast;
mod charge;
mod costs;
mod legality;
mod means;
mod modes;
mod needs;
mod offers;
mod paying;
mod resolve;
mod retarget;
mod targets;
mod triggered;
mod ways;
mod x;

pub(crate) use self::costs::{has_x, selection_of};
pub(crate) use self::needs::{is_picked, uses_up};
pub(crate) use self::ways::{Leave, Way, casting_abilities};
pub(crate) use self::x::largest;
