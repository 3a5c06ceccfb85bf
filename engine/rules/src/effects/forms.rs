//! Effects that change which face a permanent shows, and phasing.

use std::sync::Arc;

use rummage_model::{Card, EntersWith, Face, Group, Keyword, KeywordAction, Layout, PREPARED, Rule, Zone};

use crate::gate::{Entering, Proposal, To};
use crate::query::subject;
use crate::referee::{Flow, Referee};
use crate::state::{Context, EffectOutcome, Event, EventKind, Kind, Object, Scope};
use crate::{Entity, Game, LogKind, ObjectId, PlayerId, PlayerSet};

impl Game {
    /// Whatever is attached to these, or to that in turn, of the `candidates`.
    fn attachments_of(&self, hosts: &[ObjectId], candidates: &[ObjectId]) -> Vec<ObjectId> {
        let mut found: Vec<ObjectId> = Vec::new();
        loop {
            let is_host = |host: ObjectId| hosts.contains(&host) || found.contains(&host);
            let is_next = |id: &&ObjectId| {
                !found.contains(id) && self.object(**id).attached_to.and_then(Entity::object).is_some_and(is_host)
            };
            match candidates.iter().find(is_next) {
                Some(next) => found.push(*next),
                None => return found,
            }
        }
    }

    pub(super) fn able_to_transform(&self, what: &Group, scope: Scope) -> Vec<ObjectId> {
        // CR 701.27f: its own ability doesn't transform it if it has transformed since that was put on the stack.
        let stacked_at = self.stack.last().map_or(u32::MAX, |top| self.object(*top).timestamp);
        let has_turned = |id| {
            let turned = |event: &Event| event.kind == EventKind::Transformed && event.object == Some(id);
            id == scope.source && self.object(id).timestamp > stacked_at && self.turn.history.iter().any(turned)
        };
        // CR 702.145b, 702.145e
        let is_bound = |id| [Keyword::Daybound, Keyword::Nightbound].into_iter().any(|it| self.object(id).now.has(it));
        let mut permanents = self.permanents_in(what, scope);
        permanents.retain(|id| !has_turned(*id) && !is_bound(*id));
        permanents.retain(|id| self.can_transform(*id) && !self.cant(*id, &rummage_model::Forbidden::Transform));
        permanents
    }

    /// CR 613.7f-g: it gets a new timestamp.
    fn reshape(&mut self, id: ObjectId, change: impl FnOnce(&mut Object)) {
        let timestamp = self.next_timestamp();
        self.edit(id, |permanent| {
            change(permanent);
            permanent.timestamp = timestamp;
        });
        self.derive_again();
    }

    /// The prepared permanent that this copy in exile stands for (CR 722.3c).
    pub(crate) fn preparer_of(&self, copy: &Object) -> Option<&Object> {
        let maker = self.object(copy.put_by.filter(|_| copy.kind == Kind::Copy)?);
        (maker.is_permanent() && maker.is_prepared()).then_some(maker)
    }

    /// Makes the copy for each prepared permanent that has none.
    pub(crate) fn copy_prepare_spells(&mut self) {
        let lacks_copy =
            |id| self.exile.iter().all(|card| self.preparer_of(self.object(*card)).is_none_or(|it| it.id != id));
        let prepared = self.watched().filter(|it| it.is_prepared() && lacks_copy(it.id));
        let spells: Vec<_> = prepared.filter_map(|it| Some((it.id, it.controller(), it.card.clone()?))).collect();
        for (id, player, card) in spells {
            let Some(front) = card.back.clone() else { continue };
            let card = Card { name: front.name, layout: Layout::Normal, front, back: None, ..Card::clone(&card) };
            self.add_copy(Object { put_by: Some(id), ..Object::of_card(Arc::new(card), player, Zone::Exile) }, player);
        }
    }
}

