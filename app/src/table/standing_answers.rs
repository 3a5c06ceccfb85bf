//! Answers that the player has asked the table to give from now on, for the rest of this game.

use std::collections::HashMap;

use egui::Ui;
use rummage_engine::rules::{Answer, Purpose, Shape};

use super::draft::Draft;
use super::intent::Intent;
use super::scene::Scene;
use super::seen::Seen;
use crate::ui::keys::Command;
use crate::ui::widgets::Chip;

/// By the words that tell one occasion from another.
#[derive(Default)]
pub struct StandingAnswers(HashMap<Vec<String>, Answer>);

impl StandingAnswers {
    pub fn learn(&mut self, seen: &Seen, draft: &Draft, answer: Answer) {
        self.0.extend(occasion(seen, draft).map(|occasion| (occasion, answer)));
    }

    pub fn answer(&self, seen: &Seen, draft: &Draft) -> Option<Answer> {
        self.0.get(&occasion(seen, draft)?).filter(|answer| draft.question.prompt.check(answer).is_ok()).cloned()
    }
}

/// An ability on top of the stack, a card's yes-or-no question, or triggers to put in order.
fn occasion(seen: &Seen, draft: &Draft) -> Option<Vec<String>> {
    let (prompt, wording) = (&draft.question.prompt, &draft.question.wording);
    match (&prompt.purpose, &prompt.shape) {
        _ if prompt.on_behalf_of.is_some() => None,
        (Purpose::Priority, _) => {
            let top = seen.view.stack.last().filter(|top| top.source.is_some())?;
            Some(vec![seen.name(top.object.controller).into(), top.object.face.name.to_string(), top.text.clone()])
        }
        (Purpose::Triggers, Shape::Order(_)) => Some(wording.items.clone()),
        (_, Shape::YesNo { .. }) if prompt.shown.is_empty() => {
            // Not by its words, which name other objects each time.
            Some(vec![seen.name(prompt.source?).into(), serde_json::to_string(&prompt.purpose).ok()?])
        }
        _ => None,
    }
}

/// The answers to this question that can be made a habit.
pub fn offers(scene: &Scene) -> Vec<(&'static str, Command, Answer)> {
    let is_open = !scene.controls.answered && !scene.status.is_held();
    let Some(draft) = scene.draft.filter(|draft| is_open && occasion(scene.seen, draft).is_some()) else {
        return Vec::new();
    };
    match draft.answer() {
        Answer::YesNo(_) => vec![
            ("Always yes", Command::Always, Answer::YesNo(true)),
            ("Always no", Command::Never, Answer::YesNo(false)),
        ],
        Answer::Pass => vec![("Always yield to this", Command::Always, Answer::Pass)],
        order => vec![("Always this order", Command::Always, order)],
    }
}

pub fn any_chips(scene: &Scene) -> bool {
    !scene.controls.standing_answers.0.is_empty() || !offers(scene).is_empty()
}

pub fn chips(ui: &mut Ui, scene: &mut Scene) {
    for (label, command, answer) in offers(scene) {
        let help = format!("For the rest of this game, except in full control ({}).", scene.key(command));
        scene.on(Chip::new(label).clickable().show(ui).on_hover_text(help), Intent::Always(answer));
    }
    let count = scene.controls.standing_answers.0.len();
    if count > 0 {
        let chip = Chip::new(&format!("Ask again ({count})")).clickable().show(ui);
        scene.on(
            chip.on_hover_text("Forget the yields, answers and orders that the table gives for you."),
            Intent::ForgetHabits,
        );
    }
}
