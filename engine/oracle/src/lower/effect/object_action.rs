//! The things that objects do: fight, explore, phase out.

use crate::lower::prelude::*;
use crate::lower::{keyword_zone, token};
use crate::syntax::object_action::{ObjectAction, Performance, Performed};

pub fn of_object(cx: &mut Context, tree: &ObjectAction, subject: &Phrase) -> Option<Effect> {
    let group = subject.clone().listed()?;
    require(matches!(tree, ObjectAction::BecomesPlotted) || subject.mention.sort.meets(Sort::PERMANENT))?;
    Some(match tree {
        ObjectAction::BecomesPlotted => keyword_zone::plotted(cx.keep(group)?),
        ObjectAction::SkipsNextUntap => Effect::SkipNextUntap(group),
        ObjectAction::DoesntUntapDuring(whose) => {
            // Nothing untaps in a turn but in its untap step.
            let duration = Duration::DuringNextTurnOf(possessive(cx, whose)?);
            let group = if subject.how == How::Known { cx.keep(group)? } else { group };
            Effect::Apply(vec![Continuous::Rule(Rule::DoesntUntap(group))], duration)
        }
        ObjectAction::Devours(eaten) => Effect::Announce {
            who: Group::You,
            keyword_action: named_action("devour"),
            what: Some(group),
            other: Some(cx.aside(|cx| listed(cx, eaten))?),
        },
        ObjectAction::EnterTapped(duration) => {
            let enters = Replacement::Enters(Some(group).filter(|_| subject.is_whole())?, Effect::EnterTapped);
            Effect::Apply(vec![Continuous::Replace(enters)], crate::lower::time::duration(cx, duration)?)
        }
        ObjectAction::PhasesOut if subject.is_whole() => {
            crate::lower::phrase::acted_on(cx, subject.clone(), &Default::default())?;
            Effect::PhaseOut(group)
        }
        ObjectAction::PhasesOut => Effect::PhaseOut(group),
        ObjectAction::PhasesOutUntilLeaves(source, tapped) => {
            cx.aside(|cx| this(cx, source))?;
            Effect::PhaseOutUntilThisLeaves { what: group, tapped: *tapped }
        }
        ObjectAction::BecomesBlocked => Effect::BecomeBlocked(group),
        ObjectAction::BecomesPrepared(prepared) => Effect::Prepare(group, *prepared),
        ObjectAction::NoLongerSuspected => Effect::Undesignate(group, "suspected".into()),
        ObjectAction::BecomesSaddled => announce(Group::You, "saddle", Some(group)),
        ObjectAction::FightEachOther if let Group::Target(slot) = group => {
            let target = cx.targets.get(cx.scope.first_target + usize::from(slot))?;
            require(target.choice.count == Count::Exactly(Amount::Is(2)))?;
            Effect::Fight(Group::Target(slot), Group::Target(slot))
        }
        ObjectAction::FightEachOther => {
            let Group::Union(both) = group else { return None };
            let [one, other] = <[Group; 2]>::try_from(both).ok()?;
            Effect::Fight(one, other)
        }
        ObjectAction::Fights(other) => {
            let other =
                cx.opposite(&group, |cx| phrase(cx, other)).filter(|other| other.is_one() && subject.is_one())?;
            cx.facts.push(Fact::Produces(Mention::lost(Sort::PERMANENT)));
            Effect::Fight(group, other.group)
        }
        ObjectAction::Transforms => Effect::Transform(group),
        ObjectAction::IsSacrificed => Effect::Sacrifice {
            who: everyone(),
            what: narrowed(group, vec![Filter::ControlledBy(Group::Actor)]).into(),
        },
        ObjectAction::Performs(tree) if subject.is_one() => performance(cx, tree, &group).filter(|_| !tree.each)?,
        ObjectAction::Performs(tree) => for_each_of(group, performance(cx, tree, &Group::Member)?),
    })
}

fn performance(cx: &mut Context, tree: &Performance, permanent: &Group) -> Option<Effect> {
    let (cards, _) = cx.used_variable()?;
    let effect = match &tree.action {
        Performed::Explore(count) => repeat(amount(cx, count)?, explore(permanent, cards)),
        Performed::Connive(count) => match amount(cx, count)? {
            fixed @ (Amount::Is(_) | Amount::X) => connive(permanent, fixed, cards),
            count => Effect::WithX(count, Box::new(connive(permanent, Amount::X, cards))),
        },
        Performed::New(word) => crate::lower::new_words::performance(cx, word, permanent)?,
        Performed::Endure(count) => {
            let count = amount(cx, count)?;
            endure(cx, permanent, count)?
        }
    };
    Some(Effect::Keyword(tree.said.clone(), Box::new(effect)))
}

/// CR 701.44a
fn explore(permanent: &Group, revealed: Variable) -> Effect {
    let (who, card) = (controller(permanent.clone()), Group::Remembered(revealed));
    let moved = |to| Effect::Move { who: who.clone(), what: card.clone().into(), to };
    let steps = [
        remember(revealed, Effect::Reveal { who: who.clone(), what: top(who.clone(), Amount::ONE).into() }),
        if_else(
            is(card.clone(), Filter::Type(CardType::Land)),
            moved(Destination::Hand),
            sequence([grow(permanent, Amount::ONE), may(who.clone(), moved(Destination::Graveyard))]),
        ),
        report("explore", permanent, Some(card.clone())),
    ];
    perform("explore", permanent, sequence(steps))
}

/// CR 701.50a, 701.50d
fn connive(permanent: &Group, count: Amount, discarded: Variable) -> Effect {
    let who = controller(permanent.clone());
    let cards = Choice::new(Count::Exactly(count.clone()), cards_of(Zone::Hand, Group::Actor));
    let nonlands = narrowed(Group::Remembered(discarded), vec![Filter::Type(CardType::Land).negated()]);
    let steps = [
        Effect::Draw { who: who.clone(), amount: count.clone() },
        remember(discarded, Effect::Discard { who, what: cards.into() }),
        grow(permanent, Amount::count(nonlands)),
        only_if(at_least(count, 1), report("connive", permanent, None)),
    ];
    perform("connive", permanent, sequence(steps))
}

/// CR 701.63a
fn endure(cx: &mut Context, permanent: &Group, count: Amount) -> Option<Effect> {
    let who = controller(permanent.clone());
    let spirit = cx.scoped(
        |scope| scope.x = X::Is(count.clone().into()),
        |cx| token::create_described(cx, "an X/X white Spirit creature token", &who),
    )?;
    cx.facts.push(Fact::Produces(Mention::lost(Sort::PERMANENT)));
    Some(if_done(may(who, grow(permanent, count)), Effect::NOTHING, spirit))
}

fn grow(permanent: &Group, amount: Amount) -> Effect {
    Effect::PutCounters { kind: CounterKind::PLUS_ONE, amount, on: permanent.clone().into() }
}

fn perform(action: &str, permanent: &Group, process: Effect) -> Effect {
    Effect::Perform { keyword_action: named_action(action), what: permanent.clone(), process: Box::new(process) }
}

fn report(action: &str, permanent: &Group, other: Option<Group>) -> Effect {
    let (who, what) = (controller(permanent.clone()), Some(permanent.clone()));
    Effect::Announce { who, keyword_action: named_action(action), what, other }
}
