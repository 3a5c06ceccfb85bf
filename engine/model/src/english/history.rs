//! What happened in a span of time. It is told as of this turn, with the span in place of those words.

use super::amount::{how_many, value_kind_name};
use super::group::Determiner;
use super::reference::Printer;
use crate::{Comparison, EventMeasure, History, Role, Span, Trigger};

impl Printer<'_> {
    /// "the number of spells you cast last turn"
    pub fn history(&mut self, history: &History) -> String {
        let event = &history.event;
        let told = match (history.measure, event) {
            (EventMeasure::Times, _) => format!("the number of {}", self.occurrences(event, Determiner::BARE)),
            (EventMeasure::Total, _) => self.total_this_turn(event),
            (EventMeasure::Greatest, _) => self.total_this_turn(event).replacen("the ", "the greatest single ", 1),
            (EventMeasure::GreatestOf(value), _) => {
                format!("the greatest {} among {}", value_kind_name(value), self.occurrences(event, Determiner::BARE))
            }
            (EventMeasure::Among(which), _) => {
                let which = super::group::characteristic_name(which);
                format!("the number of {which}s among {}", self.occurrences(event, Determiner::BARE))
            }
            (EventMeasure::TotalOf(value), _) => {
                format!("the total {} of {}", value_kind_name(value), self.occurrences(event, Determiner::BARE))
            }
            (EventMeasure::Distinct(Role::Other), Trigger::Attacks { attacker, whom: Some(whom) }) => {
                let whom = self.group(whom, Determiner::BARE);
                format!("the number of {whom} that {} attacked this turn", self.group(attacker, Determiner::BARE))
            }
            (EventMeasure::Distinct(_), _) => {
                format!("the number of different {}", self.occurrences(event, Determiner::BARE))
            }
        };
        self.in_span(&told, &history.span)
    }

    /// "you lost life last turn"
    pub fn history_compared(&mut self, history: &History, comparison: Comparison, bound: i32) -> String {
        let event = &history.event;
        let told = match (history.measure, comparison, bound) {
            (EventMeasure::Times, Comparison::AtLeast, 1) => self.happened(event, true),
            (EventMeasure::Times, Comparison::Less, 1) => self.happened(event, false),
            (EventMeasure::Times, ..) => {
                let (word, many) = how_many(comparison, bound);
                self.happened_often(event, Determiner::counting(&word, many))
            }
            (EventMeasure::Total, Comparison::AtLeast, _) => self.happened_in_all(event, &format!("{bound} or more")),
            _ => {
                return format!(
                    "{} is {}",
                    self.history(history),
                    self.compared(comparison, &crate::Amount::Is(bound))
                );
            }
        };
        self.in_span(&told, &history.span)
    }

    fn in_span(&mut self, told: &str, span: &Span) -> String {
        let words = match span {
            Span::ThisCombat => "this combat".into(),
            Span::ThisTurn => "this turn".into(),
            Span::LastTurn => "last turn".into(),
            Span::LastTurnOf(who) => format!("during {} last turn", self.possessive(who)),
            Span::SinceLastTurnOf(who) => format!("since {} last turn", self.possessive(who)),
            Span::ThisGame => "this game".into(),
        };
        match told.rsplit_once("this turn") {
            Some((before, after)) => format!("{before}{words}{after}"),
            None => format!("{told} {words}"),
        }
    }
}
