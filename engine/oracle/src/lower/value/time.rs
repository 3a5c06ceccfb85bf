//! Steps, turns and durations.

use crate::lower::prelude::*;
use crate::lower::variant;
use crate::syntax::time::{self as tree, Moment, NextMoment, Time, Until, Whose};

fn whose(cx: &mut Context, tree: &Whose) -> Option<Group> {
    match tree {
        Whose::Anyone | Whose::NextTurn => Some(everyone()),
        Whose::Your | Whose::YourNextTurn => Some(Group::You),
        Whose::Of(player) => possessive(cx, player),
        Whose::Player(player) => known(cx, player),
    }
}

fn begins(steps: &[Step], who: &Group) -> Trigger {
    one_or(steps.iter().map(|step| Trigger::Begins(*step, who.clone())).collect(), Trigger::Any)
}

pub fn moment(cx: &mut Context, tree: &Moment) -> Option<Trigger> {
    match tree {
        Moment::EndOfCombat { is_yours } => {
            Some(Trigger::Begins(Step::EndCombat, if *is_yours { Group::You } else { everyone() }))
        }
        Moment::EndOfYourFirstCombat => {
            let combats = crate::lower::history::how_often(Trigger::Begins(Step::BeginCombat, everyone()));
            let ends = Trigger::Begins(Step::EndCombat, Group::You);
            Some(Trigger::Where(Box::new(ends), Box::new(not(at_least(combats, 2)))))
        }
        Moment::Beginning { steps, whose: player, is_second } => {
            let who = cx.aside(|cx| whose(cx, player))?;
            if who == controller(Group::Attached) {
                let nouns = CardTypes::PERMANENT.iter().map(Filter::Type).collect();
                cx.mentions.push(Mention { nouns, ..Mention::one(Group::Attached, Sort::PERMANENT) });
            }
            if who != Group::You {
                cx.mentions.push(Mention::player(Group::Event(Role::Player)));
            }
            // CR 505.1b: every later main phase is a postcombat one, but not the second.
            let event = begins(steps, &who);
            Some(if *is_second { Trigger::NthThisTurn(1, Box::new(event)) } else { event })
        }
    }
}

/// How long an ability waits for it.
pub fn wait_for(moment: &NextMoment) -> Duration {
    match moment.whose {
        Whose::NextTurn => Duration::FromNextTurn,
        Whose::YourNextTurn => Duration::DuringNextTurnOf(Group::You),
        _ if moment.this_turn => Duration::EndOfTurn,
        _ => Duration::Forever,
    }
}

pub fn next_moment(cx: &mut Context, tree: &NextMoment) -> Option<Trigger> {
    Some(begins(&tree.steps, &whose(cx, &tree.whose)?))
}

/// The extra turn that has been spoken of.
pub fn that_turn(cx: &Context) -> Option<Duration> {
    cx.known().any(|fact| matches!(fact, Fact::AddedTurn)).then_some(Duration::DuringThatTurn)
}

pub fn during(test: impl Fn(Step) -> bool) -> Condition {
    Condition::During(Step::ALL.into_iter().filter(|step| test(*step)).collect())
}

/// That it is your turn, and this holds.
pub fn on_your_turn(condition: Condition) -> Condition {
    Condition::All(vec![Condition::TurnOf(Group::You), condition])
}

pub fn period(cx: &mut Context, tree: &tree::Period) -> Option<Condition> {
    // CR 506.7c-d: without "during combat", a point in combat is that of the turn's first.
    let is_any_combat = tree.0.iter().any(|it| matches!(it, Time::Combat));
    let times = cx.each(&tree.0, |cx, it| match it {
        Time::Before(step) if step.is_combat() && !is_any_combat => Some(Condition::Before(*step)),
        other => time(cx, other),
    });
    Some(one_or(times?, Condition::All))
}

