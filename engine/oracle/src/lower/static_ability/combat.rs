//! Restrictions and requirements on attacking and blocking (CR 508.1c-d, 509.1b-c).

use crate::lower::condition::of_player;
use crate::lower::prelude::*;
use crate::syntax::combat::{Combat, ExceptBy, Opponent};

pub fn combat(cx: &mut Context, tree: &Combat, group: &Group) -> Option<Vec<Rule>> {
    let it = || group.clone();
    let cant_attack = |whom| Rule::CantAttack { attacker: it(), whom };
    let cant_block = |attacker| Rule::CantBlock { blocker: it(), attacker };
    let cant_be_blocked = |blocker| Rule::CantBlock { blocker, attacker: it() };
    Some(match tree {
        Combat::CantAttackOrBlock => vec![cant_attack(None), cant_block(Group::creatures())],
        Combat::CantAttack(whom) => vec![cant_attack(cx.optional(whom, opponent)?)],
        Combat::CantAttackUnlessDefendingPlayer(allows) => {
            let allows = cx.about(Mention::player(Group::Candidate), |cx| of_player(cx, allows, &Group::Candidate))?;
            vec![cant_attack(Some(defended_by(not(allows))))]
        }
        Combat::CantAttackUnlessLifePaid(whom, life) => {
            vec![Rule::AttackCostsLife { attacker: it(), whom: opponent(cx, whom)?, life: amount(cx, life)? }]
        }
        Combat::CantAttackAnyoneUnlessPaid(mana) => {
            vec![Rule::AttackCosts { attacker: it(), whom: anyone(), mana: amount(cx, mana)? }]
        }
        Combat::CantAttackUnlessPaid(whom, mana) => {
            vec![Rule::AttackCosts { attacker: it(), whom: opponent(cx, whom)?, mana: amount(cx, mana)? }]
        }
        Combat::CantBlockOrBeBlockedBy(others) => {
            let others = opponent(cx, others)?;
            vec![cant_block(others.clone()), cant_be_blocked(others)]
        }
        Combat::CantBlock(others) => vec![cant_block(cx.optional(others, opponent)?.unwrap_or_else(Group::creatures))],
        Combat::CanBlockOnly(others) => vec![cant_block(all_but(cx, others)?)],
        Combat::CantBeBlockedByMoreThanOne => vec![Rule::BlockedByAtMost(it(), 1)],
        Combat::CantBeBlocked(others) => {
            vec![cant_be_blocked(cx.optional(others, opponent)?.unwrap_or_else(Group::creatures))]
        }
        Combat::CanAttack => vec![Rule::AttacksDespiteDefender(it())],
        Combat::MustBeBlocked => vec![Rule::MustBeBlocked(it())],
        Combat::Attacks(whom) => vec![Rule::MustAttack { attacker: it(), whom: cx.optional(whom, opponent)? }],
        Combat::Blocks(attacker) => {
            let attacker = cx.optional(attacker, |cx, node| cx.read(node, known))?;
            vec![Rule::MustBlock { blocker: it(), attacker: attacker.unwrap_or_else(Group::creatures) }]
        }
    })
}

pub fn except_by(cx: &mut Context, tree: &ExceptBy, attacker: &Group) -> Option<Rule> {
    Some(match tree {
        ExceptBy::AtLeast(least) => Rule::BlockedByAtLeast(attacker.clone(), *least),
        ExceptBy::These(blockers) => Rule::CantBlock { blocker: all_but(cx, blockers)?, attacker: attacker.clone() },
    })
}

fn opponent(cx: &mut Context, tree: &Opponent) -> Option<Group> {
    cx.aside(|cx| cx.read(&tree.0, matched))
}

fn all_but(cx: &mut Context, tree: &Opponent) -> Option<Group> {
    Some(narrowed(Group::creatures(), vec![other_than(opponent(cx, tree)?)]))
}

/// CR 701.15b
pub fn goaded(group: &Group) -> Vec<Rule> {
    vec![Rule::Goaded(group.clone())]
}

/// The players of whom this holds, as the candidate, and the permanents that they defend (CR 506.2).
pub fn defended_by(holds: Condition) -> Group {
    let players = Group::Players(vec![such_that(holds)]);
    let own = Filter::AllOf(vec![Filter::Type(CardType::Battle).negated(), Filter::ControlledBy(players.clone())]);
    let theirs = Group::Permanents(vec![Filter::AnyOf(vec![own, Filter::ProtectedBy(players.clone())])]);
    Group::Union(vec![players, theirs])
}
