//! Effects on permanents.

use std::collections::BTreeMap;
use std::sync::Arc;

use rummage_model::{Amount, Effect, Group, Keyword, KeywordAction, Selection, Word, Zone};

use super::plan::Plan;
use crate::gate::{Proposal, ProposedAction};
use crate::layers::Modification;
use crate::referee::{Flow, Referee};
use crate::state::{Context, ContinuousEffectKind, EffectOutcome, Entities, Event, EventKind, Object, Scope, Until};
use crate::{Entity, Game, LogKind, Verb};

/// What the events of these kinds happened to, with their amounts added up.
pub(super) fn result_of(events: &[Event], object_or_player: impl Fn(&Event) -> Option<Entity>) -> EffectOutcome {
    let mut done = EffectOutcome::default();
    for (event, entity) in events.iter().filter_map(|event| Some((event, object_or_player(event)?))) {
        done.amount = done.amount.saturating_add(event.amount);
        done.entities.push(entity);
    }
    done.entities.sort_unstable();
    done.entities.dedup();
    EffectOutcome { done: !done.entities.is_empty(), ..done }
}

impl Game {
    /// Changes a status that no event reports.
    pub(super) fn mark(&mut self, what: &Group, cx: &Context, change: impl Fn(&mut Object)) -> EffectOutcome {
        let permanents = self.permanents_in(what, cx.scope());
        permanents.iter().for_each(|permanent| self.edit(*permanent, &change));
        self.note_change();
        self.refresh();
        EffectOutcome::to(permanents)
    }

    pub(super) fn undesignate(&mut self, what: &Group, name: Word, cx: &Context) -> EffectOutcome {
        let members = self.reachable(what, cx.scope());
        for member in &members {
            match *member {
                Entity::Player(player) => self.player_mut(player).designations.retain(|held| *held != name),
                Entity::Object(id) => self.edit(id, |object| object.designations.retain(|held| *held != name)),
            }
        }
        self.note_change();
        self.refresh();
        EffectOutcome::to(members)
    }

    pub(super) fn link(&mut self, what: &Group, to: &Group, cx: &Context) -> EffectOutcome {
        let Some(host) = self.permanents_in(to, cx.scope()).first().copied() else { return EffectOutcome::default() };
        let mut cards = self.objects_in(what, cx.scope());
        cards.retain(|card| self.object(*card).zone == Zone::Exile);
        cards.iter().for_each(|card| self.edit(*card, |card| card.attached_to = Some(host.into())));
        self.derive_again();
        EffectOutcome::to(cards)
    }

    pub(super) fn able_to_be_exchanged(&self, what: &Group, scope: Scope) -> Vec<crate::ObjectId> {
        let mut objects = self.objects_in(what, scope);
        objects.retain(|id| self.object(*id).is_permanent() || self.object(*id).is_spell());
        objects.retain(|id| !self.cant(*id, &rummage_model::Forbidden::BeGainedByOthers));
        objects
    }

    /// CR 701.12a-b
    pub(super) fn exchange_control(&mut self, what: &Group, cx: &Context) -> EffectOutcome {
        let objects = self.able_to_be_exchanged(what, cx.scope());
        let [first, second] = objects[..] else { return EffectOutcome::default() };
        for (permanent, player) in
            [(first, self.object(second).controller()), (second, self.object(first).controller())]
        {
            let change = ContinuousEffectKind::Modify(vec![permanent], vec![Modification::Controller(player)]);
            self.add_continuous_effect(change, Until::Forever, Arc::new(cx.clone()));
        }
        self.refresh();
        EffectOutcome::to([first, second])
    }

