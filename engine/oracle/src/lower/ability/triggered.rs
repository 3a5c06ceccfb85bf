//! Triggered abilities (CR 603.1).

use super::{body, can_be_in, zone};
use crate::lower::event::{self, only_when};
use crate::lower::prelude::*;
use crate::lower::{term, time};
use crate::syntax::ability::triggered::{self as tree, While};

/// One that works in two zones is an ability for each.
pub fn abilities(cx: &mut Context, ability: &tree::Triggered) -> Option<Vec<Ability>> {
    let mut trigger = event::trigger(cx, &ability.trigger)?;
    let mut only_while = cx.optional(&ability.only_while, only_while)?;
    // "When this enters and whenever it attacks while saddled": the condition is of the last event alone. So is "while
    // this is on the battlefield", which the first event is an exception to.
    let is_in_two_zones = only_while == Some(is_in(Zone::Battlefield, Group::This));
    if let Trigger::Any(events) = &mut trigger
        && let Some(condition) = only_while.take_if(|_| ability.trigger.is_two_clauses() || is_in_two_zones)
    {
        let last = events.pop()?;
        events.push(only_when(last, condition));
    }
    if let Some(x) = x_of(cx, &trigger) {
        cx.scope.x = x;
    }
    if is_own_cast(&trigger) {
        cx.mentions.push(Mention { sort: Sort::SPELL, ..cx.this() });
    }
    let condition = cx.optional(&ability.intervening_if, condition)?;
    let body = body(cx, &ability.body)?;
    let once_each_turn = ability.once_each_turn;
    let in_zone = |(zone, trigger)| {
        require(can_be_in(cx, zone) || is_own_move(&trigger))?;
        let (only_while, condition, body) = (only_while.clone(), condition.clone(), body.clone());
        Some(trigger_ability(Triggered { trigger, only_while, condition, body, zone, once_each_turn }))
    };
    by_zone(cx, trigger, is_in_two_zones)?.into_iter().map(in_zone).collect()
}

fn only_while(cx: &mut Context, only_while: &While) -> Option<Condition> {
    match only_while {
        While::During(period) => time::period(cx, period),
        While::Saddled => Some(is(Group::This, term::saddled())),
        While::Holds(holds) => condition(cx, holds),
    }
}

/// The X that an ability takes from the cost of what triggered it (CR 107.3m).
fn x_of(cx: &Context, trigger: &Trigger) -> Option<X> {
    let chosen_for = |object| Some(X::Is(Amount::of(Value::X, object).into()));
    match trigger {
        Trigger::Casts { spell, .. } if filters_of(spell).contains(&Filter::CostHasX) => chosen_for(event_object()),
        Trigger::NthThisTurn(_, event) => x_of(cx, event),
        // CR 701.37c
        Trigger::Designated(Group::This, name) if *name == "monstrous" => {
            Some(X::Is(crate::lower::amount::tally(crate::lower::action::MONSTROSITY, Group::This).into()))
        }
        Trigger::Does { keyword_action: KeywordAction::TurnFaceUp, what: Some(Group::This), .. }
            if !cx.scope.granted =>
        {
            Some(X::Is(Amount::of(Value::Tally(TURNED_UP_X.into()), Group::This).into()))
        }
        Trigger::Uses { source: Group::This, .. } if is_given(cx, Link::CyclingX) => {
            chosen_for(Group::Event(Role::Other))
        }
        _ => {
            let is_own = !cx.scope.granted && (is_own_cast(trigger) || *trigger == Trigger::enters(Group::This));
            (is_own && (cx.source.costs_x() || is_given(cx, Link::KickerX))).then_some(X::Bound)
        }
    }
}

/// The zones that an ability works in, each with the events that it waits for there (CR 113.6k).
fn by_zone(cx: &Context, trigger: Trigger, is_in_two_zones: bool) -> Option<Vec<(Zone, Trigger)>> {
    let zone = zone(cx)?;
    let own_zone = |trigger: &Trigger| match trigger {
        Trigger::Casts { spell: Group::This, .. } => Zone::Stack,
        Trigger::Designated(Group::This, name) if *name == "plotted" => Zone::Exile,
        Trigger::Moves { what: Group::Attached, .. } if is_given(cx, Link::Haunt) => Zone::Exile,
        _ => zone,
    };
    let mut parts = match &trigger {
        Trigger::Any(parts) if is_in_two_zones || parts.iter().any(|part| own_zone(part) != zone) => {
            parts.iter().map(|part| (own_zone(part), part.clone())).collect()
        }
        _ => vec![(own_zone(&trigger), trigger.clone())],
    };
    // Eminence.
    if cx.known().any(|fact| matches!(fact, Fact::AlsoInCommandZone)) {
        parts.push((Zone::Command, trigger));
    }
    Some(parts)
}

fn is_given(cx: &Context, link: Link) -> bool {
    cx.given().any(|given| given == link)
}

fn is_own_cast(trigger: &Trigger) -> bool {
    matches!(trigger, Trigger::Casts { spell: Group::This, .. })
}

fn is_own_move(trigger: &Trigger) -> bool {
    match trigger {
        Trigger::Moves { what: Group::This, .. }
        | Trigger::Uses { source: Group::This, .. }
        | Trigger::Discards { card: Group::This, .. }
        | Trigger::Mills { card: Group::This, .. } => true,
        Trigger::Where(inner, _) => matches!(**inner, Trigger::Discards { card: Group::This, .. }),
        _ => false,
    }
}
