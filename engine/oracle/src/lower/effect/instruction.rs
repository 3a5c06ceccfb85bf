//! What surrounds every instruction: its variable, what it leaves to be referred to, and its "unless" or "if".

use crate::lower::prelude::*;
use crate::lower::{delayed, payment};
use crate::syntax::instruction::{Instruction, PassingCost, Payment, Proviso, Qualified, When, WhereX};

/// Lowers one instruction.
pub fn instruction<T>(
    cx: &mut Context,
    instruction: &Instruction<T>,
    lower: impl FnOnce(&mut Context, &T) -> Option<Effect>,
) -> Option<Effect> {
    let start = cx.mark();
    let variable = cx.new_variable()?;
    cx.scope.variable = variable.0;
    let effect = lower(cx, &instruction.tree)?;
    where_x(cx, &instruction.where_x)?;
    require(!used_variables(cx.facts_since(&start).iter()).contains(&variable))?;
    cx.scope.variable = start.scope.variable;
    note_player_before_change_of_control(cx, &effect)?;
    let mut steps = cx.take_notes(&start);
    let handle = Group::Remembered(variable);
    let mut result = Mention { plural: true, ..Mention::one(handle.clone(), Sort::CARD) };
    let mut is_first = true;
    for fact in cx.facts.split_off(start.facts) {
        let Fact::Produces(mention) = fact else {
            cx.facts.push(fact);
            continue;
        };
        if std::mem::take(&mut is_first) || mention.group == handle {
            result = mention.by(handle.clone());
        }
        cx.mentions.push(mention);
    }
    cx.facts.extend(matches!(effect, Effect::ExtraCombat { .. }).then_some(Fact::AddedCombat));
    let (verb, open) = participle(&effect);
    cx.facts.push(Fact::Did { verb, result, variable, open });
    steps.push(remember(variable, effect));
    Some(sequence(steps))
}

/// "That player" goes on meaning who controlled the permanent, once another does (CR 608.2h).
fn note_player_before_change_of_control(cx: &mut Context, effect: &Effect) -> Option<()> {
    let gives_control = |it: &Continuous| matches!(it, Continuous::Modify(_, changes) if changes.iter().any(|change| matches!(change, Change::Controller(_))));
    let changes_control = effect.any(&|part| match part {
        Effect::Apply(effects, _) => effects.iter().any(gives_control),
        Effect::ExchangeControl(_) | Effect::Move { to: Destination::Battlefield(_), .. } => true,
        _ => false,
    });
    let latest =
        cx.recent().map(|(_, it)| it).find(|it| it.sort.meets(Sort::PLAYER) && it.group != Group::You).cloned();
    if let Some(player) = latest.filter(|_| changes_control)
        && matches!(&player.group, Group::ControllerOf(object) if matches!(**object, Group::Target(_)))
    {
        let noted = cx.note(player.group.clone())?;
        cx.mentions.push(player.by(noted));
    }
    Some(())
}

