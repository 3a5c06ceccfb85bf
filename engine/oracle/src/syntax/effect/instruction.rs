//! What surrounds every instruction: its "where X is", its "unless" or "if", and the words that may end it.

use crate::syntax::Mark;
use crate::syntax::delayed::{self, Postponed};
use crate::syntax::payment::{self, Cost};
use crate::syntax::prelude::*;

#[derive(Clone, Debug)]
pub struct Instruction<T> {
    pub tree: T,
    pub where_x: WhereX,
}

/// ", where X is ...", or no such words.
#[derive(Clone, Debug, Default)]
pub struct WhereX(pub Option<Amount>);

/// An instruction with the "unless ...", "if ..." or "at the beginning of the next ..." that may follow it.
#[derive(Clone, Debug)]
pub struct Qualified<T> {
    pub when: When<T>,
    pub proviso: Option<(Proviso, WhereX)>,
}

impl<T> Qualified<T> {
    pub fn plain(tree: T) -> Qualified<T> {
        Qualified { when: When::Now(tree), proviso: None }
    }
}

#[derive(Clone, Debug)]
pub enum When<T> {
    Now(T),
    Later(Node<Postponed<T>>),
}

#[derive(Clone, Debug)]
pub enum Proviso {
    If(Condition),
    Unless(Condition),
    UnlessPaid(Node<Payment>),
    /// "unless that player has this creature deal 2 damage to them"
    UnlessHas(NounPhrase, Node<crate::syntax::player_clause::Have>),
}

/// "its controller pays {2}"
#[derive(Clone, Debug)]
pub struct Payment {
    pub who: NounPhrase,
    pub cost: PassingCost,
}

/// A cost that is paid on resolution.
#[derive(Clone, Debug)]
pub struct PassingCost(pub Cost);

/// Whether these words were read since the mark. In the pattern, `a|b` is either word.
pub fn has_said(p: &Parser, start: &Mark, pattern: &str) -> bool {
    let parts: Vec<&str> = pattern.split(' ').collect();
    p.since(start)
        .windows(parts.len())
        .any(|words| words.iter().zip(&parts).all(|(word, part)| part.split('|').any(|option| option == word.lower)))
}

/// Runs the rule for one instruction.
/// `draw a card [, then discard a card]`, `draw X cards, where X is your life total`
pub fn instruction<T>(p: &mut Parser, rule: impl FnOnce(&mut Parser) -> Option<T>) -> Option<Instruction<T>> {
    let instruction = Instruction { tree: rule(p)?, where_x: where_x(p)? };
    require(p.at_stop() || p.at(",|and|or|unless|if|instead|at|then")).map(|()| instruction)
}

/// `, where X is the number of creatures you control`, `[, then]`
pub fn where_x(p: &mut Parser) -> Option<WhereX> {
    if !p.eat(", where x is") {
        return Some(WhereX(None));
    }
    let x = amount(p)?;
    // What is divided is settled then in any case (CR 601.2d).
    if p.has_read("divided") {
        p.eat("as you activate this ability");
    }
    Some(WhereX(Some(if p.eat("as you cast this spell") { Amount::AsCast(Box::new(x)) } else { x })))
}

/// `draw a card if you control a Wizard`, `sacrifice it at the beginning of the next end step`
pub fn qualified<T>(p: &mut Parser, rule: impl Fn(&mut Parser) -> Option<T>) -> Option<Qualified<T>> {
    let joined = p.scope.joined;
    let when = match p.node(|p| delayed::postponed(p, &rule)) {
        Some(postponed) => When::Later(postponed),
        None => When::Now(p.attempt(&rule)?),
    };
    if !p.at("unless|if") || p.after_quoted_stop() {
        return Some(Qualified { when, proviso: None });
    }
    // After "A and B", it is unclear whether the condition is on both, unless A has one of its own.
    require(!joined || p.has_read("this spell , and"))?;
    Some(Qualified { when, proviso: Some((proviso(p)?, where_x(p)?)) })
}

/// `if you control a Wizard`, `unless you control a Wizard`, `unless you pay {1}`
/// `unless that player has this creature deal 2 damage to them`
pub fn proviso(p: &mut Parser) -> Option<Proviso> {
    if p.eat("if") {
        return condition(p).map(Proviso::If);
    }
    p.expect("unless")?;
    let has = |p: &mut Parser| {
        let who = matched(p, Sort::PLAYER).filter(|_| p.eat("has|have") && p.ahead("deal|draw"))?;
        Some(Proviso::UnlessHas(who, p.scoped(|scope| scope.inflected = false, crate::syntax::player_clause::have)?))
    };
    if let Some(has) = p.attempt(has) {
        return Some(has);
    }
    match p.node(payment) {
        // In "unless you pay {3} and repeat this process", the repetition is part of the price.
        Some(payment) => require(!p.at("and repeat")).map(|()| Proviso::UnlessPaid(payment)),
        None => condition(p).map(Proviso::Unless),
    }
}

/// `its controller pays {2}`, `you sacrifice a land`
pub fn payment(p: &mut Parser) -> Option<Payment> {
    let who = if p.at("any|an") { matched(p, Sort::PLAYER) } else { known(p, Sort::PLAYER) };
    Some(Payment { who: who?, cost: passing_cost(p)? })
}

/// `pay {2}`, `discard a card`
pub fn passing_cost(p: &mut Parser) -> Option<PassingCost> {
    payment::cost(p).map(PassingCost)
}

#[cfg(test)]
examples!("instruction.rs":
    instruction = |p| instruction(p, crate::syntax::verb::verb),
    where_x,
    qualified = |p| qualified(p, crate::syntax::verb::verb),
    proviso,
    payment,
    passing_cost,
);
