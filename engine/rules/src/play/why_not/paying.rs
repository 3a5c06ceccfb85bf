//! Why a spell or ability that may be begun can't be completed: its targets, or its cost.

use std::cell::RefCell;

use rummage_model::english::prompt as english;
use rummage_model::{Body, Cost, CostModifier, CounterKind, ManaCost, ManaSymbol, ManaType, Rule, Word, Zone};

use crate::mana::{ManaDue, ManaSources, Spend, can_meet};
use crate::play::total_cost::TotalCost;
use crate::play::x::{Attempt, SMALL_X, largest};
use crate::state::{Context, Scope};
use crate::{Game, ObjectId, PlayerId};

/// So many of the options in a cost are explained.
const OPTIONS_TOLD: usize = 3;

/// A source's name, the mana that is due for it, and why that can't be paid.
type Shortfall = (Word, ManaDue, Option<String>);

/// The player who would pay.
pub(super) struct Payer {
    pub player: PlayerId,
    pub mana_sources: ManaSources,
    /// One answers for its namesakes, so that a wide board takes few searches.
    shortfalls: RefCell<Vec<Shortfall>>,
}

impl Payer {
    pub fn new(player: PlayerId) -> Payer {
        Payer { player, mana_sources: ManaSources::new(player), shortfalls: RefCell::default() }
    }
}

/// "none", "only two"
fn only(amount: u32) -> String {
    if amount == 0 { "none".to_owned() } else { format!("only {}", english::number(amount as usize)) }
}

impl Game {
    /// `None` if the player can pay it, for no spell or ability.
    pub(crate) fn why_not_pay_mana(&self, player: PlayerId, cost: &ManaCost) -> Option<String> {
        let total_cost = TotalCost::new(player, vec![Cost::Mana(cost.clone())], Spend::Other);
        let total_cost = self.with_rules(total_cost, |_, _| false);
        self.why_not_pay(&Payer::new(player), &total_cost, Scope::new(ObjectId::default(), player))
    }

    pub(super) fn why_not_complete(&self, payer: &Payer, attempt: Attempt) -> String {
        let least = u32::from(attempt.total_cost.costs.contains(&Cost::NonzeroX));
        let allowed = || (least..=SMALL_X).find(|x| self.is_allowed_with_x(attempt, Some(*x))).unwrap_or(least);
        let cx = Context { x: attempt.total_cost.has_x().then(|| allowed() as i32), ..attempt.cx.clone() };
        match attempt.bodies.iter().find(|body| !self.can_choose_for(body, attempt.aim, &cx)) {
            Some(Body::Plain(_)) => "It has no legal target.".to_owned(),
            Some(Body::Modal(_)) => "Too few of its modes can be chosen.".to_owned(),
            None => {
                let modes = attempt.bodies.iter().filter_map(|body| self.cost_of_one_mode(body, attempt.aim, &cx));
                let reason = self.why_not_pay(payer, &attempt.total_cost.plus(modes), cx.scope());
                reason.unwrap_or_else(|| "No choice of targets or of X is both allowed and affordable.".to_owned())
            }
        }
    }

    fn why_not_pay(&self, payer: &Payer, total_cost: &TotalCost, scope: Scope) -> Option<String> {
        let mut scope = scope.acting(payer.player);
        if let Spend::Cast(spell) = total_cost.spend {
            scope = scope.casting(spell);
        }
        if let Some(plainer) = self.spelled_out(total_cost, scope) {
            return self.why_not_pay(payer, &plainer, scope);
        }
        if let Some((place, options)) = total_cost.first_choice() {
            let reason = |option: &Vec<Cost>| self.why_not_pay(payer, &total_cost.with_option(place, option), scope);
            let mut each: Vec<String> = options.iter().take(OPTIONS_TOLD).map(reason).collect::<Option<_>>()?;
            each.dedup();
            return Some(if each.is_empty() { "Its cost can't be paid.".to_owned() } else { each.join(" ") });
        }
        let part = |cost| self.why_not_pay_part(cost, payer.player, scope, &self.kept_from(cost, total_cost, scope));
        if let Some(reason) = total_cost.costs.iter().find_map(part) {
            return Some(reason);
        }
        let (name, mana_due) = (self.object(scope.source).name(), self.mana_due(total_cost, scope));
        if let Some((.., reason)) = payer.shortfalls.borrow().iter().find(|it| it.0 == name && it.1 == mana_due) {
            return reason.clone();
        }
        let can_pay = self.can_pay(total_cost, scope, &payer.mana_sources);
        let reason = (!can_pay).then(|| self.shortfall(payer, total_cost, &mana_due, scope));
        payer.shortfalls.borrow_mut().push((name, mana_due, reason.clone()));
        reason
    }