/// What "... this way" calls an instruction, and whether its amount was left open for a "that many".
fn participle(effect: &Effect) -> (&'static str, bool) {
    let open = |what: &Selection| match what {
        Selection::All(group) => {
            !matches!(group, Group::This | Group::Target(_) | Group::Event(_) | Group::Top(..) | Group::Bottom(_))
        }
        Selection::Some(choice) => !matches!(choice.count, Count::Exactly(_)),
    };
    match effect {
        Effect::Destroy { .. } => ("destroyed", false),
        Effect::OneOf { options, .. } if options.iter().all(|it| matches!(it, Effect::Destroy { .. })) => {
            ("destroyed", false)
        }
        Effect::Keyword(_, expansion) if matches!(&**expansion, Effect::Move { to: Destination::Battlefield(how), .. } if how.manifested) => {
            ("manifested", false)
        }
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
        Effect::InTurn { effect, .. } => participle(effect),
        Effect::Untap(_) => ("untapped", false),
        Effect::Reveal { .. } => ("revealed", false),
        Effect::Mill { .. } => ("milled", false),
        Effect::Draw { amount, .. } => ("drawn", matches!(amount, Amount::Count(_) | Amount::Total(..))),
        Effect::Simultaneous(parts) if matches!(parts[..], [Effect::PutCounters { .. }, ..]) => ("grown", false),
        Effect::Create { .. } | Effect::Simultaneous(_) => ("created", false),
        Effect::Damage { .. } => ("dealt", false),
        Effect::LoseLife { .. } => ("lost", false),
        Effect::GainLife { amount: Amount::TotalThisTurn(_), .. } => ("gained", false),
        Effect::Counter { .. } => ("countered", false),
        Effect::RemoveCounters { amount, .. } => ("removed", !matches!(amount, Amount::Is(_))),
        Effect::RemoveSomeCounters { .. } | Effect::RemoveCountersUpTo { .. } => ("removed", true),
        Effect::Choose { .. } => ("chosen", false),
        Effect::Sequence(parts) if matches!(parts[..], [Effect::Choose { .. }, .., Effect::Choose { .. }]) => {
            ("chosen", false)
        }
        Effect::CopyCard(_) | Effect::CopySpell { .. } => ("copied", false),
        Effect::PayAny { .. } | Effect::PayTimes { .. } => ("paid", true),
        Effect::Keyword(_, expansion) if matches!(tidy((**expansion).clone(), &[]), Effect::Create { .. }) => {
            ("created", false)
        }
        Effect::Name { .. } => ("named", false),
        Effect::Bid { .. } => ("bid", false),
        Effect::PutSticker(_) => ("stickered", false),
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

pub fn where_x(cx: &mut Context, tree: &WhereX) -> Option<()> {
    let WhereX(Some(definition)) = tree else { return Some(()) };
    let start = cx.mark();
    let is_per_member =
        cx.recent().any(|(_, mention)| matches!(mention.group, Group::Actor | Group::Member | Group::Recipient));
    let amount = cx.scoped(|scope| scope.x = X::Unbound, |cx| amount(cx, definition))?;
    let refers = cx.facts_since(&start).iter().any(|fact| matches!(fact, Fact::Refers(_)));
    if is_per_member && refers {
        cx.facts.push(Fact::XInPlace);
    }
    cx.facts.push(Fact::XIs(amount));
    Some(())
}

/// Lowers an instruction with the "unless ...", "if ..." or "at the beginning of the next ..." that may follow it.
pub fn qualified<T>(
    cx: &mut Context,
    tree: &Qualified<T>,
    lower: impl FnOnce(&mut Context, &T) -> Option<Effect>,
) -> Option<Effect> {
    let start = cx.mark();
    let effect = match &tree.when {
        When::Now(tree) => lower(cx, tree),
        When::Later(tree) => cx.read(tree, |cx, tree| delayed::postponed(cx, tree, lower)),
    }?;
    let Some((proviso, x)) = &tree.proviso else { return Some(effect) };
    // The condition comes first in time, so it can't be about what the instruction brings about.
    let (later, earlier): (Vec<Mention>, Vec<Mention>) = cx.mentions.split_off(start.mentions).into_iter().partition(
        |mention| matches!(mention.group, Group::Remembered(variable) if variable.0 >= start.scope.variables),
    );
    cx.mentions.extend(earlier);
    if later.iter().any(|mention| mention.plural) {
        // Only a player pays, so that "they" is none of these objects.
        let is_paid = matches!(proviso, Proviso::UnlessPaid(_) | Proviso::UnlessHas(..));
        let are_objects = later.iter().all(|mention| !mention.sort.meets(Sort::PLAYER));
        cx.mentions.push(Mention::lost(if is_paid && are_objects { Sort::OBJECT } else { Sort::ANY }));
    }
    let suffix = cx.mark();
    let effect = self::proviso(cx, proviso)?.on(effect);
    let own = start.scope.variables..suffix.scope.variables;
    require(used_variables(cx.facts_since(&suffix).iter()).iter().all(|variable| !own.contains(&variable.0)))?;
    where_x(cx, x)?;
    cx.mentions.extend(later);
    Some(effect)
}

/// What an instruction depends on.
pub enum Dependence {
    Holds(Condition),
    /// It is carried out if nobody takes up this offer.
    Declined(Box<Effect>),
}

impl Dependence {
    pub fn on(self, effect: Effect) -> Effect {
        match self {
            Dependence::Holds(condition) => only_if(condition, effect),
            Dependence::Declined(offer) => if_done(*offer, Effect::NOTHING, effect),
        }
    }
}

pub fn proviso(cx: &mut Context, tree: &Proviso) -> Option<Dependence> {
    Some(match tree {
        Proviso::If(holds) => Dependence::Holds(condition(cx, holds)?),
        Proviso::Unless(holds) => Dependence::Holds(not(condition(cx, holds)?)),
        Proviso::UnlessPaid(tree) => Dependence::Declined(Box::new(cx.read(tree, payment)?)),
        Proviso::UnlessHas(who, tree) => {
            let who = payers(cx, who)?;
            let is_any = matches!(who, Group::Opponents | Group::Players(_));
            let them = Mention::player(if is_any { Group::Actor } else { who.clone() });
            let effect = cx.about(them, |cx| cx.read(tree, crate::lower::player_clause::have))?;
            Dependence::Declined(Box::new(may(who, effect)))
        }
    })
}

/// One player, or all of whom any one may step in: "unless any player pays".
fn payers(cx: &mut Context, tree: &syntax::phrase::NounPhrase) -> Option<Group> {
    Some(phrase(cx, tree).filter(|who| who.is_one() || who.how == How::Some(Count::ONE))?.group)
}

pub fn payment(cx: &mut Context, tree: &Payment) -> Option<Effect> {
    let who = payers(cx, &tree.who)?;
    Some(Effect::Pay { who, cost: passing_cost(cx, &tree.cost, false)? })
}

/// A cost paid on resolution. What it uses is not the ability's `Paid`.
pub fn passing_cost(cx: &mut Context, tree: &PassingCost, may_set_x: bool) -> Option<Vec<Cost>> {
    let start = cx.mark();
    let cost = cx.aside(|cx| payment::cost(cx, &tree.0))?;
    let mut facts = cx.facts.split_off(start.facts);
    require(may_set_x || !facts.iter().any(|fact| matches!(fact, Fact::CostsX)))?;
    // CR 607.2a
    let exiles = facts.iter().any(|fact| matches!(fact, Fact::Paid("exiled", what) if what.group != Group::This));
    facts.extend(exiles.then_some(Fact::Gives(Link::Exiled)));
    facts.retain(|fact| !matches!(fact, Fact::Paid(..) | Fact::ThisLeft | Fact::CostsX));
    cx.facts.extend(facts);
    Some(cost)
}

/// Lowers instructions that are carried out for several players or objects. Afterwards only a lone
/// instruction can be referred to, and then as all of its results together.
pub fn sealed(cx: &mut Context, lower: impl FnOnce(&mut Context) -> Option<Effect>) -> Option<Effect> {
    let variable = cx.new_variable()?;
    let start = cx.mark();
    let effect = lower(cx)?;
    let is_simple = !cx.uses_own_variable(&start) && !effect.any(&|part| matches!(part, Effect::Pay { .. }));
    cx.forget(&start);
    let is_result =
        |fact: &Fact| matches!(fact, Fact::Did { .. } | Fact::Took { .. } | Fact::Damaged(..) | Fact::Branch(_));
    let (results, others): (Vec<Fact>, Vec<Fact>) = cx.facts.split_off(start.facts).into_iter().partition(is_result);
    cx.facts.extend(others);
    cx.mentions.push(Mention::lost(Sort::PLAYER));
    let mut done = results.iter().filter(|fact| matches!(fact, Fact::Did { .. }));
    let (verb, result, open) = match (done.next(), done.next()) {
        (Some(Fact::Did { verb, result, open, .. }), None) if is_simple => {
            (*verb, Mention { plural: true, ..result.by(Group::Remembered(variable)) }, *open)
        }
        _ => ("", Mention::lost(Sort::OBJECT), false),
    };
    if !matches!(verb, "lost" | "drawn") {
        cx.mentions.push(if verb.is_empty() { Mention::lost(Sort::OBJECT) } else { result.clone() });
    }
    cx.facts.push(Fact::Did { verb, result, variable, open });
    Some(remember(variable, effect))
}
