//! Replacements of what a player would do, and of tokens and counters: what follows "if" (CR 614.1a).

use super::instead::{untargeted, with_earlier_targets};
use crate::lower::amount::rounded;
use crate::lower::prelude::*;
use crate::lower::{clause, keyword_action, noun, sentence, time, token};
use crate::syntax::phrase::NounPhrase;
use crate::syntax::token::Create;
use crate::syntax::would::{
    Action, CounterAmount, CreateTokens, Instead, OfPlayer, Performance, PlayerEvent, PlayerOutcome, PutCounters,
    Scaled, TokensInstead, When, Would,
};

/// With the duration stated inside it.
pub fn timed(cx: &mut Context, would: &Would) -> Option<(Replacement, Option<Duration>)> {
    let until = match would {
        Would::Player(OfPlayer { duration, .. })
        | Would::BeDestroyed(_, duration, _)
        | Would::EnterUnderYou(_, _, duration)
        | Would::Perform { duration, .. } => cx.optional(duration, time::duration)?,
        _ => None,
    };
    Some((replacement(cx, would)?, until))
}

fn replacement(cx: &mut Context, would: &Would) -> Option<Replacement> {
    match would {
        Would::BeDestroyed(what, _, outcome) => {
            let subject = phrase(cx, what)?;
            if !subject.is_one() {
                cx.mentions.push(subject.mention.member(event_object()));
            }
            let event = ReplaceableEvent::BeDestroyed(subject.matched()?);
            match outcome {
                Some(outcome) => instead(cx, event, outcome),
                None => {
                    Some(Replacement::Instead { event, optional: false, effect: Effect::Regenerate(event_object()) })
                }
            }
        }
        Would::GetCounters(kind, scale) => Some(Replacement::Counters {
            on: Group::You,
            kind: *kind,
            amount: scaled(*scale),
            by: None,
            by_effect: false,
        }),
        Would::PutCounters(tree) => counters(cx, tree),
        Would::Untap(what, is_yours, outcome) => {
            let subject = phrase(cx, what)?;
            cx.mentions.push(subject.mention.member(event_object()));
            let whose = if *is_yours { Group::You } else { controller(event_object()) };
            let in_step = Condition::All(vec![Condition::TurnOf(whose), Condition::During(Steps::only(Step::Untap))]);
            let replacement = instead(cx, ReplaceableEvent::Untap(subject.matched()?), outcome)?;
            Some(Replacement::Where(Box::new(replacement), in_step))
        }
        Would::CreateTokens(tree) => tokens(cx, tree),
        Would::Player(tree) => of_player(cx, tree),
        Would::EnterUncast { what, or_for_no_mana } => {
            let uncast = if *or_for_no_mana {
                Filter::HasValue(Value::ManaSpent(None), Comparison::Equal, Amount::Is(0))
            } else {
                Filter::WasCast(None).negated()
            };
            let event = ReplaceableEvent::Enter(narrowed(phrase(cx, what)?.matched()?, vec![uncast]));
            Some(Replacement::Instead { event, optional: false, effect: put(event_object(), Destination::Exile) })
        }
        Would::EnterAtACost { what, cost, named } => {
            require(phrase(cx, what)?.matched()? == Group::This)?;
            let cost = untargeted(cx, cost)?;
            this(cx, named)?;
            let enter = put(event_object(), Destination::Battlefield(Box::default()));
            let effect = if_done(cost, enter, put(event_object(), Destination::Graveyard));
            Some(Replacement::Instead { event: ReplaceableEvent::Enter(Group::This), optional: false, effect })
        }
        Would::EnterAfter(what, first, named) => {
            require(matched(cx, what)? == Group::This)?;
            let first = untargeted(cx, first)?;
            this(cx, named).map(|()| Replacement::Enters(Group::This, first))
        }
        Would::EnterUnderYou(what, whose, _) => {
            let what = narrowed(matched(cx, what)?, vec![Filter::ControlledBy(possessive(cx, whose)?)]);
            Some(Replacement::Enters(what, Effect::EnterUnder(Group::You)))
        }
        Would::Perform { who, action, outcome, .. } => perform(cx, who, *action, outcome),
    }
}

/// In terms of the event's amount.
fn scaled(scale: Scaled) -> Amount {
    let amount = times(Amount::Is(scale.factor), Amount::Event);
    one_or([amount].into_iter().chain(scale.extra.map(Amount::Is)).collect(), Amount::Sum)
}

