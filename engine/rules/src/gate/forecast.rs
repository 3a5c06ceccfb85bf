//! What an attacker's combat damage would come to, as things stand.

use rummage_model::{DamageChange, Keyword, Replacement, Rule};

use super::{Damage, Proposal, ReplacementSort};
use crate::query::subject;
use crate::state::{Context, ContinuousEffectKind, Key, Object};
use crate::{Entity, Game, Hit};

impl Game {
    pub(crate) fn unblocked_hit(&self, attacker: &Object, defender: Entity) -> Hit {
        let assigns = match &attacker.now {
            _ if self.is_ruled(attacker, subject!(Rule::AssignsNoCombatDamage)) => 0,
            now if self.is_ruled(attacker, subject!(Rule::DamagesByToughness)) => now.toughness,
            now => now.power,
        };
        let assigns = assigns.max(0).unsigned_abs();
        let (deals, shield) = self.left_of(Damage { source: attacker.id, to: defender, amount: assigns, combat: true });
        Hit {
            attacker: attacker.id,
            defender,
            assigns,
            deals,
            shield,
            infect: attacker.now.has(Keyword::Infect) || self.is_damaged_as_though(defender, &[Keyword::Infect]),
            toxic: super::damage::toxic(attacker),
        }
    }

    /// After the replacement and prevention effects that nobody has a say in, oldest first.
    /// Shields against "the next N damage" are used up, so their size is given beside it (CR 615.7).
    fn left_of(&self, mut damage: Damage) -> (u32, u32) {
        if damage.amount == 0 || self.is_protected_from(damage) {
            return (0, 0);
        }
        let (whole, mut shield) = (Proposal::Damage(damage), 0u32);
        for it in self.replacements(ReplacementSort::Damage, &[], |_, it, scope| self.applies(it, &whole, scope)) {
            let Some((_, event)) = self.roles_in(&Proposal::Damage(damage)) else { continue };
            let context = Context { event, ..it.scope.to_context() };
            let prevented = |amount: u32| if self.can_prevent(&damage) { amount.min(damage.amount) } else { 0 };
            damage.amount = match change_of(it.effect) {
                Some(DamageChange::PreventAll) => damage.amount - prevented(damage.amount),
                Some(DamageChange::Prevent(some)) => damage.amount - prevented(self.quantity(some, context.scope())),
                Some(DamageChange::PreventNext(_)) if !self.can_prevent(&damage) => damage.amount,
                Some(DamageChange::PreventNext(_) | DamageChange::RedirectNext(..)) => {
                    shield = shield.saturating_add(self.shield_left(it.key));
                    damage.amount
                }
                Some(DamageChange::Becomes(amount)) => self.quantity(amount, context.scope()),
                Some(DamageChange::Redirect(_) | DamageChange::Replaced) => 0,
                Some(DamageChange::Heals | DamageChange::Optional(_)) | None => damage.amount,
            };
            if damage.amount == 0 {
                break;
            }
        }
        (damage.amount, shield)
    }

    fn shield_left(&self, key: Key) -> u32 {
        match self.continuous_effects.iter().find(|it| Key::ContinuousEffect(it.timestamp) == key).map(|it| &it.effect)
        {
            Some(ContinuousEffectKind::Replace(_, left)) => left.unsigned_abs(),
            _ => 0,
        }
    }
}

fn change_of(replacement: &Replacement) -> Option<&DamageChange> {
    match replacement {
        Replacement::Damage { change, .. } => Some(change),
        Replacement::Where(inner, _) | Replacement::NextTime(inner) => change_of(inner),
        _ => None,
    }
}
