//! Chips: a word or two in a pill.

use egui::{Color32, CursorIcon, Response, Role, Sense, Ui, Widget, WidgetInfo, vec2};

use crate::ui::card::{SymbolText, spoken};
use crate::ui::theme::{self, mix, size};

/// A fact, or with [`Chip::selected`] a choice. Symbols in braces in the label are painted.
#[must_use]
pub struct Chip<'a> {
    label: &'a str,
    name: Option<&'a str>,
    color: Option<Color32>,
    selected: Option<bool>,
    clickable: bool,
}

impl<'a> Chip<'a> {
    pub fn new(label: &'a str) -> Self {
        Chip { label, name: None, color: None, selected: None, clickable: false }
    }

    pub fn color(self, color: Color32) -> Self {
        Chip { color: Some(color), ..self }
    }

    /// The name for screen readers, where the label alone says too little.
    pub fn name(self, name: &'a str) -> Self {
        Chip { name: Some(name), ..self }
    }

    pub fn clickable(self) -> Self {
        Chip { clickable: true, ..self }
    }

    /// Makes it a choice that is on or off.
    pub fn selected(self, selected: bool) -> Self {
        Chip { selected: Some(selected), clickable: true, ..self }
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        let palette = theme::of(ui.ctx());
        let (fill, ink) = match (self.selected, self.color) {
            (Some(true), color) => (color.unwrap_or(palette.accent), palette.on_accent),
            (_, Some(color)) => (mix(palette.panel, color, 0.16), color),
            (_, None) => (palette.raised, palette.weak),
        };
        let label = SymbolText::new(ui.painter(), self.label, theme::bold(size::TEXT_SMALL), ink, f32::INFINITY);
        let height = if self.clickable { size::ROW } else { size::CHIP };
        let sense = if self.clickable { Sense::click() } else { Sense::hover() };
        let (rect, response) = ui.allocate_exact_size(vec2(label.size().x + height * 0.8, height), sense);
        response.widget_info(|| {
            let name = spoken(self.name.unwrap_or(self.label));
            match self.selected {
                Some(selected) => WidgetInfo::selected(Role::Button, ui.is_enabled(), selected, name),
                None if self.clickable => WidgetInfo::labeled(Role::Button, ui.is_enabled(), name),
                None => WidgetInfo::labeled(Role::Label, ui.is_enabled(), name),
            }
        });

        let lit = if self.clickable { super::hover_share(ui, &response) } else { 0.0 };
        ui.painter().rect_filled(rect, height / 2.0, mix(fill, palette.text, 0.12 * lit));
        label.paint(ui.painter(), rect.center() - label.size() / 2.0);
        super::focus_ring(ui, &response, height / 2.0);
        if self.clickable { response.on_hover_cursor(CursorIcon::PointingHand) } else { response }
    }
}

impl Widget for Chip<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        self.show(ui)
    }
}
