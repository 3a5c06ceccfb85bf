//! Zooming into the boards, and panning over them. Cards are laid out afresh, so they stay sharp.

use egui::{Id, PointerButton, Rect, Sense, Ui, Vec2};

use super::parts;
use crate::ui::theme::table as sizes;
use crate::ui::widgets::Chip;

#[derive(Clone, Copy)]
pub struct Camera {
    pub zoom: f32,
    /// How far the enlarged boards reach past the window's top left corner.
    pan: Vec2,
    focused: Option<Id>,
    /// What a zoom by key keeps in place: the keyboard's outline, or else the middle of the window.
    pivot: Vec2,
}

impl Default for Camera {
    fn default() -> Camera {
        Camera { zoom: 1.0, pan: Vec2::ZERO, focused: None, pivot: Vec2::ZERO }
    }
}

impl Camera {
    pub fn zoom_by_key(&mut self, factor: f32) {
        self.zoom_by(factor, self.pivot);
    }

    /// Keeps what lies at `pivot` in the window where it is.
    fn zoom_by(&mut self, factor: f32, pivot: Vec2) {
        let zoom = (self.zoom * factor).clamp(1.0, sizes::ZOOM_MOST);
        self.pan = (self.pan + pivot) * zoom / self.zoom - pivot;
        self.zoom = if zoom < 1.01 { 1.0 } else { zoom };
    }

    /// Follows the pointer, and gives the part of the table that is seen through `window`.
    pub fn open(&mut self, ui: &mut Ui, name: &str, window: Rect) -> Ui {
        let mut ui = parts::region(ui, ("camera", name), window);
        if let Some(at) = ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(window)) {
            self.zoom_by(ui.input(|input| input.zoom_delta()), at - window.min);
            self.pan -= ui.input(|input| if input.pointer.middle_down() { input.pointer.delta() } else { Vec2::ZERO });
        }
        if self.zoom > 1.0 {
            let drag = ui.interact(window, ui.scope_id().with("pan"), Sense::DRAG);
            if drag.dragged_by(PointerButton::Primary) {
                self.pan -= drag.drag_delta();
            }
            ui.shrink_clip_rect(window);
        }
        self.pan = self.pan.clamp(Vec2::ZERO, window.size() * (self.zoom - 1.0));
        ui
    }

    /// Where a part of the window lies now.
    pub fn place(&self, window: Rect, part: Rect) -> Rect {
        let min = window.min + (part.min - window.min) * self.zoom - self.pan;
        Rect::from_min_size(min.round(), (part.size() * self.zoom).round())
    }

    /// After the boards: takes what they left of the wheel, and brings the keyboard's outline into sight if it is
    /// `on` one of them.
    pub fn close(&mut self, ui: &mut Ui, window: Rect, on: Option<Id>) {
        let newly = std::mem::replace(&mut self.focused, on) != on;
        let outlined = on.and_then(|id| ui.ctx().read_response(id)).map(|outlined| outlined.rect);
        self.pivot = window.clamp(outlined.unwrap_or(window).center()) - window.min;
        if self.zoom == 1.0 {
            return;
        }
        let before = self.pan;
        if ui.rect_contains_pointer(window) {
            self.pan -= ui.input(|input| input.smooth_scroll_delta);
        }
        if let Some(outlined) = outlined.filter(|_| newly) {
            self.pan += (outlined.max - window.max).max(Vec2::ZERO);
            self.pan = self.pan.min(before + (outlined.min - window.min));
        }
        if self.pan != before {
            ui.ctx().request_repaint();
        }
        let corner = Rect::from_min_max(window.max - sizes::ZOOM_CHIP, window.max);
        let corner = &mut parts::region(ui, (ui.scope_id(), "zoom"), corner);
        let label = format!("{:.0}% ✖", self.zoom * 100.0);
        if Chip::new(&label).name("Zoom out all the way").selected(true).show(corner).clicked() {
            *self = Camera::default();
        }
    }
}
