//! The most mana that there could be, found without looking at the game.

use std::cell::Cell;

use rummage_model::{Activated, Amount, Cost, Effect, Limit, ManaTypeChoice, ManaTypes, Production};

use super::{Bill, Consumable, pays_at_once};
use crate::play::uses_up;
use crate::state::{Object, Sort};
use crate::{Game, ObjectId, PlayerId};

/// No more than this much mana, and of no other types.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ceiling {
    /// The largest number stands for any amount.
    mana: u8,
    types: ManaTypes,
}

impl Ceiling {
    pub const NOTHING: Ceiling = Ceiling { mana: 0, types: ManaTypes::NONE };
    pub const UNKNOWN: Ceiling = Ceiling { mana: u8::MAX, types: ManaTypes::NONE };

    fn new(mana: impl TryInto<u8>, types: ManaTypes) -> Ceiling {
        Ceiling { mana: mana.try_into().unwrap_or(u8::MAX), types }
    }

    pub fn and(self, other: Ceiling) -> Ceiling {
        Ceiling { mana: self.mana.saturating_add(other.mana), types: self.types.union(other.types) }
    }

    fn or(self, other: Ceiling) -> Ceiling {
        Ceiling { mana: self.mana.max(other.mana), types: self.types.union(other.types) }
    }

    fn of_production(production: &Production) -> Ceiling {
        let types = |type_choice: &ManaTypeChoice| {
            if let ManaTypeChoice::These(types) = type_choice { *types } else { ManaTypes::all() }
        };
        match production {
            Production::Exactly(mana, Amount::Is(1)) => Ceiling::new(mana.len(), mana.iter().copied().collect()),
            Production::OneOf(options) => {
                let each = options.iter().map(|mana| Ceiling::new(mana.len(), mana.iter().copied().collect()));
                each.fold(Ceiling::NOTHING, Ceiling::or)
            }
            Production::OneType(type_choice, Amount::Is(count))
            | Production::Combination(type_choice, Amount::Is(count)) => Ceiling::new(*count, types(type_choice)),
            _ => Ceiling::UNKNOWN,
        }
    }

    pub(super) fn is_known(self) -> bool {
        self.mana < u8::MAX
    }

    /// Of one activation.
    pub(super) fn of_effect(ability: &Activated) -> Ceiling {
        let total = Cell::new(Ceiling::NOTHING);
        let add = |effect: &Effect| {
            if let Effect::AddMana { mana, .. } = effect {
                total.set(total.get().and(Ceiling::of_production(mana)));
            }
            false
        };
        ability.body.clauses().iter().for_each(|clause| _ = clause.effect.any(&add));
        total.get()
    }

    /// Of as many activations of one object's abilities as there could be. It taps only once.
    pub fn of_abilities<'a>(abilities: impl Iterator<Item = &'a Activated>) -> Ceiling {
        let (mut tapping, mut others) = (Ceiling::NOTHING, Ceiling::NOTHING);
        for ability in abilities.filter(|it| pays_at_once(it)) {
            let once = Ceiling::of_effect(ability);
            let leaves = |cost| matches!(uses_up(cost, ObjectId::default()), Some(Consumable::Object(_)));
            let only_filters =
                |cost: &Cost| matches!(cost, Cost::Mana(mana) if mana.mana_value() >= 1 && once.mana == 1);
            if ability.taps() {
                tapping = tapping.or(once);
            } else if ability.cost.iter().any(leaves) || ability.limits.contains(&Limit::EachTurn(1)) {
                others = others.and(once);
            } else if ability.cost.iter().any(only_filters) {
                others = others.and(Ceiling { mana: 0, ..once });
            } else {
                return Ceiling::UNKNOWN;
            }
        }
        tapping.and(others)
    }

    pub fn of_object(object: &Object) -> Ceiling {
        let now = &object.now;
        if object.is_permanent() && !object.tapped && now.granted.is_empty() && now.land_colors.is_empty() {
            now.outline.mana
        } else if object.is_permanent() && !object.tapped && !now.may_have(Sort::ActivatedWhileTapped) {
            now.outline.mana.or(Ceiling::new(1, now.land_colors.into()))
        } else if now.outline.mana == Ceiling::NOTHING && now.granted.is_empty() && now.land_colors.is_empty() {
            Ceiling::NOTHING
        } else {
            let usable = now.activated_abilities().filter(|(.., it)| !(object.tapped && it.taps()));
            Ceiling::of_abilities(usable.map(|(.., it)| &**it))
        }
    }

    pub fn may_cover(self, bill: &Bill) -> bool {
        !self.is_known() || !bill.exceeds(self.mana.into(), self.types)
    }
}

impl Game {
    pub(crate) fn ceiling_of_pool(&self, player: PlayerId) -> Ceiling {
        let pool = &self.player(player).pool;
        Ceiling::new(pool.len(), pool.iter().map(|mana| mana.kind).collect())
    }
}
