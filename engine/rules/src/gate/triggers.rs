//! Finding the abilities that a batch of events triggers (CR 603).

use std::collections::BTreeMap;

use rummage_model::{Clause, Effect, Group, KeywordAction, Role, Rule, Trigger, Zone};
use std::sync::Arc;

use super::instances::for_own_payments;
use crate::layers::{Index, TriggeredAbility};
use crate::query::{is_about_itself, looks_back};
use crate::state::{Context, Event, EventFamily, EventKind, EventRoles, Key, PendingTrigger, Scope, Triggering, Until};
use crate::{Entity, Game, ObjectId};

impl Game {
    /// `before` is the index from just before the events, for abilities that look back in time (CR 603.10).
    pub(super) fn collect_triggers(&mut self, events: &[Event], before: &Index) {
        let now = self.index.clone().unwrap_or_default();
        let sorts = self.sorts_of(events);
        let start = self.pending.len();
        for (index, looking_back) in [(before, true), (&*now, false)] {
            for (source, triggered_ability) in index.triggered_abilities(sorts) {
                self.check_trigger(source, triggered_ability, events, Some(looking_back), before);
            }
        }
        for (source, own_events) in self.objects_with_own_triggers(events) {
            for triggered_ability in TriggeredAbility::all_of(self.object(source)).collect::<Vec<_>>() {
                if triggered_ability.trigger().is_some_and(is_about_itself) {
                    self.check_trigger(source, &triggered_ability, &own_events, None, before);
                }
            }
        }
        self.collect_delayed(events);
        self.collect_caused_triggers(start, events);
        self.check_state_triggers();
    }

    /// Each participant that has a triggered ability, with the events that it takes part in.
    fn objects_with_own_triggers(&self, events: &[Event]) -> BTreeMap<ObjectId, Vec<Event>> {
        let mut event_roles: BTreeMap<ObjectId, Vec<Event>> = BTreeMap::new();
        for event in events {
            let (pair, may_be_gone) = match event.kind {
                EventKind::Moved { from, to } => ([from.map(|(_, id)| id), to.map(|(_, id)| id)], true),
                EventKind::Targeted(target) => {
                    ([target.object().filter(|id| self.object(*id).is_permanent()), None], false)
                }
                EventKind::Sacrificed
                | EventKind::Did(KeywordAction::LoseControl | KeywordAction::GainControl)
                | EventKind::Activated { .. }
                | EventKind::Did(
                    KeywordAction::PhaseOut | KeywordAction::Destroy | KeywordAction::Counter | KeywordAction::Unattach,
                ) => ([event.object, None], true),
                _ => {
                    ([event.object, event.other.and_then(Entity::object).filter(|id| Some(*id) != event.object)], false)
                }
            };
            for object in pair.into_iter().flatten().map(|id| self.object(id)) {
                let is_damage_from_elsewhere = matches!(event.kind, EventKind::Damaged { .. })
                    && !matches!(object.zone, Zone::Battlefield | Zone::Stack);
                let is_blank = object.face_down && object.zone == Zone::Exile;
                if (object.present || may_be_gone)
                    && !is_damage_from_elsewhere
                    && !is_blank
                    && object.now.may_have(crate::state::AbilityCategory::Triggered)
                    && TriggeredAbility::all_of(object).next().is_some()
                {
                    event_roles.entry(object.id).or_default().push(*event);
                }
            }
        }
        event_roles
    }

