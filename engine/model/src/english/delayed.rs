//! Abilities inside an instruction, such as delayed triggered ones (CR 603.7).

use super::flow::Voice;
use super::reference::Printer;
use super::words::spaced;
use crate::{Duration, Group, Trigger, Triggered};

impl Printer<'_> {
    /// Prints an ability inside this one, whose targets are its own.
    pub fn inner(&mut self, print: impl FnOnce(&mut Self) -> String) -> String {
        let mut inner = Printer { voice: Voice::Fresh, tight: false, ..self.clone() };
        let text = print(&mut inner);
        self.topic = None;
        text
    }

    pub fn delayed(&mut self, ability: &Triggered, repeats: bool, duration: &Duration) -> String {
        let at_step = matches!(ability.trigger, Trigger::Begins(..));
        let own_targets = ability.body.clauses().iter().any(|clause| !clause.targets.is_empty());
        let mut inner = Printer { voice: Voice::Fresh, tight: true, ..self.clone() };
        inner.forget_event();
        if let (Trigger::Begins(step, _), Duration::DuringThatTurn) = (&ability.trigger, duration) {
            return format!("at the beginning of that turn's {}, {}", step.name(), inner.body(&ability.body));
        }
        if let (Trigger::Begins(step, _), Duration::FromNextTurn) = (&ability.trigger, duration) {
            return format!("at the beginning of the next turn's {}, {}", step.name(), inner.body(&ability.body));
        }
        if let (Trigger::Begins(step, _), Duration::DuringNextTurnOf(Group::You)) = (&ability.trigger, duration) {
            return format!("at the beginning of the {} on your next turn, {}", step.name(), inner.body(&ability.body));
        }
        if at_step && *duration == Duration::DuringThatCombat {
            return format!("at the beginning of that combat, {}", inner.body(&ability.body));
        }
        let (lead, this_turn) = match duration {
            Duration::EndOfTurn => (String::new(), "this turn"),
            _ => (inner.duration(duration), ""),
        };
        let plain = ability.condition.is_none() && ability.only_while.is_none() && !ability.once_each_turn;
        let brief = |clause: &std::sync::Arc<crate::Clause>| clause.effect.parts().is_empty();
        let text = if at_step && !repeats && plain && ability.body.clauses().iter().all(brief) {
            spaced([&inner.body(&ability.body), &inner.trigger(&ability.trigger, true), this_turn])
        } else {
            inner.triggered_for(ability, !repeats, this_turn)
        };
        if !own_targets {
            self.announced.extend(self.named_by(&inner));
        }
        self.topic = None;
        if lead.is_empty() { text } else { format!("{lead}, {text}") }
    }
}
