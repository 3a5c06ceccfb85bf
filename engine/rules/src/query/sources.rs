//! What can be chosen as a source of damage (CR 609.7a).

use rummage_model::Group;

use super::groups::without_repeats;
use crate::state::{Context, ContinuousEffectKind, Entities, Kind};
use crate::{Entity, Game, ObjectId};

impl Game {
    pub(super) fn sources_to_choose(&self) -> Entities {
        let spells = self.stack.iter().filter(|id| self.object(**id).is_spell());
        let face_up = self.command.iter().filter(|id| !self.object(**id).face_down);
        let mut found: Vec<ObjectId> = self.battlefield.iter().chain(spells).chain(face_up).copied().collect();
        for stacked in self.stack.iter().filter_map(|id| self.object(*id).stacked.as_ref()) {
            found.extend(self.readable(stacked.context.source.into(), stacked.context.scope()).object());
            if stacked.parts.iter().any(|part| part.clause.effect.mentions(&Group::ExiledWithThis)) {
                found.extend(self.objects_in(&Group::ExiledWithThis, stacked.context.scope()));
            }
            let targets = stacked.targets().filter_map(Entity::object);
            found.extend(self.in_view(stacked.context.mentions().chain(targets), &stacked.context));
        }
        let waiting =
            self.continuous_effects.iter().filter(|it| matches!(it.effect, ContinuousEffectKind::Replace(..)));
        for context in waiting.map(|it| &it.context).chain(self.delayed.iter().map(|it| &it.context)) {
            found.extend(self.in_view(context.mentions(), context));
        }
        found.retain(|id| self.objects.get(*id).is_some_and(|it| it.kind != Kind::Ability));
        without_repeats(found.into_iter().map(Entity::from))
    }

    /// Those objects as the context reads them. To offer one in a hidden zone would give it away.
    fn in_view(&self, objects: impl Iterator<Item = ObjectId>, context: &Context) -> Vec<ObjectId> {
        let read = objects.filter_map(|id| self.readable(id.into(), context.scope()).object());
        read.filter(|id| !self.object(*id).zone.is_hidden()).collect()
    }
}
