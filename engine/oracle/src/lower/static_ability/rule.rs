//! Effects on the rules of the game, stated by a static ability or made by a resolution (CR 613.11).

pub use crate::lower::cost_change::cost_modifier;
use crate::lower::prelude::*;
use crate::lower::{cost_change, game_rule, keywords, permission, predicate, prohibition, reference, time};
use crate::syntax::rule::{AbilitySource, Lasting, LastingRule, Players, Predicate, Rules, Statement};

pub fn lasting(cx: &mut Context, tree: &Lasting) -> Option<Effect> {
    // The scope keeps a duration from the middle of the sentence until the effect is made, and no longer.
    cx.scoped(
        |_| {},
        |cx| {
            let effects = cx.read(&tree.rule, lasting_rule)?;
            predicate::apply(cx, &tree.apply, effects)
        },
    )
}

fn lasting_rule(cx: &mut Context, tree: &LastingRule) -> Option<Vec<Continuous>> {
    let rule = match tree {
        LastingRule::Rules(tree) => return rules(cx, tree),
        LastingRule::SpellsCantBeCountered(spells, duration) => {
            let spells = listed(cx, spells)?;
            set_duration(cx, duration)?;
            Rule::CantBeCountered(spells)
        }
        LastingRule::SpellsCost(spells, duration, modifier) => {
            let spells = listed(cx, spells)?;
            set_duration(cx, duration)?;
            Rule::SpellsCost(spells, cost_modifier(cx, modifier)?)
        }
    };
    Some(vec![Continuous::Rule(rule)])
}

pub fn set_duration(cx: &mut Context, tree: &syntax::time::Duration) -> Option<()> {
    cx.scope.duration = Some(time::duration(cx, tree)?.into());
    Some(())
}

pub fn rules(cx: &mut Context, tree: &Rules) -> Option<Vec<Continuous>> {
    cx.read(&tree.0, statement)
}

fn statement(cx: &mut Context, tree: &Statement) -> Option<Vec<Continuous>> {
    let rules = match tree {
        Statement::YouHave(permanents, abilities) => {
            let permanents = cx.each(permanents, listed)?;
            return you_have(permanents, keywords::grantable(cx, abilities)?);
        }
        Statement::Players(who, predicate) => {
            let who = match who {
                Players::You => Group::You,
                Players::Any => everyone(),
                Players::These(players) => listed(cx, players)?,
            };
            cx.read(predicate, |cx, predicate| of_players(cx, predicate, &who))?
        }
        Statement::Activating(tree) => crate::lower::activation::activating(cx, tree)?,
        Statement::Game(rule) => game_rule::game_rule(cx, rule)?,
        Statement::Exemption(rule) => crate::lower::exemption::exemption(cx, rule)?,
        Statement::Resizing(tree) => return Some(vec![crate::lower::base_size::resizing(cx, tree)?]),
        Statement::Costs(change) => cost_change::cost_change(cx, change)?,
        Statement::CantBeActivated { source, mana_too } => {
            let source = match source {
                AbilitySource::Of(source) => matched(cx, source)?,
                AbilitySource::Possessive(source) => reference::object_possessive(cx, source)?,
            };
            vec![Rule::CantActivate { source, mana_too: *mana_too }]
        }
        Statement::AllBlock { blockers, attacker, duration } => {
            let (blocker, attacker) = (listed(cx, blockers)?, matched(cx, attacker)?);
            cx.optional(duration, set_duration)?;
            vec![Rule::MustBlock { blocker, attacker }]
        }
    };
    Some(rules.into_iter().map(Continuous::Rule).collect())
}

/// A player has no abilities in the model, so each becomes a rule.
fn you_have(permanents: Vec<Group>, abilities: Vec<Ability>) -> Option<Vec<Continuous>> {
    let rule = |ability: &Ability| match &ability.kind {
        AbilityKind::Keyword(keyword @ (Keyword::Hexproof | Keyword::Shroud)) => {
            Some(Rule::PlayerHas(Group::You, *keyword))
        }
        AbilityKind::Protection(from) => Some(Rule::PlayerProtection(Group::You, from.to_vec())),
        AbilityKind::HexproofFrom(from) => Some(Rule::CantBeTargeted {
            what: Group::You,
            by: Group::Objects([&from[..], &[Filter::ControlledBy(Group::Opponents)]].concat()),
        }),
        _ => None,
    };
    let mut effects: Vec<Continuous> =
        abilities.iter().map(|ability| rule(ability).map(Continuous::Rule)).collect::<Option<_>>()?;
    if !permanents.is_empty() {
        let gains = abilities.into_iter().map(Change::Gain).collect();
        effects.push(Continuous::Modify(one_or(permanents, Group::Union), gains));
    }
    Some(effects)
}

fn of_players(cx: &mut Context, tree: &Predicate, who: &Group) -> Option<Vec<Rule>> {
    match tree {
        Predicate::Rule(rule) => prohibition::of_player(cx, rule, who),
        Predicate::MayNotUntap(permanent) => this(cx, permanent).map(|()| vec![Rule::MayStayTapped(Group::This)]),
        Predicate::May(standing) => permission::standing(cx, standing, who),
    }
}
