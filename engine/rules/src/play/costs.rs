//! Working out and paying costs (CR 118, 601.2f-h).

use rummage_model::{Amount, Cost, Count, CounterKind, Effect, Price, Selection, Zone};

use crate::gate::{Cause, Proposal};
use crate::mana::{Bill, Spend, Wallet};
use crate::referee::{Asking, Flow, Referee, Unwind};
use crate::state::{Context, Entities, Mana, Scope};
use crate::{Entity, Game, Item, ObjectId, PlayerId, Purpose, Verb};

/// The largest X that can be chosen.
const X_LIMIT: u32 = 10_000;

pub(super) const CANT_PAY: Unwind = Unwind::Reverse(Some("The cost can't be paid."));

/// Everything that one player owes for one thing.
#[derive(Clone)]
pub(super) struct Charge<'a> {
    pub player: PlayerId,
    pub costs: Vec<Cost>,
    pub spend: Spend<'a>,
    /// Increases and reductions, each with how many times it applies.
    pub prices: Vec<(Price, u32)>,
    pub any_mana: bool,
}

impl<'a> Charge<'a> {
    pub fn new(player: PlayerId, costs: Vec<Cost>, spend: Spend<'a>) -> Charge<'a> {
        Charge { player, costs, spend, prices: Vec::new(), any_mana: false }
    }

    /// Whether the payer chooses an X (CR 107.3a).
    pub fn has_x(&self) -> bool {
        self.costs.iter().any(has_x)
    }
}

fn has_x(cost: &Cost) -> bool {
    let counts_x =
        |what: &Selection| matches!(what, Selection::Some(choice) if choice.count == Count::Exactly(Amount::X));
    match cost {
        Cost::Mana(mana) => mana.x_count() > 0,
        Cost::Tap | Cost::Untap | Cost::GenericMana(_) => false,
        Cost::Life(it) | Cost::Energy(it) | Cost::AddLoyalty(it) | Cost::RemoveLoyalty(it) | Cost::Mill(it) => {
            *it == Amount::X
        }
        Cost::Sacrifice(it) | Cost::Discard(it) | Cost::Move(it, _) | Cost::TapUntapped(it) | Cost::Reveal(it) => {
            counts_x(it)
        }
        Cost::RemoveCounters(_, amount, _) | Cost::PutCounters(_, amount, _) => *amount == Amount::X,
        Cost::OneOf(options) => options.iter().flatten().any(has_x),
    }
}

/// What a cost has the payer select, and to what end.
fn selection_of(cost: &Cost) -> Option<(&Selection, Verb)> {
    Some(match cost {
        Cost::Sacrifice(what) => (what, Verb::Sacrifice),
        Cost::Discard(what) => (what, Verb::Discard),
        Cost::Move(what, to) => (what, Verb::Move(to.zone())),
        Cost::TapUntapped(what) => (what, Verb::Tap),
        Cost::Reveal(what) => (what, Verb::Reveal),
        Cost::RemoveCounters(kind, _, what) => (what, Verb::RemoveCounters(*kind)),
        Cost::PutCounters(kind, _, what) => (what, Verb::PutCounters(*kind)),
        _ => return None,
    })
}

impl Game {
    /// CR 601.2f: increases first, then reductions.
    fn bill(&self, charge: &Charge, scope: Scope) -> Bill {
        let (mut bill, x) = (Bill::default(), scope.context.x.unwrap_or(0).unsigned_abs());
        for cost in &charge.costs {
            match cost {
                Cost::Mana(mana) => bill.add(mana, 1, x),
                Cost::GenericMana(amount) => bill.add_generic(self.quantity(amount, scope)),
                _ => {}
            }
        }
        for (price, times) in &charge.prices {
            if let Price::More(mana, _) = price {
                bill.add(mana, *times, x);
            }
        }
        for (price, times) in &charge.prices {
            if let Price::Less(mana, _) = price {
                bill.reduce(mana, *times, x);
            }
        }
        if charge.any_mana {
            bill.allow_any_mana();
        }
        bill
    }

    /// What the payer could use for this part, other than `taken`.
    fn usable_for(&self, cost: &Cost, player: PlayerId, scope: Scope, taken: &[ObjectId]) -> Entities {
        let Some((what, verb)) = selection_of(cost) else { return Entities::new() };
        let mut found = match cost {
            Cost::RemoveCounters(kind, amount, _) => {
                let mut found = self.reachable(what.group(), scope);
                found.retain(|it| self.counters_on(self.party(*it)).count(*kind) >= self.quantity(amount, scope));
                found
            }
            _ => self.selectable(what.group(), player, verb, scope),
        };
        found.retain(|it| {
            let is_taken = matches!(what, Selection::Some(_)) && it.object().is_some_and(|id| taken.contains(&id));
            !is_taken && (verb != Verb::Tap || self.controller_of(*it) == player)
        });
        found
    }

