//! Text-changing effects (CR 612).

use rummage_model::{NewWord, SubtypeKind, WordKind};

use crate::syntax::predicate::{self, Apply};
use crate::syntax::prelude::*;
use crate::syntax::term;
use crate::syntax::verb::{Object, whole};

#[derive(Clone, Debug)]
pub struct TextChange {
    pub of: Object,
    pub kinds: Vec<WordKind>,
    pub new: NewWord,
    pub apply: Apply,
}

/// `the text of target spell or permanent by replacing all instances of one color word with another until end of turn`
pub fn text_change(p: &mut Parser) -> Option<TextChange> {
    let of = p.after("the text of", |p| whole(p, Sort::PERMANENT.or(Sort::SPELL)))?;
    let (kind, mut new) = p.after("by replacing all instances of", replacement)?;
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
    Some(TextChange { of, kinds, new, apply: predicate::apply(p) })
}

/// `one basic land type with another`, `one creature type with Vampire`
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

/// `Wall`
fn creature_type(p: &mut Parser) -> Option<Subtype> {
    let (subtype, is_plural) = term::subtype(p)?;
    require(!is_plural && subtype.kind() == SubtypeKind::Creature).map(|()| subtype)
}

#[cfg(test)]
examples!("text_change.rs": text_change, replacement, creature_type);
