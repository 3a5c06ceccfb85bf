//! Effects on the rules of the game, stated by a static ability or made by a resolution (CR 613.11).

use crate::syntax::cost_change::{self, CostChange};
pub use crate::syntax::cost_change::{CostModifier, cost_modifier};
use crate::syntax::game_rule::{self, GameRule};
use crate::syntax::keywords::{self, Grantable};
use crate::syntax::permission::{self, Standing};
use crate::syntax::predicate::{self, Apply};
use crate::syntax::prelude::*;
use crate::syntax::prohibition::{self, PlayerRule};
use crate::syntax::reference::{self, ObjectPossessive};
use crate::syntax::time::{self, Duration};

/// Such an effect made by a resolution.
#[derive(Clone, Debug)]
pub struct Lasting {
    pub rule: Node<LastingRule>,
    pub apply: Apply,
}

#[derive(Clone, Debug)]
pub enum LastingRule {
    Rules(Rules),
    SpellsCantBeCountered(NounPhrase, Duration),
    SpellsCost(NounPhrase, Duration, CostModifier),
}

#[derive(Clone, Debug)]
pub struct Rules(pub Node<Statement>);

#[derive(Clone, Debug)]
pub enum Statement {
    /// "you and permanents you control have hexproof"
    YouHave(Vec<NounPhrase>, Grantable),
    Players(Players, Node<Predicate>),
    Game(GameRule),
    Exemption(crate::syntax::exemption::Exemption),
    Resizing(crate::syntax::base_size::Resizing),
    Costs(CostChange),
    Activating(crate::syntax::activation::Activating),
    CantBeActivated {
        source: AbilitySource,
        mana_too: bool,
    },
    /// "all creatures able to block it this turn do so"
    AllBlock {
        blockers: NounPhrase,
        attacker: NounPhrase,
        duration: Option<Duration>,
    },
}

#[derive(Clone, Debug)]
pub enum Players {
    /// The subject of a command.
    You,
    Any,
    These(NounPhrase),
}

#[derive(Clone, Debug)]
pub enum Predicate {
    Rule(PlayerRule),
    MayNotUntap(This),
    May(Standing),
}

#[derive(Clone, Debug)]
pub enum AbilitySource {
    Of(NounPhrase),
    Possessive(ObjectPossessive),
}

/// `your opponents can't cast spells this turn`, `spells you cast this turn cost {1} less to cast`
pub fn lasting(p: &mut Parser) -> Option<Lasting> {
    let of_spells = |p: &mut Parser| {
        let (spells, duration) = (listed(p, Sort::SPELL)?, time::duration(p)?);
        if p.eat("can't be countered") {
            return Some(LastingRule::SpellsCantBeCountered(spells, duration));
        }
        Some(LastingRule::SpellsCost(spells, duration, cost_modifier(p, "cast")?))
    };
    let rule = node!(p, |p| rules(p).map(LastingRule::Rules), of_spells)?;
    Some(Lasting { rule, apply: predicate::apply(p) })
}

/// `players can't gain life`, `damage can't be prevented`, `Dragon spells you cast cost {1} less to cast`
pub fn rules(p: &mut Parser) -> Option<Rules> {
    node!(
        p,
        you_have,
        command,
        |p| crate::syntax::activation::activating(p).filter(|it| !it.is_cost_change()).map(Statement::Activating),
        of_players,
        |p| game_rule::game_rule(p).map(Statement::Game),
        |p| crate::syntax::exemption::exemption(p).map(Statement::Exemption),
        |p| crate::syntax::base_size::resizing(p).map(Statement::Resizing),
        |p| cost_change::spells_cost(p).map(Statement::Costs),
        |p| cost_change::abilities_cost(p).map(Statement::Costs),
        |p| crate::syntax::activation::activating(p).map(Statement::Activating),
        cant_be_activated,
        all_block,
    )
    .map(Rules)
}

/// `you and permanents you control gain hexproof`, `you gain protection from everything`
fn you_have(p: &mut Parser) -> Option<Statement> {
    p.expect("you")?;
    let permanents = |p: &mut Parser| listed(p, Sort::PERMANENT);
    let others = p.after("and|,", |p| Some([permanents(p)?].into_iter().chain(p.after(", and", permanents)).collect()));
    p.expect(if p.scope.is_static { "have" } else { "gain" })?;
    Some(Statement::YouHave(others.unwrap_or_default(), keywords::grantable(p)?))
}

/// `skip your draw step`, `play with the top card of your library revealed`
fn command(p: &mut Parser) -> Option<Statement> {
    require(p.scope.is_static)?;
    let rule = |p: &mut Parser| {
        if p.eat("play with the top card of your library revealed") {
            return Some(PlayerRule::RevealsTopCard);
        }
        require(p.at("skip your") || p.at("play with your hand")).and_then(|()| prohibition::of_player(p))
    };
    Some(Statement::Players(Players::You, p.node(|p| rule(p).map(Predicate::Rule))?))
}

/// `you have no maximum hand size`, `you may choose not to untap this creature during your untap step`
/// `each player may play an additional land on each of their turns`
fn of_players(p: &mut Parser) -> Option<Statement> {
    let who = if p.eat("any player") { Players::Any } else { Players::These(listed(p, Sort::PLAYER)?) };
    let may = |p: &mut Parser| {
        require(p.scope.is_static && p.eat("may"))?;
        if p.eat("choose not to untap") {
            return this(p).filter(|_| p.eat("during your untap step")).map(Predicate::MayNotUntap);
        }
        permission::standing(p, false).map(Predicate::May)
    };
    Some(Statement::Players(who, node!(p, |p| prohibition::of_player(p).map(Predicate::Rule), may)?))
}

/// `activated abilities of artifacts can't be activated unless they're mana abilities`
/// `enchanted creature's activated abilities can't be activated`
fn cant_be_activated(p: &mut Parser) -> Option<Statement> {
    let source = if p.eat("activated abilities of") {
        AbilitySource::Of(matched(p, Sort::OBJECT)?)
    } else {
        AbilitySource::Possessive(reference::object_possessive(p).filter(|_| p.eat("activated abilities"))?)
    };
    p.expect("can't be activated")?;
    Some(Statement::CantBeActivated { source, mana_too: !p.eat("unless they're mana abilities") })
}

/// `all creatures able to block target creature this turn do so`
fn all_block(p: &mut Parser) -> Option<Statement> {
    let blockers = listed(p, Sort::PERMANENT)?;
    let attacker = p.after("able to block", |p| phrases(p, Sort::PERMANENT, "or"))?;
    let duration = p.attempt(time::duration);
    p.expect("do so").map(|()| Statement::AllBlock { blockers, attacker, duration })
}

#[cfg(test)]
examples!("rule.rs":
    lasting, rules, you_have,
    command = |p| p.scoped(|scope| scope.is_static = true, command),
    of_players = |p| p.scoped(|scope| scope.is_static = true, of_players),
    cant_be_activated, all_block,
);
