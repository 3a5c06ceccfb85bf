//! Costs. Their verbs are taken in any form: "Sacrifice", "unless that player sacrifices", "by sacrificing".

use super::prelude::*;
use super::{amount as amounts, mana, movement, term};

/// "{2}, {T}, Sacrifice a creature", "pay {W} and tap two untapped creatures", "discard a card or pay {3}"
pub fn cost(p: &mut Parser) -> Option<Vec<Cost>> {
    let start = p.mark();
    p.scope.may_target = false;
    let mut parts = vec![p.attempt(alternatives)?];
    while let Some(next) =
        first!(p, |p| p.after(",", |p| p.after("and?", capitalised)), |p| p.after("and", alternatives))
    {
        parts.push(next);
    }
    p.scope.may_target = start.scope.may_target;
    // `Paid` is everything that was paid with, so a part can be referred to only if it alone takes permanents, or cards.
    let facts = p.facts.split_off(start.facts);
    let sorts: Vec<Sort> = facts
        .iter()
        .filter_map(|fact| match fact {
            Fact::Paid(_, objects) if objects.group != Group::This => Some(objects.sort),
            _ => None,
        })
        .collect();
    let are_distinct = matches!(sorts[..], [Sort::PERMANENT, Sort::CARD] | [Sort::CARD, Sort::PERMANENT]);
    let includes_this = facts.iter().any(|fact| matches!(fact, Fact::Paid(_, objects) if objects.group == Group::This));
    p.facts.extend(facts.into_iter().filter_map(|fact| match fact {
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
    }));
    Some(parts)
}

/// After a comma, a part of the same cost begins with a symbol or a capital.
fn capitalised(p: &mut Parser) -> Option<Cost> {
    require(p.rest().first()?.cased.starts_with(|first: char| first == '{' || first.is_uppercase()))?;
    alternatives(p)
}

fn alternatives(p: &mut Parser) -> Option<Cost> {
    let options = p.list("or", part)?;
    Some(one_or(options, |options| Cost::OneOf(options.into_iter().map(|option| vec![option]).collect())))
}

fn part(p: &mut Parser) -> Option<Cost> {
    if let Some(symbol) = p.table(&[("{t}", Cost::Tap), ("{q}", Cost::Untap)]) {
        return Some(symbol);
    }
    // An X that nothing else defines is the payer's to choose.
    let start = p.mark();
    let is_free = matches!(p.scope.x, X::Unbound);
    if is_free {
        p.scope.x = X::Bound;
    }
    let part = first!(p, payment, with_objects, counters, keyword_action, keyword_action_cost)?;
    if is_free {
        p.scope.x = X::Unbound;
        if p.facts_since(&start).iter().any(|fact| matches!(fact, Fact::UsesX)) {
            p.facts.push(Fact::CostsX);
            p.scope.x = X::Bound;
        }
    } else if let Cost::Mana(mana) = &part
        && mana.x_count() > 0
        && p.known().all(|fact| !matches!(fact, Fact::CostsX))
    {
        // "unless its controller pays {X}": the X of the spell, or of a "where X is".
        return require(*mana == "{X}".parse().ok()?).and_then(|()| Some(Cost::GenericMana(p.x()?)));
    }
    Some(part)
}

/// "{2}{G}", "pay 3 life", "pay {E}{E}", "pay {1} for each card in your hand"
fn payment(p: &mut Parser) -> Option<Cost> {
    let pays = p.eat("pay|pays|paying");
    if let Some(count) = p.attempt(|p| count_word(p).filter(|_| pays && p.eat("{c}"))) {
        return Some(Cost::Times(Amount::Is(count), vec![Cost::Mana("{C}".parse().ok()?)]));
    }
    if p.eat("twice {x}") {
        return Some(Cost::GenericMana(times(Amount::Is(2), p.x()?)));
    }
    if let Some(energy) = p.attempt(mana::energy) {
        return Some(Cost::Energy(energy));
    }
    if let Some(mana) = mana::mana_cost(p) {
        if mana.x_count() > 0 {
            p.facts.push(Fact::UsesX);
        }
        return match (p.after("for each", per), &mana.0[..]) {
            (None, _) => Some(Cost::Mana(mana)),
            (Some(count), [ManaSymbol::Generic(each)]) => {
                Some(Cost::GenericMana(times(Amount::Is(i32::try_from(*each).ok()?), count)))
            }
            (Some(count), _) => Some(Cost::Times(count, vec![Cost::Mana(mana)])),
        };
    }
    if let Some(card) = p.attempt(|p| super::reference::object_possessive(p).filter(|_| pays && p.eat("mana cost"))) {
        return Some(Cost::ManaCostOf(card));
    }
    if let Some(energy) = p.after("an amount of {e} equal to", amount) {
        return Some(Cost::Energy(energy));
    }
    // "pay {1} and 3 life"
    require(pays || p.sees(|p| count_word(p).filter(|_| p.eat("life"))))?;
    first!(p, |p| quantity(p, "life"), amounts::half).map(Cost::Life)
}

