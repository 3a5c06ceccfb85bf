//! What objects are or become: "a 4/4 red Dragon artifact creature with flying".

use super::prelude::*;
use super::{amount as amounts, keyword, term};

/// "legendary 4/4 red Dragon creature"
#[derive(Default)]
pub struct Look {
    pub size: Option<(Amount, Amount)>,
    pub colors: Option<Colors>,
    pub types: TypeLine,
}

pub fn look(p: &mut Parser) -> Option<Look> {
    let start = p.mark();
    let mut look = Look::default();
    let supertypes = |p: &mut Parser| {
        std::iter::from_fn(|| p.word(|word| term::supertype_named(&word.lower))).collect::<Supertypes>()
    };
    look.types.supertypes = supertypes(p);
    look.size = p.attempt(amounts::size);
    look.colors = p.attempt(term::colors);
    look.types.supertypes = look.types.supertypes.union(supertypes(p));
    loop {
        if let Some((subtype, _)) = term::subtype(p) {
            look.types.subtypes.push(subtype);
        } else if let Some((card_type, _)) = p.word(|word| term::card_type_named(&word.lower)) {
            look.types.types.insert(card_type);
        } else {
            return require(!p.since(&start).is_empty()).map(|()| look);
        }
    }
}

pub fn sized((power, toughness): (Amount, Amount)) -> [Change; 2] {
    [Change::SetPower(power), Change::SetToughness(toughness)]
}

/// After "becomes" or "is": "a 3/3 Elemental creature with haste that's still a land", "black", "the chosen type".
pub fn being(p: &mut Parser, subject: &Mention) -> Option<Vec<Change>> {
    if p.eat("every creature type") {
        return Some(vec![Change::AllCreatureTypes]);
    }
    if p.eat("every basic land type in addition to its|their other types") {
        return Some(vec![Change::AddSubtypes(term::basic_land_types())]);
    }
    if let Some(basic_too) =
        p.table(&[("every land type in addition to its other types", true), ("every nonbasic land type", false)])
    {
        let types = SubtypeKind::Land.listed().iter().map(|name| Subtype::new(name));
        return Some(vec![Change::AddSubtypes(
            types.filter(|it| basic_too || it.basic_land_color().is_none()).collect(),
        )]);
    }
    if let Some(chosen) = p
        .attempt(super::choosing::chosen)
        .filter(|it| matches!(it, Characteristic::Color | Characteristic::CreatureType | Characteristic::BasicLandType))
    {
        let adds = p.eat("in addition to its|their other creature? types|colors");
        return Some(vec![if adds { Change::AddChosen(chosen) } else { Change::SetChosen(chosen) }]);
    }
    p.eat("a|an");
    let mut look = look(p)?;
    if let Some(more) =
        p.after("and", |p| self::look(p).filter(|it| it.types.is(CardType::Land) && p.at("in addition")))
    {
        look.types.types = look.types.types.union(more.types.types);
        look.types.subtypes.extend(more.types.subtypes);
    }
    look.types.supertypes = look
        .types
        .supertypes
        .union(p.after("and", |p| p.word(|word| term::supertype_named(&word.lower))).into_iter().collect());
    let (mut abilities, mut all_types) = (Vec::new(), false);
    let mut with = |p: &mut Parser, look: &mut Look| {
        let mut joint = "with";
        while p
            .after(joint, |p| {
                if let Some(size) = p.attempt(|p| base_size(p, subject)) {
                    look.size = Some(size);
                } else if p.eat("all creature types") {
                    all_types = true;
                } else {
                    abilities.extend(keyword::granted(p)?);
                }
                Some(())
            })
            .is_some()
        {
            joint = ",? and";
        }
    };
    with(p, &mut look);
    let (adds_colors, mut adds) = p
        .table(&[
            ("in addition to its|their|his|her other colors and types", (true, true)),
            ("in addition to its|their other colors", (true, false)),
            ("in addition to its|their|his|her other creature|land? types", (false, true)),
        ])
        .unwrap_or_default();
    adds |= p.eat("that's still a|an land|planeswalker|artifact|enchantment") || p.eat("that are still lands");
    // CR 205.1b: "It's still a land" in the next sentence says the same.
    adds |= p.comes(STILL);
    with(p, &mut look);
    let replaces = p.ahead("loses all other") && p.ahead("card types");
    p.facts.extend((replaces && !look.types.types.is_empty()).then_some(Fact::SetTypes));
    let mut changes = changes_of(look, adds_colors, adds, subject)?;
    for change in changes.iter_mut().filter(|_| replaces) {
        if let Change::AddTypes(types) = change {
            *change = Change::SetTypes(*types);
        }
    }
    changes.extend(all_types.then_some(Change::AllCreatureTypes));
    changes.extend(abilities.into_iter().map(Change::Gain));
    Some(changes)
}

