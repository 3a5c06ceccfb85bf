//! The verbs that change the shape of a permanent, of a spell's aim, or of the turn.

use rummage_model::Resource;

use crate::syntax::amount::{self as amounts, Size};
use crate::syntax::chance::{self, Flip, Roll};
use crate::syntax::choosing::{self, Separate};
use crate::syntax::counters::{self, Shift};
use crate::syntax::instruction::{PassingCost, passing_cost};
use crate::syntax::keywords::{self, Granted};
use crate::syntax::noun::{self, Description};
use crate::syntax::predicate::{self, Apply};
use crate::syntax::prelude::*;
use crate::syntax::reference::{ObjectPossessive, object_possessive};
use crate::syntax::rule::{self, CostModifier};
use crate::syntax::sentence::{self, Again};
use crate::syntax::text_change::{TextChange, text_change};
use crate::syntax::verb::{Object, whole};
use crate::syntax::{term, time, words};

/// What any player can be told to do.
#[derive(Clone, Debug)]
pub enum Shaping {
    SkipNextTurn,
    SkipNextTwoTurns,
    /// "skip that draw", "skip that turn"
    SkipThat,
    SkipNext(Step),
    /// "skip the untap step of that turn"
    SkipInThatTurn(Step),
    SkipThisTurn(Step),
    /// "skip all combat phases of their next turn"
    SkipInNextTurn(Step),
    PayAnyAmount(Resource),
    Pay(PassingCost),
    ExchangeLifeWith(NounPhrase),
    ExchangeLife,
    Separate(Separate),
    Own(Node<OwnShaping>),
}

/// What only the controller of the spell or ability does.
#[derive(Clone, Debug)]
pub enum OwnShaping {
    Transform(Object),
    FlipCoin(Flip),
    FlipThis(This),
    Roll(Roll),
    MoveCounters(Shift),
    Repeat(Again),
    UnattachIt,
    RemoveDamage(NounPhrase),
    Unattach(Object),
    UnattachFrom(NounPhrase, NounPhrase),
    EndTheTurn,
    EndTheCombatPhase,
    ReverseTurnOrder,
    TurnFaceUp(Object),
    TurnFaceDown(Object),
    /// "meld them into" the card that this one melds into.
    Meld {
        halves: NounPhrase,
        attacking: bool,
    },
    ExchangeLifeWithOwn(Possessive, This, Dimension),
    ExchangeControl(NounPhrase),
    ControlDuringNextTurn(NounPhrase),
    ChangeTarget {
        of: NounPhrase,
        to: Option<NounPhrase>,
    },
    /// "change the targets of...", and what "the new target must be".
    ChangeEachTarget(NounPhrase, Option<NounPhrase>),
    ChangeBase(ObjectPossessive, NewBase, Apply),
    /// "change the base power and toughness of all creatures to 0/2"
    ChangeBaseOf(Object, Size, Apply),
    /// "change that spell's target to another creature"
    ChangeTargetToAnother(ObjectPossessive, Description),
    /// "exchange your hand and graveyard"
    ExchangeHandWith(Zone),
    ChangeText(TextChange),
    /// "change any targets of ..." (CR 115.7c)
    ChangeAnyTargets(NounPhrase),
    DoublePower {
        of: Doubled,
        toughness_too: bool,
        apply: Apply,
    },
    DoubleLife(Possessive),
}

#[derive(Clone, Copy, Debug)]
pub enum Dimension {
    Power,
    Toughness,
}

/// What a base power and toughness are changed to.
#[derive(Clone, Debug)]
pub enum NewBase {
    Size(Size),
    /// "that creature's power and toughness"
    SizeOf(ObjectPossessive),
    One(Dimension, Amount),
    /// "the power and toughness of target creature"
    SizeOfOne(NounPhrase),
}

/// Whose power is doubled.
#[derive(Clone, Debug)]
pub enum Doubled {
    /// "the power of target creature"
    Of(Object),
    /// "its power"
    Possessive(ObjectPossessive),
}