/// What a cost uses. It is known afterwards as "the sacrificed creature".
fn used(p: &mut Parser, verb: &'static str, object: Phrase) -> Option<Selection> {
    let is_this = object.group == Group::This;
    p.facts.push(Fact::Paid(verb, object.mention.by(if is_this { Group::This } else { Group::Paid })));
    let selection = object.picked(p)?;
    if let Selection::Some(choice) = &selection {
        p.eat("of their choice");
        // The payer can't be asked for a number that the effect has no way to know.
        require(matches!(choice.count, Count::Exactly(_)) || choice.together.is_some() || !p.comes("that many|much"))?;
    }
    Some(selection)
}

/// "Sacrifice a creature", "Discard your hand", "Exile this card from your graveyard"
fn with_objects(p: &mut Parser) -> Option<Cost> {
    if p.eat("sacrifice|sacrifices|sacrificing") {
        let object = phrases(p, Sort::PERMANENT, "or")?;
        if object.group == Group::This {
            p.facts.push(Fact::ThisLeft);
        }
        return used(p, "sacrificed", object).map(Cost::Sacrifice);
    }
    if p.eat("discard|discards|discarding") {
        let object = movement::hand_cards(p, &Group::Actor)?;
        if object.group == Group::This {
            p.facts.push(Fact::ThisIn(Zone::Hand));
        }
        return used(p, "discarded", object).map(Cost::Discard);
    }
    if p.eat("exile|exiles|exiling") {
        let object = movement::movable(p)?;
        return Some(Cost::Move(used(p, "exiled", object)?, Destination::Exile));
    }
    if p.eat("return|returns|returning") {
        let object = movement::movable(p)?;
        let what = used(p, "returned", object)?;
        return require(p.eat("to its|their owner|owners 's hand|hands")).map(|()| Cost::Move(what, Destination::Hand));
    }
    if p.eat("reveal|reveals|revealing") {
        let object = movement::movable(p).filter(|object| object.mention.sort.meets(Sort::CARD))?;
        return used(p, "revealed", object).map(Cost::Reveal);
    }
    if p.eat("put|puts") {
        let object = movement::movable(p)?;
        let what = used(p, "put", object)?;
        return movement::destination(p, &Group::You)
            .filter(|to| to.zone() != Zone::Battlefield)
            .map(|to| Cost::Move(what, to));
    }
    if p.eat("mill|mills") {
        return quantity(p, "card|cards").map(Cost::Mill);
    }
    p.expect("tap|taps|tapping")?;
    let object = phrase(p, Sort::PERMANENT)
        .filter(|object| matches!(object.how, How::Some(_)) || object.group == Group::Attached)?;
    used(p, "tapped", object).map(Cost::TapUntapped)
}

