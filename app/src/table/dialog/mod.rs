//! Dialogs, for questions that can't be answered on the table. They leave the preview and the prompt in sight.

pub mod cards;
mod divide;
mod order;
mod pick;

use egui::{Align, Align2, Area, Context, Id, Layout, Order, Rect, Role, ScrollArea, Sense, Ui, Vec2, vec2};
use rummage_engine::rules::{Entity, ObjectId, Purpose, Shape, Verb};

use super::chart::LifeHistory;
use super::draft::{Draft, Work};
use super::scene::Scene;
use super::{answer_buttons, ending, panel};
use crate::ui::card::paragraph;
use crate::ui::theme::{self, size};
use crate::ui::widgets;

/// The height that a dialog's title, search field and buttons take.
const CHROME: f32 = 210.0;

/// Whether the question, or the end of the game, has a dialog.
pub fn is_wanted(scene: &Scene) -> bool {
    scene.seen.is_over_for_me()
        || scene.draft.is_some_and(|draft| match &draft.work {
            Work::Pick(picking) => !picking.on_table,
            Work::Order(_) | Work::Divide(_) => true,
            _ => matches!(draft.question.prompt.shape, Shape::YesNo { .. }) && !on_show(scene, draft).is_empty(),
        })
}

pub fn is_open(scene: &Scene) -> bool {
    is_wanted(scene) && !scene.controls.tucked && scene.controls.browsing.is_none() && !scene.status.is_held()
}

/// Whether the question's dialog has a search field.
pub fn has_search(draft: &Draft) -> bool {
    let prompt = &draft.question.prompt;
    let Shape::Pick(pick) = &prompt.shape else { return false };
    matches!(prompt.purpose, Purpose::Select(Verb::Search, _))
        || pick.candidates.len().max(prompt.shown.len()) >= cards::SEARCHABLE
}

pub fn shows_hand(scene: &Scene) -> bool {
    let purpose = scene.draft.map(|draft| &draft.question.prompt.purpose);
    is_open(scene) && matches!(purpose, Some(Purpose::KeepHand { .. } | Purpose::Bottom))
}

/// The cards that a yes-or-no question is about.
fn on_show(scene: &Scene, draft: &Draft) -> Vec<ObjectId> {
    let prompt = &draft.question.prompt;
    match prompt.purpose {
        Purpose::KeepHand { .. } => scene.seen.near().iter().flat_map(|me| &me.hand).map(|card| card.id).collect(),
        Purpose::CastNow { card, .. } if prompt.shown.is_empty() => vec![card],
        _ => prompt.shown.clone(),
    }
}

pub fn show(ctx: &Context, scene: &mut Scene, stage: Rect, search: &mut String, lives: &LifeHistory) {
    if !is_open(scene) {
        return;
    }
    let Some(draft) = scene.draft.filter(|_| !scene.seen.is_over_for_me()) else {
        return ending::show(ctx, scene, stage, lives);
    };
    let room = room(stage) - vec2(0.0, if draft.question.wording.note.is_empty() { 0.0 } else { size::ROW });
    let shown: Vec<Vec<Entity>> = on_show(scene, draft).into_iter().map(|card| vec![card.into()]).collect();
    let width = match (&draft.work, &draft.question.prompt.shape) {
        (Work::Pick(_), Shape::Pick(pick)) => pick::width(scene, draft, pick, room),
        (Work::Order(_) | Work::Divide(_), _) => size::MODAL + 80.0,
        _ => cards::Grid::new(shown.len(), room).width(),
    };
    let question = &draft.question.wording.question;
    frame(ctx, stage, ("question", draft.question.number), question, width, |ui| {
        panel::source(ui, scene, draft);
        let (asked, more) = question.split_once('\n').unwrap_or((question, ""));
        title(ui, asked);
        for line in [more, &draft.question.wording.note].into_iter().filter(|line| !line.is_empty()) {
            paragraph(ui, line, theme::sans(size::TEXT), scene.palette.weak);
        }
        match (&draft.work, &draft.question.prompt.shape) {
            (Work::Pick(picking), Shape::Pick(pick)) => pick::show(ui, scene, draft, (pick, picking), room, search),
            (Work::Order(order), Shape::Order(items)) => {
                scroll(ui, room, |ui| order::show(ui, scene, draft, items, order))
            }
            (Work::Divide(parts), Shape::Divide(divide)) => {
                scroll(ui, room, |ui| divide::show(ui, scene, draft, divide, parts));
            }
            _ => scroll(ui, room, |ui| cards::Grid::new(shown.len(), room).show(ui, scene, &shown)),
        }
        footer(ui, |ui| answer_buttons::row(ui, scene));
    });
}

