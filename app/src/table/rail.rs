//! The rail across the table: the turn, its steps with their stops, and who has priority.

use egui::{Align2, CursorIcon, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, pos2, vec2};
use rummage_engine::model::{Step, Steps};

use super::intent::Intent;
use super::parts;
use super::scene::Scene;
use crate::ui::theme::{self, size};
use crate::ui::widgets;

/// Each with its word, and a shorter one for a narrow window.
const STEPS: [(Step, &str, &str); 9] = [
    (Step::Upkeep, "Upkeep", "Up"),
    (Step::Draw, "Draw", "Dr"),
    (Step::FirstMain, "Main", "M1"),
    (Step::BeginCombat, "Combat", "Co"),
    (Step::DeclareAttackers, "Attack", "At"),
    (Step::DeclareBlockers, "Block", "Bl"),
    (Step::CombatDamage, "Damage", "Da"),
    (Step::SecondMain, "Main 2", "M2"),
    (Step::End, "End", "End"),
];

/// The width from which the turn is told with its player's name.
const NAMED: f32 = 170.0;

/// The step on the rail that stands for this one.
fn on_rail(step: Step) -> Step {
    match step {
        Step::Untap => Step::Upkeep,
        Step::FirstStrikeDamage | Step::EndCombat => Step::CombatDamage,
        Step::Cleanup => Step::End,
        step => step,
    }
}

pub fn show(ui: &mut Ui, scene: &mut Scene, rect: Rect) {
    let mut ui = parts::region(ui, "rail", rect);
    parts::plate(ui.painter(), rect, scene.palette.panel, Stroke::NONE);
    let wide = rect.width() >= 880.0;
    let each = if wide { (rect.width() * 0.056).clamp(54.0, 72.0).round() } else { 31.0 };
    let steps = Rect::from_center_size(rect.center().round(), vec2(each * STEPS.len() as f32, rect.height()));
    let inner = rect.shrink2(vec2(size::GAP + 2.0, 0.0));
    turn(&ui, scene, inner.with_max_x(steps.left() - size::GAP_SMALL));
    for (place, (step, word, short)) in STEPS.into_iter().enumerate() {
        let cell = Rect::from_min_size(steps.min + Vec2::X * each * place as f32, vec2(each, rect.height()));
        stop(&ui, scene, cell, step, if wide { word } else { short });
    }

    let end = Rect::from_min_max(pos2(steps.right(), rect.top()), rect.max - Vec2::X * 3.0);
    let mut end =
        ui.new_child(egui::UiBuilder::new().max_rect(end).layout(egui::Layout::right_to_left(egui::Align::Center)));
    end.spacing_mut().item_spacing.x = 0.0;
    super::game_menu::buttons(&mut end, scene, wide);
    priority(&ui, scene, end.available_rect_before_wrap().translate(-size::GAP_SMALL * Vec2::X), wide);
}

fn turn(ui: &Ui, scene: &Scene, rect: Rect) {
    let view = scene.view;
    let font = theme::bold(size::TEXT_SMALL + 1.0);
    if view.turn == 0 {
        parts::line(ui.painter(), rect, "Opening hands", font, scene.palette.weak);
        return;
    }
    let active = view.players.iter().filter(|player| view.is_active(player.id)).map(|player| player.name.as_str());
    let whose = match (view.is_my_turn(), active.collect::<Vec<_>>()) {
        (true, names) if names.len() > 1 => "Your team's turn".into(),
        (true, _) => "Your turn".into(),
        (false, names) => names.join(" and "),
    };
    let extra: String = view.extra_turns.iter().map(|player| format!(" +{}", parts::shape(*player))).collect();
    let (sky, time) = view.day.map_or(("", ""), |day| if day { ("☀ ", ", day") } else { ("☾ ", ", night") });
    let turn = if view.subgame > 0 { "Subgame turn" } else { "Turn" };
    let (way, order) = if view.reversed { ('↺', ", in reverse order") } else { ('↻', "") };
    let brief = format!("{sky}{turn} {} {way}{extra} · {}", view.turn, parts::shape(view.active));
    // With no room for a name, the seat's shape and colour tell whose turn it is.
    let words = match (rect.width() >= NAMED, scene.seen.is_me(view.active)) {
        (true, _) => format!("{brief} {whose}"),
        (false, true) => format!("{brief} You"),
        (false, false) => brief,
    };
    parts::line(ui.painter(), rect, &words, font, scene.color(view.active));
    let extra = view.extra_turns.iter().map(|player| format!(", then an extra turn for {}", scene.seen.name(*player)));
    let spoken =
        format!("{turn} {}: {whose}, {}{time}{order}{}", view.turn, view.step.name(), extra.collect::<String>());
    parts::label(ui, rect, "turn", &spoken).on_hover_text(spoken);
}

