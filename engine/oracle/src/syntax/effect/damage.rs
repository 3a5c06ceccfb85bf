//! Dealing damage.

use crate::syntax::amount::{self as amounts, ForEach};
use crate::syntax::instruction::{WhereX, where_x};
use crate::syntax::phrase::{Ending, ending};
use crate::syntax::prelude::*;
use crate::syntax::term;

#[derive(Clone, Debug)]
pub struct Deals {
    pub parts: Vec<Node<Part>>,
    /// Whether an "it" or "its" follows the verb.
    pub has_it: bool,
    /// "... and the damage can't be prevented"
    pub is_unpreventable: bool,
}

#[derive(Clone, Debug)]
pub enum Part {
    /// "3 damage divided as you choose among one, two, or three targets"
    Divided(Amount, NounPhrase),
    To(DamageTo),
    /// "4 damage", before "instead".
    Again(Amount),
}

/// "2 damage to any target", "damage to you equal to its power"
#[derive(Clone, Debug)]
pub struct DamageTo {
    pub how_much: HowMuch,
    pub recipient: Recipient,
    /// What an "it" in the words after the recipient is about.
    pub later_it: Option<LaterIt>,
    pub where_x: WhereX,
    pub ending: Ending,
}

#[derive(Clone, Debug)]
pub enum HowMuch {
    /// It is said before the recipient, and a "for each" may follow that.
    Before(Node<Stated>, ForEach),
    /// "... equal to its power", after the recipient.
    After(Amount),
}

#[derive(Clone, Debug)]
pub enum Stated {
    /// "damage equal to their power"
    TheirOwn(Value),
    Amount(Amount),
    /// "that amount of damage"
    ThatAmount,
}

#[derive(Clone, Debug)]
pub enum Recipient {
    Itself,
    /// Words that open with "it".
    It(NounPhrase),
    Other(NounPhrase),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LaterIt {
    /// "the damage dealt to it"
    DealtTo,
    Other,
}

/// `deals 4 damage to any target and 2 damage to you`, `deals damage equal to its power to target creature`
pub fn deals(p: &mut Parser) -> Option<Deals> {
    p.expect("also? each? deal|deals")?;
    let has_it = p.ahead("its|it");
    let mut parts = p.list("and", |p| node!(p, divided, |p| damage_to(p).map(Part::To), again))?;
    parts.extend(p.after(", and", |p| p.node(|p| damage_to(p).map(Part::To))));
    // It is said of all that the spell deals from here on, so that must be no more.
    let is_unpreventable = !p.comes("deals") && p.eat("and|. the damage can't be prevented");
    Some(Deals { parts, has_it, is_unpreventable })
}

/// `2 damage to you for each Island you control`, `damage to itself equal to its power`
fn damage_to(p: &mut Parser) -> Option<DamageTo> {
    let before = stated(p);
    require(before.is_some() || p.eat("damage"))?;
    let recipient = p.after("to", recipient)?;
    let later_it =
        if p.ahead("dealt to it") { Some(LaterIt::DealtTo) } else { p.ahead("its|it").then_some(LaterIt::Other) };
    let how_much = match before {
        Some(base) => HowMuch::Before(base, amounts::for_each(p)),
        None => HowMuch::After(p.after("equal to", amount)?),
    };
    let where_x = where_x(p)?;
    let ending = match &recipient {
        Recipient::Itself => Ending::default(),
        Recipient::It(what) | Recipient::Other(what) => ending(p, what),
    };
    Some(DamageTo { how_much, recipient, later_it, where_x, ending })
}

/// `damage equal to their power`, `damage equal to its toughness`, `3 damage`, `that amount of damage`
fn stated(p: &mut Parser) -> Option<Node<Stated>> {
    node!(
        p,
        |p| p.after("damage equal to their", term::measure).map(Stated::TheirOwn),
        |p| p.after("damage equal to", amount).map(Stated::Amount),
        |p| number(p).filter(|_| p.eat("damage")).map(Stated::Amount),
        |p| {
            require(p.follows("and"))?;
            p.eat("an additional");
            number(p).filter(|_| p.eat("additional? damage")).map(Stated::Amount)
        },
        |p| {
            let half = require(p.at("half")).and_then(|()| quantity(p, "damage"))?;
            p.eat(",");
            Some(Stated::Amount(half))
        },
        |p| p.expect("that amount of damage").map(|()| Stated::ThatAmount)
    )
}

/// `itself`, `it`, `each creature and each player`
fn recipient(p: &mut Parser) -> Option<Recipient> {
    if p.eat("itself") {
        return Some(Recipient::Itself);
    }
    if p.ahead(", and/or up to")
        && let Some(all) = p.after("each of", |p| crate::syntax::coordination::coordinated(p, Sort::DAMAGEABLE))
    {
        return Some(Recipient::Other(all));
    }
    let recipient = if p.at("it") { Recipient::It } else { Recipient::Other };
    objects(p, Sort::DAMAGEABLE).map(recipient)
}

/// `3 damage divided as you choose among one, two, or three targets`
fn divided(p: &mut Parser) -> Option<Part> {
    let total = quantity(p, "damage")?;
    Some(Part::Divided(total, p.after("divided as you choose among", |p| known(p, Sort::DAMAGEABLE))?))
}

/// `4 damage [instead]`
fn again(p: &mut Parser) -> Option<Part> {
    quantity(p, "damage").filter(|_| p.at("instead")).map(Part::Again)
}

#[cfg(test)]
examples!("damage.rs": deals, damage_to, stated, recipient, divided, again);
