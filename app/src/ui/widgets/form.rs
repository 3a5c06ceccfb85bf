//! Rows of a form: what is set at the left, and its control at the right.

use std::ops::RangeInclusive;

use egui::{Align, DragValue, Layout, Ui, Vec2, vec2};

use super::{Button, Chip};
use crate::ui::theme::size;

const LABEL: f32 = 150.0;

pub fn row<R>(ui: &mut Ui, label: &str, content: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal_top(|ui| {
        let cell = vec2(LABEL, size::ROW);
        ui.allocate_ui_with_layout(cell, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(cell);
            super::weak(ui, label);
        });
        ui.vertical(|ui| wrapped(ui, content)).inner
    });
    row.inner
}

/// A row with one of several values.
pub fn choice<T: PartialEq + Copy>(ui: &mut Ui, label: &str, value: &mut T, choices: &[(T, &str)]) {
    row(ui, label, |ui| {
        for (choice, words) in choices {
            if Chip::new(words).name(&format!("{label}: {words}")).selected(value == choice).show(ui).clicked() {
                *value = *choice;
            }
        }
    });
}

pub fn switch(ui: &mut Ui, label: &str, value: &mut bool) {
    choice(ui, label, value, &[(false, "Off"), (true, "On")]);
}

pub fn wrapped<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(size::GAP_SMALL);
        content(ui)
    });
    row.inner
}

/// A number between a minus and a plus button. It can also be typed or dragged.
pub fn stepper(ui: &mut Ui, name: &str, value: &mut i64, range: RangeInclusive<i64>) -> bool {
    let before = *value;
    let row = egui::vec2(ui.available_width(), size::ROW);
    ui.allocate_ui_with_layout(row, Layout::left_to_right(Align::Min), |ui| {
        ui.spacing_mut().interact_size.y = size::ROW;
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding = egui::vec2(6.0, 3.0);
        let step = |ui: &mut Ui, sign, word, enabled| {
            Button::secondary(sign).small().name(&format!("{word} {name}")).enabled(enabled).show(ui).clicked()
        };
        *value -= i64::from(step(ui, "−", "Lower", *value > *range.start()));
        ui.add(DragValue::new(value).range(range.clone()).speed(0.05)).accessible_name(name);
        *value += i64::from(step(ui, "+", "Raise", *value < *range.end()));
    });
    *value != before
}
