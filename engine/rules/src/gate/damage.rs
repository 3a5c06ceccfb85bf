//! Damage (CR 120) and its prevention (CR 615).

use std::sync::Arc;

use rummage_model::{Ability, AbilityKind, CardType, CounterKind, DamageChange, Filter, Group, Keyword, Rule};

use super::{Batch, Damage, Proposal};
use crate::layers::Modification;
use crate::query::ObjectOrPlayer;
use crate::state::{Context, ContinuousEffectKind, Key, Object, Scope};
use crate::{Entity, Game, PlayerSet};

impl Game {
    /// CR 120.1a
    pub(super) fn can_be_damaged(&self, entity: Entity) -> bool {
        match self.object_or_player(entity) {
            ObjectOrPlayer::Player(player) => self.is_playing(player),
            ObjectOrPlayer::Object(it) => {
                it.is_permanent()
                    && (it.is_creature() || it.now.is(CardType::Planeswalker) || it.now.is(CardType::Battle))
            }
        }
    }

    /// CR 702.16
    pub(crate) fn has_protection_from(&self, it: ObjectOrPlayer, source: &Object) -> bool {
        match it {
        ObjectOrPlayer::Object(object) => object.now.abilities().any(|ability| match &ability.kind {
            AbilityKind::Protection(from) => {
                let covers = |you| self.has_all(from, ObjectOrPlayer::Object(source), Scope::new(object.id, you));
                self.meant_by_you(object, ability, from).iter().any(covers)
            }
            _ => false,
        }),
        ObjectOrPlayer::Player(player) => self.any_rule(&[], |rule, scope| {
            matches!(rule, Rule::PlayerProtection(who, from) if self.includes(who, player, scope) && self.has_all(from, ObjectOrPlayer::Object(source), scope))
        }),
    }
    }

    /// In "gains protection from each of your opponents", "you" stays the player who gave it (CR 109.5).
    fn meant_by_you(&self, holder: &Object, ability: &Ability, from: &[Filter]) -> PlayerSet {
        let is_printed = || holder.now.face.abilities.iter().any(|it| std::ptr::eq(it, ability));
        let mut givers = PlayerSet::NONE;
        if from.contains(&Filter::ControlledBy(Group::Opponents)) && !is_printed() {
            let is_gift = |change: &Modification| matches!(change, Modification::Gain(it) if it == ability);
            let gifts = self.continuous_effects.iter().filter(|it| {
                matches!(&it.effect, ContinuousEffectKind::Modify(objects, changes)
                    if objects.contains(&holder.id) && changes.iter().any(is_gift))
            });
            givers = gifts.map(|it| it.context.you).collect();
        }
        if givers == PlayerSet::NONE { PlayerSet::only(holder.controller()) } else { givers }
    }

    pub(super) fn can_prevent(&self, damage: &Damage) -> bool {
        let source = self.object(damage.source);
        !self.any_rule(&[source], |rule, scope| match rule {
            Rule::Unpreventable(sources) => self.describes(sources, source, scope),
            Rule::UnpreventableTo { source: sources, to, combat } => {
                combat.is_none_or(|combat| combat == damage.combat)
                    && self.describes(sources, source, scope)
                    && self.includes(to, damage.to, scope)
            }
            _ => *rule == Rule::DamageCantBePrevented && self.reaches(scope, self.object_or_player(damage.to)),
        })
    }

    /// Whether no rule keeps the damage from being changed in this way.
    pub(super) fn allows_change(&self, change: &DamageChange, damage: &Damage) -> bool {
        match change {
            DamageChange::Optional(change) => self.allows_change(change, damage),
            DamageChange::Redirect(_) | DamageChange::RedirectNext(..) => !self.any_rule(&[], |rule, scope| {
                matches!(rule, Rule::DamageCantBeRedirected { source, to }
                    if self.includes(source, damage.source, scope) && self.includes(to, damage.to, scope))
            }),
            _ => true,
        }
    }

    /// CR 702.16e
    pub(super) fn is_protected_from(&self, damage: Damage) -> bool {
        self.has_protection_from(self.object_or_player(damage.to), self.object(damage.source))
            && self.can_prevent(&damage)
    }

    /// CR 122.1c. Says whether the damage was prevented.
    pub(super) fn use_shield_counter(&self, damage: Damage, batch: &mut Batch) -> bool {
        if self.counters_on(self.object_or_player(damage.to)).count(CounterKind::Shield) == 0
            || damage.to.object().is_none()
        {
            return false;
        }
        let is_removal = |it: &Proposal| matches!(it, Proposal::RemoveCounters { from, kind: CounterKind::Shield, .. } if *from == damage.to);
        if !batch.settled.iter().any(is_removal) {
            batch.settled.push(Proposal::RemoveCounters { from: damage.to, kind: CounterKind::Shield, count: 1 });
        }
        self.can_prevent(&damage)
    }

