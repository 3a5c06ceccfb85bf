//! Paying a whole cost (CR 601.2g-h).

use std::borrow::Cow;

use rummage_model::{Amount, Cost, Count, Destination, Effect, ManaCost, Resource, Selection};

use super::charge::{Charge, has_assist};
use super::costs::selection_of;
use super::needs::is_picked;
use super::x::largest;
use crate::gate::Proposal;
use crate::mana::{Bill, Spend, Wallet};
use crate::referee::{Asking, Flow, Referee, Unwind};
use crate::state::{Context, Entities, Mana, Scope};
use crate::{Entity, Game, Item, ObjectId, Pick, PlayerId, Purpose};

pub(super) const CANT_PAY: Unwind = Unwind::Reverse(Some("The cost can't be paid."));

/// What went toward the mana of a cost.
pub(super) struct Receipt {
    pub mana: Vec<Mana>,
    /// The Phyrexian symbols that were paid with life.
    pub by_life: u32,
}

fn is_chosen(cost: &Cost) -> bool {
    matches!(selection_of(cost), Some((Selection::Some(_), _)))
}

fn is_random(cost: &Cost) -> bool {
    matches!(selection_of(cost), Some((Selection::Some(choice), _)) if choice.at_random)
}

/// "The sacrificed creature" is not the source, when something else was sacrificed as well.
fn paid_objects(costs: &[Cost], selections: &[Entities], source: ObjectId) -> Entities {
    let parts = costs.iter().zip(selections);
    parts
        .flat_map(|(cost, selected)| selected.iter().filter(move |it| **it != source.into() || is_chosen(cost)))
        .copied()
        .collect()
}

