//! Paying a mana cost, by the plan or by hand (CR 601.2g-h).

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use rummage_model::{Amount, Choice, Cost, Count, Keyword, ManaTerms, Selection};

use super::abilities::{Loss, ManaOption, Times};
use super::matching::{Unit, settle};
use super::needs::{Consumable, Need};
use super::planner::{Plan, Use};
use super::sources::unit_of;
use super::{ManaDue, ManaSources, Spend};
use crate::gate::{Proposal, To};
use crate::play::{selection_of, uses_up};
use crate::referee::{Asking, Flow, Referee, Unwind};
use crate::state::{Context, Mana};
use crate::{Action, Answer, Game, LogKind, ObjectId, Offer, Payment, PlayerId, Purpose, Shape};

/// One payment under way.
struct ManaPayment<'a> {
    player: PlayerId,
    mana_due: &'a ManaDue,
    spend: Spend<'a>,
    /// What the rest of the cost needs, and the helpers that have been chosen.
    demands: Vec<Need>,
    /// What has been chosen for convoke and the like, with what it pays. All are tapped or exiled at once, at the end.
    helpers: Vec<(Consumable, Unit)>,
}

/// What the use takes for each choice in its cost.
fn picks_of(step: &Use, option: &ManaOption) -> Vec<Vec<Consumable>> {
    if matches!(option.times, Times::ForEach(_)) { vec![step.slot.into_iter().collect()] } else { step.picks.clone() }
}

/// The objects that a use taps or removes, other than by {T}, and whether it removes them.
fn objects_used(step: &Use, option: &ManaOption) -> Vec<(ObjectId, bool)> {
    let fixed =
        option.mana.needs.iter().filter_map(|need| if let Need::Amount { of, .. } = need { Some(*of) } else { None });
    let is_removal = |it: &Consumable| matches!(it, Consumable::Object(_));
    let own = fixed.filter(|it| is_removal(it) && option.loss != Loss::Contribution);
    step.picks.iter().flatten().copied().chain(own).filter_map(|it| Some((it.object()?, is_removal(&it)))).collect()
}

impl Game {
    fn plan(&self, mana_sources: &ManaSources, mana_payment: &ManaPayment) -> Option<(Plan, Vec<ManaOption>)> {
        let listed = mana_sources.listed_for(self, mana_payment.spend);
        let mut supply =
            mana_sources.supply(self, &listed, mana_payment.mana_due, mana_payment.spend, &mana_payment.demands);
        supply.pool.extend(mana_payment.helpers.iter().map(|(_, unit)| *unit));
        let mut plan = self.auto_tap(mana_payment.player, supply, &listed.options, mana_payment.mana_due)?;
        let options: Vec<ManaOption> = plan.uses.iter().map(|step| listed.options[step.option].clone()).collect();
        plan.uses.iter_mut().zip(&options).for_each(|(step, option)| step.picks = picks_of(step, option));
        Some((plan, options))
    }

    fn payment(
        &self,
        mana_sources: &ManaSources,
        mana_payment: &ManaPayment,
        plan: Option<&(Plan, Vec<ManaOption>)>,
    ) -> Payment {
        let steps = || plan.into_iter().flat_map(|(plan, options)| plan.uses.iter().zip(options));
        let others = || steps().flat_map(|(step, option)| objects_used(step, option));
        let helpers = mana_payment.helpers.iter().filter_map(|(slot, _)| slot.object());
        let mut seen = BTreeSet::new();
        let marked = helpers.chain(steps().map(|(_, option)| option.mana.by)).chain(others().map(|(id, _)| id));
        let life = |need: &Need| if need.candidates() == [Consumable::Life] { need.size() } else { 0 };
        let heavy = || steps().filter(|(_, option)| option.loss == Loss::Others);
        Payment {
            cost: mana_payment.mana_due.to_cost(),
            plan: plan.map(|_| marked.filter(|id| seen.insert(*id)).collect()),
            costly: steps().any(|(_, option)| option.loss >= Loss::Contribution),
            gives_up: heavy()
                .flat_map(|(step, option)| objects_used(step, option))
                .filter(|it| it.1)
                .map(|it| it.0)
                .collect(),
            life: steps().flat_map(|(_, option)| &option.mana.needs).map(life).fold(0, u32::saturating_add),
            by_hand: self.options_to_pay_by_hand(mana_sources, mana_payment),
        }
    }

