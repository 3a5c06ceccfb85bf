//! Lays a card out: frame, name, cost, picture, type line, text box and numbers.

mod halves;
mod name;
mod photo;
mod printing;
mod text_box;

pub use name::name_bottom;
pub use photo::photo;

use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::epaint::{CircleShape, RectShape};
use egui::text::{LayoutJob, TextFormat};
use egui::{
    Align2, Color32, Direction, FontId, Galley, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2,
};
use rummage_engine::model::{CardType, Supertype, TextLine};

use super::printing::Printing;
use super::{ASSISTED_SIGN, CardLook, Change, Number, Symbol, art};
use crate::ui::theme::{self, card as colors, mix, size};

const POINTS_DOWN: [[f32; 2]; 5] = [[0.0, 0.05], [1.0, 0.05], [1.0, 0.78], [0.5, 1.1], [0.0, 0.78]];
const OCTAGON: [[f32; 2]; 8] =
    [[0.28, 0.0], [0.72, 0.0], [1.0, 0.28], [1.0, 0.72], [0.72, 1.0], [0.28, 1.0], [0.0, 0.72], [0.0, 0.28]];

pub(super) fn shapes(painter: &Painter, rect: Rect, card: &CardLook) -> Vec<Shape> {
    let rect = rect.round_to_pixels(painter.pixels_per_point());
    let unit = rect.size().min_elem() / 100.0;
    if unit < 0.1 {
        return Vec::new();
    }
    let inner = rect.shrink((2.6 * unit).round().max(1.0));
    let (shapes, printing) = (Vec::with_capacity(32), Printing::default());
    let mut frame = Frame { shapes, painter, card, inner, unit, tints: tints(card), printing };
    frame.border(rect);
    if frame.photo(rect) {
        return frame.shapes;
    }
    let (is_narrow, is_squeezed) =
        (rect.width() < size::CARD_WITH_TEXT, rect.height() > super::size(rect.width()).y + 2.0);
    if card.face_down {
        frame.back(rect);
    } else if card.compact || rect.width() > rect.height() || is_narrow && !is_squeezed {
        frame.compact(rect);
    } else if is_narrow {
        let text = without_reminders(card.text);
        let mut plain = Frame { card: &CardLook { text: &text, ..*card }, ..frame };
        plain.squeezed(rect);
        plain.numbers();
        return plain.shapes;
    } else {
        frame.printing = Printing::of(painter.ctx(), card).unwrap_or_default();
        if !frame.split() {
            frame.full();
        }
        frame.foil();
    }
    frame.numbers();
    frame.shapes
}

/// CR 207.2a
fn without_reminders(text: &[TextLine]) -> Vec<TextLine> {
    let rules = |line: &str| line.split_inclusive(')').filter_map(|part| part.split(" (").next()).collect();
    text.iter().map(|line| TextLine { text: rules(&line.text), unread: line.unread }).collect()
}

/// The colour of the frame's left edge, its body and its right edge.
fn tints(card: &CardLook) -> [Color32; 3] {
    let hues: Vec<_> = card.hues().iter().map(|color| colors::FRAMES[color as usize]).collect();
    let land = card.types.is(CardType::Land);
    match hues[..] {
        [] if land => [colors::FRAME_LAND; 3],
        [] if card.types.is(CardType::Artifact) => [colors::FRAME_ARTIFACT; 3],
        [] => [colors::FRAME_COLORLESS; 3],
        [one] if land => [one, mix(one, colors::FRAME_LAND, 0.3), one],
        [one] if card.types.is(CardType::Artifact) => [one, mix(one, colors::FRAME_ARTIFACT, 0.6), one],
        [one] => [one; 3],
        [left, .., right] if land => [left, colors::FRAME_LAND, right],
        [left, right] => [left, colors::FRAME_GOLD, right],
        _ => [colors::FRAME_GOLD; 3],
    }
}

struct Frame<'a> {
    shapes: Vec<Shape>,
    painter: &'a Painter,
    card: &'a CardLook<'a>,
    /// Within the black border.
    inner: Rect,
    /// A hundredth of the card's short side.
    unit: f32,
    tints: [Color32; 3],
    /// Only a card with a whole frame shows its printing.
    printing: Printing,
}

