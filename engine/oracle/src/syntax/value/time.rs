//! Steps, turns and durations.

use crate::syntax::prelude::*;
use crate::syntax::reference::any_possessive;

/// Whose turns.
#[derive(Clone, Debug)]
pub enum Whose {
    /// "each", "the"
    Anyone,
    Your,
    Of(Possessive),
    /// "the next turn's"
    NextTurn,
    /// "on your next turn"
    YourNextTurn,
    /// "the upkeep of enchanted creature's controller"
    Player(NounPhrase),
}

#[derive(Clone, Debug)]
pub enum Moment {
    EndOfCombat {
        is_yours: bool,
    },
    /// "the end of the first combat phase on your turn"
    EndOfYourFirstCombat,
    /// `is_second` is for only the turn's first such step: "second main phase", "first upkeep each turn".
    Beginning {
        steps: Vec<Step>,
        whose: Whose,
        is_second: bool,
    },
}

/// The next time that one of these steps begins.
#[derive(Clone, Debug)]
pub struct NextMoment {
    /// Whether it is waited for only this turn.
    pub this_turn: bool,
    pub steps: Vec<Step>,
    pub whose: Whose,
}

/// All of these hold.
#[derive(Clone, Debug)]
pub struct Period(pub Vec<Time>);

#[derive(Clone, Debug)]
pub enum Time {
    Combat,
    During(Step),
    Before(Step),
    /// From this step on: "after blockers are declared".
    From(Step),
    YourUntapStep,
    YourFirstThreeTurns,
    OpponentsTurn,
    OtherTurns,
    Turn(Whose),
    Steps(Whose, Vec<Step>),
}

#[derive(Clone, Debug)]
pub struct Duration(pub Node<Until>);

#[derive(Clone, Debug)]
pub enum Until {
    EndOfTurn,
    EndOfCombat,
    EndOfGame,
    YourNextTurn,
    EndOfYourNextTurn,
    YourNext(Step),
    EndOfYourNext(Step),
    NextEndStep,
    NextUntapStepOf(Possessive),
    EndOfNextTurnOf(Possessive),
    /// Of an extra turn.
    DuringThatTurn,
    PlayerPlaneswalks,
    /// "until this card is cast from exile"
    ThisIsCast(This),
    /// "until a player casts a creature spell"
    Casts(NounPhrase, NounPhrase),
    /// "during its controller's next combat phase"
    DuringItsNextCombat,
    DuringNextTurn(Possessive),
    /// "until this creature leaves the battlefield"
    ThisLeaves(This),
    /// "for as long as this creature remains on the battlefield"
    WhileThisRemains(This),
    While(Condition),
}

/// `upkeep`, `first main phase`
pub fn steps(p: &mut Parser) -> Option<Vec<Step>> {
    let steps = p.table::<&[Step]>(&[
        ("upkeep|upkeeps step?", &[Step::Upkeep]),
        ("draw step|steps", &[Step::Draw]),
        ("end step|steps", &[Step::End]),
        ("first|precombat main phase|phases", &[Step::FirstMain]),
        ("second|postcombat main phase|phases", &[Step::SecondMain]),
        ("main phase|phases", &[Step::FirstMain, Step::SecondMain]),
        ("combat phase?", &[Step::BeginCombat]),
    ]);
    steps.map(<[Step]>::to_vec)
}

/// `your`, `each opponent's`, `each [turn]`
fn whose(p: &mut Parser) -> Option<Whose> {
    p.eat("each of");
    first!(p, |p| any_possessive(p).map(Whose::Of), |p| p.expect("each|the|any").map(|()| Whose::Anyone))
}

/// After "at".
/// `the beginning of your upkeep`, `the beginning of combat on your turn`, `end of combat`,
/// `the beginning of the upkeep of enchanted creature's controller`
pub fn moment(p: &mut Parser) -> Option<Moment> {
    if p.eat("the end of the first combat phase on your turn") {
        return Some(Moment::EndOfYourFirstCombat);
    }
    if p.eat("the? end of combat") {
        return Some(Moment::EndOfCombat { is_yours: p.eat("on your turn") });
    }
    p.expect("the beginning of")?;
    let named = |p: &mut Parser| Some((p.at("second"), steps(p)?));
    let ((is_second, steps), whose) = first!(
        p,
        |p| Some(((false, vec![Step::BeginCombat]), p.after("combat on", whose).filter(|_| p.eat("turn|turns"))?)),
        |p| Some((p.after("the", named)?, Whose::Player(p.after("of", |p| known(p, Sort::PLAYER))?))),
        |p| whose(p).and_then(|whose| Some((named(p)?, whose))),
        |p| {
            let whose = whose(p).filter(|_| p.eat("first"))?;
            Some(((true, steps(p).filter(|_| p.eat("each turn"))?), whose))
        },
    )?;
    Some(Moment::Beginning { steps, whose, is_second })
}

