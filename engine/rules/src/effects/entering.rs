//! Instructions that change how a permanent enters, or is turned face up (CR 614.1c-e).

use std::sync::Arc;

use rummage_model::{Amount, Change, CounterKind, Duration, Group, Selection, Zone};

use crate::gate::Proposal;
use crate::referee::{Flow, Referee};
use crate::state::{Context, ContinuousEffectKind, EffectOutcome, Entities, Object, Scope};
use crate::{Entity, Game, ObjectId, Verb};

impl Game {
    /// The permanent that the event being replaced is about.
    fn entering_permanent(&self, cx: &Context) -> Option<ObjectId> {
        cx.event.object.iter().find_map(|it| it.object()).filter(|id| self.object(*id).zone == Zone::Battlefield)
    }

    /// As `reachable`, with the permanent that is about to enter.
    pub(super) fn reachable_or_entering(&self, group: &Group, scope: Scope) -> Entities {
        let is_coming = |id: &ObjectId| !self.object(*id).exists() && self.object(*id).timestamp == 0;
        let entering = self.entering_permanent(scope.context).filter(is_coming);
        let mut members = self.reachable(group, scope);
        members.extend(
            entering.filter(|id| self.is_reference(group, scope) && self.includes(group, *id, scope)).map(Entity::from),
        );
        members
    }

    pub(super) fn change_entering(&mut self, cx: &Context, change: impl FnOnce(&mut Object)) -> EffectOutcome {
        let entering = self.entering_permanent(cx);
        if let Some(entering) = entering {
            self.edit(entering, change);
        }
        EffectOutcome::to(entering)
    }

    pub(super) fn enter_with_kinds_on(&mut self, holders: &Group, cx: &Context) -> EffectOutcome {
        let holders = self.objects_in(holders, cx.scope()).into_iter();
        let kinds: std::collections::BTreeSet<CounterKind> =
            holders.flat_map(|id| self.object(id).counters.iter()).map(|(kind, _)| kind).collect();
        self.change_entering(cx, |permanent| kinds.into_iter().for_each(|kind| permanent.counters.add(kind, 1, 0)))
    }

    pub(super) fn enter_with_counters_of(&mut self, holders: &Group, cx: &Context) -> EffectOutcome {
        let holders = self.members(holders, cx.scope()).into_iter().filter_map(Entity::object);
        let counters: Vec<_> = holders.flat_map(|id| self.object(id).counters.iter()).collect();
        self.change_entering(cx, |it| counters.into_iter().for_each(|(kind, count)| it.counters.add(kind, count, 0)))
    }

    /// CR 612.5, 701.12a
    pub(super) fn exchange_text(&mut self, first: &Group, second: &Group, cx: &Context) -> EffectOutcome {
        let one = |group| self.reachable_or_entering(group, cx.scope()).into_iter().find_map(Entity::object);
        let (Some(first), Some(second)) = (one(first), one(second)) else { return EffectOutcome::default() };
        let text_of = |id| crate::layers::Modification::SetText(self.object(id).now.face.clone());
        for (id, text) in [(first, text_of(second)), (second, text_of(first))] {
            if !self.object(id).present {
                self.edit(id, |permanent| text.apply(&mut permanent.now));
            }
            let effect = ContinuousEffectKind::Modify(vec![id], vec![text]);
            self.add_continuous_effect(effect, crate::state::Until::Forever, Arc::new(cx.clone()));
        }
        self.refresh();
        EffectOutcome::to([first, second])
    }

    /// For a change after which other effects may apply to it (CR 614.12).
    fn remake_entering(&mut self, cx: &Context, change: impl FnOnce(&mut Object)) -> EffectOutcome {
        let done = self.change_entering(cx, |permanent| {
            change(permanent);
            permanent.reset();
        });
        match self.entering_permanent(cx) {
            Some(id) if !self.object(id).present => self.preview_entering(id),
            _ => self.derive_again(),
        }
        done
    }

    pub(super) fn enter_changed(
        &mut self,
        changes: &[Change],
        duration: Option<&Duration>,
        cx: &Context,
    ) -> EffectOutcome {
        let Some(id) = self.entering_permanent(cx) else { return EffectOutcome::default() };
        let scope = cx.scope().receiving(id);
        let Some(duration) = duration else {
            let face = self.copiable_values(&self.object(id).face, changes, scope);
            return self.remake_entering(cx, |permanent| permanent.face = face);
        };
        let Some(until) = self.until(duration, cx) else { return EffectOutcome::default() };
        let modifications: Vec<_> = changes.iter().filter_map(|change| self.modification(change, scope)).collect();
        self.edit(id, |permanent| modifications.iter().for_each(|it| it.apply(&mut permanent.now)));
        self.add_continuous_effect(ContinuousEffectKind::Modify(vec![id], modifications), until, Arc::new(cx.clone()));
        self.refresh();
        EffectOutcome::to([id])
    }
}

impl Referee<'_> {
    pub(super) fn enter_under(&mut self, who: &Group, cx: &Context) -> Flow<EffectOutcome> {
        let Some(player) = self.choose_player(who, cx.you, cx)? else { return Ok(EffectOutcome::default()) };
        Ok(self.game.remake_entering(cx, |permanent| permanent.set_controller(player)))
    }

    pub(super) fn enter_with_counters(
        &mut self,
        kind: CounterKind,
        amount: &Amount,
        cx: &Context,
    ) -> Flow<EffectOutcome> {
        let count = self.quantity(amount, cx.scope());
        if let Some(id) = self.entering_permanent(cx).filter(|id| self.object(*id).present) {
            self.happen([Proposal::counters(id, kind, count, cx.you)])?;
            return Ok(EffectOutcome::to([id]));
        }
        Ok(self.game.change_entering(cx, |permanent| permanent.counters.add(kind, count, 0)))
    }

    pub(super) fn enter_as_copy(&mut self, of: &Selection, except: &[Change], cx: &Context) -> Flow<EffectOutcome> {
        let Some(model) = self.select(of, cx.chooser(), Verb::Copy, cx.scope())?.objects().next() else {
            return Ok(EffectOutcome::default());
        };
        if let Some(room) = self.room_copy(self.object(model), except, cx.scope()) {
            // CR 709.5d: neither half was cast, so both doors are locked.
            return Ok(self.game.remake_entering(cx, |permanent| {
                permanent.copied_room = Some(room);
                permanent.set_doors([false; 2]);
            }));
        }
        let face = self.copiable_values(self.object(model).now.copiable(), except, cx.scope());
        Ok(self.game.remake_entering(cx, |permanent| permanent.face = face))
    }
}
