//! The abilities that are working, by what they react to.

use std::sync::{Arc, LazyLock};

use rummage_model::{AbilityKind, Continuous, Face, Group, Limit, Static, Trigger, Triggered, Zone};

use super::Layer;
use crate::query::{concerns_only_itself, families, is_about_itself, works_here};
use crate::state::{Family, Kind, Object};
use crate::{Game, ObjectId};

/// Abilities that concern only their own object are not here: they are looked up from that object.
#[derive(Debug, Default)]
pub(crate) struct Index {
    listeners: Vec<(u16, ObjectId, Listener)>,
    /// A bit for each family that any listener waits for.
    heard: u16,
    /// Those with a rule-changing or replacement effect.
    pub statics: Vec<StaticEntry>,
    /// Those that change the types, colours or abilities of other objects, oldest first.
    pub modifiers: Vec<StaticEntry>,
    /// Permanents with an ability that another player may activate.
    pub shared: Vec<ObjectId>,
    /// Some effect must be worked out again after any event.
    pub volatile: bool,
}

#[derive(Debug)]
pub(crate) struct StaticEntry {
    pub source: ObjectId,
    pub place: u16,
    pub ability: Arc<Static>,
}

/// Something that waits for events.
#[derive(Clone, Debug)]
pub(crate) enum Listener {
    /// With its place among its object's abilities.
    Ability(u16, Arc<Triggered>),
    /// This entry of the face's unread lines.
    Reminder(usize, Arc<Face>),
}

impl Listener {
    /// All that the object has, whether or not they work where it is.
    pub fn all_of(object: &Object) -> impl Iterator<Item = Listener> {
        let abilities = object.now.numbered_abilities().filter_map(|(place, ability)| match &ability.kind {
            AbilityKind::Triggered(triggered) => Some(Listener::Ability(place, triggered.clone())),
            _ => None,
        });
        let face = &object.now.face;
        let unread = face.unread.iter().enumerate().filter(|(_, line)| line.reminder.is_some() && !object.now.silenced);
        abilities.chain(unread.map(|(line, _)| Listener::Reminder(line, face.clone())))
    }

    pub fn trigger(&self) -> Option<&Trigger> {
        match self {
            Listener::Ability(_, ability) => Some(&ability.trigger),
            Listener::Reminder(line, face) => face.unread[*line].reminder.as_ref(),
        }
    }

    /// CR 113.6
    fn works_for(&self, object: &Object) -> bool {
        let zone = if let Listener::Ability(_, ability) = self { ability.zone } else { Zone::Battlefield };
        zone == object.zone || object.kind == Kind::Emblem
    }

    fn is_indexed_for(&self, object: &Object) -> bool {
        self.works_for(object) && self.trigger().is_some_and(|trigger| !is_about_itself(trigger))
    }
}

fn reshapes_others(effect: &Continuous) -> bool {
    let reshapes = |change| (Layer::Type..=Layer::Ability).contains(&Layer::of(change));
    matches!(effect, Continuous::Modify(group, changes) if !matches!(group, Group::This | Group::Attached) && changes.iter().any(reshapes))
}

fn bit(family: Family) -> u16 {
    1 << family as u16
}

impl Index {
    pub(crate) fn of(game: &Game, volatile: bool) -> Index {
        let mut index = Index { volatile, ..Index::default() };
        for object in game.objects_at_work() {
            for listener in Listener::all_of(object).filter(|listener| listener.is_indexed_for(object)) {
                let mut heard = 0;
                listener.trigger().inspect(|trigger| families(trigger, &mut |family| heard |= bit(family)));
                index.heard |= heard;
                index.listeners.push((heard, object.id, listener));
            }
            for (place, ability) in object.now.numbered_abilities() {
                if matches!(&ability.kind, AbilityKind::Activated(it) if it.limits.iter().any(|limit| matches!(limit, Limit::By(_))))
                {
                    index.shared.push(object.id);
                }
                let AbilityKind::Static(ability) = &ability.kind else { continue };
                let has =
                    |test: fn(&Continuous) -> bool| works_here(ability, object) && ability.effects.iter().any(test);
                let entry = || StaticEntry { source: object.id, place, ability: ability.clone() };
                if has(|effect| !matches!(effect, Continuous::Modify(..)) && !concerns_only_itself(effect)) {
                    index.statics.push(entry());
                }
                if has(reshapes_others) {
                    index.modifiers.push(entry());
                }
            }
        }
        index.shared.dedup();
        index
    }

    pub fn hears(&self, family: Family) -> bool {
        self.heard & bit(family) != 0
    }

    /// Those that wait for any of these families, with their sources.
    pub fn listeners(&self, families: impl Iterator<Item = Family>) -> impl Iterator<Item = (ObjectId, &Listener)> {
        let wanted = families.fold(0, |bits, family| bits | bit(family));
        let all = if self.heard & wanted == 0 { &[][..] } else { &self.listeners };
        all.iter().filter(move |(heard, ..)| heard & wanted != 0).map(|(_, source, listener)| (*source, listener))
    }
}

/// Whether an object outside the battlefield has something for the layers or the index.
pub(crate) fn works_elsewhere(object: &Object) -> bool {
    let is_working_static = |kind: &AbilityKind| match kind {
        AbilityKind::Static(ability) => {
            works_here(ability, object) && !ability.effects.iter().all(concerns_only_itself)
        }
        _ => false,
    };
    object.zone != Zone::Battlefield
        && !object.face_down
        && (object.now.abilities().any(|ability| is_working_static(&ability.kind))
            || Listener::all_of(object).any(|listener| listener.is_indexed_for(object)))
}

static EMPTY: LazyLock<Index> = LazyLock::new(Index::default);

impl Game {
    /// The objects whose abilities may be working.
    pub(super) fn objects_at_work(&self) -> impl Iterator<Item = &Object> {
        let changed = self.modified_elsewhere.iter().filter(|id| !self.working_elsewhere.contains(id));
        let elsewhere =
            self.working_elsewhere.iter().chain(changed.filter(|id| !self.object(**id).now.granted.is_empty()));
        self.permanents().chain(elsewhere.map(|id| self.object(*id)))
    }
    /// Empty while the layers are at work.
    pub(crate) fn index(&self) -> &Index {
        self.index.as_deref().unwrap_or_else(|| &EMPTY)
    }
}
