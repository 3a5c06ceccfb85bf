//! What "with" and "has" require of an object.

use super::{noun, term};
use crate::lower::prelude::*;
use crate::lower::{amount as amounts, choosing};
use crate::syntax::having::{Having, KeywordName, With};

pub fn with(cx: &mut Context, tree: &With, noun: &Mention) -> Option<Filter> {
    cx.read(tree, |cx, tree| having(cx, tree, noun))
}

fn having(cx: &mut Context, tree: &Having, noun: &Mention) -> Option<Filter> {
    let equal = |measure, amount| Filter::HasValue(measure, Comparison::Equal, amount);
    let own = |measure| Amount::of(measure, Group::Candidate);
    let same_name = |other| Filter::Shares(Characteristic::Name, other);
    Some(match tree {
        Having::Keywords(names) => one_or(names.iter().map(keyword).collect(), Filter::AnyOf),
        Having::NoAbilities => Filter::NoAbilities,
        Having::Sticker(kind) => crate::lower::sticker::stickered(*kind),
        Having::AName => such_that(at_least(Amount::Distinct(Characteristic::Name, Box::new(Group::Candidate)), 1)),
        Having::SoManyColors(count) => {
            let colors = Amount::Distinct(Characteristic::Color, Box::new(Group::Candidate));
            such_that(Condition::Compare(colors, Comparison::Equal, Amount::Is(*count)))
        }
        // This one is the first.
        Having::AnotherActivatedAbility => {
            require(noun.group == Group::This)?;
            Filter::HasValue(Value::ActivatedAbilities, Comparison::AtLeast, Amount::Is(2))
        }
        Having::NameOfSpellCastThisTurn => same_name(Group::SpellsCast),
        Having::OneOfValues(measure, values) => {
            Filter::AnyOf(values.iter().map(|it| equal(*measure, Amount::Is(*it))).collect())
        }
        Having::ManaCost(costs) => one_or(costs.iter().cloned().map(Filter::CostIs).collect(), Filter::AnyOf),
        Having::XInCost => Filter::CostHasX,
        Having::PhyrexianInCost => Filter::CostHasPhyrexian,
        Having::Activated(kind) => Filter::HasActivated(*kind),
        Having::EvenManaValue(true) => Filter::EvenManaValue,
        Having::EvenManaValue(false) => Filter::EvenManaValue.negated(),
        Having::BaseSize(size) => {
            let (power, toughness) = amounts::size(cx, size)?;
            Filter::AllOf(vec![equal(Value::BasePower, power), equal(Value::BaseToughness, toughness)])
        }
        Having::MoreThanOwn(more, less) => such_that(Condition::Compare(own(*more), Comparison::Greater, own(*less))),
        Having::SameAsOwn(one, other) => such_that(Condition::Compare(own(*one), Comparison::Equal, own(*other))),
        Having::ComparedTo(measure, how, other) => {
            Filter::HasValue(*measure, *how, Amount::of(*measure, cx.aside(|cx| known(cx, other))?))
        }
        // Several with "the same name" have it as one another.
        Having::SameAsThat(shared) => Filter::Shares(*shared, cx.it(Sort::OBJECT).filter(|_| !noun.plural)?.group),
        Having::NameOfThat { plural } => {
            require(cx.given().all(|link| link != Link::Name))?;
            let is_meant = |it: &Mention| {
                it.sort.within(Sort::OBJECT)
                    && it.plural == *plural
                    && !matches!(it.group, Group::This | Group::Candidate)
            };
            same_name(cx.recall(is_meant)?.group)
        }
        Having::TotalSize(how, bound) => {
            let total = Amount::Sum(vec![own(Value::Power), own(Value::Toughness)]);
            such_that(Condition::Compare(total, *how, amount(cx, bound)?))
        }
        Having::Measured(measures, how, bound) => {
            // With nothing else to mean, "it" is what is being described.
            let own = |cx: &mut Context| cx.about(noun.member(Group::Candidate), |cx| amount(cx, bound));
            let bound = cx.attempt(|cx| amount(cx, bound)).or_else(|| own(cx))?;
            one_or(measures.iter().map(|it| Filter::HasValue(*it, *how, bound.clone())).collect(), Filter::AnyOf)
        }
        Having::Comparative(measure, how) => Filter::HasValue(*measure, *how, Amount::of(*measure, cx.only_object()?)),
        Having::Extreme(bound) => {
            let bound = cx.aside(|cx| amount(cx, bound)).filter(|_| noun.sort.within(Sort::OBJECT))?;
            let (Amount::Greatest(measure, _) | Amount::Least(measure, _)) = bound else { return None };
            equal(measure, bound)
        }
        Having::Superlative { greatest, measure } => {
            require(noun.sort == Sort::PERMANENT && !noun.nouns.is_empty())?;
            let extreme = if *greatest { Amount::Greatest } else { Amount::Least };
            equal(*measure, extreme(*measure, Box::new(Group::Permanents(noun.nouns.clone()))))
        }
        Having::SameAs(measure, other) => equal(*measure, Amount::of(*measure, cx.aside(|cx| known(cx, other))?)),
        Having::ManaValueOfThatSpell => {
            equal(Value::ManaValue, Amount::of(Value::ManaValue, cx.recall(|it| it.sort.meets(Sort::SPELL))?.group))
        }
        Having::Counters(kind, how, bound) => Filter::HasValue(Value::Counters(*kind), *how, amount(cx, bound)?),
        Having::Attached(worn) => Filter::HasAttached(cx.aside(|cx| matched(cx, worn))?),
        Having::SameName(other) => same_name(cx.aside(|cx| matched(cx, other))?),
        // Said of a permanent that is being described, "another" is any but that one.
        Having::SameNameAsAnother(others) => {
            require(noun.group == Group::Candidate && noun.sort.within(Sort::MOVABLE))?;
            same_name(narrowed(noun::description(cx, others)?.group, vec![other_than(Group::Candidate)]))
        }
        Having::DifferentName(other) => same_name(cx.aside(|cx| known(cx, other))?).negated(),
        Having::ChosenName(name) => Filter::Chosen(choosing::chosen(cx, name)?),
        Having::SameController => Filter::Shares(
            Characteristic::Player,
            cx.recall(|it| matches!(it.group, Group::Target(_) | Group::HostOf(_)))?.group,
        ),
        Having::BasicLandType => Filter::AnyOf(term::basic_land_types().into_iter().map(Filter::Subtype).collect()),
        Having::Adventure => Filter::Layout(Layout::Adventure),
        Having::SingleTarget => equal(Value::Targets, Amount::ONE),
        Having::Targets => Filter::HasValue(Value::Targets, Comparison::AtLeast, Amount::ONE),
    })
}

fn keyword(name: &KeywordName) -> Filter {
    match name {
        KeywordName::Simple(keyword) => Filter::Has(*keyword),
        KeywordName::Expanded(name) => Filter::HasExpanded((*name).into()),
    }
}
