//! The parts of a cost, one at a time: whether each can be paid, and what paying it does (CR 118).

use rummage_model::{Amount, Cost, Count, CounterKind, Effect, Filter, Group, ManaSymbol, Rule, Selection};

use crate::gate::{Cause, Proposal};
use crate::mana::MANA_LIMIT;
use crate::query::subject;
use crate::state::{Entities, Scope};
use crate::{Entity, Game, OBJECT_LIMIT, ObjectId, PlayerId, Verb};

/// A part that must be paid one by one more often than this can't be paid.
const REPEAT_LIMIT: u32 = OBJECT_LIMIT as u32;
/// A choice among costs that is repeated up to so often is made each time; a longer one is asked as how often each.
const ASKED_ONE_BY_ONE: u32 = 4;

pub(crate) fn has_x(cost: &Cost) -> bool {
    let counts_x =
        |what: &Selection| matches!(what, Selection::Some(choice) if choice.count == Count::Exactly(Amount::X));
    match cost {
        Cost::Mana(mana) => mana.x_count() > 0,
        Cost::NonzeroX
        | Cost::OnlyChosenColor
        | Cost::OnlyOnX(_)
        | Cost::LessColored(_)
        | Cost::OfKeyword(_)
        | Cost::Tap
        | Cost::Untap
        | Cost::GenericMana(_)
        | Cost::ManaCostOf(_)
        | Cost::Less(..)
        | Cost::LessManaCostOf(_) => false,
        Cost::Life(it)
        | Cost::Energy(it)
        | Cost::AddLoyalty(it)
        | Cost::RemoveLoyalty(it)
        | Cost::Mill(it)
        | Cost::Waterbend(it)
        | Cost::RemoveCountersAmong(_, it, _)
        | Cost::Times(it, _) => *it == Amount::X,
        Cost::Sacrifice(it) | Cost::Discard(it) | Cost::Move(it, _) | Cost::TapUntapped(it) | Cost::Reveal(it) => {
            counts_x(it) || picks_by_x(cost)
        }
        Cost::RemoveCounters(_, amount, _) | Cost::PutCounters(_, amount, _) => *amount == Amount::X,
        Cost::Do(effect) => effect.any(&|it| matches!(it, Effect::RemoveAnyCounters { amount: Some(Amount::X), .. })),
        Cost::OneOf(options) => options.iter().flatten().any(has_x),
    }
}

/// "Sacrifice a creature with mana value X"
pub(super) fn picks_by_x(cost: &Cost) -> bool {
    let Some((Selection::Some(choice), _)) = selection_of(cost) else { return false };
    let (Group::Permanents(filters) | Group::Cards(_, filters)) = &choice.from else { return false };
    filters.iter().any(|filter| matches!(filter, Filter::HasValue(_, _, Amount::X)))
}

/// The part paid so many times: as one larger part, where that is the same thing.
pub(super) fn repeated(cost: &Cost, times: u32) -> Vec<Cost> {
    let mut whole = cost.clone();
    let amount = match &mut whole {
        _ if times == 0 => return Vec::new(),
        _ if times == 1 => None,
        Cost::Mana(mana) if times <= MANA_LIMIT || mana.symbols().all(|it| matches!(it, ManaSymbol::Generic(_))) => {
            let scaled = |symbol| match symbol {
                ManaSymbol::Generic(amount) => {
                    std::iter::repeat_n(ManaSymbol::Generic(amount.saturating_mul(times)), 1)
                }
                _ => std::iter::repeat_n(symbol, times as usize),
            };
            mana.0 = mana.symbols().flat_map(scaled).collect();
            return vec![whole];
        }
        Cost::Less(_, it)
        | Cost::Life(it)
        | Cost::Energy(it)
        | Cost::Mill(it)
        | Cost::GenericMana(it)
        | Cost::RemoveCountersAmong(_, it, _)
        | Cost::RemoveCounters(_, it, Selection::All(_)) => Some(it),
        Cost::Sacrifice(Selection::Some(choice))
        | Cost::Discard(Selection::Some(choice))
        | Cost::Move(Selection::Some(choice), _)
        | Cost::TapUntapped(Selection::Some(choice)) => match &mut choice.count {
            Count::Exactly(it) => Some(it),
            _ => None,
        },
        Cost::Do(effect) => match &mut **effect {
            Effect::Draw { amount, .. } => Some(amount),
            _ => None,
        },
        Cost::OneOf(options) if (ASKED_ONE_BY_ONE + 1..=REPEAT_LIMIT).contains(&times) => return mixes(options, times),
        _ => None,
    };
    match amount {
        Some(amount) => *amount = Amount::Product(vec![Amount::Is(times as i32), amount.clone()]),
        None if times > REPEAT_LIMIT => return vec![Cost::OneOf(Vec::new())],
        None => return vec![whole; times as usize],
    }
    vec![whole]
}

