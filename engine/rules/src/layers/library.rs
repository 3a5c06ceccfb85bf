//! The size of a card in a library whose own text defines it (CR 604.3). Few effects ask, and every draw could change
//! it, so it is worked out when one does and not by the layers.

use rummage_model::{AbilityKind, Change, Continuous, FunctionsIn, Group, Static, Zone};

use super::Reads;
use crate::Game;
use crate::state::{AbilityCategory, Object, Scope};

/// The changes, if all that the ability does is to define its own card's size.
pub(super) fn size_changes(ability: &Static) -> Option<&[Change]> {
    let [Continuous::Modify(Group::This, changes)] = &ability.effects[..] else { return None };
    let only_size = changes.iter().all(|change| matches!(change, Change::SetPower(_) | Change::SetToughness(_)));
    // One that may read sizes in a library could read its own without end, and so is left to the layers.
    let reads_itself = |reads: Reads| reads.meets(Reads::of_zone(Zone::Library)) && reads.meets(Reads::MARKS);
    let only_size = only_size && !changes.iter().map(Reads::of_change).any(reads_itself);
    (only_size && ability.works == FunctionsIn::Everywhere && ability.condition.is_none()).then_some(changes)
}

impl Game {
    /// Power and toughness.
    pub(crate) fn size_of(&self, object: &Object) -> (i32, i32) {
        let mut size = (object.now.power, object.now.toughness);
        // CR 122.1a
        for (kind, count) in object.counters.iter().filter(|_| object.zone != Zone::Battlefield) {
            if let rummage_model::CounterKind::Boost(power, toughness) = kind {
                let add = |to: i32, each: i8| to.saturating_add(i32::from(each).saturating_mul(count as i32));
                size = (add(size.0, power), add(size.1, toughness));
            }
        }
        if object.zone == Zone::Library && object.present && object.now.may_have(AbilityCategory::Modifying) {
            size = self.as_defined(object, size);
        }
        size
    }

    /// See [`rummage_model::Value::PrintedPower`].
    pub(crate) fn printed_size(&self, object: &Object) -> (i32, i32) {
        let printed = |stat: Option<rummage_model::Stat>| stat.map_or(0, rummage_model::Stat::base);
        self.as_defined(object, (printed(object.now.face.power), printed(object.now.face.toughness)))
    }

    /// A power and toughness, with those that its characteristic-defining abilities give in their place.
    fn as_defined(&self, object: &Object, mut size: (i32, i32)) -> (i32, i32) {
        let scope = Scope::of(object).receiving(object.id);
        let changes = object.now.abilities().filter_map(|ability| match &ability.kind {
            AbilityKind::Static(ability) => size_changes(ability),
            _ => None,
        });
        for change in changes.flatten() {
            match change {
                Change::SetPower(amount) => size.0 = self.amount(amount, scope),
                Change::SetToughness(amount) => size.1 = self.amount(amount, scope),
                _ => {}
            }
        }
        size
    }
}
