//! A sentence that changes one part of what the sentences before it do: where a card goes, or who is dealt damage.

use crate::lower::alternative::alternative_of;
use crate::lower::destination::destination;
use crate::lower::prelude::*;
use crate::syntax::sentence::{Instead, WithX};
use crate::syntax::stack_verb::Elsewhere;

/// The one instruction among these that passes the test.
fn only_part<'e>(effects: &'e mut [Effect], test: &impl Fn(&Effect) -> bool) -> Option<&'e mut Effect> {
    fn collect<'e>(effect: &'e mut Effect, test: &impl Fn(&Effect) -> bool, found: &mut Vec<&'e mut Effect>) {
        if test(effect) {
            return found.push(effect);
        }
        match effect {
            Effect::Sequence(parts) => parts.iter_mut().for_each(|part| collect(part, test, found)),
            Effect::Remember(_, inner) | Effect::WithX(_, inner) | Effect::May { effect: inner, .. } => {
                collect(inner, test, found);
            }
            Effect::If { then, otherwise, .. } | Effect::IfDone { then, otherwise, .. } => {
                collect(then, test, found);
                collect(otherwise, test, found);
            }
            _ => {}
        }
    }
    let mut found = Vec::new();
    effects.iter_mut().for_each(|effect| collect(effect, test, &mut found));
    found.pop().filter(|_| found.is_empty())
}

/// "If that spell is countered this way, exile it instead"
pub fn countered_elsewhere(cx: &mut Context, tree: &Elsewhere, before: &mut [Effect]) -> Option<()> {
    let Effect::Counter { to, .. } = only_part(before, &|it| matches!(it, Effect::Counter { .. }))? else {
        return None;
    };
    *to = match tree {
        Elsewhere::Put(to) => destination(cx, to, &Group::You)?,
        Elsewhere::Exile { .. } => {
            cx.facts.push(Fact::Gives(Link::Exiled));
            Destination::Exile
        }
    };
    cx.mentions.push(Mention::lost(Sort::OBJECT));
    Some(())
}

/// After "it gains flying if you control a creature with flying": it gains each such ability that one of them has.
pub fn same_is_true_for(others: &[Word], last: &mut Effect) -> Option<()> {
    let Effect::If { condition: Condition::Exists(mut donors), then, otherwise } = tidy(last.clone(), &[]) else {
        return None;
    };
    let (Group::Permanents(filters) | Group::Cards(_, filters)) = &mut donors else { return None };
    let Some(Filter::Has(keyword)) = filters.extract_if(.., |it| matches!(it, Filter::Has(_))).next() else {
        return None;
    };
    let Effect::Apply(effects, duration) = *then else { return None };
    let [Continuous::Modify(what, changes)] = &effects[..] else { return None };
    let name = Word::from(keyword.name());
    require(matches!(&changes[..], [Change::Gain(it)] if it.is_named(name)) && *otherwise == Effect::NOTHING)?;
    *last = modify(what.clone(), vec![Change::GainNamedOf(donors, [&[name][..], others].concat())], duration);
    Some(())
}

/// "If ..., put up to two creature cards from among them into your hand instead of one"
pub fn instead_of_one(
    cx: &mut Context,
    holds: &syntax::condition::Condition,
    tree: &syntax::clause::Statement,
    before: &mut [Effect],
) -> Option<()> {
    fn choice_of(effect: &Effect) -> Option<(&Choice, Option<&Destination>)> {
        match effect {
            Effect::Move { what: Selection::Some(choice), to, .. } => Some((&**choice, Some(to))),
            Effect::Cast { what: Selection::Some(choice), .. } => Some((&**choice, None)),
            _ => None,
        }
    }
    let holds = condition(cx, holds)?;
    let effect = tidy(cx.aside(|cx| crate::lower::clause::statement(cx, tree))?, &[]);
    let (more, to) = choice_of(&effect)?;
    let Count::UpTo(most) = &more.count else { return None };
    // The one must have been optional too.
    require(before.iter().any(|it| it.any(&|part| matches!(part, Effect::May { .. } | Effect::Cast { .. }))))?;
    let is_replaced = |it: &Effect| {
        choice_of(it).is_some_and(|(one, same)| one.count == Count::ONE && one.from == more.from && same == to)
    };
    let (Effect::Move { what: Selection::Some(one), .. } | Effect::Cast { what: Selection::Some(one), .. }) =
        only_part(before, &is_replaced)?
    else {
        return None;
    };
    one.count = Count::UpTo(Amount::If(Box::new(holds), Box::new(most.clone()), Box::new(Amount::ONE)));
    Some(())
}

/// Makes the regeneration shield one that does this too when it is used (CR 701.19a).
pub fn upon_regenerating(cx: &Context, then: Effect, before: &mut [Effect]) -> Option<()> {
    let shield = only_part(before, &|it| matches!(it, Effect::Regenerate(Group::This | Group::Target(_))))?;
    let Effect::Regenerate(what) = shield.clone() else { return None };
    let effect = if_done(shield.clone(), tidy(then, &used_variables(cx.known())), Effect::NOTHING);
    let regenerates = Replacement::Instead { event: ReplaceableEvent::BeDestroyed(what), optional: false, effect };
    *shield =
        Effect::Apply(vec![Continuous::Replace(Replacement::NextTime(Box::new(regenerates)))], Duration::EndOfTurn);
    Some(())
}

