//! Costs.

use crate::lower::prelude::*;
use crate::lower::reference::object_possessive;
use crate::lower::{movement, term};
use crate::syntax::amount::ForEach;
use crate::syntax::payment::{self as tree, CounterCount, Counters, Loyalty, Options, Part, Picking};
use crate::syntax::phrase::NounPhrase;

pub fn cost(cx: &mut Context, tree: &tree::Cost) -> Option<Vec<Cost>> {
    let start = cx.mark();
    cx.scope.may_target = false;
    let mut parts = cx.each(&tree.0, options)?;
    let at_least_one = |part: &Node<Part>| {
        matches!(
            **part,
            Part::RemoveAmong(CounterCount::OneOrMore, ..)
                | Part::RemoveCounters(Counters { count: CounterCount::OneOrMore, .. }, _)
        )
    };
    parts.extend(tree.0.iter().flatten().any(at_least_one).then_some(Cost::NonzeroX));
    // What {Q} untaps can't be untapped for another part.
    if parts.contains(&Cost::Untap) {
        for part in &mut parts {
            if let Cost::Do(effect) = part
                && let Effect::Untap(Selection::Some(choice)) = &mut **effect
            {
                choice.from = narrowed(choice.from.clone(), vec![other_than(Group::This)]);
            }
        }
    }
    cx.scope.may_target = start.scope.may_target;
    let facts = cx.facts.split_off(start.facts);
    cx.facts.extend(tell_apart(facts));
    Some(parts)
}

/// `Paid` is everything that was paid with, so a part can be referred to only if it alone takes permanents, or cards.
fn tell_apart(facts: Vec<Fact>) -> impl Iterator<Item = Fact> {
    let paid = || facts.iter().filter_map(|fact| if let Fact::Paid(_, objects) = fact { Some(objects) } else { None });
    let sorts: Vec<Sort> = paid().filter(|objects| objects.group != Group::This).map(|objects| objects.sort).collect();
    let includes_this = paid().any(|objects| objects.group == Group::This);
    let are_distinct = matches!(sorts[..], [Sort::PERMANENT, Sort::CARD] | [Sort::CARD, Sort::PERMANENT]);
    facts.into_iter().filter_map(move |fact| match fact {
        Fact::Paid(verb, objects) if are_distinct && !includes_this => {
            let permanent = Filter::Is(Group::Permanents(Vec::new()));
            let own = if objects.sort == Sort::CARD { permanent.negated() } else { permanent };
            Some(Fact::Paid(verb, objects.by(narrowed(Group::Paid, vec![own]))))
        }
        Fact::Paid(_, objects) if sorts.len() > 1 && objects.group != Group::This => None,
        Fact::Paid(verb, objects) if includes_this && objects.group != Group::This => {
            Some(Fact::Paid(verb, objects.by(narrowed(Group::Paid, vec![other_than(Group::This)]))))
        }
        other => Some(other),
    })
}

fn options(cx: &mut Context, tree: &Options) -> Option<Cost> {
    let options = cx.each(tree, |cx, option| cx.read(option, with_x))?;
    Some(one_or(options, |options| Cost::OneOf(options.into_iter().map(|option| vec![option]).collect())))
}

/// An X that nothing else defines is the payer's to choose (CR 107.3a).
fn with_x(cx: &mut Context, tree: &Part) -> Option<Cost> {
    if !matches!(cx.scope.x, X::Unbound) {
        return match part(cx, tree)? {
            // "unless its controller pays {X}": the X of the spell, or of a "where X is".
            Cost::Mana(mana) if mana.x_count() > 0 && !cx.known().any(|fact| matches!(fact, Fact::CostsX)) => {
                require(mana.0[..] == [ManaSymbol::X])?;
                cx.x().map(Cost::GenericMana)
            }
            cost => Some(cost),
        };
    }
    let start = cx.mark();
    cx.scope.x = X::Bound;
    let cost = part(cx, tree)?;
    if cx.facts_since(&start).iter().any(|fact| matches!(fact, Fact::UsesX)) {
        cx.facts.push(Fact::CostsX);
    } else {
        cx.scope.x = X::Unbound;
    }
    Some(cost)
}

