//! The entries of a pop-up menu.

use egui::{Align2, CursorIcon, Response, Role, Sense, Ui, WidgetInfo, vec2};

use crate::ui::theme::{self, size};

const WIDTH: f32 = 230.0;

/// A click closes the menu. `key` may be empty.
pub fn menu_entry(ui: &mut Ui, label: &str, key: &str, enabled: bool) -> Response {
    let palette = theme::of(ui.ctx());
    ui.spacing_mut().item_spacing.y = 0.0;
    let response = ui.add_enabled(enabled, |ui: &mut Ui| {
        let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, size::ROW + size::GAP_SMALL), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::MenuItem, enabled, label));
        if response.hovered() {
            ui.painter().rect_filled(rect, size::RADIUS, palette.hovered);
        }
        let (painter, inner) = (ui.painter().with_clip_rect(rect), rect.shrink2(vec2(size::GAP, 0.0)));
        painter.text(inner.left_center(), Align2::LEFT_CENTER, label, theme::sans(size::TEXT), palette.text);
        painter.text(inner.right_center(), Align2::RIGHT_CENTER, key, theme::sans(size::TEXT_SMALL), palette.faint);
        super::focus_ring(ui, &response, size::RADIUS);
        response.on_hover_cursor(CursorIcon::PointingHand)
    });
    if response.clicked() {
        ui.close();
    }
    response
}
