//! Keeps a press that was meant for the last question from answering the next.

use egui::Pos2;
use rummage_engine::rules::{Answer, ObjectId, Purpose};

use super::draft::{Draft, Work};
use super::seen::Seen;
use crate::ui::theme::{size, time};

#[derive(Default)]
pub struct PressGuard {
    now: f64,
    /// Where this frame's click was, if it has one.
    click: Option<Pos2>,
    question: Option<u64>,
    /// When the question came, or a press was last held back. `None` once the player has begun on their answer.
    quiet_since: Option<f64>,
    /// The player has just been asked to think again, so no press counts as deliberate.
    is_strict: bool,
    last: Option<LastAnswer>,
}

struct LastAnswer {
    purpose: Purpose,
    source: Option<String>,
    click: Option<Pos2>,
    was_on_a_card: bool,
    turn: u32,
    /// Of the stack.
    newest: Option<ObjectId>,
}

/// Whether the press was on the very card or option, and not on a button that any question has.
fn is_on_a_card(draft: &Draft, answer: &Answer) -> bool {
    matches!(answer, Answer::Act(_)) || matches!(&draft.work, Work::Pick(it) if it.at_once && !it.picked.is_empty())
}

fn source(seen: &Seen, draft: &Draft) -> Option<String> {
    draft.question.prompt.source.map(|id| seen.name(id).to_owned())
}

impl PressGuard {
    /// At the start of each frame. A question's time begins when it is first drawn.
    pub fn begin(&mut self, ctx: &egui::Context, draft: Option<&Draft>) {
        (self.now, self.click) =
            ctx.input(|input| (input.time, input.pointer.interact_pos().filter(|_| input.pointer.any_released())));
        let question = draft.map(|draft| draft.question.number);
        if std::mem::replace(&mut self.question, question) != question {
            (self.quiet_since, self.is_strict) = (Some(self.now), false);
        }
    }

    /// The player has shown that they have seen the question.
    pub fn lift(&mut self) {
        self.quiet_since = None;
    }

    /// The question has been put to them anew.
    pub fn restart(&mut self) {
        (self.quiet_since, self.is_strict) = (Some(self.now), true);
    }

    /// A press that is held back starts the wait again, so drumming on a key never gets through.
    pub fn lets_through(&mut self, seen: &Seen, draft: &Draft, answer: &Answer) -> bool {
        let is_soon = self.quiet_since.is_some_and(|since| self.now - since < time::NEW_QUESTION);
        let is_doubtful = match answer {
            Answer::Pass if self.is_strict => true,
            _ => self.last.as_ref().is_some_and(|last| !self.is_deliberate(last, seen, draft, answer)),
        };
        if is_soon && is_doubtful {
            self.quiet_since = Some(self.now);
        }
        !(is_soon && is_doubtful)
    }

    /// Whether it means the same for either question, or can't have been meant for the last.
    fn is_deliberate(&self, last: &LastAnswer, seen: &Seen, draft: &Draft, answer: &Answer) -> bool {
        let (purpose, view) = (&draft.question.prompt.purpose, &seen.view);
        match answer {
            Answer::Cancel | Answer::Tool(_) => true,
            Answer::Pass => {
                let mut others = view.stack.iter().filter(|entry| !seen.is_me(entry.object.controller));
                let has_news = others.any(|entry| Some(entry.object.id) > last.newest)
                    || (view.is_my_turn() && view.turn != last.turn);
                *purpose == Purpose::Priority && (last.purpose == Purpose::Priority || last.was_on_a_card) && !has_news
            }
            Answer::Act(action) if draft.offers(action.object()).iter().any(|it| it.action == *action && it.mana) => {
                true
            }
            _ if *purpose == last.purpose && last.source.is_some() && last.source == source(seen, draft) => true,
            _ if is_on_a_card(draft, answer) => match (self.click, last.click) {
                (Some(here), Some(there)) => here.distance(there) > size::GAP,
                (None, None) => !last.was_on_a_card,
                _ => true,
            },
            _ => false,
        }
    }

    pub fn note_answer(&mut self, seen: &Seen, draft: &Draft, answer: &Answer) {
        self.last = Some(LastAnswer {
            purpose: draft.question.prompt.purpose.clone(),
            source: source(seen, draft),
            click: self.click,
            was_on_a_card: is_on_a_card(draft, answer),
            turn: seen.view.turn,
            newest: seen.view.stack.iter().map(|entry| entry.object.id).max(),
        });
    }
}
