//! Shorthands for putting the model together.

use std::sync::Arc;

use rummage_model::*;

pub fn sequence(parts: impl IntoIterator<Item = Effect>) -> Effect {
    let mut flat = Vec::new();
    for part in parts {
        match part {
            Effect::Sequence(inner) => flat.extend(inner),
            other => flat.push(other),
        }
    }
    one_or(flat, Effect::Sequence)
}

/// The only item, or else all of them put together.
pub fn one_or<T>(items: Vec<T>, together: impl FnOnce(Vec<T>) -> T) -> T {
    match <[T; 1]>::try_from(items) {
        Ok([only]) => only,
        Err(items) => together(items),
    }
}

pub fn only_if(condition: Condition, then: Effect) -> Effect {
    if_else(condition, then, Effect::NOTHING)
}

pub fn if_else(condition: Condition, then: Effect, otherwise: Effect) -> Effect {
    Effect::If { condition, then: Box::new(then), otherwise: Box::new(otherwise) }
}

pub fn if_done(attempt: Effect, then: Effect, otherwise: Effect) -> Effect {
    Effect::IfDone { attempt: Box::new(attempt), then: Box::new(then), otherwise: Box::new(otherwise) }
}

pub fn may(who: Group, effect: Effect) -> Effect {
    Effect::May { who, effect: Box::new(effect) }
}

pub fn remember(memo: Memo, effect: Effect) -> Effect {
    Effect::Remember(memo, Box::new(effect))
}

pub fn put(what: impl Into<Selection>, to: Destination) -> Effect {
    Effect::Move { who: Group::You, what: what.into(), to }
}

pub fn not(condition: Condition) -> Condition {
    match condition {
        Condition::Not(inner) => *inner,
        other => Condition::Not(Box::new(other)),
    }
}

pub fn both(first: Option<Condition>, second: Condition) -> Condition {
    one_or(first.into_iter().chain([second]).collect(), Condition::All)
}

pub fn happened(event: Trigger) -> Condition {
    Condition::HappenedThisTurn(Box::new(event))
}

pub fn such_that(condition: Condition) -> Quality {
    Quality::Where(Box::new(condition))
}

pub fn other_than(group: Group) -> Quality {
    Quality::Is(group).negated()
}

pub fn times(left: Amount, right: Amount) -> Amount {
    match (left, right) {
        (Amount::Is(left), Amount::Is(right)) => Amount::Is(left.saturating_mul(right)),
        (Amount::Is(0), _) | (_, Amount::Is(0)) => Amount::Is(0),
        (Amount::Is(1), other) | (other, Amount::Is(1)) => other,
        (left, right) => Amount::Product(vec![left, right]),
    }
}

pub fn minus(left: Amount, right: Amount) -> Amount {
    Amount::Sum(vec![left, times(Amount::Is(-1), right)])
}

pub fn everyone() -> Group {
    Group::Players(Vec::new())
}

pub fn anything() -> Group {
    Group::Objects(Vec::new())
}

pub fn creatures_of(player: Group) -> Group {
    narrowed(Group::creatures(), vec![Quality::ControlledBy(player)])
}

pub fn cards_of(zone: Zone, player: Group) -> Group {
    Group::Cards(zone, vec![Quality::OwnedBy(player)])
}

pub fn top(player: Group, amount: Amount) -> Group {
    Group::Top(Box::new(player), Box::new(amount))
}

pub fn controller(group: Group) -> Group {
    Group::ControllerOf(Box::new(group))
}

/// Those of a group that have the qualities.
pub fn narrowed(mut group: Group, more: Vec<Quality>) -> Group {
    match &mut group {
        _ if more.is_empty() => {}
        Group::Players(qualities)
        | Group::Permanents(qualities)
        | Group::Spells(qualities)
        | Group::Abilities(qualities)
        | Group::Cards(_, qualities)
        | Group::Objects(qualities)
        | Group::Among(_, qualities) => qualities.extend(more),
        _ => return Group::Among(Box::new(group), more),
    }
    group
}

