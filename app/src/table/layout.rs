//! Where the parts of the table lie in a window of any size.

use egui::emath::GuiRounding;
use egui::{Rect, Vec2, vec2};
use rummage_engine::rules::{PlayerId, View};

use crate::ui::theme::size::GAP;
use crate::ui::theme::table as sizes;

pub struct Layout {
    /// In turn order, from the player after the near one.
    pub opponents: Vec<(PlayerId, Rect)>,
    pub rail: Rect,
    /// The near player's permanents.
    pub board: Rect,
    pub seat: Rect,
    pub hand: Rect,
    /// Preview, stack, log and prompt.
    pub column: Rect,
    /// All but the column: what a dialog may cover.
    pub stage: Rect,
}

fn split_at_x(rect: Rect, x: f32) -> (Rect, Rect) {
    (rect.with_max_x(x.round() - GAP / 2.0), rect.with_min_x(x.round() + GAP / 2.0))
}

fn split_at_y(rect: Rect, y: f32) -> (Rect, Rect) {
    (rect.with_max_y(y.round() - GAP / 2.0), rect.with_min_y(y.round() + GAP / 2.0))
}

impl Layout {
    pub fn new(whole: Rect, view: &View, enlarged: Option<PlayerId>) -> Layout {
        let whole = Rect::from_min_size(whole.min, whole.size().max(sizes::LEAST)).shrink(GAP).round_ui();
        let column_width = (whole.width() * 0.205).min(whole.height() * 0.38).max(sizes::COLUMN_LEAST);
        let (stage, column) = split_at_x(whole, whole.right() - column_width);
        let (boards, bottom) = split_at_y(stage, stage.bottom() - (stage.height() * 0.222).max(sizes::HAND_LEAST));
        let (seat, hand) = split_at_x(bottom, bottom.left() + (bottom.width() * 0.27).clamp(200.0, sizes::SEAT_MOST));

        let near = view.players.iter().position(|player| Some(player.id) == view.seat).unwrap_or(0);
        let in_order = view.players.iter().cycle().skip(near + 1).take(view.players.len().saturating_sub(1));
        let mut others: Vec<PlayerId> = in_order.map(|player| player.id).collect();
        let share = match others.len() {
            ..=1 => 0.53,
            2..=3 => 0.56,
            4..=6 => 0.63,
            _ => 0.68,
        };
        // The near board gives way until each far one has a whole row of cards, or two if it can spare that.
        let both = boards.height() - sizes::RAIL;
        let rows = rows(vec2(boards.width(), both * share), others.len()) as f32;
        let high = |lines: f32| rows * (sizes::LOW_SEAT + lines * sizes::LINE_LEAST + GAP) - GAP / 2.0;
        let leaving = |lines: f32| both - lines * sizes::LINE_LEAST - 3.5 * GAP;
        let needed = if high(2.0) <= leaving(2.0) { high(2.0) } else { high(1.0).min(leaving(1.0)) };
        let (mut far, rest) = split_at_y(boards, boards.top() + needed.max(both * share));
        let (rail, board) = split_at_y(rest, rest.top() + sizes::RAIL + GAP / 2.0);

        let mut opponents = Vec::new();
        if let Some(place) = others.iter().position(|player| Some(*player) == enlarged && others.len() > 1) {
            let (large, small) = split_at_x(far, far.left() + far.width() * 0.56);
            opponents.push((others.remove(place), large));
            far = small;
        }
        opponents.extend(others.iter().copied().zip(grid(far, others.len())));
        Layout { opponents, rail, board, seat, hand, column, stage }
    }
}

fn step(area: Vec2, count: usize, rows: usize) -> Vec2 {
    (area + Vec2::splat(GAP)) / vec2(count.div_ceil(rows) as f32, rows as f32)
}

/// The number of rows that gives boards the most useful shape.
fn rows(area: Vec2, count: usize) -> usize {
    let worth = |rows: usize| (step(area, count, rows) / vec2(if rows == 1 { 1.1 } else { 1.5 }, 1.0)).min_elem();
    let most = if count <= 3 && area.x > area.y * 1.8 { 1 } else { count };
    (1..=most.min(count)).rev().max_by(|a, b| worth(*a).total_cmp(&worth(*b))).unwrap_or(0)
}

/// Tiles in reading order.
fn grid(area: Rect, count: usize) -> Vec<Rect> {
    let rows = rows(area.size(), count);
    let mut tiles = Vec::new();
    for row in 0..rows {
        // The rows share the seats evenly, and each fills the width.
        let across = (count - tiles.len()).div_ceil(rows - row);
        let step = vec2((area.width() + GAP) / across as f32, step(area.size(), count, rows).y);
        tiles.extend((0..across).map(|place| {
            let corner = area.min + step * vec2(place as f32, row as f32);
            Rect::from_min_max(corner.round(), (corner + step - Vec2::splat(GAP)).round())
        }));
    }
    tiles
}