    /// The damage beyond what is lethal to each permanent, by `lethal` from before it was dealt (CR 120.4a).
    fn excess_damage(&self, events: &[Event], lethal: BTreeMap<Entity, u32>) -> i32 {
        let mut beyond: BTreeMap<Entity, i64> = BTreeMap::new();
        for event in events.iter().filter(|event| matches!(event.kind, EventKind::Damaged { .. })) {
            let Some((to, lethal)) = event.other.and_then(|to| lethal.get_key_value(&to)) else { continue };
            let deathtouch = event.object.is_some_and(|source| self.object(source).now.has(Keyword::Deathtouch));
            let is_touched = deathtouch && to.object().is_some_and(|id| self.object(id).is_creature());
            *beyond.entry(*to).or_insert(-i64::from(if is_touched { 1.min(*lethal) } else { *lethal })) +=
                i64::from(event.amount);
        }
        i32::try_from(beyond.into_values().map(|excess| excess.max(0)).sum::<i64>()).unwrap_or(i32::MAX)
    }
}

impl Referee<'_> {
    /// Proposes one thing for each that is selected.
    pub(super) fn plan_each<'e>(
        &mut self,
        what: &Selection,
        verb: Verb,
        cx: &Context,
        proposal: impl Fn(&Game, Entity) -> Option<Proposal>,
    ) -> Flow<Plan<'e>> {
        let selected = self.select(what, cx.chooser(), verb, cx.scope())?;
        let plan = Plan::changing(selected.entities.iter().filter_map(|it| proposal(self.game, *it)).collect());
        let (Selection::All(group), Verb::Tap | Verb::Untap) = (what, verb) else { return Ok(plan) };
        // "Tap all creatures. Those creatures don't untap" means the ones that were tapped already too.
        let all = self.permanents_in(group, cx.scope());
        Ok(plan.map(|done| EffectOutcome { entities: all.into_iter().map(Entity::from).collect(), ..done }))
    }

    pub(super) fn plan_damage<'e>(&self, sources: &Group, parts: &[(Amount, Group)], cx: &Context) -> Plan<'e> {
        let mut proposals = Vec::new();
        for source in self.members(sources, cx.scope()).into_iter().filter_map(Entity::object) {
            let scope = cx.scope().acting(source);
            // What one source deals to one recipient at once is one event: "and an additional 1 damage to ...".
            let mut places: BTreeMap<Entity, usize> = BTreeMap::new();
            for (amount, recipients) in parts {
                for to in self.reachable(recipients, scope) {
                    let amount = self.quantity(amount, scope.receiving(to));
                    let place =
                        if parts.len() > 1 { *places.entry(to).or_insert(proposals.len()) } else { proposals.len() };
                    match proposals.get_mut(place) {
                        Some(Proposal::Damage(damage)) => damage.amount = damage.amount.saturating_add(amount),
                        _ => proposals.push(Proposal::damage(source, to, amount)),
                    }
                }
            }
        }
        self.damage_plan(proposals)
    }

    fn damage_plan<'e>(&self, proposals: Vec<Proposal>) -> Plan<'e> {
        let recipients =
            proposals.iter().filter_map(|it| if let Proposal::Damage(damage) = it { damage.to.object() } else { None });
        let lethal = recipients.map(|id| (id.into(), self.lethal_damage(id.into()))).collect();
        Plan::new(proposals, |referee, events, _| {
            let dealt =
                result_of(events, |event| event.other.filter(|_| matches!(event.kind, EventKind::Damaged { .. })));
            Ok(EffectOutcome { excess: referee.excess_damage(events, lethal), ..dealt })
        })
    }

    /// CR 701.14
    pub(super) fn plan_fight<'e>(&self, first: &Group, second: &Group, cx: &Context) -> Plan<'e> {
        let fighters =
            |group| self.permanents_in(group, cx.scope()).into_iter().filter(|id| self.object(*id).is_creature());
        // "Those creatures fight each other" names one group twice.
        let (Some(a), Some(b)) = (fighters(first).next(), fighters(second).nth(usize::from(first == second))) else {
            return Plan::nothing();
        };
        let blow = |from, to: crate::ObjectId| {
            Proposal::damage(from, to.into(), self.object(from).now.power.max(0).unsigned_abs())
        };
        let fought = |id| Proposal::Announce(Event::about(EventKind::Fought, self.object(id).controller(), id));
        let proposals = [blow(a, b), blow(b, a), fought(a)].into_iter().chain((a != b).then(|| fought(b)));
        self.damage_plan(proposals.collect())
            .map(move |dealt| EffectOutcome { excess: dealt.excess, ..EffectOutcome::to([a, b]) })
    }

    pub(super) fn designate(&mut self, mut members: Entities, name: Word) -> Flow<EffectOutcome> {
        members.retain(|member| !self.cant(*member, &rummage_model::Forbidden::Become(name)));
        self.happen(members.iter().map(|member| Proposal::Designate(*member, name)))?;
        Ok(EffectOutcome::to(members))
    }

    /// A keyword action of a permanent, unless it is replaced.
    pub(super) fn perform(
        &mut self,
        keyword_action: KeywordAction,
        what: &Group,
        process: &Effect,
        cx: &mut Context,
    ) -> Flow<EffectOutcome> {
        let Some(it) = self.members(what, cx.scope()).first().copied() else { return Ok(EffectOutcome::default()) };
        match self.propose_action(ProposedAction {
            object: it.object(),
            ..ProposedAction::of(keyword_action, self.controller_of(it))
        })? {
            Some(_) => self.run(process, cx),
            None => Ok(EffectOutcome::default()),
        }
    }

    /// CR 701.43
    pub(super) fn exert(&mut self, what: &Group, cx: &Context) -> Flow<EffectOutcome> {
        let player = cx.chooser();
        let done = self.game.mark(what, cx, |permanent| permanent.exerted_by = Some(player));
        self.announce(done.entities.iter().map(|it| Event::did(KeywordAction::Exert, player, it.object())))?;
        Ok(done)
    }

    /// CR 702.95c-d
    pub(super) fn pair(&mut self, first: &Group, second: &Group, cx: &Context) -> EffectOutcome {
        let is_free = |it: &Object| it.is_creature() && it.paired.is_none() && it.controller() == cx.you;
        let free = |group| self.permanents_in(group, cx.scope()).into_iter().find(|id| is_free(self.object(*id)));
        let Some((a, b)) = free(first).zip(free(second)).filter(|(a, b)| a != b) else {
            return EffectOutcome::default();
        };
        self.game.edit(a, |creature| creature.paired = Some(b));
        self.game.edit(b, |creature| creature.paired = Some(a));
        self.game.derive_again();
        self.say(LogKind::Plain, |line| line.card(a).text(" is paired with ").card(b));
        EffectOutcome::to([a, b])
    }

    pub(super) fn unattach(&mut self, what: &Group, cx: &Context) -> Flow<EffectOutcome> {
        let mut attachments = self.permanents_in(what, cx.scope());
        attachments.retain(|id| self.object(*id).attached_to.is_some());
        self.happen(attachments.iter().map(|id| Proposal::Attach(*id, None)))?;
        Ok(EffectOutcome::to(attachments))
    }

    /// CR 701.3b: what can't be attached there doesn't move.
    pub(super) fn plan_attach<'e>(&mut self, what: &Group, to: &Selection, cx: &Context) -> Flow<Plan<'e>> {
        // CR 608.2d: what it can't be attached to can't be chosen.
        if let Selection::Some(choice) = to {
            let attachments = self.permanents_in(what, cx.scope());
            let mut barred = self.objects_in(&choice.from, cx.scope());
            barred.retain(|host| !attachments.iter().all(|id| self.can_attach(self.object(*id), (*host).into())));
            self.planning.taken.extend(barred);
        }
        let Some(host) = self.select(to, cx.chooser(), Verb::AttachTo, cx.scope())?.entities.first().copied() else {
            return Ok(Plan::nothing());
        };
        let mut attachments = self.permanents_in(what, cx.scope());
        attachments.retain(|id| self.can_attach(self.object(*id), host));
        Ok(Plan::giving(
            attachments.iter().map(|id| Proposal::Attach(*id, Some(host))).collect(),
            EffectOutcome::to(attachments),
        ))
    }
}
