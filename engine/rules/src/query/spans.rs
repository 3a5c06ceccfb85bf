//! What the events of a span of time come to (CR 608.2i).

use std::collections::BTreeSet;

use rummage_model::{EventMeasure, Group, History, Span};

use super::ObjectOrPlayer;
use crate::Game;
use crate::state::{Event, Scope};

impl Game {
    pub(super) fn look_back(&self, history: &History, scope: Scope) -> i32 {
        let parts = self.events_in(&history.span, scope);
        let found = || parts.iter().flat_map(|events| self.occurrences(&history.event, events, scope, None));
        let count = |count: usize| i32::try_from(count).unwrap_or(i32::MAX);
        match history.measure {
            EventMeasure::Times => count(found().count()),
            EventMeasure::Total => found().map(|it| it.amount).fold(0, i32::saturating_add),
            EventMeasure::Greatest => found().map(|it| it.amount).max().unwrap_or(0),
            EventMeasure::Among(which) => {
                let values_in = |event: &Event| {
                    let roles = self.occurrences(&history.event, std::slice::from_ref(event), scope, None).pop()?;
                    let object = self.at_event(event, roles.object.first()?.object()?);
                    Some(self.characteristic_values(which, ObjectOrPlayer::Object(&object)))
                };
                let events = parts.iter().flat_map(|events| events.iter());
                count(events.filter_map(values_in).flatten().collect::<BTreeSet<_>>().len())
            }
            EventMeasure::Distinct(role) => {
                count(found().flat_map(|it| it.in_role(role).clone()).collect::<BTreeSet<_>>().len())
            }
            EventMeasure::TotalOf(value) | EventMeasure::GreatestOf(value) => {
                let is_total = matches!(history.measure, EventMeasure::TotalOf(_));
                let join = |a: i32, b: i32| if is_total { a.saturating_add(b) } else { a.max(b) };
                let value_in = |event: &Event| {
                    let roles = self.occurrences(&history.event, std::slice::from_ref(event), scope, None).pop()?;
                    let object = self.at_event(event, roles.object.first()?.object()?);
                    Some(self.value_of(value, ObjectOrPlayer::Object(&object)))
                };
                parts.iter().flat_map(|events| events.iter()).filter_map(value_in).fold(0, join)
            }
        }
    }

    fn events_in(&self, span: &Span, scope: Scope) -> Vec<&[Event]> {
        let earlier = &self.turn.earlier;
        let last_of = |who: &Group| {
            earlier.iter().rposition(|turn| turn.players.iter().any(|player| self.includes(who, player, scope)))
        };
        let (past, present) = match span {
            Span::ThisCombat if self.turn.step.is_combat() => (0..0, self.events_since(self.turn.combat_began)),
            Span::ThisCombat => (0..0, &[][..]),
            Span::ThisTurn => (0..0, &self.turn.history[..]),
            Span::LastTurn => (earlier.len().saturating_sub(1)..earlier.len(), &[][..]),
            Span::LastTurnOf(who) => (last_of(who).map_or(0..0, |place| place..place + 1), &[][..]),
            Span::SinceLastTurnOf(who) => {
                (last_of(who).map_or(0, |place| place + 1)..earlier.len(), &self.turn.history[..])
            }
            Span::ThisGame => (0..earlier.len(), &self.turn.history[..]),
        };
        earlier[past].iter().map(|turn| &turn.events[..]).chain([present]).collect()
    }
}