impl Referee<'_> {
    /// Makes every choice, then pays the mana, then the rest.
    pub(super) fn pay(&mut self, charge: Charge, cx: &mut Context) -> Flow<Receipt> {
        let (receipt, last) = self.pay_all_but_last(charge, cx)?;
        self.move_things(last, cx).map(|_| receipt)
    }

    /// The same, but it gives the events of the last action, which have yet to happen.
    fn pay_all_but_last(&mut self, charge: Charge, cx: &mut Context) -> Flow<(Receipt, Vec<Proposal>)> {
        let (player, wallet) = (charge.player, Wallet::new(charge.player));
        let charge = self.choose_among_costs(charge, cx.scope().acting(player), &wallet)?;
        let selections = self.select_for_costs(&charge, cx.scope().acting(player), &wallet)?;
        let so_far = Context { paid: paid_objects(&charge.costs, &selections, cx.source), ..cx.clone() };
        let scope = cx.scope().acting(player);
        let mut bill = self.bill(&charge, if so_far.paid.is_empty() { scope } else { so_far.scope().acting(player) });

        let before = has_assist(charge.spend).then(|| self.game.clone());
        let help = if before.is_some() { self.ask_for_assistance(&mut bill, &charge, cx.source)? } else { Vec::new() };
        let still_possible = |game: &Game| {
            let is_there = |cost: &Cost, it: &Entity| {
                game.is_present(*it)
                    && !(matches!(cost, Cost::TapUntapped(_)) && it.object().is_some_and(|id| game.object(id).tapped))
            };
            charge.costs.iter().zip(&selections).all(|(cost, selected)| selected.iter().all(|it| is_there(cost, it)))
                && charge.costs.iter().all(|cost| game.can_pay_part(cost, player, scope, &[]))
        };
        let paid = self.choose_bill(bill, &charge, &selections, scope, &wallet).and_then(|(by_life, bill)| {
            let demands = if bill.is_free() {
                Vec::new()
            } else {
                self.demands_with_life(&charge, scope, &selections, 2 * by_life)
            };
            let has_life = |game: &Game| by_life == 0 || game.life(player).max(0).unsigned_abs() >= 2 * by_life;
            let still_possible = |game: &Game| still_possible(game) && has_life(game);
            let mana = self.pay_mana((player, Some(cx.source)), &bill, charge.spend, &demands, still_possible)?;
            Ok(Receipt { mana: [help, mana].concat(), by_life })
        });
        if let (Err(Unwind::Reverse(_)), Some(before)) = (&paid, before) {
            self.go_back_to(before, player);
        }
        let receipt = paid?;
        self.happen((receipt.by_life > 0).then_some(Proposal::PayLife(player, 2 * receipt.by_life)))?;
        Ok((receipt, self.pay_other_parts(&charge.costs, selections, player, cx)?))
    }

    /// Leaves only plain parts.
    fn choose_among_costs<'c>(&mut self, mut charge: Charge<'c>, scope: Scope, wallet: &Wallet) -> Flow<Charge<'c>> {
        loop {
            if let Some(plainer) = self.spelled_out(&charge, scope) {
                charge = plainer;
                continue;
            }
            let Some((place, options)) = charge.first_choice() else { return Ok(charge) };
            let mut options = options.to_vec();
            options.retain(|option| self.can_pay(&charge.with_option(place, option), scope, wallet));
            let items = options.iter().map(|option| Item::Cost(None, option.clone()));
            let which = self.ask_which(Asking::new(charge.player, scope.source, Purpose::WayToPay), items)?;
            charge = charge.with_option(place, options.get(which).ok_or(CANT_PAY)?);
        }
    }

    /// How many Phyrexian symbols are paid with life, and the mana that this leaves.
    fn choose_bill(
        &mut self,
        bill: Bill,
        charge: &Charge,
        selected: &[Entities],
        scope: Scope,
        wallet: &Wallet,
    ) -> Flow<(u32, Bill)> {
        if bill.phyrexian_symbols() == 0 {
            return Ok((0, bill));
        }
        let bills: Vec<_> = self.affordable_bills(&bill, charge, selected, scope, wallet).collect();
        let (Some((least, _)), Some((most, _))) = (bills.first(), bills.last()) else { return Ok((0, bill)) };
        let by_life =
            self.ask_number(Asking::new(charge.player, scope.source, Purpose::PhyrexianLife), *least, *most)?;
        bills.into_iter().find(|(count, _)| *count == by_life).ok_or(CANT_PAY)
    }

    /// CR 702.132a. Takes what another player pays off the bill, and gives that mana.
    fn ask_for_assistance(&mut self, bill: &mut Bill, charge: &Charge, spell: ObjectId) -> Flow<Vec<Mana>> {
        let others: Vec<PlayerId> = self
            .turn_order()
            .filter(|it| *it != charge.player && self.is_in_range(charge.player, *it))
            .filter(|it| bill.generic() > 0 && self.most_mana_at_any_cost(*it) > 0)
            .collect();
        if others.is_empty() {
            return Ok(Vec::new());
        }
        let pick = Pick::new(others.iter().map(|it| Item::Entity((*it).into())), 0, 1);
        let Some(helper) = self
            .ask_pick(Asking::new(charge.player, spell, Purpose::Assistant), pick)?
            .first()
            .map(|place| others[*place])
        else {
            return Ok(Vec::new());
        };
        let most = self.most_mana_at_any_cost(helper).min(bill.generic());
        let amount = self.cancellably(false, |referee| {
            referee.ask_number(Asking::new(helper, spell, Purpose::PayAny(Resource::Mana)), 0, most)
        })?;
        let share = Bill::of_generic(amount);
        let mana = self
            .attempt(helper, |referee| referee.pay_mana((helper, Some(spell)), &share, charge.spend, &[], |_| true))?
            .unwrap_or_default();
        bill.reduce(&ManaCost::generic(mana.len() as u32), 1, 0);
        Ok(mana)
    }

    /// What each part will use.
    fn select_for_costs(&mut self, charge: &Charge, scope: Scope, wallet: &Wallet) -> Flow<Vec<Entities>> {
        let (mut selections, mut leaving) = (Vec::new(), Vec::new());
        for cost in &charge.costs {
            let taken = [self.kept_from(cost, charge, scope), leaving.clone()].concat();
            if !self.can_pay_part(cost, charge.player, scope, &taken) {
                return Err(CANT_PAY);
            }
            let mut selected = self.usable_for(cost, charge.player, scope, &taken);
            // What is taken at random is taken last, so that cancelling can't reroll it.
            if let Some((Selection::Some(choice), verb)) = selection_of(cost) {
                let mut choice = Cow::Borrowed(&**choice);
                if charge.part_that_reduces() == Some(cost) {
                    selected.retain(|victim| self.can_pay_by_using(*victim, charge, scope, wallet));
                    if matches!(cost, Cost::Sacrifice(_)) || !self.can_pay_bill(charge, &[], scope, wallet) {
                        selected.first().ok_or(CANT_PAY)?;
                        choice.to_mut().count = Count::ONE;
                    }
                } else if is_picked(cost) && !choice.at_random && self.bounds(&choice.count, scope) == (1, 1) {
                    self.keep_those_that_leave_enough(&mut selected, charge, &selections, scope, wallet);
                }
                selected = match choice.at_random {
                    true => Entities::new(),
                    false => self.choose(&choice, selected, charge.player, verb, scope)?.entities,
                };
            }
            if matches!(cost, Cost::Sacrifice(_) | Cost::Discard(_) | Cost::Move(..)) {
                leaving.extend(selected.iter().filter_map(|entity| entity.object()));
            }
            selections.push(selected);
        }
        Ok(selections)
    }

    /// Drops the candidates for the next part that the rest of the cost can't do without, unless that is all of them.
    fn keep_those_that_leave_enough(
        &self,
        candidates: &mut Entities,
        charge: &Charge,
        so_far: &[Entities],
        scope: Scope,
        wallet: &Wallet,
    ) {
        // One that will do speaks for its namesakes, so that a wide board takes few searches.
        let mut will_do = Vec::new();
        let mut leaves_enough = |it: &Entity| {
            let kind = it.object().map(|id| (self.object(id).name(), self.object(id).tapped));
            let selected = || [so_far, &[[*it].into_iter().collect()]].concat();
            if !will_do.contains(&kind) && self.can_pay_bill(charge, &selected(), scope, wallet) {
                will_do.push(kind);
            }
            will_do.contains(&kind)
        };
        let kept: Entities = candidates.iter().copied().filter(|it| leaves_enough(it)).collect();
        if !kept.is_empty() {
            *candidates = kept;
        }
    }

    /// CR 601.2h: what involves chance or the library comes last. Neighbouring parts that do the same thing, as in
    /// "Sacrifice a creature and a land", are one action. The last action's events are given, and have yet to happen.
    pub(super) fn pay_other_parts(
        &mut self,
        costs: &[Cost],
        selections: Vec<Entities>,
        player: PlayerId,
        cx: &mut Context,
    ) -> Flow<Vec<Proposal>> {
        let mut parts: Vec<(&Cost, Entities)> = costs.iter().zip(selections).collect();
        parts.sort_by_key(|(cost, _)| is_random(cost) || matches!(cost, Cost::Mill(_)));
        let verb = |cost: &Cost| selection_of(cost).filter(|_| !is_random(cost)).map(|(_, verb)| verb);
        let (mut paid, mut proposals) = (Entities::new(), Vec::new());
        for action in parts.chunk_by_mut(|a, b| verb(a.0).is_some() && verb(a.0) == verb(b.0)) {
            self.move_things(std::mem::take(&mut proposals), cx)?;
            for (cost, selected) in action.iter_mut() {
                proposals.extend(self.prepare_part(cost, selected, player, cx)?);
            }
            for (cost, selected) in action {
                paid.extend(paid_objects(std::slice::from_ref(cost), std::slice::from_ref(selected), cx.source));
            }
            if !paid.is_empty() {
                cx.paid = paid.clone();
            }
        }
        Ok(proposals)
    }

    /// Carries out a part that is no event, and gives the events of any other.
    fn prepare_part(
        &mut self,
        cost: &Cost,
        selected: &mut Entities,
        player: PlayerId,
        cx: &mut Context,
    ) -> Flow<Vec<Proposal>> {
        let scope = cx.scope().acting(player);
        if let Some((Selection::Some(choice), verb)) = selection_of(cost).filter(|_| is_random(cost)) {
            *selected = self.choose(choice, self.usable_for(cost, player, scope, &[]), player, verb, scope)?.entities;
        }
        let objects = || selected.iter().filter_map(|entity| entity.object()).collect::<Vec<_>>();
        match cost {
            Cost::Reveal(_) => self.reveal(player, &objects()),
            Cost::Move(_, Destination::Library(place)) => {
                let cards =
                    self.cancellably(false, |referee| referee.arrange(player, Some(scope.source), objects(), *place))?;
                *selected = cards.into_iter().map(Entity::from).collect();
            }
            Cost::Do(effect) => {
                let outer = cx.actor.replace(player.into());
                self.cancellably(false, |referee| referee.run(effect, cx))?;
                cx.actor = outer;
            }
            _ => {}
        }
        Ok(self.proposals_for(cost, selected, player, cx.scope().acting(player)))
    }

    /// "You may pay", and "unless that player pays" (CR 118.12). If they do, it gives the events that complete the payment.
    pub fn pay_if_willing(
        &mut self,
        player: PlayerId,
        cost: &[Cost],
        otherwise: Option<Box<Effect>>,
        cx: &mut Context,
    ) -> Flow<Option<Vec<Proposal>>> {
        let (charge, wallet) =
            (self.with_rules(Charge::new(player, cost.to_vec(), Spend::Other), |_, _| false), Wallet::new(player));
        // An X that the spell or ability already has is not chosen again: "unless its controller pays {X}".
        let largest_x =
            (charge.has_x() && cx.x.is_none()).then(|| self.largest_x(&charge, cx.scope(), &wallet)).flatten();
        let asking = Asking::new(player, cx.source, Purpose::Pay { cost: cost.to_vec(), otherwise });
        if !self.can_pay(&charge, cx.scope(), &wallet) || !self.ask_yes_no(asking, false)? {
            return Ok(None);
        }
        let paid = self.attempt(player, |referee| {
            if let Some(most) = largest_x {
                cx.x = Some(referee.ask_number(Asking::new(player, cx.source, Purpose::X), 0, most)? as i32);
            }
            referee.pay_all_but_last(charge, cx)
        })?;
        if paid.is_some() {
            self.log_payment(player, cost, cx.source);
        }
        Ok(paid.map(|(_, last)| last))
    }

    /// Gives how much they paid.
    pub fn pay_any_amount(&mut self, player: PlayerId, what: Resource, cx: &mut Context) -> Flow<u32> {
        let cost = |amount: u32| match what {
            Resource::Mana => vec![Cost::Mana(ManaCost::generic(amount))],
            Resource::Life => vec![Cost::Life(Amount::Is(amount as i32))],
            Resource::Energy => vec![Cost::Energy(Amount::Is(amount as i32))],
        };
        let (charge, wallet) = (|amount| Charge::new(player, cost(amount), Spend::Other), Wallet::new(player));
        let most = largest(|amount| self.can_pay(&charge(amount), cx.scope(), &wallet)).unwrap_or(0);
        let amount = self.ask_number(Asking::new(player, cx.source, Purpose::PayAny(what)), 0, most)?;
        if amount == 0 || self.attempt(player, |referee| referee.pay(charge(amount), cx))?.is_none() {
            return Ok(0);
        }
        self.log_payment(player, &cost(amount), cx.source);
        Ok(amount)
    }
}
