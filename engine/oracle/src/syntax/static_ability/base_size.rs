//! Sentences whose subject is a base power or toughness (CR 613.4b).

use crate::syntax::amount::{self, Size};
use crate::syntax::prelude::*;
use crate::syntax::reference::{ObjectPossessive, object_possessive};

#[derive(Clone, Debug)]
pub struct Resizing {
    pub whose: Whose,
    pub new: NewSize,
}

#[derive(Clone, Debug)]
pub enum Whose {
    Possessive(ObjectPossessive),
    Of(NounPhrase),
}

#[derive(Clone, Debug)]
pub enum NewSize {
    Is(Size),
    /// "equal to that creature's power and toughness"
    ThatOf(ObjectPossessive),
    Each(Amount),
    Power(Amount),
    Toughness(Amount),
}

/// `this creature's base power becomes equal to the number of Elves you control`
/// `the base power and toughness of other creatures you control become equal to Rook's power and toughness`
pub fn resizing(p: &mut Parser) -> Option<Resizing> {
    require(p.ahead("base power|toughness") && !p.scope.is_static)?;
    let possessive = if p.eat("the") { None } else { Some(object_possessive(p)?) };
    let parts = p.table(&[
        ("base power and toughness", (true, true)),
        ("base power", (true, false)),
        ("base toughness", (false, true)),
    ])?;
    let whose = match possessive {
        Some(possessive) => Whose::Possessive(possessive),
        None => Whose::Of(p.after("of", |p| listed(p, Sort::PERMANENT))?),
    };
    let is_each = p.eat("each");
    p.expect("become|becomes")?;
    let new = match parts {
        (true, true) if is_each => NewSize::Each(p.after("equal? to?", amount)?),
        (true, true) if p.at("equal to") && !p.ahead("power and toughness") => {
            NewSize::Each(p.after("equal to", amount)?)
        }
        (true, true) if p.eat("equal to") => {
            NewSize::ThatOf(object_possessive(p).filter(|_| p.eat("power and toughness"))?)
        }
        (true, true) => NewSize::Is(amount::size(p)?),
        (true, false) => NewSize::Power(p.after("equal? to?", amount)?),
        (false, _) => NewSize::Toughness(p.after("equal? to?", amount)?),
    };
    Some(Resizing { whose, new })
}

#[cfg(test)]
examples!("base_size.rs": resizing);
