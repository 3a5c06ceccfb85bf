//! The keyword abilities that add to a spell's cost, or give another way to cast it (CR 702).

use super::keyword_cost::{has_x, keyword_cost};
use super::keywords::{copies, instructions, meaning, on_cast};
use crate::lower::prelude::*;
use crate::lower::{ability, payment, term};
use crate::syntax::keyword_casting::{AlternativeCost, CastingKeyword, OptionalCost};
use crate::syntax::keyword_cost::KeywordCost;
use crate::syntax::term::TypeNoun;

pub fn keyword(cx: &mut Context, name: &str, keyword: &CastingKeyword) -> Option<Vec<Ability>> {
    Some(match keyword {
        CastingKeyword::Kicker { cost, nonzero_x } => vec![kicker(cx, cost, *nonzero_x)?],
        CastingKeyword::TwoKickers(costs) => two_kickers(cx, costs)?,
        CastingKeyword::Optional(keyword, cost) => optional(cx, name, *keyword, cost)?,
        // CR 702.166a
        CastingKeyword::Bargain => vec![defined_cost(cx, name, "sacrifice an artifact, enchantment, or token")?],
        // CR 702.153a
        CastingKeyword::Casualty(power) => {
            let cost = format!("sacrifice a creature with power {power} or greater");
            vec![defined_cost(cx, name, &cost)?, copied_if_paid(name)]
        }
        // CR 702.78a
        CastingKeyword::Conspire => {
            let cost = "tap two untapped creatures you control that share a color with this spell";
            vec![defined_cost(cx, name, cost)?, copied_if_paid(name)]
        }
        CastingKeyword::Teamwork(power) => {
            let cost = format!("tap any number of untapped creatures you control with total power {power} or greater");
            vec![defined_cost(cx, name, &cost)?]
        }
        CastingKeyword::Alternative(keyword, cost) => alternative_cost(cx, name, *keyword, cost)?,
        // CR 702.81a
        CastingKeyword::Retrace => vec![way_to_cast(from_graveyard(cx, name, "discard a land card")?)],
        // CR 702.133a
        CastingKeyword::JumpStart => {
            vec![way_to_cast(Alternative { exile_after: true, ..from_graveyard(cx, name, "discard a card")? })]
        }
        CastingKeyword::Awaken(count, mana) => vec![for_mana(cx, name, mana), awaken(cx, *count)?],
        CastingKeyword::Impending(count, mana) => [vec![for_mana(cx, name, mana)], impending(cx, *count)?].concat(),
        // CR 702.160a
        CastingKeyword::Prototype { cost, power, toughness } => {
            let form = Form::Prototype { cost: cost.clone(), power: *power, toughness: *toughness };
            vec![way_to_cast(Alternative { form, ..alternative(name, Vec::new()) })]
        }
        // CR 702.120a
        CastingKeyword::Escalate(cost) => {
            let cost = Cost::Times(minus(Amount::Modes, Amount::ONE), keyword_cost(cx, cost)?);
            vec![casting_ability(Casting::Additional(vec![cost]))]
        }
        // CR 702.47a
        CastingKeyword::Splice(kinds, cost) => {
            let onto = Group::Spells(vec![one_or(kinds.iter().copied().map(term::type_noun).collect(), Filter::AnyOf)]);
            vec![casting_ability(Casting::Splice { onto, cost: keyword_cost(cx, cost)? })]
        }
        CastingKeyword::Offering(kind) => vec![offering(cx, *kind)?],
        // CR 702.187c
        CastingKeyword::MayhemWithoutCost => {
            let discarded = happened(Trigger::Discards { who: Group::You, card: Group::This });
            let leave = Rule::MayPlay(Box::new(permission(Group::You, Group::This, true, true)));
            vec![static_ability(Some(discarded), vec![Continuous::Rule(leave)], FunctionsIn::InGraveyard)]
        }
    })
}

/// An additional cost that other abilities know by this name.
fn may_pay(cx: &mut Context, name: &str, cost: Vec<Cost>, repeats: bool) -> Ability {
    cx.facts.push(Fact::Gives(Link::Cost(name.into())));
    casting_ability(Casting::Optional { name: name.into(), cost, repeats })
}

/// The same from a template.
fn defined_cost(cx: &mut Context, name: &str, text: &str) -> Option<Ability> {
    let cost = cx.expand(text, syntax::payment::cost, payment::cost)?;
    Some(may_pay(cx, name, cost, false))
}

fn copied_if_paid(name: &str) -> Ability {
    on_cast(Some(was_paid(name)), copies(Amount::TimesPaid(name.into())))
}

fn enters_if_paid(name: &str, effect: Effect) -> Ability {
    let enters = triggered(Trigger::enters(Group::This), plain(effect));
    trigger_ability(Triggered { condition: Some(was_paid(name)), ..enters })
}

