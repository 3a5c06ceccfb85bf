//! Paying to attack or block (CR 508.1h-j, 509.1d-f).

use crate::mana::{Consumable, ManaDue, ManaSources, Need, Spend};
use crate::referee::{Flow, Referee};
use crate::{Game, ObjectId, PlayerId};

/// How often a team may give up paying for a declaration and make one as dear. Without a limit it might never end.
const TRIES: usize = 5;

/// A creature in a declaration.
pub(super) struct Declared {
    pub creature: ObjectId,
    pub cost: u32,
    /// It taps to attack, and so not for mana.
    pub taps: bool,
}

impl Game {
    /// The most that the players could pay together.
    pub(super) fn budget_of(&self, team: &[PlayerId]) -> u32 {
        team.iter().map(|player| self.most_mana_at_any_cost(*player)).fold(0, u32::saturating_add)
    }
}

impl Referee<'_> {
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
            let (mana_due, mana_sources) = (ManaDue::of_generic(cost_of(&own)), ManaSources::new(player));
            let tapping = own.iter().filter(|it| it.taps).map(|it| Consumable::Untapped(it.creature));
            let mut demands: Vec<Need> = tapping.map(Need::whole).collect();
            let is_possible = mana_sources.can_pay(self.game, &mana_due, Spend::Other, &demands);
            // A creature that is declared is sacrificed for the mana only if nothing else will do.
            let tapped = demands.len();
            demands.extend(own.iter().map(|it| Need::whole(Consumable::Object(it.creature))));
            if !mana_sources.can_pay(self.game, &mana_due, Spend::Other, &demands) {
                demands.truncate(tapped);
            }
            let so_far = (place + 1 < team.len() && !mana_due.is_free()).then(|| self.game.clone());
            let pay =
                |referee: &mut Self| referee.pay_mana((player, None), &mana_due, Spend::Other, &demands, |_| true);
            if self.attempt(player, pay)?.is_none() {
                before.into_iter().for_each(|(game, payer)| self.go_back_to(game, payer));
                *given_up += 1;
                if !is_possible || *given_up >= TRIES {
                    // What is required costs nothing (CR 508.1d, 509.1c).
                    *budget = total - 1;
                }
                return Ok(false);
            }
            before = before.or(so_far.map(|game| (game, player)));
        }
        Ok(true)
    }
}
