//! What surrounds every instruction: its variable, what it leaves to be referred to, and its "unless" or "if".

use super::prelude::*;
use super::{cost, delayed};

/// Runs the rule for one instruction.
pub fn instruction(p: &mut Parser, rule: impl FnOnce(&mut Parser) -> Option<Effect>) -> Option<Effect> {
    let start = p.mark();
    let variable = p.new_variable()?;
    p.scope.variable = variable.0;
    let effect = rule(p)?;
    where_x(p)?;
    require(p.at_stop() || p.at(",|and|or|unless|if|instead|at|then"))?;
    require(!used_variables(p.facts_since(&start).iter()).contains(&variable))?;
    p.scope.variable = start.scope.variable;
    let mut steps = p.take_notes(&start);
    let handle = Group::Remembered(variable);
    let mut result = Mention { plural: true, ..Mention::one(handle.clone(), Sort::CARD) };
    let mut is_first = true;
    for fact in p.facts.split_off(start.facts) {
        let Fact::Produces(mention) = fact else {
            p.facts.push(fact);
            continue;
        };
        if std::mem::take(&mut is_first) || mention.group == handle {
            result = mention.by(handle.clone());
        }
        p.mentions.push(mention);
    }
    let (verb, open) = participle(&effect);
    p.facts.push(Fact::Did { verb, result, variable, open });
    steps.push(remember(variable, effect));
    Some(sequence(steps))
}

/// What "... this way" calls an instruction, and whether its amount was left open for a "that many".
fn participle(effect: &Effect) -> (&'static str, bool) {
    let open = |what: &Selection| match what {
        Selection::All(group) => !matches!(group, Group::This | Group::Target(_) | Group::Event(_) | Group::Top(..)),
        Selection::Some(choice) => !matches!(choice.count, Count::Exactly(_)),
    };
    match effect {
        Effect::Destroy { .. } => ("destroyed", false),
        Effect::Sacrifice { what, .. } => ("sacrificed", open(what)),
        Effect::Discard { what, .. } => ("discarded", open(what)),
        Effect::Move { what, to: Destination::Exile | Destination::ExileFaceDown, .. }
        | Effect::ExileUntilThisLeaves(what)
        | Effect::ExileUntil(what, _) => ("exiled", open(what)),
        Effect::Move { what, to: Destination::Library(_), .. } => ("put", open(what)),
        Effect::Move { what, to: Destination::Hand, .. } => ("returned", open(what)),
        Effect::Move { what, to: Destination::Battlefield(_), .. } => ("returned", open(what)),
        Effect::Move { to: Destination::Graveyard, .. } => ("buried", false),
        Effect::PutCounters { .. } | Effect::Proliferate => ("grown", false),
        Effect::Tap(what) => ("tapped", open(what)),
        Effect::Untap(_) => ("untapped", false),
        Effect::Reveal { .. } => ("revealed", false),
        Effect::Mill { .. } => ("milled", false),
        Effect::Draw { amount, .. } => ("drawn", matches!(amount, Amount::Count(_) | Amount::Total(..))),
        Effect::Create { .. } | Effect::Simultaneous(_) => ("created", false),
        Effect::Damage { .. } => ("dealt", false),
        Effect::LoseLife { .. } => ("lost", false),
        Effect::Counter { .. } => ("countered", false),
        Effect::RemoveCounters { amount, .. } => ("removed", !matches!(amount, Amount::Is(_))),
        Effect::Choose { .. } => ("chosen", false),
        Effect::CopyCard(_) => ("copied", false),
        Effect::PayAny { .. } => ("paid", true),
        Effect::Name { .. } => ("named", false),
        Effect::Vote { .. } => ("voted", false),
        Effect::Apply(effects, _) if matches!(&effects[..], [Continuous::Modify(_, changes)] if matches!(changes[..], [Change::AddTypes(_), ..])) => {
            ("changed", false)
        }
        Effect::Search { .. } => ("searched", false),
        Effect::Cast { .. } => ("cast", false),
        Effect::Fight(..) => ("dealt", false),
        Effect::RemoveAnyCounters { amount, .. } => ("removed", amount.is_none()),
        _ => ("", false),
    }
}

