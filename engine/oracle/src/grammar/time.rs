//! Steps, turns and durations.

use super::prelude::*;

/// "upkeep", "first main phase"
pub fn steps(p: &mut Parser) -> Option<Vec<Step>> {
    p.table(&[
        ("upkeep|upkeeps step?", vec![Step::Upkeep]),
        ("draw step|steps", vec![Step::Draw]),
        ("end step|steps", vec![Step::End]),
        ("first|precombat main phase|phases", vec![Step::FirstMain]),
        ("second|postcombat main phase|phases", vec![Step::SecondMain]),
        ("main phase|phases", vec![Step::FirstMain, Step::SecondMain]),
        ("combat", vec![Step::BeginCombat]),
    ])
}

/// "your", "each opponent's", "each": whose turns.
pub fn whose(p: &mut Parser) -> Option<Group> {
    p.eat("each of");
    first!(p, super::reference::any_possessive, |p| p.expect("each|the").map(|()| everyone()))
}

/// After "at": "the beginning of your upkeep", "end of combat".
pub fn moment(p: &mut Parser) -> Option<Trigger> {
    if p.eat("the? end of combat") {
        let who = if p.eat("on your turn") { Group::You } else { everyone() };
        return Some(Trigger::Begins(Step::EndCombat, who));
    }
    let start = p.mark();
    p.expect("the beginning of")?;
    let (steps, who) = p.aside(|p| {
        first!(
            p,
            |p| Some((vec![Step::BeginCombat], p.after("combat on", whose).filter(|_| p.eat("turn|turns"))?)),
            |p| Some((p.after("the", steps)?, p.after("of", |p| known(p, Sort::PLAYER))?)),
            |p| whose(p).and_then(|who| Some((steps(p)?, who))),
        )
    })?;
    if let Group::ControllerOf(host) = &who
        && **host == Group::Attached
    {
        p.mentions.push(Mention {
            nouns: CardTypes::PERMANENT.iter().map(Filter::Type).collect(),
            ..Mention::one(Group::Attached, Sort::PERMANENT)
        });
    }
    if who != Group::You {
        p.mentions.push(Mention::player(Group::Event(Role::Player)));
    }
    // CR 505.1b: every later main phase is a postcombat one, but not the second.
    if steps == [Step::SecondMain] && p.since(&start).iter().any(|word| word.lower == "second") {
        return Some(Trigger::NthThisTurn(1, Box::new(Trigger::Begins(Step::SecondMain, who))));
    }
    Some(one_or(steps.into_iter().map(|step| Trigger::Begins(step, who.clone())).collect(), Trigger::Any))
}

/// "at the beginning of the next end step", "at end of combat"
pub fn next_moment(p: &mut Parser) -> Option<Trigger> {
    if p.eat("at the? end of combat") {
        return Some(Trigger::Begins(Step::EndCombat, everyone()));
    }
    p.expect("at the beginning of")?;
    // Nothing resolves before an upkeep, so the next upkeep is the next turn's.
    if p.eat("the next turn 's upkeep") {
        return Some(Trigger::Begins(Step::Upkeep, everyone()));
    }
    if p.eat("the next cleanup step") {
        return Some(Trigger::Begins(Step::Cleanup, everyone()));
    }
    let who = p
        .table(&[("the next", everyone()), ("your next", Group::You)])
        .or_else(|| possessive(p).filter(|_| p.eat("next")))?;
    Some(one_or(steps(p)?.into_iter().map(|step| Trigger::Begins(step, who.clone())).collect(), Trigger::Any))
}

fn during(test: impl Fn(Step) -> bool) -> Condition {
    Condition::During(Step::ALL.into_iter().filter(|step| test(*step)).collect())
}

/// "during your turn", "during combat before blockers are declared"
pub fn period(p: &mut Parser) -> Option<Condition> {
    let mut parts = vec![p.attempt(single_period)?];
    parts.extend(p.after(",?", single_period));
    Some(one_or(parts, Condition::All))
}

