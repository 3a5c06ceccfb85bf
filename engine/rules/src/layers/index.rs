//! The abilities that are working, by what they react to.

use std::sync::{Arc, LazyLock};

use rummage_model::{AbilityKind, Activated, Continuous, Group, Keyword, Limit, Static, Zone};

use super::arrivals::Applied;
use super::board_counts::BoardCount;
use super::by_type::{ByType, remove_from};
use super::triggered_abilities::{EventSorts, TriggerIndex};
use super::{Layer, Reads, TriggeredAbility};
use crate::gate::ReplacementSort;
use crate::query::{concerns_only_itself, works_here};
use crate::state::{AbilityCategory, EventFamily, Object, restates_colors};
use crate::{Game, ObjectId, PlayerId};

/// Abilities that concern only their own object are not here: they are looked up from that object.
#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    /// Those of permanents, and those of other objects.
    triggered_abilities: [TriggerIndex; 2],
    pub rules: Vec<EffectEntry>,
    /// For each [`ReplacementSort`].
    pub replacements: [Vec<EffectEntry>; ReplacementSort::COUNT],
    /// Those that change the types, colours or abilities of other objects, oldest first.
    pub modifiers: Vec<StaticEntry>,
    /// Permanents with an ability that another player may activate.
    pub shared: Vec<ObjectId>,
    /// By controller, the permanents that may have an activated ability.
    activators: Vec<Vec<ObjectId>>,
    /// The permanents that state-based actions may concern although they have not changed.
    pub watched: Vec<ObjectId>,
    /// Of all the effects together.
    pub reads: Reads,
    /// A counter's boost can be added to a permanent's size with nothing else worked out again.
    pub boosts_add_up: bool,
    /// How many permanents it covers. Any after them have entered since.
    pub(super) permanents: usize,
    /// What the layers do to a permanent that enters. `None` if they must all run again for one.
    pub(super) applied: Option<Vec<Applied>>,
    /// The effects that read which permanents there are. `None` if the layers must all run again when that changes.
    pub(super) board_counts: Option<Vec<BoardCount>>,
    /// Permanents have left since those were worked out.
    pub(super) has_departures: bool,
    pub(super) by_type: Option<ByType>,
}

#[derive(Clone, Debug)]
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

fn reshapes_others(effect: &Continuous) -> bool {
    let reshapes = |change| (Layer::Text..=Layer::Ability).contains(&Layer::of(change));
    matches!(effect, Continuous::Modify(group, changes) if !matches!(group, Group::This | Group::Attached) && changes.iter().any(reshapes))
}

impl Index {
    pub(super) fn of(
        game: &Game,
        reads: Reads,
        boosts_add_up: bool,
        applied: Option<Vec<Applied>>,
        board_counts: Option<Vec<BoardCount>>,
    ) -> Index {
        let mut index = Index {
            permanents: game.battlefield.len(),
            applied,
            board_counts,
            by_type: ByType::of(game),
            reads,
            boosts_add_up,
            activators: game.seats().map(|_| Vec::with_capacity(16)).collect(),
            watched: game.permanents_to_watch(),
            ..Index::default()
        };
        game.objects_at_work().for_each(|object| index.add(object));
        index
    }

    /// Leaves it just as [`Index::of`] would make it.
    pub(super) fn add_permanents(&mut self, game: &Game, newcomers: &[ObjectId]) {
        let newcomers = newcomers.iter().map(|id| game.object(*id));
        newcomers.clone().for_each(|object| self.add(object));
        self.permanents = game.battlefield.len();
        match &mut self.by_type {
            Some(lists) => newcomers.clone().for_each(|object| lists.add(object)),
            None => self.by_type = ByType::of(game),
        }
        let is_elsewhere = |id: &ObjectId| game.object(*id).zone != Zone::Battlefield;
        if newcomers.clone().any(|it| it.now.may_have(AbilityCategory::Ruling)) {
            self.rules.sort_by_key(|entry| is_elsewhere(&entry.source));
            self.replacements.iter_mut().for_each(|list| list.sort_by_key(|entry| is_elsewhere(&entry.source)));
        }
        self.shared.sort_by_key(is_elsewhere);
        if newcomers.clone().any(|it| game.may_be_watched(it)) {
            self.watched = game.permanents_to_watch();
        }
    }

