//! Effects that make spells and abilities cost more or less (CR 601.2f).

use crate::lower::amount::for_each;
use crate::lower::predicate;
use crate::lower::prelude::*;
use crate::syntax::cost_change::{self as tree, Abilities, CostChange, Direction};

pub fn cost_modifier(cx: &mut Context, modifier: &tree::CostModifier) -> Option<CostModifier> {
    match modifier {
        tree::CostModifier::AdditionalLife(life) => Some(CostModifier::Extra(vec![Cost::Life(amount(cx, life)?)])),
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

pub fn cost_change(cx: &mut Context, change: &CostChange) -> Option<Rule> {
    Some(match change {
        CostChange::NthSpell(spell, modifier) => {
            Rule::SpellsCost(predicate::nth_spell(cx, spell)?.group, cost_modifier(cx, modifier)?)
        }
        CostChange::Spells(spells, modifier) => {
            let spells = phrase(cx, spells).filter(Phrase::is_whole)?.group;
            Rule::SpellsCost(with_one_caster(spells)?, cost_modifier(cx, modifier)?)
        }
        CostChange::AlternativeCost(name, mana, each) => {
            let spells = Group::Spells(vec![Filter::ControlledBy(Group::You), Filter::PaidFor((*name).into())]);
            Rule::SpellsCost(spells, CostModifier::Less(mana.clone(), for_each(cx, each, Amount::ONE)?))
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
    })
}

/// In "white spells and black spells you cast" the last words are said of both.
fn with_one_caster(spells: Group) -> Option<Group> {
    let Group::Union(parts) = &spells else { return Some(spells) };
    let caster = filters_of(parts.last()?).iter().filter(|it| matches!(it, Filter::ControlledBy(_))).cloned().collect();
    Some(narrowed(spells, caster))
}
