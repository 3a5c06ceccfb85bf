//! The terms on which an effect lets a card be cast.

use crate::lower::prelude::*;
use crate::lower::{clause, payment, sentence};
use crate::syntax::casting_terms::{AboutTheSpell, OwnCost, Term, Terms};

/// Adds these terms to those that are given.
pub fn terms(cx: &mut Context, tree: &Terms, mut terms: CastingTerms) -> Option<CastingTerms> {
    for node in &tree.0 {
        cx.read(node, |cx, tree| term(cx, tree, &mut terms))?;
    }
    Some(terms)
}

fn term(cx: &mut Context, tree: &Term, terms: &mut CastingTerms) -> Option<()> {
    match tree {
        Term::WithoutPaying => terms.cost = Some(Vec::new()),
        Term::Instead(cost) => terms.cost = Some(own_cost(cx, cost)?),
        Term::InAddition(cost) => terms.extra.extend(own_cost(cx, cost)?),
        Term::CostsLess(mana) => terms.extra.push(Cost::Less(mana.clone(), Amount::ONE)),
        Term::CostsMore(mana) => terms.extra.push(Cost::Mana(mana.clone())),
        Term::ManaOfAnyType => terms.any_mana = true,
        Term::ManaAsAnyColor => terms.any_color = true,
        Term::ExileInsteadOfGraveyard => terms.exile_after = true,
        Term::Transformed => terms.transformed = true,
        Term::AsThoughFlash => terms.timing = Timing::AsInstant,
        Term::Then(statement) => terms.then = Some(about_the_spell(cx, statement, Vec::new())?),
    }
    Some(())
}

pub fn own_cost(cx: &mut Context, tree: &OwnCost) -> Option<Vec<Cost>> {
    let card = Mention::one(Group::This, Sort::CARD.or(Sort::SPELL));
    cx.apart(true, |cx| cx.about(card, |cx| payment::cost(cx, &tree.0)))
}

/// `nouns` are what the spell has been called.
pub fn about_the_spell(cx: &mut Context, tree: &AboutTheSpell, mut nouns: Vec<Filter>) -> Option<Effect> {
    nouns.extend([CardType::Creature, CardType::Artifact].map(Filter::Type));
    let spell = Mention { nouns, ..Mention::one(event_object(), Sort::SPELL) };
    cx.read(&tree.0, |cx, statement| {
        let framed = |cx: &mut Context| sentence::framed(cx, |cx| clause::statement(cx, statement));
        let clause = cx.apart(cx.scope.granted, |cx| cx.about(spell, framed))?;
        clause.targets.is_empty().then_some(clause.effect)
    })
}
