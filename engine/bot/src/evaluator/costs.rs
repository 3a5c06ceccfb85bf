//! What paying a cost takes.

use rummage_model::{Amount, Cost, CounterKind, Group, ManaCost, Zone};
use rummage_rules::PlayerId;

use super::{Evaluator, Scope, Thing, is_land};

impl<'a> Evaluator<'a> {
    /// What it is worth to me that the chooser pays all of it but the mana.
    pub fn paying(&self, cost: &[Cost], scope: &mut Scope<'a>) -> f32 {
        cost.iter().map(|part| self.paying_part(part, scope)).sum()
    }

    fn paying_part(&self, cost: &Cost, scope: &mut Scope<'a>) -> f32 {
        let payer = scope.chooser();
        let this = scope.this.map(Thing::Object);
        let done = match cost {
            Cost::Mana(_)
            | Cost::GenericMana(_)
            | Cost::Untap
            | Cost::Reveal(_)
            | Cost::NonzeroX
            | Cost::OnlyChosenColor => return 0.0,
            Cost::ManaCostOf(_) | Cost::Waterbend(_) | Cost::Less(..) | Cost::LessManaCostOf(_) => return 0.0,
            Cost::LessColored(_) | Cost::OnlyOnX(_) | Cost::OfKeyword(_) => return 0.0,
            Cost::RemoveCountersAmong(_, amount, _) => {
                return -1.2 * self.side(payer) * self.amount(amount, scope) as f32;
            }
            Cost::Times(times, cost) => return self.amount(times, scope).max(0) as f32 * self.paying(cost, scope),
            Cost::Do(effect) => self.effect(effect, scope),
            Cost::Tap => return this.map_or(0.0, |this| self.tapping(this, true)),
            Cost::Life(amount) => return self.losing_life(payer, self.amount(amount, scope)),
            Cost::Energy(amount) => return -0.4 * self.side(payer) * self.amount(amount, scope) as f32,
            Cost::Mill(amount) => return self.milling(payer, self.amount(amount, scope)),
            Cost::AddLoyalty(amount) | Cost::RemoveLoyalty(amount) => {
                let change = self.amount(amount, scope) * if matches!(cost, Cost::AddLoyalty(_)) { 1 } else { -1 };
                return this.map_or(0.0, |this| self.adding_counters(this, CounterKind::Loyalty, change, scope));
            }
            Cost::OneOf(options) => {
                let value = |option: &Vec<Cost>| {
                    self.side(payer) * self.paying(option, &mut scope.clone())
                        - 0.6 * self.mana_in(option, scope) as f32
                };
                return options.iter().map(value).reduce(f32::max).unwrap_or(0.0) / self.side(payer);
            }
            Cost::Sacrifice(what) | Cost::Discard(what) => self.give_up(payer, what, Zone::Graveyard, scope),
            Cost::Move(what, to) => self.give_up(payer, what, to.zone(), scope),
            Cost::TapUntapped(what) => {
                let mut untapped = self.members(what.group(), scope);
                untapped
                    .retain(|thing| thing.controller() == payer && thing.object().is_some_and(|it| !it.is_tapped()));
                self.select_among(untapped, what, scope, |thing, _| self.tapping(thing, true))
            }
            Cost::RemoveCounters(kind, amount, what) | Cost::PutCounters(kind, amount, what) => {
                let change = self.amount(amount, scope) * if matches!(cost, Cost::PutCounters(..)) { 1 } else { -1 };
                self.select(what, scope, |thing, scope| self.adding_counters(thing, *kind, change, scope))
            }
        };
        scope.paid.extend(done.things);
        done.value
    }

    pub fn mana_in(&self, cost: &[Cost], scope: &Scope<'a>) -> u32 {
        let times = |amount: &Amount| self.amount(amount, scope).max(0) as u32;
        let cost_of = |what: &Group| self.objects(what, scope).first().map_or(0, |it| it.mana_value().max(0) as u32);
        let more = |part: &Cost| match part {
            Cost::Mana(cost) => mana_with_x(cost, scope.x),
            Cost::GenericMana(amount) | Cost::Waterbend(amount) => times(amount),
            Cost::ManaCostOf(what) => cost_of(what),
            Cost::Times(amount, cost) => self.mana_in(cost, scope).saturating_mul(times(amount)),
            _ => 0,
        };
        let less = |part: &Cost| match part {
            Cost::Less(mana, amount) => mana.mana_value().saturating_mul(times(amount)),
            Cost::LessManaCostOf(what) => cost_of(what),
            _ => 0,
        };
        cost.iter().map(less).fold(cost.iter().map(more).fold(0, u32::saturating_add), u32::saturating_sub)
    }

    /// What one mana is worth to a player who is asked to pay it now. Mine is spare unless I have yet to use it.
    pub(super) fn mana_worth(&self, player: PlayerId) -> f32 {
        if player != self.me || self.is_before_attack_of(player) { 0.8 } else { 0.1 }
    }

    /// Whether I could cast more now with another untapped land.
    pub fn could_use_one_more_mana(&self) -> bool {
        let most = (self.seen.available_mana() as usize + 1).min(63);
        // A bit for each total that some of the cards cost together.
        let mut totals = 1u64;
        for card in self.playable_cards().filter(|card| !is_land(*card) && !card.is_assisted()) {
            let cost = (card.mana_value().max(0) as u32).saturating_add(self.seen.tax(card));
            totals |= totals.checked_shl(cost).unwrap_or(0);
        }
        self.seen.is_active(self.me) && totals >> most & 1 == 1
    }
}

pub(crate) fn mana_with_x(cost: &ManaCost, x: i32) -> u32 {
    cost.mana_value().saturating_add(cost.x_count().saturating_mul(x.max(0) as u32))
}
