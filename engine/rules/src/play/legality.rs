//! Whether a spell may be cast: judged on the spell, with its face, its X and its targets (CR 601.2e, 601.3).

use std::sync::Arc;

use rummage_model::{
    AbilityKind, Amount, Body, CardType, Casting, Characteristic, Condition, Continuous, CostModifier, Filter, Group,
    Keyword, Rule, Supertype, Timing, Value, Zone,
};

use super::options::{CastingOption, casting_abilities};
use super::targets::TargetingSource;
use crate::query::{ObjectOrPlayer, subject};
use crate::state::{AbilityCategory, Characteristics, Context, Object, Part, Scope, StackContents};
use crate::{Entity, Game, PlayerId};

/// What leave to cast a card says of the spell's mana value, which waits for its X.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ManaValueLimit {
    filters: Vec<Filter>,
    context: Arc<Context>,
}

fn is_of_mana_value(filter: &Filter) -> bool {
    match filter {
        Filter::Not(it) => is_of_mana_value(it),
        Filter::AnyOf(all) | Filter::AllOf(all) => all.iter().all(is_of_mana_value),
        Filter::HasValue(Value::ManaValue, ..) | Filter::EvenManaValue => true,
        Filter::Chosen(it) | Filter::Shares(it, _) => *it == Characteristic::ManaValue,
        _ => false,
    }
}

impl ManaValueLimit {
    /// Takes it out of the group.
    pub fn split_from(group: &Group, scope: Scope) -> (Group, Option<ManaValueLimit>) {
        fn take(group: &mut Group) -> Vec<Filter> {
            match group {
                Group::Cards(_, own) | Group::Spells(own) | Group::Objects(own) => {
                    own.extract_if(.., |it| is_of_mana_value(it)).collect()
                }
                Group::Among(group, own) => own.extract_if(.., |it| is_of_mana_value(it)).chain(take(group)).collect(),
                Group::Union(groups) => {
                    let mut rest = groups.clone();
                    let mut each: Vec<Vec<Filter>> = rest.iter_mut().map(take).collect();
                    each.dedup();
                    each.pop().filter(|_| each.is_empty()).inspect(|_| *groups = rest).unwrap_or_default()
                }
                _ => Vec::new(),
            }
        }
        let mut rest = group.clone();
        let filters = take(&mut rest);
        let context = || Arc::new(Context { actor: scope.actor, ..scope.to_context() });
        (rest, (!filters.is_empty()).then(|| ManaValueLimit { filters, context: context() }))
    }
}

fn filter_reads_targets(filter: &Filter) -> bool {
    match filter {
        Filter::Not(it) => filter_reads_targets(it),
        Filter::AnyOf(all) | Filter::AllOf(all) => all.iter().any(filter_reads_targets),
        Filter::Is(group) => group_reads_targets(group),
        Filter::Where(condition) => condition_reads_targets(condition),
        other => {
            matches!(other, Filter::Targets(_) | Filter::TargetsOnly(_) | Filter::HasValue(Value::Targets, ..))
        }
    }
}

fn group_reads_targets(group: &Group) -> bool {
    match group {
        Group::Spells(all) | Group::Objects(all) => all.iter().any(filter_reads_targets),
        Group::Among(group, all) => group_reads_targets(group) || all.iter().any(filter_reads_targets),
        Group::Union(groups) => groups.iter().any(group_reads_targets),
        _ => false,
    }
}

fn condition_reads_targets(condition: &Condition) -> bool {
    match condition {
        Condition::Not(it) => condition_reads_targets(it),
        Condition::All(all) | Condition::Any(all) => all.iter().any(condition_reads_targets),
        Condition::Is(_, all) => all.iter().any(filter_reads_targets),
        _ => false,
    }
}

/// The qualities of the targets that each lower a cost: "for each creature it targets".
fn counted_targets(rule: &Rule) -> Option<&[Filter]> {
    let Rule::SpellsCost(_, CostModifier::Less(_, Amount::Count(counted))) = rule else { return None };
    let Group::Permanents(filters) = &**counted else { return None };
    let (last, qualities) = filters.split_last()?;
    matches!(last, Filter::Is(Group::TargetsOf(_))).then_some(qualities)
}

