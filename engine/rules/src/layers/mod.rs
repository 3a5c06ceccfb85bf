//! Deriving characteristics from continuous effects (CR 613).

mod alike;
mod application;
mod arrivals;
mod board_counts;
mod by_type;
mod gained;
mod index;
mod library;
mod modification;
mod preview;
mod reads;
mod stickers;
mod text;
mod triggered_abilities;

use std::sync::Arc;

use rummage_model::{Ability, AbilityKind, Continuous, CounterKind, FunctionsIn, Group, RING_BEARER, Zone};

use self::application::Application;
use self::arrivals::{Applied, suit_newcomers};
pub(crate) use self::index::{EffectEntry, Index, works_elsewhere};
use self::modification::Layer;
pub(crate) use self::modification::Modification;
pub(crate) use self::reads::Reads;
pub(crate) use self::stickers::{with_word, words_in};
pub(crate) use self::triggered_abilities::TriggeredAbility;
use crate::state::AbilityCategory;
use crate::state::{Context, ContinuousEffectKind, Kind, Until};
use crate::{Game, ObjectId};

impl Game {
    /// Something has happened that only a conditional or counting effect could care about.
    pub(crate) fn note_change(&mut self) {
        self.invalidate(Reads::UNSTEADY);
    }

    /// The same, where only these things may have changed.
    pub(crate) fn invalidate(&mut self, changed: Reads) {
        self.needs_state_based_check = true;
        let any_lapsed = || self.continuous_effects.iter().any(|it| self.has_lapsed(&it.until, &it.context));
        if self.index.as_ref().is_some_and(|index| index.reads.meets(changed) || any_lapsed()) {
            self.index = None;
        }
    }

    /// After an object's size has changed by this much, by counters or by a new effect (CR 613.4c).
    pub(crate) fn note_boost(&mut self, id: ObjectId, power: i32, toughness: i32) {
        let it = self.object(id);
        let is_small = [power, toughness, it.now.power, it.now.toughness].into_iter().all(is_far_from_saturating);
        if is_small && it.is_permanent() && self.index.as_ref().is_some_and(|index| index.boosts_add_up) {
            self.modify(id, &Modification::Boost(power, toughness));
        } else {
            self.index = None;
        }
    }

    /// After a change to what a permanent is in itself.
    pub(crate) fn derive_again(&mut self) {
        (self.index, self.needs_state_based_check) = (None, true);
        self.refresh();
    }

    /// Brings characteristics and the index up to date, if anything that they depend on has changed.
    pub(crate) fn refresh(&mut self) {
        self.admit_newcomers();
        while self.index.is_none() {
            let mut applied = Vec::new();
            let (effects, has_results) = self.apply_layers(&mut applied);
            if !self.end_lapsed_effects() && !has_results {
                let reads = effects.iter().fold(Reads::NONE, |all, effect| all | effect.reads(self));
                let boosts_add_up =
                    !reads.meets(Reads::SIZE) && !effects.iter().any(|effect| effect.works_in(Layer::Switch));
                let applied = suit_newcomers(&applied).then_some(applied);
                let board_counts =
                    if reads.meets(Reads::BOARD) { self.board_counts(&effects) } else { Some(Vec::new()) };
                self.index = Some(Arc::new(Index::of(self, reads, boosts_add_up, applied, board_counts)));
            }
        }
    }

    /// Gives the effects that there are, and whether they had results that an effect may read in its turn.
    fn apply_layers(&mut self, applied: &mut Vec<Applied>) -> (Vec<Application>, bool) {
        let controllers: Vec<_> = self.permanents().map(|permanent| (permanent.id, permanent.controller())).collect();
        let reset = std::mem::take(&mut self.modified_elsewhere);
        for id in controllers.iter().map(|(id, _)| *id).chain(reset) {
            self.reset(id);
        }

        let mut effects = self.effects_of_resolutions();
        self.apply_layer(Layer::Copy, &mut effects, applied);
        let of_resolutions = effects.len();
        effects.extend(self.effects_of_static_abilities(false));
        // Which static abilities there are follows from copy effects and from text, so each has them found again.
        if effects[of_resolutions..].iter().any(|effect| effect.works_in(Layer::Copy)) {
            self.apply_layer(Layer::Copy, &mut effects, applied);
            effects.truncate(of_resolutions);
            effects.extend(self.effects_of_static_abilities(false));
        }
        self.apply_layer(Layer::Control, &mut effects, applied);
        if effects[..of_resolutions].iter().any(|effect| effect.works_in(Layer::Text)) {
            effects.truncate(of_resolutions);
            self.apply_layer(Layer::Text, &mut effects, applied);
            effects.extend(self.effects_of_static_abilities(false));
        }
        effects.extend(self.effects_of_stickers(true));
        // A static ability changes no text that another static ability has.
        self.apply_layer(Layer::Text, &mut effects[of_resolutions..], applied);
        self.apply_full_texts(&mut effects, applied);
        for layer in [Layer::Type, Layer::Color, Layer::Ability] {
            self.apply_layer(layer, &mut effects, applied);
        }
        self.modified_elsewhere.sort_unstable();
        self.modified_elsewhere.dedup();
        let mut granted = self.effects_of_static_abilities(true);
        self.apply_layer(Layer::Ability, &mut granted, applied);
        effects.extend(granted);
        self.apply_layer(Layer::BaseSize, &mut effects, applied);
        self.apply_boost_counters(&self.battlefield.clone());
        self.apply_layer(Layer::Boost, &mut effects, applied);
        self.apply_layer(Layer::Switch, &mut effects, applied);

        self.modified_elsewhere.sort_unstable();
        self.modified_elsewhere.dedup();
        let mut has_results = false;
        for (id, before) in controllers {
            let after = self.object(id).controller();
            if after != before {
                self.turn.control_changes.push((id, before, after));
                self.needs_state_based_check = true;
            }
            has_results |= self.notice_what_changed(id, after != before);
        }
        (effects, has_results)
    }

