//! Countering and copying (CR 701.6, 707.10).

use crate::syntax::change::{self, Exceptions};
use crate::syntax::destination::{Destination, destination};
use crate::syntax::prelude::*;
use crate::syntax::verb::{Multiplier, Object, how_often, whole};

#[derive(Clone, Debug)]
pub struct Countering {
    pub what: Object,
    /// Where it goes instead of a graveyard.
    pub instead: Option<Elsewhere>,
}

#[derive(Clone, Debug)]
pub enum Elsewhere {
    /// `is_cast` if a "cast it" follows.
    Exile {
        is_cast: bool,
    },
    Put(Destination),
}

#[derive(Clone, Debug)]
pub struct CopyVerb {
    pub what: NounPhrase,
    pub times: Multiplier,
    pub except: Option<Exceptions>,
    pub new_targets: Option<NewTargets>,
    pub aim: Option<Aim>,
}

/// Who is said to choose new targets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NewTargets {
    Subject,
    ThatPlayer,
}

/// What the copies target.
#[derive(Clone, Debug)]
pub enum Aim {
    /// "The copy targets ..."
    At(NounPhrase),
    /// "... that spell could target. Each copy targets a different one of those creatures"
    EachDifferent,
}

/// `target spell`
/// `target spell. If that spell is countered this way, exile it instead of putting it into its owner's graveyard`
pub fn counter(p: &mut Parser) -> Option<Countering> {
    let what = whole(p, Sort::STACK)?;
    Some(Countering { what, instead: p.after(". if that|the spell is countered this way ,", elsewhere) })
}

/// `put it on top of its owner's library instead of into that player's graveyard`
pub fn elsewhere(p: &mut Parser) -> Option<Elsewhere> {
    let to = if p.eat("exile it") { None } else { Some(p.after("put it", destination)?) };
    p.expect("instead of putting? it? into its|that owner|player 's graveyard")?;
    Some(to.map_or_else(|| Elsewhere::Exile { is_cast: p.ahead("cast it") || p.comes("play it") }, Elsewhere::Put))
}

/// `target instant spell. You may choose new targets for the copy`, `that card twice`
pub fn copy(p: &mut Parser) -> Option<CopyVerb> {
    let what = phrase(p, Sort::STACK.or(Sort::CARD))?;
    let times = how_often(p);
    // Another ability makes the first copy.
    p.eat("an additional time");
    let except = p.after(",? except", change::exceptions);
    let new_targets = p.table(&[
        ("and may choose new targets for the copy they control", NewTargets::Subject),
        (".|and you|they? may choose new targets for the|that copy|copies", NewTargets::Subject),
        (".|and you? may choose a new target for that|the copy", NewTargets::Subject),
        (", and you may choose new targets for the copy", NewTargets::Subject),
        (". the|that player may choose new targets for the copy", NewTargets::ThatPlayer),
    ]);
    Some(CopyVerb { what, times, except, new_targets, aim: p.attempt(aim) })
}

/// `. The copy targets this creature`
/// `the spell could target. Each copy targets a different one of those creatures`
fn aim(p: &mut Parser) -> Option<Aim> {
    if p.eat("that? the? spell|ability could target .") {
        p.expect("each copy targets a different one of those creatures|permanents and? players?")?;
        return Some(Aim::EachDifferent);
    }
    p.after(". the copy targets", |p| known(p, Sort::DAMAGEABLE)).map(Aim::At)
}

#[cfg(test)]
examples!("stack_verb.rs": counter, elsewhere, copy, aim);
