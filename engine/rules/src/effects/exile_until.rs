//! Exiling until something happens (CR 610.3).

use std::sync::Arc;

use rummage_model::{Selection, Trigger, Zone};

use super::plan::{Plan, follow_moves};
use crate::gate::{Entering, Proposal, To};
use crate::referee::{Flow, Referee};
use crate::state::{Context, Event, ExiledUntil};
use crate::{ObjectId, Verb};

impl Referee<'_> {
    /// `keep` is given the cards that are then in exile.
    fn plan_exile_for_a_time<'e>(
        &mut self,
        what: &Selection,
        cx: &Context,
        keep: impl FnOnce(&mut Referee, Vec<ObjectId>) -> Flow + 'e,
    ) -> Flow<Plan<'e>> {
        let selected = self.select(what, cx.chooser(), Verb::Move(Zone::Exile), cx.scope())?;
        let proposals = selected.objects().map(|id| Proposal::moving(id, To::exile_by(cx.source))).collect();
        Ok(Plan::new(proposals, |referee, events, cx| {
            let exiled = follow_moves(events, cx);
            let cards = exiled.entities.iter().filter_map(|entity| referee.object(entity.object()?).became);
            let cards = cards.filter(|card| referee.object(*card).zone == Zone::Exile).collect();
            keep(referee, cards).map(|()| exiled)
        }))
    }

    /// Links the exiled cards to the source, whose leaving returns them.
    pub(super) fn plan_exile_until_source_leaves<'e>(&mut self, what: &Selection, cx: &Context) -> Flow<Plan<'e>> {
        let source = cx.source;
        // CR 610.3a-b
        if !self.object(source).is_permanent() {
            return Ok(Plan::nothing());
        }
        self.plan_exile_for_a_time(what, cx, move |referee, cards| {
            referee.game.exiled_until_leaves.extend(cards.into_iter().map(|card| (source, card)));
            referee.return_exiled_until_leaves()
        })
    }

    pub(super) fn plan_exile_until<'e>(
        &mut self,
        what: &Selection,
        until: &'e Trigger,
        cx: &Context,
    ) -> Flow<Plan<'e>> {
        // The event may come just as they are exiled: an enchantment that is exiled until it leaves.
        let (start, context) = (self.turn.history.len(), Arc::new(cx.clone()));
        self.plan_exile_for_a_time(what, cx, move |referee, cards| {
            let exiled = |card| ExiledUntil { card, until: until.clone(), context: context.clone() };
            referee.game.exiled_until_event.extend(cards.into_iter().map(exiled));
            let events = referee.events_since(start).to_vec();
            referee.return_exiled_until_event(&events)
        })
    }

    pub fn return_exiled_until_leaves(&mut self) -> Flow {
        if self.exiled_until_leaves.iter().all(|(exiler, _)| self.object(*exiler).exists()) {
            return Ok(());
        }
        let (stay, freed): (Vec<_>, Vec<_>) =
            self.exiled_until_leaves.iter().partition(|(exiler, _)| self.object(*exiler).exists());
        self.game.exiled_until_leaves = stay;
        self.send_back(freed.into_iter().map(|(_, card)| card))
    }

    pub fn return_exiled_until_event(&mut self, events: &[Event]) -> Flow {
        if self.exiled_until_event.is_empty() {
            return Ok(());
        }
        let waits = |it: &ExiledUntil| self.occurrences(&it.until, events, it.context.scope(), None).is_empty();
        let (stay, freed): (Vec<_>, Vec<_>) =
            self.exiled_until_event.iter().filter(|it| self.object(it.card).present).cloned().partition(waits);
        self.game.exiled_until_event = stay;
        self.send_back(freed.into_iter().map(|it| it.card))
    }

    /// The cards go back at once to where they were; to the battlefield, under their owners' control.
    fn send_back(&mut self, cards: impl Iterator<Item = ObjectId>) -> Flow {
        let back = |card| {
            let to = match self.object(card).came_from {
                Some(Zone::Hand) => To::Hand,
                Some(Zone::Graveyard) => To::Graveyard,
                _ => To::Battlefield(Entering::under(self.object(card).owner)),
            };
            Proposal::moving(card, to)
        };
        let returns: Vec<Proposal> = cards.map(back).collect();
        self.happen(returns).map(drop)
    }
}
