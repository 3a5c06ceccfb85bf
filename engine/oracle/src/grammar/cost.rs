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
    // `Paid` is everything that was paid with, so only a cost with one such part can be referred to.
    let facts = p.facts.split_off(start.facts);
    let paid =
        facts.iter().filter(|fact| matches!(fact, Fact::Paid(_, objects) if objects.group != Group::This)).count();
    let includes_this = facts.iter().any(|fact| matches!(fact, Fact::Paid(_, objects) if objects.group == Group::This));
    p.facts.extend(facts.into_iter().filter_map(|fact| match fact {
        Fact::Paid(_, objects) if paid > 1 && objects.group != Group::This => None,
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
    let part = first!(p, payment, with_objects, counters, keyword_action)?;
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
            (Some(_), _) => None,
        };
    }
    require(pays)?;
    first!(p, |p| quantity(p, "life"), amounts::half).map(Cost::Life)
}

/// What a cost uses. It is known afterwards as "the sacrificed creature".
fn used(p: &mut Parser, verb: &'static str, object: Phrase) -> Option<Selection> {
    let is_this = object.group == Group::This;
    p.facts.push(Fact::Paid(verb, object.mention.by(if is_this { Group::This } else { Group::Paid })));
    let mut selection = object.selection()?;
    if let Selection::Some(choice) = &mut selection {
        choice.at_random = p.eat("at random");
        p.eat("of their choice");
        // The payer can't be asked for a number that the effect has no way to know.
        require(matches!(choice.count, Count::Exactly(_)) || choice.together.is_some())?;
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
    if p.eat("mill|mills") {
        return quantity(p, "card|cards").map(Cost::Mill);
    }
    p.expect("tap|taps|tapping")?;
    let object = phrase(p, Sort::PERMANENT).filter(|object| matches!(object.how, How::Some(_)))?;
    used(p, "tapped", object).map(Cost::TapUntapped)
}

/// "Remove a +1/+1 counter from this creature", "Put a -1/-1 counter on a creature you control"
fn counters(p: &mut Parser) -> Option<Cost> {
    let removes = p.table(&[("remove|removes|removing", true), ("put|puts", false)])?;
    let (amount, kind) = (amounts::article_or_number(p)?, term::counter(p)?);
    p.expect(if removes { "from" } else { "on" })?;
    let holder = phrase(p, Sort::PERMANENT).filter(|holder| !holder.mention.plural)?.selection()?;
    Some(if removes { Cost::RemoveCounters(kind, amount, holder) } else { Cost::PutCounters(kind, amount, holder) })
}

/// "Collect evidence 6", "Forage", "Blight 1" (CR 701.59, 701.61, 701.68)
fn keyword_action(p: &mut Parser) -> Option<Cost> {
    let text = if p.eat("forage") {
        "exile three cards from your graveyard or sacrifice a Food".to_owned()
    } else if p.eat("blight") {
        format!("put {} -1/-1 counters on a creature you control", count_word(p)?)
    } else {
        format!(
            "exile any number of cards from your graveyard with total mana value {} or greater",
            p.after("collect evidence", count_word)?
        )
    };
    p.expand(&text, alternatives)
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