    /// Adds the effects of the static abilities that come with such a text (CR 612.6).
    fn apply_full_texts(&mut self, effects: &mut Vec<Application>, applied: &mut Vec<Applied>) {
        if !effects.iter().any(|it| it.works_in(Layer::FullText)) {
            return;
        }
        self.apply_layer(Layer::FullText, effects, applied);
        let giving = effects.iter().filter(|it| it.works_in(Layer::FullText));
        let changed: Vec<ObjectId> = giving.flat_map(|it| it.affected.iter().flatten().copied()).collect();
        let is_theirs = |it: &Application| it.static_ability().is_some_and(|(source, _)| changed.contains(&source));
        let mut new = self.effects_of_static_abilities(false);
        new.retain(is_theirs);
        self.apply_layer(Layer::Control, &mut new, applied);
        effects.extend(new);
    }

    /// Back to what it is with no effect.
    fn reset(&mut self, id: ObjectId) {
        if self.object(id).present && !self.object(id).is_reset {
            self.edit(id, |object| {
                object.reset();
                object.is_reset = true;
            });
        }
    }

    /// Says whether anything came of it.
    fn notice_what_changed(&mut self, id: ObjectId, changed_hands: bool) -> bool {
        let permanent = self.object(id);
        let is_creature = permanent.is_creature();
        let leaves_combat = changed_hands || (permanent.is_in_combat() && !is_creature);
        if leaves_combat {
            // CR 506.4
            self.edit(id, |permanent| permanent.combat.remove());
        }
        // CR 702.95e
        let parted = self.object(id).paired.filter(|it| changed_hands || !is_creature || !self.object(*it).exists());
        if let Some(partner) = parted {
            self.edit(id, |permanent| permanent.paired = None);
            self.edit(partner, |partner| partner.paired = partner.paired.filter(|_| !partner.exists()));
        }
        if changed_hands {
            let now = self.next_timestamp();
            self.edit(id, |permanent| {
                // CR 302.6, 701.54a
                (permanent.newly_controlled, permanent.controlled_since) = (true, now);
                permanent.designations.retain(|name| *name != RING_BEARER);
            });
        }
        leaves_combat || parted.is_some()
    }

    fn effects_of_resolutions(&self) -> Vec<Application> {
        let continuous_effect =
            self.continuous_effects.iter().filter(|continuous_effect| !continuous_effect.until.is_waiting());
        let mut effects: Vec<_> = continuous_effect.filter_map(Application::of_continuous_effect).collect();
        effects.extend(self.effects_of_stickers(false));
        for permanent in self.permanents() {
            for (kind, timestamp) in permanent.counters.timestamps() {
                // Each instance of such a keyword triggers by itself.
                const MOST_INSTANCES: u32 = 1_000;
                for ability in kind.expansion() {
                    let instances = 0..permanent.counters.count(kind).min(MOST_INSTANCES);
                    effects.extend(
                        instances.map(|_| Application::of_keyword_counter(permanent.id, ability.clone(), timestamp)),
                    );
                }
                if let Some(ability) = kind.ability() {
                    effects.push(Application::of_keyword_counter(permanent.id, ability, timestamp));
                }
            }
        }
        effects
    }

    /// Those of printed abilities, or else those of abilities gained in layer 6.
    fn effects_of_static_abilities(&self, granted: bool) -> Vec<Application> {
        let mut effects = Vec::new();
        for object in self.objects_at_work().filter(|object| object.now.may_have(AbilityCategory::Modifying)) {
            for ability in if granted { &object.now.granted } else { &object.now.face.abilities } {
                if let AbilityKind::Static(ability) = &ability.kind {
                    effects.extend(Application::of_static(object, ability, granted));
                }
            }
        }
        effects
    }

