//! The things that objects do: fight, explore, phase out.

use crate::syntax::action::said;
use crate::syntax::amount::repetitions;
use crate::syntax::new_words::{self, NewWord};
use crate::syntax::prelude::*;

#[derive(Clone, Debug)]
pub enum ObjectAction {
    BecomesPlotted,
    /// "doesn't untap during its controller's next untap step"
    SkipsNextUntap,
    /// "doesn't untap during your next untap step"
    DoesntUntapDuring(Possessive),
    /// "phases out until this leaves the battlefield", and whether it is tapped as it phases in.
    PhasesOutUntilLeaves(This, bool),
    PhasesOut,
    BecomesBlocked,
    /// "becomes prepared", "becomes unprepared"
    BecomesPrepared(bool),
    NoLongerSuspected,
    BecomesSaddled,
    FightEachOther,
    /// "is sacrificed by its controller"
    IsSacrificed,
    /// CR 702.82b
    Devours(NounPhrase),
    /// "enter tapped this turn"
    EnterTapped(crate::syntax::time::Duration),
    Fights(NounPhrase),
    Transforms,
    Performs(Performance),
}

/// A keyword action that a permanent performs.
#[derive(Clone, Debug)]
pub struct Performance {
    /// Whether "each" comes before the verb.
    pub each: bool,
    pub action: Performed,
    /// The action as a player is told of it: "connive 2".
    pub said: String,
}

#[derive(Clone, Debug)]
pub enum Performed {
    /// So many times.
    Explore(Amount),
    Connive(Amount),
    Endure(Amount),
    /// One that the rulebook lacks.
    New(NewWord),
}

/// `fights target creature`, `phases out`, `doesn't untap during your next untap step`, `explores`
pub fn of_object(p: &mut Parser) -> Option<ObjectAction> {
    use ObjectAction::*;
    let fixed = [
        ("becomes plotted", BecomesPlotted),
        ("doesn't|don't untap during its|their controller|controllers 's next untap step|steps", SkipsNextUntap),
        ("phase|phases out", PhasesOut),
        ("become|becomes blocked", BecomesBlocked),
        ("become|becomes prepared", BecomesPrepared(true)),
        ("become|becomes unprepared", BecomesPrepared(false)),
        ("is|are|become? no longer suspected", NoLongerSuspected),
        ("becomes saddled until end of turn", BecomesSaddled),
        ("fight each other", FightEachOther),
        ("is sacrificed by its controller", IsSacrificed),
        ("transform|transforms", Transforms),
    ];
    first!(
        p,
        |p| {
            let source = p.after("phase|phases out until", this).filter(|_| p.eat("leaves the battlefield"))?;
            Some(PhasesOutUntilLeaves(source, p.eat(". tap that creature as it phases in this way")))
        },
        |p| p.after("devours", |p| listed(p, Sort::PERMANENT)).map(Devours),
        |p| p.after("enter tapped", crate::syntax::time::duration).map(EnterTapped),
        |p| p.table(&fixed),
        |p| p
            .after("doesn't|don't untap during", possessive)
            .filter(|_| p.eat("next untap step"))
            .map(DoesntUntapDuring),
        |p| p.after("fight|fights", |p| known(p, Sort::PERMANENT)).map(Fights),
        |p| performance(p).map(Performs)
    )
}

/// `explores twice`, `each explore again`, `connives X`, `endures 2`
fn performance(p: &mut Parser) -> Option<Performance> {
    let each = p.eat("each");
    if let Some(word) = p.attempt(new_words::performance) {
        return Some(Performance { each, said: word.said.clone(), action: Performed::New(word) });
    }
    let stem =
        p.table(&[("explore|explores", "explore"), ("connive|connives", "connive"), ("endure|endures", "endure")])?;
    let start = p.mark();
    let action = match stem {
        "explore" => {
            let times = p.attempt(repetitions).unwrap_or(Amount::ONE);
            p.eat("again");
            Performed::Explore(times)
        }
        "connive" => Performed::Connive(p.attempt(number).unwrap_or(Amount::ONE)),
        _ => Performed::Endure(number(p)?),
    };
    Some(Performance { each, action, said: said(p, stem, &start) })
}

#[cfg(test)]
examples!("object_action.rs": of_object, performance);
