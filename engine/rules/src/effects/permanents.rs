//! Effects on permanents, and making tokens.

use std::sync::Arc;

use rummage_model::{Amount, Arrival, Group, Selection, Stat, Token};

use crate::gate::Proposal;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, Done, Event, EventKind, Object};
use crate::{Entity, Game, Item, Pick, Purpose, Verb};

/// What the events of these kinds happened to, with their amounts added up.
fn result_of(events: &[Event], party: impl Fn(&Event) -> Option<Entity>) -> Done {
    let mut done = Done::default();
    for (event, entity) in events.iter().filter_map(|event| Some((event, party(event)?))) {
        done.amount = done.amount.saturating_add(event.amount);
        done.entities.push(entity);
    }
    done.entities.sort_unstable();
    done.entities.dedup();
    Done { done: !done.entities.is_empty(), ..done }
}

impl Game {
    /// Changes a status that no event reports.
    pub(super) fn mark(&mut self, what: &Group, cx: &Context, change: impl Fn(&mut Object)) -> Done {
        let permanents = self.permanents_in(what, cx.scope());
        permanents.iter().for_each(|permanent| self.edit(*permanent, &change));
        self.note_change();
        self.refresh();
        Done::to(permanents)
    }

    /// Changes the permanent that is about to enter.
    pub(super) fn change_entering(&mut self, cx: &Context, change: impl FnOnce(&mut Object)) -> Done {
        let entering = cx.event.object.iter().find_map(|it| it.object()).filter(|id| !self.object(*id).present);
        if let Some(entering) = entering {
            self.edit(entering, change);
        }
        Done::to(entering)
    }
}