fn time(cx: &mut Context, tree: &Time) -> Option<Condition> {
    let mut turn_of = |player| cx.aside(|cx| whose(cx, player)).map(Condition::TurnOf);
    Some(match tree {
        Time::Combat => during(Step::is_combat),
        Time::During(named) => during(|step| step == *named),
        Time::Before(named) => during(|step| step < *named),
        // CR 506.7d: a later combat phase is after the first.
        Time::From(Step::SecondMain) => {
            let combats = crate::lower::history::how_often(Trigger::Begins(Step::BeginCombat, everyone()));
            Condition::Any(vec![during(|step| step >= Step::SecondMain), at_least(combats, 2)])
        }
        Time::From(named) => during(|step| step >= *named),
        Time::YourUntapStep => on_your_turn(during(|step| step == Step::Untap)),
        Time::YourFirstThreeTurns => on_your_turn(not(at_least(Amount::of(Value::Turns, Group::You), 4))),
        Time::OpponentsTurn => Condition::TurnOf(Group::Opponents),
        Time::OtherTurns => not(Condition::TurnOf(Group::You)),
        Time::Turn(player) => turn_of(player)?,
        Time::Steps(player, steps) => Condition::All(vec![turn_of(player)?, during(|step| steps.contains(&step))]),
    })
}

pub fn duration(cx: &mut Context, tree: &tree::Duration) -> Option<Duration> {
    cx.read(&tree.0, until)
}

fn until(cx: &mut Context, tree: &Until) -> Option<Duration> {
    require(!cx.scope.is_static)?;
    Some(match tree {
        Until::EndOfTurn => Duration::EndOfTurn,
        Until::EndOfCombat => Duration::EndOfCombat,
        Until::DuringItsNextCombat => Duration::DuringNextCombatOf(cx.it(Sort::PERMANENT)?.group),
        Until::EndOfGame => Duration::Forever,
        // Once it has left exile it is another object, so it can be cast from nowhere else.
        Until::ThisIsCast(it) => {
            cx.aside(|cx| this(cx, it))?;
            Duration::Until(Box::new(Trigger::Casts { who: everyone(), spell: Group::This }))
        }
        Until::Casts(who, spell) => {
            let casts = cx.aside(|cx| Some(Trigger::Casts { who: matched(cx, who)?, spell: matched(cx, spell)? }))?;
            Duration::Until(Box::new(casts))
        }
        Until::DuringThatTurn => that_turn(cx)?,
        Until::YourNextTurn => Duration::UntilYourNextTurn,
        Until::EndOfYourNext(step) => Duration::UntilEndOfYourNext(*step),
        Until::EndOfYourNextTurn => Duration::UntilEndOfYourNextTurn,
        Until::EndOfNextTurnOf(who) => {
            Duration::UntilEndOfNextTurnOf(possessive(cx, who).filter(|who| *who != Group::You)?)
        }
        Until::YourNext(step) => Duration::Until(Box::new(Trigger::Begins(*step, Group::You))),
        Until::NextEndStep => Duration::Until(Box::new(Trigger::Begins(Step::End, everyone()))),
        Until::NextUntapStepOf(who) => Duration::Until(Box::new(Trigger::Begins(Step::Untap, possessive(cx, who)?))),
        Until::PlayerPlaneswalks => Duration::Until(Box::new(variant::planeswalking())),
        Until::DuringNextTurn(player) => Duration::DuringNextTurnOf(possessive(cx, player)?),
        Until::ThisLeaves(it) => this(cx, it).map(|()| Duration::WhileThisRemains)?,
        Until::WhileThisRemains(it) => cx.aside(|cx| this(cx, it)).map(|()| Duration::WhileThisRemains)?,
        Until::While(holds) => Duration::While(cx.aside(|cx| lasting(cx, holds))?),
    })
}

/// An object is still itself in last known information, so its being on the battlefield is stated too.
fn lasting(cx: &mut Context, tree: &syntax::condition::Condition) -> Option<Condition> {
    let start = cx.mentions.len();
    let holds = condition(cx, tree)?;
    if matches!(holds, Condition::Exists(Group::Cards(Zone::Exile, _))) {
        return Some(holds);
    }
    let spoken_of: Vec<&Mention> = cx.mentions[start..].iter().filter(|it| it.group != Group::You).collect();
    let subject =
        if spoken_of.iter().all(|it| !it.plural && matches!(it.group, Group::Target(_) | Group::Remembered(_))) {
            spoken_of.iter().find(|it| it.sort.meets(Sort::PERMANENT))?.group.clone()
        } else {
            spoken_of.iter().all(|it| it.group == Group::This).then_some(Group::This)?
        };
    Some(Condition::All(vec![is_in(Zone::Battlefield, subject), holds]))
}
