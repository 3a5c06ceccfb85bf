//! Effects on counters of any kind, and on tallies.

use rummage_model::{Amount, CounterKind, Group, KeywordAction, Word};

use super::permanents::result_of;
use super::plan::Plan;
use crate::gate::{Proposal, ProposedAction};
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, Counters, EffectOutcome, Event, EventKind};
use crate::{Entity, Game, Item, Pick, Purpose, Verb};

impl Game {
    pub(super) fn tally(&mut self, what: &Group, name: Word, amount: &Amount, cx: &Context) -> EffectOutcome {
        let mut members = self.reachable_or_entering(what, cx.scope());
        // A spell that has resolved goes on counting for the effects that it left behind.
        if *what == Group::This && self.object(cx.source).is_spell() {
            members = [cx.source.into()].into_iter().collect();
        }
        for member in &members {
            let more = self.amount(amount, cx.scope().receiving(*member));
            match *member {
                Entity::Player(player) => self.player_mut(player).tallies.add(name, more),
                Entity::Object(id) => self.edit(id, |object| object.tallies.add(name, more)),
            }
        }
        self.note_change();
        self.refresh();
        EffectOutcome::to(members)
    }
}

impl Referee<'_> {
    /// CR 701.34
    pub(super) fn proliferate(&mut self, cx: &Context) -> Flow<EffectOutcome> {
        if self.propose_action(ProposedAction::of(KeywordAction::Proliferate, cx.chooser()))?.is_none() {
            return Ok(EffectOutcome::default());
        }
        let everyone = self.turn_order().map(Entity::from).chain(self.battlefield.iter().copied().map(Entity::from));
        let in_range = everyone.filter(|it| self.reaches(cx.scope(), self.object_or_player(*it)));
        let holders: Vec<Entity> =
            in_range.filter(|it| !self.counters_on(self.object_or_player(*it)).is_empty()).collect();
        let (by, pick) = (cx.chooser(), Pick::new(holders.iter().copied().map(Item::Entity), 0, holders.len()));
        let asking = Asking::new(by, cx.source, Purpose::Select(Verb::Proliferate, None));
        let places = if holders.is_empty() { Vec::new() } else { self.ask_pick(asking, pick)? };
        let (mut proposals, mut poisoned) = (Vec::new(), crate::PlayerSet::NONE);
        for on in places.iter().map(|place| holders[*place]) {
            for (kind, _) in self.counters_on(self.object_or_player(on)).iter() {
                // CR 701.34b: a team that shares its poison gets one.
                if let (Entity::Player(player), CounterKind::Poison) = (on, kind) {
                    if poisoned.contains(player) {
                        continue;
                    }
                    poisoned = poisoned.with(self.sharing(player, kind));
                }
                proposals.push(Proposal::counters(on, kind, 1, by));
            }
        }
        proposals.push(Proposal::Announce(Event::did(KeywordAction::Proliferate, by, None)));
        self.happen(proposals)?;
        Ok(EffectOutcome { done: true, ..EffectOutcome::to(places.into_iter().map(|place| holders[place])) })
    }

    pub(super) fn counter_like(
        &mut self,
        like: &Group,
        each: bool,
        on: &rummage_model::Selection,
        or_remove: bool,
        cx: &mut Context,
    ) -> Flow<EffectOutcome> {
        use rummage_model::Effect;
        let holders = self.reachable(like, cx.scope()).into_iter();
        let held = holders.flat_map(|it| self.counters_on(self.object_or_player(it)).iter());
        let kinds: std::collections::BTreeSet<CounterKind> = held.map(|(kind, _)| kind).collect();
        let mut options = Vec::new();
        for kind in kinds {
            options.push(Effect::PutCounters { kind, amount: Amount::ONE, on: on.clone() });
            options.extend(or_remove.then(|| Effect::RemoveCounters { kind, amount: Amount::ONE, from: on.clone() }));
        }
        match each || options.is_empty() {
            true => self.run(&Effect::Simultaneous(options), cx),
            false => self.run(&Effect::OneOf { who: Group::You, options }, cx),
        }
    }

    /// So many, or all, of the holder's counters: of one kind, or of the chooser's choice.
    fn choose_counters(
        &mut self,
        holder: Entity,
        kind: Option<CounterKind>,
        amount: Option<&Amount>,
        cx: &Context,
    ) -> Flow<Vec<(CounterKind, u32)>> {
        let mut held: Vec<(CounterKind, u32)> = self.counters_on(self.object_or_player(holder)).iter().collect();
        held.retain(|(it, _)| kind.is_none_or(|kind| kind == *it));
        held.retain(|(it, _)| self.can_lose_counters(holder, *it));
        let mut others = held.iter().fold(0u32, |total, (_, count)| total.saturating_add(*count));
        let mut left = amount.map_or(others, |amount| self.quantity(amount, cx.scope().receiving(holder)).min(others));
        for (kind, count) in &mut held {
            others = others.saturating_sub(*count);
            let asking =
                Asking::new(cx.chooser(), holder.object().unwrap_or(cx.source), Purpose::CountersToTake(*kind));
            *count = self.ask_number(asking, left.saturating_sub(others), left.min(*count))?;
            left -= *count;
        }
        Ok(held)
    }

    pub(super) fn plan_removing_any<'e>(
        &mut self,
        amount: Option<&Amount>,
        from: &Group,
        cx: &Context,
    ) -> Flow<Plan<'e>> {
        let mut proposals = Vec::new();
        for from in self.reachable(from, cx.scope()) {
            let chosen = self.choose_counters(from, None, amount, cx)?;
            proposals.extend(chosen.into_iter().map(|(kind, count)| Proposal::RemoveCounters { from, kind, count }));
        }
        Ok(Plan::changing(proposals))
    }

    pub(super) fn plan_moving_counters<'e>(
        &mut self,
        kind: Option<CounterKind>,
        amount: Option<&Amount>,
        from: &Group,
        to: &Group,
        cx: &Context,
    ) -> Flow<Plan<'e>> {
        self.plan_moving(from, to, cx, |referee, holder| referee.choose_counters(holder, kind, amount, cx))
    }

    pub(super) fn plan_moving_new_kinds<'e>(&mut self, from: &Group, to: &Group, cx: &Context) -> Flow<Plan<'e>> {
        let held = self.kinds_of_counter(to, cx.scope());
        self.plan_moving(from, to, cx, |referee, holder| {
            let kinds = referee.counters_on(referee.object_or_player(holder)).iter().map(|(kind, _)| kind);
            let new = kinds.filter(|kind| !held.contains(kind) && referee.can_lose_counters(holder, *kind));
            Ok(new.map(|kind| (kind, 1)).collect())
        })
    }

    /// As many from each holder as the chooser likes.
    pub(super) fn plan_moving_some_counters<'e>(
        &mut self,
        kind: Option<CounterKind>,
        from: &Group,
        to: &Group,
        cx: &Context,
    ) -> Flow<Plan<'e>> {
        self.plan_moving(from, to, cx, |referee, holder| {
            let mut held: Vec<(CounterKind, u32)> =
                referee.counters_on(referee.object_or_player(holder)).iter().collect();
            held.retain(|(it, _)| kind.is_none_or(|kind| kind == *it));
            for (kind, count) in &mut held {
                let purpose = Purpose::CountersToTake(*kind);
                *count = referee.ask_number(
                    Asking::new(cx.chooser(), holder.object().unwrap_or(cx.source), purpose),
                    0,
                    *count,
                )?;
            }
            Ok(held)
        })
    }

    /// CR 122.5: nothing is removed unless it can be put on the other.
    fn plan_moving<'e>(
        &mut self,
        from: &Group,
        to: &Group,
        cx: &Context,
        choose: impl Fn(&mut Self, Entity) -> Flow<Vec<(CounterKind, u32)>>,
    ) -> Flow<Plan<'e>> {
        let Some(to) = self.reachable(to, cx.scope()).first().copied() else { return Ok(Plan::nothing()) };
        let (mut proposals, mut moved) = (Vec::new(), Counters::default());
        for from in self.reachable(from, cx.scope()).into_iter().filter(|from| *from != to) {
            for (kind, count) in choose(self, from)? {
                if self.can_get_counters(to, kind) {
                    proposals.push(Proposal::RemoveCounters { from, kind, count });
                    moved.add(kind, count, 0);
                }
            }
        }
        proposals.extend(moved.iter().map(|(kind, count)| Proposal::counters(to, kind, count, cx.chooser())));
        let is_put = |event: &Event| matches!(event.kind, EventKind::GotCounters { .. });
        Ok(Plan::new(proposals, move |_, events, _| {
            Ok(result_of(events, |event| event.holder().filter(|_| is_put(event))))
        }))
    }

    pub(super) fn plan_copying_counters<'e>(&self, of: &Group, to: &Group, cx: &Context) -> Plan<'e> {
        let mut proposals = Vec::new();
        for to in self.reachable(to, cx.scope()) {
            for model in self.members(of, cx.scope().receiving(to)) {
                let counters = self.counters_on(self.object_or_player(model)).iter();
                proposals.extend(counters.map(|(kind, count)| Proposal::counters(to, kind, count, cx.chooser())));
            }
        }
        Plan::changing(proposals)
    }
}
