//! Whole abilities (CR 113.3).

use super::prelude::*;
use super::{casting, cost, event, keyword, sentence, statics, time};

/// A line that is not part of what an instant or sorcery does.
pub fn line(p: &mut Parser) -> Option<Vec<Ability>> {
    let whole = |rule: fn(&mut Parser) -> Option<Vec<Ability>>| move |p: &mut Parser| rule(p).filter(|_| p.at_end());
    first!(
        p,
        whole(keyword::line),
        whole(triggered_abilities),
        whole(marked),
        whole(|p| Some(vec![first!(p, activated, chapter, casting::casting, exerting, opening_hand)?])),
        whole(governed),
        whole(anchored),
        whole(casting::at_a_cost_modifier),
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
    !p.at("•")
        && !p.at("activate only|no")
        && !p.at("this ability")
        && !p.at("x can't|is")
        && !p.at("spend only")
        && !p.at("any player may activate")
        && !p.at("only your opponents may")
}

fn body(p: &mut Parser) -> Option<Body> {
    if let Some(modal) = p.attempt(|p| super::modal::modal(p, goes_on)) {
        return Some(Body::Modal(Arc::new(modal)));
    }
    Some(Body::Plain(Arc::new(sentence::clause_while(p, goes_on)?)))
}

/// The zone that the text places this object in, unless the ability itself sends it there (CR 113.6m).
fn zone(p: &Parser) -> Option<Zone> {
    let placing = p.known().filter(|fact| matches!(fact, Fact::ThisIn(_) | Fact::ThisLeft)).last();
    match placing {
        Some(Fact::ThisIn(zone)) => Some(*zone).filter(|zone| *zone != Zone::Library),
        _ => Some(Zone::Battlefield),
    }
}

/// "{2}, {T}: Draw a card. Activate only as a sorcery."
fn activated(p: &mut Parser) -> Option<Ability> {
    require(p.ahead(":"))?;
    let mut cost = first!(p, |p| Some(vec![cost::loyalty(p)?]), cost::cost)?;
    p.expect(":")?;
    let start = p.mark();
    let body = body(p)?;
    if p.facts_since(&start).iter().all(|fact| !matches!(fact, Fact::UsesX)) {
        p.attempt(|p| defined_x(p, &mut cost));
    }
    let mut limits = Vec::new();
    while !p.at_end() {
        match first!(p, discount, proviso) {
            Some(less) => cost.push(less),
            None => limits
                .extend(first!(p, who_may, |p| p.after("activate", |p| p.list("and", |p| p.after("only?", limit))))?),
        }
        p.stop()?;
    }
    let zone = zone(p).filter(|zone| *zone != Zone::Battlefield || !p.source.is_spell() || p.scope.granted)?;
    Some(activated_ability(Activated { cost, body, zone, limits, special: false }))
}

/// "X is the mana value of the exiled card", of the {X} in a cost (CR 107.3c).
fn defined_x(p: &mut Parser, cost: &mut [Cost]) -> Option<()> {
    // "An opponent's hand" would have to be chosen.
    require(!p.ahead("an opponent"))?;
    let x = p.after("x is", amount).filter(|_| p.stop().is_some())?;
    let Some(Cost::Mana(mana)) = cost.first() else { return None };
    require(mana.symbols().all(|symbol| symbol == ManaSymbol::X))?;
    cost[0] = Cost::GenericMana(times(Amount::Is(i32::try_from(mana.x_count()).ok()?), x));
    Some(())
}

/// A sentence that limits how the cost is paid.
fn proviso(p: &mut Parser) -> Option<Cost> {
    if p.eat("spend only mana of the chosen color to activate this ability") {
        return p.needs(Link::Color).map(|()| Cost::OnlyChosenColor);
    }
    p.expect("x can't be 0").map(|()| Cost::NonzeroX)
}

/// "This ability costs {1} less to activate for each legendary creature you control"
pub fn discount(p: &mut Parser) -> Option<Cost> {
    p.expect("this ability")?;
    let read = |p: &mut Parser| {
        let cost_modifier = super::rule::cost_modifier(p, "activate")?;
        let when = first!(p, time::period, |p| p.after("if", condition));
        super::instruction::where_x(p)?;
        let scaled = |count| match when {
            Some(when) => Amount::If(Box::new(when), Box::new(count), Box::new(Amount::Is(0))),
            None => count,
        };
        match cost_modifier {
            CostModifier::Less(mana, count) => Some(Cost::Less(mana, scaled(count))),
            CostModifier::More(mana, count) => Some(Cost::Times(scaled(count), vec![Cost::Mana(mana)])),
            _ => None,
        }
    };
    p.scoped(|scope| scope.is_static = true, |p| sentence::with_x(p, read)).map(|(cost, _)| cost)
}

/// "Any player may activate this ability but only as a sorcery"
fn who_may(p: &mut Parser) -> Option<Vec<Limit>> {
    let who = p.table(&[("any player", everyone()), ("only your opponents", Group::Opponents)])?;
    p.expect("may activate this ability")?;
    Some([Limit::By(who)].into_iter().chain(p.after("but|and only", limit)).collect())
}

/// After "Activate only".
fn limit(p: &mut Parser) -> Option<Limit> {
    let fixed = p.table(&[
        ("as a sorcery", Limit::AsSorcery),
        ("once each turn", Limit::EachTurn(1)),
        ("twice each turn", Limit::EachTurn(2)),
        ("once", Limit::Once),
        ("as an instant", Limit::AsInstant),
        ("no more than twice each turn", Limit::EachTurn(2)),
        ("no more than three times each turn", Limit::EachTurn(3)),
    ]);
    fixed.or_else(|| {
        p.scoped(|scope| scope.x = X::Unbound, |p| first!(p, time::period, |p| p.after("if", condition))).map(Limit::If)
    })
}

/// "Boast — ...", "Exhaust — ..." (CR 702.57, 702.142a, 702.177a, 702.193a)
fn marked(p: &mut Parser) -> Option<Vec<Ability>> {
    let attacked = Limit::If(happened(Trigger::Attacks { attacker: Group::This, whom: None }));
    let upkeep = Condition::All(vec![Condition::TurnOf(Group::You), Condition::During(Steps::only(Step::Upkeep))]);
    let (keyword, limits) = p.table(&[
        ("boast —", ("boast", vec![attacked, Limit::EachTurn(1)])),
        ("exhaust —", ("exhaust", vec![Limit::Once])),
        ("power-up —", ("power-up", vec![Limit::Once])),
        ("forecast —", ("forecast", vec![Limit::If(upkeep), Limit::EachTurn(1)])),
    ])?;
    let mut ability = activated(p)?;
    if let AbilityKind::Activated(activated) = &mut ability.kind {
        let activated = Arc::make_mut(activated);
        activated.limits.extend(limits);
        if keyword == "power-up" {
            activated.cost.push(Cost::LessManaCostOf(narrowed(Group::This, vec![Filter::ArrivedThisTurn])));
        }
    }
    Some(vec![Ability { keyword: Some(keyword.into()), ..ability }])
}

/// "Max speed — ...", "Solved — ...", "To solve — ..." (CR 702.178, 702.186, 719.3)
fn governed(p: &mut Parser) -> Option<Vec<Ability>> {
    let solved = is(Group::This, designated("solved"));
    if let Some(goal) = p.after("to solve —", |p| condition(p).filter(|_| p.eat("."))) {
        let solve = plain(Effect::Designate(Group::This, "solved".into()));
        let condition = Some(both(Some(goal), not(solved)));
        return Some(vec![trigger_ability(Triggered {
            condition,
            ..triggered(Trigger::Begins(Step::End, Group::You), solve)
        })]);
    }
    let condition = p.table(&[
        ("max speed —", at_least(Amount::of(Value::Tally("speed".into()), Group::You), 4)),
        ("solved —", solved),
        ("∞ —", is(Group::This, designated("harnessed"))),
    ])?;
    Some(line(p)?.into_iter().map(|ability| only_while(&condition, ability)).collect())
}

/// "You may exert this creature as it attacks. When you do, ..." (CR 701.43d)
fn exerting(p: &mut Parser) -> Option<Ability> {
    let allowed = p.after("if", |p| condition(p).filter(|_| p.eat(",")));
    p.after("you may exert", this)?;
    p.expect("as it|he|she attacks .")?;
    let mut effect = may(Group::You, Effect::Exert(Group::This));
    if p.eat("when you do ,") {
        effect = if_done(effect, Effect::Reflexive(Arc::new(sentence::clause_while(p, goes_on)?)), Effect::NOTHING);
    }
    Some(AbilityKind::AsAttacks(Arc::new(allowed.into_iter().fold(effect, |effect, it| only_if(it, effect)))).into())
}

/// CR 103.6
fn opening_hand(p: &mut Parser) -> Option<Ability> {
    let effect = if p.eat("you may reveal this card from your opening hand . if you do , at the beginning of") {
        let whose = p.table(&[("the first upkeep ,", everyone()), ("your first upkeep ,", Group::You)])?;
        let body = Body::Plain(Arc::new(sentence::clause_while(p, goes_on)?));
        let ability = Arc::new(triggered(Trigger::Begins(Step::Upkeep, whose), body));
        let reveal = Effect::Reveal { who: Group::You, what: Group::This.into() };
        may(Group::You, sequence([reveal, Effect::Delayed { ability, repeats: false, duration: Duration::Forever }]))
    } else {
        p.expect("if this card is in your opening hand")?;
        let waits = p.eat("and you're not the starting player");
        p.mentions.push(p.this());
        p.after(", you may begin the game with", this).filter(|()| p.eat("on the battlefield"))?;
        let counters = p.after("with", super::movement::with_counters).unwrap_or_default();
        p.stop()?;
        let then = p.after("if you do ,", |p| sentence::clause_while(p, goes_on).filter(|it| it.targets.is_empty()));
        let enter =
            put(Group::This, Destination::Battlefield(Box::new(EntersWith { counters, ..EntersWith::default() })));
        let offer = may(Group::You, sequence([enter].into_iter().chain(then.map(|clause| clause.effect))));
        if waits { only_if(not(Condition::TurnOf(Group::You)), offer) } else { offer }
    };
    Some(AbilityKind::InOpeningHand(Arc::new(effect)).into())
}

/// "Whenever ..., if ..., ...". One that works in two zones is an ability for each.
fn triggered_abilities(p: &mut Parser) -> Option<Vec<Ability>> {
    let start = p.mark();
    let mut trigger = event::trigger(p)?;
    let is_two_clauses = p.since(&start).iter().skip(1).any(|word| word.lower.starts_with("when"));
    let mut only_while =
        first!(p, time::period, |p| p.after("while saddled", |_| Some(is(Group::This, super::term::saddled()))), |p| p
            .after("while", condition));
    // "When this enters and whenever it attacks while saddled": the condition is of the last event alone. So is "while
    // this is on the battlefield", which the first event is an exception to.
    let is_in_two_zones = only_while == Some(is_in(Zone::Battlefield, Group::This));
    if let Trigger::Any(events) = &mut trigger
        && let Some(condition) = only_while.take_if(|_| is_two_clauses || is_in_two_zones)
    {
        let last = events.pop()?;
        events.push(Trigger::Where(Box::new(last), Box::new(condition)));
    }
    p.expect(",")?;
    let is_cast = matches!(trigger, Trigger::Casts { spell: Group::This, .. });
    // CR 107.3m
    let has_x = p.source.costs_x() || p.source.says("Kicker {X}");
    if (is_cast || trigger == Trigger::enters(Group::This)) && has_x && !p.scope.granted {
        p.scope.x = X::Bound;
    }

    if matches!(&trigger, Trigger::Uses { source: Group::This, .. }) && p.source.says("ycling {X}") {
        p.scope.x = X::Is(Amount::of(Value::X, Group::Event(Role::Other)).into());
    }
    if let Trigger::Casts { spell, .. } = &trigger
        && filters_of(spell).contains(&Filter::CostHasX)
    {
        p.scope.x = X::Is(Amount::of(Value::X, event_object()).into());
    }
    if is_cast {
        p.mentions.push(Mention { sort: Sort::SPELL, ..p.this() });
    }
    let condition = p.after("if", |p| condition(p).filter(|_| p.eat(",")));
    let body = body(p)?;
    let once_each_turn = p.eat("this ability triggers only once each turn .");
    let zone = zone(p)?;
    let own_zone = |trigger: &Trigger| match trigger {
        Trigger::Casts { spell: Group::This, .. } => Zone::Stack,
        Trigger::Designated(Group::This, name) if *name == "plotted" => Zone::Exile,
        Trigger::Moves { what: Group::Attached, .. } if p.source.says("Haunt") => Zone::Exile,
        _ => zone,
    };
    let mut parts = match &trigger {
        Trigger::Any(parts) if is_in_two_zones || parts.iter().any(|part| own_zone(part) != zone) => {
            parts.iter().map(|part| (own_zone(part), part.clone())).collect()
        }
        _ => vec![(own_zone(&trigger), trigger.clone())],
    };
    // Eminence.
    if p.known().any(|fact| matches!(fact, Fact::AlsoInCommandZone)) {
        parts.push((Zone::Command, trigger));
    }
    let ability = |(zone, trigger)| {
        let is_own_move = matches!(
            trigger,
            Trigger::Moves { what: Group::This, .. }
                | Trigger::Uses { source: Group::This, .. }
                | Trigger::Discards { card: Group::This, .. }
                | Trigger::Mills { card: Group::This, .. }
        ) || matches!(&trigger, Trigger::Where(inner, _) if matches!(**inner, Trigger::Discards { card: Group::This, .. }));
        require(zone != Zone::Battlefield || is_own_move || !p.source.is_spell() || p.scope.granted)?;
        let (only_while, condition, body) = (only_while.clone(), condition.clone(), body.clone());
        Some(trigger_ability(Triggered { trigger, only_while, condition, body, zone, once_each_turn }))
    };
    parts.into_iter().map(ability).collect()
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
            return static_ability(Some(condition), vec![gain], FunctionsIn::OnBattlefield);
        }
    }
    ability
}
