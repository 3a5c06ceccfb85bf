//! From a press to a request: each answer is checked, and held back if it looks like a slip.

use rummage_engine::Request;
use rummage_engine::model::{Step, Zone};
use rummage_engine::rules::{Action, Answer, Purpose, Tool};

use super::Screen;
use super::draft::Work;
use super::intent::Intent;

const TOO_SOON: &str = "That press came too soon for a new question. Press again if you mean it.";
const ANSWER_FIRST: &str = "Answer this before you pass the rest of your turn.";

impl Screen {
    pub(super) fn answer(&mut self, answer: Answer) {
        if self.is_meant(&answer, false) {
            self.send_answer(answer);
        }
    }

    /// Now, and on each such occasion.
    pub(super) fn answer_always(&mut self, answer: Answer) {
        if self.is_meant(&answer, false)
            && let Some(draft) = &self.draft
        {
            self.controls.standing_answers.learn(&self.seen, draft, answer.clone());
            self.send_answer(answer);
        }
    }

    pub(super) fn activate_times(&mut self, action: Action, times: u32) {
        if self.is_meant(&Answer::Act(action), false)
            && let Some(question) = self.close_question()
        {
            self.requests.push(Request::ActivateTimes { question, action, times });
        }
    }

    pub(super) fn pass_until_my_turn(&mut self, pass: bool) {
        let has_priority = self.draft.as_ref().is_some_and(|draft| draft.question.prompt.purpose == Purpose::Priority);
        // Only a question of priority tells whether a land or mana would be given up.
        let is_asked_else = self.draft.is_some() && !has_priority && !self.controls.answered;
        if pass && is_asked_else && self.seen.view.is_my_turn() && self.seen.view.step <= Step::SecondMain {
            self.controls.notice = Some(ANSWER_FIRST.to_owned());
        } else if !pass || !has_priority || self.controls.answered || self.is_meant(&Answer::Pass, true) {
            if pass && self.controls.holding {
                self.carry_out(Intent::Hold(false));
            }
            self.controls.until_my_turn = pass;
            self.requests.push(Request::PassUntilMyTurn(pass));
        }
    }

    /// If not, the player is told why.
    fn is_meant(&mut self, answer: &Answer, until_my_turn: bool) -> bool {
        let Some(draft) = self.draft.as_mut().filter(|_| !self.controls.answered) else { return false };
        let controls = &mut self.controls;
        if let Err(refusal) = draft.question.prompt.check(answer) {
            controls.notice = Some(refusal.to_string());
        } else if !self.press_guard.lets_through(&self.seen, draft, answer) {
            controls.notice = Some(TOO_SOON.to_owned());
            if let Work::Pick(picking) = &mut draft.work {
                picking.picked.clear();
            }
        } else if *answer == Answer::Pass
            && controls.before_passing.holds(&self.seen.view, draft, &controls.preferences, until_my_turn)
        {
            self.press_guard.restart();
        } else {
            self.press_guard.note_answer(&self.seen, draft, answer);
            return true;
        }
        false
    }

    /// Gives its number, unless it has been answered.
    fn close_question(&mut self) -> Option<u64> {
        let question = self.draft.as_ref().filter(|_| !self.controls.answered)?.question.number;
        (self.menu, self.controls.answered, self.went_back) = (None, true, false);
        Some(question)
    }

    /// With no second thought: the player has meant it, now or when they made it a standing answer.
    pub(super) fn send_answer(&mut self, answer: Answer) {
        let Some(draft) = &self.draft else { return };
        let (is_for_the_rest, is_by_hand) = (draft.is_for_the_rest, draft.by_hand().is_some());
        let Some(question) = self.close_question() else { return };
        self.controls.browsing = match answer {
            Answer::Tool(Tool::LookAtTop { player, .. }) => Some((player, Zone::Library)),
            Answer::Tool(Tool::LookAtHand(player)) => Some((player, Zone::Hand)),
            // Several cards of a zone are often moved one after another.
            Answer::Tool(Tool::Move { .. } | Tool::Reveal(_)) => self.controls.browsing,
            _ => None,
        };
        // It outlasts a spell, so that the player can respond to what that triggers.
        if self.controls.holding && answer == Answer::Pass && !is_by_hand && self.seen.view.stack.is_empty() {
            self.carry_out(Intent::Hold(false));
        }
        if is_for_the_rest {
            self.run = None;
            self.requests.push(Request::AnswerAlike { question, answer });
        } else {
            self.requests.push(Request::Answer { question, answer });
        }
    }
}
