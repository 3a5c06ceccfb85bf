//! The text box, with badges for chapters and loyalty costs, and bands for levels.

use egui::{Align2, Rect, Vec2, pos2, vec2};
use rummage_engine::model::TextLine;

use super::{Frame, POINTS_DOWN, snap};
use crate::ui::card::SymbolText;
use crate::ui::theme::{self, card as colors, mix, size};

const POINTS_UP: [[f32; 2]; 5] = [[0.5, -0.15], [1.0, 0.2], [1.0, 0.95], [0.0, 0.95], [0.0, 0.2]];
const HEXAGON: [[f32; 2]; 6] = [[0.15, 0.0], [0.85, 0.0], [1.0, 0.5], [0.85, 1.0], [0.15, 1.0], [0.0, 0.5]];
/// The width of the badges' margin, in font sizes.
const MARGIN: f32 = 2.4;

/// A line's chapters (CR 714.2) or loyalty cost (CR 606.4), and the rest of it.
fn badge(line: &str) -> Option<(&str, &str)> {
    let is_chapters =
        |lead: &str| lead.split(", ").all(|it| !it.is_empty() && it.chars().all(|sign| "IVX".contains(sign)));
    let is_loyalty = |lead: &str| {
        let amount = lead.strip_prefix(['+', '−', '-']);
        lead == "0" || amount.is_some_and(|amount| amount == "X" || amount.parse::<u32>().is_ok())
    };
    let chapters = line.split_once(" — ").filter(|(lead, _)| is_chapters(lead));
    chapters.or_else(|| line.split_once(": ").filter(|(lead, _)| is_loyalty(lead)))
}

/// Whether the line begins a level of a leveler (CR 711.2) or a Class (CR 716.2).
fn is_level(line: &str) -> bool {
    line.starts_with("LEVEL ") || line.rsplit_once(": Level ").is_some_and(|(_, level)| level.parse::<u8>().is_ok())
}

