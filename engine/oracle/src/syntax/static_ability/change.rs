//! What objects are or become: "a 4/4 red Dragon artifact creature with flying".

use rummage_model::{Supertypes, TypeLine};

use crate::syntax::amount::{self, Size};
use crate::syntax::choosing::{self, Chosen};
use crate::syntax::keywords::{self, Granted};
use crate::syntax::prelude::*;
use crate::syntax::term;

const STILL: &str = "it's|they're|he's|she's still a|an? land|lands|planeswalker|artifact|enchantment";

/// "legendary 4/4 red Dragon creature"
#[derive(Clone, Debug, Default)]
pub struct Look {
    pub size: Option<Size>,
    pub colors: Option<Colors>,
    pub types: TypeLine,
}

/// What follows "becomes" or "is".
#[derive(Clone, Debug)]
pub struct Being(pub Node<Complement>);

#[derive(Clone, Debug)]
pub enum Complement {
    EveryCreatureType,
    EveryBasicLandType,
    EveryNonbasicLandType,
    EveryLandType,
    /// "also a Cleric, Rogue, Warrior, and Wizard"
    Also(Vec<Subtype>),
    Chosen {
        chosen: Chosen,
        in_addition: bool,
    },
    Described(Description),
}

#[derive(Clone, Debug)]
pub struct Description {
    pub look: Look,
    pub with: Vec<Node<With>>,
    pub keeps_colors: bool,
    pub keeps_types: bool,
    /// The sentence goes on to say that it loses all other card types.
    pub loses_card_types: bool,
}

#[derive(Clone, Debug)]
pub enum With {
    Size(BaseSize),
    AllCreatureTypes,
    Abilities(Granted),
    Name(Word),
}

#[derive(Clone, Debug)]
pub enum BaseSize {
    EachEqualTo(Amount),
    /// "equal to this creature's power and toughness"
    SameAs(crate::syntax::reference::ObjectPossessive),
    Is(Size),
}

/// "It's still a land", if those words are there.
#[derive(Clone, Debug)]
pub struct Still(pub Option<Node<()>>);

/// CR 707.9
#[derive(Clone, Debug)]
pub struct Exceptions(pub Vec<Node<Exception>>);

#[derive(Clone, Debug)]
pub enum Exception {
    Name(Word),
    StartingLoyalty(i32),
    KeepsColors,
    /// "its power and toughness are equal to this creature's power and toughness"
    SizeOf(This),
    Loses(crate::syntax::modification::Lost),
    NoManaCost,
    OtherAbilitiesOf(This),
    ThisAbility,
    LosesOtherCardTypes,
    NotLegendary,
    Is(Being),
    Has {
        abilities: Granted,
        this_ability: bool,
    },
}

impl Being {
    pub fn is_every_type(&self) -> bool {
        !matches!(*self.0, Complement::Chosen { .. } | Complement::Described(_))
    }
}

