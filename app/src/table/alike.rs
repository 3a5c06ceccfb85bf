//! A run of like abilities that each ask the same: "7 of 14", and one answer for the rest.

use egui::Ui;
use rummage_engine::model::Step;
use rummage_engine::rules::Purpose;

use super::draft::Draft;
use super::intent::Intent;
use super::scene::Scene;
use super::seen::Seen;
use crate::ui::keys::Command;
use crate::ui::widgets::Chip;

/// As of its latest question.
pub struct Run {
    /// The turn, the step and the source's name.
    key: (u32, Step, String),
    purpose: Purpose,
    total: usize,
    left: usize,
}

/// Tells a new question its place in its run.
pub fn follow(run: &mut Option<Run>, seen: &Seen, draft: &mut Draft) {
    let (prompt, left) = (&draft.question.prompt, draft.question.wording.alike_to_come);
    if prompt.purpose == Purpose::Priority && seen.view.stack.is_empty() {
        *run = None;
    }
    let Some(source) = prompt.source.filter(|_| !prompt.cancellable) else { return };
    let key = (seen.view.turn, seen.view.step, seen.name(source).to_owned());
    // One ability may ask two different things.
    let goes_on =
        |run: &&Run| run.key == key && (left < run.left || (left == run.left && run.purpose != prompt.purpose));
    let total = run.as_ref().filter(goes_on).map_or(left + 1, |run| run.total);
    if total > 1 {
        *run = Some(Run { key, purpose: prompt.purpose.clone(), total, left });
        draft.place_in_run = Some((total - left, total));
    }
}

/// What switches "the same for the rest", if there is a rest.
pub fn switch(scene: &Scene) -> Option<Intent> {
    scene
        .draft
        .filter(|it| it.question.wording.alike_to_come > 0)
        .map(|draft| Intent::SameForRest(!draft.is_for_the_rest))
}

pub fn chip(ui: &mut Ui, scene: &mut Scene) {
    let Some((draft, intent)) = scene.draft.zip(switch(scene)) else { return };
    let name = match draft.question.wording.alike_to_come {
        1 => "The same for the other one".to_owned(),
        left => format!("The same for the other {left}"),
    };
    let label = format!("{} {name}", if draft.is_for_the_rest { '☑' } else { '☐' });
    let help = format!("Switch this on, then answer ({}).", scene.key(Command::SameForRest));
    scene.on(Chip::new(&label).name(&name).selected(draft.is_for_the_rest).show(ui).on_hover_text(help), intent);
}