impl Frame<'_> {
    /// With `numbered`, it leaves the corner free for the card's numbers.
    pub(super) fn text_box(&mut self, rect: Rect, numbered: bool) {
        let (unit, paper) = (self.unit, mix(colors::PAPER, self.tints[1], 0.1));
        self.fill(rect, 1.6 * unit, if self.printing.full_art { paper.gamma_multiply(0.92) } else { paper });
        let mut room = rect.shrink2(vec2(3.0 * unit, 2.0 * unit));
        if numbered && (self.card.power.is_some() || self.card.loyalty.is_some()) {
            room.max.y -= (6.0 * unit).max(size::TEXT_SMALL);
        }
        let flavored = self.flavor().map(|flavor| self.fit_text(room.size(), Some(flavor)));
        let flavored = flavored.filter(|(_, size)| *size >= size::FLAVOR_LEAST);
        let (lines, size) = flavored.unwrap_or_else(|| self.fit_text(room.size(), None));
        let (mut top, gap) = (room.top(), gap(size));
        for (place, (laid, line)) in lines.iter().zip(self.card.text).enumerate() {
            let band = Rect::from_x_y_ranges(rect.x_range(), top - gap / 2.0..=top + laid.size().y + gap / 2.0);
            let lead = badge(&line.text).map(|(lead, _)| lead);
            if line.unread {
                self.fill(band, 0.0, colors::UNREAD_PAPER);
                self.fill(band.with_max_x(band.left() + 1.3 * unit), 0.0, colors::UNREAD_INK);
            } else if is_level(&line.text) {
                self.fill(band, 0.0, mix(paper, self.tints[1], 0.35));
            } else if lead.is_some() && place % 2 == 1 {
                self.fill(band, 0.0, mix(paper, self.tints[1], 0.14));
            }
            let margin = lead.map_or(0.0, |_| MARGIN * size);
            if let Some(lead) = lead {
                let center = pos2(room.left() + margin / 2.0 - unit, band.center().y);
                self.badge(Rect::from_center_size(center, vec2(margin - 0.3 * size, 1.2 * size)), lead, size);
            }
            laid.add_to(&mut self.shapes, self.painter, pos2(room.left() + margin, top));
            top += laid.size().y + gap;
        }
        if let Some(flavor) = lines.get(self.card.text.len()) {
            if lines.len() > 1 {
                let rule = Rect::from_x_y_ranges(room.x_range().shrink(6.0 * unit), top.round()..=top.round() + 1.0);
                self.fill(rule, 0.0, mix(paper, colors::INK, 0.25));
            }
            flavor.add_to(&mut self.shapes, self.painter, pos2(room.left(), top + gap));
        }
    }

    fn badge(&mut self, rect: Rect, lead: &str, size: f32) {
        match lead.chars().next() {
            Some('+') => self.polygon(rect, &POINTS_UP, colors::BORDER, colors::TITLE),
            Some('−' | '-') => self.polygon(rect, &POINTS_DOWN, colors::BORDER, colors::TITLE),
            Some('0') => self.fill(rect, size * 0.25, colors::BORDER),
            _ => self.polygon(rect, &HEXAGON, colors::BORDER, colors::LEGENDARY),
        }
        let words = self.fitted(&lead.replace(' ', ""), theme::bold, size * 0.85, 2.0, rect.width() * 0.9);
        self.write(words, Align2::CENTER_CENTER, rect);
    }

    /// The lines at the largest size at which they fit, or cut off at the least size, and that size.
    /// The flavour text comes last.
    fn fit_text(&self, room: Vec2, flavor: Option<&str>) -> (Vec<SymbolText>, f32) {
        let lines = self.card.text.iter().map(|line| line.text.as_str()).chain(flavor);
        let letters: usize = lines.map(|line| line.len() + 12).sum();
        // A letter takes about half a square of the font's size, so few sizes need trying.
        let likely = (room.x * room.y / (0.46 * letters as f32)).max(0.0).sqrt();
        let mut size = snap(likely.min((5.8 * self.unit).max(10.0)).max(size::CARD_TEXT_LEAST));
        loop {
            let (gap, last_try) = (gap(size), size <= size::CARD_TEXT_LEAST);
            let mut left = room.y + gap;
            let mut lines = Vec::new();
            for line in self.card.text {
                let rows = if last_try { ((left - gap) / (size * 1.2).round()) as usize } else { usize::MAX };
                if rows == 0 {
                    break;
                }
                let laid = self.lay_line(line, size, room.x, rows);
                left -= laid.size().y + gap;
                lines.push(laid);
            }
            if let Some(flavor) = flavor {
                let laid = SymbolText::new(self.painter, flavor, theme::serif_italic(size), colors::INK, room.x);
                left -= laid.size().y + 2.0 * gap;
                lines.push(laid);
            }
            if left >= 0.0 || last_try {
                return (lines, size);
            }
            size -= 0.5;
        }
    }

    fn lay_line(&self, line: &TextLine, size: f32, width: f32, rows: usize) -> SymbolText {
        let (text, width) = badge(&line.text).map_or((&*line.text, width), |(_, rest)| (rest, width - MARGIN * size));
        let font = if is_level(text) { theme::serif_bold } else { theme::serif };
        // Reminder text is in italics (CR 207.2a).
        let spans = text.split_inclusive(')').flat_map(|part| {
            let (rules, reminder) = part.split_at(part.find('(').unwrap_or(part.len()));
            [(rules, font(size)), (reminder, theme::serif_italic(size))]
        });
        let ink = if line.unread { colors::UNREAD_INK } else { colors::INK };
        SymbolText::of_spans(self.painter, spans, ink, width, rows)
    }
}

fn gap(size: f32) -> f32 {
    (size * 0.35).round()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_chapters_and_loyalty_costs_are_badges() {
        assert_eq!(badge("I, II — Draw a card."), Some(("I, II", "Draw a card.")));
        assert_eq!(badge("−X: Choose one — Win."), Some(("−X", "Choose one — Win.")));
        for plain in ["Landfall — Draw.", "{T}: Add {G}.", "+1/+1 counters: none", " — "] {
            assert_eq!(badge(plain), None);
        }
    }
}
