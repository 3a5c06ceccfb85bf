//! A line of the log as this player reads it, with card names that can be pointed at.

use std::sync::Arc;

use egui::{Color32, FontId, Painter, Pos2, Rect, Response, Sense, Ui, Vec2, WidgetInfo, vec2};
use rummage_engine::model::Face;
use rummage_engine::rules::{LogKind, LogLine, Span};

use crate::table::scene::{Pointed, Scene};
use crate::ui::card::{self, SymbolText};
use crate::ui::theme::{self, size};
use crate::ui::words::counted;

pub fn text(scene: &Scene, line: &LogLine) -> String {
    line.told_to(scene.view.seat, |player| scene.seen.name(player).to_owned())
}

pub fn spoken(scene: &Scene, line: &LogLine) -> String {
    card::spoken(&text(scene, line))
}

/// Takes the full stop off the end.
pub fn unstopped(spans: &[Span]) -> Vec<Span> {
    let mut spans = spans.to_vec();
    if let Some(Span::Text(last)) = spans.last_mut() {
        last.truncate(last.trim_end_matches('.').len());
    }
    spans
}

/// With more before its full stop.
pub fn extended(line: &LogLine, more: Vec<Span>) -> LogLine {
    let spans = [unstopped(&line.spans), more, vec![Span::Text(".".to_owned())]].concat();
    LogLine { about: line.about.clone(), ..LogLine::new(line.kind, spans) }
}

pub fn repeated(line: &LogLine, times: usize) -> LogLine {
    extended(line, Vec::from_iter((times > 1).then(|| Span::Text(format!(" ({})", counted(times, "time"))))))
}

/// A line as a wrapped paragraph.
pub fn paragraph(ui: &mut Ui, scene: &mut Scene, line: &LogLine) {
    let words = Words::new(ui, scene, line, ui.available_width());
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), words.height), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, spoken(scene, line)));
    words.show(ui, scene, rect.min, &response);
}

/// Laid out in rows, and good for one frame.
pub struct Words {
    words: Vec<(SymbolText, Vec2, Option<Arc<Face>>)>,
    pub height: f32,
}

impl Words {
    pub fn new(ui: &Ui, scene: &Scene, line: &LogLine, width: f32) -> Words {
        let row = (size::TEXT_SMALL * 1.25).round();
        let texts = line.words_for(scene.view.seat, |player| scene.seen.name(player).to_owned());
        let mut words: Vec<(SymbolText, Vec2, Option<Arc<Face>>)> = Vec::new();
        // Where the next word goes, and the first of those that no space has parted from it.
        let (mut at, mut joined) = (Vec2::ZERO, 0);
        for (span, text) in line.spans.iter().zip(&texts) {
            let (font, color) = style(scene, line.kind, span);
            for word in text.split_inclusive(' ') {
                let laid = SymbolText::new(ui.painter(), word, font.clone(), color, f32::INFINITY);
                let start = words.get(joined).map_or(at.x, |(_, first, _)| first.x);
                if start > 0.0 && at.x + laid.size().x > width && word != " " {
                    let shift = vec2(-start, row);
                    words[joined..].iter_mut().for_each(|(_, at, _)| *at += shift);
                    at += shift;
                }
                let (advance, face) =
                    (laid.size().x, if let Span::Card(face) = span { Some(face.clone()) } else { None });
                words.push((laid, at, face));
                at.x += advance;
                joined = if word.ends_with(' ') { words.len() } else { joined };
            }
        }
        Words { words, height: at.y + row }
    }

    pub fn paint(&self, painter: &Painter, corner: Pos2) {
        self.words.iter().for_each(|(laid, at, _)| laid.paint(painter, (corner + *at).round()));
    }

    /// `response` is of the widget that they lie in.
    pub fn show(&self, ui: &Ui, scene: &mut Scene, corner: Pos2, response: &Response) {
        self.paint(ui.painter(), corner);
        let Some(pointer) = response.hover_pos() else { return };
        for (laid, at, face) in &self.words {
            if let Some(face) =
                face.as_ref().filter(|_| Rect::from_min_size(corner + *at, laid.size()).expand(2.0).contains(pointer))
            {
                scene.pointed = Some((Pointed::Face(face.clone()), response.rect));
            }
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
