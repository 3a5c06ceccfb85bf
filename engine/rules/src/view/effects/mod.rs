//! All that is in force, each thing once with a list of what it applies to. So a wide board adds ids, and no words.

mod labels;
mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rummage_model::{AbilityKind, Clause, Continuous, Duration, Effect, Face, Group, Rule, Static, Trigger};
use rummage_model::{Change, Word, Zone, english};
use serde::{Deserialize, Serialize};

use super::{Seen, View};
use crate::layers::Modification;
use crate::query::works_here;
use crate::state::{AbilityCategory, Context, ContinuousEffect, ContinuousEffectKind, DelayedTrigger};
use crate::state::{Object, Scope, Until};
use crate::{Entity, ObjectId, PlayerId, PlayerSet};

/// A continuous effect or a delayed trigger. What a permanent's own text does to that permanent is not listed.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct EffectView {
    /// The name of the card that it comes from.
    pub source: String,
    /// Whom its text calls "you".
    pub controller: PlayerId,
    pub text: String,
    /// "until end of turn". Empty where no end is stated.
    pub until: String,
    /// A word or two, for what must show at a glance: "goaded".
    pub label: Option<String>,
    pub is_delayed: bool,
    /// How many such effects apply to each of these.
    pub times: u32,
    /// In order of id.
    pub objects: Vec<ObjectId>,
    pub players: PlayerSet,
}

impl EffectView {
    pub fn applies_to(&self, entity: Entity) -> bool {
        match entity {
            Entity::Player(player) => self.players.contains(player),
            Entity::Object(id) => self.objects.binary_search(&id).is_ok(),
        }
    }
}

struct Gatherer<'a> {
    seen: Seen<'a>,
    /// How often each effect applies to each entity.
    found: BTreeMap<EffectView, BTreeMap<Entity, u32>>,
    /// What has been put into English, with its source's name: a thousand tokens are worded once.
    worded: Vec<(Word, Effect, String)>,
    worded_statics: Vec<(Word, &'a Arc<Static>, String)>,
}

impl Seen<'_> {
    /// Lists what is in force, and labels the permanents that it applies to.
    pub(super) fn add_effects(self, view: &mut View) {
        let game = self.game;
        let mut gatherer =
            Gatherer { seen: self, found: BTreeMap::new(), worded: Vec::new(), worded_statics: Vec::new() };
        let elsewhere = game.working_elsewhere.iter().map(|id| game.object(*id)).filter(|it| game.can_see(None, it));
        game.permanents().chain(elsewhere).for_each(|object| gatherer.static_abilities(object));
        game.continuous_effects.iter().for_each(|effect| gatherer.continuous_effect(effect));
        game.delayed.iter().for_each(|delayed| gatherer.delayed_trigger(delayed));
        view.effects = gatherer.finish();
        for (effect, label) in view.effects.iter().filter_map(|it| Some((it, it.label.as_ref()?))) {
            for permanent in view.battlefield.iter_mut().filter(|it| effect.applies_to(it.id.into())) {
                if !permanent.labels.contains(label) {
                    permanent.labels.push(label.clone());
                }
            }
        }
    }
}

impl<'a> Gatherer<'a> {
    fn add(&mut self, effect: EffectView, entities: impl IntoIterator<Item = Entity>) {
        let (game, counts) = (self.seen.game, self.found.entry(effect).or_default());
        let is_open = |entity: &Entity| entity.object().is_none_or(|id| !game.object(id).zone.is_hidden());
        entities.into_iter().filter(is_open).for_each(|entity| *counts.entry(entity).or_default() += 1);
    }

    fn finish(self) -> Vec<EffectView> {
        let mut effects = Vec::new();
        for (effect, counts) in self.found {
            let mut by_times: BTreeMap<u32, EffectView> = BTreeMap::new();
            for (entity, times) in counts {
                let part = by_times.entry(times).or_insert_with(|| EffectView { times, ..effect.clone() });
                match entity {
                    Entity::Player(player) => part.players.insert(player),
                    Entity::Object(id) => part.objects.push(id),
                }
            }
            effects.extend(by_times.into_values());
        }
        effects
    }

    /// The players and permanents in a group, or whatever a reference points at.
    fn covered(&self, group: &Group, scope: Scope) -> Vec<Entity> {
        let game = self.seen.game;
        if game.is_reference(group, scope) {
            return game.reachable(group, scope).into_vec();
        }
        let players = game.turn_order().filter(|player| game.includes(group, *player, scope)).map(Entity::from);
        players.chain(game.permanents().filter(|it| game.describes(group, it, scope)).map(|it| it.id.into())).collect()
    }