/// Font sizes go by halves, so that the font atlas holds few of them.
fn snap(size: f32) -> f32 {
    ((size * 2.0).floor() / 2.0).max(2.0)
}

impl Frame<'_> {
    fn fill(&mut self, rect: Rect, radius: f32, color: Color32) {
        self.shapes.push(Shape::rect_filled(rect, radius, color));
    }

    fn outline(&mut self, rect: Rect, radius: f32, width: f32, color: Color32) {
        self.shapes.push(Shape::rect_stroke(rect, radius, Stroke::new(width, color), StrokeKind::Inside));
    }

    fn disc(&mut self, center: Pos2, radius: f32, fill: Color32, stroke: Stroke) {
        self.shapes.push(CircleShape { center, radius, fill, stroke }.into());
    }

    /// The corners are shares of the rectangle.
    fn polygon(&mut self, rect: Rect, corners: &[[f32; 2]], fill: Color32, edge: Color32) {
        let corners = corners.iter().map(|corner| rect.lerp_inside(Vec2::from(corner))).collect();
        self.shapes.push(Shape::convex_polygon(corners, fill, Stroke::new(1.0, edge)));
    }

    fn write(&mut self, galley: Arc<Galley>, align: Align2, within: Rect) {
        let corner = align.align_size_within_rect(galley.size(), within).min;
        self.shapes.push(Shape::galley(corner, galley, colors::TITLE));
    }

    /// The rows of the card between two heights, each a share of the whole.
    fn band(&self, from: f32, to: f32) -> Rect {
        let within = self.inner.shrink2(vec2(2.6 * self.unit, 0.0));
        let band = Rect::from_min_max(within.lerp_inside(vec2(0.0, from)), within.lerp_inside(vec2(1.0, to)));
        band.round_to_pixels(self.painter.pixels_per_point())
    }

    /// One row, shrunk to fit as far as `least` and then cut off.
    fn fitted(&self, text: &str, font: fn(f32) -> FontId, most: f32, least: f32, width: f32) -> Arc<Galley> {
        let wanted = self.painter.layout_no_wrap(text.into(), font(snap(most)), colors::TITLE);
        if wanted.size().x <= width {
            return wanted;
        }
        let size = snap((snap(most) * 0.98 * width / wanted.size().x).max(least));
        let mut job = LayoutJob::simple_singleline(text.into(), font(size), colors::TITLE);
        job.wrap = egui::text::TextWrapping::truncate_at_width(width.max(1.0));
        self.painter.layout_job(job)
    }

    fn border(&mut self, rect: Rect) {
        let radius = super::radius(rect);
        let shadow = theme::of(self.painter.ctx()).shadow;
        let below = rect.translate(vec2(0.0, 1.0 + self.unit));
        self.shapes.push(RectShape::filled(below, radius, shadow).with_blur_width(3.0 + 3.0 * self.unit).into());
        // A token has a pale border.
        self.fill(rect, radius, if self.card.token { colors::PAPER } else { colors::BORDER });
        let body = if self.card.face_down { colors::BACK } else { self.tints[1] };
        self.fill(self.inner, radius * 0.6, body);
    }

    /// Lets the frame's sides run into its colours, between two heights.
    fn sides(&mut self, top: f32, bottom: f32) {
        let [left, body, right] = self.tints;
        if left == body {
            return;
        }
        let middle = (top + bottom) / 2.0;
        let (first, second) =
            (self.inner.split_left_right_at_fraction(0.05).0, self.inner.split_left_right_at_fraction(0.95).1);
        for (side, tint) in [(first, left), (second, right)] {
            let rows = |from, to| Rect::from_x_y_ranges(side.x_range(), from..=to);
            self.shapes.push(Shape::gradient_rect(rows(top, middle), Direction::TopDown, [body, tint]));
            self.shapes.push(Shape::gradient_rect(rows(middle, bottom), Direction::TopDown, [tint, body]));
        }
    }

    fn picture(&mut self, rect: Rect) {
        self.shapes.push(art::picture(self.painter.ctx(), rect, self.card));
        self.outline(rect, 0.0, 1.0, colors::BORDER.gamma_multiply(0.6));
    }

    /// Paints the cost at the right of `row`, in at most `share` of it, and gives its width.
    fn cost(&mut self, row: Rect, diameter: f32, share: f32) -> f32 {
        let Some(cost) = self.card.cost.filter(|cost| !cost.0.is_empty()) else { return 0.0 };
        let count = cost.0.len() as f32;
        let step = (diameter * 1.08).min(row.width() * share / count);
        for (place, symbol) in cost.symbols().enumerate() {
            let center = pos2(row.right() - step * (count - place as f32 - 0.5), row.center().y);
            Symbol::Mana(symbol).add_to(&mut self.shapes, self.painter, center, step / 1.08);
        }
        step * count
    }

    /// A dark plate for a line of pale text.
    fn plate(&mut self, rect: Rect, edge: Color32) -> Rect {
        self.fill(rect, 2.4 * self.unit, mix(self.tints[1], colors::BORDER, 0.42));
        self.outline(rect, 2.4 * self.unit, 1.0, edge);
        rect.shrink2(vec2(2.4 * self.unit, 0.0))
    }

    fn full(&mut self) {
        let (card, unit) = (self.card, self.unit);
        let wordy = card.text.iter().map(|line| line.text.len() + 20).sum::<usize>() > 330 || card.text.len() > 5;
        let basic = card.basic_mana();
        let bare = card.text.is_empty() && self.flavor().is_none() || basic.is_some();
        // A Saga's picture stands to the right of its chapters, and a Class's to the left of its levels.
        let columns = [("Saga", false), ("Class", true), ("Case", true)];
        let column = columns.into_iter().find(|(kind, _)| !bare && card.types.has_subtype(kind));
        let art_end = match (bare && card.other.is_none(), wordy || card.shows_both()) {
            _ if column.is_some() => 0.82 + if card.other.is_none() && card.power.is_none() { 0.08 } else { 0.0 },
            (true, _) => 0.79,
            (_, true) => 0.42,
            _ => 0.535,
        };
        self.sides(self.band(0.09, 1.0).top(), self.band(0.0, 0.98).bottom());
        let mut picture = self.band(0.108, art_end);
        let beside = column.map(|(_, picture_first)| {
            let (left, right) = picture.split_left_right_at_fraction(if picture_first { 0.34 } else { 0.66 });
            let text;
            (picture, text) = if picture_first { (left, right) } else { (right, left) };
            text
        });
        if self.printing.full_art && beside.is_none() {
            self.full_art(if bare { 1.0 } else { art_end + 0.16 });
        } else {
            self.picture(picture);
        }

        let edge = mix(self.tints[1], colors::TITLE, 0.25);
        let legendary = card.types.supertypes.contains(Supertype::Legendary);
        let title = self.plate(self.band(0.016, 0.1), if legendary { colors::LEGENDARY } else { edge });
        // On a card in the hand the name needs the whole row, so the cost lies on the picture.
        let cost_width = if unit < 1.8 {
            let row = picture.shrink(2.0 * unit);
            let diameter = (11.0 * unit).min(size::TEXT);
            self.cost(row.with_max_y(row.top() + diameter), diameter, if card.assisted { 0.82 } else { 1.0 });
            0.0
        } else {
            self.cost(title, 6.6 * unit, 0.45) + unit
        };
        let (font, most): (fn(f32) -> FontId, _) =
            if unit < 1.8 { (theme::bold, (7.4 * unit).min(11.0)) } else { (theme::serif_bold, 6.6 * unit) };
        let name = self.fitted(card.name, font, most, size::CARD_TEXT_LEAST, title.width() - cost_width);
        self.write(name, Align2::LEFT_CENTER, title);

        let row = self.plate(self.band(art_end + 0.008, art_end + 0.078), edge);
        let row = self.set_symbol(row);
        let types = if card.token { format!("Token {}", card.types) } else { card.types.to_string() };
        let most = (4.5 * unit).max(size::CARD_TEXT_LEAST);
        let types = self.fitted(&types, theme::bold, most, size::CARD_TEXT_LEAST - 0.5, row.width());
        self.write(types, Align2::LEFT_CENTER, row);

        let below = self.other_side(self.band(art_end + 0.086, 0.98));
        if let Some(beside) = beside {
            self.text_box(beside, false);
        } else if let Some(mana) = basic {
            let center = self.band(art_end + 0.07, 1.0).center();
            Symbol::from(mana).add_to(&mut self.shapes, self.painter, center, 13.5 * unit);
        } else if !bare {
            self.text_box(below, card.other.is_none() || card.shows_both());
        }
        self.marks(picture);
    }

    /// A card of a large hand: its picture gives way to its text.
    fn squeezed(&mut self, rect: Rect) {
        let (card, within) = (self.card, self.inner.shrink(1.0));
        let (name, title) = (name::small_name(self.painter, rect, card), rect.shrink(name::margin(rect)));
        let letters: usize = card.text.iter().map(|line| line.text.len() + 12).sum();
        let has_text = letters > 0 && card.basic_mana().is_none();
        let (top, row) = ((title.top() + name.size().y + 1.0).round(), size::CARD_TEXT_LEAST + 3.0);
        // A letter takes about half a square of the font's size.
        let wanted = 0.55 * size::CARD_TEXT_LEAST.powi(2) * letters as f32 / within.width() + 2.0 * row;
        let text = if has_text { wanted.min(within.bottom() - top - 2.5 * row) } else { 0.0 };
        let picture = within.with_min_y(top).with_max_y((within.bottom() - text - row).round());
        self.fill(self.inner, 3.0 * self.unit, mix(self.tints[1], colors::BORDER, 0.2));
        self.picture(picture);
        self.write(name, Align2::LEFT_TOP, title);
        let (cost, diameter) = (picture.shrink(2.0), (14.0 * self.unit).max(row + 1.0));
        self.cost(cost.with_max_y(cost.top() + diameter), diameter, if card.assisted { 0.7 } else { 1.0 });
        let types: Vec<_> = card.types.types.iter().map(CardType::name).collect();
        let line = within.with_min_y(picture.bottom()).with_max_y(picture.bottom() + row);
        self.small_words(&types.join(" "), line.shrink2(vec2(2.0, 0.0)));
        if has_text {
            self.text_box(within.with_min_y(line.bottom()), true);
        }
        self.marks(picture);
    }

    fn compact(&mut self, rect: Rect) {
        let edge = (2.0 * self.unit).round().max(1.0);
        let within = self.inner.shrink(edge);
        let (name, title) = (name::small_name(self.painter, rect, self.card), rect.shrink(name::margin(rect)));
        let picture = within.with_min_y((title.top() + name.size().y + edge).round().min(within.bottom()));
        self.fill(self.inner, 3.0 * self.unit, mix(self.tints[1], colors::BORDER, 0.2));
        self.sides(picture.top(), picture.bottom());
        self.picture(picture);
        if self.card.tapped {
            self.fill(self.inner, 3.0 * self.unit, colors::TAPPED_VEIL);
        }
        self.write(name, Align2::LEFT_TOP, title);
        let diameter = (14.0 * self.unit).clamp(8.0, 16.0);
        let row = picture.shrink(2.0);
        let taken = if self.card.assisted || self.card.tapped { 0.7 } else { 1.0 };
        self.cost(row.with_max_y(row.top() + diameter), diameter, taken);
        self.marks(picture);
    }

    fn back(&mut self, rect: Rect) {
        let (center, unit) = (self.inner.center(), self.unit);
        let line = Stroke::new((0.9 * unit).max(1.0), colors::BACK_LINES);
        self.outline(self.inner.shrink(4.0 * unit), 2.0 * unit, line.width, line.color.gamma_multiply(0.5));
        self.disc(center, 27.0 * unit, mix(colors::BACK, colors::BORDER, 0.45), line);
        for (place, color) in colors::MANA.into_iter().take(5).enumerate() {
            let way = Vec2::angled(std::f32::consts::TAU * (place as f32 / 5.0 - 0.25)) * unit;
            let kite = [way * 3.0, way * 12.0 + way.rot90() * 5.0, way * 23.0, way * 12.0 - way.rot90() * 5.0];
            let kite = kite.map(|corner| center + corner).to_vec();
            self.shapes.push(Shape::convex_polygon(kite, mix(color, colors::BACK, 0.2), Stroke::NONE));
        }
        if self.card.tapped {
            self.fill(self.inner, 3.0 * unit, colors::TAPPED_VEIL);
        }
        let within = self.inner.shrink(6.0 * unit);
        if !self.card.name.is_empty() {
            self.write(
                name::small_name(self.painter, rect, self.card),
                Align2::LEFT_TOP,
                rect.shrink(name::margin(rect)),
            );
        }
        self.marks(within.with_min_y(center.y - 20.0 * unit));
    }

    /// The signs of a tapped and of an assisted card, down the picture's left side.
    fn marks(&mut self, picture: Rect) {
        if self.card.compact && 100.0 * self.unit < size::CARD_WITH_MARKS {
            return;
        }
        let diameter = (9.0 * self.unit).max(13.0).min(30.0 * self.unit);
        let mut center = picture.left_top() + Vec2::splat(diameter / 2.0 + 2.0);
        if self.card.tapped {
            Symbol::Tap.add_to(&mut self.shapes, self.painter, center, diameter);
            center.x += diameter + 2.0;
        }
        if self.card.assisted {
            self.disc(center, diameter / 2.0, colors::ASSISTED, Stroke::new(1.0, colors::BORDER));
            let font = theme::sans(snap(diameter * 0.85));
            let sign = self.painter.layout_no_wrap(ASSISTED_SIGN.into(), font, colors::INK);
            self.shapes.push(Shape::galley(center - sign.mesh_bounds.center().to_vec2(), sign, colors::INK));
        }
    }

    /// Power and toughness at the bottom right, and beside them loyalty on a shield or defense on an octagon.
    fn numbers(&mut self) {
        let font = theme::bold(snap((7.2 * self.unit).max((17.0 * self.unit).clamp(9.0, 13.5))));
        let body = self.card.power.zip(self.card.toughness).map(|(power, toughness)| vec![power, toughness]);
        let loyalty = self.card.loyalty.map(|loyalty| vec![loyalty]);
        let mut corner = self.inner.right_bottom();
        for numbers in body.into_iter().chain(loyalty) {
            let galley = self.painter.layout_job(numbers_job(&numbers, &font));
            let plate = galley.size() + vec2(font.size * 0.7, font.size * 0.12);
            let plate = Rect::from_min_max(corner - plate, corner);
            let edge = mix(self.tints[1], colors::TITLE, 0.4);
            if numbers.len() > 1 {
                self.fill(plate, plate.height() * 0.28, colors::BORDER);
                self.outline(plate, plate.height() * 0.28, 1.0, edge);
            } else if self.card.types.is(CardType::Battle) {
                self.polygon(plate.expand(self.unit), &OCTAGON, colors::BORDER, colors::LOWERED);
            } else {
                self.polygon(plate.expand(self.unit), &POINTS_DOWN, colors::BORDER, colors::TITLE);
            }
            self.write(galley, Align2::CENTER_CENTER, plate);
            corner.x -= plate.width() + 1.0;
        }
    }
}

/// A changed number is underlined as well as coloured.
fn numbers_job(numbers: &[Number], font: &FontId) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (place, number) in numbers.iter().enumerate() {
        if place > 0 {
            job.append("/", 0.0, TextFormat::simple(font.clone(), colors::TITLE));
        }
        let color = match number.change {
            Change::None => colors::TITLE,
            Change::Raised => colors::RAISED,
            Change::Lowered => colors::LOWERED,
        };
        let underline = if number.change == Change::None { Stroke::NONE } else { Stroke::new(1.0, color) };
        job.append(&number.value.to_string(), 0.0, TextFormat { underline, ..TextFormat::simple(font.clone(), color) });
    }
    job
}
