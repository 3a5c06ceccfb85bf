//! Everything that is owed for one spell, ability or effect, and whether it can be paid (CR 118, 601.2f).

use rummage_model::{
    Amount, CardType, Choice, Colors, Cost, CostModifier, Count, Filter, Group, Keyword, ManaCost, Rule, Selection,
    Zone,
};

use rummage_model::{ActivationChange, Substitution, Word};

use super::costs::{has_x, repeated};
use super::needs::competes;
use super::x::largest;
use crate::mana::{Consumable, ManaDue, ManaSources, Need, Spend, can_meet};
use crate::state::{Context, Entities, Scope};
use crate::{Entity, Game, ObjectId, PlayerId};

/// Everything that one player owes for one thing.
#[derive(Clone)]
pub(super) struct TotalCost<'a> {
    pub player: PlayerId,
    pub costs: Vec<Cost>,
    pub spend: Spend<'a>,
    /// Increases and reductions, each with how many times it applies.
    cost_modifiers: Vec<(CostModifier, u32)>,
    pub substitutions: Vec<Substitution>,
    /// That of the ability or special action that it is for.
    pub keyword: Option<Word>,
    /// What that does, where the terms of mana may ask: [`rummage_model::TURN_FACE_UP`].
    pub purpose: Option<&'static str>,
    /// The colours that life can pay for.
    life_for: Colors,
}

impl<'a> TotalCost<'a> {
    pub fn new(player: PlayerId, costs: Vec<Cost>, spend: Spend<'a>) -> TotalCost<'a> {
        TotalCost {
            player,
            costs,
            spend,
            cost_modifiers: Vec::new(),
            substitutions: Vec::new(),
            keyword: None,
            purpose: None,
            life_for: Colors::NONE,
        }
    }

    /// Whether the payer chooses an X (CR 107.3a).
    pub fn has_x(&self) -> bool {
        self.costs.iter().any(has_x)
    }

    pub fn plus(&self, more: impl IntoIterator<Item = Cost>) -> TotalCost<'a> {
        TotalCost { costs: self.costs.iter().cloned().chain(more).collect(), ..self.clone() }
    }

    /// The first part that the payer has a choice of, and its place.
    pub fn first_choice(&self) -> Option<(usize, &[Vec<Cost>])> {
        self.costs.iter().enumerate().find_map(|(place, cost)| match cost {
            Cost::OneOf(options) => Some((place, &options[..])),
            _ => None,
        })
    }

