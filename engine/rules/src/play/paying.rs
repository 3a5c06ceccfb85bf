//! Paying a whole cost (CR 601.2g-h).

use std::borrow::Cow;

use rummage_model::{Amount, Cost, Count, Destination, Effect, ManaCost, Resource, Selection};

use super::cost_order::is_random;
use super::costs::selection_of;
use super::needs::is_picked;
use super::total_cost::{TotalCost, has_assist};
use super::x::largest;
use crate::gate::Proposal;
use crate::mana::{ManaDue, ManaSources, Spend};
use crate::referee::{Asking, Flow, Referee, Unwind};
use crate::state::{Context, Entities, Mana, Scope};
use crate::{Entity, Game, Item, ObjectId, Pick, PlayerId, Purpose};

pub(super) const CANT_PAY: Unwind = Unwind::Reverse(Some("The cost can't be paid."));

/// What went toward the mana of a cost.
pub(super) struct PaidCosts {
    pub mana: Vec<Mana>,
    pub demanded: Vec<rummage_model::ManaType>,
    /// The Phyrexian symbols that were paid with life.
    pub by_life: u32,
    /// For those symbols and for the other parts.
    pub life: u32,
    /// The other player who paid some of it (CR 702.132a).
    pub assistant: Option<PlayerId>,
}

impl PaidCosts {
    pub fn write_to(&self, record: &mut crate::state::CastRecord) {
        record.assistant = self.assistant;
        (record.by_life, record.life_paid) = (self.by_life, Some(self.life).filter(|life| *life > 0));
        record.demanded.clone_from(&self.demanded);
        for mana in &self.mana {
            record.mana_spent[mana.kind as usize] += 1;
            record.paid_with.push(mana.source);
            record.snow_spent.extend(mana.snow.then_some(mana.kind));
        }
    }
}

/// The name of the optional cost that this is a part of, of a spell that is being cast.
fn optional_cost_with(spell: &crate::state::Object, part: &Cost) -> Option<rummage_model::Word> {
    super::options::casting_abilities(spell).find_map(|casting| match casting {
        rummage_model::Casting::Optional { name, cost, .. } if spell.being_played && cost.contains(part) => Some(*name),
        _ => None,
    })
}

