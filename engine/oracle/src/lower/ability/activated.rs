//! Activated abilities (CR 602.1).

use super::{body, can_be_in, when, zone};
use crate::lower::prelude::*;
use crate::lower::{instruction, payment, rule, sentence};
use crate::syntax::ability::Marker;
use crate::syntax::ability::activated::{self as tree, ActivationCost, ActivationInstruction, Activators};

/// One ability for each zone that it functions in (CR 113.6b).
pub fn activated(cx: &mut Context, ability: &tree::Activated) -> Option<Vec<Activated>> {
    let mut cost = match &ability.cost {
        ActivationCost::Loyalty(loyalty) => vec![payment::loyalty(cx, loyalty)?],
        ActivationCost::Other(cost) => payment::cost(cx, cost)?,
    };
    let start = cx.mark();
    let mut body = body(cx, &ability.body)?;
    if let Some(x) = &ability.x_is {
        require(cx.facts_since(&start).iter().all(|fact| !matches!(fact, Fact::UsesX)))?;
        define_x(cost.first_mut()?, amount(cx, x)?)?;
    }
    let (mut limits, after_body) = (Vec::new(), cx.mark());
    for instruction in &ability.instructions {
        match instruction {
            ActivationInstruction::Discount(costs) => cost.push(discount(cx, costs)?),
            ActivationInstruction::OnlyChosenColor => cost.push(cx.needs(Link::Color).map(|()| Cost::OnlyChosenColor)?),
            ActivationInstruction::NonzeroX => cost.push(Cost::NonzeroX),
            ActivationInstruction::CantBeCopied => limits.push(Limit::CantBeCopied),
            ActivationInstruction::MayEnd(price) => {
                end_by_paying(&mut body, cx.apart(false, |cx| payment::cost(cx, price))?)?
            }
            ActivationInstruction::OnlyOnX(colors) => {
                require(matches!(cost.first(), Some(Cost::Mana(mana)) if mana.x_count() == 1))?;
                cost.push(Cost::OnlyOnX((*colors).into()));
            }
            ActivationInstruction::NotDuring(period) => {
                limits.push(Limit::If(not(crate::lower::time::period(cx, period)?)))
            }
            ActivationInstruction::MayActivate(who, only) => {
                limits.push(Limit::By(match who {
                    Activators::AnyPlayer => everyone(),
                    Activators::OnlyOpponents => Group::Opponents,
                    Activators::OnlyOwner => owner_of(Group::This),
                    Activators::EnchantedController => controller(Group::Attached),
                }));
                // "They" are whoever activates it, who is its "you".
                cx.facts.push(Fact::InPassing(Mention::player(Group::You)));
                limits.extend(cx.optional(only, limit)?);
            }
            ActivationInstruction::ActivateOnly(only) => limits.extend(cx.each(only, limit)?),
        }
    }
    let zone = zone(cx).filter(|zone| can_be_in(cx, *zone))?;
    let other_zone = cx.facts_since(&after_body).iter().find_map(|fact| match fact {
        Fact::AlsoInCommandZone => Some(Zone::Command),
        Fact::AlsoInGraveyard => Some(Zone::Graveyard),
        _ => None,
    });
    require(other_zone.is_none() || zone == Zone::Battlefield)?;
    cx.facts.push(Fact::Gives(Link::Activated));
    let first = Activated { cost, body, zone, limits, special: false };
    let second = other_zone.map(|zone| Activated { zone, ..first.clone() });
    Some([first].into_iter().chain(second).collect())
}

/// "This effect" is the change to this permanent that the ability begins with (CR 116.2c).
fn end_by_paying(body: &mut Body, cost: Vec<Cost>) -> Option<()> {
    let Body::Plain(clause) = body else { return None };
    let first = match &mut Arc::make_mut(clause).effect {
        Effect::Sequence(steps) => steps.first_mut()?,
        only => only,
    };
    let Effect::Apply(effects, duration) = first else { return None };
    require(*duration == Duration::Forever && matches!(effects[..], [Continuous::Modify(Group::This, _)]))?;
    *duration = Duration::UntilPaid(cost);
    Some(())
}