#[derive(Clone, Debug)]
pub struct NextSpell {
    pub spell: Description,
    pub duration: time::Duration,
    pub gift: NextSpellGift,
}

#[derive(Clone, Debug)]
pub enum NextSpellGift {
    CantBeCountered,
    AsThoughFlash,
    Free,
    Has(Granted),
    Costs(CostModifier),
}

/// After one of these verbs, here "exchange".
/// `life totals with target opponent`, `control of two target creatures`
pub fn verb(p: &mut Parser, stem: &str) -> Option<Shaping> {
    match stem {
        "skip" => p.table(&[
            ("your|their next turn", Shaping::SkipNextTurn),
            ("your|their next two turns", Shaping::SkipNextTwoTurns),
            ("that draw|turn", Shaping::SkipThat),
            ("all combat phases of your|their next turn", Shaping::SkipInNextTurn(Step::BeginCombat)),
            ("the untap step of that turn", Shaping::SkipInThatTurn(Step::Untap)),
            ("your|their next untap step", Shaping::SkipNext(Step::Untap)),
            ("your|their draw step this turn", Shaping::SkipThisTurn(Step::Draw)),
            ("your|their next draw step", Shaping::SkipNext(Step::Draw)),
            ("your|their next combat phase", Shaping::SkipNext(Step::BeginCombat)),
        ]),
        "pay" => pay(p),
        "exchange" if p.eat("life totals with") => known(p, Sort::PLAYER).map(Shaping::ExchangeLifeWith),
        "exchange" if p.eat("life totals") => Some(Shaping::ExchangeLife),
        "separate" => choosing::separate(p).map(Shaping::Separate),
        _ => own_verb(p, stem).map(Shaping::Own),
    }
}

/// After "pay".
/// `any amount of life`
fn pay(p: &mut Parser) -> Option<Shaping> {
    if p.eat("any amount of") || p.at("one or more {e}") && p.eat("one or more") {
        let resources = [("mana", Resource::Mana), ("life", Resource::Life), ("{e}", Resource::Energy)];
        return p.table(&resources).map(Shaping::PayAnyAmount);
    }
    p.step_back();
    let cost = passing_cost(p)?;
    // A payment of mana can be declined (CR 118.3c), so an order to pay is read only with a way out.
    (p.scope.optional || p.at("or") || p.at(". if you don't ,") && !p.follows("life")).then_some(Shaping::Pay(cost))
}

/// After a verb of the controller's own, here "flip".
/// `a coin`, `this creature`
fn own_verb(p: &mut Parser, stem: &str) -> Option<Node<OwnShaping>> {
    let permanent = |p: &mut Parser| whole(p, Sort::PERMANENT);
    match stem {
        "transform" | "convert" => p.node(|p| permanent(p).map(OwnShaping::Transform)),
        "flip" => node!(p, |p| chance::flip(p).map(OwnShaping::FlipCoin), |p| this(p).map(OwnShaping::FlipThis)),
        "roll" => p.node(|p| chance::roll(p).map(OwnShaping::Roll)),
        "move" => p.node(|p| counters::shift(p).map(OwnShaping::MoveCounters)),
        "repeat" => p.node(|p| sentence::again(p).map(OwnShaping::Repeat)),
        "remove" if p.eat("all damage from") || p.eat("all damage marked on") => {
            p.node(|p| listed(p, Sort::PERMANENT).map(OwnShaping::RemoveDamage))
        }
        "unattach" if p.eat("it") => p.node(|_| Some(OwnShaping::UnattachIt)),
        "unattach" if p.at("all") && p.ahead("from") => p.node(|p| {
            Some(OwnShaping::UnattachFrom(
                listed(p, Sort::PERMANENT)?,
                p.after("from", |p| listed(p, Sort::PERMANENT))?,
            ))
        }),
        "unattach" => p.node(|p| permanent(p).map(OwnShaping::Unattach)),
        "end" if p.eat("the combat phase") => p.node(|_| Some(OwnShaping::EndTheCombatPhase)),
        "end" => p.node(|p| p.expect("the turn").map(|()| OwnShaping::EndTheTurn)),
        "reverse" => p.node(|p| p.expect("the game 's turn order").map(|()| OwnShaping::ReverseTurnOrder)),
        "turn" => p.node(turn),
        "meld" => p.node(meld),
        "exchange" => node!(p, exchange_zones, exchange_life, exchange_control),
        "control" => p.node(control),
        "change" => node!(p, change_target, change_base, |p| text_change(p).map(OwnShaping::ChangeText)),
        "double" => node!(p, double_power, double_life),
        _ => None,
    }
}

