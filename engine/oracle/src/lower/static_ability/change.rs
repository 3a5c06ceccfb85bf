//! What objects are or become (CR 205.1a-b, 707.9).

use crate::lower::amount::size;
use crate::lower::prelude::*;
use crate::lower::{choosing, keywords, term};
use crate::syntax::change::{BaseSize, Being, Complement, Description, Exception, Exceptions, Still, With};

pub struct Look {
    pub size: Option<(Amount, Amount)>,
    pub colors: Option<Colors>,
    pub types: TypeLine,
}

pub fn look(cx: &mut Context, tree: &syntax::change::Look) -> Option<Look> {
    Some(Look { size: cx.optional(&tree.size, size)?, colors: tree.colors, types: tree.types.clone() })
}

pub fn sized((power, toughness): (Amount, Amount)) -> [Change; 2] {
    [Change::SetPower(power), Change::SetToughness(toughness)]
}

pub fn being(cx: &mut Context, tree: &Being, subject: &Mention) -> Option<Vec<Change>> {
    let land_types = || SubtypeKind::Land.listed().iter().map(|name| Subtype::new(name));
    cx.read(&tree.0, |cx, complement| match complement {
        Complement::EveryCreatureType => Some(vec![Change::AllCreatureTypes]),
        Complement::Also(subtypes) => Some(vec![Change::AddSubtypes(subtypes.clone())]),
        Complement::EveryBasicLandType => Some(vec![Change::AddSubtypes(term::basic_land_types())]),
        Complement::EveryNonbasicLandType => {
            Some(vec![Change::AddSubtypes(land_types().filter(|it| it.basic_land_color().is_none()).collect())])
        }
        Complement::EveryLandType => Some(vec![Change::AddSubtypes(land_types().collect())]),
        Complement::Chosen { chosen, in_addition } => {
            let chosen = choosing::chosen(cx, chosen).filter(|it| {
                matches!(it, Characteristic::Color | Characteristic::CreatureType | Characteristic::BasicLandType)
            })?;
            Some(vec![if *in_addition { Change::AddChosen(chosen) } else { Change::SetChosen(chosen) }])
        }
        Complement::Described(description) => described(cx, description, subject),
    })
}

fn described(cx: &mut Context, tree: &Description, subject: &Mention) -> Option<Vec<Change>> {
    let Look { mut size, colors, types } = look(cx, &tree.look)?;
    let (mut abilities, mut all_creature_types) = (Vec::new(), false);
    let mut name = None;
    for with in &tree.with {
        cx.read(with, |cx, with| {
            match with {
                With::Size(tree) => size = Some(base_size(cx, tree, subject)?),
                With::AllCreatureTypes => all_creature_types = true,
                With::Name(new) => name = Some(*new),
                With::Abilities(tree) => abilities.extend(keywords::granted(cx, tree)?),
            }
            Some(())
        })?;
    }
    cx.facts.extend((tree.loses_card_types && !types.types.is_empty()).then_some(Fact::SetTypes));
    let mut changes = type_changes(cx, types, tree, subject)?;
    changes.extend(colors.map(if tree.keeps_colors { Change::AddColors } else { Change::SetColors }));
    changes.extend(size.into_iter().flat_map(sized));
    changes.extend(name.map(Change::Rename));
    changes.extend(all_creature_types.then_some(Change::AllCreatureTypes));
    changes.extend(abilities.into_iter().map(Change::Gain));
    Some(changes)
}

fn type_changes(cx: &Context, line: TypeLine, tree: &Description, subject: &Mention) -> Option<Vec<Change>> {
    let TypeLine { supertypes, types, subtypes } = line;
    let mut changes = Vec::new();
    if !types.is_empty() {
        // CR 205.1b: becoming an artifact creature keeps the other types.
        let keeps = tree.keeps_types || types.contains(CardType::Artifact) && types.contains(CardType::Creature);
        changes.push(if keeps && !tree.loses_card_types { Change::AddTypes(types) } else { Change::SetTypes(types) });
    }
    if !supertypes.is_empty() {
        changes.push(Change::AddSupertypes(supertypes));
    }
    if !subtypes.is_empty() {
        let fits = |subtype: &Subtype| {
            // A Vehicle may have been crewed.
            let is_vehicle = subject.group == Group::This && cx.source.types().has_subtype("Vehicle");
            let may_be = |its| subject.may_be(its) || is_vehicle && its == CardType::Creature;
            subtype.kind().card_types().iter().any(|its| types.contains(its) || may_be(its))
        };
        require(subtypes.iter().all(fits))?;
        let change = if tree.keeps_types { Change::AddSubtypes } else { Change::SetSubtypes };
        changes.push(change(subtypes.to_vec()));
    }
    Some(changes)
}