/// The most that a dialog's content may take.
pub fn room(stage: Rect) -> Vec2 {
    stage.size() - vec2(4.0 * f32::from(size::PADDING), CHROME)
}

/// Where the open dialog was drawn.
#[derive(Clone, Copy)]
struct Place {
    dialog: Id,
    stage: Rect,
    pass: u64,
    rect: Rect,
    /// It has come to rest, and its corner stays from now on, whatever becomes of its content.
    is_settled: bool,
}

/// A panel that opens in the middle of the dimmed stage. Tells whether the player clicked beside it.
pub fn frame(
    ctx: &Context,
    stage: Rect,
    id: (&str, u64),
    name: &str,
    width: f32,
    content: impl FnOnce(&mut Ui),
) -> bool {
    let palette = theme::of(ctx);
    let veil = Area::new(Id::unique("table veil")).order(Order::Middle).fixed_pos(stage.min).fade_in(false);
    let veil = veil.sense(Sense::CLICK).accessible_name("Behind the dialog").show(ctx, |ui| {
        ui.painter().rect_filled(stage, size::RADIUS_PANEL, palette.backdrop.gamma_multiply(0.8));
        ui.allocate_space(stage.size());
    });
    let (dialog, memory, pass) = (Id::unique(id), Id::unique("dialog place"), ctx.cumulative_pass_nr());
    let before = ctx.data(|data| data.get_temp::<Place>(memory));
    let before = before.filter(|it| it.dialog == dialog && it.stage == stage && it.pass + 1 == pass);
    let area = Area::new(dialog).order(Order::Middle);
    let area = match before.filter(|it| it.is_settled) {
        Some(place) => area.pivot(Align2::LEFT_TOP).fixed_pos(place.rect.min),
        None => area.pivot(Align2::CENTER_CENTER).fixed_pos(stage.center()),
    };
    let area = area.constrain_to(stage).fade_in(false).role(Role::Dialog).accessible_name(format!("Dialog: {name}"));
    ctx.set_sublayer(veil.response.layer_id, area.layer());
    let shown = area.show(ctx, |ui| {
        widgets::panel_frame(ctx).shadow(palette.float_shadow()).show(ui, |ui| {
            ui.set_width(width.max(size::MODAL).min(room(stage).x));
            ui.set_max_height(stage.height());
            content(ui);
        });
    });
    let rect = shown.response.rect;
    let is_settled = before.is_some_and(|it| it.is_settled || it.rect == rect);
    ctx.data_mut(|data| data.insert_temp(memory, Place { dialog, stage, pass, rect, is_settled }));
    if !is_settled {
        ctx.request_repaint();
    }
    veil.response.clicked()
}

pub fn title(ui: &mut Ui, text: &str) {
    paragraph(ui, text, theme::bold(size::TEXT_LARGE), theme::of(ui.ctx()).text);
}

pub fn scroll(ui: &mut Ui, room: Vec2, content: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().max_height(room.y).auto_shrink([false, true]).show(ui, content);
}

/// Buttons, from right to left.
pub fn footer(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    let row = vec2(ui.available_width(), size::BUTTON_LARGE);
    ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), content);
}
