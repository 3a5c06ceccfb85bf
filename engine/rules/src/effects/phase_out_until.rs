//! Phasing out until something happens (CR 610.4).

use rummage_model::Group;

use crate::gate::Proposal;
use crate::referee::{Flow, Referee};
use crate::state::{Context, EffectOutcome};

impl Referee<'_> {
    pub(super) fn phase_out_until_source_leaves(
        &mut self,
        what: &Group,
        tapped: bool,
        cx: &Context,
    ) -> Flow<EffectOutcome> {
        // CR 610.4b-c
        if !self.object(cx.source).exists() {
            return Ok(EffectOutcome::default());
        }
        let done = self.phase(self.permanents_in(what, cx.scope()), Vec::new())?;
        for id in done.entities.iter().filter_map(|it| it.object()) {
            // CR 610.4a. What phased out indirectly phases in with its host.
            if self.object(id).phases_in_for.is_some() {
                self.game.edit(id, |permanent| permanent.phases_in_for = None);
                self.game.phased_out_until_leaves.push((cx.source, id, tapped));
            }
        }
        Ok(done)
    }

    pub fn phase_in_after_leaving(&mut self) -> Flow {
        if self.phased_out_until_leaves.is_empty() {
            return Ok(());
        }
        let waiting = self.phased_out_until_leaves.iter().copied().filter(|(_, id, _)| self.object(*id).phased_out);
        let (stay, freed): (Vec<_>, Vec<_>) = waiting.partition(|(source, ..)| self.object(*source).exists());
        self.game.phased_out_until_leaves = stay;
        if freed.is_empty() {
            return Ok(());
        }
        self.phase(Vec::new(), freed.iter().map(|(_, id, _)| *id).collect())?;
        self.happen(freed.into_iter().filter(|(.., tapped)| *tapped).map(|(_, id, _)| Proposal::Tap(id))).map(drop)
    }
}

impl Referee<'_> {
    pub(super) fn phase_out_until_event(
        &mut self,
        what: &Group,
        event: &rummage_model::Trigger,
        cx: &Context,
    ) -> Flow<EffectOutcome> {
        let done = self.phase(self.permanents_in(what, cx.scope()), Vec::new())?;
        let context = std::sync::Arc::new(cx.clone());
        for card in done.entities.iter().filter_map(|it| it.object()) {
            // CR 610.4a
            if self.object(card).phases_in_for.is_some() {
                self.game.edit(card, |permanent| permanent.phases_in_for = None);
                let waiting = crate::state::ExiledUntil { card, until: event.clone(), context: context.clone() };
                self.game.phased_out_until_event.push(waiting);
            }
        }
        Ok(done)
    }

    pub(crate) fn phase_in_after(&mut self, events: &[crate::state::Event]) -> Flow {
        if self.phased_out_until_event.is_empty() {
            return Ok(());
        }
        let waiting = std::mem::take(&mut self.game.phased_out_until_event).into_iter();
        let (stay, freed): (Vec<_>, Vec<_>) = waiting
            .filter(|it| self.phased_out.contains(&it.card))
            .partition(|it| self.occurrences(&it.until, events, it.context.scope(), None).is_empty());
        self.game.phased_out_until_event = stay;
        self.phase(Vec::new(), freed.iter().map(|it| it.card).collect()).map(drop)
    }
}
