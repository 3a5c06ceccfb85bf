//! Predicates that change an object's characteristics (CR 613.1).

use crate::lower::amount::boost;
use crate::lower::prelude::*;
use crate::lower::{change, keywords};
use crate::syntax::modification::{Lost, Modification, Modifier};

pub fn modification(cx: &mut Context, tree: &Modification, subject: &Phrase) -> Option<Vec<Change>> {
    let sort = subject.mention.sort;
    let is_resolving = subject.group == Group::This && cx.source.is_spell() && !cx.scope.is_static && !cx.scope.granted;
    require(!sort.meets(Sort::PLAYER.or(Sort::ABILITY)) && !is_resolving)?;
    let is_this_spell = subject.group == Group::This && sort.meets(Sort::SPELL) && cx.scope.is_static;
    let is_card = !sort.meets(Sort::PERMANENT) || tree.speaks_of_suspend || is_this_spell && tree.speaks_of_cascade;
    cx.scoped(|scope| scope.gives_to_card = is_card, |cx| changes(cx, &tree.modifier, subject))
}

fn changes(cx: &mut Context, tree: &Modifier, subject: &Phrase) -> Option<Vec<Change>> {
    Some(match tree {
        Modifier::Gets { twice, boost: tree } => {
            // "It" is not a Treasure that has just been created.
            require(subject.mention.may_be(CardType::Creature) || !matches!(subject.group, Group::Remembered(_)))?;
            let factor = Amount::Is(if *twice { 2 } else { 1 });
            let (power, toughness) = boost(cx, tree)?;
            vec![Change::Boost(times(factor.clone(), power), times(factor, toughness))]
        }
        Modifier::GetsXAndY(x, y) => {
            let x = amount(cx, x)?;
            // In "X is that card's power and Y is its toughness", both are the card's.
            let y = match &x {
                Amount::Total(_, whose) => {
                    cx.about(Mention::one(Group::clone(whose), Sort::OBJECT), |cx| amount(cx, y))
                }
                _ => amount(cx, y),
            };
            vec![Change::Boost(x, y?)]
        }
        Modifier::HasBaseSize(size, keywords) => {
            let gains = keywords.iter().map(|keyword| Change::Gain((*keyword).into()));
            change::sized(change::base_size(cx, size, &subject.mention)?).into_iter().chain(gains).collect()
        }
        Modifier::HasBasePower(power) => vec![Change::SetPower(amount(cx, power)?)],
        Modifier::HasBaseToughness(toughness) => vec![Change::SetToughness(amount(cx, toughness)?)],
        Modifier::HasSizeAndTypesOf(other) => {
            let other = cx.aside(|cx| known(cx, other))?;
            let size = (Amount::of(Value::Power, other.clone()), Amount::of(Value::Toughness, other.clone()));
            [Change::CreatureTypesOf(other)].into_iter().chain(change::sized(size)).collect()
        }
        Modifier::HasActivatedAbilitiesOf(others) => vec![Change::GainActivatedOf(cx.aside(|cx| listed(cx, others))?)],
        Modifier::HasAbilitiesOfStickersOn(bearers) => {
            vec![Change::GainOfStickersOn(one_or(cx.aside(|cx| cx.each(bearers, listed))?, Group::Union))]
        }
        Modifier::HasAllCreatureTypes => vec![Change::AllCreatureTypes],
        Modifier::HasLoyaltyAbilitiesOf(others) => {
            vec![Change::GainNamedOf(cx.aside(|cx| listed(cx, others))?, vec!["loyalty".into()])]
        }
        Modifier::HasAllBasicLandTypes => vec![Change::AddSubtypes(crate::lower::term::basic_land_types())],
        Modifier::IsNotOfSubtype(subtype) => vec![Change::RemoveSubtype(*subtype)],
        Modifier::IsNotA(card_type) => vec![Change::RemoveTypes(CardTypes::only(*card_type))],
        Modifier::IsNoLonger(supertype) => vec![Change::RemoveSupertypes(Supertypes::only(*supertype))],
        Modifier::Has(abilities) => {
            let given = if subject.group == Group::This { keywords::own } else { keywords::granted };
            let abilities = cx.scoped(|scope| scope.has_granter = !scope.granted, |cx| given(cx, abilities))?;
            let gain = |it: Ability| if it.refers_to_granter() { Change::GainReferring(it) } else { Change::Gain(it) };
            abilities.into_iter().map(gain).collect()
        }
        Modifier::CantHave(keywords) => keywords.iter().copied().map(Change::CantHave).collect(),
        Modifier::LosesAllOther { abilities, types } => {
            require(!types || change::has_set_types(cx))?;
            abilities.then_some(Change::LoseAllAbilities).into_iter().collect()
        }
        Modifier::LosesLandTypesAndAbilities => {
            vec![Change::RemoveSubtypes(SubtypeKind::Land), Change::LoseAllAbilities]
        }
        Modifier::LosesAllAbilities => vec![Change::LoseAllAbilities],
        Modifier::LosesNonmanaAbilities => vec![Change::LoseNonmanaAbilities],
        // The rules know only an activated ability as the one that is resolving.
        Modifier::LosesThisAbility => {
            require(!cx.scope.is_static && !cx.known().any(|fact| matches!(fact, Fact::EventAmount)))?;
            vec![Change::LoseThisAbility]
        }
        Modifier::HasNonmanaAbilitiesOf(others) => {
            vec![Change::GainNamedOf(cx.aside(|cx| listed(cx, others))?, vec!["nonmana".into()])]
        }
        Modifier::LosesAllCreatureTypes => vec![Change::RemoveSubtypes(SubtypeKind::Creature)],
        Modifier::Loses(abilities) => abilities.iter().copied().map(lost).collect(),
        // The duration is the predicate's.
        Modifier::BecomesCopy { original, duration: _, except } => {
            let original = cx.opposite(&subject.group, |cx| phrase(cx, original))?;
            let original = match original.how {
                How::Known => original.group,
                _ => cx.pick(original.matched().filter(is_listable)?)?,
            };
            // CR 707.2c
            require(!cx.scope.is_static || filters_of(&original).contains(&Filter::WasChosen))?;
            vec![Change::CopyOf(original, cx.optional(except, change::exceptions)?.unwrap_or_default())]
        }
        Modifier::LosesQuoted(abilities) => {
            crate::lower::keywords::granted(cx, abilities)?.into_iter().map(Change::LoseAbility).collect()
        }
        Modifier::IsNotLegendary => vec![Change::RemoveSupertypes(Supertypes::only(Supertype::Legendary))],
        Modifier::IsNotACreature => vec![Change::RemoveTypes(CardTypes::only(CardType::Creature))],
        Modifier::Is(being) => change::being(cx, being, &subject.mention)?,
    })
}

pub fn lost(ability: Lost) -> Change {
    match ability {
        Lost::Keyword(keyword) => Change::Lose(keyword),
        Lost::Protection => Change::LoseProtection,
        Lost::Every(name) => Change::LoseExpanded(name.into()),
    }
}
