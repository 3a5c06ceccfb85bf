//! Effects that prevent, change or redirect damage (CR 614.9, 615).

use std::mem::discriminant;

use super::instead::{Untargeted, untargeted};
use crate::syntax::amount::{Rounding, rounded};
use crate::syntax::object_event::damage_kind;
use crate::syntax::prelude::*;
use crate::syntax::sentence::{Sentence, one_sentence_clause};
use crate::syntax::time::{Duration, duration};

#[derive(Clone, Debug)]
pub enum DamageReplacement {
    /// "prevent all combat damage that would be dealt to and dealt by it this turn"
    BothWays {
        combat: Option<bool>,
        party: NounPhrase,
        duration: Option<Duration>,
    },
    /// "prevent all damage ...", "prevent the next 3 damage ..."
    Prevent {
        next: Option<Amount>,
        /// "If this spell was kicked, prevent the next 6 damage instead."
        instead: Option<Box<(Condition, Amount)>>,
        damage: Damage,
        afterword: Option<Node<Afterword>>,
    },
    /// "double all damage ..."
    Double(Damage),
    /// "all damage ... is dealt to this creature instead", "the next 1 damage ..."
    Redirect {
        next: Option<Amount>,
        damage: Damage,
        to: NounPhrase,
    },
    Conditional(Conditional),
}

/// The damage that an effect applies to.
#[derive(Clone, Debug)]
pub struct Damage {
    pub combat: Option<bool>,
    /// In the order of their words, with at most one of a kind.
    pub particulars: Vec<Particular>,
}

#[derive(Clone, Debug)]
pub enum Particular {
    By(Party),
    To(Party),
    During(Duration),
    /// "3 or more", "an amount less than its power"
    HowMuch(Comparison, Amount),
    /// "..., divided as you choose"
    Divided,
}

/// A source or a recipient.
pub type Party = Node<NounPhrase>;

/// "If a source would deal damage to you, ...", or with `once`, "The next time ..."
#[derive(Clone, Debug)]
pub struct Conditional {
    pub once: bool,
    pub damage: Damage,
    /// "... while you control a creature"
    pub during: Option<Condition>,
    /// "you may"
    pub optional: bool,
    pub outcome: Node<Outcome>,
    pub afterword: Option<Node<Afterword>>,
}

#[derive(Clone, Debug)]
pub enum Outcome {
    /// With what is done as well.
    Prevent(Share, Option<Untargeted>),
    DealtTo(NounPhrase),
    DealtToItself,
    /// CR 701.69a
    Heals,
    /// With the recipient, if it is named again.
    Becomes(Scale, Option<NounPhrase>),
    Instead(Untargeted),
}

/// How much of the damage is prevented.
#[derive(Clone, Debug)]
pub enum Share {
    All,
    Half(Rounding),
    Part(Amount),
    AllBut(Amount),
}

#[derive(Clone, Debug)]
pub enum Scale {
    Times(i32),
    Half(Rounding),
    Minus(Amount),
    Plus(Amount),
    Exactly(Amount),
}

/// A sentence about "the damage prevented this way", which is part of the prevention (CR 615.5).
#[derive(Clone, Debug)]
pub enum Afterword {
    /// "When damage is prevented this way, ..."
    When(Sentence),
    /// "Whenever damage from a creature is prevented this way, ..."
    WheneverFrom(NounPhrase, Sentence),
    /// Perhaps only "if damage from a black source is prevented this way".
    Statement(Option<NounPhrase>, Untargeted),
}

/// `prevent all damage that would be dealt to you`, `double all damage that creatures you control would deal`
pub fn damage(p: &mut Parser) -> Option<Node<DamageReplacement>> {
    node!(p, both_ways, prevent, |p| p.after("double all", described).map(DamageReplacement::Double), redirect, |p| {
        conditional(p).map(DamageReplacement::Conditional)
    })
}

/// `prevent all combat damage that would be dealt to and dealt by it this turn`
fn both_ways(p: &mut Parser) -> Option<DamageReplacement> {
    let combat = p.after("prevent all", damage_kind)?;
    let party = p.after("that would be dealt to and dealt by", |p| phrase(p, Sort::PERMANENT))?;
    Some(DamageReplacement::BothWays { combat, party, duration: p.attempt(duration) })
}

/// `prevent the next 3 damage that would be dealt to target creature this turn`
fn prevent(p: &mut Parser) -> Option<DamageReplacement> {
    let is_x = p.at("prevent the next x damage");
    let (next, damage) = (p.after("prevent", all_or_next)?, described(p)?);
    // What X is may stand between the prevention and the sentence that is part of it.
    let x = p.after(", where x is", |p| amount(p).filter(|_| is_x && p.at(". if damage is prevented this way")));
    let instead = p.after(". if", |p| {
        let (holds, more) = (condition(p)?, p.after(", prevent the next", number)?);
        require(next.is_some() && p.eat("damage this? way? instead")).map(|()| Box::new((holds, more)))
    });
    Some(DamageReplacement::Prevent { next: x.or(next), instead, damage, afterword: afterword(p) })
}

