//! The prompt panel: what is asked, the buttons that answer it, and how the table passes for the player.

use std::time::Duration;

use egui::{Popup, Rect, ScrollArea, Shape as Painted, Stroke, StrokeKind, Ui};
use rummage_engine::Preferences;
use rummage_engine::rules::{Answer, Entity, Purpose, Shape};

use super::draft::{Draft, Pairing, Work};
use super::intent::Intent;
use super::scene::{Pointed, Scene};
use super::{
    ExtraPanels, TableKind, WindowRequest, alike, answer_buttons, dialog, ending, parts, standing_answers, typing,
};
use crate::ui::card::{ASSISTED_SIGN, paragraph};
use crate::ui::keys::Command;
use crate::ui::theme::{self, mix, size, table as sizes};
use crate::ui::widgets::{Button, Chip};

const PADDING: f32 = 10.0;
/// A number whose limit is this high has in truth none.
const UNBOUNDED: u32 = 1_000;
/// How many names are offered at once for naming a card.
const SUGGESTIONS: usize = 5;

#[derive(Default)]
pub struct Panel {
    /// It grows upwards, so its height must be known before it is drawn.
    height: f32,
}

impl Panel {
    /// Draws it at the foot of the column, and gives where it lies.
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, column: Rect, extra_panels: &mut dyn ExtraPanels) -> Rect {
        let rect = column.with_min_y(column.bottom() - self.height);
        let backing = ui.painter().add(Painted::Noop);
        let room = Rect::from_min_size(rect.min, column.size()).shrink(PADDING);
        let mut inner = parts::region(ui, "prompt", room);
        inner.spacing_mut().item_spacing.y = 6.0;
        if scene.controls.table_kind == TableKind::Replay {
            extra_panels.controls(&mut inner);
        } else {
            prompt(&mut inner, scene, column.height() * 0.3);
        }

        let height = (inner.min_rect().height() + 2.0 * PADDING).round();
        if std::mem::replace(&mut self.height, height) != height {
            ui.ctx().request_discard("the prompt panel changed height");
            ui.ctx().request_repaint();
        }
        let palette = scene.palette;
        let edge = if scene.draft.is_some() { mix(palette.line, palette.accent, 0.55) } else { palette.line };
        let plate = egui::epaint::RectShape::new(
            rect,
            size::RADIUS_PANEL,
            palette.panel,
            Stroke::new(1.0, edge),
            StrokeKind::Inside,
        );
        ui.painter().set(backing, plate);
        rect
    }
}

/// The words take at most this height.
fn prompt(ui: &mut Ui, scene: &mut Scene, height: f32) {
    let width = ui.available_width();
    ScrollArea::vertical().max_height(height).min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = size::GAP_SMALL;
        ui.set_min_height(sizes::QUESTION_LEAST);
        words(ui, scene);
    });
    // What comes and goes lies above the buttons, which then stay where they are.
    let is_playing = scene.view.seat.is_some() && !scene.seen.is_over_for_me();
    if is_playing && (standing_answers::any_chips(scene) || alike::switch(scene).is_some() || scene.controls.holding) {
        parts::wrapped(ui, |ui| {
            alike::chip(ui, scene);
            standing_answers::chips(ui, scene);
            if scene.controls.holding {
                let chip = Chip::new("Holding priority").selected(true).show(ui);
                scene.on(chip.on_hover_text("Until you pass with the stack empty."), Intent::Hold(false));
            }
        });
    }
    if dialog::is_open(scene) {
        scene.on(Button::secondary("Look at the table").width(width).show(ui), Intent::Tuck(true));
    } else {
        if dialog::is_wanted(scene) && !scene.seen.is_over_for_me() {
            scene.on(Button::secondary("Show the choices").width(width).show(ui), Intent::Tuck(false));
        }
        answer_buttons::column(ui, scene);
    }
    if scene.view.outcome.is_none() {
        parts::wrapped(ui, |ui| switches(ui, scene));
    }
}

fn title(ui: &mut Ui, scene: &Scene, text: &str) {
    let response = paragraph(ui, text, theme::bold(size::TEXT), scene.palette.text);
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_live(egui::accesskit::Live::Polite));
}

