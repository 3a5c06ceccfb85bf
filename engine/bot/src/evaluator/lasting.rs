//! The changes to the rules, and the replacement effects, that few cards make.

use rummage_model::{
    CombatRule, CostModifier, DamageChange, Effect, Forbidden, Group, ReplaceableEvent, Replacement, Rule, Step,
};

use super::{Evaluator, Scope, life_loss};

/// The creatures that a rule helps or hinders, and by what part of their worth.
fn effect_on_creatures(rule: &Rule) -> Option<(&Group, f32)> {
    use CombatRule::*;
    Some(match rule {
        Rule::MustBeBlocked(it) | Rule::BlockedByAtMost(it, _) | Rule::BlocksMore(it, _) => (it, 0.1),
        Rule::BlockedByAtLeast(it, _) | Rule::AttacksDespiteDefender(it) | Rule::DamagesByToughness(it) => (it, 0.2),
        Rule::UntapsWithOthers(it) | Rule::UntapsWithEveryone(it) | Rule::NoLongerGoaded(it) => (it, 0.15),
        Rule::MustBlock { attacker, .. } => (attacker, 0.1),
        Rule::CantAttackAlone(it) | Rule::CantBlockAlone(it) | Rule::BlockCosts { blocker: it, .. } => (it, -0.1),
        Rule::AttackCosts { attacker, .. }
        | Rule::AttackCostsSymbols { attacker, .. }
        | Rule::AttackCostsLife { attacker, .. } => (attacker, -0.2),
        Rule::Cant(it, Forbidden::BecomeTapped) => (it, -0.5),
        Rule::Cant(it, Forbidden::CrewVehicles | Forbidden::Transform | Forbidden::BeTurnedFaceUp) => (it, -0.05),
        Rule::Combat(DamagesAsUnblocked(attacker) | BlockedOnlyByAll { attacker, .. }) => (attacker, 0.3),
        Rule::Combat(AttacksAsThough { attacker, .. } | MustBeBlockedBy { attacker, .. }) => (attacker, 0.1),
        Rule::Combat(AttacksWithoutTapping(it) | BlocksTapped(it) | BlocksMoreFor(it, _)) => (it, 0.1),
        Rule::Combat(OnlyAttacksAlone(attacker) | AttacksOnlyWith { attacker, .. }) => (attacker, -0.15),
        Rule::Combat(AttackCost { attacker, .. }) => (attacker, -0.3),
        Rule::Combat(BlockCost { blocker, .. } | BlocksOnlyWith { blocker, .. }) => (blocker, -0.1),
        _ => return None,
    })
}

/// The players that a rule helps or hinders, and what it is worth to each if it lasts.
fn effect_on_players(rule: &Rule) -> Option<(&Group, f32)> {
    Some(match rule {
        Rule::CantCast { who, .. } | Rule::SkipStep(who, _) => (who, -6.0),
        Rule::CantPlayLands { who, .. } | Rule::DrawsAtMost(who, _) | Rule::UntapsOneType(who, _) => (who, -3.0),
        Rule::CantGainLife(who) | Rule::CantSearch(who) | Rule::CastsOnlyAsSorcery(who) => (who, -1.0),
        Rule::RevealsDraws(who) | Rule::LosesLifeWithMana(who) => (who, -0.3),
        Rule::Combat(CombatRule::BlocksWithAtMost(who, _) | CombatRule::MustAttackWithOne { who, .. }) => (who, -1.0),
        Rule::NoMaximumHandSize(who) | Rule::SeesTopCard(who) | Rule::SpendsAs(who, _) => (who, 0.5),
        Rule::Flash { who, .. } | Rule::PlayerHas(who, _) | Rule::KeepsMana(who, _) => (who, 1.0),
        Rule::CantLose(who) | Rule::Cant(who, Forbidden::LoseForNoLife) => (who, 4.0),
        _ => return None,
    })
}

impl<'a> Evaluator<'a> {
    /// `span` is 1 for a rule that lasts and 0 for one that ends with the turn, and `in_combat` the same for a rule
    /// that may tell in this turn's combat.
    pub(super) fn rare_rule(&self, rule: &Rule, span: f32, in_combat: f32, scope: &Scope<'a>) -> f32 {
        if let Some((creatures, part)) = effect_on_creatures(rule) {
            return in_combat * self.all(creatures, scope, |creature| part * self.worth(creature)).value;
        }
        let is_mine = |who: &Group| self.players(who, scope).contains(&self.me);
        let life = self.seen.life(self.me);
        match rule {
            Rule::CantLoseLife(who) | Rule::Cant(who, Forbidden::LoseLifeToDamage) if is_mine(who) => {
                life_loss(life, self.damage_about_to_hit())
            }
            Rule::CantLose(who) | Rule::Cant(who, Forbidden::LoseForNoLife)
                if is_mine(who) && self.damage_about_to_hit() >= life =>
            {
                life_loss(life, life) - life_loss(life, life - 1)
            }
            Rule::SpellsCost(_, CostModifier::Less(..)) | Rule::TriggersAgain { .. } | Rule::ManaTimes(..) => {
                3.0 * span * self.side(scope.you)
            }
            _ => effect_on_players(rule).map_or(0.0, |(who, gain)| {
                span * gain * self.players(who, scope).into_iter().map(|player| self.side(player)).sum::<f32>()
            }),
        }
    }

    pub(super) fn replacement(&self, replacement: &Replacement, span: f32, scope: &Scope<'a>) -> f32 {
        let saved = |what: &Group| -> f32 { self.objects(what, scope).into_iter().map(|it| self.saving(it)).sum() };
        match replacement {
            Replacement::NextTime(inner) | Replacement::Where(inner, _) => self.replacement(inner, span, scope),
            Replacement::Damage { to, change, .. } if self.players(to, scope).contains(&self.me) => {
                let (life, incoming) = (self.seen.life(self.me), self.damage_about_to_hit());
                let spared = self.damage_spared(change, scope).clamp(0, incoming);
                life_loss(life, incoming) - life_loss(life, incoming - spared)
            }
            Replacement::Instead { event: ReplaceableEvent::BeDestroyed(what), effect, .. }
                if effect.any(&|it| matches!(it, Effect::Regenerate(_))) =>
            {
                saved(what)
            }
            Replacement::Tokens { .. } | Replacement::TokensUnderYou(_) | Replacement::Does { .. } => {
                2.0 * span * self.side(scope.you)
            }
            _ => 0.0,
        }
    }

    /// The most damage that the change keeps from its recipient.
    fn damage_spared(&self, change: &DamageChange, scope: &Scope<'a>) -> i32 {
        match change {
            DamageChange::PreventAll | DamageChange::Redirect(_) => i32::MAX,
            DamageChange::Prevent(most) | DamageChange::PreventNext(most) | DamageChange::RedirectNext(most, _) => {
                self.amount(most, scope)
            }
            DamageChange::Optional(change) => self.damage_spared(change, scope),
            DamageChange::Becomes(_) | DamageChange::Replaced | DamageChange::Heals => 0,
        }
    }

    /// To me, once blockers have been declared.
    fn damage_about_to_hit(&self) -> i32 {
        if self.seen.step() == Step::DeclareBlockers { self.incoming } else { 0 }
    }
}
