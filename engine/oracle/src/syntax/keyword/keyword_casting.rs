//! The keyword abilities that add to a spell's cost, or give another way to cast it (CR 702).

use super::keyword_cost::{KeywordCost, keyword_cost};
use super::keywords::{Named, named};
use crate::syntax::amount::size;
use crate::syntax::mana::mana_cost;
use crate::syntax::prelude::*;
use crate::syntax::term::{TypeNoun, type_noun};

#[derive(Clone, Debug)]
pub enum CastingKeyword {
    /// `nonzero_x` is "X can't be 0."
    Kicker {
        cost: KeywordCost,
        nonzero_x: bool,
    },
    /// "Kicker {1}{G} and/or {2}{U}"
    TwoKickers([ManaCost; 2]),
    Optional(OptionalCost, KeywordCost),
    Bargain,
    Casualty(i32),
    Conspire,
    Teamwork(i32),
    Alternative(AlternativeCost, KeywordCost),
    Retrace,
    JumpStart,
    MayhemWithoutCost,
    Awaken(i32, ManaCost),
    Impending(i32, ManaCost),
    Prototype {
        cost: ManaCost,
        power: i32,
        toughness: i32,
    },
    Escalate(KeywordCost),
    Splice(Vec<TypeNoun>, KeywordCost),
    Offering(TypeNoun),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OptionalCost {
    Buyback,
    Entwine,
    Multikicker,
    Offspring,
    Replicate,
    Squad,
}

#[derive(Clone, Copy, Debug)]
pub enum AlternativeCost {
    Bestow,
    Blitz,
    Cleave,
    Dash,
    Disturb,
    Emerge,
    /// CR 702.119b
    EmergeFrom(TypeNoun),
    Escape,
    Evoke,
    Flashback,
    Freerunning,
    Harmonize,
    Mayhem,
    MoreThanMeetsTheEye,
    Mutate,
    Overload,
    Prowl,
    Sneak,
    Spectacle,
    Surge,
    WebSlinging,
}

const OPTIONAL_COSTS: &[Named<OptionalCost>] = &[
    ("buyback", OptionalCost::Buyback),
    ("entwine", OptionalCost::Entwine),
    ("offspring", OptionalCost::Offspring),
    ("replicate", OptionalCost::Replicate),
    ("squad", OptionalCost::Squad),
];

const ALTERNATIVE_COSTS: &[Named<AlternativeCost>] = &[
    ("bestow", AlternativeCost::Bestow),
    ("blitz", AlternativeCost::Blitz),
    ("cleave", AlternativeCost::Cleave),
    ("dash", AlternativeCost::Dash),
    ("disturb", AlternativeCost::Disturb),
    ("emerge", AlternativeCost::Emerge),
    ("escape", AlternativeCost::Escape),
    ("evoke", AlternativeCost::Evoke),
    ("flashback", AlternativeCost::Flashback),
    ("freerunning", AlternativeCost::Freerunning),
    ("harmonize", AlternativeCost::Harmonize),
    ("mayhem", AlternativeCost::Mayhem),
    ("more than meets the eye", AlternativeCost::MoreThanMeetsTheEye),
    ("mutate", AlternativeCost::Mutate),
    ("overload", AlternativeCost::Overload),
    ("prowl", AlternativeCost::Prowl),
    ("sneak", AlternativeCost::Sneak),
    ("spectacle", AlternativeCost::Spectacle),
    ("surge", AlternativeCost::Surge),
    ("web-slinging", AlternativeCost::WebSlinging),
];

const ALONE: &[Named<CastingKeyword>] = &[
    ("bargain", CastingKeyword::Bargain),
    ("conspire", CastingKeyword::Conspire),
    ("jump-start", CastingKeyword::JumpStart),
    ("retrace", CastingKeyword::Retrace),
];

/// The rule for what follows a keyword's name.
type Rest = fn(&mut Parser) -> Option<CastingKeyword>;

const FOLLOWED: &[Named<Rest>] = &[
    ("awaken", |p| Some(CastingKeyword::Awaken(count_word(p)?, p.after("—", mana_cost)?))),
    ("casualty", |p| count_word(p).map(CastingKeyword::Casualty)),
    ("escalate", |p| keyword_cost(p).map(CastingKeyword::Escalate)),
    ("impending", |p| Some(CastingKeyword::Impending(count_word(p)?, p.after("—", mana_cost)?))),
    ("kicker", kicker),
    ("prototype", prototype),
    ("splice", splice),
    ("teamwork", |p| count_word(p).map(CastingKeyword::Teamwork)),
];

/// `retrace`, `awaken 3—{4}{U}`, `buyback {3}`, `flashback—Sacrifice a Mountain.`, `multikicker {1}`, `Fox offering`
pub fn keyword(p: &mut Parser) -> Option<Named<CastingKeyword>> {
    first!(
        p,
        |p| named(p, ALONE),
        |p| {
            let (name, rest) = named(p, FOLLOWED)?;
            Some((name, rest(p)?))
        },
        |p| {
            // CR 702.33c: a multikicker cost is a kicker cost.
            let multikicker = p.eat("multikicker").then_some(("kicker", OptionalCost::Multikicker));
            let (name, keyword) = multikicker.or_else(|| named(p, OPTIONAL_COSTS))?;
            Some((name, CastingKeyword::Optional(keyword, keyword_cost(p)?)))
        },
        |p| {
            let (name, keyword) = match p.after("emerge from", type_noun) {
                Some((kind, _)) => ("emerge", AlternativeCost::EmergeFrom(kind)),
                None => named(p, ALTERNATIVE_COSTS)?,
            };
            Some((name, CastingKeyword::Alternative(keyword, keyword_cost(p)?)))
        },
        |p| {
            let (kind, _) = type_noun(p).filter(|_| p.eat("offering"))?;
            Some(("offering", CastingKeyword::Offering(kind)))
        },
        |p| p.expect("mayhem").map(|()| ("mayhem", CastingKeyword::MayhemWithoutCost)),
    )
}

/// After "kicker".
/// `{2}`, `{1}{G} and/or {2}{U}`, `{X}. X can't be 0.`
fn kicker(p: &mut Parser) -> Option<CastingKeyword> {
    first!(p, |p| Some(CastingKeyword::TwoKickers([mana_cost(p)?, p.after("and/or", mana_cost)?])), |p| {
        Some(CastingKeyword::Kicker { cost: keyword_cost(p)?, nonzero_x: p.eat(". x can't be 0 .") })
    })
}

/// After "prototype".
/// `{1}{U} — 2/1`
fn prototype(p: &mut Parser) -> Option<CastingKeyword> {
    let cost = mana_cost(p)?;
    let (power, toughness) = p.after("—", size)?.fixed()?;
    Some(CastingKeyword::Prototype { cost, power, toughness })
}

/// After "splice".
/// `onto Arcane {1}{R}`, `onto instant or sorcery {2}{U}`
fn splice(p: &mut Parser) -> Option<CastingKeyword> {
    let kinds = p.after("onto", |p| p.list("or", |p| type_noun(p).map(|(kind, _)| kind)))?;
    Some(CastingKeyword::Splice(kinds, keyword_cost(p)?))
}

#[cfg(test)]
examples!("keyword_casting.rs": keyword, kicker, prototype, splice);