    /// A rule's label, with those whom it binds.
    fn bound_by(&self, rule: &Rule, scope: Scope) -> Option<(&'static str, Vec<Entity>)> {
        let (game, (subject, label)) = (self.seen.game, labels::of_rule(rule)?);
        let mut bound = self.covered(subject, scope);
        if matches!(rule, Rule::Goaded(_)) {
            bound.retain(|it| it.object().is_some_and(|id| game.goaders_of(game.object(id)).contains(scope.you)));
        }
        Some((label, bound))
    }

    /// An effect goes on applying to what it has changed out of its own description (CR 613.6).
    fn changed_by(&self, group: &Group, changes: &[Change], scope: Scope) -> Vec<Entity> {
        let (game, mut changed) = (self.seen.game, self.covered(group, scope));
        if changes.iter().any(|change| matches!(change, Change::AddTypes(_) | Change::SetTypes(_))) {
            let was_described = |it: &&Object| {
                let mut printed = Object::clone(it);
                printed.now.types = it.now.face.types.clone();
                game.describes(group, &printed, scope)
            };
            let retyped = game.permanents().filter(|it| it.now.types != it.now.face.types);
            changed.extend(retyped.filter(was_described).map(|it| Entity::from(it.id)));
        }
        changed
    }

    fn static_abilities(&mut self, object: &'a Object) {
        if !object.now.may_have(AbilityCategory::Modifying) && !object.now.may_have(AbilityCategory::Ruling) {
            return;
        }
        let (game, scope) = (self.seen.game, Scope::of(object));
        let concerns_others = |effect: &&Continuous| match effect {
            Continuous::Modify(group, _) => *group != Group::This,
            Continuous::Rule(rule) => labels::of_rule(rule).is_some_and(|(subject, _)| *subject != Group::This),
            Continuous::Replace(_) => false,
        };
        for ability in object.now.abilities() {
            let AbilityKind::Static(ability) = &ability.kind else { continue };
            let mut effects = ability.effects.iter().filter(concerns_others).peekable();
            if effects.peek().is_none() || !works_here(ability, object) || !game.allows(&ability.condition, scope) {
                continue;
            }
            let mut reached: BTreeMap<Option<&str>, BTreeSet<Entity>> = BTreeMap::new();
            for effect in effects {
                let (label, entities) = match effect {
                    Continuous::Modify(group, changes) => (None, self.changed_by(group, changes, scope)),
                    Continuous::Rule(rule) if let Some((label, bound)) = self.bound_by(rule, scope) => {
                        (Some(label), bound)
                    }
                    Continuous::Rule(_) | Continuous::Replace(_) => continue,
                };
                reached.entry(label).or_default().extend(entities);
            }
            for (label, entities) in reached.into_iter().filter(|(_, entities)| !entities.is_empty()) {
                let (source, text) = (object.name().to_string(), self.static_text(ability, &object.now.face));
                let label = label.map(str::to_owned);
                self.add(EffectView { source, controller: scope.you, text, label, ..EffectView::default() }, entities);
            }
        }
    }

    fn static_text(&mut self, ability: &'a Arc<Static>, face: &Face) -> String {
        let known = self.worded_statics.iter().find(|(name, other, _)| *name == face.name && *other == ability);
        known.map(|(.., text)| text.clone()).unwrap_or_else(|| {
            let text = english::ability(&AbilityKind::Static(ability.clone()).into(), face);
            self.worded_statics.push((face.name, ability, text.clone()));
            text
        })
    }

    /// What a resolution has left behind, with no text yet.
    fn left_by(&self, context: &Context, until: &Until) -> EffectView {
        let source = self.source_face(context).name.to_string();
        EffectView {
            until: words::until(self.seen, until, &source),
            source,
            controller: context.you,
            ..EffectView::default()
        }
    }

    fn source_face(&self, context: &Context) -> Arc<Face> {
        let (game, source) = (self.seen.game, self.seen.game.object(context.source));
        match source.present && !game.can_see(self.seen.seat, source) {
            true => Arc::new(Face { name: "A hidden card".into(), ..Face::default() }),
            false => source.now.face.clone(),
        }
    }