fn counters(cx: &mut Context, tree: &PutCounters) -> Option<Replacement> {
    let by = cx.optional(&tree.by, matched)?;
    let on = phrase(cx, &tree.on)?.matched()?;
    cx.optional(&tree.named, this)?;
    let amount = match tree.amount {
        CounterAmount::Scaled(scale) => scaled(scale),
        CounterAmount::Half(rounding) => rounded(rounding, Amount::Event),
    };
    Some(Replacement::Counters { on, kind: tree.kind, amount, by, by_effect: tree.by_effect })
}

fn tokens(cx: &mut Context, tree: &CreateTokens) -> Option<Replacement> {
    let Group::Permanents(mut what) = noun::description(cx, &tree.tokens)?.group else { return None };
    what.retain(|filter| *filter != Filter::Token);
    let who = if tree.by_you { Group::You } else { cx.optional(&tree.under, possessive)?.unwrap_or_else(everyone) };
    cx.facts.push(Fact::EventAmount);
    let (amount, also) = match &tree.instead {
        TokensInstead::Others(others) => (Amount::Is(0), Some(other_tokens(cx, others, tree.optional)?)),
        TokensInstead::Plus(others) => (Amount::Event, Some(other_tokens(cx, others, tree.optional)?)),
        TokensInstead::Scaled(scale) => (scaled(*scale), None),
    };
    let also = if tree.optional { Some(may(Group::You, also?)) } else { also };
    let Some(on_your_turns) = tree.first_time else { return Some(Replacement::Tokens { who, what, amount, also }) };
    let earlier = Trigger::Creates { who: who.clone(), token: Group::Permanents(what.clone()) };
    let is_first = both(on_your_turns.then_some(Condition::TurnOf(Group::You)), not(happened(earlier)));
    Some(Replacement::Where(Box::new(Replacement::Tokens { who, what, amount, also }), is_first))
}

/// Creates tokens for the event's player. Later words can't refer to them.
fn other_tokens(cx: &mut Context, tokens: &Create, is_you: bool) -> Option<Effect> {
    let start = cx.mark();
    let effect = token::create(cx, tokens, &if is_you { Group::You } else { Group::Event(Role::Player) })?;
    cx.facts.truncate(start.facts);
    Some(effect)
}

fn instead(cx: &mut Context, event: ReplaceableEvent, instead: &Instead) -> Option<Replacement> {
    let effect = with_earlier_targets(cx, |cx| {
        // A duration at the head of the sentence is the replacement effect's own.
        cx.scope.duration = None;
        let mut first = clause::statement(cx, &instead.first)?;
        if let Some(then) = cx.optional(&instead.if_you_do, clause::statement)? {
            // Of "you may", it asks only whether you chose to (CR 118.12).
            first = if instead.optional { sequence([first, then]) } else { if_done(first, then, Effect::NOTHING) };
        }
        Some(sequence([first].into_iter().chain(cx.optional(&instead.rest, sentence::sentences)?)))
    })?;
    Some(Replacement::Instead { event, optional: instead.optional, effect })
}

