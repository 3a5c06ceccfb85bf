//! The marks of a printing: set, rarity, full art and foil.

use egui::{Align2, Color32, Direction, Mesh, Rect, Shape, Vec2, vec2};
use rummage_engine::catalog::Rarity;

use super::{Frame, snap};
use crate::ui::card::art;
use crate::ui::theme::art::{FOIL, RARITIES};
use crate::ui::theme::{self, card as colors, mix, size};

const DIAMOND: [[f32; 2]; 4] = [[0.5, 0.0], [1.0, 0.5], [0.5, 1.0], [0.0, 0.5]];
const RARITY_LETTERS: [&str; 5] = ["C", "U", "R", "M", "S"];
/// The foil's sheen is a grid of so many squares each way.
const FOIL_GRID: u32 = 8;

impl Frame<'_> {
    fn is_large(&self) -> bool {
        100.0 * self.unit >= size::CARD_WITH_FLAVOR - 0.5
    }

    pub(super) fn flavor(&self) -> Option<&str> {
        self.printing.flavor.as_deref().filter(|_| self.is_large())
    }

    /// At the right of the type line, in its rarity's colour (CR 206.2). Gives what is left of the row.
    pub(super) fn set_symbol(&mut self, row: Rect) -> Rect {
        let rarity = self.printing.rarity;
        let fill = RARITIES[rarity.unwrap_or(Rarity::Common) as usize];
        let words = [self.printing.set.as_deref(), rarity.map(|rarity| RARITY_LETTERS[rarity as usize])];
        let words = words.into_iter().flatten().collect::<Vec<_>>().join(" · ");
        let at = |size: Vec2| Align2::RIGHT_CENTER.align_size_within_rect(size, row.translate(Vec2::X * self.unit));
        let symbol = if self.is_large() && !words.is_empty() {
            let ink = if fill.intensity() < 0.3 { colors::TITLE } else { colors::INK };
            let words = self.painter.layout_no_wrap(words, theme::bold(snap((3.2 * self.unit).max(7.0))), ink);
            let symbol = at(words.size() + vec2(2.6, 0.6) * self.unit);
            self.fill(symbol, symbol.height() / 2.0, fill);
            self.write(words, Align2::CENTER_CENTER, symbol);
            symbol
        } else if rarity.is_some() {
            let symbol = at(Vec2::splat(row.height() * 0.7));
            self.polygon(symbol, &DIAMOND, fill, mix(fill, colors::TITLE, 0.4));
            symbol
        } else {
            return row;
        };
        row.with_max_x(symbol.left() - self.unit)
    }

    /// The picture in place of the frame, down to this share of the card.
    pub(super) fn full_art(&mut self, share: f32) {
        self.fill(self.inner, 0.0, colors::BORDER);
        let picture = self.inner.split_top_bottom_at_fraction(share).0;
        self.shapes.push(art::picture(self.painter.ctx(), picture, self.card));
        let foot = picture.split_top_bottom_at_fraction(0.85).1;
        self.shapes.push(Shape::gradient_rect(foot, Direction::TopDown, [Color32::TRANSPARENT, colors::BORDER]));
    }

    pub(super) fn foil(&mut self) {
        if !self.printing.foil {
            return;
        }
        let mut sheen = Mesh::default();
        for (row, column) in (0..=FOIL_GRID).flat_map(|row| (0..=FOIL_GRID).map(move |column| (row, column))) {
            let (at, here) = (vec2(column as f32, row as f32) / FOIL_GRID as f32, sheen.vertices.len() as u32);
            sheen.colored_vertex(self.inner.lerp_inside(at), FOIL[(row + column) as usize % FOIL.len()]);
            if row > 0 && column > 0 {
                let above = here - FOIL_GRID - 1;
                sheen.add_triangle(above - 1, above, here - 1);
                sheen.add_triangle(above, here, here - 1);
            }
        }
        self.shapes.push(Shape::mesh(sheen));
    }
}
