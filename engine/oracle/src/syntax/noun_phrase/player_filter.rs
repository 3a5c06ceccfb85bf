//! The words after a noun for players: "who controls more lands than you", "dealt damage this way".

use super::noun::{self, Description};
use crate::syntax::amount::extreme;
use crate::syntax::chance::{self, VoteOption};
use crate::syntax::circumstance::{TookPart, took_part};
use crate::syntax::condition::{self, Has, OfPlayer};
use crate::syntax::prelude::*;

#[derive(Clone, Debug)]
pub enum PlayerModifier {
    OtherThan(NounPhrase),
    Attacking(NounPhrase),
    /// "with the most life or tied for most life"
    MostLife,
    /// "with the lowest life total among ..."
    Extreme(Amount),
    With(Has),
    /// By the event.
    DealtDamage,
    DealtDamageThisWay,
    BelowHalfLife,
    /// "dealt damage by this creature this turn"
    DamagedBy {
        source: NounPhrase,
        combat: Option<bool>,
        span: crate::syntax::span::Span,
    },
    /// "who didn't discard a creature card this way"
    DidThisWay {
        is_denied: bool,
        verb: &'static str,
        cards: Description,
    },
    NotedInDraft(Word),
    OnYourTeam,
    /// "who controlled a creature returned this way"
    ControlledThisWay(Description),
    /// "who doesn't"
    TookPart(TookPart),
    VotedFor(VoteOption),
    Who(OfPlayer),
    /// Of a target: "who has more life than you do as you activate this ability".
    WhoWhenTargeted(OfPlayer),
}

/// `who controls more lands than you`, `attacking that player`, `other than you`, `with no cards in hand`
pub fn of_player(p: &mut Parser) -> Option<Node<PlayerModifier>> {
    use PlayerModifier::*;
    let player = |p: &mut Parser| known(p, Sort::PLAYER);
    node!(
        p,
        |p| p.after("other than", player).map(OtherThan),
        |p| crate::syntax::ability::draft::noted_quality(p).map(NotedInDraft),
        |p| p.after("attacking", player).map(Attacking),
        |p| p.table(&[
            ("with the most life or tied for most life", MostLife),
            ("whose life total is less than half their starting life total", BelowHalfLife),
            ("dealt damage this way", DealtDamageThisWay),
            ("who's? on your team", OnYourTeam),
        ]),
        damaged_by,
        |p| p.after("with", extreme).map(Extreme),
        |p| require(p.eat("dealt damage") && p.at(".")).map(|()| DealtDamage),
        |p| p.after("with", condition::has).map(With),
        |p| p.after("who|that", took_part).map(TookPart),
        |p| p.after("who|that", did_this_way),
        |p| p
            .after("who controlled a|an", |p| noun::description(p, false))
            .filter(|things| things.has_pool())
            .map(ControlledThisWay),
        |p| require(!p.at("who voted for a choice"))
            .and_then(|()| p.after("who|that voted for", chance::option))
            .map(VotedFor),
        |p| {
            let said = p.after("who", condition::of_player)?;
            p.expect("as you activate this ability").map(|()| WhoWhenTargeted(said))
        },
        |p| p.after("who|that", condition::of_player).map(Who),
    )
}

/// `dealt combat damage this game by a Pirate`, `dealt damage by it this turn`, `previously dealt damage by it`
fn damaged_by(p: &mut Parser) -> Option<PlayerModifier> {
    use crate::syntax::span::{Span, span};
    let previously = p.eat("previously").then_some(Span::ThisGame);
    let combat = p.after("dealt", crate::syntax::object_event::damage_kind)?;
    let before = previously.or_else(|| p.attempt(span));
    let source = p.after("by", |p| matched(p, Sort::OBJECT))?;
    Some(PlayerModifier::DamagedBy { source, combat, span: before.or_else(|| span(p))? })
}

/// After "who".
/// `didn't discard a creature card this way`
fn did_this_way(p: &mut Parser) -> Option<PlayerModifier> {
    let (is_denied, verb) = (p.eat("didn't|doesn't"), crate::syntax::circumstance::past_verb(p)?);
    let cards = p.after("a|an", |p| noun::description(p, false))?;
    // With no span of time, it can only be about the instruction before.
    require(p.eat("this way") || verb == "discarded" && !crate::syntax::span::looks_back(p))?;
    Some(PlayerModifier::DidThisWay { is_denied, verb, cards })
}

#[cfg(test)]
examples!("player_filter.rs": of_player, damaged_by, did_this_way);