    fn check_trigger(
        &mut self,
        source: ObjectId,
        triggered_ability: &TriggeredAbility,
        events: &[Event],
        looking_back: Option<bool>,
        before: &Index,
    ) {
        let Some(trigger) = triggered_ability.trigger().filter(|_| !self.has_excess_triggers()) else { return };
        let scope = self.scope_for_triggers(source, events);
        let mut found = self.occurrences(trigger, events, scope, looking_back);
        if is_any_counters(trigger) {
            found = join_kinds(found);
        }
        if let TriggeredAbility::Ability(_, ability) = triggered_ability
            && self.settings.sides.act_as_one()
        {
            found = found.into_iter().flat_map(|event| for_each_head(ability, event)).collect();
        }
        for event in found {
            if self.has_excess_triggers() {
                return;
            }
            let times = self.times_triggered(source, trigger, &event, events, before);
            if times == 0 || self.is_silenced(source, triggered_ability) {
                continue;
            }
            let context = self.context_for(scope.to_context(), event);
            let what = match triggered_ability {
                TriggeredAbility::Reminder(line, face) => Triggering::Reminder(face.unread[*line].text.clone()),
                TriggeredAbility::Ability(place, ability) => {
                    let key = Key::ability(source, *place);
                    // CR 603.2h
                    let is_once = |clause: &Arc<Clause>| matches!(clause.effect, Effect::OnceEachTurn(_));
                    let used_up = (ability.once_each_turn && self.turn.used.contains(&key))
                        || (ability.only_once && self.object(source).spent_abilities.contains(place))
                        || (ability.body.clauses().iter().all(is_once) && self.turn.used.contains(&Key::Once(source)));
                    let scope = context.scope();
                    if used_up || !self.allows(&ability.only_while, scope) || !self.allows(&ability.condition, scope) {
                        continue;
                    }
                    let Some(ability) = for_own_payments(self.object(source), *place, ability) else { continue };
                    self.turn.used.extend(ability.once_each_turn.then_some(key));
                    if ability.only_once {
                        self.edit(source, |source| source.spent_abilities.push(*place));
                    }
                    Triggering::Ability(ability)
                }
            };
            let times =
                if matches!(&what, Triggering::Ability(it) if it.once_each_turn || it.only_once) { 1 } else { times };
            self.pending.extend(std::iter::repeat_n(PendingTrigger { what, context }, times));
        }
    }

    /// "Ward abilities of those creatures don't trigger."
    fn is_silenced(&self, source: ObjectId, triggered_ability: &TriggeredAbility) -> bool {
        let TriggeredAbility::Ability(place, _) = triggered_ability else { return false };
        let mut abilities = self.object(source).now.numbered_abilities();
        let Some(keyword) = abilities.find(|(it, _)| it == place).and_then(|(_, it)| it.keyword) else { return false };
        self.any_rule(&[], |rule, scope| {
            matches!(rule, Rule::KeywordDoesntTrigger(what, it) if *it == keyword && self.includes(what, source, scope))
        })
    }

    /// Once, unless an effect says that it doesn't trigger, or triggers an additional time (CR 603.2d).
    fn times_triggered(
        &self,
        source: ObjectId,
        trigger: &Trigger,
        event_roles: &EventRoles,
        events: &[Event],
        before: &Index,
    ) -> usize {
        let is_caused_by = |cause: &Trigger, scope: Scope| {
            let mut causes = events.to_vec();
            causes.retain(|event| !self.occurrences(cause, &[*event], scope, None).is_empty());
            let found = self.occurrences(trigger, &causes, Scope::of(self.object(source)), None);
            found
                .iter()
                .any(|it| it == event_roles || it.object.iter().any(|object| event_roles.object.contains(object)))
        };
        let bears_on_it = |rule: &Rule, scope: Scope| match rule {
            Rule::TriggersAgain { source: what, cause } => {
                self.includes(what, source, scope) && cause.iter().all(|cause| is_caused_by(cause, scope))
            }
            Rule::DoesntTrigger { source: what, cause } => {
                self.includes(what, source, scope) && is_caused_by(cause, scope)
            }
            _ => false,
        };
        let rules =
            if looks_back(trigger) { self.rules_under(before, &[], bears_on_it) } else { self.rules(&[], bears_on_it) };
        if rules.iter().any(|rule| matches!(rule.effect, Rule::DoesntTrigger { .. })) { 0 } else { 1 + rules.len() }
    }

    /// CR 603.8: it doesn't trigger again until it has left the stack.
    pub(crate) fn check_state_triggers(&mut self) {
        let Some(index) = self.index.as_ref().filter(|index| index.has_trigger_for(EventFamily::State)).cloned() else {
            return;
        };
        for (source, triggered_ability) in index.triggered_abilities(EventFamily::State.into()) {
            let TriggeredAbility::Ability(_, ability) = triggered_ability else { continue };
            let Trigger::State(condition) = &ability.trigger else { continue };
            let (scope, what) = (Scope::of(self.object(source)), Triggering::Ability(ability.clone()));
            let mut stacked = self.stack.iter().filter_map(|id| self.object(*id).stacked.as_ref());
            let is_waiting = self.pending.iter().any(|it| it.context.source == source && it.what == what)
                || stacked.any(|it| it.context.source == source && it.triggered.as_ref() == Some(ability));
            if !is_waiting && self.holds(condition, scope) && self.allows(&ability.condition, scope) {
                self.pending.push(PendingTrigger { what, context: scope.to_context() });
            }
        }
    }

