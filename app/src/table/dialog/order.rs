//! Putting triggers or cards in order.

use egui::{Align, Layout, Ui};
use rummage_engine::rules::{Entity, Item, Purpose};

use crate::table::draft::{Draft, Work};
use crate::table::intent::Intent;
use crate::table::scene::{Pointed, Scene};
use crate::ui::card::paragraph;
use crate::ui::theme::{self, size};
use crate::ui::widgets::{self, Button};

pub fn show(ui: &mut Ui, scene: &mut Scene, draft: &Draft, items: &[Item], order: &[usize]) {
    let first = match draft.question.prompt.purpose {
        Purpose::Triggers => "Resolves first",
        Purpose::CostOrder => "Paid first",
        _ => "Nearest the top",
    };
    widgets::caption(ui, first);
    for (rank, &place) in order.iter().enumerate() {
        let words = draft.question.wording.items.get(place).map_or("", String::as_str);
        let row = row(ui, |ui| {
            let last = order.len() - 1;
            for (sign, verb, to) in
                [("▼", "down", (rank + 1).min(last)), ("▲", "up", rank.saturating_sub(1)), ("First", "first", 0)]
            {
                let name = format!("Move {verb}: {words}");
                if Button::secondary(sign).small().name(&name).enabled(to != rank).show(ui).clicked() {
                    let mut order = order.to_vec();
                    order.remove(rank);
                    order.insert(to, place);
                    scene.intend(Intent::Rework(Work::Order(order)));
                }
            }
            format!("{}.  {words}", rank + 1)
        });
        if let Some(Item::Entity(Entity::Object(id)) | Item::Ability(id, _)) = items.get(place)
            && row.contains_pointer()
        {
            scene.pointed = Some((Pointed::Object(*id), row.rect));
        }
    }
}

/// A raised row with controls at its right, and the words that they return at its left.
pub fn row(ui: &mut Ui, controls: impl FnOnce(&mut Ui) -> String) -> egui::Response {
    let palette = theme::of(ui.ctx());
    let frame = egui::Frame::NONE.fill(palette.background).corner_radius(size::RADIUS).inner_margin(size::GAP);
    let shown = frame.show(ui, |ui| {
        ui.allocate_ui_with_layout(
            egui::vec2(ui.available_width(), size::ROW),
            Layout::right_to_left(Align::Min),
            |ui| {
                ui.spacing_mut().item_spacing.x = size::GAP_SMALL;
                let words = controls(ui);
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    ui.add_space(3.0);
                    paragraph(ui, &words, theme::sans(size::TEXT), palette.text);
                });
            },
        );
    });
    shown.response
}