/// Whether "loses all other card types" has been seen to already, by setting the types in place of adding to them.
pub fn has_set_types(cx: &Context) -> bool {
    cx.known().any(|fact| matches!(fact, Fact::SetTypes))
}

pub fn base_size(cx: &mut Context, tree: &BaseSize, subject: &Mention) -> Option<(Amount, Amount)> {
    match tree {
        BaseSize::Is(tree) => size(cx, tree),
        BaseSize::SameAs(other) => {
            let other = cx.aside(|cx| crate::lower::reference::object_possessive(cx, other))?;
            Some((Amount::of(Value::Power, other.clone()), Amount::of(Value::Toughness, other)))
        }
        BaseSize::EachEqualTo(equal) => {
            let is_several = subject.group == Group::Candidate || subject.plural;
            let each = if is_several { subject.member(Group::Recipient) } else { subject.clone() };
            cx.about(each, |cx| amount(cx, equal)).map(|size| (size.clone(), size))
        }
    }
}

/// "It's still a land" can only follow an effect that adds to an object's types.
pub fn still(cx: &mut Context, tree: &Still, effect: &Effect) -> Option<()> {
    let Still(Some(node)) = tree else { return Some(()) };
    let adds = |change: &Change| matches!(change, Change::AddTypes(_) | Change::AddSubtypes(_));
    let adds = |effect: &Continuous| matches!(effect, Continuous::Modify(_, changes) if changes.iter().any(adds));
    let adds = |part: &Effect| matches!(part, Effect::Apply(effects, _) if effects.iter().any(adds));
    cx.read(node, |_, ()| require(effect.any(&adds)))
}

pub fn exceptions(cx: &mut Context, tree: &Exceptions) -> Option<Vec<Change>> {
    Some(cx.each(&tree.0, |cx, node| cx.read(node, exception))?.concat())
}

fn exception(cx: &mut Context, tree: &Exception) -> Option<Vec<Change>> {
    match tree {
        Exception::Name(name) => {
            cx.facts.extend((*name == cx.source.face.name).then_some(Fact::GivenThisName));
            Some(vec![Change::SetName(*name)])
        }
        Exception::NoManaCost => Some(vec![Change::NoManaCost]),
        Exception::KeepsColors => Some(vec![Change::KeepsColors]),
        Exception::Loses(ability) => Some(vec![crate::lower::modification::lost(*ability)]),
        // As it enters, no effect has changed its size yet.
        Exception::SizeOf(model) => {
            require(cx.scope.entering).and_then(|()| this(cx, model))?;
            Some(
                sized((Amount::of(Value::BasePower, Group::This), Amount::of(Value::BaseToughness, Group::This)))
                    .into(),
            )
        }
        Exception::StartingLoyalty(loyalty) => Some(vec![Change::StartingLoyalty(*loyalty)]),
        Exception::OtherAbilitiesOf(source) => this(cx, source).map(|()| vec![Change::GainOtherAbilities]),
        Exception::ThisAbility => Some(vec![Change::GainThisAbility]),
        Exception::LosesOtherCardTypes => has_set_types(cx).then(Vec::new),
        Exception::NotLegendary => Some(vec![Change::RemoveSupertypes(Supertypes::only(Supertype::Legendary))]),
        Exception::Is(tree) => being(cx, tree, &Mention::one(Group::Candidate, Sort::PERMANENT)),
        Exception::Has { abilities, this_ability } => {
            let abilities = cx.scoped(|scope| scope.gives_to_card = true, |cx| keywords::granted(cx, abilities))?;
            Some(
                abilities
                    .into_iter()
                    .map(Change::Gain)
                    .chain(this_ability.then_some(Change::GainThisAbility))
                    .collect(),
            )
        }
    }
}
