//! Whole abilities (CR 113.3).

mod activated;
mod triggered;

pub use activated::discount;

use crate::lower::prelude::*;
use crate::lower::{casting, event, keywords, modal, movement, sentence, statics, time};
use crate::syntax::ability::{self as tree, Abilities, Governor, OpeningEvent, When};

/// A line that is not part of what an instant or sorcery does.
pub fn line(cx: &mut Context, line: &tree::Line) -> Option<Vec<Ability>> {
    let alone = |ability: Ability| vec![ability];
    cx.read(line, |cx, abilities| match abilities {
        Abilities::Keywords(line) => keywords::line(cx, line),
        Abilities::InDraft(text) => {
            cx.facts.push(Fact::Gives(Link::Draft));
            Some(alone(AbilityKind::Deck(DeckRule::InDraft(*text)).into()))
        }
        Abilities::Triggered(ability) => triggered::abilities(cx, ability),
        Abilities::Marked(marker, ability) => activated::marked(cx, *marker, ability).map(alone),
        Abilities::Activated(ability) => {
            Some(activated::activated(cx, ability)?.into_iter().map(activated_ability).collect())
        }
        Abilities::Chapter(numbers, effect) => {
            let ability = triggered(chapters(cx, numbers)?, body(cx, effect)?);
            Some(alone(AbilityKind::Triggered(Arc::new(ability)).into()))
        }
        Abilities::Visit(effect) => Some(alone(trigger_ability(triggered(Trigger::visit(), body(cx, effect)?)))),
        Abilities::Lights(numbers) => require(cx.source.face.is_attraction() && !cx.scope.granted)
            .map(|()| alone(AbilityKind::Lights(Arc::new(numbers.clone())).into())),
        Abilities::Casting(abilities) => cx.each(abilities, |cx, ability| cx.read(ability, casting::casting)),
        Abilities::Exerting(ability) => exerting(cx, ability).map(alone),
        Abilities::RevealFromOpeningHand(ability) => reveal_from_opening_hand(cx, ability).map(alone),
        Abilities::BeginOnBattlefield(ability) => begin_on_battlefield(cx, ability).map(alone),
        Abilities::ToSolve(goal) => condition(cx, goal).map(to_solve).map(alone),
        Abilities::Governed(governor, line) => line_while(cx, &governing(*governor), line),
        // CR 614.12c: it has the ability if that word was chosen.
        Abilities::Anchored(word, line) => {
            cx.needs(Link::Word(*word))?;
            line_while(cx, &Condition::ChosenWord(*word), line)
        }
        Abilities::FlashUntilCleanup => Some(casting::flash_until_cleanup()),
        Abilities::Static(statements) => statics::statics(cx, statements),
    })
}

/// What an instant or sorcery does. `has_x` if one of its costs has an X.
pub fn spell(cx: &mut Context, spell: &tree::Spell, has_x: bool) -> Option<Ability> {
    if has_x {
        cx.scope.x = X::Bound;
    }
    let body = body(cx, spell)?;
    require(cx.known().all(|fact| !matches!(fact, Fact::ThisIn(_))))?;
    Some(AbilityKind::Spell(body).into())
}

/// The event of a line's opening clause.
pub fn opening_event(cx: &mut Context, opening: &OpeningEvent) -> Option<Trigger> {
    match opening {
        OpeningEvent::Chapters(numbers) => chapters(cx, numbers),
        OpeningEvent::Visit => Some(Trigger::visit()),
        OpeningEvent::Trigger(trigger) => event::trigger(cx, trigger),
    }
}

fn body(cx: &mut Context, body: &tree::Body) -> Option<Body> {
    Some(match body {
        tree::Body::Modal(modes) => Body::Modal(Arc::new(modal::modal(cx, modes)?)),
        tree::Body::Plain(sentences) => Body::Plain(Arc::new(sentence::clause_while(cx, sentences)?)),
    })
}

pub fn when(cx: &mut Context, when: &When) -> Option<Condition> {
    match when {
        When::During(period) => time::period(cx, period),
        When::If(holds) => condition(cx, holds),
    }
}

/// The zone that the text places this object in, unless the ability itself sends it there (CR 113.6m).
fn zone(cx: &Context) -> Option<Zone> {
    let placing = cx.known().filter(|fact| matches!(fact, Fact::ThisIn(_) | Fact::ThisLeft)).last();
    match placing {
        Some(Fact::ThisIn(zone)) => Some(*zone).filter(|zone| *zone != Zone::Library),
        _ => Some(Zone::Battlefield),
    }
}

