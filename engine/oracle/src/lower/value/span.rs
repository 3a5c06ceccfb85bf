//! The spans of time that a card looks back over. What happened is lowered as of this turn, and then moved to its span.

use crate::lower::prelude::*;
use crate::syntax::span as tree;

/// `subject` is what the past is told of, if that is one object.
pub fn span(cx: &mut Context, tree: &tree::Span, subject: Option<&Group>) -> Option<Span> {
    Some(match tree {
        tree::Span::ThisCombat => Span::ThisCombat,
        tree::Span::ThisTurn => Span::ThisTurn,
        tree::Span::LastTurn => Span::LastTurn,
        tree::Span::LastTurnOf(whose) => Span::LastTurnOf(cx.aside(|cx| possessive(cx, whose))?),
        tree::Span::ControllersLastTurn => Span::LastTurnOf(controller(subject?.clone())),
        tree::Span::SinceLastTurnOf(whose) => Span::SinceLastTurnOf(cx.aside(|cx| possessive(cx, whose))?),
        tree::Span::ThisGame => Span::ThisGame,
    })
}

pub fn amount_over(span: &Span, amount: Amount) -> Option<Amount> {
    if *span == Span::ThisTurn {
        return Some(amount);
    }
    let (measure, event) = match amount {
        Amount::TimesThisTurn(event) => match *event {
            Trigger::FirstThisTurn(role, event) => (EventMeasure::Distinct(role), *event),
            event => (EventMeasure::Times, event),
        },
        Amount::TotalThisTurn(event) => (EventMeasure::Total, *event),
        Amount::History(history) => (history.measure, history.event),
        _ => return None,
    };
    require(*span != Span::ThisGame || matches!(event, Trigger::Casts { .. } | Trigger::Uses { .. }))?;
    Some(History { measure, event, span: span.clone() }.into())
}

pub fn condition_over(span: &Span, condition: Condition) -> Option<Condition> {
    Some(match condition {
        _ if *span == Span::ThisTurn => condition,
        Condition::HappenedThisTurn(event) => at_least(amount_over(span, Amount::TimesThisTurn(event))?, 1),
        Condition::Compare(amount, comparison, bound) => {
            Condition::Compare(amount_over(span, amount)?, comparison, bound)
        }
        Condition::All(parts) => {
            Condition::All(parts.into_iter().map(|part| condition_over(span, part)).collect::<Option<_>>()?)
        }
        _ => return None,
    })
}
