//! Whole abilities (CR 113.3).

use super::prelude::*;
use super::{casting, cost, event, keyword, sentence, statics, time};

/// A line that is not part of what an instant or sorcery does.
pub fn line(p: &mut Parser) -> Option<Vec<Ability>> {
    let whole = |rule: fn(&mut Parser) -> Option<Vec<Ability>>| move |p: &mut Parser| rule(p).filter(|_| p.at_end());
    first!(
        p,
        whole(keyword::line),
        whole(|p| Some(vec![first!(p, marked, activated, chapter, triggered_ability, casting::casting)?])),
        whole(anchored),
        whole(statics::statics),
    )
}

/// What an instant or sorcery does. `has_x` if one of its costs has an X.
pub fn spell(p: &mut Parser, has_x: bool) -> Option<Ability> {
    if has_x {
        p.scope.x = X::Bound;
    }
    let body = body(p).filter(|_| p.at_end() && p.known().all(|fact| !matches!(fact, Fact::ThisIn(_))))?;
    Some(AbilityKind::Spell(body).into())
}

/// The event of a line's opening clause.
pub fn opening_event(p: &mut Parser) -> Option<Trigger> {
    first!(p, chapters, |p| event::trigger(p).filter(|_| p.at(",")))
}

fn goes_on(p: &Parser) -> bool {
    !p.at("•") && !p.at("activate only") && !p.at("this ability")
}

fn body(p: &mut Parser) -> Option<Body> {
    if let Some(modal) = p.attempt(modal) {
        return Some(Body::Modal(Arc::new(modal)));
    }
    Some(Body::Plain(Arc::new(sentence::clause_while(p, goes_on)?)))
}

fn mode_count(p: &mut Parser) -> Option<Count> {
    first!(
        p,
        |p| p.table(&[("one or both", Count::Between(1, 2)), ("any number", Count::AnyNumber)]),
        |p| p
            .expect("one or more")
            .map(|()| Count::Between(1, p.rest().iter().filter(|word| word.lower == "•").count() as u8)),
        |p| p.expect("both").map(|()| Count::Between(1, 2)),
        super::phrase::count,
    )
}

/// "Choose one — • ... • ..." (CR 700.2)
fn modal(p: &mut Parser) -> Option<Modal> {
    let count = p.after("choose", mode_count)?;
    let repeats = p.eat(". you may choose the same mode more than once");
    let count_if = p.after(". if", |p| {
        let condition = condition(p)?;
        p.eat("as you cast this spell");
        let optional = p.table(&[(", you may choose", true), (", choose", false)])?;
        let count = if !optional && p.eat("both") { Count::Exactly(Amount::Is(2)) } else { mode_count(p)? };
        require(!optional || count == Count::Between(1, 2))?;
        p.expect("instead").map(|()| (condition, count))
    });
    p.expect("—|.")?;
    let mut modes = Vec::new();
    while p.eat("•") {
        modes.push(Arc::new(sentence::clause_while(p, goes_on)?));
    }
    require(modes.len() > 1).map(|()| Modal { count, count_if, repeats, modes })
}

/// The zone that the text places this object in, unless the ability itself sends it there (CR 113.6m).
fn zone(p: &Parser) -> Option<Zone> {
    let placing = p.known().filter(|fact| matches!(fact, Fact::ThisIn(_) | Fact::ThisLeft)).last();
    match placing {
        Some(Fact::ThisIn(zone)) => Some(*zone).filter(|zone| matches!(zone, Zone::Graveyard | Zone::Hand)),
        _ => Some(Zone::Battlefield),
    }
}

/// "{2}, {T}: Draw a card. Activate only as a sorcery."
fn activated(p: &mut Parser) -> Option<Ability> {
    require(p.ahead(":"))?;
    let cost = first!(p, |p| Some(vec![cost::loyalty(p)?]), cost::cost)?;
    p.expect(":")?;
    let body = body(p)?;
    let mut limits = Vec::new();
    if p.eat("activate") {
        limits = p.list("and", |p| p.after("only", limit))?;
        p.stop()?;
    }
    let zone = zone(p).filter(|zone| *zone != Zone::Battlefield || !p.source.is_spell() || p.scope.granted)?;
    Some(AbilityKind::Activated(Arc::new(Activated { cost, body, zone, limits })).into())
}

/// After "Activate only".
fn limit(p: &mut Parser) -> Option<Limit> {
    let fixed = p.table(&[
        ("as a sorcery", Limit::AsSorcery),
        ("once each turn", Limit::EachTurn(1)),
        ("twice each turn", Limit::EachTurn(2)),
        ("once", Limit::Once),
    ]);
    fixed.or_else(|| {
        p.scoped(|scope| scope.x = X::Unbound, |p| first!(p, time::period, |p| p.after("if", condition))).map(Limit::If)
    })
}