    /// For one that [`Index::lists_only_as_activator`].
    pub(super) fn remove_permanent(&mut self, permanent: &Object) {
        self.permanents -= 1;
        self.has_departures = true;
        if let Some(own) = self.activators.get_mut(permanent.controller().index()) {
            remove_from(own, permanent.id);
        }
        if let Some(lists) = &mut self.by_type {
            lists.remove(permanent);
        }
    }

    pub(super) fn lists_only_as_activator(game: &Game, permanent: &Object) -> bool {
        let mut own = Index::default();
        own.add(permanent);
        own.triggered_abilities.iter().all(TriggerIndex::is_empty)
            && own.rules.is_empty()
            && own.replacements.iter().all(Vec::is_empty)
            && own.modifiers.is_empty()
            && own.shared.is_empty()
            && !game.may_be_watched(permanent)
            && game.index().watched.binary_search(&permanent.id).is_err()
    }

    fn add(&mut self, object: &Object) {
        if object.now.may_have(AbilityCategory::Triggered) {
            self.triggered_abilities[usize::from(object.zone != Zone::Battlefield)].add(object);
        }
        if object.now.may_have(AbilityCategory::Ruling) || object.now.may_have(AbilityCategory::Modifying) {
            self.add_statics(object);
        }
        if object.now.may_have(AbilityCategory::Activated) {
            self.add_activator(object);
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
                    Continuous::Replace(it) => self.replacements[ReplacementSort::of(it) as usize].push(entry()),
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
        let has_others = object.now.ability_summary.has(AbilityCategory::Activated) || !object.now.granted.is_empty();
        let is_shared = |it: &Activated| it.limits.iter().any(|limit| matches!(limit, Limit::By(_)));
        if has_others && object.now.activated_abilities().any(|(.., it)| is_shared(it)) {
            self.shared.push(object.id);
        }
    }

    pub fn has_trigger_for(&self, family: EventFamily) -> bool {
        self.triggered_abilities.iter().any(|triggered_abilities| triggered_abilities.awaits(family.into()))
    }

    /// Those that wait for any of these sorts of event, with their sources.
    pub fn triggered_abilities(&self, sorts: EventSorts) -> impl Iterator<Item = (ObjectId, &TriggeredAbility)> {
        self.triggered_abilities[0].awaiting(sorts).chain(self.triggered_abilities[1].awaiting(sorts))
    }
}

/// Whether an object outside the battlefield has something for the layers or the index.
pub(crate) fn works_elsewhere(object: &Object) -> bool {
    let is_working_static = |kind: &AbilityKind| match kind {
        AbilityKind::Static(ability) => {
            works_here(ability, object)
                && !ability.effects.iter().all(concerns_only_itself)
                && !restates_colors(ability, &object.now.face)
                && (object.zone != Zone::Library || super::library::size_changes(ability).is_none())
        }
        _ => false,
    };
    object.zone != Zone::Battlefield
        && !object.face_down
        && (object.now.abilities().any(|ability| is_working_static(&ability.kind))
            || TriggeredAbility::all_of(object).any(|triggered_ability| triggered_ability.is_indexed_for(object))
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
        let Index { reads, boosts_add_up, .. } = *self.index();
        self.index = Some(Arc::new(Index::of(
            self,
            reads,
            boosts_add_up,
            self.index().applied.clone(),
            self.index().board_counts.clone(),
        )));
    }

    /// Empty while the layers are at work.
    pub(crate) fn index(&self) -> &Index {
        self.index.as_deref().unwrap_or_else(|| &EMPTY)
    }
}
