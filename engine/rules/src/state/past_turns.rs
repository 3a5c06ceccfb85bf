//! The events of turns that are over, for as long as a card can look back at them.

use std::num::NonZeroU32;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Event, EventKind, Game, Snapshot};
use crate::{Entity, ObjectId, PlayerSet};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PastTurn {
    pub number: u32,
    /// Whose turn it was. Nobody's, once only the events that last all game are left.
    pub players: PlayerSet,
    pub events: Vec<Event>,
    pub snapshots: Vec<Snapshot>,
}

impl Event {
    /// See [`rummage_model::Span::ThisGame`].
    fn lasts_all_game(&self) -> bool {
        matches!(self.kind, EventKind::Cast { .. } | EventKind::Activated { keyword: Some(_) })
    }

    /// The objects whose records it needs.
    pub(super) fn objects(&self) -> impl Iterator<Item = ObjectId> {
        let (first, second) = match self.kind {
            EventKind::Moved { from, to } => (from.map(|(_, id)| id), to.map(|(_, id)| id)),
            EventKind::Cast { card } => (Some(card), None),
            EventKind::Targeted(target) => (target.object(), None),
            _ => (None, None),
        };
        [self.object, self.other.and_then(Entity::object), first, second].into_iter().flatten()
    }
}

impl Game {
    /// The earlier turns, once the current one is over. They are whole from each player's last turn on.
    pub(crate) fn turns_so_far(&mut self) -> Arc<[Arc<PastTurn>]> {
        let number = self.turn.number;
        if number < self.first_turn {
            return Arc::default();
        }
        let mut events = std::mem::take(&mut self.turn.history);
        // A step's beginning is matched against whose turn it is now.
        events.retain(|event| !matches!(event.kind, EventKind::Began(_)));
        events.iter_mut().for_each(|event| event.past_turn = NonZeroU32::new(number));
        let snapshots = std::mem::take(&mut self.turn.snapshots);
        let mut turns = self.turn.earlier.to_vec();
        turns.push(Arc::new(PastTurn { number, players: self.active_players().collect(), events, snapshots }));

        let last_turn_of = |player| turns.iter().rposition(|turn| turn.players.contains(player)).unwrap_or(0);
        let whole_from = self.turn_order().map(last_turn_of).min().unwrap_or(0);
        let mut events: Vec<Event> = Vec::new();
        if turns[..whole_from].iter().any(|turn| turn.players != PlayerSet::default()) {
            for turn in turns.drain(..whole_from) {
                events.extend(
                    turn.events.iter().filter(|event| event.lasts_all_game() || self.is_recalled_damage(event)),
                );
            }
            let oldest = PastTurn { number: 0, players: PlayerSet::default(), events, snapshots: Vec::new() };
            turns.insert(0, Arc::new(oldest));
        }
        turns.into()
    }

    fn is_recalled_damage(&self, event: &Event) -> bool {
        matches!((event.kind, event.other), (EventKind::Damaged { .. }, Some(Entity::Player(_))))
            && event.object.is_some_and(|source| self.object(source).now.face.recalls_damage)
    }
    /// The objects that the earlier turns' events are about.
    pub(super) fn objects_of_earlier_turns(&self) -> impl Iterator<Item = ObjectId> {
        self.turn.earlier.iter().flat_map(|turn| &turn.events).flat_map(Event::objects)
    }

    /// Those of the event's turn.
    pub(super) fn snapshots_for(&self, event: &Event) -> &[Snapshot] {
        let Some(number) = event.past_turn else { return &self.turn.snapshots };
        self.turn.earlier.iter().find(|turn| turn.number == number.get()).map_or(&[], |turn| &turn.snapshots)
    }
}