/// CR 120.4a
pub fn excess_to_controller(before: &mut [Effect]) -> Option<()> {
    let Effect::Damage { source, parts } = only_part(before, &|it| matches!(it, Effect::Damage { .. }))? else {
        return None;
    };
    let [(all, creature @ Group::Target(_))] = &parts.clone()[..] else { return None };
    let lethal = Amount::of(Value::LethalDamage, creature.clone());
    let with_deathtouch = Amount::Min(vec![Amount::ONE, lethal.clone()]);
    let has_deathtouch = is(source.clone(), Filter::Has(Keyword::Deathtouch));
    let lethal = Amount::If(Box::new(has_deathtouch), Box::new(with_deathtouch), Box::new(lethal));
    *parts = vec![
        (Amount::Min(vec![all.clone(), lethal.clone()]), creature.clone()),
        (minus(all.clone(), lethal), controller(creature.clone())),
    ];
    Some(())
}

/// "If this spell was kicked, put those cards onto the battlefield instead": the cards never go where was said before.
pub fn put_elsewhere(cx: &mut Context, tree: &WithX<Instead>, before: &mut [Effect]) -> Option<()> {
    let start = cx.mark();
    let (condition, effect) = alternative_of(cx, &tree.tree, None)?;
    require(!tree.defines_x && cx.targets.len() == start.targets)?;
    let (is_offer, moving) = match tidy(effect.clone(), &[]) {
        Effect::May { effect, .. } => (true, *effect),
        other => (false, other),
    };
    let Effect::Move { what: cards @ Selection::All(Group::Remembered(_)), .. } = moving else { return None };
    let is_replaced = |it: &Effect| matches!(it, Effect::Move { what, to, .. } if *what == cards && (*to == Destination::Hand || !tree.tree.is_for_hand));
    let place = only_part(before, &is_replaced)?;
    let effect = if is_offer { if_done(effect, Effect::NOTHING, place.clone()) } else { effect };
    *place = if_else(condition, effect, place.clone());
    Some(())
}

/// A replacement effect for the last step of the resolution of the spell that has been cast (CR 608.2n).
pub fn exile_as_it_resolves(cx: &mut Context, tree: &syntax::clause::ExileAsItResolves) -> Option<Effect> {
    // The words are "it", "that card" or "that spell", and only a spell that was cast has been spoken of.
    let spell = cx.recall(|it| it.group == event_object() && it.sort.meets(Sort::SPELL) && !it.plural)?;
    let as_card = Mention { sort: Sort::SPELL.or(Sort::CARD), ..spell };
    require(cx.about(as_card, |cx| known(cx, &tree.spell))? == event_object())?;
    let mut filters = vec![Filter::Is(Group::Resolving)];
    filters.extend(tree.is_yours.then_some(Filter::OwnedBy(Group::You)));
    let what = narrowed(cx.keep(event_object())?, filters);
    let counters = cx.optional(&tree.counters, crate::lower::movement::with_counters)?.into_iter().flatten();
    let mut then: Vec<Effect> =
        counters.map(|(kind, amount)| Effect::PutCounters { kind, amount, on: event_object().into() }).collect();
    if let Some(sentence) = &tree.if_you_do {
        let card = Mention::one(Group::Cards(Zone::Exile, vec![Filter::Is(event_object())]), Sort::CARD);
        cx.facts.push(Fact::Paid("exiled", card.clone()));
        let clause = cx.about(card, |cx| crate::lower::sentence::one_sentence_clause(cx, sentence))?;
        then.push(Some(clause).filter(|clause| clause.targets.is_empty())?.effect);
    }
    cx.facts.push(Fact::Gives(Link::Exiled));
    let replacement = Replacement::Moves {
        what,
        from: Some(Zone::Stack),
        to: Some(Zone::Graveyard),
        instead: Destination::Exile,
        discarded: false,
        optional: false,
        then: (!then.is_empty()).then(|| sequence(then)),
    };
    Some(Effect::Apply(vec![Continuous::Replace(replacement)], Duration::EndOfTurn))
}

/// "Prevent X of that damage" is a shield that is there before the damage is dealt (CR 615.1).
pub fn prevent_some(prevented: Amount, last: &mut Effect) -> Option<()> {
    let Effect::Damage { source: Group::This, parts } = tidy(last.clone(), &[]) else { return None };
    let [(_, to)] = <[_; 1]>::try_from(parts).ok()?;
    let (change, then) = (DamageChange::Prevent(prevented), Effect::NOTHING);
    let shield = Replacement::Damage { source: Group::This, to, combat: None, change, then, once: true };
    *last = sequence([Effect::Apply(vec![Continuous::Replace(shield)], Duration::EndOfTurn), last.clone()]);
    Some(())
}

/// "If two or more are tied, you choose one of them": to be destroyed, only one that can be (CR 608.2d).
pub fn you_break_tie(before: &mut Effect) -> Option<()> {
    let you_choose = |it: &Effect| matches!(it, Effect::Choose { who: Group::You, .. });
    require(before.any(&you_choose))?;
    if before.any(&|it| matches!(it, Effect::Destroy { .. })) {
        let Effect::Choose { choice, .. } = only_part(std::slice::from_mut(before), &you_choose)? else { return None };
        let Group::Permanents(filters) = &mut choice.from else { return None };
        let before_extreme = filters.len().saturating_sub(1);
        filters.insert(before_extreme, Filter::Has(rummage_model::Keyword::Indestructible).negated());
    }
    Some(())
}

/// "A creature destroyed this way can't be regenerated."
pub fn beyond_regeneration(before: &mut [Effect]) -> Option<()> {
    let Effect::Destroy { can_regenerate, .. } = only_part(before, &|it| matches!(it, Effect::Destroy { .. }))? else {
        return None;
    };
    *can_regenerate = false;
    Some(())
}