/// ", where X is the number of ...", if it is there.
pub fn where_x(p: &mut Parser) -> Option<()> {
    if !p.eat(", where x is") {
        return Some(());
    }
    let start = p.mark();
    let is_per_member =
        p.recent().any(|(_, mention)| matches!(mention.group, Group::Actor | Group::Member | Group::Recipient));
    let amount = p.scoped(|scope| scope.x = X::Unbound, amount)?;
    let refers = p.facts_since(&start).iter().any(|fact| matches!(fact, Fact::Refers(_)));
    if is_per_member && refers {
        p.facts.push(Fact::XInPlace);
    }
    p.facts.push(Fact::XIs(amount));
    Some(())
}

/// An instruction with the "unless ...", "if ..." or "at the beginning of the next ..." that may follow it.
pub fn qualified(p: &mut Parser, rule: impl Fn(&mut Parser) -> Option<Effect>) -> Option<Effect> {
    let (start, joined) = (p.mark(), p.scope.joined);
    let effect = first!(p, |p| delayed::postponed(p, &rule), &rule)?;
    if !p.at("unless|if") || p.after_quoted_stop() {
        return Some(effect);
    }
    // After "A and B", it is unclear whether the condition is on both.
    require(!joined)?;
    // The condition comes first in time, so it can't be about what the instruction brings about.
    let (later, earlier): (Vec<Mention>, Vec<Mention>) = p.mentions.split_off(start.mentions).into_iter().partition(
        |mention| matches!(mention.group, Group::Remembered(variable) if variable.0 >= start.scope.variables),
    );
    p.mentions.extend(earlier);
    if later.iter().any(|mention| mention.plural) {
        p.mentions.push(Mention::lost(Sort::ANY));
    }
    let suffix = p.mark();
    let effect = if p.eat("if") {
        only_if(condition(p)?, effect)
    } else if let Some(payment) = p.after("unless", payment) {
        if_done(payment, Effect::NOTHING, effect)
    } else {
        only_if(not(p.after("unless", condition)?), effect)
    };
    require(used_variables(p.facts_since(&suffix).iter()).iter().all(|variable| variable.0 < start.scope.variables))?;
    where_x(p)?;
    p.mentions.extend(later);
    Some(effect)
}

/// "its controller pays {2}", "you sacrifice a land"
fn payment(p: &mut Parser) -> Option<Effect> {
    let who = phrase(p, Sort::PLAYER).filter(Phrase::is_one)?.group;
    Some(Effect::Pay { who, cost: passing_cost(p, false)? })
}

/// A cost paid on resolution. What it uses is not the ability's `Paid`.
pub fn passing_cost(p: &mut Parser, may_set_x: bool) -> Option<Vec<Cost>> {
    let start = p.mark();
    let cost = p.aside(cost::cost)?;
    let mut facts = p.facts.split_off(start.facts);
    require(may_set_x || !facts.iter().any(|fact| matches!(fact, Fact::CostsX)))?;
    facts.retain(|fact| !matches!(fact, Fact::Paid(..) | Fact::ThisLeft | Fact::CostsX));
    p.facts.extend(facts);
    Some(cost)
}

/// Runs a rule whose instructions are carried out for several players or objects. Afterwards only a lone
/// instruction can be referred to, and then as all of its results together.
pub fn sealed(p: &mut Parser, rule: impl FnOnce(&mut Parser) -> Option<Effect>) -> Option<Effect> {
    let variable = p.new_variable()?;
    let start = p.mark();
    let effect = rule(p)?;
    let is_simple = !p.uses_own_variable(&start) && !effect.any(&|part| matches!(part, Effect::Pay { .. }));
    p.forget(&start);
    let is_result =
        |fact: &Fact| matches!(fact, Fact::Did { .. } | Fact::Took { .. } | Fact::Damaged(..) | Fact::Branch(_));
    let (results, others): (Vec<Fact>, Vec<Fact>) = p.facts.split_off(start.facts).into_iter().partition(is_result);
    p.facts.extend(others);
    p.mentions.push(Mention::lost(Sort::PLAYER));
    let mut keyword_actions = results.iter().filter(|fact| matches!(fact, Fact::Did { .. }));
    let (verb, result, open) = match (keyword_actions.next(), keyword_actions.next()) {
        (Some(Fact::Did { verb, result, open, .. }), None) if is_simple => {
            (*verb, Mention { plural: true, ..result.by(Group::Remembered(variable)) }, *open)
        }
        _ => ("", Mention::lost(Sort::OBJECT), false),
    };
    if !matches!(verb, "lost" | "drawn") {
        p.mentions.push(if verb.is_empty() { Mention::lost(Sort::OBJECT) } else { result.clone() });
    }
    p.facts.push(Fact::Did { verb, result, variable, open });
    Some(remember(variable, effect))
}
