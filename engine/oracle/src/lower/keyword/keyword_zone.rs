//! The keyword abilities that put a card face down or into exile, to be turned up or cast later (CR 702).

use super::keyword_cost::keyword_cost;
use crate::lower::action;
use crate::lower::prelude::*;
use crate::syntax::keyword_zone::{ForCost, Suspend, ZoneKeyword};

const CARD: Group = Group::Remembered(Variable(0));

pub fn keyword(cx: &mut Context, name: &str, keyword: &ZoneKeyword) -> Option<Vec<Ability>> {
    match keyword {
        ZoneKeyword::ForCost(keyword, cost) => {
            let cost = keyword_cost(cx, cost)?;
            for_cost(cx, name, *keyword, cost)
        }
        ZoneKeyword::Suspend(Some(terms)) => Some([vec![suspend(terms)], while_suspended()].concat()),
        ZoneKeyword::Suspend(None) => cx.scope.granted.then(while_suspended),
    }
}

fn for_cost(cx: &mut Context, name: &str, keyword: ForCost, cost: Vec<Cost>) -> Option<Vec<Ability>> {
    if keyword == ForCost::Foretell && super::keyword_cost::has_x(&cost) {
        cx.facts.push(Fact::Gives(Link::X));
    }
    cx.facts.push(Fact::Gives(Link::Cost(name.into())));
    let terms = CastingTerms { name: Some(name.into()), cost: Some(cost.clone()), ..CastingTerms::default() };
    let exile = |to| remember(Variable(0), put(Group::This, to));
    Some(match keyword {
        // CR 702.143a
        ForCost::Foretell => {
            let steps = [
                exile(Destination::ExileFaceDown),
                Effect::Designate(CARD, FORETOLD.into()),
                on_a_later_turn(CARD, terms),
                announce(Group::You, name, Some(CARD)),
            ];
            vec![from_hand(
                vec![Cost::Mana(ManaCost::generic(2))],
                Limit::If(Condition::TurnOf(Group::You)),
                sequence(steps),
            )]
        }
        // CR 702.170a
        ForCost::Plot => vec![from_hand(cost, Limit::AsSorcery, sequence([exile(Destination::Exile), plotted(CARD)]))],
        ForCost::Madness => {
            let has_x = terms.cost.iter().flatten().any(|part| matches!(part, Cost::Mana(mana) if mana.x_count() > 0));
            cx.facts.extend(has_x.then_some(Fact::Gives(Link::X)));
            vec![madness(terms)]
        }
        // CR 702.94a. The rules ask whether to reveal the card as this triggers.
        ForCost::Miracle => {
            let first = Trigger::NthThisTurn(1, Box::new(Trigger::Draws(Group::You)));
            let drawn = Trigger::Where(Box::new(first), Box::new(is(event_object(), Filter::Is(Group::This))));
            vec![trigger_ability(Triggered {
                zone: Zone::Hand,
                ..triggered(drawn, plain(cast(Group::You, Group::This, terms)))
            })]
        }
        // CR 702.185a
        ForCost::Warp => {
            let leave = sequence([exile(Destination::Exile), on_a_later_turn(CARD, CastingTerms::default())]);
            let way = Alternative { from: Some(Zone::Hand), ..alternative(name, cost) };
            let delay = only_if(was_paid(name), later(Trigger::Begins(Step::End, everyone()), leave));
            vec![casting_ability(Casting::Alternative(Box::new(way))), as_it_enters(delay)]
        }
        ForCost::Morph | ForCost::Megamorph | ForCost::Disguise => morph(cx, name, keyword, cost)?,
    })
}

/// A special action with a card in the hand.
fn from_hand(cost: Vec<Cost>, limit: Limit, effect: Effect) -> Ability {
    activated_ability(Activated { cost, body: plain(effect), zone: Zone::Hand, limits: vec![limit], special: true })
}

/// Its owner may cast this exiled card once this turn has ended.
fn on_a_later_turn(card: Group, terms: CastingTerms) -> Effect {
    let waited = such_that(not(is(card.clone(), Filter::ArrivedThisTurn)));
    let leave = Permission { terms, ..permission(owner_of(card.clone()), narrowed(card, vec![waited]), false, true) };
    Effect::Apply(vec![Continuous::Rule(Rule::MayPlay(Box::new(leave)))], Duration::Forever)
}