/// "Boast — ...", "Exhaust — ..." (CR 702.142a, 702.177a)
fn marked(p: &mut Parser) -> Option<Ability> {
    let attacked = Limit::If(happened(Trigger::Attacks { attacker: Group::This, whom: None }));
    let (keyword, limits) = p.table(&[
        ("boast —", ("boast", vec![attacked, Limit::EachTurn(1)])),
        ("exhaust —", ("exhaust", vec![Limit::Once])),
    ])?;
    let mut ability = activated(p)?;
    if let AbilityKind::Activated(activated) = &mut ability.kind {
        Arc::make_mut(activated).limits.extend(limits);
    }
    Some(Ability { keyword: Some(keyword.into()), ..ability })
}

/// "Whenever ..., if ..., ..."
fn triggered_ability(p: &mut Parser) -> Option<Ability> {
    let trigger = event::trigger(p)?;
    let only_while = first!(p, time::period, |p| p.after("while", condition));
    p.expect(",")?;
    let is_cast = matches!(trigger, Trigger::Casts { spell: Group::This, .. });
    // CR 107.3m
    if (is_cast || trigger == Trigger::enters(Group::This)) && p.source.costs_x() && !p.scope.granted {
        p.scope.x = X::Bound;
    }
    if is_cast {
        p.mentions.push(Mention { sort: Sort::SPELL, ..p.this() });
    }
    let condition = p.after("if", |p| condition(p).filter(|_| p.eat(",")));
    let body = body(p)?;
    let once_each_turn = p.eat("this ability triggers only once each turn .");
    let zone = if is_cast { Zone::Stack } else { zone(p)? };
    let is_own_move = matches!(
        trigger,
        Trigger::Moves { what: Group::This, .. }
            | Trigger::Uses { source: Group::This, .. }
            | Trigger::Discards { card: Group::This, .. }
    );
    require(zone != Zone::Battlefield || is_own_move || !p.source.is_spell() || p.scope.granted)?;
    // An ability has one zone, and "when you cast this spell" needs the stack.
    let casts_this = |part: &Trigger| matches!(part, Trigger::Casts { spell: Group::This, .. });
    require(!matches!(&trigger, Trigger::Any(parts) if parts.iter().any(casts_this)))?;
    Some(
        AbilityKind::Triggered(Arc::new(Triggered { trigger, only_while, condition, body, zone, once_each_turn }))
            .into(),
    )
}

/// "I, II —" (CR 714.2)
fn chapters(p: &mut Parser) -> Option<Trigger> {
    require(p.source.types().has_subtype("Saga") && !p.scope.granted)?;
    let mut chapters = Vec::new();
    while chapters.is_empty() || p.eat(",") {
        chapters.push(Trigger::Chapter(p.table(&[("i", 1), ("ii", 2), ("iii", 3), ("iv", 4), ("v", 5), ("vi", 6)])?));
    }
    p.expect("—").map(|()| one_or(chapters, Trigger::Any))
}

fn chapter(p: &mut Parser) -> Option<Ability> {
    let trigger = chapters(p)?;
    Some(AbilityKind::Triggered(Arc::new(triggered(trigger, body(p)?))).into())
}

/// "• Khans — ...": it has the ability if that word was chosen (CR 614.12c).
fn anchored(p: &mut Parser) -> Option<Vec<Ability>> {
    let word = p.after("•", |p| p.word(|word| Some(Word::from(&word.cased))))?;
    p.expect("—")?;
    p.needs(Link::Word(word))?;
    Some(line(p)?.into_iter().map(|ability| only_while(&Condition::ChosenWord(word), ability)).collect())
}

/// An ability that its object has only while a condition holds.
pub fn only_while(condition: &Condition, mut ability: Ability) -> Ability {
    let condition = condition.clone();
    match &mut ability.kind {
        AbilityKind::Activated(activated) if ability.keyword.is_none() => {
            Arc::make_mut(activated).limits.push(Limit::If(condition))
        }
        AbilityKind::Triggered(triggered) if ability.keyword.is_none() => {
            let triggered = Arc::make_mut(triggered);
            triggered.only_while = Some(both(triggered.only_while.take(), condition));
        }
        AbilityKind::Static(inner) if ability.keyword.is_none() => {
            let inner = Arc::make_mut(inner);
            inner.condition = Some(both(inner.condition.take(), condition));
        }
        _ => {
            let gain = Continuous::Modify(Group::This, vec![Change::Gain(ability)]);
            return static_ability(Some(condition), vec![gain], Works::OnBattlefield);
        }
    }
    ability
}