/// `all damage that would be dealt to you is dealt to this creature instead`
fn redirect(p: &mut Parser) -> Option<DamageReplacement> {
    let (next, damage) = (all_or_next(p)?, described(p)?);
    let to = p.after("is dealt to", |p| known(p, Sort::DAMAGEABLE)).filter(|_| p.eat("instead"))?;
    Some(DamageReplacement::Redirect { next, damage, to })
}

/// `all [damage]`, `the next 2 [damage]`
fn all_or_next(p: &mut Parser) -> Option<Option<Amount>> {
    if p.eat("all") { Some(None) } else { p.after("the next", number).map(Some) }
}

/// `combat damage that would be dealt to you`, `damage a source of your choice would deal this turn`
fn described(p: &mut Parser) -> Option<Damage> {
    let combat = damage_kind(p)?;
    let source = if p.eat("that would be dealt") {
        None
    } else {
        Some(p.after("that?", |p| party(p, Sort::OBJECT)).filter(|_| p.eat("would deal"))?)
    };
    Some(Damage { combat, particulars: particulars(p, source.map(Particular::By)) })
}

/// Those that follow the subject, if it is one of them. They come in any order.
/// `to you this turn by creatures`, `this turn to you [this turn]`
fn particulars(p: &mut Parser, subject: Option<Particular>) -> Vec<Particular> {
    let mut all = Vec::from_iter(subject);
    while let Some(next) =
        p.attempt(|p| particular(p).filter(|next| all.iter().all(|it| discriminant(it) != discriminant(next))))
    {
        all.push(next);
    }
    all
}

/// `this turn`, `to you`, `by attacking creatures`, `, divided as you choose`
fn particular(p: &mut Parser) -> Option<Particular> {
    first!(
        p,
        |p| duration(p).map(Particular::During),
        |p| p.expect(", divided as you choose").map(|()| Particular::Divided),
        |p| p.after("to", |p| party(p, Sort::DAMAGEABLE)).map(Particular::To),
        |p| p.after("by", |p| party(p, Sort::OBJECT)).map(Particular::By),
    )
}

/// `you and/or creatures you control`, `you and permanents you control`, `target creature`
fn party(p: &mut Parser, want: Sort) -> Option<Party> {
    let either = |p: &mut Parser| {
        let start = p.mark();
        phrases(p, want, "and/or").filter(|_| p.since(&start).iter().any(|word| word.lower == "and/or"))
    };
    node!(p, either, |p| objects(p, want))
}

/// `. You gain life equal to the damage prevented this way`, `. When damage is prevented this way, draw a card`
fn afterword(p: &mut Parser) -> Option<Node<Afterword>> {
    p.node(|p| {
        p.expect(".")?;
        if p.eat("when damage is prevented this way ,") {
            return one_sentence_clause(p).map(Afterword::When);
        }
        if let Some(from) = p.after("whenever damage from", |p| matched(p, Sort::OBJECT)) {
            p.expect("is prevented this way this? turn? ,")?;
            return one_sentence_clause(p).map(|then| Afterword::WheneverFrom(from, then));
        }
        require(p.ahead("prevented this way") && !p.at("at|when"))?;
        p.eat("if damage is prevented this way ,");
        let from = p.after("if damage from", |p| matched(p, Sort::OBJECT).filter(|_| p.eat("is prevented this way ,")));
        Some(Afterword::Statement(from, untargeted(p)?))
    })
}

/// `if a source would deal damage to you, prevent 1 of that damage`
/// `the next time damage would be dealt to this creature this turn, that damage is dealt to you instead`
fn conditional(p: &mut Parser) -> Option<Conditional> {
    let once = p.table(&[("if", false), ("each time", false), ("the next time", true)])?;
    let damage = would_be_dealt(p)?;
    let during = p.after("while", condition);
    p.expect(",")?;
    let optional = p.at("you may prevent|have") && p.eat("you may");
    let outcome = node!(p, prevented, altered, |p| {
        require(!optional)?;
        let leads = p.eat("instead");
        untargeted(p).filter(|_| leads || p.eat("instead")).map(Outcome::Instead)
    })?;
    let does_more = matches!(*outcome, Outcome::Prevent(_, Some(_)) | Outcome::Instead(_));
    let afterword = if does_more { None } else { afterword(p) };
    Some(Conditional { once, damage, during, optional, outcome, afterword })
}

