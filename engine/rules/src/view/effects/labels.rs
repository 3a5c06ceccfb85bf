//! A word or two for each effect that changes what a player or a permanent can do.

use rummage_model::{Effect, Group, Rule, Triggered};

/// Whom the rule binds, and its label.
pub(super) fn of_rule(rule: &Rule) -> Option<(&Group, &'static str)> {
    Some(match rule {
        Rule::Goaded(it) => (it, "goaded"),
        Rule::MustAttack { attacker, .. } => (attacker, "must attack"),
        Rule::CantAttack { attacker, whom: None } => (attacker, "can't attack"),
        Rule::CantBlock { blocker, attacker } if *attacker == Group::creatures() => (blocker, "can't block"),
        Rule::CantBlock { blocker, attacker } if *blocker == Group::creatures() => (attacker, "unblockable"),
        Rule::MustBeBlocked(it) => (it, "must be blocked"),
        Rule::DoesntUntap(it) => (it, "won't untap"),
        Rule::CantActivate { source, .. } => (source, "can't activate"),
        Rule::PlayerProtection(who, _) => (who, "protection"),
        Rule::PlayerHas(who, keyword) => (who, keyword.name()),
        Rule::CantCast { who, .. } | Rule::CastsOnlyAsSorcery(who) => (who, "spells limited"),
        Rule::CantPlayLands { who, .. } => (who, "lands limited"),
        Rule::DrawsAtMost(who, _) => (who, "draws limited"),
        Rule::CantSearch(who) => (who, "can't search"),
        Rule::CantGainLife(who) => (who, "can't gain life"),
        Rule::CantLoseLife(who) => (who, "can't lose life"),
        Rule::CantLose(who) => (who, "can't lose"),
        Rule::CantWin(who) => (who, "can't win"),
        Rule::SkipStep(who, _) => (who, "skips a step"),
        Rule::ControlsPlayer(who) => (who, "controlled"),
        _ => return None,
    })
}

fn does(ability: &Triggered, test: impl Fn(&Effect) -> bool) -> bool {
    ability.body.clauses().iter().any(|clause| clause.effect.any(&test))
}

/// Whether it sacrifices, destroys or moves something.
pub(super) fn removes(ability: &Triggered) -> bool {
    let is_removal =
        |it: &Effect| matches!(it, Effect::Sacrifice { .. } | Effect::Destroy { .. } | Effect::Move { .. });
    ability.body.clauses().iter().all(|clause| is_removal(&clause.effect))
}

pub(super) fn of_delayed(ability: &Triggered, names_a_permanent: bool) -> Option<&'static str> {
    let loses = does(ability, |it| matches!(it, Effect::Lose(_)));
    let at_a_step = matches!(ability.trigger, rummage_model::Trigger::Begins(..));
    match ability.body.clauses().first().map(|clause| &clause.effect)? {
        Effect::Lose(_) => Some("will lose"),
        _ if loses => Some("pay or lose"),
        _ if !at_a_step || !names_a_permanent => None,
        Effect::Sacrifice { .. } => Some("to sacrifice"),
        Effect::Destroy { .. } | Effect::Move { .. } => Some("will leave"),
        _ => None,
    }
}
