//! What effects change of activating an ability: whether, how often, and for what (CR 602.2, 602.5).

use rummage_model::{
    Ability, AbilityKind, Activated, ActivatedKind, ActivationChange, Activations, Cost, Group, Rule, Selection,
    TURN_FACE_UP, Word,
};
use smallvec::SmallVec;

use super::targets::TargetingSource;
use super::total_cost::TotalCost;
use crate::mana::{Spend, mana_effect};
use crate::state::{Context, Event, EventKind, Object, Scope, turns_face_up};
use crate::{Entity, Game, PlayerId};

/// An ability as a player would activate it.
#[derive(Clone, Copy)]
pub(super) struct Activation<'a> {
    pub player: PlayerId,
    pub source: &'a Object,
    pub whole: &'a Ability,
    pub targets: &'a [Entity],
}

fn contains_x(cost: &Cost) -> bool {
    match cost {
        Cost::Mana(mana) => mana.x_count() > 0,
        Cost::OneOf(options) => options.iter().flatten().any(contains_x),
        _ => false,
    }
}

pub(super) fn is_of_kind(kind: ActivatedKind, whole: &Ability) -> bool {
    let AbilityKind::Activated(ability) = &whole.kind else { return false };
    match kind {
        ActivatedKind::Mana => ability.is_mana(),
        ActivatedKind::Nonmana => !ability.is_mana() && !ability.special,
        ActivatedKind::Loyalty => ability.is_loyalty(),
        ActivatedKind::Any => !ability.special,
        ActivatedKind::Tap => ability.taps(),
        ActivatedKind::CostsX => ability.cost.iter().any(contains_x),
        // CR 702.37b
        ActivatedKind::Keyword(keyword) if keyword == "morph" => whole.keyword.is_some_and(|it| it.ends_with("morph")),
        ActivatedKind::Keyword(keyword) => whole.keyword == Some(keyword),
    }
}

/// A triggered ability can be a mana ability too (CR 605.1b).
pub(crate) fn has_ability_of_kind(object: &Object, kind: ActivatedKind) -> bool {
    let triggers_mana = |it: &Ability| matches!(&it.kind, AbilityKind::Triggered(it) if mana_effect(it).is_some());
    match object.stacked.as_ref().and_then(|stacked| stacked.activated.as_ref()) {
        Some(whole) => is_of_kind(kind, whole),
        None => {
            object.now.activated_abilities().any(|(_, whole, _)| is_of_kind(kind, whole))
                || (kind == ActivatedKind::Mana && object.now.abilities().any(triggers_mana))
        }
    }
}

impl Game {
    fn fits_activation(&self, which: &Activations, it: Activation, scope: Scope) -> bool {
        let is_had_by = |models: &Group| {
            let mut models = self.members(models, scope).into_iter().filter_map(Entity::object);
            models.any(|id| self.object(id).now.activated_abilities().any(|(_, whole, _)| whole.kind == it.whole.kind))
        };
        is_of_kind(which.kind, it.whole)
            && !which.except.iter().any(|kind| is_of_kind(*kind, it.whole))
            && self.includes(&which.who, it.player, scope)
            && self.describes(&which.source, it.source, scope)
            && which.targeting.iter().all(|group| it.targets.iter().any(|target| self.includes(group, *target, scope)))
            && which.copied_from.iter().all(is_had_by)
    }

