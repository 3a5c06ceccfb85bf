//! What it takes for a creature to be declared as an attacker or a blocker (CR 508.1c-h, 509.1b-d).

use crate::lower::instruction::passing_cost;
use crate::lower::noun::description;
use crate::lower::prelude::*;
use crate::syntax::declaration::Declaration;

pub fn declaration(cx: &mut Context, tree: &Declaration, group: &Group) -> Option<CombatRule> {
    let it = group.clone();
    Some(match tree {
        Declaration::OnlyWith { attacks, least, others } => {
            require(matches!(group, Group::This | Group::Attached))?;
            let others = cx.excluding(None, |cx| cx.aside(|cx| description(cx, others)))?.group;
            match attacks {
                true => CombatRule::AttacksOnlyWith { attacker: it, others, least: *least },
                false => CombatRule::BlocksOnlyWith { blocker: it, others, least: *least },
            }
        }
        Declaration::Costs { attacks, blocked, cost, each } => {
            let blocked = cx.aside(|cx| cx.optional(blocked, matched))?;
            let payer = Mention::player(Group::Actor);
            let (cost, each) =
                cx.about(payer, |cx| Some((passing_cost(cx, cost, false)?, cx.optional(each, description)?)))?;
            match each {
                Some(each) => require(is_each_declared(&each.group, group, *attacks))?,
                None => require(*group == Group::This)?,
            }
            costs(*attacks, it, blocked, cost)?
        }
        Declaration::CostsEach { attacks, blocked, cost } => {
            let blocked = cx.aside(|cx| cx.optional(blocked, matched))?;
            let cost = cx.about(Mention::player(Group::Actor), |cx| passing_cost(cx, cost, false))?;
            costs(*attacks, it, blocked, cost)?
        }
        Declaration::BlockingItCosts(cost) => {
            require(matches!(group, Group::This | Group::Attached))?;
            CombatRule::BlockCost { blocker: Group::creatures(), attacker: it, cost: passing_cost(cx, cost, false)? }
        }
        Declaration::BlocksMoreFor(count) => CombatRule::BlocksMoreFor(it, amount(cx, count)?),
    })
}

fn costs(attacks: bool, it: Group, blocked: Option<Group>, cost: Vec<Cost>) -> Option<CombatRule> {
    // A sum of mana for the creature is shown with the declaration, by rules of its own.
    require(blocked.is_some() || !matches!(cost[..], [Cost::Mana(_) | Cost::GenericMana(_)]))?;
    Some(match attacks {
        true => CombatRule::AttackCost { attacker: it, cost },
        false => CombatRule::BlockCost { blocker: it, attacker: blocked.unwrap_or_else(Group::creatures), cost },
    })
}

/// Whether `each` is just those of the subject that the payer declares.
fn is_each_declared(each: &Group, subject: &Group, attacks: bool) -> bool {
    let declared = [Filter::ControlledBy(Group::Actor), if attacks { Filter::Attacking } else { Filter::Blocking }];
    let own = filters_of(each).iter().filter(|it| !declared.contains(it));
    declared.iter().all(|it| filters_of(each).contains(it)) && own.eq(filters_of(subject))
}
