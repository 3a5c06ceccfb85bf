//! The total of an attack at each defender, as the engine works it out.

use egui::{Align2, Painter, Pos2, Rect, Ui, Vec2, vec2};
use rummage_engine::rules::{AttackTotal, Entity, Lethal, View};

use super::draft::{Draft, Work};
use super::parts;
use super::scene::Scene;
use crate::ui::card::paragraph;
use crate::ui::theme::{self, mix, size};

/// With the attacks or blocks that the player is planning.
pub fn of(view: &View, draft: Option<&Draft>) -> Vec<AttackTotal> {
    match draft.map(|draft| &draft.work) {
        Some(Work::Attack(pairing)) => view.attack_totals(&pairing.pairs().collect::<Vec<_>>(), &[]),
        Some(Work::Block(pairing)) => {
            let blocks = pairing.pairs().filter_map(|(blocker, attacker)| Some((blocker, attacker.object()?)));
            view.attack_totals(&[], &blocks.collect::<Vec<_>>())
        }
        _ => view.attack_totals(&[], &[]),
    }
}

/// "12 damage to you: lethal."
fn sentence(scene: &Scene, total: &AttackTotal) -> String {
    let amount = match (total.damage, total.poison) {
        (damage, 0) => format!("{damage} damage"),
        (0, poison) => format!("{poison} poison"),
        (damage, poison) => format!("{damage} damage and {poison} poison"),
    };
    let is_me = total.defender.player().is_some_and(|player| scene.seen.is_me(player));
    let verdict = match total.lethal {
        None => "",
        Some(Lethal::Damage) => ": lethal",
        Some(Lethal::Poison) => ": lethal poison",
        Some(Lethal::CommanderDamage) => ": lethal commander damage",
    };
    format!("{amount} to {}{verdict}.", if is_me { "you" } else { scene.seen.name(total.defender) })
}

/// A line for each defender, in the prompt.
pub fn list(ui: &mut Ui, scene: &Scene) {
    for total in scene.attack_totals {
        let font = if total.lethal.is_some() { theme::bold(size::TEXT_SMALL) } else { theme::sans(size::TEXT_SMALL) };
        let response = paragraph(ui, &sentence(scene, total), font, scene.palette.harm);
        ui.ctx().accesskit_node_builder(response.id, |node| node.set_live(egui::accesskit::Live::Polite));
    }
}

/// In a seat's row, ending at `right`. Gives where it begins.
pub fn beside_life(ui: &Ui, scene: &Scene, player: Entity, row: Rect, right: f32) -> f32 {
    let Some(total) = scene.attack_totals.iter().find(|total| total.defender == player) else { return right };
    let font = (row.height() * 0.55).clamp(size::TEXT_SMALL - 1.0, size::TEXT_LARGE).round();
    let rect = pill(ui.painter(), scene, total, Pos2::new(right, row.center().y), Align2::RIGHT_CENTER, font);
    parts::label(ui, rect, "attack total", &format!("Attacked: {}", sentence(scene, total)));
    rect.left() - size::GAP_SMALL
}

/// On each planeswalker and battle that is attacked.
pub fn on_permanents(painter: &Painter, scene: &Scene) {
    for total in scene.attack_totals.iter().filter(|total| total.defender.object().is_some()) {
        if let Some(card) = scene.anchors.get(&total.defender) {
            pill(painter, scene, total, card.center(), Align2::CENTER_CENTER, size::TEXT_SMALL);
        }
    }
}

fn pill(painter: &Painter, scene: &Scene, total: &AttackTotal, at: Pos2, align: Align2, font: f32) -> Rect {
    let palette = scene.palette;
    let poison = if total.poison > 0 { format!(" ☠{}", total.poison) } else { String::new() };
    let (verdict, fill, ink) = match total.lethal {
        Some(_) => (" lethal", palette.harm, palette.on_accent),
        None => ("", mix(palette.panel, palette.harm, 0.25), palette.text),
    };
    let galley = painter.layout_no_wrap(format!("⚔ {}{poison}{verdict}", total.damage), theme::bold(font), ink);
    let rect = align.anchor_size(at, galley.size() + vec2(font, size::GAP_SMALL));
    painter.rect(rect, rect.height() / 2.0, fill, egui::Stroke::new(1.0, palette.harm), egui::StrokeKind::Inside);
    painter.galley((rect.center() - galley.size() / Vec2::splat(2.0)).round(), galley, ink);
    rect
}
