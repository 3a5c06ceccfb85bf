//! The prompt panel: what is asked, the buttons that answer it, and how the table passes for the player.

use std::time::Duration;

use egui::{Popup, Rect, ScrollArea, Shape as Painted, Stroke, StrokeKind, Ui};
use rummage_engine::Preferences;
use rummage_engine::rules::{Answer, Entity, ObjectView, Purpose, Shape};

use super::draft::{Draft, Pairing, Work};
use super::intent::Intent;
use super::scene::{Pointed, Scene};
use super::{calls, dialog, ending, parts};
use crate::card::{ASSISTED_SIGN, paragraph};
use crate::theme::{self, mix, size, table as sizes};
use crate::widgets::{Button, Chip};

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
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, column: Rect) -> Rect {
        let rect = column.with_min_y(column.bottom() - self.height);
        let backing = ui.painter().add(Painted::Noop);
        let room = Rect::from_min_size(rect.min, column.size()).shrink(PADDING);
        let mut inner = parts::region(ui, "prompt", room);
        inner.spacing_mut().item_spacing.y = 6.0;
        let area = ScrollArea::vertical().max_height(column.height() * 0.3).min_scrolled_height(0.0);
        area.show(&mut inner, |ui| {
            ui.spacing_mut().item_spacing.y = size::GAP_SMALL;
            ui.set_min_height(sizes::QUESTION_LEAST);
            words(ui, scene);
        });
        if dialog::is_open(scene) {
            let aside = Button::secondary("Look at the table").width(room.width()).show(&mut inner);
            scene.on(aside, Intent::Tuck(true));
        } else {
            if dialog::is_wanted(scene) && !scene.seen.is_over_for_me() {
                let back = Button::secondary("Show the choices").width(room.width()).show(&mut inner);
                scene.on(back, Intent::Tuck(false));
            }
            calls::column(&mut inner, scene);
        }
        if scene.view.outcome.is_none() {
            parts::wrapped(&mut inner, |ui| switches(ui, scene));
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

fn title(ui: &mut Ui, scene: &Scene, text: &str) {
    paragraph(ui, text, theme::bold(size::TEXT), scene.palette.text);
}

fn hint(ui: &mut Ui, text: &str, color: egui::Color32) {
    paragraph(ui, text, theme::sans(size::TEXT_SMALL), color);
}

fn words(ui: &mut Ui, scene: &mut Scene) {
    let palette = scene.palette;
    match scene.draft {
        _ if scene.seen.is_over_for_me() => title(ui, scene, &ending::headline(scene)),
        Some(draft) => question(ui, scene, draft),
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
    let response = paragraph(ui, &source.face.name, theme::bold(size::TEXT_SMALL), scene.palette.gold);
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
            threat(ui, scene, Some(pairing));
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
            if number != before {
                scene.intend(Intent::Rework(Work::Number(u32::try_from(number).unwrap_or(*min))));
            }
        }
        (Work::Name(typed), Shape::Name { suggestions }) => {
            let mut name = typed.clone();
            crate::widgets::text_field(ui, &mut name, "The card's name", "Any card", ui.available_width());
            let fits = |it: &&str| it.to_lowercase().contains(&typed.to_lowercase());
            parts::wrapped(ui, |ui| {
                for suggestion in suggestions.iter().map(|it| it.as_str()).filter(fits).take(SUGGESTIONS) {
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
            (_, true) => hint(ui, "Paying with the marked cards costs a sacrifice or life.", palette.warning),
            (_, false) => hint(ui, "Pay with the marked cards, or click others.", palette.weak),
        },
        _ if prompt.purpose == Purpose::Priority => threat(ui, scene, None),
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

/// Adds up the power that is coming at the player with no blocker in its way.
fn threat(ui: &mut Ui, scene: &Scene, blocks: Option<&Pairing>) {
    let Some(me) = scene.seen.near() else { return };
    let battlefield = &scene.view.battlefield;
    let planned = blocks.into_iter().flat_map(Pairing::pairs).filter_map(|(_, attacker)| attacker.object());
    let blocked: Vec<_> =
        battlefield.iter().flat_map(|object| object.blocking.iter().copied()).chain(planned).collect();
    let coming = battlefield.iter().filter(|one| one.attacking == Some(me.id.into()) && !blocked.contains(&one.id));
    let power = |attacker: &ObjectView| attacker.size.map_or(0, |(power, _)| power.max(0));
    let total = coming.clone().map(power).fold(0, i32::saturating_add);
    if total == 0 || scene.view.step > rummage_engine::model::Step::DeclareBlockers {
        return;
    }
    let deadly = if total >= me.life { " That is your whole life." } else { "" };
    hint(ui, &format!("{total} power is unblocked.{deadly}"), scene.palette.harm);
    for attacker in coming.filter(|attacker| attacker.commander.is_some()) {
        let taken = me.commander_damage.iter().find(|(from, _)| Some(*from) == attacker.commander);
        let total = taken.map_or(0, |(_, damage)| *damage).saturating_add(power(attacker));
        if scene.view.lethal_commander_damage.is_some_and(|lethal| total >= lethal) {
            hint(ui, &format!("⚠ That would be {total} commander damage."), scene.palette.harm);
        }
    }
}

fn switches(ui: &mut Ui, scene: &mut Scene) {
    let controls = scene.controls;
    let preferences = &controls.preferences;
    let switch = |ui: &mut Ui, label, on, help: &str| Chip::new(label).selected(on).show(ui).on_hover_text(help);
    if !scene.seen.is_over_for_me() {
        let help = "Pass until your next turn (U). You are still asked for blocks and choices.";
        scene.on(
            switch(ui, "Until my turn", controls.until_my_turn, help),
            Intent::UntilMyTurn(!controls.until_my_turn),
        );
        let help = "Stop whenever you have priority, after your own spells too (F).";
        let changed = Preferences { full_control: !preferences.full_control, ..preferences.clone() };
        scene.on(switch(ui, "Full control", preferences.full_control, help), Intent::Prefer(changed));
        let changed = Preferences { auto_tap: !preferences.auto_tap, ..preferences.clone() };
        let response = Chip::new(if preferences.auto_tap { "✓ Auto-tap" } else { "Auto-tap" });
        let state = if preferences.auto_tap { "Auto-tap: on" } else { "Auto-tap: off" };
        let help = "Pay for spells without asking, unless that costs a sacrifice or life.";
        scene.on(response.name(state).clickable().show(ui).on_hover_text(help), Intent::Prefer(changed));
        let help = "Do by hand what an assisted card says (T).";
        scene.on(switch(ui, "Tools", controls.tools_open, help), Intent::OpenTools(!controls.tools_open));
    }
    let paces =
        theme::time::PACES.map(|(name, seconds)| (name, Duration::from_millis((seconds * 1000.0).round() as u64)));
    let now = paces.iter().min_by_key(|(_, pace)| pace.abs_diff(preferences.pace)).map_or("", |(name, _)| name);
    let speed = Chip::new("Speed ▾").name(&format!("Bot speed: {now}")).clickable().show(ui);
    Popup::menu(&speed).show(|ui| {
        for (name, pace) in paces {
            if ui.selectable_label(name == now, name).clicked() {
                scene.intend(Intent::Prefer(Preferences { pace, ..preferences.clone() }));
                ui.close();
            }
        }
    });
}