/// Explains a player's first turns, until they have had enough of it.
fn first_steps(ui: &mut Ui, scene: &mut Scene, draft: &Draft) {
    let view = scene.view;
    let early = view.turn as usize <= 2 * view.players.len();
    if !scene.options.hints || !early || draft.question.prompt.purpose != Purpose::Priority {
        return;
    }
    let words = if !view.stack.is_empty() {
        "Answer with a card that glows, or let it resolve."
    } else if view.is_my_turn() {
        "Click or drag a card that glows. Right-click shows all it can do."
    } else {
        "You are asked because you could act. The button passes."
    };
    let response = paragraph(ui, &format!("{words}  ✖"), theme::sans(size::TEXT_SMALL), scene.palette.faint);
    let response = ui.interact(response.rect, response.id.with("hint"), egui::Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, "Switch the hints off"));
    scene.on(response.on_hover_text("Click to switch the hints off."), Intent::WindowRequest(WindowRequest::HintsOff));
}

fn hint(ui: &mut Ui, text: &str, color: egui::Color32) {
    paragraph(ui, text, theme::sans(size::TEXT_SMALL), color);
}

fn words(ui: &mut Ui, scene: &mut Scene) {
    let palette = scene.palette;
    match scene.draft {
        _ if scene.seen.is_over_for_me() => title(ui, scene, &ending::headline(scene)),
        Some(_) if let Some(held) = &scene.controls.before_passing.held => {
            title(ui, scene, &format!("⚠ {}", held.warning))
        }
        Some(draft) => {
            question(ui, scene, draft);
            first_steps(ui, scene, draft);
            if let Some(left) = scene.status.time_left {
                let left = scene.countdown(ui.ctx(), left, !scene.status.is_held());
                hint(ui, &format!("◷ {left} until the table answers for you."), palette.warning);
            }
        }
        None if let Some(player) = scene.status.waiting_for.filter(|player| !scene.seen.is_me(*player)) => {
            let dropped = scene.status.away.iter().any(|(away, _)| *away == player);
            let why = if dropped { ", who has lost the connection" } else { "" };
            hint(ui, &format!("Waiting for {} {}{why}.", parts::shape(player), scene.seen.name(player)), palette.weak);
        }
        None if scene.view.turn == 0 => hint(ui, "The others are looking at their hands.", palette.weak),
        None => {
            let player = scene.view.priority.unwrap_or(scene.view.active);
            let playing = if scene.seen.is_me(player) { scene.view.active } else { player };
            if !scene.seen.is_me(playing) {
                hint(ui, &format!("{} {} is playing.", parts::shape(playing), scene.seen.name(playing)), palette.weak);
            }
        }
    }
    if let Some(notice) = &scene.controls.notice {
        hint(ui, &format!("⚠ {notice}"), palette.warning);
    }
}

/// The card that asks, which can be pointed at.
pub fn source(ui: &mut Ui, scene: &mut Scene, draft: &Draft) {
    let Some(source) = draft.question.prompt.source.and_then(|id| scene.seen.object(id)) else { return };
    let place = draft.place_in_run.map(|(place, total)| format!(" · {place} of {total}")).unwrap_or_default();
    let response =
        paragraph(ui, &format!("{}{place}", source.face.name), theme::bold(size::TEXT_SMALL), scene.palette.gold);
    scene.point(&response, || Pointed::Object(source.id));
}