fn part(cx: &mut Context, tree: &Part) -> Option<Cost> {
    Some(match tree {
        Part::Tap => Cost::Tap,
        Part::Untap => Cost::Untap,
        Part::Mana(symbols, each) => mana(cx, symbols.clone(), each)?,
        Part::Colorless(count) => Cost::Times(Amount::Is(*count), vec![Cost::Mana("{C}".parse().ok()?)]),
        Part::TwiceX => Cost::GenericMana(times(Amount::Is(2), cx.x()?)),
        Part::ManaCostOf(card) => {
            // "Exile a creature card from your graveyard and pay its mana cost"
            let used = cx.in_passing(|it| it.group == Group::Paid && !it.plural);
            let whose = |cx: &mut Context| object_possessive(cx, card);
            Cost::ManaCostOf(if let Some(used) = used { cx.about(used, whose) } else { whose(cx) }?)
        }
        Part::Energy(count) => Cost::Energy(amount(cx, count)?),
        Part::Life(count) => Cost::Life(amount(cx, count)?),
        Part::Sacrifice(what, picking) => {
            let what = phrase(cx, what)?;
            cx.facts.extend((what.group == Group::This).then_some(Fact::ThisLeft));
            Cost::Sacrifice(used(cx, "sacrificed", what, *picking)?)
        }
        Part::Discard(cards, picking) => {
            let cards = movement::hand_cards(cx, cards, &Group::Actor)?;
            cx.facts.extend((cards.group == Group::This).then_some(Fact::ThisIn(Zone::Hand)));
            Cost::Discard(used(cx, "discarded", cards, *picking)?)
        }
        Part::Exile(what, picking) => Cost::Move(moved(cx, "exiled", what, *picking)?, Destination::Exile),
        Part::ReturnToHand(what, picking) => Cost::Move(moved(cx, "returned", what, *picking)?, Destination::Hand),
        Part::Put(what, picking, to) => {
            let (what, to) = (moved(cx, "put", what, *picking)?, movement::destination(cx, to, &Group::You)?);
            if matches!(&what, Selection::Some(it) if it.count == Count::ONE) {
                cx.mentions.push(Mention::one(Group::Paid, Sort::CARD));
            }
            Cost::Move(what, to)
        }
        Part::ExileBesideThis(what, picking) => {
            let others = moved(cx, "exiled", what, *picking)?;
            let Group::Cards(zone, _) = others.group() else { return None };
            cx.facts.push(Fact::ThisIn(*zone));
            Cost::Move(others, Destination::Exile)
        }
        Part::Less(mana, each) => Cost::Less(mana.clone(), crate::lower::amount::for_each(cx, each, Amount::ONE)?),
        Part::GetCounters(count, kind) => Cost::PutCounters(*kind, amount(cx, count)?, Group::Actor.into()),
        Part::Choose(what) => doing(crate::lower::choosing::choose(cx, what, &Group::You)?),
        Part::UnattachFrom(what, host) => {
            this(cx, host)?;
            let (what, (variable, chosen)) = (phrase(cx, what)?, cx.used_variable()?);
            cx.mentions.push(what.mention.by(chosen.clone()));
            let choice = Choice::one(narrowed(what.matched()?, vec![Filter::AttachedTo(Group::This)]));
            doing(sequence([remember(variable, Effect::Choose { who: Group::You, choice }), Effect::Unattach(chosen)]))
        }
        Part::HaveGainLife(who, life) => doing(have_gain_life(cx.aside(|cx| phrase(cx, who))?, amount(cx, life)?)?),
        Part::HaveCreate(who, tokens) => doing(cx.apart(false, |cx| {
            const CHOSEN: Variable = Variable(u8::MAX);
            let choose = Effect::Choose { who: Group::You, choice: Choice::one(matched(cx, who)?) };
            Some(sequence([
                remember(CHOSEN, choose),
                crate::lower::token::create(cx, tokens, &Group::Remembered(CHOSEN))?,
            ]))
        })?),
        Part::CollectEvidenceOf(least) => {
            let (least, start) = (amount(cx, least)?, cx.mark());
            let text = "exile any number of cards from their graveyard with total mana value X or greater";
            let cost = cx.scoped(|scope| scope.x = X::Is(least.into()), |cx| defined(cx, text))?;
            cx.rewind(&start);
            announced("collect evidence", cost)
        }
        Part::BeholdSeveral(count, noun) => {
            let quality = term::type_noun(*noun);
            let yours = Group::Permanents(vec![quality.clone(), Filter::ControlledBy(Group::You)]);
            let either = Group::Union(vec![yours, narrowed(cards_of(Zone::Hand, Group::You), vec![quality])]);
            Cost::Reveal(Choice::new(Count::Exactly(Amount::Is(*count)), either).into())
        }
        Part::BlightX => defined(cx, "put X -1/-1 counters on a creature you control")?,
        Part::Reveal(what, picking) => {
            let cards = movement::movable(cx, what).filter(|what| what.mention.sort.meets(Sort::CARD))?;
            Cost::Reveal(used(cx, "revealed", cards, *picking)?)
        }
        Part::TapUntapped(what, picking) => {
            let what = phrase(cx, what).filter(|it| {
                matches!(it.how, How::Some(_)) || matches!(it.group, Group::Attached | Group::Granter(..))
            })?;
            Cost::TapUntapped(used(cx, "tapped", what, *picking)?)
        }
        Part::Mill(count) => Cost::Mill(amount(cx, count)?),
        Part::RemoveAnyCounters(count, holder) => doing(remove_any_counters(cx, count, holder)?),
        Part::RemoveCounters(counters, on) => {
            Cost::RemoveCounters(counters.kind, counter_count(cx, counters)?, holder(cx, on)?)
        }
        Part::RemoveAmong(count, kind, among) => {
            // Without a kind, only "all" has no meaning.
            let counters = Counters { count: count.clone(), kind: kind.unwrap_or(CounterKind::PLUS_ONE) };
            Cost::RemoveCountersAmong(*kind, counter_count(cx, &counters)?, cx.aside(|cx| listed(cx, among))?)
        }
        Part::RemoveAllCounted(kind, it) => {
            let it = cx.read(it, |cx, it| crate::lower::reference::reference(cx, it, Sort::OBJECT))?;
            require(matches!(it.group, Group::This | Group::Granter(..)))?;
            let (variable, _) = cx.used_variable()?;
            cx.mentions.push(it.clone());
            cx.facts.push(Fact::Did { verb: "removed", result: it.clone(), variable, open: true });
            let amount = Amount::of(Value::Counters(Some(*kind)), it.group.clone());
            // With no counters on it, the cost is paid by removing none.
            let remove = Effect::RemoveCounters { kind: *kind, amount, from: it.group.into() };
            doing(remember(variable, Effect::Simultaneous(vec![remove])))
        }
        Part::UntapTapped(what) => {
            let what = cx.aside(|cx| phrase(cx, what)).filter(|it| filters_of(&it.group).contains(&Filter::Tapped))?;
            doing(Effect::Untap(what.selection()?))
        }
        Part::PutCounters(counters, on) => {
            Cost::PutCounters(counters.kind, counter_count(cx, counters)?, holder(cx, on)?)
        }
        Part::Waterbend(count) => Cost::Waterbend(amount(cx, count)?),
        Part::BeholdBoth(nouns) => behold(Filter::AllOf(nouns.map(term::type_noun).to_vec())),
        Part::Behold(noun) => behold(term::type_noun(*noun)),
        Part::BeholdAndExile(noun) => {
            let quality = term::type_noun(*noun);
            let yours = Group::Permanents(vec![quality.clone(), Filter::ControlledBy(Group::You)]);
            let held = narrowed(cards_of(Zone::Hand, Group::You), vec![quality, other_than(Group::This)]);
            cx.facts.push(Fact::Paid("exiled", Mention::one(Group::Paid, Sort::CARD)));
            Cost::Move(Choice::one(Group::Union(vec![yours, held])).into(), Destination::Exile)
        }
        Part::Exert(it) => this(cx, it).map(|()| doing(Effect::Exert(Group::This)))?,
        Part::Unattach(it) => {
            let it = cx.read(it, |cx, it| crate::lower::reference::reference(cx, it, Sort::OBJECT))?;
            require(matches!(it.group, Group::This | Group::Granter(..)))?;
            cx.mentions.push(it.clone());
            doing(Effect::Unattach(it.group))
        }
        Part::RevealChoice => doing(Effect::RevealChoices),
        // CR 701.61
        Part::Forage => announced("forage", defined(cx, "exile three cards from their graveyard or sacrifice a Food")?),
        Part::New(word) => announced(&word.name, defined(cx, word.text.trim_end_matches('.'))?),
        // CR 701.68
        Part::Blight(count) => defined(cx, &format!("put {count} -1/-1 counters on a creature you control"))?,
        // CR 701.59
        Part::CollectEvidence(least) => {
            let text =
                format!("exile any number of cards from their graveyard with total mana value {least} or greater");
            announced("collect evidence", defined(cx, &text)?)
        }
    })
}