    /// CR 613.4c
    fn apply_boost_counters(&mut self, permanents: &[ObjectId]) {
        let mut boosts = Vec::new();
        for permanent in permanents.iter().map(|id| self.object(*id)) {
            for (kind, count) in permanent.counters.iter() {
                // CR 122.1j
                if let Some(host) = permanent.attached_to.and_then(crate::Entity::object)
                    && kind == CounterKind::Hone
                    && permanent.now.types.has_subtype("Equipment")
                {
                    boosts.push((host, Modification::Boost(count as i32, 0)));
                }
                if let CounterKind::Boost(power, toughness) = kind {
                    let times = |each: i8| (count as i32).saturating_mul(each.into());
                    boosts.push((permanent.id, Modification::Boost(times(power), times(toughness))));
                }
            }
        }
        for (id, boost) in boosts {
            self.modify(id, &boost);
        }
    }

    fn modify(&mut self, id: ObjectId, modification: &Modification) {
        let object = self.object(id);
        // CR 800.4b: nothing changes to the control of a player who has left.
        let absent = matches!(modification, Modification::Controller(player) if !self.is_playing(*player));
        // CR 613.2b: being face down overrides being a copy.
        let hidden = object.face_down && modification.layer() == Layer::Copy;
        if !object.present || object.kind == Kind::Ability || absent || hidden {
            return;
        }
        if object.zone != Zone::Battlefield {
            self.modified_elsewhere.push(id);
        }
        self.edit(id, |object| match modification {
            Modification::CopyRoom(room) => object.become_copy_of_room(room),
            _ => modification.apply(&mut object.now),
        });
    }

    /// Ends each "for as long as" that no longer holds (CR 611.2b), and says whether there was one.
    fn end_lapsed_effects(&mut self) -> bool {
        self.remove_effects(Game::has_lapsed)
    }

    fn has_lapsed(&self, until: &Until, context: &Context) -> bool {
        match until {
            Until::While(condition) => !self.holds(condition, context.scope()),
            Until::SourceLeaves => !self.object(context.source).is_permanent(),
            _ => false,
        }
    }

    /// Says whether any continuous effect was among them.
    fn remove_effects(&mut self, ends: impl Fn(&Game, &Until, &Context) -> bool) -> bool {
        if self.continuous_effects.is_empty() && self.delayed.is_empty() {
            return false;
        }
        let ended: std::collections::BTreeSet<u32> = self
            .continuous_effects
            .iter()
            .filter(|it| ends(self, &it.until, &it.context))
            .map(|it| it.timestamp)
            .collect();
        let mut gone = self.delayed.iter().map(|it| ends(self, &it.until, &it.context)).collect::<Vec<_>>().into_iter();
        self.delayed.retain(|_| gone.next() != Some(true));
        self.continuous_effects.retain(|continuous_effect| !ended.contains(&continuous_effect.timestamp));
        !ended.is_empty()
    }

    /// Ends the continuous effects and delayed triggers whose time is up.
    pub(crate) fn end_effects(&mut self, ends: impl Fn(&Until) -> bool) {
        self.end_effects_if(|_, until, _| ends(until));
    }

    pub(crate) fn end_effects_if(&mut self, ends: impl Fn(&Game, &Until, &Context) -> bool) {
        if self.remove_effects(ends) {
            self.index = None;
            self.needs_state_based_check = true;
            self.refresh();
        }
    }

    /// Drops the effects that have nothing left to affect.
    pub(crate) fn drop_idle_effects(&mut self) {
        let all_gone = |group: &Group, context: &Context| {
            self.phased_out.is_empty()
                && self.is_reference(group, context.scope())
                && self.reachable(group, context.scope()).is_empty()
        };
        let idle = |continuous_effect: &crate::state::ContinuousEffect| match &continuous_effect.effect {
            ContinuousEffectKind::Modify(objects, _) => objects.iter().all(|id| !self.object(*id).exists()),
            ContinuousEffectKind::Replace(rummage_model::Replacement::Moves { what, .. }, _) => {
                all_gone(what, &continuous_effect.context)
            }
            ContinuousEffectKind::Rule(rummage_model::Rule::MayPlay(permission)) => match &permission.cards {
                Group::Among(cards, _) => all_gone(cards, &continuous_effect.context),
                cards => all_gone(cards, &continuous_effect.context),
            },
            ContinuousEffectKind::Rule(_) | ContinuousEffectKind::Replace(..) => false,
        };
        self.continuous_effects =
            self.continuous_effects.iter().filter(|continuous_effect| !idle(continuous_effect)).cloned().collect();
    }
}

/// Sums of such numbers are exact, in any order.
fn is_far_from_saturating(number: i32) -> bool {
    number.unsigned_abs() < 1 << 28
}

/// Whether it is a characteristic-defining ability that works in this layer (CR 604.3).
fn defines(ability: &Ability, layer: Layer) -> bool {
    let AbilityKind::Static(ability) = &ability.kind else { return false };
    let in_layer = |effect: &Continuous| match effect {
        Continuous::Modify(_, changes) => changes.iter().any(|change| Layer::of(change) == layer),
        Continuous::Rule(_) | Continuous::Replace(_) => false,
    };
    ability.works == FunctionsIn::Everywhere && ability.effects.iter().any(in_layer)
}
