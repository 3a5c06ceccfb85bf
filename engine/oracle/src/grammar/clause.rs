//! One sentence of instructions: its opening phrases, its subjects, and the verbs strung on each.

use std::rc::Rc;

use super::instruction::{instruction, passing_cost, qualified, sealed, where_x};
use super::prelude::*;
use super::{action, change, damage, delayed, movement, noun, permission, predicate, replacement, rule, time, verb};

/// "If you control a Wizard, until end of turn, target creature gets +1/+1 and you draw a card"
pub fn statement(p: &mut Parser) -> Option<Effect> {
    p.eat("then");
    p.scope.joined = false;
    first!(p, conditional, lasting, for_each_vote, for_each, so_often, delayed::opening, flip, chain)
}

/// "For each money vote, ...", in which "the voter" is whoever cast it.
fn for_each_vote(p: &mut Parser) -> Option<Effect> {
    let (word, _) = p.after("for each", super::chance::option).filter(|_| p.eat("vote ,") && p.ahead("the voter"))?;
    let effect = sealed(p, |p| p.about(Mention::player(Group::Member), statement))?;
    Some(for_each_of(Group::Voters(word), effect))
}

/// "For each charge counter on it, create ...", "For each color among ..., add one mana of that color"
fn so_often(p: &mut Parser) -> Option<Effect> {
    let count = p.after("for each", per).filter(|_| p.eat(","))?;
    if let Amount::Distinct(Characteristic::Color, group) = &count
        && p.eat("add one mana of that color")
    {
        return Some(Effect::AddMana {
            who: Group::You,
            mana: Production::EachOf(ManaTypeChoice::ColorsAmong((**group).clone())),
            terms: Arc::default(),
        });
    }
    let start = p.mark();
    require(
        !p.ahead("it|its|their")
            && !p.ahead("that player|opponent")
            && (!p.ahead("that") || !matches!(count, Amount::Count(_))),
    )?;
    sealed(p, |p| {
        let mut effect = statement(p).filter(|_| p.targets.len() == start.targets)?;
        if let Effect::Remember(_, inner) = &mut effect
            && let Effect::Create { amount, .. } = &mut **inner
        {
            *amount = times(amount.clone(), count);
            return Some(effect);
        }
        Some(repeat(count, effect))
    })
}

/// Targets that a spell has only if a cost was paid (CR 601.2c).
pub fn only_if_paid(targets: &mut [Target], condition: &Condition) -> Option<()> {
    let paid = if let Condition::Not(inner) = condition { inner } else { condition };
    let is_cost = |filter: &Filter| match filter {
        Filter::AnyOf(parts) => parts.iter().all(|part| matches!(part, Filter::PaidFor(_))),
        other => matches!(other, Filter::PaidFor(_)),
    };
    require(matches!(paid, Condition::Is(Group::This, filters) if filters.iter().all(is_cost)))?;
    for target in targets {
        let (Count::Exactly(count) | Count::UpTo(count)) = &mut target.choice.count else { return None };
        *count = Amount::If(Box::new(condition.clone()), Box::new(count.clone()), Box::new(Amount::Is(0)));
    }
    Some(())
}

fn conditional(p: &mut Parser) -> Option<Effect> {
    let condition = p.after("if", condition)?;
    p.expect(",")?;
    p.facts.push(Fact::Branch(p.mentions.len()));
    let start = p.mark();
    let effect = statement(p)?;
    if p.source.is_spell() {
        only_if_paid(&mut p.targets[start.targets..], &condition);
    }
    Some(only_if(condition, effect))
}

/// "Until end of turn, ..."
fn lasting(p: &mut Parser) -> Option<Effect> {
    let start = p.mark();
    let duration = first!(p, time::duration, permission::while_exiled)?;
    p.expect(",")?;
    let effect = p.scoped(|scope| scope.duration = Some(Rc::new(duration)), statement)?;
    require(p.facts_since(&start).iter().any(|fact| matches!(fact, Fact::UsesDuration))).map(|()| effect)
}

