//! Searching (CR 701.23).

use crate::syntax::filter;
use crate::syntax::instruction::has_said;
use crate::syntax::phrase::{Ending, ending};
use crate::syntax::prelude::*;

#[derive(Clone, Debug)]
pub struct Search {
    pub owner: Possessive,
    pub zones: Vec<Zone>,
    /// Whether the zones are joined by "and/or", so that the library need not be searched.
    pub is_optional: bool,
    pub wanted: Vec<Node<NounPhrase>>,
    /// The words after what is wanted, where that is one choice from one zone.
    pub ending: Option<Ending>,
}

/// After "search".
/// `your library for up to two basic land cards`, `your library and/or graveyard for a Plains card and a Swamp card`
/// `target player's graveyard, hand, and library for all cards with that name`
pub fn search(p: &mut Parser) -> Option<Search> {
    let owner = if p.at("the graveyard|hand|library") && p.eat("the") { None } else { Some(possessive(p)?) };
    let start = p.mark();
    // "graveyard, hand and/or library"
    let first = p.attempt(|p| filter::zone(p).filter(|_| p.at(", graveyard|hand|library and/or") && p.eat(",")));
    let zones: Vec<Zone> = first.into_iter().chain(p.list("and|and/or", filter::zone)?).collect();
    require(zones.contains(&Zone::Library))?;
    let named = |p: &mut Parser| p.after("of", |p| known(p, Sort::PLAYER)).map(crate::syntax::reference::Owner::Player);
    let owner = owner.or_else(|| p.node(named))?;
    let is_optional = has_said(p, &start, "and/or");
    p.expect("for")?;
    let wanted = p.list("and|and/or", |p| p.node(|p| phrases(p, Sort::CARD, "or")))?;
    let ending = match (&wanted[..], &zones[..]) {
        ([only], [_]) if !only.is_whole() => Some(ending(p, only)),
        _ => None,
    };
    Some(Search { owner, zones, is_optional, wanted, ending })
}

#[cfg(test)]
examples!("search.rs": search);
