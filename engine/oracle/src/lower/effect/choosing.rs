//! Choices that are made on resolution: of objects, of piles, and of colours, names and numbers.

use crate::lower::noun;
use crate::lower::phrase::affected;
use crate::lower::prelude::*;
use crate::syntax::choosing::{Aspect, Choose, Chosen, Naming, Quality, Separate, What};
use crate::syntax::phrase::{Ending, NounPhrase};

pub fn choose(cx: &mut Context, tree: &Choose, who: &Group) -> Option<Effect> {
    cx.read(tree, |cx, what| match what {
        What::NewTargets(spell) => known(cx, spell).filter(|_| *who == Group::You).map(Effect::ChooseNewTargets),
        What::Pile => pile(cx, who),
        What::FromAmong(pool, kinds) => from_among(cx, pool, kinds, who),
        What::CounterOn(holder) => {
            let naming = NamedChoice::CounterOn(known(cx, holder)?);
            cx.facts.push(Fact::KindOfCounter);
            name(cx, who, naming, [])
        }
        What::Both(first, second) => {
            let both = [choose(cx, first, who)?, choose(cx, second, who)?];
            both.iter().all(|it| matches!(it, Effect::Name { .. })).then(|| sequence(both))
        }
        What::TwoColors => {
            let first = name(cx, who, NamedChoice::Color, [Link::Color])?;
            Some(sequence([first, name(cx, who, NamedChoice::SecondColor, [])?]))
        }
        What::Naming(tree) => {
            let (naming, link) = naming(cx, tree)?;
            name(cx, who, naming, [link])
        }
        What::Words { words, come_again } => {
            require(*come_again || cx.scope.entering)?;
            name(cx, who, NamedChoice::Word(words.clone()), words.iter().copied().map(Link::Word))
        }
        What::Player(players) if cx.scope.entering => {
            let players = phrase(cx, players)?.group;
            name(cx, who, NamedChoice::Player(players), [Link::Player])
        }
        What::Player(players) => things(cx, players, &Ending::default(), who),
        What::Things(tree, ending) => things(cx, tree, ending, who),
    })
}

/// The object keeps it until a linked ability reveals it.
pub fn choose_secretly(cx: &mut Context, tree: &Choose, who: &Group) -> Option<Effect> {
    let Effect::Name { who, naming } = cx.scoped(|scope| scope.entering = true, |cx| choose(cx, tree, who))? else {
        return None;
    };
    Some(Effect::Name { who, naming: NamedChoice::Secret(Box::new(naming)) })
}

fn pile(cx: &mut Context, who: &Group) -> Option<Effect> {
    let (pool, piles) =
        cx.latest(|fact| if let Fact::Piles(pool, piles) = fact { Some((pool.clone(), piles.clone())) } else { None })?;
    cx.facts.extend([Fact::Produces(pool.by(cx.result())), Fact::Took { pool, taken: cx.result() }]);
    Some(Effect::ChoosePile { who: who.clone(), piles })
}

/// A choice that the object keeps, for linked abilities (CR 607.2d).
fn name(cx: &mut Context, who: &Group, naming: NamedChoice, links: impl IntoIterator<Item = Link>) -> Option<Effect> {
    // One choice is kept, so only one player can make it.
    require(!matches!(
        who,
        Group::Opponents | Group::OpponentsOf(_) | Group::Players(_) | Group::Member | Group::Actor
    ))?;
    cx.facts.extend(links.into_iter().map(Fact::Gives));
    Some(Effect::Name { who: who.clone(), naming })
}

fn things(cx: &mut Context, tree: &NounPhrase, ending: &Ending, who: &Group) -> Option<Effect> {
    let start = cx.mark();
    let mut object = phrase(cx, tree)?;
    // CR 609.7a
    if let Group::Objects(filters) = &object.group
        && object.mention.sort == Sort::OBJECT
    {
        object.group = Group::Sources(filters.clone());
    }
    if object.how == How::Known {
        // Targets were chosen as the spell or ability was put on the stack.
        cx.facts.push(Fact::Produces(object.mention));
        require(cx.targets.len() > start.targets)?;
        if *who != Group::You {
            require(cx.targets.len() == start.targets + 1 && matches!(who, Group::Event(_) | Group::ControllerOf(_)))?;
            cx.targets.last_mut()?.chooser = Some(who.clone());
        }
        return Some(Effect::NOTHING);
    }
    if object.pool.is_none() {
        let pool = Mention { plural: true, ..object.mention.by(cx.note(object.group.clone())?) };
        cx.facts.push(Fact::Took { pool, taken: cx.result() });
    }
    let Selection::Some(choice) = affected(cx, object, ending)? else { return None };
    Some(one_for_each_quality(who, &choice).unwrap_or_else(|| Effect::Choose { who: who.clone(), choice: *choice }))
}

