//! The past as it was: this turn's events (CR 608.2i), and what was attached to a permanent that has gone.

use std::borrow::Cow;
use std::collections::BTreeSet;

use rummage_model::{Colors, Keywords, TypeLine, Zone};
use serde::{Deserialize, Serialize};

use super::{Event, EventKind, Game, Object};
use crate::{ObjectId, PlayerId};

/// What a permanent was like at an event, of all that can change while it stays the same object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    controller: PlayerId,
    types: TypeLine,
    all_creature_types: bool,
    colors: Colors,
    size: (i32, i32),
    keywords: Keywords,
    face_down: bool,
}

impl Snapshot {
    fn of(object: &Object) -> Snapshot {
        let now = &object.now;
        Snapshot {
            controller: now.controller,
            types: now.types.clone(),
            all_creature_types: now.all_creature_types,
            colors: now.colors,
            size: (now.power, now.toughness),
            keywords: now.keywords,
            face_down: object.face_down,
        }
    }

    fn restore(self, object: &mut Object) {
        let now = &mut object.now;
        (now.controller, now.types, now.all_creature_types) = (self.controller, self.types, self.all_creature_types);
        (now.colors, (now.power, now.toughness), now.keywords) = (self.colors, self.size, self.keywords);
        object.face_down = self.face_down;
    }
}

impl Event {
    /// The permanent that it is about, if cards look back at what that one was like.
    fn permanent(&self) -> Option<ObjectId> {
        match self.kind {
            EventKind::Moved { to: Some((Zone::Battlefield, permanent)), .. } => Some(permanent),
            EventKind::Attacked { .. }
            | EventKind::Blocked
            | EventKind::Damaged { .. }
            | EventKind::GotCounters { .. }
            | EventKind::Created
            | EventKind::Did(_) => self.object,
            _ => None,
        }
    }
}

impl Game {
    /// Notes what the permanents of the history's events from `start` on are like. The layers must have been run.
    pub(crate) fn take_snapshots(&mut self, start: usize) {
        for place in start..self.turn.history.len() {
            let permanent = self.turn.history[place].permanent().map(|id| self.object(id));
            if let Some(snapshot) = permanent.filter(|it| it.is_permanent()).map(Snapshot::of) {
                if self.turn.snapshots.last() != Some(&snapshot) {
                    self.turn.snapshots.push(snapshot);
                }
                self.turn.history[place].snapshot = u32::try_from(self.turn.snapshots.len() - 1).ok();
            }
        }
    }

    /// A participant in the event, as it was then.
    pub(crate) fn at_event(&self, event: &Event, id: ObjectId) -> Cow<'_, Object> {
        let mut object = Cow::Borrowed(self.object(id));
        let snapshot = event.snapshot.and_then(|place| self.snapshots_for(event).get(place as usize));
        if let Some(then) = snapshot.filter(|then| event.permanent() == Some(id) && **then != Snapshot::of(&object)) {
            then.clone().restore(object.to_mut());
        }
        object
    }

    /// The greatest power among a player's creatures.
    pub(crate) fn greatest_power(&self, player: PlayerId) -> Option<i32> {
        self.permanents().filter(|it| it.controller() == player && it.is_creature()).map(|it| it.now.power).max()
    }

    /// CR 603.10a: it is compared with the creatures that there were just before it left.
    fn note_strongest(&mut self, leaving: &BTreeSet<ObjectId>) {
        let mut greatest = std::collections::BTreeMap::new();
        for id in leaving {
            let (it, player) = (self.object(*id), self.object(*id).controller());
            if it.is_creature()
                && *greatest.entry(player).or_insert_with(|| self.greatest_power(player)) == Some(it.now.power)
            {
                self.edit(*id, |it| it.was_strongest = true);
            }
        }
    }

    /// Has permanents that are about to leave keep what is attached to them, as last known information (CR 608.2h).
    pub(crate) fn note_attachments(&mut self, leaving: &BTreeSet<ObjectId>) {
        if leaving.is_empty() {
            return;
        }
        self.note_strongest(leaving);
        for id in leaving {
            if self.is_alone_in_combat(self.object(*id)) {
                self.edit(*id, |it| it.combat.was_alone = true);
            }
        }
        let pairs = self.permanents().filter_map(|it| Some((it.attached_to?.object()?, it.id)));
        for (host, attachment) in pairs.filter(|(host, _)| leaving.contains(host)).collect::<Vec<_>>() {
            let then = Snapshot::of(self.object(attachment));
            self.edit(host, |host| {
                host.last_attachments.push(attachment);
                host.attachment_snapshots.push(then);
            });
        }
    }

    /// What was attached to a permanent that has left, as each was at that time.
    pub(crate) fn attachments_as_they_were(&self, host: ObjectId) -> Vec<Object> {
        let host = self.object(host);
        let pairs = host.last_attachments.iter().zip(&host.attachment_snapshots);
        let restored = pairs.map(|(id, then)| {
            let mut attachment = self.object(*id).clone();
            then.clone().restore(&mut attachment);
            attachment
        });
        restored.collect()
    }
}
