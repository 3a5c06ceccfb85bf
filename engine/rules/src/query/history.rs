//! What has happened this turn.

use rummage_model::{Filter, Group, Trigger};
use smallvec::SmallVec;

use super::families;
use crate::state::{Event, EventFamily, EventRoles, Scope};
use crate::{Game, ObjectId};

/// Groups that each hold an object of every event that the pattern matches.
fn participants(trigger: &Trigger) -> [Option<&Group>; 2] {
    use Trigger::*;
    match trigger {
        Moves { what: it, .. }
        | AttacksAlone(it)
        | Activates { source: it, .. }
        | Uses { source: it, .. }
        | PlaysLand { land: it, .. }
        | Mills { card: it, .. }
        | Sacrifices { what: it, .. }
        | Creates { token: it, .. }
        | BecomesTapped(it)
        | BecomesUntapped(it)
        | GetsCounters { what: it, .. }
        | LosesCounters { what: it, .. }
        | TapsForMana { what: it, .. }
        | AddsMana { what: it, .. }
        | Fights(it)
        | Transforms(it)
        | Designated(it, _) => [Some(it), None],
        Attacks { attacker, whom } | Unblocked { attacker, whom } => [Some(attacker), whom.as_ref()],
        Blocks { blocker: a, attacker: b } | Damages { source: a, to: b, .. } | Targeted { what: a, by: b } => {
            [Some(a), Some(b)]
        }
        Does { what, other, .. } => [what.as_ref(), other.as_ref()],
        Together { event, .. } | FirstThisTurn(_, event) | Where(event, _) | Each(event) => participants(event),
        // A spell or a discarded card also answers to what it became.
        Casts { .. } | Discards { .. } => [None; 2],
        CausesTrigger { .. } | FinalChapterTriggers(_) => [None; 2],
        Begins(..) | Draws(_) | GainsLife(_) | LosesLife(_) | State(_) | Chapter(_) | Any(_) | NthThisTurn(..) => {
            [None; 2]
        }
    }
}

/// Whether each event matches or not by itself.
fn is_simple(trigger: &Trigger) -> bool {
    use Trigger::*;
    !matches!(trigger, Any(_) | Together { .. } | NthThisTurn(..) | FirstThisTurn(..) | Where(..) | Each(_))
}

impl Game {
    pub(super) fn occurrences_this_turn(&self, trigger: &Trigger, scope: Scope) -> Vec<EventRoles> {
        let events = self.events_to_try(trigger, scope);
        if is_simple(trigger) {
            events.filter_map(|event| self.matches(trigger, event, scope)).collect()
        } else {
            self.occurrences(trigger, &events.copied().collect::<Vec<_>>(), scope, None)
        }
    }

    pub(super) fn spells_cast_this_turn(&self) -> impl Iterator<Item = ObjectId> {
        let plays = self.turn.events_of(EventFamily::Play);
        plays.filter(|it| matches!(it.kind, crate::state::EventKind::Cast { .. })).filter_map(|it| it.object)
    }

    pub(super) fn happened_this_turn(&self, trigger: &Trigger, scope: Scope) -> bool {
        if is_simple(trigger) {
            self.events_to_try(trigger, scope).any(|event| self.matches(trigger, event, scope).is_some())
        } else {
            !self.occurrences_this_turn(trigger, scope).is_empty()
        }
    }

    /// The turn's events, less some that the pattern can't match.
    fn events_to_try(&self, trigger: &Trigger, scope: Scope) -> Box<dyn Iterator<Item = &Event> + '_> {
        if let Some(objects) = participants(trigger).into_iter().find_map(|it| self.objects_named_by(it?, scope)) {
            return Box::new(self.turn.events_about(&objects));
        }
        let mut wanted: SmallVec<[EventFamily; 2]> = SmallVec::new();
        families(trigger, &mut |family| wanted.push(family));
        wanted.dedup();
        match wanted[..] {
            [family] => Box::new(self.turn.events_of(family)),
            _ => Box::new(self.turn.history.iter()),
        }
    }

    /// All that the group could hold, in each of their forms, if it is confined to particular objects.
    fn objects_named_by(&self, group: &Group, scope: Scope) -> Option<SmallVec<[ObjectId; 2]>> {
        match group {
            Group::Among(group, _) => self.objects_named_by(group, scope),
            Group::Permanents(filters) | Group::Objects(filters) => filters.iter().find_map(|filter| match filter {
                Filter::Is(group) => self.objects_named_by(group, scope),
                _ => None,
            }),
            _ => {
                let mut objects = SmallVec::new();
                for referent in self.referents(group, scope)? {
                    objects.extend(std::iter::successors(Some(referent.object()?), |id| self.next_form(*id, scope)));
                }
                Some(objects)
            }
        }
    }
}
