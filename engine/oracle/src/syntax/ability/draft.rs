//! Abilities that work in a draft, and what other abilities say of it (CR 905.2).

use crate::syntax::prelude::*;
use crate::syntax::{term, words};

/// How the abilities open that work only during a draft.
const OPENINGS: [&str; 9] = [
    "before you shuffle your deck to start the game ,",
    "draft this card",
    "reveal this card as you draft it",
    "as you draft a",
    "during the draft ,",
    "immediately after the draft ,",
    "instead of drafting",
    "as long as this card is face up during the draft ,",
    "each player passes the last card from each booster pack",
];

/// What may stand before the first action of a sentence.
const OCCASIONS: [&str; 10] = [
    "before you shuffle your deck to start the game ,",
    "as you draft a creature? card ,",
    "during the draft ,",
    "immediately after the draft ,",
    "instead of drafting a card from a booster pack ,",
    "as long as this card is face up during the draft ,",
    "after you draft this card ,",
    "after you draft two|three|four|five cards this way ,",
    "the next time a player drafts a card from this booster pack ,",
    "if you do ,",
];

const SUBJECTS: [&str; 5] =
    ["you may|can't?", "must", "each other player may", "that player", "the player to your left|right"];

/// None of these does anything to a game.
const ACTIONS: [&str; 28] = [
    "reveal this card from your deck and exile a|an creature|instant or? sorcery? card you drafted that isn't in your deck",
    "reveal this card from your deck and exile two|three or more creature cards you drafted that aren't in your deck",
    "draft this card face up",
    "draft an additional card from that booster pack",
    "draft each card in that booster pack , one at a time",
    "draft cards at random",
    "draft cards for the rest of this draft round",
    "reveal this card as you draft it",
    "reveal the next card you draft",
    "reveal a card in your card pool",
    "reveal it",
    "reveals the drafted card",
    "note its name",
    "note its creature types",
    "note the player who passed it to you",
    "note how many cards you've drafted this draft round , including this card",
    "remove it from the draft face up|down",
    "turn this card face down",
    "put this card into that booster pack",
    "look at the next card drafted from this booster pack",
    "look at the next card drafted by a player of your choice",
    "look at booster packs",
    "look at any unopened booster pack in the draft or any booster pack not being looked at by another player",
    "pass the next booster pack without drafting a card from it",
    "add a booster pack to the draft",
    "guess that card 's name",
    "offer you one card in their card pool in exchange",
    "accept any one offer",
];

/// The whole line, as it is printed.
/// `Draft this card face up.`, `During the draft, you may turn this card face down. If you do, look at booster packs.`
pub fn in_draft(p: &mut Parser) -> Option<Word> {
    let start = p.mark();
    require(OPENINGS.iter().any(|opening| p.at(opening)))?;
    while !p.at_end() {
        p.table(&OCCASIONS.map(|words| (words, ())));
        p.eat("then");
        action(p)?;
        while p.eat(", then?") || p.eat("and") {
            action(p)?;
        }
        p.expect(".")?;
    }
    Some(words::join(p.since(&start)).as_str().into())
}

/// `you may reveal it`, `the player to your left chooses a third color`
fn action(p: &mut Parser) -> Option<()> {
    let passing = "each player passes the last card from each booster pack to a player who drafted a";
    if p.at(passing) {
        return from_draft(p, &[passing]).map(|_| ());
    }
    p.table(&SUBJECTS.map(|words| (words, ())));
    require(ACTIONS.iter().any(|words| p.eat(words)) || p.eat("choose|chooses a|another third? color"))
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
        "chosen as you drafted",
        "you noted for",
        "that's one or more of the colors chosen as you drafted",
    ];
    from_draft(p, &openings)
}

/// `you exiled with cards named Rook, the Example`
pub fn exiled_with(p: &mut Parser) -> Option<Word> {
    from_draft(p, &["you exiled with"])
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
examples!("draft.rs": in_draft, action, from_draft = |p| from_draft(p, &["you noted for"]), noted_quality, exiled_with, noted_number, noted_fact);

#[cfg(test)]
#[test]
fn a_draft_ability_with_other_words_is_not_read() {
    let source = crate::source::Source::new(rummage_model::Face::default());
    let is_read = |line: &str| in_draft(&mut Parser::new(&source, words::split(line).into(), &[])).is_some();
    assert!(is_read("As you draft a card, you may reveal it."));
    assert!(!is_read("As you draft a card, you may reveal it twice."));
    assert!(!is_read("As you draft a blue card, you may reveal it."));
    assert!(!is_read("As you draft a card, you may reveal it. You win the game."));
}
