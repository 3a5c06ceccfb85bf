//! Abilities that work in a draft, and what other abilities say of it (CR 905.2).

use crate::syntax::prelude::*;
use crate::syntax::{term, words};

/// How the abilities open that work only during a draft.
const OPENINGS: [&str; 8] = [
    "draft this card",
    "reveal this card as you draft it",
    "as you draft a",
    "during the draft ,",
    "immediately after the draft ,",
    "instead of drafting",
    "as long as this card is face up during the draft ,",
    "each player passes the last card from each booster pack",
];

/// The whole line, as it is printed.
/// `Draft this card face up.`
pub fn in_draft(p: &mut Parser) -> Option<Word> {
    require(OPENINGS.iter().any(|opening| p.at(opening)))?;
    let text = words::join(p.rest());
    p.skip(p.rest().len());
    Some(text.as_str().into())
}

/// The words of one of these openings, up to the name that they end in.
/// `you noted for cards named Rook, the Example`
fn from_draft(p: &mut Parser, openings: &[&str]) -> Option<Word> {
    let start = p.mark();
    require(openings.iter().any(|opening| p.eat(opening)) && p.eat("card|cards named"))?;
    require(term::proper_name(p)? == p.source.face.name)?;
    Some(words::join(p.since(&start)).as_str().into())
}

/// `with a name you noted for cards named Rook, the Example`, `you noted for cards named Rook, the Example`
pub fn noted_quality(p: &mut Parser) -> Option<Word> {
    let openings = [
        "with a name you noted for",
        "with a name noted as you drafted",
        "of a type you noted for",
        "you noted for",
        "that's one or more of the colors chosen as you drafted",
    ];
    from_draft(p, &openings)
}

/// `the highest number you noted for cards named Rook, the Example`
pub fn noted_number(p: &mut Parser) -> Option<Word> {
    from_draft(p, &["the highest number you noted for", "the number of cards you removed from the draft with"])
}

/// `you guessed correctly for a card named Rook, the Example`
pub fn noted_fact(p: &mut Parser) -> Option<Word> {
    from_draft(p, &["you guessed correctly for a"])
}

#[cfg(test)]
examples!("draft.rs": in_draft, from_draft = |p| from_draft(p, &["you noted for"]), noted_quality, noted_number, noted_fact);
