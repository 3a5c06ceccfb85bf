//! Triggered abilities (CR 603.1).

use super::{body, can_be_in, zone};
use crate::lower::event::{self, only_when};
use crate::lower::prelude::*;
use crate::lower::{term, time};
use crate::syntax::ability::triggered::{self as tree, While};

/// "Whenever equipped creature blocks or becomes blocked by a creature" is an ability for each of the two, if it speaks
/// of the other creature: the Equipment may have moved by the time that it resolves.
pub fn abilities(cx: &mut Context, ability: &tree::Triggered) -> Option<Vec<Ability>> {
    let start = cx.mark();
    let whole = in_each_zone(cx, ability)?;
    if !whole.iter().any(speaks_of_other_than_attached) {
        return Some(whole);
    }
    let mut each = Vec::new();
    for blocks in [true, false] {
        cx.rewind(&start);
        each.extend(cx.scoped(|scope| scope.subject_blocks = Some(blocks), |cx| in_each_zone(cx, ability))?);
    }
    Some(each)
}

/// One that works in two zones is an ability for each.
fn in_each_zone(cx: &mut Context, ability: &tree::Triggered) -> Option<Vec<Ability>> {
    let mut trigger = event::trigger(cx, &ability.trigger)?;
    if ability.is_first_time {
        // Earlier counters count whatever the permanent was then, and whoever controlled it.
        let Trigger::GetsCounters { what, kind } = trigger else { return None };
        let on_any = Trigger::GetsCounters { what: Group::Permanents(Vec::new()), kind };
        let fits = Condition::Is(Group::Event(Role::Object), vec![Filter::Is(what)]);
        trigger = only_when(Trigger::FirstThisTurn(Role::Object, Box::new(on_any)), fits);
    }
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
    cx.facts.extend(counted_by(&trigger).map(Fact::Counted));
    cx.facts.extend((trigger == Trigger::enters(Group::This)).then_some(Fact::TriggersOnEntering));
    if is_own_cast(&trigger) {
        cx.mentions.push(Mention { sort: Sort::SPELL, ..cx.this() });
    }
    let condition = cx.optional(&ability.intervening_if, condition)?;
    let body = body(cx, &ability.body)?;
    let once_each_turn = ability.once_each_turn;
    let in_zone = |(zone, trigger)| {
        require(can_be_in(cx, zone) || is_own_move(&trigger))?;
        let (only_while, condition, body) = (only_while.clone(), condition.clone(), body.clone());
        Some(trigger_ability(Triggered {
            trigger,
            only_while,
            condition,
            body,
            zone,
            once_each_turn,
            only_once: ability.only_once,
        }))
    };
    let abilities = by_zone(cx, trigger, is_in_two_zones)?.into_iter().map(in_zone).collect::<Option<Vec<_>>>()?;
    if ability.only_if.is_empty() { Some(abilities) } else { in_each_case(cx, &abilities, &ability.only_if) }
}

fn speaks_of_other_than_attached(ability: &Ability) -> bool {
    let both = Group::Union(vec![Group::Event(Role::Object), Group::Event(Role::Other)]);
    let other = narrowed(both, vec![other_than(Group::Attached)]);
    matches!(&ability.kind, AbilityKind::Triggered(it)
        if matches!(&it.trigger, Trigger::Any(events) if events.iter().all(is_block))
            && !it.once_each_turn && !it.only_once && it.mentions(&other))
}

fn is_block(event: &Trigger) -> bool {
    match event {
        Trigger::Together { event, .. } => is_block(event),
        other => matches!(other, Trigger::Blocks { .. }),
    }
}

/// An ability for each zone that it "triggers only if" it is in.
fn in_each_case(
    cx: &mut Context,
    abilities: &[Ability],
    cases: &[syntax::condition::Condition],
) -> Option<Vec<Ability>> {
    let [Ability { kind: AbilityKind::Triggered(ability), .. }] = abilities else { return None };
    let mut each: Vec<Triggered> = Vec::new();
    for case in cases {
        let start = cx.mark();
        let only_while = Some(both(ability.only_while.clone(), condition(cx, case)?));
        let zones = cx.facts_since(&start).iter().find_map(|fact| match fact {
            Fact::ThisIn(zone) => Some(vec![*zone]),
            Fact::AlsoInCommandZone => Some(vec![Zone::Battlefield, Zone::Command]),
            Fact::AlsoInGraveyard => Some(vec![Zone::Battlefield, Zone::Graveyard]),
            _ => None,
        });
        for zone in zones.unwrap_or_else(|| vec![Zone::Battlefield]) {
            require(each.iter().all(|it| it.zone != zone))?;
            each.push(Triggered { zone, only_while: only_while.clone(), ..Triggered::clone(ability) });
        }
    }
    Some(each.into_iter().map(trigger_ability).collect())
}

/// The number that the description of a spell gives, for "that many".
fn counted_by(trigger: &Trigger) -> Option<Amount> {
    let Trigger::Casts { spell, .. } = trigger else { return None };
    filters_of(spell).iter().find_map(|filter| match filter {
        Filter::HasValue(measure, Comparison::Equal, _) => Some(Amount::of(*measure, event_object())),
        Filter::Targets(such) => {
            Some(Amount::count(narrowed(Group::TargetsOf(Box::new(event_object())), vec![Filter::Is(such.clone())])))
        }
        _ => None,
    })
}

fn only_while(cx: &mut Context, only_while: &While) -> Option<Condition> {
    match only_while {
        While::During(period) => time::period(cx, period),
        While::Saddled => Some(is(Group::This, term::saddled())),
        While::CrewedBy(count, crew) => {
            let crew = filters_of(&crate::lower::noun::description(cx, crew)?.group).to_vec();
            let crew = narrowed(Group::SpentOn(Box::new(Group::Resolving)), crew);
            Some(crate::lower::condition::bound(cx, count)?.on(Amount::count(crew)))
        }
        While::ChoseRingBearer(chosen) => {
            let bearer = vec![designated(RING_BEARER), Filter::ControlledBy(Group::You)];
            Some(Condition::Exists(narrowed(cx.aside(|cx| matched(cx, chosen))?, bearer)))
        }
        While::Playing(played) => {
            let yours = vec![Filter::ControlledBy(Group::You), Filter::BeingPlayed];
            Some(Condition::Exists(narrowed(event::matched_aside(cx, played)?, yours)))
        }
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
    if cx.known().any(|fact| matches!(fact, Fact::AlsoInGraveyard)) {
        parts.push((Zone::Graveyard, trigger.clone()));
    }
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
