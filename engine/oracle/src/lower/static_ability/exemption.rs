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
