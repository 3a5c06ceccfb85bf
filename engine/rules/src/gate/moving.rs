//! Carrying out zone changes. Each makes a new object (CR 400.7).

use std::sync::Arc;

use rummage_model::{KeywordAction, LibraryPlace, Zone};

use super::{Cause, Move, To};
use crate::layers::Modification;
use crate::state::{Context, ContinuousEffectKind, Event, EventKind, Kind, Object, Until};
use crate::{Game, ObjectId, PlayerId, PlayerSet};

/// How many cards will lie above it.
fn depth(to: &To) -> usize {
    match to {
        To::Library(LibraryPlace::Bottom | LibraryPlace::BottomAtRandom) => usize::MAX,
        To::Library(LibraryPlace::FromTop(place)) => usize::from(place.saturating_sub(1)),
        To::Parted(rest) => depth(rest),
        _ => 0,
    }
}

impl Game {
    pub(super) fn commit_move(&mut self, Move { object: id, to, cause }: Move, events: &mut Vec<Event>) {
        let old = self.object(id);
        let (from, zone, owner, controller) = (old.zone, to.zone(), old.owner, old.controller());
        if !old.present || (from == zone && zone != Zone::Library && zone != Zone::Exile) {
            return;
        }
        if matches!(old.kind, Kind::Ability | Kind::Emblem) {
            return self.commit_ceasing(id, events);
        }
        if from == Zone::Library && zone == Zone::Library {
            self.take_from_zone(id, None);
            self.put_back(id, depth(&to));
            return if matches!(to, To::Library(LibraryPlace::BottomAtRandom)) {
                self.hide(id)
            };
        }
        let rest = old.merged.iter().skip(1).map(|part| self.arriving(old, old.successor_of(part, zone), &to));
        let (rest, mut new): (Vec<Object>, _) = (rest.collect(), self.arriving(old, old.successor(zone), &to));
        for part in rest {
            let (zone, part) = (part.zone, self.register(part));
            self.place(part, depth(&to));
            new.other_components.push(part);
            events.push(Event::new(EventKind::Moved { from: None, to: Some((zone, part)) }, owner));
        }
        // CR 701.3d
        let host = self.object(id).attached_to.filter(|_| from == Zone::Battlefield);
        events.extend(host.map(|host| Event::did(KeywordAction::Unattach, controller, id).and(host)));
        let (zone, new) = (new.zone, self.register(new));
        self.take_from_zone(id, Some(new));
        self.place(new, depth(&to));
        if from == Zone::Hand && zone == Zone::Library {
            self.lose_track_of_hand(owner, new);
        }
        events.push(Event::new(EventKind::Moved { from: Some((from, id)), to: Some((zone, new)) }, controller));
        events.extend(cause_event(cause, controller, Some(id), new));
        if zone == Zone::Exile {
            self.note_mana_value(new, events);
        }
    }

    /// The index may be out of date in the middle of a batch, so each permanent's own abilities are read.
    fn note_mana_value(&self, card: ObjectId, events: &mut Vec<Event>) {
        use rummage_model::{AbilityKind, Continuous, Rule};
        let card = self.object(card);
        let notes = |kind: &AbilityKind| matches!(kind, AbilityKind::Static(it) if matches!(it.effects[..], [Continuous::Rule(Rule::NotesExiledManaValues)]));
        let ruling = self.permanents().filter(|it| it.now.may_have(crate::state::AbilityCategory::Ruling));
        for noter in ruling.filter(|it| card.kind == Kind::Card && it.now.abilities().any(|held| notes(&held.kind))) {
            let noted = Event::did(KeywordAction::Named("note".into()), noter.controller(), noter.id);
            events.push(noted.of_amount(if card.face_down { 0 } else { card.mana_value() }));
        }
    }

    pub(crate) fn keeps_counters(&self, old: &Object) -> bool {
        !old.counters.is_empty() && self.is_ruled(old, crate::query::subject!(rummage_model::Rule::KeepsCounters))
    }

    /// The new object, with what it keeps of how it got there.
    fn arriving(&self, old: &Object, mut new: Object, to: &To) -> Object {
        match to {
            To::Exile { by, adventurer, face_down } => {
                (new.put_by, new.on_adventure, new.face_down) = (*by, *adventurer, *face_down)
            }
            To::Parted(_) if new.commander.is_some() => new.zone = Zone::Command,
            _ => {}
        }
        // CR 717.6: there it is in its owner's junkyard.
        if new.kind == Kind::Card && new.zone != Zone::Exile && new.face.is_attraction() {
            new.zone = Zone::Command;
        }
        new.exiler = self.resolving.filter(|_| new.zone == Zone::Exile).map(|id| self.object(id).controller());
        if !new.zone.is_hidden() && self.keeps_counters(old) {
            new.counters = old.counters.clone();
        }
        if (new.zone.is_hidden() || new.face_down) && !matches!(to, To::Library(LibraryPlace::BottomAtRandom)) {
            let is_held = matches!(old.zone, Zone::Hand | Zone::Outside);
            let holder = if is_held { PlayerSet::only(old.owner) } else { PlayerSet::NONE };
            new.known_to = if self.can_see(None, old) { PlayerSet::ALL } else { old.known_to.with(holder) };
        }
        new
    }

