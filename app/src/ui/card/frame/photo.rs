//! A card in Scryfall's picture. That is never cropped, stretched or tinted, and its bottom line stays uncovered.

use egui::emath::{GuiRounding, Rot2};
use egui::epaint::{RectShape, Tessellator};
use egui::{Align2, Color32, Mesh, Painter, Rect, Shape, TextureId, Vec2, pos2, vec2};

use super::{Frame, name};
use crate::ui::card::{CardLook, Change};
use crate::ui::theme::{card as colors, size};

/// The share of a picture's height that holds the artist's name and the copyright.
const CREDITS: f32 = 0.052;
/// In a narrower picture the printed numbers are hard to read.
const LEGIBLE: f32 = 140.0;

fn upright(rect: Rect) -> Vec2 {
    vec2(rect.size().min_elem(), rect.size().max_elem())
}

/// The picture that the card shows in this rectangle, if it has come.
pub fn photo(painter: &Painter, rect: Rect, card: &CardLook) -> Option<TextureId> {
    let upright = upright(rect.round_to_pixels(painter.pixels_per_point()));
    let fits = (upright.y / upright.x / size::CARD_ASPECT - 1.0).abs() < 0.04;
    if card.face_down || card.token || !fits {
        return None;
    }
    crate::ui::card::picture_source::texture(painter.ctx(), card.name, upright.x * painter.pixels_per_point())
}

impl Frame<'_> {
    /// Tells whether there was a picture to show.
    pub(super) fn photo(&mut self, rect: Rect) -> bool {
        let (card, unit, sideways) = (self.card, self.unit, rect.width() > rect.height());
        let (Some(texture), upright) = (photo(self.painter, rect, card), upright(rect)) else { return false };
        let picture = RectShape::filled(
            Rect::from_center_size(rect.center(), upright),
            crate::ui::card::radius(rect),
            Color32::WHITE,
        );
        let picture = picture.with_texture(texture, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)));
        if sideways {
            // A rectangle's own angle would leave its texture upright.
            let mut mesh = Mesh::with_texture(texture);
            Tessellator::new(self.painter.pixels_per_point(), Default::default(), [1, 1], Vec::new())
                .tessellate_rect(&picture, &mut mesh);
            mesh.rotate(Rot2::from_angle(std::f32::consts::FRAC_PI_2), rect.center());
            self.shapes.push(Shape::mesh(mesh));
            self.inner.min.x = rect.left() + CREDITS * upright.y;
        } else {
            self.shapes.push(picture.into());
            self.inner.max.y = rect.bottom() - CREDITS * upright.y;
        }

        let is_small = card.compact || sideways || upright.x < size::CARD_WITH_TEXT;
        let mut art = self.band(0.125, 0.6).shrink2(vec2(3.0 * unit, 0.0));
        if is_small {
            let (words, row) = (name::small_name(self.painter, rect, card), rect.shrink(name::margin(rect)));
            let title = self.inner.with_max_y((row.top() + words.size().y + 1.0).round());
            self.fill(title, 2.0 * unit, colors::BORDER.gamma_multiply(0.9));
            self.write(words, Align2::LEFT_TOP, row.with_min_x(row.left().max(title.left())));
            art = self.inner.with_min_y(title.bottom());
            let diameter = (14.0 * unit).clamp(8.0, 16.0);
            self.cost(art.shrink(2.0).with_max_y(art.top() + 2.0 + diameter), diameter, 0.7);
        } else if card.text.iter().any(|line| line.unread || line.text.starts_with("+ ")) {
            // The printed box tells neither the lines to carry out by hand nor those that were granted.
            self.text_box(self.band(0.65, 0.975), true);
        }
        self.marks(art);
        let changed = [card.power, card.toughness, card.loyalty].iter().flatten().any(|it| it.change != Change::None);
        if is_small || changed || card.assisted || upright.x < LEGIBLE {
            self.numbers();
        }
        true
    }
}