    /// For a part other than mana.
    pub(super) fn why_not_pay_part(
        &self,
        cost: &Cost,
        player: PlayerId,
        scope: Scope,
        taken: &[ObjectId],
    ) -> Option<String> {
        if self.can_pay_part(cost, player, scope, taken) {
            return None;
        }
        let source = self.object(scope.source);
        Some(match cost {
            Cost::Tap if source.tapped => "It is tapped.".to_owned(),
            Cost::Untap if !source.tapped => "It is untapped.".to_owned(),
            // CR 302.6
            Cost::Tap | Cost::Untap if source.is_permanent() => "It is summoning sick.".to_owned(),
            Cost::Life(amount) => {
                let forbidder = self.maker_of_rule(player, &[], |rule, scope| {
                    matches!(rule, Rule::CantPayLife(who) | Rule::CantLoseLife(who) if self.includes(who, player, scope))
                });
                match forbidder {
                    Some(forbidder) => format!("{forbidder} stops you from paying life."),
                    None => {
                        format!("It costs {} life, and you have {}.", self.quantity(amount, scope), self.life(player))
                    }
                }
            }
            Cost::Energy(amount) => {
                let held = only(self.player(player).counters.count(CounterKind::Energy));
                format!("It costs {} {{E}}, and you have {held}.", self.quantity(amount, scope))
            }
            Cost::RemoveLoyalty(amount) => {
                let held = source.counters.count(CounterKind::Loyalty);
                format!("It costs {} loyalty, and has {held}.", self.quantity(amount, scope))
            }
            _ => format!(
                "You would have to {}, and can't.",
                english::payment(std::slice::from_ref(cost), &source.now.face)
            ),
        })
    }

    /// What is missing: the amount, or a color, or the colors together.
    fn shortfall(&self, payer: &Payer, total_cost: &TotalCost, mana_due: &ManaDue, scope: Scope) -> String {
        let (cost, demands) = (mana_due.to_cost(), self.demands(total_cost, scope, &[]));
        if demands.len() > 1 && !can_meet(&demands) {
            return "You have too little to pay all the parts of its cost together.".to_owned();
        }
        if total_cost.part_that_reduces().is_some() {
            return format!("Nothing that you could use for it brings {cost} within the mana that you can make.");
        }
        // The most of `needed` that could be paid, if it were all that is due.
        let most = |needed: u32, symbol: ManaSymbol| {
            let can_pay = |count: u32| {
                let mut part = ManaDue::of_generic(0);
                part.add(&ManaCost([symbol].into_iter().collect()), count, 0);
                part.substitutions.clone_from(&mana_due.substitutions);
                (part.has_x, part.keyword, part.purpose) = (mana_due.has_x, mana_due.keyword, mana_due.purpose);
                payer.mana_sources.can_pay(self, &part, total_cost.spend, &demands)
            };
            largest(|count| count <= needed && can_pay(count)).filter(|most| *most < needed)
        };
        let costs = match self.raisers_of(payer.player, total_cost.spend) {
            raisers if raisers.is_empty() => format!("It costs {cost}"),
            raisers => format!("With {} it costs {cost}", english::list(raisers)),
        };
        let by_life = mana_due.phyrexian_symbols().min(self.life_to_pay_with(payer.player, true) / 2);
        match most(mana_due.size() - by_life, ManaSymbol::Generic(1)) {
            Some(0) => return format!("{costs}, and you can make no mana for it."),
            Some(most) => return format!("{costs}, and you can make {} mana.", only(most)),
            None => {}
        }
        let lacking = ManaType::ALL.into_iter().find_map(|kind| {
            let needed = cost.symbols().filter(|symbol| *symbol == ManaSymbol::Of(kind)).count();
            let most = most(needed as u32, ManaSymbol::Of(kind))?;
            Some(format!("It needs {}, and you can make {}.", kind.to_string().repeat(needed), only(most)))
        });
        lacking.unwrap_or_else(|| format!("{costs}, and you can't make those colors together."))
    }

    /// The commander tax, and the names of what makes it cost more.
    fn raisers_of(&self, player: PlayerId, spend: Spend) -> Vec<String> {
        let (Spend::Cast(it) | Spend::Activate(it)) = spend else { return Vec::new() };
        let is_spell = matches!(spend, Spend::Cast(_));
        let is_taxed = it.commander.is_some_and(|id| self.commanders[usize::from(id.0)].tax() > 0);
        let tax = (is_spell && is_taxed && it.came_from == Some(Zone::Command)).then(|| "the commander tax".to_owned());
        let rules = self.rules(&[], |rule, scope| match rule {
            Rule::SpellsCost(spells, CostModifier::More(..) | CostModifier::AtLeast(_)) => {
                is_spell && self.describes(spells, it, scope)
            }
            Rule::AbilitiesCost { who, source, keyword: None, cost_modifier: CostModifier::More(..) } => {
                !is_spell && self.includes(who, player, scope) && self.describes(source, it, scope)
            }
            _ => false,
        });
        let seen = self.seen_by(Some(player), None);
        let mut names: Vec<String> =
            rules.iter().filter_map(|rule| Some(seen.object(rule.scope.source)?.face().name.to_string())).collect();
        names.dedup();
        tax.into_iter().chain(names).collect()
    }
}
