//! The table tools in a pod: asking for the table's consent, and telling everyone of each use.

use rummage_bot::catch_panic;
use rummage_rules::{Answer, Game, Host, LogEntry, LogKind, PlayerId, Prompt, Span, Stop, Tool};

use super::consent::{Consent, consent_for, unread_line};
use super::requests::{Handled, require};
use super::seating::Author;
use super::votes::Proposal;
use super::{Table, Viewer};
use crate::Update;

impl Table {
    /// For a person's legal answer to the open question. A tool may have to wait for a vote.
    pub(super) fn act_or_ask(&mut self, seat: PlayerId, answer: Answer) -> Handled {
        let has_company = self.seating.in_pod && self.people_in_game().any(|other| other != seat);
        if let (Answer::Tool(tool), Some(open), true) = (&answer, &self.seating.open, has_company)
            && let consent @ (Consent::Needed | Consent::NeededForSecrets) = consent_for(&open.game, &open.prompt, tool)
            && let Some(words) = self.tool_words(&answer)
        {
            let mut what = format!("to use a table tool{words}");
            if let Tool::UseUnread { source, line } = tool {
                let text = unread_line(open.game.seen_by(Some(seat), None), *source, *line);
                what.extend(text.map(|text| format!(", “{text}”")));
            }
            let voters = self.voters(seat);
            require(!voters.is_empty(), "That tool needs the table's consent, and nobody else is here.")?;
            return self.propose(seat, Proposal::Tool(tool.clone(), consent), what, voters);
        }
        self.act(seat, answer);
        Ok(())
    }

    /// Gives a person's answer.
    pub(super) fn act(&mut self, seat: PlayerId, answer: Answer) {
        if let Some(words) = self.tool_words(&answer) {
            let notice = format!("{} uses a table tool{words}", self.seat_name(seat));
            for other in self.people().into_iter().filter(|other| *other != seat) {
                self.tell(Viewer::Seat(other), Update::Notice(notice.clone()));
            }
        }
        self.mark_action(seat, &answer);
        self.give(answer, Author::Person);
    }

    /// What the log would tell everyone of a tool in a pod, from its colon on. `None` if the rules refuse the tool.
    fn tool_words(&self, answer: &Answer) -> Option<String> {
        if !self.seating.in_pod || !matches!(answer, Answer::Tool(_)) {
            return None;
        }
        let mut trial = Trial { answer: Some(answer.clone()), entry: None };
        // The line comes before the tool's effect, so it is there even after a fault.
        _ = catch_panic(|| self.record.clone().advance(&mut trial));
        let mut line = trial.entry?.read_by(None).clone();
        line.spans = line.spans.into_iter().skip_while(|span| matches!(span, Span::Player(_))).collect();
        let words = line.to_text(|player| self.seat_name(player));
        Some(words.trim_start_matches(|letter| letter != ':').trim_end_matches('.').to_owned())
    }
}

/// Gives one answer on a copy of the game, and keeps the tool's line.
struct Trial {
    answer: Option<Answer>,
    entry: Option<LogEntry>,
}

impl Host for Trial {
    fn decide(&mut self, _: &Game, _: &Prompt) -> Result<Answer, Stop> {
        self.answer.take().ok_or(Stop)
    }

    fn keeps_log(&self) -> bool {
        true
    }

    fn log(&mut self, entry: LogEntry) {
        if self.answer.is_none() && self.entry.is_none() && entry.read_by(None).kind == LogKind::Tool {
            self.entry = Some(entry);
        }
    }
}