/// Whether the object that has the ability can be in this zone (CR 304.4, 307.4).
fn can_be_in(cx: &Context, zone: Zone) -> bool {
    zone != Zone::Battlefield || !cx.source.is_spell() || cx.scope.granted
}

/// CR 714.2
fn chapters(cx: &Context, numbers: &[u8]) -> Option<Trigger> {
    require(!cx.scope.granted)?;
    Some(one_or(numbers.iter().copied().map(Trigger::Chapter).collect(), Trigger::Any))
}

/// CR 719.3a
fn to_solve(goal: Condition) -> Ability {
    let solve = plain(Effect::Designate(Group::This, "solved".into()));
    let condition = Some(both(Some(goal), not(governing(Governor::Solved))));
    trigger_ability(Triggered { condition, ..triggered(Trigger::Begins(Step::End, Group::You), solve) })
}

/// CR 702.178, 702.186, 719.3
fn governing(governor: Governor) -> Condition {
    match governor {
        Governor::MaxSpeed => at_least(Amount::of(Value::Tally("speed".into()), Group::You), 4),
        Governor::Solved => is(Group::This, designated("solved")),
        Governor::Infinity => is(Group::This, designated("harnessed")),
    }
}

fn line_while(cx: &mut Context, condition: &Condition, abilities: &tree::Line) -> Option<Vec<Ability>> {
    Some(line(cx, abilities)?.into_iter().map(|ability| only_while(condition, ability)).collect())
}

/// CR 701.43d
fn exerting(cx: &mut Context, exerting: &tree::Exerting) -> Option<Ability> {
    let allowed = cx.optional(&exerting.only_if, condition)?;
    this(cx, &exerting.this)?;
    let mut effect = may(Group::You, Effect::Exert(Group::This));
    if let Some(then) = cx.optional(&exerting.when_you_do, sentence::clause_while)? {
        effect = if_done(effect, Effect::Reflexive(Arc::new(then)), Effect::NOTHING);
    }
    if let Some(allowed) = allowed {
        effect = only_if(allowed, effect);
    }
    Some(AbilityKind::AsAttacks(Arc::new(effect)).into())
}

/// CR 103.6b
fn reveal_from_opening_hand(cx: &mut Context, ability: &tree::RevealFromOpeningHand) -> Option<Ability> {
    let whose = if ability.is_yours { Group::You } else { everyone() };
    let body = Body::Plain(Arc::new(sentence::clause_while(cx, &ability.then)?));
    let ability = Arc::new(triggered(Trigger::Begins(ability.step, whose), body));
    let reveal = Effect::Reveal { who: Group::You, what: Group::This.into() };
    let delay = Effect::Delayed { ability, repeats: false, duration: Duration::Forever };
    Some(AbilityKind::InOpeningHand(Arc::new(may(Group::You, sequence([reveal, delay])))).into())
}

/// CR 103.6a
fn begin_on_battlefield(cx: &mut Context, ability: &tree::BeginOnBattlefield) -> Option<Ability> {
    cx.mentions.push(cx.this());
    this(cx, &ability.this)?;
    let counters = cx.optional(&ability.counters, movement::with_counters)?.unwrap_or_default();
    let then = cx.optional(&ability.if_you_do, sentence::clause_while)?;
    require(then.iter().all(|clause| clause.targets.is_empty()))?;
    let enter = put(Group::This, Destination::Battlefield(Box::new(EntersWith { counters, ..EntersWith::default() })));
    let mut offer = may(Group::You, sequence([enter].into_iter().chain(then.map(|clause| clause.effect))));
    if ability.unless_starting_player {
        offer = only_if(not(Condition::TurnOf(Group::You)), offer);
    }
    Some(AbilityKind::InOpeningHand(Arc::new(offer)).into())
}

/// An ability that its object has only while a condition holds.
pub fn only_while(condition: &Condition, mut ability: Ability) -> Ability {
    let condition = condition.clone();
    match &mut ability.kind {
        AbilityKind::Activated(activated) if ability.keyword.is_none() => {
            Arc::make_mut(activated).limits.push(Limit::If(condition))
        }
        AbilityKind::Triggered(triggered) if ability.keyword.is_none() => {
            let triggered = Arc::make_mut(triggered);
            triggered.only_while = Some(both(triggered.only_while.take(), condition));
        }
        AbilityKind::Static(inner) if ability.keyword.is_none() => {
            let inner = Arc::make_mut(inner);
            inner.condition = Some(both(inner.condition.take(), condition));
        }
        _ => {
            let gain = Continuous::Modify(Group::This, vec![Change::Gain(ability)]);
            return static_ability(Some(condition), vec![gain], FunctionsIn::OnBattlefield);
        }
    }
    ability
}