/// "For each opponent, ...", "For each of those creatures, ..."
fn for_each(p: &mut Parser) -> Option<Effect> {
    p.expect("for each")?;
    let members = match p.after("of", |p| phrase(p, Sort::ANY).filter(|them| them.how == How::Known)) {
        Some(them) => them.mention,
        None => {
            noun::description(p, false).filter(|all| all.together.is_none()).map(|all| all.mention.by(all.group))?
        }
    };
    require(is_listable(&members.group) && p.eat(","))?;
    let start = p.mark();
    let effect = sealed(p, |p| {
        p.mentions.push(members.member(Group::Member));
        let effect = statement(p)?;
        match &mut p.targets[start.targets..] {
            [] => Some(Effect::ForEach(members.group.clone(), Box::new(effect))),
            [target] if members.sort == Sort::PLAYER => one_target_each(target, &members.group, tidy(effect, &[])),
            _ => None,
        }
    })?;
    let targets = p.mentions[start.mentions..]
        .iter()
        .filter(|it| matches!(it.group, Group::Target(_)))
        .map(|it| Mention { plural: true, ..it.clone() });
    let targets: Vec<Mention> = targets.collect();
    p.mentions.extend(targets);
    Some(effect)
}

/// "For each opponent, ... up to one target creature that player controls" is one target of several objects.
fn one_target_each(target: &mut Target, players: &Group, effect: Effect) -> Option<Effect> {
    let (Group::Permanents(filters) | Group::Cards(_, filters)) = &mut target.choice.from else { return None };
    let owner = filters.iter_mut().find_map(|filter| match filter {
        Filter::ControlledBy(player @ Group::Member) | Filter::OwnedBy(player @ Group::Member) => Some(player),
        _ => None,
    })?;
    *owner = players.clone();
    require(target.choice.count == Count::UpTo(Amount::ONE) && target.choice.together.is_none())?;
    (target.choice.count, target.choice.together) =
        (Count::AnyNumber, Some(ChoiceRestriction::Differ(Characteristic::Player)));
    match effect {
        Effect::May { effect, .. } => match *effect {
            Effect::Move { who, what: Selection::All(them @ Group::Target(_)), to } => {
                Some(Effect::Move { who, what: Choice::new(Count::AnyNumber, them).into(), to })
            }
            _ => None,
        },
        Effect::Move { .. }
        | Effect::Destroy { .. }
        | Effect::Cast { .. }
        | Effect::ExileUntilThisLeaves(_)
        | Effect::Tap(_)
        | Effect::PutCounters { amount: Amount::Is(_), on: Selection::All(Group::Target(_)), .. } => Some(effect),
        // "choose up to one target creature that player controls"
        Effect::Sequence(ref steps) if steps.is_empty() => Some(effect),
        Effect::Apply(ref effects, _) if matches!(&effects[..], [Continuous::Modify(Group::Target(_), changes)] if *changes == [Change::Controller(Group::You)]) => {
            Some(effect)
        }
        _ => None,
    }
}

/// "Flip a coin. If you win the flip, ... If you lose the flip, ..."
fn flip(p: &mut Parser) -> Option<Effect> {
    p.expect("flip a coin")?;
    let branch =
        |p: &mut Parser, result: &str| p.after(&format!(". if you {result} the flip ,"), |p| p.aside(statement));
    let win = branch(p, "win");
    let lose = branch(p, "lose");
    require((win.is_some() || lose.is_some()) && p.rest().len() <= 1)?;
    let [win, lose] = [win, lose].map(|effect| Box::new(effect.unwrap_or(Effect::NOTHING)));
    Some(Effect::FlipCoin { win, lose })
}

/// Further items after ", then", "and" or a comma.
fn strung(p: &mut Parser, first: Effect, mut next: impl FnMut(&mut Parser) -> Option<Effect>) -> Effect {
    let mut effects = vec![first];
    while let Some(effect) = p.attempt(|p| {
        require(!p.after_quoted_stop())?;
        p.scope.joined = p.table(&[(", and? then", false), (",? and", true), (",", true)])?;
        next(p)
    }) {
        effects.push(effect);
    }
    sequence(effects)
}

