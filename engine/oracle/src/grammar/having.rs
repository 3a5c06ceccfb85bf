//! What follows "with", "without" and "has": "flying", "power 4 or greater", "a +1/+1 counter on it".

use super::prelude::*;
use super::{amount as amounts, reference, term};

/// After "with": "flying", "power 4 or greater", "a +1/+1 counter on it", "the greatest power among ...".
pub fn with(p: &mut Parser, noun: &Mention) -> Option<Quality> {
    first!(p, |p| keywords(p), printed, measured, counters, |p| extreme(p, noun), |p| {
        p.expect("the same")?;
        if let Some(measure) = term::measure(p) {
            let other = p.after("as", |p| p.aside(|p| known(p, Sort::OBJECT)))?;
            return Some(Quality::Measures(measure, Comparison::Equal, Amount::of(measure, other)));
        }
        // Said of a permanent that is being described, "another" is any but that one.
        if noun.group == Group::Candidate && noun.sort == Sort::PERMANENT && p.eat("name as another") {
            let others = narrowed(super::noun::description(p, false)?.group, vec![other_than(Group::Candidate)]);
            return Some(Quality::Shares(Trait::Name, others));
        }
        Some(Quality::Shares(
            Trait::Name,
            p.after("name as", |p| p.aside(|p| phrases(p, Sort::OBJECT, "or")?.matched()))?,
        ))
    })
}

/// "no abilities", "{X} in its mana cost", "a single target", "the chosen name"
fn printed(p: &mut Parser) -> Option<Quality> {
    if let Some(costs) = p.after("mana cost", |p| p.list("or", super::mana::mana_cost)) {
        return Some(one_or(costs.into_iter().map(Quality::CostIs).collect(), Quality::AnyOf));
    }
    if let Some((power, toughness)) = p.after("base power and toughness", amounts::size) {
        let equal = |measure, amount| Quality::Measures(measure, Comparison::Equal, amount);
        return Some(Quality::AllOf(vec![equal(Measure::BasePower, power), equal(Measure::BaseToughness, toughness)]));
    }
    if let Some(worn) = p.attempt(|p| p.aside(|p| matched(p, Sort::PERMANENT)).filter(|_| p.eat("attached to it|them")))
    {
        return Some(Quality::Wearing(worn));
    }
    if let Some(other) = p.after("a different name than", |p| p.aside(|p| known(p, Sort::OBJECT))) {
        return Some(Quality::Shares(Trait::Name, other).negated());
    }
    if p.eat("a basic land type") {
        return Some(Quality::AnyOf(term::basic_land_types().into_iter().map(Quality::Subtype).collect()));
    }
    let own = p.table(&[
        ("toughness greater than its|their power", (Measure::Toughness, Measure::Power)),
        ("power greater than its|their toughness", (Measure::Power, Measure::Toughness)),
        ("power greater than its|their base power", (Measure::Power, Measure::BasePower)),
    ]);
    if let Some((more, less)) = own {
        return Some(such_that(Condition::Compare(
            Amount::of(more, Group::Candidate),
            Comparison::Greater,
            Amount::of(less, Group::Candidate),
        )));
    }
    if let Some((comparison, bound)) = p.after("total power and toughness", comparison) {
        let total = Amount::Sum(
            [Measure::Power, Measure::Toughness].map(|measure| Amount::of(measure, Group::Candidate)).to_vec(),
        );
        return Some(such_that(Condition::Compare(total, comparison, bound)));
    }
    if let Some(is_even) = p.table(&[("an? even mana value|values", true), ("an? odd mana value|values", false)]) {
        return Some(if is_even { Quality::EvenManaValue } else { Quality::EvenManaValue.negated() });
    }
    if let Some(other) =
        p.attempt(|p| p.after("that spell 's mana value", |p| p.recall(|it| it.sort.meets(Sort::SPELL))))
    {
        return Some(Quality::Measures(
            Measure::ManaValue,
            Comparison::Equal,
            Amount::of(Measure::ManaValue, other.group),
        ));
    }
    if p.eat("the same controller") {
        return p
            .recall(|it| matches!(it.group, Group::Target(_)))
            .map(|other| Quality::Shares(Trait::Player, other.group));
    }
    let fixed = p.table(&[
        ("no abilities", Quality::NoAbilities),
        ("a mana cost that contains {x}", Quality::CostHasX),
        ("{x} in its|their mana cost|costs", Quality::CostHasX),
        ("a single target", Quality::Measures(Measure::Targets, Comparison::Equal, Amount::ONE)),
        ("an adventure", Quality::Layout(Layout::Adventure)),
        ("a cycling ability", Quality::HasExpanded("cycling".into())),
        (
            "a morph ability",
            Quality::AnyOf(["morph", "megamorph"].map(|name| Quality::HasExpanded(name.into())).to_vec()),
        ),
    ]);
    fixed.or_else(|| super::choosing::chosen(p).filter(|chosen| *chosen == Trait::Name).map(Quality::Chosen))
}

/// "flying or reach"
pub fn keywords(p: &mut Parser) -> Option<Quality> {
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
        let quality =
            term::simple_keyword(p).map(Quality::Has).or_else(|| Some(Quality::HasExpanded(expanded(p)?.into())));
        quality.filter(|_| !p.at("counter|counters"))
    };
    Some(one_or(p.list("or|and/or", keyword)?, Quality::AnyOf))
}

/// "power or toughness 1 or less", "lesser power"
fn measured(p: &mut Parser) -> Option<Quality> {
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
        measures.into_iter().map(|measure| Quality::Measures(measure, comparison, bound.clone())).collect(),
        Quality::AnyOf,
    ))
}

/// "a +1/+1 counter on it", "no counters on them"
pub fn counters(p: &mut Parser) -> Option<Quality> {
    let (comparison, bound) = p.attempt(amounts::how_many).unwrap_or((Comparison::AtLeast, Amount::ONE));
    let kind = term::any_counter(p)?;
    p.expect("on it|them|him|her")?;
    Some(Quality::Measures(Measure::Counters(kind), comparison, bound))
}

/// "the greatest power among creatures they control"
fn extreme(p: &mut Parser, noun: &Mention) -> Option<Quality> {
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
    Some(Quality::Measures(measure, Comparison::Equal, bound))
}

/// "without flying"
pub fn without(p: &mut Parser) -> Option<Quality> {
    p.expect("without")?;
    first!(p, keywords, counters).map(Quality::negated)
}