/// One of the options, so many times, as a choice of how often to take the first.
fn mixes(options: &[Vec<Cost>], times: u32) -> Vec<Cost> {
    let of = |costs: &[Cost], times: u32| (times > 0).then(|| Cost::Times(Amount::Is(times as i32), costs.to_vec()));
    match options {
        [] => vec![Cost::OneOf(Vec::new())],
        [only] => of(only, times).into_iter().collect(),
        [first, others @ ..] => {
            let rest = if let [only] = others { only.clone() } else { vec![Cost::OneOf(others.to_vec())] };
            let mix = |count| of(first, count).into_iter().chain(of(&rest, times - count)).collect();
            vec![Cost::OneOf((0..=times).rev().map(mix).collect())]
        }
    }
}

/// What a cost has the payer select, and to what end.
pub(crate) fn selection_of(cost: &Cost) -> Option<(&Selection, Verb)> {
    Some(match cost {
        Cost::Sacrifice(what) => (what, Verb::Sacrifice),
        Cost::Discard(what) => (what, Verb::Discard),
        Cost::Move(what, to) => (what, Verb::Move(to.zone())),
        Cost::TapUntapped(what) => (what, Verb::Tap),
        Cost::Reveal(what) => (what, Verb::Reveal),
        Cost::RemoveCounters(kind, _, what) => (what, Verb::RemoveCounters(*kind)),
        Cost::PutCounters(kind, _, what) => (what, Verb::PutCounters(*kind)),
        _ => return None,
    })
}

impl Game {
    /// Whether a cost is that of casting or activating, rather than one that the resolving object asks for.
    fn is_paying_to_play(&self, scope: Scope) -> bool {
        self.resolving
            .and_then(|id| self.object(id).stacked.as_ref())
            .is_none_or(|it| it.context.source != scope.source)
    }

    /// CR 119.4, 119.8
    pub(crate) fn life_to_pay_with(&self, player: PlayerId, to_play: bool) -> u32 {
        let cant_have = self.is_team_bound(player, subject!(Rule::CantLoseLife))
            || (to_play && self.is_bound(player, subject!(Rule::CantPayLife)));
        if cant_have { 0 } else { self.life(player).max(0).unsigned_abs() }
    }

    /// What the payer could use for this part, other than `taken`.
    pub(super) fn usable_for(&self, cost: &Cost, player: PlayerId, scope: Scope, taken: &[ObjectId]) -> Entities {
        let Some((what, _)) = selection_of(cost) else { return Entities::new() };
        let mut found = self.reachable(what.group(), scope);
        found.retain(|it| self.is_usable(*it, cost, player, scope, taken));
        found
    }

