//! The large card: what is pointed at, or else what matters most just now.

use egui::{Align2, Rect, Ui, pos2, vec2};
use rummage_engine::model::TextLine;
use rummage_engine::rules::{LogKind, LogLine, Span};

use super::scene::{Pointed, Scene};
use super::{parts, piece};
use crate::ui::card::{self, CardLook};
use crate::ui::theme::{self, card as colors, size, table as sizes};

#[derive(Default)]
pub struct Preview {
    /// What was last pointed at or played.
    last: Option<Pointed>,
}

impl Preview {
    pub fn follow(&mut self, log: &[LogLine]) {
        let mut played = log.iter().filter(|line| line.kind == LogKind::Play).filter_map(|line| {
            line.spans.iter().find_map(|span| if let Span::Card(face) = span { Some(face) } else { None })
        });
        if let Some(face) = played.next_back() {
            self.last = Some(Pointed::Face(face.clone()));
        }
    }

    /// Its place at the top of the column, if what is `free` of that leaves room for the stack too.
    pub fn dock(column: Rect, free: Rect) -> Option<Rect> {
        let card = card::size(column.width().min(column.height() * 0.45 / size::CARD_ASPECT).floor());
        let fits = card.x >= sizes::PREVIEW_LEAST && free.height() - card.y >= sizes::STACK_LEAST;
        fits.then(|| Align2::CENTER_TOP.align_size_within_rect(card, column))
    }

    /// With no dock it floats beside what is pointed at, and off the column.
    pub fn show(&mut self, ui: &Ui, scene: &Scene, dock: Option<Rect>, column: Rect) {
        let in_view = |pointed: &Pointed| !matches!(pointed, Pointed::Object(id) if scene.seen.object(*id).is_none());
        let pointed = scene.pointed.as_ref().map(|(pointed, _)| pointed.clone());
        self.last = pointed.clone().or(self.last.take());
        let asking = scene.draft.and_then(|draft| draft.question.prompt.source).map(Pointed::Object);
        let top = scene.view.stack.last().map(|entry| Pointed::Object(entry.object.id));
        let commander = scene.view.commanders.iter().find(|commander| scene.seen.is_me(commander.owner));
        let commander = commander.map(|commander| Pointed::Face(commander.face.clone()));
        let plane = super::variant::plane(scene.view).map(|plane| Pointed::Object(plane.id));
        let Some(shown) =
            [pointed, asking, top, plane, self.last.clone(), commander].into_iter().flatten().find(in_view)
        else {
            return;
        };

        let (face, object) = match &shown {
            Pointed::Face(face) => (face, None),
            Pointed::Object(id) => {
                let Some(object) = scene.seen.object(*id) else { return };
                (&object.face, Some(object))
            }
        };
        let mut text = if object.is_some_and(|object| object.lost_all_abilities) {
            Vec::new()
        } else {
            scene.seen.text(face).to_vec()
        };
        let granted = object.iter().flat_map(|object| &object.granted);
        text.extend(granted.map(|line| TextLine { text: format!("+ {line}"), unread: false }));
        let state = object.map(|object| piece::states(scene, object)).unwrap_or_default();
        let asked = object.filter(|_| scene.pointed.is_some()).zip(scene.draft);
        let why_not = asked.and_then(|(object, draft)| draft.why_not(object.id.into()));
        let state = state.iter().map(|state| parts::capitalized(state)).collect::<Vec<_>>().join(" · ");
        if dock.is_none() && !state.is_empty() {
            text.push(TextLine { text: format!("({state})"), unread: false });
        }
        let front = object.map_or_else(|| CardLook::of_face(face, &text), |object| piece::look(object, &text));
        // A name in the log finds its other face through a card that is in view.
        let card =
            object.or_else(|| scene.view.objects().find(|it| it.other_face.is_some() && it.face.name == face.name));
        let other_face = card.and_then(|card| card.other_face.as_ref());
        let other_text = other_face.map(|face| scene.seen.text(face));
        let front = CardLook { other: other_face.map(|face| &**face).zip(other_text.as_deref()), ..front };
        let back = front.other.filter(|_| !front.shows_both()).map(|(face, text)| CardLook::of_face(face, text));

        let keywords = object.map(|object| object.keywords).unwrap_or_default();
        match (dock, &scene.pointed) {
            (Some(dock), pointed) => {
                card::paint(ui.painter(), dock, &CardLook { tapped: false, ..front });
                parts::label(ui, dock, "preview", &format!("Preview: {}", front.name));
                if !state.is_empty() {
                    paint_state(ui, dock, &state);
                }
                why_not.inspect(|words| paint_why_not(ui.painter(), scene, dock, words));
                if let Some((_, anchor)) = pointed {
                    let large = back.map_or(dock, |back| card::preview(ui.ctx(), dock, &[back]).union(dock));
                    card::explain(ui.ctx(), large, *anchor, &front, keywords);
                    object.inspect(|object| super::explanation::of_object(ui.ctx(), scene, object, large, *anchor));
                }
            }
            (None, Some((_, anchor))) if anchor.is_positive() => {
                let crowded = anchor.right() + size::CARD_PREVIEW + size::GAP_LARGE > column.left();
                let anchor = if crowded { anchor.with_max_x(column.right()) } else { *anchor };
                let large = card::preview(ui.ctx(), anchor, &[front].into_iter().chain(back).collect::<Vec<_>>());
                let front_face = card::size(large.height() / size::CARD_ASPECT);
                let front_face = Rect::from_min_size(large.min + vec2(size::GAP, 0.0), front_face);
                why_not.inspect(|words| paint_why_not(&card::preview_painter(ui.ctx()), scene, front_face, words));
                card::explain(ui.ctx(), large, anchor, &front, keywords);
                object.inspect(|object| super::explanation::of_object(ui.ctx(), scene, object, large, anchor));
            }
            (None, _) => {}
        }
    }
}

/// Across the foot of the picture.
fn paint_why_not(painter: &egui::Painter, scene: &Scene, card: Rect, words: &str) {
    let (padding, width) = (vec2(size::GAP, size::GAP_SMALL), card.width() * 0.86);
    let laid =
        parts::cut(painter, words, theme::bold(size::TEXT_SMALL), scene.palette.warning, width - 2.0 * padding.x, 8);
    let foot = pos2(card.center().x, card.top() + card.height() * 0.54).round();
    let plate = Align2::CENTER_BOTTOM.anchor_size(foot, vec2(width, laid.size().y + 2.0 * padding.y));
    parts::plate(painter, plate, scene.palette.panel, egui::Stroke::new(1.0, scene.palette.warning));
    laid.paint(painter, (plate.min + padding).round());
}

/// Its state in words, over the picture.
fn paint_state(ui: &Ui, card: Rect, words: &str) {
    let padding = vec2(6.0, 3.0);
    let laid =
        parts::cut(ui.painter(), words, theme::bold(size::TEXT_SMALL - 1.0), colors::TITLE, card.width() * 0.7, 6);
    let corner = pos2(card.right() - card.width() * 0.07, card.top() + card.height() * 0.135).round();
    let plate = Align2::RIGHT_TOP.anchor_size(corner, laid.size() + 2.0 * padding);
    ui.painter().rect_filled(plate, size::GAP_SMALL, sizes::TAG_PLATE);
    laid.paint(ui.painter(), (plate.min + padding).round());
}