fn chain(p: &mut Parser) -> Option<Effect> {
    let first = clause(p)?;
    Some(strung(p, first, |p| first!(p, clause, |p| require(!p.scope.joined).and_then(|()| conditional(p)))))
}

fn clause(p: &mut Parser) -> Option<Effect> {
    let start = p.mark();
    let effect = first!(
        p,
        |p| p.scoped(|scope| scope.inflected = false, |p| verbs(p, &Group::You)),
        player_clause,
        object_clause,
        |p| {
            let other = |p: &mut Parser| {
                first!(
                    p,
                    replacement::lasting,
                    rule::lasting,
                    action::impersonal,
                    super::chance::vote,
                    super::shaping::next_spell,
                    join_forces
                )
            };
            qualified(p, |p| instruction(p, other))
        }
    )?;
    // A choice that was part of the subject.
    Some(sequence(p.take_notes(&start).into_iter().chain([effect])))
}

fn join_forces(p: &mut Parser) -> Option<Effect> {
    p.expect("starting with you , each player may pay any amount of mana")
        .map(|()| Effect::PayAny { who: everyone(), what: Resource::Mana })
}

/// "target player draws two cards and loses 2 life", "each opponent may discard a card"
fn player_clause(p: &mut Parser) -> Option<Effect> {
    // The planar controller is the active player, so this is the usual order (CR 101.4).
    if p.source.types().is(CardType::Phenomenon) && p.at("starting with you , each player may") {
        p.skip(4);
    }
    // Each of them is asked in turn order, and it is done if any does it.
    if p.eat("any opponent may") {
        let effect = p.about(Mention::player(Group::Actor), |p| optional(p, &Group::Actor))?;
        return require(p.at(". if they do ,")).map(|()| may(Group::Opponents, effect));
    }
    let is_plain = p.at("you|they");
    let subject = first!(
        p,
        |p| phrases(p, Sort::PLAYER, "and").filter(|_| p.eat("each")).map(|all| (all, false)),
        |p| p
            .after("each of", |p| phrase(p, Sort::PLAYER).filter(|them| them.how == How::Known))
            .map(|them| (them, true)),
        |p| {
            // "Two target players exchange life totals"
            phrase(p, Sort::PLAYER).map(|subject| (subject, !is_plain && !p.at("exchange")))
        }
    );
    let (mut subject, inflected) = subject?;
    if subject.group == Group::Opponents && subject.how == How::Some(Count::ONE) {
        p.eat("of your choice");
        subject = Phrase::of(Mention::player(p.pick(Group::Opponents)?));
        p.mentions.push(subject.mention.clone());
    }
    let is_one = subject.is_one();
    let who = subject.listed()?;
    p.scope.inflected = inflected;
    let effect = if is_one { predicate_of(p, &who) } else { sealed(p, |p| several(p, &who)) };
    p.scope.inflected = false;
    effect
}