    pub fn with_option(&self, place: usize, option: &[Cost]) -> TotalCost<'a> {
        let mut total_cost = self.clone();
        total_cost.costs.splice(place..=place, option.iter().cloned());
        total_cost
    }

    /// The part with the one object that the mana goes by: emerge, offering, harmonize, "and pay its mana cost".
    pub fn part_that_reduces(&self) -> Option<&Cost> {
        if self.costs.iter().any(|cost| matches!(cost, Cost::ManaCostOf(Group::Paid))) {
            return self.costs.iter().find(|cost| matches!(cost, Cost::Move(Selection::Some(_), _)));
        }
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
    /// Whether the player could pay a cost that is no spell's or ability's.
    pub(crate) fn could_pay_alone(&self, player: PlayerId, cost: &[Cost], scope: Scope) -> bool {
        let total_cost = self.with_rules(TotalCost::new(player, cost.to_vec(), Spend::Other), |_, _| false);
        self.can_pay(&total_cost, scope, &ManaSources::new(player))
    }

    /// With what the effects in force change of it. `cost_modifier` picks the rules that modify it.
    pub(super) fn with_rules<'a>(
        &self,
        mut total_cost: TotalCost<'a>,
        cost_modifier: impl Fn(&Rule, Scope) -> bool,
    ) -> TotalCost<'a> {
        let (player, spend) = (total_cost.player, total_cost.spend);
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
            Rule::PaysLifeFor(who, _) | Rule::SpendsAs(who, _) => self.includes(who, player, scope),
            _ => cost_modifier(rule, scope),
        });
        for rule in rules {
            let scope = Scope { recipient: subject.map(Entity::from), spell, ..rule.scope.acting(player) };
            match rule.effect {
                Rule::SpendsAsAny { .. } => total_cost.substitutions.push(Substitution::any_type()),
                Rule::SpendsAsAnyColor { .. } => total_cost.substitutions.push(Substitution::any_color()),
                Rule::SpendsAs(_, it) | Rule::Activating(_, ActivationChange::Spends(it)) => {
                    total_cost.substitutions.push(*it)
                }
                Rule::PaysLifeFor(_, color) => total_cost.life_for.insert(*color),
                Rule::SpellsCost(_, cost_modifier)
                | Rule::AbilitiesCost { cost_modifier, .. }
                | Rule::Activating(_, ActivationChange::Costs(cost_modifier)) => match cost_modifier {
                    CostModifier::Extra(costs) => total_cost.costs.extend(costs.iter().cloned()),
                    CostModifier::AtLeast(_) => total_cost.cost_modifiers.push((cost_modifier.clone(), 1)),
                    CostModifier::More(_, times)
                    | CostModifier::Less(_, times)
                    | CostModifier::LessToOne(_, times)
                    | CostModifier::LessColored(_, times) => {
                        total_cost.cost_modifiers.push((cost_modifier.clone(), self.quantity(times, scope)))
                    }
                },
                _ => {}
            }
        }
        total_cost
    }

    /// CR 601.2f: increases first, then reductions, then whatever sets the total.
    pub(super) fn mana_due(&self, total_cost: &TotalCost, scope: Scope) -> ManaDue {
        let (mut mana_due, x) = (ManaDue::default(), scope.context.x.unwrap_or(0).unsigned_abs());
        let mana_costs = |group| {
            let as_cast = move |id| match total_cost.spend {
                Spend::Cast(spell) if spell.id == id => spell,
                _ => self.object(id),
            };
            let objects = self.members(group, scope).into_iter().filter_map(Entity::object);
            objects.filter_map(move |id| as_cast(id).now.face.cost.as_ref())
        };
        for cost in &total_cost.costs {
            match cost {
                Cost::Mana(mana) => mana_due.add(mana, 1, x),
                Cost::GenericMana(amount) => {
                    mana_due.has_x |= *amount == Amount::X;
                    mana_due.add_generic(self.quantity(amount, scope));
                }
                Cost::ManaCostOf(group) => mana_costs(group).for_each(|mana| mana_due.add(mana, 1, x)),
                _ => {}
            }
        }
        for (cost_modifier, times) in &total_cost.cost_modifiers {
            if let CostModifier::More(mana, _) = cost_modifier {
                mana_due.add(mana, *times, x);
            }
        }
        // Reductions are taken from X first.
        let besides_x = mana_due.generic().saturating_sub(x);
        for (cost_modifier, times) in &total_cost.cost_modifiers {
            if let CostModifier::LessToOne(mana, _) = cost_modifier
                && !mana_due.is_free()
            {
                mana_due.reduce(mana, *times, x);
                mana_due.raise_to(1);
            }
        }
        for (cost_modifier, times) in &total_cost.cost_modifiers {
            match cost_modifier {
                CostModifier::Less(mana, _) => mana_due.reduce(mana, *times, x),
                CostModifier::LessColored(mana, _) => mana_due.reduce_colors(mana, *times),
                _ => {}
            }
        }
        for cost in &total_cost.costs {
            match cost {
                Cost::Less(mana, times) => mana_due.reduce(mana, self.quantity(times, scope), x),
                Cost::LessColored(mana) => mana_due.reduce_colors(mana, 1),
                Cost::LessManaCostOf(group) => mana_costs(group).for_each(|mana| mana_due.reduce(mana, 1, 0)),
                _ => {}
            }
        }
        let left_of_x = mana_due.generic().saturating_sub(besides_x);
        for (cost_modifier, _) in &total_cost.cost_modifiers {
            if let CostModifier::AtLeast(least) = cost_modifier {
                mana_due.raise_to(u32::from(*least));
            }
        }
        mana_due.allow_life_for(total_cost.life_for);
        if total_cost.costs.contains(&Cost::OnlyChosenColor) {
            mana_due.confine_to(self.chosen(scope).color);
        }
        for cost in &total_cost.costs {
            if let Cost::OnlyOnX(types) = cost {
                mana_due.confine_some_to(left_of_x, *types);
            }
        }
        mana_due.purpose = total_cost.purpose;
        (mana_due.substitutions, mana_due.keyword) = (total_cost.substitutions.clone(), total_cost.keyword);
        mana_due
    }

    /// The same total cost with its repeated and waterbending parts written out, if it has any.
    pub(super) fn spelled_out<'a>(&self, total_cost: &TotalCost<'a>, scope: Scope) -> Option<TotalCost<'a>> {
        // CR 606.5: several loyalty costs are one.
        let loyalty = |cost: &Cost| match cost {
            Cost::AddLoyalty(amount) => Some(self.amount(amount, scope)),
            Cost::RemoveLoyalty(amount) => Some(self.amount(amount, scope).saturating_neg()),
            _ => None,
        };
        if total_cost.costs.iter().filter_map(loyalty).count() > 1 {
            let net = total_cost.costs.iter().filter_map(loyalty).fold(0, i32::saturating_add);
            let (size, mut merged) = (Amount::Is(net.saturating_abs()), total_cost.clone());
            merged.costs.retain(|cost| loyalty(cost).is_none());
            merged.costs.push(if net < 0 { Cost::RemoveLoyalty(size) } else { Cost::AddLoyalty(size) });
            return Some(merged);
        }
        total_cost.costs.iter().enumerate().find_map(|(place, cost)| {
            let parts = match cost {
                Cost::Times(times, costs) => {
                    costs.iter().flat_map(|cost| repeated(cost, self.quantity(times, scope))).collect()
                }
                Cost::Waterbend(amount) => vec![self.waterbending(self.quantity(amount, scope), total_cost.player)],
                _ => return None,
            };
            Some(total_cost.with_option(place, &parts))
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
    pub(super) fn is_card_being_played(&self, total_cost: &TotalCost, scope: Scope) -> bool {
        self.object(scope.source).zone != Zone::Battlefield && !matches!(total_cost.spend, Spend::Other)
    }

    /// What this part can't use because the cost needs it otherwise: a card being cast, a source that must tap.
    pub(super) fn kept_from(&self, cost: &Cost, total_cost: &TotalCost, scope: Scope) -> Vec<ObjectId> {
        let taps = matches!(cost, Cost::TapUntapped(_)) && total_cost.costs.contains(&Cost::Tap);
        if taps || self.is_card_being_played(total_cost, scope) { vec![scope.source] } else { Vec::new() }
    }

    /// Whether the mana due can be paid along with the other parts, each of which can be paid by itself, and this much
    /// more life. `selected` holds what has been chosen for the first of them.
    pub(super) fn can_pay_together(
        &self,
        (mana_due, life): (&ManaDue, u32),
        total_cost: &TotalCost,
        selected: &[Entities],
        scope: Scope,
        mana_sources: &ManaSources,
    ) -> bool {
        let mut competing = total_cost.costs.iter().filter(|cost| competes(cost));
        let (first, is_alone) = (competing.next(), competing.next().is_none());
        if is_alone && (life == 0 || first.is_none()) && total_cost.spend.only_sources().is_none() {
            // What is tapped for mana can still be sacrificed, but a card that is delved is gone.
            let helped = if first.is_none() { total_cost.spend } else { Spend::Other };
            let kept = total_cost.costs.contains(&Cost::Tap).then_some(scope.source);
            let taps_others = matches!(first, Some(Cost::TapUntapped(_)));
            if mana_due.is_free()
                || (!taps_others && mana_sources.plainly_pays(self, mana_due, helped, kept.as_slice()))
            {
                return true;
            }
        }
        let demands = self.demands_with_life(total_cost, scope, selected, life);
        (demands.len() < 2 || can_meet(&demands)) && mana_sources.can_pay(self, mana_due, total_cost.spend, &demands)
    }

    pub(super) fn demands_with_life(
        &self,
        total_cost: &TotalCost,
        scope: Scope,
        selected: &[Entities],
        life: u32,
    ) -> Vec<Need> {
        let (mut demands, held) =
            (self.demands(total_cost, scope, selected), self.life(total_cost.player).max(0).unsigned_abs());
        demands.extend((life > 0).then_some(Need::Amount { of: Consumable::Life, amount: life, held }));
        demands
    }

    /// The mana due for each number of Phyrexian symbols that could be paid with life.
    pub(super) fn affordable_mana_due_choices(
        &self,
        mana_due: &ManaDue,
        total_cost: &TotalCost,
        selected: &[Entities],
        scope: Scope,
        mana_sources: &ManaSources,
    ) -> impl DoubleEndedIterator<Item = (u32, ManaDue)> {
        let mut most = mana_due.phyrexian_symbols();
        if most > 0 {
            most = most.min(self.life_to_pay_with(total_cost.player, !matches!(total_cost.spend, Spend::Other)) / 2);
        }
        (0..=most).filter_map(move |by_life| {
            let affordable = |mana_due: &ManaDue| {
                self.can_pay_together((mana_due, 2 * by_life), total_cost, selected, scope, mana_sources)
            };
            Some((by_life, mana_due.without_phyrexian(by_life).find(affordable)?))
        })
    }

    /// Whether the mana can be paid, with as much help as anyone could give (CR 702.132).
    pub(super) fn can_pay_mana_due(
        &self,
        total_cost: &TotalCost,
        selected: &[Entities],
        scope: Scope,
        mana_sources: &ManaSources,
    ) -> bool {
        let mut mana_due = self.mana_due(total_cost, scope);
        if has_assist(total_cost.spend) && !mana_due.is_free() {
            let helpers =
                self.turn_order().filter(|it| *it != total_cost.player && self.is_in_range(total_cost.player, *it));
            let help = helpers.map(|it| self.most_mana_at_any_cost(it)).max();
            mana_due.reduce(&ManaCost::generic(help.unwrap_or(0)), 1, 0);
        }
        self.affordable_mana_due_choices(&mana_due, total_cost, selected, scope, mana_sources).next().is_some()
    }

    pub(super) fn can_pay_by_using(
        &self,
        victim: Entity,
        total_cost: &TotalCost,
        scope: Scope,
        mana_sources: &ManaSources,
    ) -> bool {
        let context = Context { paid: [victim].into_iter().collect(), ..scope.to_context() };
        let is_it = |cost| total_cost.part_that_reduces() == Some(cost);
        let only = |cost| is_it(cost).then_some(victim).into_iter().collect();
        let selected: Vec<Entities> = total_cost.costs.iter().map(only).collect();
        let scope = Scope { context: &context, ..scope };
        let mut priced = total_cost.costs.iter().filter(|cost| matches!(cost, Cost::ManaCostOf(_)));
        priced.all(|cost| self.can_pay_part(cost, total_cost.player, scope, &[]))
            && self.can_pay_mana_due(total_cost, &selected, scope, mana_sources)
    }

    pub(super) fn can_pay(&self, total_cost: &TotalCost, scope: Scope, mana_sources: &ManaSources) -> bool {
        let mut scope = scope.acting(total_cost.player);
        if let Spend::Cast(spell) = total_cost.spend {
            scope = scope.casting(spell);
        }
        if let Some(total_cost) = self.spelled_out(total_cost, scope) {
            return self.can_pay(&total_cost, scope, mana_sources);
        }
        if let Some((place, options)) = total_cost.first_choice() {
            return options
                .iter()
                .any(|option| self.can_pay(&total_cost.with_option(place, option), scope, mana_sources));
        }
        let can_pay_part =
            |cost| self.can_pay_part(cost, total_cost.player, scope, &self.kept_from(cost, total_cost, scope));
        total_cost.costs.iter().all(can_pay_part)
            && match total_cost.part_that_reduces() {
                Some(cost) => {
                    let mut victims = self.usable_for(cost, total_cost.player, scope, &[]).into_iter();
                    victims.any(|victim| self.can_pay_by_using(victim, total_cost, scope, mana_sources))
                        || (matches!(cost, Cost::TapUntapped(_))
                            && self.can_pay_mana_due(total_cost, &[], scope, mana_sources))
                }
                None => self.can_pay_mana_due(total_cost, &[], scope, mana_sources),
            }
    }

    /// The largest X that can be paid for, if even 0 can.
    pub(super) fn largest_x(&self, total_cost: &TotalCost, scope: Scope, mana_sources: &ManaSources) -> Option<u32> {
        let mut context = scope.to_context();
        largest(|x| {
            context.x = Some(x as i32);
            self.can_pay(total_cost, context.scope(), mana_sources)
        })
    }
}

pub(super) fn has_assist(spend: Spend) -> bool {
    matches!(spend, Spend::Cast(spell) if spell.now.has(Keyword::Assist))
}
