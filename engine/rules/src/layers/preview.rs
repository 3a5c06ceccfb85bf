//! What an object would be like where it is about to go, before it is there for the layers to find (CR 601.3e, 614.12).

use rummage_model::{AbilityKind, Continuous, Group, Rule, Static};

use super::{Layer, Modification};
use crate::Game;
use crate::query::works_here;
use crate::state::{Object, Scope};

impl Game {
    /// Gives it the text, types, colours and abilities that static abilities would, by timestamp alone.
    pub(crate) fn preview(&self, object: &mut Object) {
        if self.index().modifiers.is_empty()
            && !object.now.ability_summary.has(crate::state::AbilityCategory::Modifying)
        {
            return;
        }
        let modifies_itself =
            |it: &Static| it.effects.iter().any(|effect| matches!(effect, Continuous::Modify(Group::This, _)));
        let face = object.now.face.clone();
        let own = face.abilities.iter().filter_map(|ability| match &ability.kind {
            AbilityKind::Static(it) if modifies_itself(it) && works_here(it, object) => {
                Some((Scope::of(object), &**it))
            }
            _ => None,
        });
        let others = self.index().modifiers.iter().map(|entry| (Scope::of(self.object(entry.source)), &*entry.ability));
        let abilities: Vec<(Scope, &Static)> =
            others.chain(own).filter(|(scope, it)| self.allows(&it.condition, *scope)).collect();
        for layer in [Layer::Text, Layer::Type, Layer::Color, Layer::Ability] {
            for (scope, ability) in &abilities {
                for effect in &ability.effects {
                    let Continuous::Modify(group, changes) = effect else { continue };
                    let mut changes = changes.iter().filter(|change| Layer::of(change) == layer).peekable();
                    if changes.peek().is_some() && self.describes(group, object, *scope) {
                        let scope = scope.receiving(object.id);
                        changes
                            .filter_map(|change| self.modification(change, scope))
                            .for_each(|it| it.apply(&mut object.now));
                    }
                }
            }
        }
    }

    /// What a spell gets as it is cast: "the next spell you cast this turn has convoke".
    pub(crate) fn grants_to(&self, spell: &Object) -> Vec<Modification> {
        let mut gifts = Vec::new();
        for rule in
            self.rules(&[], |rule, scope| matches!(rule, Rule::SpellsGet(it, _) if self.describes(it, spell, scope)))
        {
            let Rule::SpellsGet(_, changes) = rule.effect else { continue };
            gifts.extend(changes.iter().filter_map(|change| self.modification(change, rule.scope.receiving(spell.id))));
        }
        gifts
    }
}
