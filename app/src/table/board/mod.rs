//! A player's board: their seat and their permanents.

mod flow;
pub mod groups;
mod piles;

pub use piles::{Boards, pile_up};

use egui::epaint::RectShape;
use egui::{Align2, Rect, Response, Role, ScrollArea, Sense, Stroke, Ui, WidgetInfo, vec2};
use rummage_engine::rules::{Entity, PlayerId, PlayerView};

use self::piles::{Board, Rows};
use super::camera::Camera;
use super::intent::Intent;
use super::layout::Layout;
use super::scene::Scene;
use super::{parts, piece, seat};
use crate::ui::card;
use crate::ui::theme::{self, mix, size, table as sizes};

/// The others' boards. Of each, `layout` keeps what is in sight.
pub fn far(ui: &mut Ui, scene: &mut Scene, boards: &Boards, layout: &mut Layout, camera: &mut Camera) {
    let window = layout.opponents.iter().fold(Rect::NOTHING, |all, (_, rect)| all.union(*rect));
    if !window.is_positive() {
        return;
    }
    let (ui, first) = (&mut camera.open(ui, "far", window), scene.stops.len());
    for (player, rect) in &mut layout.opponents {
        let placed = camera.place(window, *rect);
        opponent(ui, scene, boards, *player, placed, camera.zoom);
        *rect = placed.intersect(window);
    }
    camera.close(ui, window, outlined(ui, scene, first));
}

/// The control with the keyboard's outline, if it is this stop or a later one.
fn outlined(ui: &Ui, scene: &Scene, first: usize) -> Option<egui::Id> {
    ui.memory(|memory| memory.focused()).filter(|focused| scene.stops[first..].iter().any(|(_, id, _)| id == focused))
}

fn opponent(ui: &mut Ui, scene: &mut Scene, boards: &Boards, player: PlayerId, rect: Rect, zoom: f32) {
    let Some(player) = scene.seen.player(player) else { return };
    let mut ui = parts::region(ui, ("board", player.id), rect);
    backing(&mut ui, scene, player, rect);
    ui.shrink_clip_rect(rect.shrink(1.0));
    if let Some(loss) = player.lost.filter(|_| rect.height() < sizes::LOW_SEAT) {
        let (seat, room) = rect.split_left_right_at_x(rect.right().min(rect.left() + sizes::OUT.x));
        seat::show(&mut ui, scene, player, seat, false);
        if room.width() >= sizes::OUT.x / 2.0 {
            let (words, font) = (format!("Out: {}", loss.words()), theme::sans(size::TEXT_SMALL));
            parts::line(ui.painter(), room.shrink(size::GAP_SMALL), &words, font, scene.palette.faint);
        }
        return;
    }
    let below = seat::show(&mut ui, scene, player, rect, false);
    let room = rect.shrink2(vec2(size::GAP_SMALL, 2.0)).with_min_y(below);
    if let Some(loss) = player.lost {
        note(&ui, scene, room, &format!("Out: {}", loss.words()));
    } else if let Some(board) = boards.of(player.id) {
        if room.height() >= card::size(sizes::CARD_LEAST).y {
            return permanents(&mut ui, scene, board, room, false, zoom);
        }
        // No card would be whole. Enlarging the board or zooming shows them.
        let count: usize = board.rows.iter().flatten().map(|pile| pile.members.len() + pile.attachments.len()).sum();
        note(&ui, scene, room, &format!("{count} in play"));
    }
}

fn note(ui: &Ui, scene: &Scene, room: Rect, words: &str) {
    let laid = parts::cut(ui.painter(), words, theme::sans(size::TEXT_SMALL), scene.palette.faint, room.width(), 2);
    laid.paint(ui.painter(), Align2::CENTER_CENTER.align_size_within_rect(laid.size(), room).min.round());
}

pub fn near(ui: &mut Ui, scene: &mut Scene, boards: &Boards, layout: &Layout, camera: &mut Camera) {
    let Some(player) = scene.seen.near() else { return };
    let (mut board, first) = (camera.open(ui, "near", layout.board), scene.stops.len());
    parts::plate(board.painter(), layout.board, fill(scene, player), edge(scene, player));
    crate::media::playmat::paint(board.painter(), layout.board);
    if let Some(own @ Board { rows, .. }) = boards.of(player.id) {
        // Where there is nothing to draw a box round, a drag pans.
        let boxes = scene.draft.is_some_and(|draft| rows.iter().flatten().any(|pile| draft.counts(&pile.members)));
        let selection = boxes.then(|| board.interact(layout.board, board.scope_id().with("box"), Sense::DRAG));
        let room = camera.place(layout.board, layout.board).shrink(size::GAP_SMALL);
        permanents(&mut board, scene, own, room, true, camera.zoom);
        if let Some(selection) = selection {
            select_by_box(&board, scene, rows, &selection);
        }
    }
    let on = outlined(&board, scene, first);
    camera.close(&mut board, layout.board, on);
    let mut seat = parts::region(ui, "near seat", layout.seat);
    backing(&mut seat, scene, player, layout.seat);
    seat.shrink_clip_rect(layout.seat.shrink(1.0));
    seat::show(&mut seat, scene, player, layout.seat, true);
}

