//! The keyword abilities that put a card face down or into exile, to be turned up or cast later (CR 702).

use super::keyword::Expansion;
use super::keyword_cost::keyword_cost;
use super::prelude::*;
use super::{action, amount as amounts};

const CARD: Group = Group::Remembered(Variable(0));

pub fn keyword(p: &mut Parser) -> Option<Expansion> {
    const NAMES: [&str; 9] =
        ["morph", "megamorph", "disguise", "foretell", "plot", "madness", "miracle", "warp", "suspend"];
    let name = NAMES.into_iter().find(|name| p.eat(name))?;
    if name == "suspend" {
        return Some((name, suspend(p)?));
    }
    let cost = keyword_cost(p)?.0;
    p.facts.push(Fact::Gives(Link::Cost(name.into())));
    let terms = CastingTerms { name: Some(name.into()), cost: Some(cost.clone()), ..CastingTerms::default() };
    let exile = |to| remember(Variable(0), put(Group::This, to));
    let abilities = match name {
        // CR 702.143a
        "foretell" => {
            let steps = [
                exile(Destination::ExileFaceDown),
                Effect::Designate(CARD, "foretold".into()),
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
        "plot" => vec![from_hand(cost, Limit::AsSorcery, sequence([exile(Destination::Exile), plotted(CARD)]))],
        "madness" => vec![madness(terms)],
        // CR 702.94a. The rules ask whether to reveal the card as this triggers.
        "miracle" => {
            let first = Trigger::NthThisTurn(1, Box::new(Trigger::Draws(Group::You)));
            let drawn = Trigger::Where(Box::new(first), Box::new(is(event_object(), Filter::Is(Group::This))));
            vec![trigger_ability(Triggered {
                zone: Zone::Hand,
                ..triggered(drawn, plain(cast(Group::You, Group::This, terms)))
            })]
        }
        // CR 702.185a
        "warp" => {
            let leave = sequence([exile(Destination::Exile), on_a_later_turn(CARD, CastingTerms::default())]);
            let way = Alternative { from: Some(Zone::Hand), ..alternative(name, cost) };
            let delay = only_if(was_paid(name), later(Trigger::Begins(Step::End, everyone()), leave));
            vec![casting_ability(Casting::Alternative(Box::new(way))), as_it_enters(delay)]
        }
        _ => morph(p, name, cost)?,
    };
    Some((name, abilities))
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
fn morph(p: &mut Parser, name: &str, cost: Vec<Cost>) -> Option<Vec<Ability>> {
    let form = Form::FaceDown(action::face_down(p, name == "disguise")?);
    let way = Alternative { form, ..alternative(name, vec![Cost::Mana(ManaCost::generic(3))]) };
    let grow = (name == "megamorph").then(|| Effect::PutCounters {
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

/// CR 702.62a. A card that gains it in exile has no number and no cost.
fn suspend(p: &mut Parser) -> Option<Vec<Ability>> {
    let kind = CounterKind::named("time");
    let mut abilities = Vec::new();
    if let Some(amount) = first!(p, |p| amounts::count_word(p).map(Amount::Is), |p| p.expect("x").map(|()| Amount::X)) {
        let mut cost = vec![Cost::Mana(p.after("—", super::mana::mana_cost)?)];
        cost.extend(p.eat(". x can't be 0 .").then_some(Cost::NonzeroX));
        let steps = [
            remember(Variable(0), put(Group::This, Destination::Exile)),
            Effect::PutCounters { kind, amount, on: CARD.into() },
        ];
        abilities.push(from_hand(cost, Limit::WhenCastable, sequence(steps)));
    } else {
        require(p.scope.granted)?;
    }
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
    for (trigger, condition, effect) in
        [(Trigger::Begins(Step::Upkeep, Group::You), suspended, tick), (last, exiled, play)]
    {
        abilities.push(trigger_ability(Triggered {
            zone: Zone::Exile,
            condition: Some(condition),
            ..triggered(trigger, plain(effect))
        }));
    }
    Some(abilities)
}
