//! Abilities that change how their own card is cast, or what decks it may be in.

use crate::lower::ability::when;
use crate::lower::prelude::*;
use crate::lower::{instruction, payment, rule, sentence, time};
use crate::syntax::casting::{self as tree, OnlyIf, Paying, Way};

pub fn casting(cx: &mut Context, ability: &tree::Casting) -> Option<Ability> {
    require(!cx.scope.granted || cx.scope.defines)?;
    let casting = match ability {
        tree::Casting::NonzeroX => Casting::Additional(vec![Cost::NonzeroX]),
        tree::Casting::AdditionalCost { optional, cost } => additional_cost(cx, cost, *optional)?,
        tree::Casting::LessForEachPaid(cost, less) => less_for_each_paid(cx, cost, less)?,
        tree::Casting::PaidAnyNumberOfTimes(cost) => {
            let name = repeatable_name(cost);
            cx.facts.push(Fact::Gives(Link::Cost(name)));
            Casting::Optional { name, cost: vec![Cost::Mana(cost.clone())], repeats: true }
        }
        tree::Casting::OnlyOnX(colors) => {
            require(cx.source.face.cost.as_ref()?.x_count() == 1)?;
            Casting::Additional(vec![Cost::OnlyOnX((*colors).into())])
        }
        tree::Casting::FlashByPaying(more) => Casting::FlashFor(payment::cost(cx, more)?),
        tree::Casting::XAtMost(most) => {
            Casting::Only(Condition::Compare(Amount::of(Value::X, Group::This), Comparison::AtMost, amount(cx, most)?))
        }
        tree::Casting::OnlyManaFrom(sources) => Casting::OnlyManaFrom(cx.optional(sources, matched)?),
        tree::Casting::DiscardAnyTime => {
            let discard = plain(Effect::Discard { who: Group::You, what: Group::This.into() });
            return Some(activated_ability(Activated {
                zone: Zone::Hand,
                special: true,
                ..Activated::new(Vec::new(), discard)
            }));
        }
        tree::Casting::Costs(costs) => {
            let lowered = cx.scoped(|scope| scope.is_static = true, |cx| sentence::with_x(cx, costs, spell_costs));
            return lowered.map(|(ability, _)| ability);
        }
        tree::Casting::AlternativeCost { way, only_if } if is_permission(way) && !cx.scope.defines => {
            return permission(alternative_cost(cx, way, only_if)?);
        }
        tree::Casting::AlternativeCost { way, only_if } => alternative_cost(cx, way, only_if)?,
        tree::Casting::CantCastUnless(name, allowed) => {
            this(cx, name)?;
            Casting::Only(condition(cx, allowed)?)
        }
        tree::Casting::CantCastIf(name, forbidden) => {
            this(cx, name)?;
            Casting::Only(not(condition(cx, forbidden)?))
        }
        tree::Casting::CantCastDuring(name, period) => {
            this(cx, name)?;
            Casting::Only(not(time::period(cx, period)?))
        }
        tree::Casting::CastOnly(limits) => Casting::Only(one_or(cx.each(limits, when)?, Condition::All)),
        tree::Casting::DeckCanHave(most, name) => {
            return deck_rule(cx, name, most.map_or(DeckRule::AnyNumber, DeckRule::UpTo));
        }
        tree::Casting::CanBeCommander(name) => return deck_rule(cx, name, DeckRule::CanBeCommander),
        tree::Casting::WhileSearching => Casting::WhileSearching,
        tree::Casting::CantTarget(what) => Casting::CantTarget(matched(cx, what)?),
        tree::Casting::FlashForMore(more) => Casting::FlashFor(vec![Cost::Mana(more.clone())]),
    };
    Some(casting_ability(casting))
}

/// What an additional cost that may be paid any number of times is known by.
pub fn repeatable_name(cost: &ManaCost) -> Word {
    format!("additional {cost}").as_str().into()
}

fn mana_cost(cx: &Context) -> Option<Cost> {
    cx.source.face.cost.clone().map(Cost::Mana)
}

fn additional_cost(cx: &mut Context, cost: &syntax::payment::Cost, optional: bool) -> Option<Casting> {
    let cost = payment::cost(cx, cost)?;
    let link = |fact: &Fact| match fact {
        Fact::Paid(verb, _) => Some(Fact::Gives(Link::Paid(verb))),
        Fact::CostsX => Some(Fact::Gives(Link::X)),
        _ => None,
    };
    let links: Vec<Fact> = cx.known().filter_map(link).collect();
    cx.facts.extend(links);
    if !optional {
        return Some(Casting::Additional(cost));
    }
    let name = "additional".into();
    cx.facts.push(Fact::Gives(Link::Cost(name)));
    Some(Casting::Optional { name, cost, repeats: false })
}

