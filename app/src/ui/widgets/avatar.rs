//! A seat's avatar: its shape, in its colour.

use egui::{Painter, Pos2, Response, Role, Sense, Stroke, Ui, Vec2, WidgetInfo};

use crate::ui::theme::{self, mix};

/// The avatar of a seat, counted from 0. To make it clickable, use `Response::interact`.
pub fn avatar(ui: &mut Ui, seat: usize, diameter: f32, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(diameter), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
    paint_avatar(ui.painter(), rect.center(), diameter, seat);
    response
}

pub fn paint_avatar(painter: &Painter, center: Pos2, diameter: f32, seat: usize) {
    let palette = theme::of(painter.ctx());
    let color = palette.seat(seat);
    let ring = (diameter * 0.05).max(1.0);
    painter.circle(center, diameter / 2.0 - ring, mix(palette.panel, color, 0.22), Stroke::new(ring, color));
    let font = theme::sans((diameter * 0.46).round());
    let shape = painter.layout_no_wrap(theme::seat_shape(seat).into(), font, color);
    painter.galley(center - shape.mesh_bounds.center().to_vec2(), shape, color);
}
