//! Text in the window's few voices.

use egui::{Margin, Response, RichText, TextEdit, Ui};

use crate::ui::theme::{self, size};

pub fn heading(ui: &mut Ui, text: &str) -> Response {
    ui.label(RichText::new(text).font(theme::serif_bold(size::HEADING)))
}

/// The small title of a group.
pub fn caption(ui: &mut Ui, text: &str) -> Response {
    let color = theme::of(ui.ctx()).faint;
    ui.label(RichText::new(text).font(theme::bold(size::TEXT_SMALL)).extra_letter_spacing(0.4).color(color))
}

pub fn strong(ui: &mut Ui, text: &str) -> Response {
    ui.label(RichText::new(text).font(theme::bold(size::TEXT_LARGE)))
}

pub fn weak(ui: &mut Ui, text: &str) -> Response {
    ui.label(RichText::new(text).color(theme::of(ui.ctx()).weak))
}

/// A line to type in. `name` is for screen readers, and `hint` shows while it is empty.
pub fn text_field(ui: &mut Ui, text: &mut String, name: &str, hint: &str, width: f32) -> Response {
    ui.add(text_edit(text, hint, width)).accessible_name(name)
}

/// The same, yet to be added and named.
pub fn text_edit<'a>(text: &'a mut String, hint: &'a str, width: f32) -> TextEdit<'a> {
    TextEdit::singleline(text).hint_text(hint).desired_width(width).margin(Margin::symmetric(10, 8))
}