    fn options_to_pay_by_hand(&self, mana_sources: &ManaSources, mana_payment: &ManaPayment) -> Vec<Offer> {
        let is_whole = |need: &&Need| matches!(need, Need::Amount { .. });
        let kept: BTreeSet<Consumable> =
            mana_payment.demands.iter().filter(is_whole).map(|need| need.candidates()[0]).collect();
        let mut offers = self.mana_offers(mana_payment.player, mana_sources);
        offers.retain(|offer| {
            let Action::Activate { source, ability } = offer.action else { return true };
            let costs = self.object(source).now.activated(ability).map_or(&[][..], |(_, it)| &it.cost);
            !costs.iter().filter_map(|cost| uses_up(cost, source)).any(|it| kept.contains(&it))
        });
        let helpers = self.helpers(mana_payment.player, mana_payment.spend).filter(|(slot, _)| !kept.contains(slot));
        let offer = |id| Offer { action: Action::Contribute(id), mana: true, assisted: false };
        offers.extend(helpers.filter_map(|(slot, _)| slot.object()).map(offer));
        offers
    }

    /// Takes the mana due out of the pool, if it is there. Mana with terms goes first, then colourless. Gives that
    /// mana, and leaves only the helpers that pay for something.
    fn take_from_pool(&mut self, mana_payment: &mut ManaPayment) -> Option<Vec<Mana>> {
        let pool = &self.player(mana_payment.player).pool;
        let (player, mana_due, spend) = (mana_payment.player, mana_payment.mana_due, mana_payment.spend);
        let pays = |place: usize| self.parts_paid_by((&pool[place].terms, pool[place].source), player, mana_due, spend);
        let mut places: Vec<usize> = (0..pool.len()).filter(|place| pays(*place) != 0).collect();
        places.sort_by_cached_key(|place| {
            let mana = &pool[*place];
            (mana.terms.lasts_the_turn, *mana.terms == ManaTerms::default(), Reverse(mana.kind))
        });
        let helpers = mana_payment.helpers.iter().map(|(_, unit)| *unit);
        let units: Vec<Unit> = helpers.chain(places.iter().map(|place| unit_of(&pool[*place], pays(*place)))).collect();
        let mut amounts = settle(&units, mana_payment.mana_due)?.into_iter();
        mana_payment.helpers.retain(|_| amounts.next() == Some(1));
        let mut is_spent = vec![false; pool.len()];
        places.into_iter().zip(amounts).for_each(|(place, amount)| is_spent[place] = amount == 1);
        let mut is_spent = is_spent.into_iter();
        Some(self.players[mana_payment.player.index()].pool.extract_if(.., |_| is_spent.next() == Some(true)).collect())
    }

    fn choose_helpers(&self, chosen: &BTreeSet<ObjectId>, mana_payment: &mut ManaPayment) {
        let helpers = self.helpers(mana_payment.player, mana_payment.spend);
        mana_payment.helpers.extend(helpers.filter(|(slot, _)| slot.object().is_some_and(|id| chosen.contains(&id))));
    }

    fn is_still_there(&self, helper: Consumable) -> bool {
        helper.object().map(|id| self.object(id)).is_some_and(|it| it.present && !it.tapped)
    }
}

