//! Effects on how abilities are activated (CR 602), and on what mana can pay for (CR 609.4b).

use crate::lower::casting_terms::own_cost;
use crate::lower::cost_change::cost_modifier;
use crate::lower::prelude::*;
use crate::lower::reference::object_possessive;
use crate::lower::time;
use crate::syntax::activation::{Abilities, Activating, Modifier};

pub fn activating(cx: &mut Context, tree: &Activating) -> Option<Vec<Rule>> {
    let rule = |which, change| Rule::Activating(Box::new(which), change);
    Some(match tree {
        Activating::Costs(which, modifier) => {
            vec![rule(abilities(cx, which, everyone())?, ActivationChange::Costs(cost_modifier(cx, modifier)?))]
        }
        Activating::OtherCost(cost, which) => {
            let change = ActivationChange::OtherCost(own_cost(cx, cost)?);
            vec![rule(abilities(cx, which, Group::You)?, change)]
        }
        Activating::Spends { mana, spells, abilities: Some(which) } => {
            require(spells.is_none() || *mana == Substitution::any_color())?;
            let spells = cx.optional(spells, matched)?;
            let casting = spells.map(|spells| Rule::SpendsAsAnyColor { who: Group::You, spells: Some(spells) });
            casting
                .into_iter()
                .chain([rule(abilities(cx, which, Group::You)?, ActivationChange::Spends(*mana))])
                .collect()
        }
        Activating::Spends { mana, .. } => vec![Rule::SpendsAs(Group::You, *mana)],
        Activating::Cant { who, spells, abilities: which } => {
            let who = listed(cx, who)?;
            let casting = cx.optional(spells, matched)?.map(|spells| Rule::CantCast { who: who.clone(), spells });
            casting.into_iter().chain([rule(abilities(cx, which, who)?, ActivationChange::Cant)]).collect()
        }
        Activating::TimesEachTurn(which, most, duration) => {
            let which = abilities(cx, which, Group::You)?;
            if let Some(duration) = cx.optional(duration, time::duration)? {
                require(!cx.scope.is_static)?;
                cx.scope.duration = Some(duration.into());
            }
            vec![rule(which, ActivationChange::TimesEachTurn(*most))]
        }
        Activating::OnceMore(which) => {
            // These are the kinds that can be activated only once (CR 702.177a, 702.193a).
            require(["exhaust", "power-up"].contains(&which.kind.name()))?;
            vec![rule(abilities(cx, which, everyone())?, ActivationChange::OnceMore)]
        }
        Activating::AsInstant(tree) => {
            require(tree.modifiers.iter().all(|it| matches!(it, Modifier::Of(_))))?;
            let Activations { who, source, kind, .. } = abilities(cx, tree, Group::You)?;
            vec![Rule::ActivatesAsInstant { who, source, keyword: kind }]
        }
    })
}

/// `who` activates them, unless the words say otherwise.
fn abilities(cx: &mut Context, tree: &Abilities, who: Group) -> Option<Activations> {
    let mut which = Activations {
        who,
        source: cx.optional(&tree.owner, object_possessive)?.unwrap_or_else(anything),
        kind: tree.kind,
        except: Vec::new(),
        targeting: None,
        copied_from: None,
        first_each_turn: tree.first,
    };
    for modifier in &tree.modifiers {
        match modifier {
            Modifier::Of(source) => which.source = matched(cx, source).filter(|_| tree.owner.is_none())?,
            Modifier::ActivatedBy(players) => which.who = listed(cx, players)?,
            Modifier::Targeting(target) => which.targeting = Some(matched(cx, target)?),
            Modifier::Except(kinds) => which.except.clone_from(kinds),
            Modifier::EachTurn => {}
            Modifier::DuringYourTurn => which.who = narrowed(which.who, vec![such_that(Condition::TurnOf(Group::You))]),
        }
    }
    // A turn's history has no special actions.
    require(!which.first_each_turn || !["foretell", "unlock"].contains(&which.kind.name())).map(|()| which)
}

/// These players can't activate these sources' abilities of one kind.
pub fn cant_activate(who: Group, source: Group, kind: ActivatedKind) -> Rule {
    let which = Activations {
        who,
        source,
        kind,
        except: Vec::new(),
        targeting: None,
        copied_from: None,
        first_each_turn: false,
    };
    Rule::Activating(Box::new(which), ActivationChange::Cant)
}
