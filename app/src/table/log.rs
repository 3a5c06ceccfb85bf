//! The log, with card names that can be pointed at.

use egui::accesskit::Live;

use egui::{Color32, FontId, Rect, ScrollArea, Stroke, Ui, Vec2, vec2};
use rummage_engine::rules::{LogKind, LogLine, Span};

use super::parts;
use super::scene::{Pointed, Scene};
use crate::ui::card::{self, SymbolText};
use crate::ui::theme::{self, size};

/// Older lines are not shown.
const SHOWN: usize = 3_000;
/// The most lines that a screen reader is told of at once.
const ANNOUNCED: usize = 6;
const LINE_GAP: f32 = 3.0;

#[derive(Default)]
pub struct Log {
    /// Each with its height, once it has been laid out at `width`.
    lines: Vec<(LogLine, Option<f32>)>,
    /// How many of them came last.
    news: usize,
    width: f32,
}

struct Word<'a> {
    laid: SymbolText,
    at: Vec2,
    span: &'a Span,
}

impl Log {
    pub fn replace_from(&mut self, start: usize, lines: Vec<LogLine>) {
        self.news = if lines.is_empty() { self.news } else { lines.len() };
        self.lines.truncate(start);
        self.lines.extend(lines.into_iter().map(|line| (line, None)));
    }

    /// The last lines, in words for a screen reader.
    pub fn last(&self, scene: &Scene, count: usize) -> String {
        let lines = self.lines[self.lines.len().saturating_sub(count)..].iter().map(|(line, _)| spoken(scene, line));
        lines.map(|line| format!("{}.", line.trim_end_matches('.'))).collect::<Vec<_>>().join(" ")
    }

    /// Screen readers speak the newest lines, whether the log is in sight or not.
    pub fn announce(&self, ui: &Ui, scene: &Scene, at: Rect) {
        let news = format!("Just now: {}", self.last(scene, self.news.min(ANNOUNCED)));
        let response = parts::label(ui, Rect::from_min_size(at.min, Vec2::ZERO), "news", &news);
        ui.ctx().accesskit_node_builder(response.id, |node| node.set_live(Live::Polite));
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let width = ui.available_width() - size::GAP_SMALL;
        let resized = std::mem::replace(&mut self.width, width) != width;
        let first = self.lines.len().saturating_sub(SHOWN);
        let lines = &mut self.lines[first..];
        for (line, height) in lines.iter_mut().filter(|(_, height)| resized || height.is_none()) {
            *height = Some(lay_out(ui, scene, line, width).1);
        }
        let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).stick_to_bottom(true);
        area.animated(false).show(ui, |ui| {
            let total = lines.iter().filter_map(|(_, height)| *height).sum();
            let mut corner = ui.allocate_space(vec2(width, total)).1.min;
            for (place, (line, height)) in lines.iter().enumerate() {
                let rect = Rect::from_min_size(corner, vec2(width, height.unwrap_or(0.0)));
                corner.y = rect.bottom();
                if ui.is_rect_visible(rect) {
                    show_line(ui, scene, line, rect, place);
                }
            }
        });
    }
}

fn spoken(scene: &Scene, line: &LogLine) -> String {
    card::spoken(&line.to_text(|player| scene.seen.name(player).to_owned()))
}

fn show_line(ui: &Ui, scene: &mut Scene, line: &LogLine, rect: Rect, place: usize) {
    let spoken = spoken(scene, line);
    let pointer = parts::label(ui, rect, &place.to_string(), &format!("Log: {spoken}")).hover_pos();
    if line.kind == LogKind::Turn {
        ui.painter().hline(rect.x_range(), rect.top() + LINE_GAP, Stroke::new(1.0, scene.palette.line));
    }
    for word in lay_out(ui, scene, line, rect.width()).0 {
        let corner = (rect.min + word.at).round();
        word.laid.paint(ui.painter(), corner);
        if let Span::Card(face) = word.span
            && pointer
                .is_some_and(|pointer| Rect::from_min_size(corner, word.laid.size()).expand(2.0).contains(pointer))
        {
            scene.pointed = Some((Pointed::Face(face.clone()), rect));
        }
    }
}

fn style(scene: &Scene, kind: LogKind, span: &Span) -> (FontId, Color32) {
    let palette = scene.palette;
    let (plain, bold) = (theme::sans(size::TEXT_SMALL), theme::bold(size::TEXT_SMALL));
    match (span, kind) {
        (Span::Player(player), _) => (bold, scene.color(*player)),
        (Span::Card(_), _) | (_, LogKind::Turn) => (bold, palette.text),
        (_, LogKind::Harm) => (plain, palette.harm),
        (_, LogKind::Tool) => (plain, palette.assisted),
        (_, LogKind::Chance) => (bold, palette.gold),
        (_, LogKind::Play | LogKind::Combat | LogKind::Plain) => (plain, palette.weak),
    }
}

/// The words in rows, and their height.
fn lay_out<'a>(ui: &Ui, scene: &Scene, line: &'a LogLine, width: f32) -> (Vec<Word<'a>>, f32) {
    let row = (size::TEXT_SMALL * 1.25).round();
    let mut at = vec2(0.0, if line.kind == LogKind::Turn { 3.0 * LINE_GAP } else { 0.0 });
    let mut words = Vec::new();
    for span in &line.spans {
        let text = match span {
            Span::Text(text) => text,
            Span::Player(player) => scene.seen.name(*player),
            Span::Card(face) => face.name.as_str(),
        };
        let (font, color) = style(scene, line.kind, span);
        for word in text.split_inclusive(' ') {
            let laid = SymbolText::new(ui.painter(), word, font.clone(), color, f32::INFINITY);
            // Punctuation stays with the name before it.
            if at.x > 0.0 && at.x + laid.size().x > width && !word.starts_with(['.', ',', ':', '\'', ' ']) {
                at = vec2(0.0, at.y + row);
            }
            let advance = laid.size().x;
            words.push(Word { laid, at, span });
            at.x += advance;
        }
    }
    (words, at.y + row + LINE_GAP)
}