/// "from among the permanents they control an artifact and a land": one permanent may be chosen for several of them.
fn from_among(cx: &mut Context, pool: &syntax::noun::Description, kinds: &[NounPhrase], who: &Group) -> Option<Effect> {
    let pool = noun::description(cx, pool).filter(|pool| matches!(pool.group, Group::Permanents(_)))?;
    let kinds = cx.each(kinds, phrase)?;
    let is_several = matches!(who, Group::Players(_) | Group::Opponents);
    let chooser = if is_several { &Group::Actor } else { who };
    let choose = |kind: Phrase| {
        let Selection::Some(mut choice) = kind.selection()? else { return None };
        choice.from = narrowed(pool.group.clone(), filters_of(&choice.from).to_vec());
        let one =
            || (choice.count == Count::ONE).then(|| Effect::Choose { who: chooser.clone(), choice: (*choice).clone() });
        one_for_each_quality(chooser, &choice).or_else(one)
    };
    let choices = sequence(kinds.into_iter().map(choose).collect::<Option<Vec<_>>>()?);
    let all = Mention { plural: true, ..pool.mention.by(pool.group.clone()) };
    cx.facts.extend([Fact::Produces(all.by(cx.result())), Fact::Took { pool: all, taken: cx.result() }]);
    // CR 101.4: each player makes all their choices before the next one does.
    Some(match is_several {
        true => Effect::InTurn { who: who.clone(), order: PlayerOrder::FromActivePlayer, effect: Box::new(choices) },
        false => choices,
    })
}

/// "A land of each basic land type" is one choice for each type, so a land with two of them can be chosen twice.
fn one_for_each_quality(who: &Group, choice: &Choice) -> Option<Effect> {
    let Some(ChoiceRestriction::OnePer { each, must: true }) = &choice.together else { return None };
    let qualities = match each {
        Characteristic::Color => Color::ALL.map(Filter::Color),
        Characteristic::BasicLandType => {
            ["Plains", "Island", "Swamp", "Mountain", "Forest"].map(|name| Filter::Subtype(Subtype::new(name)))
        }
        _ => return None,
    };
    let choices = |who: &Group| {
        sequence(qualities.clone().map(|quality| Effect::Choose {
            who: who.clone(),
            choice: Choice::one(narrowed(choice.from.clone(), vec![quality])),
        }))
    };
    Some(match who {
        // CR 101.4: each player makes all their choices before the next one does.
        Group::Players(_) | Group::Opponents => Effect::InTurn {
            who: who.clone(),
            order: rummage_model::PlayerOrder::FromActivePlayer,
            effect: Box::new(choices(&Group::Actor)),
        },
        _ => choices(who),
    })
}

/// CR 700.3
pub fn separate(cx: &mut Context, tree: &Separate, who: &Group) -> Option<Effect> {
    let all = phrase(cx, &tree.0)?;
    let pool = Mention { plural: true, ..all.mention.by(cx.keep(all.clone().listed()?)?) };
    let (variable, first) = cx.used_variable()?;
    let second = narrowed(pool.group.clone(), vec![other_than(first.clone())]);
    let choice =
        Choice { end: Some("for the first of two piles".into()), ..Choice::new(Count::AnyNumber, pool.group.clone()) };
    cx.facts.push(Fact::Piles(pool, [first.clone(), second]));
    if !tree.1 {
        return Some(remember(variable, Effect::Choose { who: who.clone(), choice }));
    }
    let choice = Choice { end: Some("for the face-up pile".into()), ..choice };
    let face_up = remember(variable, Effect::Choose { who: who.clone(), choice });
    Some(sequence([face_up, Effect::Reveal { who: who.clone(), what: first.into() }]))
}

fn one_of_types(types: impl Iterator<Item = CardType>) -> (NamedChoice, Link) {
    (NamedChoice::Word(types.map(|card_type| Word::from(card_type.name())).collect()), Link::CardType)
}

