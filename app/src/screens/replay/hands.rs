//! The other players' hands, in a row above a replay's table.

use egui::{Rect, Role, Sense, Ui, WidgetInfo, vec2};
use rummage_engine::rules::PlayerView;

use crate::table;
use crate::ui::card::{self, CardLook, SymbolText};
use crate::ui::theme::{self, size};
use crate::ui::widgets;

pub fn show(ui: &mut Ui, table: &table::Screen) {
    let view = table.view();
    let near = view.seat.unwrap_or_default().index();
    let in_turn_order = view.players.iter().cycle().skip(near + 1).take(view.players.len().saturating_sub(1));
    let others: Vec<&PlayerView> = in_turn_order.filter(|player| player.lost.is_none()).collect();
    let height = size::CHIP + card::size(size::OPEN_HAND_CARD).y;
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), height));
    let row = row.shrink2(vec2(size::GAP, 0.0));
    let width = (row.width() + size::GAP_LARGE) / others.len().max(1) as f32;
    for (place, player) in others.into_iter().enumerate() {
        let corner = row.min + vec2(place as f32 * width, 0.0);
        hand(ui, table, Rect::from_min_size(corner, vec2(width - size::GAP_LARGE, height)), player);
    }
}

fn hand(ui: &Ui, table: &table::Screen, room: Rect, player: &PlayerView) {
    let seat = player.id.index();
    let title = format!("{} {}'s hand: {}", theme::seat_shape(seat), player.name, player.hand.len());
    let spans = [(title.as_str(), theme::bold(size::TEXT_SMALL))];
    let title = SymbolText::of_spans(ui.painter(), spans, theme::of(ui.ctx()).seat(seat), room.width(), 1);
    title.paint(ui.painter(), room.min + vec2(0.0, size::GAP_SMALL));

    let card = card::size(size::OPEN_HAND_CARD);
    let step = ((room.width() - card.x) / player.hand.len().saturating_sub(1).max(1) as f32).clamp(0.0, card.x + 2.0);
    for (place, object) in player.hand.iter().enumerate() {
        let rect = Rect::from_min_size((room.min + vec2(place as f32 * step, size::CHIP)).round(), card);
        let text = table.text(&object.face);
        let look = CardLook { compact: true, cost: None, ..CardLook::of_face(&object.face, &text) };
        let response =
            ui.interact(rect, ui.scope_id().with(("open hand", object.id)), Sense::focusable_noninteractive());
        let name = || format!("{}, held by {}", look.spoken(), player.name);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name()));
        card::paint(ui.painter(), rect, &look);
        widgets::focus_ring(ui, &response, card::radius(rect));
        if response.hovered() || response.has_focus() {
            card::preview(ui.ctx(), rect, &[CardLook::of_face(&object.face, &text)]);
        }
    }
}
