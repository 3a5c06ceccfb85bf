//! Exiling until something happens (CR 610.3).

use std::sync::Arc;

use rummage_model::{Selection, Trigger, Zone};

use crate::gate::{Entering, Proposal, To};
use crate::referee::{Flow, Referee};
use crate::state::{Captive, Context, Done, Event};
use crate::{ObjectId, Verb};

impl Referee<'_> {
    /// The result, and the cards that are now in exile.
    fn exile_for_a_time(&mut self, what: &Selection, cx: &mut Context) -> Flow<(Done, Vec<ObjectId>)> {
        let selected = self.select(what, cx.chooser(), Verb::Move(Zone::Exile), cx.scope())?;
        let proposals = selected.objects().map(|id| Proposal::moving(id, To::exile_by(cx.source))).collect();
        let exiled = self.move_things(proposals, cx)?;
        let cards = exiled.entities.iter().filter_map(|entity| self.object(entity.object()?).became);
        let cards = cards.filter(|card| self.object(*card).zone == Zone::Exile).collect();
        Ok((exiled, cards))
    }

    /// Links the exiled cards to the source, whose leaving returns them.
    pub(super) fn banish(&mut self, what: &Selection, cx: &mut Context) -> Flow<Done> {
        // CR 610.3a-b
        if !self.object(cx.source).is_permanent() {
            return Ok(Done::default());
        }
        let (exiled, cards) = self.exile_for_a_time(what, cx)?;
        self.game.banished.extend(cards.into_iter().map(|card| (cx.source, card)));
        self.return_the_banished()?;
        Ok(exiled)
    }

    pub(super) fn hold_captive(&mut self, what: &Selection, until: &Trigger, cx: &mut Context) -> Flow<Done> {
        // The event may come just as they are exiled: an enchantment that is exiled until it leaves.
        let (start, context) = (self.turn.history.len(), Arc::new(cx.clone()));
        let (exiled, cards) = self.exile_for_a_time(what, cx)?;
        let captive = |card| Captive { card, until: until.clone(), context: context.clone() };
        self.game.captives.extend(cards.into_iter().map(captive));
        let events = self.events_since(start).to_vec();
        self.free_captives(&events)?;
        Ok(exiled)
    }

    pub fn return_the_banished(&mut self) -> Flow {
        if self.banished.iter().all(|(jailer, _)| self.object(*jailer).exists()) {
            return Ok(());
        }
        let (stay, freed): (Vec<_>, Vec<_>) =
            self.banished.iter().partition(|(jailer, _)| self.object(*jailer).exists());
        self.game.banished = stay;
        self.send_back(freed.into_iter().map(|(_, card)| card))
    }

    pub fn free_captives(&mut self, events: &[Event]) -> Flow {
        if self.captives.is_empty() {
            return Ok(());
        }
        let waits = |it: &Captive| self.occurrences(&it.until, events, it.context.scope(), None).is_empty();
        let (stay, freed): (Vec<_>, Vec<_>) =
            self.captives.iter().filter(|it| self.object(it.card).present).cloned().partition(waits);
        self.game.captives = stay;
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
