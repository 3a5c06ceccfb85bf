//! Where the parts of the table lie in a window of any size.

use egui::emath::GuiRounding;
use egui::{Rect, Vec2, pos2, vec2};
use rummage_engine::rules::{PlayerId, View};

use super::needs::Needs;
use crate::ui::theme::size::GAP;
use crate::ui::theme::table as sizes;

/// The most by which the far boards' share of the height follows their need.
const SHARE_BY_NEED: f32 = 0.08;

pub struct Layout {
    /// In turn order, from the player after the near one. Those who are out come last.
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
    pub fn new(whole: Rect, view: &View, enlarged: Option<PlayerId>, needs: &Needs) -> Layout {
        let whole = Rect::from_min_size(whole.min, whole.size().max(sizes::LEAST)).shrink(GAP).round_ui();
        let column_width = (whole.width() * 0.205).min(whole.height() * 0.38).max(sizes::COLUMN_LEAST);
        let (stage, column) = split_at_x(whole, whole.right() - column_width);
        let (boards, bottom) = split_at_y(stage, stage.bottom() - (stage.height() * 0.222).max(sizes::HAND_LEAST));
        let (seat, hand) = split_at_x(bottom, bottom.left() + (bottom.width() * 0.27).clamp(200.0, sizes::SEAT_MOST));

        let near = view.players.iter().position(|player| Some(player.id) == view.seat).unwrap_or(0);
        let in_order = view.players.iter().cycle().skip(near + 1).take(view.players.len().saturating_sub(1));
        let (mut out, mut others): (Vec<_>, Vec<_>) = in_order.map(|it| it.id).partition(|it| needs.is_out(*it));
        if others.is_empty() {
            std::mem::swap(&mut out, &mut others);
        }
        // Those who are out share a strip along the far edge.
        let (strip, boards) = match out.len() {
            0 => (Rect::NOTHING, boards),
            _ => split_at_y(boards, boards.top() + sizes::OUT.y + GAP / 2.0),
        };
        let usual = match others.len() {
            ..=1 => 0.53,
            2..=3 => 0.56,
            4..=6 => 0.63,
            _ => 0.68,
        };
        let near = view.players.get(near).map(|player| player.id).unwrap_or_default();
        let far_need = others.iter().map(|player| needs.weight(*player)).sum::<f32>() / others.len().max(1) as f32;
        let by_need = (far_need / needs.weight(near) - 1.0).clamp(-0.5, 1.0) * SHARE_BY_NEED;
        let is_watching = needs.is_out(near) && view.outcome.is_none();
        let share = if is_watching { 1.0 - sizes::LINE_LEAST / boards.height() } else { usual + by_need };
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
        opponents.extend(grid(far, &others, needs));
        opponents.extend(row(strip, &out, needs));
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
fn grid(area: Rect, players: &[PlayerId], needs: &Needs) -> Vec<(PlayerId, Rect)> {
    let (rows, mut tiles) = (rows(area.size(), players.len()), Vec::new());
    for place in 0..rows {
        // The rows share the seats evenly, and each fills the width.
        let across = (players.len() - tiles.len()).div_ceil(rows - place);
        let height = step(area.size(), players.len(), rows).y;
        let top = area.top() + height * place as f32;
        let line = Rect::from_x_y_ranges(area.x_range(), top..=top + height - GAP);
        tiles.extend(row(line, &players[tiles.len()..][..across], needs));
    }
    tiles
}

/// Each has room for its seat, as far as the width allows, and they share the rest by need.
fn row(area: Rect, players: &[PlayerId], needs: &Needs) -> Vec<(PlayerId, Rect)> {
    let (width, count) = (area.width() + GAP, players.len() as f32);
    let least = (width / count).min(sizes::SEAT_ROOMY.x / 2.0 + GAP).max((width / count * 0.4).min(sizes::SEAT_MOST));
    let spare = (width - least * count) / players.iter().map(|player| needs.weight(*player)).sum::<f32>();
    let tiles = players.iter().scan(area.left(), |left, player| {
        let from = std::mem::replace(left, *left + least + spare * needs.weight(*player));
        Some((*player, Rect::from_min_max(pos2(from, area.top()).round(), pos2(*left - GAP, area.bottom()).round())))
    });
    tiles.collect()
}