/// CR 702.33a
fn kicker(cx: &mut Context, cost: &KeywordCost, nonzero_x: bool) -> Option<Ability> {
    let mut cost = keyword_cost(cx, cost)?;
    if has_x(&cost) {
        // It would have to be told from the X of the mana cost.
        require(!cx.source.costs_x())?;
        cx.facts.extend([Fact::Gives(Link::X), Fact::Gives(Link::KickerX)]);
    }
    cost.extend(nonzero_x.then_some(Cost::NonzeroX));
    Some(may_pay(cx, "kicker", cost, false))
}

/// CR 702.33f: each of two kickers is also known by its cost.
fn two_kickers(cx: &mut Context, costs: &[ManaCost; 2]) -> Option<Vec<Ability>> {
    require(costs.iter().all(|mana| mana.x_count() == 0))?;
    let names = costs.each_ref().map(|mana| Word::from(&format!("kicker {mana}")));
    cx.facts.extend([Fact::Gives(Link::Cost("kicker".into())), Fact::Gives(Link::Kickers(names))]);
    let kicker =
        |(name, mana)| casting_ability(Casting::Optional { name, cost: vec![Cost::Mana(mana)], repeats: false });
    Some(names.into_iter().zip(costs.clone()).map(kicker).collect())
}

/// Kicker's kin. An X in their costs would have to be told from the X of the mana cost.
fn optional(cx: &mut Context, name: &str, keyword: OptionalCost, cost: &KeywordCost) -> Option<Vec<Ability>> {
    let cost = keyword_cost(cx, cost).filter(|cost| !has_x(cost))?;
    Some(match keyword {
        OptionalCost::Buyback => {
            let back = as_it_resolves(vec![Filter::PaidFor(name.into())], Destination::Hand, None);
            vec![may_pay(cx, name, cost, false), back]
        }
        OptionalCost::Entwine => vec![may_pay(cx, name, cost, false)],
        OptionalCost::Multikicker => vec![may_pay(cx, name, cost, true)],
        OptionalCost::Offspring => {
            // Each instance is paid for and triggers by itself (CR 702.175b).
            let name = if cx.scope.granted { "given offspring" } else { name };
            let create = instructions(cx, "Create a token that's a copy of this permanent, except it's 1/1.")?;
            vec![may_pay(cx, name, cost, false), enters_if_paid(name, create)]
        }
        OptionalCost::Replicate => vec![may_pay(cx, name, cost, true), copied_if_paid(name)],
        OptionalCost::Squad => {
            let (amount, token) = (Amount::TimesPaid(name.into()), Token::CopyOf(Group::This.into(), Vec::new()));
            let create = Effect::Create { who: Group::You, amount, token, enters_with: Box::default() };
            vec![may_pay(cx, name, cost, true), enters_if_paid(name, create)]
        }
    })
}

fn way_to_cast(way: Alternative) -> Ability {
    casting_ability(Casting::Alternative(Box::new(way)))
}