/// "Remove a +1/+1 counter from this creature", "Put a -1/-1 counter on a creature you control"
fn counters(p: &mut Parser) -> Option<Cost> {
    let removes = p.table(&[("remove|removes|removing", true), ("put|puts", false)])?;
    if removes
        && let Some(amount) = p.attempt(|p| amounts::article_or_number(p).filter(|_| p.eat("counter|counters from")))
    {
        let holder = phrase(p, Sort::PERMANENT)?;
        if holder.how == How::Known {
            return Some(Cost::Do(Box::new(Effect::RemoveAnyCounters { amount: Some(amount), from: holder.group })));
        }
        // A variable that the ability's effect does not use.
        let (variable, enough) = (
            Variable(u8::MAX),
            Filter::HasValue(
                Value::Counters(None),
                Comparison::AtLeast,
                Some(amount.clone()).filter(|it| *it != Amount::X)?,
            ),
        );
        let choose = remember(
            variable,
            Effect::Choose { who: Group::You, choice: Choice::one(narrowed(holder.matched()?, vec![enough])) },
        );
        return Some(Cost::Do(Box::new(sequence([
            choose,
            Effect::RemoveAnyCounters { amount: Some(amount), from: Group::Remembered(variable) },
        ]))));
    }
    let (all, any) = (p.eat("all"), p.eat("any number of"));
    let count = if all || any { Amount::X } else { amounts::article_or_number(p)? };
    let kind = term::counter(p)?;
    if any {
        require(!p.source.costs_x())?;
        p.facts.extend([Fact::UsesX, Fact::RemovedX]);
    }
    // What was removed could not be counted afterwards.
    require(!all || p.at("from this") && !p.comes("removed this way") && !p.comes("that many|much"))?;
    let amount = if all { Amount::of(Value::Counters(Some(kind)), Group::This) } else { count };
    p.expect(if removes { "from" } else { "on" })?;
    let holder = phrase(p, Sort::PERMANENT).filter(|holder| !holder.mention.plural)?.selection()?;
    Some(if removes { Cost::RemoveCounters(kind, amount, holder) } else { Cost::PutCounters(kind, amount, holder) })
}

/// "Exert this land", "Waterbend {3}", "Behold a Dragon", "Unattach this Equipment"
fn keyword_action_cost(p: &mut Parser) -> Option<Cost> {
    if let Some(mana) = p.after("waterbend", mana::generic) {
        return Some(Cost::Waterbend(mana));
    }
    if let Some(kind) = p.after("behold a|an", term::type_noun) {
        // CR 701.4a
        let chosen = Choice::one(Group::Permanents(vec![kind.0.clone(), Filter::ControlledBy(Group::You)]));
        let shown = Choice::one(narrowed(cards_of(Zone::Hand, Group::You), vec![kind.0, other_than(Group::This)]));
        return Some(Cost::OneOf(vec![
            vec![Cost::Do(Box::new(Effect::Choose { who: Group::You, choice: chosen }))],
            vec![Cost::Reveal(shown.into())],
        ]));
    }
    let verb = p.table::<Of<Effect>>(&[("exert", Effect::Exert), ("unattach", Effect::Unattach)])?;
    this(p).map(|()| Cost::Do(Box::new(verb(Group::This))))
}

/// "Collect evidence 6", "Forage", "Blight 1" (CR 701.59, 701.61, 701.68)
fn keyword_action(p: &mut Parser) -> Option<Cost> {
    let text = if p.eat("forage") {
        "exile three cards from their graveyard or sacrifice a Food".to_owned()
    } else if p.eat("blight") {
        format!("put {} -1/-1 counters on a creature you control", count_word(p)?)
    } else {
        format!(
            "exile any number of cards from their graveyard with total mana value {} or greater",
            p.after("collect evidence", count_word)?
        )
    };
    // The payer of a ward cost is not the card's controller.
    let cost = p.about(crate::context::Mention::player(Group::Actor), |p| p.expand(&text, alternatives))?;
    let report = |verb| Cost::OneOf(vec![vec![cost.clone(), Cost::Do(Box::new(announce(Group::Actor, verb, None)))]]);
    Some(if text.starts_with("put") {
        cost.clone()
    } else {
        report(if text.ends_with("Food") { "forage" } else { "collect evidence" })
    })
}

/// "+1", "−3", "−X", "0" (CR 606.4)
pub fn loyalty(p: &mut Parser) -> Option<Cost> {
    if p.eat("-x") {
        p.scope.x = X::Bound;
        return Some(Cost::RemoveLoyalty(Amount::X));
    }
    p.word(|word| match word.lower.split_at_checked(1)? {
        ("0", "") => Some(Cost::AddLoyalty(Amount::Is(0))),
        ("+", digits) => Some(Cost::AddLoyalty(Amount::Is(amounts::digits(digits)?))),
        ("-", digits) => Some(Cost::RemoveLoyalty(Amount::Is(amounts::digits(digits)?))),
        _ => None,
    })
}
