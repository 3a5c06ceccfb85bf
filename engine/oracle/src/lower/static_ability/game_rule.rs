//! Effects on the rules whose sentences have a shape of their own.

use crate::lower::keyword_action::cause;
use crate::lower::noun;
use crate::lower::prelude::*;
use crate::syntax::game_rule::{GameRule, HandSize};

pub fn game_rule(cx: &mut Context, tree: &GameRule) -> Option<Vec<Rule>> {
    let rule = match tree {
        GameRule::LifeTotalCantChange => {
            return Some(vec![Rule::CantGainLife(Group::You), Rule::CantLoseLife(Group::You)]);
        }
        GameRule::CountersCantBePutOn(permanents) => Rule::CantGetCounters(matched(cx, permanents)?, None),
        GameRule::SpellsCostAtLeastThree => Rule::SpellsCost(Group::Spells(Vec::new()), CostModifier::AtLeast(3)),
        GameRule::MayAssignAsUnblocked(creatures) => {
            Rule::MayDamageAsUnblocked(noun::description(cx, creatures)?.group)
        }
        GameRule::DoesntTrigger(event, source) => {
            let cause = cause(cx, event)?;
            Rule::DoesntTrigger { source: cx.optional(source, matched)?.unwrap_or_else(anything), cause }
        }
        GameRule::TriggersAgain(event, source) => {
            let cause = cx.optional(event, cause)?;
            Rule::TriggersAgain { source: cx.aside(|cx| matched(cx, source))?, cause }
        }
        GameRule::HandSize(whose, size) => {
            let who = possessive(cx, whose)?;
            match size {
                HandSize::IncreasedBy(more) => Rule::HandSizeChange(who, amount(cx, more)?),
                HandSize::ReducedBy(less) => Rule::HandSizeChange(who, times(Amount::Is(-1), amount(cx, less)?)),
                HandSize::Is(size) => Rule::HandSize(who, amount(cx, size)?),
            }
        }
        GameRule::UntapDuringOthersSteps(permanents) => Rule::UntapsWithOthers(listed(cx, permanents)?),
        GameRule::AttackersAtMost(most) => Rule::AttackersAtMost(*most),
        GameRule::BlockersAtMost(most) => Rule::BlockersAtMost(*most),
        GameRule::PayLifeFor(color) => Rule::PaysLifeFor(Group::You, *color),
        GameRule::AdditionalVote { is_optional } => Rule::ExtraVote(Group::You, *is_optional),
        GameRule::DamageCantBePrevented => Rule::DamageCantBePrevented,
        GameRule::ItsDamageCantBePrevented => Rule::Unpreventable(Group::This),
        GameRule::CombatDamageCantBePrevented(sources) => {
            let source = cx.optional(sources, listed)?.unwrap_or_else(anything);
            Rule::UnpreventableTo { source, to: anyone(), combat: Some(true) }
        }
        GameRule::DamageLeavesLoyalty(planeswalkers) => Rule::DamageLeavesLoyalty(matched(cx, planeswalkers)?),
        GameRule::DamageCantBeRedirected { source, to, or_prevented } => {
            let source = cx.optional(source, matched)?.unwrap_or_else(anything);
            let to = cx.optional(to, matched)?.unwrap_or_else(anyone);
            let unpreventable = Rule::UnpreventableTo { source: source.clone(), to: to.clone(), combat: None };
            let rules = or_prevented.then_some(unpreventable).into_iter();
            return Some(rules.chain([Rule::DamageCantBeRedirected { source, to }]).collect());
        }
        GameRule::RevealsDraws(who) => Rule::RevealsDraws(listed(cx, who)?),
        GameRule::DamageLeavesLife(least) => Rule::DamageLeavesLife(Group::You, Amount::Is(*least)),
        GameRule::ProducesInstead { what, at_least, mana, just_one } => {
            let (what, mana) = (matched(cx, what)?, ManaTypeChoice::These(*mana));
            Rule::ProducesInstead { what, at_least: *at_least, mana, just_one: *just_one }
        }
        GameRule::EachProducesInstead(each) => {
            return cx.each(each, |cx, (what, mana)| {
                let mana = ManaTypeChoice::These(ManaTypes::only(*mana));
                Some(Rule::ProducesInstead { what: matched(cx, what)?, at_least: 1, mana, just_one: false })
            });
        }
        GameRule::UnspentManaBecomes(kind) => Rule::UnspentManaBecomes(Group::You, *kind),
        GameRule::DamageByCantBePrevented(source) => Rule::Unpreventable(listed(cx, source)?),
        GameRule::NoLegendRule(permanents) => {
            Rule::IgnoresLegendRule(cx.optional(permanents, listed)?.unwrap_or(Group::Permanents(Vec::new())))
        }
        GameRule::LethalDamageByPower(creatures) => Rule::LethalByPower(listed(cx, creatures)?),
        GameRule::ManaTimes(tapped, factor) => {
            Rule::ManaTimes(narrowed(matched(cx, tapped)?, vec![Filter::ControlledBy(Group::You)]), *factor)
        }
    };
    Some(vec![rule])
}