impl Referee<'_> {
    /// Proposes one thing for each that is selected.
    pub(super) fn affect(
        &mut self,
        what: &Selection,
        verb: Verb,
        cx: &Context,
        proposal: impl Fn(&Game, Entity) -> Option<Proposal>,
    ) -> Flow<Done> {
        let selected = self.select(what, cx.chooser(), verb, cx.scope())?;
        let proposals: Vec<Proposal> = selected.entities.iter().filter_map(|it| proposal(self.game, *it)).collect();
        let mut done = result_of(&self.happen(proposals)?, |event| event.object.map(Entity::from).or(event.other));
        // "Tap all creatures. Those creatures don't untap" means the ones that were tapped already too.
        if let (Selection::All(group), Verb::Tap | Verb::Untap) = (what, verb) {
            done.entities =
                self.permanents_in(group, cx.scope()).into_iter().map(Entity::from).chain(done.entities).collect();
            done.entities.sort_unstable();
            done.entities.dedup();
        }
        Ok(done)
    }

    pub(super) fn deal_damage(&mut self, sources: &Group, parts: &[(Amount, Group)], cx: &Context) -> Flow<Done> {
        let mut proposals = Vec::new();
        for source in self.members(sources, cx.scope()).into_iter().filter_map(Entity::object) {
            let scope = cx.scope().acting(source);
            for (amount, recipients) in parts {
                let damage = |to| Proposal::damage(source, to, self.quantity(amount, scope.receiving(to)));
                proposals.extend(self.reachable(recipients, scope).into_iter().map(damage));
            }
        }
        let events = self.happen(proposals)?;
        Ok(result_of(&events, |event| event.other.filter(|_| matches!(event.kind, EventKind::Damaged { .. }))))
    }

    /// CR 701.14
    pub(super) fn fight(&mut self, first: &Group, second: &Group, cx: &Context) -> Flow<Done> {
        let fighters =
            |group| self.permanents_in(group, cx.scope()).into_iter().filter(|id| self.object(*id).is_creature());
        // "Those creatures fight each other" names one group twice.
        let (Some(a), Some(b)) = (fighters(first).next(), fighters(second).nth(usize::from(first == second))) else {
            return Ok(Done::default());
        };
        let blow = |from, to: crate::ObjectId| {
            Proposal::damage(from, to.into(), self.object(from).now.power.max(0).unsigned_abs())
        };
        let fought = |id| Proposal::Announce(Event::about(EventKind::Fought, self.object(id).controller(), id));
        let proposals = [blow(a, b), blow(b, a), fought(a)].into_iter().chain((a != b).then(|| fought(b)));
        self.happen(proposals)?;
        Ok(Done::to([a, b]))
    }

    /// CR 701.34
    pub(super) fn proliferate(&mut self, cx: &Context) -> Flow<Done> {
        let everyone = self.turn_order().map(Entity::from).chain(self.battlefield.iter().copied().map(Entity::from));
        let holders: Vec<Entity> = everyone.filter(|it| !self.counters_on(self.party(*it)).is_empty()).collect();
        if holders.is_empty() {
            return Ok(Done::simply());
        }
        let by = cx.chooser();
        let pick = Pick::new(holders.iter().copied().map(Item::Entity), 0, holders.len());
        let places = self.ask_pick(Asking::new(by, cx.source, Purpose::Select(Verb::Proliferate, None)), pick)?;
        let one_more = |on: Entity| {
            self.counters_on(self.party(on)).iter().map(move |(kind, _)| Proposal::Counters { on, kind, count: 1, by })
        };
        let proposals: Vec<Proposal> = places.iter().flat_map(|place| one_more(holders[*place])).collect();
        self.happen(proposals)?;
        Ok(Done { done: true, ..Done::to(places.into_iter().map(|place| holders[place])) })
    }

    /// CR 701.3b: what can't be attached there doesn't move.
    pub(super) fn attach(&mut self, what: &Group, to: &Selection, cx: &Context) -> Flow<Done> {
        let Some(host) = self.select(to, cx.chooser(), Verb::AttachTo, cx.scope())?.entities.first().copied() else {
            return Ok(Done::default());
        };
        let mut attachments = self.permanents_in(what, cx.scope());
        attachments.retain(|id| self.can_attach(self.object(*id), host));
        self.happen(attachments.iter().map(|id| Proposal::Attach(*id, Some(host))))?;
        Ok(Done::to(attachments))
    }

    pub(super) fn transform(&mut self, what: &Group, cx: &Context) -> Flow<Done> {
        // CR 701.27f: its own ability doesn't transform it if it has transformed since that was put on the stack.
        let stacked_at = self.stack.last().map_or(u32::MAX, |top| self.object(*top).timestamp);
        let has_turned = |id| {
            let turned = |event: &Event| event.kind == EventKind::Transformed && event.object == Some(id);
            id == cx.source && self.object(id).timestamp > stacked_at && self.turn.history.iter().any(turned)
        };
        let mut permanents = self.permanents_in(what, cx.scope());
        permanents.retain(|id| !has_turned(*id));
        let events = self.happen(permanents.into_iter().map(Proposal::Transform))?;
        Ok(Done::to(events.iter().filter_map(|event| event.object)))
    }

    pub(super) fn create_tokens(
        &mut self,
        who: &Group,
        amount: &Amount,
        token: &Token,
        arrival: &Arrival,
        cx: &Context,
    ) -> Flow<Done> {
        let mut proposals = Vec::new();
        for player in self.players_in(who, cx.scope()) {
            let scope = cx.scope().acting(player);
            let faces = match token {
                Token::Described(face) => vec![face.clone()],
                Token::Sized(face, power, toughness) => {
                    let size = |amount| Some(Stat::Is(self.amount(amount, scope).max(0)));
                    let face =
                        rummage_model::Face { power: size(power), toughness: size(toughness), ..(**face).clone() };
                    vec![Arc::new(face)]
                }
                Token::CopyOf(models, except) => {
                    let models = self.select(models, player, Verb::Copy, scope)?;
                    models
                        .objects()
                        .map(|model| self.copiable_values(&self.object(model).now.face, except, scope))
                        .collect()
                }
            };
            let (count, entering) = (self.quantity(amount, scope), self.entering(arrival, player, scope));
            proposals.extend(faces.into_iter().map(|face| Proposal::Tokens {
                face,
                count,
                entering: entering.clone(),
            }));
        }
        let events = self.happen(proposals)?;
        Ok(Done::to(events.iter().filter(|event| event.kind == EventKind::Created).filter_map(|event| event.object)))
    }
}
