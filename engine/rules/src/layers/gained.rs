//! Abilities whose qualities or numbers are settled by the effect that gives them.

use std::sync::Arc;

use rummage_model::{
    Ability, AbilityKind, Amount, CardTypes, Change, Characteristic, Colors, Continuous, Effect, Filter, Group,
};

use crate::state::{Object, Scope};
use crate::{Entity, Game};

/// Of "protection from the colors of ...": the characteristic, and whose it is.
fn protection_from_those_of(ability: &Ability) -> Option<(Characteristic, &Group)> {
    let AbilityKind::Protection(from) = &ability.kind else { return None };
    match &from[..] {
        [Filter::Shares(which @ (Characteristic::Color | Characteristic::CardType), whose)] => {
            (*whose != Group::This).then_some((*which, whose))
        }
        _ => None,
    }
}

fn is_soulshift(ability: &Ability) -> bool {
    ability.keyword.is_some_and(|keyword| keyword == "soulshift")
}

fn is_landwalk_of_chosen_type(ability: &Ability) -> bool {
    ability.shorthand.is_some_and(|words| words.ends_with("andwalk of the chosen type"))
}

/// Whether what is gained depends on the game.
pub(super) fn varies(ability: &Ability) -> bool {
    protection_from_those_of(ability).is_some() || is_soulshift(ability) || is_landwalk_of_chosen_type(ability)
}

impl Game {
    /// What an ability that [`varies`] comes to.
    pub(super) fn as_gained(&self, ability: &Ability, scope: Scope) -> Vec<Ability> {
        // CR 702.16i
        if let Some((which, whose)) = protection_from_those_of(ability) {
            let objects = self.members(whose, scope).into_iter().filter_map(Entity::object);
            let (colors, types) =
                objects.map(|id| &self.object(id).now).fold((Colors::NONE, CardTypes::NONE), |(colors, types), it| {
                    (colors.union(it.colors), types.union(it.types.types))
                });
            let qualities: Vec<Filter> = match which {
                Characteristic::Color => colors.iter().map(Filter::Color).collect(),
                _ => types.iter().map(Filter::Type).collect(),
            };
            return qualities.into_iter().map(|it| AbilityKind::Protection(Arc::new(vec![it])).into()).collect();
        }
        // Its number must be known after the permanent has died (CR 603.10a).
        if is_soulshift(ability) {
            return vec![ability.with_filters(|filter| {
                if let Filter::HasValue(_, _, most) = filter {
                    *most = Amount::Is(self.amount(most, scope));
                }
            })];
        }
        let Some(land_type) = self.chosen(scope).subtype else { return Vec::new() };
        let named = ability.with_filters(|filter| {
            if matches!(filter, Filter::Chosen(_)) {
                *filter = Filter::Subtype(land_type);
            }
        });
        let words = ability.shorthand.map_or("", |words| words.as_str()).trim_end_matches("andwalk of the chosen type");
        let shorthand = format!("{}{}walk", words.trim_end_matches(['l', 'L']), land_type.name());
        vec![Ability { shorthand: Some(shorthand.as_str().into()), ..named }]
    }

    /// CR 702.45a-b
    pub(crate) fn points_of_bushido(&self, creature: &Object) -> i32 {
        let points = |ability: &Ability| {
            let AbilityKind::Triggered(triggered) = &ability.kind else { return None };
            let Effect::Apply(effects, _) = &triggered.body.clauses().first()?.effect else { return None };
            let Continuous::Modify(_, changes) = effects.first()? else { return None };
            let Change::Boost(points, _) = changes.first()? else { return None };
            Some(self.amount(points, Scope::of(creature)))
        };
        let bushido = creature.now.abilities().filter(|it| it.keyword.is_some_and(|keyword| keyword == "bushido"));
        bushido.filter_map(points).fold(0, i32::saturating_add)
    }
}
