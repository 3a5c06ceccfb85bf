//! The buttons that answer the question, each saying what it will do.

use egui::Ui;
use rummage_engine::model::Step;
use rummage_engine::rules::{Answer, Prompt, Purpose, Shape, Verb};

use super::draft::{Draft, Pairing, Work};
use super::intent::Intent;
use super::keyboard::Area;
use super::scene::Scene;
use super::{TableKind, WindowRequest};
use crate::ui::keys::Command;
use crate::ui::theme::size;
use crate::ui::widgets::Button;

/// Two buttons with labels this short stand side by side.
const SHORT_LABEL: usize = 10;

/// The one whose key is Space is the main button.
pub struct AnswerButton {
    pub label: String,
    pub key: Option<Command>,
    /// With none, it can't be pressed.
    pub intent: Option<Intent>,
    harmful: bool,
}

impl AnswerButton {
    fn new(label: impl Into<String>, key: Option<Command>, intent: Intent) -> AnswerButton {
        AnswerButton { label: label.into(), key, intent: Some(intent), harmful: false }
    }
}

/// The main button first.
pub fn of(scene: &Scene) -> Vec<AnswerButton> {
    if scene.seen.is_over_for_me() {
        let (ended, pod) = (scene.view.outcome.is_some(), scene.controls.table_kind.is_pod());
        let watch = (!ended && !scene.controls.tucked)
            .then(|| AnswerButton::new("Watch on", Some(Command::Main), Intent::Tuck(true)));
        let again = AnswerButton::new(
            if pod { "Back to the room" } else { "Play again" },
            None,
            Intent::WindowRequest(WindowRequest::PlayAgain),
        );
        let replay = AnswerButton::new("Replay", None, Intent::WindowRequest(WindowRequest::WatchReplay));
        let leave = AnswerButton::new(
            if pod { "Leave the pod" } else { "Back to the menu" },
            None,
            super::game_menu::leave(scene),
        );
        let replay = (ended && scene.controls.table_kind == TableKind::Bots).then_some(replay);
        return [watch, (ended || !pod).then_some(again), Some(leave), replay].into_iter().flatten().collect();
    }
    let Some(draft) = scene.draft else {
        let label = if scene.view.seat.is_some() { "Waiting" } else { "Watching" };
        return vec![AnswerButton { label: label.into(), key: None, intent: None, harmful: false }];
    };
    if let Some(held) = scene.controls.before_passing.held.as_ref().filter(|_| !scene.status.is_held()) {
        let pass = if held.until_my_turn { Intent::UntilMyTurn(true) } else { Intent::Answer(Answer::Pass) };
        let stay = AnswerButton::new("Not yet", Some(Command::Back), Intent::Back);
        return vec![AnswerButton::new("Pass anyway", Some(Command::Main), pass), stay];
    }
    let (prompt, wording) = (&draft.question.prompt, &draft.question.wording);
    let answer = draft.answer();
    let ready = prompt.check(&answer).is_ok() && draft.pairing().is_none_or(|pairing| pairing.selected() == 0);
    let harmful = matches!(&answer, Answer::Attack(attacks) if !attacks.is_empty());
    let label = main_label(scene, draft);
    let mut calls = vec![AnswerButton {
        label,
        key: Some(Command::Main),
        intent: ready.then_some(Intent::Answer(answer)),
        harmful,
    }];

    match &draft.work {
        Work::Attach(_) => calls[0] = AnswerButton::new("Don't attach", Some(Command::Main), Intent::Back),
        Work::Attack(pairing) => calls.extend(choose_all(draft, pairing, "All attack")),
        // No key gives a search up: neither Space, which passes, nor a letter of the card's name.
        Work::Pick(picking) if may_find_nothing(prompt) => {
            let nothing = picking.picked.is_empty().then(|| Intent::Answer(draft.answer()));
            if nothing.is_some() {
                calls[0] = AnswerButton { label: "Take 1".into(), key: Some(Command::Main), intent: None, harmful };
            }
            calls.push(AnswerButton { label: "Find nothing".into(), key: None, intent: nothing, harmful });
        }
        Work::Block(pairing) if pairing.selected() > 0 || pairing.pairs().next().is_some() => {
            calls.push(AnswerButton::new("Clear", None, Intent::Choose(pairing.creatures(), 0)));
        }
        _ => {}
    }
    for (action, words) in super::variant::plane_offers(scene.view, wording) {
        calls.push(AnswerButton::new(words, None, Intent::Answer(Answer::Act(*action))));
    }
    if let Shape::YesNo { .. } = prompt.shape {
        calls.push(AnswerButton::new(
            or(&wording.no, "No"),
            Some(Command::Second),
            Intent::Answer(Answer::YesNo(false)),
        ));
    }
    if prompt.cancellable {
        calls.push(AnswerButton::new("Cancel", Some(Command::Back), Intent::Answer(Answer::Cancel)));
    }
    if scene.controls.answered || scene.status.is_held() {
        calls.iter_mut().for_each(|call| call.intent = None);
    }
    calls
}