/// `damage would be dealt to you`, `you would be dealt combat damage`, `a red source would deal damage this turn`
fn would_be_dealt(p: &mut Parser) -> Option<Damage> {
    let (subject, (combat, how_much)) = first!(
        p,
        |p| Some((None, so_much(p).filter(|_| p.eat("would be dealt"))?)),
        |p| Some((Some(Particular::To(party(p, Sort::DAMAGEABLE)?)), p.after("would be dealt", so_much)?)),
        |p| Some((Some(Particular::By(party(p, Sort::OBJECT)?)), p.after("would deal", so_much)?)),
    )?;
    Some(Damage { combat, particulars: particulars(p, subject).into_iter().chain(how_much).collect() })
}

/// `combat damage`, `3 or less damage`, `an amount of noncombat damage less than your life total`
fn so_much(p: &mut Parser) -> Option<(Option<bool>, Option<Particular>)> {
    if let Some(combat) = p.after("an amount of", damage_kind) {
        let comparison = p.table(&[("less than", Comparison::Less), ("greater than", Comparison::Greater)])?;
        return Some((combat, Some(Particular::HowMuch(comparison, amount(p)?))));
    }
    let how_much = p.attempt(|p| {
        let limit = number(p)?;
        let comparison = p.table(&[("or more", Comparison::AtLeast), ("or less", Comparison::AtMost)])?;
        Some(Particular::HowMuch(comparison, limit))
    });
    Some((damage_kind(p)?, how_much))
}

/// `prevent that damage and draw a card`, `prevent half that damage, rounded up`, `prevent all but 1 of that damage`
fn prevented(p: &mut Parser) -> Option<Outcome> {
    p.expect("prevent")?;
    let part = |p: &mut Parser| number(p).filter(|_| p.eat("of that damage"));
    let share = first!(
        p,
        |p| p.expect("that damage").map(|()| Share::All),
        |p| p.after("half that damage", rounded).map(Share::Half),
        |p| p.after("all but", part).map(Share::AllBut),
        |p| part(p).map(Share::Part),
    )?;
    let joint = if p.scope.is_static && !p.comes("prevented this way") { "and|,|." } else { "and" };
    Some(Outcome::Prevent(share, p.after(joint, untargeted)))
}

/// `it deals double that damage to that player instead`, `that damage is dealt to you instead`
/// `instead that source deals that damage to this creature`
fn altered(p: &mut Parser) -> Option<Outcome> {
    let leads = p.eat("instead");
    if leads && p.eat("that damage is dealt , but all other damage already dealt to it|him|her is healed") {
        return Some(Outcome::Heals);
    }
    let recipient = |p: &mut Parser| known(p, Sort::DAMAGEABLE).map(Outcome::DealtTo);
    let lead = if p.follows("may") { "have that damage dealt to" } else { "that damage is dealt to" };
    let outcome = p.after(lead, recipient).or_else(|| {
        require(p.eat("it deals") || p.eat("that source|creature|spell deals"))?;
        p.after("that damage to itself", |_| Some(Outcome::DealtToItself))
            .or_else(|| p.after("that damage to", recipient))
            .or_else(|| Some(Outcome::Becomes(scale(p)?, p.after("to", |p| known(p, Sort::DAMAGEABLE)))))
    })?;
    require(leads || p.eat("instead")).map(|()| outcome)
}

/// `triple that damage`, `that much damage plus 2 to that permanent or player`, `half that damage, rounded down`
fn scale(p: &mut Parser) -> Option<Scale> {
    let scale = first!(
        p,
        |p| p.table(&[("double|twice that much? damage", 2), ("triple that damage", 3)]).map(Scale::Times),
        |p| p.after("half that damage", rounded).map(Scale::Half),
        |p| p.after("that much damage minus", number).map(Scale::Minus),
        |p| p.after("that much damage plus an amount of damage equal to", amount).map(Scale::Plus),
        |p| p.after("that much damage plus", number).map(Scale::Plus),
        |p| p.after("damage equal to", amount).map(Scale::Exactly),
        |p| require(!p.at("that")).and_then(|()| number(p)).filter(|_| p.eat("damage")).map(Scale::Exactly),
    )?;
    if p.eat(",? to that player|permanent|creature|opponent") {
        p.eat("or player|permanent");
    }
    Some(scale)
}

#[cfg(test)]
examples!("prevention.rs": damage, both_ways, prevent, redirect, all_or_next, described,
    particulars = |p| Some(particulars(p, None)), particular, party = |p| party(p, Sort::DAMAGEABLE), afterword,
    conditional, would_be_dealt, so_much, prevented, altered, scale);
