//! Paying a mana cost, by the plan or by hand (CR 601.2g-h).

use std::cmp::Reverse;

use rummage_model::{CardType, ManaTerms, ManaType, ManaTypes, Zone};

use super::planner::{self, Supply, Unit, Use};
use super::sources::Source;
use super::{Bill, Spend, Wallet};
use crate::gate::{Proposal, To};
use crate::referee::{Asking, Flow, Referee, Unwind};
use crate::state::{Context, Mana};
use crate::{Action, Answer, Game, LogKind, ObjectId, Offer, Payment, PlayerId, Purpose, Shape};

struct Step {
    action: Action,
    spend: Vec<ManaType>,
    make: Vec<ManaType>,
    costly: bool,
}

/// One payment under way.
struct Till<'a> {
    player: PlayerId,
    bill: &'a Bill,
    spend: Spend<'a>,
    reserved: &'a [ObjectId],
    /// What convoke and the like have paid so far.
    contributed: Vec<Unit>,
}

impl Game {
    /// How much its controller would rather keep a source untapped.
    fn worth_keeping(&self, source: &Source) -> (bool, bool, usize) {
        let permanent = self.object(source.object);
        let does_more =
            permanent.now.is(CardType::Creature) || permanent.now.activated_abilities().any(|(.., it)| !it.is_mana());
        let units = source.ways.iter().flat_map(|way| &way.mana.gives);
        let colors =
            units.fold(ManaTypes::NONE, |types, unit| types.union(unit.types)).iter().filter_map(ManaType::color);
        // A Signet left alone is worth nothing.
        let stands_alone = source.ways.iter().any(|way| way.mana.takes.is_empty());
        (stands_alone, does_more, colors.count())
    }

    /// Pays with as little as it can: nothing costly if that can be helped, and the most useful sources kept.
    fn plan(&self, wallet: &Wallet, till: &Till) -> Option<Vec<Step>> {
        let sources = wallet.sources(self);
        let mut supply = wallet.supply(self, till.spend, till.reserved);
        supply.pool.extend(&till.contributed);
        if !supply.can_pay(till.bill) {
            return None;
        }
        let mut order: Vec<usize> = (0..sources.len()).collect();
        order.sort_by_cached_key(|source| Reverse(self.worth_keeping(&sources[*source])));
        let costly_ways = |source: usize| {
            let ways = sources[source].ways.iter().enumerate();
            ways.filter(|(_, way)| way.costly).map(move |(way, _)| (source, Some(way)))
        };
        supply.trim(till.bill, order.iter().flat_map(|source| costly_ways(*source)));

        let trimmed = |order: &[usize]| {
            let mut supply: Supply = supply.clone();
            supply.trim(till.bill, order.iter().map(|source| (*source, None)));
            supply.uses(till.bill)
        };
        let made = |uses: &Vec<Use>| uses.iter().map(|it| it.make.len() as i64 - it.spend.len() as i64).sum::<i64>();
        let mut uses = trimmed(&order)?;
        if made(&uses) > i64::from(till.bill.size()) {
            // Mana would be left over, so see whether keeping the large sources wastes less.
            order.sort_by_key(|source| Reverse(sources[*source].ways.iter().map(|way| way.mana.gives.len()).max()));
            uses = trimmed(&order).filter(|other| made(other) < made(&uses)).unwrap_or(uses);
        }
        let step = |Use { source, way, spend, make }| {
            let way = &sources[source].ways[way];
            Some(Step { action: way.action(&make)?, spend, make, costly: way.costly })
        };
        let mut steps: Vec<Step> = uses.into_iter().map(step).collect::<Option<_>>()?;
        // What is sacrificed goes as late as it can, in case another source counts it.
        steps.sort_by_key(|step| (!step.spend.is_empty(), step.spend.is_empty() && step.costly));
        Some(steps)
    }

    fn ways_to_pay_by_hand(&self, wallet: &Wallet, till: &Till) -> Vec<Offer> {
        let mut offers = self.mana_offers(till.player, wallet);
        if let Spend::Cast(spell) = till.spend {
            let graveyard = self.player(till.player).graveyard.iter().map(|id| self.object(*id));
            let helpers =
                self.permanents_of(till.player).chain(graveyard).filter(|it| self.contribution(it, spell).is_some());
            offers.extend(helpers.map(|it| Offer { action: Action::Contribute(it.id), mana: true, assisted: false }));
        }
        offers.retain(|offer| !till.reserved.contains(&offer.action.object()));
        offers
    }

    /// Takes the bill out of the pool, if it is there. Mana with terms goes first, then colourless.
    fn take_from_pool(&mut self, till: &Till) -> Option<Vec<Mana>> {
        let mut spendable = self.spendable(till.player, till.spend);
        let pool = &mut self.players[till.player.index()].pool;
        spendable.sort_by_key(|(place, _)| {
            let mana = &pool[*place];
            (mana.terms.lasts_the_turn, *mana.terms == ManaTerms::default(), Reverse(mana.kind))
        });
        let units: Vec<Unit> =
            till.contributed.iter().copied().chain(spendable.iter().map(|(_, unit)| *unit)).collect();
        let spent =
            planner::settle(&units, till.bill)?.into_iter().filter_map(|unit| unit.checked_sub(till.contributed.len()));
        let mut places: Vec<usize> = spent.map(|unit| spendable[unit].0).collect();
        places.sort_unstable_by_key(|place| Reverse(*place));
        Some(places.into_iter().map(|place| pool.remove(place)).collect())
    }
}