/// The qualities that a group states of its members.
pub fn qualities_of(group: &Group) -> &[Quality] {
    match group {
        Group::Players(qualities)
        | Group::Permanents(qualities)
        | Group::Spells(qualities)
        | Group::Abilities(qualities)
        | Group::Cards(_, qualities)
        | Group::Objects(qualities)
        | Group::Among(_, qualities) => qualities,
        _ => &[],
    }
}

/// Whether a group can be listed, and not only matched.
pub fn is_listable(group: &Group) -> bool {
    match group {
        Group::Objects(_) => false,
        Group::Union(parts) => parts.iter().all(is_listable),
        _ => true,
    }
}

pub fn together(at_least: u8, per: Option<Role>, event: Trigger) -> Trigger {
    Trigger::Together { at_least, per, event: Box::new(event) }
}

pub fn plain(effect: Effect) -> Body {
    Body::Plain(Arc::new(Clause { targets: Vec::new(), effect }))
}

pub fn triggered(trigger: Trigger, body: Body) -> Triggered {
    Triggered { trigger, only_while: None, condition: None, body, zone: Zone::Battlefield, once_each_turn: false }
}

/// A delayed triggered ability that triggers once.
pub fn later(trigger: Trigger, effect: Effect) -> Effect {
    Effect::Delayed {
        ability: Arc::new(triggered(trigger, plain(effect))),
        repeats: false,
        duration: Duration::Forever,
    }
}

pub fn static_ability(condition: Option<Condition>, effects: Vec<Continuous>, works: Works) -> Ability {
    AbilityKind::Static(Arc::new(Static { condition, effects, works })).into()
}

pub fn casting_ability(casting: Casting) -> Ability {
    AbilityKind::Casting(Arc::new(casting)).into()
}

pub fn alternative(name: &str, cost: Vec<Cost>) -> Alternative {
    Alternative { name: name.into(), cost, from: None, condition: None, exile_after: false, body: None }
}

pub fn was_paid(name: &str) -> Condition {
    Condition::Is(Group::This, vec![Quality::PaidFor(name.into())])
}

pub fn permission(who: Group, cards: Group, lands: bool, spells: bool) -> Permission {
    Permission { who, cards, lands, spells, free: false, once_each_turn: false, any_mana: false, exile_after: false }
}

/// Drops the memos that nothing refers to.
pub fn tidy(effect: Effect, used: &[Memo]) -> Effect {
    let inner = |effect: Box<Effect>| Box::new(tidy(*effect, used));
    match effect {
        Effect::Remember(memo, effect) if used.contains(&memo) => Effect::Remember(memo, inner(effect)),
        Effect::Remember(_, effect) if matches!(*effect, Effect::Note(_)) => Effect::NOTHING,
        Effect::Remember(_, effect) => tidy(*effect, used),
        Effect::Sequence(parts) => sequence(parts.into_iter().map(|part| tidy(part, used))),
        Effect::OneOf { who, options } => {
            Effect::OneOf { who, options: options.into_iter().map(|option| tidy(option, used)).collect() }
        }
        Effect::If { condition, then, otherwise } => {
            Effect::If { condition, then: inner(then), otherwise: inner(otherwise) }
        }
        Effect::IfDone { attempt, then, otherwise } => {
            Effect::IfDone { attempt: inner(attempt), then: inner(then), otherwise: inner(otherwise) }
        }
        Effect::FlipCoin { win, lose } => Effect::FlipCoin { win: inner(win), lose: inner(lose) },
        Effect::May { who, effect } => Effect::May { who, effect: inner(effect) },
        Effect::ForEach(group, effect) => Effect::ForEach(group, inner(effect)),
        Effect::Repeat(amount, effect) => Effect::Repeat(amount, inner(effect)),
        Effect::WithX(amount, effect) => Effect::WithX(amount, inner(effect)),
        Effect::Keyword(words, effect) => Effect::Keyword(words, inner(effect)),
        other => other,
    }
}

/// The memos that the facts say are referred to.
pub fn used_memos<'a>(facts: impl Iterator<Item = &'a crate::context::Fact>) -> Vec<Memo> {
    facts.filter_map(|fact| if let crate::context::Fact::Uses(memo) = fact { Some(*memo) } else { None }).collect()
}
