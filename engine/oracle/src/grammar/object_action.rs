//! The things that objects do: fight, explore, phase out.

use super::action::said;
use super::prelude::*;

/// "fights target creature", "explores", "doesn't untap during its controller's next untap step"
pub fn of_object(p: &mut Parser, subject: &Phrase) -> Option<Effect> {
    let group = subject.clone().listed()?;
    if p.eat("becomes plotted") {
        return Some(super::keyword_zone::plotted(p.keep(group)?));
    }
    require(subject.mention.sort.meets(Sort::PERMANENT))?;
    let rows: [(&str, Of<Effect>); 9] = [
        ("doesn't|don't untap during its|their controller|controllers 's next untap step|steps", Effect::SkipNextUntap),
        ("phase|phases out", Effect::PhaseOut),
        ("become|becomes blocked", Effect::BecomeBlocked),
        ("become|becomes prepared", |it| Effect::Prepare(it, true)),
        ("become|becomes unprepared", |it| Effect::Prepare(it, false)),
        ("is|are no longer suspected", |it| Effect::Undesignate(it, "suspected".into())),
        ("becomes saddled until end of turn", |it| announce(Group::You, "saddle", Some(it))),
        ("fight each other", |both| match both {
            Group::Union(parts) if parts.len() == 2 => Effect::Fight(parts[0].clone(), parts[1].clone()),
            _ => Effect::NOTHING,
        }),
        ("transform|transforms", Effect::Transform),
    ];
    if let Some(verb) = p.table(&rows) {
        return Some(verb(group)).filter(|effect| *effect != Effect::NOTHING);
    }
    if let Some(whose) = p.after("doesn't|don't untap during", |p| possessive(p).filter(|_| p.eat("next untap step"))) {
        // Nothing untaps in a turn but in its untap step.
        let group = if subject.how == How::Known { p.keep(group)? } else { group };
        return Some(Effect::Apply(
            vec![Continuous::Rule(Rule::DoesntUntap(group))],
            Duration::DuringNextTurnOf(whose),
        ));
    }
    if let Some(other) = p.after("fight|fights", |p| p.opposite(&group, |p| phrase(p, Sort::PERMANENT))) {
        p.facts.push(Fact::Produces(Mention::lost(Sort::PERMANENT)));
        return Some(Effect::Fight(group, Some(other).filter(|other| other.is_one() && subject.is_one())?.group));
    }
    if subject.is_one() {
        return keyword_action(p, group);
    }
    p.eat("each");
    Some(for_each_of(group, keyword_action(p, Group::Member)?))
}

fn keyword_action(p: &mut Parser, group: Group) -> Option<Effect> {
    let stem =
        p.table(&[("explore|explores", "explore"), ("connive|connives", "connive"), ("endure|endures", "endure")])?;
    let start = p.mark();
    let who = controller(group.clone());
    let grow = |amount| Effect::PutCounters { kind: CounterKind::PLUS_ONE, amount, on: group.clone().into() };
    let variable = p.new_variable()?;
    let (card, land) = (Group::Remembered(variable), Filter::Type(CardType::Land));
    p.uses(&card);
    let moved = |to| Effect::Move { who: who.clone(), what: card.clone().into(), to };
    let report = |other| Effect::Announce {
        who: who.clone(),
        keyword_action: named_action(stem),
        what: Some(group.clone()),
        other,
    };
    let perform = |process| Effect::Perform {
        keyword_action: named_action(stem),
        what: group.clone(),
        process: Box::new(process),
    };
    let effect = match stem {
        // CR 701.44a
        "explore" => {
            let count = p.attempt(super::amount::repetitions).unwrap_or(Amount::ONE);
            p.eat("again");
            let steps = [
                remember(variable, Effect::Reveal { who: who.clone(), what: top(who.clone(), Amount::ONE).into() }),
                if_else(
                    is(card.clone(), land),
                    moved(Destination::Hand),
                    sequence([grow(Amount::ONE), may(who.clone(), moved(Destination::Graveyard))]),
                ),
                report(Some(card.clone())),
            ];
            repeat(count, perform(sequence(steps)))
        }
        // CR 701.50a, 701.50d
        "connive" => {
            let count = p.attempt(number).unwrap_or(Amount::ONE);
            let is_fixed = matches!(count, Amount::Is(_) | Amount::X);
            let size = if is_fixed { count.clone() } else { Amount::X };
            let cards = Choice::new(Count::Exactly(size.clone()), cards_of(Zone::Hand, Group::Actor));
            let steps = perform(sequence([
                Effect::Draw { who: who.clone(), amount: size.clone() },
                remember(variable, Effect::Discard { who: who.clone(), what: cards.into() }),
                grow(Amount::count(narrowed(card.clone(), vec![land.negated()]))),
                only_if(at_least(size, 1), report(None)),
            ]));
            if is_fixed { steps } else { Effect::WithX(count, Box::new(steps)) }
        }
        // CR 701.63a
        _ => {
            let count = number(p)?;
            let spirit =
                |p: &mut Parser| p.expand("an X/X white Spirit creature token", |p| super::token::create(p, &who));
            let spirit = p.scoped(|scope| scope.x = X::Is(count.clone().into()), spirit)?;
            p.facts.push(Fact::Produces(Mention::lost(Sort::PERMANENT)));
            if_done(may(who.clone(), grow(count)), Effect::NOTHING, spirit)
        }
    };
    Some(Effect::Keyword(said(p, stem, &start), Box::new(effect)))
}
