//! Revealing a card as it is drawn (CR 121.9).

use rummage_model::{Effect, Group, KeywordAction, REVEAL_DRAWN, Role, Rule};

use crate::PlayerId;
use crate::referee::{Flow, Referee};
use crate::state::{Event, EventKind};

impl Referee<'_> {
    pub(super) fn reveal_each_draw(&mut self, player: PlayerId, events: &[Event]) {
        if self.is_bound(player, crate::query::subject!(Rule::RevealsDraws)) {
            let draws = events.iter().filter(|event| event.kind == EventKind::Drew);
            self.reveal(player, &draws.filter_map(|event| event.object).collect::<Vec<_>>());
        }
    }

    /// `events` are those of one draw.
    pub(super) fn reveal_first_draw(&mut self, player: PlayerId, events: &[Event]) -> Flow {
        let rules = self.rules(
            &[],
            |rule, scope| matches!(rule, Rule::RevealsFirstDraw { who, .. } if self.includes(who, player, scope)),
        );
        let is_optional = |rule: &Rule| matches!(rule, Rule::RevealsFirstDraw { optional: true, .. });
        let offers: Vec<_> = rules.iter().map(|rule| (rule.scope.to_context(), is_optional(rule.effect))).collect();
        let first_drawn = |events: &[Event]| {
            events.iter().find(|event| event.kind == EventKind::Drew && event.player == player).and_then(|it| it.object)
        };
        let is_first = |card: &_| !offers.is_empty() && first_drawn(&self.turn.history) == Some(*card);
        let Some(card) = first_drawn(events).filter(is_first) else { return Ok(()) };
        for (context, optional) in offers {
            let (source, mut context) = (context.source, crate::state::Context { you: player, ..context }.about(card));
            let reveal = Effect::Reveal { who: Group::You, what: Group::Event(Role::Object).into() };
            let reveal = if optional { Effect::May { who: Group::You, effect: Box::new(reveal) } } else { reveal };
            if self.run(&reveal, &mut context)?.done {
                self.announce([Event::did(KeywordAction::Named(REVEAL_DRAWN.into()), player, card).and(source)])?;
            }
        }
        Ok(())
    }
}
