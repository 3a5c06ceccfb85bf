//! Text with painted symbols in it.

use std::sync::Arc;

use egui::text::{CCursor, LayoutJob, TextFormat};
use egui::{Color32, FontId, Galley, Painter, Pos2, Response, Role, Sense, Shape, Ui, Vec2, WidgetInfo, vec2};

use super::Symbol;
use crate::ui::theme;

/// A letter about as wide as a symbol. It is laid out unseen, and the symbol is painted in its place.
const STAND_IN: char = 'Æ';

enum Piece<'a> {
    Words(&'a str),
    Symbol(Symbol),
}

/// Braces around anything but a symbol stay as they are.
fn pieces(text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    for part in text.split_inclusive('}') {
        let split = part.strip_suffix('}').and_then(|part| part.rsplit_once('{'));
        match split.and_then(|(words, inner)| Some((words, Symbol::parse(inner)?))) {
            Some((words, symbol)) => pieces.extend([Piece::Words(words), Piece::Symbol(symbol)]),
            None => pieces.push(Piece::Words(part)),
        }
    }
    pieces.retain(|piece| !matches!(piece, Piece::Words("")));
    pieces
}

/// The text with its symbols in words, for screen readers: `tap: Add green green.`
pub fn spoken(text: &str) -> String {
    let mut spoken = String::new();
    let mut after_symbol = false;
    for piece in pieces(text) {
        match piece {
            Piece::Words(words) => spoken += words,
            Piece::Symbol(symbol) if after_symbol => spoken += &format!(" {}", symbol.spoken()),
            Piece::Symbol(symbol) => spoken += &symbol.spoken(),
        }
        after_symbol = matches!(piece, Piece::Symbol(_));
    }
    spoken
}

/// A wrapped paragraph whose symbols are painted.
pub fn paragraph(ui: &mut Ui, text: &str, font: FontId, color: Color32) -> Response {
    let laid = SymbolText::new(ui.painter(), text, font, color, ui.available_width());
    let (rect, response) = ui.allocate_exact_size(laid.size(), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, spoken(text)));
    if ui.is_rect_visible(rect) {
        laid.paint(ui.painter(), rect.min);
    }
    response
}

/// Text with symbols, laid out and ready to paint. It is good for one frame.
pub struct SymbolText {
    galley: Arc<Galley>,
    /// One for each stand-in letter. `None` is that letter itself.
    symbols: Vec<Option<Symbol>>,
}

impl SymbolText {
    pub fn new(painter: &Painter, text: &str, font: FontId, color: Color32, width: f32) -> SymbolText {
        SymbolText::of_spans(painter, [(text, font)], color, width, usize::MAX)
    }

    /// Several fonts of one size, cut off with an ellipsis after `rows` rows.
    pub fn of_spans<'a>(
        painter: &Painter,
        spans: impl IntoIterator<Item = (&'a str, FontId)>,
        color: Color32,
        width: f32,
        rows: usize,
    ) -> SymbolText {
        let mut job = LayoutJob::default();
        job.wrap.max_width = width.max(1.0);
        job.wrap.max_rows = rows;
        job.wrap.break_anywhere = rows == 1;
        let mut symbols = Vec::new();
        for (text, font) in spans {
            let line_height = Some((font.size * 1.2).round());
            let unseen = TextFormat::simple(theme::sans((font.size * 1.06).round()), Color32::TRANSPARENT);
            let (seen, unseen) =
                (TextFormat { line_height, ..TextFormat::simple(font, color) }, TextFormat { line_height, ..unseen });
            for piece in pieces(text) {
                match piece {
                    Piece::Words(words) => {
                        symbols.extend(words.matches(STAND_IN).map(|_| None));
                        job.append(words, 0.0, seen.clone());
                    }
                    Piece::Symbol(symbol) => {
                        symbols.push(Some(symbol));
                        job.append(STAND_IN.encode_utf8(&mut [0; 4]), 0.0, unseen.clone());
                    }
                }
            }
        }
        SymbolText { galley: painter.layout_job(job), symbols }
    }

    pub fn size(&self) -> Vec2 {
        self.galley.size()
    }

    /// Where a word lies that follows this much of the text, from the text's top left corner.
    pub fn place_of(&self, before: &str, word: &str) -> egui::Rect {
        let letters = |piece: Piece| if let Piece::Words(words) = piece { words.chars().count() } else { 1 };
        let start: usize = pieces(before).into_iter().map(letters).sum();
        let first = CCursor { prefer_next_row: true, ..CCursor::new(start) };
        let last = CCursor::new(start + word.chars().count());
        self.galley.pos_from_cursor(first).union(self.galley.pos_from_cursor(last))
    }

    pub fn paint(&self, painter: &Painter, left_top: Pos2) {
        let mut shapes = Vec::new();
        self.add_to(&mut shapes, painter, left_top);
        painter.extend(shapes);
    }

    pub(super) fn add_to(&self, shapes: &mut Vec<Shape>, painter: &Painter, left_top: Pos2) {
        shapes.push(Shape::galley(left_top, self.galley.clone(), Color32::TRANSPARENT));
        let places = self.galley.rows.iter().flat_map(|row| {
            let stand_ins = row.glyphs.iter().filter(|glyph| glyph.chr == STAND_IN);
            stand_ins.map(|glyph| {
                let center = row.pos + vec2(glyph.pos.x + glyph.advance_width / 2.0, row.size.y / 2.0);
                (center, glyph.advance_width * 0.9)
            })
        });
        for (symbol, (center, diameter)) in self.symbols.iter().zip(places) {
            if let Some(symbol) = symbol {
                symbol.add_to(shapes, painter, left_top + center.to_vec2(), diameter);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::spoken;

    #[test]
    fn symbols_are_spoken_as_words() {
        assert_eq!(spoken("{1}{W/U}, {T}: Add {G}{G}."), "1 white or blue, tap: Add green green.");
    }

    #[test]
    fn other_braces_stay_text() {
        assert_eq!(spoken("my {best} deck }{ {"), "my {best} deck }{ {");
    }
}