/// Any number of things is one thing, any number of times.
fn less_for_each_paid(cx: &mut Context, cost: &syntax::payment::Cost, less: &ManaCost) -> Option<Casting> {
    let [mut part] = <[Cost; 1]>::try_from(cx.apart(false, |cx| payment::cost(cx, cost))?).ok()?;
    match &mut part {
        Cost::Sacrifice(Selection::Some(it))
        | Cost::Move(Selection::Some(it), _)
        | Cost::TapUntapped(Selection::Some(it))
            if it.count == Count::AnyNumber && it.together.is_none() =>
        {
            it.count = Count::ONE
        }
        Cost::RemoveCountersAmong(_, count, _) if *count == Amount::X => *count = Amount::ONE,
        _ => return None,
    }
    Some(Casting::Optional {
        name: "additional".into(),
        cost: vec![part, Cost::Less(less.clone(), Amount::ONE)],
        repeats: true,
    })
}

fn spell_costs(cx: &mut Context, costs: &tree::SpellCosts) -> Option<Ability> {
    let before = cx.optional(&costs.before, when)?;
    cx.optional(&costs.this, this)?;
    let modifier = rule::cost_modifier(cx, &costs.modifier)?;
    let after = cx.optional(&costs.after, when)?;
    instruction::where_x(cx, &costs.where_x)?;
    let rule = Continuous::Rule(Rule::SpellsCost(Group::This, modifier));
    Some(static_ability(before.or(after), vec![rule], FunctionsIn::AsSpell))
}

fn alternative_cost(cx: &mut Context, way: &Way, only_if: &OnlyIf) -> Option<Casting> {
    let (allowed, way) = match only_if {
        OnlyIf::Always => (None, way_to_cast(cx, way)?),
        OnlyIf::Before(allowed) => (Some(condition(cx, allowed)?), way_to_cast(cx, way)?),
        OnlyIf::After(allowed) => {
            let way = way_to_cast(cx, way)?;
            (Some(condition(cx, allowed)?), way)
        }
    };
    Some(Casting::Alternative(Box::new(Alternative { condition: allowed, ..way })))
}

fn is_permission(way: &Way) -> bool {
    matches!(way, Way::Cast { from_graveyard: true, paying: Paying::InAddition(_), .. })
}

/// "In addition to paying its other costs" is an additional cost, so an alternative cost can go with it (CR 118.9d).
fn permission(casting: Casting) -> Option<Ability> {
    let Casting::Alternative(way) = casting else { return None };
    let (_mana_cost, extra) = way.cost.split_first()?;
    let terms = CastingTerms { name: Some(way.name), extra: extra.to_vec(), ..CastingTerms::default() };
    let leave =
        Permission { who: Group::You, cards: Group::This, lands: false, spells: true, once_each_turn: false, terms };
    let rule = Continuous::Rule(Rule::MayPlay(Box::new(leave)));
    Some(static_ability(way.condition, vec![rule], FunctionsIn::InGraveyard))
}

fn way_to_cast(cx: &mut Context, way: &Way) -> Option<Alternative> {
    let (from, cost) = match way {
        Way::Cast { this: name, from_graveyard, paying } => {
            this(cx, name)?;
            let cost = match paying {
                Paying::WithoutManaCost => Vec::new(),
                Paying::InAddition(cost) => [vec![mana_cost(cx)?], payment::cost(cx, cost)?].concat(),
                Paying::RatherThanManaCost(cost) => payment::cost(cx, cost)?,
            };
            (from_graveyard.then_some(Zone::Graveyard), cost)
        }
        Way::Pay(cost) => (None, payment::cost(cx, cost)?),
    };
    require(cx.source.costs_x() || cx.known().all(|fact| !matches!(fact, Fact::CostsX)))?;
    let way = Alternative { from, ..alternative("alternative", cost) };
    cx.facts.push(Fact::Gives(Link::Cost(way.name)));
    Some(way)
}

/// CR 113.6n
fn deck_rule(cx: &mut Context, name: &syntax::reference::This, rule: DeckRule) -> Option<Ability> {
    this(cx, name).map(|()| AbilityKind::Deck(rule).into())
}

/// It may be cast when a sorcery couldn't be, and is then sacrificed in the next cleanup step.
pub fn flash_until_cleanup() -> Vec<Ability> {
    let sacrifice = Effect::Sacrifice { who: controller(Group::This), what: Group::This.into() };
    let delay = only_if(was_paid(FLASH), later(Trigger::Begins(Step::Cleanup, everyone()), sacrifice));
    vec![casting_ability(Casting::FlashFor(Vec::new())), as_it_enters(delay)]
}
