//! Cards that were just revealed, or that this player looked at.

use egui::{Rect, Sense, Ui, Vec2, vec2};
use rummage_engine::rules::{Happening, LogLine, Span};

use super::badges::Tags;
use super::log::words;
use super::parts;
use super::scene::{Pointed, Scene};
use crate::ui::card::{self, CardLook};
use crate::ui::theme::{card as colors, size, time};

/// The log names them all.
const MOST: usize = 16;

#[derive(Default)]
pub struct ShownCards {
    line: Option<LogLine>,
    since: Option<f64>,
}

impl ShownCards {
    pub fn follow(&mut self, log: &[LogLine]) {
        let shows_cards = |line: &&LogLine| line.about.happening == Happening::Showing && line.cards().next().is_some();
        if let Some(line) = log.iter().rfind(shows_cards) {
            *self = ShownCards { line: Some(line.clone()), since: None };
        }
    }

    /// Whether there are any, once those that have had their time are gone.
    pub fn any(&mut self, ui: &Ui, scene: &Scene) -> bool {
        let Some(line) = &self.line else { return false };
        let now = ui.input(|input| input.time);
        let left =
            time::CARDS_SHOWN[usize::from(line.about.by == scene.view.seat)] - (now - *self.since.get_or_insert(now));
        if left > 0.0 {
            ui.ctx().request_repaint_after_secs(left as f32);
        } else {
            self.line = None;
        }
        self.line.is_some()
    }

    /// They stay while the pointer is on them.
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, rect: Rect) {
        let Some(line) = &self.line else { return };
        if ui.rect_contains_pointer(rect) {
            self.since = None;
        }
        let ui = &mut parts::pane(ui, "shown", rect);
        let heading = line.spans.iter().take_while(|span| !matches!(span, Span::Card(_))).cloned().collect();
        let heading = words::text(scene, &LogLine::new(line.kind, heading));
        let all = line.cards().count();
        let share = if all > MOST { format!(" ({MOST} of {all} shown)") } else { String::new() };
        let is_closed = parts::closable_title(ui, &format!("{}{share}", heading.trim_end()), "Put the cards away", "");
        let (room, count) = (ui.available_rect_before_wrap(), all.min(MOST));
        let width = |across: usize| {
            let each =
                (room.size() + Vec2::splat(size::GAP_SMALL)) / vec2(across as f32, count.div_ceil(across) as f32);
            (each.x - size::GAP_SMALL).min((each.y - size::GAP_SMALL) / size::CARD_ASPECT).floor()
        };
        let across = (1..=count).max_by(|a, b| width(*a).total_cmp(&width(*b))).unwrap_or(1);
        let step = card::size(width(across)) + Vec2::splat(size::GAP_SMALL);
        let corner = room.center()
            - (step * vec2(across as f32, count.div_ceil(across) as f32) - Vec2::splat(size::GAP_SMALL)) / 2.0;
        for (place, (face, copies)) in line.cards().take(MOST).enumerate() {
            let at = (corner + step * vec2((place % across) as f32, (place / across) as f32)).round();
            let (rect, text) = (Rect::from_min_size(at, card::size(width(across))), scene.seen.text(face));
            let response = ui.interact(rect, ui.scope_id().with(place), Sense::hover());
            let look = CardLook::of_face(face, &text);
            response.widget_info(|| {
                egui::WidgetInfo::labeled(egui::Role::Image, true, format!("Shown: {}", look.spoken()))
            });
            card::paint(ui.painter(), rect, &look);
            if copies > 1 {
                Tags::on(ui.painter(), rect).put(
                    rect.left_bottom(),
                    egui::Align2::LEFT_BOTTOM,
                    &format!("×{copies}"),
                    colors::TITLE,
                );
            }
            scene.point(&response, || Pointed::Face(face.clone()));
        }
        if is_closed {
            self.line = None;
        }
    }
}
