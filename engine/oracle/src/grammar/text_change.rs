//! Text-changing effects (CR 612).

use super::prelude::*;
use super::{predicate, term, verb};

/// "the text of target spell or permanent by replacing all instances of one color word with another until end of turn"
pub fn text_change(p: &mut Parser) -> Option<Effect> {
    let what = p.after("the text of", |p| verb::whole(p, Sort::PERMANENT.or(Sort::SPELL)))?;
    p.expect("by replacing all instances of")?;
    let (kind, mut new) = replacement(p)?;
    let mut kinds = vec![kind];
    while let Some(kind) = p.after("or", |p| replacement(p).filter(|(_, also)| *also == new).map(|(kind, _)| kind)) {
        kinds.push(kind);
    }
    if kinds == [WordKind::CreatureType]
        && new == NewWord::Another
        && let Some(barred) = p.after(". the new creature type can't be", creature_type)
    {
        new = NewWord::AnotherBut(barred);
    }
    predicate::apply(p, vec![Continuous::Modify(what, vec![Change::Text(TextChange { kinds, new })])])
}

/// "one basic land type with another", "one creature type with Vampire"
fn replacement(p: &mut Parser) -> Option<(WordKind, NewWord)> {
    let kind = p.table(&[
        ("one color word with", WordKind::Color),
        ("one basic land type with", WordKind::BasicLandType),
        ("one creature type with", WordKind::CreatureType),
    ])?;
    if p.eat("another") {
        return Some((kind, NewWord::Another));
    }
    require(kind == WordKind::CreatureType)?;
    Some((kind, NewWord::Is(creature_type(p)?)))
}

fn creature_type(p: &mut Parser) -> Option<Subtype> {
    let (subtype, is_plural) = term::subtype(p)?;
    require(!is_plural && subtype.kind() == SubtypeKind::Creature).map(|()| subtype)
}
