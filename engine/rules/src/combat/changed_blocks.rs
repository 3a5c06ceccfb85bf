//! Effects that change what a creature blocks (CR 509.3).

use rummage_model::{Group, Selection};

use crate::referee::{Flow, Referee};
use crate::state::{Context, EffectOutcome, Event, EventKind};
use crate::{Entity, ObjectId, Verb};

/// The amount of a block's event where the attacker was blocked already, and so doesn't "become blocked" (CR 509.3c).
const OF_BLOCKED_ATTACKER: i32 = 2;

impl Referee<'_> {
    pub fn begin_blocking(&mut self, blocker: &Group, attacker: &Selection, cx: &Context) -> Flow<EffectOutcome> {
        let mut blockers = self.permanents_in(blocker, cx.scope()).into_iter();
        let Some(blocker) = blockers.find(|id| self.object(*id).is_creature()) else {
            return Ok(EffectOutcome::default());
        };
        let player = self.object(blocker).controller();
        let mut among = self.selectable(attacker.group(), cx.chooser(), Verb::Choose, cx.scope());
        among.retain(|it| {
            let role = it.object().map(|id| &self.object(id).combat).filter(|role| role.attacking.is_some());
            role.and_then(|role| role.defending_player).is_some_and(|it| self.act_as_one(it, player))
        });
        if let Selection::Some(choice) = attacker {
            among = self.choose(choice, among, cx.chooser(), Verb::Choose, cx.scope())?.entities;
        }
        let attackers: Vec<ObjectId> =
            among.into_iter().filter_map(Entity::object).flat_map(|id| self.band_of(id)).collect();
        let mut events = Vec::new();
        for attacker in attackers.iter().copied() {
            let amount = if self.object(attacker).combat.blocked == Some(true) { OF_BLOCKED_ATTACKER } else { 1 };
            self.game.edit(attacker, |it| it.combat.blocked = Some(true));
            self.game.edit(blocker, |it| it.combat.blocking.push(attacker));
            events.push(Event::about(EventKind::Blocked, player, blocker).and(attacker).of_amount(amount));
        }
        self.announce(events)?;
        Ok(EffectOutcome::to(attackers))
    }

    /// The creatures were blockers already, so none of them "blocks" (CR 509.3a).
    pub fn exchange_blockers(&mut self, attackers: &Group, cx: &Context) -> Flow<EffectOutcome> {
        let [first, second] = self.permanents_in(attackers, cx.scope())[..] else {
            return Ok(EffectOutcome::default());
        };
        let mut moves = Vec::new();
        for (from, to) in [(first, second), (second, first)] {
            for blocker in self.permanents().filter(|it| it.combat.blocking.contains(&from)) {
                let defender = self.object(to).combat.defending_player;
                let is_attacked = defender.is_some_and(|it| self.act_as_one(it, blocker.controller()));
                if !is_attacked || !self.can_block(blocker, self.object(to)) {
                    return Ok(EffectOutcome::default());
                }
                moves.extend((!blocker.combat.blocking.contains(&to)).then_some((blocker.id, from, to)));
            }
        }
        let mut events = Vec::new();
        for (blocker, from, to) in moves {
            self.game.edit(blocker, |it| {
                it.combat.blocking.retain(|blocked| *blocked != from);
                it.combat.blocking.push(to);
            });
            let player = self.object(blocker).controller();
            events.push(Event::about(EventKind::Blocked, player, blocker).and(to).of_amount(0));
        }
        self.announce(events)?;
        Ok(EffectOutcome::to([first, second]))
    }
}