/// `it face up`, `target creature face down`
fn turn(p: &mut Parser) -> Option<OwnShaping> {
    let what = whole(p, Sort::MOVABLE)?;
    let is_up = p.table(&[("face up", true), ("face down", false)])?;
    Some(if is_up { OwnShaping::TurnFaceUp(what) } else { OwnShaping::TurnFaceDown(what) })
}

/// The name that follows is that of the card that this one melds into, if there is one.
/// `them into`
fn meld(p: &mut Parser) -> Option<OwnShaping> {
    let halves = known(p, Sort::MOVABLE).filter(|_| p.eat("into"))?;
    let name = p.source.melded.as_ref().map(|result| words::split(&result.name)).unwrap_or_default();
    require(p.rest().starts_with(&name))?;
    p.skip(name.len());
    Some(OwnShaping::Meld { halves, attacking: p.eat(". it enters tapped and attacking") })
}

/// `power`, `toughness`
fn dimension(p: &mut Parser) -> Option<Dimension> {
    p.table(&[("power", Dimension::Power), ("toughness", Dimension::Toughness)])
}

/// `your life total with this creature's toughness`
fn exchange_life(p: &mut Parser) -> Option<OwnShaping> {
    let (whose, this) = (possessive(p)?, p.after("life total with", this)?);
    Some(OwnShaping::ExchangeLifeWithOwn(whose, this, p.after("'s", dimension)?))
}

/// `your hand and graveyard`, `your hand and library [, then shuffle]`
fn exchange_zones(p: &mut Parser) -> Option<OwnShaping> {
    let zone = p.after("your hand and", crate::syntax::filter::zone)?;
    // Nothing says in what order the cards would go into a library that is not shuffled.
    (zone == Zone::Graveyard || p.at(", then shuffle")).then_some(OwnShaping::ExchangeHandWith(zone))
}

/// `control of this creature and target creature`
fn exchange_control(p: &mut Parser) -> Option<OwnShaping> {
    p.after("control of", |p| phrases(p, Sort::PERMANENT, "and")).map(OwnShaping::ExchangeControl)
}

/// `target player during that player's next turn`
fn control(p: &mut Parser) -> Option<OwnShaping> {
    let player = known(p, Sort::PLAYER)?;
    p.expect("during that? player|their 's? next turn").map(|()| OwnShaping::ControlDuringNextTurn(player))
}

/// `the target of target spell with a single target`, `a target of target spell to this creature`
fn change_target(p: &mut Parser) -> Option<OwnShaping> {
    if p.at("the targets of") || p.comes("the new target must be") {
        let of = p.after("the target|targets of", |p| known(p, Sort::STACK))?;
        return Some(OwnShaping::ChangeEachTarget(of, p.after(". the new target must be", |p| matched(p, Sort::ANY))));
    }
    if let Some(of) = p.after("any targets of", |p| known(p, Sort::STACK)) {
        return Some(OwnShaping::ChangeAnyTargets(of));
    }
    if let Some(to) = p.after("the target to", |p| known(p, Sort::DAMAGEABLE).filter(|_| p.eat("if able"))) {
        return Some(OwnShaping::ChangeTarget {
            of: p.within(words::split("it"), |p| known(p, Sort::STACK))?,
            to: Some(to),
        });
    }
    if let Some(of) = p.attempt(|p| object_possessive(p).filter(|_| p.eat("target to another"))) {
        return Some(OwnShaping::ChangeTargetToAnother(of, noun::description(p, false)?));
    }
    let of = p.after("the|a target of", |p| known(p, Sort::STACK))?;
    Some(OwnShaping::ChangeTarget { of, to: p.after("to", |p| matched(p, Sort::DAMAGEABLE)) })
}

