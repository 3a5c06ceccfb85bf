//! Fits a board's piles into its room, with cards as large as can be.

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::piles::{Pile, Rows};
use crate::ui::card;
use crate::ui::theme::{size, table as sizes};

/// Where the piles lie in a room of some size.
pub struct Arrangement {
    pub room: Vec2,
    /// From the origin, in the order of the rows.
    pub spots: Vec<Spot>,
    /// What each group's cards cover in each line.
    pub groups: Vec<(u32, Rect)>,
    /// More than the room's if even the least cards don't fit.
    pub height: f32,
}

pub struct Spot {
    /// The top card.
    pub rect: Rect,
    /// How far each attachment shows from behind it.
    pub peek: Vec2,
}

struct Slot<'a> {
    pile: &'a Pile,
    card: Vec2,
    peek: Vec2,
    /// With the attachments, the cards beneath and the gap around.
    size: Vec2,
    after: f32,
}

impl<'a> Slot<'a> {
    fn new(pile: &'a Pile, width: f32) -> Slot<'a> {
        let upright = card::size(width.round());
        let card =
            if pile.tapped { card::size((width * sizes::TAPPED).max(sizes::CARD_LEAST).round()).yx() } else { upright };
        let attached = pile.attachments.len() as f32;
        let peek = vec2(0.1, (1.0 / attached.max(1.0)).clamp(0.12, 0.25)) * width;
        let beneath = if pile.members.len() > 1 { 2.0 * sizes::PILE_STEP } else { 0.0 };
        let gap = (width * 0.12).clamp(4.0, 14.0);
        let size = vec2(card.x + beneath + gap, upright.y + gap.max(sizes::PIP)) + peek * attached;
        Slot { pile, card, peek, size, after: 0.0 }
    }
}

type Line<'a> = Vec<Slot<'a>>;

fn width(line: &[Slot]) -> f32 {
    line.iter().map(|slot| slot.size.x + slot.after).sum()
}

fn height(line: &[Slot]) -> f32 {
    line.iter().map(|slot| slot.size.y).fold(0.0, f32::max)
}

/// From the middle of the table outwards. `breaks` is how many of the two breaks between the rows are kept.
fn lines(rows: &Rows, creature_width: f32, room: f32, breaks: usize) -> Vec<Line<'_>> {
    let mut lines: Vec<Line> = Vec::new();
    let mut left = 0.0;
    for (place, row) in rows.iter().enumerate() {
        if (1..=breaks).contains(&place) {
            left = 0.0;
        }
        let card_width = if place == 0 { creature_width } else { creature_width * sizes::BACK_ROWS };
        // Rows that share a line stand apart, where there is room for that.
        let apart = card_width * 0.5;
        let needed = || row.iter().map(|pile| Slot::new(pile, card_width.max(sizes::CARD_LEAST)).size.x).sum::<f32>();
        if let Some(last) = lines.last_mut().and_then(|line| line.last_mut())
            && !row.is_empty()
            && needed() + apart <= left
        {
            last.after = apart;
            left -= apart;
        }
        for pile in row {
            let slot = Slot::new(pile, card_width.max(sizes::CARD_LEAST));
            if let Some(last) = lines.last_mut().and_then(|line| line.last_mut())
                && last.pile.group != pile.group
            {
                let gap = (2.0 * sizes::GROUP_GAP - last.after).min(left).max(0.0);
                (last.after, left) = (last.after + gap, left - gap);
            }
            if slot.size.x > left {
                left = room;
                lines.push(Vec::new());
            }
            left -= slot.size.x;
            if let Some(line) = lines.last_mut() {
                line.push(slot);
            }
        }
    }
    lines
}

/// With `facing_up` the creatures are at the top.
pub fn arrange(rows: &Rows, room: Vec2, facing_up: bool, zoom: f32) -> Arrangement {
    let total = |lines: &[Line]| lines.iter().map(|line| height(line)).sum::<f32>();
    let two_rows = (room.y - 2.0 * sizes::PIP - 1.0) / (card::size(100.0).y / 100.0) / (1.0 + sizes::BACK_ROWS);
    let one_row = (room.y - sizes::PIP - 1.0) / (card::size(100.0).y / 100.0);
    // A low board has one row of cards that can be read, rather than two that can't.
    let readable = sizes::CARD_READABLE * if room.x > 5.0 * room.y { 1.25 } else { 1.0 };
    let low = two_rows < readable;
    let most = if low { one_row.min(readable * 1.4) } else { two_rows.min(sizes::CARD_MOST * zoom) };
    let widths = std::iter::successors(Some(most), |width| Some(width * 0.95));
    // No width is tried at which the cards would cover more than the room.
    let cards = rows[0].len() as f32 + (rows[1].len() + rows[2].len()) as f32 * sizes::BACK_ROWS.powi(2);
    let widths = widths.take_while(|width| *width >= sizes::CARD_LEAST);
    let tries = widths.filter(|width| cards * width * card::size(*width).y <= room.x * room.y).flat_map(|width| {
        let least_breaks = usize::from(!low && width >= sizes::CARD_READABLE);
        (least_breaks..=2).rev().map(move |breaks| lines(rows, width, room.x, breaks))
    });
    let fitting = tries.into_iter().find(|lines| total(lines) <= room.y);
    let lines = fitting.unwrap_or_else(|| lines(rows, sizes::CARD_LEAST, room.x, 0));

    // Of a board that scrolls, the lines that are in sight at first are whole.
    let ends = lines.iter().scan(0.0, |out, line| Some(*out + height(line)).inspect(|end| *out = *end));
    let in_sight = ends.take_while(|end| *end <= room.y).last().unwrap_or(room.y);
    let spare = room.y - in_sight;
    let tall = (total(&lines) + spare).max(room.y);
    // Lands keep to the far edge while no creature is out, so they don't move when one comes.
    let mut out = if rows[0].is_empty() && !low { spare } else { spare.min(room.y * 0.04) };
    let (mut spots, mut groups) = (Vec::new(), Vec::new());
    for line in &lines {
        let line_height = height(line);
        if out + line_height > room.y + 0.5 && out < room.y && line_height < room.y {
            out = room.y;
        }
        let top = if facing_up { out } else { tall - out - line_height };
        place(line, pos2((room.x - width(line)) / 2.0, top + line_height), &mut spots);
        let placed: Vec<_> = line.iter().map(|slot| slot.pile.group).zip(&spots[spots.len() - line.len()..]).collect();
        groups.extend(placed.chunk_by(|one, other| one.0 == other.0).filter_map(|run| {
            Some((run[0].0?, run.iter().fold(Rect::NOTHING, |all, (_, spot)| all.union(spot.rect))))
        }));
        out += line_height;
    }
    Arrangement { room, spots, groups, height: tall }
}

fn place(line: &[Slot], left_bottom: Pos2, spots: &mut Vec<Spot>) {
    let mut x = left_bottom.x;
    for slot in line {
        let own = slot.size - slot.peek * slot.pile.attachments.len() as f32;
        // A small card has its marks beneath it.
        let lift = if slot.card.min_elem() < size::CARD_WITH_MARKS { 3.0 } else { 0.0 };
        let center = pos2(x + own.x / 2.0, left_bottom.y - own.y / 2.0 - lift);
        let rect = Rect::from_min_size((center - slot.card / 2.0).round(), slot.card);
        spots.push(Spot { rect, peek: slot.peek });
        x += slot.size.x + slot.after;
    }
}