/// CR 119.7: only a player who can gain life can be chosen for it.
fn have_gain_life(who: Phrase, amount: Amount) -> Option<Effect> {
    const CHOSEN: Variable = Variable(u8::MAX);
    if who.how == How::Each {
        return Some(Effect::GainLife { who: who.group, amount });
    }
    let choice = Choice::one(narrowed(who.matched()?, vec![Filter::CanGainLife]));
    let gain = Effect::GainLife { who: Group::Remembered(CHOSEN), amount };
    Some(sequence([remember(CHOSEN, Effect::Choose { who: Group::You, choice }), gain]))
}

fn doing(effect: Effect) -> Cost {
    Cost::Do(Box::new(effect))
}

fn mana(cx: &mut Context, mana: ManaCost, each: &ForEach) -> Option<Cost> {
    cx.facts.extend((mana.x_count() > 0).then_some(Fact::UsesX));
    Some(match (cx.optional(&each.0, amount)?, &mana.0[..]) {
        (None, _) => Cost::Mana(mana),
        (Some(count), [ManaSymbol::Generic(each)]) => {
            Cost::GenericMana(times(Amount::Is(i32::try_from(*each).ok()?), count))
        }
        (Some(count), _) => Cost::Times(count, vec![Cost::Mana(mana)]),
    })
}