/// `legendary 4/4 red Dragon creature`, `black`, `Food artifact [token]`
pub fn look(p: &mut Parser) -> Option<Look> {
    let start = p.mark();
    let mut look = Look::default();
    let supertypes = |p: &mut Parser| std::iter::from_fn(|| supertype(p)).collect::<Supertypes>();
    look.types.supertypes = supertypes(p);
    look.size = p.attempt(amount::size);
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

/// `snow`
fn supertype(p: &mut Parser) -> Option<Supertype> {
    p.word(|word| term::supertype_named(&word.lower))
}

/// `every creature type`, `the chosen type in addition to its other types`, `black`
pub fn being(p: &mut Parser) -> Option<Being> {
    let every = [
        ("every creature type", Complement::EveryCreatureType),
        ("all creature types", Complement::EveryCreatureType),
        ("every basic land type in addition to its|their other types", Complement::EveryBasicLandType),
        ("every land type in addition to its other types", Complement::EveryLandType),
        ("every nonbasic land type", Complement::EveryNonbasicLandType),
    ];
    let chosen = |p: &mut Parser| {
        let chosen = choosing::chosen(p)?;
        Some(Complement::Chosen { chosen, in_addition: p.eat("in addition to its|their other creature? types|colors") })
    };
    let also = |p: &mut Parser| p.after("also a|an", |p| p.list("and", |p| Some(term::subtype(p)?.0)));
    node!(p, |p| p.table(&every), |p| also(p).map(Complement::Also), chosen, |p| description(p)
        .map(Complement::Described))
    .map(Being)
}

/// `a 3/3 Elemental creature with haste that's still a land`, `a black Zombie in addition to its other colors and types`
fn description(p: &mut Parser) -> Option<Description> {
    p.eat("a|an");
    let mut look = look(p)?;
    let land_type = |p: &mut Parser| term::subtype(p).map(|(it, _)| it).filter(|it| it.basic_land_color().is_some());
    if look.types.types.is_empty() && matches!(look.types.subtypes[..], [only] if only.basic_land_color().is_some()) {
        look.types.subtypes.extend(std::iter::from_fn(|| p.after(", and?", land_type)));
    }
    let land = |p: &mut Parser| self::look(p).filter(|it| it.types.is(CardType::Land) && p.at("in addition"));
    if let Some(land) = p.after("and", land) {
        look.types.types = look.types.types.union(land.types.types);
        look.types.subtypes.extend(land.types.subtypes);
    }
    look.types.supertypes = look.types.supertypes.union(p.after("and", supertype).into_iter().collect());
    let name = |p: &mut Parser| p.node(|p| p.after("named", term::proper_name).map(With::Name));
    let mut with = Vec::from_iter(name(p));
    with.extend(qualities(p));
    with.extend(name(p));
    let (keeps_colors, mut keeps_types) = p
        .table(&[
            ("in addition to its|their|his|her other colors and types", (true, true)),
            ("in addition to its|their other colors", (true, false)),
            ("in addition to its|their|his|her other creature|land? types", (false, true)),
        ])
        .unwrap_or_default();
    keeps_types |= p.eat("that's still a|an land|planeswalker|artifact|enchantment") || p.eat("that are still lands");
    // CR 205.1b: "It's still a land" in the next sentence says the same.
    keeps_types |= p.comes(STILL);
    with.extend(qualities(p));
    // CR 205.1a: new creature types replace the others, whether or not that is said.
    let is_creature_type = |subtype: &Subtype| subtype.kind() == rummage_model::SubtypeKind::Creature;
    if !keeps_types && look.types.subtypes.iter().any(is_creature_type) && p.at("and loses all other creature types .")
    {
        p.skip(6);
    }
    let loses_card_types = p.ahead("loses all other") && p.ahead("card types");
    Some(Description { look, with, keeps_colors, keeps_types, loses_card_types })
}

/// `with base power and toughness 1/1 and flying`, `with all creature types`, `[.]`
fn qualities(p: &mut Parser) -> Vec<Node<With>> {
    let quality = |p: &mut Parser| {
        node!(
            p,
            |p| base_size(p).map(With::Size),
            |p| p.expect("all creature types").map(|()| With::AllCreatureTypes),
            |p| keywords::granted(p).map(With::Abilities),
        )
    };
    let first = p.after("with", quality);
    // "base power and toughness 4/4, flying, and haste"
    let next = |before: &Node<With>| {
        let is_list = matches!(**before, With::Size(_)) && p.ahead(", and");
        p.after(",? and", quality).or_else(|| require(is_list).and_then(|()| p.after(",", quality)))
    };
    std::iter::successors(first, next).collect()
}

/// `base power and toughness 1/1`, `power and toughness each equal to its mana value`
pub fn base_size(p: &mut Parser) -> Option<BaseSize> {
    p.expect("base? power and base? toughness")?;
    if let Some(other) = p.after("equal to", crate::syntax::reference::object_possessive) {
        return p.expect("power and toughness").map(|()| BaseSize::SameAs(other));
    }
    p.after("each equal to", amount).map(BaseSize::EachEqualTo).or_else(|| amount::size(p).map(BaseSize::Is))
}

/// `. It's still a land`, `[. Draw a card]`
pub fn still(p: &mut Parser) -> Still {
    Still(p.after(".?", |p| p.node(|p| p.expect(STILL))))
}

/// After "except".
/// `it has haste and it's a 1/1 Spirit in addition to its other types`
pub fn exceptions(p: &mut Parser) -> Option<Exceptions> {
    let mut exceptions = vec![exception(p)?];
    exceptions.extend(std::iter::from_fn(|| p.after(", and?", exception).or_else(|| p.after("and", exception))));
    Some(Exceptions(exceptions))
}

/// `it isn't legendary`, `it has Rook's other abilities`, `the token has flying and this ability`, `it's an artifact`
fn exception(p: &mut Parser) -> Option<Node<Exception>> {
    let fixed = [
        ("it has no mana cost", Exception::NoManaCost),
        ("it doesn't copy that creature|permanent 's color", Exception::KeepsColors),
        ("it|he|she has this ability", Exception::ThisAbility),
        ("it loses all other card types", Exception::LosesOtherCardTypes),
        ("it's|they're|he's|she's not legendary", Exception::NotLegendary),
        ("the? it|they|token|tokens|copy isn't|aren't legendary", Exception::NotLegendary),
    ];
    let is = |p: &mut Parser| {
        require(p.eat("it's|they're|he's|she's") || p.eat("that? the? token|tokens|copy? is|are"))?;
        being(p).map(Exception::Is)
    };
    let has = |p: &mut Parser| {
        let abilities = p.after("the? it|he|she|they|token|tokens? has|have", keywords::granted)?;
        Some(Exception::Has { abilities, this_ability: p.eat(",? and this ability") })
    };
    node!(
        p,
        |p| p.after("its|his|her name is", term::proper_name).map(Exception::Name),
        |p| p.after("its starting loyalty is", count_word).map(Exception::StartingLoyalty),
        |p| p.after("it? loses", crate::syntax::modification::lost).map(Exception::Loses),
        |p| {
            let model = p.after("its power and toughness are equal to", this)?;
            p.expect("'s power and toughness").map(|()| Exception::SizeOf(model))
        },
        |p| p.table(&fixed),
        |p| p.after("it|he|she has", this).filter(|_| p.eat("'s other abilities")).map(Exception::OtherAbilitiesOf),
        is,
        has,
    )
}

#[cfg(test)]
examples!("change.rs":
    look, supertype, being, description, qualities = |p| Some(qualities(p)), base_size, still = |p| Some(still(p)),
    exceptions, exception,
);