/// Puts the value that the text gives X into a cost of nothing but {X} (CR 107.3c).
fn define_x(cost: &mut Cost, x: Amount) -> Option<()> {
    let Cost::Mana(mana) = &*cost else { return None };
    require(mana.symbols().all(|symbol| symbol == ManaSymbol::X))?;
    *cost = Cost::GenericMana(times(Amount::Is(i32::try_from(mana.x_count()).ok()?), x));
    Some(())
}

pub fn discount(cx: &mut Context, discount: &tree::Discount) -> Option<Cost> {
    let (cost, _) = cx.scoped(|scope| scope.is_static = true, |cx| sentence::with_x(cx, discount, ability_costs))?;
    Some(cost)
}

fn ability_costs(cx: &mut Context, costs: &tree::AbilityCosts) -> Option<Cost> {
    let modifier = rule::cost_modifier(cx, &costs.modifier)?;
    let aimed = cx.optional(&costs.targeting, matched)?.map(|what| is(Group::Target(0), Filter::Is(what)));
    let applies = cx.optional(&costs.when, when)?;
    let applies = if let Some(aimed) = aimed { Some(both(applies, aimed)) } else { applies };
    instruction::where_x(cx, &costs.where_x)?;
    let scaled = |count| match applies {
        Some(applies) => Amount::If(Box::new(applies), Box::new(count), Box::new(Amount::Is(0))),
        None => count,
    };
    match modifier {
        CostModifier::Less(mana, count) => Some(Cost::Less(mana, scaled(count))),
        CostModifier::More(mana, count) => Some(Cost::Times(scaled(count), vec![Cost::Mana(mana)])),
        _ => None,
    }
}

fn limit(cx: &mut Context, limit: &tree::Limit) -> Option<Limit> {
    Some(match limit {
        tree::Limit::AsSorcery => Limit::AsSorcery,
        tree::Limit::AsInstant => Limit::AsInstant,
        tree::Limit::Once => Limit::Once,
        tree::Limit::InOwnTurn => Limit::If(Condition::TurnOf(Group::You)),
        tree::Limit::TimesEachTurnUpTo(most) => Limit::EachTurnUpTo(amount(cx, most)?),
        tree::Limit::TimesEachTurn(most) => Limit::EachTurn(*most),
        tree::Limit::When(allowed) => Limit::If(cx.scoped(|scope| scope.x = X::Unbound, |cx| when(cx, allowed))?),
    })
}

/// CR 702.57, 702.142a, 702.177a, 702.193a
pub fn marked(cx: &mut Context, marker: Marker, ability: &tree::Activated) -> Option<Ability> {
    let [mut ability] = <[Activated; 1]>::try_from(activated(cx, ability)?).ok()?;
    let (keyword, limits) = match marker {
        Marker::Boast => {
            let attacked = happened(Trigger::Attacks { attacker: Group::This, whom: None });
            ("boast", vec![Limit::If(attacked), Limit::EachTurn(1)])
        }
        Marker::Exhaust => ("exhaust", vec![Limit::Once]),
        Marker::PowerUp => {
            ability.cost.push(Cost::LessManaCostOf(narrowed(Group::This, vec![Filter::ArrivedThisTurn])));
            ("power-up", vec![Limit::Once])
        }
        Marker::Forecast => {
            let upkeep = vec![Condition::TurnOf(Group::You), Condition::During(Steps::only(Step::Upkeep))];
            ("forecast", vec![Limit::If(Condition::All(upkeep)), Limit::EachTurn(1)])
        }
    };
    ability.limits.extend(limits);
    Some(Ability { keyword: Some(keyword.into()), ..activated_ability(ability) })
}
