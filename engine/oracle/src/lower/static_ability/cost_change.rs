//! Effects that make spells and abilities cost more or less (CR 601.2f).

use crate::lower::amount::for_each;
use crate::lower::predicate;
use crate::lower::prelude::*;
use crate::syntax::cost_change::{self as tree, Abilities, CostChange, Direction};

pub fn cost_modifier(cx: &mut Context, modifier: &tree::CostModifier) -> Option<CostModifier> {
    match modifier {
        tree::CostModifier::AdditionalLife(life) => Some(CostModifier::Extra(vec![Cost::Life(amount(cx, life)?)])),
        tree::CostModifier::Additional(cost) => {
            crate::lower::casting_terms::own_cost(cx, cost).map(CostModifier::Extra)
        }
        tree::CostModifier::Mana(mana, direction, each) => {
            let (mana, count) = match mana {
                tree::Mana::X => (ManaCost::generic(1), cx.x()?),
                tree::Mana::Fixed(mana) => (mana.clone(), Amount::ONE),
            };
            let count = for_each(cx, each, count)?;
            Some(match direction {
                Direction::More => CostModifier::More(mana, count),
                Direction::Less => CostModifier::Less(mana, count),
                Direction::LessToOne => CostModifier::LessToOne(mana, count),
                Direction::LessColored => CostModifier::LessColored(mana, count),
            })
        }
    }
}

pub fn cost_change(cx: &mut Context, change: &CostChange) -> Option<Vec<Rule>> {
    Some(vec![match change {
        CostChange::NthSpell(spell, modifier) => {
            Rule::SpellsCost(predicate::nth_spell(cx, spell)?.group, cost_modifier(cx, modifier)?)
        }
        CostChange::Spells { spells, during, modifier, cant_be_countered } => {
            let spells = with_one_caster(phrase(cx, spells).filter(Phrase::is_whole)?.group)?;
            let during = cx.optional(during, crate::lower::time::period)?.map(such_that);
            let spells = narrowed(spells, during.into_iter().collect());
            // "That player" is whoever casts it.
            let is_anyones = filters_of(&spells).contains(&Filter::ControlledBy(everyone()));
            let modifier = cx.about(Mention::one(Group::Recipient, Sort::SPELL), |cx| {
                cx.mentions.extend(is_anyones.then(|| Mention::player(Group::Actor)));
                cost_modifier(cx, modifier)
            })?;
            let protection =
                cant_be_countered.then(|| Rule::CantBeCountered(narrowed(spells.clone(), vec![Filter::WasCast(None)])));
            return Some([Rule::SpellsCost(spells, modifier)].into_iter().chain(protection).collect());
        }
        CostChange::NthOfEachPlayerIsFree(nth, spells) => {
            let spells = crate::lower::noun::description(cx, spells)?.group;
            let so_far =
                crate::lower::history::how_often(Trigger::Casts { who: Group::Candidate, spell: spells.clone() });
            let is_next = Condition::Compare(so_far, Comparison::Equal, Amount::Is(i32::from(*nth) - 1));
            let who = Group::Players(vec![such_that(Condition::TurnOf(Group::Candidate)), such_that(is_next)]);
            Rule::OtherCost(Box::new(Permission {
                terms: CastingTerms::free(),
                ..permission(who, spells, false, true)
            }))
        }
        CostChange::AlternativeCost(name, payers, modifier) => {
            let spells =
                Group::Spells(vec![Filter::ControlledBy(listed(cx, payers)?), Filter::PaidFor((*name).into())]);
            Rule::SpellsCost(spells, cost_modifier(cx, modifier)?)
        }
        CostChange::Abilities { abilities, modifier, unless_mana } => {
            let (who, source, kind) = match abilities {
                Abilities::ActivatedOf(source) => (everyone(), listed(cx, source)?, None),
                Abilities::LoyaltyOf(source) => (everyone(), listed(cx, source)?, Some(ActivatedKind::Loyalty)),
                Abilities::All => (everyone(), anything(), None),
                Abilities::YourOpponents => (Group::Opponents, anything(), None),
                Abilities::YourNonmana => (Group::You, anything(), Some(ActivatedKind::Nonmana)),
            };
            let keyword = kind.or(unless_mana.then_some(ActivatedKind::Nonmana));
            Rule::AbilitiesCost { who, source, keyword, cost_modifier: cost_modifier(cx, modifier)? }
        }
        CostChange::KeywordAbilities(keyword, modifier) => Rule::AbilitiesCost {
            who: Group::You,
            source: anything(),
            keyword: Some(ActivatedKind::Keyword((*keyword).into())),
            cost_modifier: cost_modifier(cx, modifier)?,
        },
    }])
}

/// In "white spells and black spells you cast" the last words are said of both.
fn with_one_caster(spells: Group) -> Option<Group> {
    let Group::Union(parts) = &spells else { return Some(spells) };
    let caster = filters_of(parts.last()?).iter().filter(|it| matches!(it, Filter::ControlledBy(_))).cloned().collect();
    Some(narrowed(spells, caster))
}
