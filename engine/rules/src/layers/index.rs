//! The abilities that are working, by what they react to.

use std::sync::{Arc, LazyLock};

use rummage_model::{
    AbilityKind, Activated, Continuous, Face, Group, Keyword, Limit, Static, Trigger, Triggered, Zone,
};

use super::{Layer, Sway};
use crate::query::{concerns_only_itself, families, is_about_itself, works_here};
use crate::state::{Family, Kind, Object, Sort};
use crate::{Game, ObjectId, PlayerId};

/// Abilities that concern only their own object are not here: they are looked up from that object.
#[derive(Debug, Default)]
pub(crate) struct Index {
    listeners: Vec<(u16, ObjectId, Listener)>,
    /// A bit for each family that any listener waits for.
    heard: u16,
    pub rules: Vec<EffectEntry>,
    pub replacements: Vec<EffectEntry>,
    /// Those that change the types, colours or abilities of other objects, oldest first.
    pub modifiers: Vec<StaticEntry>,
    /// Permanents with an ability that another player may activate.
    pub shared: Vec<ObjectId>,
    /// By controller, the permanents that may have an activated ability.
    activators: Vec<Vec<ObjectId>>,
    /// The permanents that state-based actions may concern although they have not changed.
    pub watched: Vec<ObjectId>,
    /// Of all the effects together.
    pub sway: Sway,
    /// A counter's boost can be added to a permanent's size with nothing else worked out again.
    pub boosts_add_up: bool,
}

#[derive(Debug)]
pub(crate) struct StaticEntry {
    pub source: ObjectId,
    pub ability: Arc<Static>,
}

/// One effect of a static ability.
#[derive(Clone, Debug)]
pub(crate) struct EffectEntry {
    pub source: ObjectId,
    /// Of the ability among its object's, and of the effect among the ability's.
    pub places: (u16, u8),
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
    pub(super) fn of(game: &Game, sway: Sway, boosts_add_up: bool) -> Index {
        let mut index = Index {
            listeners: Vec::with_capacity(16),
            sway,
            boosts_add_up,
            activators: game.seats().map(|_| Vec::with_capacity(16)).collect(),
            watched: game.permanents_to_watch(),
            ..Index::default()
        };
        for object in game.objects_at_work() {
            if object.now.may_have(Sort::Triggered) {
                index.add_listeners(object);
            }
            if object.now.may_have(Sort::Ruling) || object.now.may_have(Sort::Modifying) {
                index.add_statics(object);
            }
            if object.now.may_have(Sort::Activated) {
                index.add_activator(object);
            }
        }
        index
    }

    fn add_listeners(&mut self, object: &Object) {
        for listener in Listener::all_of(object).filter(|listener| listener.is_indexed_for(object)) {
            let mut heard = 0;
            listener.trigger().inspect(|trigger| families(trigger, &mut |family| heard |= bit(family)));
            self.heard |= heard;
            self.listeners.push((heard, object.id, listener));
        }
    }

    fn add_statics(&mut self, object: &Object) {
        for (place, ability) in object.now.numbered_abilities() {
            let AbilityKind::Static(ability) = &ability.kind else { continue };
            if !works_here(ability, object) {
                continue;
            }
            for (effect, number) in ability.effects.iter().zip(0..u8::MAX).filter(|(it, _)| !concerns_only_itself(it)) {
                let entry = || EffectEntry { source: object.id, places: (place, number), ability: ability.clone() };
                match effect {
                    Continuous::Rule(_) => self.rules.push(entry()),
                    Continuous::Replace(_) => self.replacements.push(entry()),
                    Continuous::Modify(..) => {}
                }
            }
            if ability.effects.iter().any(reshapes_others) {
                self.modifiers.push(StaticEntry { source: object.id, ability: ability.clone() });
            }
        }
    }

    fn add_activator(&mut self, object: &Object) {
        if object.zone == Zone::Battlefield
            && let Some(own) = self.activators.get_mut(object.controller().index())
        {
            own.push(object.id);
        }
        // A basic land type's ability has no limits.
        let has_others = object.now.outline.has(Sort::Activated) || !object.now.granted.is_empty();
        let is_shared = |it: &Activated| it.limits.iter().any(|limit| matches!(limit, Limit::By(_)));
        if has_others && object.now.activated_abilities().any(|(.., it)| is_shared(it)) {
            self.shared.push(object.id);
        }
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
            works_here(ability, object)
                && !ability.effects.iter().all(concerns_only_itself)
                && (object.zone != Zone::Library || super::library::size_changes(ability).is_none())
        }
        _ => false,
    };
    object.zone != Zone::Battlefield
        && !object.face_down
        && (object.now.abilities().any(|ability| is_working_static(&ability.kind))
            || Listener::all_of(object).any(|listener| listener.is_indexed_for(object))
            || (object.zone == Zone::Stack && object.now.has(Keyword::SplitSecond)))
}

static EMPTY: LazyLock<Index> = LazyLock::new(Index::default);

impl Game {
    /// The objects whose abilities may be working.
    pub(super) fn objects_at_work(&self) -> impl Iterator<Item = &Object> {
        // Both lists are long when thousands of spells are on the stack.
        let mut working = if self.modified_elsewhere.is_empty() { Vec::new() } else { self.working_elsewhere.clone() };
        working.sort_unstable();
        let changed = self.modified_elsewhere.iter().filter(move |id| working.binary_search(id).is_err());
        let elsewhere =
            self.working_elsewhere.iter().chain(changed.filter(|id| !self.object(**id).now.granted.is_empty()));
        self.permanents().chain(elsewhere.map(|id| self.object(*id)))
    }
    /// The player's permanents, less some that have no activated ability.
    pub(crate) fn activators_of(&self, player: PlayerId) -> impl Iterator<Item = &Object> {
        let listed = self.index().activators.get(player.index()).unwrap_or(&self.battlefield);
        listed.iter().map(|id| self.object(*id)).filter(move |it| it.controller() == player)
    }

    /// Lists the abilities again, where no continuous effect has changed.
    pub(crate) fn index_again(&mut self) {
        let Index { sway, boosts_add_up, .. } = *self.index();
        self.index = Some(Arc::new(Index::of(self, sway, boosts_add_up)));
    }

    /// Empty while the layers are at work.
    pub(crate) fn index(&self) -> &Index {
        self.index.as_deref().unwrap_or_else(|| &EMPTY)
    }
}
