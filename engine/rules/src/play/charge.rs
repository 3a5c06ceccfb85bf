//! Everything that is owed for one spell, ability or effect, and whether it can be paid (CR 118, 601.2f).

use rummage_model::{
    Amount, CardType, Choice, Colors, Cost, CostModifier, Count, Filter, Group, Keyword, ManaCost, Rule, Selection,
    Zone,
};

use super::costs::{has_x, repeated};
use super::needs::competes;
use super::x::largest;
use crate::mana::{Bill, Consumable, Need, Spend, Wallet, can_meet};
use crate::state::{Context, Entities, Scope};
use crate::{Entity, Game, ObjectId, PlayerId};

/// Everything that one player owes for one thing.
#[derive(Clone)]
pub(super) struct Charge<'a> {
    pub player: PlayerId,
    pub costs: Vec<Cost>,
    pub spend: Spend<'a>,
    /// Increases and reductions, each with how many times it applies.
    cost_modifiers: Vec<(CostModifier, u32)>,
    pub any_mana: bool,
    pub any_color: bool,
    /// The colours that life can pay for.
    life_for: Colors,
}

impl<'a> Charge<'a> {
    pub fn new(player: PlayerId, costs: Vec<Cost>, spend: Spend<'a>) -> Charge<'a> {
        Charge {
            player,
            costs,
            spend,
            cost_modifiers: Vec::new(),
            any_mana: false,
            any_color: false,
            life_for: Colors::NONE,
        }
    }

    /// Whether the payer chooses an X (CR 107.3a).
    pub fn has_x(&self) -> bool {
        self.costs.iter().any(has_x)
    }

    pub fn plus(&self, more: impl IntoIterator<Item = Cost>) -> Charge<'a> {
        Charge { costs: self.costs.iter().cloned().chain(more).collect(), ..self.clone() }
    }

    /// The first part that the payer has a choice of, and its place.
    pub fn first_choice(&self) -> Option<(usize, &[Vec<Cost>])> {
        self.costs.iter().enumerate().find_map(|(place, cost)| match cost {
            Cost::OneOf(options) => Some((place, &options[..])),
            _ => None,
        })
    }

    pub fn with_option(&self, place: usize, option: &[Cost]) -> Charge<'a> {
        let mut charge = self.clone();
        charge.costs.splice(place..=place, option.iter().cloned());
        charge
    }

    /// The part with the one object that a reduction goes by: emerge, offering, harmonize.
    pub fn part_that_reduces(&self) -> Option<&Cost> {
        let reduces = self.costs.iter().any(|cost| matches!(cost, Cost::Less(..) | Cost::LessManaCostOf(_)));
        let picks_one = |cost: &&Cost| match cost {
            Cost::Sacrifice(Selection::Some(it)) => it.count == Count::ONE,
            Cost::TapUntapped(Selection::Some(it)) => it.count == Count::UpTo(Amount::ONE),
            _ => false,
        };
        self.costs.iter().filter(|_| reduces).find(picks_one)
    }
}

