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
        Term::IfYouDo(statement) => {
            terms.then = Some(about_the_spell(cx, statement, Vec::new())?);
            terms.for_land.clone_from(&terms.then);
        }
        Term::WhenYouDo { lands, then } => {
            let spell = Mention::one(event_object(), Sort::SPELL);
            let clause =
                cx.apart(cx.scope.granted, |cx| cx.about(spell, |cx| sentence::one_sentence_clause(cx, then)))?;
            terms.then = Some(Effect::Reflexive(Arc::new(clause)));
            terms.for_land = terms.then.clone().filter(|_| *lands);
        }
        Term::Spends(mana) => terms.spends = Some(*mana),
        Term::Using(keyword) => terms.using = Some(*keyword),
        Term::IfHas(quality) => {
            terms.only_if.push(crate::lower::having::with(cx, quality, &Mention::one(Group::Candidate, Sort::SPELL))?)
        }
        Term::CostsMoreIfTargets { is_denied, target, mana } => {
            let targets = is(Group::This, Filter::Targets(cx.aside(|cx| matched(cx, target))?));
            let applies = crate::lower::amount::one_if(crate::lower::condition::not_if(*is_denied, targets));
            terms.extra.push(Cost::Times(applies, vec![Cost::Mana(mana.clone())]));
        }
        Term::IfManaValue(how, bound) => {
            terms.only_if.push(Filter::HasValue(Value::ManaValue, *how, amount(cx, bound)?))
        }
        Term::IfSpell(spell) => {
            let Group::Spells(filters) = cx.aside(|cx| matched(cx, spell))? else { return None };
            terms.only_if.extend(filters);
        }
        Term::Then(statement) => terms.then = Some(about_the_spell(cx, statement, Vec::new())?),
    }
    Some(())
}

/// The terms of a permission. What they say of a land holds only if it lets lands be played.
pub fn permitted(terms: &CastingTerms, permission: Permission) -> Option<Permission> {
    require(terms.only_if.is_empty() || !permission.lands)?;
    let for_land = terms.for_land.clone().filter(|_| permission.lands);
    let cards = narrowed(permission.cards.clone(), terms.only_if.clone());
    Some(Permission { cards, terms: CastingTerms { for_land, only_if: Vec::new(), ..terms.clone() }, ..permission })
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