/// A box that is drawn on the board chooses all that it touches, where any number can be chosen.
fn select_by_box(ui: &Ui, scene: &mut Scene, rows: &Rows, drag: &Response) {
    let Some(draft) = scene.draft.filter(|_| drag.dragged() || drag.drag_stopped()) else { return };
    let Some(at) = ui.ctx().pointer_latest_pos() else { return };
    // The press is forgotten in the frame of the release.
    if let Some(origin) = ui.input(|input| input.pointer.press_origin()) {
        ui.data_mut(|data| data.insert_temp(drag.id, origin));
    }
    let area = Rect::from_two_pos(ui.data(|data| data.get_temp(drag.id)).unwrap_or(at), at);
    let mut piles = rows.iter().flatten().filter(|pile| draft.counts(&pile.members)).peekable();
    if piles.peek().is_some() && drag.dragged() {
        let (fill, edge) = (scene.palette.accent.gamma_multiply(0.12), Stroke::new(1.0, scene.palette.accent));
        ui.painter().rect(area, 0.0, fill, edge, egui::StrokeKind::Inside);
    }
    for pile in piles.filter(|_| drag.drag_stopped()) {
        if scene.anchors.get(&pile.members[0]).is_some_and(|card| card.intersects(area)) {
            scene.intend(Intent::Choose(pile.members.clone(), pile.members.len()));
        }
    }
}

fn fill(scene: &Scene, player: &PlayerView) -> egui::Color32 {
    let palette = scene.palette;
    let base = mix(palette.background, palette.panel, 0.7);
    if player.lost.is_some() { palette.background } else { mix(base, scene.color(player.id), 0.055) }
}

/// The board of the player whose turn it is has an edge in their colour.
fn edge(scene: &Scene, player: &PlayerView) -> Stroke {
    if scene.view.is_active(player.id) && scene.view.turn > 0 {
        Stroke::new(1.5, scene.color(player.id))
    } else {
        Stroke::new(1.0, scene.palette.line)
    }
}

/// The whole panel stands for the player, so it is hard to miss.
fn backing(ui: &mut Ui, scene: &mut Scene, player: &PlayerView, rect: Rect) {
    let entity = [Entity::Player(player.id)];
    let mark = scene.mark(&entity);
    let mut response = ui.interact(rect, ui.scope_id().with("player"), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, seat::spoken(scene, player, mark)));
    scene.stand_for(ui, &response, &entity);
    let (mut fill, mut edge) = (fill(scene, player), edge(scene, player));
    if let Some(glow) = piece::glow(scene, mark) {
        let halo = RectShape::filled(rect.expand(1.0), size::RADIUS_PANEL, glow.gamma_multiply(0.5));
        ui.painter().add(halo.with_blur_width(8.0));
        edge = Stroke::new(size::OUTLINE, glow);
        fill = mix(fill, glow, if response.hovered() || mark.chosen > 0 { 0.14 } else { 0.04 });
        response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
    }
    parts::plate(ui.painter(), rect, fill, edge);
    crate::ui::widgets::focus_ring(ui, &response, size::RADIUS_PANEL);
}

fn permanents(ui: &mut Ui, scene: &mut Scene, board: &Board, room: Rect, facing_up: bool, zoom: f32) {
    let size = room.size() - vec2(size::GAP_SMALL, 0.0);
    let arranged = board.arranged.take().filter(|arranged| arranged.room == size);
    let arranged = arranged.unwrap_or_else(|| flow::arrange(&board.rows, size, facing_up, zoom));
    let mut ui = parts::region(ui, (ui.scope_id(), "permanents"), room);
    // Creatures are in sight first, whichever way the board faces.
    let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).stick_to_bottom(!facing_up);
    area.show(&mut ui, |ui| {
        let origin = ui.allocate_space(vec2(room.width(), arranged.height)).1.min.to_vec2();
        for (group, cards) in &arranged.groups {
            groups::paint(ui.painter(), scene.palette, *group, cards.translate(origin.round()));
        }
        for (pile, spot) in board.rows.iter().flatten().zip(&arranged.spots) {
            let rect = spot.rect.translate(origin.round());
            for (place, attachment) in pile.attachments.iter().enumerate().rev() {
                let shift = spot.peek * vec2(1.0, -1.0) * (place + 1) as f32;
                piece::attachment(ui, scene, rect.translate(shift.round()), *attachment, spot.peek.y);
            }
            piece::permanent(ui, scene, rect, &pile.members);
        }
    });
    board.arranged.set(Some(arranged));
}
