//! Sentences that set aside a rule of combat, of damage or of counters.

use crate::lower::prelude::*;
use crate::lower::rule::set_duration;
use crate::syntax::exemption::{Compelled, Exemption};

pub fn exemption(cx: &mut Context, tree: &Exemption) -> Option<Vec<Rule>> {
    let rule = match tree {
        Exemption::AttackersAtMostOn(most, whom) => {
            Rule::Combat(CombatRule::AttackersAtMostOn(known(cx, whom)?, *most))
        }
        Exemption::ChoosesAttackers(who) => Rule::Combat(CombatRule::ChoosesAttackers(known(cx, who)?)),
        Exemption::ChoosesBlockers(who, duration) => {
            cx.optional(duration, set_duration)?;
            Rule::Combat(CombatRule::ChoosesBlockers { who: known(cx, who)?, of: everyone() })
        }
        Exemption::CantCause(by, whom, deeds) => {
            let (by, whom) = (matched(cx, by)?, known(cx, whom)?);
            let forbidden = |deed: &Compelled| match deed {
                Compelled::Discard => Forbidden::BeMadeToDiscardBy(by.clone()),
                Compelled::Sacrifice => Forbidden::BeMadeToSacrificeBy(by.clone()),
            };
            return Some(deeds.iter().map(|deed| Rule::Cant(whom.clone(), forbidden(deed))).collect());
        }
        Exemption::CantCauseOwnSearch(who) => Rule::Cant(matched(cx, who)?, Forbidden::SearchByOwnEffects),
        Exemption::TriggersCantRemove(by, whom, what) => {
            let who = known(cx, by)?;
            require(known(cx, whom)? == who)?;
            Rule::Cant(listed(cx, what)?, Forbidden::BeRemovedByTriggersOf(who))
        }
        Exemption::AttackTogether(first, others) => {
            let first = matched(cx, first)?;
            let attacker = cx.about(Mention::player(controller(Group::Actor)), |cx| listed(cx, others))?;
            Rule::Combat(CombatRule::AttacksIfOneDoes { first, attacker })
        }
        Exemption::TargetableByYou(what) => Rule::IgnoresHexproof { who: Group::You, what: listed(cx, what)? },
        Exemption::AdjustsRolls(cost, is_once) => {
            let offer =
                Effect::Pay { who: Group::You, cost: crate::lower::instruction::passing_cost(cx, cost, false)? };
            Rule::AdjustsRolls(Box::new(if *is_once { Effect::OnceEachTurn(Box::new(offer)) } else { offer }))
        }
        Exemption::NothingCanBeCountered => {
            Rule::CantBeCountered(Group::Union(vec![Group::Spells(Vec::new()), Group::Abilities(Vec::new())]))
        }
        Exemption::DamagedAsThough(whom, keyword) => {
            Rule::DamagedAsThough(cx.optional(whom, listed)?.unwrap_or_else(anyone), *keyword)
        }
        Exemption::DamageCostsNoLife(who) => Rule::Cant(listed(cx, who)?, Forbidden::LoseLifeToDamage),
        Exemption::DamageStays(what) => Rule::Cant(listed(cx, what)?, Forbidden::LoseDamageInCleanup),
        Exemption::CountersRemain(it) => this(cx, it).map(|()| Rule::KeepsCounters(Group::This))?,
        Exemption::CountersCantBeRemoved(kind, from) => Rule::Cant(listed(cx, from)?, Forbidden::LoseCounters(*kind)),
    };
    Some(vec![rule])
}
