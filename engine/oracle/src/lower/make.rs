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

/// The parts of one instruction that happen at once.
pub fn simultaneous(parts: impl IntoIterator<Item = Effect>) -> Effect {
    let flat =
        parts.into_iter().flat_map(|part| if let Effect::Simultaneous(inner) = part { inner } else { vec![part] });
    one_or(flat.collect(), Effect::Simultaneous)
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

pub fn remember(variable: Variable, effect: Effect) -> Effect {
    Effect::Remember(variable, Box::new(effect))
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

pub fn such_that(condition: Condition) -> Filter {
    Filter::Where(Box::new(condition))
}

pub fn other_than(group: Group) -> Filter {
    Filter::Is(group).negated()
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

/// Every player and permanent.
pub fn anyone() -> Group {
    Group::Union(vec![everyone(), Group::Permanents(Vec::new())])
}

pub fn anything() -> Group {
    Group::Objects(Vec::new())
}

pub fn creatures_of(player: Group) -> Group {
    narrowed(Group::creatures(), vec![Filter::ControlledBy(player)])
}

pub fn cards_of(zone: Zone, player: Group) -> Group {
    Group::Cards(zone, vec![Filter::OwnedBy(player)])
}

pub fn top(player: Group, amount: Amount) -> Group {
    Group::Top(Box::new(player), Box::new(amount))
}

pub fn controller(group: Group) -> Group {
    Group::ControllerOf(Box::new(group))
}

/// Those of a group that pass the filters.
pub fn narrowed(mut group: Group, more: Vec<Filter>) -> Group {
    match &mut group {
        _ if more.is_empty() => {}
        Group::Players(filters)
        | Group::Permanents(filters)
        | Group::Spells(filters)
        | Group::Abilities(filters)
        | Group::Cards(_, filters)
        | Group::Objects(filters)
        | Group::Among(_, filters) => filters.extend(more),
        _ => return Group::Among(Box::new(group), more),
    }
    group
}

/// The filters that a group states of its members.
pub fn filters_of(group: &Group) -> &[Filter] {
    match group {
        Group::Players(filters)
        | Group::Permanents(filters)
        | Group::Spells(filters)
        | Group::Abilities(filters)
        | Group::Cards(_, filters)
        | Group::Objects(filters)
        | Group::Among(_, filters) => filters,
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
    Triggered {
        trigger,
        only_while: None,
        condition: None,
        body,
        zone: Zone::Battlefield,
        once_each_turn: false,
        only_once: false,
    }
}

/// A delayed triggered ability that triggers once.
pub fn later(trigger: Trigger, effect: Effect) -> Effect {
    Effect::Delayed {
        ability: Arc::new(triggered(trigger, plain(effect))),
        repeats: false,
        duration: Duration::Forever,
    }
}

pub fn static_ability(condition: Option<Condition>, effects: Vec<Continuous>, works: FunctionsIn) -> Ability {
    AbilityKind::Static(Arc::new(Static { condition, effects, works })).into()
}

pub fn casting_ability(casting: Casting) -> Ability {
    AbilityKind::Casting(Arc::new(casting)).into()
}

pub fn alternative(name: &str, cost: Vec<Cost>) -> Alternative {
    Alternative { name: name.into(), cost, ..Alternative::default() }
}

pub fn was_paid(name: &str) -> Condition {
    Condition::Is(Group::This, vec![Filter::PaidFor(name.into())])
}

pub fn permission(who: Group, cards: Group, lands: bool, spells: bool) -> Permission {
    Permission { who, cards, lands, spells, once_each_turn: false, terms: CastingTerms::default() }
}

pub fn is(group: Group, filter: Filter) -> Condition {
    Condition::Is(group, vec![filter])
}

pub fn at_least(amount: Amount, least: i32) -> Condition {
    Condition::Compare(amount, Comparison::AtLeast, Amount::Is(least))
}

/// That it is still in this zone.
pub fn is_in(zone: Zone, group: Group) -> Condition {
    let itself = vec![Filter::Is(group)];
    Condition::Exists(if zone == Zone::Battlefield { Group::Permanents(itself) } else { Group::Cards(zone, itself) })
}

/// Those of these former permanents that went to a graveyard, as they last were. Tokens too.
pub fn that_died(group: Group) -> Group {
    narrowed(group, vec![such_that(happened(Trigger::dies(Group::Candidate)))])
}

pub fn owner_of(group: Group) -> Group {
    Group::OwnerOf(Box::new(group))
}

pub fn event_object() -> Group {
    Group::Event(Role::Object)
}

pub fn designated(name: &str) -> Filter {
    Filter::Designated(name.into())
}

pub fn does(who: Group, keyword_action: KeywordAction, what: Option<Group>) -> Trigger {
    Trigger::Does { who, keyword_action, what, other: None }
}

pub fn named_action(verb: &str) -> KeywordAction {
    KeywordAction::Named(verb.into())
}

pub fn announce(who: Group, verb: &str, what: Option<Group>) -> Effect {
    Effect::Announce { who, keyword_action: named_action(verb), what, other: None }
}

pub fn cast(who: Group, what: impl Into<Selection>, terms: CastingTerms) -> Effect {
    Effect::Cast { who, what: what.into(), lands: false, terms: Box::new(terms) }
}

pub fn copy_spell(what: Group) -> Effect {
    Effect::CopySpell { what, new_targets: true, target: None, except: Vec::new() }
}

pub fn repeat(count: Amount, effect: Effect) -> Effect {
    if count == Amount::ONE { effect } else { Effect::Repeat(count, Box::new(effect)) }
}

pub fn for_each_of(group: Group, effect: Effect) -> Effect {
    Effect::ForEach(group, Box::new(effect))
}

pub fn reflexive(effect: Effect) -> Effect {
    Effect::Reflexive(Arc::new(Clause { targets: Vec::new(), effect }))
}

pub fn modify(group: Group, changes: Vec<Change>, duration: Duration) -> Effect {
    Effect::Apply(vec![Continuous::Modify(group, changes)], duration)
}

pub fn trigger_ability(triggered: Triggered) -> Ability {
    AbilityKind::Triggered(Arc::new(triggered)).into()
}

pub fn activated_ability(activated: Activated) -> Ability {
    AbilityKind::Activated(Arc::new(activated)).into()
}

pub fn replacement_ability(replacement: Replacement, works: FunctionsIn) -> Ability {
    static_ability(None, vec![Continuous::Replace(replacement)], works)
}

/// "If this spell is so, put it there instead of into its owner's graveyard as it resolves."
pub fn as_it_resolves(qualities: Vec<Filter>, instead: Destination, then: Option<Effect>) -> Ability {
    let what = narrowed(Group::This, [vec![Filter::Is(Group::Resolving)], qualities].concat());
    let (from, to) = (Some(Zone::Stack), Some(Zone::Graveyard));
    let replacement = Replacement::Moves { what, from, to, instead, discarded: false, optional: false, then };
    replacement_ability(replacement, FunctionsIn::AsSpell)
}

/// "As this enters, ..."
pub fn as_it_enters(effect: Effect) -> Ability {
    replacement_ability(Replacement::Enters(Group::This, effect), FunctionsIn::OnBattlefield)
}

/// Drops the variables that nothing refers to.
pub fn tidy(effect: Effect, used: &[Variable]) -> Effect {
    let inner = |effect: Box<Effect>| Box::new(tidy(*effect, used));
    match effect {
        Effect::Remember(variable, effect) if used.contains(&variable) => Effect::Remember(variable, inner(effect)),
        Effect::Remember(_, effect) if matches!(*effect, Effect::Bind(_)) => Effect::NOTHING,
        Effect::Remember(_, effect) => tidy(*effect, used),
        Effect::Sequence(parts) => sequence(parts.into_iter().map(|part| tidy(part, used))),
        Effect::VillainousChoice { who, options } => {
            Effect::VillainousChoice { who, options: options.into_iter().map(|option| tidy(option, used)).collect() }
        }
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
        Effect::ForEachKindOfCounter(on, effect) => Effect::ForEachKindOfCounter(on, inner(effect)),
        Effect::InTurn { who, order, effect } => Effect::InTurn { who, order, effect: inner(effect) },
        Effect::WithX(amount, effect) => Effect::WithX(amount, inner(effect)),
        Effect::Keyword(words, effect) => Effect::Keyword(words, inner(effect)),
        Effect::RepeatWhileDone(effect) => Effect::RepeatWhileDone(inner(effect)),
        Effect::OnceEachTurn(effect) => Effect::OnceEachTurn(inner(effect)),
        Effect::Simultaneous(parts) => Effect::Simultaneous(parts.into_iter().map(|part| tidy(part, used)).collect()),
        Effect::Perform { keyword_action, what, process } => {
            Effect::Perform { keyword_action, what, process: inner(process) }
        }
        other => other,
    }
}

/// The variables that the facts say are referred to.
pub fn used_variables<'a>(facts: impl Iterator<Item = &'a crate::bind::Fact>) -> Vec<Variable> {
    facts.filter_map(|fact| if let crate::bind::Fact::Uses(variable) = fact { Some(*variable) } else { None }).collect()
}