impl Referee<'_> {
    pub(super) fn transform(&mut self, what: &Group, cx: &Context) -> Flow<EffectOutcome> {
        let permanents = self.able_to_transform(what, cx.scope());
        let events = self.happen(permanents.into_iter().map(Proposal::Transform))?;
        Ok(EffectOutcome::to(events.iter().filter_map(|event| event.object)))
    }

    /// CR 712.20: "As this transforms into ..."
    pub(crate) fn finish_transforming(&mut self, id: crate::ObjectId) -> Flow {
        use rummage_model::Replacement::Transforms;
        let found = self.replacements(
            crate::gate::ReplacementSort::Other,
            &[self.object(id)],
            |_, replacement, scope| matches!(replacement, Transforms(what, _) if self.includes(what, id, scope)),
        );
        let found: Vec<_> = found.iter().map(|it| (it.effect.clone(), it.scope.to_context().about(id))).collect();
        for (replacement, mut cx) in found {
            if let Transforms(_, effect) = replacement {
                self.run(&effect, &mut cx)?;
            }
        }
        Ok(())
    }

    pub(super) fn turn_face_up(&mut self, what: &Group, cx: &Context) -> Flow<EffectOutcome> {
        let mut turned = Vec::new();
        for id in self.objects_in(what, cx.scope()) {
            let object = self.object(id);
            match object.under.clone() {
                Some(_) if self.cant(id, &rummage_model::Forbidden::BeTurnedFaceUp) => {}
                // CR 701.40g
                Some(face) if !face.types.is_permanent() => {
                    self.game.show(id, PlayerSet::ALL);
                    self.say(LogKind::Plain, |line| line.text(format!("{} stays face down", face.name)));
                }
                Some(_) => {
                    self.game.reshape(id, Object::turn_up);
                    // CR 702.37f
                    let x = cx.x.filter(|_| id == cx.source && self.resolving.is_none()).unwrap_or(0);
                    let name = rummage_model::Word::from(rummage_model::TURNED_UP_X);
                    let change = x.saturating_sub(self.object(id).tallies.get(name));
                    if change != 0 {
                        self.game.edit(id, |permanent| permanent.tallies.add(name, change));
                    }
                    turned.push(id);
                }
                None if object.face_down => {
                    let depth = self.game.take_from_zone(id, None);
                    self.game.edit(id, Object::turn_up);
                    self.game.put_back(id, depth);
                    self.game.derive_again();
                    self.say(LogKind::Plain, |line| line.card(id).text(" is turned face up"));
                    turned.push(id);
                }
                None => {}
            }
        }
        self.happen(turned.iter().copied().map(Proposal::TurnFaceUp))?;
        Ok(EffectOutcome::to(turned))
    }

    pub(super) fn turn_face_down(&mut self, what: &Group, face: &Arc<Face>, cx: &Context) -> EffectOutcome {
        let mut permanents = self.permanents_in(what, cx.scope());
        // CR 708.2b, 712.16
        permanents.retain(|id| !self.object(*id).face_down && !self.object(*id).is_double_faced());
        for id in &permanents {
            self.say(LogKind::Plain, |line| line.card(*id).text(" is turned face down"));
            self.game.reshape(*id, |permanent| permanent.turn_down(face.clone()));
            self.game.show(*id, PlayerSet::ALL);
        }
        EffectOutcome::to(permanents)
    }

    pub(super) fn flip(&mut self, what: &Group, cx: &Context) -> EffectOutcome {
        let mut permanents = self.permanents_in(what, cx.scope());
        permanents.retain(|id| self.object(*id).layout() == Layout::Flip && !self.object(*id).back_up);
        for id in &permanents {
            self.say(LogKind::Plain, |line| line.card(*id).text(" flips"));
            self.game.edit(*id, crate::state::Object::flip);
        }
        self.game.derive_again();
        EffectOutcome::to(permanents)
    }

    /// CR 701.42b-c: anything but two meld cards stays where it is.
    pub(super) fn meld(
        &mut self,
        what: &Group,
        face: &Arc<Face>,
        enters_with: &EntersWith,
        cx: &mut Context,
    ) -> Flow<EffectOutcome> {
        let can_meld = |id| self.object(id).kind == Kind::Card && self.object(id).layout() == Layout::Meld;
        let (first, second) = match self.objects_in(what, cx.scope())[..] {
            [first, second] if can_meld(first) && can_meld(second) => (first, second),
            _ => return Ok(EffectOutcome::default()),
        };
        let parts = [self.object(first).components(), self.object(second).components()].concat();
        let entering =
            Entering { melded: Some((parts, face.clone())), ..*self.entering(enters_with, cx.you, cx.scope()) };
        let done = self.move_things(vec![Proposal::moving(first, To::Battlefield(Box::new(entering)))], cx)?;
        if let Some(melded) = self.object(first).became.filter(|id| !self.object(*id).merged.is_empty()) {
            self.game.take_from_zone(second, Some(melded));
            self.game.take_over_stickers(melded, second);
        }
        Ok(done)
    }

    /// CR 709.5f-i
    pub(super) fn unlock(&mut self, id: ObjectId, right: bool, player: PlayerId) -> Flow<EffectOutcome> {
        let room = self.object(id);
        let mut doors = room.unlocked;
        let door = room.room().into_iter().flat_map(|card| card.faces()).nth(right.into()).map(|face| face.name);
        let Some(door) = door.filter(|_| room.is_permanent() && room.is_room() && !doors[usize::from(right)]) else {
            return Ok(EffectOutcome::default());
        };
        doors[usize::from(right)] = true;
        self.game.edit(id, |room| room.set_doors(doors));
        self.game.derive_again();
        let fully = (doors == [true; 2]).then_some(KeywordAction::FullyUnlock);
        self.announce(
            [KeywordAction::Unlock(door)]
                .into_iter()
                .chain(fully)
                .map(|keyword_action| Event::did(keyword_action, player, id)),
        )?;
        Ok(EffectOutcome::to([id]))
    }

    /// CR 722.3a
    pub(super) fn prepare(&mut self, what: &Group, cx: &Context) -> Flow<EffectOutcome> {
        let mut members = self.reachable_or_entering(what, cx.scope());
        members.retain(|it| it.object().is_some_and(|id| self.object(id).layout() == Layout::Prepare));
        self.designate(members, PREPARED.into())
    }

    /// Phases these out and those in, at once, each with what is attached to it (CR 702.26g-h).
    pub fn phase(&mut self, mut leaving: Vec<ObjectId>, returning: Vec<ObjectId>) -> Flow<EffectOutcome> {
        let may_leave = |id: &ObjectId| !self.is_ruled(self.object(*id), subject!(Rule::CantPhaseOut));
        leaving.retain(may_leave);
        let returning: Vec<ObjectId> =
            returning.into_iter().filter(|id| !self.cant(*id, &rummage_model::Forbidden::PhaseIn)).collect();
        let mut along = self.attachments_of(&leaving, &self.battlefield);
        along.retain(may_leave);
        let direct = leaving.iter().filter(|id| !along.contains(id));
        let mut proposals: Vec<_> =
            direct.map(|id| Proposal::PhaseOut(*id, Some(self.object(*id).controller()))).collect();
        proposals.extend(along.iter().map(|id| Proposal::PhaseOut(*id, None)));
        let mut waiting = self.phased_out.clone();
        waiting.retain(|id| self.object(*id).phases_in_for.is_none());
        proposals.extend(
            returning.iter().chain(&self.attachments_of(&returning, &waiting)).map(|id| Proposal::PhaseIn(*id)),
        );
        self.happen(proposals)?;
        Ok(EffectOutcome::to(leaving))
    }
}