/// A search that could find something, and need not.
fn may_find_nothing(prompt: &Prompt) -> bool {
    let (Purpose::Select(Verb::Search, _), Shape::Pick(pick)) = (&prompt.purpose, &prompt.shape) else { return false };
    !pick.candidates.is_empty() && pick.check(&[]).is_ok()
}

fn or<'a>(words: &'a str, otherwise: &'a str) -> &'a str {
    if words.is_empty() { otherwise } else { words }
}

fn choose_all(draft: &Draft, pairing: &Pairing, label: &str) -> Vec<AnswerButton> {
    let creatures = pairing.creatures();
    let (chosen, count) = (draft.mark(&creatures).chosen, creatures.len());
    let all = (chosen < count)
        .then(|| AnswerButton::new(label, Some(Command::AttackAll), Intent::Choose(creatures.clone(), count)));
    all.into_iter()
        .chain((chosen > 0).then(|| AnswerButton::new("Clear", None, Intent::Choose(creatures, 0))))
        .collect()
}

fn main_label(scene: &Scene, draft: &Draft) -> String {
    let (prompt, wording) = (&draft.question.prompt, &draft.question.wording);
    let paired = |pairing: &Pairing, verb: &str| match (pairing.selected(), pairing.pairs().count()) {
        (0, 0) => format!("No {}", verb.to_lowercase()),
        (0, count) => format!("{verb} with {count}"),
        _ => format!("{verb} whom?"),
    };
    match (&draft.work, &prompt.shape) {
        (Work::Attack(pairing), _) => paired(pairing, "Attack"),
        (Work::Block(pairing), _) => paired(pairing, "Block"),
        (Work::Pick(picking), Shape::Pick(pick)) => match (picking.picked.len(), pick.min, &prompt.purpose) {
            (0, 0, Purpose::Select(Verb::Scry | Verb::Surveil, _)) => "Keep on top".into(),
            (0, 0, Purpose::Band) => "No band".into(),
            (0, 0, Purpose::Vote) => "Don't vote".into(),
            (0, 0, _) => "Choose none".into(),
            (count, min, purpose) if count < min && min > 1 => format!("{} {count} of {min}", verb(purpose)),
            (0, _, purpose) => format!("{} {}", verb(purpose), if pick.max == 1 { "which?" } else { "1 or more" }),
            (count, _, purpose) => format!("{} {count}", verb(purpose)),
        },
        (Work::Name(_), _) => "Name it".into(),
        (Work::Order(_), _) => "Use this order".into(),
        (Work::Number(number), _) if prompt.purpose == Purpose::X => format!("X = {number}"),
        (Work::Number(number), _) => format!("Choose {number}"),
        (Work::Divide(_), _) => "Assign".into(),
        (_, Shape::YesNo { .. }) => or(&wording.yes, "Yes").into(),
        (_, Shape::Payment(payment)) => format!("Pay {}", payment.cost),
        _ if draft.by_hand().is_some() => "Done".into(),
        _ if !scene.view.stack.is_empty() => "Resolve".into(),
        _ => passing(scene).into(),
    }
}