/// What several players do: all at once if that can be said, or else one after another.
fn several(p: &mut Parser, who: &Group) -> Option<Effect> {
    let start = p.mark();
    let in_turn = |p: &mut Parser| {
        // A paraphrase has them sacrifice together.
        require(!p.ahead("sacrifices the rest"))?;
        p.mentions.push(Mention::player(Group::Member));
        let effect = predicate_of(p, &Group::Member).filter(|_| p.targets.len() == start.targets)?;
        // What enters from each player's graveyard or hand must enter together.
        let enters = effect.any(&|part| matches!(part, Effect::Move { to: Destination::Battlefield(_), .. }));
        require(!enters || effect.any(&|part| matches!(part, Effect::Search { .. })))?;
        Some(Effect::ForEach(who.clone(), Box::new(effect)))
    };
    if p.ahead("unless|if") || p.at("faces|may copy|a") {
        return in_turn(p);
    }
    p.mentions.push(Mention::player(Group::Actor));
    if p.eat("may") {
        let effect = optional(p, &Group::Actor)?;
        if !p.comes("who") {
            return Some(may(who.clone(), effect));
        }
        let variable = p.new_variable()?;
        p.facts.push(Fact::Takers(narrowed(everyone(), vec![Filter::Is(Group::Remembered(variable))])));
        p.facts.push(Fact::Uses(variable));
        return Some(remember(variable, may(who.clone(), sequence([effect, Effect::Bind(Group::Actor)]))));
    }
    let Some(effect) = p.attempt(|p| verbs(p, who)) else {
        p.rewind(&start);
        return in_turn(p);
    };
    // These have no subject in the model, so nobody is their `Actor`.
    let lacks_actor = effect.any(&|part| {
        matches!(
            part,
            Effect::Untap(_) | Effect::Tap(_) | Effect::Apply(..) | Effect::PutCounters { .. } | Effect::Keyword(..)
        )
    });
    let is_counters = matches!(
        tidy(effect.clone(), &[]),
        Effect::PutCounters { kind: CounterKind::Poison, amount: Amount::Is(_), .. }
    );
    // "Each player discards their hand, then draws cards equal to the greatest number ..." is about all of them.
    // "The cards they exiled this way" are each one's own, of all that were.
    let said = |words: [&str; 2]| {
        p.since(&start).windows(2).any(|pair| pair[0].lower == words[0] && pair[1].lower == words[1])
    };
    let spares_the_chosen = said(["sacrifices", "all"]) && said(["all", "other"]) && said(["they", "control"]);
    let is_shared = said(["greatest", "number"]) || said(["they", "exiled"]) || spares_the_chosen;
    if p.uses_own_variable(&start) && !is_shared || lacks_actor && !is_counters {
        p.rewind(&start);
        return in_turn(p);
    }
    Some(effect)
}

fn predicate_of(p: &mut Parser, who: &Group) -> Option<Effect> {
    if p.eat("faces a villainous choice —") {
        // CR 701.55
        let first = p.aside(chain)?;
        let options = vec![first, p.after(", or", |p| p.aside(chain))?];
        return Some(Effect::VillainousChoice { who: who.clone(), options });
    }
    if !p.eat("may") {
        return verbs(p, who);
    }
    qualified(p, |p| {
        if p.at("pay any amount") {
            return p.scoped(|scope| scope.inflected = false, |p| either(p, who));
        }
        if p.at("pay") {
            let cost = passing_cost(p, true)?;
            where_x(p)?;
            return Some(Effect::Pay { who: who.clone(), cost });
        }
        first!(p, |p| instruction(p, |p| permission::may(p, who)), |p| offer(who, optional(p, who)?))
    })
    .map(|first| strung(p, first, |p| p.after("may", |p| Some(may(who.clone(), optional(p, who)?)))))
}

/// "May choose creatures and pay for each", "may sacrifice it and pay {2}": it is done only if the payment is made.
fn offer(who: &Group, effect: Effect) -> Option<Effect> {
    let Effect::Sequence(mut steps) = tidy(effect.clone(), &[]) else { return Some(may(who.clone(), effect)) };
    let Some(Effect::Pay { cost, .. }) = steps.pop() else { return Some(may(who.clone(), effect)) };
    match &steps[..] {
        [Effect::Choose { choice, .. }] if choice.count == Count::AnyNumber => Some(effect),
        [Effect::Sacrifice { what, .. }] => {
            Some(Effect::Pay { who: who.clone(), cost: [vec![Cost::Sacrifice(what.clone())], cost].concat() })
        }
        _ => None,
    }
}