/// `this creature's base power and toughness to that creature's power and toughness until end of turn`
/// `this creature's base power to 3`
fn change_base(p: &mut Parser) -> Option<OwnShaping> {
    if let Some(creature) =
        p.after("the base power and toughness of", |p| known(p, Sort::PERMANENT).filter(|_| p.at("to this|that")))
    {
        let whose = p.node(|_| Some(crate::syntax::reference::Possessor::Object(creature)))?;
        let other = p.after("to", object_possessive).filter(|_| p.eat("power and toughness"))?;
        return Some(OwnShaping::ChangeBase(whose, NewBase::SizeOf(other), predicate::apply(p)));
    }
    if let Some(creatures) = p.after("the base power and toughness of", |p| whole(p, Sort::PERMANENT)) {
        return Some(OwnShaping::ChangeBaseOf(creatures, p.after("to", amounts::size)?, predicate::apply(p)));
    }
    let whose = object_possessive(p).filter(|_| p.eat("base"))?;
    let base = if p.eat("power and toughness to") {
        let of_other = |p: &mut Parser| object_possessive(p).filter(|_| p.eat("power and toughness"));
        first!(p, |p| amounts::size(p).map(NewBase::Size), |p| of_other(p).map(NewBase::SizeOf), |p| p
            .after("the power and toughness of", |p| known(p, Sort::PERMANENT))
            .map(NewBase::SizeOfOne))?
    } else {
        NewBase::One(dimension(p)?, p.after("to", amount)?)
    };
    Some(OwnShaping::ChangeBase(whose, base, predicate::apply(p)))
}

/// `the power of target creature until end of turn`, `its power and toughness`
fn double_power(p: &mut Parser) -> Option<OwnShaping> {
    let power = |p: &mut Parser| p.table(&[("power and toughness", true), ("power", false)]);
    let (of, toughness_too) = match p.after("the", power) {
        Some(toughness_too) => (Doubled::Of(p.after("of", |p| whole(p, Sort::PERMANENT))?), toughness_too),
        None => (Doubled::Possessive(object_possessive(p)?), power(p)?),
    };
    Some(OwnShaping::DoublePower { of, toughness_too, apply: predicate::apply(p) })
}

/// `target player's life total`
fn double_life(p: &mut Parser) -> Option<OwnShaping> {
    possessive(p).filter(|_| term::measure(p) == Some(Value::Life)).map(OwnShaping::DoubleLife)
}

/// `The next spell you cast this turn has convoke`, `The next creature spell you cast this turn can't be countered`
pub fn next_spell(p: &mut Parser) -> Option<NextSpell> {
    let spell = p.after("the next", |p| noun::description(p, false))?;
    let duration = time::duration(p)?;
    let gift = if p.eat("can't be countered") {
        NextSpellGift::CantBeCountered
    } else if p.eat("can be cast without paying its mana cost") {
        NextSpellGift::Free
    } else if p.eat("can be cast as though it had flash") {
        NextSpellGift::AsThoughFlash
    } else if p.eat("has") {
        NextSpellGift::Has(keywords::granted(p)?)
    } else {
        NextSpellGift::Costs(rule::cost_modifier(p, "cast")?)
    };
    Some(NextSpell { spell, duration, gift })
}

#[cfg(test)]
examples!("shaping.rs": exchange_zones, verb = |p| verb(p, "exchange"), pay, own_verb = |p| own_verb(p, "flip"), turn, meld, dimension,
    exchange_life, exchange_control, control, change_target, change_base, double_power, double_life, next_spell);