impl Referee<'_> {
    /// Gives the mana that was spent. `demands` are what the rest of the cost needs. `still_possible` is asked last, as
    /// mana abilities that are activated by hand may use it up. If the payment is called off, those are reversed too
    /// (CR 733.1).
    pub fn pay_mana(
        &mut self,
        (player, source): (PlayerId, Option<ObjectId>),
        mana_due: &ManaDue,
        spend: Spend,
        demands: &[Need],
        still_possible: impl Fn(&Game) -> bool,
    ) -> Flow<Vec<Mana>> {
        if mana_due.is_free() {
            return Ok(Vec::new());
        }
        let mut mana_payment = ManaPayment { player, mana_due, spend, demands: demands.to_vec(), helpers: Vec::new() };
        let mut before = None;
        let result = self.gather_mana(&mut mana_payment, source, &mut before).and_then(|()| {
            let is_possible =
                still_possible(self.game) && mana_payment.helpers.iter().all(|(it, _)| self.is_still_there(*it));
            let spent = is_possible.then(|| self.game.take_from_pool(&mut mana_payment)).flatten();
            spent.ok_or(Unwind::Reverse(Some("The whole cost could not be paid.")))
        });
        match (&result, before) {
            (Ok(spent), _) => {
                self.game.note_pool_change();
                self.use_helpers(&mana_payment)?;
                self.trigger_on_spending(spent, &mana_payment);
            }
            (Err(Unwind::Reverse(_)), Some(before)) => self.go_back_to(before, player),
            (Err(_), _) => {}
        }
        result
    }

    /// The game is copied into `before` only once the player does something by hand, or gives something up.
    fn gather_mana(
        &mut self,
        mana_payment: &mut ManaPayment,
        source: Option<ObjectId>,
        before: &mut Option<Game>,
    ) -> Flow {
        let mut is_by_hand = false;
        loop {
            let mana_sources = ManaSources::new(mana_payment.player);
            let plan = self.plan(&mana_sources, mana_payment);
            if is_by_hand && plan.as_ref().is_some_and(|(plan, _)| plan.uses.is_empty()) {
                return Ok(());
            }
            let payment = self.payment(&mana_sources, mana_payment, plan.as_ref());
            let losses = plan.iter().flat_map(|(_, options)| options).map(|option| (option.mana.by, option.loss));
            self.game.asked.losses = losses.filter(|(_, loss)| *loss >= Loss::Contribution).collect();
            match (self.ask(Asking::new(mana_payment.player, source, Purpose::Mana), Shape::Payment(payment))?, plan) {
                (Answer::Act(Action::Activate { source, ability }), _) => {
                    before.get_or_insert_with(|| self.game.clone());
                    self.activate(mana_payment.player, source, ability)?;
                }
                (Answer::Act(action), _) => {
                    let helper = action.object();
                    self.choose_helpers(&BTreeSet::from([helper]), mana_payment);
                    for need in [Consumable::Untapped(helper), Consumable::Object(helper)].map(Need::whole) {
                        mana_payment.demands.extend((!mana_payment.demands.contains(&need)).then_some(need));
                    }
                }
                (_, Some((mut plan, options))) => {
                    self.choose_what_to_use(&mut plan, &options, mana_payment.player)?;
                    if options.iter().any(|option| option.loss == Loss::Others) {
                        before.get_or_insert_with(|| self.game.clone());
                    }
                    return self.follow(plan, &options, mana_payment);
                }
                (_, None) => return Ok(()),
            }
            is_by_hand = true;
        }
    }

    /// Where others would serve as well as those that the plan sacrifices, discards or taps, the player picks: once
    /// for all the uses of one way.
    fn choose_what_to_use(&mut self, plan: &mut Plan, options: &[ManaOption], player: PlayerId) -> Flow {
        let mut asked = BTreeSet::new();
        for (first, option) in options.iter().enumerate() {
            let number = plan.uses[first].option;
            let Some(activation) = option.activation.as_ref().filter(|_| asked.insert(number)) else { continue };
            let lists: Vec<&[Consumable]> = match &option.times {
                Times::ForEach(among) => vec![among],
                _ => option
                    .mana
                    .needs
                    .iter()
                    .filter(|it| matches!(it, Need::Choice { .. }))
                    .map(Need::candidates)
                    .collect(),
            };
            let chosen = activation.costs.iter().filter(|cost| crate::play::is_picked(cost)).filter_map(selection_of);
            for (part, (among, (what, verb))) in lists.into_iter().zip(chosen).enumerate() {
                let Selection::Some(choice) = what else { continue };
                let planned: Vec<Consumable> =
                    plan.uses.iter().filter(|it| it.option == number).flat_map(|it| it.picks[part].clone()).collect();
                // What another use still needs to be there is no alternative.
                let is_needed = |it: &Consumable| {
                    let mut later = plan.uses.iter().zip(options).filter(|(step, _)| step.is_ordered);
                    matches!(it, Consumable::Object(id) if later.any(|(_, option)| option.mana.by == *id))
                };
                let free = among.iter().filter(|it| !plan.consumed.contains(it) && !is_needed(it));
                let candidates: Vec<Consumable> = planned.iter().chain(free).copied().collect();
                if candidates.len() == planned.len() || choice.together.is_some() || choice.at_random {
                    continue;
                }
                let count = Count::Exactly(Amount::Is(planned.len() as i32));
                let purpose = Purpose::Select(verb, Some(Box::new(Choice { count, ..(**choice).clone() })));
                let objects: Vec<ObjectId> = candidates.iter().filter_map(|it| it.object()).collect();
                let asking = Asking::new(player, option.mana.by, purpose);
                let mut picked =
                    self.cancellably(true, |it| it.pick_objects(asking, &objects, planned.len(), planned.len()))?;
                picked.sort_unstable();
                let picked: Vec<Consumable> = candidates
                    .into_iter()
                    .filter(|it| it.object().is_some_and(|id| picked.binary_search(&id).is_ok()))
                    .collect();
                planned.iter().for_each(|it| _ = plan.consumed.remove(it));
                plan.consumed.extend(&picked);
                let places = plan.uses.iter_mut().filter(|it| it.option == number).flat_map(|it| &mut it.picks[part]);
                places.zip(picked).for_each(|(place, it)| *place = it);
            }
        }
        Ok(())
    }

    fn follow(&mut self, plan: Plan, options: &[ManaOption], mana_payment: &mut ManaPayment) -> Flow {
        let (helping, mut steps): (Vec<_>, Vec<_>) =
            plan.uses.into_iter().zip(options).partition(|(_, option)| option.loss == Loss::Contribution);
        // What is removed goes as late as it can, in case another source counts it or is its own.
        let providers: BTreeSet<ObjectId> =
            options.iter().filter(|option| option.loss == Loss::Others).map(|option| option.mana.by).collect();
        steps.sort_by_cached_key(|(step, option)| {
            let removes_provider =
                objects_used(step, option).iter().any(|(id, removed)| *removed && providers.contains(id));
            let removes_itself = step.picks.iter().flatten().any(|it| *it == Consumable::Object(option.mana.by));
            (!step.is_ordered).then_some((removes_provider, removes_itself, option.loss)).ok_or(())
        });
        for (step, option) in steps {
            self.follow_step(step, option, mana_payment.player)?;
        }
        self.choose_helpers(&helping.iter().map(|(_, option)| option.mana.by).collect(), mana_payment);
        Ok(())
    }

    fn follow_step(&mut self, step: Use, option: &ManaOption, player: PlayerId) -> Flow {
        let Some(Action::Activate { source, ability }) = option.action(&step.make) else { return Ok(()) };
        let mut paid_with = Vec::new();
        for (kind, has_terms) in step.spend {
            let spend = Spend::Activate(self.object(source));
            let pool = self.player(player).pool.iter().enumerate();
            let fitting = pool.filter(|(_, it)| it.kind == kind && self.may_spend(&it.terms, it.source, player, spend));
            let order = |it: &Mana| (it.terms.only.is_empty() == has_terms, it.snow, it.terms.when_spent.is_some());
            let Some((place, _)) = fitting.min_by_key(|(_, mana)| order(mana)) else { return Ok(()) };
            paid_with.push(self.game.player_mut(player).pool.remove(place).source);
        }
        let activation = option.activation.as_deref();
        let context = Context {
            paid_with,
            mana_wanted: step.make,
            x: activation.and_then(|it| it.x),
            ..Context::new(source, player)
        };
        let costs = activation.map_or(&[Cost::Tap][..], |it| &it.costs);
        let picks = step.picks.iter().map(|picks| picks.iter().filter_map(|it| it.object()).map(Into::into).collect());
        let quiet = std::mem::replace(&mut self.quiet, option.loss == Loss::Nothing);
        let result = self.cancellably(false, |referee| {
            referee
                .apart_from_resolving(|referee| referee.activate_as_planned(ability, costs, picks.collect(), context))
        });
        self.quiet = quiet;
        result
    }

    /// CR 702.51a, 702.66a, 702.126a: the creatures and artifacts are tapped together, and the cards exiled together.
    fn use_helpers(&mut self, mana_payment: &ManaPayment) -> Flow {
        let Spend::Cast(spell) = mana_payment.spend else { return Ok(()) };
        let (mut proposals, mut convokers) = (Vec::new(), Vec::new());
        for (helper, _) in &mana_payment.helpers {
            match *helper {
                Consumable::Untapped(id) => {
                    proposals.push(Proposal::Tap(id));
                    convokers.extend((self.object(id).is_creature() && spell.now.has(Keyword::Convoke)).then_some(id));
                }
                other => proposals.extend(other.object().map(|id| Proposal::moving(id, To::exile_by(spell.id)))),
            }
        }
        if !convokers.is_empty() {
            self.game.edit(spell.id, |spell| {
                spell.cast.iter_mut().for_each(|cast| Arc::make_mut(cast).convoked_by.extend(&convokers))
            });
        }
        self.happen(proposals).map(drop)
    }

    /// CR 733.1: not if a library was touched. A concession stands.
    pub fn go_back_to(&mut self, mut before: Game, player: PlayerId) {
        if before.chance == self.chance && before.players.iter().zip(&self.players).all(|(a, b)| a.library == b.library)
        {
            before.players.iter_mut().zip(&self.players).for_each(|(then, now)| then.conceded = now.conceded);
            *self.game = before;
            self.game.needs_state_based_check = true;
            self.say(LogKind::Plain, |line| line.player(player).text(" takes back that mana"));
        }
    }

    /// CR 106.6a: once for each mana.
    fn trigger_on_spending(&mut self, spent: &[Mana], mana_payment: &ManaPayment) {
        let Spend::Cast(spell) = mana_payment.spend else { return };
        for mana in spent {
            let Some((spells, clause)) = &mana.terms.when_spent else { continue };
            let context = Context::new(mana.source, mana_payment.player).about(spell.id);
            if self.describes(spells, spell, context.scope()) {
                self.game.trigger_reflexively(rummage_model::Body::Plain(clause.clone()), context);
            }
        }
    }
}
