//! The table tools in a pod: which uses need the table's consent, and telling everyone of each.

use rummage_bot::catch_panic;
use rummage_model::Zone;
use rummage_rules::{Answer, Entity, Game, Host, LogEntry, LogKind, ObjectId, PlayerId, Prompt, Purpose, Seen};
use rummage_rules::{Span, Stop, Tool};

use super::requests::{Handled, require};
use super::seating::Author;
use super::votes::Proposal;
use super::{Table, Viewer};
use crate::Update;

impl Table {
    /// For a person's legal answer to the open question. A tool may have to wait for a vote.
    pub(super) fn act_or_ask(&mut self, seat: PlayerId, answer: Answer) -> Handled {
        let is_by_hand = self.seating.open.as_ref().is_some_and(|it| matches!(it.prompt.purpose, Purpose::ByHand(_)));
        let has_company = self.seating.in_pod && self.people_in_game().any(|other| other != seat);
        if let Answer::Tool(tool) = &answer
            && has_company
            && !is_by_hand
            && !is_own_affair(self.game().seen_by(None, None), self.game().seen_by(Some(seat), None), seat, tool)
            && let Some(words) = self.tool_words(&answer)
        {
            let voters = self.voters(seat);
            require(!voters.is_empty(), "That tool needs the table's consent, and nobody else is here.")?;
            return self.propose(seat, Proposal::Tool(tool.clone()), format!("to use a table tool{words}"), voters);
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

/// Whether the tool touches only its user's own things, and shows nobody anything that was hidden from them.
fn is_own_affair(public: Seen, own: Seen, user: PlayerId, tool: &Tool) -> bool {
    let has = |id: &ObjectId| {
        let object = public.object(*id).or_else(|| own.object(*id));
        object.is_some_and(|it| it.owner() == user && it.controller() == user && it.zone() != Zone::Library)
    };
    let is_own = |entity: &Entity| match entity {
        Entity::Player(player) => *player == user,
        Entity::Object(id) => has(id),
    };
    match tool {
        Tool::UseUnread { .. } | Tool::Mana { .. } => true,
        Tool::Cast { card: it, .. } | Tool::Counter(it) | Tool::Copy(it) | Tool::Transform(it) | Tool::Abandon(it) => {
            has(it)
        }
        Tool::Move { objects, .. }
        | Tool::Tap { objects, .. }
        | Tool::Sacrifice(objects)
        | Tool::Destroy(objects)
        | Tool::Reveal(objects)
        | Tool::Boost { objects, .. }
        | Tool::Keyword { objects, .. } => objects.iter().all(has),
        Tool::Attach { object, to } => has(object) && is_own(to),
        Tool::Control { object, player, .. } => has(object) && *player == user,
        Tool::Counters { on, .. } => is_own(on),
        Tool::Damage { source, to, .. } => source.iter().all(has) && is_own(to),
        Tool::Life { player, .. } | Tool::CommanderDamage { player, .. } | Tool::Token { player, .. } => {
            *player == user
        }
        Tool::Draw { .. }
        | Tool::Mill { .. }
        | Tool::Scry(_)
        | Tool::Search { .. }
        | Tool::LookAtTop { .. }
        | Tool::LookAtHand(_)
        | Tool::Shuffle(_)
        | Tool::Monarch(_)
        | Tool::Planeswalk
        | Tool::Chaos
        | Tool::SetInMotion => false,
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