fn single_period(p: &mut Parser) -> Option<Condition> {
    require(p.at("during|before|after|on"))?;
    let fixed = p.table(&[
        ("during combat", during(Step::is_combat)),
        ("on an opponent 's turn", Condition::TurnOf(Group::Opponents)),
        ("during your untap step", both(Some(Condition::TurnOf(Group::You)), during(|step| step == Step::Untap))),
        ("during the declare attackers step", during(|step| step == Step::DeclareAttackers)),
        ("during the declare blockers step", during(|step| step == Step::DeclareBlockers)),
        ("during the end of combat step", during(|step| step == Step::EndCombat)),
        ("before the end step", during(|step| step < Step::End)),
        (
            "during your first , second , or third turns of the game",
            both(Some(Condition::TurnOf(Group::You)), not(at_least(Amount::of(Value::Turns, Group::You), 4))),
        ),
        ("before attackers are declared", during(|step| step < Step::DeclareAttackers)),
        ("before blockers are declared", during(|step| step < Step::DeclareBlockers)),
        ("before the combat damage step", during(|step| step < Step::FirstStrikeDamage)),
        ("after blockers are declared", during(|step| step >= Step::DeclareBlockers)),
        ("during turns other than yours", not(Condition::TurnOf(Group::You))),
    ]);
    fixed.or_else(|| {
        let turn = Condition::TurnOf(p.after("during", |p| p.aside(whose))?);
        if p.eat("turn|turns") {
            return Some(turn);
        }
        let steps = steps(p).filter(|steps| !steps.contains(&Step::BeginCombat))?;
        Some(Condition::All(vec![turn, during(|step| steps.contains(&step))]))
    })
}

/// "until end of turn", "for as long as you control this creature"
pub fn duration(p: &mut Parser) -> Option<Duration> {
    require(!p.scope.is_static)?;
    let fixed = p.table(&[
        ("until end of turn", Duration::EndOfTurn),
        ("this turn", Duration::EndOfTurn),
        ("until end of combat", Duration::EndOfCombat),
        ("this combat", Duration::EndOfCombat),
        ("until your next turn", Duration::UntilYourNextTurn),
        ("for the rest of the game", Duration::Forever),
        (
            "until the? beginning? of? your next upkeep",
            Duration::Until(Box::new(Trigger::Begins(Step::Upkeep, Group::You))),
        ),
        (
            "until the? beginning? of? your next end step",
            Duration::Until(Box::new(Trigger::Begins(Step::End, Group::You))),
        ),
        (
            "until the? beginning? of? the next end step",
            Duration::Until(Box::new(Trigger::Begins(Step::End, everyone()))),
        ),
        ("until the end of your next turn", Duration::UntilEndOfYourNextTurn),
        ("until a player planeswalks", Duration::Until(Box::new(super::variant::planeswalking()))),
    ]);
    fixed.or_else(|| {
        first!(
            p,
            |p| Some(Duration::DuringNextTurnOf(p.after("during", possessive).filter(|_| p.eat("next turn"))?)),
            |p| p
                .after("until", this)
                .filter(|()| p.eat("leaves the battlefield"))
                .map(|()| Duration::WhileThisRemains),
            |p| p.after("for as long as", |p| p.aside(lasting)),
        )
    })
}

fn lasting(p: &mut Parser) -> Option<Duration> {
    let remains = |p: &mut Parser| this(p).filter(|()| p.eat("remains on the battlefield"));
    first!(p, |p| remains(p).map(|()| Duration::WhileThisRemains), |p| {
        // `This` is still itself in last known information, so its being there is stated too.
        let present = Condition::Exists(Group::Permanents(vec![Filter::Is(Group::This)]));
        let start = p.mark();
        let condition = condition(p)?;
        if matches!(condition, Condition::Exists(Group::Cards(Zone::Exile, _))) {
            return Some(Duration::While(condition));
        }
        let is_about_this = p.mentions[start.mentions..].iter().all(|it| matches!(it.group, Group::This | Group::You));
        if p.mentions[start.mentions..]
            .iter()
            .all(|it| !it.plural && matches!(it.group, Group::Target(_) | Group::Remembered(_) | Group::You))
        {
            let it = p.mentions[start.mentions..]
                .iter()
                .find(|it| it.group != Group::You && it.sort.meets(Sort::PERMANENT))?
                .group
                .clone();
            return Some(Duration::While(both(Some(is_in(Zone::Battlefield, it)), condition)));
        }
        require(is_about_this && p.mentions[start.mentions..].iter().any(|it| it.group == Group::This))?;
        Some(Duration::While(both(Some(present), condition)))
    })
}