fn verb(purpose: &Purpose) -> &'static str {
    match purpose {
        Purpose::Target { .. } => "Target",
        Purpose::Vote => "Vote for",
        Purpose::Band => "Band with",
        Purpose::Bottom | Purpose::Select(Verb::Scry, _) => "Bottom",
        Purpose::Select(Verb::Sacrifice, _) => "Sacrifice",
        Purpose::Select(Verb::Discard, _) => "Discard",
        Purpose::Select(Verb::Destroy, _) => "Destroy",
        Purpose::Select(Verb::Reveal, _) => "Reveal",
        Purpose::Select(Verb::Tap, _) => "Tap",
        Purpose::Select(Verb::Untap, _) => "Untap",
        Purpose::Select(Verb::Keep, _) => "Keep",
        Purpose::Select(Verb::Search, _) => "Take",
        _ => "Choose",
    }
}

/// Where passing with an empty stack leads.
fn passing(scene: &Scene) -> &'static str {
    let fighting = scene.view.battlefield.iter().any(|object| object.attacking.is_some());
    match scene.view.step {
        Step::Untap | Step::Upkeep => "To draw",
        Step::Draw => "To main phase",
        Step::FirstMain => "To combat",
        Step::BeginCombat => "To attacks",
        Step::DeclareAttackers if fighting => "To blocks",
        Step::DeclareBlockers | Step::FirstStrikeDamage => "To damage",
        Step::DeclareAttackers | Step::CombatDamage | Step::EndCombat => "End combat",
        Step::SecondMain if scene.view.is_my_turn() => "End turn",
        Step::SecondMain => "To end step",
        Step::End | Step::Cleanup => "Next turn",
    }
}

fn button(ui: &mut Ui, scene: &mut Scene, call: AnswerButton, main: bool, width: f32) {
    let button = match (main && call.intent.is_some(), call.harmful) {
        (true, true) => Button::harmful(&call.label),
        (true, false) => Button::main(&call.label),
        (false, _) => Button::secondary(&call.label),
    };
    let key = call.key.map(|command| scene.key(command));
    let button = key.into_iter().fold(button, Button::key).width(width).enabled(call.intent.is_some());
    let response = if main { button.large() } else { button }.show(ui);
    if let Some(key) = key {
        ui.ctx().accesskit_node_builder(response.id, |node| {
            node.set_keyboard_shortcut(key);
            if scene.controls.answered {
                node.set_busy();
            }
        });
    }
    scene.stops.extend(response.enabled().then_some((Area::Prompt, response.id, main)));
    scene.intents.extend(call.intent.filter(|_| response.clicked()));
}

/// In the prompt panel: the main button last, so that it is always in the same place.
pub fn column(ui: &mut Ui, scene: &mut Scene) {
    let mut calls = of(scene).into_iter();
    let (main, width) = (calls.next(), ui.available_width());
    let others: Vec<AnswerButton> = calls.collect();
    if others.len() == 2
        && width > 4.5 * size::BUTTON_LARGE
        && others.iter().all(|call| call.label.len() <= SHORT_LABEL)
    {
        // The second takes what the first leaves.
        ui.horizontal(|ui| {
            for (call, share) in others.into_iter().zip([0.5, 1.0]) {
                button(ui, scene, call, false, ui.available_width() * share);
            }
        });
    } else {
        others.into_iter().for_each(|call| button(ui, scene, call, false, width));
    }
    main.into_iter().for_each(|call| button(ui, scene, call, true, width));
}

/// In a dialog, from right to left. The main button is wide enough for all its labels, so that the others stay put.
pub fn row(ui: &mut Ui, scene: &mut Scene) {
    for (place, call) in of(scene).into_iter().enumerate() {
        button(ui, scene, call, place == 0, if place == 0 { 5.0 * size::BUTTON_LARGE } else { 0.0 });
    }
}
