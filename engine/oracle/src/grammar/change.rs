//! What objects are or become: "a 4/4 red Dragon artifact creature with flying".

use super::prelude::*;
use super::{amount as amounts, keyword, quality, term};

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
    if let Some((chosen, _)) = p.after("the chosen", quality::chosen_trait) {
        let adds = p.eat("in addition to its|their other creature? types|colors");
        return Some(vec![if adds { Change::AddChosen(chosen) } else { Change::SetChosen(chosen) }]);
    }
    p.eat("a|an");
    let mut look = look(p)?;
    let mut abilities = Vec::new();
    let mut with = |p: &mut Parser, look: &mut Look| {
        if let Some(size) = p.after("with base power and toughness", amounts::size) {
            look.size = Some(size);
            abilities.extend(p.after("and", keyword::granted).into_iter().flatten());
        }
        abilities.extend(p.after("with", keyword::granted).into_iter().flatten());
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
    adds |= still_follows(p);
    with(p, &mut look);
    let mut changes = changes_of(look, adds_colors, adds, subject)?;
    changes.extend(abilities.into_iter().map(Change::Gain));
    Some(changes)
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

fn still_follows(p: &mut Parser) -> bool {
    let stop = p.rest().iter().position(|word| word.lower == ".").unwrap_or(0);
    p.sees(|p| {
        p.skip(stop + 1);
        p.eat("\"");
        p.expect(STILL)
    })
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
        if p.eat("it's|they're not legendary") || p.eat("the? it|they|token|tokens isn't|aren't legendary") {
            return Some(vec![Change::RemoveSupertypes(legendary)]);
        }
        if p.eat("it's|they're") || p.eat("the? token|tokens is|are") {
            return being(p, &Mention::one(Group::Candidate, Sort::PERMANENT));
        }
        Some(p.after("the? it|they|token|tokens? has|have", keyword::granted)?.into_iter().map(Change::Gain).collect())
    };
    let mut changes = p.attempt(exception)?;
    while let Some(more) = first!(p, |p| p.after(", and?", exception), |p| p.after("and", exception)) {
        changes.extend(more);
    }
    Some(changes)
}
