//! The controls that every screen is built from. Each sizes, senses, names itself for screen readers and paints.

mod avatar;
mod button;
mod chip;
pub mod form;
mod menu;
mod panel;
mod text;
mod toast;

pub use avatar::{avatar, paint_avatar};
pub use button::Button;
pub use chip::Chip;
pub use menu::menu_entry;
pub use panel::{Tone, ask, buttons, modal, notice, notice_with_list, panel, panel_frame, progress};
pub use text::{caption, heading, strong, text_edit, text_field, weak};
pub use toast::{show_toasts, toast};

use egui::{CornerRadius, Response, Stroke, StrokeKind, Ui};

use crate::ui::theme::{self, size};

/// Whether a dialog or a menu is open over the screen.
pub fn is_covered(ctx: &egui::Context) -> bool {
    ctx.memory(|memory| memory.top_modal_layer().is_some()) || egui::Popup::is_any_open(ctx)
}

/// Outlines a control while it has the keyboard.
pub fn focus_ring(ui: &Ui, response: &Response, radius: impl Into<CornerRadius>) {
    if response.has_focus() {
        let stroke = Stroke::new(size::OUTLINE, theme::of(ui.ctx()).text);
        ui.painter().rect_stroke(response.rect.expand(1.0), radius, stroke, StrokeKind::Outside);
    }
}

/// From 0 to 1 as the pointer comes to a control.
pub fn hover_share(ui: &Ui, response: &Response) -> f32 {
    ui.ctx().animate_bool_with_time(response.id, response.hovered(), ui.style().animation_time)
}