fn of_player(cx: &mut Context, tree: &OfPlayer) -> Option<Replacement> {
    let who = matched(cx, &tree.who)?;
    if who != Group::You {
        cx.mentions.push(Mention::player(Group::Event(Role::Player)));
    }
    let when = cx.optional(&tree.when, |cx, when| match when {
        When::BeyondFirstDraw => Some(keyword_action::beyond_first_draw(Group::Candidate, 0)),
        When::During(period) => time::period(cx, period),
        When::While(during) => condition(cx, during),
    })?;
    let who = narrowed(who, when.map(such_that).into_iter().collect());
    match &tree.outcome {
        PlayerOutcome::NoLife => matches!(tree.event, PlayerEvent::GainLife).then(|| Replacement::Instead {
            event: ReplaceableEvent::GainLife(who),
            optional: false,
            effect: Effect::NOTHING,
        }),
        PlayerOutcome::Scaled(scale) => match tree.event {
            PlayerEvent::DrawAtLeast(_) => {
                let change = KeywordActionChange::Amount(scaled(*scale));
                Some(Replacement::Does { who, keyword_action: KeywordAction::DrawCards, change })
            }
            PlayerEvent::GainLife => Some(Replacement::GainLife(who, scaled(*scale))),
            PlayerEvent::LoseLife => Some(Replacement::LoseLife(who, scaled(*scale))),
            PlayerEvent::Mill => Some(Replacement::Mill(who, scaled(*scale))),
            PlayerEvent::FirstDraw(_) => None,
            PlayerEvent::Draw | PlayerEvent::LoseGame | PlayerEvent::PayLife | PlayerEvent::BeginExtraTurn => None,
        },
        PlayerOutcome::Instead(outcome) => {
            let (event, has_amount) = match tree.event {
                PlayerEvent::Draw => (ReplaceableEvent::Draw(who), false),
                PlayerEvent::FirstDraw(beyond_draw_step) => {
                    (ReplaceableEvent::FirstDraw { who, beyond_draw_step }, false)
                }
                PlayerEvent::DrawAtLeast(_) => (ReplaceableEvent::Do(who, KeywordAction::DrawCards), true),
                PlayerEvent::GainLife => (ReplaceableEvent::GainLife(who), true),
                PlayerEvent::LoseGame => (ReplaceableEvent::LoseGame(who), false),
                PlayerEvent::PayLife => (ReplaceableEvent::PayLife(who), true),
                PlayerEvent::BeginExtraTurn => (ReplaceableEvent::BeginExtraTurn(who), false),
                PlayerEvent::LoseLife | PlayerEvent::Mill => return None,
            };
            cx.facts.extend(has_amount.then_some(Fact::EventAmount));
            let replacement = instead(cx, event, outcome)?;
            Some(match tree.event {
                PlayerEvent::DrawAtLeast(least @ 2..) => {
                    Replacement::Where(Box::new(replacement), at_least(Amount::Event, least))
                }
                _ => replacement,
            })
        }
    }
}

fn perform(cx: &mut Context, who: &NounPhrase, action: Action, outcome: &Node<Performance>) -> Option<Replacement> {
    let subject = phrase(cx, who)?;
    let who = subject.clone().matched()?;
    let done = keyword_action_of(action);
    let is_player = subject.mention.sort == Sort::PLAYER;
    require(is_player != matches!(action, Action::Explore | Action::Connive))?;
    cx.read(outcome, |cx, outcome| {
        let change = match outcome {
            Performance::Scaled(scale) => KeywordActionChange::Amount(scaled(*scale)),
            Performance::OnlyTop(cards) => KeywordActionChange::OnlyTop(Amount::Is(*cards)),
            Performance::TwoForEach => KeywordActionChange::Ignoring(Amount::Event),
            Performance::OneMore => KeywordActionChange::Ignoring(Amount::ONE),
            Performance::MaySkip(then) => {
                let (event, effect) = (ReplaceableEvent::Do(who, done), untargeted(cx, then)?);
                return Some(Replacement::Instead { event, optional: true, effect });
            }
            Performance::OneMoreToChoose(by_you) => {
                KeywordActionChange::IgnoringChosen(if *by_you { Group::You } else { Group::Event(Role::Player) })
            }
            Performance::Instead(outcome) => {
                let has_amount = matches!(action, Action::Scry | Action::Surveil);
                // What a search finds, and what is flipped or rolled, is needed by the instruction that is replaced.
                use Action::{CopySpell, Flip, Roll, RollPlanarDie, Search};
                require(!matches!(action, Search | CopySpell | Flip | Roll | RollPlanarDie))?;
                if who != Group::You {
                    let role = if is_player { Role::Player } else { Role::Object };
                    cx.mentions.push(subject.mention.member(Group::Event(role)));
                }
                cx.facts.extend(has_amount.then_some(Fact::EventAmount));
                return instead(cx, ReplaceableEvent::Do(who, done), outcome);
            }
        };
        Some(Replacement::Does { who, keyword_action: done, change })
    })
}

fn keyword_action_of(action: Action) -> KeywordAction {
    match action {
        Action::Proliferate => KeywordAction::Proliferate,
        Action::Scry => KeywordAction::Scry,
        Action::Surveil => KeywordAction::Surveil,
        Action::Search => KeywordAction::Search,
        Action::CopySpell => KeywordAction::CopySpell,
        Action::Flip => KeywordAction::Flip,
        Action::Roll => KeywordAction::Roll,
        Action::RollPlanarDie => KeywordAction::RollPlanarDie,
        Action::Explore => named_action("explore"),
        Action::Connive => named_action("connive"),
        Action::Learn => named_action("learn"),
        Action::BeginDrawStep => named_action(BEGIN_DRAW_STEP),
    }
}