/// `at the beginning of the next end step`, `at the beginning of that player's next upkeep`, `at end of combat`
pub fn next_moment(p: &mut Parser) -> Option<NextMoment> {
    let step = p.table(&[
        ("at the? end of combat", Step::EndCombat),
        ("at the beginning of the next cleanup step", Step::Cleanup),
    ]);
    if let Some(step) = step {
        return Some(NextMoment { steps: vec![step], whose: Whose::Anyone, this_turn: false });
    }
    if let Some(steps) = p.after("at the beginning of the next turn 's", steps) {
        return Some(NextMoment { steps, whose: Whose::NextTurn, this_turn: false });
    }
    let of_your_next_turn = |p: &mut Parser| {
        let steps = if p.eat("declare attackers step") { vec![Step::DeclareAttackers] } else { steps(p)? };
        p.expect("on|of your next turn").map(|()| steps)
    };
    if let Some(steps) = p.after("at the beginning of the", of_your_next_turn) {
        return Some(NextMoment { steps, whose: Whose::YourNextTurn, this_turn: false });
    }
    if p.eat("at this turn 's next end of combat") {
        return Some(NextMoment { steps: vec![Step::EndCombat], whose: Whose::Anyone, this_turn: true });
    }
    p.expect("at the beginning of")?;
    let whose = p
        .table(&[("the next", Whose::Anyone), ("your next", Whose::Your)])
        .or_else(|| possessive(p).filter(|_| p.eat("next")).map(Whose::Of))?;
    Some(NextMoment { steps: steps(p)?, whose, this_turn: p.eat("this turn") })
}

/// `during your turn`, `during combat before blockers are declared`
pub fn period(p: &mut Parser) -> Option<Period> {
    let mut times = vec![p.attempt(time)?];
    times.extend(p.after("on your turn", |_| Some(Time::Turn(Whose::Your))));
    times.extend(p.after(",?", time));
    Some(Period(times))
}

/// `before the end step`, `during each opponent's upkeep`
fn time(p: &mut Parser) -> Option<Time> {
    require(p.at("during|before|after|on"))?;
    let fixed = p.table(&[
        ("during combat", Time::Combat),
        ("on an opponent 's turn", Time::OpponentsTurn),
        ("during your untap step", Time::YourUntapStep),
        ("during the declare attackers step", Time::During(Step::DeclareAttackers)),
        ("during the declare blockers step", Time::During(Step::DeclareBlockers)),
        ("during the end of combat step", Time::During(Step::EndCombat)),
        ("before the end step", Time::Before(Step::End)),
        ("before the end of combat step", Time::Before(Step::EndCombat)),
        ("before combat", Time::Before(Step::BeginCombat)),
        ("after combat", Time::From(Step::SecondMain)),
        ("during any upkeep step", Time::During(Step::Upkeep)),
        ("during your first , second , or third turns of the game", Time::YourFirstThreeTurns),
        ("before attackers are declared", Time::Before(Step::DeclareAttackers)),
        ("before blockers are declared", Time::Before(Step::DeclareBlockers)),
        ("before the combat damage step", Time::Before(Step::FirstStrikeDamage)),
        ("after blockers are declared", Time::From(Step::DeclareBlockers)),
        ("during turns other than yours", Time::OtherTurns),
        ("after their|your upkeep step", Time::From(Step::Draw)),
    ]);
    fixed.or_else(|| {
        let whose = p.after("during", whose)?;
        if p.eat("turn|turns") {
            return Some(Time::Turn(whose));
        }
        Some(Time::Steps(whose, steps(p).filter(|steps| !steps.contains(&Step::BeginCombat))?))
    })
}

/// `until end of turn`, `for as long as you control this creature`, `until this creature leaves the battlefield`
pub fn duration(p: &mut Parser) -> Option<Duration> {
    require(!p.scope.is_static && p.at("until|this|for|during"))?;
    let until = node!(
        p,
        fixed_duration,
        |p| p.after("during", possessive).filter(|_| p.eat("next turn")).map(Until::DuringNextTurn),
        |p| p.after("until the end of", possessive).filter(|_| p.eat("next turn")).map(Until::EndOfNextTurnOf),
        |p| p.after("until", this).filter(|_| p.eat("leaves the battlefield")).map(Until::ThisLeaves),
        |p| p.after("until", this).filter(|_| p.eat("is cast from exile")).map(Until::ThisIsCast),
        |p| Some(Until::Casts(
            p.after("until", |p| matched(p, Sort::PLAYER))?,
            p.after("cast|casts", |p| matched(p, Sort::SPELL))?
        )),
        |p| p
            .after("for as long as", this)
            .filter(|_| p.eat("remains on the battlefield"))
            .map(Until::WhileThisRemains),
        |p| p.after("for as long as", condition).map(Until::While),
        |p| p.after("until", possessive).filter(|_| p.eat("next untap step")).map(Until::NextUntapStepOf),
    );
    until.map(Duration)
}

/// `this turn`, `until your next upkeep`
fn fixed_duration(p: &mut Parser) -> Option<Until> {
    p.table(&[
        ("until end of turn", Until::EndOfTurn),
        ("this turn", Until::EndOfTurn),
        ("until end of combat", Until::EndOfCombat),
        ("this combat", Until::EndOfCombat),
        ("during its controller 's next combat phase", Until::DuringItsNextCombat),
        ("until your next turn", Until::YourNextTurn),
        ("for the rest of the game", Until::EndOfGame),
        ("until the? beginning? of? your next upkeep", Until::YourNext(Step::Upkeep)),
        ("until the? beginning? of? your next end step", Until::YourNext(Step::End)),
        ("until the? beginning? of? the next end step", Until::NextEndStep),
        ("until the end of your next turn", Until::EndOfYourNextTurn),
        ("until the end of your next upkeep", Until::EndOfYourNext(Step::Upkeep)),
        ("until a player planeswalks", Until::PlayerPlaneswalks),
        ("during that turn", Until::DuringThatTurn),
    ])
}

#[cfg(test)]
examples!("time.rs": steps, whose, moment, next_moment, period, time, duration, fixed_duration);
