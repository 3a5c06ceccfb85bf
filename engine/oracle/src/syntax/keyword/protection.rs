//! Protection and "hexproof from" (CR 702.16, 702.11d).

use crate::syntax::choosing::{Chosen, chosen};
use crate::syntax::having::{With, with};
use crate::syntax::noun::{Description, description};
use crate::syntax::prelude::*;
use crate::syntax::term::{self, Adjective, TypeNoun};

#[derive(Clone, Debug)]
pub struct Protection {
    pub is_hexproof: bool,
    pub qualities: Vec<Node<Quality>>,
}

/// What follows "from".
#[derive(Clone, Debug)]
pub enum Quality {
    Everything,
    /// "each color that's not in your commander's color identity"
    ColorsOutsideIdentity,
    /// "each of its colors"
    OwnColors,
    EachColor,
    /// "the colors of permanents you control"
    ColorsOf(NounPhrase),
    /// "each of that spell's colors"
    EachOf(crate::syntax::reference::ObjectPossessive, Characteristic),
    /// "the color of its controller's choice"
    ColorChosenBy(Possessive),
    Chosen(Chosen),
    ChosenPlayer,
    ManaValue(With),
    Opponents,
    /// "spells that are one or more colors", "permanents that were cast this turn"
    Described {
        things: Description,
        ends_with_turn: bool,
    },
    /// "black", "artifacts", "legendary creatures"
    Kind(Option<Adjective>, Option<TypeNoun>),
}

/// `protection from black and from red`, `hexproof from artifacts`
pub fn protection(p: &mut Parser) -> Option<Protection> {
    let is_hexproof = p.table(&[("protection", false), ("hexproof", true)])?;
    Some(Protection { is_hexproof, qualities: p.list("and", |p| p.after("from", quality))? })
}

/// `everything`, `each color`, `the chosen color`, `mana value 3 or greater`, `creatures of the chosen type`, `blue`
fn quality(p: &mut Parser) -> Option<Node<Quality>> {
    node!(
        p,
        |p| p.table(&[
            ("everything", Quality::Everything),
            ("each color that's not in your commander 's color identity", Quality::ColorsOutsideIdentity),
            ("each|all color|colors", Quality::EachColor),
            ("the chosen player", Quality::ChosenPlayer),
            ("each? of? its colors", Quality::OwnColors),
            ("each? of? your opponents", Quality::Opponents),
        ]),
        |p| chosen(p).map(Quality::Chosen),
        |p| p.after("the colors of", |p| listed(p, Sort::OBJECT)).map(Quality::ColorsOf),
        |p| p.after("the color of", possessive).filter(|_| p.eat("choice")).map(Quality::ColorChosenBy),
        |p| {
            let whose = p.after("each of", crate::syntax::reference::object_possessive)?;
            Some(Quality::EachOf(whose, term::characteristic(p)?))
        },
        |p| require(p.at("odd|even? mana value|values")).and_then(|()| with(p)).map(Quality::ManaValue),
        |p| description(p, false).map(|things| Quality::Described { things, ends_with_turn: p.follows("turn") }),
        |p| {
            let adjective = p.attempt(term::adjective);
            let noun = p.attempt(term::type_noun).map(|(noun, _)| noun);
            (adjective.is_some() || noun.is_some()).then_some(Quality::Kind(adjective, noun))
        },
    )
}

#[cfg(test)]
examples!("protection.rs": protection, quality);
