//! What follows "with", "without" and "has": "flying", "power 4 or greater", "a +1/+1 counter on it".

use super::prelude::*;
use super::{amount as amounts, reference, term};

/// After "with": "flying", "power 4 or greater", "a +1/+1 counter on it", "the greatest power among ...".
pub fn with(p: &mut Parser, noun: &Mention) -> Option<Filter> {
    first!(p, |p| keywords(p), printed, measured, counters, |p| extreme(p, noun), |p| {
        p.expect("the same")?;
        if let Some(measure) = term::measure(p) {
            let other = p.after("as", |p| p.aside(|p| known(p, Sort::OBJECT)))?;
            return Some(Filter::HasValue(measure, Comparison::Equal, Amount::of(measure, other)));
        }
        // Said of a permanent that is being described, "another" is any but that one.
        if noun.group == Group::Candidate && noun.sort == Sort::PERMANENT && p.eat("name as another") {
            let others = narrowed(super::noun::description(p, false)?.group, vec![other_than(Group::Candidate)]);
            return Some(Filter::Shares(Characteristic::Name, others));
        }
        Some(Filter::Shares(
            Characteristic::Name,
            p.after("name as", |p| p.aside(|p| phrases(p, Sort::OBJECT, "or")?.matched()))?,
        ))
    })
}

/// "no abilities", "{X} in its mana cost", "a single target", "the chosen name"
fn printed(p: &mut Parser) -> Option<Filter> {
    if let Some(costs) = p.after("mana cost", |p| p.list("or", super::mana::mana_cost)) {
        return Some(one_or(costs.into_iter().map(Filter::CostIs).collect(), Filter::AnyOf));
    }
    if let Some((power, toughness)) = p.after("base power and toughness", amounts::size) {
        let equal = |measure, amount| Filter::HasValue(measure, Comparison::Equal, amount);
        return Some(Filter::AllOf(vec![equal(Value::BasePower, power), equal(Value::BaseToughness, toughness)]));
    }
    if let Some(worn) = p.attempt(|p| p.aside(|p| matched(p, Sort::PERMANENT)).filter(|_| p.eat("attached to it|them")))
    {
        return Some(Filter::HasAttached(worn));
    }
    if let Some(other) = p.after("a different name than", |p| p.aside(|p| known(p, Sort::OBJECT))) {
        return Some(Filter::Shares(Characteristic::Name, other).negated());
    }
    if p.eat("a basic land type") {
        return Some(Filter::AnyOf(term::basic_land_types().into_iter().map(Filter::Subtype).collect()));
    }
    let own = p.table(&[
        ("toughness greater than its|their power", (Value::Toughness, Value::Power)),
        ("power greater than its|their toughness", (Value::Power, Value::Toughness)),
        ("power greater than its|their base power", (Value::Power, Value::BasePower)),
    ]);
    if let Some((more, less)) = own {
        return Some(such_that(Condition::Compare(
            Amount::of(more, Group::Candidate),
            Comparison::Greater,
            Amount::of(less, Group::Candidate),
        )));
    }
    if let Some((comparison, bound)) = p.after("total power and toughness", comparison) {
        let total =
            Amount::Sum([Value::Power, Value::Toughness].map(|measure| Amount::of(measure, Group::Candidate)).to_vec());
        return Some(such_that(Condition::Compare(total, comparison, bound)));
    }
    if let Some(is_even) = p.table(&[("an? even mana value|values", true), ("an? odd mana value|values", false)]) {
        return Some(if is_even { Filter::EvenManaValue } else { Filter::EvenManaValue.negated() });
    }
    if let Some(other) =
        p.attempt(|p| p.after("that spell 's mana value", |p| p.recall(|it| it.sort.meets(Sort::SPELL))))
    {
        return Some(Filter::HasValue(Value::ManaValue, Comparison::Equal, Amount::of(Value::ManaValue, other.group)));
    }
    if p.eat("the same controller") {
        return p
            .recall(|it| matches!(it.group, Group::Target(_)))
            .map(|other| Filter::Shares(Characteristic::Player, other.group));
    }
    let fixed = p.table(&[
        ("no abilities", Filter::NoAbilities),
        ("a mana cost that contains {x}", Filter::CostHasX),
        ("{x} in its|their mana cost|costs", Filter::CostHasX),
        ("a single target", Filter::HasValue(Value::Targets, Comparison::Equal, Amount::ONE)),
        ("an adventure", Filter::Layout(Layout::Adventure)),
        ("a cycling ability", Filter::HasExpanded("cycling".into())),
        (
            "a morph ability",
            Filter::AnyOf(["morph", "megamorph"].map(|name| Filter::HasExpanded(name.into())).to_vec()),
        ),
    ]);
    fixed.or_else(|| super::choosing::chosen(p).filter(|chosen| *chosen == Characteristic::Name).map(Filter::Chosen))
}