impl Game {
    /// With what the effects in force change of it. `cost_modifier` picks the rules that put a price on it.
    pub(super) fn with_rules<'a>(
        &self,
        mut charge: Charge<'a>,
        cost_modifier: impl Fn(&Rule, Scope) -> bool,
    ) -> Charge<'a> {
        let (player, spend) = (charge.player, charge.spend);
        let (subject, spell) = match spend {
            Spend::Cast(spell) => (Some(spell.id), Some(spell)),
            Spend::Activate(source) => (Some(source.id), None),
            Spend::Other => (None, None),
        };
        let is_covered = |spells: &Group, scope: Scope| spell.is_some_and(|spell| self.describes(spells, spell, scope));
        let rules = self.rules(spell.as_slice(), |rule, scope| match rule {
            Rule::SpendsAsAny { who, spells } | Rule::SpendsAsAnyColor { who, spells } => {
                self.includes(who, player, scope) && spells.iter().all(|it| is_covered(it, scope))
            }
            Rule::PaysLifeFor(who, _) => self.includes(who, player, scope),
            _ => cost_modifier(rule, scope),
        });
        for rule in rules {
            let scope = Scope { recipient: subject.map(Entity::from), spell, ..rule.scope.acting(player) };
            match rule.effect {
                Rule::SpendsAsAny { .. } => charge.any_mana = true,
                Rule::SpendsAsAnyColor { .. } => charge.any_color = true,
                Rule::PaysLifeFor(_, color) => charge.life_for.insert(*color),
                Rule::SpellsCost(_, cost_modifier) | Rule::AbilitiesCost { cost_modifier, .. } => match cost_modifier {
                    CostModifier::Extra(costs) => charge.costs.extend(costs.iter().cloned()),
                    CostModifier::AtLeast(_) => charge.cost_modifiers.push((cost_modifier.clone(), 1)),
                    CostModifier::More(_, times)
                    | CostModifier::Less(_, times)
                    | CostModifier::LessToOne(_, times)
                    | CostModifier::LessColored(_, times) => {
                        charge.cost_modifiers.push((cost_modifier.clone(), self.quantity(times, scope)))
                    }
                },
                _ => {}
            }
        }
        charge
    }

    /// CR 601.2f: increases first, then reductions, then whatever sets the total.
    pub(super) fn bill(&self, charge: &Charge, scope: Scope) -> Bill {
        let (mut bill, x) = (Bill::default(), scope.context.x.unwrap_or(0).unsigned_abs());
        let mana_costs = |group| {
            let as_cast = move |id| match charge.spend {
                Spend::Cast(spell) if spell.id == id => spell,
                _ => self.object(id),
            };
            let objects = self.members(group, scope).into_iter().filter_map(Entity::object);
            objects.filter_map(move |id| as_cast(id).now.face.cost.as_ref())
        };
        for cost in &charge.costs {
            match cost {
                Cost::Mana(mana) => bill.add(mana, 1, x),
                Cost::GenericMana(amount) => bill.add_generic(self.quantity(amount, scope)),
                Cost::ManaCostOf(group) => mana_costs(group).for_each(|mana| bill.add(mana, 1, x)),
                _ => {}
            }
        }
        for (cost_modifier, times) in &charge.cost_modifiers {
            if let CostModifier::More(mana, _) = cost_modifier {
                bill.add(mana, *times, x);
            }
        }
        for (cost_modifier, times) in &charge.cost_modifiers {
            if let CostModifier::LessToOne(mana, _) = cost_modifier
                && !bill.is_free()
            {
                bill.reduce(mana, *times, x);
                bill.raise_to(1);
            }
        }
        for (cost_modifier, times) in &charge.cost_modifiers {
            match cost_modifier {
                CostModifier::Less(mana, _) => bill.reduce(mana, *times, x),
                CostModifier::LessColored(mana, _) => bill.reduce_colors(mana, *times),
                _ => {}
            }
        }
        for cost in &charge.costs {
            match cost {
                Cost::Less(mana, times) => bill.reduce(mana, self.quantity(times, scope), x),
                Cost::LessManaCostOf(group) => mana_costs(group).for_each(|mana| bill.reduce(mana, 1, 0)),
                _ => {}
            }
        }
        for (cost_modifier, _) in &charge.cost_modifiers {
            if let CostModifier::AtLeast(least) = cost_modifier {
                bill.raise_to(u32::from(*least));
            }
        }
        bill.allow_life_for(charge.life_for);
        if charge.costs.contains(&Cost::OnlyChosenColor) {
            bill.confine_to(self.chosen(scope).color);
        }
        if charge.any_mana {
            bill.allow_any_mana();
        } else if charge.any_color {
            bill.allow_any_color();
        }
        bill
    }

    /// The same charge with its repeated and waterbending parts written out, if it has any.
    pub(super) fn spelled_out<'a>(&self, charge: &Charge<'a>, scope: Scope) -> Option<Charge<'a>> {
        charge.costs.iter().enumerate().find_map(|(place, cost)| {
            let parts = match cost {
                Cost::Times(times, costs) => {
                    costs.iter().flat_map(|cost| repeated(cost, self.quantity(times, scope))).collect()
                }
                Cost::Waterbend(amount) => vec![self.waterbending(self.quantity(amount, scope), charge.player)],
                _ => return None,
            };
            Some(charge.with_option(place, &parts))
        })
    }

    /// CR 701.67a: each number of permanents that could be tapped, with the mana that is left to pay.
    fn waterbending(&self, mana: u32, player: PlayerId) -> Cost {
        let types = [CardType::Artifact, CardType::Creature];
        let helpers =
            self.permanents_of(player).filter(|it| !it.tapped && types.iter().any(|is| it.now.is(*is))).count();
        let option = |tapped: u32| {
            let from = Group::Permanents(vec![Filter::AnyOf(types.map(Filter::Type).to_vec())]);
            let tap = Cost::TapUntapped(Choice::new(Count::Exactly(Amount::Is(tapped as i32)), from).into());
            let rest = (tapped < mana).then(|| Cost::Mana(ManaCost::generic(mana - tapped)));
            rest.into_iter().chain((tapped > 0).then_some(tap)).collect()
        };
        Cost::OneOf((0..=mana.min(helpers as u32)).map(option).collect())
    }

    /// Whether the source is a card that is being cast, or whose ability is being activated.
    pub(super) fn is_card_being_played(&self, charge: &Charge, scope: Scope) -> bool {
        self.object(scope.source).zone != Zone::Battlefield && !matches!(charge.spend, Spend::Other)
    }

    /// What this part can't use because the cost needs it otherwise: a card being cast, a source that must tap.
    pub(super) fn kept_from(&self, cost: &Cost, charge: &Charge, scope: Scope) -> Vec<ObjectId> {
        let taps = matches!(cost, Cost::TapUntapped(_)) && charge.costs.contains(&Cost::Tap);
        if taps || self.is_card_being_played(charge, scope) { vec![scope.source] } else { Vec::new() }
    }

    /// Whether the bill can be paid along with the other parts, each of which can be paid by itself, and this much
    /// more life. `selected` holds what has been chosen for the first of them.
    pub(super) fn can_pay_together(
        &self,
        (bill, life): (&Bill, u32),
        charge: &Charge,
        selected: &[Entities],
        scope: Scope,
        wallet: &Wallet,
    ) -> bool {
        let mut competing = charge.costs.iter().filter(|cost| competes(cost));
        let (first, is_alone) = (competing.next(), competing.next().is_none());
        if is_alone && (life == 0 || first.is_none()) {
            // What is tapped for mana can still be sacrificed, but a card that is delved is gone.
            let helped = if first.is_none() { charge.spend } else { Spend::Other };
            let kept = charge.costs.contains(&Cost::Tap).then_some(scope.source);
            let taps_others = matches!(first, Some(Cost::TapUntapped(_)));
            if bill.is_free() || (!taps_others && wallet.plainly_pays(self, bill, helped, kept.as_slice())) {
                return true;
            }
        }
        let demands = self.demands_with_life(charge, scope, selected, life);
        (demands.len() < 2 || can_meet(&demands)) && wallet.can_pay(self, bill, charge.spend, &demands)
    }

    pub(super) fn demands_with_life(
        &self,
        charge: &Charge,
        scope: Scope,
        selected: &[Entities],
        life: u32,
    ) -> Vec<Need> {
        let (mut demands, held) =
            (self.demands(charge, scope, selected), self.life(charge.player).max(0).unsigned_abs());
        demands.extend((life > 0).then_some(Need::Amount { of: Consumable::Life, amount: life, held }));
        demands
    }

    /// The bill for each number of Phyrexian symbols that could be paid with life.
    pub(super) fn affordable_bills(
        &self,
        bill: &Bill,
        charge: &Charge,
        selected: &[Entities],
        scope: Scope,
        wallet: &Wallet,
    ) -> impl DoubleEndedIterator<Item = (u32, Bill)> {
        let mut most = bill.phyrexian_symbols();
        if most > 0 {
            most = most.min(self.life_to_pay_with(charge.player, !matches!(charge.spend, Spend::Other)) / 2);
        }
        (0..=most).filter_map(move |by_life| {
            let affordable = |bill: &Bill| self.can_pay_together((bill, 2 * by_life), charge, selected, scope, wallet);
            Some((by_life, bill.without_phyrexian(by_life).find(affordable)?))
        })
    }

    /// Whether the mana can be paid, with as much help as anyone could give (CR 702.132).
    pub(super) fn can_pay_bill(&self, charge: &Charge, selected: &[Entities], scope: Scope, wallet: &Wallet) -> bool {
        let mut bill = self.bill(charge, scope);
        if has_assist(charge.spend) && !bill.is_free() {
            let helpers = self.turn_order().filter(|it| *it != charge.player && self.is_in_range(charge.player, *it));
            let help = helpers.map(|it| self.most_mana_at_any_cost(it)).max();
            bill.reduce(&ManaCost::generic(help.unwrap_or(0)), 1, 0);
        }
        self.affordable_bills(&bill, charge, selected, scope, wallet).next().is_some()
    }

    pub(super) fn can_pay_by_using(&self, victim: Entity, charge: &Charge, scope: Scope, wallet: &Wallet) -> bool {
        let context = Context { paid: [victim].into_iter().collect(), ..scope.to_context() };
        let is_it = |cost| charge.part_that_reduces() == Some(cost);
        let only = |cost| is_it(cost).then_some(victim).into_iter().collect();
        let selected: Vec<Entities> = charge.costs.iter().map(only).collect();
        self.can_pay_bill(charge, &selected, Scope { context: &context, ..scope }, wallet)
    }

    pub(super) fn can_pay(&self, charge: &Charge, scope: Scope, wallet: &Wallet) -> bool {
        let mut scope = scope.acting(charge.player);
        if let Spend::Cast(spell) = charge.spend {
            scope = scope.casting(spell);
        }
        if let Some(charge) = self.spelled_out(charge, scope) {
            return self.can_pay(&charge, scope, wallet);
        }
        if let Some((place, options)) = charge.first_choice() {
            return options.iter().any(|option| self.can_pay(&charge.with_option(place, option), scope, wallet));
        }
        let can_pay_part = |cost| self.can_pay_part(cost, charge.player, scope, &self.kept_from(cost, charge, scope));
        charge.costs.iter().all(can_pay_part)
            && match charge.part_that_reduces() {
                Some(cost) => {
                    let mut victims = self.usable_for(cost, charge.player, scope, &[]).into_iter();
                    victims.any(|victim| self.can_pay_by_using(victim, charge, scope, wallet))
                        || (matches!(cost, Cost::TapUntapped(_)) && self.can_pay_bill(charge, &[], scope, wallet))
                }
                None => self.can_pay_bill(charge, &[], scope, wallet),
            }
    }

    /// The largest X that can be paid for, if even 0 can.
    pub(super) fn largest_x(&self, charge: &Charge, scope: Scope, wallet: &Wallet) -> Option<u32> {
        let mut context = scope.to_context();
        largest(|x| {
            context.x = Some(x as i32);
            self.can_pay(charge, context.scope(), wallet)
        })
    }
}

pub(super) fn has_assist(spend: Spend) -> bool {
    matches!(spend, Spend::Cast(spell) if spell.now.has(Keyword::Assist))
}