/// "base power and toughness 1/1", "power and toughness each equal to its mana value"
pub fn base_size(p: &mut Parser, subject: &Mention) -> Option<(Amount, Amount)> {
    p.expect("base? power and base? toughness")?;
    let each = if matches!(subject.group, Group::Candidate) || subject.plural {
        subject.member(Group::Recipient)
    } else {
        subject.clone()
    };
    let equal = p.after("each equal to", |p| p.about(each, amount));
    equal.map(|size| (size.clone(), size)).or_else(|| amounts::size(p))
}

const STILL: &str = "it's|they're|he's|she's still a|an? land|lands|planeswalker|artifact|enchantment";

/// Takes the "It's still a land" that an effect has already been made to agree with.
pub fn still(p: &mut Parser, effect: &Effect) {
    let adds = |change: &Change| matches!(change, Change::AddTypes(_) | Change::AddSubtypes(_));
    let adds = |effect: &Continuous| matches!(effect, Continuous::Modify(_, changes) if changes.iter().any(adds));
    if effect.any(&|part| matches!(part, Effect::Apply(effects, _) if effects.iter().any(adds))) {
        p.after(".?", |p| p.expect(STILL));
    }
}

fn changes_of(look: Look, adds_colors: bool, adds: bool, subject: &Mention) -> Option<Vec<Change>> {
    let TypeLine { supertypes, types, subtypes } = look.types;
    let mut changes = Vec::new();
    // CR 205.1b: becoming an artifact creature keeps the other types.
    let keeps = adds || types.contains(CardType::Artifact) && types.contains(CardType::Creature);
    if !types.is_empty() {
        changes.push(if keeps { Change::AddTypes(types) } else { Change::SetTypes(types) });
    }
    if !supertypes.is_empty() {
        changes.push(Change::AddSupertypes(supertypes));
    }
    if !subtypes.is_empty() {
        let fits = |subtype: &Subtype| {
            subtype.kind().card_types().iter().any(|its| types.contains(its) || subject.may_be(its))
        };
        require(subtypes.iter().all(fits))?;
        changes.push(if adds {
            Change::AddSubtypes(subtypes.to_vec())
        } else {
            Change::SetSubtypes(subtypes.to_vec())
        });
    }
    changes.extend(
        look.colors.map(|colors| if adds_colors { Change::AddColors(colors) } else { Change::SetColors(colors) }),
    );
    changes.extend(look.size.into_iter().flat_map(sized));
    Some(changes)
}

/// After "except": "it has haste and it's a 1/1 Spirit in addition to its other types" (CR 707.9).
pub fn exceptions(p: &mut Parser) -> Option<Vec<Change>> {
    let exception = |p: &mut Parser| {
        let legendary = Supertypes::only(Supertype::Legendary);
        if let Some(name) = p.after("its|his|her name is", term::proper_name) {
            return Some(vec![Change::SetName(name)]);
        }
        if p.eat("it has no mana cost") {
            return Some(vec![Change::NoManaCost]);
        }
        if p.after("it|he|she has", this).is_some() {
            return p.expect("'s other abilities").map(|()| vec![Change::GainOtherAbilities]);
        }
        if p.eat("it|he|she has this ability") {
            return Some(vec![Change::GainThisAbility]);
        }
        if p.eat("it loses all other card types") {
            return require(p.known().any(|fact| matches!(fact, Fact::SetTypes))).map(|()| Vec::new());
        }
        if p.eat("it's|they're|he's|she's not legendary")
            || p.eat("the? it|they|token|tokens|copy isn't|aren't legendary")
        {
            return Some(vec![Change::RemoveSupertypes(legendary)]);
        }
        if p.eat("it's|they're|he's|she's") || p.eat("that? the? token|tokens|copy? is|are") {
            return being(p, &Mention::one(Group::Candidate, Sort::PERMANENT));
        }
        let abilities = p.after("the? it|he|she|they|token|tokens? has|have", |p| {
            p.scoped(|scope| scope.gives_to_card = true, keyword::granted)
        })?;
        let this_too = p.eat(",? and this ability").then_some(Change::GainThisAbility);
        Some(abilities.into_iter().map(Change::Gain).chain(this_too).collect())
    };
    let mut changes = p.attempt(exception)?;
    while let Some(more) = first!(p, |p| p.after(", and?", exception), |p| p.after("and", exception)) {
        changes.extend(more);
    }
    Some(changes)
}