/// "flying or reach"
pub fn keywords(p: &mut Parser) -> Option<Filter> {
    const ALWAYS_EXPANDED: [&str; 16] = [
        "suspend",
        "foretell",
        "mutate",
        "disturb",
        "madness",
        "kicker",
        "awaken",
        "embalm",
        "eternalize",
        "decayed",
        "flanking",
        "cycling",
        "flashback",
        "modular",
        "mentor",
        "unearth",
    ];
    let keyword = |p: &mut Parser| {
        let expanded = |p: &mut Parser| ALWAYS_EXPANDED.into_iter().find(|name| p.eat(name));
        let filter =
            term::simple_keyword(p).map(Filter::Has).or_else(|| Some(Filter::HasExpanded(expanded(p)?.into())));
        filter.filter(|_| !p.at("counter|counters"))
    };
    Some(one_or(p.list("or|and/or", keyword)?, Filter::AnyOf))
}

/// "power or toughness 1 or less", "lesser power"
fn measured(p: &mut Parser) -> Option<Filter> {
    let relative = p.table(&[
        ("lesser", Comparison::Less),
        ("greater", Comparison::Greater),
        ("equal or lesser", Comparison::AtMost),
    ]);
    let measures = p.list("or", term::measure)?;
    let (comparison, bound) = match (relative, &measures[..]) {
        (Some(comparison), [measure]) if !p.at("than") => {
            // Only one object may have been spoken of, or the comparison is unclear.
            let other = reference::it(p, Sort::OBJECT)?.group;
            // "Whenever this creature dies or another artifact ...": whichever it was.
            let other = if other == Group::This && p.source.says(" dies or another ") { event_object() } else { other };
            let is_party = other == event_object();
            require(p.recent().all(|(_, mention)| {
                mention.group == other || mention.sort == Sort::PLAYER || is_party && mention.group == Group::This
            }))?;
            (comparison, Amount::of(*measure, other))
        }
        (Some(_), _) => return None,
        (None, _) => comparison(p)?,
    };
    Some(one_or(
        measures.into_iter().map(|measure| Filter::HasValue(measure, comparison, bound.clone())).collect(),
        Filter::AnyOf,
    ))
}

/// "a +1/+1 counter on it", "no counters on them"
pub fn counters(p: &mut Parser) -> Option<Filter> {
    let (comparison, bound) = p.attempt(amounts::how_many).unwrap_or((Comparison::AtLeast, Amount::ONE));
    let kind = term::any_counter(p)?;
    p.expect("on it|them|him|her")?;
    Some(Filter::HasValue(Value::Counters(kind), comparison, bound))
}

/// "the greatest power among creatures they control"
fn extreme(p: &mut Parser, noun: &Mention) -> Option<Filter> {
    require(noun.sort.within(Sort::OBJECT))?;
    let among_all = |p: &mut Parser| {
        let greatest = p.table(&[("the greatest|highest", true), ("the least|lowest", false)])?;
        let (measure, alike) = (
            term::measure(p).filter(|_| p.at_stop() && noun.sort == Sort::PERMANENT)?,
            Box::new(Group::Permanents(noun.nouns.clone())),
        );
        require(!noun.nouns.is_empty())
            .map(|()| if greatest { Amount::Greatest(measure, alike) } else { Amount::Least(measure, alike) })
    };
    let bound = first!(p, |p| p.aside(amounts::extreme), among_all)?;
    let (Amount::Greatest(measure, _) | Amount::Least(measure, _)) = bound else { return None };
    Some(Filter::HasValue(measure, Comparison::Equal, bound))
}

/// "without flying"
pub fn without(p: &mut Parser) -> Option<Filter> {
    p.expect("without")?;
    first!(p, keywords, counters).map(Filter::negated)
}