    /// Whether a part other than mana can be paid (CR 118.3).
    pub(crate) fn can_pay_part(&self, cost: &Cost, player: PlayerId, scope: Scope, taken: &[ObjectId]) -> bool {
        let source = self.object(scope.source);
        let has = |amount: &Amount, held: u32| self.quantity(amount, scope) <= held;
        match cost {
            Cost::Mana(_) | Cost::GenericMana(_) | Cost::AddLoyalty(_) | Cost::OneOf(_) => true,
            // CR 302.6
            Cost::Tap | Cost::Untap => {
                source.is_permanent() && source.tapped == (*cost == Cost::Untap) && !source.is_summoning_sick()
            }
            // CR 119.4
            Cost::Life(amount) => has(amount, self.life(player).max(0).unsigned_abs()),
            Cost::Energy(amount) => has(amount, self.player(player).counters.count(CounterKind::Energy)),
            Cost::RemoveLoyalty(amount) => has(amount, source.counters.count(CounterKind::Loyalty)),
            Cost::Mill(amount) => has(amount, self.player(player).library.len() as u32),
            Cost::Sacrifice(what)
            | Cost::Discard(what)
            | Cost::Move(what, _)
            | Cost::TapUntapped(what)
            | Cost::Reveal(what)
            | Cost::RemoveCounters(_, _, what)
            | Cost::PutCounters(_, _, what) => {
                let usable = self.usable_for(cost, player, scope, taken);
                match what {
                    Selection::All(group) => !usable.is_empty() || !self.is_reference(group, scope),
                    Selection::Some(choice) => self.pick_among(choice, &usable, scope).solve().is_some(),
                }
            }
        }
    }

    /// What this part can't use because the cost needs it otherwise: a card being cast, a source that must tap.
    fn kept_from(&self, cost: &Cost, charge: &Charge, scope: Scope) -> Vec<ObjectId> {
        let is_card = self.object(scope.source).zone != Zone::Battlefield && !matches!(charge.spend, Spend::Other);
        let taps = matches!(cost, Cost::TapUntapped(_)) && charge.costs.contains(&Cost::Tap);
        if is_card || taps { vec![scope.source] } else { Vec::new() }
    }

    /// The objects that can't make mana for the charge, whatever the payer chooses.
    fn certainly_reserved(&self, charge: &Charge, scope: Scope) -> Vec<ObjectId> {
        let mut reserved = Vec::new();
        for cost in &charge.costs {
            match cost {
                Cost::Tap | Cost::Untap => reserved.push(scope.source),
                Cost::TapUntapped(Selection::Some(choice)) => {
                    let usable = self.usable_for(cost, charge.player, scope, &self.kept_from(cost, charge, scope));
                    if usable.len() == self.bounds(&choice.count, scope).0 {
                        reserved.extend(usable.into_iter().filter_map(Entity::object));
                    }
                }
                _ => {}
            }
        }
        reserved
    }

    /// The bill for each number of Phyrexian symbols that could be paid with life.
    fn affordable_bills(
        &self,
        charge: &Charge,
        scope: Scope,
        wallet: &Wallet,
        reserved: &[ObjectId],
    ) -> Vec<(u32, Bill)> {
        let bill = self.bill(charge, scope);
        let most = bill.phyrexian_symbols().min(self.life(charge.player).max(0).unsigned_abs() / 2);
        let affordable = |bill: &Bill| wallet.can_pay(self, bill, charge.spend, reserved);
        (0..=most).filter_map(|by_life| Some((by_life, bill.without_phyrexian(by_life).find(affordable)?))).collect()
    }

    pub(super) fn can_pay(&self, charge: &Charge, scope: Scope, wallet: &Wallet) -> bool {
        let scope = scope.acting(charge.player);
        if let Some((place, options)) = first_choice(&charge.costs) {
            return options.iter().any(|option| self.can_pay(&with_option(charge, place, option), scope, wallet));
        }
        charge
            .costs
            .iter()
            .all(|cost| self.can_pay_part(cost, charge.player, scope, &self.kept_from(cost, charge, scope)))
            && !self.affordable_bills(charge, scope, wallet, &self.certainly_reserved(charge, scope)).is_empty()
    }

