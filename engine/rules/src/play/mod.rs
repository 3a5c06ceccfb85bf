//! Playing lands, spells and abilities, and resolving them (CR 305, 601-608).

mod activate;
mod activation_rules;
mod cast;
mod casting_bounds;
mod cost_order;
mod costs;
mod forced_mana;
mod lands;
mod legality;
mod modes;
mod needs;
mod offers;
mod options;
mod paying;
mod resolve;
mod retarget;
mod targets;
mod total_cost;
mod triggered;
mod why_not;
mod x;

pub(crate) use self::activation_rules::has_ability_of_kind;
pub(crate) use self::costs::{has_x, selection_of};
pub(crate) use self::needs::{is_picked, uses_up};
pub(crate) use self::options::{CastingOption, CastingPermission, casting_abilities};
pub(crate) use self::x::largest;