fn question(ui: &mut Ui, scene: &mut Scene, draft: &Draft) {
    let (palette, prompt) = (scene.palette, &draft.question.prompt);
    source(ui, scene, draft);
    match (&draft.work, draft.by_hand()) {
        (Work::Attach(object), _) => title(ui, scene, &format!("Attach {} to what?", scene.seen.name(*object))),
        (_, Some(text)) => {
            title(ui, scene, &format!("{ASSISTED_SIGN} Carry this out by hand"));
            paragraph(ui, text, theme::serif(size::TEXT + 1.0), palette.assisted);
        }
        // What follows the question's first line quotes a card.
        _ => {
            let words = &draft.question.wording.question;
            let (asked, quoted) = words.split_once('\n').unwrap_or((words, ""));
            title(ui, scene, asked);
            let color = if matches!(prompt.purpose, Purpose::Reminder(_)) { palette.assisted } else { palette.weak };
            if !quoted.is_empty() {
                paragraph(ui, quoted, theme::serif(size::TEXT + 1.0), color);
            }
        }
    }
    match (&draft.work, &prompt.shape) {
        (Work::Attack(pairing), Shape::Attackers(attackers)) => {
            aims(ui, scene, pairing, "Click creatures, then whom they attack.");
            super::attack_totals::list(ui, scene);
            for player in &scene.view.players {
                let is_attacked = pairing.pairs().any(|(_, whom)| whom == Entity::Player(player.id));
                if is_attacked && super::politics::is_promised_no_attack(scene, player.id) {
                    hint(ui, &format!("⚠ You have promised not to attack {}.", player.name), palette.warning);
                }
            }
            if let Ok(cost @ 1..) = attackers.cost(&pairing.pairs().collect::<Vec<_>>()) {
                hint(ui, &format!("This attack costs {{{cost}}}."), palette.warning);
            }
        }
        (Work::Block(pairing), _) => {
            hint(
                ui,
                if pairing.selected() > 0 { "Now click an attacker." } else { "Click a blocker, then an attacker." },
                palette.weak,
            );
            super::attack_totals::list(ui, scene);
            if pairing.can_block_more() {
                hint(ui, "A blocker can take on more: click another attacker.", palette.weak);
            }
            if let (Shape::Blockers(blockers), Answer::Block(blocks)) = (&prompt.shape, draft.answer())
                && let cost @ 1.. = blockers.cost(&blocks)
            {
                hint(ui, &format!("These blocks cost {{{cost}}}."), palette.warning);
            }
        }
        (Work::Pick(picking), _) if picking.on_table => hint(ui, "Click what glows.", palette.weak),
        (Work::Number(number), Shape::Number { min, max, .. }) => {
            let mut number = i64::from(*number);
            let before = number;
            ui.horizontal(|ui| {
                parts::stepper(ui, "the number", &mut number, i64::from(*min)..=i64::from(*max));
                if *max < UNBOUNDED && Chip::new(&format!("Most: {max}")).clickable().show(ui).clicked() {
                    number = i64::from(*max);
                }
            });
            hint(ui, "Type it, then press Enter.", palette.faint);
            if number != before {
                scene.intend(Intent::Rework(Work::Number(u32::try_from(number).unwrap_or(*min))));
            }
        }
        (Work::Name(typed), Shape::Name { suggestions }) => {
            let mut name = typed.clone();
            let field = typing::field(ui, &mut name, "The card's name", "Type any card's name");
            let sought = name.trim().to_lowercase();
            let fits = |it: &&str| it.to_lowercase().contains(&sought);
            let mut found: Vec<&str> = suggestions.iter().map(|it| it.as_str()).filter(fits).collect();
            found.sort_by_key(|it| (it.len() != sought.len(), !it.to_lowercase().starts_with(&sought)));
            // Half a name names no card, so Enter completes it first.
            if typing::is_entered(ui, &field) {
                match found.first().copied() {
                    Some(first) if !sought.is_empty() && first != name.as_str() => name = first.to_owned(),
                    _ => scene.intend(Intent::Answer(Answer::Name(name.clone()))),
                }
            }
            if found.is_empty() && !sought.is_empty() {
                hint(ui, "You know of no such card in this game. Type its whole name.", palette.warning);
            }
            parts::wrapped(ui, |ui| {
                for suggestion in found.into_iter().take(SUGGESTIONS) {
                    if Chip::new(suggestion).clickable().show(ui).clicked() {
                        name = suggestion.to_owned();
                    }
                }
            });
            if name != *typed {
                scene.intend(Intent::Rework(Work::Name(name)));
            }
        }
        (_, Shape::Payment(payment)) => match (&payment.plan, payment.costly) {
            (None, _) => hint(ui, "Auto-tap can't pay this. Click what should pay.", palette.warning),
            (_, true) => {
                hint(ui, &draft.question.wording.note, palette.warning);
                hint(ui, "Press Pay, or click other sources.", palette.weak);
            }
            (_, false) => hint(ui, "Pay with the marked cards, or click others.", palette.weak),
        },
        _ if !dialog::is_open(scene) && !draft.question.wording.note.is_empty() => {
            hint(ui, &draft.question.wording.note, palette.weak)
        }
        _ if prompt.purpose == Purpose::Priority => super::attack_totals::list(ui, scene),
        _ => {}
    }
    let answer = draft.answer();
    if let (Answer::Attack(_) | Answer::Block(_), Err(refusal)) = (&answer, prompt.check(&answer))
        && draft.pairing().is_some_and(|pairing| pairing.selected() == 0)
    {
        hint(ui, &refusal.to_string(), palette.warning);
    }
    if let (Answer::Pick(picked), Shape::Pick(pick), Err(refusal)) = (&answer, &prompt.shape, prompt.check(&answer))
        && picked.len() >= pick.min
    {
        hint(ui, &refusal.to_string(), palette.warning);
    }
}