    /// The largest X that can be paid for, if even 0 can.
    pub(super) fn largest_x(&self, charge: &Charge, scope: Scope, wallet: &Wallet) -> Option<u32> {
        let mut context = scope.to_context();
        let mut affordable = |x: u32| {
            context.x = Some(x as i32);
            self.can_pay(charge, context.scope(), wallet)
        };
        let (mut good, mut step) = (affordable(0).then_some(0)?, 1);
        // Strides out, then narrows in.
        while step > 0 {
            if good + step <= X_LIMIT && affordable(good + step) {
                good += step;
                step *= 2;
            } else {
                step /= 2;
            }
        }
        Some(good)
    }

    /// What paying a part other than mana does to what was selected for it.
    fn proposals_for(&self, cost: &Cost, selected: &[Entity], player: PlayerId, scope: Scope) -> Vec<Proposal> {
        let (source, count) = (scope.source, |amount| self.quantity(amount, scope));
        let objects = selected.iter().filter_map(|entity| entity.object());
        let remove = |from, kind, amount| Proposal::RemoveCounters { from, kind, count: count(amount) };
        match cost {
            Cost::Mana(_) | Cost::GenericMana(_) | Cost::Reveal(_) | Cost::OneOf(_) => Vec::new(),
            Cost::Tap => vec![Proposal::Tap(source)],
            Cost::Untap => vec![Proposal::Untap(source)],
            Cost::Life(amount) => vec![Proposal::LoseLife(player, count(amount))],
            Cost::Energy(amount) => vec![remove(player.into(), CounterKind::Energy, amount)],
            Cost::AddLoyalty(amount) => vec![Proposal::CountersByRule(source, CounterKind::Loyalty, count(amount))],
            Cost::RemoveLoyalty(amount) => vec![remove(source.into(), CounterKind::Loyalty, amount)],
            Cost::Sacrifice(_) => objects.map(|id| Proposal::to_graveyard(id, Cause::Sacrifice)).collect(),
            Cost::Discard(_) => objects.map(|id| Proposal::to_graveyard(id, Cause::Discard)).collect(),
            Cost::Move(_, to) => {
                objects.map(|id| Proposal::moving(id, self.destination(to, id, player, scope))).collect()
            }
            Cost::TapUntapped(_) => objects.map(Proposal::Tap).collect(),
            Cost::Mill(amount) => self
                .top_cards(player, count(amount) as usize)
                .map(|id| Proposal::to_graveyard(id, Cause::Mill))
                .collect(),
            Cost::RemoveCounters(kind, amount, _) => selected.iter().map(|it| remove(*it, *kind, amount)).collect(),
            Cost::PutCounters(kind, amount, _) => selected
                .iter()
                .map(|on| Proposal::Counters { on: *on, kind: *kind, count: count(amount), by: player })
                .collect(),
        }
    }
}

fn first_choice(costs: &[Cost]) -> Option<(usize, &[Vec<Cost>])> {
    costs.iter().enumerate().find_map(|(place, cost)| match cost {
        Cost::OneOf(options) => Some((place, &options[..])),
        _ => None,
    })
}

fn with_option<'a>(charge: &Charge<'a>, place: usize, option: &[Cost]) -> Charge<'a> {
    let mut charge = charge.clone();
    charge.costs.splice(place..=place, option.iter().cloned());
    charge
}

