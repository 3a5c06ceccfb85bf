//! The words for stickers and tickets (CR 123, 107.17).

use rummage_model::{StickerKind, StickerMeasure};

use crate::syntax::amount::{for_each, how_many, small_count};
use crate::syntax::event::object_of;
use crate::syntax::prelude::*;
use crate::syntax::verb::{Object, whole};

/// With no kind, a sticker is of any.
#[derive(Clone, Debug)]
pub enum StickerVerb {
    Put { up_to: Option<u8>, kind: Option<StickerKind>, on: Object, free_up_to: Option<Amount> },
    Distribute { up_to: u8, kind: Option<StickerKind>, among: NounPhrase },
    ChooseLetter,
}

#[derive(Clone, Debug)]
pub enum StickersCounted {
    /// "unique vowel on that sticker"
    UniqueVowels,
    On(StickerMeasure, NounPhrase),
}

/// `sticker`, `name stickers`, `power and toughness sticker`
pub fn noun(p: &mut Parser) -> Option<Option<StickerKind>> {
    let kind = StickerKind::ALL.into_iter().find(|kind| p.eat(kind.name()));
    p.expect("sticker|stickers").map(|()| kind)
}

/// `{TK}{TK}`, `seven {TK}`
pub fn tickets(p: &mut Parser) -> Option<Amount> {
    require(p.ahead("{tk}"))?;
    match i32::try_from(std::iter::from_fn(|| p.expect("{tk}")).count()).ok()? {
        0 => quantity(p, "{tk}"),
        symbols => Some(for_each(p).of(Amount::Is(symbols))),
    }
}

/// After one of these verbs, here "distribute".
/// `up to two art stickers among one or two nonland permanents you own`
pub fn verb(p: &mut Parser, stem: &str) -> Option<StickerVerb> {
    match stem {
        "put" => put(p),
        "distribute" => {
            let (up_to, kind) = (p.after("up to", small_count)?, noun(p)?);
            Some(StickerVerb::Distribute { up_to, kind, among: p.after("among", |p| phrase(p, Sort::MOVABLE))? })
        }
        "choose" => p.expect("a letter").map(|()| StickerVerb::ChooseLetter),
        _ => None,
    }
}

/// `a sticker on a nonland permanent you own`, `up to two name stickers on it`
/// `an ability sticker with ticket cost X or less on it without paying that sticker's ticket cost`
fn put(p: &mut Parser) -> Option<StickerVerb> {
    let up_to = if p.eat("a|an") { None } else { Some(p.after("up to", small_count)?) };
    let kind = noun(p)?;
    let free_up_to = p.after("with ticket cost", |p| number(p).filter(|_| p.eat("or less")));
    let on = p.after("on", |p| whole(p, Sort::MOVABLE))?;
    require(free_up_to.is_none() || p.eat("without paying that sticker 's ticket cost"))?;
    Some(StickerVerb::Put { up_to, kind, on, free_up_to })
}

/// `unique vowel on that sticker`, `o's in name stickers on Rook`, `name sticker on it with eight or more letters`
/// `name sticker on it that begins with the chosen letter`, `art stickers on permanents you control`
pub fn counted(p: &mut Parser) -> Option<StickersCounted> {
    if p.eat("unique vowel|vowels on that sticker") {
        return Some(StickersCounted::UniqueVowels);
    }
    let bearers = |p: &mut Parser| p.after("on", |p| listed(p, Sort::MOVABLE));
    let letter = |p: &mut Parser| p.word(|word| word.lower.parse::<char>().ok().filter(|it| it.is_alphabetic()));
    if let Some(letter) = p.attempt(|p| letter(p).filter(|_| p.eat("'s in name stickers"))) {
        return Some(StickersCounted::On(StickerMeasure::Letters(letter), bearers(p)?));
    }
    let (kind, on) = (noun(p)?, bearers(p)?);
    let of_names = if kind == Some(StickerKind::Name) { p.attempt(such_names) } else { None };
    Some(StickersCounted::On(of_names.unwrap_or(StickerMeasure::Number(kind)), on))
}

/// `with seven or fewer letters`, `that begins with the chosen letter`
fn such_names(p: &mut Parser) -> Option<StickerMeasure> {
    if p.eat("that begin|begins with the chosen letter") {
        return Some(StickerMeasure::NamesWithChosenInitial);
    }
    let (comparison, length) = p.after("with", how_many).filter(|_| p.eat("letters"))?;
    Some(StickerMeasure::NamesOfLength(comparison, length.fixed()?.try_into().ok()?))
}

/// What a player does in an event: the kind of sticker, and what gets it.
/// `put an ability sticker on a creature`, `place a sticker`
pub fn event(p: &mut Parser) -> Option<(Option<StickerKind>, Option<NounPhrase>)> {
    if let Some(kind) = p.after("place|places a|an", noun) {
        return Some((kind, None));
    }
    let kind = p.after("put|puts a|an", noun)?;
    Some((kind, Some(p.after("on", |p| object_of(p, Sort::MOVABLE))?)))
}

#[cfg(test)]
examples!("sticker.rs": noun, tickets, verb = |p| verb(p, "distribute"), put, counted, such_names, event);