    fn is_usable(&self, it: Entity, cost: &Cost, player: PlayerId, scope: Scope, taken: &[ObjectId]) -> bool {
        let Some((what, verb)) = selection_of(cost) else { return false };
        let is_spared = || {
            self.is_paying_to_play(scope)
                && self.any_rule(&[], |rule, scope| {
                    matches!(rule, Rule::CantPayWith { who, sacrificed }
                        if self.includes(who, player, scope) && self.includes(sacrificed, it, scope))
                })
        };
        let is_taken = matches!(what, Selection::Some(_)) && it.object().is_some_and(|id| taken.contains(&id));
        !is_taken
            && match cost {
                Cost::RemoveCounters(kind, ..) if !self.can_lose_counters(it, *kind) => false,
                _ if self.cant_be_made_to(verb, player, scope.you) => false,
                _ if self.is_spared_by_trigger(verb, player, it, scope) => false,
                Cost::TapUntapped(Selection::Some(crew)) if self.cant_crew(crew, it) => false,
                Cost::RemoveCounters(kind, amount, _) => {
                    self.counters_on(self.object_or_player(it)).count(*kind) >= self.quantity(amount, scope)
                }
                _ if !self.suits(verb, player, it) => false,
                Cost::TapUntapped(_) => self.controller_of(it) == player,
                Cost::Sacrifice(_) => !is_spared(),
                Cost::PutCounters(kind, ..) => self.can_get_counters(it, *kind),
                _ => true,
            }
    }

    /// How many counters each of these has, of one kind or of each.
    pub(crate) fn counters_among(
        &self,
        kind: Option<CounterKind>,
        among: &Group,
        scope: Scope,
    ) -> Vec<(ObjectId, CounterKind, u32)> {
        let holders = self.objects_in(among, scope).into_iter();
        let held = holders.flat_map(|id| self.object(id).counters.iter().map(move |(kind, count)| (id, kind, count)));
        held.filter(|it| kind.is_none_or(|kind| kind == it.1) && self.can_lose_counters(it.0.into(), it.1)).collect()
    }

    /// Whether a part other than mana can be paid (CR 118.3).
    pub(crate) fn can_pay_part(&self, cost: &Cost, player: PlayerId, scope: Scope, taken: &[ObjectId]) -> bool {
        let source = self.object(scope.source);
        let has = |amount: &Amount, held: u32| self.quantity(amount, scope) <= held;
        match cost {
            Cost::Mana(_)
            | Cost::GenericMana(_)
            | Cost::Less(..)
            | Cost::LessManaCostOf(_)
            | Cost::AddLoyalty(_)
            | Cost::OnlyChosenColor => true,
            Cost::OnlyOnX(_) | Cost::LessColored(_) => true,
            // A spell that has the keyword has this replaced by its cost.
            Cost::OfKeyword(_) => false,
            Cost::RemoveCountersAmong(kind, amount, among) => {
                has(amount, self.counters_among(*kind, among, scope).iter().map(|it| it.2).fold(0, u32::saturating_add))
            }
            // It bounds the choice of X.
            Cost::NonzeroX => true,
            // These are first spelled out into other parts.
            Cost::OneOf(_) | Cost::Times(..) | Cost::Waterbend(_) => true,
            // It is asked again of each object that could be chosen.
            Cost::ManaCostOf(Group::Paid) if scope.context.paid.is_empty() => true,
            // CR 118.6
            Cost::ManaCostOf(group) => self
                .members(group, scope)
                .into_iter()
                .filter_map(Entity::object)
                .any(|id| self.object(id).now.face.cost.is_some()),
            // CR 302.6
            Cost::Tap | Cost::Untap => {
                source.is_permanent()
                    && source.tapped == (*cost == Cost::Untap)
                    && (!source.is_summoning_sick() || self.is_ruled(source, subject!(Rule::ActivatesAsThoughHasty)))
            }
            Cost::Life(amount) => {
                let to_play = self.is_paying_to_play(scope) && !self.holds_allowed_action(scope.source);
                has(amount, self.life_to_pay_with(player, to_play))
            }
            Cost::Energy(amount) => has(amount, self.player(player).counters.count(CounterKind::Energy)),
            Cost::RemoveLoyalty(amount) => has(amount, source.counters.count(CounterKind::Loyalty)),
            Cost::Mill(amount) => has(amount, self.player(player).library.len() as u32),
            // CR 119.7
            Cost::Do(effect) if let Effect::GainLife { who, .. } = &**effect => {
                self.players_in(who, scope).into_iter().all(|it| !self.is_team_bound(it, subject!(Rule::CantGainLife)))
            }
            Cost::Do(effect) => self.can_do(effect, scope.acting(player)),
            Cost::Sacrifice(what)
            | Cost::Discard(what)
            | Cost::Move(what, _)
            | Cost::TapUntapped(what)
            | Cost::Reveal(what)
            | Cost::RemoveCounters(_, _, what)
            | Cost::PutCounters(_, _, what) => {
                let is_usable = |it| self.is_usable(it, cost, player, scope, taken);
                match what {
                    Selection::All(group) => {
                        !self.is_reference(group, scope) || self.has_enough(group, scope, 1, &is_usable)
                    }
                    Selection::Some(choice) if choice.together.is_none() => {
                        self.has_enough(&choice.from, scope, self.bounds(&choice.count, scope).0, &is_usable)
                    }
                    Selection::Some(choice) => {
                        self.pick_among(choice, &self.usable_for(cost, player, scope, taken), scope).solve().is_some()
                    }
                }
            }
        }
    }

