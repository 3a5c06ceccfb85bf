//! Instructions that leave it to a player how much goes where: life totals, and counters from among permanents.

use rummage_model::{CounterKind, Group};

use crate::gate::Proposal;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, EffectOutcome, EventKind};
use crate::{Item, PlayerId, Purpose};

impl Referee<'_> {
    /// Each player in turn is given a total that is left. One who is to keep theirs is given their own.
    pub(super) fn redistribute_life(&mut self, who: &Group, cx: &Context) -> Flow<EffectOutcome> {
        let mut players = self.players_in(who, cx.scope());
        // CR 810.9f: only one member of a team that shares its life.
        players.retain(|player| self.primary_player(*player) == *player || !self.settings.sides.act_as_one());
        let (mut left, mut proposals) = (players.clone(), Vec::new());
        for (place, player) in players.iter().copied().enumerate() {
            let leaves_a_way = |from: &PlayerId| {
                let others: Vec<PlayerId> = left.iter().copied().filter(|other| other != from).collect();
                self.can_take_total(player, *from) && self.can_share_totals(&players[place + 1..], &others)
            };
            let options: Vec<PlayerId> = left.iter().copied().filter(leaves_a_way).collect();
            let asking = Asking::new(cx.chooser(), cx.source, Purpose::LifeTotalFor(player));
            let picked = self.ask_which(asking, options.iter().map(|from| Item::Entity((*from).into())))?;
            let Some(from) = options.get(picked).copied() else { continue };
            left.retain(|other| *other != from);
            let change = self.life(from).saturating_sub(self.life(player));
            proposals.extend(match change {
                0 => None,
                1.. => Some(Proposal::GainLife(player, change.unsigned_abs())),
                _ => Some(Proposal::LoseLife(player, change.unsigned_abs())),
            });
        }
        self.happen(proposals).map(|_| EffectOutcome::simply())
    }

    /// CR 119.7, 119.8
    fn can_take_total(&self, player: PlayerId, from: PlayerId) -> bool {
        let change = self.life(from).cmp(&self.life(player));
        !self.any_rule(&[], |rule, scope| match rule {
            rummage_model::Rule::CantGainLife(who) => change.is_gt() && self.includes(who, player, scope),
            rummage_model::Rule::CantLoseLife(who) => change.is_lt() && self.includes(who, player, scope),
            _ => false,
        })
    }

    fn can_share_totals(&self, players: &[PlayerId], totals: &[PlayerId]) -> bool {
        let Some((player, rest)) = players.split_first() else { return true };
        totals.iter().any(|from| {
            let others: Vec<PlayerId> = totals.iter().copied().filter(|other| other != from).collect();
            self.can_take_total(*player, *from) && self.can_share_totals(rest, &others)
        })
    }

    pub(super) fn remove_some_counters(
        &mut self,
        wanted: Option<CounterKind>,
        mut left: u32,
        from: &Group,
        cx: &Context,
    ) -> Flow<EffectOutcome> {
        let mut proposals = Vec::new();
        for (holder, kind, most) in self.counters_among(wanted, from, cx.scope()) {
            let count =
                self.ask_number(Asking::new(cx.chooser(), holder, Purpose::CountersToTake(kind)), 0, most.min(left))?;
            left = left.saturating_sub(count);
            proposals.extend((count > 0).then_some(Proposal::RemoveCounters { from: holder.into(), kind, count }));
        }
        let events = self.happen(proposals)?;
        let removed = events.iter().filter(|event| matches!(event.kind, EventKind::LostCounters { .. }));
        let amount = removed.fold(0, |total: i32, event| total.saturating_add(event.amount));
        Ok(EffectOutcome { amount, ..EffectOutcome::simply() })
    }
}
