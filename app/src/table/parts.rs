//! Small pieces that several parts of the table use.

use std::fmt::Debug;
use std::hash::Hash;
use std::time::Duration;

use egui::{Align, Color32, FontId, Id, Layout, Painter, Rect, Response, Role, Sense, Stroke, StrokeKind};
use egui::{Ui, UiBuilder, Vec2, WidgetInfo};
use rummage_engine::rules::PlayerId;

use crate::ui::card::SymbolText;
use crate::ui::theme::{self, size};
pub use crate::ui::widgets::form::{stepper, wrapped};
pub use crate::ui::words::{capitalized, short_name};

/// A part of the table in this rectangle. Its controls keep their ids wherever it moves.
pub fn region(ui: &mut Ui, name: impl Hash + Debug, rect: Rect) -> Ui {
    let builder = UiBuilder::new().scope_id(Id::unique(("table", name))).max_rect(rect);
    ui.new_child(builder.layout(Layout::top_down(Align::Min)))
}

/// A region within a painted panel.
pub fn pane(ui: &mut Ui, name: &str, rect: Rect) -> Ui {
    let palette = theme::of(ui.ctx());
    plate(ui.painter(), rect, palette.panel, Stroke::new(1.0, palette.line));
    let mut pane = region(ui, name, rect.shrink(size::GAP));
    pane.shrink_clip_rect(rect.shrink(2.0));
    pane
}

pub fn plate(painter: &Painter, rect: Rect, fill: Color32, edge: Stroke) {
    painter.rect(rect, size::RADIUS_PANEL, fill, edge, StrokeKind::Inside);
}

/// Text that is cut off with an ellipsis after some rows.
pub fn cut(painter: &Painter, text: &str, font: FontId, color: Color32, width: f32, rows: usize) -> SymbolText {
    SymbolText::of_spans(painter, [(text, font)], color, width, rows)
}

/// Paints one row of text in the middle of a rectangle's left edge, and gives its width.
pub fn line(painter: &Painter, rect: Rect, text: &str, font: FontId, color: Color32) -> f32 {
    let laid = cut(painter, text, font, color, rect.width(), 1);
    laid.paint(painter, (rect.left_center() - Vec2::Y * laid.size().y / 2.0).round());
    laid.size().x
}

/// Names painted words for screen readers.
pub fn label(ui: &Ui, rect: Rect, salt: &str, words: &str) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(salt), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, words));
    response
}

/// A pane's title, with a button of this name that closes it. Tells whether that was pressed.
pub fn closable_title(ui: &mut Ui, title: &str, close: &str, key: &str) -> bool {
    let row = egui::vec2(ui.available_width(), size::ROW);
    let pressed = ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
        let chip = crate::ui::widgets::Chip::new(format!("{key} ✖").trim_start()).name(close).clickable().show(ui);
        line(ui.painter(), ui.available_rect_before_wrap(), title, theme::bold(size::TEXT), theme::of(ui.ctx()).text);
        chip.clicked()
    });
    pressed.inner
}

/// `2:05`, rounded up.
pub fn clock(time: Duration) -> String {
    let seconds = time.as_secs_f32().ceil() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn shape(player: PlayerId) -> char {
    theme::seat_shape(player.index())
}
