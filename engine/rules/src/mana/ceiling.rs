//! The most mana that there could be, found without looking at the game.

use std::cell::Cell;

use rummage_model::{Activated, Amount, Effect, ManaTypes, Palette, Production};

use super::Bill;
use crate::state::{Object, Sort};
use crate::{Game, PlayerId};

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

    pub fn or(self, other: Ceiling) -> Ceiling {
        Ceiling { mana: self.mana.max(other.mana), types: self.types.union(other.types) }
    }

    fn of_production(production: &Production) -> Ceiling {
        let types = |palette: &Palette| if let Palette::These(types) = palette { *types } else { ManaTypes::all() };
        match production {
            Production::Exactly(mana, Amount::Is(1)) => Ceiling::new(mana.len(), mana.iter().copied().collect()),
            Production::OneOf(options) => {
                let each = options.iter().map(|mana| Ceiling::new(mana.len(), mana.iter().copied().collect()));
                each.fold(Ceiling::NOTHING, Ceiling::or)
            }
            Production::OneType(palette, Amount::Is(count)) | Production::Combination(palette, Amount::Is(count)) => {
                Ceiling::new(*count, types(palette))
            }
            _ => Ceiling::UNKNOWN,
        }
    }

    /// Of one activation, as far as the planner would count on it.
    pub fn of_ability(ability: &Activated) -> Ceiling {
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

    /// The planner uses each permanent once.
    pub fn of_permanent(permanent: &Object) -> Ceiling {
        let now = &permanent.now;
        if permanent.tapped && !now.may_have(Sort::ActivatedWhileTapped) {
            Ceiling::NOTHING
        } else if permanent.tapped || !now.granted.is_empty() {
            let usable = now.activated_abilities().filter(|(.., it)| !(permanent.tapped && it.taps()));
            usable.fold(Ceiling::NOTHING, |most, (.., it)| most.or(Ceiling::of_ability(it)))
        } else {
            now.outline.mana.or(Ceiling::new(!now.land_colors.is_empty(), now.land_colors.into()))
        }
    }

    pub fn may_cover(self, bill: &Bill) -> bool {
        self.mana == u8::MAX || !bill.exceeds(self.mana.into(), self.types)
    }
}

impl Game {
    pub(crate) fn ceiling_of_pool(&self, player: PlayerId) -> Ceiling {
        let pool = &self.player(player).pool;
        Ceiling::new(pool.len(), pool.iter().map(|mana| mana.kind).collect())
    }
}
