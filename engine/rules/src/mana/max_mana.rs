//! The most mana that there could be, found without looking at the game.

use std::cell::Cell;

use rummage_model::{Activated, Amount, Cost, Effect, Limit, ManaTypeChoice, ManaTypes, Production};

use super::{Consumable, ManaDue, pays_at_once};
use crate::play::uses_up;
use crate::state::{AbilityCategory, Object};
use crate::{Game, ObjectId, PlayerId};

/// No more than this much mana, and of no other types.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MaxMana {
    /// The largest number stands for any amount.
    mana: u8,
    types: ManaTypes,
}

impl MaxMana {
    pub const NOTHING: MaxMana = MaxMana { mana: 0, types: ManaTypes::NONE };
    pub const UNKNOWN: MaxMana = MaxMana { mana: u8::MAX, types: ManaTypes::NONE };

    fn new(mana: impl TryInto<u8>, types: ManaTypes) -> MaxMana {
        MaxMana { mana: mana.try_into().unwrap_or(u8::MAX), types }
    }

    pub fn and(self, other: MaxMana) -> MaxMana {
        MaxMana { mana: self.mana.saturating_add(other.mana), types: self.types.union(other.types) }
    }

    fn or(self, other: MaxMana) -> MaxMana {
        MaxMana { mana: self.mana.max(other.mana), types: self.types.union(other.types) }
    }

    fn of_production(production: &Production) -> MaxMana {
        let types = |type_choice: &ManaTypeChoice| {
            if let ManaTypeChoice::These(types) = type_choice { *types } else { ManaTypes::all() }
        };
        match production {
            Production::Exactly(mana, Amount::Is(1)) => MaxMana::new(mana.len(), mana.iter().copied().collect()),
            Production::OneOf(options) => {
                let each = options.iter().map(|mana| MaxMana::new(mana.len(), mana.iter().copied().collect()));
                each.fold(MaxMana::NOTHING, MaxMana::or)
            }
            Production::OneType(type_choice, Amount::Is(count))
            | Production::Combination(type_choice, Amount::Is(count)) => MaxMana::new(*count, types(type_choice)),
            _ => MaxMana::UNKNOWN,
        }
    }

    pub(super) fn is_known(self) -> bool {
        self.mana < u8::MAX
    }

    /// Of one activation.
    pub(super) fn of_effect(ability: &Activated) -> MaxMana {
        let total = Cell::new(MaxMana::NOTHING);
        let add = |effect: &Effect| {
            if let Effect::AddMana { mana, .. } = effect {
                total.set(total.get().and(MaxMana::of_production(mana)));
            }
            false
        };
        ability.body.clauses().iter().for_each(|clause| _ = clause.effect.any(&add));
        total.get()
    }

    /// Of as many activations of one object's abilities as there could be. It taps only once.
    pub fn of_abilities<'a>(abilities: impl Iterator<Item = &'a Activated>) -> MaxMana {
        let (mut tapping, mut others) = (MaxMana::NOTHING, MaxMana::NOTHING);
        for ability in abilities.filter(|it| pays_at_once(it)) {
            let once = MaxMana::of_effect(ability);
            let leaves = |cost| matches!(uses_up(cost, ObjectId::default()), Some(Consumable::Object(_)));
            let only_filters =
                |cost: &Cost| matches!(cost, Cost::Mana(mana) if mana.mana_value() >= 1 && once.mana == 1);
            if ability.taps() {
                tapping = tapping.or(once);
            } else if ability.cost.iter().any(leaves) || ability.limits.contains(&Limit::EachTurn(1)) {
                others = others.and(once);
            } else if ability.cost.iter().any(only_filters) {
                others = others.and(MaxMana { mana: 0, ..once });
            } else {
                return MaxMana::UNKNOWN;
            }
        }
        tapping.and(others)
    }

    pub fn of_object(object: &Object) -> MaxMana {
        let now = &object.now;
        if object.is_permanent() && !object.tapped && now.granted.is_empty() && now.land_colors.is_empty() {
            now.ability_summary.mana
        } else if object.is_permanent() && !object.tapped && !now.may_have(AbilityCategory::ActivatedWhileTapped) {
            now.ability_summary.mana.or(MaxMana::new(1, now.land_colors.into()))
        } else if now.ability_summary.mana == MaxMana::NOTHING && now.granted.is_empty() && now.land_colors.is_empty() {
            MaxMana::NOTHING
        } else {
            let usable = now.activated_abilities().filter(|(.., it)| !(object.tapped && it.taps()));
            MaxMana::of_abilities(usable.map(|(.., it)| &**it))
        }
    }

    pub fn may_cover(self, mana_due: &ManaDue) -> bool {
        !self.is_known() || !mana_due.exceeds(self.mana.into(), self.types)
    }
}

impl Game {
    pub(crate) fn max_mana_of_pool(&self, player: PlayerId) -> MaxMana {
        let pool = &self.player(player).pool;
        MaxMana::new(pool.len(), pool.iter().map(|mana| mana.kind).collect())
    }
}