/// Whom the selected creatures can attack, to save a trip across the table.
fn aims(ui: &mut Ui, scene: &mut Scene, pairing: &Pairing, help: &str) {
    if pairing.selected() == 0 {
        return hint(ui, help, scene.palette.weak);
    }
    parts::wrapped(ui, |ui| {
        for whom in pairing.aims() {
            let name = scene.seen.name(whom);
            let (seat, life) = match whom {
                Entity::Player(id) => (id, scene.seen.player(id).map(|player| format!(" · {}", player.life))),
                Entity::Object(id) => (scene.seen.object(id).map(|object| object.controller).unwrap_or_default(), None),
            };
            let label = format!("{} {}{}", parts::shape(seat), parts::short_name(name), life.unwrap_or_default());
            let response =
                Chip::new(&label).name(&format!("Attack {name}")).color(scene.color(seat)).clickable().show(ui);
            scene.stand_for(ui, &response, &[whom]);
        }
    });
}

fn switches(ui: &mut Ui, scene: &mut Scene) {
    let controls = scene.controls;
    let preferences = &controls.preferences;
    let switch = |ui: &mut Ui, label, on, help: &str| Chip::new(label).selected(on).show(ui).on_hover_text(help);
    if scene.view.seat.is_some() && !scene.seen.is_over_for_me() {
        let key = scene.key(Command::UntilMyTurn);
        let help = &format!("Pass until your next turn ({key}). You are still asked for blocks and choices.");
        scene.on(
            switch(ui, "Until my turn", controls.until_my_turn, help),
            Intent::UntilMyTurn(!controls.until_my_turn),
        );
        let key = scene.key(Command::FullControl);
        let help = &format!("Stop whenever you have priority, after your own spells too ({key}).");
        let changed = Preferences { full_control: !preferences.full_control, ..preferences.clone() };
        scene.on(switch(ui, "Full control", preferences.full_control, help), Intent::Prefer(changed));
        let changed = Preferences { auto_tap: !preferences.auto_tap, ..preferences.clone() };
        let response = Chip::new(if preferences.auto_tap { "✓ Auto-tap" } else { "Auto-tap" });
        let state = if preferences.auto_tap { "Auto-tap: on" } else { "Auto-tap: off" };
        let help = "Pay for spells without asking, unless that does more than tap for mana.";
        scene.on(response.name(state).clickable().show(ui).on_hover_text(help), Intent::Prefer(changed));
        let help = &format!("Do by hand what an assisted card says ({}).", scene.key(Command::Tools));
        scene.on(switch(ui, "Tools", controls.tools_open, help), Intent::OpenTools(!controls.tools_open));
    }
    let paces =
        theme::time::PACES.map(|(name, seconds)| (name, Duration::from_millis((seconds * 1000.0).round() as u64)));
    let now = paces.iter().min_by_key(|(_, pace)| pace.abs_diff(preferences.pace)).map_or("", |(name, _)| name);
    let speed = Chip::new("Speed ▾").name(&format!("Bot speed: {now}")).clickable().show(ui);
    Popup::menu(&speed).show(|ui| {
        for (name, pace) in paces {
            let entry = crate::ui::widgets::menu_entry(ui, name, if name == now { "✓" } else { "" }, true);
            scene.on(entry, Intent::Prefer(Preferences { pace, ..preferences.clone() }));
        }
    });
}