/// Flashback and its kin.
fn alternative_cost(
    cx: &mut Context,
    name: &str,
    keyword: AlternativeCost,
    cost: &KeywordCost,
) -> Option<Vec<Ability>> {
    let cost = keyword_cost(cx, cost)?;
    if has_x(&cost) && !cx.source.costs_x() {
        require(cx.source.is_spell() && !cx.scope.granted)?;
        cx.facts.push(Fact::Gives(Link::X));
    }
    cx.facts.push(Fact::Gives(Link::Cost(name.into())));
    let mut way = alternative(name, cost);
    let mut more = Vec::new();
    let mut when = |text| cx.apart(false, |cx| cx.expand(text, syntax::condition::condition, condition));
    let yours = |state| narrowed(creatures_of(Group::You), vec![state]);
    let returning = |state| Cost::Move(Choice::one(yours(state)).into(), Destination::Hand);
    let less = |value| Cost::Less(ManaCost::generic(1), Amount::of(value, Group::Paid));
    match keyword {
        AlternativeCost::Bestow => way.form = Form::Bestowed,
        AlternativeCost::Blitz => {
            let sacrifice = Effect::Sacrifice { who: Group::You, what: Group::This.into() };
            more = hasty(cx, name, "haste and \"When this permanent dies, draw a card.\"", sacrifice)?;
        }
        // Their other text is filled in with the rest of the face.
        AlternativeCost::Cleave | AlternativeCost::Overload => {}
        AlternativeCost::Dash => more = hasty(cx, name, "haste", put(Group::This, Destination::Hand))?,
        AlternativeCost::Disturb => (way.from, way.form) = (Some(Zone::Graveyard), Form::Transformed),
        AlternativeCost::Emerge => {
            way.cost.extend([Cost::Sacrifice(Choice::one(creatures_of(Group::You)).into()), less(Value::ManaValue)]);
        }
        AlternativeCost::EmergeFrom(kind) => {
            let yours = Group::Permanents(vec![term::type_noun(kind), Filter::ControlledBy(Group::You)]);
            way.cost.extend([Cost::Sacrifice(Choice::one(yours).into()), less(Value::ManaValue)]);
        }
        AlternativeCost::Escape => way.from = Some(Zone::Graveyard),
        AlternativeCost::Evoke => {
            more =
                meaning(cx, "When this permanent enters, if its evoke cost was paid, its controller sacrifices it.")?;
        }
        AlternativeCost::Flashback => (way.from, way.exile_after) = (Some(Zone::Graveyard), true),
        AlternativeCost::Freerunning => {
            let text = "an Assassin or commander you control dealt combat damage to a player this turn";
            way.condition = Some(when(text)?);
        }
        AlternativeCost::Harmonize => {
            let helper = Choice::new(Count::UpTo(Amount::ONE), yours(Filter::Tapped.negated()));
            way.cost.extend([Cost::TapUntapped(helper.into()), less(Value::Power)]);
            (way.from, way.exile_after) = (Some(Zone::Graveyard), true);
        }
        AlternativeCost::Mayhem => {
            (way.from, way.condition) = (Some(Zone::Graveyard), Some(when("you discarded this card this turn")?));
        }
        AlternativeCost::MoreThanMeetsTheEye => way.form = Form::Transformed,
        AlternativeCost::Mutate => way.form = Form::Mutating,
        AlternativeCost::Prowl => {
            let text = "a source you control that shares a creature type with this spell dealt combat damage to a player this turn";
            way.condition = Some(when(text)?);
        }
        AlternativeCost::Sneak => {
            way.cost.push(returning(Filter::Unblocked));
            (way.flash, way.form) = (true, Form::Sneaking);
            way.condition = Some(Condition::During(Steps::only(Step::DeclareBlockers)));
        }
        AlternativeCost::Spectacle => way.condition = Some(when("an opponent lost life this turn")?),
        AlternativeCost::Surge => way.condition = Some(when("you've cast a spell this turn")?),
        AlternativeCost::WebSlinging => way.cost.push(returning(Filter::Tapped)),
    }
    Some([vec![way_to_cast(way)], more].concat())
}

/// Dash and blitz: what the permanent has, and what becomes of it at the next end step.
fn hasty(cx: &mut Context, name: &str, has: &str, end: Effect) -> Option<Vec<Ability>> {
    let mut abilities = meaning(cx, &format!("As long as this permanent's {name} cost was paid, it has {has}"))?;
    let delay = only_if(was_paid(name), later(Trigger::Begins(Step::End, everyone()), end));
    abilities.push(as_it_enters(delay));
    Some(abilities)
}

/// Cast from the graveyard for its mana cost and another cost, from a template.
fn from_graveyard(cx: &mut Context, name: &str, text: &str) -> Option<Alternative> {
    let own = if cx.scope.granted { Cost::ManaCostOf(Group::This) } else { Cost::Mana(cx.source.face.cost.clone()?) };
    let more = cx.apart(false, |cx| cx.expand(text, syntax::payment::cost, payment::cost))?;
    Some(Alternative { from: Some(Zone::Graveyard), ..alternative(name, [vec![own], more].concat()) })
}

/// An alternative cost of mana that other abilities know by this name.
fn for_mana(cx: &mut Context, name: &str, mana: &ManaCost) -> Ability {
    cx.facts.push(Fact::Gives(Link::Cost(name.into())));
    way_to_cast(alternative(name, vec![Cost::Mana(mana.clone())]))
}

/// CR 702.113a
fn awaken(cx: &mut Context, count: i32) -> Option<Ability> {
    let text = format!(
        "If this spell's awaken cost was paid, put {count} +1/+1 counters on target land you control and that land becomes a 0/0 Elemental creature with haste that's still a land."
    );
    cx.apart(false, |cx| cx.expand(&text, syntax::ability::spell, |cx, spell| ability::spell(cx, spell, false)))
}

/// CR 702.176a
fn impending(cx: &mut Context, count: i32) -> Option<Vec<Ability>> {
    let waits = "this permanent's impending cost was paid and this permanent has a time counter on it";
    let text = format!(
        "If this permanent's impending cost was paid, it enters with {count} time counters on it.\nAs long as {waits}, it isn't a creature.\nAt the beginning of your end step, if {waits}, remove a time counter from it."
    );
    meaning(cx, &text)
}

/// CR 702.48a
fn offering(cx: &Context, kind: TypeNoun) -> Option<Ability> {
    let offered = Cost::Sacrifice(Choice::one(Group::Permanents(vec![term::type_noun(kind)])).into());
    let cost = vec![Cost::Mana(cx.source.face.cost.clone()?), offered, Cost::LessManaCostOf(Group::Paid)];
    Some(way_to_cast(Alternative { flash: true, ..alternative("offering", cost) }))
}