/// What a cost uses. It is known afterwards as "the sacrificed creature".
fn used(cx: &mut Context, verb: &'static str, objects: Phrase, picking: Picking) -> Option<Selection> {
    let handle = if objects.group == Group::This { Group::This } else { Group::Paid };
    cx.facts.push(Fact::Paid(verb, objects.mention.by(handle)));
    let selection = objects.picked(picking.at_random)?;
    if let Selection::Some(choice) = &selection {
        // The payer can't be asked for a number that the effect has no way to know.
        require(matches!(choice.count, Count::Exactly(_)) || choice.together.is_some() || !picking.is_counted)?;
    }
    Some(selection)
}

fn moved(
    cx: &mut Context,
    verb: &'static str,
    what: &syntax::movement::Movable,
    picking: Picking,
) -> Option<Selection> {
    let objects = movement::movable(cx, what)?;
    used(cx, verb, objects, picking)
}

fn counter_count(cx: &mut Context, counters: &Counters) -> Option<Amount> {
    match &counters.count {
        CounterCount::All => Some(Amount::of(Value::Counters(Some(counters.kind)), Group::This)),
        CounterCount::AnyNumber | CounterCount::OneOrMore => {
            require(!cx.source.costs_x())?;
            cx.facts.extend([Fact::UsesX, Fact::RemovedX]);
            Some(Amount::X)
        }
        CounterCount::Exactly(count) => {
            let count = amount(cx, count)?;
            cx.facts.extend((count == Amount::X).then_some(Fact::RemovedX));
            Some(count)
        }
    }
}

fn holder(cx: &mut Context, tree: &NounPhrase) -> Option<Selection> {
    phrase(cx, tree).filter(|holder| !holder.mention.plural)?.selection()
}

fn remove_any_counters(cx: &mut Context, count: &syntax::amount::Amount, holder: &NounPhrase) -> Option<Effect> {
    // A variable that the ability's effect does not use.
    const CHOSEN: Variable = Variable(u8::MAX);
    let (count, holder) = (amount(cx, count)?, phrase(cx, holder)?);
    let remove = |from| Effect::RemoveAnyCounters { amount: Some(count.clone()), from };
    if holder.how == How::Known {
        return Some(remove(holder.group));
    }
    let enough = Filter::HasValue(Value::Counters(None), Comparison::AtLeast, count.clone());
    let choose = Effect::Choose { who: Group::You, choice: Choice::one(narrowed(holder.matched()?, vec![enough])) };
    Some(sequence([remember(CHOSEN, choose), remove(Group::Remembered(CHOSEN))]))
}

/// CR 701.4a
fn behold(quality: Filter) -> Cost {
    let chosen = Choice::one(Group::Permanents(vec![quality.clone(), Filter::ControlledBy(Group::You)]));
    let shown = Choice::one(narrowed(cards_of(Zone::Hand, Group::You), vec![quality, other_than(Group::This)]));
    Cost::OneOf(vec![vec![doing(Effect::Choose { who: Group::You, choice: chosen })], vec![Cost::Reveal(shown.into())]])
}

/// A keyword action, by its definition. "Their" is the payer, who for a ward cost is not the card's controller.
fn defined(cx: &mut Context, text: &str) -> Option<Cost> {
    cx.about(Mention::player(Group::Actor), |cx| cx.expand(text, tree::options, options))
}

fn announced(verb: &str, cost: Cost) -> Cost {
    Cost::OneOf(vec![vec![cost, doing(announce(Group::Actor, verb, None))]])
}

/// CR 606.4
pub fn loyalty(cx: &mut Context, tree: &Loyalty) -> Option<Cost> {
    Some(match tree {
        Loyalty::Add(count) => Cost::AddLoyalty(Amount::Is(*count)),
        Loyalty::Remove(count) => Cost::RemoveLoyalty(Amount::Is(*count)),
        Loyalty::RemoveX => {
            cx.scope.x = X::Bound;
            Cost::RemoveLoyalty(Amount::X)
        }
    })
}