/// Whether the rule's say in casting a spell depends on that spell's targets.
fn rule_reads_targets(rule: &Rule) -> bool {
    match rule {
        Rule::SpellsCost(
            _,
            CostModifier::Less(_, Amount::Total(Value::Targets | Value::DifferentTargets, _))
            | CostModifier::More(_, Amount::Total(Value::Targets | Value::DifferentTargets, _)),
        ) => true,
        _ if counted_targets(rule).is_some() => true,
        Rule::MayPlay(it) => it.terms.extra.iter().any(|cost| {
            matches!(cost, rummage_model::Cost::Times(Amount::If(condition, ..), _) if condition_reads_targets(condition))
        }),
        Rule::SpellsCost(spells, _) | Rule::Flash { spells, .. } | Rule::CantCast { spells, .. } => {
            group_reads_targets(spells)
        }
        _ => false,
    }
}

impl Object {
    pub(super) fn has_x_in_mana_cost(&self) -> bool {
        self.now.face.cost.iter().any(|cost| cost.x_count() > 0)
    }

    /// The spell as it would be with this X.
    pub(super) fn with_x(&self, x: u32) -> Object {
        let cast = crate::state::CastRecord { x, ..self.cast.as_deref().cloned().unwrap_or_default() };
        Object { cast: Some(Arc::new(cast)), ..self.clone() }
    }

    /// The spell as it would be with this part.
    pub(super) fn with_part(&self, part: Option<Part>) -> Object {
        Object {
            stacked: Some(Arc::new(StackContents { parts: part.into_iter().collect(), ..StackContents::default() })),
            ..self.clone()
        }
    }

    /// The card where it is, as if it were only this face (CR 601.3e).
    pub(super) fn showing(&self, face: &Object) -> Object {
        let now = Characteristics { controller: self.owner, ..face.now.clone() };
        Object { now, face: face.face.clone(), back_up: face.back_up, ..self.clone() }
    }
}

impl Game {
    /// `spell` has the id of its card, which is what effects know it by.
    pub(super) fn is_legal_spell(&self, spell: &Object, option: &CastingOption) -> bool {
        let fits = |it: &ManaValueLimit| {
            self.has_all(&it.filters, ObjectOrPlayer::Object(spell), Scope { spell: Some(spell), ..it.context.scope() })
        };
        option.by_hand
            || ((!option.needs_flash || self.has_flash(spell, option.timing))
                && option.limits.iter().all(fits)
                && !self.is_forbidden(spell))
    }

    /// CR 117.1a, 702.8
    pub(super) fn has_flash(&self, spell: &Object, timing: Timing) -> bool {
        let player = spell.controller();
        let is_granted = || {
            self.any_rule(&[spell], |rule, scope| {
                matches!(rule, Rule::Flash { who, spells }
                    if self.includes(who, player, scope) && self.describes(spells, spell, scope))
            })
        };
        let is_fast = timing == Timing::AsInstant || spell.now.is(CardType::Instant) || spell.now.has(Keyword::Flash);
        timing != Timing::AsSorcery
            && (is_fast || is_granted())
            && !self.is_bound(player, subject!(Rule::CastsOnlyAsSorcery))
    }

    /// CR 307.1
    pub(super) fn is_sorcery_time(&self, player: PlayerId) -> bool {
        self.is_active(player) && self.turn.step.is_main() && self.stack.is_empty()
    }

    /// CR 702.61
    pub(super) fn is_split_second(&self) -> bool {
        // It is printed or it was given, so the stack itself need not be searched.
        let mut candidates = self.working_elsewhere.iter().chain(&self.modified_elsewhere).map(|id| self.object(*id));
        candidates
            .any(|it| it.now.has(Keyword::SplitSecond) && it.present && it.is_spell() && self.resolving != Some(it.id))
    }

    /// CR 601.3, 702.127a
    pub(super) fn is_forbidden(&self, spell: &Object) -> bool {
        let player = spell.controller();
        let unmet = |casting: &Casting| matches!(casting, Casting::Only(condition) if !self.holds(condition, Scope::of(spell).casting(spell)));
        let is_legendary = |it: &Object| it.now.types.supertypes.contains(Supertype::Legendary);
        let is_leader = |it: &Object| is_legendary(it) && (it.is_creature() || it.now.is(CardType::Planeswalker));
        // CR 205.4e
        (is_legendary(spell) && !spell.now.types.is_permanent() && !self.permanents_of(player).any(is_leader))
            || spell.now.is(CardType::Land)
            || (spell.now.has(Keyword::Aftermath) && spell.came_from != Some(Zone::Graveyard))
            || casting_abilities(spell).any(unmet)
            || self.any_rule(&[], |rule, scope| {
                let scope = Scope { spell: Some(spell), ..scope };
                matches!(rule, Rule::CantCast { who, spells }
                    if self.includes(who, player, scope) && self.describes(spells, spell, scope))
            })
    }

