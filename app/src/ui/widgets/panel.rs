//! Panels, modals, notices and the progress bar.

use egui::{Align2, Context, Frame, Id, InnerResponse, Margin, Modal, ModalResponse, Rect, Response, Role, Sense};
use egui::{Stroke, Ui, WidgetInfo, vec2};

use crate::ui::theme::{self, mix, size};

/// The frame of a panel, for those who want to change its margin or stroke.
pub fn panel_frame(ctx: &Context) -> Frame {
    let palette = theme::of(ctx);
    Frame::NONE
        .fill(palette.panel)
        .stroke(Stroke::new(1.0, palette.line))
        .corner_radius(size::RADIUS_PANEL)
        .inner_margin(size::PADDING)
}

/// A panel as wide as there is room for.
pub fn panel<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
    panel_frame(ui.ctx()).show(ui, |ui| {
        ui.set_width(ui.available_width());
        content(ui)
    })
}

/// A titled panel over a dimmed window. `should_close` on the result tells of Esc or a click beside it.
pub fn modal<R>(ctx: &Context, title: &str, width: f32, content: impl FnOnce(&mut Ui) -> R) -> ModalResponse<R> {
    let palette = theme::of(ctx);
    let margin = size::PADDING + size::GAP as i8;
    let frame = panel_frame(ctx).inner_margin(margin).shadow(palette.float_shadow());
    Modal::new(Id::unique(("modal", title))).frame(frame).backdrop_color(palette.backdrop).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 4.0 * f32::from(margin)).max(0.0));
        super::heading(ui, title);
        content(ui)
    })
}

/// A row of buttons from the right.
pub fn buttons<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    let row = vec2(ui.available_width(), size::BUTTON);
    ui.allocate_ui_with_layout(row, egui::Layout::right_to_left(egui::Align::Center), content).inner
}

/// A question in a modal. Gives the answer, once there is one.
pub fn ask(ctx: &Context, title: &str, yes: super::Button, no: &str, content: impl FnOnce(&mut Ui)) -> Option<bool> {
    let modal = modal(ctx, title, size::MODAL, |ui| {
        content(ui);
        ui.add_space(size::GAP);
        buttons(ui, |ui| (yes.show(ui).clicked(), super::Button::secondary(no).show(ui).clicked()))
    });
    let (yes, no) = modal.inner;
    (yes || no || modal.should_close()).then_some(yes)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Plain,
    Good,
    Warning,
    Error,
    Assisted,
}

/// A message in a tinted box, with a sign so that its tone is not told by colour alone.
pub fn notice(ui: &mut Ui, tone: Tone, text: &(impl ToString + ?Sized)) -> Response {
    notice_with_list(ui, tone, &text.to_string(), &[])
}

/// A [`notice`] with bulleted points under it.
pub fn notice_with_list(ui: &mut Ui, tone: Tone, text: &str, points: &[String]) -> Response {
    let palette = theme::of(ui.ctx());
    let (color, sign) = match tone {
        Tone::Plain => (palette.weak, "›"),
        Tone::Good => (palette.good, "✓"),
        Tone::Warning => (palette.warning, "⚠"),
        Tone::Error => (palette.harm, "✖"),
        Tone::Assisted => (palette.assisted, crate::ui::card::ASSISTED_SIGN),
    };
    let frame = Frame::NONE
        .fill(palette.tinted(color))
        .stroke(Stroke::new(1.0, mix(palette.panel, color, 0.35)))
        .corner_radius(size::RADIUS)
        .inner_margin(Margin::symmetric(12, 9));
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = size::GAP_SMALL;
        for (sign, text) in std::iter::once((sign, text)).chain(points.iter().map(|point| ("•", point.as_str()))) {
            ui.horizontal_top(|ui| {
                let (_, place) = ui.allocate_space(vec2(size::TEXT, size::TEXT_LARGE));
                ui.painter().text(place.center(), Align2::CENTER_CENTER, sign, theme::sans(size::TEXT), color);
                ui.add(egui::Label::new(text).wrap());
            });
        }
    });
    shown.response
}

/// A bar filled to `share`, or with a piece that wanders while the share is unknown.
pub fn progress(ui: &mut Ui, name: &str, share: Option<f32>) -> Response {
    let palette = theme::of(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), size::PROGRESS), Sense::hover());
    let value = share.map(|share| f64::from(share * 100.0).round());
    response.widget_info(|| WidgetInfo { value, ..WidgetInfo::labeled(Role::ProgressIndicator, true, name) });
    let (from, to) = match share {
        Some(share) => (0.0, share.clamp(0.01, 1.0)),
        None => {
            let from = 0.375 * (1.0 - (ui.input(|input| input.time) * 2.0).cos() as f32);
            (from, from + 0.25)
        }
    };
    let filled = Rect::from_min_max(rect.lerp_inside(vec2(from, 0.0)), rect.lerp_inside(vec2(to, 1.0)));
    ui.painter().rect_filled(rect, size::RADIUS, palette.hovered);
    ui.painter().rect_filled(filled, size::RADIUS, palette.accent);
    response
}