fn is_chosen(cost: &Cost) -> bool {
    matches!(selection_of(cost), Some((Selection::Some(_), _)))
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
    pub(super) fn pay(&mut self, total_cost: TotalCost, cx: &mut Context) -> Flow<PaidCosts> {
        let (paid_costs, last) = self.pay_all_but_last(total_cost, cx)?;
        self.move_things(last, cx).map(|_| paid_costs)
    }

    /// The same, for a cost that is no spell's or ability's.
    pub(crate) fn pay_alone(&mut self, cost: &[Cost], cx: &mut Context) -> Flow {
        let total_cost = self.with_rules(TotalCost::new(cx.you, cost.to_vec(), Spend::Other), |_, _| false);
        self.pay(total_cost, cx).map(drop)
    }

    /// The same, but it gives the events of the last action, which have yet to happen.
    fn pay_all_but_last(&mut self, total_cost: TotalCost, cx: &mut Context) -> Flow<(PaidCosts, Vec<Proposal>)> {
        let (player, mana_sources) = (total_cost.player, ManaSources::new(total_cost.player));
        let total_cost = self.choose_among_costs(total_cost, cx.scope().acting(player), &mana_sources)?;
        let selections = self.select_for_costs(&total_cost, cx.scope().acting(player), &mana_sources)?;
        let so_far = Context { paid: paid_objects(&total_cost.costs, &selections, cx.source), ..cx.clone() };
        let scope = cx.scope().acting(player);
        let mut mana_due =
            self.mana_due(&total_cost, if so_far.paid.is_empty() { scope } else { so_far.scope().acting(player) });

        let before = has_assist(total_cost.spend).then(|| self.game.clone());
        let help =
            if before.is_some() { self.ask_for_assistance(&mut mana_due, &total_cost, cx.source)? } else { None };
        let (assistant, help) = help.unzip();
        let still_possible = |game: &Game| {
            let is_there = |cost: &Cost, it: &Entity| {
                game.is_present(*it)
                    && !(matches!(cost, Cost::TapUntapped(_)) && it.object().is_some_and(|id| game.object(id).tapped))
            };
            total_cost
                .costs
                .iter()
                .zip(&selections)
                .all(|(cost, selected)| selected.iter().all(|it| is_there(cost, it)))
                && total_cost.costs.iter().all(|cost| game.can_pay_part(cost, player, scope, &[]))
        };
        let paid = self.choose_mana_due(mana_due, &total_cost, &selections, scope, &mana_sources).and_then(
            |(by_life, mana_due)| {
                let demands = if mana_due.is_free() {
                    Vec::new()
                } else {
                    self.demands_with_life(&total_cost, scope, &selections, 2 * by_life)
                };
                let has_life = |game: &Game| by_life == 0 || game.life(player).max(0).unsigned_abs() >= 2 * by_life;
                let still_possible = |game: &Game| still_possible(game) && has_life(game);
                let mana =
                    self.pay_mana((player, Some(cx.source)), &mana_due, total_cost.spend, &demands, still_possible)?;
                let life = total_cost.costs.iter().fold(2 * by_life, |life, cost| match cost {
                    Cost::Life(more) => life.saturating_add(self.quantity(more, scope)),
                    _ => life,
                });
                Ok(PaidCosts {
                    mana: [help.unwrap_or_default(), mana].concat(),
                    demanded: mana_due.demanded_beside_x(),
                    by_life,
                    life,
                    assistant,
                })
            },
        );
        if let (Err(Unwind::Reverse(_)), Some(before)) = (&paid, before) {
            self.go_back_to(before, player);
        }
        let paid_costs = paid?;
        self.happen((paid_costs.by_life > 0).then_some(Proposal::PayLife(player, 2 * paid_costs.by_life)))?;
        Ok((paid_costs, self.pay_other_parts(&total_cost.costs, selections, player, cx)?))
    }

    /// Leaves only plain parts.
    fn choose_among_costs<'c>(
        &mut self,
        mut total_cost: TotalCost<'c>,
        scope: Scope,
        mana_sources: &ManaSources,
    ) -> Flow<TotalCost<'c>> {
        loop {
            if let Some(plainer) = self.spelled_out(&total_cost, scope) {
                total_cost = plainer;
                continue;
            }
            let Some((place, options)) = total_cost.first_choice() else { return Ok(total_cost) };
            let mut options = options.to_vec();
            options.retain(|option| self.can_pay(&total_cost.with_option(place, option), scope, mana_sources));
            let items = options.iter().map(|option| Item::Cost(None, option.clone()));
            let which = self.ask_which(Asking::new(total_cost.player, scope.source, Purpose::WayToPay), items)?;
            total_cost = total_cost.with_option(place, options.get(which).ok_or(CANT_PAY)?);
        }
    }

    /// How many Phyrexian symbols are paid with life, and the mana that this leaves.
    fn choose_mana_due(
        &mut self,
        mana_due: ManaDue,
        total_cost: &TotalCost,
        selected: &[Entities],
        scope: Scope,
        mana_sources: &ManaSources,
    ) -> Flow<(u32, ManaDue)> {
        if mana_due.phyrexian_symbols() == 0 {
            return Ok((0, mana_due));
        }
        let mana_due_choices: Vec<_> =
            self.affordable_mana_due_choices(&mana_due, total_cost, selected, scope, mana_sources).collect();
        let (Some((least, _)), Some((most, _))) = (mana_due_choices.first(), mana_due_choices.last()) else {
            return Ok((0, mana_due));
        };
        let by_life =
            self.ask_number(Asking::new(total_cost.player, scope.source, Purpose::PhyrexianLife), *least, *most)?;
        mana_due_choices.into_iter().find(|(count, _)| *count == by_life).ok_or(CANT_PAY)
    }

    /// CR 702.132a. Takes what another player pays off the mana due, and gives that mana.
    fn ask_for_assistance(
        &mut self,
        mana_due: &mut ManaDue,
        total_cost: &TotalCost,
        spell: ObjectId,
    ) -> Flow<Option<(PlayerId, Vec<Mana>)>> {
        let others: Vec<PlayerId> = self
            .turn_order()
            .filter(|it| *it != total_cost.player && self.is_in_range(total_cost.player, *it))
            .filter(|it| mana_due.generic() > 0 && self.most_mana_at_any_cost(*it) > 0)
            .collect();
        if others.is_empty() {
            return Ok(None);
        }
        let pick = Pick::new(others.iter().map(|it| Item::Entity((*it).into())), 0, 1);
        let Some(helper) = self
            .ask_pick(Asking::new(total_cost.player, spell, Purpose::Assistant), pick)?
            .first()
            .map(|place| others[*place])
        else {
            return Ok(None);
        };
        let most = self.most_mana_at_any_cost(helper).min(mana_due.generic());
        let amount = self.cancellably(false, |referee| {
            referee.ask_number(Asking::new(helper, spell, Purpose::PayAny(Resource::Mana)), 0, most)
        })?;
        let share = ManaDue::of_generic(amount);
        let mana = self
            .attempt(helper, |referee| {
                referee.pay_mana((helper, Some(spell)), &share, total_cost.spend, &[], |_| true)
            })?
            .unwrap_or_default();
        mana_due.reduce(&ManaCost::generic(mana.len() as u32), 1, 0);
        Ok((!mana.is_empty()).then_some((helper, mana)))
    }

    /// What each part will use.
    fn select_for_costs(
        &mut self,
        total_cost: &TotalCost,
        scope: Scope,
        mana_sources: &ManaSources,
    ) -> Flow<Vec<Entities>> {
        let (mut selections, mut leaving) = (Vec::new(), Vec::new());
        for cost in &total_cost.costs {
            let taken = [self.kept_from(cost, total_cost, scope), leaving.clone()].concat();
            if !self.can_pay_part(cost, total_cost.player, scope, &taken) {
                return Err(CANT_PAY);
            }
            let mut selected = self.usable_for(cost, total_cost.player, scope, &taken);
            // What is taken at random is taken last, so that cancelling can't reroll it.
            if let Some((Selection::Some(choice), verb)) = selection_of(cost) {
                let mut choice = Cow::Borrowed(&**choice);
                if total_cost.part_that_reduces() == Some(cost) {
                    selected.retain(|victim| self.can_pay_by_using(*victim, total_cost, scope, mana_sources));
                    if matches!(cost, Cost::Sacrifice(_) | Cost::Move(..))
                        || !self.can_pay_mana_due(total_cost, &[], scope, mana_sources)
                    {
                        selected.first().ok_or(CANT_PAY)?;
                        choice.to_mut().count = Count::ONE;
                    }
                } else if is_picked(cost) && !choice.at_random && self.bounds(&choice.count, scope) == (1, 1) {
                    self.keep_those_that_leave_enough(&mut selected, total_cost, &selections, scope, mana_sources);
                }
                selected = match choice.at_random {
                    true => Entities::new(),
                    false => self.choose(&choice, selected, total_cost.player, verb, scope)?.entities,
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
        total_cost: &TotalCost,
        so_far: &[Entities],
        scope: Scope,
        mana_sources: &ManaSources,
    ) {
        // One that will do speaks for its namesakes, so that a wide board takes few searches.
        let mut will_do = Vec::new();
        let mut leaves_enough = |it: &Entity| {
            let kind = it.object().map(|id| (self.object(id).name(), self.object(id).tapped));
            let selected = || [so_far, &[[*it].into_iter().collect()]].concat();
            if !will_do.contains(&kind) && self.can_pay_mana_due(total_cost, &selected(), scope, mana_sources) {
                will_do.push(kind);
            }
            will_do.contains(&kind)
        };
        let kept: Entities = candidates.iter().copied().filter(|it| leaves_enough(it)).collect();
        if !kept.is_empty() {
            *candidates = kept;
        }
    }

    /// CR 601.2h. The last action's events are given, and have yet to happen.
    pub(super) fn pay_other_parts(
        &mut self,
        costs: &[Cost],
        selections: Vec<Entities>,
        player: PlayerId,
        cx: &mut Context,
    ) -> Flow<Vec<Proposal>> {
        let mut actions =
            self.order_parts(costs.iter().zip(selections).collect(), player, cx.scope().acting(player))?;
        let (mut paid, mut proposals) = (Entities::new(), Vec::new());
        for action in &mut actions {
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
            Cost::TapUntapped(_) if let Some(name) = optional_cost_with(self.object(cx.source), cost) => {
                let tapping = rummage_model::KeywordAction::TapToPay(name);
                let reports =
                    objects().into_iter().map(|id| Proposal::Announce(crate::state::Event::did(tapping, player, id)));
                return Ok(self.proposals_for(cost, selected, player, scope).into_iter().chain(reports).collect());
            }
            Cost::RemoveCountersAmong(kind, amount, among) => {
                let (held, count) = (self.counters_among(*kind, among, scope), self.quantity(amount, scope));
                return self.cancellably(false, |referee| referee.choose_counters_among(held, count, player));
            }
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

    /// So many of these counters, to be removed together.
    fn choose_counters_among(
        &mut self,
        held: Vec<(ObjectId, rummage_model::CounterKind, u32)>,
        mut left: u32,
        player: PlayerId,
    ) -> Flow<Vec<Proposal>> {
        let (mut others, mut proposals) = (held.iter().map(|it| it.2).fold(0, u32::saturating_add), Vec::new());
        for (holder, kind, count) in held {
            others = others.saturating_sub(count);
            let (asking, most) = (Asking::new(player, holder, Purpose::CountersToTake(kind)), left.min(count));
            let count = self.ask_number(asking, left.saturating_sub(others).min(most), most)?;
            proposals.extend((count > 0).then(|| Proposal::RemoveCounters { from: holder.into(), kind, count }));
            left -= count;
        }
        Ok(proposals)
    }

    /// "You may pay", and "unless that player pays" (CR 118.12). If they do, it gives the events that complete the payment.
    pub fn pay_if_willing(
        &mut self,
        player: PlayerId,
        cost: &[Cost],
        otherwise: Option<Box<Effect>>,
        cx: &mut Context,
    ) -> Flow<Option<Vec<Proposal>>> {
        let mut total_cost = self.with_rules(TotalCost::new(player, cost.to_vec(), Spend::Other), |_, _| false);
        // Some mana is only for cumulative upkeep.
        total_cost.keyword = self.resolving.and_then(|id| self.keyword_of_ability(self.object(id)));
        let mana_sources = ManaSources::new(player);
        // An X that the spell or ability already has is not chosen again: "unless its controller pays {X}".
        let largest_x = (total_cost.has_x() && cx.x.is_none())
            .then(|| self.largest_x(&total_cost, cx.scope(), &mana_sources))
            .flatten();
        let asking = Asking::new(player, cx.source, Purpose::Pay { cost: cost.to_vec(), otherwise });
        let asking = self.within(cx.scope(), asking);
        if !self.can_pay(&total_cost, cx.scope(), &mana_sources) || !self.ask_yes_no(asking, false)? {
            return Ok(None);
        }
        let paid = self.attempt(player, |referee| {
            if let Some(most) = largest_x {
                cx.x = Some(referee.ask_number(Asking::new(player, cx.source, Purpose::X), 0, most)? as i32);
            }
            referee.pay_all_but_last(total_cost, cx)
        })?;
        if paid.is_some() {
            self.log_payment(player, cost, cx.source);
        }
        Ok(paid.map(|(_, last)| last))
    }

    /// Gives how often they paid.
    pub fn pay_repeatedly(&mut self, player: PlayerId, once: &[Cost], most: Option<u8>, cx: &mut Context) -> Flow<u32> {
        let cost = |times: u32| vec![Cost::Times(Amount::Is(times as i32), once.to_vec())];
        let (total_cost, mana_sources) =
            (|times| TotalCost::new(player, cost(times), Spend::Other), ManaSources::new(player));
        let affordable = largest(|times| self.can_pay(&total_cost(times), cx.scope(), &mana_sources)).unwrap_or(0);
        let asking = Asking::new(player, cx.source, Purpose::OptionalCost(once.to_vec()));
        let times = self.ask_number(asking, 0, affordable.min(most.map_or(u32::MAX, u32::from)))?;
        if times == 0 || self.attempt(player, |referee| referee.pay(total_cost(times), cx))?.is_none() {
            return Ok(0);
        }
        self.log_payment(player, &cost(times), cx.source);
        Ok(times)
    }

    /// Gives how much they paid.
    pub fn pay_any_amount(&mut self, player: PlayerId, what: Resource, cx: &mut Context) -> Flow<u32> {
        let cost = |amount: u32| match what {
            Resource::Mana => vec![Cost::Mana(ManaCost::generic(amount))],
            Resource::Life => vec![Cost::Life(Amount::Is(amount as i32))],
            Resource::Energy => vec![Cost::Energy(Amount::Is(amount as i32))],
        };
        let (total_cost, mana_sources) =
            (|amount| TotalCost::new(player, cost(amount), Spend::Other), ManaSources::new(player));
        let most = largest(|amount| self.can_pay(&total_cost(amount), cx.scope(), &mana_sources)).unwrap_or(0);
        let amount = self.ask_number(Asking::new(player, cx.source, Purpose::PayAny(what)), 0, most)?;
        if amount == 0 || self.attempt(player, |referee| referee.pay(total_cost(amount), cx))?.is_none() {
            return Ok(0);
        }
        self.log_payment(player, &cost(amount), cx.source);
        Ok(amount)
    }
}