    /// Whether its targets could change what the spell costs, or whether it may be cast.
    pub(super) fn do_targets_matter(&self, spell: &Object) -> bool {
        let own = spell.now.abilities().take(if spell.now.may_have(AbilityCategory::Ruling) { usize::MAX } else { 0 });
        let mut matter = own.into_iter().any(|ability| {
            let AbilityKind::Static(it) = &ability.kind else { return false };
            it.condition.iter().any(condition_reads_targets)
                || it.effects.iter().any(|effect| matches!(effect, Continuous::Rule(rule) if rule_reads_targets(rule)))
        });
        self.each_rule(|rule, _| matter |= rule_reads_targets(rule));
        matter
    }

    /// The spell with as many targets as it could have for this X, if each of them lowers its cost.
    pub(super) fn with_most_targets(&self, spell: &Object, bodies: &[Body], x: Option<u32>) -> Option<Object> {
        let (mut less, mut more) = (0, 0);
        let per_target = self.rules(&[spell], |rule, scope| {
            matches!(rule, Rule::SpellsCost(spells, _) if rule_reads_targets(rule) && self.describes(spells, spell, scope))
        });
        for rule in &per_target {
            match rule.effect {
                Rule::SpellsCost(_, CostModifier::Less(_, Amount::Total(Value::DifferentTargets, _))) => less += 1,
                Rule::SpellsCost(_, CostModifier::More(_, Amount::Total(Value::DifferentTargets, _))) => more += 1,
                _ => {}
            }
        }
        let wanted: Vec<&[Filter]> = per_target.iter().filter_map(|rule| counted_targets(rule.effect)).collect();
        (less + wanted.len() > more).then_some(())?;
        let aim = TargetingSource { source: spell, itself: Some(spell.id) };
        let cx = Context { x: x.map(|x| x as i32), ..Context::new(spell.id, spell.controller()) };
        let mut taken: Vec<Part> = Vec::new();
        for body in bodies {
            let mut of_each: Vec<Vec<Part>> = Vec::new();
            for clause in body.clauses() {
                let mut parts: Vec<Part> = Vec::new();
                for target in &clause.targets {
                    let (mut among, pick) = self.target_pick(target, aim, &cx);
                    among.retain(|it| parts.iter().all(|part| part.targets[0][0] != *it));
                    let is_wanted =
                        |it| wanted.iter().any(|all| self.has_all(all, self.object_or_player(it), cx.scope()));
                    among.sort_by_key(|it| !is_wanted(*it));
                    parts.extend(among.into_iter().take(pick.max).map(|it| aimed_at(clause, it)));
                }
                of_each.push(parts);
            }
            of_each.sort_by_key(|parts| std::cmp::Reverse(parts.len()));
            let modes = if let Body::Modal(modal) = body { self.bounds(&modal.count, cx.scope()).1 } else { 1 };
            taken.extend(of_each.into_iter().take(modes).flatten());
        }
        Some(Object {
            stacked: Some(Arc::new(StackContents { parts: taken, ..StackContents::default() })),
            ..spell.clone()
        })
    }

    /// The spell with each one target that it could have, and with none if it could have none (CR 601.3a-b).
    pub(super) fn with_each_target(&self, spell: &Object, bodies: &[Body]) -> impl Iterator<Item = Object> {
        let (aim, mut parts) = (TargetingSource { source: spell, itself: Some(spell.id) }, Vec::new());
        let mut could_have_none = true;
        for body in bodies {
            let mut is_avoidable = false;
            for clause in body.clauses() {
                let cx = Context { x: Some(1), ..Context::new(spell.id, spell.controller()) };
                let picks: Vec<_> = clause.targets.iter().map(|target| self.target_pick(target, aim, &cx)).collect();
                is_avoidable |= picks.iter().all(|(_, pick)| pick.min == 0);
                parts.extend(picks.into_iter().flat_map(|(among, _)| among).map(|it| Some(aimed_at(clause, it))));
            }
            could_have_none &= is_avoidable;
        }
        parts.into_iter().chain(could_have_none.then_some(None)).map(|part| spell.with_part(part))
    }
}

pub(super) fn aimed_at(clause: &Arc<rummage_model::Clause>, target: Entity) -> Part {
    let targets = vec![[target].into_iter().collect()];
    Part { clause: clause.clone(), targets, shares: Vec::new(), choosers: Vec::new(), chosen_for: Vec::new() }
}
