//! Cards with two halves or two faces.

use egui::{Align2, Rect};
use rummage_engine::model::ManaCost;

use super::{Frame, tints};
use crate::ui::card::CardLook;
use crate::ui::theme::{self, card as colors, mix, size};

impl Frame<'_> {
    /// A whole split card, one half above the other. Tells whether it is one.
    pub(super) fn split(&mut self) -> bool {
        let card = self.card;
        let Some(((name, _), (face, text))) = card.name.split_once(" // ").zip(card.other) else { return false };
        // The whole has the cost and the text of both halves, end to end (CR 709.4).
        let symbols = card.cost.map_or(&[][..], |cost| &cost.0[..]);
        let own = symbols.len().saturating_sub(face.cost.as_ref().map_or(0, |cost| cost.0.len()));
        let cost = ManaCost(symbols[..own].into());
        let own_text = &card.text[..card.text.len().saturating_sub(text.len())];
        let left = CardLook { name, cost: Some(&cost), colors: cost.colors(), text: own_text, ..*card };
        self.half(&left, self.band(0.016, 0.45), 0.26);
        self.half(&CardLook::of_face(face, text), self.band(0.46, 0.9), 0.26);
        let row = self.plate(self.band(0.91, 0.98), self.tints[1]);
        let row = self.set_symbol(row);
        self.small_words(&card.types.to_string(), row);
        self.marks(self.band(0.1, 0.3));
        true
    }

    /// Takes the other face's share of the text box, and gives what is left: an Adventure has the left half, and a
    /// back face a strip at the foot.
    pub(super) fn other_side(&mut self, rect: Rect) -> Rect {
        let Some((face, text)) = self.card.other else { return rect };
        if self.card.shows_both() {
            let (left, right) = rect.split_left_right_at_fraction(0.5);
            self.half(&CardLook::of_face(face, text), left.with_max_x(left.right() - self.unit), 0.0);
            return right;
        }
        let strip = self.band(0.915, 0.98);
        let row = self.plate(strip.with_max_x(strip.left() + strip.width() * 0.7), self.tints[1]);
        self.small_words(&format!("⇄ {}", face.name), row);
        rect.with_max_y(strip.top() - self.unit)
    }

    pub(super) fn small_words(&mut self, words: &str, row: Rect) {
        let most = (4.5 * self.unit).max(size::CARD_TEXT_LEAST);
        let words = self.fitted(words, theme::bold, most, size::CARD_TEXT_LEAST - 0.5, row.width());
        self.write(words, Align2::LEFT_CENTER, row);
    }

    /// Name, cost and text in its own colours, with a picture in this share of the height.
    fn half(&mut self, card: &CardLook, rect: Rect, pictured: f32) {
        let Frame { painter, inner, unit, .. } = *self;
        let mut half =
            Frame { shapes: Vec::new(), painter, card, inner, unit, tints: tints(card), printing: Default::default() };
        let title = rect.with_max_y(rect.top() + 10.0 * unit);
        let picture = rect.with_min_y(title.bottom()).with_max_y(title.bottom() + rect.height() * pictured);
        if pictured > 0.0 {
            half.picture(picture);
        }
        let row = half.plate(title, mix(half.tints[1], colors::TITLE, 0.25));
        let taken = half.cost(row, 6.0 * unit, 0.4);
        let most = (5.8 * unit).max(size::CARD_TEXT_LEAST);
        let name = half.fitted(card.name, theme::bold, most, size::CARD_TEXT_LEAST - 0.5, row.width() - taken - unit);
        half.write(name, Align2::LEFT_CENTER, row);
        half.text_box(rect.with_min_y(picture.bottom()), false);
        self.shapes.append(&mut half.shapes);
    }
}