    fn covers_activation(&self, which: &Activations, it: Activation, scope: Scope) -> bool {
        let fitted = |event: &Event| {
            let stacked = self.object(event.other?.object()?).stacked.as_ref()?;
            let targets: Vec<Entity> = stacked.targets().collect();
            let (source, whole) = (self.object(event.object?), stacked.activated.as_ref()?);
            Some(self.fits_activation(which, Activation { player: it.player, source, whole, targets: &targets }, scope))
        };
        let counts_mana = which.targeting.is_none() && matches!(which.kind, ActivatedKind::Any | ActivatedKind::Mana);
        let is_earlier = |event: &Event| match event.kind {
            _ if event.player != it.player => false,
            EventKind::Activated { .. } => fitted(event) == Some(true),
            EventKind::TappedForMana(_) | EventKind::Did(rummage_model::KeywordAction::ActivateManaAbility) => {
                counts_mana && event.object.is_some_and(|source| self.includes(&which.source, source, scope))
            }
            _ => false,
        };
        // An ability that is being paid for was begun before the mana abilities that pay for it.
        let is_under_way = || {
            let top = self.stack.last().map(|id| self.object(*id)).filter(|top| top.cast.is_none());
            let stacked = top.and_then(|top| top.stacked.as_ref()).filter(|stacked| stacked.activated.is_some());
            is_of_kind(ActivatedKind::Mana, it.whole)
                && stacked.is_some_and(|stacked| self.includes(&which.source, stacked.context.source, scope))
        };
        self.fits_activation(which, it, scope)
            && !(which.first_each_turn && (self.turn.history.iter().any(is_earlier) || is_under_way()))
    }

    /// Whether it costs mana, and another activation could change how much. The planner can't count on such an ability.
    pub(crate) fn has_passing_cost(&self, player: PlayerId, source: &Object, whole: &Ability) -> bool {
        let it = Activation { player, source, whole, targets: &[] };
        matches!(&whole.kind, AbilityKind::Activated(ability) if ability.cost.iter().any(|it| matches!(it, Cost::Mana(_))))
            && self.any_rule(&[], |rule, scope| {
                matches!(rule, Rule::Activating(which, _) if which.first_each_turn && self.covers_activation(which, it, scope))
            })
    }

    /// Whether an effect may add to the cost of a mana ability that costs only {T}.
    pub(crate) fn may_tapping_for_mana_cost_more(&self) -> bool {
        use rummage_model::CostModifier::{AtLeast, Extra, More};
        self.any_rule(&[], |rule, _| {
            let (kind, modifier) = match rule {
                Rule::Activating(which, ActivationChange::Costs(modifier)) => (which.kind, modifier),
                Rule::AbilitiesCost { keyword, cost_modifier, .. } => {
                    (keyword.unwrap_or(ActivatedKind::Any), cost_modifier)
                }
                _ => return false,
            };
            matches!(kind, ActivatedKind::Any | ActivatedKind::Mana | ActivatedKind::Tap)
                && matches!(modifier, More(..) | Extra(_) | AtLeast(_))
        })
    }

    /// Whether an effect lets it be activated only once each turn.
    pub(super) fn is_once_each_turn(&self, source: &Object, place: u16) -> bool {
        source.now.activated(place).filter(|_| !source.now.granted.is_empty()).is_some_and(|(whole, _)| {
            let it = Activation { player: source.controller(), source, whole, targets: &[] };
            self.activation_changes(it, |it| matches!(it, ActivationChange::OnceEachTurn)).next().is_some()
        })
    }

    /// The changes of one sort that apply to it, each with the scope of its effect.
    pub(super) fn activation_changes(
        &self,
        it: Activation,
        wanted: fn(&ActivationChange) -> bool,
    ) -> impl Iterator<Item = (&ActivationChange, Scope<'_>)> {
        let rules = self.rules(&[], |rule, scope| {
            matches!(rule, Rule::Activating(which, change) if wanted(change) && self.covers_activation(which, it, scope))
        });
        rules.into_iter().filter_map(|rule| match rule.effect {
            Rule::Activating(_, change) => Some((change, rule.scope)),
            _ => None,
        })
    }

    /// How often it may be activated each turn, where that is `usual` but for effects.
    pub(super) fn times_each_turn(&self, it: Activation, usual: u8) -> usize {
        let changes = self
            .activation_changes(it, |it| matches!(it, ActivationChange::TimesEachTurn(_) | ActivationChange::OneMore));
        let (most, more) = changes.fold((usual, 0), |(most, more), (change, _)| match change {
            ActivationChange::TimesEachTurn(times) => (most.max(*times), more),
            _ => (most, more + 1),
        });
        usize::from(most) + more
    }

