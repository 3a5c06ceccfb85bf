//! Buttons.

use egui::{Color32, CursorIcon, Response, Role, Sense, Stroke, StrokeKind, Ui, Widget, WidgetInfo, vec2};

use crate::ui::card::{SymbolText, spoken};
use crate::ui::theme::{self, mix, size};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Main,
    Secondary,
    Quiet,
    Harmful,
}

/// `Button::main("Resolve").key("Space").show(ui)`. Symbols in braces in the label are painted.
#[must_use]
pub struct Button<'a> {
    kind: Kind,
    label: &'a str,
    name: Option<&'a str>,
    key: Option<&'a str>,
    width: f32,
    height: f32,
    rows: usize,
    enabled: bool,
}

impl<'a> Button<'a> {
    fn new(kind: Kind, label: &'a str) -> Self {
        Button { kind, label, name: None, key: None, width: 0.0, height: size::BUTTON, rows: usize::MAX, enabled: true }
    }

    /// The one thing that a screen invites.
    pub fn main(label: &'a str) -> Self {
        Button::new(Kind::Main, label)
    }

    pub fn secondary(label: &'a str) -> Self {
        Button::new(Kind::Secondary, label)
    }

    /// Only text until it is pointed at.
    pub fn quiet(label: &'a str) -> Self {
        Button::new(Kind::Quiet, label)
    }

    /// For attacking, and for what can't be taken back.
    pub fn harmful(label: &'a str) -> Self {
        Button::new(Kind::Harmful, label)
    }

    /// The name for screen readers, where the label alone says too little.
    pub fn name(self, name: &'a str) -> Self {
        Button { name: Some(name), ..self }
    }

    /// Shows the key that does the same. The caller listens for it.
    pub fn key(self, key: &'a str) -> Self {
        Button { key: Some(key), ..self }
    }

    /// At least this wide.
    pub fn width(self, width: f32) -> Self {
        Button { width, ..self }
    }

    /// Cuts a long label off, where it would wrap.
    pub fn one_row(self) -> Self {
        Button { rows: 1, ..self }
    }

    pub fn large(self) -> Self {
        Button { height: size::BUTTON_LARGE, ..self }
    }

    pub fn small(self) -> Self {
        Button { height: size::ROW, ..self }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Button { enabled, ..self }
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        ui.add_enabled(self.enabled, |ui: &mut Ui| self.paint(ui))
    }

    fn paint(&self, ui: &mut Ui) -> Response {
        let palette = theme::of(ui.ctx());
        let (fill, lit, edge, ink) = match self.kind {
            Kind::Main => (palette.accent, mix(palette.accent, palette.text, 0.25), None, palette.on_accent),
            Kind::Harmful => (palette.harm, mix(palette.harm, palette.text, 0.25), None, palette.on_accent),
            Kind::Secondary => (palette.raised, palette.hovered, Some(palette.line), palette.text),
            Kind::Quiet => (Color32::TRANSPARENT, palette.hovered, None, palette.weak),
        };
        let font = theme::bold(match self.height {
            size::BUTTON_LARGE => size::TEXT_LARGE,
            size::ROW => size::TEXT_SMALL,
            _ => size::TEXT,
        });
        let padding = vec2(if self.rows == 1 { size::GAP } else { self.height * 0.4 }, size::GAP_SMALL);
        let key_font = theme::sans(size::TEXT_SMALL);
        let key = self.key.map(|key| ui.painter().layout_no_wrap(key.into(), key_font, ink.gamma_multiply(0.75)));
        let key_width = key.as_ref().map_or(0.0, |key| key.size().x + size::GAP);
        let room = ui.max_rect().width().max(self.width).max(4.0 * self.height) - 2.0 * padding.x - key_width;
        let label = SymbolText::of_spans(ui.painter(), [(self.label, font)], ink, room, self.rows);
        let content = label.size() + vec2(key_width, 0.0);

        let wanted = (content + 2.0 * padding).max(vec2(self.width, self.height));
        let (rect, response) = ui.allocate_exact_size(wanted, Sense::click());
        let name = || spoken(self.name.unwrap_or(self.label));
        response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name()));

        let fill = mix(fill, lit, super::hover_share(ui, &response));
        let body = if response.is_pointer_button_down_on() { rect.shrink(1.0) } else { rect };
        let edge = edge.map_or(Stroke::NONE, |color| Stroke::new(1.0, color));
        ui.painter().rect(body, size::RADIUS, fill, edge, StrokeKind::Inside);
        let corner = rect.center() - content / 2.0;
        label.paint(ui.painter(), corner);
        if let Some(key) = key {
            ui.painter().galley(corner + vec2(label.size().x + size::GAP, (content.y - key.size().y) / 2.0), key, ink);
        }
        super::focus_ring(ui, &response, size::RADIUS);
        response.on_hover_cursor(CursorIcon::PointingHand)
    }
}

impl Widget for Button<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        self.show(ui)
    }
}
