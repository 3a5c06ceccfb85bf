//! The mana that a seat has and wants.

use std::collections::BTreeMap;

use rummage_model::{
    Ability, AbilityKind, CardType, Effect, ManaType, ManaTypeChoice, ManaTypes, Production, Subtype, SubtypeKind,
    TypeLine, Zone,
};
use rummage_rules::{PlayerId, Seen, SeenObject};

use super::{Evaluator, is_land};

#[derive(Clone)]
pub(crate) struct Supply {
    /// Permanents that make mana.
    pub sources: i32,
    pub lands_in_hand: i32,
    /// The dearest card that waits to be cast.
    dearest: i32,
    /// By type: how many sources make it.
    made: [i32; 6],
    /// By type: the most that one waiting card needs.
    needed: [i32; 6],
}

impl Supply {
    pub fn of(seen: Seen, me: PlayerId) -> Supply {
        let mut supply = Supply { sources: 0, lands_in_hand: 0, dearest: 0, made: [0; 6], needed: [0; 6] };
        for permanent in seen.battlefield().filter(|permanent| permanent.controller() == me) {
            let types = makes_mana(permanent.abilities(), permanent.types());
            supply.sources += i32::from(!types.is_empty());
            types.iter().for_each(|kind| supply.made[kind as usize] += 1);
        }
        for card in playable_cards(seen, me) {
            supply.lands_in_hand += i32::from(is_land(card));
            let Some(cost) = card.face().cost.as_ref().filter(|_| !card.is_assisted()) else { continue };
            supply.dearest = supply.dearest.max(card.mana_value().saturating_add(seen.tax(card) as i32));
            for kind in ManaType::ALL {
                let symbols = cost.symbols().filter(|symbol| symbol.types().contains(kind)).count() as i32;
                supply.needed[kind as usize] = supply.needed[kind as usize].max(symbols);
            }
        }
        supply
    }

    /// What one more source of mana is worth.
    pub fn land_worth(&self) -> f32 {
        match self.sources {
            ..=4 => 4.5,
            5..=6 => 3.2,
            sources if sources < self.dearest => 3.0,
            7..=8 => 1.8,
            _ => 1.0,
        }
    }

    /// What it adds that a source makes these types.
    pub fn color_worth(&self, types: ManaTypes) -> f32 {
        let one = |kind: ManaType| match (self.made[kind as usize], self.needed[kind as usize]) {
            (0, 1..) => 1.5,
            (made, needed) if made < needed => 0.9,
            (made, 1..) => 0.5 / (made + 1) as f32,
            (made, _) => 0.2 / (made + 1) as f32,
        };
        types.iter().map(one).sum()
    }

    /// How much the waiting cards call for this type.
    pub fn need(&self, kind: ManaType) -> i32 {
        self.needed[kind as usize]
    }
}

pub(super) fn playable_cards(seen: Seen<'_>, me: PlayerId) -> impl Iterator<Item = SeenObject<'_>> {
    seen.cards(Zone::Hand, me).chain(seen.cards(Zone::Command, me).filter(|card| card.commander().is_some()))
}

/// The types that something with these abilities and types can make.
pub(crate) fn makes_mana<'a>(abilities: impl IntoIterator<Item = &'a Ability>, types: &TypeLine) -> ManaTypes {
    let basic = types.subtypes.iter().filter_map(|subtype| subtype.basic_land_color()).map(ManaType::from).collect();
    abilities.into_iter().fold(basic, |made, ability| match &ability.kind {
        AbilityKind::Activated(activated) => {
            let untargeted = activated.body.clauses().iter().filter(|clause| clause.targets.is_empty());
            untargeted.fold(made, |made, clause| made.union(added(&clause.effect)))
        }
        _ => made,
    })
}

fn added(effect: &Effect) -> ManaTypes {
    let Effect::AddMana { mana, .. } = effect else {
        return effect.parts().into_iter().map(added).fold(ManaTypes::NONE, ManaTypes::union);
    };
    match mana {
        Production::Exactly(types, _) => types.iter().copied().collect(),
        Production::OneOf(options) => options.iter().flatten().copied().collect(),
        Production::OneType(ManaTypeChoice::These(types), _)
        | Production::Combination(ManaTypeChoice::These(types), _) => *types,
        Production::OneType(..) | Production::Combination(..) | Production::EachOf(_) => {
            rummage_model::Colors::all().into()
        }
    }
}

impl Evaluator<'_> {
    /// The creature type that the player has most of, among their cards that can be seen.
    pub fn tribe(&self, player: PlayerId) -> Option<Subtype> {
        let cards = self.permanents_of(player).chain(playable_cards(self.seen, player));
        let mut counts: BTreeMap<&str, (u32, Subtype)> = BTreeMap::new();
        for creature in cards.filter(|card| card.types().is(CardType::Creature)) {
            for subtype in creature.types().subtypes.iter().filter(|subtype| subtype.kind() == SubtypeKind::Creature) {
                counts.entry(subtype.name()).or_insert((0, *subtype)).0 += 1;
            }
        }
        counts.into_values().max_by_key(|(count, _)| *count).map(|(_, subtype)| subtype)
    }
}
