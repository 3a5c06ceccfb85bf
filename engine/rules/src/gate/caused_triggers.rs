//! Abilities that trigger on another ability's triggering (CR 603.3b).

use rummage_model::Trigger;

use crate::Game;
use crate::layers::TriggeredAbility;
use crate::state::{Context, Event, EventFamily, EventRoles, PendingTrigger, Scope, Triggering};

impl Game {
    /// For the pending abilities from `start` on, which these events have just triggered.
    pub(super) fn collect_caused_triggers(&mut self, start: usize, events: &[Event]) {
        let Some(index) = self.index.clone().filter(|_| start < self.pending.len()) else { return };
        let end = self.pending.len();
        for (watcher, ability) in index.triggered_abilities(EventFamily::Other.into()) {
            let TriggeredAbility::Ability(_, ability) = ability else { continue };
            if !matches!(ability.trigger, Trigger::CausesTrigger { .. } | Trigger::FinalChapterTriggers(_)) {
                continue;
            }
            let scope = Scope::of(self.object(watcher));
            for place in start..end {
                let triggered = &self.pending[place];
                let is_awaited = match &ability.trigger {
                    Trigger::CausesTrigger { cause, own } => self.is_caused_by(triggered, (cause, scope), *own, events),
                    Trigger::FinalChapterTriggers(sagas) => {
                        self.is_final_chapter(triggered) && self.includes(sagas, triggered.context.source, scope)
                    }
                    _ => false,
                };
                if !is_awaited {
                    continue;
                }
                let (source, player) = (triggered.context.source, triggered.context.you);
                let number = triggered.context.trigger_number.unwrap_or_else(|| self.next_timestamp());
                self.pending[place].context.trigger_number = Some(number);
                let mut context = Context { awaited: Some(number), ..scope.to_context() }.about(source);
                context.event.player.push(player.into());
                self.pending.push(PendingTrigger { what: Triggering::Ability(ability.clone()), context });
            }
        }
    }

    /// CR 714.2e
    fn is_final_chapter(&self, PendingTrigger { what, context }: &PendingTrigger) -> bool {
        matches!(what, Triggering::Ability(ability) if super::last_chapter(&ability.trigger).is_some())
            && self.final_chapter(self.object(context.source)) == Some(context.event.greatest.unsigned_abs())
    }

    fn is_caused_by(&self, triggered: &PendingTrigger, cause: (&Trigger, Scope), own: bool, events: &[Event]) -> bool {
        let (Triggering::Ability(ability), context) = (&triggered.what, &triggered.context) else { return false };
        let is_cause = |event: &Event| {
            let found = self.occurrences(cause.0, &[*event], cause.1, None);
            found.iter().any(|roles| !own || roles.object.contains(&context.source.into()))
        };
        let causes: Vec<Event> = events.iter().copied().filter(is_cause).collect();
        let is_its_event = |it: &EventRoles| it.object.iter().any(|object| context.event.object.contains(object));
        self.occurrences(&ability.trigger, &causes, context.scope(), None).iter().any(is_its_event)
    }
}