    /// What paying a part other than mana does to what was selected for it.
    pub(super) fn proposals_for(
        &self,
        cost: &Cost,
        selected: &[Entity],
        player: PlayerId,
        scope: Scope,
    ) -> Vec<Proposal> {
        let (source, count) = (scope.source, |amount| self.quantity(amount, scope));
        let objects = selected.iter().filter_map(|entity| entity.object());
        let remove = |from, kind, amount| Proposal::RemoveCounters { from, kind, count: count(amount) };
        let by_effect = !self.is_paying_to_play(scope);
        let put = |on, kind, amount| Proposal::Counters { on, kind, count: count(amount), by: player, by_effect };
        match cost {
            Cost::Mana(_) | Cost::GenericMana(_) | Cost::ManaCostOf(_) | Cost::Less(..) | Cost::LessManaCostOf(_) => {
                Vec::new()
            }
            Cost::Reveal(_)
            | Cost::Do(_)
            | Cost::OneOf(_)
            | Cost::Times(..)
            | Cost::Waterbend(_)
            | Cost::NonzeroX
            | Cost::OnlyChosenColor => Vec::new(),
            Cost::OnlyOnX(_) | Cost::LessColored(_) | Cost::OfKeyword(_) | Cost::RemoveCountersAmong(..) => Vec::new(),
            Cost::Tap => vec![Proposal::Tap(source)],
            Cost::Untap => vec![Proposal::Untap(source)],
            Cost::Life(amount) => vec![Proposal::PayLife(player, count(amount))],
            Cost::Energy(amount) => vec![remove(player.into(), CounterKind::Energy, amount)],
            Cost::AddLoyalty(amount) => vec![put(source.into(), CounterKind::Loyalty, amount)],
            Cost::RemoveLoyalty(amount) => vec![remove(source.into(), CounterKind::Loyalty, amount)],
            Cost::Sacrifice(_) => objects.map(|id| Proposal::to_graveyard(id, Cause::Sacrifice)).collect(),
            Cost::Discard(_) => objects.map(|id| Proposal::to_graveyard(id, Cause::Discard)).collect(),
            Cost::Move(_, to) => {
                objects.map(|id| Proposal::moving(id, self.destination(to, id, player, scope))).collect()
            }
            Cost::TapUntapped(_) => objects.map(Proposal::Tap).collect(),
            Cost::Mill(amount) => vec![Proposal::Mill(player, count(amount))],
            Cost::RemoveCounters(kind, amount, _) => selected.iter().map(|it| remove(*it, *kind, amount)).collect(),
            Cost::PutCounters(kind, amount, _) => selected.iter().map(|on| put(*on, *kind, amount)).collect(),
        }
    }
}
