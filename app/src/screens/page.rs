//! The frame of a screen: a header with the way back, and a body of limited width.

use egui::{Align, Key, Label, Layout, Rect, RichText, ScrollArea, Ui, UiBuilder, Vec2, vec2};

use crate::ui::theme::{self, size};
use crate::ui::widgets::Button;
pub use crate::ui::widgets::buttons;

pub struct Page {
    /// Whether the player asked to go back.
    pub back: bool,
    pub body: Ui,
}

pub fn within(ui: &mut Ui, name: &str, rect: Rect, layout: Layout) -> Ui {
    ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect).layout(layout))
}

pub fn column(ui: &mut Ui, name: &str, rect: Rect) -> Ui {
    within(ui, name, rect, Layout::top_down(Align::Min))
}

impl Page {
    /// `actions` are laid out from the header's right end.
    pub fn new(ui: &mut Ui, title: &str, width: f32, actions: impl FnOnce(&mut Ui)) -> Page {
        let room = ui.max_rect().shrink2(vec2(size::PAGE_MARGIN, size::GAP_LARGE));
        let page = Rect::from_center_size(room.center(), vec2(room.width().min(width), room.height()));
        let (header, body) = page.split_top_bottom_at_y(page.top() + size::BUTTON_LARGE);

        let mut right = within(ui, "actions", header, Layout::right_to_left(Align::Center));
        actions(&mut right);
        let rest = header.with_max_x(right.min_rect().left() - size::GAP);
        let mut left = within(ui, "title", rest, Layout::left_to_right(Align::Center));
        let clicked = Button::secondary("←").name("Back").show(&mut left).clicked();
        left.add_space(size::GAP_SMALL);
        left.add(Label::new(RichText::new(title).font(theme::serif_bold(size::HEADING))).truncate());

        let body = column(ui, "body", body.with_min_y(body.top() + size::GAP_LARGE));
        Page { back: clicked || escaped(ui), body }
    }
}

/// Esc goes back, unless it closes a modal or leaves a field.
fn escaped(ui: &Ui) -> bool {
    let id = egui::Id::unique("escape is taken");
    let taken = crate::ui::widgets::is_covered(ui.ctx()) || ui.ctx().text_edit_focused();
    // A field has lost the focus before the frame in which Esc arrives, so the last frame decides.
    let was_taken = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default::<bool>(id), taken));
    !taken && !was_taken && ui.input(|input| input.key_pressed(Key::Escape))
}

/// The body in two parts: the main one, and a narrow one at the right.
pub fn with_side(body: &mut Ui) -> (Ui, Ui) {
    let room = body.max_rect();
    let x = (room.right() - (room.width() * 0.27).max(size::COLUMN + size::PAGE_MARGIN)).round();
    (column(body, "main", room.with_max_x(x - size::GAP_LARGE)), column(body, "side", room.with_min_x(x)))
}

pub fn scroll<R>(ui: &mut Ui, name: &str, content: impl FnOnce(&mut Ui) -> R) -> R {
    ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, content).inner
}

/// How many tiles at least `least` wide fit side by side, and their width.
pub fn fit(ui: &Ui, least: f32) -> (usize, f32) {
    let room = ui.available_width() + size::GAP_LARGE;
    let columns = (room / (least + size::GAP_LARGE)).floor().max(1.0);
    (columns as usize, (room / columns - size::GAP_LARGE).floor())
}

/// Takes room for `count` tiles in rows of `columns`, and gives each one's place.
pub fn grid(ui: &mut Ui, count: usize, columns: usize, tile: Vec2) -> Vec<Rect> {
    let step = tile + Vec2::splat(size::GAP_LARGE);
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), count.div_ceil(columns) as f32 * step.y - size::GAP));
    let corner = |at: usize| room.min + vec2((at % columns) as f32, (at / columns) as f32) * step;
    (0..count).map(|at| Rect::from_min_size(corner(at), tile)).collect()
}