/// CR 702.170d
pub fn plotted(card: Group) -> Effect {
    let terms = CastingTerms { name: Some("plot".into()), timing: Timing::AsSorcery, ..CastingTerms::free() };
    sequence([Effect::Designate(card.clone(), "plotted".into()), on_a_later_turn(card, terms)])
}

/// CR 702.37, 702.168
fn morph(cx: &mut Context, name: &str, keyword: ForCost, cost: Vec<Cost>) -> Option<Vec<Ability>> {
    let form = Form::FaceDown(action::face_down(cx, keyword == ForCost::Disguise)?);
    let way = Alternative { form, ..alternative(name, vec![Cost::Mana(ManaCost::generic(3))]) };
    let grow = (keyword == ForCost::Megamorph).then(|| Effect::PutCounters {
        kind: CounterKind::PLUS_ONE,
        amount: Amount::ONE,
        on: Group::This.into(),
    });
    let turn_up = plain(sequence([Effect::TurnFaceUp(Group::This)].into_iter().chain(grow)));
    Some(vec![
        casting_ability(Casting::Alternative(Box::new(way))),
        activated_ability(Activated { special: true, ..Activated::new(cost, turn_up) }),
    ])
}

/// CR 702.35a
fn madness(terms: CastingTerms) -> Ability {
    let exiled = Group::Cards(Zone::Exile, vec![Filter::Is(CARD)]);
    let offer = if_done(cast(Group::You, CARD, terms), Effect::NOTHING, put(exiled, Destination::Graveyard));
    let then = Some(sequence([remember(Variable(0), Effect::Bind(event_object())), reflexive(offer)]));
    let (from, to) = (Some(Zone::Hand), Some(Zone::Graveyard));
    let exile = Replacement::Moves {
        what: Group::This,
        from,
        to,
        instead: Destination::Exile,
        discarded: true,
        optional: false,
        then,
    };
    replacement_ability(exile, FunctionsIn::Everywhere)
}

/// The special action of suspend (CR 702.62a).
fn suspend(terms: &Suspend) -> Ability {
    let mut cost = vec![Cost::Mana(terms.mana.clone())];
    cost.extend(terms.nonzero_x.then_some(Cost::NonzeroX));
    let amount = terms.counters.map_or(Amount::X, Amount::Is);
    let steps = [
        remember(Variable(0), put(Group::This, Destination::Exile)),
        Effect::PutCounters { kind: CounterKind::named("time"), amount, on: CARD.into() },
    ];
    from_hand(cost, Limit::WhenCastable, sequence(steps))
}

/// The two abilities of suspend that work in exile (CR 702.62a).
fn while_suspended() -> Vec<Ability> {
    let kind = CounterKind::named("time");
    let exiled = is_in(Zone::Exile, Group::This);
    let suspended = both(Some(exiled.clone()), at_least(Amount::of(Value::Counters(Some(kind)), Group::This), 1));
    let tick = Effect::RemoveCounters { kind, amount: Amount::ONE, from: Group::This.into() };
    let yours = Duration::While(is(event_object(), Filter::ControlledBy(Group::You)));
    let haste = only_if(
        is(event_object(), Filter::Type(CardType::Creature)),
        modify(event_object(), vec![Change::Gain(Keyword::Haste.into())], yours),
    );
    let play = Effect::Cast {
        who: Group::You,
        what: Group::This.into(),
        lands: true,
        terms: Box::new(CastingTerms { then: Some(haste), ..CastingTerms::free() }),
    };
    let last = Trigger::LosesCounters { what: Group::This, kind: Some(kind), last: true };
    let in_exile = |trigger, condition, effect| {
        trigger_ability(Triggered {
            zone: Zone::Exile,
            condition: Some(condition),
            ..triggered(trigger, plain(effect))
        })
    };
    vec![in_exile(Trigger::Begins(Step::Upkeep, Group::You), suspended, tick), in_exile(last, exiled, play)]
}
