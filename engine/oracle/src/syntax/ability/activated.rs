//! Activated abilities (CR 602.1).

use super::{Body, When, body, when};
use crate::syntax::instruction::{self, WhereX};
use crate::syntax::payment::{self, Cost, Loyalty};
use crate::syntax::prelude::*;
use crate::syntax::rule::{self, CostModifier};
use crate::syntax::sentence::{self, WithX};

#[derive(Clone, Debug)]
pub struct Activated {
    pub cost: ActivationCost,
    pub body: Body,
    /// "X is the mana value of the exiled card", of the {X} in the cost (CR 107.3c).
    pub x_is: Option<Amount>,
    pub instructions: Vec<ActivationInstruction>,
}

#[derive(Clone, Debug)]
pub enum ActivationCost {
    Loyalty(Loyalty),
    Other(Cost),
}

/// A sentence after the effect that says how, when or by whom it may be activated (CR 602.1b).
#[derive(Clone, Debug)]
pub enum ActivationInstruction {
    Discount(Box<Discount>),
    /// "Spend only mana of the chosen color to activate this ability"
    OnlyChosenColor,
    OnlyOnX(Colors),
    /// "You can't activate this ability during combat"
    NotDuring(crate::syntax::time::Period),
    /// "X can't be 0"
    NonzeroX,
    CantBeCopied,
    /// "You may pay {R} to end this effect"
    MayEnd(Cost),
    MayActivate(Activators, Option<Limit>),
    ActivateOnly(Vec<Limit>),
}

#[derive(Clone, Copy, Debug)]
pub enum Activators {
    AnyPlayer,
    OnlyOpponents,
    EnchantedController,
    OnlyOwner,
}

#[derive(Clone, Debug)]
pub enum Limit {
    AsSorcery,
    AsInstant,
    Once,
    TimesEachTurn(u8),
    /// "no more times each turn than ..."
    TimesEachTurnUpTo(Amount),
    /// "during their turn"
    InOwnTurn,
    When(When),
}

pub type Discount = WithX<AbilityCosts>;

/// "This ability costs {1} less to activate"
#[derive(Clone, Debug)]
pub struct AbilityCosts {
    pub modifier: CostModifier,
    pub when: Option<When>,
    /// "if it targets a creature"
    pub targeting: Option<NounPhrase>,
    pub where_x: WhereX,
}

/// `{2}, {T}: Draw a card. Activate only as a sorcery.`, `+1: Draw a card.`
pub fn activated(p: &mut Parser) -> Option<Activated> {
    require(p.ahead(":"))?;
    if let Some(words) = with_instructions_last(p.rest()) {
        return p.within(words, activated).inspect(|_| p.skip(p.rest().len()));
    }
    let loyalty = p.attempt(payment::loyalty).map(ActivationCost::Loyalty);
    let cost = loyalty.or_else(|| payment::cost(p).map(ActivationCost::Other))?;
    p.expect(":")?;
    let body = body(p)?;
    let x_is = p.attempt(x_is);
    let mut instructions = Vec::new();
    while !p.at_end() {
        instructions.extend(p.list("and", activation_instruction)?);
        p.stop()?;
    }
    Some(Activated { cost, body, x_is, instructions })
}

// "Choose one. Activate only as a sorcery. • ..." has its instruction before the modes.
fn with_instructions_last(words: &[crate::syntax::words::Word]) -> Option<Vec<crate::syntax::words::Word>> {
    let modes = words.iter().position(|word| word.lower == "•")?;
    let instruction = words[..modes].iter().position(|word| word.cased == "Activate")?;
    Some([&words[..instruction], &words[modes..], &words[instruction..modes]].concat())
}

/// `X is the number of cards in your hand.`
fn x_is(p: &mut Parser) -> Option<Amount> {
    // "An opponent's hand" would have to be chosen.
    require(!p.ahead("an opponent"))?;
    p.after("x is", amount).filter(|_| p.stop().is_some())
}

/// `X can't be 0`, `Activate only during your turn and only once each turn`
fn activation_instruction(p: &mut Parser) -> Option<ActivationInstruction> {
    use ActivationInstruction::*;
    first!(
        p,
        |p| Some(Discount(Box::new(discount(p)?))),
        |p| p.expect("spend only mana of the chosen color to activate this ability").map(|()| OnlyChosenColor),
        |p| p.expect("x can't be 0").map(|()| NonzeroX),
        |p| p.expect("this ability can't be copied").map(|()| CantBeCopied),
        |p| p.after("you may", payment::cost).filter(|_| p.eat("to end this effect")).map(MayEnd),
        |p| crate::syntax::mana::only_on_x(p).map(OnlyOnX),
        |p| p.after("you can't activate this ability", crate::syntax::time::period).map(NotDuring),
        may_activate,
        |p| p.after("activate", |p| p.list("and", |p| p.after("only?", limit))).map(ActivateOnly),
    )
}

/// `This ability costs {1} less to activate for each legendary creature you control`
pub fn discount(p: &mut Parser) -> Option<Discount> {
    p.expect("this ability")?;
    let costs = |p: &mut Parser| {
        let modifier = rule::cost_modifier(p, "activate")?;
        let targeting = p.after("if it targets", |p| matched(p, Sort::ANY));
        Some(AbilityCosts { modifier, targeting, when: when(p), where_x: instruction::where_x(p)? })
    };
    p.scoped(|scope| scope.is_static = true, |p| sentence::with_x(p, costs))
}

/// `Any player may activate this ability but only as a sorcery`
fn may_activate(p: &mut Parser) -> Option<ActivationInstruction> {
    let who = p.table(&[
        ("only the controller of the enchanted creature|permanent", Activators::EnchantedController),
        ("any player", Activators::AnyPlayer),
        ("only your opponents", Activators::OnlyOpponents),
        ("only this creature|creatures 's? owner", Activators::OnlyOwner),
    ])?;
    p.expect("may activate this ability")?;
    Some(ActivationInstruction::MayActivate(who, p.after("but|and only", limit)))
}

/// After "Activate only".
/// `as a sorcery`, `twice each turn`, `if you control a Swamp`
fn limit(p: &mut Parser) -> Option<Limit> {
    if p.at("during their turn before") {
        return when(p).map(Limit::When);
    }
    let fixed = p.table(&[
        ("as a sorcery", Limit::AsSorcery),
        ("during their turn", Limit::InOwnTurn),
        ("once each turn", Limit::TimesEachTurn(1)),
        ("twice each turn", Limit::TimesEachTurn(2)),
        ("once", Limit::Once),
        ("as an instant", Limit::AsInstant),
        ("no more than twice each turn", Limit::TimesEachTurn(2)),
        ("no more than three times each turn", Limit::TimesEachTurn(3)),
    ]);
    let counted = fixed.or_else(|| p.after("no more times each turn than", amount).map(Limit::TimesEachTurnUpTo));
    counted.or_else(|| when(p).map(Limit::When))
}

#[cfg(test)]
examples!("activated.rs": activated, x_is, activation_instruction, discount, may_activate, limit);
