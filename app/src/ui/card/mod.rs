//! Painted cards, mana symbols, and text with symbols in it.

mod art;
mod frame;
mod glossary;
mod look;
mod picture_source;
mod preview;
mod printing;
mod symbol;
mod text;

pub use art::{KeywordIcon, paint_landscape};
pub use frame::{name_bottom, photo};
pub use glossary::explain;
pub use look::{CardLook, Change, Number};
pub(crate) use picture_source::set_picture_source;
pub use preview::{preview, preview_card, preview_painter};
pub use printing::set_catalog;
pub use symbol::{Symbol, paint_symbols};
pub use text::{SymbolText, paragraph, spoken};

use egui::emath::Rot2;
use egui::epaint::{RectShape, Tessellator};
use egui::{
    Color32, Mesh, Painter, Rect, Response, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use crate::ui::theme;

/// Marks an assisted card wherever it is named.
pub const ASSISTED_SIGN: &str = "✎";

/// The size of an upright card of this width. A tapped card has the two lengths swapped.
pub fn size(width: f32) -> Vec2 {
    vec2(width, (width * theme::size::CARD_ASPECT).round())
}

/// The radius of a card's corners.
pub fn radius(rect: Rect) -> f32 {
    (rect.size().min_elem() * 0.055).max(3.0)
}

/// A card as a widget, named for screen readers. `width` is that of the upright card.
pub fn show(ui: &mut Ui, card: &CardLook, width: f32, sense: Sense) -> Response {
    let (rect, response) = ui.allocate_exact_size(if card.tapped { size(width).yx() } else { size(width) }, sense);
    let role = if sense.senses_click() { Role::Button } else { Role::Image };
    response.widget_info(|| WidgetInfo::labeled(role, ui.is_enabled(), card.spoken()));
    paint(ui.painter(), rect, card);
    crate::ui::widgets::focus_ring(ui, &response, radius(rect));
    response
}

/// Fills `rect` with the card. Give a tapped card a rectangle that lies sideways: its words stay level.
pub fn paint(painter: &Painter, rect: Rect, card: &CardLook) {
    if painter.clip_rect().intersects(rect) {
        painter.extend(frame::shapes(painter, rect, card));
    }
}

/// Paints the card turned clockwise about its centre, as in a fanned hand, with a glow if one is given.
pub fn paint_tilted(painter: &Painter, rect: Rect, card: &CardLook, radians: f32, glow: Option<Color32>) {
    let mut shapes = frame::shapes(painter, rect, card);
    shapes.splice(0..0, glow.into_iter().flat_map(|color| glow_shapes(rect, color)));
    if radians == 0.0 {
        return painter.extend(shapes);
    }
    let (turn, pivot) = (Rot2::from_angle(radians), rect.center());
    let mut tessellator = Tessellator::new(painter.pixels_per_point(), Default::default(), [1, 1], Vec::new());
    painter.extend(shapes.into_iter().map(|shape| match shape {
        Shape::Text(mut text) => {
            text.pos = pivot + turn * (text.pos - pivot);
            text.with_angle(radians).into()
        }
        shape => {
            let mut mesh = Mesh::default();
            tessellator.tessellate_shape(shape, &mut mesh);
            mesh.rotate(turn, pivot);
            Shape::mesh(mesh)
        }
    }));
}

/// Paints the card as it turns about its upright axis, at this share of its width.
pub fn paint_turning(painter: &Painter, rect: Rect, card: &CardLook, width: f32) {
    let shapes = frame::shapes(painter, rect, card);
    let glyphs = painter.fonts(|fonts| fonts.font_image_resolution());
    let mut tessellator = Tessellator::new(painter.pixels_per_point(), Default::default(), glyphs, Vec::new());
    painter.extend(shapes.into_iter().map(|shape| {
        let mut mesh = Mesh::with_texture(shape.texture_id());
        tessellator.tessellate_shape(shape, &mut mesh);
        mesh.vertices.iter_mut().for_each(|vertex| vertex.pos.x = egui::lerp(rect.center().x..=vertex.pos.x, width));
        Shape::mesh(mesh)
    }));
}

/// The glow of a card that can be picked, or attacks. Paint it before the card.
pub fn paint_glow(painter: &Painter, rect: Rect, color: Color32) {
    painter.extend(glow_shapes(rect, color));
}

/// Only the card's picture, filling a rectangle of any shape.
pub fn paint_picture(painter: &Painter, rect: Rect, card: &CardLook) {
    painter.add(art::picture(painter.ctx(), rect, card));
}

fn glow_shapes(rect: Rect, color: Color32) -> [Shape; 2] {
    let outline = Stroke::new(theme::size::OUTLINE, color);
    [
        RectShape::filled(rect.expand(3.0), radius(rect), color.gamma_multiply(0.7)).with_blur_width(12.0).into(),
        Shape::rect_stroke(rect, radius(rect), outline, StrokeKind::Outside),
    ]
}
