//! Short messages that come and go over any screen. Screen readers speak them as they come.

use std::time::Duration;

use egui::accesskit::Live;
use egui::{Align2, Area, Context, Id, Order, Role, WidgetInfo, vec2};

use super::Tone;
use crate::ui::theme::{self, size, time};

const SHOWN: usize = 3;
const LETTERS_A_SECOND: f64 = 25.0;

#[derive(Clone)]
struct Toast {
    tone: Tone,
    text: String,
    until: f64,
}

fn id() -> Id {
    Id::unique("toasts")
}

pub fn toast(ctx: &Context, tone: Tone, text: impl ToString) {
    let text = text.to_string();
    let until = ctx.input(|input| input.time) + time::TOAST + text.len() as f64 / LETTERS_A_SECOND;
    ctx.data_mut(|data| {
        let toasts = data.get_temp_mut_or_default::<Vec<Toast>>(id());
        toasts.retain(|old| old.text != text && (old.tone, tone) != (Tone::Plain, Tone::Plain));
        toasts.push(Toast { tone, text, until });
        toasts.drain(..toasts.len().saturating_sub(SHOWN));
    });
    ctx.request_repaint();
}

/// They take no clicks, so that they are never in the way.
pub fn show_toasts(ctx: &Context) {
    let now = ctx.input(|input| input.time);
    let toasts = ctx.data_mut(|data| {
        let toasts = data.get_temp_mut_or_default::<Vec<Toast>>(id());
        toasts.retain(|toast| toast.until > now);
        toasts.clone()
    });
    let Some(next) = toasts.iter().map(|toast| toast.until).reduce(f64::min) else { return };
    ctx.request_repaint_after(Duration::from_secs_f64(next - now));
    let area = Area::new(id()).order(Order::Tooltip).interactable(false).fade_in(false);
    area.anchor(Align2::CENTER_TOP, vec2(0.0, size::GAP_LARGE)).show(ctx, |ui| {
        ui.set_width(size::MODAL);
        for toast in toasts {
            let frame = egui::Frame::NONE.corner_radius(size::RADIUS).shadow(theme::of(ctx).float_shadow());
            let response = frame.show(ui, |ui| super::notice(ui, toast.tone, &toast.text)).response;
            let response = ui.interact(response.rect, id().with(&toast.text), egui::Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(Role::Status, true, &toast.text));
            ctx.accesskit_node_builder(response.id, |node| node.set_live(Live::Polite));
        }
    });
}