fn naming(cx: &mut Context, tree: &Naming) -> Option<(NamedChoice, Link)> {
    Some(match tree {
        Naming::Color => (NamedChoice::Color, Link::Color),
        Naming::ColorOtherThan(color) => (NamedChoice::ColorBut(*color), Link::Color),
        Naming::OneOfColors(colors) => (NamedChoice::ColorAmong(colors.clone()), Link::Color),
        Naming::OneOfSubtypes(subtypes) => {
            let are_basic = subtypes.iter().all(|subtype| subtype.basic_land_color().is_some());
            (NamedChoice::SubtypeAmong(subtypes.clone()), if are_basic { Link::LandType } else { Link::CreatureType })
        }
        Naming::CreatureType => (NamedChoice::CreatureType, Link::CreatureType),
        Naming::CreatureTypeOtherThan(barred) => (NamedChoice::CreatureTypeBut(*barred), Link::CreatureType),
        Naming::BasicLandType => (NamedChoice::BasicLandType, Link::LandType),
        Naming::LandType => (NamedChoice::Subtype(SubtypeKind::Land), Link::CreatureType),
        Naming::NonbasicLandType => (NamedChoice::NonbasicLandType, Link::CreatureType),
        Naming::PlaneswalkerType => (NamedChoice::Subtype(SubtypeKind::Planeswalker), Link::CreatureType),
        Naming::CardType => one_of_types(CardType::ALL.into_iter().filter(|it| *it <= CardType::Sorcery)),
        Naming::OneOfTypes(types) => one_of_types(types.iter().copied()),
        Naming::CardTypeOtherThan(barred) => {
            one_of_types(CardType::ALL.into_iter().filter(|it| *it <= CardType::Sorcery && !barred.contains(it)))
        }
        Naming::Number => (NamedChoice::Number(Amount::Is(0), Amount::Is(i32::MAX)), Link::Number),
        Naming::NumberBetween(least, most) => {
            (NamedChoice::Number(amount(cx, least)?, amount(cx, most)?), Link::Number)
        }
        Naming::NameOfNoBasicLand => {
            let basic_land = Filter::AllOf(vec![Filter::Supertype(Supertype::Basic), Filter::Type(CardType::Land)]);
            (NamedChoice::CardName(vec![basic_land.negated()]), Link::Name)
        }
        Naming::Name(card) => {
            let Group::Objects(filters) = noun::description(cx, card)?.group else { return None };
            (NamedChoice::CardName(filters.into_iter().skip(1).collect()), Link::Name)
        }
    })
}

/// What the choice is of.
pub fn chosen(cx: &mut Context, tree: &Chosen) -> Option<Characteristic> {
    cx.read(&tree.0, |cx, quality| match *quality {
        Quality::OfYourChoice(chosen) => {
            let naming = match chosen {
                Characteristic::Color => NamedChoice::Color,
                Characteristic::CardType => {
                    let in_play = CardType::ALL.into_iter().filter(|card_type| *card_type <= CardType::Sorcery);
                    NamedChoice::Word(in_play.map(|card_type| card_type.name().to_lowercase().into()).collect())
                }
                Characteristic::BasicLandType => NamedChoice::BasicLandType,
                _ => NamedChoice::CreatureType,
            };
            cx.beforehand(Effect::Name { who: Group::You, naming }).map(|()| chosen)
        }
        Quality::TheChosen(aspect) => {
            let (chosen, link) = linked_choice(cx, aspect);
            cx.needs(link).map(|()| chosen)
        }
        Quality::That(aspect)
            if let Some(each) =
                cx.latest(|fact| if let Fact::EachQuality(each) = fact { Some(*each) } else { None }) =>
        {
            matches!((aspect, each), (Aspect::Color, Characteristic::Color) | (Aspect::Type, Characteristic::CardType))
                .then_some(each)
        }
        Quality::That(aspect) => {
            let (chosen, link) = linked_choice(cx, aspect);
            let is_just_chosen =
                |fact: &Fact| matches!(fact, Fact::Before(Effect::Name { naming: NamedChoice::Color, .. }));
            if aspect == Aspect::Color && cx.known().any(is_just_chosen) {
                return Some(chosen);
            }
            require(cx.given().any(|given| given == link))?;
            cx.needs(link).map(|()| chosen)
        }
    })
}

/// The choice that a quality was settled by. "Type" is of the kind that the card has a player choose.
fn linked_choice(cx: &Context, aspect: Aspect) -> (Characteristic, Link) {
    let is_given = |link| cx.given().any(|given| given == link);
    match aspect {
        Aspect::Color => (Characteristic::Color, Link::Color),
        Aspect::Name => (Characteristic::Name, Link::Name),
        Aspect::Type if is_given(Link::LandType) => (Characteristic::BasicLandType, Link::LandType),
        Aspect::Type if is_given(Link::CardType) => (Characteristic::CardType, Link::CardType),
        Aspect::Type => (Characteristic::CreatureType, Link::CreatureType),
    }
}