fn priority(ui: &Ui, scene: &Scene, rect: Rect, wide: bool) {
    let Some(player) = scene.view.priority.filter(|_| scene.view.outcome.is_none()) else { return };
    let mine = scene.seen.is_me(player);
    // Someone else's priority is old news while this player is asked.
    if !mine && scene.draft.is_some() {
        return;
    }
    let spoken = if mine { "You have priority".into() } else { format!("{} has priority", scene.seen.name(player)) };
    let words = match (mine, wide) {
        (true, true) => "Your priority".to_owned(),
        _ => format!("{} Priority", parts::shape(player)),
    };
    let color = if mine { scene.palette.accent } else { scene.color(player) };
    ui.painter().text(rect.right_center(), Align2::RIGHT_CENTER, words, theme::bold(size::TEXT_SMALL), color);
    parts::label(ui, rect, "priority", &spoken).on_hover_text(spoken);
}

/// A mark below a step is a stop on the player's own turns; one above, towards the others, on theirs.
fn stop(ui: &Ui, scene: &mut Scene, cell: Rect, step: Step, word: &str) {
    let (palette, preferences) = (scene.palette, &scene.controls.preferences);
    let (mine, theirs) = (preferences.stops_on_my_turn.contains(step), preferences.stops_on_other_turns.contains(step));
    let now = scene.view.turn > 0 && on_rail(scene.view.step) == step;
    let response = ui.interact(cell, ui.scope_id().with(step), Sense::click());
    response.widget_info(|| {
        let states = [(now, ", now"), (mine, ", stop on my turns"), (theirs, ", stop on other turns")];
        let states: String = states.iter().filter(|(holds, _)| *holds).map(|(_, words)| *words).collect();
        WidgetInfo::labeled(Role::Button, true, format!("Step: {}{states}", step.name()))
    });

    let pill = cell.shrink2(vec2(1.0, 5.0));
    let (fill, ink) = match (now, response.hovered()) {
        (true, _) => (scene.color(scene.view.active), palette.on_accent),
        (false, true) => (palette.hovered, palette.text),
        (false, false) => (palette.panel, palette.faint),
    };
    ui.painter().rect_filled(pill, pill.height() / 2.0, fill);
    ui.painter().text(pill.center(), Align2::CENTER_CENTER, word, theme::bold(size::TEXT_SMALL), ink);
    for (set, y) in [(mine, cell.bottom() - 2.5), (theirs, cell.top() + 2.5)] {
        if set {
            ui.painter().rect_filled(
                Rect::from_center_size(pos2(cell.center().x, y), vec2(14.0, 3.0)),
                2.0,
                palette.accent,
            );
        }
    }
    widgets::focus_ring(ui, &response, size::RADIUS);

    if response.clicked() || response.secondary_clicked() {
        let mut preferences = preferences.clone();
        let other_turns = response.secondary_clicked() || ui.input(|input| input.modifiers.shift);
        let stops = if other_turns { &mut preferences.stops_on_other_turns } else { &mut preferences.stops_on_my_turn };
        *stops =
            if stops.contains(step) { stops.difference(Steps::only(step)) } else { stops.union(Steps::only(step)) };
        scene.intend(Intent::Prefer(preferences));
    }
    let help = "Click to stop here on your turns.\nRight-click to stop here on the others' turns.";
    response
        .on_hover_cursor(CursorIcon::PointingHand)
        .on_hover_text(format!("{}\n{help}", parts::capitalized(step.name())));
}