impl Referee<'_> {
    /// Gives the mana that was spent. `still_possible` is asked last, as mana abilities may have used what the rest of
    /// the cost needs. If the payment is called off, those abilities are reversed too (CR 733.1).
    pub fn pay_mana(
        &mut self,
        (player, source): (PlayerId, Option<ObjectId>),
        bill: &Bill,
        spend: Spend,
        reserved: &[ObjectId],
        still_possible: impl Fn(&Game) -> bool,
    ) -> Flow<Vec<Mana>> {
        if bill.is_free() {
            return Ok(Vec::new());
        }
        let mut till = Till { player, bill, spend, reserved, contributed: Vec::new() };
        let mut before = None;
        let result = self.gather_mana(&mut till, source, &mut before).and_then(|()| {
            let spent = still_possible(self.game).then(|| self.game.take_from_pool(&till)).flatten();
            spent.ok_or(Unwind::Reverse(Some("The whole cost could not be paid.")))
        });
        match (&result, before) {
            (Ok(spent), _) => self.trigger_on_spending(spent, &till),
            (Err(Unwind::Reverse(_)), Some(before)) => self.go_back_to(before, player),
            (Err(_), _) => {}
        }
        result
    }

    /// The game is copied into `before` only once the player does something by hand.
    fn gather_mana(&mut self, till: &mut Till, source: Option<ObjectId>, before: &mut Option<Game>) -> Flow {
        loop {
            let wallet = self.wallet(till.player);
            let plan = self.plan(&wallet.with_helpers(self.game, till.spend), till);
            if before.is_some() && plan.as_ref().is_some_and(Vec::is_empty) {
                return Ok(());
            }
            let payment = Payment {
                cost: till.bill.to_cost(),
                plan: plan.as_ref().map(|steps| steps.iter().map(|step| step.action.object()).collect()),
                costly: plan.iter().flatten().any(|step| step.costly),
                by_hand: self.ways_to_pay_by_hand(&wallet, till),
            };
            match self.ask(Asking::new(till.player, source, Purpose::Mana), Shape::Payment(payment))? {
                Answer::Act(action) => {
                    before.get_or_insert_with(|| self.game.clone());
                    match action {
                        Action::Activate { source, ability } => {
                            self.activate(till.player, source, ability).map(drop)?
                        }
                        _ => self.contribute(action.object(), till)?,
                    }
                }
                _ => return plan.into_iter().flatten().try_for_each(|step| self.follow_step(step, till)),
            }
        }
    }

    fn follow_step(&mut self, step: Step, till: &mut Till) -> Flow {
        let Action::Activate { source, ability } = step.action else {
            return self.contribute(step.action.object(), till);
        };
        let pool = &mut self.game.player_mut(till.player).pool;
        for kind in step.spend {
            let fitting = pool.iter().enumerate().filter(|(_, mana)| mana.kind == kind && mana.terms.only.is_empty());
            let Some((place, _)) = fitting.min_by_key(|(_, mana)| (mana.snow, mana.terms.when_spent.is_some())) else {
                return Ok(());
            };
            pool.remove(place);
        }
        let quiet = std::mem::replace(&mut self.quiet, !step.costly);
        let result =
            self.cancellably(false, |referee| referee.activate_as_planned(till.player, source, ability, step.make));
        self.quiet = quiet;
        result
    }

    fn contribute(&mut self, helper: ObjectId, till: &mut Till) -> Flow {
        let Spend::Cast(spell) = till.spend else { return Ok(()) };
        till.contributed.extend(self.contribution(self.object(helper), spell));
        let in_graveyard = self.object(helper).zone == Zone::Graveyard;
        if !in_graveyard && self.object(helper).is_creature() && spell.now.has(rummage_model::Keyword::Convoke) {
            self.game.edit(spell.id, |spell| {
                spell.cast.iter_mut().for_each(|cast| std::sync::Arc::make_mut(cast).convoked_by.push(helper))
            });
        }
        self.happen([if in_graveyard { Proposal::moving(helper, To::EXILE) } else { Proposal::Tap(helper) }]).map(drop)
    }

    /// CR 733.1: not if a library was touched. A concession stands.
    pub fn go_back_to(&mut self, mut before: Game, player: PlayerId) {
        if before.chance == self.chance && before.players.iter().zip(&self.players).all(|(a, b)| a.library == b.library)
        {
            before.players.iter_mut().zip(&self.players).for_each(|(then, now)| then.conceded = now.conceded);
            *self.game = before;
            self.game.unsettled = true;
            self.say(LogKind::Plain, |line| line.player(player).text(" takes back that mana"));
        }
    }

    /// CR 106.6a: once for each mana.
    fn trigger_on_spending(&mut self, spent: &[Mana], till: &Till) {
        let Spend::Cast(spell) = till.spend else { return };
        for mana in spent {
            let Some((spells, clause)) = &mana.terms.when_spent else { continue };
            let context = Context::new(mana.source, till.player).about(spell.id);
            if self.describes(spells, spell, context.scope()) {
                self.game.trigger_reflexively(clause, context);
            }
        }
    }
}