/// After "may": "draw a card", "have it fight target creature".
fn optional(p: &mut Parser, who: &Group) -> Option<Effect> {
    p.scoped(
        |scope| (scope.inflected, scope.optional) = (false, true),
        |p| {
            if p.eat("have") {
                return first!(
                    p,
                    |p| phrase(p, Sort::PLAYER)?
                        .listed()
                        .filter(|who| !matches!(who, Group::Opponents | Group::Players(_)) || !p.ahead("their"))
                        .and_then(|other| bare_verbs(p, &other)),
                    object_clause,
                    |p| require(p.ahead("life total become")).and_then(|()| instruction(p, action::impersonal))
                );
            }
            bare_verbs(p, who)
        },
    )
}

fn verbs(p: &mut Parser, who: &Group) -> Option<Effect> {
    let first = qualified(p, |p| either(p, who))?;
    Some(strung(p, first, |p| qualified(p, |p| next_verb(p, who))))
}

fn bare_verbs(p: &mut Parser, who: &Group) -> Option<Effect> {
    let first = either(p, who)?;
    Some(strung(p, first, |p| next_verb(p, who)))
}

/// "draw a card", "sacrifice a creature or discard a card"
fn either(p: &mut Parser, who: &Group) -> Option<Effect> {
    let start = p.mark();
    let first = instruction(p, |p| verb::verb(p, who))?;
    let Some(second) = p.after("or", |p| instruction(p, |p| verb::verb(p, who))) else { return Some(first) };
    require(p.targets.len() == start.targets && matches!(who, Group::You | Group::Actor | Group::Member))?;
    p.mentions.push(Mention::lost(Sort::OBJECT));
    Some(Effect::OneOf { who: who.clone(), options: vec![first, second] })
}

/// A verb, or "... and the rest into your graveyard", which shares the "put" before it.
fn next_verb(p: &mut Parser, who: &Group) -> Option<Effect> {
    let follows_move = matches!(
        p.known().find(|fact| matches!(fact, Fact::Did { .. })),
        Some(Fact::Did { verb: "returned" | "put" | "buried", .. })
    );
    first!(p, |p| either(p, who), |p| require(follows_move)
        .and_then(|()| instruction(p, |p| movement::put_somewhere(p, who))))
}

/// "target creature gets +1/+1 until end of turn and fights another target creature"
fn object_clause(p: &mut Parser) -> Option<Effect> {
    let subject = first!(p, damage::same_source, predicate::subject)?;
    let verb = |p: &mut Parser| {
        instruction(p, |p| {
            first!(
                p,
                |p| damage::deals(p, &subject),
                |p| replacement::entering(p, &subject),
                |p| super::object_action::of_object(p, &subject),
                |p| continuous(p, &subject)
            )
        })
    };
    p.scoped(
        |scope| scope.inflected = true,
        |p| {
            let first = qualified(p, verb)?;
            Some(strung(p, first, |p| qualified(p, verb)))
        },
    )
}

fn continuous(p: &mut Parser, subject: &Phrase) -> Option<Effect> {
    let gain = |p: &mut Parser| Some(super::keyword::grantable(p)?.into_iter().map(Change::Gain).collect::<Vec<_>>());
    let boost =
        |p: &mut Parser| super::amount::boost(p).map(|(power, toughness)| vec![Change::Boost(power, toughness)]);
    let choices = first!(p, |p| p.after("both|each? gain|gains your choice of", |p| p.list("or", gain)), |p| {
        p.after("gets", |p| p.list("or", boost)).filter(|boosts| boosts.len() > 1)
    });
    let effect = match choices {
        Some(choices) => {
            let duration = time::duration(p)?;
            let group = subject.clone().listed()?;
            let options = choices.into_iter().map(|changes| modify(group.clone(), changes, duration.clone())).collect();
            Effect::OneOf { who: Group::You, options }
        }
        None => {
            let parts = predicate::predicates(p, subject)?;
            predicate::applied(p, parts)?
        }
    };
    predicate::about_each(p, subject, where_x)?;
    change::still(p, &effect);
    super::phrase::acted_on(p, Phrase { pool: None, ..subject.clone() })?;
    Some(effect)
}