    pub(super) fn end_effects_waiting_for(&mut self, events: &[Event]) {
        self.end_effects_if(|game, until, context| {
        matches!(until, Until::Event { event, .. } if !game.occurrences(event, events, context.scope(), None).is_empty())
    });
    }

    /// CR 400.7e: a trigger on a zone change can find the new object. So can an Aura's, itself (CR 400.7f).
    fn context_for(&self, mut context: Context, event: EventRoles) -> Context {
        let gone = event.object.iter().filter_map(|entity| entity.object()).filter(|id| !self.object(*id).present);
        // Being tapped for mana is no zone change, even if the cost was a sacrifice too.
        for id in gone.filter(|_| event.produced.is_empty()) {
            context.followed.insert(id);
            if self.object(context.source).attached_to == Some(id.into()) {
                context.followed.insert(context.source);
            }
        }
        Context { event, ..context }
    }

    /// CR 603.7
    fn collect_delayed(&mut self, events: &[Event]) {
        for delayed in std::mem::take(&mut self.delayed) {
            let ability = &delayed.ability;
            let mut contexts = Vec::new();
            if !delayed.until.is_waiting() {
                let mut found = self.occurrences(&ability.trigger, events, delayed.context.scope(), None);
                if is_any_counters(&ability.trigger) {
                    found = join_kinds(found);
                }
                // A step has no objects, so "it" is still the first event's.
                for step in found.iter_mut().filter(|_| matches!(ability.trigger, Trigger::Begins(..))) {
                    *step = EventRoles { player: step.player.clone(), ..delayed.context.event.clone() };
                }
                contexts.extend(found.into_iter().map(|event| match ability.trigger {
                    Trigger::Begins(..) => Context { event, ..Context::clone(&delayed.context) },
                    _ => self.context_for(Context::clone(&delayed.context), event),
                }));
                contexts.retain(|it| {
                    self.allows(&ability.only_while, it.scope()) && self.allows(&ability.condition, it.scope())
                });
                contexts.truncate(if delayed.repeats { usize::MAX } else { 1 });
            }
            let stays = delayed.repeats || contexts.is_empty();
            let pending = |context| PendingTrigger { what: Triggering::Ability(ability.clone()), context };
            self.pending.extend(contexts.into_iter().map(pending));
            if stays {
                self.delayed.push(delayed);
            }
        }
    }
}

/// CR 805.4d: in a team's step, an ability that speaks of "that player" triggers for each of them.
fn for_each_head(ability: &rummage_model::Triggered, event: EventRoles) -> Vec<EventRoles> {
    let that_player = Group::Event(Role::Player);
    let is_shared_step =
        event.player.len() > 1 && event.object.is_empty() && matches!(ability.trigger, Trigger::Begins(..));
    if !is_shared_step || !ability.mentions(&that_player) {
        return vec![event];
    }
    event.player.iter().map(|head| EventRoles { player: [*head].into_iter().collect(), ..event.clone() }).collect()
}

/// "one or more counters", of no particular kind.
fn is_any_counters(trigger: &Trigger) -> bool {
    match trigger {
        Trigger::Where(inner, _) => is_any_counters(inner),
        other => matches!(other, Trigger::GetsCounters { kind: None, .. }),
    }
}

/// Counters of several kinds that a player puts on one recipient at once are one event (CR 603.2c).
fn join_kinds(found: Vec<EventRoles>) -> Vec<EventRoles> {
    let mut joined: Vec<EventRoles> = Vec::new();
    for next in found {
        let is_same = |it: &EventRoles| it.object == next.object && it.other == next.other && it.player == next.player;
        if let Some(index) = joined.iter().position(is_same) {
            joined[index].amount = joined[index].amount.saturating_add(next.amount);
            joined[index].counters.extend(next.counters);
        } else {
            joined.push(next);
        }
    }
    joined
}