    /// Applies one effect to damage, and gives the amount that it prevented, or else the amount now dealt.
    pub(super) fn change_damage(
        &mut self,
        damage: &mut Damage,
        change: &DamageChange,
        (key, applied): (Key, &[Key]),
        context: &Context,
        batch: &mut Batch,
    ) -> i32 {
        let scope = context.scope();
        let preventable = if self.can_prevent(damage) { damage.amount } else { 0 };
        let prevented = match change {
            DamageChange::PreventAll => preventable,
            DamageChange::Prevent(amount) => self.quantity(amount, scope).min(preventable),
            DamageChange::PreventNext(_) => self.reduce_shield(key, preventable, batch),
            DamageChange::Becomes(amount) => {
                damage.amount = self.quantity(amount, scope);
                return damage.amount as i32;
            }
            DamageChange::Replaced => damage.amount,
            // CR 701.69a. The damage of this event is not marked yet.
            DamageChange::Heals => {
                if let Entity::Object(id) = damage.to {
                    self.edit(id, |permanent| permanent.damage = 0);
                }
                return damage.amount as i32;
            }
            DamageChange::Optional(change) => {
                return self.change_damage(damage, change, (key, applied), context, batch);
            }
            DamageChange::RedirectNext(_, to) => {
                let Some(to) = self.reachable(to, scope).into_iter().find(|to| self.can_be_damaged(*to)) else {
                    return 0;
                };
                let amount = self.reduce_shield(key, damage.amount, batch);
                batch.propose_first(Proposal::Damage(Damage { to, amount, ..*damage }), applied.to_vec());
                amount
            }
            DamageChange::Redirect(to) => {
                // CR 614.9: with nothing fit to take it, the effect does nothing.
                damage.to =
                    self.reachable(to, scope).into_iter().find(|to| self.can_be_damaged(*to)).unwrap_or(damage.to);
                return damage.amount as i32;
            }
        };
        damage.amount -= prevented;
        if matches!(change, DamageChange::PreventAll | DamageChange::Prevent(_) | DamageChange::PreventNext(_)) {
            batch.note_prevented(Some(key), damage.to, prevented);
        }
        prevented as i32
    }

    /// CR 615.7
    fn reduce_shield(&mut self, key: Key, damage: u32, batch: &mut Batch) -> u32 {
        let Some(shield) = self.continuous_effects.iter_mut().find(|it| Key::ContinuousEffect(it.timestamp) == key)
        else {
            return 0;
        };
        let ContinuousEffectKind::Replace(_, left) = &mut Arc::make_mut(shield).effect else { return 0 };
        let prevented = damage.min(left.unsigned_abs());
        *left -= prevented as i32;
        batch.spent.extend((*left == 0).then_some(key));
        prevented
    }

    /// Turns damage that is dealt into its results (CR 120.3), which can be replaced in their turn.
    pub(super) fn settle_damage(&self, damage: Damage, batch: &mut Batch) {
        let Damage { source, to, amount: count, combat } = damage;
        let source = self.object(source);
        let counters =
            |kind, count| Proposal::Counters { on: to, kind, count, by: source.controller(), by_effect: !combat };
        match self.object_or_player(to) {
            ObjectOrPlayer::Player(player) => {
                if source.now.has(Keyword::Infect) || self.is_damaged_as_though(to, &[Keyword::Infect]) {
                    batch.propose(counters(CounterKind::Poison, count));
                } else if !self.cant(player, &rummage_model::Forbidden::LoseLifeToDamage) {
                    let life = batch.life_lost.entry(player).or_default();
                    *life = life.saturating_add(count);
                }
                if combat {
                    batch.propose(counters(CounterKind::Poison, toxic(source)));
                }
            }
            ObjectOrPlayer::Object(permanent) => {
                for (card_type, kind) in
                    [(CardType::Planeswalker, CounterKind::Loyalty), (CardType::Battle, CounterKind::Defense)]
                {
                    if permanent.now.is(card_type) {
                        batch.propose(Proposal::RemoveCounters { from: to, kind, count });
                    }
                }
                if permanent.is_creature() && self.withers(source, to) {
                    batch.propose(counters(CounterKind::MINUS_ONE, count));
                }
            }
        }
        if source.now.has(Keyword::Lifelink) {
            let life = batch.lifelink.entry(source.id).or_default();
            *life = life.saturating_add(count);
        }
        batch.settled.push(Proposal::Damage(damage));
    }

    /// The results of damage that nothing can replace.
    pub(super) fn mark_damage(&mut self, damage: Damage) {
        if !self.object(damage.source).has_dealt_damage {
            self.edit(damage.source, |source| source.has_dealt_damage = true);
        }
        let source = self.object(damage.source);
        let amount = i32::try_from(damage.amount).unwrap_or(i32::MAX);
        match (damage.to, source.commander) {
            // CR 903.10a
            (Entity::Player(player), Some(commander)) if damage.combat => {
                self.player_mut(player).add_commander_damage(commander, amount);
            }
            (Entity::Object(creature), _) if self.object(creature).is_creature() => {
                let (marked, deathtouch) =
                    (if self.withers(source, damage.to) { 0 } else { amount }, source.now.has(Keyword::Deathtouch));
                self.edit(creature, |creature| {
                    creature.damage = creature.damage.saturating_add(marked);
                    creature.deathtouched |= deathtouch;
                });
            }
            _ => {}
        }
    }
}

impl Game {
    /// CR 120.3d
    fn withers(&self, source: &Object, to: Entity) -> bool {
        let keywords = [Keyword::Wither, Keyword::Infect];
        keywords.iter().any(|keyword| source.now.has(*keyword)) || self.is_damaged_as_though(to, &keywords)
    }

    pub(super) fn is_damaged_as_though(&self, to: Entity, keywords: &[Keyword]) -> bool {
        self.any_rule(&[], |rule, scope| {
            matches!(rule, Rule::DamagedAsThough(whom, keyword) if keywords.contains(keyword) && self.includes(whom, to, scope))
        })
    }
}

/// CR 702.164b
pub(super) fn toxic(source: &Object) -> u32 {
    let value = |kind: &AbilityKind| if let AbilityKind::Toxic(value) = kind { u32::from(*value) } else { 0 };
    source.now.abilities().map(|ability| value(&ability.kind)).sum()
}