    /// The alternative costs for it, each with the name of what offers it (CR 118.9).
    pub(super) fn other_costs(&self, it: Activation, ability: &Activated) -> Vec<(Word, Vec<Cost>)> {
        let discard = Cost::Discard(Selection::All(Group::This));
        let mut found: Vec<(Word, Vec<Cost>)> = Vec::new();
        for (change, scope) in self.activation_changes(it, |it| matches!(it, ActivationChange::OtherCost(_))) {
            let ActivationChange::OtherCost(cost) = change else { continue };
            let cost: Vec<Cost> =
                cost.iter().chain(ability.cost.iter().filter(|it| **it == discard)).cloned().collect();
            if found.iter().all(|(_, other)| *other != cost) {
                found.push((self.object(scope.source).name(), cost));
            }
        }
        found
    }

    /// With `cost` as the ability's own.
    pub(super) fn total_cost_to_activate<'a>(&self, it: Activation<'a>, cost: &[Cost]) -> TotalCost<'a> {
        let Activation { player, source, whole, .. } = it;
        let is_special = !is_of_kind(ActivatedKind::Any, whole);
        let mut total_cost =
            TotalCost::new(player, cost.to_vec(), if is_special { Spend::Other } else { Spend::Activate(source) });
        let gains_level = |clause: &std::sync::Arc<rummage_model::Clause>| matches!(clause.effect, rummage_model::Effect::Designate(Group::This, name) if name.starts_with("level "));
        // CR 702.37b: a megamorph cost is a morph cost.
        total_cost.keyword = whole.keyword.map(|it| if it == "megamorph" { "morph".into() } else { it });
        total_cost.purpose = match &whole.kind {
            AbilityKind::Activated(ability) if turns_face_up(ability) => Some(TURN_FACE_UP),
            AbilityKind::Activated(ability) if ability.body.clauses().iter().any(gains_level) => {
                Some(rummage_model::CLASS_LEVEL)
            }
            _ => None,
        };
        self.with_rules(total_cost, |rule, scope| match rule {
            Rule::AbilitiesCost { who, source: what, keyword, .. } => {
                is_of_kind(keyword.unwrap_or(ActivatedKind::Any), whole)
                    && self.includes(who, player, scope)
                    && self.describes(what, source, scope)
            }
            Rule::Activating(which, ActivationChange::Costs(_) | ActivationChange::Spends(_)) => {
                self.covers_activation(which, it, scope)
            }
            _ => false,
        })
    }

    /// Each one target that it could have, if its cost may depend on that (CR 601.2f); and none if it could have none.
    pub(super) fn targets_to_weigh(&self, it: Activation, ability: &Activated) -> SmallVec<[Option<Entity>; 1]> {
        let clauses = ability.body.clauses();
        let matter = clauses.iter().any(|clause| !clause.targets.is_empty())
            && (ability.cost.iter().any(|cost| matches!(cost, Cost::Less(..)))
                || self.any_rule(&[], |rule, _| matches!(rule, Rule::Activating(it, _) if it.targeting.is_some())));
        if !matter {
            return SmallVec::from_buf([None]);
        }
        let aim = TargetingSource { source: it.source, itself: None };
        let cx = Context { x: Some(1), ..Context::new(it.source.id, it.player) };
        let mut found = SmallVec::new();
        for clause in clauses {
            let picks: Vec<_> = clause.targets.iter().map(|target| self.target_pick(target, aim, &cx)).collect();
            found.extend(picks.iter().all(|(_, pick)| pick.min == 0).then_some(None));
            found.extend(picks.into_iter().flat_map(|(among, _)| among).map(Some));
        }
        found
    }
}
