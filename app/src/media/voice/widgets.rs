//! What shows voice: the light on an avatar, the level meter, and a volume.

use std::ops::RangeInclusive;
use std::time::Duration;

use egui::{Color32, Context, Id, Rect, Role, Sense, Slider, Ui, WidgetInfo, vec2};
use rummage_net::chat::Channel;
use rummage_voice::QUIETEST;

use super::Voice;
use crate::ui::options::voice::{LOUDEST, Mode, VoiceOptions};
use crate::ui::theme::{self, size};

const METER_EVERY: Duration = Duration::from_millis(80);

type Lit = Vec<(usize, Channel)>;

fn id() -> Id {
    Id::unique("speaking seats")
}

pub(super) fn light_seats(ctx: &Context, seats: Lit) {
    ctx.data_mut(|data| data.insert_temp(id(), seats));
}

/// Speech for some listeners only has a colour of its own.
pub fn color(ctx: &Context, channel: Channel) -> Color32 {
    if channel == Channel::Table { theme::of(ctx).good } else { theme::of(ctx).gold }
}

/// Lights the avatar in this square while its seat speaks.
pub fn halo(ui: &Ui, avatar: Rect, seat: usize, name: &str) {
    let lit = ui.data_mut(|data| data.get_temp_mut_or_default::<Lit>(id()).iter().find(|it| it.0 == seat).copied());
    let Some((_, channel)) = lit else { return };
    let (color, radius) = (color(ui.ctx(), channel), avatar.width() / 2.0);
    ui.painter().circle(avatar.center(), radius - 1.5, color.gamma_multiply(0.22), (3.0, color));
    ui.painter().circle_stroke(avatar.center(), radius + 1.5, (3.0, color.gamma_multiply(0.35)));
    let response = ui.interact(avatar, id().with(seat), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name} is speaking")));
}

/// The microphone's level, with a mark where a voice starts to be sent.
pub fn meter(ui: &mut Ui, voice: &Voice, options: &VoiceOptions, width: f32) {
    let (palette, level) = (theme::of(ui.ctx()), voice.level());
    let share = |level: f32| (1.0 - level / QUIETEST).clamp(0.0, 1.0);
    let (rect, response) = ui.allocate_exact_size(vec2(width, size::ROW), Sense::hover());
    let value = Some(f64::from(100.0 * share(level)).round());
    response
        .widget_info(|| WidgetInfo { value, ..WidgetInfo::labeled(Role::ProgressIndicator, true, "Microphone level") });
    let bar = Rect::from_center_size(rect.center(), vec2(width, size::PROGRESS));
    let x = |level| bar.left() + width * share(level);
    let threshold = (options.mode == Mode::Activated).then_some(f32::from(options.threshold));
    let color = if threshold.is_none_or(|threshold| level > threshold) { palette.good } else { palette.faint };
    ui.painter().rect_filled(bar, size::RADIUS, palette.line);
    ui.painter().rect_filled(bar.with_max_x(x(level)), size::RADIUS, color);
    if let Some(threshold) = threshold {
        ui.painter().vline(x(threshold), bar.expand(size::GAP_SMALL).y_range(), (size::OUTLINE, palette.text));
    }
    if voice.is_running() {
        ui.ctx().request_repaint_after(METER_EVERY);
    }
}

/// A slider with its value after it.
pub fn slider<T: egui::emath::Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    range: RangeInclusive<T>,
    unit: &str,
    width: f32,
) {
    (ui.spacing_mut().slider_width, ui.spacing_mut().interact_size.y) = (width, size::ROW);
    let step = if unit == "%" { 5.0 } else { 1.0 };
    ui.add(Slider::new(value, range).step_by(step).show_value(false)).accessible_name(name);
    crate::ui::widgets::weak(ui, &format!("{}{unit}", value.to_f64()).replace('-', "−"));
}

pub fn volume(ui: &mut Ui, name: &str, percent: &mut u8, width: f32) {
    slider(ui, name, percent, 0..=LOUDEST, "%", width);
}