    fn continuous_effect(&mut self, it: &ContinuousEffect) {
        let (game, context) = (self.seen.game, &*it.context);
        let mut view = self.left_by(context, &it.until);
        let lasting = |effect| Effect::Apply(vec![effect], Duration::Forever);
        let (text, entities) = match &it.effect {
            ContinuousEffectKind::Modify(objects, modifications) => {
                let changed =
                    objects.iter().map(|id| game.object(*id)).filter(|it| it.exists() && !it.zone.is_hidden());
                let Some(first) = changed.clone().next().filter(|it| game.can_see(None, it)) else { return };
                // What has made itself a copy goes by its own name.
                if first.id == context.source && matches!(modifications[..], [Modification::Copy(_), ..]) {
                    view.source = first.face.name.to_string();
                }
                // Its words are for all of them, so they name none.
                let holder = Face { types: first.now.types.clone(), ..Face::default() };
                (words::modifications(self.seen, modifications, &holder), changed.map(|it| it.id.into()).collect())
            }
            ContinuousEffectKind::Rule(Rule::NoLongerGoaded(_)) => return,
            ContinuousEffectKind::Rule(rule) => {
                let (text, named) = self.worded(&lasting(Continuous::Rule(rule.clone())), context, true);
                let bound = self.bound_by(rule, context.scope());
                view.label = bound.as_ref().filter(|_| !it.until.is_waiting()).map(|(label, _)| (*label).to_owned());
                (text, bound.map_or_else(|| self.or_controller(named, context), |(_, bound)| bound))
            }
            ContinuousEffectKind::Replace(replacement, _) => {
                let (text, named) = self.worded(&lasting(Continuous::Replace(replacement.clone())), context, false);
                (text, self.or_controller(named, context))
            }
        };
        self.add(EffectView { text, ..view }, entities);
    }

    fn delayed_trigger(&mut self, it: &DelayedTrigger) {
        let (game, context) = (self.seen.game, &*it.context);
        let effect = Effect::Delayed { ability: it.ability.clone(), repeats: it.repeats, duration: Duration::Forever };
        let (text, named) = self.worded(&effect, context, matches!(it.ability.trigger, Trigger::Begins(..)));
        // There is nothing left for it to take away.
        if labels::removes(&it.ability) && !named.is_empty() && !named.iter().any(|it| game.is_present(*it)) {
            return;
        }
        let names_a_permanent = named.iter().filter_map(|it| it.object()).any(|id| game.object(id).is_permanent());
        let label = labels::of_delayed(&it.ability, names_a_permanent).map(str::to_owned);
        let view = EffectView { text, label, is_delayed: true, ..self.left_by(context, &it.until) };
        self.add(view, self.or_controller(named, context));
    }

    /// What is about nothing on the table is shown with its controller.
    fn or_controller(&self, mut named: Vec<Entity>, context: &Context) -> Vec<Entity> {
        let game = self.seen.game;
        named.retain(|entity| game.is_present(*entity));
        if !named.iter().any(|it| it.object().is_none_or(|id| game.object(id).zone == Zone::Battlefield)) {
            named.push(context.you.into());
        }
        named
    }

    /// In English, with a name for each "it" and "that player"; and those whom it names, present or not.
    fn worded(&mut self, effect: &Effect, context: &Context, keeps_event: bool) -> (String, Vec<Entity>) {
        let (seen, game, scope) = (self.seen, self.seen.game, context.scope());
        let has_targets = matches!(effect, Effect::Delayed { ability, .. }
            if ability.body.clauses().iter().any(|clause| !clause.targets.is_empty()));
        let mut named = BTreeSet::new();
        let effect = effect.with_groups(|group| {
            let is_settled = match group {
                Group::This | Group::Remembered(_) | Group::Paid | Group::Member => true,
                Group::Among(whole, _) => matches!(**whole, Group::Remembered(_)),
                Group::Target(_) => !has_targets,
                Group::Event(_) => keeps_event,
                _ => false,
            };
            let present = is_settled.then(|| game.reachable(group, scope))?;
            let meant = if present.is_empty() { game.members(group, scope) } else { present };
            named.extend(meant.iter().copied());
            let words = words::entities(seen, &meant).filter(|_| *group != Group::This)?;
            Some(Group::Particular(Vec::new(), Vec::new(), words))
        });
        let face = self.source_face(context);
        let known = self.worded.iter().find(|(name, other, _)| *name == face.name && *other == effect);
        let text = known.map(|(.., text)| text.clone()).unwrap_or_else(|| {
            let text = english::clause(&Clause { targets: Vec::new(), effect: effect.clone() }, &face);
            self.worded.push((face.name, effect, text.clone()));
            text
        });
        (text, named.into_iter().collect())
    }
}
