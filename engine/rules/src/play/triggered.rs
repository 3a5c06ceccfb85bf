//! Putting triggered abilities on the stack (CR 603.3).

use std::sync::Arc;

use rummage_model::{Body, Effect, Group, Zone};

use super::targets::TargetingSource;
use crate::referee::{Asking, Flow, Referee, Unwind};
use crate::state::{PendingTrigger, StackContents, Triggering};
use crate::{Item, LogKind, PlayerId, Purpose};

fn body_of(pending: &PendingTrigger) -> Option<&Body> {
    match &pending.what {
        Triggering::Ability(ability) => Some(&ability.body),
        Triggering::Reflexive(body) => Some(body),
        Triggering::Reminder(_) => None,
    }
}

impl Referee<'_> {
    /// CR 603.3b: the active player's first. Those of a player who has left are dropped (CR 800.4d).
    pub fn stack_triggers(&mut self) -> Flow {
        let pending = std::mem::take(&mut self.game.pending).into_iter();
        // Those that triggered on another's triggering go on the stack after all the others.
        let (mut later, first): (Vec<_>, Vec<_>) = pending.partition(|it| it.context.awaited.is_some());
        self.stack_in_turn_order(&first)?;
        for PendingTrigger { context, .. } in &mut later {
            let number = context.awaited.take();
            let is_awaited = |it: &Arc<StackContents>| it.context.trigger_number == number;
            let ability = self.stack.iter().find(|id| self.object(**id).stacked.as_ref().is_some_and(is_awaited));
            context.event.other.extend(ability.map(|id| crate::Entity::from(*id)));
        }
        self.stack_in_turn_order(&later)
    }

    fn stack_in_turn_order(&mut self, pending: &[PendingTrigger]) -> Flow {
        for team in self.teams_in_turn_order() {
            for kind in self.order_triggers(&team, pending)?.into_iter().rev() {
                for (left, trigger) in kind.into_iter().enumerate().rev() {
                    self.game.asked.like_triggers_left = left;
                    self.stack_trigger(trigger)?;
                }
            }
        }
        Ok(())
    }

    /// The first resolves first. A team that shares its turn puts all of its own in one order (CR 805.7): each player
    /// orders theirs, and the primary player has the last word (CR 805.2).
    fn order_triggers<'p>(
        &mut self,
        team: &[PlayerId],
        pending: &'p [PendingTrigger],
    ) -> Flow<Vec<Vec<&'p PendingTrigger>>> {
        let mut each = Vec::new();
        for player in team.iter().rev() {
            let kinds = self.kinds_of_trigger(*player, pending.iter().filter(|it| it.context.you == *player))?;
            each.extend((!kinds.is_empty()).then_some((*player, kinds)));
        }
        let item = |kind: &Vec<&PendingTrigger>| Item::Ability(kind[0].context.source, body_of(kind[0]).cloned());
        let speaker = (each.len() > 1).then(|| self.speaker_of(team));
        let mut all = Vec::new();
        for (player, kinds) in each {
            let asking = Asking::new(player, None, Purpose::Triggers);
            all.extend(if speaker == Some(player) { kinds } else { self.ask_order(asking, kinds, item)? });
        }
        if let Some(speaker) = speaker {
            all = self.ask_order(Asking::new(speaker, None, Purpose::Triggers), all, item)?;
        }
        Ok(all)
    }

    /// Those that go on the stack. Triggers that are alike are ordered as one.
    fn kinds_of_trigger<'p>(
        &mut self,
        player: PlayerId,
        triggers: impl Iterator<Item = &'p PendingTrigger>,
    ) -> Flow<Vec<Vec<&'p PendingTrigger>>> {
        let mut kinds: Vec<Vec<&PendingTrigger>> = Vec::new();
        for trigger in triggers {
            if let Triggering::Reminder(text) = &trigger.what {
                let asking = Asking::new(player, trigger.context.source, Purpose::Reminder(text.clone()));
                if !self.ask_yes_no(asking, false)? {
                    continue;
                }
            }
            if !self.reveal_source(trigger)? {
                continue;
            }
            let name = |it: &PendingTrigger| self.object(it.context.source).name();
            match kinds.iter_mut().find(|kind| name(kind[0]) == name(trigger) && kind[0].what == trigger.what) {
                Some(kind) => kind.push(trigger),
                None => kinds.push(vec![trigger]),
            }
        }
        Ok(kinds)
    }

    /// A card in a hand triggers only if it is revealed (CR 702.94a). Says whether the ability goes on the stack.
    fn reveal_source(&mut self, trigger: &PendingTrigger) -> Flow<bool> {
        let card = self.object(trigger.context.source);
        let works_in_hand = matches!(&trigger.what, Triggering::Ability(ability) if ability.zone == Zone::Hand);
        if !works_in_hand || card.zone != Zone::Hand || self.can_see(None, card) {
            return Ok(true);
        }
        let (player, card, present) = (card.owner, card.id, card.present);
        let reveal = Effect::Reveal { who: Group::You, what: Group::This.into() };
        let revealed = present && self.ask_yes_no(Asking::new(player, card, Purpose::May(Box::new(reveal))), false)?;
        self.reveal(player, revealed.then_some(card).as_slice());
        Ok(revealed)
    }

    fn stack_trigger(&mut self, pending: &PendingTrigger) -> Flow {
        let cx = &pending.context;
        let mut stacked = StackContents { context: cx.clone(), ..StackContents::default() };
        match &pending.what {
            Triggering::Ability(ability) => stacked.triggered = Some(ability.clone()),
            Triggering::Reminder(text) => stacked.by_hand = Some(text.clone()),
            Triggering::Reflexive(_) => {}
        }
        let id = self.game.stack_ability(cx.source, cx.you, stacked.clone());
        let source = self.object(cx.source).clone();
        let aim = TargetingSource { source: &source, itself: Some(id) };
        let chosen = body_of(pending)
            .map_or(Ok(Vec::new()), |body| self.choose_parts(body, None, aim, None, &mut stacked.context));
        stacked.parts = match chosen {
            // CR 603.3d
            Err(Unwind::Reverse(_)) => {
                self.say(LogKind::Plain, |line| line.stack_object(id).text(" has no legal target"));
                self.game.take_from_zone(id, None);
                return Ok(());
            }
            parts => parts?,
        };
        body_of(pending).inspect(|body| self.game.spend_modes(body, cx.source, &stacked.parts));
        self.game.edit(id, |ability| ability.stacked = Some(Arc::new(stacked)));
        self.say(LogKind::Play, |line| {
            line.playing(crate::Happening::Trigger, id).card(cx.source).text(" triggers").targeting(id)
        });
        self.announce(self.first_targeting_events(id))
    }
}