    /// CR 702.103f: a bestowed Aura is a creature as soon as what it enchants has left.
    pub(super) fn release_bestowed(&mut self, events: &mut Vec<Event>) {
        if !events.iter().any(|event| matches!(event.kind, EventKind::Moved { from: Some((Zone::Battlefield, _)), .. }))
        {
            return;
        }
        let is_loose = |it: &&Object| {
            it.bestowed && it.attached_to.and_then(|host| host.object()).is_some_and(|host| !self.object(host).exists())
        };
        for id in self.permanents().filter(is_loose).map(|it| it.id).collect::<Vec<_>>() {
            self.commit(super::Proposal::Attach(id, None), events);
        }
    }

    /// Others can't tell which card went from a hand into a library, even if they knew some of that hand.
    fn lose_track_of_hand(&mut self, player: PlayerId, gone: ObjectId) {
        self.edit(gone, |card| card.known_to = PlayerSet::only(player));
        for card in self.player(player).hand.clone() {
            self.hide(card);
        }
    }

    pub(super) fn commit_entering(
        &mut self,
        from: Option<ObjectId>,
        permanent: ObjectId,
        changes: Vec<Modification>,
        cause: Cause,
        events: &mut Vec<Event>,
    ) {
        if from.is_some_and(|old| !self.object(old).present) {
            return;
        }
        let controller = self.object(permanent).controller();
        if let Some(old) = from {
            if self.keeps_counters(self.object(old)) {
                let kept = self.object(old).counters.clone();
                self.edit(permanent, |it| it.counters = kept);
                self.index = None;
            }
            self.take_from_zone(old, Some(permanent));
            self.carry_effects_over(old, permanent);
            // CR 607.2d: what was chosen as a cost of the spell is known to the permanent.
            let chosen = self.object(old).chosen;
            if self.object(old).is_spell() && chosen.subtype.is_some() {
                self.edit(permanent, |it| it.chosen = it.chosen.or(chosen));
            }
            // CR 607.2q: what was delved for the spell is exiled with the permanent.
            if self.object(old).is_spell() && self.object(old).now.has(rummage_model::Keyword::Delve) {
                for card in
                    self.exile.iter().copied().filter(|card| self.object(*card).put_by == Some(old)).collect::<Vec<_>>()
                {
                    self.edit(card, |card| card.put_by = Some(permanent));
                }
            }
        }
        self.place(permanent, 0);
        if !changes.is_empty() {
            let context = Context::new(permanent, controller);
            self.add_continuous_effect(
                ContinuousEffectKind::Modify(vec![permanent], changes),
                Until::Forever,
                Arc::new(context),
            );
        }
        let moved = EventKind::Moved {
            from: from.map(|old| (self.object(old).zone, old)),
            to: Some((Zone::Battlefield, permanent)),
        };
        events.push(Event::new(moved, controller));
        events.extend(cause_event(cause, controller, from, permanent));
        self.report_entering_blocker(permanent, events);
        let entered = self.object(permanent);
        events
            .extend(entered.attached_to.map(|host| Event::did(KeywordAction::Attach, controller, permanent).and(host)));
        // CR 709.5h
        events.extend(
            entered
                .unlocked
                .contains(&true)
                .then(|| Event::did(KeywordAction::Unlock(entered.name()), controller, permanent)),
        );
    }

    /// CR 400.7a, 702.140f: what changed a permanent spell goes on changing the permanent.
    pub(crate) fn carry_effects_over(&mut self, spell: ObjectId, permanent: ObjectId) {
        if self.object(spell).zone != Zone::Stack {
            return;
        }
        for continuous_effect in &mut self.continuous_effects {
            if matches!(&continuous_effect.effect, ContinuousEffectKind::Modify(objects, _) if objects.contains(&spell))
                && let ContinuousEffectKind::Modify(objects, _) = &mut Arc::make_mut(continuous_effect).effect
            {
                objects.push(permanent);
            }
        }
    }

    pub(super) fn commit_ceasing(&mut self, id: ObjectId, events: &mut Vec<Event>) {
        let object = self.object(id);
        // CR 603.6c: a permanent that leaves with its owner does leave the battlefield.
        if object.is_permanent() {
            let kind = EventKind::Moved { from: Some((Zone::Battlefield, id)), to: None };
            events.push(Event::new(kind, object.controller()));
        }
        if object.exists() {
            let zone = object.zone;
            self.take_from_zone(id, None);
            // Outside the battlefield no event tells the layers of it.
            self.invalidate(crate::layers::Reads::of_zone(zone));
        }
    }
}

fn cause_event(cause: Cause, player: PlayerId, old: Option<ObjectId>, new: ObjectId) -> Option<Event> {
    let (kind, object) = match cause {
        Cause::Effect => return None,
        Cause::Draw => (EventKind::Drew, new),
        Cause::Discard => (EventKind::Discarded, new),
        Cause::Mill => (EventKind::Milled, new),
        Cause::Sacrifice => (EventKind::Sacrificed, old?),
        Cause::LandPlay => (EventKind::PlayedLand, new),
        Cause::Creation => (EventKind::Created, new),
    };
    Some(Event::about(kind, player, object))
}
