//! Clauses whose subject is one or more objects.

use crate::lower::amount::boost;
use crate::lower::clause::strung;
use crate::lower::instruction::{instruction, qualified, where_x};
use crate::lower::keywords::grantable;
use crate::lower::phrase::acted_on;
use crate::lower::prelude::*;
use crate::lower::{change, damage, entering, object_action, predicate, time};
use crate::syntax::object_clause::{Changes, Continuous, ObjectClause, ObjectVerb};
use crate::syntax::phrase::Ending;

pub fn object_clause(cx: &mut Context, tree: &ObjectClause) -> Option<Effect> {
    let same_source = if tree.is_it_deals { damage::same_source(cx) } else { None };
    let subject = same_source.or_else(|| predicate::subject(cx, &tree.subject))?;
    let verb = |cx: &mut Context, tree: &_| instruction(cx, tree, |cx, tree| object_verb(cx, tree, &subject));
    let targets = cx.targets.len();
    let effect =
        cx.scoped(|scope| scope.inflected = true, |cx| strung(cx, &tree.verbs, |cx, tree| qualified(cx, tree, verb)))?;
    let Some(other) = &tree.or_else else { return Some(effect) };
    let options = vec![effect, object_clause(cx, other)?];
    (cx.targets.len() == targets).then_some(Effect::OneOf { who: Group::You, options })
}

fn object_verb(cx: &mut Context, tree: &Node<ObjectVerb>, subject: &Phrase) -> Option<Effect> {
    cx.read(tree, |cx, tree| match tree {
        ObjectVerb::Deals(tree) => damage::deals(cx, tree, subject),
        ObjectVerb::Enters(tree) => entering::entering(cx, tree, subject),
        ObjectVerb::Acts(tree) => object_action::of_object(cx, tree, subject),
        ObjectVerb::Continuous(tree) => {
            cx.attempt(|cx| continuous(cx, tree, subject)).or_else(|| lasting_for_each(cx, tree, subject))
        }
    })
}

/// "Each of those creatures has flying for as long as it has a counter on it" is an effect for each, with its own end.
fn lasting_for_each(cx: &mut Context, tree: &Continuous, subject: &Phrase) -> Option<Effect> {
    require(subject.how == How::Each && subject.pool.is_some())?;
    let (variable, member) = cx.used_variable()?;
    let each = Phrase::of(subject.mention.member(member));
    let start = cx.mark();
    let effect = cx.aside(|cx| continuous(cx, tree, &each))?;
    require(matches!(effect, Effect::Apply(_, Duration::While(_))) && cx.targets.len() == start.targets)?;
    let facts = cx.facts.split_off(start.facts);
    cx.facts.extend(facts.into_iter().filter(|fact| !matches!(fact, Fact::Produces(_))));
    Some(for_each_of(subject.group.clone(), sequence([remember(variable, Effect::Bind(Group::Member)), effect])))
}

fn continuous(cx: &mut Context, tree: &Continuous, subject: &Phrase) -> Option<Effect> {
    let effect = match &tree.changes {
        Changes::GainsOneOf(abilities, duration) => {
            let gains =
                cx.each(abilities, |cx, it| Some(grantable(cx, it)?.into_iter().map(Change::Gain).collect()))?;
            one_of(gains, subject, &time::duration(cx, duration)?)
        }
        Changes::OneKeyword { is_lost, keywords, apply } => {
            let group = subject.clone().listed()?;
            let options = cx.each(keywords, |cx, keyword| {
                let change = if *is_lost { Change::Lose(*keyword) } else { Change::Gain((*keyword).into()) };
                predicate::apply(cx, apply, vec![rummage_model::Continuous::Modify(group.clone(), vec![change])])
            })?;
            Some(Effect::OneOf { who: Group::You, options })
        }
        Changes::GetsOneOf(boosts, duration) => {
            let boosts = cx.each(boosts, boost)?.into_iter();
            let boosts = boosts.map(|(power, toughness)| vec![Change::Boost(power, toughness)]).collect();
            one_of(boosts, subject, &time::duration(cx, duration)?)
        }
        Changes::BecomesOneOf(options, duration) => {
            let options = cx.each(options, |cx, being| change::being(cx, being, &subject.mention))?;
            let stated = cx.optional(duration, time::duration)?;
            cx.facts.extend(stated.is_none().then_some(Fact::UsesDuration));
            one_of(options, subject, &stated.or_else(|| cx.scope.duration.as_deref().cloned())?)
        }
        Changes::ColorsOfChoice(duration) => {
            let duration = cx
                .optional(duration, time::duration)?
                .or_else(|| cx.scope.duration.is_none().then_some(Duration::Forever))?;
            let group = subject.clone().listed()?;
            let colored = |change| with_color_named(modify(group.clone(), vec![change], duration.clone()));
            // Each further color is offered only if the one before was taken.
            let another = || colored(Change::AddChosen(Characteristic::Color));
            let more =
                (1..Color::ALL.len()).fold(Effect::NOTHING, |rest, _| may(Group::You, sequence([another(), rest])));
            Some(sequence([colored(Change::SetChosen(Characteristic::Color)), more]))
        }
        Changes::ProtectionFromEither(noun, duration) => {
            let (group, duration) = (subject.clone().listed()?, time::duration(cx, duration)?);
            let from = |filter: Filter| {
                let protection = AbilityKind::Protection(Arc::new(vec![filter]));
                modify(group.clone(), vec![Change::Gain(protection.into())], duration.clone())
            };
            let color = with_color_named(from(Filter::Chosen(Characteristic::Color)));
            Some(Effect::OneOf { who: Group::You, options: vec![from(crate::lower::term::type_noun(*noun)), color] })
        }
        Changes::Predicates(predicates, applied) => {
            let parts = predicate::predicates(cx, predicates, subject)?;
            predicate::applied(cx, applied, parts)
        }
    }?;
    predicate::about_each(cx, subject, &tree.where_x, where_x)?;
    change::still(cx, &tree.still, &effect)?;
    acted_on(cx, Phrase { pool: None, ..subject.clone() }, &Ending::default())?;
    Some(effect)
}

fn with_color_named(effect: Effect) -> Effect {
    sequence([Effect::Name { who: Group::You, naming: NamedChoice::Color }, effect])
}

/// Has you choose which changes are made to the subject.
fn one_of(choices: Vec<Vec<Change>>, subject: &Phrase, duration: &Duration) -> Option<Effect> {
    let group = subject.clone().listed()?;
    let options = choices.into_iter().map(|changes| modify(group.clone(), changes, duration.clone())).collect();
    Some(Effect::OneOf { who: Group::You, options })
}
