//! Paying to attack or block (CR 508.1h-j, 509.1d-f).

use rummage_model::{ManaCost, Rule};

use crate::mana::{Consumable, ManaDue, ManaSources, Need, Spend};
use crate::referee::{Flow, Referee};
use crate::{Game, ObjectId, PlayerId};

/// How often a team may give up paying for a declaration and make one as dear. Without a limit it might never end.
const TRIES: usize = 5;

/// A creature in a declaration.
pub(super) struct Declared {
    pub creature: ObjectId,
    pub cost: u32,
    /// The parts of that which are not generic mana.
    pub symbols: Vec<ManaCost>,
    /// The part of the cost that is life.
    pub life: u32,
    /// It taps to attack, and so not for mana.
    pub taps: bool,
}

impl Game {
    /// The most that the players could pay together.
    pub(super) fn budget_of(&self, team: &[PlayerId]) -> u32 {
        let may_take_life = self.any_rule(&[], |rule, _| matches!(rule, Rule::AttackCostsSymbols { .. }));
        let takes_life = self.any_rule(&[], |rule, _| matches!(rule, Rule::AttackCostsLife { .. }));
        let by_life = |player| match (takes_life, may_take_life) {
            (true, _) => self.life_to_pay_with(player, false),
            (false, true) => self.life_to_pay_with(player, false) / 2,
            (false, false) => 0,
        };
        let most = |player: &PlayerId| self.most_mana_at_any_cost(*player).saturating_add(by_life(*player));
        team.iter().map(most).fold(0, u32::saturating_add)
    }

    /// CR 508.1f
    pub(super) fn taps_to_attack(&self, creature: ObjectId) -> bool {
        use rummage_model::{CombatRule, Keyword};
        !self.object(creature).now.has(Keyword::Vigilance)
            && !self.any_rule(&[], |rule, scope| {
                matches!(rule, Rule::Combat(CombatRule::AttacksWithoutTapping(what)) if self.includes(what, creature, scope))
            })
    }

    pub(super) fn life_to_attack(&self, creature: ObjectId, defender: crate::Entity) -> u32 {
        let rules = self.rules(&[], |rule, scope| {
            matches!(rule, Rule::AttackCostsLife { attacker, whom, .. }
                if self.includes(attacker, creature, scope) && self.includes(whom, defender, scope))
        });
        let each = rules.iter().map(|rule| match rule.effect {
            Rule::AttackCostsLife { life, .. } => self.quantity(life, rule.scope.acting(creature).receiving(defender)),
            _ => 0,
        });
        each.fold(0, u32::saturating_add)
    }
    pub(super) fn symbols_to_attack(&self, creature: ObjectId, defender: crate::Entity) -> Vec<ManaCost> {
        let rules = self.rules(&[], |rule, scope| {
            matches!(rule, Rule::AttackCostsSymbols { attacker, whom, .. }
                if self.includes(attacker, creature, scope) && self.includes(whom, defender, scope))
        });
        let symbols = rules.iter().filter_map(|rule| match rule.effect {
            Rule::AttackCostsSymbols { mana, .. } => Some(mana.clone()),
            _ => None,
        });
        symbols.collect()
    }
}

impl Referee<'_> {
    /// How many Phyrexian symbols are paid with life, and the mana that this leaves (CR 107.4f).
    fn choose_life_for(&mut self, player: PlayerId, mana_due: ManaDue, demands: &[Need]) -> Flow<(u32, ManaDue)> {
        if mana_due.phyrexian_symbols() == 0 {
            return Ok((0, mana_due));
        }
        let (mana_sources, held) = (ManaSources::new(player), self.life_to_pay_with(player, false));
        let way = |by_life: u32| {
            let demands = [demands, &[Need::Amount { of: Consumable::Life, amount: 2 * by_life, held }][..]].concat();
            let can_pay = |left: &ManaDue| mana_sources.can_pay(self.game, left, Spend::Other, &demands);
            Some((by_life, mana_due.without_phyrexian(by_life).find(can_pay)?))
        };
        let ways: Vec<(u32, ManaDue)> = (0..=mana_due.phyrexian_symbols().min(held / 2)).filter_map(way).collect();
        let (Some((least, _)), Some((most, _))) = (ways.first(), ways.last()) else { return Ok((0, mana_due)) };
        let asking = crate::referee::Asking::new(player, None, crate::Purpose::PhyrexianLife);
        let by_life = self.ask_number(asking, *least, *most)?;
        Ok(ways.into_iter().find(|way| way.0 == by_life).unwrap_or((0, mana_due)))
    }

    /// Each player pays for their own creatures, or nobody pays. Says whether they did. If not, `budget` is lowered
    /// where they could not, or have given up too often.
    pub(super) fn pay_for_declaration(
        &mut self,
        team: &[PlayerId],
        declared: &[Declared],
        budget: &mut u32,
        given_up: &mut usize,
    ) -> Flow<bool> {
        let cost_of = |all: &[&Declared]| all.iter().map(|it| it.cost).fold(0, u32::saturating_add);
        let total = cost_of(&declared.iter().collect::<Vec<_>>());
        if total == 0 {
            return Ok(true);
        }
        let mut before = None;
        for (place, player) in team.iter().copied().enumerate() {
            let own: Vec<&Declared> =
                declared.iter().filter(|it| self.object(it.creature).controller() == player).collect();
            let (mut mana_due, mana_sources) = (ManaDue::of_generic(cost_of(&own)), ManaSources::new(player));
            let life = own.iter().map(|it| it.life).fold(0, u32::saturating_add);
            let held = self.life_to_pay_with(player, false);
            mana_due.reduce_generic(life);
            for mana in own.iter().flat_map(|it| &it.symbols) {
                mana_due.reduce_generic(mana.mana_value());
                mana_due.add(mana, 1, 0);
            }
            let tapping = own.iter().filter(|it| it.taps).map(|it| Consumable::Untapped(it.creature));
            let mut demands: Vec<Need> = tapping.map(Need::whole).collect();
            demands.extend((life > 0).then_some(Need::Amount { of: Consumable::Life, amount: life, held }));
            let (by_life, mana_due) = self.choose_life_for(player, mana_due, &demands)?;
            let life = life.saturating_add(2 * by_life);
            let is_possible = life <= held && mana_sources.can_pay(self.game, &mana_due, Spend::Other, &demands);
            // A creature that is declared is sacrificed for the mana only if nothing else will do.
            let tapped = demands.len();
            demands.extend(own.iter().map(|it| Need::whole(Consumable::Object(it.creature))));
            if !mana_sources.can_pay(self.game, &mana_due, Spend::Other, &demands) {
                demands.truncate(tapped);
            }
            let so_far = (place + 1 < team.len() && !mana_due.is_free()).then(|| self.game.clone());
            let pay =
                |referee: &mut Self| referee.pay_mana((player, None), &mana_due, Spend::Other, &demands, |_| true);
            if life > held || self.attempt(player, pay)?.is_none() {
                before.into_iter().for_each(|(game, payer)| self.go_back_to(game, payer));
                *given_up += 1;
                if !is_possible || *given_up >= TRIES {
                    // What is required costs nothing (CR 508.1d, 509.1c).
                    *budget = total - 1;
                }
                return Ok(false);
            }
            self.happen((life > 0).then_some(crate::gate::Proposal::PayLife(player, life)))?;
            before = before.or(so_far.map(|game| (game, player)));
        }
        Ok(true)
    }
}