impl Referee<'_> {
    /// Makes every choice, then pays the mana, then the rest. Gives the mana that was spent.
    pub(super) fn pay(&mut self, mut charge: Charge, cx: &mut Context) -> Flow<Vec<Mana>> {
        let player = charge.player;
        let wallet = self.wallet(player);
        while let Some((place, options)) = first_choice(&charge.costs) {
            let mut options = options.to_vec();
            options.retain(|option| self.can_pay(&with_option(&charge, place, option), cx.scope(), &wallet));
            let items = options.iter().map(|option| Item::Cost(None, option.clone()));
            let which = self.ask_which(Asking::new(player, cx.source, Purpose::WayToPay), items)?;
            charge = with_option(&charge, place, options.get(which).ok_or(CANT_PAY)?);
        }
        let scope = cx.scope().acting(player);
        let (selections, reserved) = self.select_for_costs(&charge, scope)?;

        let mut bills = self.affordable_bills(&charge, scope, &wallet, &reserved);
        if bills.is_empty() {
            bills.push((0, self.bill(&charge, scope)));
        }
        let (least, most) = (bills[0].0, bills[bills.len() - 1].0);
        let by_life = self.ask_number(Asking::new(player, cx.source, Purpose::PhyrexianLife), least, most)?;
        let (_, bill) = bills.into_iter().find(|(count, _)| *count == by_life).ok_or(CANT_PAY)?;
        let still_possible = |game: &Game| {
            selections.iter().flatten().all(|it| game.is_present(*it))
                && charge.costs.iter().all(|cost| game.can_pay_part(cost, player, scope, &[]))
        };
        let spent = self.pay_mana((player, Some(cx.source)), &bill, charge.spend, &reserved, still_possible)?;

        self.pay_other_parts(&charge.costs, selections, player, cx)?;
        self.happen([Proposal::LoseLife(player, 2 * by_life)])?;
        Ok(spent)
    }

    /// What each part will use, and which of those can't also be used for mana.
    fn select_for_costs(&mut self, charge: &Charge, scope: Scope) -> Flow<(Vec<Entities>, Vec<ObjectId>)> {
        let (mut selections, mut leaving) = (Vec::new(), Vec::new());
        let mut reserved = self.certainly_reserved(charge, scope);
        for cost in &charge.costs {
            let taken = [self.kept_from(cost, charge, scope), leaving.clone()].concat();
            if !self.can_pay_part(cost, charge.player, scope, &taken) {
                return Err(CANT_PAY);
            }
            let mut selected = self.usable_for(cost, charge.player, scope, &taken);
            // What is taken at random is taken last, so that cancelling can't reroll it.
            if let Some((Selection::Some(choice), verb)) = selection_of(cost) {
                selected = match choice.at_random {
                    true => Entities::new(),
                    false => self.choose(choice, selected, charge.player, verb, scope)?.entities,
                };
            }
            let objects = selected.iter().filter_map(|entity| entity.object());
            match cost {
                Cost::TapUntapped(_) => reserved.extend(objects),
                Cost::Sacrifice(_) | Cost::Discard(_) | Cost::Move(..) => {
                    leaving.extend(objects.clone());
                    // It may be tapped for mana first, but not sacrificed or exiled twice.
                    reserved.extend(objects.filter(|id| self.is_used_up_for_mana(*id)));
                }
                _ => {}
            }
            selections.push(selected);
        }
        Ok((selections, reserved))
    }

    fn is_used_up_for_mana(&self, id: ObjectId) -> bool {
        let leaves = |cost: &Cost| matches!(cost, Cost::Sacrifice(_) | Cost::Move(..));
        let object = self.object(id);
        !object.is_permanent()
            || object.now.activated_abilities().any(|(.., it)| it.is_mana() && it.cost.iter().any(leaves))
    }

    pub(super) fn pay_other_parts(
        &mut self,
        costs: &[Cost],
        selections: Vec<Entities>,
        player: PlayerId,
        cx: &mut Context,
    ) -> Flow {
        let mut paid = Entities::new();
        for (cost, mut selected) in costs.iter().zip(selections) {
            let scope = cx.scope().acting(player);
            if let Some((Selection::Some(choice), verb)) = selection_of(cost).filter(|_| selected.is_empty())
                && choice.at_random
            {
                selected =
                    self.choose(choice, self.usable_for(cost, player, scope, &[]), player, verb, scope)?.entities;
            }
            if let Cost::Reveal(_) = cost {
                self.reveal(player, &selected.iter().filter_map(|entity| entity.object()).collect::<Vec<_>>());
            }
            self.move_things(self.proposals_for(cost, &selected, player, scope), cx)?;
            // "The sacrificed creature" is not the source, when something else was sacrificed as well.
            paid.extend(selected.into_iter().filter(|it| *it != cx.source.into() || is_chosen(cost)));
        }
        if !paid.is_empty() {
            cx.paid = paid;
        }
        Ok(())
    }

    /// "You may pay", and "unless that player pays" (CR 118.12). Says whether they did.
    pub fn pay_if_willing(
        &mut self,
        player: PlayerId,
        cost: &[Cost],
        otherwise: Option<Box<Effect>>,
        cx: &mut Context,
    ) -> Flow<bool> {
        let (charge, wallet) = (Charge::new(player, cost.to_vec(), Spend::Other), self.wallet(player));
        // An X that the spell or ability already has is not chosen again: "unless its controller pays {X}".
        let largest_x =
            (charge.has_x() && cx.x.is_none()).then(|| self.largest_x(&charge, cx.scope(), &wallet)).flatten();
        let asking = Asking::new(player, cx.source, Purpose::Pay { cost: cost.to_vec(), otherwise });
        if !self.can_pay(&charge, cx.scope(), &wallet) || !self.ask_yes_no(asking, false)? {
            return Ok(false);
        }
        let paid = self.attempt(player, |referee| {
            if let Some(most) = largest_x {
                cx.x = Some(referee.ask_number(Asking::new(player, cx.source, Purpose::X), 0, most)? as i32);
            }
            referee.pay(charge, cx)
        })?;
        if paid.is_some() {
            self.log_payment(player, cost, cx.source);
        }
        Ok(paid.is_some())
    }
}

fn is_chosen(cost: &Cost) -> bool {
    matches!(selection_of(cost), Some((Selection::Some(_), _)))
}
